//! The full-screen game's terminal: what it can show, its keys and mouse, and the frames sent to
//! it.

mod backend;
mod capabilities;
mod clipboard;
mod full_screen;
mod graphics;
mod input;
mod kitty;
mod output;
mod sixel;
mod title;
mod tty;

pub use self::full_screen::full_screen;
