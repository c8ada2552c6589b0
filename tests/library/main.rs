//! The public API, held to tables of results from an independent model and to seeded properties.

mod cases;
mod checkpoints;
mod engine;
mod games;
mod levels;
mod puzzles;
mod seeds;
mod solver;
