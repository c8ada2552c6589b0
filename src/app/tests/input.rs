//! Only a deliberate press makes a move, on any keyboard.

use super::*;
use crate::settings::Themes;

#[test]
fn enter_held_on_the_menu_starts_a_game_and_sows_nothing() {
    for (delay, interval) in [(30, 30), (250, 33), (500, 90), (660, 40)] {
        let mut rig = Rig::at_menu();
        rig.press("\n").press_every(delay, "\n").press_every(interval, &"\n".repeat(30));
        assert_eq!(rig.settle().game().notation(), "", "{delay} ms, then every {interval}");
        assert_eq!(rig.press("\n").game().notation(), "3");
    }
}

#[test]
fn a_key_that_bounces_moves_for_one_player_only() {
    for speed in [Speed::Instant, Speed::Normal] {
        let mut rig = Rig::playing(Opponent::Person, speed, None);
        assert_eq!(rig.press_every(150, "555").settle().game().notation(), "5");
    }
}

#[test]
fn quick_deliberate_play_loses_no_move() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    assert_eq!(rig.press_every(20, "361").game().notation(), "3-6 1");
    assert_eq!(rig.press_every(300, "1").press_every(20, "2").game().notation(), "3-6 1 1 2");
    assert_eq!(rig.press_every(300, "2").settle().game().notation(), "3-6 1 1 2 2");
}

#[test]
fn a_double_click_on_the_menu_sows_nothing() {
    let mut rig = Rig::at_menu();
    let at = (40, 14);
    let pit = Some(Action::Pit(Choice::Click(Place::Pit(Side::South, Pit::ALL[2]))));
    rig.send(Event::Click(Some(Action::Open(1)), at));
    rig.tick(200);
    rig.send(Event::Click(pit, at));
    assert_eq!(rig.game().notation(), "");
    rig.tick(600);
    rig.send(Event::Click(pit, at));
    assert_eq!(rig.game().notation(), "3");
}

#[test]
fn a_position_pasted_with_tabs_or_on_two_lines_is_the_same_as_typed() {
    for pasted in
        ["0\t1\t2\t3\t4\t5\t6\t6\t5\t4\t3\t2\t1\t0\tn", "0 1 2 3 4 5 6\r6 5 4 3 2 1 0\r\nn\n"]
    {
        let mut rig = Rig::at_menu();
        rig.open(Item::Analysis).send(Event::Paste(pasted.into()));
        let position = rig.press("\n").app.board().unwrap().position();
        assert_eq!(position.to_string(), "0,1,2,3,4,5,6/6,5,4,3,2,1,0/n");
    }
}

#[test]
fn enter_sows_the_hinted_pit_in_a_lesson() {
    let mut rig = Rig::at_menu();
    assert_eq!(
        rig.open(Item::Lessons).press("\nt\n").app.context.progress.lessons_done,
        ["sowing"]
    );
}

#[test]
fn the_users_keys_sow_and_the_key_bar_and_the_sentences_name_them() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let pits = "яюэьыъ".chars().zip(1..).map(|(key, pit)| format!("pit_{pit} = '{key}'\n"));
    std::fs::write(&file, format!("[keys]\nundo = 'г'\n{}", pits.collect::<String>())).unwrap();
    let settings = settings::load(file.path(), &Themes::default()).0;
    let mut rig =
        Rig::starting(Context::new(settings, Themes::default(), 1), Opponent::Person, None);
    let labels: Vec<_> = rig.app.legends().iter().map(keys::Legend::label).collect();
    assert_eq!((labels[0].as_str(), labels[5].as_str()), ("яюэьыъ", "г"));
    assert!(rig.said().contains("Press one of яюэьыъ"));
    assert_eq!(rig.press("Ю").settle().press("u1").game().notation(), "2");
    assert_eq!(rig.press("г").game().notation(), "");
}

#[test]
fn a_key_that_does_nothing_is_pointed_out_until_the_next_one() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
    assert_eq!(rig.press("é").app.dead_key(), Some(Key::Char('é')));
    assert_eq!(rig.press("1").app.dead_key(), None);
    assert_eq!(rig.press("é").app.dead_key(), None, "it skipped the sowing");
}

#[test]
fn a_board_sows_none_of_the_keys_that_come_together_and_says_so() {
    for keys in ["3612", "36", "→\n", "333333", "3 "] {
        let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
        assert_eq!(rig.press_together(keys).game().notation(), "", "{keys}");
        assert!(rig.said().contains("nothing was sown"), "{keys}");
    }
}

#[test]
fn keys_that_come_together_are_obeyed_unless_they_are_text() {
    let mut rig = Rig::at_menu();
    rig.press_together("↓\n\n").press("361");
    assert_eq!(rig.press_together("uu").game().notation(), "3");
    rig.press_together("Good game! Quit now?\n");
    assert!(!rig.has_quit && rig.current().outcome().is_none());
    assert!(rig.said().contains("not taken for keys"));
}

#[test]
fn a_count_on_the_phones_board_is_corrected_among_keys_that_come_together() {
    let mut rig = Rig::at_menu();
    rig.open(Item::Phone).press_together("\nBo\n0 5⌫4 4 4 4 4 4 3 5 4 4 4 4 0\n");
    assert_eq!(rig.app.board().unwrap().position().to_string(), "0,3,5,4,4,4,4/4,4,4,4,4,4,0/s");
}
