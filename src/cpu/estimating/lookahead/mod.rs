//! Search to a limited depth, for estimates in any game. This file goes deeper and deeper, and
//! `alpha_beta` searches to each depth.

mod alpha_beta;
mod table;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

pub use self::table::LookaheadTable;

use self::alpha_beta::search;
use super::node::{Node, Played, WIN};
use crate::cpu::limit::Limit;
use crate::engine::Pit;

const INFINITY: i32 = 2 * WIN;
const DEEPEST: u8 = 120;
/// The sowings that are still seen late in a long turn.
const LEAST_TURN_DEPTH: u8 = 4;
/// Once the result is in sight, search goes this much deeper for a better margin.
const DEPTHS_PAST_THE_RESULT: usize = 6;

/// A value for each pit in sowing order, or `None` for one that may not be sown.
pub type PitValues = [Option<i32>; Pit::MOST];

/// The sowings of one turn, and their value for the mover.
pub struct Turn {
    pub pits: Vec<usize>,
    pub value: i32,
}

/// One thread's search.
pub struct Lookahead<'a, N: Node> {
    /// Without a network, only banked stones count.
    network: Option<&'a N::Network>,
    table: &'a LookaheadTable,
    limit: &'a Limit,
    /// Set when the thread that this one helps has finished.
    is_main_done: Option<&'a AtomicBool>,
    /// The keys of the boards so far, in the game and then in the search.
    path: Vec<u64>,
    /// Whether it skimps on unpromising moves, to see further along the others.
    is_selective: bool,
    /// The length of `path` while the first moves are searched.
    root_length: usize,
    /// The best first move so far at the latest depth, and its value.
    leading: Option<(usize, i32)>,
    budget: u64,
    nodes: u64,
}

impl<'a, N: Node> Lookahead<'a, N> {
    /// A search that ends at `limit` or after `budget` nodes.
    pub fn new(
        network: Option<&'a N::Network>,
        table: &'a LookaheadTable,
        history: &[u64],
        budget: u64,
        limit: &'a Limit,
    ) -> Self {
        let path = history.to_vec();
        Self {
            network,
            table,
            limit,
            is_main_done: None,
            path,
            is_selective: false,
            root_length: history.len() + 1,
            leading: None,
            budget,
            nodes: 0,
        }
    }

    /// Every pit's value from the deepest search, of at most `depth` sowings, that finishes.
    pub fn values(mut self, board: &N, depth: u8) -> PitValues {
        self.path.push(board.key());
        let mut deepest = PitValues::default();
        for depth in 0..depth {
            let Some(values) = self.values_at(board, depth) else { break };
            deepest = values;
        }
        deepest
    }

    /// Every pit's value, searching `depth` sowings beyond it. `None` if the search was cut short.
    fn values_at(&mut self, board: &N, depth: u8) -> Option<PitValues> {
        let mut values = PitValues::default();
        for pit in board.moves() {
            let played = board.play(pit, &self.path);
            values[pit] = Some(self.value_of(&played, depth, -INFINITY, INFINITY)?);
        }
        Some(values)
    }

    /// The best turn from the deepest search that finishes. `report` gets each depth, with its
    /// value and line. The other threads search the same board, and help through the table.
    pub fn best(
        mut self,
        board: &N,
        threads: usize,
        deepest: u8,
        mut report: impl FnMut(u8, i32, Vec<usize>),
    ) -> Turn {
        self.is_selective = true;
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            for helper in 1..threads {
                let path = self.path.clone();
                let mut search = Lookahead { is_main_done: Some(&is_done), path, ..self };
                // Half of the helpers take the odd depths, and half the even ones.
                let first_depth = 1 + helper as u8 % 2;
                let depths = (first_depth..=DEEPEST).step_by(2);
                let help = move || search.deepen(board, depths, &mut |_, _, _| {});
                // The search goes on without any helper that the system refuses.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let best = self.deepen(board, 1..=deepest.clamp(1, DEEPEST), &mut report);
            is_done.store(true, Relaxed);
            best.expect("a search of one sowing always finishes")
        })
    }

    /// Iterative deepening: searches at each of `depths` in turn, until one is cut short.
    fn deepen(
        &mut self,
        board: &N,
        depths: impl Iterator<Item = u8>,
        report: &mut dyn FnMut(u8, i32, Vec<usize>),
    ) -> Option<Turn> {
        // Only where play can go round may a few stones take many sowings.
        let is_cyclic = board.futility_margin().is_some();
        let last_depth = if is_cyclic { DEEPEST } else { 4 * board.stones().min(60) as u8 };
        let mut best: Option<Turn> = None;
        let mut depths_with_a_result = 0;
        for depth in depths.take_while(|&depth| depth <= last_depth) {
            self.leading = None;
            let Some(turn) = self.best_turn(*board, depth) else {
                // The old best is searched first, so a new leader has beaten it at this depth.
                if is_cyclic
                    && let Some((pit, value)) = self.leading
                    && best.as_ref().is_some_and(|best| best.pits[0] != pit)
                {
                    report(depth - 1, value, self.line(*board, &[pit], depth));
                    best = Some(Turn { pits: vec![pit], value });
                }
                break;
            };
            let sees_result = turn.value.abs() > WIN / 2;
            depths_with_a_result = if sees_result { depths_with_a_result + 1 } else { 0 };
            report(depth, turn.value, self.line(*board, &turn.pits, depth));
            best = Some(turn);
            if depths_with_a_result > DEPTHS_PAST_THE_RESULT {
                break;
            }
        }
        self.limit.count(self.nodes);
        best
    }

    /// A turn, and then the likely moves after it, up to `length` sowings in all.
    fn line(&self, mut board: N, turn: &[usize], length: u8) -> Vec<usize> {
        let mut line = Vec::new();
        let mut path = self.path.clone();
        while line.len() < turn.len().max(length.into()) {
            path.push(board.key());
            let pit = match turn.get(line.len()) {
                Some(&pit) => pit,
                None => self.likely_pit(&board, &path),
            };
            line.push(pit);
            let Some(next) = board.play(pit, &path).next else { break };
            board = next;
        }
        line
    }

    /// The table's move, or else the one that looks best without search.
    fn likely_pit(&self, board: &N, path: &[u64]) -> usize {
        if let Some(entry) = self.table.read(board.key())
            && board.moves().contains(entry.pit.into())
        {
            return entry.pit.into();
        }
        let best = board.moves().max_by_key(|&pit| self.static_value(&board.play(pit, path)));
        best.expect("a board in play has a move")
    }

    /// Searches again for each sowing of the turn. The value comes from the last search, so it
    /// holds for the turn as it is given.
    fn best_turn(&mut self, mut board: N, depth: u8) -> Option<Turn> {
        let least_depth = depth.min(LEAST_TURN_DEPTH);
        let mut pits = Vec::new();
        let mut banked = 0;
        loop {
            let depth_left = depth.saturating_sub(pits.len() as u8).max(least_depth);
            let (pit, value) = search(self, &board, depth_left, -INFINITY, INFINITY)?;
            pits.push(pit);
            let Played { next: Some(next), gain, again: true } = board.play(pit, &[]) else {
                return Some(Turn { pits, value: banked + value });
            };
            board = next;
            banked += gain;
        }
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
    use crate::cpu::estimating::trained_networks::CyclicNetwork;
    use crate::engine::{Side, Variant};

    /// The margin of the first of two networks, which take turns with the same small search. The
    /// last stones stay with their rows, since master leaves those to its tables.
    fn margin(mut board: CyclicBoard, mut networks: [&CyclicNetwork; 2]) -> i32 {
        let limit = Limit::none();
        let mut path = Vec::new();
        let mut sign = 1;
        while board.stones() > 12 && !board.is_over() && !board.repeats(&path) {
            let table = LookaheadTable::for_nodes(0);
            let lookahead = Lookahead::new(Some(networks[0]), &table, &path, u64::MAX, &limit);
            let turn = lookahead.best(&board, 1, 3, |_, _, _| {});
            path.push(board.key());
            board = board.play(turn.pits[0]);
            sign = -sign;
            networks.reverse();
        }
        sign * board.final_margin()
    }

    /// A file whose weights are for other inputs loads without complaint, and then fails this.
    #[test]
    fn masters_network_wins_twice_as_many_games_as_hards() {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        let games = [(Variant::Oware, CyclicGame::Oware), (Variant::Toguz, CyclicGame::Toguz)];
        for (variant, game) in games {
            let start = CyclicBoard::new(game, &variant.start(), Side::South, 0);
            let master = start.network();
            let hard = start.network_for_hard();
            let mut margins = Vec::new();
            for _ in 0..40 {
                let mut board = start;
                for _ in 0..4 {
                    let pit = board.moves().choose(&mut rng).unwrap();
                    board = board.play(pit);
                }
                margins.push(margin(board, [master, hard]));
                margins.push(-margin(board, [hard, master]));
            }
            let won = margins.iter().filter(|&&margin| margin > 0).count();
            let lost = margins.iter().filter(|&&margin| margin < 0).count();
            assert!(won > 2 * lost, "{game:?}: won {won}, lost {lost}");
        }
    }
}
