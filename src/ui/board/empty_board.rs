//! The empty board, which takes longer to carve than all the rest of a frame takes to draw.

use mancala_tui::engine::Place;
use ratatui::layout::{Margin, Rect};

use super::geometry::{Geometry, Tier, stone_diameter};
use super::spots::{Spot, Spots};
use super::wood;
use crate::board::Stones;
use crate::ui::look::{Finish, Look};
use crate::ui::pixels::{Pixels, Point, Shape};

pub struct EmptyBoard {
    pub geometry: Geometry,
    pub look: Look,
    pub pixels: Pixels,
    /// Otherwise the board is made of lines.
    pub is_carved: bool,
    /// Of a stone, in pixels. Without one, a stone is a character.
    pub diameter: Option<u16>,
    pit_spots: Spots,
    store_spots: Spots,
}

impl EmptyBoard {
    pub fn new(geometry: Geometry, stones: &Stones, look: &Look) -> Self {
        let (scale, theme) = (geometry.scale, &look.theme);
        let is_carved = look.finish != Finish::Lined && scale.tier != Tier::Compact;
        let mut pixels = Pixels::new(geometry.area, look);
        let hollows = stones.places().map(|place| geometry.hollow(place));
        if is_carved {
            wood::plank(&mut pixels, geometry.area, theme);
            for hollow in hollows {
                wood::hollow(&mut pixels, hollow, theme);
            }
        } else if scale.tier != Tier::Compact {
            let floor = |hollow: Rect| Shape::filling(hollow.inner(Margin::new(1, 1)), 0.0);
            for hollow in hollows {
                pixels.paint(floor(hollow), |_, _| Some(theme.pit));
            }
        }
        let diameter = stone_diameter(scale.pit).filter(|_| is_carved);
        let [pit_spots, store_spots] =
            [scale.pit, scale.store()].map(|size| Spots::new(size, diameter));
        Self { geometry, look: look.clone(), pixels, is_carved, diameter, pit_spots, store_spots }
    }

    /// Where stone number `index` lies on the screen, of `count` in that place.
    pub fn spot(&self, place: Place, index: usize, count: usize) -> Spot {
        let spots =
            if matches!(place, Place::Store(_)) { &self.store_spots } else { &self.pit_spots };
        let spot = spots.spot(index, count);
        Spot { point: Point::corner_of(self.geometry.hollow(place)) + spot.point, ..spot }
    }
}
