//! Finds puzzles in games that the lower levels play against each other.

mod candidate;
mod result;
mod short;
mod theme;

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use chacha20::ChaCha12Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::candidate::{Candidate, TESTERS};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::engine::{Game, Position, Preset, Side, Sowing, Variant};

const HEADER: &str = "rules\tposition\tsolution\tgoal\tresult\ttheme\tdifficulty";
const FEWEST_CHOICES: usize = 3;
const FEWEST_ANSWERS: usize = 2;
/// The share of moves that are made at random, for variety.
const RANDOM_MOVES: f64 = 0.1;

struct Pack {
    variant: Variant,
    /// Other rules than the game's usual ones.
    preset: Option<Preset>,
    /// How many puzzles it has with the goal `result`, and how many with the others.
    counts: [usize; 2],
}

fn packs(variant: Variant) -> Vec<Pack> {
    let pack = |preset, counts| Pack { variant, preset, counts };
    match variant {
        Variant::Kalah => vec![pack(None, [400, 600]), pack(Some(Preset::Avalanche), [59, 344])],
        Variant::Mangala => vec![pack(None, [70, 380])],
        // Their results can be proved only with a few stones left, which is dull.
        Variant::Oware | Variant::Toguz => vec![pack(None, [0, 450])],
    }
}

/// The text of `assets/puzzles.tsv`: the rows of the `old` text, and as many more as each pack lacks.
/// `report` is called with each new line.
pub fn puzzles(old: &str, only: Option<&str>, report: &dyn Fn(&str)) -> String {
    let mut rows: Vec<_> = old.lines().skip(1).map(String::from).collect();
    let packs = Variant::ALL.iter().copied().flat_map(packs);
    for pack in packs.filter(|pack| only.is_none_or(|name| name == pack.name())) {
        for (is_result, count) in [true, false].into_iter().zip(pack.counts) {
            let is_alike = |row: &&String| {
                row.split('\t').next() == Some(pack.name())
                    && row.contains("\tresult\t") == is_result
            };
            let lacking = count.saturating_sub(rows.iter().filter(is_alike).count());
            rows.extend(pack.rows(is_result, lacking, &rows, report));
        }
    }
    [HEADER.into()].into_iter().chain(rows).map(|row: String| row + "\n").collect()
}

impl Pack {
    fn name(&self) -> &'static str {
        self.preset.map_or(self.variant.name(), Preset::name)
    }

    fn rows(
        &self,
        is_result: bool,
        count: usize,
        old: &[String],
        report: &dyn Fn(&str),
    ) -> Vec<String> {
        let mut cpu = Cpu::new(self.preset.map(Preset::rules).unwrap_or_default())
            .with_threads(NonZeroUsize::MIN);
        let mut rng = ChaCha12Rng::seed_from_u64(old.len() as u64);
        let board_of = |row: &String| self.variant.parse(row.split('\t').nth(1)?).ok();
        let (mut rows, mut boards) =
            (Vec::new(), HashSet::<Position>::from_iter(old.iter().filter_map(board_of)));
        let mut kept = HashMap::<String, f64>::new();
        while rows.len() < count {
            let kind = short::kind(self.variant, cpu.rules(), &mut rng);
            for board in self
                .boards_of_a_game(&mut cpu, &mut rng)
                .into_iter()
                .filter(|&it| boards.insert(it))
            {
                let start = Game::new(cpu.rules(), board);
                let found = if is_result {
                    result::find(&mut cpu, &board, &mut rng)
                } else {
                    short::find(&start, kind)
                };
                let Some(puzzle) = found else { continue };
                let quotas = quotas(&puzzle);
                let is_full = |(kind, most): &(String, f64)| {
                    kept.get(kind).is_some_and(|&kept| kept >= most * count as f64)
                };
                if quotas.iter().any(is_full)
                    || !is_result && !short::is_good_play(&mut cpu, &puzzle)
                {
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

    /// Those at the start of South's turns while the game is still open, in any order.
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
        }
        boards.retain(|board| {
            board.mover() == Some(Side::South)
                && board.with_mover(Side::North).legal_pits().count() >= FEWEST_ANSWERS
                && board.legal_pits().count() >= FEWEST_CHOICES
                && Side::ALL.iter().all(|&side| board.store(side) < board.all_stones() / 2)
        });
        boards.shuffle(rng);
        boards
    }
}

/// The kinds that a puzzle is of, each with the share of its pack that it may take.
fn quotas(puzzle: &Candidate) -> Vec<(String, f64)> {
    let (game, start) = (&puzzle.game, puzzle.game.start());
    let has_relays = !game.rules().simple_mode();
    let of_a_theme = match puzzle.theme {
        // These are mostly counting, which is dull in bulk.
        "starving" => 0.14,
        // Avalanche has no captures, and so few themes.
        _ if has_relays => 0.86,
        _ => 0.35,
    };
    let is_late =
        puzzle.goal.is_some() && 3 * u16::from(start.stones_in_play()) <= start.all_stones().into();
    let quotas = [
        Some((puzzle.theme.into(), of_a_theme)),
        Some((game.notation(), 0.03)),
        is_late.then(|| ("late".into(), if has_relays { 0.3 } else { 0.15 })),
        puzzle.is_greedy().then(|| ("greedy".into(), 0.2)),
    ];
    quotas.into_iter().flatten().collect()
}
