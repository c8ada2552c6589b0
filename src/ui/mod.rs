//! Drawing. It reads the app, fills a buffer with RGB cells and says what can be clicked.

mod ascii;
mod board;
mod canvas;
mod chart;
mod chrome;
mod diagram;
mod font;
mod hotspots;
mod paint;
mod pixels;
mod screens;
mod stage;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::board::Woodwork;
use self::canvas::Canvas;
pub use self::diagram::diagram;
pub use self::hotspots::Hotspots;
use crate::app::App;
use crate::config::Colors;

/// The least that the compact board needs.
const SMALLEST: (u16, u16) = (40, 12);

pub fn fits(area: Rect) -> bool {
    area.width >= SMALLEST.0 && area.height >= SMALLEST.1
}

/// Keeps what is slow to draw from one frame to the next.
#[derive(Default)]
pub struct Painter {
    woodwork: Option<Woodwork>,
    pub overflow: usize,
}

impl Painter {
    pub fn draw(&mut self, app: &App, colors: Colors, area: Rect) -> (Buffer, Hotspots) {
        let mut canvas = Canvas::new(area, &app.context, colors);
        canvas.woodwork = self.woodwork.take();
        if fits(area) {
            let body = Rect { height: area.height - 1, ..area };
            screens::draw(&mut canvas, body, app.screens(), &app.context);
            chrome::key_bar(&mut canvas, canvas::row(area, body.height), &app.bindings());
            chrome::notices(&mut canvas, body, &app.context.notices);
        } else {
            chrome::too_small(&mut canvas, area, SMALLEST);
        }
        if canvas.is_ascii {
            ascii::transliterate(&mut canvas.buffer);
        }
        (self.woodwork, self.overflow) = (canvas.woodwork, canvas.overflow);
        (canvas.buffer, canvas.hotspots)
    }
}
