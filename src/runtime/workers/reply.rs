//! How a worker answers.

use std::sync::Arc;

use crate::app::Event;

/// Tells the app something, from any thread.
pub type Reply = Arc<dyn Fn(Event) + Send + Sync>;
