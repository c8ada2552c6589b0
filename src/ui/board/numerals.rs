//! Counts that can be read across a table: three pixels by five for each digit.

use ratatui::prelude::*;

use crate::settings::Rgb;
use crate::ui::pixels::Pixels;

pub const ROWS: u16 = 3;
/// Three pixels and a gap.
const ADVANCE: u16 = 4;
/// Each octal digit is a row.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717];

/// The pixels of a count in the middle of `area`, if it fits.
pub fn pixels_of(count: usize, area: Rect) -> Option<Vec<(u16, u16)>> {
    let digits = count.to_string().into_bytes();
    let spare = (area.width + 1).checked_sub(ADVANCE * digits.len() as u16)?;
    let mut left = area.x + spare / 2;
    let mut pixels = Vec::new();
    for digit in digits {
        let bits = DIGITS[usize::from(digit - b'0')];
        for bit in 0..15 {
            if (bits >> (14 - bit)) & 1 == 1 {
                pixels.push((left + bit % 3, 2 * area.y + bit / 3));
            }
        }
        left += ADVANCE;
    }
    Some(pixels)
}

/// Writes a count over the `bare` board. Its rows of cells have one row of pixels to spare, which
/// `is_low` leaves above it.
pub fn write(count: usize, area: Rect, is_low: bool, color: Rgb, bare: &Pixels, buf: &mut Buffer) {
    let Some(lit) = pixels_of(count, area) else { return };
    let columns = || lit.iter().map(|&(x, _)| x);
    let left = columns().min().unwrap_or(area.x);
    let right = columns().max().unwrap_or(area.x);
    let mut pixels = bare.part(Rect { x: left, width: right + 1 - left, ..area });
    for (x, y) in lit {
        pixels.blend(x, y + u16::from(is_low), color, 1.0);
    }
    pixels.render(area, buf);
}
