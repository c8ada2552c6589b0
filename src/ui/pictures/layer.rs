//! Where the pictures of one board go.

use std::mem;

use ratatui::prelude::*;

use super::picture::Picture;
use crate::settings::Rgb;
use crate::ui::pixels::Point;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub picture: Picture,
    /// The part of the screen that it shows in, and where that starts in the picture.
    pub area: Rect,
    pub source: Position,
    /// A higher one lies over a lower.
    pub height: u16,
}

pub struct Layer {
    area: Rect,
    placements: Vec<Placement>,
    /// How many cards were drawn before it, and so lie beneath it.
    pub earlier_cards: usize,
}

pub fn in_pixels(cells: Rect, cell: Size) -> Rect {
    let Size { width: across, height: down } = cell;
    Rect::new(cells.x * across, cells.y * down, cells.width * across, cells.height * down)
}

/// Takes the colours from behind the text, and returns each stretch of a row that had one.
pub fn take_backgrounds(buf: &mut Buffer, area: Rect) -> Vec<(Rect, Rgb)> {
    let mut runs: Vec<(Rect, Color)> = Vec::new();
    for at in area.intersection(buf.area).positions() {
        let cell = &mut buf[at];
        if cell.modifier.contains(Modifier::REVERSED) {
            mem::swap(&mut cell.fg, &mut cell.bg);
            cell.modifier.remove(Modifier::REVERSED);
        }
        let color = mem::take(&mut cell.bg);
        match runs.last_mut() {
            Some((run, last)) if run.y == at.y && *last == color => run.width += 1,
            _ => runs.push((Rect::new(at.x, at.y, 1, 1), color)),
        }
    }
    runs.retain(|&(_, color)| color != Color::Reset);
    runs.into_iter().map(|(run, color)| (run, Rgb::of(color))).collect()
}

impl Layer {
    pub fn new(area: Rect, earlier_cards: usize) -> Self {
        Self { area, placements: Vec::new(), earlier_cards }
    }

    /// Adds a picture around this middle. What lies beyond the board is cut off.
    pub fn place(&mut self, picture: Picture, middle: Point, height: u16) {
        let size = picture.size();
        let left = (middle.x - f32::from(size.width) / 2.0).round() as i32;
        let top = (middle.y - f32::from(size.height) / 2.0).round() as i32;
        // The picture may begin above the screen, or to the left of it.
        let source = Position::new((-left).max(0) as u16, (-top).max(0) as u16);
        let area = Rect::new(
            left.max(0) as u16,
            top.max(0) as u16,
            size.width.saturating_sub(source.x),
            size.height.saturating_sub(source.y),
        );
        let whole = Placement { picture, area, source, height };
        if let Some(part) = whole.cut_to(self.area) {
            self.placements.push(part);
        }
    }

    /// Adds a picture around the middle of `area`.
    pub fn fill(&mut self, picture: Picture, area: Rect, height: u16) {
        let x = f32::from(area.x) + f32::from(area.width) / 2.0;
        let y = f32::from(area.y) + f32::from(area.height) / 2.0;
        self.place(picture, Point { x, y }, height);
    }

    /// The pictures, cut away wherever a card lies over them.
    pub fn without(&self, cards: &[Rect], cell: Size) -> Vec<Placement> {
        let mut placements = self.placements.clone();
        for &card in cards {
            let hole = in_pixels(card, cell);
            placements = placements.into_iter().flat_map(|placed| placed.around(hole)).collect();
        }
        placements
    }
}

impl Placement {
    fn cut_to(&self, room: Rect) -> Option<Self> {
        let area = self.area.intersection(room);
        if area.is_empty() {
            return None;
        }
        let x = self.source.x + area.x - self.area.x;
        let y = self.source.y + area.y - self.area.y;
        Some(Self { area, source: Position::new(x, y), ..self.clone() })
    }

    /// The parts of it that lie outside a hole.
    fn around(self, hole: Rect) -> Vec<Self> {
        if !self.area.intersects(hole) {
            return vec![self];
        }
        let Rect { x, y, width, height } = self.area.union(hole);
        let above = Rect::new(x, y, width, hole.y - y);
        let below = Rect::new(x, hole.bottom(), width, height);
        let left = Rect::new(x, hole.y, hole.x - x, hole.height);
        let right = Rect::new(hole.right(), hole.y, width, hole.height);
        [above, below, left, right].into_iter().filter_map(|side| self.cut_to(side)).collect()
    }
}
