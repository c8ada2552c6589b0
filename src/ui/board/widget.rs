//! One frame of a board.

use mancala_tui::engine::Place;
use ratatui::prelude::*;

use super::empty_board::{EmptyBoard, Plan};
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
        let more_pixels = |pixels: &mut Pixels| {
            if let Some(hand) = &hand {
                hand.paint(pixels, &look.theme);
            }
        };
        let layer = board.draw(&rings, &stones, more_pixels, buf, state.hotspots.cards.len());

        // The writing comes last, so that no stone ever hides a count.
        if scale.has_large_numerals {
            self.write_large_numerals(&geometry, &board.pixels, buf);
        }
        let pen = &mut Pen { buf, bare: &board.pixels, look };
        Labels::new(frame, &geometry, board).write(pen, names);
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
        let is_paired = describe(self.names.variant).lays_in_pairs && !self.scale.is_upright;
        let is_stacked =
            self.scale.is_upright && self.scale.gap() == 0 && self.scale.tier != Tier::Compact;
        let hollow = |place| {
            let hollow = geometry.slot(place).hollow;
            if is_stacked && self.look.finish != Finish::Lined && self.look.cell.is_none() {
                return (
                    hollow,
                    Rect { y: hollow.y + 1, height: hollow.height - 1, ..hollow },
                    Arrangement::Heap,
                );
            }
            let Place::Store(side) = place else {
                return (
                    hollow,
                    hollow,
                    if is_paired { Arrangement::Pairs } else { Arrangement::Rows },
                );
            };
            // A large count takes the owner's end of a store.
            let taken = if self.scale.has_large_numerals { numerals::ROWS + 1 } else { 0 };
            let y = if side == geometry.bottom { hollow.y } else { hollow.y + taken };
            (hollow, Rect { y, height: hollow.height - taken, ..hollow }, Arrangement::Heap)
        };
        Plan {
            area: geometry.area,
            hollows: self.frame.stones.places().map(hollow).collect(),
            pit: self.scale.pit,
            is_stacked,
            is_compact: self.scale.tier == Tier::Compact,
            look: self.look.clone(),
        }
    }

    fn write_large_numerals(&self, geometry: &Geometry, bare: &Pixels, buf: &mut Buffer) {
        let stones = &self.frame.stones;
        for place in stones.places().filter(|it| !stones.tuzdyks.contains(it)) {
            let (slot, is_near) = (geometry.slot(place), place.side() == geometry.bottom);
            let (area, color) = match place {
                Place::Pit(..) => (slot.numeral, self.look.theme.numeral),
                Place::Store(side) => {
                    let y = if is_near {
                        slot.hollow.bottom() - 1 - numerals::ROWS
                    } else {
                        slot.hollow.y + 1
                    };
                    let area = Rect { y, height: numerals::ROWS, ..slot.hollow };
                    (
                        area.inner(Margin::new(1, 0)),
                        self.look.side(side).mix(self.look.theme.pit.contrast(), 0.3),
                    )
                }
            };
            numerals::write(stones.stones(place).len(), area, !is_near, color, bare, buf);
        }
    }
}
