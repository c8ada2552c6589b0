//! Where each stone is in this frame: at rest, in the hand or in the air.

use std::f32::consts::PI;

use mancala_tui::engine::Place;

use super::empty_board::EmptyBoard;
use super::hand::DrawnHand;
use super::stone_kind::StoneKind;
use super::stone_patterns::Spot;
use super::stones::PlacedStone;
use crate::animation::{BoardFrame, Holder};
use crate::ui::paint::BLACK;
use crate::ui::pixels::Point;

/// Above any stone at rest.
const HELD: usize = 1000;
const FLYING: usize = 2000;
/// How far a flight bows upward, as a share of its length.
const ARC: f32 = 0.22;

/// From the bottom up.
pub fn place_stones(
    frame: &BoardFrame,
    hand: Option<&DrawnHand>,
    board: &EmptyBoard,
) -> Vec<PlacedStone> {
    let (look, is_glass) = (&board.plan.look, matches!(board.kind, StoneKind::Glass(..)));
    let spot = |place: Place, index, more: usize| {
        let hollow = frame.stones.places().position(|it| it == place)?;
        board.spot(hollow, index, frame.stones.stones(place).len() + more)
    };
    let loose = |point| Spot { point, is_buried: false };
    // Stones fly together, from one place to one place.
    let (flying, first) = (frame.flights.len(), frame.flights.first());
    let eased = first.map_or(0.0, |it| (1.0 - (PI * it.progress).cos()) / 2.0);
    let mut placed = Vec::new();
    for place in frame.stones.places() {
        let arriving =
            if first.is_some_and(|it| it.to.0 == Holder::Hollow(place)) { flying } else { 0 };
        placed.extend(frame.stones.stones(place).iter().enumerate().filter_map(
            |(index, &stone)| {
                // They shift to make room for those that are coming.
                let (now, soon) = (spot(place, index, 0)?, spot(place, index, arriving)?);
                Some(PlacedStone::new(
                    stone,
                    Spot { point: now.point.toward(soon.point, eased), ..now },
                    index,
                    look,
                ))
            },
        ));
    }
    if let Some(hand) = hand {
        // Pale stones would be lost in a pale hand.
        let shade = if !is_glass && look.theme.cursor.contrast() == BLACK { -0.2 } else { 0.0 };
        for (index, &stone) in frame.stones.hand.iter().rev().take(hand.shown).rev().enumerate() {
            let held = PlacedStone::new(stone, loose(hand.spot(index)), HELD + index, look);
            placed.push(PlacedStone { color: held.color.lit(shade), lift: 1.0, ..held });
        }
    }
    let end = |(holder, index): (Holder, usize)| match holder {
        Holder::Hand(_) => {
            Some((hand?.spot(if index == 0 { frame.stones.hand.len() } else { index }), 1.0))
        }
        Holder::Hollow(place) => Some((spot(place, index, flying)?.point, 0.0)),
    };
    placed.extend(frame.flights.iter().enumerate().filter_map(|(index, flight)| {
        let ((from, first_lift), (to, last_lift)) = (end(flight.from)?, end(flight.to)?);
        let rise = if is_glass { (PI * eased).sin() } else { 0.0 };
        let point = from.toward(to, eased)
            + Point { x: 0.0, y: -ARC * rise * (to.x - from.x).abs().min(30.0) };
        let lift = (first_lift + (last_lift - first_lift) * eased).max(rise);
        Some(PlacedStone {
            lift,
            ..PlacedStone::new(flight.stone, loose(point), FLYING + index, look)
        })
    }));
    placed
}
