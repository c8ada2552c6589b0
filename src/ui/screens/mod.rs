//! The look of each screen.

mod analysis;
mod exercise;
mod friend;
mod help;
mod lessons;
mod menu;
mod past_games;
mod phone;
mod play;
mod progress;
mod puzzles;
mod review;
mod settings;
mod setup;

use ratatui::prelude::*;

use self::play::GamePane;
use super::look::{Finish, Look};
use super::paint::FOCUS;
use super::state::UiState;
use crate::app::screens::Screen;
use crate::app::{Action, Context};
use crate::settings::Rgb;

/// From this size, a panel leaves enough of the screen beneath to be worth showing.
const BACKDROP_FROM: Size = Size::new(110, 32);

/// One of the app's screens as a widget. Each file beside this one implements it for one screen.
pub struct View<'a, S> {
    pub screen: &'a S,
    pub context: &'a Context,
    pub look: &'a Look,
}

/// The last of the screens. If that is a panel, a board beneath shows dimly around it, unless it
/// is a true picture.
pub struct Stack<'a> {
    pub screens: &'a [Screen],
    pub context: &'a Context,
    pub look: &'a Look,
}

impl StatefulWidget for Stack<'_> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screens, context, look } = self;
        let Some((top, beneath)) = screens.split_last() else { return };
        let has_room = area.width >= BACKDROP_FROM.width && area.height >= BACKDROP_FROM.height;
        let is_panel = matches!(top, Screen::Settings(_) | Screen::Help(_));
        // Parts of the menu's title would poke out around the panel.
        let is_over_a_board = beneath.last().is_some_and(|it| it.controller().board().is_some());
        if is_panel
            && is_over_a_board
            && has_room
            && look.finish == Finish::Polished
            && look.cell.is_none()
        {
            Self { screens: beneath, ..self }.render(area, buf, state);
            dim(buf, look);

            state.hotspots.button(area, Action::Back);
        }
        match top {
            Screen::Menu(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Play(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::LivePlay(screen) => GamePane { screen, context, look }.render(area, buf, state),
            Screen::MessagePlay(screen) => {
                GamePane { screen, context, look }.render(area, buf, state)
            }
            Screen::Settings(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Help(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::PastGames(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Review(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Setup(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Analysis(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::FriendMenu(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Phone(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::PhoneGame(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Lessons(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Puzzles(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Exercise(screen) => View { screen, context, look }.render(area, buf, state),
            Screen::Progress(screen) => View { screen, context, look }.render(area, buf, state),
        }
    }
}

fn dim(buf: &mut Buffer, look: &Look) {
    let fade = |color| Rgb::of(color).mix(look.theme.background, 0.6).into();
    for cell in &mut buf.content {
        cell.fg = fade(cell.fg);
        cell.bg = fade(cell.bg);
        cell.modifier.remove(FOCUS);
    }
}
