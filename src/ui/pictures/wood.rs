//! A sawn plank with carved hollows, lit from the top left.

use multiversion::multiversion;
use ratatui::layout::{Rect, Size};

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, Shape, noise, smooth, whole_and_fraction};

/// Toward the lamp, and halfway between that and the eye. The third part points out of the screen.
const LAMP: [f32; 3] = [-0.42, -0.58, 0.70];
const GLINT: [f32; 3] = [-0.23, -0.31, 0.92];
/// The grain is measured in hundredths of a pit, so that a larger board is the same piece of wood.
const UNITS_A_PIT: f32 = 100.0;
const BOWL_DEPTH: f32 = 16.0;
const RING_SPACING: f32 = 8.5;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wood {
    pub size: Size,
    pub hollows: Vec<Rect>,
    pub pit_width: u16,
    pub table: Rgb,
    pub wood: Rgb,
    pub grain: Rgb,
    pub pit: Rgb,
}

/// What the carving does at one point.
#[derive(Default)]
struct Relief {
    /// Which way the surface leans, and how steeply.
    lean: Point,
    /// From 0 on top to 1 at the bottom of a hollow. It starts gently, or the grain would jump at
    /// the rim and show a seam.
    depth: f32,
    /// From 0 to 1, how much oil has pooled there.
    oil: f32,
    /// From 0 to 1, how much of the lamp the rim hides.
    shadow: f32,
}

impl Wood {
    /// Paints a row of points at a time.
    pub fn shader(&self) -> impl Fn(&[Point]) -> Vec<Light> + Sync {
        let painter = Painter::new(self);
        move |row| painter.shade_row(row)
    }
}

/// What is the same for every row of one picture. Lengths are in pixels.
struct Painter {
    plank: Shape,
    hollows: Vec<Shape>,
    is_upright: bool,
    /// One of the grain's units.
    unit: f32,
    /// The strip of table on either side, where the plank's shadow falls.
    margin: f32,
    /// The width of a hollow's rounded edge.
    lip: f32,
    table: Light,
    wood: Light,
    grain: Light,
    pit: Light,
}

impl Painter {
    fn new(wood: &Wood) -> Self {
        let unit = f32::from(wood.pit_width) / UNITS_A_PIT;
        let margin = (3.0 * unit).clamp(1.0, 6.0);
        // There is no margin above or below, since the labels need the plank's whole height.
        let mut plank = Shape::within(wood.size.into(), 34.0 * unit);
        plank.half_width -= margin;
        plank.radius = plank.radius.min(plank.half_width);
        Self {
            plank,
            hollows: wood.hollows.iter().map(|&hollow| Shape::within(hollow, f32::MAX)).collect(),
            is_upright: wood.size.height > wood.size.width,
            unit,
            margin,
            lip: (3.5 * unit).max(1.5),
            table: wood.table.to_light(),
            wood: wood.wood.to_light(),
            grain: wood.grain.to_light(),
            pit: wood.pit.to_light(),
        }
    }

    fn shade_row(&self, row: &[Point]) -> Vec<Light> {
        let mut crossed = self.hollows.clone();
        crossed.retain(|hollow| (row[0].y - hollow.middle.y).abs() < hollow.half_height + self.lip);
        let reliefs: Vec<_> = row.iter().map(|&point| self.relief(point, &crossed)).collect();
        let carved = || row.iter().zip(&reliefs);
        let places: Vec<_> =
            carved().map(|(&point, relief)| self.place_in_tree(point, relief)).collect();
        carved()
            .zip(figures(&places, self.unit))
            .map(|((&point, relief), figure)| self.shade(point, relief, figure))
            .collect()
    }

    #[inline]
    fn relief(&self, point: Point, hollows: &[Shape]) -> Relief {
        for hollow in hollows {
            let is_near = (point.x - hollow.middle.x).abs() < hollow.half_width + self.lip;
            if is_near && hollow.depth(point) > -self.lip {
                return bowl(hollow, point, self.lip);
            }
        }
        bevel(&self.plank, point, self.plank.depth(point).max(0.0) / (9.0 * self.unit))
    }

    /// How far along the grain a point lies, how far across it, and how deep.
    #[inline]
    fn place_in_tree(&self, point: Point, relief: &Relief) -> [f32; 3] {
        let x = (point.x - self.plank.middle.x) / self.unit;
        let y = (point.y - self.plank.middle.y) / self.unit;
        let depth = relief.depth * BOWL_DEPTH;
        if self.is_upright { [y, x, depth] } else { [x, y, depth] }
    }

    #[inline]
    fn shade(&self, point: Point, relief: &Relief, figure: f32) -> Light {
        let Shape { middle, half_width, half_height, .. } = self.plank;
        let pooled = 0.68 * relief.oil;
        let color =
            self.wood.mix(self.grain, figure).mix(self.pit * (1.25 - 0.14 * figure), pooled);
        let from_lamp = (point.x - 0.7 * middle.x) / half_width
            + (point.y - 0.5 * middle.y) / half_height * 0.6;
        let lit = lit(color, relief, figure) * (0.97 - 0.06 * from_lamp * from_lamp);
        let inside = self.plank.depth(point);
        if inside >= 0.5 {
            return lit;
        }
        // At the plank's edge it gives way to the table, and its shadow there.
        let above = point + Point { x: 0.0, y: -self.margin };
        let shadow = smooth(-self.margin, self.margin, self.plank.depth(above));
        (self.table * (1.0 - 0.55 * shadow)).mix(lit, (inside + 0.5).max(0.0))
    }
}

fn bevel(plank: &Shape, point: Point, inset: f32) -> Relief {
    if inset >= 1.0 {
        return Relief::default();
    }
    let outward = plank.outward(point);
    let slope = 1.7 * (1.0 - inset).powi(2);
    Relief { lean: Point { x: outward.x * slope, y: outward.y * slope }, ..Relief::default() }
}

fn bowl(hollow: &Shape, point: Point, lip: f32) -> Relief {
    let radius = hollow.radius;
    let inside = hollow.depth(point);
    let to_middle = (1.0 - inside / radius).clamp(0.0, 1.0);
    let rounding = smooth(-lip, 0.7 * lip, inside);
    let outward = hollow.outward(point);
    let slope = rounding * to_middle * (0.35 + 0.95 * to_middle * to_middle);
    let toward_lamp = Point { x: 0.30 * radius * LAMP[0], y: 0.42 * radius * LAMP[1] };
    let shadow = 1.0 - smooth(-0.16 * radius, 0.26 * radius, hollow.depth(point + toward_lamp));
    Relief {
        lean: Point { x: -outward.x * slope, y: -outward.y * slope },
        depth: smooth(1.0, 0.0, to_middle),
        oil: smooth(0.0, 0.55, rounding * (1.0 - to_middle * to_middle).sqrt().max(0.2)),
        shadow: shadow * rounding,
    }
}

/// The grain is most of the work, so it has a loop of its own, which runs in vectors.
#[multiversion(targets("x86_64+avx2"))]
fn figures(places: &[[f32; 3]], unit: f32) -> Vec<f32> {
    let mut figures = vec![0.0; places.len()];
    for (darkness, &[along, across, depth]) in figures.iter_mut().zip(places) {
        *darkness = figure(along, across, depth, unit);
    }
    figures
}

/// How dark the wood is, from about -1 to 3. The saw has cut the tree's rings at a slant, so they
/// show as arches, and they bend where a hollow goes down through them.
#[inline(always)]
fn figure(along: f32, across: f32, depth: f32, unit: f32) -> f32 {
    let wander =
        30.0 * noise(along / 240.0, across / 110.0) + 3.5 * noise(along / 45.0, across / 17.0);
    let aside = across + wander + 0.035 * along;
    let below = 95.0 + 0.11 * along + depth;
    let radius = (aside * aside + below * below).sqrt();
    let seasons = noise(radius / 21.0, along / 700.0);
    let year = radius / RING_SPACING + 2.1 * seasons;
    let (_, season) = whole_and_fraction(year);
    let late_wood = season * season * smooth(1.0, 0.8, season);
    let fibre = (across + 0.45 * wander) * unit.min(1.4);
    let streak = noise(along / 70.0, fibre / 1.9);
    let pore = noise(along / 6.5, fibre / 0.9);
    2.1 * late_wood
        + 1.5 * (seasons - 0.5)
        + 0.85 * (streak - 0.5)
        + 1.0 * smooth(0.66, 1.0, pore) * (0.3 + season)
        - 0.15
}

fn lit(color: Light, Relief { lean, shadow, .. }: &Relief, figure: f32) -> Light {
    let length = (lean.x * lean.x + lean.y * lean.y + 1.0).sqrt();
    let facing = |[x, y, z]: [f32; 3]| ((lean.x * x + lean.y * y + z) / length).max(0.0);
    let lamp = 1.0 - 0.78 * shadow;
    let sheen = facing(GLINT).powi(44) * (0.13 - 0.03 * figure) * lamp;
    color * (0.40 + 0.60 * lamp * facing(LAMP) / LAMP[2]) + Light([1.0, 0.93, 0.82]) * sheen
}
