//! Playing a friend who is somewhere else.

mod by_message;
mod live;
mod player;
mod proxy;
