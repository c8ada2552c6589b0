//! Teaches the order network the odds of a question, and what each answer costs to prove.
//!
//! Large boards cannot be proved in time to learn from. So the network learns of each board from
//! what it says itself of the boards that follow, and the truth works its way up from the end of
//! the game.

mod learner;
mod lines;

use std::time::Instant;

use chacha20::ChaCha12Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use self::learner::Learner;
use self::lines::Sampler;
use super::Training;
use crate::cpu::estimating::trained_networks::Family;
use crate::cpu::packed_board::PackedRules;

/// The samples that one version of the network gives before it learns from them.
const SAMPLES_AT_ONCE: usize = 100_000;
/// The part of the lines that go to the other rules of the family.
const RELATIVES: f64 = 0.2;
/// The stones in the tables of those other rules.
const TABLED_FOR_RELATIVES: usize = 15;
const FIRST_RATE: f32 = 0.003;

/// Improves the order network of these rules' family, and returns its file.
pub fn train(rules: PackedRules, training: &Training) -> Vec<u8> {
    let Training { rounds, time, most_tabled, report, .. } = *training;
    let family = Family::of(rules);
    let tabled = match family {
        Family::Capture | Family::EmptyCapture => 26,
        Family::Relay | Family::RelayFinisher | Family::RelayNobody => TABLED_FOR_RELATIVES,
        _ => 19,
    };
    let main = Sampler::new(rules, tabled.min(most_tabled));
    let relatives: Vec<_> = PackedRules::all()
        .filter(|&other| other != rules && Family::of(other) == family)
        .map(|other| Sampler::new(other, TABLED_FOR_RELATIVES.min(most_tabled)))
        .collect();

    let mut rng = ChaCha12Rng::seed_from_u64(rounds);
    let mut learner = Learner::new(&family.networks().order, &mut rng);
    let mut samples = Vec::new();
    let whole_time = time.mul_f64(rounds as f64);
    let began = Instant::now();
    for round in 1..=rounds {
        let mut loss = 0.0;
        let mut count = 0;
        while began.elapsed() < time.mul_f64(round as f64) {
            let network = learner.network();
            samples.clear();
            while samples.len() < SAMPLES_AT_ONCE {
                let sampler = match relatives.choose(&mut rng) {
                    Some(relative) if rng.random_bool(RELATIVES) => relative,
                    _ => &main,
                };
                sampler.add_line(&network, &mut rng, &mut samples);
            }
            samples.shuffle(&mut rng);
            let time_left = whole_time.saturating_sub(began.elapsed());
            let rate = FIRST_RATE * time_left.div_duration_f32(whole_time);
            loss = learner.fit(&samples, rate);
            count += samples.len();
        }
        report(&format!("round {round}: loss {loss:.4} after {count} questions"));
    }
    learner.network().to_bytes()
}
