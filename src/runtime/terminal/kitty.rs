//! The kitty graphics protocol. A picture is sent once, and after that it is only placed and moved.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use data_encoding::BASE64;
use ratatui::layout::Size;

use crate::ui::{Picture, Placement};

/// Asks whether the terminal has the protocol, and then for the size of a cell.
const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t";
const ASK_CELL_SIZE: &str = "\x1b[16t";
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// Far from the numbers that other programs give their pictures.
const FIRST_ID: u32 = 7_700_000;
/// Below the text, and above the cells' own colours.
const LOWEST: i32 = -70_000;
/// The most of a picture's text that one command may hold.
const CHUNK: usize = 4096;
/// With more pixels than this in the terminal's keeping, it is emptied and filled afresh.
const MOST_KEPT: u32 = 24_000_000;
/// A window beyond this, or a cell below it, gets no pictures.
const LARGEST_WINDOW: u32 = 8000;
const SMALLEST_CELL: Size = Size::new(4, 8);

#[derive(Default)]
pub struct Kitty {
    has_asked: bool,
    has_answered: bool,
    /// As the terminal last said it.
    said_cell: Option<Size>,
    ids: HashMap<Picture, u32>,
    /// Each with its number among the placements of its picture.
    shown: HashMap<Placement, u32>,
    last_placement: u32,
}

impl Kitty {
    /// Whether it had to ask. A terminal that does not understand may print the question.
    pub fn ask(&mut self, output: &mut impl Write) -> io::Result<bool> {
        let is_new = !self.has_asked;
        if is_new {
            self.has_asked = true;
            output.write_all(QUESTION.as_bytes())?;
        }
        Ok(is_new)
    }

    /// Whether the reply was news.
    pub fn hear(&mut self, reply: &str) -> bool {
        let before = (self.has_answered, self.said_cell);
        self.has_answered |= self.has_asked && reply == "_Gi=31;OK";
        let numbers =
            reply.strip_prefix("[6;").and_then(|it| it.strip_suffix('t')?.split_once(';'));
        let cell = numbers
            .and_then(|(height, width)| Some(Size::new(width.parse().ok()?, height.parse().ok()?)));
        self.said_cell = cell.or(self.said_cell);
        before != (self.has_answered, self.said_cell)
    }

    /// The pixels in a cell, if the terminal shows pictures.
    pub fn cell(&self, cells: Size, pixels: Size) -> Option<Size> {
        let measured = Size::new(pixels.width / cells.width, pixels.height / cells.height);
        let is_usable = |cell: &Size| {
            let fits = |each: u16, count: u16| u32::from(each) * u32::from(count) <= LARGEST_WINDOW;
            cell.width >= SMALLEST_CELL.width
                && cell.height >= SMALLEST_CELL.height
                && fits(cell.width, cells.width)
                && fits(cell.height, cells.height)
        };
        // A window's pixels may include its padding, so the terminal's own word is better.
        let cell = self.said_cell.filter(|cell| cell.area() > 0).unwrap_or(measured);
        (self.has_answered && is_usable(&cell)).then_some(cell)
    }

    /// After the screen is cleared, the terminal may or may not still have the pictures, and its
    /// font may have changed.
    pub fn start_over(&mut self, output: &mut impl Write) -> io::Result<()> {
        if !self.ids.is_empty() {
            output.write_all(DELETE_ALL.as_bytes())?;
        }
        if self.has_answered {
            output.write_all(ASK_CELL_SIZE.as_bytes())?;
        }
        self.ids.clear();
        self.shown.clear();
        Ok(())
    }

    /// Writes what it takes to get from the last frame's pictures to these.
    pub fn show(
        &mut self,
        wanted: Vec<Placement>,
        cell: Size,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let is_new = |it: &Placement| !self.ids.contains_key(&it.picture);
        let area = |picture: &Picture| picture.size().area();
        if wanted.iter().any(is_new) && self.ids.keys().map(area).sum::<u32>() > MOST_KEPT {
            self.start_over(output)?;
        }
        let kept: HashSet<_> = wanted.iter().collect();
        let gone = self.shown.extract_if(|it, _| !kept.contains(it));
        let mut spare: Vec<_> = gone.map(|(it, number)| (self.ids[&it.picture], number)).collect();
        for placement in wanted {
            if self.shown.contains_key(&placement) {
                continue;
            }
            let id = self.send(&placement.picture, output)?;
            // Placing it again under an old number moves it.
            let moved =
                spare.iter().position(|&(other, _)| other == id).map(|at| spare.swap_remove(at).1);
            self.last_placement += u32::from(moved.is_none());
            let number = moved.unwrap_or(self.last_placement);
            place(&placement, id, number, cell, output)?;
            self.shown.insert(placement, number);
        }
        for (id, number) in spare {
            write!(output, "\x1b_Ga=d,d=i,i={id},p={number},q=2\x1b\\")?;
        }
        Ok(())
    }

    fn send(&mut self, picture: &Picture, output: &mut impl Write) -> io::Result<u32> {
        if let Some(&id) = self.ids.get(picture) {
            return Ok(id);
        }
        let id = FIRST_ID + self.ids.len() as u32;
        let text = BASE64.encode(&picture.to_png());
        for (start, chunk) in (0..).step_by(CHUNK).zip(text.as_bytes().chunks(CHUNK)) {
            let head = if start == 0 { format!("a=t,f=100,i={id},") } else { String::new() };
            write!(output, "\x1b_G{head}q=2,m={};", u8::from(start + CHUNK < text.len()))?;
            output.write_all(chunk)?;
            output.write_all(b"\x1b\\")?;
        }
        self.ids.insert(picture.clone(), id);
        Ok(id)
    }
}

fn place(
    placement: &Placement,
    id: u32,
    number: u32,
    cell: Size,
    output: &mut impl Write,
) -> io::Result<()> {
    let Placement { picture, area, source, height } = placement;
    let column = area.x / cell.width + 1;
    let row = area.y / cell.height + 1;
    let x = area.x % cell.width;
    let y = area.y % cell.height;
    let z = LOWEST + i32::from(*height);
    write!(output, "\x1b[{row};{column}H\x1b_Ga=p,i={id},p={number},X={x},Y={y},z={z},C=1,q=2")?;
    if area.as_size() != picture.size() {
        write!(output, ",x={},y={},w={},h={}", source.x, source.y, area.width, area.height)?;
    }
    output.write_all(b"\x1b\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terminals_own_cell_size_wins_and_is_asked_for_again_after_a_resize() {
        let mut kitty = Kitty::default();
        kitty.ask(&mut Vec::new()).unwrap();
        kitty.hear("_Gi=31;OK");
        let cell = |kitty: &Kitty| kitty.cell(Size::new(80, 24), Size::new(810, 490));
        assert_eq!(cell(&kitty), Some(Size::new(10, 20)));
        kitty.hear("[6;19;9t");
        assert_eq!(cell(&kitty), Some(Size::new(9, 19)));
        let mut sent = Vec::new();
        kitty.start_over(&mut sent).unwrap();
        assert_eq!(sent, ASK_CELL_SIZE.as_bytes());
    }
}
