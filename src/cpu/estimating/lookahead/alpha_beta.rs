//! Alpha-beta search to one depth, with a table, null windows and, on a cyclic board, pruning.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::table::Entry;
use super::{INFINITY, Lookahead};
use crate::cpu::estimating::node::{Node, Played, WIN};
use crate::engine::Pit;

/// Up to this depth, a board that looks far too good is taken at its word.
const DEEPEST_FUTILITY_PRUNING: u8 = 10;

impl<N: Node> Lookahead<'_, N> {
    /// The value of a move for the player who made it, without search.
    #[inline(always)]
    pub(super) fn static_value(&self, played: &Played<N>) -> i32 {
        // A closure here would be compiled apart, without the wider vectors.
        let Some(next) = &played.next else { return played.gain };
        let Some(network) = self.network else { return played.gain };
        let rest = next.evaluate(network);
        played.gain + if played.again { rest } else { -rest }
    }

    /// The value of a move for the player who made it. A search of one sowing always finishes.
    #[inline(always)]
    pub(super) fn value_of(
        &mut self,
        played: &Played<N>,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        let next = match &played.next {
            Some(next) if depth > 0 => next,
            _ => return Some(self.static_value(played)),
        };
        if self.nodes > self.budget || (depth > 3 && self.is_called_off()) {
            return None;
        }
        let alpha = alpha - played.gain;
        let beta = beta - played.gain;
        if played.again {
            let (_, rest) = search(self, next, depth, alpha, beta)?;
            Some(played.gain + rest)
        } else {
            let (_, reply) = search(self, next, depth, -beta, -alpha)?;
            Some(played.gain - reply)
        }
    }

    #[inline(always)]
    fn is_called_off(&self) -> bool {
        self.limit.is_reached() || self.is_main_done.is_some_and(|is_done| is_done.load(Relaxed))
    }

    /// The best pit and its value. A value outside `alpha..beta` is a bound on that side.
    #[inline(always)]
    fn search(&mut self, board: &N, depth: u8, alpha: i32, beta: i32) -> Option<(usize, i32)> {
        let key = board.key();
        let known = if depth > 1 { self.table.read(key) } else { None };
        // Along the best line an entry is not enough, since it knows nothing of repetition.
        if let Some(entry) = known
            && entry.depth >= depth
            && alpha + 1 == beta
        {
            let value = i32::from(entry.value);
            if (entry.is_lower_bound && value >= beta) || (entry.is_upper_bound && value <= alpha) {
                return Some((entry.pit.into(), value));
            }
        }
        let table_pit = known.map(|entry| entry.pit.into());
        self.path.push(key);
        let best = self.search_moves(board, table_pit, depth, alpha, beta);
        self.path.pop();
        let (pit, value) = best?;
        if depth > 1 {
            let entry = Entry {
                value: value as i16,
                depth,
                pit: pit as u8,
                is_lower_bound: value > alpha,
                is_upper_bound: value < beta,
            };
            self.table.write(key, entry);
        }
        best
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        board: &N,
        table_pit: Option<usize>,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<(usize, i32)> {
        let futility_margin = if self.is_selective { board.futility_margin() } else { None };
        let mut pits = board.moves();
        let mut best_pit = 0;
        let mut best_value = -INFINITY;

        // The table's move is often enough, and then the others need no evaluation.
        let table_pit = table_pit.filter(|&pit| pits.contains(pit));
        if let Some(pit) = table_pit {
            pits.remove(pit);
            best_pit = pit;
            best_value = self.value_of(&board.play(pit, &self.path), depth - 1, alpha, beta)?;
            self.note_best(best_pit, best_value);
            if best_value >= beta {
                return Some((best_pit, best_value));
            }
        }

        // Order the rest: by static value if they may be pruned, and else extra turns first.
        let mut order = [(Reverse(0), 0); Pit::MOST];
        let mut moves = [Played { next: None, gain: 0, again: false }; Pit::MOST];
        let mut count = 0;
        for pit in pits {
            moves[pit] = board.play(pit, &self.path);
            if depth > 2
                && let Some(next) = &moves[pit].next
            {
                self.table.prefetch(next.key());
            }
            let estimate = match futility_margin {
                Some(_) if depth > 1 => self.static_value(&moves[pit]),
                _ => moves[pit].gain + i32::from(moves[pit].again) * WIN,
            };
            order[count] = (Reverse(estimate), pit);
            count += 1;
        }
        order[..count].sort_unstable();

        let already_tried = usize::from(table_pit.is_some());
        for (tried, &(Reverse(estimate), pit)) in (already_tried..).zip(&order[..count]) {
            let played = &moves[pit];
            let floor = alpha.max(best_value);

            // Prune by futility, or reduce the depth of a late move.
            let mut reduction = 0;
            if let Some(futility_margin) = futility_margin
                && depth > 1
                && floor.abs() < WIN / 2
            {
                let slack = futility_margin * (i32::from(depth) + 1) / 2;
                if depth <= DEEPEST_FUTILITY_PRUNING
                    && alpha + 1 == beta
                    && estimate - slack >= beta
                {
                    return Some((pit, estimate - slack));
                }
                if depth <= DEEPEST_FUTILITY_PRUNING && tried > 0 && estimate + slack <= floor {
                    return Some((best_pit, best_value.max(estimate + slack)));
                }
                if depth > 2 && tried > 0 {
                    let steps = (floor - estimate) / futility_margin
                        + i32::from(tried > 1)
                        + i32::from(depth > 8);
                    reduction = steps.clamp(0, i32::from(depth / 3)) as u8;
                }
            }

            // Most later moves are no better, which a null window shows cheaply.
            let mut value = floor + 1;
            if reduction > 0 {
                value = self.value_of(played, depth - 1 - reduction, floor, floor + 1)?;
            }
            let tries_null_window = tried > 0 && depth > 1 && floor + 1 < beta;
            if value > floor && tries_null_window {
                value = self.value_of(played, depth - 1, floor, floor + 1)?;
            }
            if value > floor && !(tries_null_window && value >= beta) {
                value = self.value_of(played, depth - 1, floor, beta)?;
            }

            if value > best_value {
                best_pit = pit;
                best_value = value;
                self.note_best(best_pit, best_value);
            }
            if value >= beta {
                break;
            }
        }
        Some((best_pit, best_value))
    }

    /// Remembers the best first move, for when the search at this depth is cut short.
    #[inline(always)]
    fn note_best(&mut self, pit: usize, value: i32) {
        if self.path.len() == self.root_length {
            self.leading = Some((pit, value));
        }
    }
}

/// The search, compiled again for wider vectors, which are used where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub(super) fn search<N: Node>(
    lookahead: &mut Lookahead<N>,
    board: &N,
    depth: u8,
    alpha: i32,
    beta: i32,
) -> Option<(usize, i32)> {
    lookahead.search(board, depth, alpha, beta)
}
