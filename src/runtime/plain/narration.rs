//! What plain mode prints.

use std::io::{self, Write};
use std::{mem, slice};

use super::commands::word_for;
use super::{Dialogue, Told};
use crate::game::{self};
use crate::text::{either, printable};
use crate::{ui, words};

impl<W: Write> Dialogue<W> {
    pub(super) fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")
    }

    fn say_all(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    pub(super) fn introduce(&mut self) -> io::Result<()> {
        let game = self.game();
        let [bottom, top] = self.names().sides().map(|side| words::player(&game.seats, side));
        let mut lines = vec![
            format!("Mancala: {}.", words::rules_in_a_sentence(game.board.game().ruleset())),
            format!("Bottom row: {bottom}. Top row: {top}."),
        ];
        if let Some(series) = game.series.filter(|series| series.games.is_some()) {
            lines.push(words::series_score(self.names(), series, game.outcome()));
        }
        if self.told.is_none() {
            lines.push(self.list_of_commands());
        }
        lines.extend(self.screen().opening_remarks());
        // Only the first game can have moves that the player has seen before.
        let seen = if self.told.is_none() { self.screen().moves_seen() } else { 0 };
        self.told = Some(Told { series: game.series, sowings: seen });
        self.say_all(&lines)
    }

    pub(super) fn explain(&mut self) -> io::Result<()> {
        for (heading, text) in game::help(self.game().board.game().ruleset()) {
            self.say(&format!("{heading}: {text}"))?;
        }
        self.say(&self.list_of_commands())
    }

    pub(super) fn show_board(&mut self) -> io::Result<()> {
        let position = self.game().board.position();
        let diagram = ui::diagram(position, self.names());
        let score = words::score(self.names(), position);
        self.say(&format!("\n{}\n\nScore: {score}.", diagram.trim_end()))
    }

    pub(super) fn prompt(&mut self) -> io::Result<()> {
        let names = self.names();
        let game = self.game().board.game();
        let Some(mover) = game.position().mover() else { return Ok(()) };
        let mut lines = Vec::new();
        if let Some(side) = self.game().newly_over_half() {
            lines.push(words::over_half(names, side, "type finish"));
        }
        if self.game().board.must_feed() {
            lines.push(words::MUST_FEED.into());
        }
        let turn = words::standing(names, game.position(), game.sowings().last());
        let goes_again = game.sowings().last().is_some_and(|last| last.side == mover);
        let mut sentences = vec![if goes_again { turn } else { turn + "." }];
        if let Some(clocks) = self.screen().clocks() {
            sentences.push(format!("Time left: {}.", words::clocks(names, &clocks)));
        }
        let mut pits: Vec<_> =
            game.position().legal_pits().map(|it| names.pit(mover, it)).collect();
        pits.sort();
        sentences.push(format!("Choose pit {}.", either(&pits)));
        lines.push(sentences.join(" "));
        self.say_all(&lines)?;
        self.output.flush()
    }

    pub(super) fn show_change(&mut self) -> io::Result<()> {
        if self.game().early_end.is_some() {
            self.say(&self.game().ending())
        } else if self.live().is_some_and(|live| !live.is_up()) {
            Ok(())
        } else {
            self.show_board()
        }
    }

    /// Of a game that another follows.
    pub(super) fn tell_result(&mut self) -> io::Result<()> {
        let game = self.game();
        let (Some(outcome), Some(series)) = (game.outcome(), game.series) else { return Ok(()) };
        let result = words::result(self.names(), outcome, game.early_end);
        let score = words::series_score(self.names(), series, Some(outcome));
        self.say(&format!("{result} {score}\n"))
    }

    /// Says whatever has happened since it was last called.
    pub(super) fn narrate(&mut self) -> io::Result<()> {
        let Some(told) = self.told else { return Ok(()) };
        for notice in mem::take(&mut self.app.context.notices.shown) {
            writeln!(io::stderr(), "mancala: {}", printable(&notice))?;
        }
        if told.series != self.game().series {
            self.introduce()?;
            return self.narrate();
        }
        let sowings = self.game().board.game().sowings();
        let untold = sowings.iter().skip(told.sowings);
        let mut lines: Vec<_> =
            untold.map(|sowing| words::story(self.names(), slice::from_ref(sowing))).collect();
        self.told = Some(Told { sowings: sowings.len(), ..told });
        lines.extend(self.app.take_remark());
        let news = self.live_news();
        lines.extend(news.iter().filter(|line| !self.news.contains(line)).cloned());
        self.news = news;
        self.say_all(&lines)?;
        self.output.flush()
    }

    fn live_news(&self) -> Vec<String> {
        let Some(screen) = self.app.live_game() else { return Vec::new() };
        if self.has_another_game() && screen.live.is_up() {
            // The next game starts by itself.
            return Vec::new();
        }
        let invitation = self.screen().line_to_send();
        let invitation =
            invitation.map(|line| format!("Waiting for your friend. Send them this line:\n{line}"));
        let news = screen.news(&self.app.context, |prompt| format!("\"{}\"", word_for(prompt)));
        invitation.into_iter().chain(news.into_iter().map(|(_, line)| line)).collect()
    }
}
