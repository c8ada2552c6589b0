//! A picture of square pixels, two to a cell.

use std::ops::Add;

use ratatui::prelude::*;

use crate::settings::Rgb;
use crate::ui::look::{Finish, Look};

/// With `▀`, fonts that do not fill the cell would leave hairlines.
const LOWER_HALF: &str = "▄";

/// In pixels from the top left of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn corner_of(area: Rect) -> Self {
        Self { x: f32::from(area.x), y: f32::from(2 * area.y) }
    }

    pub fn middle_of(area: Rect) -> Self {
        let x = f32::from(area.x) + f32::from(area.width) / 2.0;
        Self { x, y: f32::from(2 * area.y + area.height) }
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self { x: self.x + (other.x - self.x) * share, y: self.y + (other.y - self.y) * share }
    }

    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }

    pub fn cell(self) -> Rect {
        Rect::new(self.x as u16, (self.y / 2.0) as u16, 1, 1)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

/// A number from 0 to 1 that looks random, and is always the same for the same pair.
#[inline(always)]
pub fn scatter(first: u32, second: u32) -> f32 {
    let seed = first.wrapping_mul(0x9e37_79b9) ^ second.wrapping_mul(0x85eb_ca6b);
    ((seed ^ seed >> 15).wrapping_mul(0xc2b2_ae35) >> 24) as i32 as f32 * (1.0 / 255.0)
}

/// Smooth noise from 0 to 1, which changes about once a unit.
#[inline(always)]
pub fn noise(x: f32, y: f32) -> f32 {
    let ((column, x), (row, y)) = (whole_and_fraction(x), whole_and_fraction(y));
    let (x, y) = (smooth(0.0, 1.0, x), smooth(0.0, 1.0, y));
    let upper = (1.0 - x) * scatter(column, row) + x * scatter(column + 1, row);
    let lower = (1.0 - x) * scatter(column, row + 1) + x * scatter(column + 1, row + 1);
    (1.0 - y) * upper + y * lower
}

/// A number for the whole part, and the rest. Unlike a cast, this can be done in vectors.
#[inline(always)]
pub fn whole_and_fraction(at: f32) -> (u32, f32) {
    // Beside this, a float has no bits left for a fraction.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = at - 0.5 + ROUNDER;
    (rounded.to_bits(), at - (rounded - ROUNDER))
}

/// 0 up to `low` and 1 from `high`, with a gentle start and end in between.
#[inline(always)]
pub fn smooth(low: f32, high: f32, at: f32) -> f32 {
    let share = ((at - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A rectangle with round corners: a circle, if they are large enough.
#[derive(Clone, Copy)]
pub struct Shape {
    pub middle: Point,
    pub half_width: f32,
    pub half_height: f32,
    pub radius: f32,
}

impl Shape {
    pub fn filling(area: Rect, radius: f32) -> Self {
        let (half_width, half_height) = (f32::from(area.width) / 2.0, f32::from(area.height));
        let radius = radius.min(half_width).min(half_height);
        Self { middle: Point::middle_of(area), half_width, half_height, radius }
    }

    /// The same for an area that is counted in a picture's pixels.
    pub fn within(area: Rect, radius: f32) -> Self {
        let (half_width, half_height) = (f32::from(area.width) / 2.0, f32::from(area.height) / 2.0);
        let middle =
            Point { x: f32::from(area.x) + half_width, y: f32::from(area.y) + half_height };
        Self { middle, half_width, half_height, radius: radius.min(half_width).min(half_height) }
    }

    /// The direction of the nearest edge, from a point that is near one.
    pub fn outward(&self, point: Point) -> Point {
        let beyond = |at: f32, half: f32| at - at.clamp(self.radius - half, half - self.radius);
        let x = beyond(point.x - self.middle.x, self.half_width);
        let y = beyond(point.y - self.middle.y, self.half_height);
        let length = (x * x + y * y).sqrt().max(0.001);
        Point { x: x / length, y: y / length }
    }

    pub fn disc(middle: Point, radius: f32) -> Self {
        Self { middle, half_width: radius, half_height: radius, radius }
    }

    /// How far inside the edge a point lies. Outside, it is negative.
    pub fn depth(&self, point: Point) -> f32 {
        let x = (point.x - self.middle.x).abs() - self.half_width + self.radius;
        let y = (point.y - self.middle.y).abs() - self.half_height + self.radius;
        self.radius - if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }
    }

    /// The pixels that it might touch, each with its middle.
    pub fn pixels(&self) -> impl Iterator<Item = (u16, u16, Point)> + use<> {
        let span = |middle: f32, half: f32| (middle - half) as u16..(middle + half).ceil() as u16;
        let (columns, rows) =
            (span(self.middle.x, self.half_width), span(self.middle.y, self.half_height));
        let pixel = |x, y| (x, y, Point { x: f32::from(x) + 0.5, y: f32::from(y) + 0.5 });
        rows.flat_map(move |y| columns.clone().map(move |x| pixel(x, y)))
    }

    /// From -1 at the top to 1 at the bottom.
    pub fn latitude(&self, point: Point) -> f32 {
        (point.y - self.middle.y) / self.half_height
    }
}

#[derive(Clone)]
pub struct Pixels {
    area: Rect,
    colors: Vec<Rgb>,
    pub is_polished: bool,
}

impl Pixels {
    pub fn new(area: Rect, look: &Look) -> Self {
        let colors = vec![look.theme.background; 2 * area.area() as usize];
        Self { area, colors, is_polished: look.finish == Finish::Polished }
    }

    pub fn part(&self, area: Rect) -> Self {
        let rows = (2 * area.y..2 * area.bottom())
            .map(|y| &self.colors[self.index(area.x, y)..][..area.width.into()]);
        Self { area, colors: rows.flatten().copied().collect(), is_polished: self.is_polished }
    }

    /// Paints each pixel of a shape in the colour that `shade` gives for its place and depth.
    pub fn paint(&mut self, shape: Shape, shade: impl Fn(Point, f32) -> Option<Rgb>) {
        for (x, y, point) in shape.pixels() {
            let depth = shape.depth(point);
            let cover = if self.is_polished { depth + 0.5 } else { f32::from(depth > 0.0) };
            if let Some(color) = (cover > 0.0).then(|| shade(point, depth)).flatten() {
                self.blend(x, y, color, cover);
            }
        }
    }

    /// Lays a translucent colour over a shape.
    pub fn tint(&mut self, shape: Shape, color: Rgb, strength: f32) {
        for (x, y, point) in shape.pixels() {
            self.blend(x, y, color, strength * (shape.depth(point) + 0.5).clamp(0.0, 1.0));
        }
    }

    pub fn blend(&mut self, x: u16, y: u16, color: Rgb, cover: f32) {
        if self.area.contains((x, y / 2).into()) {
            let index = self.index(x, y);
            let old = self.colors[index];
            self.colors[index] = if cover >= 1.0 { color } else { old.mix(color, cover) };
        }
    }

    /// The one colour to put behind a letter in this cell.
    pub fn behind(&self, at: Position) -> Option<Rgb> {
        let [top, bottom] = self.area.contains(at).then(|| self.halves(at))?;
        Some(if self.is_polished { top.mix(bottom, 0.5) } else { top })
    }

    fn halves(&self, at: Position) -> [Rgb; 2] {
        [0, 1].map(|half| self.colors[self.index(at.x, 2 * at.y + half)])
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y - 2 * self.area.y) * usize::from(self.area.width)
            + usize::from(x - self.area.x)
    }
}

impl Widget for &Pixels {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for at in self.area.intersection(area).intersection(buf.area).positions() {
            let [top, bottom] = self.halves(at);
            let cell = buf[at].set_symbol(" ").set_bg(top.into());
            if top != bottom {
                cell.set_symbol(LOWER_HALF).set_fg(bottom.into());
            }
        }
    }
}
