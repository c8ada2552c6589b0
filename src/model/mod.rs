//! A game as the program sees it: which game and rules, who plays, and how it came out.

mod assistance;
mod cpu_task;
mod deal;
mod games;
mod outcome;
mod ruleset;
mod seats;
pub mod starts;
mod study;

pub use self::assistance::{Aid, Terms};
pub use self::cpu_task::{Advice, Answer, Question, Scores, Task, Trial};
pub use self::deal::Deal;
pub use self::games::{Paragraph, RecordFormat, describe};
pub use self::outcome::{EarlyEnd, Outcome, banked, over_half};
pub use self::ruleset::{Ruleset, Switches};
pub use self::seats::{Players, Seat};
pub use self::study::Study;
