//! How things are to look in this frame: the theme, as the terminal can show it.

use mancala_tui::engine::Side;
use ratatui::layout::Size;
use ratatui::style::Style;

use super::paint::{self, bold, ink};
use crate::animation::Stone;
use crate::app::Context;
use crate::settings::{Colors, Orientation, Rgb, Theme};
use crate::words::Names;

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    /// Half-block pixels with grain, shadows and smooth edges.
    Polished,
    /// Half-block pixels in a few flat colours, which is all that 256 colours can do well.
    Flat,
    /// Box-drawing characters.
    Lined,
}

#[derive(Clone, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub finish: Finish,
    /// Without them a pixel is a whole cell, which is too coarse for large letters.
    pub has_half_blocks: bool,
    pub is_ascii: bool,
    pub has_colors: bool,
    /// The pixels in a cell, if boards are true pictures.
    pub cell: Option<Size>,
    pub orientation: Orientation,
    is_turned: bool,
}

impl Look {
    pub fn new(context: &Context, colors: Colors, cell: Option<Size>, has_seams: bool) -> Self {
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
        Self {
            theme,
            finish,
            has_half_blocks: finish != Finish::Lined && !has_seams,
            is_ascii: display.ascii,
            has_colors: colors != Colors::None,
            cell: if finish == Finish::Lined { None } else { cell },
            orientation: display.view,
            is_turned: context.viewport.is_turned,
        }
    }

    /// The side whose row is drawn at the bottom.
    pub fn bottom(&self, names: &Names) -> Side {
        names.sides()[usize::from(self.is_turned)]
    }

    /// The same, for a board that lies on a card.
    pub fn on_card(&self) -> Self {
        Self { theme: Theme { background: self.theme.panel, ..self.theme.clone() }, ..*self }
    }

    pub fn side(&self, side: Side) -> Rgb {
        [self.theme.south, self.theme.north][side as usize]
    }

    pub fn stone(&self, stone: Stone) -> Rgb {
        self.theme.stones[usize::from(stone) % self.theme.stones.len()]
    }

    pub fn surface(&self, color: Rgb) -> Style {
        self.plain().bg(color.into())
    }

    pub fn plain(&self) -> Style {
        ink(self.theme.text)
    }

    pub fn quiet(&self) -> Style {
        ink(self.theme.muted)
    }

    pub fn heading(&self) -> Style {
        bold(self.theme.accent)
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => self.plain(),
            Tone::Quiet => self.quiet(),
            Tone::Good => ink(self.theme.south),
            Tone::Warning => ink(self.theme.warning),
        }
    }
}

/// The colours that text can have.
#[derive(Clone, Copy)]
pub enum Tone {
    Plain,
    Quiet,
    Good,
    Warning,
}
