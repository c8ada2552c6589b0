//! A game against the CPU or a friend. Against the CPU, the person is South.

mod offers;
mod takebacks;
mod view;

use std::time::Duration;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Position, Rules, Side, Variant};

use super::analysis::Analysis;
use super::review::Review;
use super::settings::Panel;
use super::{Controller, Next, Screen};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::message::GameId;
use crate::board::{Board, Occasion};
use crate::formats::SavedGame;
use crate::model::{
    Aid, Answer, EarlyEnd, Outcome, Players, Question, Ruleset, Seat, Task, Terms, over_half,
    starts,
};
use crate::progress::Tally;
use crate::settings::Settings;
use crate::storage::Entry;
use crate::words::Names;

/// How long the master studies a position on the person's time.
const PONDERING: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    Cpu,
    Friend,
}

impl Opponent {
    fn players(self, settings: &Settings) -> Players {
        match self {
            Self::Cpu => Players {
                names: Side::ALL.map(|side| Names::CPU.name(side).to_owned()),
                opponent: Seat::Cpu(settings.cpu.level()),
            },
            Self::Friend => Players { names: settings.game.names.clone(), opponent: Seat::Person },
        }
    }

    /// Who is given stones at the start, and how many.
    fn head_start(self, context: &Context) -> (Side, u8) {
        match self {
            Self::Cpu => (Side::South, context.ladder.head_start_under(&context.settings)),
            Self::Friend => context.settings.game.head_start(),
        }
    }
}

pub struct Play {
    board: Board,
    players: Players,
    terms: Terms,
    early_end: Option<EarlyEnd>,
    /// From the first move on.
    id: Option<GameId>,
    /// What redo would play, in order.
    undone: Vec<Pit>,
    /// The CPU's choice, until the stones are ready for it.
    planned: Option<Pit>,
    seed: u64,
    /// The settings as this game last took notice of them.
    seen: Settings,
    origin: Origin,
    /// The unfinished game that this one took the place of. Undo goes back to it.
    replaced: Option<Box<Play>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// From the settings, which may still change it.
    Dealt {
        previous_starter: Option<Side>,
    },
    Given,
}

impl Play {
    pub fn new(opponent: Opponent, context: &mut Context) -> Self {
        let previous_starter = context.last_starter;
        let first = context.settings.game.first.side(previous_starter);
        let (settings, (side, stones)) = (context.settings.rules, opponent.head_start(context));
        let start = starts::with_head_start(&context.deal(settings, first), side, stones);
        context.last_starter = Some(first);
        let origin = Origin::Dealt { previous_starter };
        let terms =
            Terms { weakest: None, aids: Vec::from_iter((stones > 0).then_some(Aid::HeadStart)) };
        Self {
            origin,
            terms,
            ..Self::starting_at(start, settings.ruleset().rules(), opponent, context)
        }
    }

    pub fn starting_at(
        start: Position,
        rules: Rules,
        opponent: Opponent,
        context: &mut Context,
    ) -> Self {
        Self::of(Game::new(rules, start), opponent.players(&context.settings), None, context)
    }

    /// A new game against the CPU, with the person in `side`'s place. The person is always South,
    /// so for North the new game starts from the position as seen from across the table.
    pub fn taking_over(game: &Game, side: Side, context: &mut Context) -> Self {
        let is_turned = side == Side::North;
        let start = if is_turned { starts::turned(game.position()) } else { *game.position() };
        let mut play = Self::starting_at(start, game.rules(), Opponent::Cpu, context);
        if is_turned {
            play.board.remark("You have the top player's stones, now in the bottom row.");
        }
        play
    }

    pub fn reopening(entry: &Entry, context: &mut Context) -> Self {
        // An imported record stays as it came, and play goes on in a copy.
        let file = entry.saved.tags.is_empty().then(|| entry.file.clone());
        Self::continuing(&entry.saved, context.id(file), context)
    }

    pub fn continuing(saved: &SavedGame, id: GameId, context: &mut Context) -> Self {
        context.last_starter = saved.start.mover();
        let play = Self::of(saved.game(), saved.players.clone(), Some(id), context);
        Self { terms: saved.terms.clone(), ..play }
    }

    fn of(game: Game, players: Players, id: Option<GameId>, context: &mut Context) -> Self {
        Self {
            board: Board::new(game),
            players,
            id,
            terms: Terms::default(),
            early_end: None,
            undone: Vec::new(),
            planned: None,
            seed: context.seed(),
            seen: context.settings.clone(),
            origin: Origin::Given,
            replaced: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    pub fn saved(&self) -> SavedGame {
        let mut saved = SavedGame::new(self.board.game(), self.players.clone(), self.early_end);
        saved.terms = self.terms.clone();
        saved
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.board.position(), self.early_end)
    }

    /// Whose turn it is, unless the game is over.
    pub fn mover(&self) -> Option<Side> {
        self.board.position().mover().filter(|_| self.early_end.is_none())
    }

    /// This run's games against the same opponent, with this one if it is over.
    pub fn tally(&self, context: &Context) -> Tally {
        let earlier = context.tallies.get(&self.rivalry()).copied().unwrap_or_default();
        earlier.with(self.outcome())
    }

    fn rivalry(&self) -> (Variant, Seat) {
        (self.board.variant(), self.saved().rival())
    }

    pub fn is_cpu_turn(&self) -> bool {
        self.mover().is_some_and(|side| self.players.seat(side) != Seat::Person)
    }

    /// Whether the game has ended and the stones have come to rest.
    pub fn is_over(&self) -> bool {
        self.mover().is_none() && !self.board.is_moving()
    }

    /// Whether the settings ask for other rules than this game's, and the user has yet to say when.
    pub fn offers_restart(&self, context: &Context) -> bool {
        let (wanted, seen) = (context.settings.rules, self.seen.rules);
        let is_same_start = wanted.game != Variant::Kalah
            || (wanted.stones, wanted.shuffled, wanted.fair)
                == (seen.stones, seen.shuffled, seen.fair);
        let is_same_game = is_same_start && wanted.ruleset() == Ruleset::of(self.board.game());
        wanted != seen && !is_same_game && self.mover().is_some()
    }

    pub(super) fn usual_bindings(variant: Variant) -> Vec<Binding> {
        use keys::*;
        vec![
            sow(variant),
            AIM,
            SOW_CHOSEN,
            HINT,
            UNDO,
            REDO,
            SPEED,
            MOVE_LIST,
            NEW_GAME,
            RESIGN,
            REVIEW.minor(),
            ANALYZE,
            REPLAY,
            SETTINGS,
            HELP,
            BACK,
            QUIT,
        ]
    }

    fn opponent(&self) -> Opponent {
        match self.players.opponent {
            Seat::Cpu(_) => Opponent::Cpu,
            Seat::Person => Opponent::Friend,
        }
    }

    fn changed(&mut self, context: &mut Context) {
        self.planned = None;
        let id = self.id.get_or_insert_with(|| context.id(None)).clone();
        context.save_game(id, self.saved());
        if let Some(Outcome::Won(side)) = self.outcome()
            && self.players.seat(side) == Seat::Person
        {
            self.board.celebrate(Occasion::Win, side);
        }
    }

    /// Help with a game that is over changes nothing.
    fn note_aid(&mut self, aid: Aid, context: &mut Context) {
        if self.mover().is_some() && self.terms.note_aid(aid) && self.id.is_some() {
            self.changed(context);
        }
    }

    /// Two people may give their names until the first move.
    pub fn takes_names(&self) -> bool {
        self.players.opponent == Seat::Person && self.id.is_none() && self.origin != Origin::Given
    }

    fn end_early(&mut self, action: Action, context: &mut Context) {
        let Some(mover) = self.mover() else { return };
        let quitter = if self.players.seat(mover) == Seat::Person { mover } else { !mover };
        self.early_end = match (action, over_half(self.board.position())) {
            _ if self.board.game().sowings().is_empty() => {
                return self.board.remark("The game has not begun yet.");
            }
            (Action::Resign, _) => Some(EarlyEnd::Resigned(quitter)),
            (_, Some(_)) => Some(EarlyEnd::Decided),
            (_, None) => return self.board.remark("Nobody has over half the stones yet."),
        };
        self.board.cancel_hint();
        self.changed(context);
    }
}

fn follow<T: PartialEq>(value: &mut T, old_setting: T, new_setting: T) {
    if new_setting != old_setting {
        *value = new_setting;
    }
}

impl Controller for Play {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        if self.offers_restart(context) {
            return vec![RESTART, KEEP_PLAYING, SETTINGS, QUIT];
        }
        if self.is_over() {
            let rest =
                [REMATCH, REVIEW, UNDO, REPLAY, SPEED, MOVE_LIST, SETTINGS, HELP, BACK, QUIT];
            return self.offers(context).bindings().chain(rest).collect();
        }
        let shown = |binding| match binding {
            REDO if self.undone.is_empty() => REDO_UNLISTED,
            RESIGN if over_half(self.board.position_shown()).is_some() => FINISH_HERE,
            binding => binding,
        };
        let mut bindings: Vec<_> =
            Self::usual_bindings(self.board.variant()).into_iter().map(shown).collect();
        bindings.splice(1..1, self.takes_names().then_some(NAMES));
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let names = Names::of(&self.players);
        match action {
            Action::Back if self.board.cancel_hint() => {}
            Action::Back => {
                self.put_away(context);
                context.ladder.head_start = 0;
                return Next::Close;
            }
            Action::Settings => return Next::open(Screen::Settings(Panel::everything())),
            Action::NewGame => self.restart(context),
            Action::KeepRules => self.seen.rules = context.settings.rules,
            _ if self.offers_restart(context) => {}
            Action::OtherLevel | Action::HeadStart => self.accept(action, context),
            Action::Edit => return Next::open(Screen::Settings(Panel::for_two_players(context))),
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(context),
            Action::Replay => self.board.replay_turn(),
            Action::Review if self.board.game().sowings().is_empty() => {
                self.board.remark("There are no moves to review yet.");
            }
            Action::Review => {
                self.note_aid(Aid::Hint, context);
                return Next::open(Screen::Review(Review::of(&self.saved())));
            }
            Action::Analyze => {
                self.note_aid(Aid::Hint, context);
                let analysis = Analysis::of(self.board.game(), context);
                return Next::open(Screen::Analysis(analysis));
            }
            Action::Scroll(step) => self.board.scroll_moves(step, context),
            Action::Resign | Action::FinishHere => self.end_early(action, context),
            _ if self.is_cpu_turn() || self.mover().is_none() => {}
            Action::Hint => {
                self.board.want_hint();
                self.note_aid(Aid::Hint, context);
            }
            _ => {
                if self.board.act(action, &names) {
                    self.undone.clear();
                    self.changed(context);
                }
            }
        }
        Next::Stay
    }

    fn board(&self) -> Option<&Board> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut Board> {
        Some(&mut self.board)
    }

    fn follow_settings(&mut self, context: &mut Context) {
        let settings = &context.settings;
        let deal = |it: &Settings| (it.rules, it.game.first, it.game.head_start);
        let is_dealt_as_asked = deal(settings) == deal(&self.seen);
        if let (false, None, Origin::Dealt { previous_starter }) =
            (is_dealt_as_asked, &self.id, self.origin)
        {
            context.last_starter = previous_starter;
            *self = Self { replaced: self.replaced.take(), ..Self::new(self.opponent(), context) };
            return;
        }
        let [old, new] = [&self.seen, settings].map(|it| self.opponent().players(it));
        (self.seen.cpu, self.seen.game) = (settings.cpu, settings.game.clone());
        // A continued game keeps its own names and level, except for the one that is changed.
        let mut players = self.players.clone();
        for ((name, old), new) in players.names.iter_mut().zip(old.names).zip(new.names) {
            follow(name, old, new);
        }
        follow(&mut players.opponent, old.opponent, new.opponent);
        // A finished game stays on record as it was played.
        if players != self.players && self.mover().is_some() {
            (self.players, self.planned) = (players, None);
            if self.id.is_some() {
                self.changed(context);
            }
        }
    }

    fn proceed(&mut self, context: &mut Context) {
        // Waiting for the disk means that a crash loses one move at most.
        let is_ready =
            !self.board.is_being_watched() && !context.is_saving() && !self.offers_restart(context);
        if let Some(pit) = self.planned.filter(|_| is_ready) {
            self.board.demonstrate(&[pit]);
            self.players.level().inspect(|&level| self.terms.note_move_by(level));
            self.undone.clear();
            self.changed(context);
        }
    }

    fn task(&self) -> Option<Task> {
        let game = self.board.game();
        match self.players.opponent {
            Seat::Cpu(level) if self.is_cpu_turn() => {
                let seed = self.seed.wrapping_add(game.sowings().len() as u64);
                self.planned.is_none().then(|| Question::Move { level, seed }.about(game))
            }
            Seat::Cpu(Level::Master) if self.mover().is_some() => {
                self.board.hint_task().or_else(|| Some(Question::Scores(PONDERING).about(game)))
            }
            _ => self.board.hint_task(),
        }
    }

    fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Move(pit) => self.planned = Some(pit),
            Answer::Advice(advice) => self.board.give_hint(advice),
            _ => {}
        }
    }
}
