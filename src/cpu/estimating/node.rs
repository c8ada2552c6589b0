//! What lookahead needs to know of a game. Values are margins over the stones in play, in
//! sixteenths of a stone.

use super::cyclic_endgame;
use super::inputs::{cyclic_inputs, value_inputs, wide_inputs};
use super::network::{Network, STONE};
use super::trained_networks::{CyclicNetwork, Family};
use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
use crate::cpu::packed_board::{PackedBoard, PackedRules, count};
use crate::cpu::pit_set::PitSet;

/// What a win adds to its margin, where the game can end with stones in play. A sure win by one
/// stone is then worth more than any hope of a larger one.
pub const WIN: i32 = 512 * STONE;

/// A board from the mover's side.
pub trait Node: Copy + Send + Sync {
    type Network: Sync + 'static;

    fn moves(&self) -> PitSet;

    /// `path` has the key of each board up to this one.
    fn play(&self, pit: usize, path: &[u64]) -> Played<Self>;

    fn key(&self) -> u64;

    /// The stones in play.
    fn stones(&self) -> i32;

    /// The stones in one of the mover's pits.
    fn handful(&self, pit: usize) -> i32;

    /// The best value network for this game.
    fn network(&self) -> &'static Self::Network;

    /// The value network that the level hard uses.
    fn network_for_hard(&self) -> &'static Self::Network {
        self.network()
    }

    fn evaluate(&self, network: &Self::Network) -> i32;

    /// How far one sowing rarely shifts the evaluation. Without it, every move is searched in full.
    fn futility_margin(&self) -> Option<i32>;
}

/// The result of a move.
#[derive(Clone, Copy)]
pub struct Played<N> {
    /// `None` once the game is over.
    pub next: Option<N>,
    /// What the move adds to the mover's margin at once.
    pub gain: i32,
    /// Whether the mover has an extra turn.
    pub again: bool,
}

/// A packed board, with the rules that it is played by.
#[derive(Clone, Copy)]
pub struct PackedNode {
    pub rules: PackedRules,
    pub board: PackedBoard,
}

impl Node for PackedNode {
    type Network = Network;

    #[inline(always)]
    fn moves(&self) -> PitSet {
        self.board.pits().collect()
    }

    #[inline(always)]
    fn play(&self, pit: usize, _: &[u64]) -> Played<Self> {
        let child = self.board.play(self.rules, pit);
        let given = self.rules.pot(self.board) - child.pot - child.gain;
        let next = (child.pot > 0).then_some(Self { board: child.board, ..*self });
        Played { next, gain: (child.gain - given) * STONE / self.rules.stone(), again: child.again }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let key = self.board.quick_hash();
        // The table reads the low bits, and the hash mixes the high ones best.
        key ^ (key >> 32)
    }

    fn stones(&self) -> i32 {
        self.board.stones()
    }

    fn handful(&self, pit: usize) -> i32 {
        count(self.board.mine, pit) as i32
    }

    fn network(&self) -> &'static Network {
        &Family::of(self.rules).networks().value
    }

    #[inline(always)]
    fn evaluate(&self, network: &Network) -> i32 {
        network.evaluate(&value_inputs(self.rules, self.board), self.board.stones())
    }

    fn futility_margin(&self) -> Option<i32> {
        None
    }
}

impl Node for CyclicBoard {
    type Network = CyclicNetwork;

    #[inline(always)]
    fn moves(&self) -> PitSet {
        self.moves()
    }

    #[inline(always)]
    fn play(&self, pit: usize, path: &[u64]) -> Played<Self> {
        let next = self.play(pit);
        if next.is_over() || next.repeats(path) {
            let margin = -next.final_margin();
            let gain = (margin - self.lead()) * STONE + margin.signum() * WIN;
            return Played { next: None, gain, again: false };
        }
        let gain = (-next.lead() - self.lead()) * STONE;
        Played { next: Some(next), gain, again: false }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key()
    }

    fn stones(&self) -> i32 {
        self.stones()
    }

    fn handful(&self, pit: usize) -> i32 {
        self.pit(0, pit).into()
    }

    fn network(&self) -> &'static CyclicNetwork {
        CyclicNetwork::for_master(self.game)
    }

    fn network_for_hard(&self) -> &'static CyclicNetwork {
        CyclicNetwork::for_hard(self.game)
    }

    #[inline(always)]
    fn evaluate(&self, network: &CyclicNetwork) -> i32 {
        match network {
            CyclicNetwork::Small(network) => network.evaluate(&cyclic_inputs(self), self.stones()),
            // A little less than a stone for each, so that taking one now beats taking it later.
            CyclicNetwork::Wide(_) if let Some(margin) = cyclic_endgame::margin(self) => {
                margin * (STONE - 1)
            }
            CyclicNetwork::Wide(network) => {
                let (active, count) = wide_inputs(self);
                network.evaluate_squares(&active[..count], self.stones())
            }
        }
    }

    #[inline(always)]
    fn futility_margin(&self) -> Option<i32> {
        match self.game {
            CyclicGame::Oware => Some(3 * STONE / 4),
            CyclicGame::Toguz => Some(2 * STONE),
        }
    }
}

/// A value without what a win adds to it.
pub fn without_win(value: i32) -> i32 {
    if value.abs() > WIN / 2 { value - value.signum() * WIN } else { value }
}
