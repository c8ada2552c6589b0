//! A game as the program keeps it: which game and rules, who plays, the clocks, how it came out,
//! and the file that holds all of that.

mod adaptive;
mod annotation;
mod clock;
mod descriptions;
mod file_format;
pub mod friend_link;
mod kind;
mod move_tree;
mod outcome;
mod rival;
mod ruleset;
mod saved_game;
mod seats;
mod series;
mod setup;
pub mod starts;
mod switches;

pub use self::adaptive::{AdaptiveLevel, CpuLevel, Strength};
pub use self::annotation::{Annotation, leading_mark, tidy_comment, tidy_marks};
pub use self::clock::{Clocks, TimeControl, milliseconds};
pub use self::descriptions::{ClubNotation, Paragraph, RecordFormat, Rule, describe};
pub use self::friend_link::FriendLink;
pub use self::kind::Kind;
pub use self::move_tree::{Branch, MoveTree, NodeId};
pub use self::outcome::{EarlyEnd, Outcome, Tally, banked, over_half, pits_of};
pub use self::rival::Rival;
pub use self::ruleset::{explained, help, identity, preset};
pub use self::saved_game::{Aid, Assistance, Origin, SavedGame, Tags};
pub use self::seats::{Seat, Seats};
pub use self::series::Series;
pub use self::setup::{GameSetup, Start};
pub use self::switches::{Chosen, Sample, Switch, Switches};
