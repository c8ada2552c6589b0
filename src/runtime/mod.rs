//! Everything that touches the outside world while a game runs: the terminal, the clock, the
//! threads and the disk.

mod backend;
mod capabilities;
mod files;
mod full_screen;
mod input;
mod kitty;
mod link;
mod output;
mod plain;
mod reply;
mod tty;
mod workers;

pub use self::files::Files;
pub use self::full_screen::full_screen;
pub use self::plain::plain;
