//! Kalah's rules under every switch, and the notation of positions and moves.

use std::collections::HashSet;

use mancala_tui::engine::{
    CaptureStyle, Ending, Error, Game, LastStones, Pit, Place, Position, Preset, Rules, Ruleset,
    Side, Sowing, Variant, parse_moves,
};
use proptest::prelude::*;

use crate::cases::{Case, any_position, any_rules, seeded, table};

fn total(position: &Position) -> u8 {
    Place::all().map(|place| position.stones(place)).sum()
}

fn sow(rules: Rules, position: &str, pit: &str) -> Sowing {
    position.parse::<Position>().unwrap().sow(rules, pit.parse().unwrap()).unwrap()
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
fn a_position_needs_no_slash_if_it_has_every_number() {
    assert_eq!("0 4 4 4 4 4 4 4 4 4 4 4 4 0".parse(), Position::start(4));
    for text in ["0 4 4 4 4 4 4 4 4 4 4 4 4", "0 4 4 4 4 4 4 4 4 4 4 4 4 0 0"] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains("two rows of 7 numbers"), "{text}: {message}");
    }
}

#[test]
fn a_word_in_place_of_a_position_is_answered_with_an_example() {
    let message = "start".parse::<Position>().unwrap_err().to_string();
    assert!(message.ends_with("like 0,4,4,4,4,4,4/4,4,4,4,4,4,0/s"), "{message}");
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

#[test]
fn the_switches_combine_into_sixteen_rule_sets() {
    assert_eq!(Rules::all().count(), 16);
    assert_eq!(Rules::all().collect::<HashSet<_>>().len(), 16);
}

#[test]
fn four_rule_sets_have_names() {
    let presets = [
        ("kalah", true, Some(CaptureStyle::Standard), false),
        ("no-capture", true, None, false),
        ("avalanche", false, None, false),
        ("mankala", true, Some(CaptureStyle::OppositeOnly), true),
    ];
    for (name, simple_mode, capture, both_stores) in presets {
        let rules = Rules::default()
            .with_simple_mode(simple_mode)
            .with_capture(capture)
            .with_both_stores(both_stores);
        assert_eq!(rules.preset().map(Preset::name), Some(name));
    }
    assert_eq!(Rules::all().filter_map(Rules::preset).count(), presets.len());
}

#[test]
fn a_game_starts_with_one_to_ten_stones_a_pit() {
    for stones in [1, 10] {
        assert_eq!(Position::start(stones).unwrap().row_total(Side::North), 6 * stones);
    }
    for stones in [0, 11] {
        assert_eq!(Position::start(stones), Err(Error::StartStones(stones)));
        assert_eq!(Position::shuffled(stones, 1), Err(Error::StartStones(stones)));
    }
}

#[test]
fn a_pit_is_any_column_of_any_game_and_a_game_refuses_those_that_it_lacks() {
    assert!((0..=10).filter_map(Pit::new).eq(Variant::Toguz.pits()));
    let seventh = "7".parse().unwrap();
    assert_eq!(parse_moves("7"), Ok(vec![seventh]));
    assert_eq!(Ruleset::default().new_game().preview(seventh), Err(Error::NoSuchPit(seventh)));
    let refusal = Variant::Kalah.parse_moves("3-7").unwrap_err();
    assert_eq!(refusal.to_string(), r#""7" is not a pit; pits are 1 to 6"#);
}

#[test]
fn moves_read_the_same_however_they_are_separated() {
    let pits = [3, 6, 5].map(|number| Pit::new(number).unwrap());
    for text in ["3-6 5", "3, 6, 5", "365", "3–6—5"] {
        assert_eq!(parse_moves(text).unwrap(), pits, "{text}");
    }
}

#[test]
fn an_extra_move_belongs_to_the_same_turn() {
    let mut game = Game::new(Rules::default(), Position::start(4).unwrap());
    game.play_all(&parse_moves("36561").unwrap()).unwrap();
    assert_eq!(game.notation(), "3-6 5-6 1");
    let turns: Vec<_> = game.turns().map(|turn| (turn[0].side, turn.len())).collect();
    assert_eq!(turns, [(Side::South, 2), (Side::North, 2), (Side::South, 1)]);
}

#[test]
fn a_game_remembers_its_rules_and_its_start() {
    let rules = Preset::Mankala.rules();
    let start = Position::start(3).unwrap();
    let mut game = Game::new(rules, start);
    game.play(Pit::ALL[0]).unwrap();
    assert_eq!((game.rules(), game.start()), (rules, &start));
}

#[test]
fn a_margin_is_one_store_less_the_other() {
    let position: Position = "3,4,4,4,4,4,4/4,4,4,4,4,4,8/s".parse().unwrap();
    assert_eq!(Side::ALL.map(|side| position.margin(side)), [5, -5]);
}

#[test]
fn changing_the_mover_does_not_reopen_a_finished_game() {
    let start = Position::start(4).unwrap();
    assert_eq!(start.with_mover(Side::North).to_string(), "0,4,4,4,4,4,4/4,4,4,4,4,4,0/n");
    let finished: Position = "20,0,0,0,0,0,0/0,0,0,0,0,0,28/-".parse().unwrap();
    assert_eq!(finished.with_mover(Side::North), finished);
}

#[test]
fn a_capture_counts_the_landing_stone_only_if_it_is_banked() {
    let cases =
        [(Some(CaptureStyle::Standard), 6), (Some(CaptureStyle::OppositeOnly), 5), (None, 0)];
    for (capture, stones) in cases {
        let rules = Rules::default().with_capture(capture);
        assert_eq!(sow(rules, "0,1,5,1,1,1,1/1,0,2,0,0,0,0/s", "1").captured(), stones);
    }
}

#[test]
fn each_last_stone_that_falls_on_others_is_a_relay_in_avalanche() {
    let position = "0,1,1,1,1,1,1/1,1,0,1,0,0,0/s";
    assert_eq!(sow(Preset::Avalanche.rules(), position, "1").relays(), 2);
    assert_eq!(sow(Rules::default(), position, "1").relays(), 0);
}

#[test]
fn an_empty_row_ends_the_game_even_on_an_extra_move_and_the_other_goes_to_its_owner() {
    let sowing = sow(Rules::default(), "0,1,2,0,0,0,0/0,0,0,0,0,1,5/s", "6");
    assert_eq!(sowing.ending, Some(Ending::EmptyRow(Side::South)));
    assert!(!sowing.goes_again());
    assert_eq!(Side::ALL.map(|side| sowing.swept(side)), [0, 3]);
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
        prop_assert_eq!(total(&start), 12 * stones);
        prop_assert_eq!(start.store(Side::South), 0);
    }

    #[test]
    fn text_that_is_accepted_as_a_position_is_one(
        text in "([0-9]{1,3}[, /]){12,14}[0-9sn\\PC]{0,3}",
    ) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert!(total(&position) <= Position::MAX_STONES);
        }
    }
}

#[test]
fn under_the_other_endings_the_last_move_leads_where_the_model_says_and_reads_back() {
    for Case { rules, position, rest } in table(include_str!("../data/last-stones-moves.tsv")) {
        let after = position.sow(rules, rest[0].parse().unwrap()).unwrap().after;
        assert_eq!(after.to_string(), rest[1], "{rules:?} {position}");
        assert_eq!(after.to_string().parse(), Ok(after));
    }
}

#[test]
fn a_typed_position_with_an_empty_row_ends_as_the_rules_have_it() {
    let ended = |&ending: &LastStones| {
        let ruleset = Ruleset::Kalah(Rules::default().with_last_stones(ending));
        ruleset.parse("9,0,0,3,0,0,0/0,0,0,0,0,0,8/s").unwrap().margin(Side::South)
    };
    assert_eq!(Vec::from_iter(LastStones::ALL.iter().map(ended)), [-4, 2, -1]);
}
