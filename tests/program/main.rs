//! The program as its users run it. Every test has a home folder of its own.

mod commands;
mod files;
mod first_release;
#[cfg(unix)]
mod games;
mod home;
mod plain;
#[cfg(unix)]
mod pty;
mod records;
#[cfg(unix)]
mod terminal;
