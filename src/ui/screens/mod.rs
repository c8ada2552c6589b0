//! The look of each screen.

mod help;
mod history;
mod lessons;
mod menu;
mod play;
mod settings;
mod study;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, Finish};
use super::paint::{ink, pill};
use crate::app::screens::Screen;
use crate::app::{Action, Context};

/// From this size, a panel leaves enough of the screen beneath to be worth showing.
const BACKDROP_FROM: (u16, u16) = (110, 32);

/// Draws the last of the screens.
pub fn draw(canvas: &mut Canvas, area: Rect, screens: &[Screen], context: &Context) {
    let Some((top, beneath)) = screens.split_last() else { return };
    let has_room = area.width >= BACKDROP_FROM.0 && area.height >= BACKDROP_FROM.1;
    let is_panel = matches!(top, Screen::Settings(_) | Screen::Help(_));
    if is_panel && has_room && canvas.finish == Finish::Polished {
        draw(canvas, area, beneath, context);
        canvas.dim();
        canvas.hotspots.button(area, Action::Back);
    }
    match top {
        Screen::Menu(screen) => menu::draw(canvas, area, screen, context),
        Screen::Play(screen) => play::draw(canvas, area, screen, context),
        Screen::Settings(screen) => settings::draw(canvas, area, screen, context),
        Screen::Help(screen) => help::draw(canvas, area, screen),
        Screen::History(screen) => history::draw(canvas, area, screen, context),
        Screen::Review(screen) => study::review(canvas, area, screen),
        Screen::Retry(screen) => study::retry(canvas, area, screen, context),
        Screen::Setup(screen) => study::setup(canvas, area, screen),
        Screen::Analysis(screen) => study::analysis(canvas, area, screen, context),
        Screen::Lessons(screen) => lessons::list(canvas, area, screen, context),
        Screen::Practice(screen) => lessons::practice(canvas, area, screen),
    }
}

/// Starts a row of a list. Returns the room for its text, and the style to write it in.
fn list_row(canvas: &mut Canvas, area: Rect, is_chosen: bool) -> (Rect, Style) {
    let style = if is_chosen { pill(canvas.theme.accent) } else { ink(canvas.theme.text) };
    if is_chosen {
        canvas.left(area, &format!("{:1$}", "▸", usize::from(area.width)), style);
    }
    (Rect { x: area.x + 2, width: area.width.saturating_sub(3), ..area }, style)
}

/// Says, on the bottom edge of a panel, that its list goes on.
fn more(canvas: &mut Canvas, panel: Rect, has_earlier: bool, has_later: bool) {
    let edge = Rect::new(panel.x, panel.bottom() - 1, panel.width - 2, 1);
    let text = match (has_earlier, has_later) {
        (_, true) => " ↓ more ",
        (true, false) => " ↑ more ",
        (false, false) => return,
    };
    let taken = canvas.right(edge, text, ink(canvas.theme.muted));
    canvas.hotspots.button(taken, Action::Scroll(if has_later { 10 } else { -10 }));
}
