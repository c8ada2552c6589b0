//! A game in progress, and the cards that lie over its board.

use mancala_tui::engine::{Place, Side};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::app::Context;
use crate::app::keys;
use crate::app::screens::Play;
use crate::app::tabletop::Stage;
use crate::app::words::{self, Cast};
use crate::outcome::Outcome;
use crate::text::counted;
use crate::ui::board::Geometry;
use crate::ui::canvas::{Canvas, Finish, below, centered, row, split};
use crate::ui::paint::{bold, ink};
use crate::ui::{chrome, font, stage};

pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play, context: &Context) {
    let (stage, rules) = (play.stage(context), play.tabletop().game().rules());
    let names = [stage.cast.name(Side::South).to_owned(), words::opponent(play.players())];
    let score = score(canvas, &stage, names);
    let body = chrome::header(canvas, area, "Mancala", rules, score);
    let layout = stage::with_moves(canvas, body, &stage, play.tabletop());
    if play.is_over() {
        end_card(canvas, &layout.board, play, context);
    } else if play.offers_restart(context) {
        restart_card(canvas, body, context);
    }
}

/// The stores as the stones show them, which lags the game during an animation.
fn score(canvas: &Canvas, stage: &Stage, names: [String; 2]) -> Line<'static> {
    let [south, north] = Side::ALL.map(|side| {
        let banked = stage.scene.tray.stones(Place::Store(side)).len();
        Span::styled(words::figure(&names[side as usize], banked), bold(canvas.color_of(side)))
    });
    Line::from_iter([south, Span::styled(" · ", ink(canvas.theme.muted)), north])
}

fn end_card(canvas: &mut Canvas, board: &Geometry, play: &Play, context: &Context) {
    let (cast, position) = (Cast::of(play.players()), play.tabletop().position());
    let room = board.pits(Side::North).union(board.pits(Side::South));
    let has_figures = canvas.finish != Finish::Lined && room.height >= 12;
    let card = centered(room, 46, if has_figures { 12 } else { 6 });
    let Some(outcome) = Outcome::of(position) else { return };
    let color =
        if let Outcome::Won(side) = outcome { canvas.color_of(side) } else { canvas.theme.accent };
    let inside = canvas.panel(card, "", color);
    canvas.center(inside, &words::result(&cast, outcome), bold(color));

    let mut rest = below(inside, 1);
    if has_figures {
        let halves = split(rest, rest.width / 2);
        for (side, half) in [(Side::South, halves.0), (Side::North, halves.1)] {
            let (color, panel) = (canvas.color_of(side), canvas.theme.panel);
            let figures = Rect { height: font::HEIGHT, ..half };
            font::write(canvas, figures, &position.store(side).to_string(), color, panel);
            canvas.center(row(half, font::HEIGHT), cast.name(side), ink(color));
        }
        canvas.center(row(rest, 2), "–", ink(canvas.theme.muted));
        rest = below(rest, font::HEIGHT + 2);
    } else {
        canvas.center(rest, &words::score(&cast, position), ink(canvas.theme.text));
        rest = below(rest, 1);
    }
    canvas.center(rest, &tally(play, &cast, context), ink(canvas.theme.text));
    chrome::key_row(canvas, row(rest, rest.height - 1), &[keys::REMATCH, keys::REVIEW, keys::UNDO]);
}

fn tally(play: &Play, cast: &Cast, context: &Context) -> String {
    let tally = play.tally(context);
    let wins = Side::ALL.map(|side| words::figure(cast.name(side), tally.wins[side as usize]));
    let draws = (tally.draws > 0).then(|| format!(", {}", counted(tally.draws, "draw")));
    format!("Games: {}{}", wins.join(", "), draws.unwrap_or_default())
}

fn restart_card(canvas: &mut Canvas, area: Rect, context: &Context) {
    canvas.hotspots.cover(area);
    let inside = canvas.panel(centered(area, 56, 9), "New rules", canvas.theme.accent);
    let wanted = context.settings.rules;
    let start = if wanted.shuffled { ", shuffled" } else { "" };
    let rules =
        format!("{} · {}{start}", words::rules(wanted.rules()), counted(wanted.stones, "stone"));
    let rest = canvas.paragraph(inside, &rules, bold(canvas.theme.text));
    let text = "A game keeps the rules that it began with. The new ones can start now or wait.";
    canvas.paragraph(below(rest, 1), text, ink(canvas.theme.text));
    chrome::key_row(canvas, row(inside, inside.height - 1), &[keys::RESTART, keys::KEEP_PLAYING]);
}
