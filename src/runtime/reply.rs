//! How a thread tells the app something.

use std::sync::Arc;

use crate::app::Event;

pub type Reply = Arc<dyn Fn(Event) + Send + Sync>;
