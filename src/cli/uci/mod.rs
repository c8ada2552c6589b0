//! `mancala uci`: Oware for another program, in the dialect of Aalina and Aualé.

mod command;
mod lookahead;
mod search;

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use mancala_tui::cpu::Cpu;
use mancala_tui::engine::{Game, Variant};

use self::command::{Command, Go, Interruption, game_from};
use self::lookahead::Finding;
use self::search::Search;
use super::output::print;
use crate::text::{printable, read_line};

const GAME: Variant = Variant::Oware;

const INTRODUCTION: &str = concat!(
    "id name Mancala ",
    env!("CARGO_PKG_VERSION"),
    "\n\
     id author The Mancala project\n\
     option name Threads type spin default 256 min 1 max 256\n\
     option name Ponder type check default true\n\
     uciok"
);

/// From the thread that reads the input, or from the one that searches.
enum Message {
    Line(String),
    EndOfInput,
    Finding(Finding),
    Finished(Box<Cpu>),
}

pub fn run() -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut engine = Engine::new(sender.clone());
    thread::spawn(move || read_input(&sender));
    while !engine.is_done() {
        match engine.next_command() {
            Some(command) => engine.obey_or_complain(command)?,
            None => engine.wait(&messages)?,
        }
    }
    Ok(())
}

fn read_input(messages: &Sender<Message>) {
    let mut input = io::stdin().lock();
    loop {
        match read_line(&mut input) {
            Ok(Some(line)) => {
                let _ = messages.send(Message::Line(line));
            }
            Ok(None) => break,
            // The line is too long, so the rest of it is skipped.
            Err(_) => {
                if input.skip_until(b'\n').is_err() {
                    break;
                }
            }
        }
    }
    let _ = messages.send(Message::EndOfInput);
}

struct Engine {
    /// `None` while a search has it.
    cpu: Option<Box<Cpu>>,
    /// `None` after a position that was refused.
    game: Option<Game>,
    search: Option<Search>,
    /// Commands that come during a search are obeyed after it, in order.
    waiting: VecDeque<Command>,
    /// Whether no more commands are to come.
    has_input_ended: bool,
    sender: Sender<Message>,
}

impl Engine {
    fn new(sender: Sender<Message>) -> Self {
        Self {
            cpu: Some(Box::new(Cpu::default())),
            game: Some(game_from(GAME.start())),
            search: None,
            waiting: VecDeque::new(),
            has_input_ended: false,
            sender,
        }
    }

    fn is_done(&self) -> bool {
        self.has_input_ended && self.search.is_none() && self.waiting.is_empty()
    }

    fn next_command(&mut self) -> Option<Command> {
        if self.search.is_some() { None } else { self.waiting.pop_front() }
    }

    fn obey_or_complain(&mut self, command: Command) -> Result<()> {
        if let Err(error) = self.obey(command) {
            print(format!("info string {}", printable(&format!("{error:#}"))))?;
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Uci => print(INTRODUCTION)?,
            Command::IsReady => print("readyok")?,
            Command::NewGame => self.game = Some(game_from(GAME.start())),
            Command::SetThreads(threads) => {
                let threads = threads?;
                self.cpu = Some(Box::new(self.take_cpu().with_threads(threads)));
            }
            Command::Position(Ok(game)) => self.game = Some(game),
            Command::Position(Err(error)) => {
                self.game = None;
                return Err(error);
            }
            Command::Go(go) => self.go(&go)?,
            Command::Quit => {
                self.waiting.clear();
                self.has_input_ended = true;
            }
        }
        Ok(())
    }

    fn go(&mut self, go: &Go) -> Result<()> {
        if let Some(game) = self.game.clone()
            && let Some(mover) = game.position().mover()
        {
            let cpu = self.take_cpu();
            self.search = Some(Search::start(cpu, game, mover, go, self.sender.clone()));
            Ok(())
        } else {
            print("bestmove 0000")
        }
    }

    fn take_cpu(&mut self) -> Box<Cpu> {
        self.cpu.take().expect("no search is running")
    }

    /// Deals with the next message, or with the search's deadline if that comes first.
    fn wait(&mut self, messages: &Receiver<Message>) -> Result<()> {
        let time_left = self.search.as_ref().and_then(Search::time_left);
        if let Ok(message) = messages.recv_timeout(time_left.unwrap_or(Duration::MAX)) {
            self.hear(message)?;
        } else if let Some(search) = &mut self.search {
            search.stop();
        }
        self.finish_search_if_due()
    }

    fn hear(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Line(line) => self.hear_line(&line)?,
            Message::EndOfInput => self.has_input_ended = true,
            Message::Finding(finding) => {
                if let Some(search) = &mut self.search {
                    search.report(&finding)?;
                }
            }
            Message::Finished(cpu) => self.cpu = Some(cpu),
        }
        Ok(())
    }

    fn hear_line(&mut self, line: &str) -> Result<()> {
        if let Some(search) = &mut self.search
            && let Some(interruption) = Interruption::parse(line)
        {
            match interruption {
                Interruption::IsReady => print("readyok")?,
                Interruption::PonderHit => search.release(),
                Interruption::Stop => {
                    // Behind a waiting `go` it is not meant for a search that will end by itself.
                    match self.waiting.iter_mut().rfind(|it| matches!(it, Command::Go(_))) {
                        Some(Command::Go(go)) if !search.is_held() => go.hurry(),
                        _ => search.stop(),
                    }
                }
                Interruption::Quit => {
                    search.stop();
                    self.waiting = VecDeque::from([Command::Quit]);
                }
            }
        } else if let Some(command) = Command::parse(line) {
            self.waiting.push_back(command);
        }
        Ok(())
    }

    fn finish_search_if_due(&mut self) -> Result<()> {
        let Some(search) = &mut self.search else { return Ok(()) };
        // Nobody is left to release it.
        if self.has_input_ended && search.is_held() {
            search.stop();
        }
        let has_thread_ended = self.cpu.is_some();
        if has_thread_ended && !search.is_held() {
            search.print_best_move()?;
            self.search = None;
        }
        Ok(())
    }
}
