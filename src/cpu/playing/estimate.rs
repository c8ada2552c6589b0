//! Lookahead alone, reported depth by depth.

use super::cpu::Cpu;
use super::root::{Root, RootBoard};
use crate::cpu::estimating::endings;
use crate::cpu::estimating::lookahead::{Lookahead, Turn};
use crate::cpu::estimating::lookahead_table::LookaheadTable;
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
    /// In turns.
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
        let report = |depth, value, orders: Vec<usize>| {
            let mut played = game.clone();
            let play = |order| {
                let position = played.position();
                let pit = position.variant().pit_in_order(position.mover()?, order)?;
                played.play(pit).is_ok().then_some(pit)
            };
            let to_come = f64::from(without_win(value)) / f64::from(STONE);
            let margin = f64::from(game.position().margin(root.mover)) + to_come;
            report(Estimate { depth, margin, line: orders.into_iter().map_while(play).collect() });
        };
        self.search_ahead(&root, limit.nodes_left().unwrap_or(u64::MAX), deepest, limit, report);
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
                let table = LookaheadTable::for_nodes(nodes.min(LOOKAHEAD_NODES));
                let lookahead = Lookahead::new(Some(board.network()), &table, &[], nodes, limit);
                lookahead.best(board, threads, deepest, report)
            }
            RootBoard::Cyclic(CyclicRoot { board, history }) => {
                let _wanted = endings::want(board);
                let largest = || LookaheadTable::for_nodes(u64::MAX);
                let table = self.lookahead_table.get_or_insert_with(largest);
                let lookahead = Lookahead::new(Some(board.network()), table, history, nodes, limit);
                lookahead.best(board, threads, deepest, report)
            }
        }
    }
}
