//! The empty board, which takes longer to carve than all the rest of a frame takes to draw.

use mancala_tui::engine::Place;

use super::geometry::{Geometry, Tier};
use super::stones::Stones;
use super::wood;
use crate::ui::look::{Finish, Look};
use crate::ui::pixels::{Pixels, Point};

pub struct Woodwork {
    made_for: (Geometry, Look),
    /// Absent when the board is made of lines.
    pub pixels: Option<Pixels>,
    /// By [`Place::index`].
    pub spots: Vec<Vec<Point>>,
}

impl Woodwork {
    /// The one from an earlier frame, if it still fits.
    pub fn take_from(kept: &mut Option<Self>, look: &Look, geometry: &Geometry) -> Self {
        let made_for = (*geometry, look.clone());
        kept.take().filter(|old| old.made_for == made_for).unwrap_or_else(|| {
            let is_carved = look.finish != Finish::Lined && geometry.scale.tier != Tier::Compact;
            let stones = Stones::sized(geometry.scale.pit.width, is_carved);
            let spots = Place::all().map(|place| stones.spots(geometry.hollow(place))).collect();
            Self { made_for, pixels: is_carved.then(|| carve(look, geometry)), spots }
        })
    }
}

fn carve(look: &Look, geometry: &Geometry) -> Pixels {
    let mut pixels = Pixels::new(geometry.area, look);
    wood::plank(&mut pixels, geometry.area, &look.theme);
    Place::all().for_each(|place| wood::hollow(&mut pixels, geometry.hollow(place), &look.theme));
    pixels
}
