//! Search to a fixed depth, for estimates. Values are margins over the stones in play, in
//! sixteenths of a stone.

use std::cmp::Reverse;

use super::network::{Network, STONE};
use crate::cpu::board::{Board, Child};
use crate::cpu::limit::Limit;
use crate::engine::Rules;

const INFINITY: i32 = 1 << 14;
/// The sowings that are still seen late in a long turn.
const LEAST_SIGHT: u8 = 4;

/// A value for each pit in sowing order, or `None` for an empty one.
pub type PitValues = [Option<i32>; 6];

#[derive(Clone, Copy, Default)]
struct Memo {
    board: Board,
    least: i16,
    most: i16,
    depth: u8,
    pit: u8,
}

pub struct Lookahead<'a> {
    rules: Rules,
    /// Without one, only banked stones count.
    network: Option<&'a Network>,
    limit: &'a Limit,
    memory: Vec<Memo>,
    budget: u64,
    nodes: u64,
}

impl<'a> Lookahead<'a> {
    /// A search that ends at `limit` or after `budget` nodes.
    pub fn new(rules: Rules, network: Option<&'a Network>, budget: u64, limit: &'a Limit) -> Self {
        let memos = (budget / 4).clamp(64, 1 << 18).next_power_of_two() as usize;
        Self { rules, network, limit, memory: vec![Memo::default(); memos], budget, nodes: 0 }
    }

    /// Every pit's value from the deepest search, of at most `depth` sowings, that finishes.
    pub fn values(&mut self, board: Board, depth: u8) -> PitValues {
        let mut values = [None; 6];
        for depth in 1..=depth {
            let mut deeper = [None; 6];
            for pit in board.pits() {
                let child = board.play(self.rules, pit);
                deeper[pit] = self.value_of(board, &child, depth - 1, -INFINITY, INFINITY);
                if deeper[pit].is_none() {
                    return values;
                }
            }
            values = deeper;
        }
        values
    }

    /// The best turn and its value from the deepest search that finishes.
    pub fn best(&mut self, board: Board) -> (Vec<usize>, i32) {
        let depths = 1..=u8::try_from(4 * board.stones()).unwrap_or(u8::MAX);
        let best = depths.map_while(|depth| self.turn(board, depth)).last();
        self.limit.count(self.nodes);
        best.expect("a search of one sowing always finishes")
    }

    /// The value is that of the turn's last sowing, so it holds for the turn as it is given.
    fn turn(&mut self, mut board: Board, depth: u8) -> Option<(Vec<usize>, i32)> {
        let (mut turn, mut banked) = (Vec::new(), 0);
        loop {
            let sight = depth.saturating_sub(turn.len() as u8).max(depth.min(LEAST_SIGHT));
            let (pit, value) = self.search(board, sight, -INFINITY, INFINITY)?;
            turn.push(pit);
            let child = board.play(self.rules, pit);
            if !child.again {
                return Some((turn, banked + value));
            }
            banked += gained(board, &child);
            board = child.board;
        }
    }

    /// The value of a move for the player who made it. A search of one sowing always finishes.
    fn value_of(
        &mut self,
        from: Board,
        child: &Child,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        let banked = gained(from, child);
        let sign = if child.again { 1 } else { -1 };
        if child.stones == 0 {
            return Some(banked);
        }
        if depth == 0 {
            let rest = self.network.map_or(0, |network| network.evaluate(self.rules, child.board));
            return Some(banked + sign * rest);
        }
        if self.nodes > self.budget || depth > 3 && self.limit.is_reached() {
            return None;
        }
        let (alpha, beta) = (alpha - banked, beta - banked);
        let (alpha, beta) = if child.again { (alpha, beta) } else { (-beta, -alpha) };
        Some(banked + sign * self.search(child.board, depth, alpha, beta)?.1)
    }

    /// The best pit and its value. A value outside `alpha..beta` is a bound on that side.
    fn search(&mut self, board: Board, depth: u8, alpha: i32, beta: i32) -> Option<(usize, i32)> {
        let index = self.index(board);
        let known = Some(self.memory[index]).filter(|memo| memo.board == board);
        if let Some(memo) = known.filter(|memo| memo.depth >= depth) {
            let (least, most) = (i32::from(memo.least), i32::from(memo.most));
            if least >= beta || least == most {
                return Some((memo.pit.into(), least));
            } else if most <= alpha {
                return Some((memo.pit.into(), most));
            }
        }

        let mut moves = [(0, Child::default()); 6];
        let mut count = 0;
        for pit in board.pits() {
            moves[count] = (pit, board.play(self.rules, pit));
            count += 1;
        }
        let remembered = known.map(|memo| usize::from(memo.pit));
        moves[..count].sort_by_key(|(pit, child)| {
            Reverse((Some(*pit) == remembered, child.again, child.gain))
        });

        let mut best = (0, -INFINITY);
        for (tried, (pit, child)) in moves[..count].iter().enumerate() {
            let floor = alpha.max(best.1);
            // Most later moves are no better, which a null window shows cheaply.
            let scout = tried > 0 && depth > 1 && floor + 1 < beta;
            let mut value = self.value_of(
                board,
                child,
                depth - 1,
                floor,
                if scout { floor + 1 } else { beta },
            )?;
            if scout && floor < value && value < beta {
                value = self.value_of(board, child, depth - 1, floor, beta)?;
            }
            if value > best.1 {
                best = (*pit, value);
            }
            if value >= beta {
                break;
            }
        }
        let least = if best.1 > alpha { best.1 } else { -INFINITY } as i16;
        let most = if best.1 < beta { best.1 } else { INFINITY } as i16;
        self.memory[index] = Memo { board, least, most, depth, pit: best.0 as u8 };
        Some(best)
    }

    fn index(&self, board: Board) -> usize {
        (board.scramble() >> 32) as usize & (self.memory.len() - 1)
    }
}

/// What a move adds to the mover's margin at once.
fn gained(from: Board, child: &Child) -> i32 {
    let given = from.stones() - child.stones - child.gain;
    (child.gain - given) * STONE
}
