//! A game: its rules, its start, and the moves since.

use super::{Error, Pit, Position, Rules, Sowing};

/// A start and the moves played from it.
///
/// ```
/// use mancala_tui::engine::{Game, Position, Rules, parse_moves};
///
/// let mut game = Game::new(Rules::default(), Position::start(4)?);
/// game.play_all(&parse_moves("3,6,5")?)?;
/// assert_eq!(game.notation(), "3-6 5");
/// game.undo();
/// assert_eq!(game.notation(), "3-6");
/// # Ok::<(), mancala_tui::engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    start: Position,
    sowings: Vec<Sowing>,
}

impl Game {
    /// A game in which nobody has moved yet.
    pub fn new(rules: Rules, start: Position) -> Self {
        Self { rules, start, sowings: Vec::new() }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.sowings.last().map_or(&self.start, |sowing| &sowing.after)
    }

    /// Every move so far. An extra turn is a move of its own.
    pub fn sowings(&self) -> &[Sowing] {
        &self.sowings
    }

    /// The moves so far, grouped into runs by one player.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &[Sowing]> {
        self.sowings.chunk_by(|a, b| a.side == b.side)
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the game is over or the pit is empty.
    pub fn play(&mut self, pit: Pit) -> Result<&Sowing, Error> {
        let sowing = self.position().sow(self.rules, pit)?;
        self.sowings.push(sowing);
        Ok(&self.sowings[self.sowings.len() - 1])
    }

    /// Plays moves in order, up to the first that is illegal.
    ///
    /// # Errors
    /// [`Error::InMove`], which names that move.
    pub fn play_all(&mut self, pits: &[Pit]) -> Result<(), Error> {
        for (number, &pit) in (1..).zip(pits) {
            self.play(pit).map_err(|cause| Error::InMove { number, cause: Box::new(cause) })?;
        }
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Sowing> {
        self.sowings.pop()
    }

    /// The moves as text, with `-` inside a turn and a space between turns.
    pub fn notation(&self) -> String {
        let mut text = String::new();
        for sowing in &self.sowings {
            text.push(char::from(b'0' + sowing.pit.number()));
            text.push(if sowing.goes_again() { '-' } else { ' ' });
        }
        text.pop();
        text
    }
}
