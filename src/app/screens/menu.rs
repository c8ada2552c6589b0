//! The first screen, and its page of rarer things.

mod next_step;

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

use self::next_step::NextStep;
use super::controller::{Controller, scrolled};
use super::route::{Draft, Next, Page, Pasted, Route, Topic};
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::events::Scan;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, StudyAction};
use crate::app::new_game::{self, Opponent};
use crate::app::open_study::OpenStudy;
use crate::game::{self, CpuLevel, Kind, Rival};
use crate::progress::{GUIDED, Source};
use crate::settings::{CpuSettings, Setting};
use crate::storage::{Entry, Shelf};
use crate::text::named::Named;
use crate::{friend, words};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    NextStep,
    PlayCpu,
    TwoPlayers,
    Game,
    Lessons,
    Puzzles,
    Phone,
    Settings,
    More,
    PlayFriend,
    Progress,
    PastGames,
    /// These two share a row.
    Analysis,
    Studies,
    HowToPlay,
    Quit,
}

/// What a row of the menu shows.
pub struct Row {
    pub label: &'static str,
    /// Beside the label.
    pub text: String,
    /// Whether the arrows change that text.
    pub has_arrows: bool,
}

impl Item {
    pub const FRONT: [Self; 9] = [
        Self::NextStep,
        Self::PlayCpu,
        Self::TwoPlayers,
        Self::Game,
        Self::Lessons,
        Self::Puzzles,
        Self::Phone,
        Self::Settings,
        Self::More,
    ];

    pub fn row(self, context: &Context) -> Row {
        let is_due = |it: &&Entry| it.saved.position.mover() == Some(it.saved.seats.viewer());
        let due = context.disk.games_by_message().filter(is_due).count();
        let kind = Kind::of(context.settings.rules.ruleset());
        let (label, text) = match self {
            Self::NextStep => NextStep::find(context).map(NextStep::words).unwrap_or_default(),
            Self::PlayCpu => ("Play the CPU", chosen_rival(kind, context)),
            Self::TwoPlayers => ("Two players", String::new()),
            Self::Game => ("Game", kind.title().into()),
            Self::Lessons => ("Lessons", String::new()),
            Self::Puzzles => ("Puzzles", String::new()),
            Self::Phone => ("Copy from my phone", String::new()),
            Self::Settings => ("Settings", String::new()),
            Self::More if due > 0 => ("More", format!("your turn with a friend: {due}")),
            Self::More => ("More", String::new()),
            Self::PlayFriend if due > 0 => ("Play a friend", format!("your turn in {due}")),
            Self::PlayFriend => ("Play a friend", "live, or by message".into()),
            Self::Progress => ("Progress", String::new()),
            Self::PastGames => ("Past games", String::new()),
            Self::Analysis => ("Analysis board", "any position".into()),
            Self::Studies => ("Analysis board", "your studies".into()),
            Self::HowToPlay => ("How to play", String::new()),
            Self::Quit => ("Quit", String::new()),
        };
        let has_arrows =
            matches!(self, Self::PlayCpu | Self::Game | Self::Analysis | Self::Studies);
        Row { label, text, has_arrows }
    }

    pub fn about(self, context: &Context) -> String {
        let rules = context.settings.rules;
        let fair = if rules.starts_fair() { " · fair start" } else { "" };
        let text = match self {
            Self::NextStep => {
                &NextStep::find(context).map(|it| it.about(context)).unwrap_or_default()
            }
            Self::PlayCpu => &context.settings.about_rival(),
            Self::TwoPlayers => &format!(
                "Take turns at this keyboard · {}{fair}",
                words::rules_briefly(rules.ruleset())
            ),
            Self::Game => Kind::of(rules.ruleset()).about(),
            Self::Lessons => {
                let (done, all) = context.progress.lessons_done_in(rules.ruleset());
                &format!("A guided game, the rules, and how to play well · {done} of {all} done")
            }
            Self::Puzzles => "Find the one right move, with a new puzzle every day",
            Self::Phone => "Copy a GamePigeon board from your phone, and get its best turn",
            Self::Settings => "Simple mode, Capture mode, Harder CPU, For a child and more",
            Self::More => "Friends from afar, progress, past games and analysis",
            Self::PlayFriend => "Someone who is somewhere else",
            Self::Progress => "The rivals that you have beaten, and which ideas to practise",
            Self::PastGames => "Continue, replay or review a game",
            Self::Analysis => "Solve any position, and try out lines",
            Self::Studies => "What you have worked out on the analysis board",
            Self::HowToPlay => "The rules in force, and the keys",
            Self::Quit => "Games are saved after every move",
        };
        text.into()
    }

    /// Whose portrait goes with it.
    pub fn rival(self, context: &Context) -> Option<Level> {
        match (self, NextStep::find(context), context.settings.cpu.level()) {
            (Self::NextStep, Some(NextStep::Rival(level) | NextStep::Lesson(_, level)), _)
            | (Self::PlayCpu, _, CpuLevel::Fixed(level)) => Some(level),
            (Self::NextStep, Some(NextStep::Guided), _) => Some(new_game::GUIDE),
            (Self::NextStep, Some(NextStep::Continue), _) => {
                context.disk.unfinished.as_ref()?.0.seats.rival()
            }
            _ => None,
        }
    }
}

fn chosen_rival(kind: Kind, context: &Context) -> String {
    let CpuLevel::Fixed(level) = context.settings.cpu.level() else {
        return CpuLevel::Adaptive.name().into();
    };
    let stars = context.progress.results.as_ref().map_or("", |it| it.stars(kind, level));
    format!("{} {stars}", Rival::of(level).label()).trim_end().into()
}

#[derive(Default)]
pub struct Menu {
    /// The first row until the user moves, so that the next step is chosen as soon as it appears.
    pub chosen: Option<Item>,
    /// As the analysis board left it.
    study: Option<OpenStudy>,
}

impl Menu {
    fn is_at_front(&self) -> bool {
        self.chosen.is_none_or(|item| Item::FRONT.contains(&item))
    }

    /// The items of the page that is open.
    pub fn items(&self, context: &Context) -> Vec<Item> {
        use Item::*;
        if self.is_at_front() {
            return Item::FRONT[usize::from(self::NextStep::find(context).is_none())..].into();
        }
        let analysis = if self.chosen == Some(Studies) { Studies } else { Analysis };
        vec![PlayFriend, Progress, PastGames, analysis, HowToPlay, Quit]
    }

    pub fn row(&self, context: &Context) -> usize {
        self.items(context).iter().position(|item| Some(*item) == self.chosen).unwrap_or(0)
    }

    /// Changes the row's value.
    fn step(&mut self, item: Item, step: isize, context: &mut Context) -> Next {
        self.chosen = Some(item);
        let settings = &mut context.settings;
        match item {
            Item::Game => {
                settings.step_kind(step);
                context.setting_changed(Setting::Game);
            }
            Item::PlayCpu => {
                settings.cpu = CpuSettings::at(settings.cpu.level().cycled(step));
                context.setting_changed(Setting::Level);
            }
            Item::Analysis => self.chosen = Some(Item::Studies),
            Item::Studies => self.chosen = Some(Item::Analysis),
            _ => {}
        }
        Next::Stay
    }

    fn open(&mut self, item: Item, context: &mut Context) -> Next {
        let route = match item {
            Item::NextStep => {
                let Some(route) = take_next_step(context) else { return Next::Stay };
                route
            }
            Item::PlayCpu => Route::NewGame(Opponent::Cpu),
            Item::TwoPlayers => Route::NewGame(Opponent::Person),
            Item::Game => return self.step(item, 1, context),
            Item::Lessons => Route::Lessons,
            Item::Puzzles => Route::Puzzles,
            Item::Phone => Route::Phone,
            Item::Settings => Route::Settings(Page::All { two_players: false }),
            Item::More => {
                self.chosen = Some(Item::PlayFriend);
                return Next::Stay;
            }
            Item::PlayFriend => Route::FriendMenu(Pasted::Nothing),
            Item::Progress => Route::Progress,
            Item::PastGames => Route::Shelf(Shelf::Games),
            Item::Analysis => self.study.take().map(Route::Analysis).unwrap_or_else(|| {
                let start = new_game::start(Side::South, context);
                Route::Setup(Draft::new(context.settings.rules.ruleset().game(start)))
            }),
            Item::Studies => {
                // The list may open or delete its file, which must not have two owners.
                self.study = None;
                Route::Shelf(Shelf::Studies)
            }
            Item::HowToPlay => self.help(context),
            Item::Quit => return Next::Quit,
        };
        // Coming back from a game, Enter leads straight to what is next.
        let is_done_with =
            route.is_to_a_game() || matches!(item, Item::NextStep | Item::PlayFriend);
        self.chosen = if is_done_with { None } else { Some(item) };
        Next::open(route)
    }
}

fn take_next_step(context: &mut Context) -> Option<Route> {
    Some(match NextStep::find(context)? {
        NextStep::Continue => {
            let (saved, id) = context.disk.unfinished.clone()?;
            Route::Game(CurrentGame::resumed(&saved, id).into())
        }
        NextStep::Guided => Route::GuidedGame,
        NextStep::Rival(level) => {
            context.settings.cpu = CpuSettings::at(level);
            context.setting_changed(Setting::Level);
            Route::NewGame(Opponent::Cpu)
        }
        NextStep::Lesson(lesson, _) => Route::Exercise(Topic::Lesson(lesson)),
        NextStep::Mistakes(_) => {
            let puzzle = Source::Mistakes.next(None, context.progress.achievements.as_ref()?, 0)?;
            Route::Exercise(Topic::Puzzle(Source::Mistakes, puzzle))
        }
    })
}

impl Controller for Menu {
    fn bindings(&self, context: &Context) -> Vec<Binding> {
        use keys::*;
        let is_guided = matches!(NextStep::find(context), Some(NextStep::Guided));
        let row: &[_] = match self.items(context)[self.row(context)] {
            Item::NextStep if is_guided => &[OPEN, DECLINE_GUIDE],
            Item::Game => &[CHANGE_GAME, TOGGLE],
            Item::PlayCpu => &[CHANGE_LEVEL, OPEN],
            Item::Analysis | Item::Studies => &[CHANGE, OPEN],
            _ => &[OPEN],
        };
        let back = (!self.is_at_front()).then_some(BACK);
        [&[CHOOSE], row, &[SETTINGS, HELP], back.as_slice(), &[QUIT]].concat()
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
        context.want_notes();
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
        let items = self.items(context);
        let row = self.row(context);
        match action {
            Action::Back => self.chosen = None,
            Action::Scroll(step) => self.chosen = Some(items[scrolled(row, step, items.len())]),
            Action::Sideways(step) => return self.step(items[row], step, context),
            Action::Adjust(row, step) if row < items.len() => {
                return self.step(items[row], step, context);
            }
            Action::Select(row) if row < items.len() => self.chosen = Some(items[row]),
            Action::Confirm => return self.open(items[row], context),
            Action::Open(row) if row < items.len() => return self.open(items[row], context),
            Action::Study(StudyAction::DeclineGuide) => context.mark_done(GUIDED),
            Action::Settings => {
                return Next::open(Route::Settings(Page::All { two_players: false }));
            }
            _ => {}
        }
        Next::Stay
    }
}
