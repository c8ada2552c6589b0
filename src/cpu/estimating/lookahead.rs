//! Search to a limited depth, for estimates in any game.

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use multiversion::multiversion;

use super::lookahead_table::{Entry, LookaheadTable};
use super::node::{Node, Played, WIN};
use crate::cpu::limit::Limit;
use crate::engine::Pit;

const INFINITY: i32 = 2 * WIN;
const DEEPEST: u8 = 120;
/// The sowings that are still seen late in a long turn.
const LEAST_TURN_DEPTH: u8 = 4;
/// Once the result is in sight, search goes this much deeper for a better margin.
const DEPTHS_PAST_THE_RESULT: usize = 6;
/// Up to this depth, a board that looks far too good is taken at its word.
const DEEPEST_CUT: u8 = 10;

/// A value for each pit in sowing order, or `None` for one that may not be sown.
pub type PitValues = [Option<i32>; Pit::MOST];

pub struct Lookahead<'a, N: Node> {
    /// Without one, only banked stones count.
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
        let at_depth = |depth| {
            let mut values = PitValues::default();
            for pit in board.moves() {
                let played = board.play(pit, &self.path);
                values[pit] = Some(self.value_of(&played, depth, -INFINITY, INFINITY)?);
            }
            Some(values)
        };
        (0..depth).map_while(at_depth).last().unwrap_or_default()
    }

    /// The best turn and its value from the deepest search that finishes. `report` gets each depth,
    /// with its value and line. The other threads search the same board, and help through the table.
    pub fn best(
        mut self,
        board: &N,
        threads: usize,
        deepest: u8,
        mut report: impl FnMut(u8, i32, Vec<usize>),
    ) -> (Vec<usize>, i32) {
        self.is_selective = true;
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            for helper in 1..threads {
                let path = self.path.clone();
                let mut search = Lookahead { is_main_done: Some(&is_done), path, ..self };
                let depths = (1 + helper as u8 % 2..=DEEPEST).step_by(2);
                let help = move || search.deepen(board, depths, &mut |_, _, _| {});
                // The search goes on without any helper that the system refuses.
                drop(thread::Builder::new().spawn_scoped(scope, help));
            }
            let best = self.deepen(board, 1..=deepest.clamp(1, DEEPEST), &mut report);
            is_done.store(true, Relaxed);
            best.expect("a search of one sowing always finishes")
        })
    }

    fn deepen(
        &mut self,
        board: &N,
        depths: impl Iterator<Item = u8>,
        report: &mut dyn FnMut(u8, i32, Vec<usize>),
    ) -> Option<(Vec<usize>, i32)> {
        // Only where play can go round may a few stones take many sowings.
        let is_cyclic = board.futility_margin().is_some();
        let last = if is_cyclic { DEEPEST } else { 4 * board.stones().min(60) as u8 };
        let (mut best, mut decided) = (None::<(Vec<usize>, i32)>, 0);
        for depth in depths.take_while(|&depth| depth <= last) {
            self.leading = None;
            let Some(turn) = self.turn(*board, depth) else {
                // The old best is searched first, so another that leads has beaten it at this depth.
                if is_cyclic
                    && let Some((pit, value)) = self.leading
                    && best.as_ref().is_some_and(|(turn, _)| turn[0] != pit)
                {
                    report(depth - 1, value, self.line(*board, &[pit], depth));
                    best = Some((vec![pit], value));
                }
                break;
            };
            decided = if turn.1.abs() > WIN / 2 { decided + 1 } else { 0 };
            report(depth, turn.1, self.line(*board, &turn.0, depth));
            best = Some(turn);
            if decided > DEPTHS_PAST_THE_RESULT {
                break;
            }
        }
        self.limit.count(self.nodes);
        best
    }

    /// A turn, and the best moves after it: the table's, or else those that look best at once.
    fn line(&self, mut board: N, turn: &[usize], length: u8) -> Vec<usize> {
        let (mut line, mut path) = (Vec::new(), self.path.clone());
        while line.len() < turn.len().max(length.into()) {
            path.push(board.key());
            let known = self.table.read(board.key()).map(|entry| entry.pit.into());
            let pit = (turn.get(line.len()).copied())
                .or(board.moves().find(|&pit| Some(pit) == known))
                .or_else(|| {
                    board.moves().max_by_key(|&it| self.static_value(&board.play(it, &path)))
                })
                .expect("a board in play has a move");
            line.push(pit);
            let Some(next) = board.play(pit, &path).next else { break };
            board = next;
        }
        line
    }

    /// The value is that of the turn's last sowing, so it holds for the turn as it is given.
    fn turn(&mut self, mut board: N, depth: u8) -> Option<(Vec<usize>, i32)> {
        let (mut turn, mut banked) = (Vec::new(), 0);
        loop {
            let depth_left =
                depth.saturating_sub(turn.len() as u8).max(depth.min(LEAST_TURN_DEPTH));
            let (pit, value) = search(self, &board, depth_left, -INFINITY, INFINITY)?;
            turn.push(pit);
            match board.play(pit, &[]) {
                Played { next: Some(next), gain, again: true } => {
                    (board, banked) = (next, banked + gain)
                }
                _ => return Some((turn, banked + value)),
            }
        }
    }

    /// The value of a move for the player who made it, without search.
    #[inline(always)]
    fn static_value(&self, played: &Played<N>) -> i32 {
        // A closure here would be compiled apart, without the wider vectors.
        let (Some(next), Some(network)) = (&played.next, self.network) else { return played.gain };
        let rest = next.evaluate(network);
        played.gain + if played.again { rest } else { -rest }
    }

    /// The value of a move for the player who made it. A search of one sowing always finishes.
    #[inline(always)]
    fn value_of(&mut self, played: &Played<N>, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        let Some(next) = played.next.as_ref().filter(|_| depth > 0) else {
            return Some(self.static_value(played));
        };
        let is_called_off =
            || self.limit.is_reached() || self.is_main_done.is_some_and(|it| it.load(Relaxed));
        if self.nodes > self.budget || depth > 3 && is_called_off() {
            return None;
        }
        let (alpha, beta) = (alpha - played.gain, beta - played.gain);
        Some(if played.again {
            played.gain + search(self, next, depth, alpha, beta)?.1
        } else {
            played.gain - search(self, next, depth, -beta, -alpha)?.1
        })
    }

    /// The best pit and its value. A value outside `alpha..beta` is a bound on that side.
    #[inline(always)]
    fn search(&mut self, board: &N, depth: u8, alpha: i32, beta: i32) -> Option<(usize, i32)> {
        let key = board.key();
        let known = if depth > 1 { self.table.read(key) } else { None };
        // Along the best line an entry is not enough, since it knows nothing of repetition.
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && alpha + 1 == beta) {
            let value = i32::from(entry.value);
            if entry.is_floor && value >= beta || entry.is_ceiling && value <= alpha {
                return Some((entry.pit.into(), value));
            }
        }
        self.path.push(key);
        let best =
            self.search_moves(board, known.map(|entry| entry.pit.into()), depth, alpha, beta);
        self.path.pop();
        let (pit, value) = best?;
        if depth > 1 {
            let (is_floor, is_ceiling) = (value > alpha, value < beta);
            let entry = Entry { value: value as i16, depth, pit: pit as u8, is_floor, is_ceiling };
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
        let futility_margin = board.futility_margin().filter(|_| self.is_selective);
        let (mut pits, mut best) = (board.moves(), (0, -INFINITY));
        // The table's move is often enough, and then the others need no evaluation.
        let table_pit = table_pit.filter(|&pit| pits.contains(pit));
        if let Some(pit) = table_pit {
            pits.remove(pit);
            best = (pit, self.value_of(&board.play(pit, &self.path), depth - 1, alpha, beta)?);
            self.note_best(best);
            if best.1 >= beta {
                return Some(best);
            }
        }

        let mut order = [(Reverse(0), 0); Pit::MOST];
        let mut moves = [Played { next: None, gain: 0, again: false }; Pit::MOST];
        let mut count = 0;
        for pit in pits {
            moves[pit] = board.play(pit, &self.path);
            if let Some(next) = moves[pit].next.as_ref().filter(|_| depth > 2) {
                self.table.prefetch(next.key());
            }
            let promise = match futility_margin {
                Some(_) if depth > 1 => self.static_value(&moves[pit]),
                _ => moves[pit].gain + i32::from(moves[pit].again) * WIN,
            };
            order[count] = (Reverse(promise), pit);
            count += 1;
        }
        order[..count].sort_unstable();

        for (tried, &(Reverse(promise), pit)) in (table_pit.iter().len()..).zip(&order[..count]) {
            let (played, floor) = (&moves[pit], alpha.max(best.1));
            let mut reduction = 0;
            if let Some(futility_margin) =
                futility_margin.filter(|_| depth > 1 && floor.abs() < WIN / 2)
            {
                let slack = futility_margin * (i32::from(depth) + 1) / 2;
                if depth <= DEEPEST_CUT && alpha + 1 == beta && promise - slack >= beta {
                    return Some((pit, promise - slack));
                }
                if depth <= DEEPEST_CUT && tried > 0 && promise + slack <= floor {
                    return Some((best.0, best.1.max(promise + slack)));
                }
                if depth > 2 && tried > 0 {
                    let steps = (floor - promise) / futility_margin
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
            let scouts = tried > 0 && depth > 1 && floor + 1 < beta;
            if value > floor && scouts {
                value = self.value_of(played, depth - 1, floor, floor + 1)?;
            }
            if value > floor && !(scouts && value >= beta) {
                value = self.value_of(played, depth - 1, floor, beta)?;
            }
            if value > best.1 {
                best = (pit, value);
                self.note_best(best);
            }
            if value >= beta {
                break;
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn note_best(&mut self, best: (usize, i32)) {
        if self.path.len() == self.root_length {
            self.leading = Some(best);
        }
    }
}

/// The search, compiled again for wider vectors, which are used where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn search<N: Node>(
    lookahead: &mut Lookahead<N>,
    board: &N,
    depth: u8,
    alpha: i32,
    beta: i32,
) -> Option<(usize, i32)> {
    lookahead.search(board, depth, alpha, beta)
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::cpu::cyclic_board::{CyclicBoard, CyclicGame};
    use crate::cpu::estimating::node::CyclicNetwork;
    use crate::engine::{Side, Variant};

    /// The margin of the first of two networks, which take turns with the same small search. The
    /// last stones stay with their rows, since master leaves those to its tables.
    fn margin(mut board: CyclicBoard, mut networks: [&CyclicNetwork; 2]) -> i32 {
        let (mut path, mut sign, limit) = (Vec::new(), 1, Limit::none());
        while board.stones() > 12 && !board.is_over() && !board.repeats(&path) {
            let table = LookaheadTable::for_nodes(0);
            let lookahead = Lookahead::new(Some(networks[0]), &table, &path, u64::MAX, &limit);
            let (turn, _) = lookahead.best(&board, 1, 3, |_, _, _| {});
            path.push(board.key());
            (board, sign) = (board.play(turn[0]), -sign);
            networks.reverse();
        }
        sign * board.final_margin()
    }

    /// A file whose weights are for other inputs loads without complaint, and then fails this.
    #[test]
    fn masters_network_wins_twice_as_many_games_as_hards() {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        for (variant, game) in
            [(Variant::Oware, CyclicGame::Oware), (Variant::Toguz, CyclicGame::Toguz)]
        {
            let start = CyclicBoard::new(game, &variant.start(), Side::South, 0);
            let (master, hard, mut margins) = (start.network(), start.lesser_network(), Vec::new());
            for _ in 0..40 {
                let board =
                    (0..4).fold(start, |it, _| it.play(it.moves().choose(&mut rng).unwrap()));
                margins.extend([margin(board, [master, hard]), -margin(board, [hard, master])]);
            }
            let [won, lost] =
                [1, -1].map(|sign| margins.iter().filter(|&it| it * sign > 0).count());
            assert!(won > 2 * lost, "{game:?}: won {won}, lost {lost}");
        }
    }
}
