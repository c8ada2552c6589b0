//! The board as true pictures, under its writing.

use ratatui::prelude::*;

use super::empty_board::{Hollow, Plan};
use super::rings::Ring;
use super::stones::PlacedStone;
use crate::settings::Rgb;
use crate::ui::look::Look;
use crate::ui::pictures::{
    ADVANCE, Digit, Glass, Layer, Picture, Wood, in_pixels, take_backgrounds,
};
use crate::ui::pixels::{Point, Shape};

/// The heights of a board's pictures. Each stone adds its own order.
const WOOD: u16 = 0;
const RINGS: u16 = 1;
const COUNTS: u16 = 2;
const STONES: u16 = 3;
const TAGS: u16 = 9999;

pub fn layer(
    plan: &Plan,
    rings: &[Option<Ring>],
    stones: &[PlacedStone],
    diameter: u16,
    cell: Size,
    earlier_cards: usize,
) -> Layer {
    let theme = &plan.look.theme;
    let area = in_pixels(plan.area, cell);
    let pit_width = (plan.pit.width * cell.width).min(plan.pit.height * cell.height * 5 / 4);
    // Hollows that touch each other or the edge in cells get a little wood between them.
    let gap = pit_width / 32 + 1;
    let edge = pit_width / 9;
    let within_edge = area.inner(Margin::new(edge, edge));
    let carved = |hollow: &Hollow| {
        in_pixels(hollow.area, cell).inner(Margin::new(gap / 2, gap)).intersection(within_edge)
    };
    let hollows: Vec<_> = plan.hollows.iter().map(carved).collect();
    let from_corner =
        |&hollow: &Rect| Rect { x: hollow.x - area.x, y: hollow.y - area.y, ..hollow };
    let wood = Wood {
        size: area.as_size(),
        hollows: hollows.iter().map(from_corner).collect(),
        pit_width,
        table: theme.background,
        wood: theme.wood,
        grain: theme.grain,
        pit: theme.pit,
    };
    let mut layer = Layer::new(area, earlier_cards);
    layer.fill(Picture::Wood(wood), area, WOOD);
    for (&hollow, ring) in hollows.iter().zip(rings) {
        if let Some(ring) = ring {
            layer.fill(Picture::Ring(ring.glowing(hollow.as_size())), hollow, RINGS);
        }
    }
    for &PlacedStone { color, shape, spot, lift, order } in stones {
        let lift = (lift * f32::from(Glass::HIGHEST)).round() as u8;
        let middle = Point {
            x: spot.point.x * f32::from(cell.width),
            y: spot.point.y * f32::from(cell.height) / 2.0,
        };
        let glass = Glass { diameter, color, shape, lift };
        layer.place(Picture::Stone(glass), middle, STONES + order);
    }
    layer
}

/// As large as two digits fit in `room`, so that a count keeps its size as it passes 9.
pub fn write_count(count: usize, room: Rect, color: Rgb, layer: &mut Layer) {
    let digits = count.to_string().into_bytes();
    let widest = f32::from(room.width) / (ADVANCE * digits.len().max(2) as f32);
    let height = room.height.min(widest as u16).max(1);
    let advance = ADVANCE * f32::from(height);
    let middle = Shape::within(room, 0.0).middle;
    for (nth, digit) in digits.iter().enumerate() {
        let x = advance * (nth as f32 - (digits.len() - 1) as f32 / 2.0);
        let picture = Picture::Digit(Digit { sign: char::from(*digit), height, color });
        layer.place(picture, middle + Point { x, y: 0.0 }, COUNTS);
    }
}

pub fn write_arrows(arrows: &[(Rect, &str)], look: &Look, layer: &mut Layer) {
    let Some(cell) = look.cell else { return };
    let color = look.theme.numeral.mix(look.theme.wood, 0.25);
    for (area, arrow) in arrows {
        for sign in arrow.chars() {
            let digit = Digit { sign, height: cell.height, color };
            layer.fill(Picture::Digit(digit), in_pixels(*area, cell), COUNTS);
        }
    }
}

/// Gives each label that has a colour behind it a rounded tag instead, which no stone can cover.
pub fn round_the_labels(plan: &Plan, layer: &mut Layer, buf: &mut Buffer) {
    let Some(cell) = plan.look.cell else { return };
    for (run, color) in take_backgrounds(buf, plan.area) {
        let area = in_pixels(run, cell).outer(Margin::new(cell.width / 4, 0));
        layer.fill(Picture::Tag(area.as_size(), color), area, TAGS);
    }
}
