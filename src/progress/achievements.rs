//! What the notes of progress add up to: ratings, the streak, accuracy and open mistakes.

use std::collections::{HashMap, HashSet};
use std::iter;

use chacha20::ChaCha12Rng;
use jiff::civil::Date;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Ruleset, Side, Variant};
use rand::{RngExt, SeedableRng};

use super::mistakes::Revision;
use super::rating::Rating;
use crate::game::SavedGame;
use crate::progress::{Attempt, Lapse, Note};
use crate::study::puzzle::Puzzle;
use crate::text::named::Named;

const VARIETY: i32 = 120;

#[derive(Default)]
pub struct Achievements {
    pub today: Date,
    /// From the oldest.
    mistakes: Vec<Revision>,
    skills: HashMap<Variant, Skill>,
    times_seen: HashMap<String, u32>,
    solved_puzzles: HashSet<String>,
    /// By the name of the pack.
    best_runs: HashMap<&'static str, u32>,
    solved_days: HashSet<Date>,
    /// By the game's identity.
    reviews: HashMap<String, Reviewed>,
    /// Another review does not list a position twice, or bring back one that was mended.
    known_mistakes: HashSet<String>,
}

struct Reviewed {
    /// Each side's.
    accuracies: [Option<u8>; 2],
    is_proven: bool,
    lapses: Vec<Lapse>,
}

#[derive(Clone, Copy, Default)]
struct Skill {
    rating: Rating,
    solved: u32,
}

impl Achievements {
    pub fn new(notes: Vec<Note>, today: Date) -> Self {
        let mut achievements = Self { today, ..Self::default() };
        for note in notes {
            achievements.add(note);
        }
        achievements
    }

    pub fn add(&mut self, note: Note) {
        match note {
            Note::Puzzle { game, puzzle, difficulty, attempt } => {
                if attempt == Attempt::Solved {
                    self.solved_puzzles.insert(puzzle.clone());
                }
                let times = self.times_seen.entry(puzzle).or_default();
                *times += 1;
                if *times == 1 && attempt != Attempt::Skipped {
                    let is_solved = attempt == Attempt::Solved;
                    let skill = self.skills.entry(game).or_default();
                    skill.rating.add(difficulty.into(), is_solved.into());
                    skill.solved += u32::from(is_solved);
                }
            }
            Note::Daily { date } => {
                self.solved_days.insert(date);
            }
            Note::Review { game, south, north, proven, mistakes, lapses } => {
                for mistake in mistakes {
                    let revision = Revision::new(mistake);
                    let is_new = self.known_mistakes.insert(revision.puzzle.identity.clone());
                    if is_new {
                        self.mistakes.push(revision);
                    }
                }
                if proven || !self.reviews.get(&game).is_some_and(|old| old.is_proven) {
                    let accuracies = [south, north];
                    self.reviews.insert(game, Reviewed { accuracies, is_proven: proven, lapses });
                }
            }
            Note::Run { rules, score } => {
                self.best_runs.insert(rules.name(), score.max(self.best_run(rules)));
            }
            Note::Mended { position, date } => {
                if let Some(mistake) =
                    self.mistakes.iter_mut().find(|it| it.puzzle.identity == position)
                {
                    mistake.mend(date);
                }
            }
        }
    }

    /// From the newest.
    pub fn mistakes_due(&self) -> impl Iterator<Item = &Puzzle> {
        self.mistakes.iter().rev().filter(|it| it.is_due(self.today)).map(|it| &it.puzzle)
    }

    /// `None` for a mistake that has sunk in.
    pub fn days_until_return(&self, mistake: &Puzzle) -> Option<i32> {
        let revision = self.mistakes.iter().find(|it| it.puzzle.identity == mistake.identity)?;
        Some((revision.due? - self.today).get_days())
    }

    pub fn rating(&self, game: Variant) -> i32 {
        self.skills.get(&game).copied().unwrap_or_default().rating.points()
    }

    /// How many puzzles were solved at first sight, and how many were tried.
    pub fn solved(&self, game: Variant) -> (u32, u32) {
        self.skills.get(&game).map_or((0, 0), |skill| (skill.solved, skill.rating.results()))
    }

    pub fn times_seen(&self, puzzle: &str) -> u32 {
        self.times_seen.get(puzzle).copied().unwrap_or(0)
    }

    pub fn was_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved_puzzles.contains(&puzzle.identity)
    }

    pub fn best_run(&self, pack: Ruleset) -> u32 {
        self.best_runs.get(pack.name()).copied().unwrap_or(0)
    }

    /// Of those seen least, one near the difficulty that is aimed at, and by choice of another
    /// theme.
    pub fn next_puzzle(
        &self,
        puzzles: impl Iterator<Item = &'static Puzzle>,
        aim: i32,
        last: Option<&Puzzle>,
        seed: u64,
    ) -> Option<&'static Puzzle> {
        let mut rng = ChaCha12Rng::seed_from_u64(seed);
        let distance = |puzzle: &&Puzzle| {
            let miss = (i32::from(puzzle.difficulty) - aim).abs() + rng.random_range(0..VARIETY);
            let sameness =
                if last.is_some_and(|it| it.theme == puzzle.theme) { 2 * VARIETY } else { 0 };
            (self.times_seen(&puzzle.identity), miss + sameness)
        };
        puzzles.min_by_key(distance)
    }

    /// That day's puzzle.
    pub fn has_solved(&self, day: Date) -> bool {
        self.solved_days.contains(&day)
    }

    /// The days in a row whose puzzle was solved. Today's can still be.
    pub fn streak(&self) -> u32 {
        let days = iter::successors(Some(self.today), |day| day.yesterday().ok());
        let days = days.skip(usize::from(!self.has_solved(self.today)));
        days.take_while(|day| self.solved_days.contains(day)).count() as u32
    }

    pub fn is_graded(&self, game: &SavedGame) -> bool {
        self.reviews.contains_key(&game.identity())
    }

    /// In percent, if the game was graded and that side moved.
    pub fn accuracy(&self, game: &SavedGame, side: Side) -> Option<u8> {
        self.reviews.get(&game.identity())?.accuracies[side as usize]
    }

    /// The ideas that the player missed in these games, from the one that cost most. Each has how
    /// often it was missed.
    pub fn costliest_ideas<'a>(
        &self,
        games: impl Iterator<Item = &'a SavedGame>,
    ) -> Vec<(Idea, usize)> {
        let reviews = games.filter_map(|game| self.reviews.get(&game.identity()));
        let lapses = Vec::from_iter(reviews.flat_map(|review| &review.lapses));
        let of = |idea| lapses.iter().filter(move |lapse| lapse.idea() == Some(idea));
        let mut ideas = Vec::from_iter(Idea::ALL.map(|idea| (idea, of(idea).count())));
        ideas.retain(|&(_, times)| times > 0);
        ideas.sort_by_key(|&(idea, _)| -of(idea).map(|lapse| i64::from(lapse.loss)).sum::<i64>());
        ideas
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::progress::Source;
    use crate::study::puzzle;

    #[test]
    fn no_puzzle_repeats_until_all_are_seen_and_they_follow_the_rating() {
        let pack = Ruleset::new(Variant::Mangala, Default::default());
        let mut achievements = Achievements::default();
        let mut seen = Vec::new();
        for _ in puzzle::in_pack(pack) {
            let Puzzle { identity, difficulty, .. } =
                Source::Rated(pack, None).next(None, &achievements, 1).unwrap();
            assert!(!seen.iter().any(|(earlier, _)| *earlier == identity));
            seen.push((identity.clone(), difficulty));
            let game = pack.variant();
            let attempt = Attempt::Solved;
            achievements.add(Note::Puzzle { game, puzzle: identity, difficulty, attempt });
        }
        assert!(seen[0].1 < 900 && seen[20].1 > 1100, "{seen:?}");
    }

    #[test]
    fn a_streak_lasts_through_today_and_ends_at_a_missed_day() {
        let solved = [date(2026, 2, 26), date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 1)];
        let streak =
            |day| Achievements::new(solved.map(|date| Note::Daily { date }).into(), day).streak();
        assert_eq!([1, 2, 3].map(|day| streak(date(2026, 3, day))), [2, 2, 0]);
    }

    #[test]
    fn only_a_first_try_at_a_puzzle_moves_the_rating_and_only_in_its_game() {
        let rating = |attempts: &[Attempt]| {
            let game = Variant::Oware;
            let puzzle = String::new();
            let note =
                |&attempt| Note::Puzzle { game, puzzle: puzzle.clone(), difficulty: 800, attempt };
            let achievements =
                Achievements::new(attempts.iter().map(note).collect(), Date::default());
            assert_eq!(achievements.rating(Variant::Kalah), 800);
            achievements.rating(game)
        };
        assert_eq!(rating(&[Attempt::Solved, Attempt::Solved]), 887);
        assert_eq!(rating(&[Attempt::Failed, Attempt::Solved]), 713);
        assert_eq!(rating(&[Attempt::Skipped]), 800);
    }
}
