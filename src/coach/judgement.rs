//! A move's grade, with the reason for it and the two lines that show it.

use std::time::Duration;

use mancala_tui::cpu::ideas::{Idea, MOST_MOVES, Reason};
use mancala_tui::cpu::{Cpu, Grade, Verdict};
use mancala_tui::engine::{Ending, Error, Game, Sowing};

use super::best_play::{TURNS_SHOWN, Within, extended};
use super::sentences;
use crate::game::pits_of;
use crate::words::Names;

/// For one line of a move that has no reason.
const LONGEST_LOOK: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub grade: Grade,
    pub reason: Option<Reason>,
    /// The line of the better move and that of the played one. With a reason, they are its own.
    pub better: Vec<Sowing>,
    pub played: Vec<Sowing>,
}

impl Judgement {
    /// `before` is the game up to the move.
    pub fn new(before: &Game, grade: Grade) -> Self {
        let better = super::sown(before, &grade.solution.line);
        let played = super::sown(before, &[&[grade.pit], &grade.sequel[..]].concat());
        let reason = match grade.loss {
            0 => None,
            loss => Reason::find(before.ruleset(), &better, &played, loss),
        };
        let Some(Reason { better: shown_better, worse, .. }) = reason.clone() else {
            return Self { grade, reason, better, played };
        };
        // A reason may end with the move itself, and the player still wants to see the answer.
        let played = if played.starts_with(&worse) { played } else { worse };
        Self { grade, reason, better: shown_better, played }
    }

    pub fn of_all(game: &Game, grades: Vec<Grade>) -> Vec<Self> {
        grades
            .into_iter()
            .enumerate()
            .map(|(at, grade)| Self::new(&game.up_to(at), grade))
            .collect()
    }

    /// Whether the move gave up more than an estimate can be wrong by.
    pub fn is_fault(&self) -> bool {
        self.grade.verdict() >= Verdict::Slip
    }

    /// The idea that a faulty move missed.
    pub fn idea(&self) -> Option<Idea> {
        let reason = self.reason.as_ref()?;
        self.is_fault().then_some(reason.idea)
    }

    /// Why the move is worse than the best.
    pub fn why(&self, names: &Names) -> String {
        match (&self.reason, &self.played[0]) {
            (Some(reason), _) => sentences::fault(reason, names),
            (None, sowing) if sowing.ending == Some(Ending::Repetition) => {
                format!("Pit {} ends the game by repeating a position.", names.sown(sowing))
            }
            (None, _) => sentences::DEEP.into(),
        }
    }

    pub fn better_move(&self, names: &Names) -> String {
        sentences::better_move(&self.better, self.reason.as_ref(), names)
    }

    /// The start of a line, as far as a player can follow it.
    pub fn within_sight(line: &[Sowing]) -> &[Sowing] {
        &line[..line.len().min(MOST_MOVES)]
    }
}

/// Plays on both lines of each fault that has no reason, since the lines are all that it offers.
pub fn lengthen(
    cpu: &mut Cpu,
    game: &Game,
    judgements: &mut [Judgement],
    time: Duration,
    within: Within,
) -> Result<(), Error> {
    let is_deep = |it: &Judgement| it.is_fault() && it.reason.is_none();
    let lines = 2 * judgements.iter().filter(|it| is_deep(it)).count() as u32;
    let each = LONGEST_LOOK.min(time / lines.max(1));
    for (at, judgement) in judgements.iter_mut().enumerate().filter(|(_, it)| is_deep(it)) {
        let before = game.up_to(at);
        for line in [&mut judgement.better, &mut judgement.played] {
            let pits = pits_of(line);
            *line =
                super::sown(&before, &extended(cpu, &before, &pits, TURNS_SHOWN, each, within)?);
        }
    }
    Ok(())
}
