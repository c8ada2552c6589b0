//! Clocks: the time that each player is given, and what they have left.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use mancala_tui::engine::Side;
use serde::{Deserialize, Serialize};

const MOST_MINUTES: f64 = 600.0;
const MOST_SECONDS: f64 = 600.0;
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
        let number = |text: &str, most: f64, milliseconds: f64| {
            let number = text
                .trim()
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|it| (0.0..=most).contains(it))?;
            Some(Duration::from_millis((number * milliseconds).round() as u64))
        };
        let base = number(minutes, MOST_MINUTES, 60_000.0).filter(|it| !it.is_zero());
        let control = base.zip(number(seconds, MOST_SECONDS, 1000.0));
        control
            .map(|(base, increment)| Self { base, increment })
            .ok_or(format!("a clock is {}", Self::FORM))
    }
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clocks {
    pub control: TimeControl,
    /// South's, then North's.
    milliseconds_left: [u32; 2],
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, milliseconds_left: [control.base.as_millis() as u32; 2] }
    }

    pub fn left(&self, side: Side) -> Duration {
        Duration::from_millis(self.milliseconds_left[side as usize].into())
    }

    pub fn set(&mut self, side: Side, left: Duration) {
        self.milliseconds_left[side as usize] = left.as_millis().try_into().unwrap_or(u32::MAX);
    }

    pub fn end_turn(&mut self, side: Side) {
        self.set(side, self.left(side) + self.control.increment);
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
