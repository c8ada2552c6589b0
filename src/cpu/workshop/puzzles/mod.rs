//! Finds puzzles in games that the lower levels play against each other.

mod candidate;
mod quotas;
mod result_goal;
mod short_goal;
mod theme;

use std::collections::HashSet;
use std::num::NonZeroUsize;

use chacha20::ChaCha12Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::candidate::{Candidate, TESTERS};
use self::quotas::Quotas;
use crate::cpu::goal::Goal;
use crate::cpu::ideas::Idea;
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::engine::{Game, Position, Preset, Ruleset, Side, Variant};

const HEADER: &str = "rules\tposition\tsolution\tgoal\ttheme\tdifficulty";
/// The legal pits that South must have, and that North must have if it were their move.
const FEWEST_CHOICES: usize = 3;
const FEWEST_ANSWERS: usize = 2;
/// The share of moves that are made at random, for variety.
const RANDOM_MOVES: f64 = 0.1;

const FEWEST_OF_AN_IDEA: usize = 24;

#[derive(Clone, Copy)]
enum Kind {
    /// With a margin as its goal.
    Result,
    /// With any other, and perhaps of one idea.
    Short(Option<Idea>),
}

struct Pack {
    variant: Variant,
    /// Other rules than the game's usual ones.
    preset: Option<Preset>,
    /// How many puzzles it has with a margin as their goal.
    result_puzzles: usize,
    /// How many it has with the other goals.
    short_puzzles: usize,
}

fn packs(variant: Variant) -> Vec<Pack> {
    let pack = |preset, result_puzzles, short_puzzles| Pack {
        variant,
        preset,
        result_puzzles,
        short_puzzles,
    };
    match variant {
        Variant::Kalah => vec![pack(None, 400, 600), pack(Some(Preset::Avalanche), 59, 344)],
        Variant::Mangala => vec![pack(None, 70, 380)],
        // Their results can be proved only with a few stones left, which is dull.
        Variant::Oware | Variant::Toguz => vec![pack(None, 0, 450)],
    }
}

/// The text of `assets/puzzles.tsv`: the rows of the `old` text, and as many more as each pack
/// lacks, up to `most` of each kind. `report` is called with each new line.
pub fn puzzles(old: &str, only: Option<&str>, most: usize, report: &dyn Fn(&str)) -> String {
    let mut rows: Vec<_> = old.lines().skip(1).filter_map(rethemed).collect();
    for pack in Variant::ALL.iter().copied().flat_map(packs) {
        if only.is_some_and(|name| name != pack.name()) {
            continue;
        }
        for (is_result, wanted) in [(true, pack.result_puzzles), (false, pack.short_puzzles)] {
            let lacking = wanted.saturating_sub(pack.count_in(&rows, is_result)).min(most);
            let kind = if is_result { Kind::Result } else { Kind::Short(None) };
            rows.extend(pack.find_rows(kind, lacking, &rows, report));
        }
        for idea in Idea::ALL.into_iter().filter(|idea| idea.occurs_in(pack.ruleset())) {
            let theme = format!("\t{}\t", idea.name());
            let has =
                rows.iter().filter(|row| row.starts_with(pack.name()) && row.contains(&theme));
            let lacking = FEWEST_OF_AN_IDEA.saturating_sub(has.count()).min(most);
            rows.extend(pack.find_rows(Kind::Short(Some(idea)), lacking, &rows, report));
        }
    }
    rows.insert(0, HEADER.into());
    rows.join("\n") + "\n"
}

/// The row with its theme read off its solution again. `None` if it has none.
fn rethemed(row: &str) -> Option<String> {
    let mut fields = Vec::from_iter(row.split('\t'));
    let [name, position, moves, goal, ..] = fields[..] else { return None };
    let pack = Variant::ALL.iter().copied().flat_map(packs).find(|pack| pack.name() == name)?;
    let mut game = pack.ruleset().game(pack.variant.parse(position).ok()?);
    game.play_all(&pack.variant.parse_moves(moves).ok()?).ok()?;
    fields[4] = theme::of(&game, Goal::parse(goal)?)?.name();
    Some(fields.join("\t"))
}

impl Pack {
    fn name(&self) -> &'static str {
        self.preset.map_or(self.variant.name(), Preset::name)
    }

    fn ruleset(&self) -> Ruleset {
        Ruleset::new(self.variant, self.preset.map(Preset::rules).unwrap_or_default())
    }

    /// How many of these rows are this pack's, with a margin as their goal or with any other.
    fn count_in(&self, rows: &[String], is_result: bool) -> usize {
        let is_alike = |row: &&String| {
            row.split('\t').next() == Some(self.name()) && row.contains("\tmargin:") == is_result
        };
        rows.iter().filter(is_alike).count()
    }

    /// The rows of `count` new puzzles, on boards that the `old` rows do not have.
    fn find_rows(
        &self,
        kind: Kind,
        count: usize,
        old: &[String],
        report: &dyn Fn(&str),
    ) -> Vec<String> {
        let rules = self.preset.map(Preset::rules).unwrap_or_default();
        let mut cpu = Cpu::new(rules).with_threads(NonZeroUsize::MIN);
        let mut rng = ChaCha12Rng::seed_from_u64(old.len() as u64);
        let board_of = |row: &String| self.variant.parse(row.split('\t').nth(1)?).ok();
        let mut seen: HashSet<Position> = old.iter().filter_map(board_of).collect();
        let mut quotas = Quotas::new(count);
        let mut rows = Vec::new();
        while rows.len() < count {
            let goal = match kind {
                Kind::Short(Some(idea)) => short_goal::goal_for(idea),
                _ => short_goal::random_goal(self.ruleset(), &mut rng),
            };
            for board in self.boards_of_a_game(&mut cpu, &mut rng) {
                let is_new = seen.insert(board);
                if !is_new {
                    continue;
                }
                let found = match kind {
                    Kind::Result => result_goal::find(&mut cpu, &board, &mut rng),
                    Kind::Short(_) => short_goal::find(&Game::new(rules, board), goal),
                };
                let is_wanted = |puzzle: &Candidate| match kind {
                    Kind::Short(Some(idea)) => puzzle.theme == idea,
                    _ => quotas.have_room_for(puzzle),
                };
                if let Some(puzzle) = found
                    && is_wanted(&puzzle)
                    && (matches!(kind, Kind::Result) || short_goal::is_good_play(&mut cpu, &puzzle))
                {
                    quotas.count(&puzzle);
                    let row = format!("{}\t{}", self.name(), puzzle.row(&mut cpu));
                    report(&row);
                    rows.push(row);
                    // The next boards of the same game would have the same point.
                    break;
                }
            }
        }
        rows
    }

    /// Plays a game, and returns the boards that could start a puzzle, in a random order.
    fn boards_of_a_game(&self, cpu: &mut Cpu, rng: &mut ChaCha12Rng) -> Vec<Position> {
        let first = Side::ALL[rng.random_range(0..2)];
        let mut game = Game::new(cpu.rules(), self.variant.start().with_mover(first));
        let (level, _) = TESTERS[rng.random_range(0..TESTERS.len())];
        let mut boards = Vec::new();
        while let Some(random_pit) = game.position().legal_pits().choose(rng) {
            let choice = cpu.choose_in(level, &game, rng.random(), &Limit::none());
            let chosen_pit = choice.expect("the game is in play");
            let pit = if rng.random_bool(RANDOM_MOVES) { random_pit } else { chosen_pit };
            let sowing = game.play(pit).expect("the pit is legal");
            if sowing.side == Side::North && is_open_for_south(&sowing.after) {
                boards.push(sowing.after);
            }
        }
        boards.shuffle(rng);
        boards
    }
}

/// Whether South is to move, both players have a choice, and neither has half of the stones yet.
fn is_open_for_south(board: &Position) -> bool {
    board.mover() == Some(Side::South)
        && board.with_mover(Side::North).legal_pits().count() >= FEWEST_ANSWERS
        && board.legal_pits().count() >= FEWEST_CHOICES
        && Side::ALL.iter().all(|&side| board.store(side) < board.all_stones() / 2)
}
