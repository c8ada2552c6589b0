//! Games with a friend who is somewhere else.

mod by_message;
mod invitations;
mod link;
mod live;
mod news;

pub use self::link::Link;
