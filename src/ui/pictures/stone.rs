//! A glass stone and its shadow.

use ratatui::layout::Size;

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, noise, scatter, smooth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glass {
    pub diameter: u16,
    pub color: Rgb,
    /// No two kinds have quite the same outline.
    pub kind: u8,
    /// How high it is held, up to [`Self::HIGHEST`]. It grows, and its shadow falls away.
    pub lift: u8,
}

impl Glass {
    pub const HIGHEST: u8 = 3;

    /// The stone lies in the middle.
    pub fn size(self) -> Size {
        let side = (f32::from(self.diameter) * (1.7 + 0.42 * f32::from(self.lift))) as u16 & !1;
        Size::new(side + 2, side + 2)
    }

    pub fn shade(self, point: Point) -> (Light, f32) {
        let (middle, lift) = (f32::from(self.size().width) / 2.0, f32::from(self.lift));
        let radius = f32::from(self.diameter) / 2.0 * (1.0 + 0.06 * lift);
        let (x, y) = ((point.x - middle) / radius, (point.y - middle) / radius);
        let seed = u32::from(self.kind);
        let (sine, cosine) = (6.0 * scatter(seed, 1)).sin_cos();
        let stretch = 1.015 + 0.05 * scatter(seed, 2);
        let from_middle = |x: f32, y: f32| {
            ((x * cosine + y * sine) / stretch).hypot((y * cosine - x * sine) * stretch)
        };
        let spot = |at_x: f32, at_y: f32, wide: f32| {
            (-((x - at_x).powi(2) + (y - at_y).powi(2)) / (wide * wide)).exp()
        };
        let (color, edge) = (self.color.to_light(), from_middle(x, y));
        let deep = Light(color.0.map(|channel| channel.powf(2.3)));

        // The stone is a lens, so its shadow has a spot of its own colour.
        let (fall_x, fall_y) = (0.14 + 0.15 * lift, 0.22 + 0.24 * lift);
        let blur = 0.32 + 0.05 * lift;
        let shadow = (0.68 - 0.1 * lift)
            * smooth(1.0 + blur, 1.0 - blur, from_middle(x - fall_x, y - fall_y));
        let on_wood = deep * (0.75 * spot(fall_x + 0.4, fall_y + 0.55, 0.36));

        // Light comes in at the top left, and gathers on the far side.
        let swirl = noise(1.3 * x + 7.0 * seed as f32, 2.2 * (y + x * x * sine)) - 0.5;
        let glow = spot(0.27, 0.40, 0.58);
        let body = (deep * (0.56 + 0.26 * swirl)).mix(color * 1.12, glow * (0.92 + 0.3 * swirl));
        let body = body * (1.0 - 0.55 * smooth(0.66, 1.04, edge));
        let crescent = smooth(0.60, 0.82, edge) * smooth(0.97, 0.84, edge);
        let body = body + color * (0.34 * crescent * smooth(0.25, 0.85, 0.55 * x + 0.83 * y));
        let sky = 0.20 * smooth(0.92, 0.72, edge) * smooth(0.0, 0.85, -0.55 * x - 0.83 * y);
        let (along, across) =
            (0.83 * (x + 0.33) - 0.55 * (y + 0.46), 0.55 * (x + 0.33) + 0.83 * (y + 0.46));
        let gleam =
            smooth(1.25, 0.55, (along / 0.25).hypot((across - 0.9 * along * along) / 0.125));
        let body =
            body.mix(Light::WHITE, (sky + 0.95 * gleam + 0.3 * spot(0.43, 0.52, 0.1)).min(1.0));

        let cover = ((1.0 - edge) * radius + 0.5).clamp(0.0, 1.0) * 0.97;
        let both = cover + shadow * (1.0 - cover);
        (on_wood.mix(body, cover / both.max(0.001)), both)
    }
}
