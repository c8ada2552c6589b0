//! Escape sequences: where each one ends, and what it means. The leading ESC is not included.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

pub const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;
pub const PASTE_START: &[u8] = b"[200~";
pub const MOUSE: &[u8] = b"[<";
/// Followed by a byte each for the button, the column and the row. GNU screen sends these.
const OLD_MOUSE: &[u8] = b"[M";
/// Added to the numbers of the older mouse reports, to make them printable.
const MOUSE_OFFSET: u16 = 32;
/// In application mode, a key of the keypad sends its character plus this.
const KEYPAD_OFFSET: u8 = 0x40;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Event(Event),
    /// Whatever else the terminal says, such as `[6;20;10t` or `_Gi=31;OK`. A string is without
    /// its terminator.
    Reply(String),
}

/// CSI and SS3, and the strings: OSC, DCS, APC, PM and SOS.
pub fn is_opener(byte: u8) -> bool {
    b"[O]P_^X".contains(&byte)
}

/// Whether `byte` can come next. If not, the sequence was cut short and the byte is new input.
pub fn accepts(sequence: &[u8], byte: u8) -> bool {
    match sequence {
        // NUL stands for a column or row that is too large for a byte.
        [b'[', b'M', ..] => byte >= b' ' || byte == 0,
        [b'[', b'<', ..] => matches!(byte, b'0'..=b'9' | b';' | b'-' | b'M' | b'm'),
        [b'[', _, ..] => matches!(byte, b' '..=b'~'),
        [b'[' | b'O', ..] => byte.is_ascii_graphic(),
        [.., ESC] => byte == b'\\',
        _ => matches!(byte, b' '..|b'\t'| b'\n' | BEL | ESC),
    }
}

pub fn is_complete(sequence: &[u8]) -> bool {
    match sequence {
        // The Linux console's function keys have a second bracket.
        [] | [_] | b"[[" => false,
        [b'[', b'M', report @ ..] => report.len() == 3,
        // rxvt ends a shifted key with `$`, which in a reply comes before the last byte.
        [b'[', number @ .., b'$'] => number.iter().all(u8::is_ascii_digit),
        [b'[' | b'O', .., last] => *last >= b'@',
        _ => matches!(sequence, [.., BEL] | [.., ESC, b'\\']),
    }
}

/// What a complete sequence means.
pub fn meaning(sequence: &[u8]) -> Input {
    if let Some(event) = event(sequence) {
        return Input::Event(event);
    }
    let text =
        sequence.strip_suffix(&[BEL]).or(sequence.strip_suffix(b"\x1b\\")).unwrap_or(sequence);
    Input::Reply(String::from_utf8_lossy(text).into_owned())
}

fn event(sequence: &[u8]) -> Option<Event> {
    if let Some(&[button, column, row]) = sequence.strip_prefix(OLD_MOUSE) {
        let number = |byte: u8| u16::from(byte).checked_sub(MOUSE_OFFSET);
        return mouse(number(button)?, number(column)?, number(row)?);
    }
    let &[opener @ (b'[' | b'O'), ref parameters @ .., last] = sequence else { return None };
    let parameters = str::from_utf8(parameters).ok()?;
    let numbers: Vec<Option<u16>> =
        parameters.trim_start_matches('<').split(';').map(|number| number.parse().ok()).collect();
    if opener == b'['
        && last == b'M'
        && let [button, column, row] = numbers[..]
    {
        let offset = if parameters.starts_with('<') { 0 } else { MOUSE_OFFSET };
        return mouse(button?.checked_sub(offset)?, column?, row?);
    }
    // The Linux console's function keys have a second bracket.
    if parameters == "[" {
        return Some(Event::Key(KeyCode::Null.into()));
    }
    // Any other key has only numbers before its last byte.
    if parameters.contains(|letter| !matches!(letter, '0'..='9' | ';')) {
        return None;
    }
    Some(Event::Key(key(opener, &numbers, last)?.into()))
}

/// A key that the game has no use for is `KeyCode::Null`.
fn key(opener: u8, numbers: &[Option<u16>], last: u8) -> Option<KeyCode> {
    let code = match (opener, last, numbers) {
        // The late end of a paste.
        (_, b'~', [Some(201)]) => return None,
        (b'O', b'M', _) => KeyCode::Enter,
        (b'O', b'I', _) => KeyCode::Tab,
        (b'O', b'X', _) => KeyCode::Char('='),
        (b'O', b'j'..=b'y', _) => KeyCode::Char(char::from(last - KEYPAD_OFFSET)),
        (_, b'A', _) => KeyCode::Up,
        (_, b'B', _) => KeyCode::Down,
        (_, b'C', _) => KeyCode::Right,
        (_, b'D', _) => KeyCode::Left,
        (_, b'H', _) | (_, b'~', [Some(1 | 7), ..]) => KeyCode::Home,
        (_, b'F', _) | (_, b'~', [Some(4 | 8), ..]) => KeyCode::End,
        (_, b'~', [Some(3), ..]) => KeyCode::Delete,
        (_, b'~', [Some(5), ..]) => KeyCode::PageUp,
        (_, b'~', [Some(6), ..]) => KeyCode::PageDown,
        // `R` is left out: Shift-F3 cannot be told from a report of the cursor.
        (b'O', ..)
        | (_, b'E' | b'G' | b'P' | b'Q' | b'S' | b'Z' | b'~' | b'$' | b'^' | b'@', _) => {
            KeyCode::Null
        }
        _ => return None,
    };
    Some(code)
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
    let column = column.checked_sub(1)?;
    let row = row.checked_sub(1)?;
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}
