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

pub use self::empty_board::EmptyBoard;
pub use self::geometry::{Geometry, Scale, Tier};
use self::hand::DrawnHand;
use self::lettering::Lettering;
pub use self::ornament::Ornament;
use self::pen::Pen;
use self::rings::{Ring, outline};
use self::stones::PlacedStones;
use super::look::Look;
use crate::board::BoardFrame;
use crate::words::Names;

/// Its area must be of the scale's size.
pub struct BoardWidget<'a> {
    pub frame: &'a BoardFrame,
    pub names: &'a Names,
    pub scale: Scale,
    pub look: &'a Look,
}

impl StatefulWidget for BoardWidget<'_> {
    /// The empty board from the last frame, which is used again if it still fits.
    type State = Option<EmptyBoard>;

    fn render(self, area: Rect, buf: &mut Buffer, kept: &mut Self::State) {
        let Self { frame, names, scale, look } = self;
        let (geometry, theme) = (Geometry { scale, area, bottom: names.viewer }, &look.theme);
        kept.take_if(|old| (old.geometry, &old.look) != (geometry, look));
        let empty_board =
            &*kept.get_or_insert_with(|| EmptyBoard::new(geometry, &frame.stones, look));
        let ringed = |place| (geometry.hollow(place), Ring::around(place, frame, look));
        let hollows: Vec<_> = frame.stones.places().map(ringed).collect();
        let hand = frame.hand.as_ref().map(|hand| DrawnHand::new(hand, empty_board));
        let stones = PlacedStones::of(frame, hand.as_ref(), empty_board);

        let mut pixels = empty_board.pixels.clone();
        for (hollow, ring) in hollows.iter().filter(|_| empty_board.is_carved) {
            if let Some(ring) = ring {
                ring.paint(&mut pixels, *hollow, theme);
            }
        }
        if let Some(hand) = &hand {
            hand.paint(&mut pixels, theme);
        }
        stones.paint(&mut pixels);
        pixels.render(area, buf);

        if empty_board.is_carved {
            wood::fine_grain(area, buf, look);
        } else {
            let edge = (scale.tier != Tier::Compact).then_some((area, None));
            for (area, ring) in edge.into_iter().chain(hollows) {
                outline(ring, theme).render(area, buf);
            }
        }
        stones.write(&pixels, buf);
        // The writing comes last, so that no stone ever hides a count.
        let pen = &mut Pen { buf, bare: &empty_board.pixels, look };
        Lettering::new(frame, empty_board).write(pen, names);
        if let Some(hand) = &hand {
            hand.write(pen);
        }
    }
}
