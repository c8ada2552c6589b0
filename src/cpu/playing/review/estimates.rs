//! Grades by lookahead, for the games that can be proved only near their end.
//!
//! The move that was played and the one that looks best each get a search of the same size, so
//! neither is favoured. Searches are counted in positions and share nothing, so the same game
//! gets the same grades every time.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::grade::Grade;
use crate::cpu::estimating::chance;
use crate::cpu::estimating::lookahead::{Lookahead, LookaheadTable};
use crate::cpu::estimating::network::STONE;
use crate::cpu::estimating::node::{Node, WIN, without_win};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::root::{Root, RootBoard};
use crate::cpu::playing::solution::{Score, Solution};
use crate::cpu::proving::cycles::CyclicRoot;
use crate::engine::{Game, Pit, Side};

/// What a thread of a slow machine searches. A faster one finishes early, with the same grades.
const NODES_PER_SECOND: f64 = 700_000.0;
/// Of one search: in the first pass, which gives every move a grade at once, and at the most.
const FEWEST_NODES: u64 = 1 << 9;
const MOST_NODES: u64 = 1 << 21;
/// Each pass searches this many times as much as the one before.
const GROWTH: u64 = 8;

/// What one search says of a position.
#[derive(Clone, Copy)]
struct Look {
    /// `None` once the game is over.
    best: Option<Pit>,
    /// South's final margin.
    margin: f64,
    /// Whether the search saw who wins.
    is_sure: bool,
    depth: u8,
}

impl Look {
    fn at(game: &Game, nodes: u64, table_bytes: usize, limit: &Limit) -> Self {
        let lead = f64::from(game.position().margin(Side::South));
        let Ok(root) = Root::new(game) else {
            return Self { best: None, margin: lead, is_sure: true, depth: 0 };
        };
        let RootBoard::Cyclic(CyclicRoot { board, history }) = &root.board else {
            unreachable!("the other games are graded by proofs and guesses")
        };
        let table = LookaheadTable::within(nodes, table_bytes);
        let mut depth = 0;
        let lookahead = Lookahead::new(Some(board.network()), &table, history, nodes, limit);
        let turn = lookahead.best(board, 1, u8::MAX, |reached, _, _| depth = reached);
        let to_come = f64::from(without_win(turn.value)) / f64::from(STONE);
        Self {
            best: Some(root.pit(turn.pits[0])),
            margin: lead + sign(root.mover) * to_come,
            is_sure: turn.value.abs() > WIN / 2,
            depth,
        }
    }
}

fn sign(side: Side) -> f64 {
    if side == Side::South { 1.0 } else { -1.0 }
}

/// Calls `report` with the grades of each pass that finishes, and returns the last of them.
pub fn grades(
    game: &Game,
    cpu: &Cpu,
    limit: &Limit,
    mut report: impl FnMut(&[Grade]),
) -> Vec<Grade> {
    let passes = passes(game.sowings().len(), cpu.threads, limit);
    let mut grades = pass(game, FEWEST_NODES, cpu, limit);
    report(&grades);
    for nodes in passes {
        let deeper = pass(game, nodes, cpu, limit);
        if limit.is_reached() {
            break;
        }
        grades = deeper;
        report(&grades);
    }
    grades
}

/// The size of a search in each pass after the first.
fn passes(moves: usize, threads: usize, limit: &Limit) -> Vec<u64> {
    let rate = NODES_PER_SECOND * threads as f64;
    let by_time = limit.remaining().map(|time| (time.as_secs_f64() * rate) as u64);
    let in_all = limit.nodes_left().into_iter().chain(by_time).min().unwrap_or(u64::MAX);
    // A move takes two searches at most. A power of two does not depend on the exact time.
    let each = (in_all / (2 * moves as u64 + 1)).clamp(1, MOST_NODES);
    let sizes = std::iter::successors(Some(1 << each.ilog2()), |nodes| Some(nodes / GROWTH));
    let mut sizes = Vec::from_iter(sizes.take_while(|&nodes| nodes > FEWEST_NODES));
    sizes.reverse();
    sizes
}

fn pass(game: &Game, nodes: u64, cpu: &Cpu, limit: &Limit) -> Vec<Grade> {
    let threads = cpu.threads;
    let look_at = |game: &Game| Look::at(game, nodes, cpu.table_bytes / threads, limit);
    let moves = game.sowings().len();
    let looks = in_parallel(moves + 1, threads, |at| look_at(&game.up_to(at)));
    in_parallel(moves, threads, |at| {
        let sowing = &game.sowings()[at];
        let played = looks[at + 1];
        let rival = looks[at].best.filter(|&best| best != sowing.pit).map(|best| {
            let mut other = game.up_to(at);
            other.play(best).expect("search finds legal moves");
            (best, look_at(&other))
        });
        let margin = |look: Look| sign(sowing.side) * look.margin;
        let rounded = |look: Look| margin(look).round() as i32;
        let is_better = |&(_, look): &(Pit, Look)| rounded(look) > rounded(played);
        let (best, after_best) = rival.filter(is_better).unwrap_or((sowing.pit, played));
        let stones = sowing.before.stones_in_play();
        let chance = |look: Look| match look.is_sure {
            true => chance::certain(rounded(look)),
            false => chance::in_percent(sowing.before.variant(), margin(look), stones),
        };
        let depth = after_best.depth + 1;
        let score = Score { margin: rounded(after_best), proven: false, at_least: false, depth };
        let lead = sowing.before.margin(sowing.side);
        let bounds = [lead - i32::from(stones), lead + i32::from(stones)];
        Grade {
            side: sowing.side,
            pit: sowing.pit,
            solution: Solution { best, score, line: vec![best], bounds },
            loss: rounded(after_best) - rounded(played),
            chances: [after_best, played].map(chance),
            proven: false,
            sequel: Vec::from_iter(played.best),
        }
    })
}

/// The results of so many pieces of work, in their order.
fn in_parallel<T: Send>(count: usize, threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(indices.take_while(|&at| at < count).map(|at| (at, work(at))))
    };
    let mut results = thread::scope(|scope| {
        // The work goes on without any helper that the system refuses.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_turns).ok();
        let helpers = Vec::from_iter((1..threads).filter_map(spawn));
        let mut results = take_turns();
        for helper in helpers {
            results.extend(helper.join().expect("a search does not panic"));
        }
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
