//! A rival's portrait: ellipses on a square, each mirrored from left to right.

use mancala_tui::cpu::Level;
use ratatui::layout::Size;

use super::image::Light;
use crate::game::Rival;
use crate::settings::Rgb;
use crate::ui::pixels::Point;

/// Of the square, in the units of `assets/rivals.toml`. In cells, each is one half block.
pub const SIDE: u16 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub level: Level,
    pub size: Size,
    pub table: Rgb,
}

/// One ellipse, at one point.
pub struct Patch {
    pub color: Rgb,
    /// How far inside its edge the point lies, in units. Outside, it is negative.
    pub depth: f32,
    /// From -1 at its top to 1 at its bottom.
    latitude: f32,
}

/// Gives each ellipse at a point of the square, from the lowest.
pub fn patches(level: Level) -> impl Fn(Point) -> Vec<Patch> + Sync {
    let ellipses = &Rival::of(level).portrait;
    let color = |text: &str| Rgb::try_from(text.to_owned()).expect("a test draws every portrait");
    let colors = Vec::from_iter(ellipses.iter().map(|it| color(&it.color)));
    move |point| {
        let mirrored = point.x.min(f32::from(SIDE) - point.x);
        let patches = ellipses.iter().zip(&colors).map(|(ellipse, &color)| {
            let [width, height] = ellipse.radii;
            let x = (mirrored - ellipse.at[0]) / width;
            let y = (point.y - ellipse.at[1]) / height;
            Patch { color, depth: (1.0 - Point { x, y }.length()) * width.min(height), latitude: y }
        });
        patches.collect()
    }
}

impl Face {
    pub fn shader(self) -> impl Fn(Point) -> (Light, f32) + Sync {
        let patches = patches(self.level);
        let [width, height] = [self.size.width, self.size.height].map(f32::from);
        let unit = width.min(height) / f32::from(SIDE);
        let middle = f32::from(SIDE) / 2.0;
        move |Point { x, y }| {
            let at = Point {
                x: (x - width / 2.0) / unit + middle,
                y: (y - height / 2.0) / unit + middle,
            };
            let lay = |beneath: Light, patch: Patch| {
                let lit = patch.color.to_light() * (0.96 - 0.1 * patch.latitude);
                beneath.mix(lit, (patch.depth * unit + 0.5).clamp(0.0, 1.0))
            };
            (patches(at).into_iter().fold(self.table.to_light(), lay), 1.0)
        }
    }
}
