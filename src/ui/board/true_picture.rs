//! The board as true pictures, under its writing.

use ratatui::prelude::*;

use super::empty_board::Plan;
use super::rings::Ring;
use super::stone_patterns::Arrangement;
use super::stones::PlacedStone;
use crate::ui::pictures::{Glass, Layer, Picture, Wood, in_pixels, take_backgrounds};

/// The heights of a board's pictures. The stones lie between the rings and the tags.
const WOOD: u16 = 0;
const RINGS: u16 = 1;
const TAGS: u16 = 9999;

pub fn layer(
    plan: &Plan,
    rings: &[Option<Ring>],
    stones: &[PlacedStone],
    diameter: u16,
    cell: Size,
    earlier_cards: usize,
) -> Layer {
    let (theme, area) = (&plan.look.theme, in_pixels(plan.area, cell));
    let scale = (plan.pit.width * cell.width).min(plan.pit.height * cell.height * 5 / 4);
    // Hollows that touch each other or the edge in cells get a little wood between them.
    let (gap, edge) = (scale / 32 + 1, scale / 9);
    let carved = |&(hollow, ..): &(Rect, Rect, Arrangement)| {
        in_pixels(hollow, cell)
            .inner(Margin::new(gap / 2, gap))
            .intersection(area.inner(Margin::new(edge, edge)))
    };
    let hollows: Vec<_> = plan.hollows.iter().map(carved).collect();
    let wood = Wood {
        size: area.as_size(),
        hollows: hollows
            .iter()
            .map(|it| Rect { x: it.x - area.x, y: it.y - area.y, ..*it })
            .collect(),
        scale,
        table: theme.background,
        wood: theme.wood,
        grain: theme.grain,
        pit: theme.pit,
    };
    let mut layer = Layer::new(area, earlier_cards);
    layer.fill(Picture::Wood(wood), area, WOOD);
    for (&hollow, ring) in hollows.iter().zip(rings) {
        if let Some(ring) = ring {
            layer.fill(Picture::Ring(ring.glow(hollow.as_size())), hollow, RINGS);
        }
    }
    for &PlacedStone { color, kind, spot, lift, order } in stones {
        let lift = (lift * f32::from(Glass::HIGHEST)).round() as u8;
        let middle =
            [spot.point.x * f32::from(cell.width), spot.point.y * f32::from(cell.height) / 2.0];
        layer.place(
            Picture::Stone(Glass { diameter, color, kind, lift }),
            middle,
            RINGS + 1 + order,
        );
    }
    layer
}

/// Gives each label that has a colour behind it a rounded tag instead, which no stone can cover.
pub fn round_the_labels(plan: &Plan, layer: &mut Layer, buf: &mut Buffer) {
    let Some(cell) = plan.look.cell else { return };
    for (run, color) in take_backgrounds(buf, plan.area) {
        let area = in_pixels(run, cell).outer(Margin::new(cell.width / 4, 0));
        layer.fill(Picture::Tag(area.as_size(), color), area, TAGS);
    }
}
