//! The animation of one sowing. It gives the engine's steps their time, and knows no rule.

use std::time::Duration;

use mancala_tui::engine::{Place, Sowing, Step};

use super::scene::{Flight, Hand, Scene};
use super::tray::{Holder, Tray, route};

/// How long the chosen pit is shown before it is sown, when no person chose it.
const ANNOUNCEMENT: Duration = Duration::from_millis(550);
pub const LONGEST_SOWING: Duration = Duration::from_millis(5500);
/// Each relay is this much quicker than the last, down to `QUICKEST_RELAY`.
const RELAY_HASTE: f32 = 0.85;
const QUICKEST_RELAY: f32 = 0.3;
/// The part of a drop that the hand spends travelling. The stone falls in the rest.
const TRAVEL: f32 = 0.55;

fn duration(step: Step) -> Duration {
    Duration::from_millis(match step {
        Step::Lift(..) => 260,
        Step::Relay(..) => 320,
        Step::Capture(..) => 550,
        Step::Sweep(..) => 350,
        _ => 180,
    })
}

pub struct Timeline<'a> {
    sowing: &'a Sowing,
    /// A beat without a step is the announcement.
    beats: Vec<(Option<Step>, Duration)>,
}

impl<'a> Timeline<'a> {
    /// At normal speed, with every time multiplied by `haste`.
    pub fn new(sowing: &'a Sowing, is_announced: bool, haste: f32) -> Self {
        let mut beats = Vec::from_iter(is_announced.then_some((None, ANNOUNCEMENT)));
        let mut pace = 1.0_f32;
        for &step in &sowing.steps {
            pace = match step {
                Step::Relay(..) => (pace * RELAY_HASTE).max(QUICKEST_RELAY),
                Step::Drop(_) => pace,
                _ => 1.0,
            };
            beats.push((Some(step), duration(step).mul_f32(pace)));
        }
        let mut timeline = Self { sowing, beats };
        let scale = haste * LONGEST_SOWING.div_duration_f32(timeline.length()).min(1.0);
        timeline.beats.iter_mut().for_each(|(_, time)| *time = time.mul_f32(scale));
        timeline
    }

    pub fn length(&self) -> Duration {
        self.beats.iter().map(|&(_, time)| time).sum()
    }

    /// The board after `elapsed`, given the stones before the sowing, and the steps begun so far.
    pub fn frame(&self, tray: Tray, mut elapsed: Duration) -> (Scene, Vec<Step>) {
        let (mut scene, mut begun) = (Scene::still(tray), Vec::new());
        let mut hand_at = Place::Pit(self.sowing.side, self.sowing.pit);
        for &(step, time) in &self.beats {
            begun.extend(step);
            let route = step.and_then(|step| route(self.sowing, step));
            if elapsed < time {
                if let Some(route) = route {
                    in_mid_step(&mut scene, route, hand_at, elapsed.div_duration_f32(time));
                }
                break;
            }
            elapsed -= time;
            if let Some((from, to)) = route {
                scene.tray.carry(from, to);
                if let Holder::Hand(place) = from {
                    hand_at = place;
                }
            }
        }
        (scene, begun)
    }
}

fn in_mid_step(scene: &mut Scene, (from, to): (Holder, Holder), hand_at: Place, mut progress: f32) {
    let held = scene.tray.hand.len();
    if let Holder::Hand(place) = from {
        let travelled = (progress / TRAVEL).min(1.0);
        progress = (progress - TRAVEL) / (1.0 - TRAVEL);
        let count = held - usize::from(progress >= 0.0);
        scene.hand = Some(Hand { from: hand_at, to: place, progress: travelled, count });
        if progress < 0.0 {
            return;
        }
    }
    let (stones, first_free) = (scene.tray.take(from), scene.tray.holder(to).len());
    if let Holder::Hand(place) = to {
        scene.hand = Some(Hand { from: place, to: place, progress: 1.0, count: stones.len() });
    }
    let flight =
        |(spot, stone)| Flight { stone, from: (from, spot), to: (to, first_free + spot), progress };
    scene.flights = stones.into_iter().enumerate().map(flight).collect();
}
