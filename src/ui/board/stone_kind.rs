//! The two ways to draw a stone. Block characters are too coarse to make a round one.

use ratatui::layout::Size;

use crate::ui::pixels::Point;

#[derive(Clone, Copy, PartialEq)]
pub enum StoneKind {
    Character,
    /// A true picture. Its diameter and the size of a cell are in the screen's pixels.
    Glass {
        diameter: u16,
        cell: Size,
    },
}

impl StoneKind {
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
            Self::Glass { diameter, cell } => Point {
                x: f32::from(diameter) / f32::from(cell.width),
                y: 2.0 * f32::from(diameter) / f32::from(cell.height),
            },
        }
    }

    /// A character lies in the middle of its cell.
    pub fn snapped(self, Point { x, y }: Point) -> Point {
        let snap = |at: f32, size: f32| (at / size - 0.51).round() * size + size / 2.0;
        if self.is_glass() { Point { x, y } } else { Point { x: snap(x, 1.0), y: snap(y, 2.0) } }
    }
}
