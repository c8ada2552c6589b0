//! A single row of pits, for the title screen.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Flex;
use ratatui::prelude::*;

use super::geometry::stone_diameter;
use super::rings::outline;
use super::spots::{Spot, Spots};
use super::stones::PlacedStones;
use super::wood;
use crate::ui::look::{Finish, Look};
use crate::ui::pixels::{Pixels, Point};

/// It takes the height of its area.
pub struct Ornament<'a> {
    /// The stones in each pit.
    pub counts: &'a [usize],
    pub look: &'a Look,
}

impl Widget for Ornament<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { counts, look } = self;
        let is_carved = look.finish != Finish::Lined;
        let height = area.height - 2 * u16::from(is_carved);
        let pit = Size::new((2 * height - 1).max(7), height);
        let gap = pit.width / 7;
        let plank =
            area.centered_horizontally(Length(counts.len() as u16 * (pit.width + gap) + 3 * gap));
        let row =
            Layout::horizontal(counts.iter().map(|_| pit.width)).spacing(gap).flex(Flex::Center);
        let pits = row.split(plank.centered_vertically(Length(height)));

        let diameter = stone_diameter(pit).filter(|_| is_carved);
        let in_pit = &Spots::new(pit, diameter);
        let spots = pits.iter().zip(counts).flat_map(|(&pit, &count)| {
            let on_screen =
                move |spot: Spot| Spot { point: Point::corner_of(pit) + spot.point, ..spot };
            (0..count).map(move |index| on_screen(in_pit.spot(index, count)))
        });
        let stones =
            PlacedStones { diameter, placed: (0..).map(|it| look.stone(it)).zip(spots).collect() };

        let mut pixels = Pixels::new(plank, look);
        if is_carved {
            wood::plank(&mut pixels, plank, &look.theme);
            for &pit in pits.iter() {
                wood::hollow(&mut pixels, pit, &look.theme);
            }
            stones.paint(&mut pixels);
            pixels.render(plank, buf);
            wood::fine_grain(plank, buf, look);
        } else {
            for &pit in pits.iter() {
                outline(None, &look.theme).render(pit, buf);
            }
        }
        stones.write(&pixels, buf);
    }
}
