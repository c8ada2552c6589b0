//! Escape sequences: where each one ends, and what it means. The leading ESC is not included.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

pub const PASTE_START: &[u8] = b"[200~";
/// Followed by a byte each for the button, the column and the row. GNU screen sends these.
const OLD_MOUSE: &[u8] = b"[M";
/// Added to the numbers of the older mouse reports, to make them printable.
const MOUSE_OFFSET: u16 = 32;

/// Whether `byte` can come next. If not, the sequence was cut short and the byte is new input.
pub fn accepts(sequence: &[u8], byte: u8) -> bool {
    match sequence {
        // NUL stands for a column or row that is too large for a byte.
        [b'[', b'M', ..] => byte >= b' ' || byte == 0,
        [b'[', b'<', ..] => matches!(byte, b'0'..=b'9' | b';' | b'-' | b'M' | b'm'),
        _ => byte.is_ascii_graphic(),
    }
}

pub fn is_complete(sequence: &[u8]) -> bool {
    match sequence {
        // The Linux console's function keys have a second bracket.
        [] | [_] | b"[[" => false,
        [b'[', b'M', report @ ..] => report.len() == 3,
        [.., last] => !matches!(last, b'0'..=b'?' | b'-'),
    }
}

/// A key that the game has no use for is `KeyCode::Null`. A report of that kind is `None`.
pub fn meaning(sequence: &[u8]) -> Option<Event> {
    if let Some(&[button, column, row]) = sequence.strip_prefix(OLD_MOUSE) {
        let [button, column, row] =
            [button, column, row].map(|byte| u16::from(byte).checked_sub(MOUSE_OFFSET));
        return mouse(button?, column?, row?);
    }
    let [opener, parameters @ .., last] = sequence else { return None };
    let parameters = str::from_utf8(parameters).ok()?;
    let numbers: Vec<Option<u16>> =
        parameters.trim_start_matches('<').split(';').map(|number| number.parse().ok()).collect();
    let code = match (opener, last, &numbers[..]) {
        (b'[', b'M', &[button, column, row]) => {
            let offset = if parameters.starts_with('<') { 0 } else { MOUSE_OFFSET };
            return mouse(button?.checked_sub(offset)?, column?, row?);
        }
        // A button's release, a change of focus, or a late end of a paste.
        (b'[', b'M' | b'm' | b'I' | b'O', _) | (_, b'~', [Some(201)]) => return None,
        _ if parameters == "[" => KeyCode::Null,
        (b'O', b'M', _) => KeyCode::Enter,
        (_, b'A', _) => KeyCode::Up,
        (_, b'B', _) => KeyCode::Down,
        (_, b'C', _) => KeyCode::Right,
        (_, b'D', _) => KeyCode::Left,
        (_, b'H', _) | (_, b'~', [Some(1 | 7), ..]) => KeyCode::Home,
        (_, b'F', _) | (_, b'~', [Some(4 | 8), ..]) => KeyCode::End,
        (_, b'~', [Some(3), ..]) => KeyCode::Delete,
        (_, b'~', [Some(5), ..]) => KeyCode::PageUp,
        (_, b'~', [Some(6), ..]) => KeyCode::PageDown,
        _ => KeyCode::Null,
    };
    Some(Event::Key(code.into()))
}

/// The terminal counts columns and rows from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Event> {
    const SHIFT_ALT_CTRL: u16 = 0b1_1100;
    let kind = match button & !SHIFT_ALT_CTRL {
        0 => MouseEventKind::Down(MouseButton::Left),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}
