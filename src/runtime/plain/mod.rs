//! The game line by line, for screen readers, pipes and dumb terminals. It drives the same app as
//! the full screen does.

mod commands;
mod inbox;
mod narration;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mancala_tui::engine::Game;

use self::inbox::{Inbox, Typed};
use super::Files;
use super::workers::Workers;
use crate::app::screens::GameScreen;
use crate::app::{Action, App, CurrentGame, Effect, Event, GameAction};
use crate::friend::{Connection, LiveGame};
use crate::game::friend_link::Request;
use crate::game::{EarlyEnd, Series};
use crate::text::printable;
use crate::words::Names;

/// How long leaving waits for a live friend to have the ending.
const LAST_WORDS: Duration = Duration::from_secs(10);

pub fn plain(app: App, files: Files) -> Result<()> {
    let (inbox, sender) = Inbox::new();
    let mut dialogue = Dialogue {
        app,
        workers: Workers::start(files, sender),
        inbox,
        began: Instant::now(),
        told: None,
        news: Vec::new(),
        output: io::stdout().lock(),
    };
    let outcome = dialogue.run();
    let Dialogue { mut app, mut workers, inbox, began, mut output, .. } = dialogue;
    workers.perform(app.update(Event::Quit, began.elapsed()));
    workers.finish(&mut app, || inbox.events().collect());
    for notice in &app.context.notices.shown {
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
    /// How far the game has been put into words, once it has been introduced.
    told: Option<Told>,
    /// What was last said about a friend.
    news: Vec<String>,
    output: W,
}

#[derive(Clone, Copy)]
struct Told {
    /// Which game of a match or a sitting it is.
    series: Option<Series>,
    sowings: usize,
}

/// What tells one prompt from the next.
#[derive(PartialEq)]
struct Stage {
    game: Game,
    early_end: Option<EarlyEnd>,
    series: Option<Series>,
    is_connected: bool,
    is_undelivered: bool,
}

impl<W: Write> Dialogue<W> {
    fn run(&mut self) -> Result<()> {
        self.update(Event::Tick)?;
        while self.live().is_some_and(|live| !live.has_terms()) {
            self.wait(false)?;
        }
        self.introduce()?;
        self.act(None)?;
        self.show_board()?;
        let has_quit = self.converse()?;
        // A friend hears of the end only once the disk has it.
        self.act(None)?;
        let deadline = Instant::now() + LAST_WORDS;
        while self.should_wait_for_friend(has_quit) && Instant::now() < deadline {
            self.wait(true)?;
        }
        if self.live().is_none()
            && let Some(line) = self.screen().line_to_send()
        {
            self.say(&format!("Send this line to your friend:\n{line}"))?;
        }
        Ok(())
    }

    /// Returns whether the player quit before it was over.
    fn converse(&mut self) -> Result<bool> {
        loop {
            self.go_on_with_match()?;
            if !self.goes_on() {
                return Ok(false);
            }
            if self.screen().awaits_move() {
                self.prompt()?;
            }
            match self.read()? {
                Some(Typed::Line(line)) if !commands::is_quit(&line) => self.obey(&line)?,
                Some(_) => return Ok(true),
                None => self.show_change()?,
            }
        }
    }

    fn has_another_game(&self) -> bool {
        self.game().mover().is_none() && self.game().series.is_some_and(Series::has_another_game)
    }

    /// The next game of a match starts by itself, or in a live one once both programs ask for it.
    fn go_on_with_match(&mut self) -> io::Result<()> {
        let may_ask = self.live().is_none_or(|it| it.is_up() && it.own_request().is_none());
        if !self.has_another_game() || !may_ask {
            return Ok(());
        }
        self.tell_result()?;
        self.act(Some(Action::Game(GameAction::New)))?;
        if self.game().mover().is_some() { self.show_board() } else { Ok(()) }
    }

    /// A script is done when its game is, but a person may want another with a live friend.
    fn goes_on(&self) -> bool {
        let is_on = self.game().mover().is_some();
        match self.live() {
            Some(live) if io::stdin().is_terminal() => {
                is_on || self.has_another_game() || live.is_up() || live.is_undelivered()
            }
            Some(_) => is_on || self.has_another_game(),
            None => is_on && self.screen().line_to_send().is_none(),
        }
    }

    /// Whoever claimed a game, or chose to leave, does not wait for a friend who is away.
    fn should_wait_for_friend(&self, has_quit: bool) -> bool {
        self.live().is_some_and(|live| {
            let may_come = !has_quit && !live.has_claimed();
            live.is_undelivered() && (live.is_up() || may_come)
        })
    }

    /// The next line, or `None` if the game changed first.
    fn read(&mut self) -> Result<Option<Typed>> {
        self.output.flush()?;
        let before = self.stage();
        while self.stage() == before {
            let is_due = self.inbox.peek().is_some_and(|typed| self.is_due(typed));
            if is_due {
                return self.inbox.take().transpose();
            }
            self.inbox.ask_for_a_line();
            self.wait(false)?;
        }
        Ok(None)
    }

    /// A script's pit waits for its turn, and the end of its input for the end of the game.
    fn is_due(&self, typed: &Result<Typed>) -> bool {
        let is_done = self.game().mover().is_none() && !self.has_another_game();
        match typed {
            _ if self.screen().awaits_move() || is_done || io::stdin().is_terminal() => true,
            Ok(Typed::Line(line)) if self.screen().has_begun() => !commands::is_a_move(line),
            Ok(Typed::Line(line)) => commands::works_before_the_game(line),
            Ok(Typed::End) => false,
            Err(_) => true,
        }
    }

    fn stage(&self) -> Stage {
        let game = self.game();
        Stage {
            game: game.board.game().clone(),
            early_end: game.early_end,
            series: game.series,
            is_connected: self.live().is_some_and(LiveGame::is_up),
            is_undelivered: self.live().is_some_and(|it| it.is_undelivered() && !it.is_up()),
        }
    }

    /// Takes in the next thing that happens, or just the time if that is wanted.
    fn wait(&mut self, wants_time: bool) -> Result<()> {
        let event = self.inbox.next(wants_time || self.app.keeps_time());
        self.update(event)?;
        match self.live().map(LiveGame::line) {
            Some(Connection::Failed(reason)) => bail!("{reason}"),
            _ => Ok(()),
        }
    }

    fn update(&mut self, event: Event) -> io::Result<()> {
        let effects = self.app.update(event, self.began.elapsed());
        let rings = self.workers.perform(effects).iter().any(|it| matches!(it, Effect::Bell));
        if rings && io::stdout().is_terminal() {
            self.output.write_all(b"\x07")?;
        }
        self.narrate()
    }

    /// Tells what happens, until it is up to a person again.
    fn act(&mut self, action: Option<Action>) -> io::Result<()> {
        self.update(action.map_or(Event::Tick, |action| Event::Act(Some(action))))?;
        while self.is_busy() {
            let event = self.inbox.next(self.app.keeps_time());
            self.update(event)?;
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        let game = self.game();
        let is_cpu_turn =
            game.seats.level().is_some() && game.mover().is_some() && !game.is_persons_turn();
        is_cpu_turn || game.board.awaits_hint() || self.app.context.disk.is_saving()
    }

    fn screen(&self) -> &dyn GameScreen {
        self.app.game_screen().expect("plain mode is always in a game")
    }

    fn game(&self) -> &CurrentGame {
        self.screen().game()
    }

    fn live(&self) -> Option<&LiveGame> {
        self.app.live_game().map(|screen| &screen.live)
    }

    fn friends_request(&self) -> Option<Request> {
        self.live()?.friends_request()
    }

    fn names(&self) -> &Names {
        &self.game().board.names
    }
}
