//! Where the parts of the board lie, at any of its sizes and from any side.

use mancala_tui::engine::{Place, Side};
use ratatui::layout::{Rect, Size};

use super::scale::{Scale, Tier, UPRIGHT_MARGIN, UPRIGHT_MIDDLE};

/// The columns that a count has on an upright board.
const NUMERAL_WIDTH: u16 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub scale: Scale,
    pub area: Rect,
    /// The side with the lower row and the right-hand store. Upright, that is the left column and
    /// the lower store.
    pub bottom: Side,
}

/// The parts that belong to one place.
pub struct Slot {
    pub hollow: Rect,
    pub numeral: Rect,
    /// Where a pit has its number, and a store its owner's name.
    pub label: Rect,
    /// Where `start`, `end` and the like go.
    pub word: Rect,
    /// Its stretch of the way that the hand travels.
    pub channel: Rect,
}

impl Geometry {
    pub fn slot(&self, place: Place) -> Slot {
        let is_near = place.side() == self.bottom;
        let Place::Pit(_, pit) = place else {
            return if self.scale.is_upright {
                self.upright_store(is_near)
            } else {
                self.wide_store(is_near)
            };
        };
        let index = pit.index() as u16;
        let nth = if self.bottom == Side::South { index } else { self.scale.pits - 1 - index };
        if self.scale.is_upright {
            self.upright_pit(nth, is_near)
        } else {
            self.wide_pit(nth, is_near)
        }
    }

    /// `nth` counts the pits from the left.
    fn wide_pit(&self, nth: u16, is_near: bool) -> Slot {
        let scale = self.scale;
        let y = if is_near { self.top() + scale.pit.height + scale.middle() } else { self.top() };
        let hollow = Rect::new(self.wide_column(nth), y, scale.pit.width, scale.pit.height);
        let outward = |rows| row_beyond(hollow, is_near, rows);
        let inward = |rows| row_beyond(hollow, !is_near, rows);
        let is_compact = scale.tier == Tier::Compact;
        Slot {
            hollow,
            numeral: if is_compact {
                middle_row(hollow)
            } else {
                inward(1).union(inward(scale.numeral_rows()))
            },
            label: if is_compact { inward(0) } else { outward(scale.rim().min(2)) },
            // Without a row to itself it lies on the pit's rim, so the number keeps its place.
            word: outward(u16::from(scale.rim() > 1)),
            channel: self.wide_channel(hollow),
        }
    }

    fn wide_store(&self, is_near: bool) -> Slot {
        let scale = self.scale;
        let x = if is_near { self.wide_column(scale.pits) } else { self.area.x + scale.border() };
        let hollow = Rect::new(x, self.top(), scale.store.width, scale.store.height);
        let toward_owner = |rows| row_beyond(hollow, is_near, rows);
        Slot {
            hollow,
            numeral: if scale.tier == Tier::Compact { middle_row(hollow) } else { toward_owner(1) },
            label: toward_owner(scale.rim().min(2)),
            word: row_beyond(hollow, !is_near, scale.rim().min(1)),
            channel: self.wide_channel(hollow),
        }
    }

    /// The first row below the rim.
    fn top(&self) -> u16 {
        self.area.y + self.scale.rim()
    }

    /// Where the hollow begins that has `nth` pits to its left.
    fn wide_column(&self, nth: u16) -> u16 {
        let scale = self.scale;
        let first = self.area.x + scale.border() + scale.store.width + scale.gap();
        first + nth * (scale.pit.width + scale.gap())
    }

    fn wide_channel(&self, hollow: Rect) -> Rect {
        let height = self.scale.channel();
        Rect { y: self.top() + (self.scale.store.height - height) / 2, height, ..hollow }
    }

    /// The upright board is the wide one, turned a quarter clockwise. `nth` counts from the top.
    fn upright_pit(&self, nth: u16, is_near: bool) -> Slot {
        let Size { width, height } = self.scale.pit;
        let left = self.area.x + UPRIGHT_MARGIN;
        let right = left + width + UPRIGHT_MIDDLE;
        let x = if is_near { left } else { right };
        let hollow = Rect::new(x, self.upright_row(nth), width, height);
        let [first, second] = label_rows(hollow);
        let numeral_x = if is_near { hollow.right() } else { hollow.x - NUMERAL_WIDTH };
        let margin = |y| if is_near { self.left_margin(y) } else { self.right_margin(y) };
        Slot {
            hollow,
            numeral: if self.scale.tier == Tier::Compact {
                hollow
            } else {
                Rect::new(numeral_x, first, NUMERAL_WIDTH, 1)
            },
            label: margin(first),
            word: margin(second),
            channel: self.upright_channel(second),
        }
    }

    fn upright_store(&self, is_near: bool) -> Slot {
        let scale = self.scale;
        let y = if is_near { self.upright_row(scale.pits) } else { self.top() };
        let hollow =
            Rect::new(self.area.x + UPRIGHT_MARGIN, y, scale.store.width, scale.store.height);
        let [first, second] = label_rows(hollow);
        Slot {
            hollow,
            numeral: if scale.tier == Tier::Compact { hollow } else { self.right_margin(first) },
            label: self.left_margin(first),
            word: self.right_margin(second),
            channel: self.upright_channel(second),
        }
    }

    /// Where the hollow begins that has `nth` pits above it.
    fn upright_row(&self, nth: u16) -> u16 {
        let scale = self.scale;
        self.top() + scale.store.height + scale.gap() + nth * (scale.pit.height + scale.gap())
    }

    fn left_margin(&self, y: u16) -> Rect {
        Rect::new(self.area.x, y, UPRIGHT_MARGIN, 1)
    }

    fn right_margin(&self, y: u16) -> Rect {
        Rect::new(self.area.x + UPRIGHT_MARGIN + self.scale.store.width, y, UPRIGHT_MARGIN, 1)
    }

    fn upright_channel(&self, y: u16) -> Rect {
        let x = self.area.x + UPRIGHT_MARGIN + self.scale.pit.width + NUMERAL_WIDTH;
        Rect::new(x, y, UPRIGHT_MIDDLE - 2 * NUMERAL_WIDTH, 1)
    }

    /// All that lies between the stores.
    pub fn field(&self) -> Rect {
        let near = self.slot(Place::Store(self.bottom)).hollow;
        let far = self.slot(Place::Store(!self.bottom)).hollow;
        if self.scale.is_upright {
            return Rect { y: far.bottom(), height: near.y - far.bottom(), ..far };
        }
        let x = far.right() + self.scale.gap();
        Rect { x, width: near.x - self.scale.gap() - x, ..far }
    }

    /// What the mouse may point at to mean this place.
    pub fn target(&self, place: Place) -> Rect {
        let Slot { hollow, label, numeral, .. } = self.slot(place);
        hollow.union(label).union(numeral)
    }

    /// The arrow that points from the channel to a place.
    pub fn arrow_to(&self, place: Place) -> &'static str {
        const CLOCKWISE: [&str; 4] = ["▶", "▼", "◀", "▲"];
        let is_near = place.side() == self.bottom;
        let when_wide = match (place, is_near) {
            (Place::Store(_), true) => 0,
            (Place::Pit(..), true) => 1,
            (Place::Store(_), false) => 2,
            (Place::Pit(..), false) => 3,
        };
        CLOCKWISE[(when_wide + usize::from(self.scale.is_upright)) % 4]
    }
}

/// The row that lies so many rows below a hollow, or above it. 0 is the hollow's own edge.
fn row_beyond(hollow: Rect, is_below: bool, rows: u16) -> Rect {
    let y = if is_below { hollow.bottom() - 1 + rows } else { hollow.y - rows };
    Rect { y, height: 1, ..hollow }
}

/// The two rows beside an upright hollow that are written on. They are one if it has no more.
fn label_rows(hollow: Rect) -> [u16; 2] {
    let first = hollow.y + (hollow.height - 1) / 2;
    [first, (first + 1).min(hollow.bottom() - 1)]
}

pub fn middle_row(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}

/// So many columns around the middle of `area`, even if it has fewer.
pub fn middle_columns(area: Rect, width: u16) -> Rect {
    Rect { x: (2 * area.x + area.width).saturating_sub(width) / 2, width, ..area }
}
