//! Makes the CPU's files in `assets/`. Built only with the `workshop` feature, for the example of
//! that name, and not part of the stable API.

mod boards;
mod fair;
mod fit;
mod openings;
mod order;
mod puzzles;
mod self_play;
mod value;

use std::time::Duration;

use chacha20::ChaCha12Rng;
use rand::SeedableRng;

pub use self::fair::fair_starts;
pub use self::openings::{avalanche_book, kalah_book, starts_book};
pub use self::puzzles::puzzles;
use crate::cpu::board::PackedRules;
use crate::cpu::estimating::network::{Family, Networks};
use crate::cpu::limit::Limit;
use crate::cpu::playing::root::{Root, RootBoard};
use crate::engine::{Game, Rules, Variant};

/// Improves the networks of a game, starting from the embedded ones, and returns their file. Each
/// round gathers samples for `time` and calls `report` with a line on its fit.
pub fn train(
    variant: Variant,
    switches: Rules,
    rounds: u64,
    time: Duration,
    report: &dyn Fn(&str),
) -> Vec<u8> {
    match Root::new(&Game::new(switches, variant.start())).expect("a start is in play").board {
        RootBoard::Packed(start) => train_family(start.rules, rounds, time, report),
        RootBoard::Cyclic(start) => self_play::train(start.board, rounds, time, report),
    }
}

fn train_family(rules: PackedRules, rounds: u64, time: Duration, report: &dyn Fn(&str)) -> Vec<u8> {
    let family = Family::of(rules);
    let relatives: Vec<_> =
        PackedRules::all().filter(|&other| other != rules && Family::of(other) == family).collect();
    // Most of the time goes to the rules that were asked for.
    let mut shares = vec![(rules, 0.9)];
    shares.extend(relatives.iter().map(|&other| (other, 0.1 / relatives.len() as f64)));

    let mut networks = family.networks().clone();
    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    let (mut order_samples, mut value_samples) = (Vec::new(), Vec::new());
    for round in 1..=rounds {
        // Older samples describe an older search.
        order_samples.truncate(order_samples.len() * 2 / 3);
        value_samples.truncate(value_samples.len() / 3);
        for &(rules, share) in &shares {
            let limit = |part: f64| Limit::none().within(time.mul_f64(share * part));
            order_samples.extend(order::gather(rules, &networks.order, &limit(0.75), &mut rng));
            value_samples.extend(value::gather(rules, &networks.value, &limit(0.25), &mut rng));
        }
        let (order, regret) = fit::fit(&mut order_samples, 40_000_000, 0.002, &mut rng);
        let (value, error) = fit::fit(&mut value_samples, 10_000_000, 0.004, &mut rng);
        networks = Networks { order, value };
        report(&format!(
            "round {round}: loss {regret:.3} over {} proofs, error {error:.2} stones over {} boards",
            order_samples.len(),
            value_samples.len()
        ));
    }
    [networks.order.to_bytes(), networks.value.to_bytes()].concat()
}
