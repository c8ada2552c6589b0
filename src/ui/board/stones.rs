//! The stones, at rest and in the air: characters on a small board, and pixels on a large one.

use std::f32::consts::PI;

use ratatui::prelude::*;

use super::empty_board::Woodwork;
use super::geometry::Tier;
use super::hand::{HANDFUL, Palm};
use super::spots::Spot;
use super::wood;
use crate::board::{Holder, Scene};
use crate::settings::Rgb;
use crate::ui::paint::BLACK;
use crate::ui::pixels::Pixels;

pub struct Stones {
    /// In pixels. Without one, a stone is a character.
    pub diameter: Option<u16>,
    /// From the bottom up.
    pub placed: Vec<(Rgb, Spot)>,
}

impl Stones {
    pub fn of(scene: &Scene, palm: Option<&Palm>, woodwork: &Woodwork) -> Self {
        let look = &woodwork.look;
        let loose = |point| Spot { point, is_buried: false };
        let mut placed = Vec::new();
        if let Some(palm) = palm {
            // Pale stones would be lost in a pale hand.
            let is_pale = woodwork.diameter.is_none() && look.theme.cursor.contrast() == BLACK;
            let shade = if is_pale { -0.3 } else { 0.0 };
            let held = scene.tray.hand.iter().rev().take(HANDFUL).rev().enumerate();
            placed.extend(
                held.map(|(index, &it)| (look.stone(it).lit(shade), loose(palm.spot(index)))),
            );
        }
        if woodwork.geometry.scale.tier == Tier::Compact {
            return Self { diameter: None, placed };
        }

        // Stones fly together, from one place to one place.
        let flying = scene.flights.len();
        let eased = scene.flights.first().map_or(0.0, |it| (1.0 - (PI * it.progress).cos()) / 2.0);
        for place in scene.tray.places() {
            let stones = scene.tray.stones(place);
            let is_fed = scene.flights.first().is_some_and(|it| it.to.0 == Holder::Hollow(place));
            let arriving = if is_fed { flying } else { 0 };
            placed.extend(stones.iter().enumerate().map(|(index, &stone)| {
                // They shift to make room for those that are coming.
                let [now, soon] =
                    [0, arriving].map(|more| woodwork.spot(place, index, stones.len() + more));
                (look.stone(stone), Spot { point: now.point.toward(soon.point, eased), ..now })
            }));
        }
        let point = |(holder, index): (Holder, usize)| match holder {
            Holder::Hand(_) => palm.map(|palm| palm.spot(index)),
            Holder::Hollow(place) => {
                Some(woodwork.spot(place, index, scene.tray.stones(place).len() + flying).point)
            }
        };
        placed.extend(scene.flights.iter().filter_map(|flight| {
            Some((
                look.stone(flight.stone),
                loose(point(flight.from)?.toward(point(flight.to)?, eased)),
            ))
        }));
        Self { diameter: woodwork.diameter, placed }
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
