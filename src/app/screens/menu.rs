//! The first screen.

use super::play::Opponent;
use super::{Controller, Help, History, Lessons, Next, Panel, Play, Screen, Setup, scrolled};
use crate::app::keys::{self, Binding};
use crate::app::words::{self, Cast};
use crate::app::{Action, Context, lesson};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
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

    pub fn label(self) -> &'static str {
        match self {
            Self::Continue => "Continue",
            Self::PlayCpu => "Play the CPU",
            Self::TwoPlayers => "Two players",
            Self::Lessons => "Lessons",
            Self::Analysis => "Analysis board",
            Self::PastGames => "Past games",
            Self::Settings => "Settings",
            Self::HowToPlay => "How to play",
            Self::Quit => "Quit",
        }
    }

    pub fn about(self, context: &Context) -> String {
        let settings = &context.settings;
        let rules = settings.rules.rules();
        match (self, &context.unfinished) {
            (Self::Continue, Some((saved, _))) => {
                let score = words::score(&Cast::of(&saved.players), &saved.position);
                format!("{score} · {}", words::rules_briefly(saved.rules))
            }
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
    /// The first item until the user moves, so that Continue is chosen as soon as it appears.
    chosen: Option<Item>,
}

impl Menu {
    pub fn items(context: &Context) -> Vec<Item> {
        use Item::*;
        let always = [PlayCpu, TwoPlayers, Lessons, Analysis, PastGames, Settings, HowToPlay, Quit];
        context.unfinished.iter().map(|_| Continue).chain(always).collect()
    }

    pub fn row(&self, context: &Context) -> usize {
        Self::items(context).iter().position(|item| Some(*item) == self.chosen).unwrap_or(0)
    }

    /// Whether to point a newcomer to the lessons.
    pub fn suggests_lessons(context: &Context) -> bool {
        context.is_first_launch && context.lessons_done.is_empty()
    }

    fn open(&mut self, item: Item, context: &mut Context) -> Next {
        let screen = match item {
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
        vec![keys::CHOOSE, keys::OPEN, keys::SETTINGS, keys::HELP, keys::QUIT]
    }

    fn bindings_to_explain(&self, _: &Context) -> Vec<Binding> {
        Play::usual_bindings()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let (items, row) = (Self::items(context), self.row(context));
        match action {
            Action::Scroll(step) => self.chosen = Some(items[scrolled(row, step, items.len())]),
            Action::Select(row) => self.chosen = items.get(row).copied(),
            Action::Confirm => return self.open(items[row], context),
            Action::Open(row) if row < items.len() => return self.open(items[row], context),
            Action::Settings => return Next::open(Screen::Settings(Panel::everything())),
            _ => {}
        }
        Next::Stay
    }
}
