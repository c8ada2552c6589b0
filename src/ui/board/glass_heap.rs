//! Where glass stones come to rest when they are dropped into a bowl, one after another.

use ratatui::layout::{Rect, Size};

use crate::ui::pictures::in_pixels;
use crate::ui::pixels::{Point, Shape, scatter};

/// Any more lie on the first ones.
const MOST_IN_A_PIT: u32 = 40;
const MOST_IN_A_STORE: u32 = 130;
const TRIES: u32 = 70;
/// Lying on another stone is as bad as lying this many diameters further from the middle.
const CLIMB: f32 = 2.6;

/// In columns and half rows from the hollow's corner. Each takes the lowest of some places that it
/// tries, and no stone moves when more come.
pub fn settled(hollow: Size, diameter: u16, cell: Size, is_store: bool, seed: u32) -> Vec<Point> {
    let (bowl, diameter) =
        (Shape::within(in_pixels(Rect::from(hollow), cell), f32::MAX), f32::from(diameter));
    let (slack_x, slack_y) = (bowl.half_width / bowl.radius, bowl.half_height / bowl.radius);
    let mut heap: Vec<(Point, f32)> = Vec::new();
    for stone in 0..if is_store { MOST_IN_A_STORE } else { MOST_IN_A_PIT } {
        let random = |attempt: u32, part: u32| scatter(seed * 1009 + stone, 4 * attempt + part);
        let attempt = |attempt: u32| {
            // It rolls until it touches another.
            let beside = heap.get((random(attempt, 0) * 0.999 * heap.len() as f32) as usize);
            let (from, reach) = beside.map_or((bowl.middle, 0.45), |&(point, _)| (point, 1.02));
            let reach =
                diameter * if attempt % 4 == 3 { reach * random(attempt, 2) } else { reach };
            let (sine, cosine) = (std::f32::consts::TAU * random(attempt, 1)).sin_cos();
            let point = from + Point { x: reach * cosine, y: reach * sine };
            let beneath =
                heap.iter().map(|&(other, height)| (point.distance(other) / diameter, height));
            let resting = beneath
                .filter(|&(apart, _)| apart < 0.98)
                .map(|(apart, height)| height + (1.0 - apart * apart).sqrt());
            let height = resting.fold(0.0, f32::max);
            let (x, y) = (
                (point.x - bowl.middle.x) / slack_x.sqrt(),
                (point.y - bowl.middle.y) / slack_y.sqrt(),
            );
            let chance = if stone == 0 { 9.0 } else { 0.35 } * random(attempt, 3);
            let cost = x.hypot(y) / diameter + CLIMB * (height + f32::from(height > 0.0)) + chance;
            (bowl.depth(point) > 0.68 * diameter).then_some((cost, point, height))
        };
        let best = (0..TRIES).filter_map(attempt).min_by(|a, b| a.0.total_cmp(&b.0));
        heap.push(best.map_or((bowl.middle, 0.0), |(_, point, height)| (point, height)));
    }
    let in_cells = |Point { x, y }| Point {
        x: x / f32::from(cell.width),
        y: 2.0 * y / f32::from(cell.height),
    };
    heap.into_iter().map(|(point, _)| in_cells(point)).collect()
}
