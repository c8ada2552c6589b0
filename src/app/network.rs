//! The app's end of the line to a live friend.
//!
//! What the friend has heard must outlive a crash here, so nothing is said until the disk has it.

use std::mem;

use super::disk::Disk;
use super::events::{LineId, LinePlan, LineRequest};
use crate::friend::State;

#[derive(Default)]
pub struct Network {
    line: LineId,
    requests: Vec<LineRequest>,
}

impl Network {
    pub fn open(&mut self, plan: LinePlan) {
        self.line += 1;
        self.requests.push(LineRequest::Open(self.line, plan));
    }

    pub fn is_current(&self, line: LineId) -> bool {
        line == self.line
    }

    /// The game that it tells of must have been handed to the disk.
    pub fn say(&mut self, state: State) {
        self.requests.push(LineRequest::Say(state.into()));
    }

    pub fn close(&mut self) {
        self.requests.push(LineRequest::Close);
    }

    /// The requests that need not wait. After a failed save, the game is saved and said again.
    pub(super) fn take_requests(&mut self, disk: &Disk) -> Vec<LineRequest> {
        if disk.is_saving() {
            return Vec::new();
        }
        if disk.has_failed {
            self.requests.retain(|request| !matches!(request, LineRequest::Say(_)));
        }
        mem::take(&mut self.requests)
    }
}
