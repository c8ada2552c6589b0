//! Exact answers: the share of the stones in play that the mover gets with best play.
//!
//! `solver` is the way in. Estimates decide how long a proof takes, and never what it says.

pub mod cycles;
mod endgame;
pub mod memory;
pub mod observer;
pub mod prover;
pub mod solver;
mod transpositions;
