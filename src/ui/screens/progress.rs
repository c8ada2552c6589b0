//! The results, the ratings and the accuracy chart of one game.

use mancala_tui::cpu::Level;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::Variant;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, Row, Table, Tabs};

use super::View;
use crate::app::Action;
use crate::app::screens::Progress;
use crate::coach::idea_words;
use crate::game::{Tally, describe};
use crate::progress::Results;
use crate::progress::rating::{FEWEST_GAMES, Form, Trend};
use crate::text::{counted, width};
use crate::ui::hotspots::Hotspots;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper};

/// From this width there is room for the tabs, and for the facts beside the results.
const WIDE: u16 = 66;
const RESULTS: Size = Size::new(36, 6);
const BAR_WIDTH: u16 = 3;

impl StatefulWidget for View<'_, Progress> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let card = area.centered(Max(86), Max(26));
        Card::new("Progress", self.look).render(card, buf, &mut state.hotspots);
        let inside = Card::inner(card);
        let is_wide = inside.width >= WIDE;
        let gap = u16::from(inside.height >= 16);
        let height = if is_wide { RESULTS.height } else { RESULTS.height + 4 };
        let ideas = self.screen.costliest_ideas(self.context);
        let ideas_height = if ideas.is_empty() { 0 } else { ideas.len() as u16 + 1 + gap };
        let strength_height = if is_wide { 1 } else { 2 };
        let heights = [Length(1), Length(strength_height), Length(height), Fill(1)];
        let [tabs, strength, figures, rest] =
            inside.layout(&Layout::vertical(heights).spacing(gap));
        let [costliest, chart] = rest.layout(&Layout::vertical([Length(ideas_height), Fill(1)]));
        self.render_tabs(tabs, buf, &mut state.hotspots);
        let Some(results) = &self.screen.results else { return };

        let [table, facts] = figures.layout(&if is_wide {
            Layout::horizontal([Length(RESULTS.width), Fill(1)]).spacing(3)
        } else {
            Layout::vertical([Length(RESULTS.height), Fill(1)])
        });
        Widget::render(self.table(results), table, buf);
        Widget::render(self.facts(results), facts, buf);
        Prose::new(strength_in_words(self.screen.form()), self.look.plain()).render(strength, buf);
        self.render_ideas(&ideas, costliest, buf, &mut state.hotspots);
        self.render_chart(chart, buf);
    }
}

fn strength_in_words(form: Option<&Form>) -> String {
    let Some(form) = form else {
        return format!(
            "Finish {FEWEST_GAMES} unaided games against the CPU to see how strong you are."
        );
    };
    let trend = match form.trend {
        Some(Trend::Rising) => ", and rising",
        Some(Trend::Steady) => ", and steady",
        Some(Trend::Falling) => ", and falling",
        None => "",
    };
    let level = form.strength.nearest().name();
    format!("You play about as well as {level}: your strength is {}{trend}.", form.rating)
}

impl View<'_, Progress> {
    fn render_tabs(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let variant = self.screen.variant;
        let look = self.look;
        if area.width < WIDE {
            buf.set_style(area, look.heading());
            let stepper = Stepper { value: describe(variant).title, step: &Action::Sideways };
            return stepper.render(area, buf, hotspots);
        }
        let titles = Variant::ALL.iter().map(|&it| format!(" {} ", describe(it).title));
        let tabs = Tabs::new(titles.clone()).padding("", "").divider(" ");
        let chosen = Variant::ALL.iter().position(|&it| it == variant);
        tabs.select(chosen).highlight_style(pill(look.theme.accent)).render(area, buf);
        let areas = Layout::horizontal(titles.map(|title| width(&title))).spacing(1).split(area);
        for (tab, &area) in areas.iter().enumerate() {
            hotspots.button(area, Action::Adjust(tab, 0));
        }
    }

    fn table(&self, results: &Results) -> Table<'_> {
        let cell = |tally @ Tally { wins: [won, lost], draws }| {
            let style = if tally == Tally::default() {
                self.look.quiet()
            } else {
                self.look.plain().bold()
            };
            Line::styled(format!("{won}–{lost}–{draws}"), style).centered()
        };
        let row = |&level: &Level| {
            let [unaided, helped] =
                [false, true].map(|it| results.against(self.screen.variant, level, it));
            Row::new([level.name().into(), cell(unaided), cell(helped)])
        };
        let header = [
            "won–lost–drawn".into(),
            Line::from("unaided").centered(),
            Line::from("helped").centered(),
        ];
        Table::new(Level::ALL.iter().map(row), [Length(14), Fill(1), Fill(1)])
            .header(Row::new(header).style(self.look.quiet()))
    }

    fn facts(&self, results: &Results) -> Table<'_> {
        let variant = self.screen.variant;
        let achievements = self.context.progress.achievements.as_ref();
        let beaten = results.highest_beaten_unaided(variant).map_or("none yet", Level::name);
        let mut facts = vec![("Beaten unaided", beaten.to_owned())];
        if let Some(achievements) = achievements {
            let (solved, tried) = achievements.solved(variant);
            facts.push(("Puzzle rating", achievements.rating(variant).to_string()));
            facts.push(("Daily streak", counted(achievements.streak(), "day")));
            facts.push(("Puzzles solved", format!("{solved} of {tried}")));
        }
        let (done, lessons) = self
            .context
            .progress
            .lessons_done_in(self.context.settings.rules.switches.ruleset(variant));
        facts.push(("Lessons done", format!("{done} of {lessons}")));
        let row = |(name, value): (&'static str, String)| {
            Row::new([
                Span::styled(name, self.look.quiet()),
                Span::styled(value, self.look.heading()),
            ])
        };
        Table::new(facts.into_iter().map(row), [Length(15), Fill(1)])
    }

    fn render_ideas(
        &self,
        ideas: &[(Idea, usize)],
        area: Rect,
        buf: &mut Buffer,
        hotspots: &mut Hotspots,
    ) {
        let look = self.look;
        let [heading, list] = area.layout(&Layout::vertical([1, ideas.len() as u16]));
        Line::styled("The ideas that cost you most", look.quiet()).render(heading, buf);
        let choices = Choices { count: ideas.len(), chosen: self.screen.chosen, look };
        choices.render(list, buf, &[Length(21), Fill(1)], |row| {
            let (idea, times) = ideas[row];
            Row::new([idea_words::title(idea).into(), counted(times as u32, "mistake")])
        });
        choices.take_clicks(list, hotspots);
    }

    fn render_chart(&self, area: Rect, buf: &mut Buffer) {
        let look = self.look;
        let mut accuracies = self.screen.accuracies(self.context);
        let room = usize::from((area.width + 1) / (BAR_WIDTH + 1));
        accuracies.drain(..accuracies.len().saturating_sub(room));
        let sum: usize = accuracies.iter().map(|&percent| usize::from(percent)).sum();
        let grading = if self.screen.is_grading() { " Grading…" } else { "" };
        let caption = match sum.checked_div(accuracies.len()) {
            Some(mean) => {
                let games = counted(accuracies.len() as u32, "unaided game");
                format!("Accuracy: {mean}% over your last {games}, a bar for each.{grading}")
            }
            None if self.screen.is_grading() => format!("Accuracy:{grading}"),
            None => "Finish a game against the CPU, unaided, to see your accuracy here.".into(),
        };
        let [top, plot] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        Prose::new(caption, look.plain()).render(top, buf);

        let bar = |&percent: &u8| {
            Bar::new(percent.into())
                .text_value("")
                .label(Line::styled(percent.to_string(), look.quiet()))
        };
        let mut chart = BarChart::new(Vec::from_iter(accuracies.iter().map(bar)))
            .style(look.surface(look.theme.background))
            .max(100)
            .bar_width(BAR_WIDTH)
            .bar_style(ink(look.theme.south));
        if look.is_ascii {
            chart = chart.bar_set(ASCII_BARS);
        }
        chart.render(plot, buf);
    }
}

const ASCII_BARS: symbols::bar::Set = symbols::bar::Set {
    full: "#",
    seven_eighths: "#",
    three_quarters: "#",
    five_eighths: "#",
    half: "#",
    three_eighths: "_",
    one_quarter: "_",
    one_eighth: "_",
    empty: " ",
};
