//! Where each stone is in this frame: at rest, in the hand or in the air.

use std::f32::consts::PI;

use mancala_tui::engine::Place;

use super::empty_board::EmptyBoard;
use super::hand::DrawnHand;
use super::stone_patterns::Spot;
use super::stones::PlacedStone;
use crate::animation::{BoardFrame, Holder};
use crate::ui::paint::BLACK;
use crate::ui::pixels::Point;

/// Stones in the hand lie over any at rest, and flying ones over those.
const HELD_ORDER: usize = 1000;
const FLYING_ORDER: usize = 2000;
/// How far a flight bows upward, as a share of its length.
const ARC: f32 = 0.22;

/// Every stone that shows, from the bottom up.
pub fn place_stones(
    frame: &BoardFrame,
    hand: Option<&DrawnHand>,
    board: &EmptyBoard,
) -> Vec<PlacedStone> {
    // Stones fly together, from one place to one place, so the first speaks for all.
    let progress = frame.flights.first().map_or(0.0, |flight| eased(flight.progress));
    let scene = Scene { frame, hand, board, progress };
    let mut placed = Vec::new();
    for place in frame.stones.places() {
        placed.extend(scene.resting_in(place));
    }
    if let Some(hand) = hand {
        placed.extend(scene.held_in(hand));
    }
    placed.extend((0..frame.flights.len()).filter_map(|index| scene.flying(index)));
    placed
}

/// Starts and ends gently.
fn eased(progress: f32) -> f32 {
    (1.0 - (PI * progress).cos()) / 2.0
}

struct Scene<'a> {
    frame: &'a BoardFrame,
    hand: Option<&'a DrawnHand>,
    board: &'a EmptyBoard,
    /// How far the flying stones have come, from 0 to 1.
    progress: f32,
}

impl Scene<'_> {
    /// Where stone number `index` of a place lies once so many more have arrived.
    fn spot(&self, place: Place, index: usize, arrivals: usize) -> Option<Spot> {
        let stones = &self.frame.stones;
        let hollow = stones.places().position(|other| other == place)?;
        self.board.spot(hollow, index, stones.stones(place).len() + arrivals)
    }

    /// They shift to make room for those that are coming.
    fn resting_in(&self, place: Place) -> impl Iterator<Item = PlacedStone> {
        let flights = &self.frame.flights;
        let is_target = flights.first().is_some_and(|first| first.to.0 == Holder::Hollow(place));
        let arrivals = if is_target { flights.len() } else { 0 };
        self.frame.stones.stones(place).iter().enumerate().filter_map(move |(index, &stone)| {
            let now = self.spot(place, index, 0)?;
            let soon = self.spot(place, index, arrivals)?;
            let spot = Spot { point: now.point.toward(soon.point, self.progress), ..now };
            Some(PlacedStone::new(stone, spot, index, &self.board.plan.look))
        })
    }

    fn held_in(&self, hand: &DrawnHand) -> impl Iterator<Item = PlacedStone> {
        let look = &self.board.plan.look;
        // Pale stones would be lost in a pale hand.
        let is_hand_pale = !self.board.kind.is_glass() && look.theme.cursor.contrast() == BLACK;
        let shade = if is_hand_pale { -0.2 } else { 0.0 };
        let stones = &self.frame.stones.hand;
        let hidden = stones.len().saturating_sub(hand.shown);
        stones.iter().skip(hidden).enumerate().map(move |(index, &stone)| {
            let spot = Spot::in_view(hand.spot(index));
            let held = PlacedStone::new(stone, spot, HELD_ORDER + index, look);
            PlacedStone { color: held.color.lit(shade), lift: 1.0, ..held }
        })
    }

    fn flying(&self, index: usize) -> Option<PlacedStone> {
        let flight = &self.frame.flights[index];
        let (from, first_lift) = self.end_of_flight(flight.from)?;
        let (to, last_lift) = self.end_of_flight(flight.to)?;
        // Only a picture is fine enough to show an arc.
        let rise = if self.board.kind.is_glass() { (PI * self.progress).sin() } else { 0.0 };
        let bow = Point { x: 0.0, y: -ARC * rise * (to.x - from.x).abs().min(30.0) };
        let spot = Spot::in_view(from.toward(to, self.progress) + bow);
        let lift = (first_lift + (last_lift - first_lift) * self.progress).max(rise);
        let stone =
            PlacedStone::new(flight.stone, spot, FLYING_ORDER + index, &self.board.plan.look);
        Some(PlacedStone { lift, ..stone })
    }

    /// Where a flight starts or ends, and the stone's lift there.
    fn end_of_flight(&self, (holder, index): (Holder, usize)) -> Option<(Point, f32)> {
        match holder {
            Holder::Hand(_) => {
                let index = if index == 0 { self.frame.stones.hand.len() } else { index };
                Some((self.hand?.spot(index), 1.0))
            }
            Holder::Hollow(place) => {
                let spot = self.spot(place, index, self.frame.flights.len())?;
                Some((spot.point, 0.0))
            }
        }
    }
}
