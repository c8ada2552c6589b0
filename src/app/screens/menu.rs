//! The first screen.

use super::controller::{Controller, scrolled};
use super::route::{Next, Route};
use crate::app::context::Context;
use crate::app::game_lifecycle::Opponent;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::game::{CpuLevel, Remote, describe};
use crate::settings::{CpuSettings, Setting};
use crate::storage::Entry;
use crate::study::lesson;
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
    Lessons,
    Puzzles,
    Analysis,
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
    pub const COLUMNS: [[Self; 4]; 2] = [
        [Self::Lessons, Self::Puzzles, Self::Analysis, Self::HowToPlay],
        [Self::PastGames, Self::Progress, Self::Settings, Self::Quit],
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
        let is_due = |it: &&Entry| {
            it.saved.is_under_way()
                && matches!(it.saved.remote.as_deref(), Some(Remote::ByMessage(_)))
                && it.saved.position.mover() == Some(it.saved.seats.viewer())
        };
        let due = context.remote_games.iter().flatten().filter(is_due).count();
        (self == Self::PlayFriend && due > 0).then(|| format!("your turn in {due}"))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Continue => "Continue",
            Self::PlayCpu => "Play the CPU",
            Self::PlayFriend => "Play a friend",
            Self::Lessons => "Lessons",
            Self::Puzzles => "Puzzles",
            Self::Progress => "Progress",
            Self::Analysis => "Analysis board",
            Self::PastGames => "Past games",
            Self::Settings => "Settings",
            Self::HowToPlay => "How to play",
            Self::Quit => "Quit",
        }
    }

    pub fn about(self, context: &Context) -> String {
        let rules = context.settings.rules;
        let fair = if rules.starts_fair() { " · fair start" } else { "" };
        match (self, &context.unfinished) {
            (Self::Continue, Some((saved, _))) => {
                let score = words::score(&Names::in_game(saved), &saved.position);
                format!("{score} · {}", words::rules_briefly(saved.ruleset))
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
            (Self::Puzzles, _) => "Find the one right move, with a new puzzle every day".into(),
            (Self::Progress, _) => "Your results, your accuracy and your puzzle rating".into(),
            (Self::Lessons, _) => {
                let (done, count) = (context.progress.count_lessons_done(), lesson::all().len());
                format!("Learn by playing · {done} of {count} done")
            }
            (Self::Analysis, _) => {
                "Solve any position, or copy one from GamePigeon on your phone".into()
            }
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
}

impl Menu {
    pub fn items(context: &Context) -> Vec<Item> {
        use Item::*;
        let saved = context.unfinished.as_ref().map(|_| Continue);
        let on_top = [Game].into_iter().chain(saved).chain([PlayCpu, PlayFriend]);
        on_top.chain(Item::COLUMNS.into_iter().flatten()).collect()
    }

    pub fn row(&self, context: &Context) -> usize {
        Self::items(context)
            .iter()
            .position(|item| Some(*item) == self.chosen)
            .unwrap_or(FIRST_CHOSEN)
    }

    /// Whether to point a newcomer to the lessons.
    pub fn suggests_lessons(context: &Context) -> bool {
        context.is_first_launch && context.progress.lessons_done.is_empty()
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
                let Some((saved, id)) = context.unfinished.clone() else { return Next::Stay };
                Route::Play(context.resume(&saved, id).into())
            }
            Item::PlayCpu => Route::Play(context.new_game(Opponent::Cpu, 0).into()),
            Item::PlayFriend => Route::Friend(None),
            Item::Lessons => Route::Lessons,
            Item::Analysis => {
                let kept = context.studies.iter().find(|it| it.origin.is_none()).cloned();
                kept.map_or(Route::Setup(None, None), Route::Analysis)
            }
            Item::PastGames => Route::PastGames,
            Item::Puzzles => Route::Puzzles,
            Item::Progress => Route::Progress,
            Item::Settings => Route::Settings,
            Item::HowToPlay => self.help(context),
            Item::Quit => return Next::Quit,
        };
        // Coming back from a game, Enter leads straight into it again.
        self.chosen = Some(item).filter(|_| !matches!(route, Route::Play(_) | Route::Friend(_)));
        Next::open(route)
    }
}

impl Controller for Menu {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let row: &[_] = match Self::items(context)[self.row(context)] {
            Item::Game => &[CHANGE_GAME, TOGGLE],
            Item::PlayCpu => &[CHANGE_LEVEL, OPEN],
            Item::Continue | Item::PlayFriend => &[OPEN],
            _ => &[OTHER_COLUMN, OPEN],
        };
        [&[CHOOSE], row, &[SETTINGS, HELP, QUIT]].concat()
    }

    fn paste(&mut self, text: &str, _: &Context) -> Next {
        Next::open(Route::Friend(Some(text.into())))
    }

    fn enter(&mut self, context: &mut Context) {
        context.look_for_remote_games();
    }

    fn help(&self, context: &Context) -> Route {
        let rules = self.rules(context);
        Route::Help(
            rules,
            [rules.help(), vec![words::PHONE_HELP]].concat(),
            keys::in_a_game(rules.variant()),
        )
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let (items, row) = (Self::items(context), self.row(context));
        match action {
            Action::Scroll(step) => self.chosen = Some(items[scrolled(row, step, items.len())]),
            Action::Sideways(step) => return self.step(items[row], step, context),
            Action::Adjust(row, step) if row < items.len() => {
                return self.step(items[row], step, context);
            }
            Action::Select(row) => self.chosen = items.get(row).copied(),
            Action::Confirm => return self.open(items[row], context),
            Action::Open(row) if row < items.len() => return self.open(items[row], context),
            Action::Settings => return Next::open(Route::Settings),
            _ => {}
        }
        Next::Stay
    }
}
