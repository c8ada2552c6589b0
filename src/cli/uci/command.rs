//! What a line of UCI asks for.

use std::num::{NonZeroUsize, ParseIntError};
use std::time::Duration;

use anyhow::{Result, bail};
use mancala_tui::engine::{Game, Pit, Position, Rules, Side};

use super::GAME;
use crate::game::{Clocks, TimeControl};
use crate::records;
use crate::words::club_notation;

/// For a search that nothing else limits.
const USUAL_TIME: Duration = Duration::from_secs(1);

/// Each ends the list of `searchmoves`.
const GO_WORDS: [&str; 11] = [
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

/// A command that waits for a running search to end. A bad argument is reported in its turn.
pub enum Command {
    Uci,
    IsReady,
    NewGame,
    SetThreads(Result<NonZeroUsize, ParseIntError>),
    Position(Result<Game>),
    Go(Go),
    Quit,
}

impl Command {
    /// `None` for a line that asks for nothing that this engine does.
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        if words == ["quit"] {
            return Some(Self::Quit);
        }
        // The specification has an engine skip words until it knows one.
        for (index, &word) in words.iter().enumerate() {
            let arguments = &words[index + 1..];
            match word {
                "uci" => return Some(Self::Uci),
                "isready" => return Some(Self::IsReady),
                "ucinewgame" => return Some(Self::NewGame),
                "setoption" => return option(arguments),
                "position" => return Some(Self::Position(position(arguments))),
                "go" => return Some(Self::Go(Go::parse(arguments))),
                _ => {}
            }
        }
        None
    }
}

/// A command that a running search heeds at once.
pub enum Interruption {
    IsReady,
    Stop,
    PonderHit,
    Quit,
}

impl Interruption {
    pub fn parse(line: &str) -> Option<Self> {
        match line.split_whitespace().next()? {
            "isready" => Some(Self::IsReady),
            "stop" => Some(Self::Stop),
            "ponderhit" => Some(Self::PonderHit),
            "quit" => Some(Self::Quit),
            _ => None,
        }
    }
}

/// The arguments of `go`.
pub struct Go {
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub is_infinite: bool,
    pub ponders: bool,
    move_time: Option<Duration>,
    /// South's, then North's.
    clocks: [Option<TimeControl>; 2],
    /// Until the clocks get more time.
    moves_to_go: Option<u32>,
    /// The only first moves to consider, if there are any.
    search_moves: String,
}

impl Go {
    fn parse(words: &[&str]) -> Self {
        let number = |name: &str| {
            let pair = words.windows(2).find(|pair| pair[0] == name)?;
            // Match runners do send a clock below zero.
            Some(pair[1].parse::<i128>().ok()?.clamp(0, u64::MAX.into()) as u64)
        };
        let time = |name| Some(Duration::from_millis(number(name)?.min(u32::MAX.into())));
        let clock = |left, increment| {
            Some(TimeControl { base: time(left)?, increment: time(increment).unwrap_or_default() })
        };
        let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        Self {
            depth: number("depth"),
            nodes: number("nodes"),
            is_infinite: words.contains(&"infinite"),
            ponders: words.contains(&"ponder"),
            move_time: time("movetime"),
            clocks: [clock("wtime", "winc"), clock("btime", "binc")],
            moves_to_go: number("movestogo").and_then(|it| it.try_into().ok()).filter(|&it| it > 0),
            search_moves: listed.take_while(|word| !GO_WORDS.contains(word)).copied().collect(),
        }
    }

    /// Those that are legal in this game.
    pub fn search_moves(&self, game: &Game) -> Vec<Pit> {
        let Some(mover) = game.position().mover() else { return Vec::new() };
        let is_listed =
            |&pit: &Pit| self.search_moves.contains(&club_notation::pit(GAME, mover, pit));
        game.position().legal_pits().filter(is_listed).collect()
    }

    /// Makes it give a move as soon as it starts.
    pub fn hurry(&mut self) {
        self.is_infinite = false;
        self.ponders = false;
        self.move_time = Some(Duration::ZERO);
    }

    /// How long the search may take, if time limits it.
    pub fn time(&self, mover: Side) -> Option<Duration> {
        if self.is_infinite {
            None
        } else if self.move_time.is_some() {
            self.move_time
        } else if let Some(clock) = self.clocks[mover as usize] {
            // A share is kept back, so that the last move before the control is not a gamble.
            let share = |moves: u32| clock.base / moves.saturating_add(1);
            Some(self.moves_to_go.map_or(Clocks::new(clock).budget(mover), share))
        } else if self.depth.is_some() || self.nodes.is_some() {
            None
        } else {
            Some(USUAL_TIME)
        }
    }
}

pub fn game_from(start: Position) -> Game {
    Game::new(Rules::default(), start)
}

fn option(words: &[&str]) -> Option<Command> {
    match words {
        ["name", name, "value", count] if name.eq_ignore_ascii_case("Threads") => {
            Some(Command::SetThreads(count.parse()))
        }
        _ => None,
    }
}

fn position(words: &[&str]) -> Result<Game> {
    let (start, moves) = match words.iter().position(|&word| word == "moves") {
        Some(index) => (&words[..index], words[index + 1..].join(" ")),
        None => (words, String::new()),
    };
    let start = match start {
        ["startpos"] => GAME.start(),
        ["fen", fen @ ..] => GAME.parse(&fen.join(" "))?,
        _ => bail!("a position is `startpos` or `fen` and a board, and then any `moves`"),
    };
    let mut game = game_from(start);
    records::play(&mut game, &moves)?;
    Ok(game)
}
