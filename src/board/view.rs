//! The tabletop as a picture with its words.

use mancala_tui::engine::{Place, Step};

use super::Tabletop;
use super::celebration::Occasion;
use super::frame::{Mark, Scene, Stage, Tone};
use super::hint::Hint;
use super::timeline::{Timeline, lasting_marks};
use crate::app::{Context, keys};
use crate::coach;
use crate::words::{self, Cast};

impl Tabletop {
    /// The board and what is said about it, without a cursor.
    pub fn stage(&self, cast: Cast) -> Stage {
        let mut stage = match self.timeline() {
            Some(timeline) => self.stage_in_motion(&timeline, cast),
            None => self.stage_at_rest(cast),
        };
        // The last turn's story stays up while the next is sown, to give time to read it.
        let last_turn = self.sowings_shown().chunk_by(|a, b| a.side == b.side).next_back();
        if let Some(turn) = last_turn.filter(|_| stage.lines.is_empty()) {
            stage.lines.push((Tone::Plain, words::story(&stage.cast, turn)));
        }
        stage.lines.extend(self.remark.clone().map(|remark| (Tone::Warning, remark)));
        stage.scene.flourish = self.flourish;
        if let Some(flourish) = self.flourish.filter(|it| it.occasion == Occasion::ExtraTurn) {
            let store = Place::Store(flourish.side);
            stage.scene.marks.retain(|&mark| mark != (store, Mark::End));
            stage.scene.marks.push((store, Mark::Again));
        }
        stage
    }

    fn stage_in_motion(&self, timeline: &Timeline, cast: Cast) -> Stage {
        let sowing = &self.game.sowings()[self.shown];
        let (mut scene, begun) = timeline.frame(self.tray.clone(), self.elapsed);
        scene.active = Some(sowing.side);
        let is_again = self.sowings_shown().last().is_some_and(|last| last.goes_again());
        let deed = if is_again && self.is_demonstrating { "again: pit" } else { "pit" };
        let mut banner = format!("{} {deed} {}", cast.does(sowing.side, "sow"), sowing.pit);
        if let relays @ 1.. = begun.iter().filter(|step| matches!(step, Step::Relay(..))).count() {
            banner += &format!(" · relay {relays}");
        }
        let captions = words::commentary(&cast, sowing, begun);
        let lines = captions.into_iter().map(|caption| (Tone::Plain, caption)).collect();
        Stage { lines, ..Stage::new(scene, cast, banner) }
    }

    fn stage_at_rest(&self, cast: Cast) -> Stage {
        let (last, active) = (self.game.sowings().last(), self.position().mover());
        let marks = last.filter(|_| active.is_some()).map(lasting_marks).unwrap_or_default();
        let banner = words::standing(&cast, self.position(), last);
        Stage::new(Scene { active, marks, ..Scene::still(self.tray.clone()) }, cast, banner)
    }

    /// A mark on each of the mover's pits that the other player could capture, were it their turn.
    pub fn warnings(&self) -> Vec<(Place, Mark)> {
        let Some(mover) = self.position().mover() else { return Vec::new() };
        let prey = coach::prey(self.game.rules(), self.position(), !mover);
        let pits = self.position().pits().filter(|pit| prey.contains(pit));
        pits.map(|pit| (Place::Pit(mover, pit), Mark::Threatened)).collect()
    }

    /// The stage while a person chooses a pit: with the cursor, and the hint or the preview.
    pub fn stage_for_choosing(&self, cast: Cast, previews: bool, context: &Context) -> Stage {
        let mut stage = self.stage(cast);
        let Some(mover) = self.position().mover().filter(|_| !self.is_moving()) else {
            return stage;
        };
        stage.scene.marks.push((Place::Pit(mover, self.cursor), Mark::Cursor));
        let preview = previews.then(|| self.game.preview(self.cursor));
        if let Some(Ok(sowing)) = &preview {
            stage.scene.marks.push((sowing.end, Mark::Landing(self.cursor)));
        }
        if let Some(Hint { advice: Some(advice), shows_pit: true }) = &self.hint {
            stage.scene.marks.push((Place::Pit(mover, advice.solution.best), Mark::Hint));
        }
        if self.must_feed() && self.remark.is_none() && !matches!(preview, Some(Err(_))) {
            stage.lines.push((Tone::Warning, words::MUST_FEED.into()));
        }
        let more = format!("Press {}", context.label(keys::HINT));
        let line = match (self.hint_in_words(&stage.cast, &more), preview) {
            (Some(hint), _) => Some((Tone::Good, hint)),
            _ if self.awaits_hint() => Some((Tone::Quiet, "Looking for the best move…".into())),
            (_, Some(Ok(sowing))) => Some((Tone::Quiet, words::preview(&stage.cast, &sowing))),
            (_, Some(Err(error))) => Some((Tone::Quiet, words::refusal(self.cursor, &error))),
            (_, None) => None,
        };
        stage.lines.extend(line.filter(|_| self.remark.is_none()));
        stage
    }
}
