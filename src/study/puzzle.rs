//! The puzzles in `assets/puzzles.tsv`, and the daily one.

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Game, Rules, Ruleset};

use crate::game::{self, starts};
use crate::text::named::Named;

const DAILY_DIFFICULTY: std::ops::RangeInclusive<u16> = 800..=1500;

/// The rule sets that have puzzles. Kalah's take the ending of the player's own rules.
pub fn packs(own: Rules) -> Vec<Ruleset> {
    let with_ending = |pack: Ruleset| match pack.switches() {
        Some(rules) => Ruleset::Kalah(rules.with_last_stones(own.last_stones())),
        None => pack,
    };
    let packs = Ruleset::all().into_iter().map(with_ending);
    packs.filter(|&pack| in_pack(pack).next().is_some()).collect()
}

/// Whether an exercise from this start turns on who gets the last stones.
pub fn turns_on_the_ending(goal: Goal, solution: &Game) -> bool {
    !goal.is_countable() || solution.position().mover().is_none()
}

/// The themes that a pack has enough of, from the commonest.
pub fn themes(pack: Ruleset) -> Vec<Idea> {
    const FEWEST: usize = 5;
    let mut themes: Vec<_> = in_pack(pack).filter_map(|it| it.theme).collect();
    themes.sort_unstable();
    let mut groups: Vec<_> =
        themes.chunk_by(|a, b| a == b).filter(|it| it.len() >= FEWEST).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.into_iter().map(|group| group[0]).collect()
}

/// The pack of this game that is most like these rules, among those that practise an idea.
pub fn pack_for(idea: Idea, ruleset: Ruleset) -> Option<Ruleset> {
    let packs = packs(ruleset.switches().unwrap_or_default()).into_iter();
    let suits =
        |&pack: &Ruleset| pack.variant() == ruleset.variant() && themes(pack).contains(&idea);
    packs.filter(suits).max_by_key(|pack| pack.has_relays() == ruleset.has_relays())
}

/// The pack that is most like these rules.
pub fn nearest_pack(ruleset: Ruleset) -> Ruleset {
    let likeness = |pack: &Ruleset| {
        let is_sown_alike = pack.has_relays() == ruleset.has_relays();
        (pack.variant() == ruleset.variant(), is_sown_alike)
    };
    packs(ruleset.switches().unwrap_or_default())
        .into_iter()
        .max_by_key(likeness)
        .expect("there are puzzles")
}

/// A puzzle is always played under the ending that it was proved for. One that turns on it is left
/// out for a player who has another.
pub fn in_pack(pack: Ruleset) -> impl Iterator<Item = &'static Puzzle> {
    let suits = move |(own, puzzle): &&(Ruleset, Puzzle)| {
        *own == pack
            || own.name() == pack.name() && !turns_on_the_ending(puzzle.goal, &puzzle.solution)
    };
    ALL.iter().filter(suits).map(|(_, puzzle)| puzzle)
}

#[derive(Clone)]
pub struct Puzzle {
    pub identity: String,
    /// The position and best play from it, as far as the point.
    pub solution: Game,
    /// A move is right if it keeps this in reach.
    pub goal: Goal,
    pub theme: Option<Idea>,
    pub difficulty: u16,
}

static ALL: LazyLock<Vec<(Ruleset, Puzzle)>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/puzzles.tsv").lines().skip(1);
    lines.map(|line| parse(line).expect("a test reads every puzzle")).collect()
});

fn parse(line: &'static str) -> Option<(Ruleset, Puzzle)> {
    let [rules, position, moves, goal, theme, difficulty] = Vec::from_iter(line.split('\t'))[..]
    else {
        return None;
    };
    let pack = Ruleset::from_name(rules)?;
    let variant = pack.variant();
    let mut answer = pack.game(variant.parse(position).ok()?);
    answer.play_all(&variant.parse_moves(moves).ok()?).ok()?;
    let puzzle = Puzzle::new(answer, Goal::parse(goal)?);
    let theme = Some(Idea::from_name(theme)?);
    let difficulty = difficulty.parse().ok()?;
    Some((pack, Puzzle { theme, difficulty, ..puzzle }))
}

/// The same for everyone on a date.
pub fn daily(day: Date) -> &'static Puzzle {
    let kalah = in_pack(Ruleset::default());
    let middling: Vec<_> = kalah.filter(|it| DAILY_DIFFICULTY.contains(&it.difficulty)).collect();
    let days = day.duration_since(date(2026, 1, 1)).as_hours() / 24;
    middling[days.rem_euclid(middling.len() as i64) as usize]
}

impl Puzzle {
    /// With no theme or difficulty.
    pub fn new(solution: Game, goal: Goal) -> Self {
        let identity = game::identity(solution.ruleset(), &starts::normalized(solution.start()));
        Self { identity, solution, goal, theme: None, difficulty: 0 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mancala_tui::engine::{LastStones, Side};

    use super::*;

    #[test]
    fn there_are_two_thousand_different_puzzles_and_four_hundred_in_each_pack() {
        assert!(ALL.len() >= 2000);
        assert_eq!(
            HashSet::<&str>::from_iter(ALL.iter().map(|it| &*it.1.identity)).len(),
            ALL.len()
        );
        assert!(packs(Rules::default()).into_iter().all(|pack| in_pack(pack).count() >= 400));
        for (_, puzzle) in ALL.iter() {
            assert_eq!(puzzle.solution.sowings()[0].side, Side::South);
        }
    }

    #[test]
    fn under_another_ending_no_puzzle_runs_to_the_end_of_its_game() {
        let finisher = Ruleset::Kalah(Rules::default().with_last_stones(LastStones::Finisher));
        let puzzles = Vec::from_iter(in_pack(nearest_pack(finisher)));
        assert!(puzzles.len() > 400);
        assert!(puzzles.iter().all(|it| it.solution.position().mover().is_some()));
    }

    #[test]
    fn each_day_of_a_year_has_its_own_puzzle() {
        let days = date(2027, 1, 1).series(jiff::Span::new().days(1)).take(365);
        assert_eq!(HashSet::<&str>::from_iter(days.map(|day| &*daily(day).identity)).len(), 365);
    }
}
