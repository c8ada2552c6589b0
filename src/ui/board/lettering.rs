//! The writing on the board: counts, pit numbers, names, margins and the words of the marks.

use mancala_tui::engine::{Pit, Place, Side};
use ratatui::prelude::*;

use super::empty_board::EmptyBoard;
use super::geometry::{Geometry, Tier, middle_row};
use super::pen::Pen;
use super::rings::{Weight, mark_color};
use crate::board::{BoardFrame, Mark};
use crate::settings::Rgb;
use crate::text::width;
use crate::ui::paint::{bold, ink, pill};
use crate::words::{Names, figure};

pub struct Lettering<'a> {
    geometry: &'a Geometry,
    frame: &'a BoardFrame,
    color: Rgb,
    faint: Rgb,
}

impl<'a> Lettering<'a> {
    pub fn new(frame: &'a BoardFrame, empty_board: &'a EmptyBoard) -> Self {
        let theme = &empty_board.look.theme;
        let (color, faint) = if empty_board.is_carved {
            (theme.numeral, theme.numeral.mix(theme.wood, 0.35))
        } else {
            (theme.text, theme.muted)
        };
        Self { geometry: &empty_board.geometry, frame, color, faint }
    }

    pub fn write(&self, pen: &mut Pen, names: &Names) {
        for place in self.frame.stones.places() {
            let count = self.frame.stones.stones(place).len().to_string();
            match place {
                Place::Pit(side, pit) => {
                    if self.frame.stones.tuzdyks.contains(&place) {
                        self.tuzdyk(pen, place);
                    } else {
                        pen.center(self.geometry.numeral(place), &count, bold(self.color));
                    }
                    self.number_and_words(pen, side, pit);
                }
                Place::Store(side) => {
                    self.store(pen, side, names.name(side), &count);
                    // There is no neighbour here, so a word may be wider than the store.
                    let area = self.geometry.word(place).outer(Margin::new(2, 0));
                    let area = area.intersection(self.geometry.area);
                    pen.write(area, self.words(pen, place, area.width));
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
        let (color, numeral) = (pen.look.side(!place.side()), self.geometry.numeral(place));
        if self.geometry.scale.tier == Tier::Compact {
            return pen.center(numeral, "X", pill(color));
        }
        pen.center(numeral, if numeral.width >= 6 { "tuzdyk" } else { " X " }, pill(color));
        let hollow = self.geometry.hollow(place);
        let cross: &[_] = match (hollow.height % 2, hollow.width % 2) {
            (1, 1) => &[r"\ /", "X", r"/ \"],
            (1, _) => &[r"\  /", "><", r"/  \"],
            _ => &[r"\/", r"/\"],
        };
        // A stone that falls in lies on top of it.
        if self.frame.stones.stones(place).is_empty() {
            let rows = hollow.centered_vertically(Constraint::Length(cross.len() as u16)).rows();
            rows.zip(cross).for_each(|(row, text)| pen.center(row, text, bold(color)));
        }
    }

    /// Both rows have their numbers, since a sentence may name any pit. The mover's are keys.
    fn number_and_words(&self, pen: &mut Pen, side: Side, pit: Pit) {
        let place = Place::Pit(side, pit);
        let number = if self.frame.marks(place).contains(&Mark::Cursor) {
            Span::styled(format!("▸{pit}◂"), pill(pen.look.theme.cursor))
        } else if self.frame.active == Some(side) {
            Span::styled(format!("[{pit}]"), ink(self.color))
        } else {
            Span::styled(format!("({pit})"), ink(self.faint))
        };
        let (label, word) = (self.geometry.label(place), self.geometry.word(place));
        let words = self.words(pen, place, word.width + 1);
        let wide = word.outer(Margin::new(1, 0));
        if label != word || words.spans.is_empty() {
            pen.write(label, number);
            return pen.write(wide, words);
        }
        // They share a row, where the number keeps its place and a word joins it if it can.
        let brief = Span::styled(format!("{pit} "), number.style);
        let mut both = self.words(pen, place, word.width - 3);
        both.spans.insert(0, brief);
        pen.write(wide, if both.width() <= word.width.into() { both } else { words });
    }

    fn store(&self, pen: &mut Pen, side: Side, name: &str, count: &str) {
        let (place, is_compact) = (Place::Store(side), self.geometry.scale.tier == Tier::Compact);
        let spill = u16::from(!is_compact);
        let label = self.geometry.label(place).outer(Margin::new(spill, 0));
        let (numeral, figure) = (self.geometry.numeral(place), figure(name, count));
        if label.y == numeral.y && width(&figure) <= label.width {
            return pen.center(label, &figure, bold(self.color));
        }
        let is_tight = width(count) + 2 + 2 * u16::from(is_compact) > numeral.width;
        let padding = if is_tight { "" } else { " " };
        pen.center(numeral, &format!("{padding}{count}{padding}"), pill(pen.look.side(side)));
        // A stump of a name would not tell "Player 1" from "Player 2".
        if label.y != numeral.y && (width(name) <= label.width || label.width >= 9) {
            let area = label.centered_horizontally(Constraint::Length(width(name)));
            let clear_of_corners = self.geometry.area.inner(Margin::new(3 * spill, 0));
            pen.center(area.clamp(clear_of_corners), name, bold(self.color));
        }
    }

    /// As many of the marks' words as fit, and at least one.
    fn words(&self, pen: &Pen, place: Place, columns: u16) -> Line<'static> {
        let marks = self.frame.marks(place).into_iter();
        let mut words: Vec<_> = marks.filter_map(|mark| Some((mark.word()?, mark))).collect();
        if let Some((word, Mark::Landing(_))) = words.first_mut().filter(|_| columns < 5) {
            *word = "here".into();
        }
        let length =
            |words: &[(String, Mark)]| words.iter().map(|(word, _)| width(word) + 1).sum::<u16>();
        while words.len() > 1 && length(&words) > columns + 1 {
            words.pop();
        }
        let padding = if length(&words) + (words.len() as u16) < columns { " " } else { "" };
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
        for (side, arrow) in [(Side::South, "›"), (Side::North, "‹")] {
            let numerals =
                || self.frame.stones.pits().map(|pit| self.geometry.numeral(Place::Pit(side, pit)));
            for (left, right) in numerals().zip(numerals().skip(1)) {
                pen.center(left.union(right), arrow, ink(self.faint));
            }
        }
    }

    /// Each pit's margin for the mover, beside the pit. An estimate has a tilde.
    fn margins(&self, pen: &mut Pen) {
        let best = self.frame.margins.iter().map(|(_, score)| score.margin).max();
        for &(place, score) in &self.frame.margins {
            let theme = &pen.look.theme;
            let color = if Some(score.margin) == best { theme.hint } else { theme.pit };
            let margin = if score.margin == 0 { "0".into() } else { format!("{:+}", score.margin) };
            let text = format!("{}{margin} ", if score.proven { " " } else { "~" });
            pen.center(middle_row(self.geometry.channel(place)), &text, pill(color));
        }
    }
}
