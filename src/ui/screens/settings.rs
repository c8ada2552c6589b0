//! The settings panel.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::Flex;
use ratatui::prelude::*;
use ratatui::widgets::{Cell, Row};

use super::View;
use crate::app::screens::Panel;
use crate::app::{Action, Field};
use crate::settings::{Setting, Settings};
use crate::text::width;
use crate::ui::board::{BoardWidget, Medium, Scale};
use crate::ui::hotspots::Hotspots;
use crate::ui::look::Tone;
use crate::ui::state::UiState;
use crate::ui::widgets::{Captions, Card, Choices, Prose, TextField};

const LABEL_WIDTH: u16 = 13;
/// From this width the explanation and the sample board stand beside the list.
const WIDE: u16 = 76;
const LARGEST: Size = Size::new(124, 27);
const LEAST_EXPLANATION: u16 = 4;
const CAPTION_HEIGHT: u16 = 3;

#[derive(Clone, Copy)]
enum Item {
    Heading(&'static str),
    /// Empty for a gap.
    Note(&'static str),
    /// With its place among the settings.
    Setting(usize, Setting),
}

impl StatefulWidget for View<'_, Panel> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: panel, context, look } = self;
        if let Some(field) = panel.question_of_name() {
            return self.render_question_of_name(field, area, buf, &mut state.hotspots);
        }
        let is_wide = area.width >= WIDE;
        let card =
            area.centered(Max(if is_wide { LARGEST.width } else { 56 }), Max(LARGEST.height));
        Card::new(panel.title(), look).render(card, buf, &mut state.hotspots);
        let is_roomy = card.width >= 100 && card.height == LARGEST.height;
        let inside = card.inner(if is_roomy { Margin::new(2, 2) } else { Margin::new(1, 1) });
        let layout = match (is_wide, is_roomy) {
            (true, true) => Layout::horizontal([Length(36), Fill(1)]).spacing(3),
            (true, false) => Layout::horizontal([Length(32), Fill(1)]).spacing(1),
            (false, _) => Layout::vertical([Fill(1), Length(3)]),
        };
        let [list, beside] = inside.layout(&layout);
        let settings = panel.settings(context);
        let choices = self.render_list(&settings, list, buf, &mut state.hotspots);
        choices.more(list).render(card, buf, &mut state.hotspots);

        let about = panel.chosen.about(&settings, panel.two_players());
        let warning = panel.warning(context).map(|text| Prose::new(text, look.tone(Tone::Warning)));
        if !is_wide {
            return warning.unwrap_or(Prose::new(about, look.quiet())).render(beside, buf);
        }
        let title = Prose::new(panel.chosen.label(), look.heading());
        let paragraphs = [title, Prose::new(about, look.plain())].into_iter().chain(warning);
        let rest = Prose::stack(paragraphs, 0, beside.inner(Margin::new(1, 0)), buf);
        // The board stays where it is while the explanations come and go.
        let height = rest.height.min(beside.height.saturating_sub(LEAST_EXPLANATION));
        self.render_example(Rect { y: rest.bottom() - height, height, ..beside }, buf, state);
    }
}

/// The columns that a long value borrows from a short label.
fn overhang(setting: Setting, value: &Span, list: Rect) -> u16 {
    let room = list.width.saturating_sub(Choices::MARKER_WIDTH + LABEL_WIDTH + 1);
    let spare = if setting.name_of().is_some() { 0 } else { LABEL_WIDTH - width(setting.label()) };
    width(&value.content).saturating_sub(room).min(spare)
}

impl View<'_, Panel> {
    fn render_question_of_name(
        &self,
        field: &Field,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let card = area.centered(Max(46), Max(9));
        Card::new(self.screen.title(), self.look).render(card, buf, hotspots);
        let [_, question, _, answer, _, note] =
            Card::inner(card).layout(&Layout::vertical([1, 1, 1, 1, 1, 2]));
        Prose::new("What should your friend call you?", self.look.plain()).render(question, buf);
        TextField { field, look: self.look }.render(answer, buf);
        Prose::new("It is kept for next time.", self.look.quiet()).render(note, buf);
    }

    fn items(&self, has_gaps: bool) -> Vec<Item> {
        let mut items = Vec::new();
        let mut places = 0..;
        if self.screen.lacks_switches(self.context) {
            // A note stands in for the switches, so that nothing moves when the game is changed.
            items.extend(
                ["Simple mode and Capture mode", "are rules of Kalah only."].map(Item::Note),
            );
        }
        for (nth, group) in self.screen.groups(self.context).into_iter().enumerate() {
            match group.heading {
                Some(heading) => items.push(Item::Heading(heading)),
                None if nth > 0 && has_gaps => items.push(Item::Note("")),
                None => {}
            }
            items.extend(
                group.settings.iter().zip(&mut places).map(|(&it, place)| Item::Setting(place, it)),
            );
        }
        items
    }

    fn render_list(
        &self,
        settings: &Settings,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) -> Choices<'_> {
        let items = self.items(area.height >= 11);
        let look = self.look;
        let is_chosen =
            |item: &Item| matches!(item, Item::Setting(_, it) if *it == self.screen.chosen);
        let chosen = items.iter().position(is_chosen).unwrap_or(0);
        let choices = Choices { count: items.len(), chosen, look };
        choices.render(area, buf, &[Length(LABEL_WIDTH), Fill(1)], |index| match items[index] {
            Item::Heading(text) => {
                let ruled = format!("{:─<1$}", format!("─ {text} "), area.width.into());
                Row::new([Cell::new(ruled).column_span(2)]).style(look.quiet())
            }
            Item::Note(text) => Row::new([Cell::new(text).column_span(2)]).style(look.quiet()),
            Item::Setting(_, it) => {
                let value = self.value(it, settings, index == chosen);
                let columns = LABEL_WIDTH + 1 - overhang(it, &value, area);
                let label = Span::raw(format!("{:<1$}", it.label(), columns.into()));
                Row::new([Cell::new(label + value).column_span(2)])
            }
        });

        let columns =
            Layout::horizontal([Length(Choices::MARKER_WIDTH + LABEL_WIDTH + 1), Fill(1)]);
        for (index, row) in choices.rows(area) {
            let Item::Setting(place, setting) = items[index] else { continue };
            let [_, value] = row.layout(&columns);
            let select = Some(Action::Select(place));
            hotspots.add(row, Some(Action::Adjust(place, 1)), select);
            if setting.switch(settings).is_none() {
                let x = value.x - overhang(setting, &self.value(setting, settings, true), area);
                hotspots.add(
                    Rect { x, width: 2, ..value },
                    Some(Action::Adjust(place, -1)),
                    select,
                );
            }
            if index == chosen
                && let Some(field) = &self.screen.field
            {
                TextField { field, look }.render(value, buf);
            }
        }
        choices
    }

    fn render_example(&self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let (Some(view), look) = (self.screen.example(self.context), &self.look.on_card()) else {
            return;
        };
        let fits = |scale: Scale| {
            scale.size().width <= area.width && scale.size().height + CAPTION_HEIGHT <= area.height
        };
        let scale = Scale::wide(view.frame.stones.pits().count(), Medium::WholeCells, fits);
        if !fits(scale) {
            return;
        }
        let [board, caption] = area
            .layout(&Layout::vertical([scale.size().height, CAPTION_HEIGHT]).flex(Flex::Center));
        let board = board.centered_horizontally(Length(scale.size().width));
        BoardWidget { frame: &view.frame, names: &view.names, scale, look }
            .render(board, buf, state);
        state.hotspots.button(board, Action::Replay);
        Captions { view: &view, look }.render(caption, buf);
    }

    fn value(&self, setting: Setting, settings: &Settings, is_chosen: bool) -> Span<'static> {
        let value = setting.value(settings, self.screen.two_players());
        match setting.switch(settings) {
            _ if value.is_empty() => Span::default(),
            Some(true) => Span::styled(format!("● {value}"), self.look.tone(Tone::Good).bold()),
            Some(false) => Span::styled(format!("○ {value}"), self.look.quiet()),
            None if is_chosen && setting.name_of().is_none() => Span::raw(format!("‹ {value} ›")),
            None => Span::raw(format!("  {value}")),
        }
    }
}
