//! Where the parts of the board lie, at any of its sizes.

use mancala_tui::engine::{Place, Side};
use ratatui::layout::{Rect, Size};

/// From this width, a pit has room for stones made of pixels.
const LARGE_PIT: u16 = 11;
const LARGEST_PIT: u16 = 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tier {
    /// The pit numbers and the words of the marks have a row each.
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
    /// The pits in a row.
    pits: u16,
}

impl Scale {
    /// The largest that `fits`, or else the smallest of all.
    pub fn largest(pits: usize, fits: impl Fn(Self) -> bool) -> Self {
        use Tier::*;
        // A large pit may be anything from round to an egg, to fill the rows that there are.
        let large = (LARGE_PIT..=LARGEST_PIT).rev().step_by(2).flat_map(|width| {
            (width.div_ceil(2)..=width * 3 / 4).rev().map(move |height| (Roomy, width, height))
        });
        let small = [
            (Roomy, 9, 7),
            (Roomy, 9, 5),
            (Snug, 9, 5),
            (Snug, 9, 4),
            (Roomy, 7, 5),
            (Snug, 7, 5),
            (Snug, 7, 4),
            (Roomy, 6, 5),
            (Snug, 6, 4),
            (Snug, 5, 4),
        ];
        let scale =
            |(tier, width, height)| Self { tier, pit: Size::new(width, height), pits: pits as u16 };
        let compact = [9, 7, 5, 4, 3].map(|width| (Compact, width, 3));
        // An even pit has no middle and a very narrow one is cramped, but nine in a row need them.
        let suits = |&(_, width, _): &(Tier, u16, u16)| pits > 6 || (width % 2 == 1 && width >= 5);
        let sizes = large.chain(small).chain(compact).filter(suits).map(scale);
        let smallest = sizes.clone().next_back().expect("some size suits every board");
        sizes.into_iter().find(|&scale| fits(scale)).unwrap_or(smallest)
    }

    pub fn size(self) -> Size {
        let pits = self.pits * (self.pit.width + self.gap()) + self.gap();
        Size::new(
            pits + 2 * (self.store().width + self.border()),
            self.store().height + 2 * self.rim(),
        )
    }

    pub fn store(self) -> Size {
        let least = if self.tier == Tier::Compact { 5 } else { 3 };
        Size::new((self.pit.width * 7 / 9).max(least) | 1, 2 * self.pit.height + self.middle())
    }

    fn gap(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { (self.pit.width / 7).max(1) }
    }

    /// The columns beside a store.
    fn border(self) -> u16 {
        if self.tier == Tier::Compact { 0 } else { (self.pit.width + 3) / 5 }
    }

    /// The rows outside a row of pits.
    fn rim(self) -> u16 {
        match self.tier {
            Tier::Roomy => 2 + u16::from(self.pit.width > LARGE_PIT),
            Tier::Snug => 1,
            Tier::Compact => 0,
        }
    }

    /// The rows of the channel where the hand travels. They are odd, to centre its count.
    fn channel(self) -> u16 {
        stone_diameter(self.pit).map_or(1, |diameter| ((diameter + 3) / 2) | 1)
    }

    /// The rows between the rows of pits: the channel, and the numerals on either side of it.
    fn middle(self) -> u16 {
        self.channel() + if self.tier == Tier::Compact { 0 } else { 2 }
    }
}

/// In pixels, if a pit of this size has room for more than a character a stone.
pub fn stone_diameter(pit: Size) -> Option<u16> {
    (pit.width >= LARGE_PIT).then_some((pit.width + 2) / 4)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub scale: Scale,
    pub area: Rect,
    /// The side whose row is the lower, and whose store is on the right.
    pub bottom: Side,
}

impl Geometry {
    pub fn hollow(&self, place: Place) -> Rect {
        let (scale, Size { width, height }) = (self.scale, self.scale.pit);
        let (left, top) = (self.area.x + scale.border(), self.area.y + scale.rim());
        let column =
            |index| left + scale.store().width + scale.gap() + index * (width + scale.gap());
        match place {
            Place::Pit(side, pit) => {
                let y = if side != self.bottom { top } else { top + height + scale.middle() };
                let index = pit.index() as u16;
                let index = if self.bottom == Side::South { index } else { scale.pits - 1 - index };
                Rect::new(column(index), y, width, height)
            }
            Place::Store(side) => {
                let x = if side != self.bottom { left } else { column(scale.pits) };
                Rect::from(((x, top).into(), scale.store()))
            }
        }
    }

    /// All that lies between the stores.
    pub fn field(&self) -> Rect {
        let [right, left] = [self.bottom, !self.bottom].map(|side| self.hollow(Place::Store(side)));
        let x = left.right() + self.scale.gap();
        Rect { x, width: right.x - self.scale.gap() - x, ..left }
    }

    /// The row `steps` beyond a hollow toward a player's edge of the board. 0 is its own last row.
    fn beyond(&self, place: Place, toward: Side, steps: u16) -> Rect {
        let hollow = self.hollow(place);
        let y = if toward != self.bottom { hollow.y - steps } else { hollow.bottom() - 1 + steps };
        Rect { y, height: 1, ..hollow }
    }

    pub fn numeral(&self, place: Place) -> Rect {
        match (self.scale.tier, place) {
            (Tier::Compact, _) => middle_row(self.hollow(place)),
            (_, Place::Pit(side, _)) => self.beyond(place, !side, 1),
            (_, Place::Store(side)) => self.beyond(place, side, 1),
        }
    }

    /// Where a pit has its number, and a store its owner's name.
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

    /// The part of the channel in a place's columns.
    pub fn channel(&self, place: Place) -> Rect {
        let height = self.scale.channel();
        Rect { y: self.area.y + (self.area.height - height) / 2, height, ..self.hollow(place) }
    }

    /// What the mouse may point at to mean this place.
    pub fn target(&self, place: Place) -> Rect {
        self.hollow(place).union(self.label(place)).union(self.numeral(place))
    }
}

pub fn middle_row(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
