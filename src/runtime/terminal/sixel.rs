//! Sixel. It has no layers, and text and pictures wipe each other out. So the pictures are blended
//! here, cell by cell, and the cells that have changed are sent as tiles.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, Write};

use icy_sixel::{EncodeOptions, sixel_encode};
use ratatui::prelude::*;

use crate::text::width;
use crate::ui::{Image, Picture, Placement, in_pixels};

/// Each tile has a palette of its own, so a small one is truer. xterm also cuts off a large one.
const LARGEST_TILE: Size = Size::new(480, 240);
/// With more pixels than this painted, those that are not on the screen are forgotten.
const MOST_KEPT: u32 = 12_000_000;
/// What lies behind a tile until it comes.
const UNDERLAY: Color = Color::Rgb(96, 60, 36);

type Pixel = [u8; 4];

#[derive(Default)]
pub struct Sixel {
    images: HashMap<Picture, Image>,
    /// The placements of the last frame.
    placements: HashSet<Placement>,
    /// What the pictures look like in each cell that they cover, row by row.
    blocks: HashMap<Position, Vec<Pixel>>,
    /// The cells that show their block, and no text.
    shown: HashSet<Position>,
    /// The cells of pictures that the terminal lacks, by row and then column.
    unsent: BTreeSet<(u16, u16)>,
}

impl Sixel {
    /// The terminal's screen has been cleared.
    pub fn start_over(&mut self) {
        self.placements.clear();
        self.blocks.clear();
        self.shown.clear();
        self.unsent.clear();
    }

    pub fn is_blank(&self) -> bool {
        self.shown.is_empty()
    }

    /// Shares out the cells that have no colour of their own. One with a letter gets the colour of
    /// the picture behind it, and the rest are left for tiles.
    pub fn compose(&mut self, mut placements: Vec<Placement>, cell: Size, buf: &mut Buffer) {
        placements.sort_by_key(|placement| placement.height);
        self.paint(&placements);
        let changed = self.blend_what_moved(&placements, cell);
        let mut shown = HashSet::new();
        let mut is_after_wide_letter = false;
        for at in buf.area.positions() {
            let text = &mut buf[at];
            let is_blank = text.symbol() == " " && !is_after_wide_letter;
            is_after_wide_letter = text.symbol().len() > 1 && width(text.symbol()) > 1;
            if text.bg != Color::Reset {
                continue;
            }
            let Some(block) = self.blocks.get(&at) else { continue };
            if is_blank {
                // No text is hidden, so whatever takes the cell back differs, and is drawn.
                text.reset();
                text.set_style(Style::new().bg(UNDERLAY).add_modifier(Modifier::HIDDEN));
                shown.insert(at);
            } else {
                text.bg = usual_color(block);
            }
        }
        let is_new = |at: &&Position| changed.contains(at) || !self.shown.contains(at);
        self.unsent = shown.iter().filter(is_new).map(|at| (at.y, at.x)).collect();
        self.shown = shown;
    }

    fn paint(&mut self, placements: &[Placement]) {
        if self.images.keys().map(|picture| picture.size().area()).sum::<u32>() > MOST_KEPT {
            self.images.retain(|picture, _| placements.iter().any(|it| it.picture == *picture));
        }
        for Placement { picture, .. } in placements {
            if !self.images.contains_key(picture) {
                self.images.insert(picture.clone(), picture.paint());
            }
        }
    }

    /// Returns the cells that now look different.
    fn blend_what_moved(&mut self, placements: &[Placement], cell: Size) -> HashSet<Position> {
        let now = HashSet::from_iter(placements.iter().cloned());
        let moved = now.symmetric_difference(&self.placements);
        let mut touched: HashSet<_> =
            moved.flat_map(|placement| in_cells(placement.area, cell).positions()).collect();
        self.placements = now;
        let layers = Vec::from_iter(placements.iter().map(|it| (it, &self.images[&it.picture])));
        touched.retain(|&at| match blended(&layers, at, cell) {
            Some(block) => self.blocks.insert(at, block).as_ref() != self.blocks.get(&at),
            None => self.blocks.remove(&at).is_some(),
        });
        touched
    }

    /// Call this after the frame's text. Returns whether there was anything to send.
    pub fn show(&mut self, cell: Size, output: &mut impl Write) -> io::Result<bool> {
        let has_news = !self.unsent.is_empty();
        while let Some(&(y, x)) = self.unsent.first() {
            let tile = self.tile_from(Position { x, y }, cell);
            for at in tile.positions() {
                self.unsent.remove(&(at.y, at.x));
            }
            write!(output, "\x1b[{};{}H{}", y + 1, x + 1, self.encoded(tile, cell)?)?;
        }
        Ok(has_news)
    }

    /// A tile grows to the right and then downward, over unsent cells and no text.
    fn tile_from(&self, corner: Position, cell: Size) -> Rect {
        let is_unsent = |at: &Position| self.unsent.contains(&(at.y, at.x));
        let widest = (LARGEST_TILE.width / cell.width).max(1);
        let tallest = (LARGEST_TILE.height / cell.height).max(1);
        let first_row = Rect::new(corner.x, corner.y, widest, 1);
        let width = first_row.positions().take_while(is_unsent).count() as u16;
        let is_worth_adding = |row: &Rect| {
            let unsent = row.positions().filter(is_unsent).count();
            2 * unsent > usize::from(width) && row.positions().all(|at| self.shown.contains(&at))
        };
        let rows = Rect::new(corner.x, corner.y, width, tallest).rows();
        Rect::new(corner.x, corner.y, width, rows.take_while(is_worth_adding).count() as u16)
    }

    fn encoded(&self, tile: Rect, cell: Size) -> io::Result<String> {
        let mut pixels = Vec::new();
        for row in tile.rows() {
            let blocks = Vec::from_iter(row.positions().map(|at| &self.blocks[&at]));
            for line in 0..usize::from(cell.height) {
                for block in &blocks {
                    let length = usize::from(cell.width);
                    pixels.extend_from_slice(&block[line * length..][..length]);
                }
            }
        }
        let Rect { width, height, .. } = in_pixels(tile, cell);
        // Dithering would shimmer around a moving stone.
        let options = EncodeOptions { diffusion: 0.0, ..EncodeOptions::default() };
        let text = sixel_encode(pixels.as_flattened(), width.into(), height.into(), &options);
        // A last new line would reach into the row below, and might scroll the screen.
        Ok(text.map_err(io::Error::other)?.replace("-\x1b", "\x1b"))
    }
}

/// The cells that some pixels touch.
fn in_cells(pixels: Rect, cell: Size) -> Rect {
    let x = pixels.x / cell.width;
    let y = pixels.y / cell.height;
    let right = pixels.right().div_ceil(cell.width);
    Rect::new(x, y, right - x, pixels.bottom().div_ceil(cell.height) - y)
}

/// The pixels of one cell, if any picture lies there.
fn blended(layers: &[(&Placement, &Image)], at: Position, cell: Size) -> Option<Vec<Pixel>> {
    let area = in_pixels(Rect::new(at.x, at.y, 1, 1), cell);
    let mut block = None;
    for (placement, image) in layers.iter().filter(|(it, _)| it.area.intersects(area)) {
        let block = block.get_or_insert_with(|| vec![[0, 0, 0, u8::MAX]; cell.area() as usize]);
        let part = placement.area.intersection(area);
        let left = placement.source.x + part.x - placement.area.x;
        for y in part.top()..part.bottom() {
            let above = &image.row(placement.source.y + y - placement.area.y)[left.into()..];
            let start = usize::from(y - area.y) * usize::from(cell.width);
            let beneath = &mut block[start + usize::from(part.x - area.x)..][..part.width.into()];
            for (beneath, above) in beneath.iter_mut().zip(above) {
                lay_over(beneath, *above);
            }
        }
    }
    block
}

fn lay_over(beneath: &mut Pixel, [red, green, blue, cover]: Pixel) {
    let cover = u16::from(cover);
    for (old, new) in beneath.iter_mut().zip([red, green, blue]) {
        *old = ((u16::from(new) * cover + u16::from(*old) * (255 - cover) + 127) / 255) as u8;
    }
}

/// The pixel of middling brightness, which a stray edge or a streak of grain does not sway.
fn usual_color(block: &[Pixel]) -> Color {
    let mut pixels = block.to_vec();
    let brightness = |pixel: &Pixel| pixel.iter().map(|&it| u16::from(it)).sum::<u16>();
    let (_, &mut [red, green, blue, _], _) =
        pixels.select_nth_unstable_by_key(block.len() / 2, brightness);
    Color::Rgb(red, green, blue)
}

#[cfg(test)]
mod tests {
    use icy_sixel::SixelImage;

    use super::*;
    use crate::animation::Speed;
    use crate::app::Opponent;
    use crate::app::testing::Rig;
    use crate::settings::Colors;
    use crate::ui::{AppView, UiState};

    const CELL: Size = Size::new(7, 13);

    /// What a terminal has on its screen.
    #[derive(Default)]
    struct Screen {
        sixel: Sixel,
        pixels: HashMap<(usize, usize), Vec<u8>>,
    }

    impl Screen {
        fn draw(&mut self, rig: &Rig) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 20));
            let mut state = UiState::default();
            let view =
                AppView { app: &rig.app, colors: Colors::Full, cell: Some(CELL), has_seams: false };
            view.render(buffer.area, &mut buffer, &mut state);
            self.sixel.compose(state.pictures, CELL, &mut buffer);
            let mut sent = Vec::new();
            self.sixel.show(CELL, &mut sent).unwrap();
            for command in String::from_utf8(sent).unwrap().split("\x1b[").skip(1) {
                self.take_tile(command);
            }
            let shown = &self.sixel.shown;
            self.pixels.retain(|&(x, y), _| {
                shown.contains(&Position::new(x as u16 / CELL.width, y as u16 / CELL.height))
            });
        }

        fn take_tile(&mut self, command: &str) {
            let (place, tile) = command.split_once('H').unwrap();
            let (row, column) = place.split_once(';').unwrap();
            let top = (row.parse::<usize>().unwrap() - 1) * usize::from(CELL.height);
            let left = (column.parse::<usize>().unwrap() - 1) * usize::from(CELL.width);
            let image = SixelImage::decode(tile.as_bytes()).unwrap();
            for (index, pixel) in image.pixels.chunks(4).enumerate().filter(|(_, it)| it[3] > 0) {
                let at = (left + index % image.width, top + index / image.width);
                self.pixels.insert(at, pixel.to_vec());
            }
        }
    }

    #[test]
    fn tiles_leave_no_litter_and_no_holes_after_a_sowing_or_a_card() {
        let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
        let mut screen = Screen::default();
        for keys in ["", "6", "", "", "", "", "s\n\x1b", "\x1b"] {
            rig.press(keys).tick(100);
            rig.tick(100);
            screen.draw(&rig);
            let mut fresh = Screen::default();
            fresh.draw(&rig);
            assert_eq!(screen.pixels.len(), fresh.sixel.shown.len() * CELL.area() as usize);
            let differs = |(at, pixel): (&(usize, usize), &Vec<u8>)| {
                pixel.iter().zip(&screen.pixels[at]).any(|(one, other)| one.abs_diff(*other) > 70)
            };
            assert_eq!(fresh.pixels.iter().filter(|&it| differs(it)).count(), 0, "{keys:?}");
        }
    }
}
