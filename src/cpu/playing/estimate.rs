//! Lookahead alone, reported depth by depth.

use super::cpu::Cpu;
use super::root::{Root, RootBoard};
use crate::cpu::estimating::endings;
use crate::cpu::estimating::lookahead::Lookahead;
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{Node, without_win};
use crate::cpu::limit::Limit;
use crate::engine::{Error, Game, Pit};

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
            let mut play = |order| {
                Some(
                    played
                        .play(
                            game.start()
                                .variant()
                                .pit_in_order(played.position().mover()?, order)?,
                        )
                        .ok()?
                        .pit,
                )
            };
            let margin = f64::from(game.position().margin(root.mover))
                + f64::from(without_win(value)) / f64::from(STONE);
            report(Estimate {
                depth,
                margin,
                line: orders.into_iter().map_while(&mut play).collect(),
            });
        };
        let (threads, nodes) = (self.threads, limit.nodes_left().unwrap_or(u64::MAX));
        match &root.board {
            RootBoard::Packed(board) => Lookahead::new(
                Some(board.network()),
                &LookaheadTable::for_nodes(nodes),
                &[],
                nodes,
                limit,
            )
            .best_within(board, threads, deepest, report),
            RootBoard::Cyclic(it) => {
                endings::want(&it.board);
                let table =
                    self.lookahead_table.get_or_insert_with(|| LookaheadTable::for_nodes(u64::MAX));
                Lookahead::new(Some(it.board.network()), table, &it.history, nodes, limit)
                    .best_within(&it.board, threads, deepest, report)
            }
        };
        Ok(())
    }
}
