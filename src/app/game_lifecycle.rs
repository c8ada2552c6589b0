//! Starting, continuing and leaving a game, and what a change of settings does to it.

use mancala_tui::engine::{Game, Position, Side, Variant};

use super::context::Context;
use super::current_game::{CurrentGame, Origin};
use super::input::keys;
use super::message::{DiskRequest, GameId};
use crate::game::{Aid, Clocks, CpuLevel, Outcome, SavedGame, Seat, Seats, starts};
use crate::settings::Setting;
use crate::storage::Entry;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponent {
    Cpu,
    /// At the same keyboard.
    Person,
    /// Somewhere else. They get their seat from [`Context::invite`].
    Friend,
}

impl Context {
    /// A starting position as the settings describe it.
    pub fn start(&mut self, first: Side) -> Position {
        let setup = self.settings.rules;
        let start = setup.start(if setup.shuffled || setup.fair { self.seed() } else { 0 });
        // A fair board is fair for the row that moves first.
        if first == Side::North { starts::with_sides_swapped(&start) } else { start }
    }

    /// `head_start` is the person's against the CPU. Two people have theirs in the settings.
    pub fn new_game(&mut self, opponent: Opponent, head_start: u8) -> CurrentGame {
        let previous_starter = self.last_starter;
        let first = self.settings.game.first.side(previous_starter);
        self.last_starter = Some(first);
        let (favoured, stones) = match opponent {
            Opponent::Cpu => (Side::South, head_start.max(self.settings.game.cpu_head_start)),
            Opponent::Person => self.settings.game.head_start(),
            Opponent::Friend => (Side::South, 0),
        };
        let start = starts::with_head_start(&self.start(first), favoured, stones);
        let mut game =
            self.play_on(&self.settings.rules.ruleset().game(start), opponent, Side::South);
        game.origin = Origin::Dealt { previous_starter };
        if stones > 0 {
            game.note_aid(Aid::HeadStart);
        }
        game
    }

    /// A new game from where another stands. Against the CPU, the person takes `side`.
    pub fn play_on(&mut self, from: &Game, opponent: Opponent, side: Side) -> CurrentGame {
        let seats = match opponent {
            Opponent::Cpu => Seats::against_cpu(side, self.cpu_seat(from.start().variant())),
            Opponent::Person | Opponent::Friend => Seats::people(self.settings.game.names.clone()),
        };
        let game = Game::new(from.rules(), *from.position());
        let mut game = CurrentGame::new(game, seats, self.settings.rules, self.seed());
        game.set_clocks(self.settings.game.clock.map(Clocks::new));
        game
    }

    /// The CPU as the settings have it.
    pub fn cpu_seat(&self, variant: Variant) -> Seat {
        match self.settings.cpu.level() {
            CpuLevel::Fixed(level) => Seat::Cpu(level),
            CpuLevel::Adaptive => Seat::AdaptiveCpu(self.progress.adaptive_level(variant).strength),
        }
    }

    /// Moves the adaptive level by the current game's result. Only its last ending counts.
    pub fn adapt(&mut self) {
        let Some(game) = self.game.as_mut().filter(|it| it.seats.strength().is_some()) else {
            return;
        };
        let Some(outcome) = game.outcome().filter(|_| game.saved().counts()) else { return };
        let variant = game.board.variant();
        let adaptive = game
            .adaptive_before
            .get_or_insert(self.progress.adaptive_level(variant))
            .after(outcome, game.seats.viewer());
        if self.progress.adaptive_levels.insert(variant, adaptive) != Some(adaptive) {
            self.request(DiskRequest::SaveAdaptiveLevel(variant, adaptive));
        }
    }

    pub fn reopen(&mut self, entry: &Entry) -> CurrentGame {
        // An imported record stays as it came, and play goes on in a copy.
        let id = self.id(entry.saved.tags.is_empty().then(|| entry.file.clone()));
        self.resume(&entry.saved, id)
    }

    pub fn resume(&mut self, saved: &SavedGame, id: GameId) -> CurrentGame {
        self.last_starter = saved.start.mover();
        let mut game =
            CurrentGame::new(saved.game(), saved.seats.clone(), self.settings.rules, self.seed());
        (game.assistance, game.id) = (saved.assistance.clone(), Some(id));
        (game.remote, game.early_end) = (saved.remote.as_deref().cloned(), saved.early_end);
        game.set_clocks(saved.clocks);
        game
    }

    /// The clocks have run since the last move was saved.
    pub fn save_clocks(&mut self) {
        let game = self.game_mut();
        game.is_unsaved |= game.clocks.is_some() && game.id.is_some() && game.mover().is_some();
        self.save_changes();
    }

    pub fn leave_game(&mut self) -> CurrentGame {
        self.save_clocks();
        let game = self.game.take().expect("there is a game to leave");
        let (saved, offered) = (game.saved(), self.unfinished.as_ref().map(|(_, id)| id.number));
        match &game.id {
            // A game that was only looked at does not become the one to continue.
            Some(id) if saved.is_under_way() && (game.was_played || offered == Some(id.number)) => {
                self.unfinished = Some((saved.clone(), id.clone()));
            }
            None if offered.is_some() => {}
            _ => self.look_for_unfinished(),
        }
        self.progress.played.extend(saved.outcome().map(|_| saved));
        game
    }

    /// A new game against the same kind of opponent, in place of the current one.
    pub fn rematch(&mut self, head_start: Option<u8>) {
        let old = self.leave_game();
        let mut game = self.new_game_like(&old, head_start);
        game.replaced = match (old.mover(), old.last_decision()) {
            (None, _) => None,
            (_, None) => old.replaced,
            _ => {
                let mut old = Box::new(old);
                (old.replaced, old.offers_restart) = (None, false);
                Some(old)
            }
        };
        if game.replaced.is_some() {
            let undo = self.label(keys::UNDO);
            game.board.remark(format!("New game. Press {undo} to go back to the other one."));
        }
        self.game = Some(game);
    }

    /// Without another head start, the old one holds until a win or a change of game or level.
    fn new_game_like(&mut self, old: &CurrentGame, head_start: Option<u8>) -> CurrentGame {
        let (saved, settings) = (old.saved(), &self.settings);
        let holds = saved.had_head_start()
            && saved.outcome() != Some(Outcome::Won(Side::South))
            && (old.setup.game, old.seats.choice())
                == (settings.rules.game, Some(settings.cpu.level()));
        let kept = if holds { saved.start.store(Side::South) } else { 0 };
        let opponent = if old.seats.level().is_some() { Opponent::Cpu } else { Opponent::Person };
        self.new_game(opponent, head_start.unwrap_or(kept))
    }

    /// Saves a setting, and applies it to the current game.
    pub fn setting_changed(&mut self, setting: Setting) {
        self.request(DiskRequest::SaveSettings(self.settings.clone(), setting));
        let Some(mut game) = self.game.take_if(|game| game.remote.is_none()) else { return };
        let is_of_the_start = setting.is_rule()
            || matches!(
                setting,
                Setting::First | Setting::HeadStart | Setting::CpuHeadStart | Setting::Clock
            );
        match (game.origin, game.seats.level(), setting.name_of()) {
            (Origin::Dealt { previous_starter }, ..) if is_of_the_start && game.id.is_none() => {
                self.last_starter = previous_starter;
                let mut dealt =
                    self.new_game_like(&game, (setting == Setting::CpuHeadStart).then_some(0));
                dealt.replaced = game.replaced;
                game = dealt;
            }
            _ if setting.is_rule() => {
                game.offers_restart =
                    game.mover().is_some() && !game.setup.is_like(self.settings.rules);
            }
            (_, Some(_), _) if matches!(setting, Setting::HarderCpu | Setting::Level) => {
                game.reseat(!game.seats.viewer(), self.cpu_seat(game.board.variant()));
            }
            (_, None, Some(side)) => {
                game.reseat(side, Seat::Person(self.settings.game.names[side as usize].clone()));
            }
            _ => {}
        }
        self.game = Some(game);
    }
}
