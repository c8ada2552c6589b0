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
pub use self::live_game::{Change, Line, LiveGame, Refusal};
pub use self::protocol::{LONGEST_STATE, SILENCE, State};

/// What a friend is called until their program says otherwise.
pub const UNNAMED: &str = "Friend";
