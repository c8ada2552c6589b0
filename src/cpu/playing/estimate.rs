//! Lookahead alone, reported depth by depth.

use super::cpu::Cpu;
use super::root::{Root, RootBoard};
use crate::cpu::estimating::lookahead::{Lookahead, LookaheadTable, Turn};
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{Node, without_win};
use crate::cpu::limit::Limit;
use crate::cpu::proving::cycles::CyclicRoot;
use crate::engine::{Error, Game, Pit};

/// Too few to be worth a second thread.
pub(super) const QUICK_LOOKAHEAD_NODES: u64 = 5_000;
/// Enough for a proof to start at about the right question.
pub(super) const LOOKAHEAD_NODES: u64 = 2_000_000;

/// What a search to one depth has found. It proves nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// How far it looked, in turns.
    pub depth: u8,
    /// The mover's likely final margin, in stones.
    pub margin: f64,
    /// The best play that it saw. It has at least one move.
    pub line: Vec<Pit>,
}

impl Cpu {
    /// Looks ever further ahead, until `deepest` or `limit`, and reports each depth.
    ///
    /// # Errors
    /// If the game is over.
    pub fn estimate_in(
        &mut self,
        game: &Game,
        deepest: u8,
        limit: &Limit,
        mut report: impl FnMut(Estimate),
    ) -> Result<(), Error> {
        let root = Root::new(game)?;
        let lead = f64::from(game.position().margin(root.mover));
        let report = |depth, value, orders: Vec<usize>| {
            let to_come = f64::from(without_win(value)) / f64::from(STONE);
            report(Estimate { depth, margin: lead + to_come, line: legal_line(game, &orders) });
        };
        let nodes = limit.nodes_left().unwrap_or(u64::MAX);
        self.search_ahead(&root, nodes, deepest, limit, report);
        Ok(())
    }

    /// The best turn and its value, from a lookahead of at most so many nodes.
    pub(super) fn search_ahead(
        &mut self,
        root: &Root,
        nodes: u64,
        deepest: u8,
        limit: &Limit,
        report: impl FnMut(u8, i32, Vec<usize>),
    ) -> Turn {
        let threads = if nodes > QUICK_LOOKAHEAD_NODES { self.threads } else { 1 };
        match &root.board {
            RootBoard::Packed(board) => {
                let table = LookaheadTable::within(nodes.min(LOOKAHEAD_NODES), self.table_bytes);
                let lookahead = Lookahead::new(Some(board.network()), &table, &[], nodes, limit);
                lookahead.best(board, threads, deepest, report)
            }
            RootBoard::Cyclic(CyclicRoot { board, history }) => {
                let table = self.lookahead_table();
                let lookahead = Lookahead::new(Some(board.network()), table, history, nodes, limit);
                lookahead.best(board, threads, deepest, report)
            }
        }
    }
}

/// The pits of a line that is given in sowing orders, as far as the game allows them.
fn legal_line(game: &Game, orders: &[usize]) -> Vec<Pit> {
    let variant = game.start().variant();
    let mut game = game.clone();
    let mut line = Vec::new();
    for &order in orders {
        let Some(mover) = game.position().mover() else { break };
        let Some(pit) = variant.pit_in_order(mover, order) else { break };
        if game.play(pit).is_err() {
            break;
        }
        line.push(pit);
    }
    line
}
