//! The board: its wood or lines, its rings, the stones, the hand, and the writing on it.

mod empty_board;
mod geometry;
mod hand;
mod lettering;
mod ornament;
mod pen;
mod rings;
mod spots;
mod stones;
mod wood;

use ratatui::prelude::*;

pub use self::empty_board::Woodwork;
pub use self::geometry::{Geometry, Scale, Tier};
use self::hand::Palm;
use self::lettering::Lettering;
pub use self::ornament::Ornament;
use self::pen::Pen;
use self::rings::{Ring, outline};
use self::stones::Stones;
use super::look::Look;
use crate::board::Scene;
use crate::words::Cast;

/// Its area must be of the scale's size.
pub struct Board<'a> {
    pub scene: &'a Scene,
    pub cast: &'a Cast,
    pub scale: Scale,
    pub look: &'a Look,
}

impl StatefulWidget for Board<'_> {
    /// The empty board from the last frame, which is used again if it still fits.
    type State = Option<Woodwork>;

    fn render(self, area: Rect, buf: &mut Buffer, kept: &mut Self::State) {
        let Self { scene, cast, scale, look } = self;
        let (geometry, theme) = (Geometry { scale, area }, &look.theme);
        kept.take_if(|old| (old.geometry, &old.look) != (geometry, look));
        let woodwork = &*kept.get_or_insert_with(|| Woodwork::new(geometry, &scene.tray, look));
        let ringed = |place| (geometry.hollow(place), Ring::around(place, scene, look));
        let hollows: Vec<_> = scene.tray.places().map(ringed).collect();
        let palm = scene.hand.as_ref().map(|hand| Palm::new(hand, woodwork));
        let stones = Stones::of(scene, palm.as_ref(), woodwork);

        let mut pixels = woodwork.pixels.clone();
        for (hollow, ring) in hollows.iter().filter(|_| woodwork.is_carved) {
            ring.inspect(|ring| ring.paint(&mut pixels, *hollow, theme));
        }
        palm.iter().for_each(|palm| palm.paint(&mut pixels, theme));
        stones.paint(&mut pixels);
        pixels.render(area, buf);

        if woodwork.is_carved {
            wood::fine_grain(area, buf, look);
        } else {
            let edge = (scale.tier != Tier::Compact).then_some((area, None));
            for (area, ring) in edge.into_iter().chain(hollows) {
                outline(ring, theme).render(area, buf);
            }
        }
        stones.write(&pixels, buf);
        // The writing comes last, so that no stone ever hides a count.
        let pen = &mut Pen { buf, bare: &woodwork.pixels, look };
        Lettering::new(scene, woodwork).write(pen, cast);
        palm.iter().for_each(|palm| palm.write(pen));
    }
}
