//! The writing on the board: counts, pit numbers, names, margins and the words of the marks.

use mancala_tui::engine::{Place, Side};
use ratatui::prelude::*;

use super::empty_board::EmptyBoard;
use super::geometry::{Geometry, middle_row};
use super::pen::Pen;
use super::rings::mark_color;
use super::scale::Tier;
use crate::animation::{BoardFrame, Mark};
use crate::settings::Rgb;
use crate::text::{shortened, width};
use crate::ui::paint::{bold, ink, pill};
use crate::ui::pictures::Weight;
use crate::words::{self, Names, figure};

/// Of a pit's number, with its brackets.
const NUMBER_WIDTH: u16 = 3;

pub struct Labels<'a> {
    geometry: &'a Geometry,
    frame: &'a BoardFrame,
    color: Rgb,
    faint: Rgb,
    /// The areas that labels keep for themselves. Any other label stays a column clear of them.
    claims: Vec<Rect>,
}

impl<'a> Labels<'a> {
    pub fn new(frame: &'a BoardFrame, geometry: &'a Geometry, empty_board: &EmptyBoard) -> Self {
        let theme = &empty_board.plan.look.theme;
        // The grain of a true picture swallows faint writing.
        let fading = if empty_board.plan.look.cell.is_some() { 0.12 } else { 0.35 };
        let (color, faint) = if empty_board.is_carved {
            (theme.numeral, theme.numeral.mix(theme.wood, fading))
        } else {
            (theme.text, theme.muted)
        };

        let mut claims = Vec::new();
        for place in frame.stones.places() {
            let label = geometry.slot(place).label;
            match place {
                Place::Pit(..) => claims.push(middle_columns(label, NUMBER_WIDTH)),
                Place::Store(_) => claims.extend([label, geometry.slot(place).numeral]),
            }
        }
        let worded = frame.marks.iter().filter(|(_, mark)| mark.word().is_some());
        claims.extend(worded.map(|&(place, _)| geometry.slot(place).word));
        claims.extend(
            frame.margins.iter().map(|&(place, _)| middle_row(geometry.slot(place).channel)),
        );
        Self { geometry, frame, color, faint, claims }
    }

    /// A label's own area, and as many of `spill` columns on either side as its neighbours leave.
    /// Where two areas meet, the left one gives up a column.
    fn room(&self, own: Rect, spill: u16) -> Rect {
        let wide = own.outer(Margin::new(spill, 0)).intersection(self.geometry.area);
        let (mut left, mut right) = (wide.x, wide.right());
        for claim in self.claims.iter().filter(|claim| claim.y == own.y) {
            if claim.right() <= own.x {
                left = left.max(claim.right() + 1).min(own.x);
            } else if claim.x >= own.right() {
                right = right.min(claim.x - 1);
            }
        }
        Rect { x: left, width: right - left, ..own }
    }

    pub fn write(&self, pen: &mut Pen, names: &Names) {
        for place in self.frame.stones.places() {
            let count = self.frame.stones.stones(place).len().to_string();
            match place {
                Place::Pit(side, pit) => {
                    if self.frame.stones.tuzdyks.contains(&place) {
                        self.tuzdyk(pen, place);
                    } else if !self.geometry.scale.has_large_numerals {
                        pen.center(self.geometry.slot(place).numeral, &count, bold(self.color));
                    }
                    self.number_and_words(pen, place, &names.pit(side, pit));
                }
                Place::Store(side) => {
                    self.store(pen, side, names.name(side), &count);
                    let own = self.geometry.slot(place).word;
                    // A narrow store needs two more columns for a single word.
                    let (columns, room) = (self.room(own, 1).width, self.room(own, 2));
                    write_within(pen, own, room, self.words(pen, place, columns, room.width));
                }
            }
        }
        if self.geometry.scale.tier != Tier::Compact {
            self.directions(pen);
        }
        self.margins(pen);
    }

    /// Crossed out in its owner's colour, with its name in place of a count.
    fn tuzdyk(&self, pen: &mut Pen, place: Place) {
        let (color, numeral) =
            (pen.look.side(!place.side()), middle_row(self.geometry.slot(place).numeral));
        if self.geometry.scale.tier == Tier::Compact {
            return pen.center(numeral, "X", pill(color));
        }
        pen.center(numeral, if numeral.width >= 6 { "tuzdyk" } else { " X " }, pill(color));
        let hollow = self.geometry.slot(place).hollow;
        let cross: &[_] = match (hollow.height % 2, hollow.width % 2) {
            _ if hollow.height < 3 => &[],
            _ if hollow.height == 3 => &["X"],
            (1, 1) => &[r"\ /", "X", r"/ \"],
            (1, _) => &[r"\  /", "><", r"/  \"],
            _ => &[r"\/", r"/\"],
        };
        // A stone that falls in lies on top of it.
        if self.frame.stones.stones(place).is_empty() {
            let rows = hollow.centered_vertically(Constraint::Length(cross.len() as u16)).rows();
            for (row, text) in rows.zip(cross) {
                pen.center(row, text, bold(color));
            }
        }
    }

    /// Both rows have their numbers, since a sentence may name any pit. The mover's are keys.
    fn number_and_words(&self, pen: &mut Pen, place: Place, pit: &str) {
        let (label, word) = (self.geometry.slot(place).label, self.geometry.slot(place).word);
        let (brackets, style) = if self.frame.marks(place).contains(&Mark::Cursor) {
            (["▸", "◂"], pill(pen.look.theme.cursor))
        } else if self.frame.active == Some(place.side()) {
            (["[", "]"], ink(self.color))
        } else {
            (["(", ")"], ink(self.faint))
        };
        // In the narrowest pits, one number's bracket would touch the next one's.
        let is_bare = label.width == NUMBER_WIDTH && brackets[0] != "▸";
        let [open, close] = if is_bare { ["", ""] } else { brackets };
        let room = self.room(word, 1);
        let mut words = self.words(pen, place, word.width, room.width);
        if label != word || words.spans.is_empty() {
            pen.center(label, &format!("{open}{pit}{close}"), style);
        } else {
            // They share a row, where the number keeps its place and a word joins it if it can.
            let mut both = self.words(pen, place, word.width - 3, room.width);
            both.spans.insert(0, Span::styled(format!("{pit} "), style));
            if both.width() <= word.width.into() {
                words = both;
            }
        }
        write_within(pen, word, room, words);
    }

    fn store(&self, pen: &mut Pen, side: Side, name: &str, count: &str) {
        let (place, is_compact) = (Place::Store(side), self.geometry.scale.tier == Tier::Compact);
        let (label, numeral) = (self.geometry.slot(place).label, self.geometry.slot(place).numeral);
        let room = self.room(label, u16::from(!is_compact));
        let figure = figure(name, count);
        if label == numeral && width(&figure) <= room.width {
            return write_within(
                pen,
                label,
                room,
                Line::from(Span::styled(figure, bold(self.color))),
            );
        }
        let is_tight = width(count) + 2 + 2 * u16::from(is_compact) > numeral.width;
        let padding = if is_tight { "" } else { " " };
        pen.center(numeral, &format!("{padding}{count}{padding}"), pill(pen.look.side(side)));

        if self.geometry.scale.is_upright {
            return pen.center(label, name, bold(self.color));
        }
        let corners = if is_compact { 0 } else { 3 };
        let room = self.room(label, 1 + corners);
        let room = room.intersection(self.geometry.area.inner(Margin::new(corners, 0)));
        let columns = room.width.min(label.width + 2 * u16::from(!is_compact));
        // A stump of a name would not tell "Player 1" from "Player 2".
        if label.y != numeral.y && (width(name) <= columns || columns >= 9) {
            let name = Span::styled(shortened(name, columns.into()), bold(self.color));
            write_within(pen, label, room, name.into());
        }
    }

    /// As many of the marks' words as fit in `columns`, or else the first, cut to fit in `room`.
    fn words(&self, pen: &Pen, place: Place, columns: u16, room: u16) -> Line<'static> {
        let marks = self.frame.marks(place).into_iter();
        let mut words: Vec<_> = marks.filter_map(|mark| Some((mark.word()?, mark))).collect();
        if let Some((word, mark)) = words.first_mut().filter(|(word, _)| width(word) > room) {
            let is_landing = matches!(mark, Mark::Landing(_));
            *word = shortened(
                if is_landing { "here" } else { word.trim_end_matches('!') },
                room.into(),
            );
        }
        let columns = columns.min(room);
        let length =
            |words: &[(String, Mark)]| words.iter().map(|(word, _)| width(word) + 1).sum::<u16>();
        while words.len() > 1 && length(&words) > columns + 1 {
            words.pop();
        }
        let padding = if length(&words) + words.len() as u16 <= columns { " " } else { "" };
        let mut line = Line::default();
        for (word, mark) in words {
            line.extend((!line.spans.is_empty() && padding.is_empty()).then_some(Span::raw(" ")));
            let style = match Weight::of(mark, self.frame) {
                Weight::Faint => ink(self.color),
                Weight::Dotted => bold(pen.look.theme.pit.contrast()).bg(pen.look.theme.pit.into()),
                _ => pill(mark_color(&pen.look.theme, mark)),
            };
            line.push_span(Span::styled(format!("{padding}{word}{padding}"), style));
        }
        line
    }

    /// Arrows between the counts, to show which way each row is sown.
    fn directions(&self, pen: &mut Pen) {
        let scale = self.geometry.scale;
        let arrows = if scale.is_upright { ["↓", "↑"] } else { ["›", "‹"] };
        for (side, arrow) in [self.geometry.bottom, !self.geometry.bottom].into_iter().zip(arrows) {
            let places = || self.frame.stones.pits().map(|pit| Place::Pit(side, pit));
            for (left, right) in places().zip(places().skip(1)) {
                let is_crowded = !scale.is_upright
                    && scale.pit.width < 8
                    && self.frame.stones.tuzdyks.iter().any(|it| [left, right].contains(it));
                if !is_crowded {
                    let both =
                        self.geometry.slot(left).numeral.union(self.geometry.slot(right).numeral);
                    pen.center(middle_row(both), arrow, ink(self.faint));
                }
            }
        }
    }

    /// Each pit's margin for the mover, beside the pit. An estimate has a tilde.
    fn margins(&self, pen: &mut Pen) {
        let best = self.frame.margins.iter().map(|(_, score)| score.margin).max();
        for &(place, score) in &self.frame.margins {
            let theme = &pen.look.theme;
            let color = if Some(score.margin) == best { theme.hint } else { theme.pit };
            let margin = words::margin(score.margin);
            let own = middle_row(self.geometry.slot(place).channel);
            let room = self.room(own, 0);
            let tilde = if score.proven { "" } else { "~" };
            let (padded, bare) = (format!("{tilde:1}{margin} "), format!("{tilde}{margin}"));
            let text = [padded, bare.clone()].into_iter().find(|it| width(it) <= room.width);
            let text = text.unwrap_or_else(|| shortened(&bare.replace('+', ""), room.width.into()));
            write_within(pen, own, room, Span::styled(text, pill(color)).into());
        }
    }
}

fn middle_columns(area: Rect, width: u16) -> Rect {
    Rect { x: (2 * area.x + area.width).saturating_sub(width) / 2, width, ..area }
}

/// As near to the middle of `own` as `room` allows.
fn write_within(pen: &mut Pen, own: Rect, room: Rect, line: Line) {
    pen.write(middle_columns(own, line.width() as u16).clamp(room), line);
}
