//! A glass stone and its shadow.

use ratatui::layout::Size;

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, noise, scatter, smooth};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glass {
    pub diameter: u16,
    pub color: Rgb,
    /// No two shapes have the same size, outline, tint or flaws.
    pub shape: u8,
    /// How high it is held, up to [`Self::HIGHEST`]. It grows, and its shadow falls away.
    pub lift: u8,
}

impl Glass {
    pub const HIGHEST: u8 = 2;

    /// The size of the picture, in whose middle the stone lies.
    pub fn size(self) -> Size {
        let side = (f32::from(self.diameter) * (1.9 + 0.4 * f32::from(self.lift))) as u16;
        let even_side = side & !1;
        Size::new(even_side + 2, even_side + 2)
    }

    /// The colour at each point of the picture, and how much it covers.
    pub fn shader(self) -> impl Fn(Point) -> (Light, f32) + Sync {
        let pebble = Pebble::new(self.shape.into(), self.color);
        let middle = f32::from(self.size().width) / 2.0;
        let lift = f32::from(self.lift);
        let radius = f32::from(self.diameter) / 2.0 * pebble.size * (1.0 + 0.08 * lift);
        move |point| {
            // From here on, places are in radii from the stone's middle.
            let at = Point { x: (point.x - middle) / radius, y: (point.y - middle) / radius };
            let edge = pebble.nearness_to_edge(at);
            let outline = ((1.0 - edge) * radius + 0.5).clamp(0.0, 1.0);
            let (shadow, shadow_cover) = pebble.shadow(at, lift);
            if outline == 0.0 {
                return (shadow, shadow_cover);
            }
            let (glass, opacity) = pebble.glass(at, edge);
            let mirrored = pebble.reflections(at, edge);
            let stone_cover = outline * (opacity + mirrored * (1.0 - opacity));
            // What lies beneath shows through the glass, less its own shadow.
            let cover = stone_cover + shadow_cover * (1.0 - outline);
            (shadow.mix(glass.mix(Light::WHITE, mirrored), stone_cover / cover.max(0.001)), cover)
        }
    }
}

/// A drop of glass that cooled on a plate, so it is never quite round.
struct Pebble {
    seed: u32,
    /// Against the usual one.
    size: f32,
    /// Of the angle of its long axis.
    sine: f32,
    cosine: f32,
    stretch: f32,
    /// How much blunter one end is than the other.
    taper: f32,
    /// From 0 for clear glass to 1 for milky.
    cloud: f32,
    /// Where the light has come a short way through it, and a long one.
    pale: Light,
    deep: Light,
}

impl Pebble {
    fn new(seed: u32, color: Rgb) -> Self {
        let random = |part| scatter(seed + 1, part);
        let (sine, cosine) = (6.3 * random(1)).sin_cos();
        // Each batch of glass takes its dye a little differently.
        let tint = [5, 6, 7].map(|part| 0.8 + 0.5 * random(part));
        let dyed = |strength: f32| {
            let Light(channels) = color.to_light();
            Light(std::array::from_fn(|nth| channels[nth].powf(strength * tint[nth])))
        };
        let strength = 0.75 + 0.7 * random(8);
        Self {
            seed,
            size: 0.9 + 0.22 * random(2),
            sine,
            cosine,
            stretch: 1.02 + 0.11 * random(3),
            taper: 0.1 * random(4),
            cloud: random(9).powi(2),
            pale: dyed(strength),
            deep: dyed(2.4 * strength),
        }
    }

    /// 0 in the middle, and 1 on the outline.
    fn nearness_to_edge(&self, Point { x, y }: Point) -> f32 {
        let along = x * self.cosine + y * self.sine;
        let across = y * self.cosine - x * self.sine;
        Point { x: along / self.stretch, y: across * (self.stretch + self.taper * along) }.length()
    }

    /// The glass itself, and how much it hides. Light comes in at the top left, and the stone is a
    /// lens that gathers it along the far side.
    fn glass(&self, at: Point, edge: f32) -> (Light, f32) {
        let far_side = 0.55 * at.x + 0.83 * at.y;
        let gathered = smooth(-0.1, 0.75, far_side) * smooth(1.0, 0.72, edge);
        let swirl =
            noise(1.1 * at.x + 7.0 * self.seed as f32, 2.6 * (at.y + at.x * at.x * self.sine));
        let wisp = self.cloud * smooth(0.35, 0.85, swirl);
        let glow = (0.12 + 0.8 * gathered * (0.7 + 0.5 * swirl) + 0.45 * wisp).min(1.0);
        let rim = smooth(0.7, 1.0, edge);
        let color =
            (self.deep * (0.42 + 0.2 * self.cloud)).mix(self.pale, glow) * (1.0 - 0.6 * rim);
        let opacity = 0.62 + 0.2 * self.cloud + 0.25 * glow + 0.35 * rim;
        (color, opacity.min(1.0))
    }

    /// How much white it mirrors: the sky, a window, and a bubble or two inside.
    fn reflections(&self, at: Point, edge: f32) -> f32 {
        let Point { x, y } = at;
        let random = |part| scatter(self.seed + 1, part) - 0.5;
        let sky = 0.17 * smooth(0.97, 0.85, edge) * smooth(0.3, 0.95, -0.55 * x - 0.83 * y);
        let window = Point { x: -0.34 + 0.16 * random(10), y: -0.46 + 0.14 * random(11) };
        let along = 0.83 * (x - window.x) - 0.55 * (y - window.y);
        let across = 0.55 * (x - window.x) + 0.83 * (y - window.y) - 0.8 * along * along;
        let length = 0.19 + 0.1 * random(12);
        let gleam = smooth(1.15, 0.7, Point { x: along / length, y: across / 0.075 }.length());
        let bubble = |part| spot(at, Point { x: random(part), y: random(part + 1) }, 0.045);
        (sky + 0.92 * gleam + 0.3 * (bubble(13) + bubble(15))).min(1.0)
    }

    /// It falls on the wood and on the stones beneath, with a spot of the stone's own colour.
    fn shadow(&self, at: Point, lift: f32) -> (Light, f32) {
        let fall = Point { x: 0.13 + 0.16 * lift, y: 0.2 + 0.26 * lift };
        let blur = 0.36 + 0.05 * lift;
        let edge = self.nearness_to_edge(Point { x: at.x - fall.x, y: at.y - fall.y });
        let cover = (0.78 - 0.17 * lift) * smooth(1.0 + blur, 1.0 - blur, edge);
        (self.pale * (0.7 * spot(at, fall + Point { x: 0.45, y: 0.62 }, 0.3)), cover)
    }
}

/// A soft spot of light, which is 1 at its middle.
fn spot(at: Point, middle: Point, width: f32) -> f32 {
    smooth(1.8 * width, -0.1 * width, at.distance(middle))
}
