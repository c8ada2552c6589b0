//! A game as the program sees it: which game and rules, who plays, and how it came out.

mod adaptive;
mod assistance;
mod clock;
mod cpu_task;
mod deal;
mod games;
pub mod lines;
mod outcome;
mod remote;
mod ruleset;
mod saved_game;
mod seats;
pub mod starts;
mod study;
mod variations;

pub use self::adaptive::{CpuLevel, Fit, Strength};
pub use self::assistance::{Aid, Assistance};
pub use self::clock::{Clocks, TimeControl};
pub use self::cpu_task::{Advice, Answer, Question, Scores, Task, Trial};
pub use self::deal::Deal;
pub use self::games::{ClubNotation, Paragraph, describe};
pub use self::outcome::{EarlyEnd, Outcome, Tally, banked, over_half};
pub use self::remote::{Invitation, Live, Remote, Request, Talks, USUAL_LISTENING};
pub use self::ruleset::{Ruleset, Switches};
pub use self::saved_game::{SavedGame, Tags};
pub use self::seats::{Seat, Seats};
pub use self::study::Study;
pub use self::variations::Variations;
