//! Where glass stones come to rest when they are dropped into a bowl, one after another.

use std::f32::consts::TAU;

use ratatui::layout::{Rect, Size};

use crate::ui::pictures::in_pixels;
use crate::ui::pixels::{Point, Shape, scatter};

/// Any more lie on the first ones.
const MOST_IN_A_PIT: u32 = 40;
const MOST_IN_A_STORE: u32 = 130;
const TRIES: u32 = 40;
/// Lying on another stone is as bad as lying this many diameters further from the middle. Stones in
/// a pit spread out to be counted, and those in a store pile up.
const CLIMB_IN_A_PIT: f32 = 1.6;
const CLIMB_IN_A_STORE: f32 = 0.55;
/// In diameters. Their edges are thin, so neighbours lean on each other.
const TOUCHING: f32 = 0.86;

/// Where each stone lies, in columns and half rows from the hollow's corner. Each takes the lowest
/// of some places that it tries, and no stone moves when more come.
pub fn settled(hollow: Size, diameter: u16, cell: Size, is_store: bool, seed: u32) -> Vec<Point> {
    let mut heap = Heap {
        bowl: Shape::within(in_pixels(Rect::from(hollow), cell), f32::MAX),
        diameter: diameter.into(),
        climb: if is_store { CLIMB_IN_A_STORE } else { CLIMB_IN_A_PIT },
        seed,
        stones: Vec::new(),
    };
    let count = if is_store { MOST_IN_A_STORE } else { MOST_IN_A_PIT };
    for _ in 0..count {
        heap.drop_stone();
    }
    let in_cells = |Point { x, y }| Point {
        x: x / f32::from(cell.width),
        y: 2.0 * y / f32::from(cell.height),
    };
    heap.stones.iter().map(|stone| in_cells(stone.point)).collect()
}

/// It is measured in the screen's pixels.
struct Heap {
    bowl: Shape,
    diameter: f32,
    climb: f32,
    seed: u32,
    stones: Vec<Resting>,
}

struct Resting {
    point: Point,
    /// In diameters above the floor.
    height: f32,
}

impl Heap {
    fn drop_stone(&mut self) {
        let places = (0..TRIES).filter_map(|attempt| self.try_place(attempt));
        let stone = match places.min_by(|(_, cost), (_, other)| cost.total_cmp(other)) {
            Some((cheapest, _)) => cheapest,
            None => Resting { point: self.bowl.middle, height: 0.0 },
        };
        self.stones.push(stone);
    }

    /// A place for the next stone and its cost, unless that place is outside the bowl.
    fn try_place(&self, attempt: u32) -> Option<(Resting, f32)> {
        let count = self.stones.len();
        let random = |part: u32| scatter(self.seed * 1009 + count as u32, 4 * attempt + part);

        // It rolls until it touches another, but every fourth try stops short and lies on top.
        let neighbour = self.stones.get((random(0) * 0.999 * count as f32) as usize);
        let (from, mut reach) = match neighbour {
            Some(stone) => (stone.point, TOUCHING + 0.02 + 0.14 * random(2)),
            None => (self.bowl.middle, 0.45),
        };
        if attempt % 4 == 3 {
            reach *= random(2);
        }
        reach *= self.diameter;
        let (sine, cosine) = (TAU * random(1)).sin_cos();
        let point = from + Point { x: reach * cosine, y: reach * sine };
        if self.bowl.depth(point) <= 0.62 * self.diameter {
            return None;
        }

        let height = self.height_at(point);
        let climb = self.climb * (height + f32::from(height > 0.0));
        let chance = if count == 0 { 9.0 } else { 0.35 } * random(3);
        let cost = self.distance_from_middle(point) + climb + chance;
        Some((Resting { point, height }, cost))
    }

    /// How high a stone would lie there, on those beneath it.
    fn height_at(&self, point: Point) -> f32 {
        let mut height = 0.0_f32;
        for other in &self.stones {
            let apart = point.distance(other.point) / self.diameter;
            if apart < TOUCHING {
                height = height.max(other.height + (1.0 - apart * apart).sqrt());
            }
        }
        height
    }

    /// In diameters. Distance counts for less along a long bowl, so that it fills lengthwise.
    fn distance_from_middle(&self, point: Point) -> f32 {
        let Shape { middle, half_width, half_height, radius } = self.bowl;
        let x = (point.x - middle.x) / (half_width / radius).sqrt();
        let y = (point.y - middle.y) / (half_height / radius).sqrt();
        Point { x, y }.length() / self.diameter
    }
}
