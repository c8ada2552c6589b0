//! The ladder of opponents.
//!
//! Below master, a level errs as a person does: it looks only so far ahead, now and then looks
//! less far than it can, and cannot tell moves apart that are nearly as good. Its search is counted
//! in nodes, never in time, so it plays alike on every machine.

use chacha20::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

use super::cpu::Cpu;
use super::root::{Root, RootBoard};
use crate::cpu::board::{Board, PackedRules};
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{Node, Packed};
use crate::cpu::limit::Limit;
use crate::engine::{Error, Game, Pit, Position, Rules, Variant};

/// Keeps the slowest answer far below a tenth of a second.
const MOST_NODES: u64 = 150_000;
/// The longest turn that is searched for an outright win.
const WINNING_TURN: u8 = 7;

/// How well the CPU plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Likes big handfuls, and only sometimes counts where one ends.
    Beginner,
    /// Takes what is on offer, and often misses a threat.
    Easy,
    /// Plans a few moves ahead.
    Medium,
    /// Plans ahead, and knows a good position from a bad one.
    Hard,
    /// Plays perfectly wherever it can solve the game within a second.
    Master,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Master];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Master => "master",
        }
    }

    fn strength(self, variant: Variant, rules: Rules) -> Option<Strength> {
        let (sight, short_sight, lapses, blur) = match (self, rules.simple_mode()) {
            // Big handfuls are good play in Toguz Kumalak, so its beginner likes them less.
            (Self::Beginner, _) if variant == Variant::Toguz => (1, 0, 0.85, 12.0),
            (Self::Beginner, _) if variant != Variant::Kalah => (1, 0, 0.8, 2.5),
            (Self::Easy, _) if variant != Variant::Kalah => (2, 1, 0.3, 0.75),
            (Self::Medium, _) if variant != Variant::Kalah => (5, 3, 0.15, 0.5),
            (Self::Hard, _) if variant == Variant::Mangala => (4, 2, 0.25, 2.5),
            (Self::Hard, _) if variant != Variant::Kalah => (5, 3, 0.2, 1.5),
            (Self::Beginner, true) => (1, 0, 0.85, 2.5),
            (Self::Easy, true) => (2, 1, 0.3, 0.75),
            (Self::Medium, true) if rules.capture().is_some() => (4, 2, 0.2, 0.5),
            // Without captures, it takes longer for a good move to show in the stores.
            (Self::Medium, true) => (6, 3, 0.1, 0.5),
            (Self::Hard, true) => (4, 2, 0.3, 4.0),
            // Relays are hard to follow, so the lower levels see little of a turn.
            (Self::Beginner, false) => (1, 0, 0.52, 3.0),
            (Self::Easy, false) => (2, 1, 0.7, 1.0),
            (Self::Medium, false) => (4, 2, 0.3, 0.5),
            (Self::Hard, false) => (9, 9, 0.0, 0.4),
            (Self::Master, _) => return None,
        };
        Some(Strength { sight, short_sight, lapses, blur, judges: self == Self::Hard })
    }
}

struct Strength {
    /// How many sowings it looks ahead.
    sight: u8,
    /// How many it looks ahead in a lapse.
    short_sight: u8,
    /// The share of its moves that are lapses.
    lapses: f64,
    /// How many stones apart two moves may be and still look alike.
    blur: f64,
    /// Whether it judges the stones in play, or counts only those in the stores.
    judges: bool,
}

impl Strength {
    fn choose<N: Node>(&self, board: &N, history: &[u64], seed: u64) -> usize {
        let mut rng = ChaCha12Rng::seed_from_u64(seed ^ board.key());
        let sight = if rng.random_bool(self.lapses) { self.short_sight } else { self.sight };
        let table = LookaheadTable::for_nodes(MOST_NODES.min(4u64.pow(sight.into())));
        let (network, limit) = (self.judges.then(|| board.network()), Limit::none());
        let values =
            Lookahead::new(network, &table, history, MOST_NODES, &limit).values(board, sight);
        let appeal = |pit: &usize| {
            // Without looking at all, a fuller pit is simply more fun to sow.
            let value = values[*pit].unwrap_or(board.handful(*pit) * STONE / 4);
            value + rng.random_range(0..=(self.blur * f64::from(STONE)) as i32)
        };
        board.moves().max_by_key(appeal).expect("a game in play has a move")
    }
}

/// The first pit of the shortest turn that banks `need`. Taking the shortest means that the next
/// sowing finds the rest of it.
fn winning_pit(Packed { rules, board }: Packed, need: i32) -> Option<usize> {
    fn within(rules: PackedRules, board: Board, need: i32, sowings: u8) -> Option<usize> {
        board.pits().find(|&pit| {
            let child = board.play(rules, pit);
            let goes_on = child.again && sowings > 1;
            child.gain >= need
                || goes_on && within(rules, child.board, need - child.gain, sowings - 1).is_some()
        })
    }
    (1..=WINNING_TURN)
        .take_while(|_| need > 0)
        .find_map(|sowings| within(rules, board, need, sowings))
}

impl Cpu {
    /// The pit that `level` plays. Below master, the same `seed` always gives the same pit.
    /// Master takes up to a second, or until `limit`.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose(
        &mut self,
        level: Level,
        position: &Position,
        seed: u64,
        limit: &Limit,
    ) -> Result<Pit, Error> {
        self.choose_in(level, &self.game_from(position), seed, limit)
    }

    /// [`Cpu::choose`] for a game's last position.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose_in(
        &mut self,
        level: Level,
        game: &Game,
        seed: u64,
        limit: &Limit,
    ) -> Result<Pit, Error> {
        let root = Root::new(game)?;
        let Some(strength) = level.strength(game.start().variant(), game.rules()) else {
            return Ok(root.pit(self.master_move(&root, limit)));
        };
        Ok(root.pit(match &root.board {
            RootBoard::Packed(packed) => {
                let is_sharp = level == Level::Hard && !packed.rules.switches.simple_mode();
                let win = is_sharp.then(|| winning_pit(*packed, root.share_for(1))).flatten();
                win.unwrap_or_else(|| strength.choose(packed, &[], seed))
            }
            RootBoard::Cyclic(board, history) => strength.choose(board, history, seed),
        }))
    }
}
