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
    /// The count, and an arrow to the place being fed.
    label: String,
    label_area: Rect,
    first_stone: Point,
    /// From one stone to the next.
    pitch: Point,
    /// How many of its stones it shows.
    pub shown: usize,
}

impl DrawnHand {
    pub fn new(hand: &Hand, geometry: &Geometry, kind: StoneKind) -> Self {
        if geometry.scale.is_upright {
            Self::upright(hand, geometry, kind)
        } else {
            Self::wide(hand, geometry, kind)
        }
    }

    /// The stones are stacked above the label.
    fn upright(hand: &Hand, geometry: &Geometry, kind: StoneKind) -> Self {
        let field = geometry.field();
        let size = kind.size();
        let is_character = kind == StoneKind::Character;
        let mut middle = middle(hand, geometry);
        middle.y =
            middle.y.clamp(f32::from(2 * field.y) + 1.0, f32::from(2 * field.bottom()) - 1.0);
        let bar = Rect { y: middle.cell().y, ..geometry.slot(hand.to).channel };
        Self {
            bar,
            label: label(hand, geometry),
            label_area: bar,
            first_stone: middle + Point { x: 0.0, y: -1.0 - size.y / 2.0 },
            pitch: Point { x: 0.0, y: if is_character { -2.0 } else { -0.5 * size.y } },
            shown: hand.count.clamp(1, if is_character { 1 } else { 3 }),
        }
    }

    /// The stones lie in a row, to the left of the label.
    fn wide(hand: &Hand, geometry: &Geometry, kind: StoneKind) -> Self {
        let size = kind.size();
        let is_character = kind == StoneKind::Character;
        let shown = hand.count.clamp(1, 5);
        // A full hand closes up, to stay about as wide as a pit.
        let pitch = if is_character {
            2.0
        } else if shown > 3 {
            0.75 * size.x
        } else {
            size.x
        };
        let label = label(hand, geometry);
        let label_width = width(&label);
        let stones_width = size.x + (shown - 1) as f32 * pitch;
        let bar_width = stones_width + f32::from(label_width) + 3.0;

        // The hand stops short of a store, and drops the stone in from there.
        let field = geometry.field();
        let middle = middle(hand, geometry);
        let furthest_right = f32::from(field.right()) - bar_width;
        let left = (middle.x - bar_width / 2.0).min(furthest_right).max(field.x.into());
        let left = if kind.is_glass() { left } else { left.floor() };

        let channel = geometry.slot(hand.to).channel;
        let bar =
            Rect { x: left as u16, width: bar_width.ceil() as u16, ..channel }.intersection(field);
        let label_x = bar.right() - label_width - 1;
        Self {
            bar: if is_character { middle_row(bar) } else { bar },
            label,
            label_area: Rect { x: label_x, width: label_width, ..middle_row(channel) },
            first_stone: kind.snapped(Point { x: left + 1.0 + size.x / 2.0, y: middle.y }),
            pitch: Point { x: pitch, y: 0.0 },
            shown,
        }
    }

    /// Where the hand holds stone number `index`. Any more than it shows lie with the last.
    pub fn spot(&self, index: usize) -> Point {
        let steps = index.min(self.shown - 1) as f32;
        self.first_stone + Point { x: self.pitch.x * steps, y: self.pitch.y * steps }
    }

    pub fn paint(&self, pixels: &mut Pixels, theme: &Theme) {
        pixels.paint(Shape::filling(self.bar, 0.0), |_, _| Some(theme.cursor));
    }

    pub fn write(&self, pen: &mut Pen) {
        pen.center(self.label_area, &self.label, pill(pen.look.theme.cursor));
        if !pen.look.has_colors {
            // Without colours, reverse video is what makes it stand out.
            pen.buf.set_style(middle_row(self.bar), pill(pen.look.theme.cursor));
        }
    }
}

/// How far along the channel the hand has come.
fn middle(hand: &Hand, geometry: &Geometry) -> Point {
    let from = Point::middle_of(geometry.slot(hand.from).channel);
    let to = Point::middle_of(geometry.slot(hand.to).channel);
    from.toward(to, hand.progress)
}

fn label(hand: &Hand, geometry: &Geometry) -> String {
    let arrow = geometry.arrow_to(hand.to);
    if hand.count == 0 { arrow.into() } else { format!("{}{arrow}", hand.count) }
}
