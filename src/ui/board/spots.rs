//! Where the stones lie in a hollow. A stone's place depends only on how many came before it.

use crate::ui::pixels::{Point, Shape};

/// The points of a grid inside the shape, from its middle outward.
fn nearest_first(shape: Shape, margin: f32, grid: impl Fn(f32, f32) -> (f32, f32)) -> Vec<Point> {
    let Point { x, y } = shape.middle;
    let (columns, rows) = (shape.half_width as i16 / 2 + 1, shape.half_height as i16 / 2 + 1);
    let indices = (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |it| (it, row)));
    let offsets = indices.map(|(column, row)| grid(column.into(), row.into()));
    let mut points: Vec<_> = offsets.map(|(dx, dy)| Point { x: x + dx, y: y + dy }).collect();
    points.retain(|&point| shape.depth(point) >= margin);
    // A store fills lengthwise, like a heap in a trough.
    let stretch = (shape.half_height / shape.half_width).sqrt().max(1.0);
    let distance = |point: &Point| (point.x - x).powi(2) + ((point.y - y) / stretch).powi(2);
    points.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    points
}

/// For stones that are characters: every other cell first, then the cells between.
pub fn cells(shape: Shape) -> Vec<Point> {
    // Where the hollow has an even number of rows, its middle lies between two of them.
    let lift = 1.0 - shape.half_height % 2.0;
    let squares = |colour: f32| {
        nearest_first(shape, 1.2, |column, row| {
            (2.0 * column + (row + colour).rem_euclid(2.0), 2.0 * row - lift)
        })
    };
    let first = if lift == 0.0 { 1.0 } else { 0.0 };
    [squares(first), squares(1.0 - first)].concat()
}

/// For stones made of pixels: one layer with room to count them, then more in its dips.
pub fn layers(shape: Shape, diameter: f32) -> Vec<Point> {
    // A stone looks sharpest with its edges on the edges of pixels.
    let snap = |middle: f32, offset: f32| {
        (middle + offset - diameter / 2.0).round() + diameter / 2.0 - middle
    };
    // A store needs all of its floor. A pit keeps its stones clear of its ring.
    let is_store = shape.half_height > 2.0 * shape.half_width;
    let margin = diameter / 2.0 + if is_store { 0.0 } else { 0.4 };
    let layer = |(across, down): (f32, f32)| {
        nearest_first(shape, margin, |column, row| {
            let x = (column + across + row.rem_euclid(2.0) / 2.0) * (diameter + 1.0);
            (snap(shape.middle.x, x), snap(shape.middle.y, (row + down) * diameter - 0.25))
        })
    };
    [(0.5, 0.0), (0.0, 0.4), (0.0, -0.3)].map(layer).concat()
}
