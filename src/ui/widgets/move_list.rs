//! The latest turns, each with the stones that it banked.

use mancala_tui::engine::Sowing;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::widgets::{Row, Table};

use super::card::Card;
use super::prose::fitted;
use crate::app::words::{self, Cast};
use crate::outcome::banked;
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Look;
use crate::ui::paint::ink;

pub struct MoveList<'a> {
    pub sowings: &'a [Sowing],
    pub cast: &'a Cast,
    pub look: &'a Look,
}

impl StatefulWidget for MoveList<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let (look, inside) = (self.look, Card::inner(area));
        Card::new("Moves", look).render(area, buf, hotspots);
        let turns: Vec<_> = self.sowings.chunk_by(|a, b| a.side == b.side).collect();
        if turns.is_empty() {
            return Line::styled("None yet", look.quiet()).render(inside, buf);
        }
        let rows = turns[turns.len().saturating_sub(inside.height.into())..].iter().map(|turn| {
            let gain = Some(banked(turn)).filter(|&gain| gain > 0).map(|gain| format!("+{gain}"));
            Row::new([
                fitted(self.cast.name(turn[0].side), 8, ink(look.side(turn[0].side))).into(),
                fitted(&words::chain(turn.iter().map(|it| it.pit)), 6, look.plain()).into(),
                Line::styled(gain.unwrap_or_default(), look.quiet()).right_aligned(),
            ])
        });
        Widget::render(
            Table::new(rows, [Length(10), Fill(1), Length(4)]).column_spacing(0),
            inside,
            buf,
        );
    }
}
