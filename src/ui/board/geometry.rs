//! Where the parts of the board lie, at the largest size that fits.

use mancala_tui::engine::{Pit, Place, Side};
use ratatui::layout::{Rect, Size};

use crate::app::Action;
use crate::ui::hotspots::Hotspots;

/// From this width, a pit has room for stones made of pixels.
pub const LARGE_PIT: u16 = 13;
const LARGEST_PIT: u16 = 29;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    /// The pit labels and the words of the marks have a row each.
    Roomy,
    /// They share a row.
    Snug,
    /// Boxes with numerals, and no stones.
    Compact,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub tier: Tier,
    pub pit: Size,
}

impl Scale {
    /// From the largest down.
    pub fn all() -> impl Iterator<Item = Self> {
        let scale = |tier, width, height| Self { tier, pit: Size::new(width, height) };
        let widths = (7..=LARGEST_PIT).rev().step_by(2);
        let roomy = widths.flat_map(|width| {
            // A large pit is a little taller than round, if there are rows to spare.
            let round = width.div_ceil(2);
            let heights = (round..=round + u16::from(width >= LARGE_PIT)).rev();
            heights.map(move |height| scale(Tier::Roomy, width, height))
        });
        let snug = [scale(Tier::Snug, 9, 4), scale(Tier::Snug, 7, 4)];
        let mut scales: Vec<_> = roomy.chain(snug).collect();
        scales.sort_by_key(|scale| std::cmp::Reverse(scale.pit.width));
        scales.into_iter().chain([9, 7, 5].map(|width| scale(Tier::Compact, width, 3)))
    }

    pub fn size(self) -> Size {
        let width = 6 * self.pit.width + 7 * self.gap() + 2 * (self.store_width() + self.border());
        Size::new(width, 2 * (self.pit.height + self.rim()) + self.middle())
    }

    pub fn is_large(self) -> bool {
        self.pit.width >= LARGE_PIT
    }

    fn gap(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { self.pit.width / 7 }
    }

    fn store_width(self) -> u16 {
        (self.pit.width * 7 / 9).max(5) | 1
    }

    /// The columns beside a store.
    fn border(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { (self.pit.width / 5).max(2) }
    }

    /// The rows outside a row of pits.
    fn rim(self) -> u16 {
        match self.tier {
            Tier::Roomy => 2 + u16::from(self.is_large()),
            Tier::Snug => 1,
            Tier::Compact => 0,
        }
    }

    /// The rows between the rows of pits: the numerals, and the channel where the hand travels.
    fn middle(self) -> u16 {
        match self.tier {
            Tier::Compact => 1,
            _ if self.is_large() => 5,
            _ => 3,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub scale: Scale,
    pub area: Rect,
}

impl Geometry {
    pub fn hollow(&self, place: Place) -> Rect {
        let (scale, Size { width, height }) = (self.scale, self.scale.pit);
        let (left, top) = (self.area.x + scale.border(), self.area.y + scale.rim());
        let column =
            |index| left + scale.store_width() + scale.gap() + index * (width + scale.gap());
        match place {
            Place::Pit(side, pit) => {
                let y = if side == Side::North { top } else { top + height + scale.middle() };
                Rect::new(column(pit.index() as u16), y, width, height)
            }
            Place::Store(side) => {
                let x = if side == Side::North { left } else { column(6) };
                Rect::new(x, top, scale.store_width(), 2 * height + scale.middle())
            }
        }
    }

    pub fn note_hotspots(&self, hotspots: &mut Hotspots) {
        for place in Place::all() {
            let area = self.hollow(place).union(self.label(place)).union(self.numeral(place));
            hotspots.add(area, Some(Action::Touch(place)), Some(Action::Point(place)));
        }
    }

    /// The six pits of a player.
    pub fn pits(&self, side: Side) -> Rect {
        let [first, .., last] = Pit::ALL.map(|pit| self.hollow(Place::Pit(side, pit)));
        first.union(last)
    }

    /// The row `steps` beyond a hollow toward a player's edge of the board. 0 is its own last row.
    fn beyond(&self, place: Place, toward: Side, steps: u16) -> Rect {
        let hollow = self.hollow(place);
        let y = if toward == Side::North { hollow.y - steps } else { hollow.bottom() - 1 + steps };
        Rect { y, height: 1, ..hollow }
    }

    pub fn numeral(&self, place: Place) -> Rect {
        match (self.scale.tier, place) {
            (Tier::Compact, _) => {
                self.beyond(place, Side::South, 0)
                    - ratatui::layout::Offset::new(0, (self.hollow(place).height / 2).into())
            }
            (_, Place::Pit(side, _)) => self.beyond(place, !side, 1),
            (_, Place::Store(side)) => self.beyond(place, side, 1),
        }
    }

    /// Where a pit has its key, and a store its owner's name.
    pub fn label(&self, place: Place) -> Rect {
        match (self.scale.tier, place) {
            (Tier::Compact, Place::Pit(side, _)) => self.beyond(place, !side, 0),
            _ => self.beyond(place, place.side(), self.scale.rim().min(2)),
        }
    }

    /// Where `start`, `end` and the like go.
    pub fn word(&self, place: Place) -> Rect {
        let toward = if matches!(place, Place::Store(_)) { !place.side() } else { place.side() };
        self.beyond(place, toward, self.scale.rim().min(1))
    }

    /// The part of the channel beside a place.
    pub fn channel(&self, place: Place) -> Rect {
        let middle =
            Rect { y: self.area.y + self.area.height / 2, height: 1, ..self.hollow(place) };
        match place {
            Place::Pit(side, _) if self.scale.is_large() => self.beyond(place, !side, 2),
            _ => middle,
        }
    }
}
