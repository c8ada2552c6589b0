//! The position that a search starts from. It translates between the search's sowing orders and
//! shares, and the player's pits and margins.

use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{PackedNode, without_win};
use crate::cpu::packed_board::{PackedBoard, PackedRules};
use crate::cpu::proving::cycles::CyclicRoot;
use crate::engine::{Error, Game, Pit, Position, Ruleset, Side, Variant};

/// A game that is still in play, with what search leaves out of its board.
#[derive(Clone)]
pub struct Root {
    pub board: RootBoard,
    pub mover: Side,
    /// The stones in play.
    pub stones: i32,
    /// How much of the pot a stone is.
    stone: i32,
    variant: Variant,
    /// How many more stones the mover has banked.
    lead: i32,
}

#[derive(Clone)]
pub enum RootBoard {
    Packed(PackedNode),
    Cyclic(CyclicRoot),
}

impl Root {
    pub fn new(game: &Game) -> Result<Self, Error> {
        let position = game.position();
        let mover = position.mover().ok_or(Error::GameOver)?;
        let variant = position.variant();
        let packed = |rules| {
            RootBoard::Packed(PackedNode { rules, board: PackedBoard::new(position, mover) })
        };
        let cyclic = |kind| RootBoard::Cyclic(cyclic_root(kind, game, mover));
        let board = match game.ruleset() {
            Ruleset::Kalah(rules) => packed(PackedRules::kalah(rules)),
            Ruleset::Mangala => packed(PackedRules::mangala()),
            Ruleset::Oware => cyclic(CyclicGame::Oware),
            Ruleset::Toguz => cyclic(CyclicGame::Toguz),
        };
        let stones = position.stones_in_play().into();
        let stone = if let RootBoard::Packed(packed) = &board { packed.rules.stone() } else { 1 };
        Ok(Self { board, mover, stones, stone, variant, lead: position.margin(mover) })
    }

    pub fn packed(&self) -> Option<PackedNode> {
        match self.board {
            RootBoard::Packed(packed) => Some(packed),
            RootBoard::Cyclic(_) => None,
        }
    }

    pub fn pit(&self, sowing_order: usize) -> Pit {
        self.variant.pit_in_order(self.mover, sowing_order).expect("search stays on the board")
    }

    pub fn sowing_order(&self, pit: Pit) -> usize {
        self.variant.sowing_order(self.mover, pit)
    }

    pub fn pot(&self) -> i32 {
        self.stones * self.stone
    }

    /// The final margin that a share of the pot gives the mover.
    pub fn margin(&self, share: i32) -> i32 {
        self.lead + 2 * share / self.stone - self.stones
    }

    /// The share that is nearest to what lookahead values the board at.
    pub fn share_at(&self, value: i32) -> i32 {
        let share = (without_win(value) * self.stone + (self.pot() + 1) * STONE) / (2 * STONE);
        share.clamp(0, self.pot())
    }

    /// The least share that gives the mover `margin` or more.
    pub fn share_for(&self, margin: i32) -> i32 {
        ((margin - self.lead) * self.stone + self.pot() + 1).div_euclid(2)
    }
}

fn cyclic_root(kind: CyclicGame, game: &Game, mover: Side) -> CyclicRoot {
    let key = |earlier: &Position| Some(CyclicBoard::new(kind, earlier, earlier.mover()?, 0).key());
    let mut history: Vec<_> = game.repeatable().filter_map(key).collect();
    history.reverse();
    let board = CyclicBoard::new(kind, game.position(), mover, history.len());
    CyclicRoot { board, history }
}
