//! The settings panel. Every change applies, and is saved, as it is made.

mod control;

pub use self::control::Control;
use super::{Controller, Next, scrolled};
use crate::app::keys::{self, Binding};
use crate::app::{Action, Context, Field, words};
use crate::config::Settings;
use crate::text;

pub struct Panel {
    /// Whether it changes only the analysis board's rules.
    is_for_analysis: bool,
    chosen: usize,
    name: Option<Field>,
}

impl Panel {
    pub fn everything() -> Self {
        Self { is_for_analysis: false, chosen: 0, name: None }
    }

    pub fn for_analysis() -> Self {
        Self { is_for_analysis: true, ..Self::everything() }
    }

    pub fn title(&self) -> &'static str {
        if self.is_for_analysis { "Rules for analysis" } else { "Settings" }
    }

    pub fn rows(&self) -> &'static [Control] {
        if self.is_for_analysis { Control::RULES } else { Control::ALL }
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    /// The name being typed on the chosen row.
    pub fn name(&self) -> Option<&Field> {
        self.name.as_ref()
    }

    pub fn settings(&self, context: &Context) -> Settings {
        let rules =
            if self.is_for_analysis { context.analysis_rules } else { context.settings.rules };
        Settings { rules, ..context.settings.clone() }
    }

    pub fn warning(&self, context: &Context) -> Option<&'static str> {
        let has_a_part = matches!(
            self.rows()[self.chosen],
            Control::SimpleMode
                | Control::HarderCpu
                | Control::Level
                | Control::Preset
                | Control::First
        );
        (has_a_part && !self.is_for_analysis && words::cpu_may_win_at_once(&context.settings))
            .then_some(words::FIRST_TURN_WARNING)
    }

    fn change(&mut self, step: isize, context: &mut Context) {
        let (row, mut settings) = (self.rows()[self.chosen], self.settings(context));
        if let Control::Name(side) = row {
            let name = &settings.game.names[side as usize];
            self.name = Some(Field::selecting(name).within(text::LONGEST_NAME));
            return;
        }
        row.step(step, &mut settings, &context.themes);
        if self.is_for_analysis {
            context.analysis_rules = settings.rules;
        } else {
            context.settings = settings;
            context.save_settings(row.keys());
        }
    }

    /// A blank name leaves the old one.
    fn accept_name(&mut self, context: &mut Context) {
        let name = self.name.take().and_then(|field| text::name(&field.text()));
        if let (Some(name), row @ Control::Name(side)) = (name, self.rows()[self.chosen]) {
            context.settings.game.names[side as usize] = name;
            context.save_settings(row.keys());
        }
    }
}

impl Controller for Panel {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        match self.name {
            Some(_) => vec![ACCEPT, CANCEL, CHOOSE],
            None => vec![CHOOSE, CHANGE, TOGGLE, CLOSE_SETTINGS, HELP, QUIT],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = self.rows().len();
        match action {
            Action::Back if self.name.is_some() => self.name = None,
            Action::Back => return Next::Close,
            Action::Confirm if self.name.is_some() => self.accept_name(context),
            Action::Confirm => self.change(1, context),
            Action::Sideways(step) => self.change(step, context),
            Action::Scroll(step) => {
                self.accept_name(context);
                self.chosen = scrolled(self.chosen, step, count);
            }
            Action::Select(row) if row < count && self.name.is_none() => self.chosen = row,
            Action::Adjust(row, step) if row < count => {
                self.accept_name(context);
                self.chosen = row;
                self.change(step, context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn rules(&self, context: &Context) -> mancala_tui::engine::Rules {
        self.settings(context).rules.rules()
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.name.as_mut()
    }
}
