//! Exact answers: the share of the stones in play that the mover gets with best play.
//!
//! `solver` is the way in. Estimates decide how long a proof takes, and never what it says.

mod board_table;
mod claims;
pub mod cycles;
mod endgame;
mod hoards;
pub mod prover;
mod rows;
pub mod solver;
mod transpositions;
