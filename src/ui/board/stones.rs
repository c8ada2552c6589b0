//! The stones, at rest and in the air: characters on a small board, and pixels on a large one.

use std::f32::consts::PI;

use ratatui::prelude::*;

use super::empty_board::EmptyBoard;
use super::geometry::Tier;
use super::hand::{DrawnHand, HANDFUL};
use super::spots::Spot;
use super::wood;
use crate::board::{BoardFrame, Holder};
use crate::settings::Rgb;
use crate::ui::paint::BLACK;
use crate::ui::pixels::Pixels;

pub struct PlacedStones {
    /// In pixels. Without one, a stone is a character.
    pub diameter: Option<u16>,
    /// From the bottom up.
    pub placed: Vec<(Rgb, Spot)>,
}

impl PlacedStones {
    pub fn of(frame: &BoardFrame, hand: Option<&DrawnHand>, empty_board: &EmptyBoard) -> Self {
        let look = &empty_board.look;
        let loose = |point| Spot { point, is_buried: false };
        let mut placed = Vec::new();
        if let Some(hand) = hand {
            // Pale stones would be lost in a pale hand.
            let is_pale = empty_board.diameter.is_none() && look.theme.cursor.contrast() == BLACK;
            let shade = if is_pale { -0.3 } else { 0.0 };
            let held = frame.stones.hand.iter().rev().take(HANDFUL).rev().enumerate();
            placed.extend(
                held.map(|(index, &it)| (look.stone(it).lit(shade), loose(hand.spot(index)))),
            );
        }
        if empty_board.geometry.scale.tier == Tier::Compact {
            return Self { diameter: None, placed };
        }

        // Stones fly together, from one place to one place.
        let flying = frame.flights.len();
        let eased = frame.flights.first().map_or(0.0, |it| (1.0 - (PI * it.progress).cos()) / 2.0);
        for place in frame.stones.places() {
            let stones = frame.stones.stones(place);
            let is_fed = frame.flights.first().is_some_and(|it| it.to.0 == Holder::Hollow(place));
            let arriving = if is_fed { flying } else { 0 };
            placed.extend(stones.iter().enumerate().map(|(index, &stone)| {
                // They shift to make room for those that are coming.
                let [now, soon] =
                    [0, arriving].map(|more| empty_board.spot(place, index, stones.len() + more));
                (look.stone(stone), Spot { point: now.point.toward(soon.point, eased), ..now })
            }));
        }
        let point = |(holder, index): (Holder, usize)| match holder {
            Holder::Hand(_) => hand.map(|hand| hand.spot(index)),
            Holder::Hollow(place) => Some(
                empty_board.spot(place, index, frame.stones.stones(place).len() + flying).point,
            ),
        };
        placed.extend(frame.flights.iter().filter_map(|flight| {
            Some((
                look.stone(flight.stone),
                loose(point(flight.from)?.toward(point(flight.to)?, eased)),
            ))
        }));
        Self { diameter: empty_board.diameter, placed }
    }

    /// Draws the stones, if they are pixels.
    pub fn paint(&self, pixels: &mut Pixels) {
        let Some(diameter) = self.diameter else { return };
        for &(color, spot) in &self.placed {
            wood::stone(pixels, spot.point, diameter.into(), color);
        }
    }

    /// Draws the stones, if they are characters.
    pub fn write(&self, pixels: &Pixels, buf: &mut Buffer) {
        for &(color, spot) in self.placed.iter().filter(|_| self.diameter.is_none()) {
            let at = spot.point.cell().as_position();
            if let Some((cell, behind)) = buf.cell_mut(at).zip(pixels.behind(at)) {
                let symbol = if spot.is_buried { "•" } else { "●" };
                cell.set_symbol(symbol).set_fg(color.into()).set_bg(behind.into());
            }
        }
    }
}
