//! The empty board, which takes longer to carve than all the rest of a frame takes to draw.

use ratatui::prelude::*;

use super::rings::{Ring, outline};
use super::stone_kind::StoneKind;
use super::stone_patterns::{Arrangement, Patterns, Spot};
use super::stones::PlacedStone;
use super::{true_picture, wood};
use crate::ui::look::{Finish, Look};
use crate::ui::pictures::Layer;
use crate::ui::pixels::{Pixels, Point, Shape};

const MOST_KEPT: usize = 3;

/// All that an empty board depends on.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub area: Rect,
    /// Each with the part of it where stones lie, and how they lie.
    pub hollows: Vec<(Rect, Rect, Arrangement)>,
    pub pit: Size,
    /// Boxes with numerals, and no stones.
    pub is_compact: bool,
    /// Whether each hollow touches the one below it.
    pub is_stacked: bool,
    pub look: Look,
}

pub struct EmptyBoard {
    pub plan: Plan,
    /// None under a true picture.
    pub pixels: Pixels,
    /// Otherwise the board is made of lines.
    pub is_carved: bool,
    pub kind: StoneKind,
    spots: Vec<Patterns>,
}

impl EmptyBoard {
    /// One of those that were kept, if its plan is the same.
    pub fn from_plan(plan: Plan, kept: &mut Vec<Self>) -> &Self {
        let old = kept.iter().position(|it| it.plan == plan).map(|at| kept.remove(at));
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, old.unwrap_or_else(|| Self::new(plan)));
        &kept[0]
    }

    fn new(plan: Plan) -> Self {
        let Plan { area, hollows, pit, is_compact, is_stacked, look } = &plan;
        let is_carved = look.finish != Finish::Lined && !is_compact;
        let kind = match look.cell {
            _ if !is_carved => StoneKind::Character,
            Some(cell) => StoneKind::in_pictures(
                *pit,
                cell,
                hollows.iter().any(|it| it.2 == Arrangement::Pairs),
            ),
            None => StoneKind::in_cells(*pit),
        };
        let is_picture = matches!(kind, StoneKind::Glass(..));
        let mut pixels = Pixels::new(if is_picture { Rect::ZERO } else { *area }, look);
        if is_carved && !is_picture {
            wood::plank(&mut pixels, *area, &look.theme);
        }
        let mut spots: Vec<Patterns> = Vec::new();
        for (nth, &(hollow, floor, arrangement)) in hollows.iter().enumerate() {
            if is_carved && !is_picture {
                wood::hollow(&mut pixels, hollow, *is_stacked, &look.theme);
            } else if !is_carved && !is_compact {
                let inside = Shape::filling(hollow.inner(Margin::new(1, 1)), 0.0);
                pixels.paint(inside, |_, _| Some(look.theme.pit));
            }
            // Only glass lies differently in each hollow.
            let alike = hollows[..nth]
                .iter()
                .position(|it| (it.1.as_size(), it.2) == (floor.as_size(), arrangement));
            let known = alike.filter(|_| !is_picture).map(|at| spots[at].clone());
            spots.push(known.unwrap_or_else(|| {
                Patterns::new(floor.as_size(), kind, arrangement, is_carved, nth as u32)
            }));
        }
        Self { pixels, is_carved, kind, spots, plan }
    }

    /// Where stone number `index` lies on the screen, of `count` in that hollow. A box with no
    /// inside shows none.
    pub fn spot(&self, hollow: usize, index: usize, count: usize) -> Option<Spot> {
        let (floor, spot) = (self.plan.hollows[hollow].1, self.spots[hollow].spot(index, count));
        let has_room = !self.plan.is_compact && (self.is_carved || floor.height > 2);
        has_room.then_some(Spot { point: Point::corner_of(floor) + spot.point, ..spot })
    }

    /// Draws the board. A picture comes back as a layer, and its cells are left clear.
    pub fn draw(
        &self,
        rings: &[Option<Ring>],
        stones: &[PlacedStone],
        more_pixels: impl FnOnce(&mut Pixels),
        buf: &mut Buffer,
        earlier_cards: usize,
    ) -> Option<Layer> {
        if let StoneKind::Glass(diameter, cell) = self.kind {
            for at in self.plan.area.intersection(buf.area).positions() {
                buf[at].reset();
            }
            return Some(true_picture::layer(
                &self.plan,
                rings,
                stones,
                diameter,
                cell,
                earlier_cards,
            ));
        }
        let (Plan { area, hollows, look, .. }, mut pixels) = (&self.plan, self.pixels.clone());
        let ringed = hollows.iter().map(|it| it.0).zip(rings.iter().copied());
        for (hollow, ring) in ringed.clone().filter(|_| self.is_carved) {
            if let Some(ring) = ring {
                ring.paint(&mut pixels, hollow, &look.theme);
            }
        }
        more_pixels(&mut pixels);
        for stone in stones {
            stone.paint(self.kind, &mut pixels);
        }
        pixels.render(*area, buf);
        if self.is_carved {
            wood::fine_grain(*area, buf, look);
        } else {
            let has_edge = hollows.iter().all(|it| it.0.y > area.y);
            for (area, ring) in has_edge.then_some((*area, None)).into_iter().chain(ringed) {
                outline(ring, area, &look.theme).render(area, buf);
            }
        }
        for stone in stones {
            stone.write(self.kind, &pixels, buf);
        }
        None
    }
}
