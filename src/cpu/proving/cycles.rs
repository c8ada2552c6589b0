//! Proofs in the games where a position can repeat.
//!
//! What a board is worth there depends on the boards that came before it. So a result is kept
//! under the board together with all those that could still come up again, and holds only there.
//!
//! That search is slow, since two ways to one board share nothing. A *forgetful* one takes turns
//! with it, which knows only the boards from before the search began. What it finds is a proof too:
//! a player who can force their way to the end can do so by a shortest way, which repeats nothing.

use super::solver::Bounds;
use crate::cpu::cyclic_board::CyclicBoard;
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::Node;
use crate::cpu::limit::Limit;
use crate::engine::Pit;

const TABLE_SIZE: usize = 1 << 19;
const POLL_INTERVAL: u64 = 256;
/// A line may be very long, so each try goes this much deeper than the last.
const DEEPER: u16 = 4;
/// A forgetful search goes round a cycle until it is this deep.
const DEEPEST_FORGETFUL: u16 = 160;
/// With this few stones most games end in a cycle, so search never forgets.
const FEW_STONES: i32 = 3;

#[derive(Clone)]
pub struct CyclicRoot {
    pub board: CyclicBoard,
    /// The keys of the boards that could come up again, from the earliest.
    pub history: Vec<u64>,
}

/// What is known about the mover's final margin.
#[derive(Clone, Copy, Default)]
struct Known {
    key: u64,
    least: i16,
    most: i16,
    /// A question that this depth did not settle.
    open_need: i16,
    open_depth: u16,
}

#[derive(Clone, Copy)]
enum Answer {
    Yes(usize),
    No,
    TooDeep,
}

pub struct CycleProver {
    table: Box<[Known]>,
    /// The keys of the boards so far.
    path: Vec<u64>,
    /// How many of them are the game's, and not the search's.
    played: usize,
    is_forgetful: bool,
    nodes: u64,
}

impl CycleProver {
    pub fn new() -> Self {
        let table = vec![Known::default(); TABLE_SIZE].into();
        Self { table, path: Vec::new(), played: 0, is_forgetful: false, nodes: 0 }
    }

    /// Settles whether the mover gets the share `need`. `None` if `limit` came first.
    pub fn ask(
        &mut self,
        root: &CyclicRoot,
        bounds: &mut Bounds,
        need: i32,
        limit: &Limit,
    ) -> Option<()> {
        if (bounds.least + 1..=bounds.most).contains(&need) {
            match self.prove(root, need, limit)? {
                Some(pit) => (bounds.least, bounds.turn) = (need, vec![pit]),
                None => bounds.most = need - 1,
            }
        }
        Some(())
    }

    /// A pit that gets the mover `share` of the stones in play, if there is one. The outer `None`
    /// is for `limit` coming first.
    pub fn prove(&mut self, root: &CyclicRoot, share: i32, limit: &Limit) -> Option<Option<usize>> {
        let CyclicRoot { board, history } = root;
        let need = board.lead() + 2 * share - board.stones();
        let past = history.iter().fold(0, |past, &key| with_board(past, key));
        // The forgetful search goes first, and the other gets as many nodes as that took.
        let (mut depths, mut allowance) = ([1, 1], POLL_INTERVAL);
        for is_forgetful in [true, false].into_iter().cycle() {
            let (depth, before) = (&mut depths[usize::from(is_forgetful)], self.nodes);
            if is_forgetful && *depth > DEEPEST_FORGETFUL {
                allowance = u64::MAX / 2;
                continue;
            }
            (self.path, self.played) = (history.clone(), history.len() + 1);
            self.is_forgetful = is_forgetful;
            let slice = if is_forgetful { limit.clone() } else { limit.for_nodes(allowance) };
            match self.search(board, past, need, *depth, &slice) {
                Some(Answer::Yes(pit)) => return Some(Some(pit)),
                Some(Answer::No) => return Some(None),
                Some(Answer::TooDeep) => *depth += DEEPER,
                None if limit.is_reached() => break,
                None => {}
            }
            if is_forgetful {
                allowance = self.nodes - before;
            }
        }
        None
    }

    fn forgets(&self, board: &CyclicBoard) -> bool {
        self.is_forgetful && board.stones() > FEW_STONES
    }

    /// Can the mover end with a margin of `need`? `past` stands for the repeatable boards.
    fn search(
        &mut self,
        board: &CyclicBoard,
        past: u64,
        need: i32,
        depth: u16,
        limit: &Limit,
    ) -> Option<Answer> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            limit.count(POLL_INTERVAL);
            (!limit.is_reached()).then_some(())?;
        }
        let is_forgotten = self.forgets(board) && self.path.len() >= self.played;
        let key = if is_forgotten { 0 } else { board.key() };
        self.path.push(key);
        let (mut open, mut count) = ([(0, 0, *board); Pit::MOST], 0);
        let mut answer = Answer::No;
        for pit in board.moves() {
            let next = board.play(pit);
            let (least, most) = if next.is_over() || next.repeats(&self.path) {
                (-next.final_margin(), -next.final_margin())
            } else {
                (-next.lead() - next.stones(), -next.lead() + next.stones())
            };
            if least >= need {
                (answer, count) = (Answer::Yes(pit), 0);
                break;
            } else if most >= need {
                open[count] = (next.lead() * STONE + next.evaluate(board.network()), pit, next);
                count += 1;
            }
        }
        open[..count].sort_unstable_by_key(|&(reply_value, ..)| reply_value);
        for (_, pit, next) in &open[..count] {
            let past = if next.quiet_moves == 0 { 0 } else { with_board(past, key) };
            match self.reply(next, past, 1 - need, depth - 1, limit)? {
                Some(false) => {
                    answer = Answer::Yes(*pit);
                    break;
                }
                Some(true) => {}
                None => answer = Answer::TooDeep,
            }
        }
        self.path.pop();
        Some(answer)
    }

    /// The same question through the table. The inner `None` is for a line that is too deep.
    fn reply(
        &mut self,
        board: &CyclicBoard,
        past: u64,
        need: i32,
        depth: u16,
        limit: &Limit,
    ) -> Option<Option<bool>> {
        let key = board.key() ^ past.rotate_left(u16::BITS) ^ u64::from(self.forgets(board));
        let (index, need_held) = (key as usize % TABLE_SIZE, need as i16);
        let blank = Known { key, least: i16::MIN, most: i16::MAX, open_need: 0, open_depth: 0 };
        let mut known = Some(self.table[index]).filter(|it| it.key == key).unwrap_or(blank);
        if known.least >= need_held || known.most < need_held {
            return Some(Some(known.least >= need_held));
        } else if depth == 0 || known.open_need == need_held && known.open_depth >= depth {
            return Some(None);
        }
        let answer = self.search(board, past, need, depth, limit)?;
        match answer {
            Answer::Yes(_) => known.least = need_held,
            Answer::No => known.most = need_held - 1,
            Answer::TooDeep => (known.open_need, known.open_depth) = (need_held, depth),
        }
        self.table[index] = known;
        Some((!matches!(answer, Answer::TooDeep)).then_some(matches!(answer, Answer::Yes(_))))
    }
}

/// The earlier boards as one number, in which their order counts only for whose turn each was.
fn with_board(past: u64, key: u64) -> u64 {
    (past ^ key).rotate_left(u32::BITS)
}
