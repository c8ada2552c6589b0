//! One frame of a board.

use mancala_tui::engine::Place;
use ratatui::prelude::*;

use super::empty_board::{EmptyBoard, Hollow, Plan};
use super::geometry::Geometry;
use super::hand::DrawnHand;
use super::labels::Labels;
use super::pen::Pen;
use super::rings::Ring;
use super::scale::{Scale, Tier};
use super::stone_patterns::Arrangement;
use super::stone_positions::place_stones;
use super::{numerals, true_picture};
use crate::animation::BoardFrame;
use crate::game::describe;
use crate::ui::look::{Finish, Look};
use crate::ui::pixels::Pixels;
use crate::ui::state::UiState;
use crate::words::Names;

/// Its area must be of the scale's size.
pub struct BoardWidget<'a> {
    pub frame: &'a BoardFrame,
    pub names: &'a Names,
    pub scale: Scale,
    pub look: &'a Look,
}

impl StatefulWidget for BoardWidget<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { frame, names, scale, look } = self;
        let geometry = Geometry { scale, area, bottom: look.bottom(names) };
        let board = EmptyBoard::from_plan(self.plan(&geometry), &mut state.empty_boards);
        let rings: Vec<_> = frame.stones.places().map(|it| Ring::around(it, frame, look)).collect();
        let hand = frame.hand.as_ref().map(|hand| DrawnHand::new(hand, &geometry, board.kind));
        let stones = place_stones(frame, hand.as_ref(), board);
        let layer = board.draw(&rings, &stones, hand.as_ref(), buf, state.hotspots.cards.len());

        // The writing comes last, so that no stone ever hides a count.
        if scale.has_large_numerals {
            self.write_large_numerals(&geometry, &board.pixels, buf);
        }
        let pen = &mut Pen { buf, bare: &board.pixels, look };
        Labels::new(frame, &geometry, &board.plan).write(pen, names);
        if let Some(hand) = &hand {
            hand.write(pen);
        }
        if let Some(mut layer) = layer {
            true_picture::round_the_labels(&board.plan, &mut layer, buf);
            state.layers.push(layer);
        }
    }
}

impl BoardWidget<'_> {
    fn plan(&self, geometry: &Geometry) -> Plan {
        Plan {
            area: geometry.area,
            hollows: self.frame.stones.places().map(|place| self.hollow(geometry, place)).collect(),
            pit: self.scale.pit,
            is_stacked: self.is_stacked(),
            is_compact: self.scale.tier == Tier::Compact,
            look: self.look.clone(),
        }
    }

    fn is_stacked(&self) -> bool {
        self.scale.is_upright && self.scale.gap() == 0 && self.scale.tier != Tier::Compact
    }

    fn hollow(&self, geometry: &Geometry, place: Place) -> Hollow {
        let area = geometry.slot(place).hollow;
        let is_of_pixels = self.look.finish != Finish::Lined && self.look.cell.is_none();
        if self.is_stacked() && is_of_pixels {
            // The wood that parts it from the hollow above takes from its first row.
            let floor = Rect { y: area.y + 1, height: area.height - 1, ..area };
            return Hollow { area, floor, arrangement: Arrangement::Heap };
        }
        match place {
            Place::Pit(..) => {
                let is_paired =
                    describe(self.names.variant).lays_in_pairs && !self.scale.is_upright;
                let arrangement = if is_paired { Arrangement::Pairs } else { Arrangement::Rows };
                Hollow { area, floor: area, arrangement }
            }
            Place::Store(side) => {
                // A large count takes the owner's end of a store.
                let taken = if self.scale.has_large_numerals { numerals::ROWS + 1 } else { 0 };
                let y = if side == geometry.bottom { area.y } else { area.y + taken };
                let floor = Rect { y, height: area.height - taken, ..area };
                Hollow { area, floor, arrangement: Arrangement::Heap }
            }
        }
    }

    fn write_large_numerals(&self, geometry: &Geometry, bare: &Pixels, buf: &mut Buffer) {
        let stones = &self.frame.stones;
        let theme = &self.look.theme;
        for place in stones.places().filter(|place| !stones.tuzdyks.contains(place)) {
            let slot = geometry.slot(place);
            let is_near = place.side() == geometry.bottom;
            let (area, color) = match place {
                Place::Pit(..) => (slot.numeral, theme.numeral),
                Place::Store(side) => {
                    let color = self.look.side(side).mix(theme.pit.contrast(), 0.3);
                    (owners_end(slot.hollow, is_near), color)
                }
            };
            numerals::write(stones.stones(place).len(), area, !is_near, color, bare, buf);
        }
    }
}

/// Where a store has its large count.
fn owners_end(store: Rect, is_near: bool) -> Rect {
    let inside = store.inner(Margin::new(1, 1));
    let y = if is_near { inside.bottom() - numerals::ROWS } else { inside.y };
    Rect { y, height: numerals::ROWS, ..inside }
}
