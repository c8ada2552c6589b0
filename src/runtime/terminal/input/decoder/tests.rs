use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use proptest::prelude::*;

use super::*;

const SEQUENCES: [&str; 10] = [
    "\x1b[<35;42;16M",
    "\x1b[<0;42;16m",
    "\x1b[67;42;16M",
    "\x1b[MC12",
    "\x1b[MC\x001",
    "\x1b[A",
    "\x1bOB",
    "\x1b[1;5C",
    "\x1b[I",
    "\x1b[[A",
];

/// Each with what is passed on of it.
const REPLIES: [(&str, &str); 15] = [
    ("\x1b]11;rgb:1111/2222/3333\x07", "]11;rgb:1111/2222/3333"),
    ("\x1b]lÜber 1\x1b\\", "]lÜber 1"),
    ("\x1bP>|name 1.2\x1b\\", "P>|name 1.2"),
    ("\x1bP\x1b\\", "P"),
    ("\x1b_Gi=31;OK\x1b\\", "_Gi=31;OK"),
    ("\x1b^12\x1b\\", "^12"),
    ("\x1bX12\x1b\\", "X12"),
    ("\x1b[?2026;2$y", "[?2026;2$y"),
    ("\x1b[4;2$y", "[4;2$y"),
    ("\x1b[1;2R", "[1;2R"),
    ("\x1b[6;20;10t", "[6;20;10t"),
    ("\x1b[?62;4c", "[?62;4c"),
    ("\x1b[?1;0;256S", "[?1;0;256S"),
    ("\x1b[0n", "[0n"),
    ("\x1b[2 q", "[2 q"),
];

/// What comes of bursts that each have `gap` behind them.
fn inputs(bursts: &[&[u8]], gap: Duration) -> Vec<Input> {
    let mut decoder = Decoder::default();
    let mut inputs = Vec::new();
    for (count, burst) in (0..).zip(bursts) {
        inputs.extend(decoder.feed(burst, gap * count));
        if decoder.patience().is_some_and(|patience| patience <= gap) {
            inputs.extend(decoder.hear_silence());
        }
    }
    inputs
}

/// The same, without the replies.
fn decoded(bursts: &[&[u8]], gap: Duration) -> Vec<Event> {
    let event = |input| if let Input::Event(event) = input { Some(event) } else { None };
    inputs(bursts, gap).into_iter().filter_map(event).collect()
}

/// The events of bursts that each have a long pause behind them.
fn typed(bursts: &[&str]) -> Vec<Event> {
    let bursts: Vec<_> = bursts.iter().map(|burst| burst.as_bytes()).collect();
    decoded(&bursts, Duration::from_secs(60))
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn letter(letter: char) -> Event {
    key(KeyCode::Char(letter))
}

fn esc() -> Event {
    key(KeyCode::Esc)
}

fn ctrl_c() -> Event {
    Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))
}

#[test]
fn a_sequence_behind_esc_gives_esc_alone_wherever_it_is_split() {
    for sequence in SEQUENCES {
        let bytes = format!("\x1b{sequence}3").into_bytes();
        // A pause within the first two bytes parts the Esc from the sequence, or makes two of it.
        for at in 3..=bytes.len() {
            let events = decoded(&[&bytes[..at], &bytes[at..]], Duration::from_millis(200));
            assert_eq!(events, [esc(), letter('3')], "{sequence:?} at {at}");
        }
        let torn = typed(&["\x1b", &sequence[1..], "3"]);
        assert_eq!(torn, [esc(), letter('3')], "{sequence:?}");
    }
}

#[test]
fn a_sequence_that_comes_byte_by_byte_leaks_no_character() {
    for sequence in SEQUENCES {
        let bytes: Vec<_> = sequence.as_bytes().chunks(1).collect();
        assert_eq!(decoded(&bytes, Duration::ZERO), typed(&[sequence]));
        assert_eq!(decoded(&bytes, Duration::from_millis(200)), [esc()]);
    }
}

#[test]
fn keys_are_known_in_each_dialect() {
    for (code, spellings) in [
        (KeyCode::Up, "\x1b[A \x1bOA \x1b[1;2A"),
        (KeyCode::Down, "\x1b[B \x1bOB"),
        (KeyCode::Right, "\x1b[C \x1bOC"),
        (KeyCode::Left, "\x1b[D \x1bOD"),
        (KeyCode::Home, "\x1b[H \x1bOH \x1b[1~ \x1b[7~"),
        (KeyCode::End, "\x1b[F \x1bOF \x1b[4~ \x1b[8~"),
        (KeyCode::Delete, "\x1b[3~ \x1b[3;5~"),
        (KeyCode::PageUp, "\x1b[5~"),
        (KeyCode::PageDown, "\x1b[6~"),
        (KeyCode::Enter, "\r \x1bOM"),
        (KeyCode::Tab, "\t"),
        (KeyCode::Backspace, "\x7f"),
        (KeyCode::Char('й'), "й"),
        (KeyCode::Null, "\x1bOP \x1b[15~ \x1b[[A \x1b[3$"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(typed(&[spelling]), [key(code)], "{spelling:?}");
        }
    }
}

#[test]
fn the_keypad_in_application_mode_types_its_characters() {
    for (last, character) in "pqrstuvwxyjklmnoX".chars().zip("0123456789*+,-./=".chars()) {
        assert_eq!(typed(&[&format!("\x1bO{last}")]), [letter(character)]);
    }
}

#[test]
fn a_reply_is_never_a_key_wherever_it_is_split() {
    let gap = Duration::from_millis(200);
    for (reply, text) in REPLIES {
        let bytes = format!("{reply}3").into_bytes();
        let expected = [Input::Reply(text.into()), Input::Event(letter('3'))];
        for at in 2..bytes.len() {
            assert_eq!(inputs(&[&bytes[..at], &bytes[at..]], gap), expected, "{reply:?} at {at}");
        }
        let singly: Vec<_> = bytes.chunks(1).collect();
        assert_eq!(inputs(&singly, Duration::ZERO), expected);
        // An ESC with a pause behind it cannot be told from the key.
        assert_eq!(inputs(&singly, gap)[1..], expected);
    }
}

#[test]
fn a_reply_of_any_length_ends_at_its_terminator() {
    for length in LONGEST - 3..LONGEST + 3 {
        assert_eq!(typed(&[&format!("\x1b]{}\x1b\\q", "1".repeat(length))]), [letter('q')]);
    }
}

#[test]
fn what_only_begins_like_a_reply_never_traps_the_keyboard() {
    for opener in "[]P_^X".chars() {
        let alt = format!("\x1b{opener}");
        let begun = format!("\x1b{opener}1");
        let keys = [esc(), letter(opener), letter('3')];
        assert_eq!(typed(&[&alt, "3"]), keys);
        assert_eq!(typed(&["\x1b", &alt[1..], "3"]), keys);
        assert_eq!(typed(&[&begun, "3"]), [letter('3')]);
        assert_eq!(typed(&[&format!("{begun}\r")]), [key(KeyCode::Enter)]);
        assert_eq!(typed(&[&format!("{begun}\x1b")]), [esc()]);
        assert_eq!(typed(&[&format!("{begun}\x1b[A")]), [key(KeyCode::Up)]);

        let mut without_a_pause = vec![alt.as_bytes()];
        without_a_pause.extend(["3".as_bytes(); 40]);
        assert_eq!(decoded(&without_a_pause, Duration::from_millis(200)).pop(), Some(letter('3')));
    }
}

#[test]
fn a_click_is_known_in_each_dialect_and_one_off_the_screen_is_ignored() {
    let kind = MouseEventKind::Down(MouseButton::Left);
    let modifiers = KeyModifiers::NONE;
    let click = [Event::Mouse(MouseEvent { kind, column: 16, row: 1, modifiers })];
    for report in ["\x1b[<0;17;2M", "\x1b[<16;17;2M", "\x1b[32;17;2M", "\x1b[M 1\""] {
        assert_eq!(typed(&[report]), click, "{report:?}");
    }
    assert_eq!(typed(&["\x1b[<0;0;0M\x1b[<0;-3;2M\x1b[<0;99999;2M"]), []);
}

#[test]
fn keys_typed_after_esc_or_a_broken_report_still_count() {
    assert_eq!(typed(&["\x1b\x1b"]), [esc(), esc()]);
    assert_eq!(typed(&["\x1bq"]), [esc(), letter('q')]);
    assert_eq!(typed(&["\x1b", "[", "3"]), [esc(), letter('['), letter('3')]);
    assert_eq!(typed(&["\x1b", "\x1b[A"]), [esc(), key(KeyCode::Up)]);
    assert_eq!(typed(&["\x1b[<35;4", "q"]), [letter('q')]);
}

#[test]
fn a_paste_is_never_keys_and_never_traps_the_keyboard() {
    let paste = |text: &str| Event::Paste(text.into());
    assert_eq!(typed(&["\x1b\x1b[200~1\t\x03q\x1b[201~"]), [esc(), paste("1\t\x03q")]);
    assert_eq!(typed(&["\x1b[200~12", "q"]), [paste("12"), letter('q')]);
    assert_eq!(decoded(&[b"\x1b[200~12", b"\x03"], BURST_GAP), [ctrl_c()]);
    let long = format!("\x1b[200~{}\x1b[201~q", "1".repeat(LONGEST_PASTE + 100));
    assert_eq!(typed(&[&long]), [paste(&"1".repeat(LONGEST_PASTE + 1)), letter('q')]);
}

proptest! {
    #[test]
    fn ctrl_c_is_heard_after_anything(
        noise in "(\x1b|\x1b\\[|\x1b\\[200~|[0-9;<MOP_$~\\[\\]]|.){0,12}",
        stray: Option<u8>,
    ) {
        let bytes = [noise.as_bytes(), stray.as_slice(), &[CTRL_C]].concat();
        prop_assert_eq!(decoded(&[&bytes], BURST_GAP).pop(), Some(ctrl_c()));
    }
}
