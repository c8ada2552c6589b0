//! The screens for studying a game or a position.

use mancala_tui::engine::Side;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::grading::Verdict;
use crate::app::screens::{Analysis, Retry, Review, Setup};
use crate::app::{Action, Context};
use crate::ui::canvas::{Canvas, below, centered, row, split};
use crate::ui::paint::ink;
use crate::ui::{board, chart, chrome, stage};

const PROGRESS_WIDTH: usize = 16;

pub fn review(canvas: &mut Canvas, area: Rect, review: &Review) {
    let aside = review.progress().map_or_else(|| legend(canvas), |share| progress(canvas, share));
    let mut body = chrome::header(canvas, area, "Review", review.game().rules(), aside);
    if body.height >= 15 {
        let height = (body.height / 5).clamp(5, 13) | 1;
        let gap = u16::from(body.height > 30);
        let top = Rect { height, ..below(body, gap) }.inner(Margin::new(1, 0));
        overview(canvas, centered(top, 150, height), review);
        body = below(body, gap + height);
    }
    stage::draw(canvas, body, &review.stage());
}

fn overview(canvas: &mut Canvas, area: Rect, review: &Review) {
    let beside = if area.width >= 70 { 32 } else { 0 };
    let (plot, rest) = split(area, area.width - beside);
    chart::draw(canvas, plot, review);
    let mut rest = split(rest, 2).1;
    for (side, summary) in Side::ALL.into_iter().zip(review.summaries()) {
        rest = canvas.paragraph(rest, &summary.join("\n"), ink(canvas.color_of(side)));
        rest = below(rest, u16::from(area.height >= 5));
    }
}

fn progress(canvas: &Canvas, share: f32) -> Line<'static> {
    let done = (share * PROGRESS_WIDTH as f32) as usize;
    Line::from_iter([
        Span::styled("Grading ", ink(canvas.theme.muted)),
        Span::styled("━".repeat(done), ink(canvas.theme.accent)),
        Span::styled("─".repeat(PROGRESS_WIDTH - done), ink(canvas.theme.muted)),
    ])
}

fn legend(canvas: &Canvas) -> Line<'static> {
    let verdicts = [Verdict::Blunder, Verdict::Mistake, Verdict::Slip];
    let entries = verdicts.map(|verdict| format!("{} {}", verdict.mark(), verdict.name()));
    Line::styled(entries.join("  "), ink(canvas.theme.muted))
}

pub fn retry(canvas: &mut Canvas, area: Rect, retry: &Retry, context: &Context) {
    let rules = retry.tabletop().game().rules();
    let body = chrome::header(canvas, area, "Try again", rules, Line::default());
    stage::with_moves(canvas, body, &retry.stage(context), retry.tabletop());
}

pub fn setup(canvas: &mut Canvas, area: Rect, setup: &Setup) {
    let rules = setup.rules_chosen();
    let body = chrome::header(canvas, area, "Analysis", rules, Line::default());
    let words = stage::draw(canvas, body, &setup.stage()).words;
    let line = centered(row(words, words.height.min(3) - 1), 56, 1);
    match setup.notation() {
        Some(field) => chrome::field(canvas, line, field),
        None if words.height >= 3 => {
            let text = canvas.center(line, &setup.text(), ink(canvas.theme.text));
            canvas.hotspots.button(text, Action::Notation);
        }
        None => {}
    }
}

pub fn analysis(canvas: &mut Canvas, area: Rect, analysis: &Analysis, context: &Context) {
    let (tabletop, game) = (analysis.tabletop(), analysis.tabletop().game());
    let notation = Line::styled(game.position().to_string(), ink(canvas.theme.muted));
    let body = chrome::header(canvas, area, "Analysis", game.rules(), notation);
    let layout = stage::with_moves(canvas, body, &analysis.stage(context), tabletop);
    if let Some(mover) = game.position().mover() {
        board::scores(canvas, &layout.board, mover, &analysis.scores());
    }
}
