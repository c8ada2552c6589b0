//! The ways to draw a stone, from a character to a true picture.

use ratatui::layout::Size;

use crate::ui::pixels::Point;

#[derive(Clone, Copy, PartialEq)]
pub enum StoneKind {
    Character,
    /// Four cells by two, of block characters with sharp edges.
    Bead,
    /// With its diameter in half-block pixels.
    Disc(u16),
    /// A true picture. Its diameter and the size of a cell are in the screen's pixels.
    Glass {
        diameter: u16,
        cell: Size,
    },
}

impl StoneKind {
    pub fn in_cells(pit: Size) -> Self {
        match (pit.width, pit.height) {
            (19.., 9..) => Self::Disc((pit.width + 2) / 4),
            (11.., 6..) => Self::Bead,
            _ => Self::Character,
        }
    }

    pub fn in_pictures(pit: Size, cell: Size, are_paired: bool) -> Self {
        let width = pit.width * cell.width;
        let height = pit.height * cell.height;
        let diameter = if are_paired {
            (width * 10 / 27).min(height * 10 / 46).max(width / 4)
        } else {
            (width + height).min(width * 9 / 4).min(height * 5 / 2) * 10 / 74
        };
        Self::Glass { diameter: diameter.max(4), cell }
    }

    pub fn is_glass(self) -> bool {
        matches!(self, Self::Glass { .. })
    }

    /// In columns and in half rows.
    pub fn size(self) -> Point {
        match self {
            Self::Character => Point { x: 1.0, y: 2.0 },
            Self::Bead => Point { x: 4.0, y: 4.0 },
            Self::Disc(diameter) => Point { x: diameter.into(), y: diameter.into() },
            Self::Glass { diameter, cell } => Point {
                x: f32::from(diameter) / f32::from(cell.width),
                y: 2.0 * f32::from(diameter) / f32::from(cell.height),
            },
        }
    }

    /// A stone looks sharpest with its edges on the edges of pixels, and a character has its cell.
    pub fn snapped(self, Point { x, y }: Point) -> Point {
        let snap = |at: f32, size: f32, step: f32| {
            ((at - size / 2.0) / step - 0.01).round() * step + size / 2.0
        };
        let row_step = match self {
            Self::Glass { .. } => return Point { x, y },
            Self::Disc(_) => 1.0,
            Self::Character | Self::Bead => 2.0,
        };
        Point { x: snap(x, self.size().x, 1.0), y: snap(y, self.size().y, row_step) }
    }
}
