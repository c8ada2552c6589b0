//! The writing on the board: numerals, keys, names, the words of the marks, and the hand.

use mancala_tui::engine::{Pit, Place, Side};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::geometry::{Geometry, Tier};
use super::{ring_color, stones};
use crate::app::tabletop::{Mark, Scene};
use crate::app::words::{Cast, figure};
use crate::config::Rgb;
use crate::task::Scores;
use crate::ui::canvas::{Canvas, centered, width};
use crate::ui::paint::{bold, ink, pill};
use crate::ui::pixels::Point;

/// The most stones that the hand shows beside its count.
const HANDFUL: usize = 5;

pub fn draw(canvas: &mut Canvas, geometry: &Geometry, scene: &Scene, cast: &Cast, is_carved: bool) {
    let color = if is_carved { canvas.theme.numeral } else { canvas.theme.text };
    for place in Place::all() {
        let count = scene.tray.stones(place).len().to_string();
        match place {
            Place::Pit(side, pit) => {
                canvas.center(geometry.numeral(place), &count, bold(color));
                if scene.active == Some(side) {
                    key(canvas, geometry, scene, (side, pit), color);
                }
            }
            Place::Store(side) => store(canvas, geometry, side, (cast.name(side), &count), color),
        }
        words(canvas, geometry.word(place), &scene.marks(place), color);
    }
    if geometry.scale.tier != Tier::Compact {
        let faint = if is_carved { color.mix(canvas.theme.wood, 0.5) } else { canvas.theme.muted };
        directions(canvas, geometry, faint);
    }
}

fn key(canvas: &mut Canvas, geometry: &Geometry, scene: &Scene, pit: (Side, Pit), color: Rgb) {
    let (place, number) = (Place::Pit(pit.0, pit.1), pit.1);
    let (text, style) = if scene.marks(place).contains(&Mark::Cursor) {
        (format!("▸{number}◂"), pill(color))
    } else {
        (format!("[{number}]"), ink(color))
    };
    canvas.center(geometry.label(place), &text, style);
}

fn store(
    canvas: &mut Canvas,
    geometry: &Geometry,
    side: Side,
    (name, count): (&str, &str),
    color: Rgb,
) {
    let place = Place::Store(side);
    let (label, numeral) = (geometry.label(place), geometry.numeral(place));
    let spill = u16::from(geometry.scale.tier != Tier::Compact);
    let label = Rect { x: label.x - spill, width: label.width + 2 * spill, ..label };
    let figure = figure(name, count);
    if label.y == numeral.y && width(&figure) <= label.width {
        canvas.center(label, &figure, bold(color));
        return;
    }
    let is_tight = geometry.scale.tier == Tier::Compact && width(count) + 4 > numeral.width;
    let padding = if is_tight { "" } else { " " };
    canvas.center(numeral, &format!("{padding}{count}{padding}"), pill(canvas.color_of(side)));
    // A stump of a name would not tell "Player 1" from "Player 2".
    if label.y != numeral.y && (width(name) <= label.width || label.width >= 9) {
        let clear_of_corners = geometry.area.inner(Margin::new(2 * spill, 0));
        canvas.center(centered(label, width(name), 1).clamp(clear_of_corners), name, bold(color));
    }
}

/// As many of the marks' words as fit, each in its colour.
fn words(canvas: &mut Canvas, area: Rect, marks: &[Mark], color: Rgb) {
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
        let style = if is_quiet { ink(color) } else { pill(ring_color(&canvas.theme, mark)) };
        spans.push(Span::styled(format!("{padding}{word}{padding}"), style));
    }
    let mut line = Line::from(spans).centered();
    // Otherwise one corner of a small pit would be left beside the word.
    if padding.is_empty() && line.width() + 1 == usize::from(area.width) {
        line.push_span(" ");
    }
    canvas.write(area, line);
}

/// Arrows between the numerals, to show which way each row is sown.
fn directions(canvas: &mut Canvas, geometry: &Geometry, color: Rgb) {
    for (side, arrow) in [(Side::South, "›"), (Side::North, "‹")] {
        for pair in Pit::ALL.windows(2) {
            let [left, right] = [0, 1].map(|it| geometry.numeral(Place::Pit(side, pair[it])));
            canvas.center(left.union(right), arrow, ink(color));
        }
    }
}

pub fn hand(canvas: &mut Canvas, geometry: &Geometry, scene: &Scene) {
    let Some(hand) = &scene.hand else { return };
    let [from, to] = [hand.from, hand.to].map(|place| Point::middle_of(geometry.channel(place)));
    let at = from.toward(to, hand.progress).cell();
    let palm = canvas.theme.pit;
    let text = bold(palm.contrast()).bg(palm.into());
    let held = scene.tray.hand.iter().rev().take(HANDFUL).rev();
    let stone =
        |&stone| Span::styled(stones::GLYPH, text.fg(stones::color(&canvas.theme, stone).into()));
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
    canvas.write(area.clamp(geometry.area), line);
}

/// Each pit's margin for the mover, beside the pit. An estimate has a tilde.
pub fn scores(canvas: &mut Canvas, geometry: &Geometry, mover: Side, scores: &Scores) {
    let best = scores.iter().flatten().map(|score| score.margin).max();
    for (pit, score) in Pit::ALL.into_iter().zip(scores) {
        let Some(score) = score else { continue };
        let color = if Some(score.margin) == best { canvas.theme.hint } else { canvas.theme.pit };
        let margin = if score.margin == 0 { "0".into() } else { format!("{:+}", score.margin) };
        let text = format!("{}{margin} ", if score.proven { " " } else { "~" });
        canvas.center(geometry.channel(Place::Pit(mover, pit)), &text, pill(color));
    }
}
