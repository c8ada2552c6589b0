use super::Pit;

pub(super) const MAX_STONES: u8 = 120;

/// Why a position, a move or their notation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move was asked for after the end.
    #[error("the game is over")]
    GameOver,
    /// The mover has no stones in that pit.
    #[error("pit {0} is empty")]
    EmptyPit(Pit),
    /// In Oware, the opponent's row is empty and that pit does not reach it.
    #[error("pit {0} does not reach the empty row, and you must give them stones")]
    MustFeed(Pit),
    /// The board is too narrow to have that pit.
    #[error("this game has no pit {0}")]
    NoSuchPit(Pit),
    /// The game's rules cannot lead to the position.
    #[error("{0}")]
    Impossible(&'static str),
    /// A move in a list was refused.
    #[error("move {number}: {cause}")]
    InMove {
        /// Its place in the list, from 1.
        number: usize,
        /// What was wrong with it.
        cause: Box<Error>,
    },
    /// The position holds more than [`MAX_STONES`](super::Position::MAX_STONES).
    #[error("a position holds at most {MAX_STONES} stones")]
    TooManyStones,
    /// The stones for each pit are outside [`START_STONES`](super::Position::START_STONES).
    #[error("a game starts with 1 to 10 stones a pit, not {0}")]
    StartStones(u8),
    /// The text is not a position, a pit or a list of moves.
    #[error("{0}")]
    Notation(String),
}
