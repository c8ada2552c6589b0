use mancala_tui::engine::{Error, Game, Pit, Place, Position, Rules, Side, parse_moves};
use proptest::prelude::*;

use crate::cases::{Case, any_position, any_rules, seeded, table};

fn total(position: &Position) -> u8 {
    Place::all().map(|place| position.stones(place)).sum()
}

fn check_moves(cases: Vec<Case>) {
    for Case { rules, position, rest } in cases {
        let after = position.sow(rules, rest[0].parse().unwrap()).unwrap().after;
        assert_eq!(after.to_string(), rest[1], "{rules:?} {position} {rest:?}");
    }
}

#[test]
fn moves_that_other_programs_get_wrong_are_right() {
    check_moves(table(include_str!("../data/edges.tsv")));
}

#[test]
fn moves_are_right_under_every_rule_set() {
    check_moves(table(include_str!("../data/moves.tsv")));
}

#[test]
fn the_number_of_move_sequences_is_right() {
    fn count(rules: Rules, position: &Position, counts: &mut [u64]) {
        let Some((here, deeper)) = counts.split_first_mut() else { return };
        for pit in position.legal_pits() {
            *here += 1;
            count(rules, &position.sow(rules, pit).unwrap().after, deeper);
        }
    }
    for Case { rules, position, rest } in table(include_str!("../data/perft.tsv")) {
        let expected: Vec<u64> = rest[0].split(',').map(|count| count.parse().unwrap()).collect();
        let mut counts = vec![0; expected.len()];
        count(rules, &position, &mut counts);
        assert_eq!(counts, expected, "{rules:?}");
    }
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    for text in [
        "0,4,4,4,4,4,4/4,4,4,4,4,4,0",
        " 0 4 4 4 4 4 4 / 4 4 4 4 4 4 0 / S\r\n",
        "\u{feff}0, 4, 4, 4, 4, 4, 4/4, 4, 4, 4, 4, 4, 0 south",
    ] {
        assert_eq!(text.parse(), Position::start(4), "{text:?}");
    }
}

#[test]
fn a_bad_position_says_why() {
    for (text, cause) in [
        ("0,4,4,4,4,4/4,4,4,4,4,4,0/s", "the top row needs 7 numbers"),
        ("0,4,4,4,4,4,4/4,4,-4,4,4,4,0/s", "is not a number of stones"),
        ("0,4,4,4,4,4,4/4,4,4,4,4,4,0/x", "the mover is s, n or -"),
        ("0,4,4,4,4,4,4/4,4,4,4,4,4,73/s", "at most 120 stones"),
        ("0,4,4,4,4,4,4/4,4,4,4,4,4,0/-", "both rows hold stones"),
        ("", "two rows of 7 numbers"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn an_illegal_move_is_an_error_that_says_which() {
    let mut game = Game::new(Rules::default(), Position::start(4).unwrap());
    let error = game.play_all(&parse_moves("3-3").unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "move 2: pit 3 is empty");

    let finished: Position = "20,0,0,0,0,0,0/1,2,3,0,0,0,22/s".parse().unwrap();
    assert_eq!(finished.to_string(), "20,0,0,0,0,0,0/0,0,0,0,0,0,28/-");
    assert_eq!(finished.sow(Rules::default(), Pit::ALL[0]).unwrap_err(), Error::GameOver);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_game_conserves_stones_and_its_notation_round_trips(
        rules in any_rules(),
        start in any_position(120),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..60),
    ) {
        let mut game = Game::new(rules, start);
        for choice in choices {
            let pits: Vec<_> = game.position().legal_pits().collect();
            if !pits.is_empty() {
                let after = game.play(*choice.get(&pits)).unwrap().after;
                prop_assert_eq!(total(&after), total(&start));
                prop_assert_eq!(after.to_string().parse(), Ok(after));
            }
        }
        let mut replayed = Game::new(rules, start);
        replayed.play_all(&parse_moves(&game.notation()).unwrap()).unwrap();
        prop_assert_eq!(replayed.position(), game.position());
        while game.undo().is_some() {}
        prop_assert_eq!(game.position(), &start);
    }

    #[test]
    fn a_shuffled_start_is_alike_for_both_players(stones in 1..=10_u8, seed: u64) {
        let start = Position::shuffled(stones, seed).unwrap();
        let counts: Vec<_> = Place::all().map(|place| start.stones(place)).collect();
        prop_assert_eq!(&counts[..7], &counts[7..]);
        prop_assert_eq!((total(&start), start.store(Side::South)), (12 * stones, 0));
    }

    #[test]
    fn text_that_is_accepted_as_a_position_is_one(text in "([0-9]{1,3}[, /]){12,14}[0-9sn\\PC]{0,3}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert!(total(&position) <= Position::MAX_STONES);
        }
    }
}
