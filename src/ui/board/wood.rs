//! Carving in pixels: a plank and its hollows.

use ratatui::layout::Rect;

use crate::settings::Theme;
use crate::ui::pixels::{Pixels, Shape, noise};

pub fn hollow_shape(area: Rect) -> Shape {
    // A true circle this few pixels across would look like a diamond.
    Shape::filling(area, f32::from(area.width) / 2.0 - 0.6)
}

pub fn plank(pixels: &mut Pixels, area: Rect, theme: &Theme) {
    let shape = Shape::filling(area, 1.8 + f32::from(area.height) / 9.0);
    let is_polished = pixels.is_polished;
    pixels.paint(shape, |point, depth| {
        if !is_polished {
            return Some(theme.wood);
        }
        let x = point.x - f32::from(area.x);
        let y = point.y - f32::from(2 * area.y);
        let drift = 3.0 * noise(x / 30.0, y / 14.0);
        let grain = noise(x / 22.0, (y + drift) / 1.7);
        // A few shades are enough, and neighbours that match cost the terminal less.
        let wood = theme.wood.mix(theme.grain, (grain * 5.0) as u8 as f32 / 5.0);
        // The upper and lower edges take a whole row, so that letters on them have one background.
        let latitude = shape.latitude(point);
        let is_edge = depth < 1.0 || (1.0 - latitude.abs()) * shape.half_height < 2.0;
        let light = if latitude < 0.0 { -0.07 * latitude } else { -0.22 * latitude };
        Some(if is_edge { theme.wood.mix(theme.grain, 0.4).lit(light) } else { wood })
    });
}

/// Lit from above: its upper wall is in shadow, and its lower wall catches the light.
pub fn hollow(pixels: &mut Pixels, area: Rect, is_stacked: bool, theme: &Theme) {
    let is_polished = pixels.is_polished;
    let mut shape = hollow_shape(area);
    if is_stacked {
        // A row of pixels stays between it and the hollow above.
        shape.middle.y += 0.5;
        shape.half_height -= 0.5;
        shape.radius = shape.radius.min(shape.half_height) * 0.8;
    }
    let wall = (shape.half_width / 3.0).max(1.5);
    pixels.paint(shape, |point, depth| {
        let slope = (1.0 - depth / wall).max(0.0);
        Some(match shape.latitude(point) {
            _ if !is_polished => theme.pit,
            latitude @ 0.0.. => theme.pit.mix(theme.wood, 0.55 * slope * latitude),
            latitude => theme.pit.lit(0.6 * slope * latitude),
        })
    });
}
