//! One file for each game. These are the plain statement of the rules; everything else follows
//! their steps.

pub mod kalah;
pub mod mangala;
pub mod oware;
pub mod toguz;
