//! How far an unfinished search has come, and what it still hangs on.

use std::collections::HashMap;

use super::question::Question;
use super::tables::Tables;
use crate::cpu::estimating::move_order::Predictor;

/// The edge of a search on its way to one of the two answers.
#[derive(Default)]
pub struct Frontier {
    /// From 0 to 1, by the predicted cost of each part.
    pub settled: f64,
    /// The questions that are left, none of them inside another.
    pub open: Vec<Question>,
}

pub struct Survey<'a> {
    pub predictor: Predictor<'a>,
    pub tables: &'a Tables,
    pub begun: &'a HashMap<Question, u64>,
}

impl Survey<'_> {
    /// The frontier for whichever answer is nearer.
    pub fn frontier(&self, question: Question) -> Frontier {
        let yes = self.towards_yes(question);
        let no = self.towards_no(question);
        if no.settled > yes.settled { no } else { yes }
    }

    /// A yes takes one move: the one that has come furthest.
    fn towards_yes(&self, question: Question) -> Frontier {
        let mut furthest: Option<Frontier> = None;
        for pit in question.board.pits() {
            let child = question.board.play(self.predictor.rules, pit);
            let next = question.after(&child);
            if self.begun.contains_key(&next) {
                let frontier = self.towards(next, child.again);
                if furthest.as_ref().is_none_or(|other| frontier.settled > other.settled) {
                    furthest = Some(frontier);
                }
            }
        }
        furthest.unwrap_or(Frontier { settled: 0.0, open: vec![question] })
    }

    /// A no takes them all.
    fn towards_no(&self, question: Question) -> Frontier {
        let mut sum = Frontier::default();
        let mut whole = 0.0;
        for pit in question.board.pits() {
            let child = question.board.play(self.predictor.rules, pit);
            let next = question.after(&child);
            let cost = self.predictor.of_move(&child, question.need).nodes_for_no();
            let frontier = self.towards(next, !child.again);
            whole += cost;
            sum.settled += cost * frontier.settled;
            sum.open.extend(frontier.open);
        }
        sum.settled /= whole;
        sum
    }

    /// A move with the other answer counts as settled too: the search is about to turn from it.
    fn towards(&self, question: Question, yes: bool) -> Frontier {
        if question.answer(self.tables.known(question.rigor, question.board)).is_some() {
            Frontier { settled: 1.0, open: Vec::new() }
        } else if !self.begun.contains_key(&question) {
            Frontier { settled: 0.0, open: vec![question] }
        } else if yes {
            self.towards_yes(question)
        } else {
            self.towards_no(question)
        }
    }
}
