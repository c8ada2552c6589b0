//! `mancala uci`: Oware for another program, in the dialect of Aalina and Aualé.

use std::io::{self, BufRead};
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use mancala_tui::cpu::{Cpu, Estimate, Limit};
use mancala_tui::engine::{Game, Rules, Side, Variant};

use crate::cli::output::print;
use crate::coach::Line;
use crate::game::{Clocks, TimeControl};
use crate::records;
use crate::text::{printable, read_line};
use crate::words::club_notation;

const GAME: Variant = Variant::Oware;
const USUAL_TIME: Duration = Duration::from_secs(1);
/// For winding up a search and passing on its answer.
const OVERHEAD: Duration = Duration::from_millis(3);

enum Message {
    Line(String),
    End,
    Estimate(Estimate),
    Finished(Box<Cpu>),
}

struct Search {
    game: Game,
    limit: Limit,
    began: Instant,
    /// How long it may take, from the start or from `ponderhit`.
    time: Option<Duration>,
    deadline: Option<Instant>,
    /// While it ponders or is infinite, it gives no move before it is told to.
    is_held: bool,
    best: Vec<String>,
}

struct Engine {
    /// `None` while a search has it.
    cpu: Option<Box<Cpu>>,
    /// `None` after a position that was refused.
    game: Option<Game>,
    search: Option<Search>,
    sender: Sender<Message>,
}

pub fn run() -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let lines = sender.clone();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            match read_line(&mut input) {
                Ok(Some(line)) => drop(lines.send(Message::Line(line))),
                Err(_) if input.skip_until(b'\n').is_ok() => {}
                _ => return drop(lines.send(Message::End)),
            }
        }
    });
    let game = Some(Game::new(Rules::default(), GAME.start()));
    let mut engine =
        Engine { cpu: Some(Cpu::new(Rules::default()).into()), game, search: None, sender };
    let (mut waiting, mut has_ended) = (Vec::<String>::new(), false);
    while !has_ended || engine.search.is_some() || !waiting.is_empty() {
        // Commands that come during a search are obeyed after it, in order.
        if engine.search.is_none() && !waiting.is_empty() {
            let line = waiting.remove(0);
            if line.trim() == "quit" {
                break;
            }
            if let Err(error) = engine.obey(&line) {
                print(format!("info string {}", printable(&format!("{error:#}"))))?;
            }
            continue;
        }
        let deadline = engine.search.as_ref().and_then(|it| it.deadline);
        match (
            messages.recv_timeout(
                deadline.map_or(Duration::MAX, |it| it.saturating_duration_since(Instant::now())),
            ),
            &mut engine.search,
        ) {
            (Ok(Message::Line(line)), search) => match (line.split_whitespace().next(), search) {
                (Some("isready"), Some(_)) => print("readyok")?,
                (Some("stop"), Some(search))
                    if !waiting.iter().any(|it| it.contains("go")) || search.is_held =>
                {
                    search.stop()
                }
                (Some("quit"), Some(search)) => {
                    search.stop();
                    waiting = vec!["quit".into()];
                }
                (Some("ponderhit"), Some(search)) => search.release(),
                _ => waiting.push(line),
            },
            (Ok(Message::End), _) => has_ended = true,
            (Ok(Message::Estimate(estimate)), Some(search)) => search.report(&estimate)?,
            (Ok(Message::Finished(cpu)), _) => engine.cpu = Some(cpu),
            (Err(_), Some(search)) => search.stop(),
            _ => {}
        }
        if let Some(search) = engine.search.as_mut().filter(|it| has_ended && it.is_held) {
            search.stop();
        }
        if let Some(Search { best, .. }) =
            engine.search.take_if(|it| engine.cpu.is_some() && !it.is_held)
        {
            print(format!("bestmove {}", best[..best.len().min(2)].join(" ponder ")))?;
        }
    }
    Ok(())
}

impl Search {
    fn stop(&mut self) {
        self.limit.stop();
        (self.is_held, self.deadline) = (false, None);
    }

    fn release(&mut self) {
        (self.is_held, self.deadline) = (
            false,
            self.time.and_then(|it| Instant::now().checked_add(it.saturating_sub(OVERHEAD))),
        );
    }

    fn report(&mut self, Estimate { depth, margin, line, .. }: &Estimate) -> Result<()> {
        self.best = Line::new(&self.game, line)
            .sowings
            .iter()
            .map(|it| club_notation::pit(GAME, it.side, it.pit))
            .collect();
        let (score, time) = ((100.0 * margin).round() as i32, self.began.elapsed().as_millis());
        print(format!("info depth {depth} score cp {score} time {time} pv {}", self.best.concat()))
    }
}

impl Engine {
    fn obey(&mut self, line: &str) -> Result<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        // The specification has an engine skip words until it knows one.
        let is_command = |it: &&str| {
            ["uci", "isready", "ucinewgame", "setoption", "position", "go"].contains(it)
        };
        match words[words.iter().position(is_command).unwrap_or(words.len())..] {
            ["uci", ..] => print(format!(
                "id name Mancala {}\nid author The Mancala project\noption name Threads type spin default 256 min 1 max 256\noption name Ponder type check default true\nuciok",
                env!("CARGO_PKG_VERSION")
            ))?,
            ["isready", ..] => print("readyok")?,
            ["ucinewgame", ..] => self.game = Some(Game::new(Rules::default(), GAME.start())),
            ["setoption", "name", name, "value", count] if name.eq_ignore_ascii_case("Threads") => {
                let threads: NonZeroUsize = count.parse()?;
                self.cpu = self.cpu.take().map(|cpu| cpu.with_threads(threads).into());
            }
            ["position", ref rest @ ..] => {
                self.game = None;
                self.game = Some(position(rest)?);
            }
            ["go", ref rest @ ..] => self.go(rest)?,
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let Some((mover, game)) =
            self.game.clone().and_then(|game| Some((game.position().mover()?, game)))
        else {
            return print("bestmove 0000");
        };
        let number = |name: &str| {
            words
                .windows(2)
                .find(|pair| pair[0] == name)
                .and_then(|pair| pair[1].parse::<u64>().ok())
        };
        let time = |name| number(name).map(|it| Duration::from_millis(it.min(u32::MAX.into())));
        let [left, increment] =
            if mover == Side::South { ["wtime", "winc"] } else { ["btime", "binc"] }.map(time);
        let budget = left.map(|base| {
            Clocks::new(TimeControl { base, increment: increment.unwrap_or_default() })
                .budget(mover)
        });
        let (depth, nodes, is_infinite) =
            (number("depth"), number("nodes"), words.contains(&"infinite"));
        let time = time("movetime")
            .or(budget)
            .or(depth.or(nodes).is_none().then_some(USUAL_TIME))
            .filter(|_| !is_infinite);
        let limit = nodes.map_or(Limit::none(), |it| Limit::none().for_nodes(it));
        let mut search = Search {
            game: game.clone(),
            limit: limit.clone(),
            began: Instant::now(),
            time,
            deadline: None,
            is_held: true,
            best: Vec::new(),
        };
        if !is_infinite && !words.contains(&"ponder") {
            search.release();
        }
        let (mut cpu, sender) =
            (self.cpu.take().expect("no search is running"), self.sender.clone());
        thread::spawn(move || {
            let deepest = depth.and_then(|it| it.try_into().ok()).unwrap_or(u8::MAX);
            cpu.estimate_in(&game, deepest, &limit, |it| drop(sender.send(Message::Estimate(it))))
                .expect("the game is not over");
            drop(sender.send(Message::Finished(cpu)));
        });
        self.search = Some(search);
        Ok(())
    }
}

fn position(words: &[&str]) -> Result<Game> {
    let (start, moves) =
        words.split_at(words.iter().position(|&it| it == "moves").unwrap_or(words.len()));
    let start = match start {
        ["startpos"] => GAME.start(),
        ["fen", fen @ ..] => GAME.parse(&fen.join(" "))?,
        _ => bail!("a position is `startpos` or `fen` and a board, and then any `moves`"),
    };
    let mut game = Game::new(Rules::default(), start);
    records::play(&mut game, &moves.get(1..).unwrap_or_default().join(" "))?;
    Ok(game)
}
