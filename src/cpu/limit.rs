//! When thinking must end.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::engine::Side;

/// What a search is doing: it asks whether a player can get a margin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The player.
    pub side: Side,
    /// The least final margin that would make the answer yes.
    pub margin: i32,
    /// Whether the answer will be proved, or only a guess that prepares the proof.
    pub is_proof: bool,
    /// About how much of the question is settled, from 0 to 1. It falls if a move fails.
    pub settled: f64,
    /// While the search waits for its table of endings, the stones that this is growing to.
    pub tabling: Option<i32>,
}

/// A deadline and a stop flag. Clones share the flag, so another thread can watch or stop a search.
///
/// ```
/// use std::time::Duration;
/// use mancala_tui::cpu::Limit;
///
/// let limit = Limit::none().within(Duration::from_secs(60));
/// limit.clone().stop();
/// assert!(limit.is_reached());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limit {
    deadline: Option<Instant>,
    last_node: Option<u64>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    nodes: AtomicU64,
    bounds: Mutex<Option<[i32; 2]>>,
    progress: Mutex<Option<Progress>>,
}

impl Limit {
    /// No deadline: think until done or stopped.
    pub fn none() -> Self {
        Self::default()
    }

    /// This limit, and no longer than `time` from now. The two share their stop flag.
    #[must_use]
    pub fn within(&self, time: Duration) -> Self {
        // A time too long for the clock to state is no limit.
        let Some(end) = Instant::now().checked_add(time) else { return self.clone() };
        let deadline = self.deadline.map_or(end, |deadline| deadline.min(end));
        Self { deadline: Some(deadline), ..self.clone() }
    }

    /// Ends every search under this limit, within a few milliseconds.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// Whether it was stopped or the time is up.
    pub fn is_reached(&self) -> bool {
        self.shared.stopped.load(Relaxed)
            || self.last_node.is_some_and(|last| self.nodes() >= last)
            || self.remaining() == Some(Duration::ZERO)
    }

    /// How many positions have been searched under this limit and its clones so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The least and the most that the mover's final margin can be, as far as the latest proof
    /// under this limit has come.
    pub fn bounds(&self) -> Option<[i32; 2]> {
        *self.shared.bounds.lock().ok()?
    }

    pub(super) fn note_bounds(&self, bounds: [i32; 2]) {
        if let Ok(mut known) = self.shared.bounds.lock() {
            *known = Some(bounds);
        }
    }

    /// The question that is being asked under this limit, once there is one.
    pub fn progress(&self) -> Option<Progress> {
        *self.shared.progress.lock().ok()?
    }

    pub(super) fn note_question(&self, side: Side, margin: i32, is_proof: bool) {
        if let Ok(mut progress) = self.shared.progress.lock() {
            *progress = Some(Progress { side, margin, is_proof, settled: 0.0, tabling: None });
        }
    }

    pub(super) fn note(&self, change: impl FnOnce(&mut Progress)) {
        if let Ok(Some(progress)) = self.shared.progress.lock().as_deref_mut() {
            change(progress);
        }
    }

    pub(super) fn count(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
    }

    /// This limit, and no more than about `nodes` positions from now.
    #[must_use]
    pub fn for_nodes(&self, nodes: u64) -> Self {
        let end = self.nodes().saturating_add(nodes);
        let last_node = self.last_node.map_or(end, |last_node| last_node.min(end));
        Self { last_node: Some(last_node), ..self.clone() }
    }

    /// This limit, cut to one of so many equal parts of the time that is left.
    pub(super) fn split(&self, parts: usize) -> Self {
        match self.remaining() {
            Some(left) => self.within(left / parts as u32),
            None => self.clone(),
        }
    }

    /// As [`Self::within`], but a limit of nodes gives a node for each microsecond, so that what is
    /// found under it does not depend on how busy the machine is.
    pub(super) fn slice(&self, time: Duration) -> Self {
        match self.last_node {
            Some(_) => self.for_nodes(time.as_micros().min(u32::MAX.into()) as u64),
            None => self.within(time),
        }
    }

    pub(super) fn nodes_left(&self) -> Option<u64> {
        self.last_node.map(|last| last.saturating_sub(self.nodes()))
    }

    pub(super) fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
