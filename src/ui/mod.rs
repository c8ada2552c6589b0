//! Drawing. Every part of the screen is a ratatui widget that reads the app and never changes it.
//! Colours are RGB throughout; the backend reduces them to what the terminal has.

mod board;
mod diagram;
mod glyphs;
mod hotspots;
mod look;
mod paint;
mod pictures;
mod pixels;
mod screens;
mod state;
#[cfg(test)]
mod tests;
mod widgets;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;

pub use self::diagram::diagram;
pub use self::glyphs::reduce_to_console_font;
use self::look::Look;
pub use self::pictures::{Image, Picture, Placement, in_pixels, take_backgrounds};
use self::screens::Stack;
pub use self::state::UiState;
use self::widgets::{KeyBar, Notices, Prose, fitted};
use crate::app::App;
use crate::app::screens::LivePlay;
use crate::settings::Colors;

/// The least that the compact board needs.
const SMALLEST: Size = Size::new(40, 12);

pub fn fits(size: Size) -> bool {
    size.width >= SMALLEST.width && size.height >= SMALLEST.height
}

/// The whole window.
pub struct AppView<'a> {
    pub app: &'a App,
    pub colors: Colors,
    /// The pixels in a cell, if the terminal shows pictures.
    pub cell: Option<Size>,
    /// Whether the terminal leaves gaps between half blocks.
    pub has_seams: bool,
}

impl StatefulWidget for AppView<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let context = &self.app.context;
        let screens = self.app.screens();
        let look = &Look::new(context, self.colors, self.cell, self.has_seams);
        state.start_frame();
        buf.set_style(area, look.surface(look.theme.background));
        if fits(area.as_size()) {
            let [body, bottom] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
            let glance = self.app.hidden_live_game().map(LivePlay::glance);
            let [top, rest] =
                body.layout(&Layout::vertical([Length(glance.is_some().into()), Fill(1)]));
            Stack { screens, context, look }.render(rest, buf, state);
            fitted(&glance.unwrap_or_default(), top.width, look.heading())
                .into_centered_line()
                .render(top, buf);
            buf.set_style(bottom, look.surface(look.theme.panel));
            KeyBar { legends: &self.app.legends(), dead_key: self.app.dead_key(), look }.render(
                bottom,
                buf,
                &mut state.hotspots,
            );
            Notices { notices: &context.notices.shown, look }.render(
                body,
                buf,
                &mut state.hotspots,
            );
        } else {
            let text =
                format!("Needs {SMALLEST}. This window is {}. The game will wait.", area.as_size());
            let prose = Prose::new(text, look.plain()).centered();
            let middle = area.centered_vertically(Length(prose.height(area.width)));
            prose.render(middle, buf);
        }
        if let Some(cell) = look.cell {
            state.place_pictures(cell);
        }
        state.focus = paint::find_focus(buf);
        if look.is_ascii {
            glyphs::reduce_to_ascii(buf);
        }
    }
}
