//! Where the pictures of one board go.

use ratatui::prelude::*;

use super::picture::Picture;
use crate::settings::Rgb;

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
    let (across, down) = (cell.width, cell.height);
    Rect::new(cells.x * across, cells.y * down, cells.width * across, cells.height * down)
}

/// Takes the colours from behind the text, and returns each stretch of a row that had one.
pub fn take_backgrounds(buf: &mut Buffer, area: Rect) -> Vec<(Rect, Rgb)> {
    let mut runs: Vec<(Rect, Color)> = Vec::new();
    for at in area.intersection(buf.area).positions() {
        let cell = &mut buf[at];
        if cell.modifier.contains(Modifier::REVERSED) {
            (cell.fg, cell.bg, cell.modifier) =
                (cell.bg, cell.fg, cell.modifier - Modifier::REVERSED);
        }
        let color = std::mem::take(&mut cell.bg);
        match runs.last_mut() {
            Some((run, last)) if run.y == at.y && *last == color => run.width += 1,
            _ => runs.push((Rect::new(at.x, at.y, 1, 1), color)),
        }
    }
    runs.into_iter().filter(|it| it.1 != Color::Reset).map(|(run, it)| (run, Rgb::of(it))).collect()
}

/// The cells' own colours, as pictures. Drawn by Mesa without a graphics card, kitty
/// garbles those colours for as long as any picture lies below the text.
pub fn backgrounds(buf: &mut Buffer, cell: Size) -> impl Iterator<Item = Placement> + use<> {
    take_backgrounds(buf, buf.area).into_iter().map(move |(run, color)| {
        let area = in_pixels(run, cell);
        Placement {
            picture: Picture::Flat(area.as_size(), color),
            area,
            source: Position::ORIGIN,
            height: 0,
        }
    })
}

impl Layer {
    pub fn new(area: Rect, earlier_cards: usize) -> Self {
        Self { area, placements: Vec::new(), earlier_cards }
    }

    /// With its middle there. What lies beyond the board is cut off.
    pub fn place(&mut self, picture: Picture, [x, y]: [f32; 2], height: u16) {
        let size = picture.size();
        let corner = |middle: f32, length: u16| (middle - f32::from(length) / 2.0).round() as i32;
        let (left, top) = (corner(x, size.width), corner(y, size.height));
        let source = Position::new((-left).max(0) as u16, (-top).max(0) as u16);
        let (width, rows) =
            (size.width.saturating_sub(source.x), size.height.saturating_sub(source.y));
        let area = Rect::new(left.max(0) as u16, top.max(0) as u16, width, rows);
        self.placements.extend(Placement { picture, area, source, height }.cut_to(self.area));
    }

    pub fn fill(&mut self, picture: Picture, area: Rect, height: u16) {
        let middle = |start: u16, length: u16| f32::from(start) + f32::from(length) / 2.0;
        self.place(picture, [middle(area.x, area.width), middle(area.y, area.height)], height);
    }

    /// The pictures, cut away wherever a card lies over them.
    pub fn without(&self, cards: &[Rect], cell: Size) -> Vec<Placement> {
        cards.iter().fold(self.placements.clone(), |placements, &card| {
            placements.into_iter().flat_map(|it| it.around(in_pixels(card, cell))).collect()
        })
    }
}

impl Placement {
    fn cut_to(&self, room: Rect) -> Option<Self> {
        let area = self.area.intersection(room);
        let source = || {
            Position::new(
                self.source.x + area.x - self.area.x,
                self.source.y + area.y - self.area.y,
            )
        };
        (!area.is_empty()).then(|| Self { area, source: source(), ..self.clone() })
    }

    fn around(self, hole: Rect) -> Vec<Self> {
        if !self.area.intersects(hole) {
            return vec![self];
        }
        let Rect { x, y, width, height } = self.area.union(hole);
        let sides = [
            Rect::new(x, y, width, hole.y - y),
            Rect::new(x, hole.bottom(), width, height),
            Rect::new(x, hole.y, hole.x - x, hole.height),
            Rect::new(hole.right(), hole.y, width, hole.height),
        ];
        sides.into_iter().filter_map(|side| self.cut_to(side)).collect()
    }
}
