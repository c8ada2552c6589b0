//! The pit that a level chooses.

use chacha20::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

use super::cpu::Cpu;
use super::habit::without_throwing;
use super::level::{Handicap, Level};
use super::root::{Root, RootBoard};
use crate::cpu::estimating::lookahead::{Lookahead, LookaheadTable};
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{Node, PackedNode};
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{PackedBoard, PackedRules};
use crate::engine::{Error, Game, Pit, Position};

/// Keeps the slowest answer far below a tenth of a second.
const MOST_NODES: u64 = 150_000;
/// The longest turn that is searched for an outright win.
const WINNING_TURN: u8 = 7;
/// What each stone in a pit is worth to a level that does not look ahead: a fuller pit is simply
/// more fun to sow.
const VALUE_IN_HAND: i32 = STONE / 4;
/// About how many times larger each sowing makes a search, for the size of its table.
const BRANCHING: u64 = 4;

impl Handicap {
    /// Without the network, only the stones in the stores count.
    fn choose<N: Node>(&self, board: &N, history: &[u64], level: Level, seed: u64) -> usize {
        let mut rng = ChaCha12Rng::seed_from_u64(seed ^ board.key());
        let is_careless = rng.random_bool(self.careless_chance);
        let depth = if is_careless { self.careless_depth } else { self.depth };
        let table = LookaheadTable::for_nodes(MOST_NODES.min(BRANCHING.pow(depth.into())));
        let uses_network = level.is_gentle() || matches!(level, Level::Wolf | Level::Hard);
        let network = uses_network.then(|| board.network_for_hard());
        let limit = Limit::none();
        let values =
            Lookahead::new(network, &table, history, MOST_NODES, &limit).values(board, depth);

        let most_noise = (self.noise * f64::from(STONE)) as i32;
        let mut noisy_values = Vec::new();
        for pit in board.moves() {
            let value = values[pit].unwrap_or(board.handful(pit) * VALUE_IN_HAND);
            let noise = rng.random_range(0..=most_noise);
            noisy_values.push((pit, if level.is_gentle() { noise - value } else { noise + value }));
        }
        let best = noisy_values.into_iter().max_by_key(|&(_, value)| value);
        let (pit, _) = best.expect("a game in play has a move");
        pit
    }
}

/// The first pit of the shortest turn that banks `need`. Taking the shortest means that the next
/// sowing finds the rest of it.
fn winning_pit(PackedNode { rules, board }: PackedNode, need: i32) -> Option<usize> {
    if need <= 0 {
        return None;
    }
    (1..=WINNING_TURN).find_map(|sowings| pit_that_banks(rules, board, need, sowings))
}

/// The first pit of a turn that banks `need` in at most so many `sowings`.
fn pit_that_banks(rules: PackedRules, board: PackedBoard, need: i32, sowings: u8) -> Option<usize> {
    board.pits().find(|&pit| {
        let child = board.play(rules, pit);
        if child.gain >= need {
            return true;
        }
        let goes_on = child.again && sowings > 1;
        goes_on && pit_that_banks(rules, child.board, need - child.gain, sowings - 1).is_some()
    })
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
        let Some(handicap) = level.handicap(game.ruleset()) else {
            return Ok(root.pit(self.master_move(&root, limit)));
        };
        let by_habit = level.habit(game.ruleset()).and_then(|habit| habit.pit(game, seed));
        let pit =
            by_habit.unwrap_or_else(|| root.pit(lower_level_move(&root, level, &handicap, seed)));
        Ok(if level.is_gentle() { without_throwing(game, pit) } else { pit })
    }
}

fn lower_level_move(root: &Root, level: Level, handicap: &Handicap, seed: u64) -> usize {
    match &root.board {
        RootBoard::Packed(packed) => {
            // With relays, one long turn often decides the game.
            if level == Level::Hard
                && !packed.rules.switches.simple_mode()
                && let Some(pit) = winning_pit(*packed, root.share_for(1))
            {
                return pit;
            }
            handicap.choose(packed, &[], level, seed)
        }
        RootBoard::Cyclic(cyclic) => handicap.choose(&cyclic.board, &cyclic.history, level, seed),
    }
}
