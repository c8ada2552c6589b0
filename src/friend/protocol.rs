//! What one side of a live game tells the other. docs/protocol.md describes it.
//!
//! It is always the whole state, so a message that is lost or comes twice does no harm.

use anyhow::{Result, ensure};
use mancala_tui::engine::{Game, Variant};
use serde::{Deserialize, Serialize};

use crate::game::{EarlyEnd, Ruleset, Switches, Talks, TimeControl};
use crate::text::named;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    #[serde(with = "named")]
    game: Variant,
    rules: Switches,
    start: String,
    moves: String,
    position: String,
    #[serde(default, with = "named::optional", skip_serializing_if = "Option::is_none")]
    pub ended: Option<EarlyEnd>,
    pub clock: Option<TimeControl>,
    /// On the sender's own clock.
    pub milliseconds_left: u32,
    pub talks: Talks,
}

impl State {
    pub fn new(name: &str, game: &Game, talks: Talks) -> Self {
        Self {
            name: name.into(),
            game: game.start().variant(),
            rules: game.rules().into(),
            start: game.start().to_string(),
            moves: game.notation(),
            position: game.position().to_string(),
            ended: None,
            clock: None,
            milliseconds_left: 0,
            talks,
        }
    }

    /// Replayed by our own engine, to the position that the sender has.
    pub fn game(&self) -> Result<Game> {
        let mut game =
            Ruleset::new(self.game, self.rules.rules()).game(self.game.parse(&self.start)?);
        game.play_all(&self.game.parse_moves(&self.moves)?)?;
        ensure!(game.position().to_string() == self.position, "its moves lead to another position");
        Ok(game)
    }
}
