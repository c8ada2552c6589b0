//! One search, on a thread of its own, and what is printed about it.

use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Side};

use super::command::Go;
use super::lookahead::{self, Finding};
use super::{GAME, Message};
use crate::cli::output::print;
use crate::coach;
use crate::words::club_notation;

/// The time to wind up a search and pass on its answer.
const OVERHEAD: Duration = Duration::from_millis(3);

pub struct Search {
    game: Game,
    limit: Limit,
    began: Instant,
    /// How long it may take, from the start or from `ponderhit`.
    time: Option<Duration>,
    deadline: Option<Instant>,
    /// While it ponders or is infinite, it gives no move before it is told to.
    is_held: bool,
    /// The pits of the best line so far.
    best_line: Vec<String>,
}

impl Search {
    /// The thread sends each finding, and gives the CPU back in its last message.
    pub fn start(
        mut cpu: Box<Cpu>,
        game: Game,
        mover: Side,
        go: &Go,
        messages: Sender<Message>,
    ) -> Self {
        let limit = match go.nodes {
            Some(nodes) => Limit::none().for_nodes(nodes),
            None => Limit::none(),
        };
        let mut search = Self {
            game: game.clone(),
            limit: limit.clone(),
            began: Instant::now(),
            time: go.time(mover),
            deadline: None,
            is_held: true,
            best_line: Vec::new(),
        };
        if !go.is_infinite && !go.ponders {
            search.release();
        }
        let depth = go.depth.and_then(|depth| depth.try_into().ok()).unwrap_or(u8::MAX);
        let only = go.search_moves(&game);
        thread::spawn(move || {
            let report = |finding| {
                let _ = messages.send(Message::Finding(finding));
            };
            lookahead::run(&mut cpu, &game, &only, depth, &limit, report);
            let _ = messages.send(Message::Finished(cpu));
        });
        search
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// How long it may still run, if it has a deadline.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    pub fn stop(&mut self) {
        self.limit.stop();
        self.is_held = false;
        self.deadline = None;
    }

    /// Starts its clock, and lets it give a move when it ends.
    pub fn release(&mut self) {
        self.is_held = false;
        self.deadline =
            self.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(OVERHEAD)));
    }

    pub fn report(&mut self, Finding { depth, margin, line }: &Finding) -> Result<()> {
        let sowings = coach::sown(&self.game, line);
        self.best_line = sowings
            .iter()
            .map(|sowing| club_notation::pit(GAME, sowing.side, sowing.pit))
            .collect();
        let score = (100.0 * margin).round() as i32;
        let time = self.began.elapsed().as_millis();
        let line = self.best_line.concat();
        print(format!("info depth {depth} score cp {score} time {time} pv {line}"))
    }

    pub fn print_best_move(&self) -> Result<()> {
        let move_and_reply = &self.best_line[..self.best_line.len().min(2)];
        print(format!("bestmove {}", move_and_reply.join(" ponder ")))
    }
}
