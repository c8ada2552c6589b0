//! The writing on the board: counts, pit numbers, names, margins and the words of the marks.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Place, Side};
use ratatui::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::empty_board::Plan;
use super::geometry::{Geometry, Slot, middle_columns, middle_row};
use super::pen::Pen;
use super::rings::mark_color;
use super::scale::Tier;
use crate::animation::{BoardFrame, Mark};
use crate::settings::Rgb;
use crate::text::{shortened, width};
use crate::ui::paint::{bold, focused, ink, pill};
use crate::words::{self, Names, figure};

/// The columns of a pit's number, with its brackets.
const NUMBER_WIDTH: u16 = 3;

pub struct Labels<'a> {
    geometry: &'a Geometry,
    frame: &'a BoardFrame,
    color: Rgb,
    faint: Rgb,
    /// Then the pits' counts are not its to write.
    has_large_counts: bool,
    /// The areas that labels keep for themselves. Any other label stays a column clear of them.
    claims: Vec<Rect>,
}

impl<'a> Labels<'a> {
    pub fn new(frame: &'a BoardFrame, geometry: &'a Geometry, plan: &Plan) -> Self {
        let theme = &plan.look.theme;
        // The grain of a true picture swallows faint writing.
        let fading = if plan.look.cell.is_some() { 0.12 } else { 0.35 };
        let (color, faint) = if plan.is_carved() {
            (theme.numeral, theme.numeral.mix(theme.wood, fading))
        } else {
            (theme.text, theme.muted)
        };
        let has_large_counts = geometry.scale.has_large_numerals || plan.is_picture();
        Self { geometry, frame, color, faint, has_large_counts, claims: claims(frame, geometry) }
    }

    /// A label's own area, and as many of `spill` columns on either side as its neighbours leave.
    /// Where two areas meet, the left one gives up a column.
    fn room(&self, own: Rect, spill: u16) -> Rect {
        let wide = own.outer(Margin::new(spill, 0)).intersection(self.geometry.area);
        let mut left = wide.x;
        let mut right = wide.right();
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
                    } else if !self.has_large_counts {
                        pen.center(self.geometry.slot(place).numeral, &count, bold(self.color));
                    }
                    self.pit_number_and_words(pen, place, &names.pit(side, pit));
                }
                Place::Store(side) => {
                    self.store_count_and_name(pen, side, &count, names.name(side));
                    self.store_words(pen, place);
                }
            }
        }
        // On an upright board the large counts leave no room between them.
        let is_full = self.has_large_counts && self.geometry.scale.is_upright;
        if !self.is_compact() && !is_full && pen.look.cell.is_none() {
            for (area, arrow) in directions(self.frame, self.geometry) {
                pen.center(area, arrow, ink(self.faint));
            }
        }
        self.margins(pen);
    }

    fn is_compact(&self) -> bool {
        self.geometry.scale.tier == Tier::Compact
    }

    /// A tuzdyk is crossed out in its owner's colour, and has its name in place of a count.
    fn tuzdyk(&self, pen: &mut Pen, place: Place) {
        let Slot { hollow, numeral, .. } = self.geometry.slot(place);
        let color = pen.look.side(!place.side());
        if self.is_compact() {
            pen.center(middle_row(numeral), "X", pill(color));
            return;
        }
        let name = if numeral.width >= 6 { "tuzdyk" } else { " X " };
        pen.center(middle_row(numeral), name, pill(color));
        // A stone that falls in lies on top of the cross.
        if self.frame.stones.stones(place).is_empty() {
            let cross = cross(hollow);
            let rows = hollow.centered_vertically(Constraint::Length(cross.len() as u16)).rows();
            for (row, text) in rows.zip(cross) {
                pen.center(row, text, bold(color));
            }
        }
    }

    /// Both rows have their numbers, since a sentence may name any pit. The mover's are keys.
    fn pit_number_and_words(&self, pen: &mut Pen, place: Place, pit: &str) {
        let Slot { label, word, .. } = self.geometry.slot(place);
        let has_cursor = self.frame.marks(place).contains(&Mark::Cursor);
        let (brackets, style) = if has_cursor {
            (["▸", "◂"], focused(pen.look.theme.cursor))
        } else if self.frame.active == Some(place.side()) {
            (["[", "]"], ink(self.color))
        } else {
            (["(", ")"], ink(self.faint))
        };
        // In the narrowest pits, one number's bracket would touch the next one's.
        let is_bare = label.width == NUMBER_WIDTH && !has_cursor;
        let [open, close] = if is_bare { ["", ""] } else { brackets };

        let room = self.room(word, 1);
        let mut words = self.words(pen, place, word.width, room.width);
        if label != word || words.spans.is_empty() {
            pen.center(label, &format!("{open}{pit}{close}"), style);
        } else {
            // In a shared row, the number goes before the words if there is room for both.
            let mut both = self.words(pen, place, word.width - NUMBER_WIDTH, room.width);
            both.spans.insert(0, Span::styled(format!("{pit} "), style));
            if both.width() <= word.width.into() {
                words = both;
            }
        }
        pen.write_within(word, room, words);
    }

    fn store_count_and_name(&self, pen: &mut Pen, side: Side, count: &str, name: &str) {
        let Slot { label, numeral, .. } = self.geometry.slot(Place::Store(side));
        let room = self.room(label, u16::from(!self.is_compact()));
        if self.has_large_counts && self.geometry.scale.has_roomy_stores() {
            return self.wide_store_name(pen, label, name);
        }
        let both = figure(name, count);
        if label == numeral && width(&both) <= room.width {
            pen.write_within(label, room, Span::styled(both, pill(pen.look.side(side))));
            return;
        }

        let frame_width = if self.is_compact() { 2 } else { 0 };
        let is_tight = width(count) + 2 + frame_width > numeral.width;
        let padding = if is_tight { "" } else { " " };
        pen.center(numeral, &format!("{padding}{count}{padding}"), pill(pen.look.side(side)));
        if self.geometry.scale.is_upright {
            pen.center(label, &abbreviated(name, label.width), bold(self.color));
        } else if label.y != numeral.y {
            self.wide_store_name(pen, label, name);
        }
    }

    fn wide_store_name(&self, pen: &mut Pen, label: Rect, name: &str) {
        let corners = self.geometry.scale.border().min(3);
        let between_corners = self.geometry.area.inner(Margin::new(corners, 0));
        let room = self.room(label, 1 + corners).intersection(between_corners);
        let overhang = if self.is_compact() { 0 } else { 2 };
        let columns = room.width.min(label.width + overhang);
        pen.write_within(label, room, Span::styled(abbreviated(name, columns), bold(self.color)));
    }

    fn store_words(&self, pen: &mut Pen, place: Place) {
        let own = self.geometry.slot(place).word;
        let columns = self.room(own, 1).width;
        // A narrow store needs two more columns for a single word.
        let room = self.room(own, 2);
        let words = self.words(pen, place, columns, room.width);
        pen.write_within(own, room, words);
    }

    /// As many of the marks' words as fit in `columns`, or else the first, cut to fit in `room`.
    fn words(&self, pen: &Pen, place: Place, columns: u16, room: u16) -> Line<'static> {
        let marks = self.frame.marks(place).into_iter();
        let mut words: Vec<_> = marks.filter_map(|mark| Some((mark.word()?, mark))).collect();
        if let Some((word, mark)) = words.first_mut()
            && width(word) > room
        {
            *word = shortened(shorter_word(*mark).unwrap_or(word), room.into());
        }
        let columns = columns.min(room);
        // With a space after each.
        let length =
            |words: &[(String, Mark)]| words.iter().map(|(word, _)| width(word) + 1).sum::<u16>();
        while words.len() > 1 && length(&words) > columns + 1 {
            words.pop();
        }

        // Padding would make two words touch.
        let is_padded = words.len() == 1 && length(&words) < columns;
        let mut line = Line::default();
        for (word, mark) in words {
            if !line.spans.is_empty() {
                line.push_span(" ");
            }
            let text = if is_padded { format!(" {word} ") } else { word };
            line.push_span(Span::styled(text, pill(mark_color(&pen.look.theme, mark))));
        }
        line
    }

    /// Each pit's margin for the mover, beside the pit.
    fn margins(&self, pen: &mut Pen) {
        let best = self.frame.margins.iter().map(|(_, score)| score.margin).max();
        for &(place, score) in &self.frame.margins {
            let theme = &pen.look.theme;
            let color = if Some(score.margin) == best { theme.hint } else { theme.pit };
            let own = middle_row(self.geometry.slot(place).channel);
            let room = self.room(own, 0);
            pen.write_within(own, room, Span::styled(margin_text(score, room.width), pill(color)));
        }
    }
}

/// Arrows between the counts, to show which way each row is sown.
pub fn directions(frame: &BoardFrame, geometry: &Geometry) -> Vec<(Rect, &'static str)> {
    let Geometry { scale, bottom, .. } = *geometry;
    let stones = &frame.stones;
    let arrows = if scale.is_upright { ["▼", "▲"] } else { ["▶", "◀"] };
    let is_narrow = !scale.is_upright && scale.pit.width < 8;
    let numeral = |place| geometry.slot(place).numeral;
    let mut directions = Vec::new();
    for (side, arrow) in [bottom, !bottom].into_iter().zip(arrows) {
        let places = || stones.pits().map(|pit| Place::Pit(side, pit));
        for (left, right) in places().zip(places().skip(1)) {
            // In a narrow pit, a tuzdyk's name leaves no room for an arrow.
            let is_by_tuzdyk = stones.tuzdyks.contains(&left) || stones.tuzdyks.contains(&right);
            if !is_narrow || !is_by_tuzdyk {
                directions.push((middle_row(numeral(left).union(numeral(right))), arrow));
            }
        }
    }
    directions
}

fn claims(frame: &BoardFrame, geometry: &Geometry) -> Vec<Rect> {
    let mut claims = Vec::new();
    for place in frame.stones.places() {
        let Slot { label, numeral, .. } = geometry.slot(place);
        match place {
            Place::Pit(..) => claims.push(middle_columns(label, NUMBER_WIDTH)),
            Place::Store(_) => claims.extend([label, numeral]),
        }
    }
    for &(place, mark) in &frame.marks {
        if mark.word().is_some() {
            claims.push(geometry.slot(place).word);
        }
    }
    for &(place, _) in &frame.margins {
        claims.push(middle_row(geometry.slot(place).channel));
    }
    claims
}

/// The rows of a cross that can be centred in this hollow.
fn cross(hollow: Rect) -> &'static [&'static str] {
    match hollow.height {
        0..3 => &[],
        3 => &["X"],
        height if height % 2 == 0 => &[r"\/", r"/\"],
        _ if hollow.width % 2 == 1 => &[r"\ /", "X", r"/ \"],
        _ => &[r"\  /", "><", r"/  \"],
    }
}

/// "P1" for "Player 1", since a stump would not tell it from "Player 2".
fn abbreviated(name: &str, columns: u16) -> String {
    let initials = match name.rsplit_once(' ') {
        Some((first, last)) if width(name) > columns => {
            format!("{}{last}", first.graphemes(true).next().unwrap_or_default())
        }
        _ => name.into(),
    };
    shortened(&initials, columns.into())
}

/// What a mark says where its own word does not fit.
fn shorter_word(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::Again => Some("again"),
        Mark::Tuzdyk => Some("won"),
        _ => None,
    }
}

/// An estimate has a tilde, which stands apart from a sign. Where room is short the padding goes
/// first, then that space, and then a plus sign.
fn margin_text(score: Score, columns: u16) -> String {
    let full = words::score_briefly(score);
    let tight = full.replace(' ', "");
    let unsigned = shortened(&tight.replace('+', ""), columns.into());
    let texts = [format!(" {full} "), full, tight];
    texts.into_iter().find(|text| width(text) <= columns).unwrap_or(unsigned)
}
