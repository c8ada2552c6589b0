//! Games with a friend who is somewhere else: live, or by message. No I/O and no clock.
//! docs/protocol.md describes both ways, and `game/friend_link.rs` holds what is saved of them.

pub mod by_message;
mod game_code;
mod invitation;
mod live_game;
mod protocol;
mod standing;
#[cfg(test)]
mod tests;

pub use self::game_code::GameCode;
pub use self::invitation::USUAL_LISTENING;
pub use self::live_game::{Change, Connection, LiveGame, Refusal};
pub use self::protocol::{LONGEST_STATE, SILENCE, State};
use crate::game::friend_link::Invitation;

/// What a friend is called until their program says otherwise.
pub const UNNAMED: &str = "Friend";

/// Whether a text has an invitation or a code in it, even a damaged one.
pub fn has_a_line(text: &str) -> bool {
    !GameCode::find_all(text).is_empty()
        || Invitation::find(text).is_ok()
        || text.to_lowercase().contains("mancala join")
}
