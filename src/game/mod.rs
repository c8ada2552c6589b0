//! A game as the program sees it: which game and rules, who plays, and how it came out.

mod adaptive;
mod assistance;
mod clock;
mod descriptions;
mod file_format;
mod friend_link;
mod outcome;
mod ruleset;
mod saved_game;
mod seats;
mod setup;
pub mod starts;
mod variations;

pub use self::adaptive::{AdaptiveLevel, CpuLevel, Strength};
pub use self::assistance::{Aid, Assistance};
pub use self::clock::{Clocks, TimeControl};
pub use self::descriptions::{ClubNotation, Paragraph, describe};
pub use self::friend_link::{Invitation, Live, Remote, Request, Talks, USUAL_LISTENING};
pub use self::outcome::{EarlyEnd, Outcome, Tally, banked, over_half};
pub use self::ruleset::{Ruleset, Switches};
pub use self::saved_game::{SavedGame, Tags};
pub use self::seats::{Seat, Seats};
pub use self::setup::GameSetup;
pub use self::variations::Variations;
