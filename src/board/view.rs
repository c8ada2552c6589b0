//! The board as a picture with its words.

use mancala_tui::cpu::Level;
use mancala_tui::cpu::ideas::threats;
use mancala_tui::engine::{Place, Sowing, Step, turns};

use super::GameBoard;
use super::caption::{Caption, Role};
use super::hint::Hint;
use crate::animation::{BoardFrame, Mark, Occasion, lasting_marks};
use crate::game::Outcome;
use crate::words::{self, Names};

/// What the move list shows.
#[derive(Clone, Copy)]
pub struct Moves<'a> {
    pub sowings: &'a [Sowing],
    /// How many of them the stones have shown to their end.
    pub shown: usize,
    /// How many rows the list is scrolled back from its end.
    pub look_back: usize,
    /// The move under review, which the list keeps in view instead.
    pub current: Option<usize>,
}

/// A frame with its words.
pub struct BoardView {
    pub frame: BoardFrame,
    pub names: Names,
    pub banner: String,
    captions: Vec<Caption>,
    /// With one, the banner and the captions are a card.
    pub outcome: Option<Outcome>,
    /// Whether the board stands upright, whatever the settings say.
    pub is_upright: bool,
    /// In large letters, where there is room beside the board.
    pub headline: Option<String>,
    /// A line for a friend, which must be shown whole.
    pub to_send: Option<String>,
    /// Whose portrait sits by the far row.
    pub rival: Option<Level>,
    /// What they say, where that covers nothing.
    pub chatter: Option<String>,
}

impl BoardView {
    pub fn new(frame: BoardFrame, names: Names, banner: String) -> Self {
        Self {
            frame,
            names,
            banner,
            captions: Vec::new(),
            outcome: None,
            is_upright: false,
            headline: None,
            to_send: None,
            rival: None,
            chatter: None,
        }
    }

    pub fn say(&mut self, role: Role, text: impl Into<String>) {
        let after = self.captions.partition_point(|caption| caption.role <= role);
        self.captions.insert(after, Caption { role, text: text.into() });
    }

    /// Takes back what was said in these roles.
    pub fn unsay(&mut self, roles: &[Role]) {
        self.captions.retain(|caption| !roles.contains(&caption.role));
    }

    /// Takes back all but the answer to the last key.
    pub fn hush(&mut self) {
        self.captions.retain(|caption| caption.role == Role::Remark);
    }

    pub fn says(&self, role: Role) -> bool {
        self.captions.iter().any(|caption| caption.role == role)
    }

    /// In the order that they are read.
    pub fn captions(&self) -> &[Caption] {
        &self.captions
    }
}

impl GameBoard {
    /// The board and what is said about it, without a cursor.
    pub fn view(&self) -> BoardView {
        let (frame, begun) = self.animation.frame(&self.game);
        let mut view = match self.game.sowings().get(self.animation.shown()) {
            Some(sowing) => self.view_in_motion(sowing, frame, begun),
            None => self.view_at_rest(frame),
        };
        // The last turn's story stays up while the next is sown, to give time to read it.
        let last_turn = turns(self.sowings_shown()).next_back();
        if view.captions.is_empty()
            && let Some(turn) = last_turn
        {
            view.say(Role::Story, words::story(&view.names, turn));
        }
        if let Some(remark) = &self.remark {
            view.say(Role::Remark, remark);
        }
        if let Some(celebration) =
            view.frame.celebration.filter(|it| it.occasion == Occasion::ExtraTurn)
        {
            let store = Place::Store(celebration.side);
            view.frame.marks.retain(|&mark| mark != (store, Mark::End));
            view.frame.marks.push((store, Mark::Again));
        }
        view
    }

    fn view_in_motion(&self, sowing: &Sowing, mut frame: BoardFrame, begun: &[Step]) -> BoardView {
        let names = self.names.clone();
        frame.active = Some(sowing.side);
        let is_again = self.sowings_shown().last().is_some_and(|last| last.goes_again());
        let what = if is_again && self.animation.is_demonstrating { "again: pit" } else { "pit" };
        let mut banner =
            format!("{} {what} {}", names.does(sowing.side, "sow"), names.sown(sowing));
        if let relays @ 1.. = begun.iter().filter(|step| matches!(step, Step::Relay(..))).count() {
            banner += &format!(" · relay {relays}");
        }
        let captions = words::commentary(&names, sowing, begun);
        let mut view = BoardView::new(frame, names, banner);
        for caption in captions {
            view.say(Role::Story, caption);
        }
        view
    }

    fn view_at_rest(&self, frame: BoardFrame) -> BoardView {
        let names = self.names.clone();
        let last = self.game.sowings().last();
        let active = self.position().mover();
        let mut marks = match (last, active) {
            (Some(last), Some(_)) => lasting_marks(last),
            _ => Vec::new(),
        };
        // Once a capture has sunk in, the story alone tells of it.
        if frame.celebration.is_none() {
            marks.retain(|(_, mark)| !matches!(mark, Mark::Robbed | Mark::Gain(_)));
        }
        let banner = words::standing(&names, self.position(), last);
        BoardView::new(BoardFrame { active, marks, ..frame }, names, banner)
    }

    /// A mark on the fullest of the mover's pits that the other player could capture, were it their
    /// turn. A hint takes its place.
    pub fn warning(&self) -> Option<(Place, Mark)> {
        let mover = self.position().mover().filter(|_| self.hint.is_none())?;
        let prey = threats::prey(self.game.ruleset(), self.position(), !mover);
        let places = prey.into_iter().map(|pit| Place::Pit(mover, pit));
        Some((places.max_by_key(|&place| self.position().stones(place))?, Mark::Threatened))
    }

    /// The view while a person chooses a pit: with the cursor, and the hint or the preview.
    pub fn view_for_choosing(&self, previews: bool, hint_key: &str) -> BoardView {
        let mut view = self.view();
        let Some(mover) = self.position().mover() else { return view };
        if self.is_moving() {
            return view;
        }
        view.frame.marks.push((Place::Pit(mover, self.cursor), Mark::Cursor));
        let preview = previews.then(|| self.game.preview(self.cursor));
        if let Some(Ok(sowing)) = &preview {
            view.frame.marks.push((sowing.end, Mark::Landing));
        }
        if let Some(Hint { advice: Some(advice), shows_pit: true }) = &self.hint {
            view.frame.marks.push((Place::Pit(mover, advice.solution.best), Mark::Hint));
        }
        if self.must_feed() && self.remark.is_none() && !matches!(preview, Some(Err(_))) {
            view.say(Role::Warning, words::MUST_FEED);
        }

        let line = match (self.hint_in_words(&format!("Press {hint_key}")), preview) {
            (Some(hint), _) => Some((Role::Advice, hint)),
            _ if self.awaits_hint() => Some((Role::Preview, "Looking for the best move…".into())),
            (_, Some(Ok(sowing))) => Some((Role::Preview, words::preview(&view.names, &sowing))),
            (_, Some(Err(error))) => Some((Role::Preview, self.refusal(self.cursor, &error))),
            (_, None) => None,
        };
        if let Some((role, text)) = line.filter(|_| self.remark.is_none()) {
            view.say(role, text);
        }
        view
    }
}
