//! The settings panel.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::Row;

use super::view::View;
use crate::app::screens::Panel;
use crate::app::screens::settings::Control;
use crate::app::tabletop::Tone;
use crate::app::{Action, words};
use crate::config::Settings;
use crate::ui::board::Ornament;
use crate::ui::hotspots::Hotspots;
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, TextField};

const LABEL_WIDTH: u16 = 15;
/// From this width the explanation stands beside the list, not below it.
const WIDE: u16 = 74;

impl StatefulWidget for View<'_, Panel> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let Self { screen: panel, context, look } = self;
        let (is_wide, count) = (area.width >= WIDE, panel.rows().len() as u16);
        let card = area.centered(
            Max(if is_wide { 78 } else { 56 }),
            Max(count.max(8) + if is_wide { 4 } else { 6 }),
        );
        Card::new(panel.title(), look).render(card, buf, &mut state.hotspots);
        let inside = Card::inner(card);
        let inside = inside.inner(Margin::new(0, u16::from(is_wide && inside.height >= count + 2)));
        let layout = if is_wide {
            Layout::horizontal([Length(38), Fill(1)]).spacing(3)
        } else {
            Layout::vertical([Fill(1), Length(3)])
        };
        let ([list, about], settings) = (inside.layout(&layout), panel.settings(context));
        let choices = Choices { count: count.into(), chosen: panel.chosen(), look };
        self.render_list(choices, &settings, list, buf, &mut state.hotspots);
        choices.more(list).render(card, buf, &mut state.hotspots);

        let control = panel.rows()[panel.chosen()];
        let warning = panel.warning(context).map(|text| Prose::new(text, look.tone(Tone::Warning)));
        if !is_wide {
            return warning
                .unwrap_or(Prose::new(control.about(&settings), look.quiet()))
                .render(about, buf);
        }
        let rest = Prose::stack([Prose::new(control.label(), look.heading())], 0, about, buf);
        let rules = Prose::new(words::rules(settings.rules.rules()), look.quiet());
        Prose::stack(
            [Some(Prose::new(control.about(&settings), look.plain())), warning, Some(rules)]
                .into_iter()
                .flatten(),
            1,
            rest,
            buf,
        );
        if about.height >= 18 {
            Ornament { counts: &[3, 5, 4], look: &look.on_card() }
                .render(Rect { y: about.bottom() - 6, height: 6, ..about }, buf);
        }
    }
}

impl View<'_, Panel> {
    fn render_list(
        &self,
        choices: Choices,
        settings: &Settings,
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let controls = self.screen.rows();
        choices.render(area, buf, &[Length(LABEL_WIDTH), Fill(1)], |index| {
            let control = controls[index];
            Row::new([
                Span::raw(control.label()),
                self.value(control, settings, index == choices.chosen),
            ])
        });
        let columns =
            Layout::horizontal([Length(Choices::MARKER_WIDTH + LABEL_WIDTH + 1), Fill(1)]);
        for (index, row) in choices.rows(area) {
            let ([_, value], select) = (row.layout(&columns), Some(Action::Select(index)));
            hotspots.add(row, Some(Action::Adjust(index, 1)), select);
            if controls[index].switch(settings).is_none() {
                hotspots.add(Rect { width: 2, ..value }, Some(Action::Adjust(index, -1)), select);
            }
            if let Some(field) = self.screen.name().filter(|_| index == choices.chosen) {
                TextField { field, look: self.look }.render(value, buf);
            }
        }
    }

    fn value(&self, control: Control, settings: &Settings, is_chosen: bool) -> Span<'static> {
        let value = control.value(settings);
        match (control.switch(settings), control) {
            (Some(true), _) => {
                Span::styled(format!("● {value}"), self.look.tone(Tone::Good).bold())
            }
            (Some(false), _) => Span::styled(format!("○ {value}"), self.look.quiet()),
            (None, Control::Name(_)) => Span::raw(format!("  {value}")),
            (None, _) if is_chosen => Span::raw(format!("‹ {value} ›")),
            (None, _) => Span::raw(format!("  {value}")),
        }
    }
}
