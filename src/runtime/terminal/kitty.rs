//! The kitty graphics protocol. A picture is sent once, and after that it is only placed and moved.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use data_encoding::BASE64;
use ratatui::prelude::*;

use crate::ui::{Picture, Placement, in_pixels, take_backgrounds};

/// Whether the terminal has the protocol.
pub const QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
pub const ANSWER: &str = "_Gi=31;OK";
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// Far from the numbers that other programs give their pictures.
const FIRST_ID: u32 = 7_700_000;
/// Below the text, and above the cells' own colours.
const LOWEST: i32 = -70_000;
/// The most of a picture's text that one command may hold.
const CHUNK: usize = 4096;
/// With more pixels than this in the terminal's keeping, it is emptied and filled afresh.
const MOST_KEPT: u32 = 24_000_000;

#[derive(Default)]
pub struct Kitty {
    ids: HashMap<Picture, u32>,
    /// Each with its number among the placements of its picture.
    shown: HashMap<Placement, u32>,
    last_placement: u32,
}

impl Kitty {
    /// After the screen is cleared, the terminal may or may not still have the pictures.
    pub fn start_over(&mut self, output: &mut impl Write) -> io::Result<()> {
        if !self.ids.is_empty() {
            output.write_all(DELETE_ALL.as_bytes())?;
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
        let text = BASE64.encode(&picture.paint().to_png());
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

/// Adds the cells' own colours, as pictures. Drawn by Mesa without a graphics card, kitty garbles
/// those colours for as long as any picture lies below the text.
pub fn with_backgrounds(
    mut placements: Vec<Placement>,
    cell: Size,
    buf: &mut Buffer,
) -> Vec<Placement> {
    if placements.is_empty() {
        return placements;
    }
    for (run, color) in take_backgrounds(buf, buf.area) {
        let area = in_pixels(run, cell);
        let picture = Picture::Flat(area.as_size(), color);
        placements.push(Placement { picture, area, source: Position::ORIGIN, height: 0 });
    }
    placements
}
