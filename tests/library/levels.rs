//! How each level plays, and that each is stronger than the one below.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use chacha20::ChaCha12Rng;
use mancala_tui::cpu::ideas::{Idea, Moment};
use mancala_tui::cpu::{Cpu, Level, Limit};
use mancala_tui::engine::{Game, Pit, Place, Position, Rules, Ruleset, Side, Sowing, Variant};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use crate::cases::{any_position, any_rules, seeded};

const BELOW_MASTER: [Level; 4] = [Level::Beginner, Level::Easy, Level::Medium, Level::Hard];

/// Every game, and Kalah with each of its two main switches off.
fn games() -> Vec<Game> {
    let usual = Rules::default();
    let kalah = [usual.with_capture(None), usual.with_simple_mode(false)];
    let games = Variant::ALL.iter().map(|variant| Game::new(usual, variant.start()));
    games.chain(kalah.map(|rules| Game::new(rules, Variant::Kalah.start()))).collect()
}

/// The game after up to four random moves.
fn opened(game: &Game, seed: u64) -> Game {
    let mut game = game.clone();
    let mut rng = ChaCha12Rng::seed_from_u64(seed);
    for _ in 0..4 {
        let Some(pit) = game.position().legal_pits().choose(&mut rng) else { break };
        game.play(pit).unwrap();
    }
    game
}

/// `levels` is South's, then North's.
fn final_position(mut game: Game, levels: [Level; 2], seed: u64) -> Position {
    let mut cpu = Cpu::new(game.rules());
    while let Some(mover) = game.position().mover() {
        let pit = cpu.choose_in(levels[mover as usize], &game, seed, &Limit::none()).unwrap();
        game.play(pit).unwrap();
    }
    *game.position()
}

/// The second level's, over so many openings, each from both sides.
fn wins_less_losses(game: &Game, [weaker, stronger]: [Level; 2], openings: u64) -> i32 {
    let from_both_sides = |seed| {
        let as_north = final_position(opened(game, seed), [weaker, stronger], seed);
        let as_south = final_position(opened(game, seed), [stronger, weaker], seed);
        as_north.margin(Side::North).signum() + as_south.margin(Side::South).signum()
    };
    (0..openings).map(from_both_sides).sum()
}

#[test]
fn each_level_outscores_the_one_below_in_every_game() {
    for game in games() {
        let variant = game.start().variant();
        let rules = game.rules();
        // Long games take more time, and leave less to chance.
        let openings = if matches!(variant, Variant::Oware | Variant::Toguz) { 6 } else { 40 };
        for &[weaker, stronger] in BELOW_MASTER.array_windows() {
            let lead = wins_less_losses(&game, [weaker, stronger], openings);
            assert!(lead > 0, "{variant:?} {stronger:?} {rules:?}");
        }
    }
}

#[test]
fn the_upper_rungs_keep_their_order_under_every_capture_and_ending() {
    let rungs = [Level::Easy, Level::Fox, Level::Medium, Level::Wolf, Level::Hard];
    for rules in Rules::all_with_endings().filter(|it| it.simple_mode() && !it.both_stores()) {
        let game = Ruleset::Kalah(rules).new_game();
        for &pair in rungs.array_windows() {
            assert!(wins_less_losses(&game, pair, 50) > 0, "{pair:?} {rules:?}");
        }
    }
}

fn can_win_within(rules: Rules, position: &Position, side: Side, sowings: usize) -> bool {
    if position.store(side) > 24 {
        return true;
    }
    if sowings == 0 || position.mover() != Some(side) {
        return false;
    }
    position.legal_pits().any(|pit| {
        let after = position.sow(rules, pit).unwrap().after;
        can_win_within(rules, &after, side, sowings - 1)
    })
}

#[test]
fn with_simple_mode_off_hard_takes_a_game_that_one_turn_wins() {
    let mut chances = 0;
    let relay_rules: Vec<_> = Rules::all().filter(|rules| !rules.simple_mode()).collect();
    for (seed, rules) in (0..200).zip(relay_rules.into_iter().cycle()) {
        let mut position = Position::shuffled(4, seed).unwrap();
        if can_win_within(rules, &position, Side::South, 6) {
            chances += 1;
            while position.mover() == Some(Side::South) {
                let pit = Cpu::new(rules).choose(Level::Hard, &position, seed, &Limit::none());
                position = position.sow(rules, pit.unwrap()).unwrap().after;
            }
            assert!(position.store(Side::South) > 24, "{rules:?} seed {seed}");
        }
    }
    assert!(chances > 10, "only {chances} such games came up");
}

#[test]
fn a_level_varies_its_games_from_seed_to_seed() {
    for &variant in Variant::ALL {
        let game = Game::new(Rules::default(), variant.start());
        for level in BELOW_MASTER {
            let ends = (0..6).map(|seed| final_position(game.clone(), [level; 2], seed));
            assert!(ends.collect::<HashSet<_>>().len() > 2, "{variant:?} {level:?}");
        }
    }
}

#[test]
fn master_finds_the_only_pit_that_wins_in_every_game() {
    for (variant, position, pit) in [
        (Variant::Kalah, "10,0,0,1,0,2,5/3,2,1,1,1,6,16/s", 2),
        (Variant::Oware, "16,0,0,1,0,2,0/0,0,0,0,5,1,23/s", 5),
        (Variant::Mangala, "12,0,6,2,0,2,0/0,5,4,1,1,0,15/s", 4),
        (Variant::Toguz, "72,0,0,1,1,0,1,x,1,0/0,1,0,x,0,0,1,0,5,79/s", 9),
    ] {
        let game = Game::new(Rules::default(), variant.parse(position).unwrap());
        let pit = variant.pit(pit).unwrap();
        // With one thread and no deadline, it searches alike on every machine.
        let mut cpu = Cpu::new(game.rules())
            .with_threads(NonZeroUsize::MIN)
            .with_thinking_time(Duration::MAX);
        assert_eq!(cpu.choose_in(Level::Master, &game, 0, &Limit::none()), Ok(pit), "{variant:?}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_seed_decides_a_legal_move(rules in any_rules(), position in any_position(120), seed: u64) {
        for level in BELOW_MASTER {
            let choose = || Cpu::new(rules).choose(level, &position, seed, &Limit::none()).unwrap();
            prop_assert_eq!(choose(), choose());
            prop_assert!(position.sow(rules, choose()).is_ok());
        }
    }

    #[test]
    fn master_takes_the_best_margin_even_when_lost(
        rules in any_rules(),
        position in any_position(12),
    ) {
        let mut cpu = Cpu::new(rules).with_memory(16);
        let scores = cpu.analyze(&position, &Limit::none(), |_| {}).unwrap();
        let best = scores.iter().flatten().map(|score| score.margin).max();
        let pit = cpu.choose(Level::Master, &position, 0, &Limit::none()).unwrap();
        prop_assert_eq!(scores[pit.index()].map(|score| score.margin), best);
    }
}

#[test]
fn master_takes_an_extra_turn_over_an_equal_move() {
    let position: Position = "20,0,0,0,0,3,1/0,0,0,1,0,1,22/s".parse().unwrap();
    let mut cpu = Cpu::new(Rules::default()).with_memory(16);
    let scores = cpu.analyze(&position, &Limit::none(), |_| {}).unwrap();
    let margins: Vec<_> = scores.iter().flatten().map(|score| score.margin).collect();
    assert_eq!(margins, [6, 6]);
    assert_eq!(cpu.choose(Level::Master, &position, 0, &Limit::none()).unwrap().number(), 6);
}

/// In percent: how often a level makes a move of some kind, where it has the choice.
fn rate(level: Level, is_of_the_kind: impl Fn(&Game, &Sowing) -> bool) -> usize {
    let mut cpu = Cpu::default();
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut choices = Vec::new();
    while choices.len() < 300 {
        let mut game = Ruleset::default().new_game();
        while let Some(random) = game.position().legal_pits().choose(&mut rng) {
            let fits = |pit| is_of_the_kind(&game, &game.preview(pit).unwrap());
            let fitting = game.position().legal_pits().filter(|&pit| fits(pit)).count();
            if (1..game.position().legal_pits().count()).contains(&fitting) {
                choices
                    .push(fits(cpu.choose_in(level, &game, rng.random(), &Limit::none()).unwrap()));
            }
            game.play(random).unwrap();
        }
    }
    100 * choices.iter().filter(|&&it| it).count() / choices.len()
}

#[test]
fn each_habit_shows_in_play() {
    let free_turn = |_: &Game, it: &Sowing| it.goes_again();
    let capture = |_: &Game, it: &Sowing| it.captured() > 0;
    let fullest = |_: &Game, it: &Sowing| {
        let stones = |pit| it.before.stones(Place::Pit(it.side, pit));
        it.before.legal_pits().all(|pit| stones(pit) <= stones(it.pit))
    };
    let leaves_a_pit_open = |game: &Game, it: &Sowing| {
        let replies = it.after.legal_pits().flat_map(|pit| it.after.sow(game.rules(), pit));
        !it.goes_again() && replies.into_iter().any(|reply| reply.captured() > 3)
    };
    let misses = |ideas: &'static [Idea]| {
        move |game: &Game, it: &Sowing| {
            Moment::candidates(game, it.pit, &[]).next().is_some_and(|it| ideas.contains(&it.idea))
        }
    };
    let plans = misses(&[Idea::SetUp, Idea::Trap]);
    assert!((10..40).contains(&rate(Level::Chick, free_turn)));
    assert!(rate(Level::Duck, free_turn) < 40);
    assert!(rate(Level::Beginner, fullest) > rate(Level::Medium, fullest) + 10);
    assert!(rate(Level::Magpie, leaves_a_pit_open) > 2 * rate(Level::Medium, leaves_a_pit_open));
    assert_eq!(rate(Level::Squirrel, free_turn), 100);
    assert!(rate(Level::Easy, plans) > rate(Level::Medium, plans) + 5);
    assert_eq!(rate(Level::Fox, capture), 100);
}

#[test]
fn medium_forgets_the_rows_and_so_loses_the_last_stones() {
    let mut cpu = Cpu::default();
    let mut last_stones = [0, 0];
    for seed in 0..60 {
        let medium = Side::ALL[seed as usize % 2];
        let mut game = opened(&Ruleset::default().new_game(), seed / 2);
        while let Some(mover) = game.position().mover() {
            let level = if mover == medium { Level::Medium } else { Level::Wolf };
            game.play(cpu.choose_in(level, &game, seed, &Limit::none()).unwrap()).unwrap();
        }
        let last = game.sowings().last().unwrap();
        last_stones[0] += u32::from(last.swept(medium));
        last_stones[1] += u32::from(last.swept(!medium));
    }
    assert!(last_stones[1] > 2 * last_stones[0], "{last_stones:?}");
}

#[test]
fn the_chick_does_not_end_a_game_to_lose_it() {
    let position: Position = "25,0,0,0,0,1,0/0,0,0,1,0,1,20/s".parse().unwrap();
    let ends_it = Pit::new(4).unwrap();
    assert!(position.sow(Rules::default(), ends_it).unwrap().after.mover().is_none());
    for seed in 0..50 {
        assert_ne!(
            Cpu::default().choose(Level::Chick, &position, seed, &Limit::none()),
            Ok(ends_it)
        );
    }
}
