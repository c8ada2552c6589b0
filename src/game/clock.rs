//! Clocks: the time that each player is given, and what they have left.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use mancala_tui::engine::{Game, Side, Sowing};
use serde::{Deserialize, Serialize};

/// Of minutes, and of seconds.
const LARGEST_NUMBER: f64 = 600.0;
/// The CPU plans to make this many more moves in what it has left.
const MOVES_PLANNED: u32 = 25;

/// Written as minutes and then the seconds that each turn adds: `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub const USUAL: [&str; 4] = ["3+2", "5+3", "15+5", "60+0"];
    pub const FORM: &str = "MINUTES+SECONDS, like 5+3 or 0.5+0, each up to 600";
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let malformed = || format!("a clock is {}", Self::FORM);
        let base = time(minutes, 60_000.0).ok_or_else(malformed)?;
        let increment = time(seconds, 1000.0).ok_or_else(malformed)?;
        if base.is_zero() {
            return Err("a clock of 0 minutes would run out before the first move, since the \
                seconds are added after it; try 0.1+5"
                .into());
        }
        Ok(Self { base, increment })
    }
}

/// A number of some unit, with a decimal point or comma.
fn time(text: &str, milliseconds_each: f64) -> Option<Duration> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    let milliseconds = (number * milliseconds_each).round() as u64;
    (0.0..=LARGEST_NUMBER).contains(&number).then(|| Duration::from_millis(milliseconds))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}+{}",
            self.base.as_millis() as f64 / 60_000.0,
            self.increment.as_millis() as f64 / 1000.0
        )
    }
}

impl TryFrom<String> for TimeControl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> Self {
        control.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clocks {
    pub control: TimeControl,
    /// South's, then North's.
    milliseconds_left: [u32; 2],
    /// The same as each position of the game came up, from the start to the one on the board.
    #[serde(default)]
    history: Vec<[u32; 2]>,
}

pub fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        let milliseconds_left = [milliseconds(control.base); 2];
        Self { control, milliseconds_left, history: vec![milliseconds_left] }
    }

    /// Where a file has no history for its moves, a take-back gives up just their increments.
    pub(super) fn with_history_of(mut self, game: &Game) -> Self {
        if self.history.len() == game.sowings().len() + 1 {
            return self;
        }
        let increment = milliseconds(self.control.increment);
        let mut left = self.milliseconds_left;
        self.history = vec![left];
        for sowing in game.sowings().iter().rev() {
            if !sowing.goes_again() {
                let own = &mut left[sowing.side as usize];
                *own = own.saturating_sub(increment).max(increment.min(*own));
            }
            self.history.push(left);
        }
        self.history.reverse();
        self
    }

    pub fn milliseconds_left(&self, side: Side) -> u32 {
        self.milliseconds_left[side as usize]
    }

    pub fn left(&self, side: Side) -> Duration {
        Duration::from_millis(self.milliseconds_left(side).into())
    }

    pub fn spend(&mut self, side: Side, time: Duration) {
        self.lower_to(side, self.milliseconds_left(side).saturating_sub(milliseconds(time)));
    }

    /// A clock that has less already stays as it is.
    pub fn lower_to(&mut self, side: Side, milliseconds: u32) {
        self.milliseconds_left[side as usize] = self.milliseconds_left(side).min(milliseconds);
    }

    /// Takes note of a move, and adds the increment if it ends a turn.
    pub fn press(&mut self, sowing: &Sowing) {
        if !sowing.goes_again() {
            let left = &mut self.milliseconds_left[sowing.side as usize];
            *left = left.saturating_add(milliseconds(self.control.increment));
        }
        self.history.push(self.milliseconds_left);
    }

    /// Puts both clocks back as they were after so many moves.
    pub fn rewind(&mut self, kept: usize) {
        self.history.truncate(kept + 1);
        self.milliseconds_left = self.history[kept];
    }

    /// Under a fifth of the time given, and under half a minute.
    pub fn is_low(&self, side: Side) -> bool {
        self.left(side) < (self.control.base / 5).min(Duration::from_secs(30))
    }

    /// How long the CPU may think about one move.
    pub fn budget(&self, side: Side) -> Duration {
        (self.left(side) / MOVES_PLANNED + self.control.increment / 2).min(self.left(side) / 4)
    }

    /// "4:59", or "0:08.3" in the last ten seconds.
    pub fn face(&self, side: Side) -> String {
        match self.left(side).as_millis() {
            left @ ..9_900 => format!("0:0{}.{}", left.div_ceil(100) / 10, left.div_ceil(100) % 10),
            left => format!("{}:{:02}", left.div_ceil(1000) / 60, left.div_ceil(1000) % 60),
        }
    }
}
