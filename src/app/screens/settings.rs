//! The settings panel. Every change applies, and is saved, as it is made.

mod example;

use mancala_tui::engine::Ruleset;

use super::controller::{Controller, scrolled};
use super::route::{Next, Page};
use crate::app::context::Context;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, SetupAction};
use crate::board::{BoardView, GameBoard};
use crate::game::{GameSetup, Switch};
use crate::settings::{Group, Setting, Settings};
use crate::{text, words};

pub struct Panel {
    page: Page,
    /// Whether the rest of the settings are shown, in place of the first page.
    shows_more: bool,
    /// The analysis board's rules, if the panel changes only those.
    analysis_rules: Option<GameSetup>,
    pub chosen: Setting,
    /// The name or the clock being typed on the chosen row.
    pub field: Option<Field>,
    example: Option<Example>,
}

/// The sample board, with the setting and the settings that it shows.
struct Example {
    setting: Setting,
    settings: Settings,
    board: GameBoard,
}

impl Panel {
    pub fn new(page: Page, context: &mut Context) -> Self {
        let analysis_rules = match page {
            Page::AnalysisRules(rules) => Some(context.settings.rules.under(rules)),
            _ => None,
        };
        let mut panel = Self {
            page,
            shows_more: false,
            analysis_rules,
            chosen: Setting::More,
            field: None,
            example: None,
        };
        panel.chosen = panel.rows(context)[0];
        // These pages open with the first name ready to be typed.
        if matches!(page, Page::Players { two_players: true } | Page::OwnName) {
            panel.change(1, context);
        }
        panel
    }

    pub fn title(&self) -> &'static str {
        match self.page {
            Page::All { .. } if self.shows_more => "More settings",
            Page::All { .. } => "Settings",
            Page::Players { .. } => "Players",
            Page::Friend => "Playing a friend",
            Page::OwnName => "Your name",
            Page::AnalysisRules(_) => "Rules for analysis",
        }
    }

    /// What is being typed, if all that the panel does is ask for the player's name.
    pub fn question_of_name(&self) -> Option<&Field> {
        if self.page == Page::OwnName { self.field.as_ref() } else { None }
    }

    /// Whether its rows call the players by their names.
    pub fn two_players(&self) -> bool {
        matches!(self.page, Page::All { two_players: true } | Page::Players { two_players: true })
    }

    pub fn groups(&self, context: &Context) -> Vec<Group> {
        let groups = match self.page {
            Page::All { two_players } if self.shows_more => Group::more(two_players),
            Page::All { .. } => Group::first_page(),
            Page::Players { two_players: true } => Group::for_two_players(),
            Page::Players { two_players: false } => Group::against_the_cpu(),
            Page::Friend => Group::for_a_friend(),
            Page::OwnName => Group::for_a_name(),
            Page::AnalysisRules(_) => Group::for_analysis(),
        };
        Group::in_effect(groups, &self.settings(context))
    }

    /// Whether it would start with the two switches that only one game has, and lacks them.
    pub fn lacks_switches(&self, context: &Context) -> bool {
        let leads_with_them = matches!(self.page, Page::All { .. } | Page::AnalysisRules(_));
        leads_with_them && !self.shows_more && !self.settings(context).rules.has_switches()
    }

    fn rows(&self, context: &Context) -> Vec<Setting> {
        self.groups(context).into_iter().flat_map(|group| group.settings).collect()
    }

    fn turn_page(&mut self, context: &Context) {
        self.shows_more = !self.shows_more;
        self.chosen = if self.shows_more { self.rows(context)[0] } else { Setting::More };
    }

    pub fn example(&self, context: &Context) -> Option<BoardView> {
        let board = self.board()?;
        let mut view =
            if self.chosen == Setting::Preview { context.choosing(board) } else { board.view() };
        if self.chosen == Setting::Warnings && context.settings.display.warnings {
            view.frame.marks.extend(board.warning());
        }
        Some(view)
    }

    pub fn settings(&self, context: &Context) -> Settings {
        let rules = self.analysis_rules.unwrap_or(context.settings.rules);
        Settings { rules, ..context.settings.clone() }
    }

    pub fn warning(&self, context: &Context) -> Option<&'static str> {
        let has_a_part = matches!(
            self.chosen,
            Setting::Rule(Switch::SimpleMode)
                | Setting::HarderCpu
                | Setting::Level
                | Setting::Preset
                | Setting::First
        );
        (has_a_part && self.analysis_rules.is_none() && context.settings.cpu_may_win_at_once())
            .then_some(words::FIRST_TURN_WARNING)
    }

    fn change(&mut self, step: isize, context: &mut Context) {
        let row = self.chosen;
        if row == Setting::More {
            return self.turn_page(context);
        }
        let mut settings = self.settings(context);
        if let Some(side) = row.name_of() {
            let name = &settings.game.names[side as usize];
            self.field = Some(Field::selecting(name).within(text::LONGEST_NAME));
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

    /// A blank text leaves the old value.
    fn accept_typing(&mut self, context: &mut Context) {
        let Some(typed) = self.field.take().and_then(|field| text::name(&field.text())) else {
            return;
        };
        match (self.chosen.name_of(), typed.parse()) {
            (Some(side), _) => context.settings.game.names[side as usize] = typed,
            (None, Ok(clock)) => context.settings.game.clock = Some(clock),
            (None, Err(why)) => return context.notices.show(text::sentence(why)),
        }
        context.setting_changed(self.chosen);
    }
}

impl Controller for Panel {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        match self.field {
            Some(_) if self.page == Page::OwnName => vec![ACCEPT, CANCEL],
            Some(_) => vec![ACCEPT, CANCEL, CHOOSE],
            None if self.chosen == Setting::Clock => {
                vec![CHOOSE, CHANGE, TOGGLE, TYPE_CLOCK, CLOSE_SETTINGS, HELP, QUIT]
            }
            None if self.chosen == Setting::More => {
                vec![CHOOSE, OPEN, CHANGE.unlisted(), CLOSE_SETTINGS, HELP, QUIT]
            }
            None => vec![CHOOSE, CHANGE, TOGGLE, REPLAY_EXAMPLE, TURN, CLOSE_SETTINGS, HELP, QUIT],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let rows = self.rows(context);
        let place = rows.iter().position(|&row| row == self.chosen).unwrap_or(0);
        match action {
            Action::Back if self.page == Page::OwnName => return Next::Close,
            Action::Confirm if self.page == Page::OwnName => {
                self.accept_typing(context);
                return Next::Close;
            }
            Action::Back if self.field.is_some() => self.field = None,
            Action::Back if self.shows_more => self.turn_page(context),
            Action::Back | Action::Settings => {
                let answer =
                    self.analysis_rules.map(|it| Action::Setup(SetupAction::Rules(it.ruleset())));
                return answer.map_or(Next::Close, Next::CloseAnd);
            }
            Action::Confirm if self.field.is_some() => {
                self.accept_typing(context);
                // Where the names lead the list, one leads on to the other.
                if place == 0 && rows[1].name_of().is_some() {
                    self.chosen = rows[1];
                    self.change(1, context);
                }
            }
            Action::Confirm => self.change(1, context),
            Action::Replay => self.example = None,
            Action::Edit => self.field = Some(Field::selecting("10+5")),
            Action::Sideways(step) => self.change(step, context),
            Action::Scroll(step) => {
                self.accept_typing(context);
                self.chosen = rows[scrolled(place, step, rows.len())];
            }
            Action::Select(row) if row < rows.len() && self.field.is_none() => {
                self.chosen = rows[row]
            }
            Action::Adjust(row, step) if row < rows.len() => {
                self.accept_typing(context);
                self.chosen = rows[row];
                self.change(step, context);
            }
            _ => {}
        }
        Next::Stay
    }

    fn rules(&self, context: &Context) -> Ruleset {
        self.settings(context).rules.ruleset()
    }

    fn board(&self) -> Option<&GameBoard> {
        self.example.as_ref().map(|example| &example.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        self.example.as_mut().map(|example| &mut example.board)
    }

    fn proceed(&mut self, context: &mut Context) -> Next {
        let setting = self.chosen;
        let settings = self.settings(context);
        let is_shown =
            |example: &Example| example.setting == setting && example.settings == settings;
        if self.page != Page::OwnName && !self.example.as_ref().is_some_and(is_shown) {
            let board = example::for_setting(setting, &settings, self.two_players());
            self.example = Some(Example { setting, settings, board });
        }
        Next::Stay
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.field.as_mut()
    }
}
