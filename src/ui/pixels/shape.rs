//! Points and rounded shapes, measured in pixels.

use std::ops::Add;

use ratatui::layout::Rect;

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
        Self { x: self.x - other.x, y: self.y - other.y }.length()
    }

    /// From the origin. `hypot` takes several times as long.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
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

/// A rectangle with round corners: a circle, if they are large enough.
#[derive(Clone, Copy)]
pub struct Shape {
    pub middle: Point,
    pub half_width: f32,
    pub half_height: f32,
    pub radius: f32,
}

impl Shape {
    /// The shape that fills an area of cells, which are two pixels tall.
    pub fn filling(area: Rect, radius: f32) -> Self {
        let half_width = f32::from(area.width) / 2.0;
        let half_height = f32::from(area.height);
        let radius = radius.min(half_width).min(half_height);
        Self { middle: Point::middle_of(area), half_width, half_height, radius }
    }

    /// The same for an area that is counted in a picture's pixels.
    pub fn within(area: Rect, radius: f32) -> Self {
        let half_width = f32::from(area.width) / 2.0;
        let half_height = f32::from(area.height) / 2.0;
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

    /// How far inside the edge a point lies. Outside, it is negative.
    pub fn depth(&self, point: Point) -> f32 {
        let x = (point.x - self.middle.x).abs() - self.half_width + self.radius;
        let y = (point.y - self.middle.y).abs() - self.half_height + self.radius;
        self.radius - if x > 0.0 && y > 0.0 { (x * x + y * y).sqrt() } else { x.max(y) }
    }

    /// The pixels that it might touch, each with its middle.
    pub fn pixels(&self) -> impl Iterator<Item = (u16, u16, Point)> + use<> {
        let span = |middle: f32, half: f32| (middle - half) as u16..(middle + half).ceil() as u16;
        let columns = span(self.middle.x, self.half_width);
        let rows = span(self.middle.y, self.half_height);
        let pixel = |x, y| (x, y, Point { x: f32::from(x) + 0.5, y: f32::from(y) + 0.5 });
        rows.flat_map(move |y| columns.clone().map(move |x| pixel(x, y)))
    }

    /// From -1 at the top to 1 at the bottom.
    pub fn latitude(&self, point: Point) -> f32 {
        (point.y - self.middle.y) / self.half_height
    }
}
