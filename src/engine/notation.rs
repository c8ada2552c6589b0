//! Positions and moves as text: written one way, read the ways that people type them.

use std::fmt;
use std::str::FromStr;

use super::{Error, LastStones, Pit, Place, Position, Ruleset, Side, Variant, other_notations};

const TUZDYK: &str = "x";
/// The game that has every pit.
const WIDEST: Variant = Variant::Toguz;

/// Each row's places, in the order that they are written.
fn written_rows(variant: Variant) -> [Vec<Place>; 2] {
    let pits = |side| variant.pits().map(move |pit| Place::Pit(side, pit));
    [
        [Place::Store(Side::North)].into_iter().chain(pits(Side::North)).collect(),
        pits(Side::South).chain([Place::Store(Side::South)]).collect(),
    ]
}

impl Position {
    /// Every place, in the order that a position is written.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        written_rows(self.variant).into_iter().flatten()
    }

    /// This board's notation with other counts or marks, which need not make a position.
    ///
    /// ```
    /// use mancala_tui::engine::{Position, Side};
    ///
    /// let draft = Position::start(4)?.notation_with(Some(Side::North), |_| 10);
    /// assert_eq!(draft, "10,10,10,10,10,10,10/10,10,10,10,10,10,10/n");
    /// # Ok::<(), mancala_tui::engine::Error>(())
    /// ```
    pub fn notation_with<T: ToString>(
        &self,
        mover: Option<Side>,
        stones: impl Fn(Place) -> T,
    ) -> String {
        let [top, bottom] = written_rows(self.variant).map(|row| {
            let counts: Vec<_> = row.into_iter().map(|place| stones(place).to_string()).collect();
            counts.join(",")
        });
        let mover = match mover {
            Some(Side::South) => 's',
            Some(Side::North) => 'n',
            None => '-',
        };
        format!("{top}/{bottom}/{mover}")
    }

    /// The board alone, as the command line writes it. [`Variant::parse`] reads it back.
    pub fn notation(&self) -> String {
        let count = |place: Place| {
            let is_tuzdyk = self.tuzdyk(!place.side()) == Some(place);
            if is_tuzdyk { TUZDYK.into() } else { self.stones(place).to_string() }
        };
        self.notation_with(self.mover(), count)
    }

    /// The game's name and then the board, which alone does not tell the games of six pits apart.
    pub fn full_notation(&self) -> String {
        format!("{} {}", self.variant.name(), self.notation())
    }

    /// Reads what [`Position::full_notation`] writes.
    ///
    /// # Errors
    /// If the text is not the name of a game and then a position of it.
    pub fn from_full_notation(text: &str) -> Result<Self, Error> {
        match split_name(text) {
            Some((variant, board)) => variant.parse(board),
            None => refuse(format!("{} does not start with the name of a game", quoted(text))),
        }
    }
}

/// The game that a text starts by naming, and the rest of the text.
fn split_name(text: &str) -> Option<(Variant, &str)> {
    let (name, board) = text.trim_start_matches(is_gap).split_once(is_gap)?;
    let variant = Variant::ALL.iter().find(|variant| variant.name().eq_ignore_ascii_case(name))?;
    Some((*variant, board))
}

/// Names the game unless that is Kalah, so the text reads back as the same position.
///
/// ```
/// use mancala_tui::engine::Variant;
///
/// let start = Variant::Oware.start();
/// assert_eq!(start.to_string(), "oware 0,4,4,4,4,4,4/4,4,4,4,4,4,0/s");
/// assert_eq!(start.to_string().parse(), Ok(start));
/// ```
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_kalah = self.variant == Variant::Kalah;
        f.write_str(&if is_kalah { self.notation() } else { self.full_notation() })
    }
}

/// A text that names no game is a position of Kalah.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        split_name(text).map_or(Variant::Kalah, |(variant, _)| variant).parse(text)
    }
}

impl Ruleset {
    /// As [`Variant::parse`], but a position with an empty row ends as these rules have it.
    ///
    /// # Errors
    /// If the text is not a position, or the game has no such position.
    pub fn parse(self, text: &str) -> Result<Position, Error> {
        self.variant().parse_under(Some(self.last_stones()), text)
    }
}

impl Variant {
    /// Reads a position of this game, with or without the game's name. A tuzdyk is an `x` in place
    /// of the count.
    ///
    /// It also reads OGN's form, `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`, and PlayStrategy's.
    ///
    /// # Errors
    /// If the text is not a position, or the game has no such position.
    pub fn parse(self, text: &str) -> Result<Position, Error> {
        self.parse_under(None, text)
    }

    /// Where the ending is not known, a game of Kalah that is marked as finished stays as written.
    fn parse_under(self, last_stones: Option<LastStones>, text: &str) -> Result<Position, Error> {
        let text = match split_name(text) {
            Some((named, board)) if named == self => board,
            Some((named, _)) => {
                return refuse(format!(
                    "that is a position of {}, not {}",
                    named.name(),
                    self.name()
                ));
            }
            None => text,
        };
        let translated = other_notations::translated(self, text);
        let text = translated.as_deref().unwrap_or(text);
        let (rows, mover) = split_mover(self, text)?;
        let counts = parse_counts(self, rows)?;

        let mut stones = [0; Place::MOST];
        let mut tuzdyks = Vec::new();
        for (place, count) in written_rows(self).into_iter().flatten().zip(counts) {
            match count {
                Count::Stones(count) => stones[place.index()] = count,
                Count::Tuzdyk => tuzdyks.push(place),
            }
        }
        let last_stones = last_stones.unwrap_or(match (self, mover) {
            (Self::Kalah, None) => LastStones::Nobody,
            _ => Ruleset::from(self).last_stones(),
        });
        let position = self.position_under(
            last_stones,
            mover.unwrap_or(Side::South),
            |place| stones[place.index()],
            &tuzdyks,
        )?;
        if mover.is_none() && position.mover().is_some() {
            return refuse("`-` marks a finished game, but both rows hold stones; use s or n");
        }
        Ok(position)
    }

    /// Reads a pit of this game.
    ///
    /// # Errors
    /// If the text is not the number of one.
    pub fn parse_pit(self, text: &str) -> Result<Pit, Error> {
        if let Ok(number) = text.trim().parse()
            && let Some(pit) = self.pit(number)
        {
            return Ok(pit);
        }
        refuse(format!("{} is not a pit; pits are 1 to {}", quoted(text), self.width()))
    }

    /// Like [`parse_moves`], with this game's pits.
    ///
    /// # Errors
    /// If anything but a separator is not the digit of a pit.
    pub fn parse_moves(self, text: &str) -> Result<Vec<Pit>, Error> {
        // Phones and word processors turn a typed dash into a longer one.
        let is_separator = |c| is_gap(c) || matches!(c, '-' | '–' | '—');
        let digits = text.chars().filter(|&c| !is_separator(c));
        digits.map(|digit| self.parse_pit(&digit.to_string())).collect()
    }
}

/// Splits off the word after the last number. The mover is `None` for a finished game.
fn split_mover(variant: Variant, text: &str) -> Result<(&str, Option<Side>), Error> {
    let is_separator = |c| is_gap(c) || c == '/';
    let text = text.trim_end_matches(is_separator);
    let rows = text.trim_end_matches(|c: char| c.is_alphabetic() || c == '-');
    let word = &text[rows.len()..];
    let mover = match word.to_lowercase().as_str() {
        "" | "s" | "south" => Some(Side::South),
        "n" | "north" => Some(Side::North),
        "-" => None,
        _ if !rows.contains(|c: char| c.is_ascii_digit()) => return refuse(example(variant)),
        _ => return refuse(format!("the mover is s, n or -, not {}", quoted(word))),
    };
    Ok((rows.trim_end_matches(is_separator), mover))
}

fn example(variant: Variant) -> String {
    format!(
        "a position is two rows of {} numbers, like {}",
        variant.width() + 1,
        variant.start().notation()
    )
}

/// What is written for one place.
#[derive(Clone, Copy)]
enum Count {
    Stones(u8),
    Tuzdyk,
}

/// A count for every place, in the order of [`written_rows`]. The slash may be left out.
fn parse_counts(variant: Variant, text: &str) -> Result<Vec<Count>, Error> {
    let mut rows = Vec::new();
    for row in text.split('/') {
        rows.push(parse_row(variant, row)?);
    }
    match rows.as_slice() {
        [both] if both.len() == 2 * variant.pits().len() + 2 => {}
        [top, bottom] => {
            check_row_length(variant, "top", top)?;
            check_row_length(variant, "bottom", bottom)?;
        }
        _ => return refuse(example(variant)),
    }
    Ok(rows.concat())
}

fn parse_row(variant: Variant, row: &str) -> Result<Vec<Count>, Error> {
    let words = row.split(is_gap).filter(|word| !word.is_empty());
    words.map(|word| parse_count(variant, word)).collect()
}

fn check_row_length(variant: Variant, name: &str, row: &[Count]) -> Result<(), Error> {
    let pits = variant.pits().len();
    let needed = pits + 1;
    if row.len() == needed {
        return Ok(());
    }
    refuse(format!(
        "the {name} row needs {needed} numbers ({pits} pits and a store), not {}",
        row.len()
    ))
}

fn parse_count(variant: Variant, word: &str) -> Result<Count, Error> {
    if word.eq_ignore_ascii_case(TUZDYK) {
        return Ok(Count::Tuzdyk);
    }
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return refuse(format!("{} is not a number of stones", quoted(word)));
    }
    word.parse().map(Count::Stones).map_err(|_| variant.too_many_stones())
}

impl FromStr for Pit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        WIDEST.parse_pit(text)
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
/// If anything else is not a digit from 1 to 9.
pub fn parse_moves(text: &str) -> Result<Vec<Pit>, Error> {
    WIDEST.parse_moves(text)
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
