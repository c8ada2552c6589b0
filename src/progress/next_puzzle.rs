//! The kinds of puzzle, and which one of each comes next.

use jiff::civil::Date;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::Ruleset;

use super::achievements::Achievements;
use super::note::Attempt;
use crate::study::puzzle::{self, Puzzle};
use crate::text::counted;

/// A rated puzzle is aimed this far below the player's rating, so that most tries succeed.
const KINDNESS: i32 = 100;
const RUN_STARTS_AT: i32 = 350;
const RUN_CLIMBS_BY: i32 = 70;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Of one theme, or of any.
    Rated(Ruleset, Option<Idea>),
    Daily(Date),
    Mistakes,
    Run(Run),
}

/// Puzzles that get harder until the third miss.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub pack: Ruleset,
    pub solved: u32,
    pub misses: u32,
}

impl Run {
    const MOST_MISSES: u32 = 3;

    pub fn count(&mut self, attempt: Attempt) {
        match attempt {
            Attempt::Solved => self.solved += 1,
            Attempt::Failed | Attempt::Skipped => self.misses += 1,
        }
    }

    pub fn is_over(self) -> bool {
        self.misses >= Self::MOST_MISSES
    }
}

impl Source {
    pub fn next(
        self,
        last: Option<&Puzzle>,
        achievements: &Achievements,
        seed: u64,
    ) -> Option<Puzzle> {
        let newest_first = || achievements.mistakes_due();
        let is_other = |it: &&Puzzle| last.is_none_or(|last| last.identity != it.identity);
        let next = match self {
            Self::Rated(pack, theme) => {
                let puzzles =
                    puzzle::in_pack(pack).filter(|it| theme.is_none() || theme == it.theme);
                achievements.next_puzzle(
                    puzzles,
                    achievements.rating(pack.variant()) - KINDNESS,
                    last,
                    seed,
                )
            }
            Self::Daily(day) => last.is_none().then(|| puzzle::daily(day)),
            Self::Mistakes => {
                newest_first().skip_while(is_other).find(is_other).or(newest_first().next())
            }
            Self::Run(run) if run.is_over() => None,
            Self::Run(Run { pack, solved, .. }) => {
                let hardest = puzzle::in_pack(pack).map(|it| i32::from(it.difficulty)).max()?;
                let aim = hardest.min(RUN_STARTS_AT + RUN_CLIMBS_BY * solved as i32);
                // One that was seen may come again, or old hands would run out of easy ones.
                let near = puzzle::in_pack(pack)
                    .filter(|it| (i32::from(it.difficulty) - aim).abs() <= 3 * RUN_CLIMBS_BY);
                achievements.next_puzzle(near, aim, last, seed)
            }
        };
        next.cloned()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rated(..) => "Puzzle",
            Self::Daily(_) => "Daily puzzle",
            Self::Mistakes => "My mistakes",
            Self::Run(_) => "Puzzle run",
        }
    }

    /// Where the player stands with these puzzles.
    pub fn standing(self, achievements: &Achievements) -> String {
        match self {
            Self::Rated(pack, None) => {
                format!("Your rating {}", achievements.rating(pack.variant()))
            }
            Self::Rated(pack, theme) => {
                let all = || puzzle::in_pack(pack).filter(|it| it.theme == theme);
                format!(
                    "{} of {} solved",
                    all().filter(|it| achievements.was_solved(it)).count(),
                    all().count()
                )
            }
            Self::Daily(_) => format!("Streak: {}", counted(achievements.streak(), "day")),
            Self::Mistakes => format!("{} to solve", achievements.mistakes_due().count()),
            Self::Run(Run { pack, solved: 0, misses: 0 }) => {
                format!("Best score: {}", achievements.best_run(pack))
            }
            Self::Run(Run { solved, misses, .. }) => {
                format!("Score {solved} · {misses} of {} misses", Run::MOST_MISSES)
            }
        }
    }
}
