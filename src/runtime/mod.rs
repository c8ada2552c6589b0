//! Everything that touches the outside world while a game runs: the terminal, the clock, the
//! threads, the disk and the network.

mod disk;
mod network;
mod plain;
mod terminal;
mod workers;

use std::sync::Arc;

pub use self::disk::Files;
pub use self::plain::plain;
pub use self::terminal::full_screen;
use crate::app::Event;

/// How a thread tells the app something.
type Reply = Arc<dyn Fn(Event) + Send + Sync>;
