//! The `Cpu` and what it does for a player: choose a move, solve a position, grade a game.
//!
//! `thinking` spends the time given on the book, proofs and estimates. The levels, analysis and
//! review build on it.

mod analysis;
pub mod book;
pub mod checkpoint;
mod choice;
pub mod cpu;
pub mod estimate;
mod habit;
pub mod level;
mod master;
pub mod review;
pub mod root;
pub mod search_state;
pub mod solution;
mod thinking;
