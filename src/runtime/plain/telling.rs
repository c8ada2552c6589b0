//! What plain mode prints.

use std::io::{self, Write};
use std::{mem, slice};

use mancala_tui::engine::Side;

use super::Dialogue;
use crate::game::{Request, Ruleset};
use crate::text::{either, printable};
use crate::{ui, words};

impl<W: Write> Dialogue<W> {
    pub(super) fn commands(&self) -> String {
        let last = self.game().board.variant().pits().len();
        let others = match (&self.game().remote, self.game().live()) {
            (None, _) => "undo, redo, hint, ",
            (_, None) => "",
            _ => "undo, draw, hint, again, addresses, ",
        };
        format!("Type a pit from 1 to {last}, or {others}board, resign, help or quit.")
    }

    pub(super) fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", line.replace(" ·", ","))
    }

    pub(super) fn introduce(&mut self) -> io::Result<()> {
        let (seats, game) = (&self.game().seats, self.game().board.game());
        let mut lines = vec![
            format!("Mancala: {}.", words::rules(Ruleset::of(game))),
            format!(
                "Bottom row: {}. Top row: {}.",
                words::player(seats, self.names().viewer),
                words::player(seats, !self.names().viewer)
            ),
            self.commands(),
        ];
        lines.extend(self.game().about_the_start());
        lines.extend(self.game().first_turn_warning().map(String::from));
        if self.game().live().is_some() {
            self.told = game.sowings().len();
        }
        self.has_begun = true;
        lines.iter().try_for_each(|line| self.say(line))
    }

    pub(super) fn explain(&mut self) -> io::Result<()> {
        for (heading, text) in Ruleset::of(self.game().board.game()).help() {
            self.say(&format!("{heading}: {text}"))?;
        }
        self.say(&self.commands())
    }

    pub(super) fn show_board(&mut self) -> io::Result<()> {
        let (names, position) = (self.names(), *self.game().board.position());
        let diagram = ui::diagram(&position, &names);
        writeln!(self.output, "\n{}\n", diagram.trim_end())?;
        self.say(&format!("Score: {}.", words::score(&names, &position)))
    }

    pub(super) fn prompt(&mut self, mover: Side) -> io::Result<()> {
        if let Some(side) = self.game().newly_over_half() {
            self.say(&words::over_half(&self.names(), side, "type finish"))?;
        }
        if self.game().board.must_feed() {
            self.say(words::MUST_FEED)?;
        }
        let game = self.game().board.game();
        let last = game.sowings().last().filter(|sowing| sowing.side == mover);
        let turn = words::standing(&self.names(), game.position(), last);
        let mut pits: Vec<_> =
            game.position().legal_pits().map(|pit| self.names().pit(mover, pit)).collect();
        pits.sort();
        let clocks = self.game().clocks.map_or(String::new(), |it| {
            format!(
                " Time left: {}.",
                self.names()
                    .sides()
                    .map(|side| format!("{} {}", self.names().name(side), it.face(side)))
                    .join(", ")
            )
        });
        let stop = if turn.ends_with('!') { "" } else { "." };
        self.say(&format!("{turn}{stop}{clocks} Choose pit {}.", either(&pits)))?;
        self.output.flush()
    }

    pub(super) fn show_change(&mut self) -> io::Result<()> {
        if self.game().early_end.is_some() {
            self.say(&self.game().ending())
        } else if self.game().awaits_friend() {
            Ok(())
        } else {
            self.show_board()
        }
    }

    pub(super) fn narrate(&mut self) -> io::Result<()> {
        for notice in mem::take(&mut self.app.context.notices) {
            writeln!(io::stderr(), "mancala: {}", printable(&notice))?;
        }
        // A friend's answer comes at any time.
        let is_live = self.game().live().is_some();
        let remark = is_live.then(|| self.app.context.game_mut().board.take_remark()).flatten();
        let (names, sowings) = (self.names(), self.game().board.game().sowings());
        let news = sowings.iter().skip(self.told);
        let stories: Vec<_> = news.map(|it| words::story(&names, slice::from_ref(it))).collect();
        self.told = sowings.len();
        let invitation = self
            .game()
            .line_to_send()
            .filter(|_| self.game().live().is_some())
            .map(|line| format!("Waiting for your friend. Send them this line:\n{line}"));
        let news = self
            .game()
            .news(|request| format!("\"{}\"", word_for(request)))
            .into_iter()
            .map(|(_, line)| line);
        let news: Vec<_> = invitation.into_iter().chain(news).collect();
        let old = mem::replace(&mut self.news, news.clone());
        stories
            .iter()
            .chain(&remark)
            .chain(news.iter().filter(|it| !old.contains(it)))
            .try_for_each(|line| self.say(line))?;
        self.output.flush()
    }
}

/// What to type to grant a kind of request or, with `None`, to decline one.
pub fn word_for(request: Option<Request>) -> &'static str {
    match request {
        Some(Request::Draw) => "draw",
        Some(Request::TakeBack(_)) => "undo",
        Some(Request::Help) => "hint",
        Some(Request::Again) => "again",
        None => "no",
    }
}
