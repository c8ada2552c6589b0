//! Where the parts of the board lie, at any of its sizes and from any side.

use mancala_tui::engine::{Place, Side};
use ratatui::layout::{Rect, Size};

use super::scale::{Scale, Tier, UPRIGHT_MARGIN, UPRIGHT_MIDDLE};

/// Of a count on an upright board.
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
        let nth = match place {
            Place::Pit(_, pit) if self.bottom == Side::South => Some(pit.index() as u16),
            Place::Pit(_, pit) => Some(self.scale.pits - 1 - pit.index() as u16),
            Place::Store(_) => None,
        };
        let is_near = place.side() == self.bottom;
        if self.scale.is_upright { self.upright(nth, is_near) } else { self.wide(nth, is_near) }
    }

    /// `nth` is a pit's place from the left.
    fn wide(&self, nth: Option<u16>, is_near: bool) -> Slot {
        let (scale, Size { width, height }) = (self.scale, self.scale.pit);
        let (left, top) = (self.area.x + scale.border(), self.area.y + scale.rim());
        let column = |nth| left + scale.store.width + scale.gap() + nth * (width + scale.gap());
        let hollow = match (nth, is_near) {
            (Some(nth), true) => {
                Rect::new(column(nth), top + height + scale.middle(), width, height)
            }
            (Some(nth), false) => Rect::new(column(nth), top, width, height),
            (None, true) => Rect::from(((column(scale.pits), top).into(), scale.store)),
            (None, false) => Rect::from(((left, top).into(), scale.store)),
        };
        // So many rows beyond the hollow, toward its owner or away. 0 is its own last row.
        let beyond = |is_toward_owner: bool, steps: u16| {
            let y = if is_toward_owner == is_near {
                hollow.bottom() - 1 + steps
            } else {
                hollow.y - steps
            };
            Rect { y, height: 1, ..hollow }
        };
        let (is_pit, is_compact, rows) =
            (nth.is_some(), scale.tier == Tier::Compact, scale.numeral_rows());
        Slot {
            hollow,
            numeral: match (is_compact, is_pit) {
                (true, _) => middle_row(hollow),
                (_, true) => beyond(false, 1).union(beyond(false, rows)),
                (_, false) => beyond(true, 1),
            },
            label: beyond(!(is_compact && is_pit), scale.rim().min(2)),
            word: beyond(is_pit, scale.rim().min(1)),
            channel: Rect {
                y: top + (scale.store.height - scale.channel()) / 2,
                height: scale.channel(),
                ..hollow
            },
        }
    }

    /// The wide board, turned a quarter clockwise. `nth` is a pit's place from the top.
    fn upright(&self, nth: Option<u16>, is_near: bool) -> Slot {
        let (scale, Size { width, height }) = (self.scale, self.scale.pit);
        let (left, top) = (self.area.x + UPRIGHT_MARGIN, self.area.y + scale.rim());
        let row = |nth| top + scale.store.height + scale.gap() + nth * (height + scale.gap());
        let (middle, right) = (left + width, left + width + UPRIGHT_MIDDLE);
        let hollow = match nth {
            Some(nth) => Rect::new(if is_near { left } else { right }, row(nth), width, height),
            None => Rect::from((
                (left, if is_near { row(scale.pits) } else { top }).into(),
                scale.store,
            )),
        };
        let first = hollow.y + (hollow.height - 1) / 2;
        let second = (first + 1).min(hollow.bottom() - 1);
        let margin = |is_left, y| {
            Rect::new(if is_left { self.area.x } else { right + width }, y, UPRIGHT_MARGIN, 1)
        };
        let count_x = if is_near { middle } else { right - NUMERAL_WIDTH };
        Slot {
            hollow,
            numeral: match nth {
                _ if scale.tier == Tier::Compact => hollow,
                Some(_) => Rect::new(count_x, first, NUMERAL_WIDTH, 1),
                None => margin(false, first),
            },
            label: margin(is_near || nth.is_none(), first),
            word: margin(is_near && nth.is_some(), second),
            channel: Rect::new(
                middle + NUMERAL_WIDTH,
                second,
                UPRIGHT_MIDDLE - 2 * NUMERAL_WIDTH,
                1,
            ),
        }
    }

    /// All that lies between the stores.
    pub fn field(&self) -> Rect {
        let [near, far] =
            [self.bottom, !self.bottom].map(|side| self.slot(Place::Store(side)).hollow);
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

    /// From the channel to a place.
    pub fn arrow_to(&self, place: Place) -> &'static str {
        let quarters = 2 * usize::from(place.side() != self.bottom)
            + usize::from(matches!(place, Place::Pit(..)));
        ["▶", "▼", "◀", "▲"][(quarters + usize::from(self.scale.is_upright)) % 4]
    }
}

pub fn middle_row(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
