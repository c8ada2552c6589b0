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

/// The events of bursts that each have `gap` behind them.
fn decoded(bursts: &[&[u8]], gap: Duration) -> Vec<Event> {
    let (mut decoder, mut events) = (Decoder::default(), Vec::new());
    for burst in bursts {
        events.extend(decoder.feed(burst));
        if decoder.patience().is_some_and(|patience| patience <= gap) {
            events.extend(decoder.hear_silence());
        }
    }
    events
}

fn typed(bursts: &[&str]) -> Vec<Event> {
    decoded(&bursts.iter().map(|burst| burst.as_bytes()).collect::<Vec<_>>(), Duration::MAX)
}

fn key(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn letter(letter: char) -> Event {
    key(KeyCode::Char(letter))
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
            assert_eq!(events, [key(KeyCode::Esc), letter('3')], "{sequence:?} at {at}");
        }
        let torn = typed(&["\x1b", &sequence[1..], "3"]);
        assert_eq!(torn, [key(KeyCode::Esc), letter('3')], "{sequence:?}");
    }
}

#[test]
fn a_sequence_that_comes_byte_by_byte_leaks_no_character() {
    for sequence in SEQUENCES {
        let bytes: Vec<_> = sequence.as_bytes().chunks(1).collect();
        assert_eq!(decoded(&bytes, Duration::ZERO), typed(&[sequence]));
        assert_eq!(decoded(&bytes, Duration::from_millis(200)), [key(KeyCode::Esc)]);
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
        spellings.split(' ').for_each(|it| assert_eq!(typed(&[it]), [key(code)], "{it:?}"));
    }
}

#[test]
fn a_click_is_known_in_each_dialect_and_one_off_the_screen_is_ignored() {
    let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
    let click = [Event::Mouse(MouseEvent { kind, column: 16, row: 1, modifiers })];
    for report in ["\x1b[<0;17;2M", "\x1b[<16;17;2M", "\x1b[32;17;2M", "\x1b[M 1\""] {
        assert_eq!(typed(&[report]), click, "{report:?}");
    }
    assert_eq!(typed(&["\x1b[<0;0;0M\x1b[<0;-3;2M\x1b[<0;99999;2M"]), []);
}

#[test]
fn keys_typed_after_esc_or_a_broken_report_still_count() {
    let esc = || key(KeyCode::Esc);
    assert_eq!(typed(&["\x1b\x1b"]), [esc(), esc()]);
    assert_eq!(typed(&["\x1bq"]), [esc(), letter('q')]);
    assert_eq!(typed(&["\x1b", "[", "3"]), [esc(), letter('['), letter('3')]);
    assert_eq!(typed(&["\x1b", "\x1b[A"]), [esc(), key(KeyCode::Up)]);
    assert_eq!(typed(&["\x1b[<35;4", "q"]), [letter('q')]);
}

#[test]
fn a_paste_is_never_keys_and_never_traps_the_keyboard() {
    let paste = |text: &str| Event::Paste(text.into());
    assert_eq!(typed(&["\x1b\x1b[200~1\t\x03q\x1b[201~"]), [key(KeyCode::Esc), paste("1\t\x03q")]);
    assert_eq!(typed(&["\x1b[200~12", "q"]), [paste("12"), letter('q')]);
    assert_eq!(decoded(&[b"\x1b[200~12", b"\x03"], BURST_GAP), [ctrl_c()]);
    let long = format!("\x1b[200~{}\x1b[201~q", "1".repeat(2 * LONGEST));
    assert_eq!(typed(&[&long]), [paste(&"1".repeat(LONGEST)), letter('q')]);
}

proptest! {
    #[test]
    fn ctrl_c_is_heard_after_anything(
        noise in "(\x1b|\x1b\\[|\x1b\\[200~|[0-9;<MO~\\[]|.){0,12}",
        stray: Option<u8>,
    ) {
        let bytes = [noise.as_bytes(), stray.as_slice(), &[CTRL_C]].concat();
        prop_assert_eq!(decoded(&[&bytes], BURST_GAP).pop(), Some(ctrl_c()));
    }
}
