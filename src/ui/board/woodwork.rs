//! The empty board, which takes longer to carve than all the rest of a frame takes to draw.

use mancala_tui::engine::Place;

use super::geometry::{Geometry, Tier};
use super::stones::Stones;
use super::wood;
use crate::config::Theme;
use crate::ui::canvas::{Canvas, Finish};
use crate::ui::pixels::{Pixels, Point};

pub struct Woodwork {
    made_for: (Geometry, Finish, Theme),
    /// Absent when the board is made of lines.
    pub pixels: Option<Pixels>,
    /// By [`Place::index`].
    pub spots: Vec<Vec<Point>>,
}

impl Woodwork {
    /// The one from an earlier frame, if it still fits.
    pub fn take_from(canvas: &mut Canvas, geometry: &Geometry) -> Self {
        let made_for = (*geometry, canvas.finish, canvas.theme.clone());
        canvas.woodwork.take().filter(|old| old.made_for == made_for).unwrap_or_else(|| {
            let is_carved = canvas.finish != Finish::Lined && geometry.scale.tier != Tier::Compact;
            let stones = Stones::sized(geometry.scale.pit.width, is_carved);
            let spots = Place::all().map(|place| stones.spots(geometry.hollow(place))).collect();
            Self { made_for, pixels: is_carved.then(|| carve(canvas, geometry)), spots }
        })
    }
}

fn carve(canvas: &Canvas, geometry: &Geometry) -> Pixels {
    let mut pixels = Pixels::new(canvas, geometry.area, canvas.theme.background);
    wood::plank(&mut pixels, geometry.area, &canvas.theme);
    Place::all().for_each(|place| wood::hollow(&mut pixels, geometry.hollow(place), &canvas.theme));
    pixels
}
