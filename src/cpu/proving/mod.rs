//! Exact answers: the share of the stones in play that the mover gets with best play.
//!
//! `solver` is the way in. Estimates decide how long a proof takes, and never what it says.

mod board_table;
mod claims;
pub mod cycles;
pub mod endgame;
mod frontier;
pub mod hoards;
mod move_shapes;
mod prover;
pub mod question;
mod rows;
pub mod solver;
mod tables;
pub mod transpositions;
pub mod upper_proof;
