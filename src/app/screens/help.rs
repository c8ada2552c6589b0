//! The rules in force, and the keys of the screen beneath.

use mancala_tui::engine::{CaptureStyle, Rules};

use super::{Controller, Next};
use crate::app::keys::{self, Binding, Legend};
use crate::app::{Action, Context};

/// A short heading and its text.
pub type Paragraph = (&'static str, String);

pub struct Help {
    pub rules: Rules,
    pub paragraphs: Vec<Paragraph>,
    pub keys: Vec<Legend>,
    /// The first line in view.
    pub scroll: usize,
}

impl Help {
    pub(in crate::app) fn about(screen: &dyn Controller, context: &Context) -> Self {
        let rules = screen.rules(context);
        let keys = context.legends(&screen.bindings_to_explain(context));
        let paragraphs = [screen.notes(), paragraphs(rules)].concat();
        Self { rules, paragraphs, keys, scroll: 0 }
    }
}

/// One for each rule in force.
pub fn paragraphs(rules: Rules) -> Vec<Paragraph> {
    let stores = if rules.both_stores() { "both stores" } else { "your own store" };
    let sow = format!(
        "Pick up a pit in your row. Follow the arrows round the board, dropping one stone into \
         each pit and into {stores}."
    );
    let relay = "If your last stone lands on other stones, pick them all up and keep going.";
    let capture = rules.capture().map(|style| {
        let prize = match style {
            CaptureStyle::Empty => "it goes into your store, with any stones across from it",
            CaptureStyle::OppositeOnly => "the stones across from it go into your store",
            _ => "and there are stones across from it, they all go into your store",
        };
        format!("If your last stone lands in an empty pit of yours, {prize}.")
    });
    let end = "When one row is empty, the other player keeps the stones in theirs.";
    let paragraphs = [
        ("Goal", Some("Get the most stones into your store, the big pit on your right.".into())),
        ("Sow", Some(sow)),
        ("Again", Some("If your last stone lands in your store, you go again.".into())),
        ("Relay", (!rules.simple_mode()).then(|| relay.into())),
        ("Capture", capture),
        ("End", Some(end.into())),
    ];
    paragraphs.into_iter().filter_map(|(heading, text)| Some((heading, text?))).collect()
}

impl Controller for Help {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![keys::CLOSE_HELP, keys::SCROLL, keys::QUIT]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        match action {
            Action::Back => return Next::Close,
            Action::Scroll(step) => self.scroll = context.scrolled(self.scroll, step),
            // A click on a key in the list does what the key does.
            action => return Next::CloseAnd(action),
        }
        Next::Stay
    }
}
