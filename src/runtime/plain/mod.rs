//! The game line by line, for screen readers, pipes and dumb terminals.

mod inbox;
mod telling;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mancala_tui::engine::{Game, Place, Side};

use self::inbox::{Inbox, Typed};
use self::telling::word_for;
use super::Files;
use super::workers::Workers;
use crate::animation::Choice;
use crate::app::{Action, App, CurrentGame, Event, GameAction};
use crate::game::EarlyEnd;
use crate::text::printable;
use crate::words::{Names, club_notation};

/// How long leaving waits for a live friend to have the last move.
const LAST_WORDS: Duration = Duration::from_secs(10);

pub fn plain(mut app: App, files: Files) -> Result<()> {
    // South is the bottom row and a pit is its column, except in a game with a friend.
    if app.context.game().remote.is_none() {
        app.context.game_mut().board.names.viewer = Side::South;
    }
    let (inbox, sender) = Inbox::new();
    let workers = Workers::start(files, sender);
    let told = app.context.game().board.sowings_shown().len();
    let mut dialogue = Dialogue {
        app,
        workers,
        inbox,
        began: Instant::now(),
        told,
        news: Vec::new(),
        has_begun: false,
        output: io::stdout().lock(),
    };
    let outcome = dialogue.run();
    let Dialogue { mut app, workers, inbox, mut output, .. } = dialogue;
    let report = workers.finish();
    for event in inbox.events() {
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
    inbox: Inbox,
    began: Instant,
    /// What was last said about a friend.
    news: Vec<String>,
    has_begun: bool,
    /// How many of the game's sowings have been put into words.
    told: usize,
    output: W,
}

impl<W: Write> Dialogue<W> {
    fn run(&mut self) -> Result<()> {
        self.update(Event::Tick)?;
        while !self.game().has_terms() {
            self.wait(false)?;
        }
        self.introduce()?;
        self.act(None)?;
        self.show_board()?;
        while self.goes_on() {
            if let Some(mover) = self.game().mover().filter(|_| self.game().is_persons_turn()) {
                self.prompt(mover)?;
            }
            match self.read()? {
                Some(Typed::Line(line)) if !["quit", "q", "exit"].contains(&&*line) => {
                    self.obey(&line)?
                }
                Some(_) => break,
                None => self.show_change()?,
            }
        }
        // A friend hears of the end only once the disk has it.
        self.act(None)?;
        let deadline = Instant::now() + LAST_WORDS;
        while !self.game().is_delivered()
            && (self.game().link.is_up || self.game().mover().is_none())
            && Instant::now() < deadline
        {
            self.wait(true)?;
        }
        if let Some(line) = self.game().letter() {
            self.say(&format!("Send this line to your friend:\n{line}"))?;
        }
        Ok(())
    }

    /// A script is done when its game is, but a person may want another with a live friend.
    fn goes_on(&self) -> bool {
        let game = self.game();
        game.letter().is_none()
            && (game.mover().is_some() || game.link.is_up && io::stdin().is_terminal())
    }

    fn obey(&mut self, word: &str) -> io::Result<()> {
        let is_live = self.game().live().is_some();
        match (word, self.game().link.request) {
            ("help" | "h" | "?", _) => self.explain(),
            ("b", _) if self.names().is_club() && self.key_for(word).is_ok() => {
                self.change(Action::Pit(Choice::Digit(2)))
            }
            ("board" | "b", _) => self.show_board(),
            ("yes" | "y" | "accept", Some(request)) => self.obey(word_for(Some(request))),
            ("no" | "n" | "decline", Some(_)) => self.act(Some(Action::Game(GameAction::Decline))),
            ("hint" | "t", _) if self.game().allows_help() => self.hint(),
            ("hint" | "t", _) => self.change(Action::Hint),
            ("undo" | "u", _) => self.change(Action::Undo),
            ("redo" | "r", _) => self.change(Action::Redo),
            ("resign", _) if self.game().remote.is_some() => {
                self.workers.perform(self.app.update(
                    Event::Act(Some(Action::Game(GameAction::Resign))),
                    self.began.elapsed(),
                ));
                self.change(Action::Game(GameAction::Resign))
            }
            ("resign", _) => self.change(Action::Game(GameAction::Resign)),
            ("finish", _) => self.change(Action::Game(GameAction::FinishHere)),
            ("draw", _) if is_live => self.change(Action::Game(GameAction::FinishHere)),
            ("again", _) if is_live => self.change(Action::Game(GameAction::New)),
            ("addresses", _) if is_live => self.say(&self.game().link.addresses.join("\n")),
            ("", _) => self.say(&self.commands()),
            _ => match self.key_for(word) {
                Ok(_) if !self.game().is_persons_turn() => self.say("It is not your turn."),
                Ok(key) => self.change(Action::Pit(Choice::Digit(key))),
                Err(error) => self.say(&format!("{error}. {}", self.commands())),
            },
        }
    }

    /// The digit that sows what was typed: a pit, or in club notation a whole move.
    fn key_for(&self, word: &str) -> Result<u8> {
        let (names, game) = (self.names(), self.game().board.game());
        let Some(mover) = game
            .position()
            .mover()
            .filter(|_| names.is_club() && !matches!(word.parse::<u8>(), Ok(..10)))
        else {
            return Ok(names.variant.parse_pit(word)?.number());
        };
        let word =
            if mover == Side::South && word.len() != 4 { word.to_uppercase() } else { word.into() };
        match club_notation::split(names.variant, &word).as_deref() {
            Some([only]) => Ok(names.key(mover, club_notation::read(game, only)?) as u8),
            _ => bail!(club_notation::form(names.variant)),
        }
    }

    /// The next line, or `None` if the game changed first. A script's pit waits for its turn.
    fn read(&mut self) -> Result<Option<Typed>> {
        self.output.flush()?;
        let before = self.stage();
        while self.stage() == before {
            let game = self.app.context.game();
            let is_due = |typed: &Typed| match typed {
                _ if game.is_persons_turn()
                    || game.mover().is_none()
                    || io::stdin().is_terminal() =>
                {
                    true
                }
                Typed::Line(line) => {
                    !is_a_move(line)
                        && (game.id.is_some()
                            || ["quit", "q", "exit", "addresses", "help"].contains(&&**line))
                }
                Typed::End => false,
            };
            if let Some(typed) = self.inbox.typed(is_due)? {
                return Ok(Some(typed));
            }
            self.wait(false)?;
        }
        Ok(None)
    }

    /// What tells one prompt from the next: the moves, the ending, and whether the friend is there.
    fn stage(&self) -> (Game, Option<EarlyEnd>, bool) {
        (self.game().board.game().clone(), self.game().early_end, self.game().link.is_up)
    }

    /// Takes in the next thing that happens, or just the time if a clock runs.
    fn wait(&mut self, is_timed: bool) -> Result<()> {
        let event = self.inbox.next(is_timed || self.app.runs_a_clock());
        self.update(event)?;
        match &self.game().link {
            link if link.has_failed => bail!("{}", link.trouble.clone().unwrap_or_default()),
            _ => Ok(()),
        }
    }

    fn update(&mut self, event: Event) -> io::Result<()> {
        self.workers.perform(self.app.update(event, self.began.elapsed()));
        if self.has_begun {
            self.narrate()?;
        }
        Ok(())
    }

    fn game(&self) -> &CurrentGame {
        self.app.context.game()
    }

    fn names(&self) -> Names {
        self.game().board.names.clone()
    }

    fn hint(&mut self) -> io::Result<()> {
        self.act(Some(Action::Hint))?;
        let hint = self.game().board.hint_in_words("Type hint");
        self.say(&hint.unwrap_or_default())
    }

    /// Does something that changes the board, or says why it cannot be done.
    fn change(&mut self, action: Action) -> io::Result<()> {
        let (before, ended, _) = self.stage();
        self.act(Some(action))?;
        if self.game().early_end.is_some() && ended.is_none() {
            return self.say(&self.game().ending());
        }
        if let Some(refusal) = self.game().board.last_remark().map(str::to_owned) {
            return self.say(&refusal);
        }

        if self.game().live().is_some() && *self.game().board.game() == before {
            return Ok(());
        }
        if let Some([first, rest @ ..]) =
            before.sowings().get(self.told..).filter(|_| action == Action::Undo)
        {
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
            self.update(event)?;
            let is_thinking = self.game().is_cpu_turn() || self.game().board.awaits_hint();
            if !is_thinking && !self.app.context.is_saving() {
                return Ok(());
            }
            event = self.inbox.next(self.app.runs_a_clock());
        }
    }
}

fn is_a_move(line: &str) -> bool {
    line.starts_with(char::is_numeric) || line.len() == 1 && ("a"..="f").contains(&line)
}
