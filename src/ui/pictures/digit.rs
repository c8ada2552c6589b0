//! A large digit or an arrowhead, cut into the wood and filled with paint.

use ratatui::layout::Size;

use super::image::Light;
use crate::settings::Rgb;
use crate::ui::pixels::{Point, smooth};

/// The middle line of each digit's stroke, in a box of [`BOX`] with y downward. After its first
/// point, two numbers are a straight line, and six are a Bézier curve.
const PATHS: [&str; 10] = [
    "50 0, 12 0 0 40 0 90, 0 140 12 180 50 180, 88 180 100 140 100 90, 100 40 88 0 50 0",
    "16 36, 60 0, 60 180",
    "5 44, 8 14 26 0 50 0, 78 0 96 18 96 46, 96 90 30 130 3 180, 100 180",
    "7 30, 14 10 30 0 50 0, 76 0 93 16 93 41, 93 68 72 84 43 84, 78 84 100 102 100 131, \
     100 162 78 180 49 180, 26 180 8 169 1 147",
    "76 180, 76 0, 0 128, 104 128",
    "90 0, 18 0, 9 82, 20 71 34 66 50 66, 80 66 100 88 100 122, 100 158 78 180 48 180, \
     26 180 9 169 2 150",
    "88 16, 80 5 68 0 55 0, 16 0 0 45 0 105, 0 155 19 180 51 180, 80 180 100 158 100 125, \
     100 93 80 72 52 72, 26 72 3 90 1 120",
    "0 0, 100 0, 65 50 43 110 38 180",
    "50 83, 24 83 7 66 7 42, 7 16 25 0 50 0, 75 0 93 16 93 42, 93 66 76 83 50 83, \
     20 83 0 103 0 131, 0 162 20 180 50 180, 80 180 100 162 100 131, 100 103 80 83 50 83",
    "12 164, 20 175 32 180 45 180, 84 180 100 135 100 75, 100 25 81 0 49 0, 20 0 0 22 0 55, \
     0 87 20 108 48 108, 74 108 97 90 99 60",
];
const BOX: Point = Point { x: 100.0, y: 180.0 };
const HALF_STROKE: f32 = 15.0;
/// The room around the box, for the stroke and its shadow.
const MARGIN: f32 = 30.0;
/// From one digit's middle to the next one's, as a share of their height.
pub const ADVANCE: f32 = 0.62;
const PIECES_OF_A_CURVE: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digit {
    /// A digit, `▶` or `◀`.
    pub sign: char,
    /// Of the whole picture.
    pub height: u16,
    pub color: Rgb,
}

impl Digit {
    /// The pixels in a unit of the box.
    fn scale(self) -> f32 {
        f32::from(self.height) / (BOX.y + 2.0 * MARGIN)
    }

    pub fn size(self) -> Size {
        Size::new(((BOX.x + 2.0 * MARGIN) * self.scale()).ceil() as u16, self.height)
    }

    pub fn shader(self) -> impl Fn(Point) -> (Light, f32) + Sync {
        let scale = self.scale();
        let path = points(match self.sign.to_digit(10) {
            Some(value) => PATHS[value as usize],
            None if self.sign == '▶' => "20 25, 85 90, 20 155",
            None => "80 25, 15 90, 80 155",
        });
        move |Point { x, y }| {
            let at = Point { x: x / scale - MARGIN, y: y / scale - MARGIN };
            let off_path = |at: Point| {
                path.windows(2).map(|ends| distance(at, ends[0], ends[1])).fold(f32::MAX, f32::min)
            };
            let paint = ((HALF_STROKE - off_path(at)) * scale + 0.5).clamp(0.0, 1.0);
            // The dark edge of the cut keeps it clear on pale grain too.
            let off_shadow = off_path(at + Point { x: -2.0, y: -4.0 });
            let shadow = 0.6 * smooth(HALF_STROKE + 11.0, HALF_STROKE, off_shadow);
            let cover = paint + shadow * (1.0 - paint);
            let shade = self.color.contrast().to_light();
            (shade.mix(self.color.to_light(), paint / cover.max(0.001)), cover)
        }
    }
}

/// A path as the corners of short straight pieces.
fn points(path: &str) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for part in path.split(',') {
        let numbers = part.split_whitespace().map(|it| it.parse().expect("a path has numbers"));
        let numbers: Vec<f32> = numbers.collect();
        let given = Vec::from_iter(numbers.chunks(2).map(|pair| Point { x: pair[0], y: pair[1] }));
        match (points.last().copied(), &given[..]) {
            (Some(start), &[first, second, end]) => {
                points.extend(curve([start, first, second, end]))
            }
            _ => points.extend(given),
        }
    }
    points
}

fn curve([start, first, second, end]: [Point; 4]) -> impl Iterator<Item = Point> {
    (1..=PIECES_OF_A_CURVE).map(move |piece| {
        let share = f32::from(piece) / f32::from(PIECES_OF_A_CURVE);
        let middle = first.toward(second, share);
        let early = start.toward(first, share).toward(middle, share);
        let late = middle.toward(second.toward(end, share), share);
        early.toward(late, share)
    })
}

/// To the nearest point of a straight piece.
fn distance(point: Point, from: Point, to: Point) -> f32 {
    let along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
    let share = along / from.distance(to).powi(2);
    point.distance(from.toward(to, share.clamp(0.0, 1.0)))
}
