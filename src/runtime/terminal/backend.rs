//! The ratatui backend. It sends a frame in one piece, in the colours that the terminal has.
//!
//! ratatui's own would write the sixteen basic colours as 256-colour codes, lose bold and reverse
//! under `NO_COLOR`, wait for the terminal to report its cursor, and write even when nothing
//! changed.

use std::io::{self, Write};
use std::mem;

use anstyle::{Effects, RgbColor, Style};
use anstyle_lossy::{palette, rgb_to_ansi, rgb_to_xterm};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{self, BeginSynchronizedUpdate, Clear, EndSynchronizedUpdate};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

use crate::settings::Colors;

pub struct AnsiBackend<W> {
    pub colors: Colors,
    /// Set from outside, so that the app and the frame always agree about it.
    pub size: Size,
    /// The frame so far.
    pub bytes: Vec<u8>,
    pub was_cleared: bool,
    output: W,
}

impl<W> AnsiBackend<W> {
    pub fn new(output: W, colors: Colors) -> Self {
        Self { colors, size: Size::ZERO, bytes: Vec::new(), was_cleared: false, output }
    }
}

impl<W: Write> AnsiBackend<W> {
    /// The hidden cursor is left on `focus`.
    pub fn send_frame(&mut self, focus: Option<Position>) -> io::Result<()> {
        if self.bytes.is_empty() {
            return Ok(());
        }
        write!(self.bytes, "{}", anstyle::Reset)?;
        if let Some(Position { x, y }) = focus {
            queue!(self.bytes, MoveTo(x, y))?;
        }
        queue!(self.output, BeginSynchronizedUpdate)?;
        self.output.write_all(&mem::take(&mut self.bytes))?;
        queue!(self.output, EndSynchronizedUpdate)?;
        self.output.flush()
    }
}

/// The cursor stays hidden for as long as the terminal is borrowed, so it is left alone here.
impl<W: Write> Backend for AnsiBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, changes: I) -> io::Result<()> {
        let mut cursor = None;
        let mut last_style = None;
        for (x, y, cell) in changes {
            if cursor != Some((x, y)) {
                queue!(self.bytes, MoveTo(x, y))?;
            }
            if last_style != Some(cell.style()) {
                last_style = Some(cell.style());
                write!(self.bytes, "{}{}", anstyle::Reset, style(cell, self.colors))?;
            }
            self.bytes.extend(cell.symbol().as_bytes());
            // Terminals disagree about the width of a character with marks on it.
            let is_one_character = cell.symbol().chars().count() == 1;
            cursor = is_one_character.then_some((x + 1, y));
        }
        Ok(())
    }

    /// The frame waits for its pictures.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.was_cleared = true;
        queue!(self.bytes, Clear(terminal::ClearType::All))
    }

    /// A full-screen terminal only ever clears everything.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, _: P) -> io::Result<()> {
        Ok(())
    }
}

fn style(cell: &Cell, colors: Colors) -> Style {
    let convert = |color| {
        let Color::Rgb(red, green, blue) = color else { return None };
        let rgb = RgbColor(red, green, blue);
        match colors {
            Colors::None => None,
            Colors::Basic => Some(rgb_to_ansi(rgb, palette::VGA).into()),
            Colors::Indexed => Some(rgb_to_xterm(rgb).into()),
            Colors::Full | Colors::Auto => Some(rgb.into()),
        }
    };
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    Style::new().fg_color(convert(cell.fg)).bg_color(convert(cell.bg)).effects(effects)
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::style::Stylize;

    use super::*;

    #[test]
    fn each_depth_writes_only_its_own_codes_and_a_repeat_writes_nothing() {
        let letter = "x".fg(Color::Rgb(255, 85, 85)).bold();
        for (colors, code) in [
            (Colors::Full, "\x1b[38;2;255;85;85m"),
            (Colors::Indexed, "\x1b[38;5;203m"),
            (Colors::Basic, "\x1b[91m"),
            (Colors::None, ""),
        ] {
            let backend = AnsiBackend { size: Size::new(1, 1), ..AnsiBackend::new(vec![], colors) };
            let mut terminal = Terminal::new(backend).unwrap();
            let mut draw = || {
                terminal.draw(|frame| frame.render_widget(&letter, frame.area())).unwrap();
                terminal.backend_mut().send_frame(None).unwrap();
                String::from_utf8(mem::take(&mut terminal.backend_mut().output)).unwrap()
            };
            let first = draw();
            let second = draw();
            assert!(first.contains(&format!("\x1b[1m{code}x")));
            assert_eq!(second, "");
        }
    }
}
