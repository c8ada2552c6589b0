//! Proofs in the games where a position can repeat.
//!
//! What a board is worth there depends on the boards that came before it. So a result is kept
//! under the board together with all those that could still come up again, and holds only there.
//!
//! That search is slow, since two ways to one board share nothing. So it takes turns with a
//! *forgetful* search, which remembers only the boards from before the search began. What that one
//! finds is a proof too: a player who can force their way to the end can do so by a shortest way,
//! which repeats nothing.

use super::solver::Bounds;
use crate::cpu::cyclic_board::CyclicBoard;
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::Node;
use crate::cpu::limit::Limit;
use crate::engine::Pit;

const MOST_ENTRIES: usize = 1 << 19;
/// Nodes between two looks at the limit.
const POLL_INTERVAL: u64 = 256;
/// A line may be very long, so each try goes this much deeper than the last.
const DEPTH_STEP: u16 = 4;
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
struct Entry {
    key: u64,
    least: i16,
    most: i16,
    /// A question that this depth did not settle.
    open_need: i16,
    open_depth: u16,
}

impl Entry {
    fn blank(key: u64) -> Self {
        Self { key, least: i16::MIN, most: i16::MAX, open_need: 0, open_depth: 0 }
    }
}

/// Whether the mover can get a margin. A search names the pit that gets it, but the table does not.
#[derive(Clone, Copy)]
enum Answer<How> {
    Yes(How),
    No,
    TooDeep,
}

pub struct CycleProver {
    table: Box<[Entry]>,
    /// The keys of the boards so far.
    path: Vec<u64>,
    /// How many of them are the game's, and not the search's.
    played: usize,
    is_forgetful: bool,
    nodes: u64,
}

impl CycleProver {
    /// With a table of at most so many `bytes`.
    pub fn new(bytes: usize) -> Self {
        let entries = 1 << (bytes / size_of::<Entry>()).clamp(1, MOST_ENTRIES).ilog2();
        let table = vec![Entry::default(); entries].into();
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
                Some(pit) => {
                    bounds.least = need;
                    bounds.turn = vec![pit];
                }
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
        let mut forgetful_depth = 1;
        let mut exact_depth = 1;
        // The forgetful search goes first, and the exact one gets as many nodes as that took.
        let mut exact_nodes = POLL_INTERVAL;
        for is_forgetful in [true, false].into_iter().cycle() {
            if is_forgetful && forgetful_depth > DEEPEST_FORGETFUL {
                exact_nodes = u64::MAX / 2;
                continue;
            }
            self.path = history.clone();
            self.played = history.len() + 1;
            self.is_forgetful = is_forgetful;

            let nodes_before = self.nodes;
            let depth = if is_forgetful { &mut forgetful_depth } else { &mut exact_depth };
            let slice = if is_forgetful { limit.clone() } else { limit.for_nodes(exact_nodes) };
            match self.search(board, past, need, *depth, &slice) {
                Some(Answer::Yes(pit)) => return Some(Some(pit)),
                Some(Answer::No) => return Some(None),
                Some(Answer::TooDeep) => *depth += DEPTH_STEP,
                None if limit.is_reached() => break,
                None => {}
            }
            if is_forgetful {
                exact_nodes = self.nodes - nodes_before;
            }
        }
        None
    }

    fn forgets(&self, board: &CyclicBoard) -> bool {
        self.is_forgetful && board.stones() > FEW_STONES
    }

    /// Can the mover end with a margin of `need`? `past` stands for the repeatable boards. `None`
    /// if `limit` came first.
    fn search(
        &mut self,
        board: &CyclicBoard,
        past: u64,
        need: i32,
        depth: u16,
        limit: &Limit,
    ) -> Option<Answer<usize>> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            limit.count(POLL_INTERVAL);
            if limit.is_reached() {
                return None;
            }
        }
        let is_forgotten = self.forgets(board) && self.path.len() >= self.played;
        let key = if is_forgotten { 0 } else { board.key() };
        self.path.push(key);
        let answer = self.search_moves(board, with_board(past, key), need, depth, limit);
        self.path.pop();
        answer
    }

    /// The same question, for a board that is already in the path and in `past`.
    fn search_moves(
        &mut self,
        board: &CyclicBoard,
        past: u64,
        need: i32,
        depth: u16,
        limit: &Limit,
    ) -> Option<Answer<usize>> {
        // First the moves that settle the question by counting alone.
        let mut open = [(0, 0, *board); Pit::MOST];
        let mut count = 0;
        for pit in board.moves() {
            let next = board.play(pit);
            let (least, most) = self.margin_range(&next);
            if least >= need {
                return Some(Answer::Yes(pit));
            }
            if most >= need {
                let opponents_value = next.lead() * STONE + next.evaluate(board.network());
                open[count] = (opponents_value, pit, next);
                count += 1;
            }
        }

        // Then search the rest, from the one that looks worst for the opponent.
        open[..count].sort_unstable_by_key(|&(opponents_value, ..)| opponents_value);
        let mut answer = Answer::No;
        for (_, pit, next) in &open[..count] {
            let past = if next.quiet_moves == 0 { 0 } else { past };
            match self.look_up_or_search(next, past, 1 - need, depth - 1, limit)? {
                Answer::No => return Some(Answer::Yes(*pit)),
                Answer::Yes(()) => {}
                Answer::TooDeep => answer = Answer::TooDeep,
            }
        }
        Some(answer)
    }

    /// The least and the most final margin for the player whose move led to `next`.
    #[inline(always)]
    fn margin_range(&self, next: &CyclicBoard) -> (i32, i32) {
        if next.is_over() || next.repeats(&self.path) {
            (-next.final_margin(), -next.final_margin())
        } else {
            (-next.lead() - next.stones(), -next.lead() + next.stones())
        }
    }

    /// The same question as [`Self::search`], through the table.
    fn look_up_or_search(
        &mut self,
        board: &CyclicBoard,
        past: u64,
        need: i32,
        depth: u16,
        limit: &Limit,
    ) -> Option<Answer<()>> {
        let key = board.key() ^ past.rotate_left(u16::BITS) ^ u64::from(self.forgets(board));
        let index = key as usize & (self.table.len() - 1);
        let stored = self.table[index];
        let mut entry = if stored.key == key { stored } else { Entry::blank(key) };
        let stored_need = need as i16;
        if entry.least >= stored_need {
            return Some(Answer::Yes(()));
        }
        if entry.most < stored_need {
            return Some(Answer::No);
        }
        if depth == 0 || (entry.open_need == stored_need && entry.open_depth >= depth) {
            return Some(Answer::TooDeep);
        }

        let answer = match self.search(board, past, need, depth, limit)? {
            Answer::Yes(_) => {
                entry.least = stored_need;
                Answer::Yes(())
            }
            Answer::No => {
                entry.most = stored_need - 1;
                Answer::No
            }
            Answer::TooDeep => {
                entry.open_need = stored_need;
                entry.open_depth = depth;
                Answer::TooDeep
            }
        };
        self.table[index] = entry;
        Some(answer)
    }
}

/// The earlier boards as one number, in which their order counts only for whose turn each was.
fn with_board(past: u64, key: u64) -> u64 {
    (past ^ key).rotate_left(u32::BITS)
}
