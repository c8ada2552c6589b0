//! Exact values from the prover's yes-or-no answers, on every core.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use super::claims::Claims;
use super::endgame::Endgame;
use super::frontier::Survey;
use super::hoards::Hoards;
use super::prover::{LONG_SEARCH, POLL_INTERVAL, Prover, ShareBound, SharedSearch};
use super::question::{Question, Rigor};
use super::transpositions::{SureShares, Transpositions};
use super::upper_proof::{Finding, SharedUpperProof};
use crate::cpu::estimating::move_order::Predictor;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::{PackedBoard, PackedRules};

/// A table of boards grows once search has visited a node for so many of its cells, so a small
/// search builds next to nothing.
const CELLS_PER_NODE: usize = 4;
/// Where stones are hoarded, games are long and those tables grow sooner.
const CELLS_PER_NODE_WITH_HOARDS: usize = 8;
/// The table of proofs gets two thirds of the memory until that is ample. After that it gets a
/// third, since a long proof gains more from larger endings.
const AMPLE_BYTES: usize = 256 << 20;
/// The table of guesses is this many times smaller than that of proofs.
const PROOFS_PER_GUESS: usize = 8;
/// A table is not grown against a deadline that leaves less than this for each of its cells.
const TIME_PER_CELL: Duration = Duration::from_nanos(40);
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
    pub fn trivial(stones: i32) -> Self {
        Self { least: 0, most: stones, turn: Vec::new() }
    }

    pub fn is_exact(&self) -> bool {
        self.least == self.most
    }
}

/// Keeps its tables from one question to the next.
pub struct Solver {
    rules: PackedRules,
    threads: usize,
    transpositions: Transpositions,
    guesses: Transpositions,
    /// What the guesses were made with.
    guess_rigor: Rigor,
    claims: Claims,
    endgame: Endgame,
    hoards: Option<Hoards>,
    upper: SharedUpperProof,
    nodes: u64,
}

impl Solver {
    /// A solver whose tables fill at most `bytes`.
    pub fn new(rules: PackedRules, threads: usize, bytes: usize, upper: SharedUpperProof) -> Self {
        let transposition_bytes = 1 << (bytes * 2 / 3).min(bytes / 3 + AMPLE_BYTES).ilog2();
        let guess_bytes = transposition_bytes / PROOFS_PER_GUESS;
        let board_tables = 1 + usize::from(rules.rows_are_safe());
        let board_bytes = (bytes - transposition_bytes - guess_bytes) / board_tables;
        upper.lock().has_news = true;
        Self {
            rules,
            threads,
            transpositions: Transpositions::new(transposition_bytes),
            guesses: Transpositions::new(guess_bytes),
            guess_rigor: Rigor::Guess(0),
            claims: Claims::new(),
            endgame: Endgame::new(rules, board_bytes),
            hoards: rules.rows_are_safe().then(|| Hoards::new(rules, board_bytes)),
            upper,
            nodes: 0,
        }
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
            let rest = Question { board: child.board, need: share - banked, ..question };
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
        self.answer(Question { board, need, rigor: Rigor::Proof }, limit)
    }

    fn answer(&mut self, question: Question, limit: &Limit) -> Option<ShareBound> {
        let rigor = question.rigor;
        if rigor != Rigor::Proof && rigor != self.guess_rigor {
            self.guess_rigor = rigor;
            self.guesses.clear();
            self.upper.lock().has_news = true;
        }
        let mut bound = self.search(question, 1, SOLO_NODES, limit);
        while bound.is_none() && !limit.is_reached() {
            let budget = self.grow_tables(question, limit).min(SLICE * self.threads as u64);
            bound = self.search(question, self.threads, budget, limit);
        }
        bound
    }

    fn table(&mut self, rigor: Rigor) -> &mut Transpositions {
        if rigor == Rigor::Proof { &mut self.transpositions } else { &mut self.guesses }
    }

    /// Grows the tables that search has outgrown. Returns the nodes until one is due again.
    fn grow_tables(&mut self, question: Question, limit: &Limit) -> u64 {
        // A search that an earlier program began is due the tables that it had there.
        let earlier_nodes = self.upper.lock().begun.get(&question).copied();
        self.nodes = self.nodes.max(earlier_nodes.unwrap_or(0));
        let per_node =
            if self.hoards.is_some() { CELLS_PER_NODE_WITH_HOARDS } else { CELLS_PER_NODE };
        while !limit.is_reached() {
            let endgame_due =
                nodes_until_due(self.endgame.next_size(), per_node, self.nodes, limit);
            let hoards_size = self.hoards.as_ref().and_then(Hoards::next_size);
            let hoards_due = nodes_until_due(hoards_size, per_node, self.nodes, limit);
            let table = self.table(question.rigor);
            let table_due = nodes_until_due(table.size_if_growing(), 1, table.work, limit);
            if table_due == 0 {
                table.grow();
            } else if endgame_due == 0 {
                limit.note(|progress| progress.tabling = Some(self.endgame.stones() + 1));
                self.endgame.grow(self.threads, limit);
                limit.note(|progress| progress.tabling = None);
            } else if hoards_due == 0
                && let Some(hoards) = &mut self.hoards
            {
                hoards.grow(self.threads, limit);
            } else {
                return table_due.min(endgame_due).min(hoards_due).max(SOLO_NODES);
            }
        }
        0
    }

    /// One try at a question, for which the threads share a `budget` of nodes.
    fn search(
        &mut self,
        question: Question,
        threads: usize,
        budget: u64,
        limit: &Limit,
    ) -> Option<ShareBound> {
        let Question { board, need, rigor } = question;
        self.recall();
        let begun = self.upper.lock().begun.clone();
        let shared = SharedSearch {
            rules: self.rules,
            predictor: self.predictor(),
            rigor,
            transpositions: self.table_of(rigor),
            guesses: &self.guesses,
            begun: &begun,
            endgame: &self.endgame,
            hoards: self.hoards.as_ref(),
            limit,
            claims: (threads > 1).then_some(&self.claims),
            finished: AtomicBool::new(false),
        };
        let work = || {
            let mut prover = Prover::new(&shared, budget / threads as u64);
            let bound = prover.prove(board, need, shared.predictor.of_board(board, need));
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
        self.nodes += nodes;
        self.table(rigor).work += nodes;
        self.note_searches(long_searches);
        match answer {
            Some(bound) => self.note_answer(question, bound, nodes),
            None if nodes >= LONG_SEARCH => self.note_frontier(question, nodes, limit),
            None => {}
        }
        answer
    }

    fn predictor(&self) -> Predictor<'static> {
        let network = &Family::of(self.rules).networks().order;
        Predictor { rules: self.rules, network, tabled: self.endgame.stones() }
    }

    fn table_of(&self, rigor: Rigor) -> &Transpositions {
        if rigor == Rigor::Proof { &self.transpositions } else { &self.guesses }
    }

    /// Puts what the upper proof has found into the tables. What is proved is also a good guess.
    fn recall(&self) {
        let mut upper = self.upper.lock();
        if !std::mem::take(&mut upper.has_news) {
            return;
        }
        for (&(rigor, board), finding) in &upper.findings {
            if rigor == Rigor::Proof {
                self.transpositions.write(board, finding.sure, finding.nodes);
            }
            if rigor == Rigor::Proof || rigor == self.guess_rigor {
                self.guesses.write(board, finding.sure, finding.nodes);
            }
        }
    }

    /// What the tables hold on a board.
    fn known(&self, rigor: Rigor, board: PackedBoard) -> SureShares {
        if board.stones() <= self.endgame.stones() {
            let mine = i32::from(self.endgame.cell(board).load(Relaxed));
            return SureShares { mine, theirs: board.stones() - mine };
        }
        self.table_of(rigor).read(board)
    }

    /// Adds these searches to the upper proof, and the answers of those that have ended.
    fn note_searches(&self, searches: Vec<(Question, u64)>) {
        let mut upper = self.upper.lock();
        for (question, nodes) in searches {
            *upper.begun.entry(question).or_default() += nodes;
        }
        for (question, nodes) in std::mem::take(&mut upper.begun) {
            let Question { board, rigor, .. } = question;
            let sure = self.known(rigor, board);
            let has_table = rigor == Rigor::Proof || rigor == self.guess_rigor;
            if has_table && question.answer(sure).is_some() {
                upper.add(rigor, board, Finding { sure, nodes });
                // The table knows only the last slice of its cost.
                self.table_of(rigor).write(board, sure, nodes);
            } else {
                upper.begun.insert(question, nodes);
            }
        }
        upper.prune();
    }

    fn note_answer(&self, question: Question, bound: ShareBound, nodes: u64) {
        let Question { board, need, rigor } = question;
        let mut upper = self.upper.lock();
        let earlier_nodes = upper.begun.remove(&question);
        if earlier_nodes.is_some() {
            upper.open.clear();
        }
        let sure = SureShares::from_search(board.stones(), need, bound.share);
        upper.add(rigor, board, Finding { sure, nodes: nodes + earlier_nodes.unwrap_or(0) });
    }

    fn note_frontier(&self, question: Question, nodes: u64, limit: &Limit) {
        let mut upper = self.upper.lock();
        *upper.begun.entry(question).or_default() += nodes;
        let known = |board| self.known(question.rigor, board);
        let survey = Survey { predictor: self.predictor(), begun: &upper.begun, known: &known };
        let frontier = survey.frontier(question);
        limit.note(|progress| progress.settled = frontier.settled);
        upper.open = frontier.open;
    }
}

/// How many more nodes must be searched before a table of so many `cells` is worth building. It is
/// never due if it is full, which is `None`, or if `limit` leaves too little time.
fn nodes_until_due(
    cells: Option<usize>,
    cells_per_node: usize,
    searched: u64,
    limit: &Limit,
) -> u64 {
    let has_time = |cells: usize| {
        limit.remaining().is_none_or(|left| left > TIME_PER_CELL.mul_f64(cells as f64))
    };
    let due_at = match cells {
        Some(cells) if has_time(cells) => (cells / cells_per_node) as u64,
        _ => u64::MAX,
    };
    due_at.saturating_sub(searched)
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
