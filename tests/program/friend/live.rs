//! Two real programs, over loopback.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use super::player::Player;
use super::proxy::{self, Harm};
use crate::home::{Home, eventually};
#[cfg(unix)]
use crate::pty::Pty;

fn play_out(host: Player, guest: Player) -> [String; 2] {
    let other = thread::spawn(|| guest.play_out());
    [host.play_out(), other.join().unwrap()]
}

fn assert_same_finished_game(homes: &[Home; 2], said: [String; 2]) {
    assert_eq!(homes[0].saved_moves(), homes[1].saved_moves());
    assert_eq!(homes[0].saved_moves().len(), 1);
    for text in said {
        assert!(text.contains("To review it"), "{text}");
    }
}

#[test]
fn every_game_is_played_to_its_end_and_saved_alike() {
    for flags in [
        "--rules avalanche --first opponent",
        "--game oware",
        "--game mangala --clock 15+5",
        "--game toguz",
    ] {
        let homes = [Home::new(), Home::new()];
        let (host, address, code) = Player::host(&homes[0], &format!("--name Ama {flags}"));
        let said =
            play_out(host, Player::start(&homes[1], &format!("join {address}/{code} --name Kofi")));
        assert!(
            said[0].contains("Kofi sowed pit")
                && said[1].contains("Bottom row: Kofi. Top row: Ama.")
        );
        assert_same_finished_game(&homes, said);
    }
}

#[test]
fn a_line_that_delays_cuts_repeats_and_garbles_loses_no_move() {
    let homes = [Home::new(), Home::new()];
    let (host, address, code) = Player::host(&homes[0], "--game oware");
    // All before the last move, whose receipt nothing would send again.
    let address = proxy::start(&address, |piece| match piece {
        15 | 60 => Harm::Cut,
        30 | 75 => Harm::Repeat,
        45 | 90 => Harm::Garble,
        _ => Harm::Delay(Duration::from_millis(piece as u64 % 9)),
    });
    let said = play_out(host, Player::start(&homes[1], &format!("join {address}/{code}")));
    assert!(said[1].matches("is not connected").count() >= 3, "{}", said[1]);
    assert_same_finished_game(&homes, said);
}

#[test]
fn a_line_that_goes_silent_is_noticed() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let address =
        proxy::start(&address, |piece| if piece < 12 { Harm::None } else { Harm::Swallow });
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    guest.wait_for("is not connected");
    host.wait_for("is not connected");
}

#[test]
fn either_program_can_be_killed_and_the_game_taken_up() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let join = format!("join {address}/{code}");
    let mut guest = Player::start(&homes[1], &join);
    host.say("1");
    guest.wait_for("sowed pit 1");
    guest.say("1");
    host.wait_for("Player 2 sowed pit 1");
    drop(guest);
    let mut guest = Player::start(&homes[1], &join);
    guest.wait_for("Trying again");
    drop(host);
    let said = play_out(Player::start(&homes[0], "play --resume"), guest);
    assert!(homes[0].saved_moves()[0].starts_with("1 6 "));
    assert_same_finished_game(&homes, said);
}

#[test]
fn strangers_neither_end_the_wait_nor_take_the_seat() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let knock = || {
        let noise = [
            &b"GET / HTTP/1.1\r\n\r\n"[..],
            &[0xff; 1 << 20],
            b"mancala 002\n\xff\xff",
            b"mancala 001\n",
        ];
        for bytes in noise {
            drop(TcpStream::connect(&address).unwrap().write_all(bytes));
        }
        let wrong = Home::new().run(&format!("join {address}/0000-0000-0000-0000 --plain"), "");
        assert!(wrong.errors.contains("The code is wrong") && wrong.status == Some(2), "{wrong:?}");
        Vec::from_iter((0..140).map(|_| TcpStream::connect(&address).unwrap()))
    };
    let _silent = knock();
    let guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    host.wait_for("You play");
    let _silent = knock();
    let third = Home::new().run(&format!("join {address}/{code} --plain"), "");
    assert!(third.errors.contains("already has two players"), "{third:?}");
    let said = play_out(host, guest);
    assert!(!said[0].contains("is not connected"), "{}", said[0]);
    assert_same_finished_game(&homes, said);
}

#[test]
fn a_failed_call_says_why_and_offers_play_by_message() {
    for (greeting, cause) in
        [("mancala 001\n", "another version"), ("SSH-2.0-OpenSSH\r\n", "not a game of Mancala")]
    {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let greet = |mut it: TcpStream| it.write_all(greeting.as_bytes()).map(|()| it);
        let server =
            thread::spawn(move || Vec::from_iter(listener.incoming().flatten().take(3).map(greet)));
        let errors =
            Home::new().run(&format!("join {address}/0000-0000-0000-0000 --plain"), "").errors;
        assert!(errors.contains(cause) && errors.contains("by message"), "{errors}");
        drop(server);
    }
}

#[test]
fn both_agree_on_a_fallen_flag_whatever_the_delay() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "--clock 0.01+0");
    let address = proxy::start(&address, |_| Harm::Delay(Duration::from_millis(200)));
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    // No clock runs before both have moved, and after that nobody has to be quick.
    host.say("1");
    guest.say("1").wait_for("Player 1 ran out of time, so you win");
    host.wait_for("You ran out of time, so Player 2 wins");
    assert_both_hold(&homes, "ended = \"south out of time\"");
}

fn holds(home: &Home, text: &str) -> bool {
    let read = |file| std::fs::read_to_string(file).ok();
    home.game_files().first().and_then(read).is_some_and(|it| it.contains(text))
}

fn assert_both_hold(homes: &[Home; 2], line: &str) {
    assert!(eventually(|| homes.iter().all(|home| holds(home, line))), "{line}");
}

#[test]
fn an_ending_made_while_the_friend_is_away_is_delivered_by_resuming() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    host.say("1");
    // Each is killed, which would cut off a save that is under way.
    assert!(eventually(|| holds(&homes[1], "moves = \"1\"")));
    drop(guest);
    host.wait_for("is not connected");
    host.say("resign").wait_for("You resigned");
    assert!(eventually(|| holds(&homes[0], "resigned")));
    drop(host);
    let [host, guest] = homes.each_ref().map(|home| Player::start(home, "play --resume"));
    assert_same_finished_game(&homes, play_out(host, guest));
    assert_both_hold(&homes, "ended = \"south resigned\"");
    assert!(homes[0].run("play --resume --plain", "").errors.contains("no unfinished game"));
}

#[test]
fn a_second_copy_of_the_program_is_kept_out_of_an_open_game_and_leaves_no_file() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "--clock 15+5");
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    host.say("1");
    guest.wait_for("sowed pit 1");
    guest.say("1");
    host.wait_for("Player 2 sowed pit 1");
    for home in &homes {
        let second = home.run("play --resume --plain", "");
        assert!(second.errors.contains("open in another window"), "{second:?}");
    }
    host.say("2");
    assert_same_finished_game(&homes, play_out(host, guest));
}

#[test]
fn a_match_is_played_to_its_end_with_the_start_alternating() {
    let homes = [Home::new(), Home::new()];
    let (host, address, code) = Player::host(&homes[0], "--name Ama --stones 2 --match 3");
    let guest = Player::start(&homes[1], &format!("join {address}/{code} --name Kofi"));
    for said in play_out(host, guest) {
        assert!(said.contains("Game 3 of 3") && said.contains(" the match"), "{said}");
    }
    assert_eq!(homes[0].saved_moves(), homes[1].saved_moves());
    let records = homes[0].run("export", "").output;
    let souths: Vec<_> = records.lines().filter(|line| line.starts_with("[South")).collect();
    assert_eq!(souths, ["[South \"Ama\"]", "[South \"Kofi\"]", "[South \"Ama\"]"]);
}

#[test]
fn an_import_or_an_export_carries_neither_the_seat_nor_the_code() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    host.say("1");
    guest.wait_for("sowed pit 1");
    let file = homes[0].game_files().remove(0);
    let stranger = Home::new();
    assert_eq!(stranger.run(&format!("import {}", file.display()), "").status, Some(0));
    let copy = stranger.game_files().remove(0);
    for text in [std::fs::read_to_string(copy).unwrap(), homes[0].run("export", "").output] {
        assert!(!text.contains(&code.replace('-', "")) && !text.contains("friend"), "{text}");
    }
    assert!(stranger.run("play --resume --plain", "").errors.contains("no unfinished game"));
    assert!(homes[0].run("review", "").errors.contains("is not over"));
}

#[cfg(unix)]
#[test]
fn two_full_screens_play_a_game_and_a_move_arrives_under_the_help() {
    let homes = [Home::new(), Home::new()];
    let mut host =
        Pty::start(&homes[0], "host --listen 127.0.0.1:0 --speed instant --stones 1 --name Ama");
    let screen = host.wait_for("mancala join 127").text();
    let line = screen.lines().find(|it| it.contains("mancala join")).unwrap().trim().to_owned();
    let mut guest = Pty::start(&homes[1], "");
    guest
        .wait_for("Two players")
        .press(&format!("\x1b[200~{line}\x1b[201~"))
        .wait_for("Your name")
        .press("Kofi\r")
        .wait_for("You play Ama");
    guest.press("+").press("+").wait_for("instant").press("?").wait_for("How to play");
    host.wait_for("Your turn").press("1");
    guest.wait_for("Ama sowed pit 1").press("\x1b");
    let play = |mut pty: Pty| {
        let mut before = String::new();
        for key in [" ", "\r"].into_iter().cycle().take(100) {
            before = pty
                .wait_until(|it| {
                    it != before && (it.contains("▲ Your turn") || it.contains("rematch"))
                })
                .text();
            if before.contains("rematch") {
                break;
            }
            pty.press(key);
        }
        pty
    };
    let other = thread::spawn(move || play(guest));
    for mut pty in [play(host), other.join().unwrap()] {
        assert_eq!(pty.press("q").finish(), 0);
    }
    assert_eq!(homes[0].saved_moves(), homes[1].saved_moves());
}

#[test]
fn plain_mode_tells_each_answer_when_it_comes() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) = Player::host(&homes[0], "");
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    for (answer, told) in [("no", "Player 2 says no."), ("yes", "are now on for both")] {
        host.say("hint");
        guest.wait_for("asks to allow hints");
        guest.say(answer);
        host.wait_for(told);
    }
    host.say("resign");
    guest.wait_for("Player 1 resigned, so you win");
    assert_eq!(host.play_out().matches("says no").count(), 1);
}

#[test]
fn finish_finishes_a_decided_game_though_a_draw_is_on_offer() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address, code) =
        Player::host(&homes[0], "--position 5,2,2,2,2,2,2/1,1,1,1,1,2,24/s");
    let mut guest = Player::start(&homes[1], &format!("join {address}/{code}"));
    host.say("6").wait_for("sowed pit 6");
    guest.wait_for("sowed pit");
    guest.say("draw");
    host.wait_for("offers a draw");
    host.say("finish").wait_for("You win");
    guest.wait_for("wins this time");
}
