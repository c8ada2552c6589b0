//! Playing a friend who is somewhere else.

mod by_message;
#[cfg(unix)]
mod live;
#[cfg(unix)]
mod player;
#[cfg(unix)]
mod proxy;
