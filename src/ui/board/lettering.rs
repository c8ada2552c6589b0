//! The writing on the board: numerals, keys, names, the words of the marks, and the hand.

use mancala_tui::engine::{Pit, Place, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::geometry::{Geometry, Tier};
use super::pen::Pen;
use super::{ring_color, stones};
use crate::app::tabletop::{Mark, Scene};
use crate::app::words::{Cast, figure};
use crate::config::Rgb;
use crate::task::Scores;
use crate::text::width;
use crate::ui::paint::{bold, ink, pill};
use crate::ui::pixels::Point;

/// The most stones that the hand shows beside its count.
const HANDFUL: usize = 5;

pub fn draw(pen: &mut Pen, geometry: &Geometry, scene: &Scene, cast: &Cast, is_carved: bool) {
    let color = if is_carved { pen.look.theme.numeral } else { pen.look.theme.text };
    for place in Place::all() {
        let count = scene.tray.stones(place).len().to_string();
        match place {
            Place::Pit(side, pit) => {
                pen.center(geometry.numeral(place), &count, bold(color));
                if scene.active == Some(side) {
                    key(pen, geometry, scene, (side, pit), color);
                }
            }
            Place::Store(side) => store(pen, geometry, side, (cast.name(side), &count), color),
        }
        words(pen, geometry.word(place), &scene.marks(place), color);
    }
    if geometry.scale.tier != Tier::Compact {
        let faint =
            if is_carved { color.mix(pen.look.theme.wood, 0.5) } else { pen.look.theme.muted };
        directions(pen, geometry, faint);
    }
}

fn key(pen: &mut Pen, geometry: &Geometry, scene: &Scene, pit: (Side, Pit), color: Rgb) {
    let (place, number) = (Place::Pit(pit.0, pit.1), pit.1);
    let (text, style) = if scene.marks(place).contains(&Mark::Cursor) {
        (format!("▸{number}◂"), pill(color))
    } else {
        (format!("[{number}]"), ink(color))
    };
    pen.center(geometry.label(place), &text, style);
}

fn store(pen: &mut Pen, geometry: &Geometry, side: Side, (name, count): (&str, &str), color: Rgb) {
    let place = Place::Store(side);
    let (label, numeral) = (geometry.label(place), geometry.numeral(place));
    let spill = u16::from(geometry.scale.tier != Tier::Compact);
    let label = Rect { x: label.x - spill, width: label.width + 2 * spill, ..label };
    let figure = figure(name, count);
    if label.y == numeral.y && width(&figure) <= label.width {
        pen.center(label, &figure, bold(color));
        return;
    }
    let is_tight = geometry.scale.tier == Tier::Compact && width(count) + 4 > numeral.width;
    let padding = if is_tight { "" } else { " " };
    pen.center(numeral, &format!("{padding}{count}{padding}"), pill(pen.look.side(side)));
    // A stump of a name would not tell "Player 1" from "Player 2".
    if label.y != numeral.y && (width(name) <= label.width || label.width >= 9) {
        let clear_of_corners = geometry.area.inner(Margin::new(2 * spill, 0));
        pen.center(
            Rect {
                x: label.x + label.width.saturating_sub(width(name)) / 2,
                width: width(name).min(label.width),
                ..label
            }
            .clamp(clear_of_corners),
            name,
            bold(color),
        );
    }
}

/// As many of the marks' words as fit, each in its colour.
fn words(pen: &mut Pen, area: Rect, marks: &[Mark], color: Rgb) {
    let mut words: Vec<_> = marks.iter().filter_map(|&mark| Some((mark.word()?, mark))).collect();
    let length =
        |words: &[(&str, Mark)]| words.iter().map(|(word, _)| width(word) + 1).sum::<u16>();
    while words.len() > 1 && length(&words) > area.width + 1 {
        words.pop();
    }
    let padding = if length(&words) + words.len() as u16 <= area.width { " " } else { "" };
    let mut spans = Vec::new();
    for (word, mark) in words {
        spans.extend((!spans.is_empty() && padding.is_empty()).then_some(Span::raw(" ")));
        let is_quiet = mark == Mark::Landing;
        let style = if is_quiet { ink(color) } else { pill(ring_color(&pen.look.theme, mark)) };
        spans.push(Span::styled(format!("{padding}{word}{padding}"), style));
    }
    let mut line = Line::from(spans);
    // Otherwise one corner of a small pit would be left beside the word.
    if padding.is_empty() && line.width() + 1 == usize::from(area.width) {
        line.push_span(" ");
    }
    pen.write(area, line);
}

/// Arrows between the numerals, to show which way each row is sown.
fn directions(pen: &mut Pen, geometry: &Geometry, color: Rgb) {
    for (side, arrow) in [(Side::South, "›"), (Side::North, "‹")] {
        for pair in Pit::ALL.windows(2) {
            let [left, right] = [0, 1].map(|it| geometry.numeral(Place::Pit(side, pair[it])));
            pen.center(left.union(right), arrow, ink(color));
        }
    }
}

pub fn hand(pen: &mut Pen, geometry: &Geometry, scene: &Scene) {
    let Some(hand) = &scene.hand else { return };
    let [from, to] = [hand.from, hand.to].map(|place| Point::middle_of(geometry.channel(place)));
    let at = from.toward(to, hand.progress).cell();
    let palm = pen.look.theme.pit;
    let text = bold(palm.contrast()).bg(palm.into());
    let held = scene.tray.hand.iter().rev().take(HANDFUL).rev();
    let stone = |&stone| Span::styled(stones::GLYPH, text.fg(pen.look.stone(stone).into()));
    let pointer = match hand.to {
        Place::Pit(Side::North, _) => "▲",
        Place::Pit(Side::South, _) => "▼",
        Place::Store(_) => "",
    };
    let mut line = Line::from(Span::styled(" ", text));
    line.extend(held.map(stone));
    line.push_span(Span::styled(format!(" {}{pointer} ", hand.count), pill(palm.contrast())));
    let length = line.width() as u16;
    let area = Rect { x: at.x.saturating_sub(length / 2), width: length, ..at };
    pen.write(area.clamp(geometry.area), line);
}

/// Each pit's margin for the mover, beside the pit. An estimate has a tilde.
pub fn scores(pen: &mut Pen, geometry: &Geometry, mover: Side, scores: &Scores) {
    let best = scores.iter().flatten().map(|score| score.margin).max();
    for (pit, score) in Pit::ALL.into_iter().zip(scores) {
        let Some(score) = score else { continue };
        let color =
            if Some(score.margin) == best { pen.look.theme.hint } else { pen.look.theme.pit };
        let margin = if score.margin == 0 { "0".into() } else { format!("{:+}", score.margin) };
        let text = format!("{}{margin} ", if score.proven { " " } else { "~" });
        pen.center(geometry.channel(Place::Pit(mover, pit)), &text, pill(color));
    }
}
