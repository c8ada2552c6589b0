//! The analysis board: what each pit is worth, with the person moving for both sides.

use std::mem;
use std::ops::Range;
use std::time::Duration;

use mancala_tui::engine::{Game, Pit, Place, Position, Rules};

use super::help::Paragraph;
use super::play::Opponent;
use super::{Controller, Next, Panel, Play, Screen, Setup};
use crate::app::keys::{self, Binding};
use crate::app::tabletop::{Mark, Stage, Tabletop, Tone};
use crate::app::words::{self, Cast};
use crate::app::{Action, Context, coach};
use crate::task::{Answer, Scores, Task};

/// A board left alone does not keep the processor busy for ever.
const LONGEST_SEARCH: Duration = Duration::from_secs(120);

pub struct Analysis {
    tabletop: Tabletop,
    /// The games that a change of rules or mover ended. Undo goes back through them.
    earlier: Vec<Game>,
    /// The sowings of each best turn that was played out. Undo takes one back whole.
    best_turns: Vec<Range<usize>>,
    search: Search,
}

struct Search {
    subject: (Rules, Position),
    scores: Scores,
    is_running: bool,
    /// The cursor follows the best pit until the person moves it.
    has_cursor: bool,
}

impl Search {
    fn of(game: &Game) -> Self {
        let is_running = game.position().mover().is_some();
        let subject = (game.rules(), *game.position());
        Self { subject, scores: [None; 6], is_running, has_cursor: true }
    }
}

impl Analysis {
    pub fn of(game: Game) -> Self {
        Self {
            search: Search::of(&game),
            tabletop: Tabletop::new(game),
            earlier: Vec::new(),
            best_turns: Vec::new(),
        }
    }

    pub fn tabletop(&self) -> &Tabletop {
        &self.tabletop
    }

    /// Each pit's final margin for the mover, once the stones are at rest.
    fn scores(&self) -> Scores {
        if self.tabletop.is_moving() { [None; 6] } else { self.search.scores }
    }

    pub fn stage(&self, context: &Context) -> Stage {
        let previews = context.settings.display.preview;
        let mut stage = self.tabletop.stage_for_choosing(Cast::compass(), previews);
        let sowings = self.tabletop.game().sowings();
        if let Some(turn) = self.best_turns.last().filter(|turn| turn.end == sowings.len())
            && self.tabletop.is_moving()
        {
            let pits = words::pits(&sowings[turn.clone()]);
            stage.lines.push((Tone::Good, format!("Best turn: {pits}.")));
        }
        let (scores, Some(mover)) = (self.scores(), self.tabletop.position().mover()) else {
            return stage;
        };
        let scored = Pit::ALL.into_iter().filter_map(|pit| Some((pit, scores[pit.index()]?)));
        let Some(top) = scored.clone().map(|(_, score)| score).max_by_key(|it| it.margin) else {
            return stage;
        };
        stage.scene.margins =
            scored.clone().map(|(pit, it)| (Place::Pit(mover, pit), it)).collect();
        let best = scored.clone().filter(|(_, score)| score.margin == top.margin);
        stage.scene.marks.extend(best.map(|(pit, _)| (Place::Pit(mover, pit), Mark::Best)));
        let is_proven = scored.clone().all(|(_, score)| score.proven);
        let state = match (is_proven, self.search.is_running) {
            (true, _) => "These numbers are proven.",
            (false, true) => "Searching: ~ marks an estimate.",
            (false, false) => "Stopped: ~ marks an estimate.",
        };
        let outlook = coach::outlook_of(stage.cast.name(mover), top);
        let said = stage.lines.len().min(usize::from(!sowings.is_empty()));
        stage.lines.insert(said, (Tone::Good, format!("{outlook}. {state}")));
        stage
    }

    fn start_over(&mut self, rules: Rules, position: Position) {
        let old = mem::replace(&mut self.tabletop, Tabletop::new(Game::new(rules, position)));
        self.earlier.push(old.game().clone());
        self.best_turns.clear();
    }

    fn step_back(&mut self) {
        let played = self.tabletop.game().sowings().len();
        let best_turn = self.best_turns.pop_if(|turn| turn.end == played);
        if let Some(kept) = best_turn.map(|turn| turn.start).or(played.checked_sub(1)) {
            self.tabletop.rewind(kept);
        } else if let Some(game) = self.earlier.pop() {
            self.tabletop = Tabletop::new(game);
        } else {
            self.tabletop.remark("This is where the analysis began.");
        }
    }

    fn aim_at_best(&mut self) {
        let margin = |pit: &Pit| self.search.scores[pit.index()].map(|score| score.margin);
        let position = self.tabletop.position();
        if let (Some(side), Some(pit)) =
            (position.mover(), position.legal_pits().max_by_key(margin))
        {
            self.tabletop.act(Action::Point(Place::Pit(side, pit)), &Cast::compass());
        }
    }
}

impl Controller for Analysis {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let moves: &[Binding] = match self.tabletop.position().mover() {
            Some(_) => &[SOW, AIM, SOW_CHOSEN, PLAY_BEST, UNDO, EDIT, RULES, PLAY_CPU, PLAY_FRIEND],
            None => &[UNDO, EDIT, RULES],
        };
        let stop = self.search.is_running.then_some(STOP.minor());
        [moves, stop.as_slice(), &[SWITCH_MOVER.minor(), MOVE_LIST, SPEED, HELP, BACK, QUIT]]
            .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let game = self.tabletop.game();
        let (rules, position) = (game.rules(), *game.position());
        match (action, position.mover()) {
            (Action::Back, _) if self.tabletop.cancel_hint() => {}
            (Action::Back, _) => return Next::Close,
            (Action::Settings, _) => {
                return Next::open(Screen::Settings(Panel::for_analysis(rules, context)));
            }
            (Action::SetRules(chosen), _) if chosen != rules => self.start_over(chosen, position),
            (Action::Edit, _) => {
                return Next::swap(Screen::Setup(Setup::changing(self.tabletop.game().clone())));
            }
            (Action::PlayCpu | Action::PlayFriend, Some(_)) => {
                let opponent =
                    if action == Action::PlayCpu { Opponent::Cpu } else { Opponent::Friend };
                let play = Play::starting_at(position, rules, opponent, context);
                return Next::open(Screen::Play(play));
            }
            (Action::Scroll(step), _) => self.tabletop.scroll_moves(step, context),
            (Action::Undo, _) => self.step_back(),
            (Action::SwitchMover, Some(side)) => self.start_over(rules, position.with_mover(!side)),
            (Action::PlayBest, _) => self.tabletop.want_hint(),
            (Action::StopThinking, _) => self.search.is_running = false,
            _ => {
                self.search.has_cursor = false;
                self.tabletop.act(action, &Cast::compass());
            }
        }
        Next::Stay
    }

    fn notes(&self) -> Vec<Paragraph> {
        let margins = "Beside each of the mover's pits: how far ahead the mover ends after \
            sowing it, if both then play their best. ~ marks an estimate.";
        vec![("Margins", margins.into())]
    }

    fn tabletop(&self) -> Option<&Tabletop> {
        Some(&self.tabletop)
    }

    fn tabletop_mut(&mut self) -> Option<&mut Tabletop> {
        Some(&mut self.tabletop)
    }

    fn paste(&mut self, text: &str) -> Next {
        let mut setup = Setup::changing(self.tabletop.game().clone());
        setup.paste(text);
        Next::swap(Screen::Setup(setup))
    }

    fn proceed(&mut self, _: &mut Context) {
        let wanted = Search::of(self.tabletop.game());
        if wanted.subject != self.search.subject {
            self.search = wanted;
        }
    }

    fn task(&self) -> Option<Task> {
        let (rules, position) = self.search.subject;
        let search = Task::Scores { rules, position, time: LONGEST_SEARCH };
        self.tabletop.hint_task().or(self.search.is_running.then_some(search))
    }

    fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Scores(scores) => {
                self.search.scores = scores;
                if self.search.has_cursor {
                    self.aim_at_best();
                }
            }
            Answer::Done => self.search.is_running = false,
            Answer::BestTurn(solution) => {
                let (rules, position) = self.search.subject;
                let turn = coach::first_turn(rules, &position, &solution.line);
                let played = self.tabletop.game().sowings().len();
                self.best_turns.push(played..played + turn.len());
                self.tabletop
                    .demonstrate(&turn.iter().map(|sowing| sowing.pit).collect::<Vec<_>>());
            }
            _ => {}
        }
    }
}
