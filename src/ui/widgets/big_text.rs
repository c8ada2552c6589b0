//! Large letters for the title, a win and a step to copy.

use ratatui::layout::Constraint::Length;
use ratatui::prelude::*;

use crate::settings::Rgb;
use crate::ui::look::Look;
use crate::ui::pixels::Pixels;

/// Five pixels and a gap.
const ADVANCE: u16 = 6;

/// Seven rows of five pixels.
fn glyph(letter: char) -> [u8; 7] {
    match letter {
        'M' => [0b10001, 0b11011, 0b10101, 0b10101, 0b10001, 0b10001, 0b10001],
        'A' => [0b01110, 0b10001, 0b10001, 0b11111, 0b10001, 0b10001, 0b10001],
        'N' => [0b10001, 0b11001, 0b11001, 0b10101, 0b10011, 0b10011, 0b10001],
        'C' => [0b01111, 0b10000, 0b10000, 0b10000, 0b10000, 0b10000, 0b01111],
        'L' => [0b10000, 0b10000, 0b10000, 0b10000, 0b10000, 0b10000, 0b11111],
        'Y' => [0b10001, 0b10001, 0b01010, 0b00100, 0b00100, 0b00100, 0b00100],
        'O' => [0b01110, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        'U' => [0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b10001, 0b01110],
        'W' => [0b10001, 0b10001, 0b10001, 0b10101, 0b10101, 0b11011, 0b10001],
        'I' => [0b01110, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
        'P' => [0b11110, 0b10001, 0b10001, 0b11110, 0b10000, 0b10000, 0b10000],
        'T' => [0b11111, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b00100],
        '1' => [0b00100, 0b01100, 0b00100, 0b00100, 0b00100, 0b00100, 0b01110],
        '2' => [0b01110, 0b10001, 0b00001, 0b00110, 0b01000, 0b10000, 0b11111],
        '3' => [0b11110, 0b00001, 0b00001, 0b01110, 0b00001, 0b00001, 0b11110],
        '4' => [0b00010, 0b00110, 0b01010, 0b10010, 0b11111, 0b00010, 0b00010],
        '5' => [0b11111, 0b10000, 0b11110, 0b00001, 0b00001, 0b10001, 0b01110],
        '6' => [0b00110, 0b01000, 0b10000, 0b11110, 0b10001, 0b10001, 0b01110],
        '!' => [0b00100, 0b00100, 0b00100, 0b00100, 0b00100, 0b00000, 0b00100],
        _ => [0; 7],
    }
}

/// In the middle of its area, as large as that allows.
pub struct BigText<'a> {
    pub text: &'a str,
    pub color: Rgb,
    pub look: &'a Look,
}

impl BigText<'_> {
    /// The rows of cells that it takes at its smallest.
    pub const HEIGHT: u16 = 4;

    /// At its smallest.
    pub fn size(&self) -> Size {
        Size::new(ADVANCE * self.text.len() as u16 - 1, Self::HEIGHT)
    }
}

impl Widget for BigText<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { text, color, look } = self;
        let least = self.size();
        let scale = (area.height / least.height).min(area.width / least.width).max(1);
        let area = area.centered(Length(least.width * scale), Length(Self::HEIGHT * scale));
        let mut pixels = Pixels::new(area, look);
        let glyphs: Vec<_> = text.chars().map(glyph).collect();
        for y in 0..7 * scale {
            let height = f32::from(y) / f32::from(7 * scale);
            let color = if pixels.is_polished { color.lit(0.25 - 0.5 * height) } else { color };
            for x in 0..area.width {
                let glyph = glyphs[usize::from(x / scale / ADVANCE)];
                let row = glyph[usize::from(y / scale)];
                let column = x / scale % ADVANCE;
                if (row << column) & 0b10000 != 0 {
                    pixels.blend(area.x + x, 2 * area.y + y + scale, color, 1.0);
                }
            }
        }
        pixels.render(area, buf);
    }
}
