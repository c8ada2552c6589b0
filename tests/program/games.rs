//! Whole games on the full screen.

use std::fs;

use mancala_tui::engine::{Game, Position, Rules, Side, parse_moves};

use crate::home::Home;
use crate::pty::Pty;

const DOWN: &str = "\x1b[B";

fn instant_home() -> Home {
    let home = Home::new();
    home.write("config.toml", "[display]\nspeed = 'instant'\n");
    home
}

fn saved_game(home: &Home) -> Game {
    let mut game = Game::new(Rules::default(), Position::start(4).unwrap());
    game.play_all(&parse_moves(&home.saved_moves()[0]).unwrap()).unwrap();
    game
}

#[test]
fn a_whole_game_against_the_cpu_from_the_menu() {
    let home = instant_home();
    let mut pty = Pty::start(&home, "");
    pty.wait_for("Start here").press("\r").play_out();
    assert_eq!(pty.press("q").finish(), 0);
    let end = *saved_game(&home).position();
    assert_eq!(end.mover(), None);
    let score = format!("You {}, CPU {}", end.store(Side::South), end.store(Side::North));
    assert!(pty.text().contains(&score), "{}", pty.text());
}

#[test]
fn a_whole_hot_seat_game_and_a_rematch() {
    let home = instant_home();
    let mut pty = Pty::start(&home, "play --two-player");
    pty.play_out();
    let screen = pty.text();
    pty.press("n").wait_for("Get the most stones").press("q").finish();
    let winner = if saved_game(&home).position().margin(Side::South) > 0 { 1 } else { 2 };
    assert!(screen.contains(&format!("Player {winner} wins!")), "{screen}");
}

#[test]
fn simple_mode_and_capture_mode_change_play_and_are_saved() {
    let arguments = "play --two-player --position 0,4,4,4,4,4,4/1,0,1,2,4,4,0/s";
    for (row, key, usual, changed, setting) in [
        (0, "3", "sowed pit 3.", "sowed pit 3, picked up", "simple_mode = false"),
        (1, "1", "captured 5", "sowed pit 1.", "capture_mode = false"),
    ] {
        let home = instant_home();
        let mut pty = Pty::start(&home, arguments);
        pty.wait_for("turn").press(key).wait_for(usual);
        pty.press(&format!("s{}\rs", DOWN.repeat(row))).wait_for("New rules").press("q").finish();
        assert!(fs::read_to_string(home.path("config.toml")).unwrap().contains(setting));
        Pty::start(&home, arguments).wait_for("turn").press(key).wait_for(changed);
    }
}

#[test]
fn harder_cpu_changes_the_cpus_moves() {
    let moves = |keys: &str, level: &str| {
        let home = instant_home();
        let mut pty = Pty::start(&home, "play --seed 1");
        pty.wait_for("turn").press(keys).wait_for(level).play_out();
        pty.press("q").finish();
        home.saved_moves()
    };
    assert_eq!(moves("", "(easy)"), moves("", "(easy)"));
    assert_ne!(moves("", "(easy)"), moves(&format!("s{DOWN}{DOWN}\rs"), "(hard)"));
}

#[test]
fn a_click_sows_a_pit_and_the_menu_continues_the_game() {
    let home = Home::new();
    let mut pty = Pty::start(&home, "play --two-player");
    pty.wait_for("turn").press("\x1b[<0;35;15M").wait_for("go again!").press("q").finish();
    assert!(pty.text().contains("mancala play --resume"));
    Pty::start(&home, "").wait_for("Continue").press("\r").wait_for("Player 1 sowed pit 3");
}

#[test]
fn lose_a_game_review_it_and_retry_the_mistake() {
    let home = instant_home();
    let mut pty =
        Pty::start(&home, "play --position 22,0,0,0,0,3,0/0,0,0,1,0,2,20/s --level master");
    pty.wait_for("Your turn").press("6").wait_for(" 21 ");
    pty.play_out();
    pty.wait_for("Tembo wins this time.")
        .press("vv")
        .wait_for("gave up 10 stones and turned a win");
    pty.press("\r").wait_for("Find the best move").press("6").wait_for("Not that one");
    pty.press("\r4").wait_for("That's the best move!").press("q").finish();
    assert_eq!(home.saved_moves(), ["6 5 4 6"], "the lost game, whole and alone");
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_against_master_and_its_review_fit_under_an_address_limit() {
    // The emulator itself needs more than that.
    if crate::home::emulator().is_some() {
        return;
    }
    let home = instant_home();
    let mut limited = crate::pty::command(&home, "sh", "-c");
    limited.args([r#"ulimit -v 200000 && exec "$0" "$@""#, crate::home::program()]);
    limited.args("play --position 22,0,0,0,0,3,0/0,0,0,1,0,2,20/s --level master".split(' '));
    let mut pty = Pty::spawn(limited);
    pty.wait_for("Your turn").press("6").wait_for(" 21 ").play_out();
    assert_eq!(pty.press("vv").wait_for("gave up 10").press("q").finish(), 0);
}
