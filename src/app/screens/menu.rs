//! The first screen.

use mancala_tui::engine::Side;

use super::controller::{Controller, scrolled};
use super::route::{Draft, Next, Page, Pasted, Route};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::Scan;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::app::new_game::{self, Opponent};
use crate::app::open_study::OpenStudy;
use crate::friend;
use crate::game::{self, CpuLevel, describe};
use crate::settings::{CpuSettings, Setting};
use crate::storage::{Entry, Shelf};
use crate::text::named::Named;
use crate::words::{self, Names};

/// The row of the game stands above the one that Enter opens at first.
const FIRST_CHOSEN: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Game,
    Continue,
    PlayCpu,
    PlayFriend,
    Guided,
    Lessons,
    Puzzles,
    Analysis,
    Phone,
    Studies,
    HowToPlay,
    PastGames,
    Progress,
    Settings,
    Quit,
}

impl Item {
    /// The ways to start a game, which stand in one column.
    pub const MOST_ON_TOP: u16 = 4;
    /// The rest stand below them in two.
    pub const COLUMNS: [[Self; 5]; 2] = [
        [Self::Lessons, Self::Puzzles, Self::Analysis, Self::Phone, Self::HowToPlay],
        [Self::PastGames, Self::Progress, Self::Studies, Self::Settings, Self::Quit],
    ];

    /// What the arrows change on its row.
    pub fn value(self, context: &Context) -> Option<&'static str> {
        match self {
            Self::Game => Some(describe(context.settings.rules.game).title),
            Self::PlayCpu => Some(context.settings.cpu.level().name()),
            _ => None,
        }
    }

    /// What is written beside it.
    pub fn remark(self, context: &Context) -> Option<String> {
        let is_due = |it: &&Entry| it.saved.position.mover() == Some(it.saved.seats.viewer());
        let due = context.disk.games_by_message().filter(is_due).count();
        match self {
            Self::PlayFriend if due > 0 => Some(format!("your turn in {due}")),
            Self::Guided => Some("a guided first game".into()),
            _ => None,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Continue => "Continue",
            Self::PlayCpu => "Play the CPU",
            Self::PlayFriend => "Play a friend",
            Self::Guided => "New? Start here",
            Self::Lessons => "Lessons",
            Self::Puzzles => "Puzzles",
            Self::Progress => "Progress",
            Self::Analysis => "Analysis board",
            Self::Phone => "Copy from my phone",
            Self::Studies => "Studies",
            Self::PastGames => "Past games",
            Self::Settings => "Settings",
            Self::HowToPlay => "How to play",
            Self::Quit => "Quit",
        }
    }

    pub fn about(self, context: &Context) -> String {
        let rules = context.settings.rules;
        let fair = if rules.starts_fair() { " · fair start" } else { "" };
        match (self, &context.disk.unfinished) {
            (Self::Continue, Some((saved, _))) => {
                let names = Names::in_game(saved);
                let state = match (saved.outcome(), saved.series) {
                    (None, _) => words::score(&names, &saved.position),
                    (outcome, Some(series)) if series.has_another_game() => {
                        format!(
                            "Match: {}",
                            words::tally(&names, series.score(outcome, names.viewer))
                        )
                    }
                    _ => format!("{} may be waiting for you", names.name(!names.viewer)),
                };
                format!("{state} · {}", words::rules_briefly(saved.ruleset))
            }
            (Self::Game, _) => describe(rules.game).about.into(),
            (Self::Continue, None) => String::new(),
            (Self::PlayCpu, _) if context.settings.cpu.level() == CpuLevel::Adaptive => {
                "It fits itself to you, so that you win about half".into()
            }
            (Self::PlayCpu, _) => format!("{}{fair}", words::rules(rules.ruleset())),
            (Self::PlayFriend, _) => {
                format!(
                    "Here, live or by message · {}{fair}",
                    words::rules_briefly(rules.ruleset())
                )
            }
            (Self::Guided, _) => "A gentle game that explains each rule as it happens".into(),
            (Self::Puzzles, _) => "Find the one right move, with a new puzzle every day".into(),
            (Self::Progress, _) => "How strong you are, and which ideas to practise".into(),
            (Self::Lessons, _) => {
                let (done, all) = context.progress.lessons_done_in(rules.ruleset());
                format!("The rules, and then how to play well · {done} of {all} done")
            }
            (Self::Phone, _) => {
                "Copy a GamePigeon board from your phone, and get its best turn".into()
            }
            (Self::Analysis, _) => "Solve any position, and try out lines".into(),
            (Self::Studies, _) => "What you have worked out on the analysis board".into(),
            (Self::PastGames, _) => "Continue, replay or review a game".into(),
            (Self::Settings, _) => "Rules, opponent, speed and theme".into(),
            (Self::HowToPlay, _) => "The rules in force, and the keys".into(),
            (Self::Quit, _) => "Games are saved after every move".into(),
        }
    }
}

#[derive(Default)]
pub struct Menu {
    /// [`FIRST_CHOSEN`] until the user moves, so that Continue is chosen as soon as it appears.
    chosen: Option<Item>,
    /// As the analysis board left it.
    study: Option<OpenStudy>,
}

impl Menu {
    pub fn items(context: &Context) -> Vec<Item> {
        use Item::*;
        let saved = context.disk.unfinished.as_ref().map(|_| Continue);
        let guided = (context.progress.is_first_launch && saved.is_none()).then_some(Guided);
        let on_top = [Game].into_iter().chain(saved).chain([PlayCpu, PlayFriend]).chain(guided);
        on_top.chain(Item::COLUMNS.into_iter().flatten()).collect()
    }

    pub fn row(&self, context: &Context) -> usize {
        Self::items(context)
            .iter()
            .position(|item| Some(*item) == self.chosen)
            .unwrap_or(FIRST_CHOSEN)
    }

    /// Changes the row's value, or goes to the other column.
    fn step(&mut self, item: Item, step: isize, context: &mut Context) -> Next {
        let [left, right] = Item::COLUMNS;
        let mut pairs = left.into_iter().zip(right).chain(right.into_iter().zip(left));
        self.chosen = Some(pairs.find(|&(from, _)| from == item).map_or(item, |(_, to)| to));
        let settings = &mut context.settings;
        match item {
            Item::Game => {
                settings.rules.game = settings.rules.game.cycled(step);
                context.setting_changed(Setting::Game);
            }
            Item::PlayCpu => {
                settings.cpu = CpuSettings::at(settings.cpu.level().cycled(step));
                context.setting_changed(Setting::Level);
            }
            _ => {}
        }
        Next::Stay
    }

    fn open(&mut self, item: Item, context: &mut Context) -> Next {
        let route = match item {
            Item::Game => return self.step(item, 1, context),
            Item::Continue => {
                let Some((saved, id)) = context.disk.unfinished.clone() else { return Next::Stay };
                Route::Game(CurrentGame::resumed(&saved, id).into())
            }
            Item::PlayCpu => Route::NewGame(Opponent::Cpu),
            Item::PlayFriend => Route::FriendMenu(Pasted::Nothing),
            Item::Guided => Route::GuidedGame,
            Item::Lessons => Route::Lessons,
            Item::Analysis => self.study.take().map(Route::Analysis).unwrap_or_else(|| {
                let start = new_game::start(Side::South, context);
                Route::Setup(Draft::new(context.settings.rules.ruleset().game(start)))
            }),
            Item::Phone => Route::Phone,
            Item::Studies => {
                // The list may open or delete its file, which must not have two owners.
                self.study = None;
                Route::Shelf(Shelf::Studies)
            }
            Item::PastGames => Route::Shelf(Shelf::Games),
            Item::Puzzles => Route::Puzzles,
            Item::Progress => Route::Progress,
            Item::Settings => Route::Settings(Page::All { two_players: false }),
            Item::HowToPlay => self.help(context),
            Item::Quit => return Next::Quit,
        };
        // Coming back from a game, Enter leads straight into it again.
        let leads_to_a_game = route.is_to_a_game() || item == Item::PlayFriend;
        self.chosen = if leads_to_a_game { None } else { Some(item) };
        Next::open(route)
    }
}

impl Controller for Menu {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let row: &[_] = match Self::items(context)[self.row(context)] {
            Item::Game => &[CHANGE_GAME, TOGGLE],
            Item::PlayCpu => &[CHANGE_LEVEL, OPEN],
            Item::Continue | Item::PlayFriend | Item::Guided => &[OPEN],
            _ => &[OTHER_COLUMN, OPEN],
        };
        [&[CHOOSE], row, &[SETTINGS, HELP, QUIT]].concat()
    }

    fn is_pasted(&self, text: &str) -> bool {
        friend::has_a_line(text)
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> Option<Next> {
        Some(Next::open(Route::FriendMenu(Pasted::Text(text.into()))))
    }

    fn take_back(&mut self, study: OpenStudy) {
        self.study = Some(study);
    }

    fn enter(&mut self, context: &mut Context) {
        context.disk.scan(Scan::FriendGames);
    }

    fn help(&self, context: &Context) -> Route {
        let rules = self.rules(context);
        Route::Help(
            rules,
            [game::help(rules), vec![words::PHONE_HELP]].concat(),
            keys::in_a_game(rules.variant()),
        )
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let items = Self::items(context);
        let row = self.row(context);
        match action {
            Action::Scroll(step) => self.chosen = Some(items[scrolled(row, step, items.len())]),
            Action::Sideways(step) => return self.step(items[row], step, context),
            Action::Adjust(row, step) if row < items.len() => {
                return self.step(items[row], step, context);
            }
            Action::Select(row) => self.chosen = items.get(row).copied(),
            Action::Confirm => return self.open(items[row], context),
            Action::Open(row) if row < items.len() => return self.open(items[row], context),
            Action::Settings => {
                return Next::open(Route::Settings(Page::All { two_players: false }));
            }
            _ => {}
        }
        Next::Stay
    }
}
