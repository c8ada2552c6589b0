//! One frame of a board.

use mancala_tui::engine::Place;
use ratatui::prelude::*;

use super::empty_board::{EmptyBoard, Hollow, Plan};
use super::geometry::Geometry;
use super::hand::DrawnHand;
use super::labels::{Labels, directions};
use super::pen::Pen;
use super::rings::Ring;
use super::scale::{Scale, Tier};
use super::stone_patterns::Arrangement;
use super::stone_positions::place_stones;
use super::{numerals, true_picture};
use crate::animation::BoardFrame;
use crate::game::describe;
use crate::settings::Rgb;
use crate::ui::look::{Finish, Look};
use crate::ui::pictures::in_pixels;
use crate::ui::state::UiState;
use crate::words::Names;

/// The widget's area must be of the scale's size.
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
            for (place, area, color) in self.counts(&geometry) {
                let is_far = place.side() != geometry.bottom;
                let count = frame.stones.stones(place).len();
                numerals::write(count, area, is_far, color, &board.pixels, buf);
            }
        }
        let pen = &mut Pen { buf, bare: &board.pixels, look };
        Labels::new(frame, &geometry, &board.plan).write(pen, names);
        if let Some(hand) = &hand {
            hand.write(pen);
        }
        if let Some(mut layer) = layer {
            for (place, area, color) in self.counts(&geometry) {
                let count = frame.stones.stones(place).len();
                let room = self.room_for_count(&geometry, place, area, &board.plan);
                true_picture::write_count(count, room, color, &mut layer);
            }
            if !scale.is_upright {
                true_picture::write_arrows(&directions(frame, &geometry), look, &mut layer);
            }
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
            // The rim, and the wood that parts it from the hollow above, take its outer rows.
            let height = area.height.saturating_sub(2).max(1);
            let floor = Rect { x: area.x + 1, y: area.y + 1, width: area.width - 2, height };
            let arrangement = if height == 1 { Arrangement::Tray } else { Arrangement::Rows };
            return Hollow { area, floor, arrangement };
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
                let taken =
                    if self.has_counts_in_stores() { self.store_count_rows() + 1 } else { 0 };
                let y = if side == geometry.bottom { area.y } else { area.y + taken };
                let floor = Rect { y, height: area.height - taken, ..area };
                Hollow { area, floor, arrangement: Arrangement::Heap }
            }
        }
    }

    fn has_counts_in_stores(&self) -> bool {
        self.scale.has_large_numerals || self.look.cell.is_some() && self.scale.has_roomy_stores()
    }

    fn store_count_rows(&self) -> u16 {
        if self.scale.has_large_numerals { numerals::ROWS } else { self.scale.middle().div_ceil(2) }
    }

    /// In a picture's pixels. A pit's count spreads into the channel, unless margins stand there.
    fn room_for_count(&self, geometry: &Geometry, place: Place, area: Rect, plan: &Plan) -> Rect {
        let cell = plan.look.cell.unwrap_or_default();
        let own = in_pixels(area, cell);
        if matches!(place, Place::Store(_)) {
            return own.outer(Margin::new(cell.width / 2, 0));
        }
        let is_near = place.side() == geometry.bottom;
        let has_margins = !self.frame.margins.is_empty();
        if self.scale.is_upright {
            let rows = if has_margins { 1 } else { self.scale.pit.height.min(2) };
            let width = own.width + cell.width;
            let x = if is_near { own.x } else { own.x - cell.width };
            return Rect { x, width, ..own.outer(Margin::new(0, (rows - 1) * cell.height / 2)) };
        }
        let spread = if has_margins { 0 } else { self.scale.channel() * cell.height * 2 / 5 };
        let y = if is_near { own.y - spread } else { own.y };
        Rect { y, height: own.height + spread, ..own }
    }

    /// Each place that has a large count, with its area and its colour.
    fn counts(&self, geometry: &Geometry) -> Vec<(Place, Rect, Rgb)> {
        let stones = &self.frame.stones;
        let theme = &self.look.theme;
        let count = |place: Place| match place {
            _ if stones.tuzdyks.contains(&place) => None,
            Place::Pit(..) => Some((place, geometry.slot(place).numeral, theme.numeral)),
            Place::Store(side) => {
                let color = self.look.side(side).mix(theme.pit.contrast(), 0.3);
                let inside = geometry.slot(place).hollow.inner(Margin::new(1, 1));
                let height = self.store_count_rows();
                let y = if side == geometry.bottom { inside.bottom() - height } else { inside.y };
                self.has_counts_in_stores().then_some((place, Rect { y, height, ..inside }, color))
            }
        };
        stones.places().filter_map(count).collect()
    }
}
