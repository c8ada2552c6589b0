//! The program as its users run it. Every test has a home folder of its own.

mod checkpoints;
mod commands;
mod files;
mod friend;
#[cfg(unix)]
mod games;
mod home;
mod last_stones;
mod layers;
mod plain;
#[cfg(unix)]
mod pty;
mod records;
mod releases;
#[cfg(unix)]
mod terminal;
