//! Games that go by lines of text.

use crate::home::{Home, Run};

/// Enough tries to get through any turn.
fn any_turn() -> String {
    "1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(30)
}

fn code(run: &Run) -> Option<String> {
    Some(run.output.lines().find_map(|it| it.strip_prefix("mancala open "))?.into())
}

fn open(home: &Home, code: &str, input: &str) -> Run {
    home.run(&format!("open {code} --plain"), input)
}

#[test]
fn two_games_at_once_each_go_on_in_one_file_to_their_end() {
    let homes = [Home::new(), Home::new()];
    let start =
        |flags| code(&homes[0].run(&format!("play --by-message --plain {flags}"), &any_turn()));
    let mut codes = ["--stones 3 --shuffled", "--game mangala --first opponent"].map(start);
    for home in homes.iter().cycle().skip(1).take(200) {
        for it in &mut codes {
            *it = it.take().and_then(|it| code(&open(home, &it, &any_turn())));
        }
    }
    assert_eq!((codes, homes[0].saved_moves().len()), ([None, None], 2));
    assert_eq!(homes[0].saved_moves(), homes[1].saved_moves());
}

#[test]
fn a_damaged_an_old_an_own_and_a_rewritten_code_each_say_so_and_change_nothing() {
    let [ama, kofi, cheat] = [(); 3].map(|()| Home::new());
    let first = code(&ama.run("play --by-message --plain", "1\n")).unwrap();
    let [second, other] = [(&kofi, "1\n"), (&cheat, "2\n")]
        .map(|(home, pit)| code(&open(home, &first, pit)).unwrap());
    let third = code(&open(&ama, &second, "6\n")).unwrap();
    let before = ama.saved_moves();
    for (text, cause) in [
        (&third[..third.len() - 2], "damaged"),
        (&second, "an old one"),
        (&third, "your own"),
        (&other, "rewrites earlier moves"),
    ] {
        let run = open(&ama, text, "2\n");
        assert!(run.status == Some(2) && run.errors.contains(cause), "{run:?}");
    }
    assert_eq!(ama.saved_moves(), before);
    let resigned = code(&open(&kofi, &third, "resign\n")).unwrap();
    assert!(open(&kofi, &third, "").errors.contains(&resigned), "the last line can be had again");
    assert!(open(&ama, &resigned, "").output.contains("Player 2 resigned, so you win"));
}

#[test]
fn a_turn_made_on_a_second_computer_is_taken_by_the_first_and_told() {
    let [desk, laptop, kofi] = [(); 3].map(|()| Home::new());
    let first = code(&desk.run("play --by-message --plain", "1\n")).unwrap();
    let second = code(&open(&kofi, &first, "1\n")).unwrap();
    let third = code(&open(&laptop, &second, "6\n")).unwrap();
    let fourth = code(&open(&kofi, &third, "2\n")).unwrap();
    let run = open(&desk, &fourth, "");
    assert!(
        run.errors.contains("you sowing pit 6, which you did not do on this computer"),
        "{run:?}"
    );
    assert_eq!(desk.saved_moves(), kofi.saved_moves());
}

#[test]
fn a_chats_signature_after_a_code_is_no_flag() {
    let first = code(&Home::new().run("play --by-message --plain", "1\n")).unwrap();
    for text in ["CODE -Ama --plain", "--plain CODE -- Ama", "CODE --Ama -hugs --plain --name Kofi"]
    {
        let run = Home::new().run(&format!("open {}", text.replace("CODE", &first)), "1\n");
        assert!(code(&run).is_some(), "{text}: {run:?}");
    }
}
