//! The settings panel. Every change applies, and is saved, as it is made.

mod example;

use super::controller::{Controller, scrolled};
use super::route::Next;
use crate::animation::{AnimatedBoard, BoardView};
use crate::app::context::Context;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, SetupAction};
use crate::game::{GameSetup, Ruleset};
use crate::settings::{Group, Setting, Settings};
use crate::{text, words};

pub struct Panel {
    pub title: &'static str,
    pub groups: Vec<Group>,
    /// The analysis board's rules, if the panel changes only those. They are not saved.
    analysis_rules: Option<GameSetup>,
    /// Whether its rows call the players by their names.
    pub two_players: bool,
    chosen: usize,
    /// The name or the clock being typed on the chosen row.
    pub name: Option<Field>,
    /// The sample board, with the setting and the settings that it shows.
    example: Option<(Setting, Settings, AnimatedBoard)>,
}

impl Panel {
    pub fn everything(context: &Context) -> Self {
        let (title, groups) = ("Settings", Group::all());
        Self {
            title,
            groups,
            analysis_rules: None,
            two_players: context
                .game
                .as_ref()
                .is_some_and(|game| game.seats.is_person(!game.seats.viewer())),
            chosen: 0,
            name: None,
            example: None,
        }
    }

    /// For two people, it opens with the first name ready to be typed.
    pub fn for_players(context: &mut Context) -> Self {
        if context.game().seats.level().is_some() {
            return Self {
                title: "Players",
                groups: Group::against_the_cpu(),
                ..Self::everything(context)
            };
        }
        let (title, groups) = ("Players", Group::for_two_players());
        let mut panel = Self { title, groups, two_players: true, ..Self::everything(context) };
        panel.change(1, context);
        panel
    }

    pub fn for_a_friend(context: &Context) -> Self {
        Self {
            title: "Playing a friend",
            groups: Group::for_a_friend(),
            ..Self::everything(context)
        }
    }

    pub fn for_analysis(rules: Ruleset, context: &Context) -> Self {
        let setup = context.settings.rules.under(rules);
        let (title, groups) = ("Rules for analysis", Group::for_analysis());
        Self {
            title,
            groups,
            analysis_rules: Some(setup),
            two_players: false,
            ..Self::everything(context)
        }
    }

    fn rows(&self) -> Vec<Setting> {
        self.groups.iter().flat_map(|group| &group.settings).copied().collect()
    }

    pub fn chosen(&self) -> Setting {
        self.rows()[self.chosen]
    }

    pub fn example(&self, context: &Context) -> Option<BoardView> {
        let board = self.board(context)?;
        let mut view =
            if self.chosen() == Setting::Preview { context.choosing(board) } else { board.view() };
        if self.chosen() == Setting::Warnings && context.settings.display.warnings {
            view.frame.marks.extend(board.warnings());
        }
        Some(view)
    }

    pub fn settings(&self, context: &Context) -> Settings {
        let rules = self.analysis_rules.unwrap_or(context.settings.rules);
        Settings { rules, ..context.settings.clone() }
    }

    pub fn warning(&self, context: &Context) -> Option<&'static str> {
        let has_a_part = matches!(
            self.chosen(),
            Setting::SimpleMode
                | Setting::HarderCpu
                | Setting::Level
                | Setting::Preset
                | Setting::First
        );
        (has_a_part && self.analysis_rules.is_none() && context.settings.cpu_may_win_at_once())
            .then_some(words::FIRST_TURN_WARNING)
    }

    fn change(&mut self, step: isize, context: &mut Context) {
        let (row, mut settings) = (self.chosen(), self.settings(context));
        if let Some(side) = row.name_of() {
            let name = &settings.game.names[side as usize];
            self.name = Some(Field::selecting(name).within(text::LONGEST_NAME));
            return;
        }
        row.step(step, &mut settings, &context.themes);
        if let Some(rules) = &mut self.analysis_rules {
            *rules = settings.rules;
        } else {
            context.settings = settings;
            context.setting_changed(row);
        }
    }

    /// A blank name leaves the old one.
    fn accept_name(&mut self, context: &mut Context) {
        let name = self.name.take().and_then(|field| text::name(&field.text()));
        match name.as_ref().filter(|_| self.chosen() == Setting::Clock).map(|it| it.parse()) {
            Some(Ok(clock)) => {
                context.settings.game.clock = Some(clock);
                context.setting_changed(Setting::Clock);
            }
            Some(Err(form)) => context.notices.push(text::capitalized(&form) + "."),
            None => {}
        }
        if let (Some(name), Some(side)) = (name, self.chosen().name_of()) {
            context.settings.game.names[side as usize] = name;
            context.setting_changed(self.chosen());
        }
    }
}

impl Controller for Panel {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        match self.name {
            Some(_) => vec![ACCEPT, CANCEL, CHOOSE],
            None if self.chosen() == Setting::Clock => {
                vec![CHOOSE, CHANGE, TOGGLE, TYPE_CLOCK, CLOSE_SETTINGS, HELP, QUIT]
            }
            None => vec![CHOOSE, CHANGE, TOGGLE, REPLAY_EXAMPLE, TURN, CLOSE_SETTINGS, HELP, QUIT],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let count = self.rows().len();
        match action {
            Action::Back if self.name.is_some() => self.name = None,
            Action::Back => {
                let answer =
                    self.analysis_rules.map(|it| Action::Setup(SetupAction::Rules(it.ruleset())));
                return answer.map_or(Next::Close, Next::CloseAnd);
            }
            Action::Confirm if self.name.is_some() => {
                self.accept_name(context);
                // Where the names lead the list, one leads on to the other.
                if self.chosen == 0 && self.rows()[1].name_of().is_some() {
                    self.chosen = 1;
                    self.change(1, context);
                }
            }
            Action::Confirm => self.change(1, context),
            Action::Replay => self.example = None,
            Action::Edit => self.name = Some(Field::selecting("10+5")),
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

    fn rules(&self, context: &Context) -> Ruleset {
        self.settings(context).rules.ruleset()
    }

    fn board(&self, _: &Context) -> Option<&AnimatedBoard> {
        self.example.as_ref().map(|(.., board)| board)
    }

    fn board_mut(&mut self, _: &mut Context) -> Option<&mut AnimatedBoard> {
        self.example.as_mut().map(|(.., board)| board)
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let (setting, settings) = (self.chosen(), self.settings(context));
        if !self.example.as_ref().is_some_and(|shown| (shown.0, &shown.1) == (setting, &settings)) {
            let board = example::for_setting(setting, &settings, self.two_players);
            self.example = Some((setting, settings, board));
        }
        Next::Stay
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.name.as_mut()
    }
}
