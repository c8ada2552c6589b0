//! Turning the app's tasks into calls on the CPU.

use std::time::Duration;

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Error, Rules};

use crate::app::grading::REVIEW_TIME;
use crate::app::{Answer, Task};

const HINT_TIME: Duration = Duration::from_millis(800);

impl Task {
    pub fn rules(&self) -> Rules {
        match self {
            Self::Move { rules, .. }
            | Self::BestTurn { rules, .. }
            | Self::Scores { rules, .. } => *rules,
            Self::Review(game) => game.rules(),
        }
    }

    /// Does the thinking, on the caller's thread, with a CPU that has the task's rules.
    pub fn run(
        &self,
        cpu: &mut Cpu,
        limit: &Limit,
        mut reply: impl FnMut(Answer),
    ) -> Result<(), Error> {
        let last = match self {
            Self::Move { position, level, seed, .. } => {
                Answer::Move(cpu.choose(*level, position, *seed, limit)?)
            }
            Self::BestTurn { position, .. } => {
                Answer::BestTurn(cpu.best_turn(position, &limit.within(HINT_TIME))?)
            }
            Self::Scores { position, time, .. } => {
                cpu.analyze(position, &limit.within(*time), |scores| {
                    reply(Answer::Scores(*scores))
                })?;
                Answer::Done
            }
            Self::Review(game) => {
                cpu.review(game, &limit.within(REVIEW_TIME), |index, grade| {
                    reply(Answer::Grade(index, grade.clone()))
                });
                Answer::Done
            }
        };
        reply(last);
        Ok(())
    }
}
