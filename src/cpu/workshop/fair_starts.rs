//! Finds starts that are proven draws, and that open quietly.

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::root::Root;
use crate::cpu::playing::search_state::SearchState;
use crate::engine::{CaptureStyle, Game, Place, Position, Preset, Rules, Side};

const PIT_STONES: std::ops::RangeInclusive<u8> = 1..=9;
/// No first turn may bank more than this, which is a quarter of the board.
const MOST_BANKED: u8 = 12;
/// Each is a time to think in milliseconds, and the furthest from a draw that a board may then
/// look. A board is dropped at the first that it fails.
const FILTERS: [(u64, i32); 4] = [(8, 6), (40, 2), (300, 0), (6000, 0)];

/// The text of `assets/fair-starts.tsv`: so many `boards` for each rule set, with `stones` to a pit
/// on average. `report` is called with each line as it is found.
pub fn fair_starts(boards: usize, stones: u8, report: &dyn Fn(&str)) -> String {
    let avalanche = Preset::Avalanche.rules();
    let rule_sets = [
        ("on\ton", Preset::Kalah.rules()),
        ("off\toff", avalanche),
        ("off\ton", avalanche.with_capture(Some(CaptureStyle::Standard))),
    ];
    let mut text = String::from("simple_mode\tcapture_mode\tposition\n");
    for (seed, (switches, rules)) in (0..).zip(rule_sets) {
        let mut cpu = Cpu::new(rules);
        let mut rng = ChaCha12Rng::seed_from_u64(seed);
        let mut found = 0;
        while found < boards {
            let position = scattered(stones, &mut rng);
            if !is_quiet(rules, &position) || !is_draw(&mut cpu, &position) {
                continue;
            }
            let line = format!("{switches}\t{position}");
            report(&line);
            text += &(line + "\n");
            found += 1;
        }
    }
    text
}

/// The usual start, with stones moved between its pits at random.
fn scattered(stones: u8, rng: &mut ChaCha12Rng) -> Position {
    let mut pits = [stones; 12];
    for _ in 0..rng.random_range(8..30) {
        let from = rng.random_range(0..12);
        let to = rng.random_range(0..12);
        if PIT_STONES.contains(&(pits[from] - 1)) && PIT_STONES.contains(&(pits[to] + 1)) {
            pits[from] -= 1;
            pits[to] += 1;
        }
    }
    let stones = |place| match place {
        Place::Pit(side, pit) => pits[6 * side as usize + pit.index()],
        Place::Store(_) => 0,
    };
    Position::new(Side::South, stones).expect("a start has room for its stones")
}

/// Whether no way to play the turn captures, or banks much.
fn is_quiet(rules: Rules, position: &Position) -> bool {
    let mut sowings = position.legal_pits().filter_map(|pit| position.sow(rules, pit).ok());
    sowings.all(|sowing| {
        sowing.captured() == 0
            && sowing.after.store(Side::South) <= MOST_BANKED
            && (!sowing.goes_again() || is_quiet(rules, &sowing.after))
    })
}

fn is_draw(cpu: &mut Cpu, position: &Position) -> bool {
    let root = Root::new(&Game::new(cpu.rules(), *position)).expect("no pit is empty");
    let mut state = SearchState::new(root);
    for (milliseconds, furthest) in FILTERS {
        let slice = Limit::none().within(Duration::from_millis(milliseconds));
        cpu.think_on(&mut state, &slice, &Limit::none());
        if state.score().margin.abs() > furthest {
            return false;
        }
    }
    state.score().proven
}
