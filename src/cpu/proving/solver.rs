//! Exact values from the prover's yes-or-no answers, on every core.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::claims::Claims;
use super::frontier::Survey;
use super::prover::{LONG_SEARCH, POLL_INTERVAL, Prover, ShareBound, SharedSearch};
use super::question::{Question, Rigor};
use super::tables::Tables;
use super::upper_proof::SharedUpperProof;
use crate::cpu::estimating::move_order::Predictor;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{PackedBoard, PackedRules};

/// The nodes that one thread searches alone, since starting others costs more than a small search.
const SOLO_NODES: u64 = 2_000;
/// Each thread breaks off after this many nodes, a few seconds, to note how far it has come.
const SLICE: u64 = 1 << 23;

/// What is known about the mover's share.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub least: i32,
    pub most: i32,
    /// Sowings that get at least `least`, to the end of the turn. Empty until some are found.
    pub turn: Vec<usize>,
}

impl Bounds {
    /// What is known without search.
    pub fn trivial(pot: i32) -> Self {
        Self { least: 0, most: pot, turn: Vec::new() }
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }
}

/// Keeps its tables from one question to the next.
pub struct Solver {
    rules: PackedRules,
    pub threads: usize,
    tables: Tables,
    claims: Claims,
    upper: SharedUpperProof,
}

impl Solver {
    /// A solver whose tables fill at most `bytes`. It goes on from `upper`, and adds to it.
    pub fn new(rules: PackedRules, threads: usize, bytes: usize, upper: SharedUpperProof) -> Self {
        upper.lock().has_news = true;
        Self { rules, threads, tables: Tables::new(rules, bytes), claims: Claims::new(), upper }
    }

    /// Narrows `bounds` by a question that they leave open. `None` if the answer did not come in
    /// time.
    pub fn ask(&mut self, question: Question, bounds: &mut Bounds, limit: &Limit) -> Option<()> {
        let need = question.need;
        let answer = self.answer(question, limit)?;
        if answer.share < need {
            // Guesses may contradict each other.
            bounds.most = answer.share.max(bounds.least);
            return Some(());
        }
        let (turn, share) = self.turn(question, answer, limit)?;
        if share < need {
            bounds.most = need - 1;
        }
        if share > bounds.least {
            bounds.least = share.min(bounds.most);
            bounds.turn = turn;
        }
        Some(())
    }

    /// The whole turn that starts with a yes, and the share that it gets. Seen from closer, a
    /// guess may get less than it promised.
    fn turn(
        &mut self,
        question: Question,
        yes: ShareBound,
        limit: &Limit,
    ) -> Option<(Vec<usize>, i32)> {
        let mut turn = vec![yes.pit];
        let mut share = yes.share;
        let mut child = question.board.play(self.rules, yes.pit);
        let mut banked = child.gain;
        while child.again && share > banked {
            let rest = Question::new(self.rules, child.board, share - banked, question.rigor);
            let next = self.answer(rest, limit)?;
            if banked + next.share < share {
                share = banked + next.share;
                continue;
            }
            turn.push(next.pit);
            child = child.board.play(self.rules, next.pit);
            banked += child.gain;
        }
        Some((turn, share))
    }

    /// Can the mover get `need` of the stones in play? `None` if `limit` came first.
    pub fn prove(&mut self, board: PackedBoard, need: i32, limit: &Limit) -> Option<ShareBound> {
        self.answer(Question::new(self.rules, board, need, Rigor::Proof), limit)
    }

    fn answer(&mut self, question: Question, limit: &Limit) -> Option<ShareBound> {
        // A known yes is searched again, since that finds its move.
        let most = self.upper.lock().most(question);
        if most < question.need {
            return Some(ShareBound { share: most, pit: 0 });
        }
        if !self.tables.keeps(question.rigor) {
            self.tables.guess_rigor = question.rigor;
            self.tables.guesses.clear();
            self.upper.lock().has_news = true;
        }
        // A search that an earlier program began is due the tables that it had there.
        let earlier_nodes = self.upper.lock().begun.get(&question).copied();
        let mut bound = self.search(question, 1, SOLO_NODES, limit);
        while bound.is_none() && !limit.is_reached() {
            self.tables.nodes = self.tables.nodes.max(earlier_nodes.unwrap_or(0));
            let until_due = self.tables.grow(question.rigor, self.threads, limit);
            let budget = until_due.clamp(SOLO_NODES, SLICE * self.threads as u64);
            bound = self.search(question, self.threads, budget, limit);
            if bound.is_some() {
                self.upper.lock().open.clear();
            }
        }
        bound
    }

    /// One try at a question, for which the threads share a `budget` of nodes.
    fn search(
        &mut self,
        question: Question,
        threads: usize,
        budget: u64,
        limit: &Limit,
    ) -> Option<ShareBound> {
        let Question { board, need, rigor, .. } = question;
        self.upper.lock().pass_on_news(&self.tables);
        let begun = self.upper.lock().begun.clone();
        let network = &Family::of(self.rules).networks().order;
        let predictor =
            Predictor { rules: self.rules, network, tabled: self.tables.endgame.stones() };
        let shared = SharedSearch {
            rules: self.rules,
            predictor,
            rigor,
            transpositions: self.tables.of(rigor),
            guesses: &self.tables.guesses,
            begun: &begun,
            endgame: &self.tables.endgame,
            tabled_pot: self.tables.endgame.stones() * self.rules.stone(),
            hoards: self.tables.hoards.as_ref(),
            limit,
            claims: (threads > 1).then_some(&self.claims),
            finished: AtomicBool::new(false),
        };
        let work = || {
            let mut prover = Prover::new(&shared, budget / threads as u64);
            let bound = prover.prove(board, need, predictor.of_board(board, need));
            shared.finished.store(true, Relaxed);
            limit.count(prover.nodes % POLL_INTERVAL);
            (bound, prover.nodes, prover.long_searches)
        };
        let mut answer = None;
        let mut nodes = 0;
        let mut long_searches = Vec::new();
        for (bound, own_nodes, own_searches) in on_threads(threads, work) {
            answer = answer.or(bound);
            nodes += own_nodes;
            long_searches.extend(own_searches);
        }
        self.tables.count(rigor, nodes);

        let mut upper = self.upper.lock();
        upper.add_searches(long_searches, &self.tables);
        if let Some(bound) = answer {
            upper.add_answer(question, bound.share, nodes);
        } else if nodes >= LONG_SEARCH {
            *upper.begun.entry(question).or_default() += nodes;
            let survey = Survey { predictor, tables: &self.tables, begun: &upper.begun };
            let frontier = survey.frontier(question);
            limit.note(|progress| progress.settled = frontier.settled);
            upper.open = frontier.open;
        }
        answer
    }
}

/// Runs `work` on so many threads, and returns their results. The first is this thread's own. The
/// work goes on without any helper that the system refuses.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for _ in 1..threads {
            let Ok(helper) = thread::Builder::new().spawn_scoped(scope, &work) else { break };
            helpers.push(helper);
        }
        let mut results = vec![work()];
        for helper in helpers {
            results.push(helper.join().expect("a search panicked"));
        }
        results
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::{Position, Side};

    #[test]
    fn a_search_with_costly_nodes_stops_at_the_first() {
        let board = PackedBoard::new(&Position::start(10).unwrap(), Side::South);
        let limit = Limit::none().within(Duration::ZERO);
        let mut solver =
            Solver::new(PackedRules::default(), 2, 4 << 20, SharedUpperProof::default());
        assert!(solver.prove(board, 61, &limit).is_none());
        assert_eq!(limit.nodes(), 1);
    }
}
