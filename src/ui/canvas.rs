//! The buffer being drawn, with the theme and the few strokes that every screen uses.

use mancala_tui::engine::Side;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use super::board::Woodwork;
use super::hotspots::Hotspots;
use super::paint::{self, bold, ink};
use super::pixels::LOWER_HALF;
use crate::app::Context;
use crate::app::tabletop::Tone;
use crate::config::{Colors, Rgb, Theme};
use crate::text::shortened;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// Half-block pixels with grain, shadows and smooth edges.
    Polished,
    /// Half-block pixels in flat colours, which is all that 256 colours can do well.
    Flat,
    /// Box-drawing characters.
    Lined,
}

pub struct Canvas {
    pub buffer: Buffer,
    pub theme: Theme,
    pub finish: Finish,
    pub is_ascii: bool,
    pub hotspots: Hotspots,
    pub overflow: usize,
    pub woodwork: Option<Woodwork>,
}

fn blank(theme: &Theme, color: Rgb) -> Cell {
    let mut cell = Cell::EMPTY;
    cell.set_bg(color.into()).set_fg(theme.text.into());
    cell
}

impl Canvas {
    pub fn new(area: Rect, context: &Context, colors: Colors) -> Self {
        let display = &context.settings.display;
        let theme = match colors {
            Colors::Basic => paint::sixteen_colors(),
            Colors::Indexed => paint::for_256_colors(context.themes.get(&display.theme)),
            _ => context.themes.get(&display.theme).clone(),
        };
        let finish = match colors {
            Colors::Full if !display.ascii => Finish::Polished,
            Colors::Indexed if !display.ascii => Finish::Flat,
            _ => Finish::Lined,
        };
        let buffer = Buffer::filled(area, blank(&theme, theme.background));
        let hotspots = Hotspots::default();
        Self {
            buffer,
            theme,
            finish,
            is_ascii: display.ascii,
            hotspots,
            overflow: 0,
            woodwork: None,
        }
    }

    pub fn color_of(&self, side: Side) -> Rgb {
        [self.theme.south, self.theme.north][side as usize]
    }

    pub fn style_of(&self, tone: Tone) -> Style {
        ink(match tone {
            Tone::Plain => self.theme.text,
            Tone::Quiet => self.theme.muted,
            Tone::Good => self.theme.south,
            Tone::Warning => self.theme.warning,
        })
    }

    pub fn fill(&mut self, area: Rect, color: Rgb) {
        let blank = blank(&self.theme, color);
        for at in area.intersection(self.buffer.area).positions() {
            self.buffer[at] = blank.clone();
        }
    }

    /// Fades what has been drawn, for a panel to lie over it.
    pub fn dim(&mut self) {
        let fade = |color| Rgb::of(color).mix(self.theme.background, 0.6).into();
        for cell in &mut self.buffer.content {
            (cell.fg, cell.bg) = (fade(cell.fg), fade(cell.bg));
        }
    }

    /// Writes on the first row of `area`, as the line is aligned. Returns the cells that it took.
    pub fn write<'b>(&mut self, area: Rect, line: impl Into<Line<'b>>) -> Rect {
        let (line, area) = (line.into(), Rect { height: area.height.min(1), ..area });
        let spare = area.width.saturating_sub(line.width() as u16);
        let indent = match line.alignment.unwrap_or_default() {
            ratatui::layout::Alignment::Left => 0,
            ratatui::layout::Alignment::Center => spare / 2,
            ratatui::layout::Alignment::Right => spare,
        };
        let taken = Rect { x: area.x + indent, width: area.width - spare, ..area };
        let taken = taken.intersection(self.buffer.area);
        for at in taken.positions() {
            // A letter has one colour behind it, where there were two pixels.
            let cell = &mut self.buffer[at];
            if cell.symbol() == LOWER_HALF && self.finish == Finish::Polished {
                cell.bg = Rgb::of(cell.bg).mix(Rgb::of(cell.fg), 0.5).into();
            }
            cell.modifier = Default::default();
        }
        line.left_aligned().render(taken, &mut self.buffer);
        taken
    }

    /// Writes from the left, with an ellipsis if it does not fit.
    pub fn left(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.write(area, Span::styled(shortened(text, area.width.into()), style))
    }

    pub fn center(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.write(area, Line::styled(shortened(text, area.width.into()), style).centered())
    }

    pub fn right(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        self.write(area, Line::styled(shortened(text, area.width.into()), style).right_aligned())
    }

    /// Wraps the text into the area. Returns the rows that are left below it.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let lines = wrapped(text, area);
        for (line, row) in lines.iter().zip(area.rows()) {
            self.left(row, line, style);
        }
        below(area, lines.len() as u16)
    }

    /// A framed panel that hides what lies beneath. Returns the room inside it.
    pub fn panel(&mut self, area: Rect, title: &str, frame: Rgb) -> Rect {
        self.fill(area, self.theme.panel);
        self.hotspots.cover(area);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(ink(frame));
        block.render(area, &mut self.buffer);
        let inside = area.inner(ratatui::layout::Margin::new(2, 1));
        if !title.is_empty() {
            self.left(Rect { y: area.y, ..inside }, &format!(" {title} "), bold(self.theme.accent));
        }
        inside
    }
}

/// The text in lines that fit the area. The last one is cut short if they are too many.
pub fn wrapped(text: &str, area: Rect) -> Vec<String> {
    let width = usize::from(area.width.max(1));
    let mut lines: Vec<String> = textwrap::wrap(text, width).into_iter().map(Into::into).collect();
    if lines.len() > area.height.into() {
        let rest = lines.split_off(usize::from(area.height).saturating_sub(1)).join(" ");
        lines.extend((area.height > 0).then(|| shortened(&rest, width)));
    }
    lines
}

pub fn width(text: &str) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// One row of an area, which is empty if the area has no such row.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y + index, height: u16::from(index < area.height), ..area }
}

/// The area without its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area }
}

/// The first columns of an area, and the rest.
pub fn split(area: Rect, columns: u16) -> (Rect, Rect) {
    let width = columns.min(area.width);
    (Rect { width, ..area }, Rect { x: area.x + width, width: area.width - width, ..area })
}

/// A rectangle of at most this size, in the middle of the area.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The rows of a list that fit the area with the chosen one among them, a page at a time.
pub fn visible_rows(
    area: Rect,
    count: usize,
    chosen: usize,
) -> impl Iterator<Item = (usize, Rect)> {
    let page = usize::from(area.height.max(1));
    (chosen / page * page..count).zip(area.rows())
}
