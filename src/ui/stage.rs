//! A board with its banner and its words, laid out in the room there is.

use mancala_tui::engine::{Side, Sowing};
use ratatui::layout::{Margin, Rect};

use super::board::{self, Geometry, Scale, Tier};
use super::canvas::{Canvas, below, centered, row, split, width, wrapped};
use super::paint::{bold, ink, pill};
use crate::app::tabletop::{Stage, Tabletop, Tone};
use crate::app::words::{self, Cast};

const MOVE_LIST_WIDTH: u16 = 24;
/// Narrower than this, the board needs every column.
const MOVE_LIST_FROM: u16 = 110;

/// The rows that the banners and the words need around a board.
fn surround(scale: Scale) -> u16 {
    match scale.tier {
        Tier::Roomy => 5,
        Tier::Snug => 4,
        Tier::Compact => 3,
    }
}

pub struct Layout {
    pub board: Geometry,
    /// The rows for words, below the banner.
    pub words: Rect,
}

/// With the move list beside it, if there is room.
pub fn with_moves(canvas: &mut Canvas, area: Rect, stage: &Stage, tabletop: &Tabletop) -> Layout {
    if area.width < MOVE_LIST_FROM {
        return draw(canvas, area, stage);
    }
    let beside = MOVE_LIST_WIDTH + 2;
    let board_width = largest_scale(split(area, area.width - beside - 2).0).size().width;
    let both = centered(area, board_width + beside, area.height);
    let (left, right) = split(both, board_width);
    let layout = draw(canvas, left, stage);
    let Rect { y, height, .. } = layout.board.area;
    let list = Rect { y, height, ..split(right, 2).1 };
    move_list(canvas, list, tabletop.sowings_begun(), &stage.cast);
    layout
}

fn largest_scale(area: Rect) -> Scale {
    let fits = |scale: &Scale| {
        scale.size().width <= area.width && scale.size().height + surround(*scale) <= area.height
    };
    Scale::all().find(fits).or(Scale::all().last()).expect("there are scales")
}

pub fn draw(canvas: &mut Canvas, area: Rect, stage: &Stage) -> Layout {
    let scale = largest_scale(area);
    let size = scale.size();
    let spare = area.height.saturating_sub(size.height + surround(scale));
    let has_upper_banner = scale.tier == Tier::Roomy || spare > 0;
    let gap = u16::from(spare >= 5);
    let above = u16::from(has_upper_banner) + gap;
    let block =
        centered(area, area.width, above + size.height + 2 * gap + 1 + 3 + u16::from(spare > 1));

    let board = below(centered(block, size.width, block.height), above);
    let board = Geometry { scale, area: Rect { height: size.height, ..board } };
    board::draw(canvas, &board, &stage.scene, &stage.cast);

    let lower_banner = above + size.height + gap;
    let is_up = has_upper_banner && stage.scene.active == Some(Side::North);
    banner(canvas, row(block, if is_up { 0 } else { lower_banner }), &board, stage, is_up);
    let words = below(block, lower_banner + 1 + gap);
    let words = words.inner(Margin::new(u16::from(area.width > 60), 0));
    say(canvas, words, &stage.lines);
    Layout { board, words }
}

/// A bar in the mover's colour, along their row.
fn banner(canvas: &mut Canvas, area: Rect, board: &Geometry, stage: &Stage, is_up: bool) {
    let Some(side) = stage.scene.active else {
        canvas.center(area, &stage.banner, bold(canvas.theme.accent));
        return;
    };
    let text = match (side, is_up) {
        (Side::North, true) => format!("▼ {} ▼", stage.banner),
        (Side::North, false) => stage.banner.clone(),
        (Side::South, _) => format!("▲ {} ▲", stage.banner),
    };
    let bar = centered(area, board.pits(side).width.max(width(&text) + 2), 1);
    let style = pill(canvas.color_of(side));
    canvas.left(bar, &" ".repeat(bar.width.into()), style);
    canvas.center(bar, &text, style);
}

/// Later lines get room first, and quiet ones last.
fn say(canvas: &mut Canvas, area: Rect, lines: &[(Tone, String)]) {
    let mut by_importance: Vec<_> = (0..lines.len()).rev().collect();
    by_importance.sort_by_key(|&index| lines[index].0 == Tone::Quiet);
    let (mut paragraphs, mut room) = (vec![Vec::new(); lines.len()], area);
    for index in by_importance {
        paragraphs[index] = balanced(&lines[index].1, room);
        room = below(room, paragraphs[index].len() as u16);
    }
    let tones = lines.iter().map(|(tone, _)| tone);
    let rows =
        tones.zip(&paragraphs).flat_map(|(tone, it)| it.iter().map(move |line| (tone, line)));
    for ((tone, line), row) in rows.zip(area.rows()) {
        canvas.center(row, line, canvas.style_of(*tone));
    }
}

/// Centred text looks best in lines of about one length.
fn balanced(text: &str, area: Rect) -> Vec<String> {
    let lines = wrapped(text, area);
    let even_width = width(text) / lines.len().max(1) as u16 + 8;
    let even = wrapped(text, Rect { width: even_width.min(area.width), height: u16::MAX, ..area });
    if even.len() == lines.len() { even } else { lines }
}

/// The latest turns, each with the stones that it banked.
fn move_list(canvas: &mut Canvas, area: Rect, sowings: &[Sowing], cast: &Cast) {
    let inside = canvas.panel(area, "Moves", canvas.theme.muted);
    let turns: Vec<_> = sowings.chunk_by(|a, b| a.side == b.side).collect();
    if turns.is_empty() {
        canvas.left(inside, "None yet", ink(canvas.theme.muted));
    }
    let hidden = turns.len().saturating_sub(inside.height.into());
    for (turn, row) in turns[hidden..].iter().zip(inside.rows()) {
        let (name, rest) = split(row, 10);
        let (pits, gain) = split(rest, rest.width - 4);
        let side = turn[0].side;
        canvas.left(split(name, 8).0, cast.name(side), ink(canvas.color_of(side)));
        canvas.left(pits, &words::chain(turn.iter().map(|it| it.pit)), ink(canvas.theme.text));
        if let banked @ 1.. = crate::outcome::banked(turn) {
            canvas.right(gain, &format!("+{banked}"), ink(canvas.theme.muted));
        }
    }
}
