//! The first screen.

use super::play::Opponent;
use super::{Controller, Help, History, Lessons, Next, Panel, Play, Screen, Setup, scrolled};
use crate::app::keys::{self, Binding};
use crate::app::words::{self, Cast};
use crate::app::{Action, Context, lesson};
use crate::config::Setting;
use crate::named::Named;

/// The row of the game stands above the one that Enter opens at first.
const FIRST_CHOSEN: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Game,
    Continue,
    PlayCpu,
    TwoPlayers,
    Lessons,
    Analysis,
    PastGames,
    Settings,
    HowToPlay,
    Quit,
}

impl Item {
    pub const COUNT: u16 = Self::Quit as u16 + 1;

    pub fn label(self, context: &Context) -> String {
        let label = match self {
            Self::Game => &format!("Game: ‹ {} ›", words::game(context.settings.rules.game)),
            Self::Continue => "Continue",
            Self::PlayCpu => "Play the CPU",
            Self::TwoPlayers => "Two players",
            Self::Lessons => "Lessons",
            Self::Analysis => "Analysis board",
            Self::PastGames => "Past games",
            Self::Settings => "Settings",
            Self::HowToPlay => "How to play",
            Self::Quit => "Quit",
        };
        label.to_string()
    }

    pub fn about(self, context: &Context) -> String {
        let settings = &context.settings;
        let rules = settings.rules;
        match (self, &context.unfinished) {
            (Self::Continue, Some((saved, _))) => {
                let score = words::score(&Cast::of(&saved.players), &saved.position);
                format!("{score} · {}", words::rules_briefly(saved))
            }
            (Self::Game, _) => words::about_game(rules.game).into(),
            (Self::Continue, None) => String::new(),
            (Self::PlayCpu, _) => {
                format!("Level: {} · {}", settings.cpu.level().name(), words::rules(rules))
            }
            (Self::TwoPlayers, _) => {
                format!("One keyboard · names in Settings · {}", words::rules_briefly(rules))
            }
            (Self::Lessons, _) => {
                let (done, count) = (lesson::count_done(context), lesson::all().len());
                format!("Learn by playing · {done} of {count} done")
            }
            (Self::Analysis, _) => "Set up any position and see what each pit is worth".into(),
            (Self::PastGames, _) => "Continue, replay or review a game, and see your record".into(),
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
        let always = [PlayCpu, TwoPlayers, Lessons, Analysis, PastGames, Settings, HowToPlay, Quit];
        [Game]
            .into_iter()
            .chain(context.unfinished.iter().map(|_| Continue))
            .chain(always)
            .collect()
    }

    pub fn row(&self, context: &Context) -> usize {
        Self::items(context)
            .iter()
            .position(|item| Some(*item) == self.chosen)
            .unwrap_or(FIRST_CHOSEN)
    }

    /// Whether to point a newcomer to the lessons.
    pub fn suggests_lessons(context: &Context) -> bool {
        context.is_first_launch && context.lessons_done.is_empty()
    }

    fn change_game(&mut self, step: isize, context: &mut Context) -> Next {
        context.settings.rules.game = context.settings.rules.game.cycled(step);
        context.save_settings(&[Setting::GAME]);
        self.chosen = Some(Item::Game);
        Next::Stay
    }

    fn open(&mut self, item: Item, context: &mut Context) -> Next {
        let screen = match item {
            Item::Game => return self.change_game(1, context),
            Item::Continue => {
                let Some((saved, ticket)) = context.unfinished.clone() else { return Next::Stay };
                Screen::Play(Play::continuing(&saved, ticket, context))
            }
            Item::PlayCpu => Screen::Play(Play::new(Opponent::Cpu, context)),
            Item::TwoPlayers => Screen::Play(Play::new(Opponent::Friend, context)),
            Item::Lessons => Screen::Lessons(Lessons::default()),
            Item::Analysis => match context.notebooks.iter().find(|it| it.origin.is_none()) {
                Some(kept) => Screen::Analysis(super::Analysis::resuming(kept.clone())),
                None => Screen::Setup(Setup::new(context)),
            },
            Item::PastGames => Screen::History(History::default()),
            Item::Settings => Screen::Settings(Panel::everything()),
            Item::HowToPlay => Screen::Help(Help::about(self, context)),
            Item::Quit => return Next::Quit,
        };
        // Coming back from a game, Enter leads straight into it again.
        self.chosen = Some(item).filter(|_| !matches!(screen, Screen::Play(_)));
        Next::open(screen)
    }
}

impl Controller for Menu {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let row: &[_] =
            if self.chosen == Some(Item::Game) { &[CHANGE_GAME, TOGGLE] } else { &[OPEN] };
        [&[CHOOSE], row, &[SETTINGS, HELP, QUIT]].concat()
    }

    fn bindings_to_explain(&self, context: &Context) -> Vec<Binding> {
        Play::usual_bindings(context.settings.rules.game)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let (items, row) = (Self::items(context), self.row(context));
        match action {
            Action::Scroll(step) => self.chosen = Some(items[scrolled(row, step, items.len())]),
            Action::Sideways(step) if items[row] == Item::Game => {
                return self.change_game(step, context);
            }
            Action::Select(row) => self.chosen = items.get(row).copied(),
            Action::Confirm => return self.open(items[row], context),
            Action::Open(row) if row < items.len() => return self.open(items[row], context),
            Action::Settings => return Next::open(Screen::Settings(Panel::everything())),
            _ => {}
        }
        Next::Stay
    }
}
