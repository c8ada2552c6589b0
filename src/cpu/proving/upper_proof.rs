//! The upper part of a proof: the few searches that took long. It outlives the solver's tables, so
//! a proof can stop and go on, and it is what a checkpoint keeps.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use super::question::{Question, Rigor};
use super::tables::Tables;
use super::transpositions::SureShares;
use crate::cpu::packed_board::PackedBoard;

/// Only so many of the dearest searches are kept.
const MOST_KEPT: usize = 5_000;
/// But a search of this many nodes always is, so that an interruption never loses much.
const ALWAYS_KEPT: u64 = 1 << 27;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finding {
    pub sure: SureShares,
    /// What it took to find.
    pub nodes: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UpperProof {
    pub findings: HashMap<(Rigor, PackedBoard), Finding>,
    /// The searches that were broken off, with their nodes so far. The proof goes on with these,
    /// even if other moves have come to look better.
    pub begun: HashMap<Question, u64>,
    /// What the latest question still hangs on.
    pub open: Vec<Question>,
    /// Whether it has findings from elsewhere that the solver has not seen.
    pub has_news: bool,
}

impl UpperProof {
    /// Adds to what is known of a board, and returns the sum.
    pub fn add(&mut self, rigor: Rigor, board: PackedBoard, new: Finding) -> Finding {
        let finding = self.findings.entry((rigor, board)).or_default();
        finding.sure = finding.sure.and(new.sure);
        finding.nodes = finding.nodes.max(new.nodes);
        *finding
    }

    /// The most that the mover is proved to get on a board.
    pub fn most(&self, Question { board, pot, .. }: Question) -> i32 {
        let finding = self.findings.get(&(Rigor::Proof, board));
        pot - finding.map_or(0, |finding| finding.sure.theirs)
    }

    pub fn is_answered(&self, question: Question) -> bool {
        let answers = |rigor| {
            let finding = self.findings.get(&(rigor, question.board));
            finding.is_some_and(|finding| question.answer(finding.sure).is_some())
        };
        answers(Rigor::Proof) || answers(question.rigor)
    }

    /// Puts the findings into the tables, if there is news. What is proved is also a good guess.
    pub(super) fn pass_on_news(&mut self, tables: &Tables) {
        if !mem::take(&mut self.has_news) {
            return;
        }
        for (&(rigor, board), finding) in &self.findings {
            if rigor == Rigor::Proof {
                tables.proofs.write(board, finding.sure, finding.nodes);
            }
            if rigor == Rigor::Proof || rigor == tables.guess_rigor {
                tables.guesses.write(board, finding.sure, finding.nodes);
            }
        }
    }

    /// Adds these searches with their nodes, and turns each that has ended into a finding.
    pub(super) fn add_searches(&mut self, searches: Vec<(Question, u64)>, tables: &Tables) {
        for (question, nodes) in searches {
            *self.begun.entry(question).or_default() += nodes;
        }
        for (question, nodes) in mem::take(&mut self.begun) {
            let Question { board, rigor, .. } = question;
            let sure = tables.known(rigor, board);
            if tables.keeps(rigor) && question.answer(sure).is_some() {
                self.add(rigor, board, Finding { sure, nodes });
                // The table keeps its dearest entries, and knows only the last slice of this cost.
                tables.of(rigor).write(board, sure, nodes);
            } else {
                self.begun.insert(question, nodes);
            }
        }
        keep_dearest(&mut self.findings, |finding| finding.nodes);
        keep_dearest(&mut self.begun, |&nodes| nodes);
    }

    /// Adds the `share` that the whole question came back with, after `nodes` more.
    pub(super) fn add_answer(&mut self, question: Question, share: i32, nodes: u64) {
        let Question { board, pot, need, rigor } = question;
        let earlier_nodes = self.begun.remove(&question);
        let sure = SureShares::from_search(pot, need, share);
        self.add(rigor, board, Finding { sure, nodes: nodes + earlier_nodes.unwrap_or(0) });
    }
}

/// Forgets the cheapest searches, once there are far too many.
fn keep_dearest<K, V>(searches: &mut HashMap<K, V>, nodes: impl Fn(&V) -> u64) {
    if searches.len() <= MOST_KEPT + MOST_KEPT / 4 {
        return;
    }
    let mut costs: Vec<_> = searches.values().map(&nodes).collect();
    let (_, &mut dearest_dropped, _) = costs.select_nth_unstable(searches.len() - MOST_KEPT - 1);
    let least_kept = ALWAYS_KEPT.min(dearest_dropped.saturating_add(1));
    searches.retain(|_, search| nodes(search) >= least_kept);
}

/// An upper proof that one thread can save while others search.
#[derive(Clone, Debug, Default)]
pub struct SharedUpperProof(Arc<Mutex<UpperProof>>);

impl SharedUpperProof {
    pub fn lock(&self) -> MutexGuard<'_, UpperProof> {
        self.0.lock().expect("a search panicked")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_keeps_the_dearest_and_every_search_that_took_minutes() {
        let kept = |least_nodes: u64| {
            let mut searches: HashMap<_, _> = (0..9_000).map(|n| (n, least_nodes + n)).collect();
            keep_dearest(&mut searches, |&nodes| nodes);
            (searches.len(), searches.into_keys().min())
        };
        assert_eq!(kept(1), (MOST_KEPT, Some(4_000)));
        assert_eq!(kept(ALWAYS_KEPT - 10), (8_990, Some(10)));
    }
}
