//! A set of one row's pits, by sowing order. Iterating gives the pit nearest the store first.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PitSet(u32);

impl PitSet {
    pub fn insert(&mut self, pit: usize) {
        self.0 |= 1 << pit;
    }

    pub fn remove(&mut self, pit: usize) {
        self.0 &= !(1 << pit);
    }

    pub fn contains(self, pit: usize) -> bool {
        self.0 >> pit & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds more than one pit.
    pub fn has_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Removes the pit with the highest score, and returns it.
    #[inline(always)]
    pub fn pop_best(&mut self, scores: &[i32; 6]) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        // The pit rides in the low bits of its score, so the maximum needs no branch.
        let ranked = |pit: usize| {
            if self.contains(pit) { (scores[pit] & !7) | pit as i32 } else { i32::MIN }
        };
        let pit = ((0..6).map(ranked).max()? & 7) as usize;
        self.remove(pit);
        Some(pit)
    }
}

impl Iterator for PitSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let pit = self.0.checked_ilog2()? as usize;
        self.remove(pit);
        Some(pit)
    }
}

impl FromIterator<usize> for PitSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(pits: I) -> Self {
        Self(pits.into_iter().fold(0, |bits, pit| bits | 1 << pit))
    }
}
