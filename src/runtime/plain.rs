//! The game line by line, for screen readers, pipes and dumb terminals.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{mem, slice};

use anyhow::Result;
use mancala_tui::engine::{Place, Side};

use super::files::Files;
use super::workers::Workers;

use crate::app::{Action, App, CurrentGame, Event, GameAction};
use crate::board::Choice;
use crate::model::Ruleset;
use crate::text::{self, either, printable};
use crate::ui;
use crate::words::{self, Names};

pub fn plain(mut app: App, files: Files) -> Result<()> {
    // Whoever plays it, South is the bottom row and a pit is its column.
    app.context.game_mut().board.names.viewer = Side::South;
    let (sender, events) = mpsc::channel();
    let workers = Workers::start(files, sender);
    let mut dialogue = Dialogue { app, workers, events, told: 0, output: io::stdout().lock() };
    let outcome = dialogue.run(&mut io::stdin().lock());

    let Dialogue { mut app, workers, events, mut output, .. } = dialogue;
    let report = workers.finish();
    for event in events.try_iter() {
        app.context.hear_from_disk(event);
    }
    report.tell(&mut app.context);
    for notice in &app.context.notices {
        writeln!(io::stderr(), "mancala: {}", printable(notice))?;
    }
    outcome?;
    Ok(writeln!(output, "{}", app.farewell().unwrap_or_default())?)
}

struct Dialogue<W> {
    app: App,
    workers: Workers,
    events: Receiver<Event>,
    /// How many of the game's sowings have been put into words.
    told: usize,
    output: W,
}

impl<W: Write> Dialogue<W> {
    fn run(&mut self, input: &mut impl BufRead) -> Result<()> {
        self.introduce()?;
        self.act(None)?;
        self.show_board()?;
        while let Some(mover) = self.game().mover() {
            self.prompt(mover)?;
            let Some(line) = text::read_line(input)? else { break };
            match line.trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                "help" | "h" | "?" => self.explain()?,
                "board" | "b" => self.show_board()?,
                "hint" | "t" => self.hint()?,
                "undo" | "u" => self.change(Action::Undo)?,
                "redo" | "r" => self.change(Action::Redo)?,
                "resign" => self.end_early(GameAction::Resign)?,
                "finish" => self.end_early(GameAction::FinishHere)?,
                "" => self.say(&self.commands())?,
                word => match self.game().board.variant().parse_pit(word) {
                    Ok(pit) => self.change(Action::Pit(Choice::Digit(pit.number())))?,
                    Err(error) => self.say(&format!("{error}. {}", self.commands()))?,
                },
            }
        }
        Ok(())
    }

    fn game(&self) -> &CurrentGame {
        self.app.context.game()
    }

    fn commands(&self) -> String {
        let last = self.game().board.variant().pits().len();
        format!("Type a pit from 1 to {last}, or undo, redo, hint, board, resign, help or quit.")
    }

    fn names(&self) -> Names {
        self.game().board.names.clone()
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", line.replace(" ·", ","))
    }

    fn introduce(&mut self) -> io::Result<()> {
        let (seats, game) = (&self.game().seats, self.game().board.game());
        let mut lines = vec![
            format!("Mancala: {}.", words::rules(Ruleset::of(game))),
            format!(
                "Bottom row: {}. Top row: {}.",
                words::player(seats, Side::South),
                words::player(seats, Side::North)
            ),
            self.commands(),
        ];
        lines.extend(self.game().about_the_start());
        lines.extend(self.game().first_turn_warning().map(String::from));
        self.told = game.sowings().len();
        lines.iter().try_for_each(|line| self.say(line))
    }

    fn explain(&mut self) -> io::Result<()> {
        for (heading, text) in Ruleset::of(self.game().board.game()).help() {
            self.say(&format!("{heading}: {text}"))?;
        }
        self.say(&self.commands())
    }

    fn show_board(&mut self) -> io::Result<()> {
        let (names, position) = (self.names(), *self.game().board.position());
        let diagram = ui::diagram(&position, Side::ALL.map(|side| names.name(side)));
        writeln!(self.output, "\n{}\n", diagram.trim_end())?;
        self.say(&format!("Score: {}.", words::score(&names, &position)))
    }

    fn prompt(&mut self, mover: Side) -> io::Result<()> {
        if let Some(side) = self.game().newly_over_half() {
            self.say(&words::over_half(&self.names(), side, "type finish"))?;
        }
        if self.game().board.must_feed() {
            self.say(words::MUST_FEED)?;
        }
        let game = self.game().board.game();
        let last = game.sowings().last().filter(|sowing| sowing.side == mover);
        let turn = words::standing(&self.names(), game.position(), last);
        let pits: Vec<_> = game.position().legal_pits().map(|pit| pit.to_string()).collect();
        let stop = if turn.ends_with('!') { "" } else { "." };
        self.say(&format!("{turn}{stop} Choose pit {}.", either(&pits)))?;
        self.output.flush()
    }

    fn hint(&mut self) -> io::Result<()> {
        // The CPU has thought on since the first step of the hint.
        while let Ok(event) = self.events.try_recv() {
            self.workers.perform(self.app.update(event, Duration::ZERO));
        }
        self.act(Some(Action::Hint))?;
        let hint = self.game().board.hint_in_words("Type hint");
        self.say(&hint.unwrap_or_default())
    }

    fn end_early(&mut self, action: GameAction) -> io::Result<()> {
        self.act(Some(Action::Game(action)))?;
        let refusal = self.game().board.last_remark().filter(|_| !self.game().is_over());
        self.say(&refusal.map_or_else(|| self.game().ending(), String::from))
    }

    /// Does something that changes the board, or says why it cannot be done.
    fn change(&mut self, action: Action) -> io::Result<()> {
        let before = self.game().board.game().clone();
        self.act(Some(action))?;
        if let Some(refusal) = self.game().board.last_remark().map(str::to_owned) {
            return self.say(&refusal);
        }
        if let Some([first, rest @ ..]) = before.sowings().get(self.told..) {
            let place = self.names().place(Place::Pit(first.side, first.pit));
            let rest = if rest.is_empty() { "" } else { " and what followed" };
            self.say(&format!("Took back {place}{rest}."))?;
        }
        self.show_board()
    }

    /// Tells what happens, until it is up to a person again.
    fn act(&mut self, action: Option<Action>) -> io::Result<()> {
        let mut event = action.map_or(Event::Tick, |action| Event::Act(Some(action)));
        loop {
            self.workers.perform(self.app.update(event, Duration::ZERO));
            self.narrate()?;
            let is_thinking = self.game().is_cpu_turn() || self.game().board.awaits_hint();
            if !is_thinking && !self.app.context.is_saving() {
                return Ok(());
            }
            event = self.events.recv().expect("the workers outlive the game");
        }
    }

    fn narrate(&mut self) -> io::Result<()> {
        for notice in mem::take(&mut self.app.context.notices) {
            writeln!(io::stderr(), "mancala: {}", printable(&notice))?;
        }
        let (names, sowings) = (self.names(), self.game().board.game().sowings());
        let news = sowings.iter().skip(self.told);
        let stories: Vec<_> = news.map(|it| words::story(&names, slice::from_ref(it))).collect();
        self.told = sowings.len();
        stories.iter().try_for_each(|story| self.say(story))
    }
}
