//! Makes the opening book.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;

use crate::cpu::board::Board;
use crate::cpu::limit::Limit;
use crate::cpu::playing::book;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::problem::Problem;
use crate::cpu::proving::solver::Proof;
use crate::engine::{Game, Pit, Position, Rules, Side};

/// Every position this many sowings from the start is solved, for hints and reviews.
const ALL_UP_TO: usize = 4;
/// The first player's margin, which master must keep against every defence.
const PROMISED_MARGIN: i32 = 8;
/// A position is solved if a new CPU needs this many nodes to make sure of that margin: about a
/// tenth of what master searches in its second.
const HARD_NODES: u64 = 200_000;
/// Replies are followed from every position that needs this many.
const NOTABLE_NODES: u64 = 40_000;
const TABLE_MEBIBYTES: u16 = 6_000;

/// The text of `assets/book.tsv`. `report` is called with each line as it is found.
pub fn book(report: impl FnMut(&str)) -> String {
    let start = Position::start(book::STONES).expect("the book has a legal start");
    let mut author = Author {
        game: Game::new(Rules::default(), start),
        cpu: Cpu::new(Rules::default()).with_book(false).with_memory(TABLE_MEBIBYTES),
        lines: BTreeMap::new(),
        defended: HashSet::new(),
        report,
    };
    author.cover_openings();
    author.cover_defences();
    let mut lines: Vec<_> = author.lines.into_values().map(|(_, line)| line).collect();
    lines.sort();
    format!("moves\tbest\tmargin\n{}\n", lines.join("\n"))
}

struct Author<R> {
    game: Game,
    cpu: Cpu,
    lines: BTreeMap<(u64, u64), (Pit, String)>,
    defended: HashSet<Board>,
    report: R,
}

impl<R: FnMut(&str)> Author<R> {
    fn cover_openings(&mut self) {
        if self.game.sowings().len() < ALL_UP_TO {
            self.after_each(self.game.position().legal_pits(), Self::cover_openings);
        }
        self.record();
    }

    /// Follows South's best moves against every reply, while they are hard to find.
    fn cover_defences(&mut self) {
        let Ok(problem) = Problem::new(self.game.position()) else { return };
        if problem.board.stones() < book::FEWEST_STONES || !self.defended.insert(problem.board) {
            return;
        }
        if problem.mover == Side::North {
            return self.after_each(self.game.position().legal_pits(), Self::cover_defences);
        }
        let (nodes, pit) = cold_proof(&problem);
        let is_known = self.lines.contains_key(&(problem.board.mine, problem.board.theirs));
        if nodes >= HARD_NODES || is_known {
            let best = self.record();
            self.after_each([best], Self::cover_defences);
        } else if nodes >= NOTABLE_NODES {
            self.after_each([pit], Self::cover_defences);
        }
    }

    fn after_each(&mut self, pits: impl IntoIterator<Item = Pit>, visit: fn(&mut Self)) {
        for pit in pits {
            self.game.play(pit).expect("only legal pits are followed");
            visit(self);
            self.game.undo();
        }
    }

    /// Solves the current position, unless that was done, and returns its best pit.
    fn record(&mut self) -> Pit {
        let problem = Problem::new(self.game.position()).expect("no game ends this early");
        let entry = self.lines.entry((problem.board.mine, problem.board.theirs));
        let solve = || {
            let thought = self.cpu.think(&problem, &Limit::none());
            let (best, margin) = (problem.pit(thought.pit), problem.margin(thought.share));
            let line = format!("{}\t{best}\t{margin}", self.game.notation());
            (self.report)(&line);
            (best, line)
        };
        entry.or_insert_with(solve).0
    }
}

/// Climbs to the promised margin as master would. Returns the nodes that it took and the pit.
fn cold_proof(problem: &Problem) -> (u64, Pit) {
    let mut cpu = Cpu::new(Rules::default()).with_threads(NonZeroUsize::MIN);
    let (mut proof, limit) = (Proof::trivial(problem.board), Limit::none());
    while proof.least < problem.share_for(PROMISED_MARGIN) && limit.nodes() < HARD_NODES {
        cpu.solver().ask(problem.board, &mut proof, problem.share_for(1), &limit);
    }
    (limit.nodes(), problem.pit(proof.pit))
}
