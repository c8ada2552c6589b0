//! Positions and moves as text: written one way, read the ways that people type them.

use std::fmt;
use std::str::FromStr;

use super::{Error, Pit, Place, Position, Side};

/// Each row's places, in the order that they are written.
fn written_rows() -> [Vec<Place>; 2] {
    let pits = |side| Pit::ALL.map(|pit| Place::Pit(side, pit));
    [
        [&[Place::Store(Side::North)][..], &pits(Side::North)].concat(),
        [&pits(Side::South)[..], &[Place::Store(Side::South)]].concat(),
    ]
}

impl Position {
    /// Every place, in the order that a position is written.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        written_rows().into_iter().flatten()
    }

    /// This board's notation with other counts, which need not make a position.
    ///
    /// ```
    /// use mancala_tui::engine::{Position, Side};
    ///
    /// let draft = Position::start(4)?.notation_with(Some(Side::North), |_| 10);
    /// assert_eq!(draft, "10,10,10,10,10,10,10/10,10,10,10,10,10,10/n");
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    pub fn notation_with(&self, mover: Option<Side>, stones: impl Fn(Place) -> usize) -> String {
        let [top, bottom] = written_rows().map(|row| {
            row.into_iter().map(|place| stones(place).to_string()).collect::<Vec<_>>().join(",")
        });
        let mover = match mover {
            Some(Side::South) => 's',
            Some(Side::North) => 'n',
            None => '-',
        };
        format!("{top}/{bottom}/{mover}")
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation_with(self.mover(), |place| self.stones(place).into()))
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (board, mover) = split_mover(text.trim_end_matches(|c| is_gap(c) || c == '/'))?;
        let counts = parse_counts(board)?;
        let mut stones = [0; Place::COUNT];
        for (place, count) in written_rows().concat().into_iter().zip(counts) {
            stones[place.index()] = count;
        }
        let position = Self::new(mover.unwrap_or(Side::South), |place| stones[place.index()])?;
        if mover.is_none() && position.mover().is_some() {
            return refuse("`-` marks a finished game, but both rows hold stones; use s or n");
        }
        Ok(position)
    }
}

/// Splits off the word after the last number. The mover is `None` for a finished game.
fn split_mover(text: &str) -> Result<(&str, Option<Side>), Error> {
    let board = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '-');
    let word = &text[board.len()..];
    let mover = match word.to_lowercase().as_str() {
        "" | "s" | "south" => Some(Side::South),
        "n" | "north" => Some(Side::North),
        "-" => None,
        _ if !board.contains(|c: char| c.is_ascii_digit()) => return refuse(EXAMPLE),
        _ => return refuse(format!("the mover is s, n or -, not {}", quoted(word))),
    };
    Ok((board.trim_end_matches(|c| is_gap(c) || c == '/'), mover))
}

const EXAMPLE: &str = "a position is two rows of 7 numbers, like 0,4,4,4,4,4,4/4,4,4,4,4,4,0/s";

fn parse_counts(board: &str) -> Result<Vec<u8>, Error> {
    let parse_row = |row: &str| -> Result<Vec<u8>, Error> {
        row.split(is_gap).filter(|word| !word.is_empty()).map(parse_count).collect()
    };
    let rows = board.split('/').map(parse_row).collect::<Result<Vec<_>, _>>()?;
    match rows.as_slice() {
        [both] if both.len() == Place::COUNT => {}
        [top, bottom] => {
            for (name, row) in [("top", top), ("bottom", bottom)] {
                if row.len() != 7 {
                    let found = row.len();
                    return refuse(format!(
                        "the {name} row needs 7 numbers (6 pits and a store), not {found}"
                    ));
                }
            }
        }
        _ => return refuse(EXAMPLE),
    }
    Ok(rows.concat())
}

fn parse_count(word: &str) -> Result<u8, Error> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return refuse(format!("{} is not a number of stones", quoted(word)));
    }
    word.parse().map_err(|_| Error::TooManyStones)
}

impl FromStr for Pit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().parse().ok().and_then(Self::new) {
            Some(pit) => Ok(pit),
            None => refuse(format!("{} is not a pit; pits are 1 to 6", quoted(text))),
        }
    }
}

/// Reads a list of moves, separated by spaces, commas or dashes, or run together.
///
/// ```
/// use mancala_tui::engine::parse_moves;
///
/// assert_eq!(parse_moves("3-6 5")?, parse_moves("365")?);
/// # Ok::<(), mancala_tui::engine::Error>(())
/// ```
///
/// # Errors
/// If anything else is not a digit from 1 to 6.
pub fn parse_moves(text: &str) -> Result<Vec<Pit>, Error> {
    // Phones and word processors turn a typed dash into a longer one.
    let is_separator = |c| is_gap(c) || matches!(c, '-' | '–' | '—');
    text.chars().filter(|&c| !is_separator(c)).map(|c| c.to_string().parse()).collect()
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\u{feff}'
}

/// The start of a word, with control characters escaped, for a message.
fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(20).collect::<String>())
}

fn refuse<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Notation(message.into()))
}
