//! Oware, Turkish Mangala and Toguz Kumalak: choosing them, and hearing their rules.

use mancala_tui::engine::Variant;

use crate::animation::{Mark, Speed};
use crate::app::events::{DiskRequest, Event};
use crate::app::screens::{Item, Screen};
use crate::app::testing::Rig;
use crate::settings::Setting;

const TUZDYKS: &str = "25,12,12,1,13,13,13,4,x,1/12,2,x,11,11,1,3,1,12,12/s";

/// The cases name their pits as their positions are written.
fn in_columns(variant: Variant, position: &str, speed: Speed) -> Rig {
    let mut rig = Rig::in_game(variant, position, speed);
    rig.app.context.settings.display.notation = crate::words::Notation::Columns;
    rig.send(Event::Tick);
    rig
}

#[test]
fn in_club_notation_a_digit_counts_in_the_movers_sowing_order() {
    for (variant, said) in
        [(Variant::Oware, "Player 2 sowed pit b"), (Variant::Toguz, "Player 2 sowed pit 2")]
    {
        let mut rig = Rig::in_game(variant, &variant.start().to_string(), Speed::Instant);
        assert!(rig.press("12").said().starts_with(said));
        assert_eq!(rig.game().notation(), format!("1 {}", variant.pits().len() - 1));
    }
}

fn at(variant: Variant, position: &str) -> Rig {
    in_columns(variant, position, Speed::Instant)
}

#[test]
fn the_menu_chooses_the_game_saves_it_and_starts_it() {
    assert_eq!(*Rig::at_menu().press("\n").game().start(), Variant::Kalah.start());
    let mut rig = Rig::at_menu();
    assert_eq!(*rig.press("↓↓←↑\n").game().start(), Variant::Toguz.start());
    assert!(
        rig.requests.iter().any(|it| matches!(it, DiskRequest::SaveSettings(_, Setting::Game)))
    );
    assert_eq!(rig.app.legends()[0].label(), "1-9");
    assert_eq!(rig.press("9").game().notation(), "9");
}

#[test]
fn another_game_offers_a_restart_and_kalahs_switches_do_not() {
    let mut rig = Rig::at_menu();
    let asks = |rig: &mut Rig| rig.play().offers_restart;
    assert!(!asks(rig.press("↓↓→→↑\n1s\n\x1b")));
    assert!(asks(rig.press("s").go_to(Setting::Game).press("→\x1b")));
    assert_eq!(*rig.press("\n").game().start(), Variant::Mangala.start());
}

#[test]
fn each_surprising_rule_is_marked_and_said_while_it_plays_and_afterwards() {
    use Variant::{Oware, Toguz};
    #[rustfmt::skip]
    let cases = [
        (Oware, "8,3,4,3,4,3,1/1,0,2,1,0,12,6/s", "6", Mark::Skipped, "skips the pit"),
        (Oware, "18,0,0,0,0,1,2/1,2,0,1,2,2,19/s", "6", Mark::Spared, "Grand slam!"),
        (Toguz, "9,4,4,4,4,4,4,4,4,2/4,4,4,4,4,4,4,4,2,9/s", "9", Mark::Tuzdyk, "Pit 9 is now \
            Player 1's tuzdyk"),
        (Toguz, "9,2,4,4,4,4,4,4,4,4/4,4,4,4,4,4,4,4,10,9/s", "9", Mark::Spared, "the last pit \
            of a row"),
        (Toguz, "9,4,4,x,4,4,4,4,4,2/4,4,4,4,4,4,4,4,2,9/s", "9", Mark::Spared, "has one already"),
        (Toguz, "9,4,4,4,4,4,4,4,4,2/x,4,4,4,4,4,4,4,2,9/s", "9", Mark::Spared, "as far along"),
        (Toguz, TUZDYKS, "2", Mark::End, "Player 2's tuzdyk took 1 stone."),
    ];
    for (variant, position, pit, mark, words) in cases {
        let mut rig = in_columns(variant, position, Speed::Normal);
        let shows = |rig: &Rig| {
            rig.said().contains(words) && rig.view().frame.marks.iter().any(|it| it.1 == mark)
        };
        assert!(!shows(rig.press(pit)), "{words}: too soon");
        while !shows(&rig) {
            rig.tick(50);
            assert!(rig.view().frame.is_in_motion, "{words}: not shown in time");
        }
        assert!(shows(rig.settle()), "{words}: {}", rig.said());
    }
}

#[test]
fn a_pit_that_would_starve_the_opponent_is_refused_with_the_reason() {
    let mut rig = at(Variant::Oware, "20,0,0,0,0,0,0/1,3,0,0,2,6,16/s");
    assert!(rig.said().contains("you must give them stones"));
    assert!(rig.press("1").said().contains("give them stones. Pit 1 falls short."));
    assert!(rig.game().sowings().is_empty());
}

#[test]
fn each_ending_says_why_and_who_gets_the_last_stones() {
    use Variant::{Mangala, Oware, Toguz};
    #[rustfmt::skip]
    let cases = [
        (Mangala, "20,2,1,3,2,1,2/0,0,0,0,0,1,15/s", "6", "Player 1's row is empty, so Player 1 \
            takes the last 11 stones."),
        (Oware, "22,1,0,0,0,0,0/1,0,0,0,0,0,24/n", "1", "No pit reaches the empty row, so Player \
            1 keeps the last 2 stones."),
        (Oware, "18,3,0,0,0,0,1/1,0,0,0,0,1,24/s", "6", "Player 1 has over half the stones. Each \
            keeps their own row."),
        (Toguz, "80,0,0,0,0,0,0,0,0,0/1,1,0,0,0,0,0,0,0,80/s", "1", "Player 2's row is empty, so \
            Player 1 keeps the last 2 stones."),
    ];
    for (variant, position, pits, words) in cases {
        let mut rig = at(variant, position);
        assert!(rig.press(pits).said().starts_with(words), "{}", rig.said());
        assert!(rig.view().outcome.is_some());
    }
}

#[test]
fn a_repetition_is_previewed_and_then_explained() {
    let mut rig = at(Variant::Oware, "23,1,0,0,0,0,0/0,0,0,0,0,1,23/s");
    assert!(rig.press(&"\n".repeat(11)).said().contains("end the game by repeating a position"));
    assert!(rig.press("\n").said().starts_with("This position came up twice"));
}

#[test]
fn a_position_with_tuzdyks_can_be_typed_or_pasted_for_analysis() {
    let mut typed = Rig::at_menu();
    let mut pasted = Rig::at_menu();
    typed.open(Item::Analysis).press("s").go_to(Setting::Game).press("←\x1b").press(TUZDYKS);
    pasted.open(Item::Analysis).send(Event::Paste(TUZDYKS.into()));
    for mut rig in [typed, pasted] {
        let Some(Screen::Analysis(analysis)) = rig.press("\n").app.screens().last() else {
            panic!("the position was refused")
        };
        assert_eq!(analysis.board.position().notation(), TUZDYKS);
    }
}

#[test]
fn the_help_gives_the_rules_of_the_game_on_the_board() {
    let mut rig = at(Variant::Toguz, TUZDYKS);
    let Some(Screen::Help(help)) = rig.press("?").app.screens().last() else { panic!("no help") };
    assert!(help.paragraphs.iter().any(|(heading, _)| *heading == "Tuzdyk"));
}
