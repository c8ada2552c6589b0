//! The player's moments, which come back as puzzles until they have sunk in.

use jiff::ToSpan;
use jiff::civil::Date;
use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Moment;
use mancala_tui::engine::Ending;

use crate::coach::{self, Judgement, judgement, verdict};
use crate::game::{Origin, SavedGame, pits_of};
use crate::progress::Mistake;
use crate::study::puzzle::Puzzle;

/// After each time that a mistake is put right, it stays away for so many days, and then for good.
const DAYS_AWAY: [i32; 4] = [1, 3, 7, 21];

/// The chief moments of the people in a game. An imported game is somebody else's.
pub fn of_game(saved: &SavedGame, judgements: &[Judgement]) -> Vec<Mistake> {
    let is_own = |side| {
        saved.origin == Origin::Played && saved.seats.is_person(side) && !saved.is_a_childs()
    };
    let mistake = |moment: &Moment| {
        let mut answer = saved.ruleset.game(moment.played[0].before);
        answer.play_all(&pits_of(coach::first_turn(&moment.better))).ok()?;
        let (_, played) = verdict::margins(&judgements[moment.at].grade);
        // The position alone, without the moves before it, would not show that fault.
        let repeats = moment.played.iter().any(|it| it.ending == Some(Ending::Repetition));
        (!repeats).then_some(Mistake { answer, floor: played + 1, idea: Some(moment.idea) })
    };
    judgement::chief_moments(judgements, is_own).into_iter().filter_map(mistake).collect()
}

/// A mistake, and when it is to be tried next.
pub struct Revision {
    pub puzzle: Puzzle,
    times_mended: usize,
    /// `None` once it has sunk in.
    pub due: Option<Date>,
}

impl Revision {
    pub fn new(Mistake { answer, floor, idea }: Mistake) -> Self {
        let puzzle = Puzzle { theme: idea, ..Puzzle::new(answer, Goal::Margin(floor)) };
        Self { puzzle, times_mended: 0, due: Some(Date::MIN) }
    }

    pub fn is_due(&self, day: Date) -> bool {
        self.due.is_some_and(|due| due <= day)
    }

    /// Without a date, it was put right for good.
    pub fn mend(&mut self, date: Option<Date>) {
        if date.is_some_and(|date| !self.is_due(date)) {
            return;
        }
        let days = DAYS_AWAY.get(self.times_mended);
        self.due = date.zip(days).map(|(date, days)| date.saturating_add(days.days()));
        self.times_mended += 1;
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use mancala_tui::engine::Ruleset;

    use super::*;

    #[test]
    fn a_mended_mistake_comes_back_after_1_3_7_and_21_days() {
        let answer = Ruleset::default().new_game();
        let mut revision = Revision::new(Mistake { answer, floor: 0, idea: None });
        let mut days_tried = Vec::new();
        for (nth, day) in date(2027, 1, 1).series(1.day()).take(99).enumerate() {
            days_tried.extend(revision.is_due(day).then_some(nth));
            revision.mend(Some(day));
        }
        assert_eq!(days_tried, [0, 1, 4, 11, 32]);
    }
}
