//! The list of lessons, and a lesson being played.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::list_row;
use crate::app::screens::{Lessons, Practice};
use crate::app::{Action, Context, lesson};
use crate::ui::canvas::{Canvas, below, centered, split};
use crate::ui::paint::ink;
use crate::ui::{chrome, stage};

pub fn list(canvas: &mut Canvas, area: Rect, screen: &Lessons, context: &Context) {
    let lessons = lesson::all();
    let count = lessons.len() as u16;
    let title = format!("Lessons: {} of {count} done", lesson::count_done(context));
    let inside = canvas.panel(centered(area, 64, count + 8), &title, canvas.theme.muted);
    let inside = below(inside, u16::from(inside.height > count + 4));
    for (index, (lesson, line)) in lessons.iter().zip(inside.rows()).enumerate() {
        let is_chosen = index == screen.chosen();
        let (room, style) = list_row(canvas, line, is_chosen);
        let quiet = |color| if is_chosen { style } else { ink(color) };
        let (name, rest) = split(room, 21);
        canvas.left(name, &format!("{}. {}", index + 1, lesson.title), style);
        if rest.width > 32 {
            canvas.left(rest, &lesson.aim, quiet(canvas.theme.muted));
        }
        if lesson.is_done(context) {
            canvas.right(rest, "✓ done", quiet(canvas.theme.south));
        }
        canvas.hotspots.add(line, Some(Action::Open(index)), Some(Action::Select(index)));
    }
    let intro = &lessons[screen.chosen()].intro;
    canvas.paragraph(below(inside, count + 1), intro, ink(canvas.theme.muted));
}

pub fn practice(canvas: &mut Canvas, area: Rect, practice: &Practice) {
    let rules = practice.tabletop().game().rules();
    let body = chrome::header(canvas, area, &practice.title(), rules, Line::default());
    stage::draw(canvas, body, &practice.stage());
}
