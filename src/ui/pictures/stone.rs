//! A glass stone and its shadow.

use ratatui::layout::Size;

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, noise, scatter, smooth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glass {
    pub diameter: u16,
    pub color: Rgb,
    /// No two shapes have quite the same outline or swirl.
    pub shape: u8,
    /// How high it is held, up to [`Self::HIGHEST`]. It grows, and its shadow falls away.
    pub lift: u8,
}

impl Glass {
    pub const HIGHEST: u8 = 3;

    /// The size of the picture, in whose middle the stone lies.
    pub fn size(self) -> Size {
        let side = (f32::from(self.diameter) * (1.7 + 0.42 * f32::from(self.lift))) as u16;
        let even_side = side & !1;
        Size::new(even_side + 2, even_side + 2)
    }

    /// The colour at a point of the picture, and how much it covers.
    pub fn shade(self, point: Point) -> (Light, f32) {
        let middle = f32::from(self.size().width) / 2.0;
        let lift = f32::from(self.lift);
        let radius = f32::from(self.diameter) / 2.0 * (1.0 + 0.06 * lift);
        // From here on, places are in radii from the stone's middle.
        let at = Point { x: (point.x - middle) / radius, y: (point.y - middle) / radius };
        let shape = Pebble::new(self.shape.into());
        let color = self.color.to_light();
        let deep = Light(color.0.map(|channel| channel.powf(2.3)));

        // The stone is a lens, so its shadow has a spot of its own colour.
        let fall = Point { x: 0.14 + 0.15 * lift, y: 0.22 + 0.24 * lift };
        let blur = 0.32 + 0.05 * lift;
        let shadow_edge = shape.nearness_to_edge(Point { x: at.x - fall.x, y: at.y - fall.y });
        let shadow = (0.68 - 0.1 * lift) * smooth(1.0 + blur, 1.0 - blur, shadow_edge);
        let on_wood = deep * (0.75 * spot(at, fall + Point { x: 0.4, y: 0.55 }, 0.36));

        let edge = shape.nearness_to_edge(at);
        let body = body(at, edge, shape.swirl(at), color, deep);
        let body = body.mix(Light::WHITE, reflections(at, edge));

        let stone_cover = ((1.0 - edge) * radius + 0.5).clamp(0.0, 1.0) * 0.97;
        let cover = stone_cover + shadow * (1.0 - stone_cover);
        (on_wood.mix(body, stone_cover / cover.max(0.001)), cover)
    }
}

/// A circle that is stretched a little, along a line at some angle.
struct Pebble {
    seed: u32,
    sine: f32,
    cosine: f32,
    stretch: f32,
}

impl Pebble {
    fn new(seed: u32) -> Self {
        let (sine, cosine) = (6.0 * scatter(seed, 1)).sin_cos();
        Self { seed, sine, cosine, stretch: 1.015 + 0.05 * scatter(seed, 2) }
    }

    /// 0 in the middle, and 1 on the outline.
    fn nearness_to_edge(&self, Point { x, y }: Point) -> f32 {
        let along = x * self.cosine + y * self.sine;
        let across = y * self.cosine - x * self.sine;
        (along / self.stretch).hypot(across * self.stretch)
    }

    /// The streaks in the glass, from -0.5 to 0.5.
    fn swirl(&self, Point { x, y }: Point) -> f32 {
        noise(1.3 * x + 7.0 * self.seed as f32, 2.2 * (y + x * x * self.sine)) - 0.5
    }
}

/// The glass itself. Light comes in at the top left, and gathers on the far side.
fn body(at: Point, edge: f32, swirl: f32, color: Light, deep: Light) -> Light {
    let glow = spot(at, Point { x: 0.27, y: 0.40 }, 0.58);
    let glass = (deep * (0.56 + 0.26 * swirl)).mix(color * 1.12, glow * (0.92 + 0.3 * swirl));
    let dark_rim = 1.0 - 0.55 * smooth(0.66, 1.04, edge);
    let crescent = smooth(0.60, 0.82, edge) * smooth(0.97, 0.84, edge);
    let far_side = smooth(0.25, 0.85, 0.55 * at.x + 0.83 * at.y);
    glass * dark_rim + color * (0.34 * crescent * far_side)
}

/// How much white the surface mirrors: the sky, a curved gleam, and a pinpoint on the far side.
fn reflections(at: Point, edge: f32) -> f32 {
    let Point { x, y } = at;
    let sky = 0.20 * smooth(0.92, 0.72, edge) * smooth(0.0, 0.85, -0.55 * x - 0.83 * y);
    let along = 0.83 * (x + 0.33) - 0.55 * (y + 0.46);
    let across = 0.55 * (x + 0.33) + 0.83 * (y + 0.46);
    let gleam = smooth(1.25, 0.55, (along / 0.25).hypot((across - 0.9 * along * along) / 0.125));
    let pinpoint = spot(at, Point { x: 0.43, y: 0.52 }, 0.1);
    (sky + 0.95 * gleam + 0.3 * pinpoint).min(1.0)
}

/// A soft spot of light, which is 1 at its middle.
fn spot(at: Point, middle: Point, width: f32) -> f32 {
    (-((at.x - middle.x).powi(2) + (at.y - middle.y).powi(2)) / (width * width)).exp()
}
