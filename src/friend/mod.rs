//! Games with a friend who is somewhere else.

pub mod code;
pub mod protocol;
