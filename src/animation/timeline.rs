//! The animation of one sowing. It gives the engine's steps their time, and knows no rule.

use std::time::Duration;

use mancala_tui::engine::{Place, Sowing, Step};

use super::frame::{BoardFrame, Flight, Hand, Mark};
use super::stones::{Holder, Stones, route};
use crate::text::named::{Named, choices};

/// How long the chosen pit is shown before it is sown, when no person chose it.
const ANNOUNCEMENT: Duration = Duration::from_millis(550);
const LONGEST_SOWING: Duration = Duration::from_millis(5500);
/// The eye follows a long relay by its pauses, so the drops are hurried first, down to this.
const QUICKEST_DROPS: f32 = 0.4;
/// The part of a drop that the hand spends travelling. The stone falls in the rest.
const TRAVEL: f32 = 0.55;
/// The part of a relay or a capture for which the pit is marked before its stones move.
const PAUSE: f32 = 0.35;

choices!(Speed { Slow: "slow", Normal: "normal", Fast: "fast", Instant: "instant" });

impl Speed {
    /// How fast time passes for the stones. `None` is no animation at all.
    pub fn rate(self) -> Option<f32> {
        match self {
            Self::Slow => Some(0.6),
            Self::Normal => Some(1.0),
            Self::Fast => Some(2.2),
            Self::Instant => None,
        }
    }

    pub fn stepped(self, step: isize) -> Self {
        Self::all().get((self as usize).saturating_add_signed(step)).copied().unwrap_or(self)
    }
}

fn duration(step: Step) -> Duration {
    Duration::from_millis(match step {
        Step::Lift(..) => 260,
        Step::Relay(..) => 520,
        Step::Capture(..) => 620,
        Step::Sweep(..) | Step::Forfeit(..) | Step::Toll(_) => 350,
        Step::Skip(_) => 520,
        // Nothing moves, so these last long enough to be noticed.
        Step::GrandSlam(_) | Step::Tuzdyk(_) | Step::Barred(..) => 800,
        _ => 180,
    })
}

fn is_drop(step: Step) -> bool {
    matches!(step, Step::Drop(_))
}

pub struct Timeline<'a> {
    sowing: &'a Sowing,
    /// A beat without a step is the announcement.
    beats: Vec<(Option<Step>, Duration)>,
    /// The share of its natural length that it was cut down to.
    pub hurry: f32,
}

impl<'a> Timeline<'a> {
    /// At normal speed, with every time multiplied by `haste`.
    pub fn new(sowing: &'a Sowing, is_announced: bool, haste: f32) -> Self {
        let steps = sowing.steps.iter().map(|&step| (Some(step), duration(step)));
        let beats = is_announced.then_some((None, ANNOUNCEMENT)).into_iter().chain(steps).collect();
        let mut timeline = Self { sowing, beats, hurry: 1.0 };
        let natural = timeline.length();
        let drops: Duration =
            sowing.steps.iter().copied().filter(|&it| is_drop(it)).map(duration).sum();
        let excess = natural.saturating_sub(LONGEST_SOWING);
        let pace = (1.0 - excess.div_duration_f32(drops)).max(QUICKEST_DROPS);
        timeline.scale(pace, |step| step.is_some_and(is_drop));
        timeline.scale(LONGEST_SOWING.div_duration_f32(timeline.length()).min(1.0), |_| true);
        timeline.hurry = timeline.length().div_duration_f32(natural);
        timeline.scale(haste, |_| true);
        timeline
    }

    fn scale(&mut self, factor: f32, applies: impl Fn(Option<Step>) -> bool) {
        for (_, time) in self.beats.iter_mut().filter(|(step, _)| applies(*step)) {
            *time = time.mul_f32(factor);
        }
    }

    pub fn length(&self) -> Duration {
        self.beats.iter().map(|&(_, time)| time).sum()
    }

    /// The board after `elapsed`, given the stones before the sowing, and the steps begun so far.
    pub fn frame(&self, stones: Stones, mut elapsed: Duration) -> (BoardFrame, &'a [Step]) {
        let mut frame = BoardFrame { is_in_motion: true, ..BoardFrame::still(stones) };
        let mut begun = 0;
        let mut hand_at = Place::Pit(self.sowing.side, self.sowing.pit);
        for &(step, time) in &self.beats {
            begun += usize::from(step.is_some());
            let route = step.and_then(|step| route(self.sowing, step));
            if let Some(Step::Tuzdyk(place)) = step {
                frame.stones.tuzdyks.push(place);
            }
            if elapsed < time {
                let progress = elapsed.div_duration_f32(time);
                if let Some((step, route)) = step.zip(route) {
                    in_mid_step(&mut frame, step, route, hand_at, progress);
                }
                // The hand stays in view for as long as it holds stones.
                if let (Some(Step::Skip(to) | Step::Toll(to)), count @ 1..) =
                    (step, frame.stones.hand.len())
                {
                    let progress = (progress / PAUSE).min(1.0);
                    frame.hand = Some(Hand { from: hand_at, to, progress, count });
                }
                break;
            }
            elapsed -= time;
            if let Some((from, to)) = route {
                frame.stones.carry(from, to);
            }
            if let Some(Step::Drop(place) | Step::Skip(place)) = step {
                hand_at = place;
            }
        }
        frame.marks = marks(self.sowing, begun);
        (frame, &self.sowing.steps[..begun])
    }
}

/// The marks of a sowing while the last of its first `begun` steps is under way.
fn marks(sowing: &Sowing, begun: usize) -> Vec<(Place, Mark)> {
    let (past, future) = sowing.steps.split_at(begun);
    let start = Place::Pit(sowing.side, sowing.pit);
    let relay = |step: &Step| if let Step::Relay(place, _) = step { Some(*place) } else { None };
    let from =
        past.iter().rev().find_map(relay).map_or((start, Mark::Start), |it| (it, Mark::From));
    let to = future.iter().find_map(relay).map_or((sowing.end, Mark::End), |it| (it, Mark::To));
    match past.last() {
        None => vec![(start, Mark::Cursor)],
        Some(Step::Drop(place)) => vec![from, to, (*place, Mark::Fed)],
        Some(Step::Skip(place)) => vec![from, to, (*place, Mark::Skipped)],
        Some(Step::Lift(..) | Step::Relay(..) | Step::Toll(_)) => vec![from, to],
        Some(_) => lasting_marks(sowing),
    }
}

/// What a sowing has done to the board.
pub fn lasting_marks(sowing: &Sowing) -> Vec<(Place, Mark)> {
    let mut marks =
        vec![(Place::Pit(sowing.side, sowing.pit), Mark::Start), (sowing.end, Mark::End)];
    marks.extend(sowing.steps.iter().filter_map(|step| match *step {
        Step::Capture(place, _) if place.side() != sowing.side => Some((place, Mark::Robbed)),
        Step::Skip(place) => Some((place, Mark::Skipped)),
        Step::GrandSlam(place) | Step::Barred(place, _) => Some((place, Mark::Spared)),
        Step::Tuzdyk(place) => Some((place, Mark::Tuzdyk)),
        _ => None,
    }));
    marks.dedup();
    if let stones @ 1.. = sowing.captured() {
        marks.push((Place::Store(sowing.side), Mark::Gain(stones)));
    }
    marks
}

fn in_mid_step(
    frame: &mut BoardFrame,
    step: Step,
    (from, to): (Holder, Holder),
    hand_at: Place,
    progress: f32,
) {
    let wait = match step {
        Step::Drop(_) => TRAVEL,
        Step::Relay(..) | Step::Capture(..) => PAUSE,
        _ => 0.0,
    };
    let flown = (progress - wait) / (1.0 - wait);
    if flown >= 0.0 {
        let stones = frame.stones.take(from);
        let first_free = frame.stones.holder(to).len();
        let flight = |(spot, stone)| Flight {
            stone,
            from: (from, spot),
            to: (to, first_free + spot),
            progress: flown,
        };
        frame.flights = stones.into_iter().enumerate().map(flight).collect();
    }
    frame.hand = match (from, to) {
        (Holder::Hand(to), _) => {
            let progress = (progress / wait).min(1.0);
            let count = frame.stones.hand.len();
            Some(Hand { from: hand_at, to, progress, count })
        }
        (_, Holder::Hand(to)) => {
            Some(Hand { from: to, to, progress: 1.0, count: frame.flights.len() })
        }
        _ => None,
    };
}
