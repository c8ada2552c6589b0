//! The results, the ratings and the accuracy chart of one game.

use mancala_tui::cpu::ideas::Idea;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::prelude::*;
use ratatui::widgets::{Bar, BarChart, Row, Table, Tabs};

use super::View;
use crate::app::Action;
use crate::app::screens::Progress;
use crate::coach::idea_words;
use crate::game::{Kind, Rival, Tally};
use crate::progress::Results;
use crate::progress::rating::{FEWEST_GAMES, Form, Trend};
use crate::text::{counted, width};
use crate::ui::hotspots::Hotspots;
use crate::ui::paint::{ink, pill};
use crate::ui::state::UiState;
use crate::ui::widgets::{Card, Choices, Prose, Stepper};

/// From this width there is room for the tabs, and for the facts beside the results.
const WIDE: u16 = 66;
const RESULTS_WIDTH: u16 = 38;
const FEW_RIVALS: usize = 5;
const FACTS_HEIGHT: u16 = 4;
const BAR_WIDTH: u16 = 3;

impl StatefulWidget for View<'_, Progress> {
    type State = UiState;

    fn render(self, area: Rect, buf: &mut Buffer, state: &mut UiState) {
        let card = area.centered(Max(86), Max(26));
        Card::new("Progress", self.look).render(card, buf, &mut state.hotspots);
        let inside = Card::inner(card);
        let is_wide = inside.width >= WIDE;
        let gap = u16::from(inside.height >= 16);
        let heights = [Length(1), Length(if is_wide { 1 } else { 2 }), Fill(1)];
        let [tabs, strength, rest] = inside.layout(&Layout::vertical(heights).spacing(gap));
        self.render_tabs(tabs, buf, &mut state.hotspots);
        let Some(results) = &self.screen.results else { return };
        let rivals =
            self.listed_rivals(results, is_wide && rest.height > Rival::all().len() as u16);
        let ideas = self.screen.costliest_ideas(self.context);
        let table_height = rivals.len() as u16 + 1;
        let ideas_height = if ideas.is_empty() { 0 } else { ideas.len() as u16 + 1 + gap };
        let [table, figures] = rest.layout(&if is_wide {
            Layout::horizontal([Length(RESULTS_WIDTH), Fill(1)]).spacing(2)
        } else {
            Layout::vertical([Length(table_height), Fill(1)])
        });
        let heights = [Length(FACTS_HEIGHT + gap), Length(ideas_height), Fill(1)];
        let [facts, costliest, chart] = figures.layout(&Layout::vertical(heights));
        Widget::render(self.table(&rivals, results), table, buf);
        Widget::render(self.facts(), facts, buf);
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
    let level = Rival::of(form.strength.nearest()).label();
    format!("You play about as well as {level}: your strength is {}{trend}.", form.rating)
}

impl View<'_, Progress> {
    fn render_tabs(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let kind = self.screen.kind;
        let kinds = Kind::all();
        let look = self.look;
        if area.width < WIDE {
            buf.set_style(area, look.heading());
            let stepper = Stepper { value: kind.title(), step: &Action::Sideways };
            return stepper.render(area, buf, hotspots);
        }
        let titles = kinds.iter().map(|it| format!(" {} ", it.title()));
        let tabs = Tabs::new(titles.clone()).padding("", "").divider(" ");
        let chosen = kinds.iter().position(|&it| it == kind);
        tabs.select(chosen).highlight_style(pill(look.theme.accent)).render(area, buf);
        let areas = Layout::horizontal(titles.map(|title| width(&title))).spacing(1).split(area);
        for (tab, &area) in areas.iter().enumerate() {
            hotspots.button(area, Action::Adjust(tab, 0));
        }
    }

    /// The whole ladder or, without the room, the strongest few that were played.
    fn listed_rivals(&self, results: &Results, has_room: bool) -> Vec<&'static Rival> {
        let mut rivals = Vec::from_iter(Rival::all());
        if !has_room {
            let tallies =
                |level| [false, true].map(|it| results.against(self.screen.kind, level, it));
            rivals.retain(|rival| tallies(rival.level) != [Tally::default(); 2]);
            rivals.drain(..rivals.len().saturating_sub(FEW_RIVALS));
        }
        rivals
    }

    fn table(&self, rivals: &[&Rival], results: &Results) -> Table<'_> {
        let cell = |tally @ Tally { wins: [won, lost], draws }| {
            let style = if tally == Tally::default() {
                self.look.quiet()
            } else {
                self.look.plain().bold()
            };
            Line::styled(format!("{won}–{lost}–{draws}"), style).centered()
        };
        let row = |rival: &&Rival| {
            let level = rival.level;
            let [unaided, helped] =
                [false, true].map(|it| results.against(self.screen.kind, level, it));
            let name = format!("{} {}", rival.label(), results.stars(self.screen.kind, level));
            Row::new([name.into(), cell(unaided), cell(helped)])
        };
        let header = [
            "won–lost–drawn".into(),
            Line::from("unaided").centered(),
            Line::from("helped").centered(),
        ];
        Table::new(rivals.iter().map(row), [Length(20), Fill(1), Fill(1)])
            .header(Row::new(header).style(self.look.quiet()))
    }

    fn facts(&self) -> Table<'_> {
        let variant = self.screen.kind.variant();
        let achievements = self.context.progress.achievements.as_ref();
        let mut facts = Vec::new();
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
        let plot = Prose::stack([Prose::new(caption, look.plain())], 0, area, buf);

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
