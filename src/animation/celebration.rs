//! The moment after a good move. The stones are at rest, so a celebration never holds up a person.

use std::time::Duration;

use mancala_tui::engine::{Side, Sowing};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    ExtraTurn,
    Capture,
    Solved,
    Win,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Celebration {
    pub occasion: Occasion,
    pub side: Side,
    /// From 0 to 1.
    pub progress: f32,
}

impl Celebration {
    pub fn new(occasion: Occasion, side: Side) -> Self {
        Self { occasion, side, progress: 0.0 }
    }

    pub fn after(sowing: &Sowing) -> Option<Self> {
        let occasion = match sowing.ending {
            None if sowing.goes_again() => Occasion::ExtraTurn,
            None if sowing.captured() > 0 => Occasion::Capture,
            _ => return None,
        };
        Some(Self::new(occasion, sowing.side))
    }

    /// `None` once it is over.
    pub fn advanced(self, passed: Duration) -> Option<Self> {
        let length = Duration::from_millis(match self.occasion {
            Occasion::ExtraTurn => 650,
            Occasion::Capture => 800,
            Occasion::Solved => 1300,
            Occasion::Win => 1900,
        });
        let progress = self.progress + passed.div_duration_f32(length);
        (progress < 1.0).then_some(Self { progress, ..self })
    }
}
