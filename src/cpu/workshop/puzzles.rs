//! Finds puzzles in games that the lower levels play against each other.
//!
//! Few games stay close enough for one move to decide them. So a board is taken from play, and its
//! banked stones are dealt between the stores again until only its best pit keeps the result.

mod line;
mod margins;
mod theme;

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use chacha20::ChaCha12Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::line::Line;
use self::margins::quick_gain;
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::level::Level;
use crate::engine::{Game, Pit, Place, Position, Preset, Side, Sowing, Variant};

const HEADER: &str = "rules\tposition\tsolution\tresult\ttheme\tdifficulty";
const FEWEST_CHOICES: usize = 3;
const FEWEST_ANSWERS: usize = 2;
/// The best pit must be this much better than the next, where puzzles are plentiful.
const LEAST_GAP: i32 = 4;
/// The share of moves that are made at random, for variety.
const RANDOM_MOVES: f64 = 0.1;
/// How often a board is tried as a draw.
const DRAWS: f64 = 0.12;
/// The ratings that the levels stand for, and how often each tries a puzzle.
const TESTERS: [(Level, f64); 4] = [
    (Level::Beginner, 500.0),
    (Level::Easy, 900.0),
    (Level::Medium, 1300.0),
    (Level::Hard, 1700.0),
];
const TRIES: u64 = 8;

struct Pack {
    variant: Variant,
    /// Other rules than the game's usual ones.
    preset: Option<Preset>,
    count: usize,
    /// The stones in play: enough for a puzzle, and few enough to count in one's head.
    stones: RangeInclusive<u8>,
}

fn packs(variant: Variant) -> Vec<Pack> {
    match variant {
        Variant::Kalah => vec![
            Pack { variant, preset: None, count: 1400, stones: 12..=28 },
            Pack { variant, preset: Some(Preset::Avalanche), count: 300, stones: 10..=24 },
        ],
        Variant::Oware => vec![Pack { variant, preset: None, count: 104, stones: 4..=22 }],
        Variant::Mangala => vec![Pack { variant, preset: None, count: 160, stones: 10..=22 }],
        Variant::Toguz => vec![Pack { variant, preset: None, count: 104, stones: 5..=16 }],
    }
}

struct Puzzle {
    line: Line,
    theme: &'static str,
    /// Whether the first pit is the one that takes most at once.
    is_greedy: bool,
}

/// The text of `assets/puzzles.tsv`, with this `share` of the usual number. `report` is called
/// with each line as it is found.
pub fn puzzles(share: f64, only: Option<&str>, report: &dyn Fn(&str)) -> String {
    let mut all: Vec<_> = Variant::ALL.iter().copied().flat_map(packs).collect();
    // The games with cycles are the slowest to find, so they come last.
    all.sort_by_key(|pack| pack.variant.has_cycles());
    let packs = all.iter().filter(|pack| only.is_none_or(|name| name == pack.name()));
    let rows = packs.flat_map(|pack| pack.rows(pack.count as f64 * share, report));
    [HEADER.into()].into_iter().chain(rows).map(|row: String| row + "\n").collect()
}

impl Pack {
    fn name(&self) -> &'static str {
        self.preset.map_or(self.variant.name(), Preset::name)
    }

    fn rows(&self, count: f64, report: &dyn Fn(&str)) -> Vec<String> {
        let mut cpu = Cpu::new(self.preset.map(Preset::rules).unwrap_or_default())
            .with_threads(NonZeroUsize::MIN);
        let mut rng = ChaCha12Rng::seed_from_u64(self.count as u64);
        let (mut rows, mut boards) = (Vec::new(), HashSet::new());
        let mut kept = HashMap::<String, f64>::new();
        while (rows.len() as f64) < count {
            for board in self.boards_of_a_game(&mut cpu, &mut rng) {
                let pits = board.variant().places().filter(|it| matches!(it, Place::Pit(..)));
                let is_new = boards.insert(Vec::from_iter(pits.map(|pit| board.stones(pit))));
                let Some(puzzle) = is_new.then(|| puzzle_from(&mut cpu, board, &mut rng)).flatten()
                else {
                    continue;
                };
                let quotas = self.quotas(&puzzle);
                let is_full = |(kind, most): &(String, f64)| {
                    kept.get(kind).is_some_and(|&kept| kept >= most * count)
                };
                if quotas.iter().any(is_full) {
                    continue;
                }
                for (kind, _) in quotas {
                    *kept.entry(kind).or_default() += 1.0;
                }
                rows.push(format!("{}\t{}", self.name(), puzzle.row(&mut cpu)));
                report(&rows[rows.len() - 1]);
                // The next boards of the same game would have the same point.
                break;
            }
        }
        rows
    }

    /// The kinds that a puzzle is of, each with the share of the pack that it may take.
    fn quotas(&self, puzzle: &Puzzle) -> Vec<(String, f64)> {
        // Only endings can be proved on a cyclic board, and Avalanche has no captures.
        let has_few_themes = self.variant.has_cycles() || self.preset == Some(Preset::Avalanche);
        let of_a_theme = match puzzle.theme {
            _ if has_few_themes => 0.55,
            // These are mostly counting, which is dull in bulk.
            "starving" => 0.14,
            _ => 0.35,
        };
        let game = &puzzle.line.game;
        let quotas = [
            Some((puzzle.theme.into(), of_a_theme)),
            Some((game.notation(), 0.05)),
            (game.start().legal_pits().count() < FEWEST_CHOICES).then(|| ("narrow".into(), 0.5)),
            puzzle.is_greedy.then(|| ("greedy".into(), 0.15)),
            (game.turns().count() > 4 && !self.variant.has_cycles()).then(|| ("long".into(), 0.3)),
        ];
        quotas.into_iter().flatten().collect()
    }

    /// Those at the start of South's turns, in any order.
    fn boards_of_a_game(&self, cpu: &mut Cpu, rng: &mut ChaCha12Rng) -> Vec<Position> {
        let first = Side::ALL[rng.random_range(0..2)];
        let mut game = Game::new(cpu.rules(), self.variant.start().with_mover(first));
        let level = TESTERS[rng.random_range(0..TESTERS.len())].0;
        let mut boards = Vec::new();
        while let Some(random_pit) = game.position().legal_pits().choose(rng) {
            let choice = cpu.choose_in(level, &game, rng.random(), &Limit::none());
            let pit = choice.ok().filter(|_| !rng.random_bool(RANDOM_MOVES)).unwrap_or(random_pit);
            let Sowing { side, after, .. } = *game.play(pit).expect("the pit is legal");
            boards.extend((side == Side::North).then_some(after));
            // A game on a cyclic board stops at half of the stones. With level stores it reaches an
            // ending.
            let is_uneven = self.variant.has_cycles() && after.margin(side).abs() > 1;
            if is_uneven && let Some(level) = with_lead(&after, after.margin(side) % 2) {
                game = Game::new(game.rules(), level);
            }
        }
        let (fewest_choices, fewest_answers) = match self.variant {
            Variant::Kalah | Variant::Mangala | Variant::Toguz => (FEWEST_CHOICES, FEWEST_ANSWERS),
            // Few boards of Oware can be proved, so it must take simpler ones too.
            Variant::Oware => (FEWEST_CHOICES - 1, 0),
        };
        let suits = |board: &Position| {
            board.mover() == Some(Side::South)
                && board.with_mover(Side::North).legal_pits().count() >= fewest_answers
                && board.legal_pits().count() >= fewest_choices
                && self.stones.contains(&board.stones_in_play())
        };
        boards.retain(suits);
        boards.shuffle(rng);
        boards
    }
}

/// The puzzle that a board holds, if any.
fn puzzle_from(cpu: &mut Cpu, board: Position, rng: &mut ChaCha12Rng) -> Option<Puzzle> {
    let starts = if board.variant().has_cycles() {
        quick_finishes(&board)
    } else {
        Vec::from_iter(balanced(cpu, &board, rng))
    };
    starts.into_iter().find_map(|start| puzzle_in(cpu, &Game::new(cpu.rules(), start)))
}

/// The board with the stores at which its best pit only just wins or draws.
fn balanced(cpu: &mut Cpu, board: &Position, rng: &mut ChaCha12Rng) -> Option<Position> {
    let ranked = margins::proved(cpu, &Game::new(cpu.rules(), *board))?;
    let (best, next_best) = (ranked[0].1, ranked.get(1)?.1);
    let shift = if rng.random_bool(DRAWS) { -best } else { -2 - next_best };
    let start = with_lead(board, board.margin(Side::South) + shift)?;
    (best - next_best >= LEAST_GAP).then_some(start)
}

/// On a cyclic board the stores change the play, and only a quick finish can be proved. These are
/// the board with each lead at which one pit stands out soon.
fn quick_finishes(board: &Position) -> Vec<Position> {
    let stones = i32::from(board.stones_in_play());
    let starts = (-stones..=stones).step_by(2).filter_map(|lead| with_lead(board, lead));
    starts.filter(margins::is_soon_settled).collect()
}

fn puzzle_in(cpu: &mut Cpu, game: &Game) -> Option<Puzzle> {
    let ranked = margins::proved(cpu, game)?;
    let ((pit, margin), others) = (*ranked.first()?, &ranked[1..]);
    let floor = margin.signum();
    (floor >= 0 && others.first()?.1 < floor).then_some(())?;
    let offer = |pit: Pit| game.preview(pit).map_or(0, |sowing| quick_gain(&sowing));
    let (tempting_pit, _) = *others.iter().max_by_key(|&&(pit, margin)| (offer(pit), margin))?;
    let (best, tempting) =
        (Line::best_after(cpu, game, pit)?, Line::best_after(cpu, game, tempting_pit)?);
    let line = best.up_to_its_point(&tempting)?;
    let is_greedy = offer(pit) > 0 && offer(pit) >= offer(tempting_pit);
    Some(Puzzle { theme: theme::of(&line.game, &tempting.game)?, line, is_greedy })
}

/// The same pits, with the banked stones dealt so that South leads by `lead`. `None` if that would
/// settle the game, or nearly.
fn with_lead(position: &Position, lead: i32) -> Option<Position> {
    let variant = position.variant();
    let all = i32::from(position.all_stones());
    let banked = i32::from(position.store(Side::South) + position.store(Side::North));
    (lead.abs() <= banked && banked + lead.abs() < all).then_some(())?;
    let stones = |place| match place {
        Place::Store(Side::South) => ((banked + lead) / 2) as u8,
        Place::Store(Side::North) => ((banked - lead) / 2) as u8,
        pit => position.stones(pit),
    };
    variant.position(position.mover()?, stones, &position.tuzdyks()).ok()
}

impl Puzzle {
    fn row(&self, cpu: &mut Cpu) -> String {
        let (game, result) = (&self.line.game, if self.line.floor() > 0 { "win" } else { "draw" });
        let difficulty = self.difficulty(cpu);
        format!("{}\t{}\t{result}\t{}\t{difficulty}", game.start(), game.notation(), self.theme)
    }

    /// The Elo rating at which the levels would solve it as often as they do.
    fn difficulty(&self, cpu: &mut Cpu) -> u16 {
        let tries = TESTERS.iter().flat_map(|&(level, _)| (0..TRIES).map(move |it| (level, it)));
        let solved = tries.filter(|&(level, seed)| self.line.is_found_by(cpu, level, seed)).count();
        let expected = |difficulty: u16| -> f64 {
            let chance =
                |rating| 1.0 / (1.0 + 10f64.powf((f64::from(difficulty) - rating) / 400.0));
            TESTERS.iter().map(|&(_, rating)| TRIES as f64 * chance(rating)).sum()
        };
        // Half a success keeps the rating finite where nobody solves it.
        let solved = (solved as f64).clamp(0.5, expected(300));
        (300..).step_by(10).find(|&it| expected(it) <= solved).expect("the chances fall to nothing")
    }
}
