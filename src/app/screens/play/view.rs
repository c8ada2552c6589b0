//! What is said around the board in a game.

use std::sync::LazyLock;

use mancala_tui::engine::Side;

use super::remote::key_for;
use crate::animation::{BoardView, Tone};
use crate::app::context::Context;
use crate::app::current_game::{CurrentGame, Origin};
use crate::app::input::keys;
use crate::game::{EarlyEnd, Outcome, over_half};
use crate::progress::{Offers, Results};
use crate::settings::{Settings, is_strong};
use crate::text::{either, stones};
use crate::words;

static NAMELESS: LazyLock<[String; 2]> = LazyLock::new(|| Settings::default().game.names);

impl CurrentGame {
    pub fn view(&self, context: &Context) -> BoardView {
        let mut view = self
            .outcome()
            .filter(|_| self.is_over())
            .map_or_else(|| self.in_play(context), |outcome| self.result(outcome, context));
        if self.board.is_moving() {
            return view;
        }
        if let Some(wait) = self.wait().filter(|_| self.mover().is_some()) {
            (view.banner, view.frame.active, view.lines) = (
                wait,
                None,
                Vec::from_iter(self.board.last_remark().map(|it| (Tone::Quiet, it.into()))),
            );
        }
        let news = self.news(|request| context.label(key_for(request)));
        if self.line_to_send().is_some() || self.is_over() && !news.is_empty() {
            view.lines.retain(|(tone, _)| *tone != Tone::Plain || self.mover().is_some());
        }
        if self.line_to_send().is_some() && view.lines.is_empty() && news.is_empty() {
            view.lines.push((
                Tone::Quiet,
                format!(
                    "Press {} to copy it. Your friend pastes it on the menu, or in a shell.",
                    context.label(keys::COPY)
                ),
            ));
        }
        view.lines.extend(news);
        view.to_send = self.line_to_send();
        view
    }

    fn in_play(&self, context: &Context) -> BoardView {
        let mut view =
            if self.is_persons_turn() { context.choosing(&self.board) } else { self.board.view() };
        if context.settings.display.warnings
            && self.is_persons_turn()
            && self.allows_help()
            && !self.board.is_moving()
        {
            view.frame.marks.extend(self.board.warnings());
        }
        if self.is_cpu_turn() && !self.board.is_moving() {
            view.banner = "The CPU is thinking…".into();
        }
        if let Some(side) = self.newly_over_half() {
            let how = format!("press {} to finish", context.label(keys::FINISH_HERE));
            let after_story = view.lines.len().min(1);
            view.lines.insert(after_story, (Tone::Good, words::over_half(&view.names, side, &how)));
        }
        let is_watching = self.is_cpu_turn() || self.board.is_moving();
        if let Some(warning) = self.first_turn_warning().filter(|_| is_watching) {
            view.lines.push((Tone::Warning, warning.into()));
        } else if self.board.game().sowings().is_empty() && self.is_persons_turn() {
            let keys = context.label(keys::sow(self.board.variant()));
            let keys = keys
                .strip_prefix("1-")
                .map_or(format!("one of {keys}"), |last| format!("1 to {last}"));
            let aim = "Get the most stones into your store to win.";
            view.lines.insert(0, (Tone::Plain, format!("Press {keys}, or click a pit. {aim}")));
            let is_nameless = self.is_unstarted() && self.seats.names() == *NAMELESS;
            let names = is_nameless
                .then(|| format!("Press {} to give your names.", context.label(keys::NAMES)));
            view.lines
                .splice(1..1, self.about_the_start().or(names).map(|line| (Tone::Good, line)));
        }
        view
    }

    /// What is special about a start that was dealt.
    pub fn about_the_start(&self) -> Option<String> {
        let (start, names) = (self.board.game().start(), &self.board.names);
        let favoured = Side::ALL.into_iter().find(|&side| start.store(side) > 0);
        match favoured {
            _ if self.origin == Origin::Given => None,
            Some(side) => {
                Some(format!("{} {} ahead.", names.does(side, "start"), stones(start.store(side))))
            }
            None if self.setup.starts_fair() => {
                Some("A fair start: perfect play ends in a draw.".into())
            }
            None if self.setup.fair && self.setup.has_switches() => {
                Some("There is no fair start under these rules, so this is the usual one.".into())
            }
            None => None,
        }
    }

    fn result(&self, outcome: Outcome, context: &Context) -> BoardView {
        let (mut view, saved) = (self.board.view(), self.saved());
        let (names, position) = (&view.names, &saved.position);
        (view.frame.active, view.frame.marks, view.outcome) = (None, Vec::new(), Some(outcome));
        view.banner = words::result(names, outcome, self.early_end);
        let mut ending = self.ending();
        if self.early_end.and_then(EarlyEnd::loser).is_some() {
            ending = format!("In the stores: {}.", words::score(names, position));
        } else {
            let [south, north] = Side::ALL.map(|side| position.store(side));
            view.banner += &format!(" {} to {}", south.max(north), south.min(north));
        }
        let ending = self.board.last_remark().map_or(ending, String::from);

        let tally = match self.live() {
            Some(live) => live.earlier.with(outcome, names.viewer),
            None => Results::of(context.progress.played.iter().chain([&saved])).between(&saved),
        };
        let games = if saved.counts() {
            format!("Games won: {}.", words::tally(names, tally))
        } else {
            "Only a game from an even start, with both sides moving, counts.".into()
        };
        let is_loss = matches!(outcome, Outcome::Won(side) if !self.seats.is_person(side));
        let offer = offer(Offers::after(&saved, &context.progress.played), context);
        let outlook = match offer {
            _ if self.first_turn_warning().is_some() => {
                (Tone::Quiet, format!("Go first next time: see Settings. {games}"))
            }
            Some(offer) if is_loss => (Tone::Good, format!("Good try! {offer}")),
            Some(offer) => (Tone::Good, format!("{games} {offer}")),
            None if saved.counts()
                && self.seats.strength().is_some()
                && outcome != Outcome::Drawn =>
            {
                (
                    Tone::Good,
                    format!(
                        "{games} The CPU will be a little {} next time.",
                        if is_loss { "gentler" } else { "stronger" }
                    ),
                )
            }
            None if is_loss && saved.counts() => (Tone::Quiet, format!("Good try! {games}")),
            None if saved.level().is_some()
                && saved.had_head_start()
                && outcome == Outcome::Won(names.viewer) =>
            {
                let again = context.label(keys::REMATCH);
                (Tone::Good, format!("Well done! Press {again} to try it without the head start."))
            }
            None => (Tone::Quiet, games),
        };
        view.lines = vec![(Tone::Plain, ending), outlook];
        view
    }

    /// Why the game is over.
    pub fn ending(&self) -> String {
        let last = self.board.game().sowings().last();
        words::ending(&self.board.names, last, self.early_end)
    }

    /// The player whose store has passed half the stones, from then until a person plays on.
    pub fn newly_over_half(&self) -> Option<Side> {
        let (shown, begun) = (self.board.sowings_shown(), self.board.sowings_begun());
        let passing = shown.iter().position(|sowing| over_half(&sowing.after).is_some())?;
        let is_news = begun[passing + 1..].iter().all(|it| !self.seats.is_person(it.side));
        over_half(&shown[passing].after).filter(|_| is_news && self.mover().is_some())
    }

    /// Until the person has had a move.
    pub fn first_turn_warning(&self) -> Option<&'static str> {
        let game = self.board.game();
        let has_only_watched =
            self.last_decision().is_none() && game.start().mover() != Some(self.seats.viewer());
        let is_deadly = !game.rules().simple_mode()
            && !self.setup.starts_fair()
            && self.seats.level().is_some_and(is_strong);
        let is_dealt = self.origin != Origin::Given;
        (has_only_watched && is_deadly && is_dealt).then_some(words::FIRST_TURN_WARNING)
    }
}

fn offer(offers: Offers, context: &Context) -> Option<String> {
    let (for_level, for_stones) = (context.label(keys::HARDER), context.label(keys::HEAD_START));
    if let Some(level) = offers.harder {
        return Some(format!("Ready for {}? Press {for_level}.", level.name()));
    }
    let easier = offers.easier.map(|level| format!("{for_level} to play {}", level.name()));
    let stones = offers.head_start.map(|it| format!("{for_stones} to start {it} stones ahead"));
    let ways: Vec<_> = easier.into_iter().chain(stones).collect();
    (!ways.is_empty()).then(|| format!("Press {}.", either(&ways)))
}
