//! The hand that carries the stones along the channel: the brightest thing on the board.

use ratatui::prelude::*;

use super::geometry::{Geometry, middle_row};
use super::pen::Pen;
use super::stone_kind::StoneKind;
use crate::animation::Hand;
use crate::settings::Theme;
use crate::text::width;
use crate::ui::paint::pill;
use crate::ui::pixels::{Pixels, Point, Shape};

pub struct DrawnHand {
    /// In cells it is a bar behind the stones and the label. In a picture the stones hover.
    bar: Rect,
    /// The count and an arrow to the place being fed, and where they go.
    label: (String, Rect),
    first_stone: Point,
    pitch: Point,
    /// How many of its stones it shows.
    pub shown: usize,
}

impl DrawnHand {
    pub fn new(hand: &Hand, geometry: &Geometry, kind: StoneKind) -> Self {
        let arrow = geometry.arrow_to(hand.to);
        let text = if hand.count == 0 { arrow.into() } else { format!("{}{arrow}", hand.count) };
        let [from, to] = [hand.from, hand.to].map(|place| geometry.slot(place).channel);
        let (field, size, length) = (geometry.field(), kind.size(), width(&text));
        let mut middle = Point::middle_of(from).toward(Point::middle_of(to), hand.progress);
        let is_character = kind == StoneKind::Character;
        if geometry.scale.is_upright {
            middle.y =
                middle.y.clamp(f32::from(2 * field.y) + 1.0, f32::from(2 * field.bottom()) - 1.0);
            let bar = Rect { y: middle.cell().y, ..to };
            let pitch = Point { x: 0.0, y: if is_character { -2.0 } else { -0.5 * size.y } };
            let first_stone = middle + Point { x: 0.0, y: -1.0 - size.y / 2.0 };
            let shown = hand.count.clamp(1, if is_character { 1 } else { 3 });
            return Self { bar, label: (text, bar), first_stone, pitch, shown };
        }
        let shown = hand.count.clamp(1, 5);
        // A full hand closes up, to stay about as wide as a pit.
        let pitch = if is_character {
            2.0
        } else if shown > 3 {
            0.75 * size.x
        } else {
            size.x
        };
        let stones = size.x + (shown - 1) as f32 * pitch;
        let all = stones + f32::from(length) + 3.0;
        // It stops short of a store, and drops the stone in from there.
        let left = (middle.x - all / 2.0).min(f32::from(field.right()) - all).max(field.x.into());
        let left = if matches!(kind, StoneKind::Glass(..)) { left } else { left.floor() };
        let bar = Rect { x: left as u16, width: all.ceil() as u16, ..to }.intersection(field);
        let label = Rect { x: bar.right() - length - 1, width: length, ..middle_row(to) };
        let first_stone = kind.snapped(Point { x: left + 1.0 + size.x / 2.0, y: middle.y });
        let bar = if is_character { middle_row(bar) } else { bar };
        Self { bar, label: (text, label), first_stone, pitch: Point { x: pitch, y: 0.0 }, shown }
    }

    /// Where the hand holds stone number `index`. Any more than it shows lie with the last.
    pub fn spot(&self, index: usize) -> Point {
        let steps = index.min(self.shown - 1) as f32;
        self.first_stone + Point { x: self.pitch.x * steps, y: self.pitch.y * steps }
    }

    pub fn paint(&self, pixels: &mut Pixels, theme: &Theme) {
        let radius = if self.bar.height > 1 { f32::from(self.bar.height) - 0.5 } else { 0.0 };
        pixels.paint(Shape::filling(self.bar, radius), |_, _| Some(theme.cursor));
    }

    pub fn write(&self, pen: &mut Pen) {
        pen.center(self.label.1, &self.label.0, pill(pen.look.theme.cursor));
        if !pen.look.has_colors {
            // Without colours, reverse video is what makes it stand out.
            pen.buf.set_style(middle_row(self.bar), pill(pen.look.theme.cursor));
        }
    }
}
