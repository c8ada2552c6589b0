//! Lines of play from one start, and what is said about their moves.

use std::collections::BTreeMap;

use mancala_tui::engine::Pit;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variations {
    /// The main line first. Each holds all its moves from the start, and none begins another.
    pub lines: Vec<Vec<Pit>>,
    /// By the moves up to the one that it follows.
    pub comments: BTreeMap<Vec<Pit>, String>,
}

impl Variations {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.comments.is_empty()
    }

    /// The first line that has these moves. They lengthen a line or start one if need be.
    pub fn add(&mut self, moves: &[Pit]) -> usize {
        let is_alike = |line: &Vec<Pit>| line.starts_with(moves) || moves.starts_with(line);
        let index = self.lines.iter().position(is_alike).unwrap_or(self.lines.len());
        self.lines.resize(self.lines.len().max(index + 1), Vec::new());
        if self.lines[index].len() < moves.len() {
            self.lines[index] = moves.to_vec();
        }
        index
    }

    /// How many moves a line shares with the one that it branches from. The main line's is the
    /// first place where another leaves it.
    pub fn fork(&self, index: usize) -> usize {
        let shared = |other: &Vec<Pit>| {
            other.iter().zip(&self.lines[index]).take_while(|(a, b)| a == b).count()
        };
        let earlier = self.lines[..index].iter().map(shared).max();
        earlier.or(self.lines[index + 1..].iter().map(shared).min()).unwrap_or(0)
    }

    pub fn remove(&mut self, index: usize) {
        self.lines.remove(index);
        self.comments.retain(|moves, _| self.lines.iter().any(|line| line.starts_with(moves)));
    }
}
