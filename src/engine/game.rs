//! A game: its rules, its start, and the moves since.

use super::{Ending, Error, Pit, Position, Rules, Ruleset, Side, Sowing};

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
    ruleset: Ruleset,
    start: Position,
    sowings: Vec<Sowing>,
}

impl Game {
    /// A game in which nobody has moved yet. The position says which game it is, and only Kalah
    /// heeds `rules`. [`Ruleset::game`] says both in one value.
    pub fn new(rules: Rules, start: Position) -> Self {
        Self { ruleset: Ruleset::new(start.variant, rules), start, sowings: Vec::new() }
    }

    /// What is being played.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The switches in force, or the usual ones if the game is not Kalah.
    pub fn rules(&self) -> Rules {
        self.ruleset.switches().unwrap_or_default()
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
        turns(&self.sowings)
    }

    /// Plays a move. In Oware and Toguz Kumalak, one that repeats a position ends the game.
    ///
    /// # Errors
    /// If the game is over or the pit may not be sown.
    pub fn play(&mut self, pit: Pit) -> Result<&Sowing, Error> {
        let sowing = self.preview(pit)?;
        self.sowings.push(sowing);
        Ok(&self.sowings[self.sowings.len() - 1])
    }

    /// What [`Game::play`] would do.
    ///
    /// # Errors
    /// If the game is over or the pit may not be sown.
    pub fn preview(&self, pit: Pit) -> Result<Sowing, Error> {
        let mut sowing = self.position().sow_under(self.ruleset, pit)?;
        let is_repetition = self.start.variant.has_cycles()
            && self.repeatable().any(|earlier| *earlier == sowing.after);
        if is_repetition {
            sowing.after.end(self.ruleset.last_stones(), &mut sowing.steps);
            sowing.ending = Some(Ending::Repetition);
        }
        Ok(sowing)
    }

    /// The earlier positions that could come up again, from the latest: those since a stone was
    /// last banked.
    pub(crate) fn repeatable(&self) -> impl Iterator<Item = &Position> {
        let stores = |position: &Position| Side::ALL.map(|side| position.store(side));
        let earlier = self.sowings.iter().rev().map(|sowing| &sowing.before);
        earlier.take_while(move |position| stores(position) == stores(self.position()))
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

    /// A copy with no more than its first so many moves.
    #[must_use]
    pub fn up_to(&self, moves: usize) -> Self {
        let sowings = self.sowings[..moves.min(self.sowings.len())].to_vec();
        Self { sowings, ..*self }
    }

    /// Whether the two have the same rules and the same start.
    pub fn starts_as(&self, other: &Self) -> bool {
        self.ruleset == other.ruleset && self.start == other.start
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

/// Any moves in a row, grouped into runs by one player.
pub fn turns(sowings: &[Sowing]) -> impl DoubleEndedIterator<Item = &[Sowing]> {
    sowings.chunk_by(|a, b| a.side == b.side)
}
