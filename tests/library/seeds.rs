//! What a seed gives is part of the API: `--seed` and the puzzles' ratings rest on it.
//! A failure here means that the generator, or the way that `rand` draws from it, has changed.

use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{Game, Position, Rules, Variant};

#[test]
fn a_seed_shuffles_the_same_start_in_every_release() {
    for (stones, seed, start) in [
        (4, 1, "0,3,6,3,4,5,3/3,5,4,3,6,3,0/s"),
        (4, 2, "0,2,3,4,3,8,4/4,8,3,4,3,2,0/s"),
        (6, u64::MAX, "0,1,6,6,11,5,7/7,5,11,6,6,1,0/s"),
    ] {
        assert_eq!(Position::shuffled(stones, seed).unwrap().to_string(), start);
    }
}

#[test]
fn a_seed_makes_a_level_play_the_same_pits_in_every_release() {
    for &variant in Variant::ALL {
        // Each level against itself, from beginner to hard.
        let openings = match variant.name() {
            "kalah" => ["224116436531", "355324645163", "656546436165", "365226133246"],
            "oware" => ["344353661522", "341311155542", "344143665664", "623425655612"],
            "mangala" => ["215265314412", "453661366115", "636466545613", "461654116356"],
            "toguz" => ["579862595581", "559996561465", "399597871126", "728113293697"],
            name => panic!("pin the openings of {name}"),
        };
        for (level, opening) in
            [Level::Beginner, Level::Easy, Level::Medium, Level::Hard].into_iter().zip(openings)
        {
            let mut game = Game::new(Rules::default(), variant.start());
            let mut cpu = Cpu::new(game.rules());
            for pit in variant.parse_moves(opening).unwrap() {
                let choice = cpu.choose_in(level, &game, 1, &Limit::none());
                assert_eq!(choice, Ok(pit), "{variant:?} {level:?} after {}", game.notation());
                game.play(pit).unwrap();
            }
        }
    }
}
