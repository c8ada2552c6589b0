//! Asking the terminal how it shows pictures, and sending it a frame's pictures that way.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use ratatui::prelude::*;

use super::kitty::{self, Kitty};
use super::sixel::Sixel;
use super::tty::HAS_PICTURES;
use crate::ui::Placement;

const ASK_CELL_SIZE: &str = "\x1b[16t";
const ASK_PALETTE_SIZE: &str = "\x1b[?1;1;0S";
/// Every terminal answers this, and only once it has drawn all that came before.
const ASK_FEATURES: &str = "\x1b[c";
const SIXEL_FEATURE: &str = "4";
const COLORS_NEEDED: u32 = 256;
/// Sixel costs far more than cells do, so it gets half as many frames.
const SIXEL_FRAME: Duration = Duration::from_millis(30);
/// After this long a terminal is taken not to answer, by how often it has: never, once, or more.
const PATIENCE: [Duration; 3] =
    [Duration::from_millis(300), Duration::from_secs(1), Duration::from_secs(15)];
/// A window beyond this, or a cell below it, gets no pictures.
const LARGEST_WINDOW: u32 = 8000;
const SMALLEST_CELL: Size = Size::new(4, 8);

/// The protocols that a terminal may be asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Protocols {
    pub kitty: bool,
    pub sixel: bool,
}

/// What the terminal has said.
#[derive(Clone, Copy, Default, PartialEq)]
struct Said {
    has: Protocols,
    cell: Option<Size>,
    has_few_colors: bool,
}

#[derive(Default)]
pub struct Graphics {
    wanted: Protocols,
    said: Said,
    /// The pixels in a cell, if this frame has pictures.
    cell: Option<Size>,
    kitty: Kitty,
    sixel: Sixel,
    /// This frame's, until they are sent.
    placements: Vec<Placement>,
    /// How many times the terminal was asked for its features and has not answered.
    owed: usize,
    answers: usize,
    is_silent: bool,
    last_asked: Option<Instant>,
}

impl Graphics {
    /// Returns whether that is a change. A terminal that does not understand may print a question.
    pub fn want(&mut self, wanted: Protocols, output: &mut impl Write) -> io::Result<bool> {
        if wanted == self.wanted {
            return Ok(false);
        }
        self.wanted = wanted;
        if wanted.kitty {
            write!(output, "{}", kitty::QUESTION)?;
        }
        if wanted != Protocols::default() {
            write!(output, "{ASK_CELL_SIZE}{ASK_PALETTE_SIZE}")?;
            self.ask_for_features(output)?;
        }
        Ok(true)
    }

    fn ask_for_features(&mut self, output: &mut impl Write) -> io::Result<()> {
        if self.owed > 0 && self.patience().is_none() {
            self.is_silent = true;
            self.owed = 0;
        }
        self.owed += 1;
        self.last_asked = Some(Instant::now());
        write!(output, "{ASK_FEATURES}")
    }

    /// Returns whether the reply was news.
    pub fn hear(&mut self, reply: &str) -> bool {
        let before = self.said;
        let fields = |start, end| Some(reply.strip_prefix(start)?.strip_suffix(end)?.split(';'));
        if reply == kitty::ANSWER {
            self.said.has.kitty = true;
        } else if let Some(features) = fields("[?", 'c') {
            self.owed = self.owed.saturating_sub(1);
            self.answers += 1;
            self.is_silent = false;
            self.said.has.sixel = features.skip(1).any(|feature| feature == SIXEL_FEATURE);
        } else if let Some(mut sizes) = fields("[?1;0;", 'S') {
            self.said.has_few_colors =
                sizes.any(|it| it.parse().is_ok_and(|it: u32| it < COLORS_NEEDED));
        } else if let Some(sides) = fields("[6;", 't')
            && let [Ok(height @ 1..), Ok(width @ 1..)] = Vec::from_iter(sides.map(str::parse))[..]
        {
            self.said.cell = Some(Size::new(width, height));
        }
        self.said != before
    }

    fn uses_kitty(&self) -> bool {
        self.wanted.kitty && self.said.has.kitty
    }

    fn uses_sixel(&self) -> bool {
        self.wanted.sixel && self.said.has.sixel && !self.said.has_few_colors && !self.uses_kitty()
    }

    /// How long an answer may still take, which would otherwise reach the user's shell.
    pub fn patience(&self) -> Option<Duration> {
        let asked = self.last_asked.filter(|_| self.owed > 0 && !self.is_silent)?;
        PATIENCE[self.answers.min(2)].checked_sub(asked.elapsed())
    }

    /// The shell has had the keyboard, and any answers with it.
    pub fn forget_questions(&mut self) {
        self.owed = 0;
    }

    /// Whether the terminal has drawn the last tiles. A slow one gets fewer frames, and no backlog.
    pub fn is_ready(&self) -> bool {
        let has_rested = self.last_asked.is_none_or(|it| it.elapsed() >= SIXEL_FRAME);
        self.sixel.is_blank() || has_rested && self.patience().is_none()
    }

    /// Starts a frame in a window of this size. Returns the pixels in a cell, if it has pictures.
    pub fn start_frame(&mut self, cells: Size, pixels: Size) -> Option<Size> {
        // A window's pixels may include its padding, so the terminal's own word is better.
        let measured = Size::new(pixels.width / cells.width, pixels.height / cells.height);
        let cell = self.said.cell.unwrap_or(measured);
        let fits = |each: u16, count: u16| u32::from(each) * u32::from(count) <= LARGEST_WINDOW;
        let is_usable = cell.width >= SMALLEST_CELL.width
            && cell.height >= SMALLEST_CELL.height
            && fits(cell.width, cells.width)
            && fits(cell.height, cells.height);
        let cell = (is_usable && (self.uses_kitty() || self.uses_sixel())).then_some(cell);
        if cell != self.cell {
            self.sixel.start_over();
        }
        self.cell = cell;
        cell
    }

    /// After the screen is cleared, the terminal's font may have changed too.
    pub fn start_over(&mut self, output: &mut impl Write) -> io::Result<()> {
        self.kitty.start_over(output)?;
        self.sixel.start_over();
        if self.uses_kitty() || self.uses_sixel() {
            write!(output, "{ASK_CELL_SIZE}")?;
        }
        if self.uses_sixel() {
            self.ask_for_features(output)?;
        }
        Ok(())
    }

    /// Takes the frame's pictures, and makes its cells fit them.
    pub fn compose(&mut self, placements: Vec<Placement>, buf: &mut Buffer) {
        match self.cell {
            Some(cell) if self.uses_sixel() => self.sixel.compose(placements, cell, buf),
            Some(cell) => self.placements = kitty::with_backgrounds(placements, cell, buf),
            None => {}
        }
    }

    /// Call this after the frame's text.
    pub fn show(&mut self, output: &mut impl Write) -> io::Result<()> {
        let cell = self.cell.unwrap_or_default();
        HAS_PICTURES.fetch_or(!self.placements.is_empty(), Ordering::SeqCst);
        self.kitty.show(std::mem::take(&mut self.placements), cell, output)?;
        if self.sixel.show(cell, output)? {
            self.ask_for_features(output)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(replies: &[&str]) -> Graphics {
        let mut graphics = Graphics::default();
        graphics.want(Protocols { kitty: true, sixel: true }, &mut Vec::new()).unwrap();
        for reply in replies {
            graphics.hear(reply);
        }
        graphics
    }

    #[test]
    fn sixel_needs_a_4_and_enough_colours_and_gives_way_to_kitty() {
        for (replies, uses_sixel) in [
            (&["[?61;4;6;7;14;21;22;23;24;28;32;42c"][..], true),
            (&["[?62;4c", "[?1;0;1024S"], true),
            (&["[?62;4c", "[?1;0;16S"], false),
            (&["[?64;14;42c"], false),
            (&["[?4;6c"], false),
            (&[kitty::ANSWER, "[?62;1;4c"], false),
            (&[], false),
        ] {
            assert_eq!(after(replies).uses_sixel(), uses_sixel, "{replies:?}");
        }
    }

    #[test]
    fn the_terminals_own_cell_size_wins_and_is_asked_for_again_after_a_resize() {
        let mut graphics = after(&[kitty::ANSWER]);
        let cell = |it: &mut Graphics| it.start_frame(Size::new(80, 24), Size::new(810, 490));
        assert_eq!(cell(&mut graphics), Some(Size::new(10, 20)));
        graphics.hear("[6;19;9t");
        assert_eq!(cell(&mut graphics), Some(Size::new(9, 19)));
        let mut sent = Vec::new();
        graphics.start_over(&mut sent).unwrap();
        assert_eq!(sent, ASK_CELL_SIZE.as_bytes());
    }
}
