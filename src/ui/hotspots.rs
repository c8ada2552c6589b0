//! What the mouse does where, as of the last frame.

use ratatui::layout::{Position, Rect};

use crate::app::Action;

struct Hotspot {
    area: Rect,
    click: Option<Action>,
    hover: Option<Action>,
}

/// A later one lies over the earlier ones.
#[derive(Default)]
pub struct Hotspots {
    spots: Vec<Hotspot>,
    /// In the order that they were drawn.
    pub(super) cards: Vec<Rect>,
}

impl Hotspots {
    pub fn click(&self, at: Position) -> Option<Action> {
        self.topmost(at)?.click
    }

    pub fn hover(&self, at: Position) -> Option<Action> {
        self.topmost(at)?.hover
    }

    pub(super) fn add(&mut self, area: Rect, click: Option<Action>, hover: Option<Action>) {
        self.spots.push(Hotspot { area, click, hover });
    }

    pub(super) fn button(&mut self, area: Rect, click: Action) {
        self.add(area, Some(click), None);
    }

    /// Keeps the mouse from whatever was drawn here before.
    pub(super) fn cover(&mut self, area: Rect) {
        self.add(area, None, None);
    }

    fn topmost(&self, at: Position) -> Option<&Hotspot> {
        self.spots.iter().rfind(|hotspot| hotspot.area.contains(at))
    }
}
