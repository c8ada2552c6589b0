//! Quick guesses: what a board is worth, and which move is the cheapest to prove.
//!
//! A guess may be wrong. It orders the moves of a proof, or stands in where there is no proof.

pub mod chance;
pub mod cyclic_endgame;
pub mod inputs;
pub mod lookahead;
pub mod move_order;
pub mod network;
pub mod node;
pub mod trained_networks;
