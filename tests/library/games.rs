//! Oware, Mangala and Toguz Kumalak, against tables from an independent model and against
//! properties that every game has.

use mancala_tui::engine::{
    Bar, Ending, Error, Game, Place, Position, Rules, Side, Sowing, Step, Variant,
};
use proptest::prelude::*;

use crate::cases::{seeded, variant_table};

fn sow(variant: Variant, position: &str, pit: &str) -> Sowing {
    let position = variant.parse(position).unwrap();
    position.sow(Rules::default(), variant.parse_pit(pit).unwrap()).unwrap()
}

fn north(variant: Variant, column: u8) -> Place {
    Place::Pit(Side::North, variant.pit(column).unwrap())
}

#[test]
fn moves_and_whole_games_lead_where_the_model_says() {
    for (variant, position, rest) in variant_table(include_str!("../data/world-moves.tsv")) {
        let mut game = Game::new(Rules::default(), position);
        game.play_all(&variant.parse_moves(rest[0]).unwrap()).unwrap();
        assert_eq!(game.position().notation(), rest[1], "{position} {rest:?}");
    }
}

#[test]
fn each_game_has_as_many_sequences_of_moves_as_the_model_counts() {
    fn count(game: &mut Game, counts: &mut [u64]) {
        let Some((own, deeper)) = counts.split_first_mut() else { return };
        for pit in game.position().legal_pits() {
            *own += 1;
            if !deeper.is_empty() {
                game.play(pit).unwrap();
                count(game, deeper);
                game.undo();
            }
        }
    }
    for (variant, position, rest) in variant_table(include_str!("../data/world-perft.tsv")) {
        let expected: Vec<u64> = rest[0].split(',').map(|count| count.parse().unwrap()).collect();
        let mut counts = vec![0; expected.len()];
        count(&mut Game::new(Rules::default(), position), &mut counts);
        assert_eq!(position, variant.start());
        assert_eq!(counts, expected, "{variant:?}");
    }
}

#[test]
fn a_position_that_a_game_cannot_have_is_refused_with_the_reason() {
    for (variant, text, reason) in [
        (Variant::Kalah, "0,4,x,4,4,4,4/4,4,4,4,4,4,0/s", "only Toguz"),
        (Variant::Oware, "0,4,x,4,4,4,4/4,4,4,4,4,4,0/s", "only Toguz"),
        (Variant::Toguz, "0,4,4,4,4,4,4/4,4,4,4,4,4,0/s", "needs 10 numbers"),
        (Variant::Toguz, "1,9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9,0/s", "162 stones"),
        (Variant::Toguz, "x,9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9,0/s", "a store"),
        (Variant::Toguz, "0,9,x,X,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9,0/s", "one tuzdyk"),
        (Variant::Toguz, "0,x,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9,0/s", "the last pit"),
        (Variant::Toguz, "0,9,9,9,9,9,9,9,9,x/x,9,9,9,9,9,9,9,9,0/s", "the same number"),
    ] {
        let error = variant.parse(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_move_that_a_game_forbids_is_refused_with_the_reason() {
    let hungry = Variant::Oware.parse("20,0,0,0,0,0,0/1,0,0,0,0,3,20/s").unwrap();
    let [first, ninth] = [1, 9].map(|number| Variant::Toguz.pit(number).unwrap());
    assert_eq!(hungry.sow(Rules::default(), first), Err(Error::MustFeed(first)));
    assert_eq!(hungry.sow(Rules::default(), ninth), Err(Error::NoSuchPit(ninth)));
}

#[test]
fn an_ending_names_its_cause() {
    for (variant, text, moves, ending) in [
        (Variant::Oware, "23,0,0,0,0,0,1/1,0,0,0,0,0,23/n", "615243342516", Ending::Repetition),
        (Variant::Oware, "22,1,0,0,0,0,0/0,0,1,1,1,0,22/n", "1", Ending::CannotFeed(Side::South)),
        (Variant::Oware, "10,1,0,0,1,0,0/1,2,3,1,4,2,23/s", "5", Ending::OverHalf(Side::South)),
        (Variant::Mangala, "24,0,1,0,0,0,0/2,0,4,1,0,3,13/n", "2", Ending::EmptyRow(Side::North)),
    ] {
        let mut game = Game::new(Rules::default(), variant.parse(text).unwrap());
        game.play_all(&variant.parse_moves(moves).unwrap()).unwrap();
        assert_eq!(game.sowings().last().unwrap().ending, Some(ending));
    }
}

#[test]
fn a_grand_slam_is_marked_only_where_it_spares_a_row() {
    let slam = sow(Variant::Oware, "20,0,0,0,0,1,2/1,0,0,0,0,2,22/s", "6");
    assert_eq!(slam.steps.last(), Some(&Step::GrandSlam(north(Variant::Oware, 5))));
    assert_eq!(slam.captured(), 0);

    let quiet = sow(Variant::Oware, "20,0,0,0,0,1,2/1,0,0,0,0,2,22/s", "1");
    assert!(matches!(quiet.steps[..], [Step::Lift(..), Step::Drop(_)]));
}

#[test]
fn mangala_gives_the_last_stones_to_the_owner_of_the_empty_row() {
    let sowing = sow(Variant::Mangala, "20,1,2,0,0,0,0/0,0,0,0,0,1,24/s", "6");
    assert_eq!(Side::ALL.map(|side| sowing.swept(side)), [3, 0]);
    // The lift, the drop, and a forfeit for each pit that holds stones.
    assert_eq!(sowing.steps.len(), 4);
}

#[test]
fn three_stones_make_a_tuzdyk_or_say_why_not() {
    let [ninth, second] = [1, 8].map(|column| north(Variant::Toguz, column));
    for (text, step) in [
        ("20,1,1,1,1,1,1,1,2,1/1,1,1,1,1,1,1,1,3,20/s", Step::Tuzdyk(second)),
        ("20,1,1,x,1,1,1,1,2,1/1,1,1,1,1,1,1,1,3,20/s", Step::Barred(second, Bar::HasOne)),
        ("20,2,1,1,1,1,1,1,1,1/1,1,1,1,1,1,1,1,10,20/s", Step::Barred(ninth, Bar::NinthPit)),
        ("20,1,1,1,1,1,1,1,2,1/1,x,1,1,1,1,1,1,3,20/s", Step::Barred(second, Bar::SameNumber)),
    ] {
        assert_eq!(sow(Variant::Toguz, text, "9").steps.last(), Some(&step), "{text}");
    }
}

#[test]
fn giving_the_move_to_an_empty_row_ends_the_game() {
    let position = Variant::Oware.parse("20,0,0,0,0,0,0/1,0,0,0,0,3,20/s").unwrap();
    assert_eq!(position.with_mover(Side::North).notation(), "20,0,0,0,0,0,0/0,0,0,0,0,0,24/-");
}

#[test]
fn a_position_knows_its_game_and_lists_its_places_as_written() {
    for &variant in Variant::ALL {
        let after = sow(variant, &variant.start().notation(), "2").after;
        assert_eq!(after.variant(), variant);
        let counts: Vec<_> = after.places().map(|place| after.stones(place).to_string()).collect();
        assert_eq!(counts.join(",") + ",n", after.notation().replace('/', ","));
    }
}

#[test]
fn a_printed_position_reads_back_as_itself_in_every_game() {
    for &variant in Variant::ALL {
        let mut game = Game::new(Rules::default(), variant.start());
        while let Some(pit) = game.position().legal_pits().last() {
            let position = game.play(pit).unwrap().after;
            assert_eq!(Position::from_full_notation(&position.full_notation()), Ok(position));
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
    assert!(Variant::Mangala.parse(&Variant::Oware.start().to_string()).is_err());
}

#[test]
fn full_notation_needs_a_game_and_a_position_of_it() {
    let six_pits = Variant::Kalah.start();
    for (text, reason) in [
        (String::new(), "the name of a game"),
        (six_pits.to_string(), "the name of a game"),
        (format!("chess {six_pits}"), "the name of a game"),
        (format!("toguz {six_pits}"), "needs 10 numbers"),
        ("oware 4".into(), "two rows of 7 numbers"),
    ] {
        let error = Position::from_full_notation(&text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_game_ends_keeps_its_stones_and_reads_back_as_written(
        variant in prop::sample::select(Variant::ALL),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 64),
    ) {
        let mut game = Game::new(Rules::default(), variant.start());
        let total = |position: &Position| {
            position.places().map(|place| position.stones(place)).sum::<u8>()
        };
        for choice in choices.iter().cycle().take(5_000) {
            let pits: Vec<_> = game.position().legal_pits().collect();
            prop_assert_eq!(pits.is_empty(), game.position().mover().is_none());
            if pits.is_empty() {
                break;
            }
            let sowing = game.play(*choice.get(&pits)).unwrap();
            prop_assert_eq!(sowing.ending.is_some(), sowing.after.mover().is_none());
            prop_assert_eq!(total(&sowing.after), total(&sowing.before));
            prop_assert_eq!(variant.parse(&sowing.after.to_string()), Ok(sowing.after));
        }
        prop_assert_eq!(game.position().mover(), None);
        let mut replayed = Game::new(Rules::default(), variant.start());
        replayed.play_all(&variant.parse_moves(&game.notation()).unwrap()).unwrap();
        prop_assert_eq!(replayed, game);
    }
}
