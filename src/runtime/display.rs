//! Sends the cells that changed to the terminal, in the colours that it has.
//!
//! ratatui's backend would write the sixteen basic colours as 256-colour codes, and under
//! `NO_COLOR` would lose bold and reverse as well.

use std::env;
use std::io::{self, Write};

use anstyle::{Effects, RgbColor, Style};
use anstyle_lossy::{palette, rgb_to_ansi, rgb_to_xterm};
use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::config::Colors;

/// What `auto` means in this terminal.
pub fn detected_colors() -> Colors {
    colors_from(|name| env::var(name).unwrap_or_default().to_lowercase())
}

fn colors_from(variable: impl Fn(&str) -> String) -> Colors {
    let (term, is_windows_console) = (variable("TERM"), cfg!(windows));
    // xterm has true colour, yet removes COLORTERM.
    let is_real_xterm = term.starts_with("xterm") && !variable("XTERM_VERSION").is_empty();
    if !variable("NO_COLOR").is_empty() || term.starts_with("vt") {
        Colors::None
    } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
        || term.ends_with("direct")
        || is_real_xterm
        || is_windows_console
    {
        Colors::Full
    } else if ["256", "kitty", "alacritty", "foot", "ghostty"].iter().any(|it| term.contains(it)) {
        Colors::Indexed
    } else {
        Colors::Basic
    }
}

#[derive(Default)]
pub struct Display {
    /// What the terminal is known to show.
    shown: Option<(Buffer, Colors)>,
}

impl Display {
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Writes nothing if nothing has changed.
    pub fn show(&mut self, frame: Buffer, colors: Colors, to: &mut impl Write) -> io::Result<()> {
        let mut bytes = Vec::new();
        let old = match self.shown.take() {
            Some((old, old_colors)) if (old.area, old_colors) == (frame.area, colors) => old,
            _ => {
                queue!(bytes, Clear(ClearType::All))?;
                Buffer::empty(frame.area)
            }
        };
        let (mut cursor, mut pen) = (None, None);
        for (x, y, cell) in old.diff(&frame) {
            if cursor != Some((x, y)) {
                queue!(bytes, MoveTo(x, y))?;
            }
            if pen.replace(cell.style()) != Some(cell.style()) {
                write!(bytes, "{}{}", anstyle::Reset, style(cell, colors))?;
            }
            bytes.extend(cell.symbol().as_bytes());
            // Terminals disagree about the width of a character with marks on it.
            cursor = (cell.symbol().chars().count() == 1).then_some((x + 1, y));
        }
        self.shown = Some((frame, colors));
        if bytes.is_empty() {
            return Ok(());
        }
        write!(bytes, "{}", anstyle::Reset)?;
        queue!(to, BeginSynchronizedUpdate)?;
        to.write_all(&bytes)?;
        queue!(to, EndSynchronizedUpdate)?;
        to.flush()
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
    use ratatui::layout::Rect;

    use super::*;

    #[test]
    fn each_depth_writes_only_its_own_codes_and_a_repeat_writes_nothing() {
        let mut frame = Buffer::empty(Rect::new(0, 0, 1, 1));
        frame[(0, 0)].set_char('x').set_fg(Color::Rgb(255, 85, 85)).modifier = Modifier::BOLD;
        for (colors, code) in [
            (Colors::Full, "\x1b[38;2;255;85;85m"),
            (Colors::Indexed, "\x1b[38;5;203m"),
            (Colors::Basic, "\x1b[91m"),
            (Colors::None, ""),
        ] {
            let (mut display, mut first, mut second) = (Display::default(), vec![], vec![]);
            display.show(frame.clone(), colors, &mut first).unwrap();
            display.show(frame.clone(), colors, &mut second).unwrap();
            assert!(String::from_utf8(first).unwrap().contains(&format!("\x1b[1m{code}x")));
            assert_eq!(second, b"");
        }
    }

    #[cfg(unix)]
    #[test]
    fn the_environment_says_how_many_colours_there_are() {
        for (environment, colors) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Colors::Full),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Colors::Full),
            ("TERM=screen XTERM_VERSION=XTerm(379)", Colors::Basic),
            ("TERM=xterm-256color", Colors::Indexed),
            ("TERM=linux", Colors::Basic),
            ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", Colors::None),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
            };
            assert_eq!(colors_from(variable), colors, "{environment}");
        }
    }
}
