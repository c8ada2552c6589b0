//! The empty board, which takes longer to carve than all the rest of a frame takes to draw.

use ratatui::prelude::*;

use super::hand::DrawnHand;
use super::rings::{Ring, outline};
use super::stone_kind::StoneKind;
use super::stone_patterns::{Arrangement, Patterns, Spot};
use super::stones::PlacedStone;
use super::{true_picture, wood};
use crate::ui::look::{Finish, Look};
use crate::ui::pictures::Layer;
use crate::ui::pixels::{Pixels, Point, Shape};

/// How many boards are kept from frame to frame.
const MOST_KEPT: usize = 3;

/// All that an empty board depends on.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub area: Rect,
    pub hollows: Vec<Hollow>,
    pub pit: Size,
    /// Whether it has only boxes with numerals, and no stones.
    pub is_compact: bool,
    /// Whether each hollow touches the one below it.
    pub is_stacked: bool,
    pub look: Look,
}

/// A pit or a store.
#[derive(Clone, Copy, PartialEq)]
pub struct Hollow {
    pub area: Rect,
    /// The part of it where stones lie.
    pub floor: Rect,
    pub arrangement: Arrangement,
}

impl Plan {
    /// Whether the board is of wood. Otherwise it is made of lines.
    pub fn is_carved(&self) -> bool {
        self.look.finish != Finish::Lined && !self.is_compact
    }

    pub fn is_picture(&self) -> bool {
        self.is_carved() && self.look.cell.is_some()
    }

    fn stone_kind(&self) -> StoneKind {
        if !self.is_carved() {
            return StoneKind::Character;
        }
        let Some(cell) = self.look.cell else { return StoneKind::Character };
        let are_paired = self.hollows.iter().any(|it| it.arrangement == Arrangement::Pairs);
        StoneKind::in_pictures(self.pit, cell, are_paired)
    }

    /// The board in half-block pixels.
    fn paint(&self) -> Pixels {
        let theme = &self.look.theme;
        let mut pixels = Pixels::new(self.area, &self.look);
        if self.is_carved() {
            wood::plank(&mut pixels, self.area, theme);
            for hollow in &self.hollows {
                wood::hollow(&mut pixels, hollow.area, self.is_stacked, theme);
            }
        } else if !self.is_compact {
            for hollow in &self.hollows {
                let inside = Shape::filling(hollow.area.inner(Margin::new(1, 1)), 0.0);
                pixels.paint(inside, |_, _| Some(theme.pit));
            }
        }
        pixels
    }

    /// How the stones lie in each hollow. Hollows that are alike share the work, except that glass
    /// lies differently in each.
    fn patterns(&self, kind: StoneKind) -> Vec<Patterns> {
        let mut all: Vec<Patterns> = Vec::new();
        for (index, &Hollow { floor, arrangement, .. }) in self.hollows.iter().enumerate() {
            let size = floor.as_size();
            let alike = self.hollows[..index].iter().position(|other| {
                other.floor.as_size() == size && other.arrangement == arrangement
            });
            let patterns = match alike {
                Some(earlier) if !kind.is_glass() => all[earlier].clone(),
                _ => Patterns::new(size, kind, arrangement, self.is_carved(), index as u32),
            };
            all.push(patterns);
        }
        all
    }
}

pub struct EmptyBoard {
    pub plan: Plan,
    /// Empty if the board is a true picture.
    pub pixels: Pixels,
    pub kind: StoneKind,
    /// For each hollow of the plan.
    patterns: Vec<Patterns>,
}

impl EmptyBoard {
    /// Takes the board with this plan from those that were kept, or else carves and keeps it.
    pub fn from_plan(plan: Plan, kept: &mut Vec<Self>) -> &Self {
        let board = match kept.iter().position(|board| board.plan == plan) {
            Some(index) => kept.remove(index),
            None => Self::new(plan),
        };
        kept.insert(0, board);
        kept.truncate(MOST_KEPT);
        &kept[0]
    }

    fn new(plan: Plan) -> Self {
        let kind = plan.stone_kind();
        let pixels =
            if kind.is_glass() { Pixels::new(Rect::ZERO, &plan.look) } else { plan.paint() };
        let patterns = plan.patterns(kind);
        Self { plan, pixels, kind, patterns }
    }

    /// Where stone number `index` lies on the screen, of `count` in that hollow. A box with no
    /// inside shows none.
    pub fn spot(&self, hollow: usize, index: usize, count: usize) -> Option<Spot> {
        let floor = self.plan.hollows[hollow].floor;
        let has_room = self.plan.is_carved() || (!self.plan.is_compact && floor.height > 2);
        if !has_room {
            return None;
        }
        let spot = self.patterns[hollow].spot(index, count);
        Some(Spot { point: Point::corner_of(floor) + spot.point, ..spot })
    }

    /// Draws the board, with a ring or none for each hollow. A true picture comes back as a layer,
    /// and its cells are left clear.
    pub fn draw(
        &self,
        rings: &[Option<Ring>],
        stones: &[PlacedStone],
        hand: Option<&DrawnHand>,
        buf: &mut Buffer,
        earlier_cards: usize,
    ) -> Option<Layer> {
        let StoneKind::Glass { diameter, cell } = self.kind else {
            self.draw_in_cells(rings, stones, hand, buf);
            return None;
        };
        for at in self.plan.area.intersection(buf.area).positions() {
            buf[at].reset();
        }
        Some(true_picture::layer(&self.plan, rings, stones, diameter, cell, earlier_cards))
    }

    fn draw_in_cells(
        &self,
        rings: &[Option<Ring>],
        stones: &[PlacedStone],
        hand: Option<&DrawnHand>,
        buf: &mut Buffer,
    ) {
        let Plan { area, hollows, look, .. } = &self.plan;
        let mut pixels = self.pixels.clone();
        if self.plan.is_carved() {
            for (hollow, ring) in hollows.iter().zip(rings) {
                if let Some(ring) = ring {
                    ring.paint(&mut pixels, hollow.area, &look.theme);
                }
            }
        }
        if let Some(hand) = hand {
            hand.paint(&mut pixels, &look.theme);
        }
        pixels.render(*area, buf);

        // Characters go over the pixels.
        if !self.plan.is_carved() {
            self.draw_outlines(rings, buf);
        }
        for stone in stones {
            stone.write(&pixels, buf);
        }
    }

    fn draw_outlines(&self, rings: &[Option<Ring>], buf: &mut Buffer) {
        let Plan { area, hollows, look, .. } = &self.plan;
        let has_edge = hollows.iter().all(|hollow| hollow.area.y > area.y);
        if has_edge {
            outline(None, *area, &look.theme).render(*area, buf);
        }
        for (hollow, &ring) in hollows.iter().zip(rings) {
            outline(ring, hollow.area, &look.theme).render(hollow.area, buf);
        }
    }
}
