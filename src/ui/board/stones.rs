//! The stones, at rest and in the air: characters on a small board, and pixels on a large one.

use std::f32::consts::PI;

use mancala_tui::engine::Place;
use ratatui::layout::Rect;

use super::geometry::{Geometry, LARGE_PIT, Tier};
use super::pen::Pen;
use super::{Woodwork, spots, wood};
use crate::app::tabletop::{Holder, Scene, Stone};
use crate::ui::look::Look;
use crate::ui::paint::ink;
use crate::ui::pixels::{Pixels, Point};

pub const GLYPH: &str = "●";

pub struct Stones {
    /// In pixels. Without one, a stone is a character.
    diameter: Option<f32>,
    /// From the bottom up.
    placed: Vec<(Stone, Point)>,
}

impl Stones {
    pub fn new(geometry: &Geometry, scene: &Scene, woodwork: &Woodwork) -> Self {
        let Woodwork { pixels, spots, .. } = woodwork;
        let mut stones = Self::sized(geometry.scale.pit.width, pixels.is_some());
        let point = |(holder, spot): (Holder, usize)| match holder {
            Holder::Hand(place) => Point::middle_of(geometry.channel(place)),
            // When a hollow is full, new stones cover the old.
            Holder::Hollow(place) => spots[place.index()][spot % spots[place.index()].len()],
        };
        for place in Place::all().filter(|_| geometry.scale.tier != Tier::Compact) {
            let resting = scene.tray.stones(place).iter().enumerate();
            stones
                .placed
                .extend(resting.map(|(spot, &it)| (it, point((Holder::Hollow(place), spot)))));
        }
        for flight in &scene.flights {
            let eased = (1.0 - (PI * flight.progress).cos()) / 2.0;
            stones.placed.push((flight.stone, point(flight.from).toward(point(flight.to), eased)));
        }
        stones
    }

    pub fn in_row(pits: &[Rect], counts: &[usize], is_carved: bool) -> Self {
        let mut stones = Self::sized(pits[0].width, is_carved);
        let points =
            pits.iter().zip(counts).flat_map(|(&pit, &n)| stones.spots(pit).into_iter().take(n));
        stones.placed = (0..).zip(points).collect();
        stones
    }

    pub fn sized(pit_width: u16, is_carved: bool) -> Self {
        let diameter = (is_carved && pit_width >= LARGE_PIT).then_some((pit_width + 2) / 5);
        Self { diameter: diameter.map(f32::from), placed: Vec::new() }
    }

    /// Never empty.
    pub fn spots(&self, hollow: Rect) -> Vec<Point> {
        let shape = wood::hollow_shape(hollow);
        self.diameter.map_or_else(|| spots::cells(shape), |size| spots::layers(shape, size))
    }

    /// Draws the stones, if they are pixels.
    pub fn paint(&self, pixels: &mut Pixels, look: &Look) {
        let Some(diameter) = self.diameter else { return };
        for &(stone, point) in &self.placed {
            wood::stone(pixels, point, diameter, look.stone(stone));
        }
    }

    /// Draws the stones, if they are characters.
    pub fn write(&self, pen: &mut Pen) {
        for &(stone, point) in self.placed.iter().filter(|_| self.diameter.is_none()) {
            pen.center(point.cell(), GLYPH, ink(pen.look.stone(stone)));
        }
    }
}
