//! How the game says what happens. The full screen, plain mode and the commands all use it.

use std::fmt::Display;

use mancala_tui::engine::{CaptureStyle, Pit, Place, Position, Preset, Rules, Side, Sowing, Step};

use crate::config::Speed;
use crate::named::Named;
use crate::outcome::{Outcome, banked};
use crate::storage::{Players, SavedGame, Seat};
use crate::text::{capitalized, counted, listed};

/// The two players, as sentences refer to them.
#[derive(Clone)]
pub enum Cast {
    /// The person is South. North has a label, and a form for sentences.
    YouAgainst(&'static str, &'static str),
    Named([String; 2]),
}

impl Cast {
    pub const CPU: Self = Self::YouAgainst("CPU", "the CPU");

    pub fn compass() -> Self {
        Self::Named(Side::ALL.map(|side| format!("{side:?}")))
    }

    pub fn of(players: &Players) -> Self {
        match players.opponent {
            Seat::Cpu(_) => Self::CPU,
            Seat::Person => Self::Named(players.names.clone()),
        }
    }

    /// For a label.
    pub fn name(&self, side: Side) -> &str {
        match (self, side) {
            (Self::YouAgainst(..), Side::South) => "You",
            (Self::YouAgainst(label, _), Side::North) => label,
            (Self::Named(names), _) => &names[side as usize],
        }
    }

    /// For the middle of a sentence.
    pub fn noun(&self, side: Side) -> String {
        match (self, side) {
            (Self::YouAgainst(..), Side::South) => "you".into(),
            (Self::YouAgainst(_, noun), Side::North) => (*noun).into(),
            (Self::Named(_), _) => self.name(side).into(),
        }
    }

    /// For the start of a sentence.
    pub fn subject(&self, side: Side) -> String {
        self.opening(self.noun(side))
    }

    pub fn whose(&self, side: Side) -> String {
        if self.is_you(side) { "your".into() } else { self.noun(side) + "'s" }
    }

    /// "You win", "Ama wins".
    pub fn does(&self, side: Side, verb: &str) -> String {
        format!("{} {verb}{}", self.subject(side), if self.is_you(side) { "" } else { "s" })
    }

    pub fn place(&self, place: Place) -> String {
        match place {
            Place::Pit(side, pit) => format!("{} pit {pit}", self.whose(side)),
            Place::Store(side) => format!("{} store", self.whose(side)),
        }
    }

    /// A name keeps its letter case, even at the start of a sentence.
    fn opening(&self, words: String) -> String {
        if matches!(self, Self::Named(_)) { words } else { capitalized(&words) }
    }

    fn is_you(&self, side: Side) -> bool {
        matches!((self, side), (Self::YouAgainst(..), Side::South))
    }
}

/// "3-6-2".
pub fn chain(pits: impl IntoIterator<Item = Pit>) -> String {
    pits.into_iter().map(|pit| pit.to_string()).collect::<Vec<_>>().join("-")
}

/// "pit 3", "pits 3 then 6", "pits 3-6-2". With a dash, two pits would read as a range.
pub fn pits(turn: &[Sowing]) -> String {
    match turn {
        [only] => format!("pit {}", only.pit),
        [first, second] => format!("pits {} then {}", first.pit, second.pit),
        _ => format!("pits {}", chain(turn.iter().map(|sowing| sowing.pit))),
    }
}

/// Whose turn it is, or how the game ended.
pub fn standing(cast: &Cast, position: &Position, last: Option<&Sowing>) -> String {
    let Some(side) = position.mover() else {
        let outcome = Outcome::of(position).expect("a game without a mover is over");
        return format!("{} {}", result(cast, outcome), score(cast, position));
    };
    let again = if last.is_some_and(Sowing::goes_again) { ": go again!" } else { "" };
    format!("{} turn{again}", cast.opening(cast.whose(side)))
}

pub fn result(cast: &Cast, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) => cast.does(side, "win") + "!",
        Outcome::Drawn => "It's a draw!".into(),
    }
}

pub fn score(cast: &Cast, position: &Position) -> String {
    Side::ALL.map(|side| figure(cast.name(side), position.store(side))).join(", ")
}

/// "Ama 3", but "Player 1: 3".
pub fn figure(name: &str, number: impl Display) -> String {
    format!("{name}{} {number}", if name.ends_with(char::is_numeric) { ":" } else { "" })
}

/// What some sowings in a row by one player did.
pub fn story(cast: &Cast, turn: &[Sowing]) -> String {
    let Some(last) = turn.last() else { return String::new() };
    let mut deeds = vec![format!("sowed {}", pits(turn))];
    let relays: usize = turn.iter().map(Sowing::relays).sum();
    if relays > 0 {
        deeds.push(format!("sowed on {}", times(relays)));
    }
    if last.captured() > 0 {
        deeds.push(format!("captured {}", last.captured()));
    } else if last.goes_again() {
        deeds.push(format!("ended in {}", cast.place(last.end)));
    } else if banked(turn) > 0 {
        deeds.push(format!("banked {}", banked(turn)));
    }
    let sweep = Side::ALL.into_iter().find_map(|side| sweep(cast, last, side));
    format!(
        "{} {}.{}",
        cast.subject(last.side),
        listed(&deeds, "and"),
        sweep.map_or(String::new(), |sweep| format!(" {sweep}"))
    )
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

fn sweep(cast: &Cast, sowing: &Sowing, side: Side) -> Option<String> {
    let (stones, store) = (sowing.swept(side), cast.place(Place::Store(side)));
    (stones > 0).then(|| {
        format!("A row is empty: the sweep takes {} to {store}.", counted(stones, "stone"))
    })
}

/// What a step of the animation shows, unless it is plain sowing.
pub fn commentary(cast: &Cast, sowing: &Sowing, step: Step) -> Option<String> {
    match step {
        Step::Relay(place, stones) => Some(format!(
            "Avalanche! Picked up the {stones} stones in {} to sow on.",
            cast.place(place)
        )),
        Step::Capture(..) => {
            Some(format!("{} captured {}!", cast.subject(sowing.side), sowing.captured()))
        }
        Step::Sweep(place, _) => sweep(cast, sowing, place.side()),
        _ => None,
    }
}

/// Where a move would end and what it would earn.
pub fn preview(cast: &Cast, sowing: &Sowing) -> String {
    let stones = sowing.before.stones(Place::Pit(sowing.side, sowing.pit));
    let mut deeds = vec![format!("sows {stones}")];
    if sowing.relays() > 0 {
        deeds.push(format!("sows on {}", times(sowing.relays())));
    }
    let sown = banked(std::slice::from_ref(sowing)) - sowing.captured();
    if sown > 0 {
        deeds.push(format!("banks {sown}"));
    }
    let mut earnings = Vec::new();
    if sowing.captured() > 0 {
        earnings.push(format!("captures {}", sowing.captured()));
    }
    if sowing.goes_again() {
        earnings.push("goes again".into());
    } else if sowing.after.mover().is_none() {
        earnings.push("ends the game".into());
    }
    let earnings =
        if earnings.is_empty() { String::new() } else { format!(": {}", listed(&earnings, "and")) };
    let (pit, end) = (sowing.pit, cast.place(sowing.end));
    format!("Pit {pit} {} and ends in {end}{earnings}.", deeds.join(", "))
}

pub fn preset(preset: Preset) -> String {
    capitalized(&preset.name().replace('-', " "))
}

/// "Kalah · simple mode · captures".
pub fn rules(rules: Rules) -> String {
    let sowing = match (rules.simple_mode(), rules.preset()) {
        (true, _) => "simple mode",
        (false, Some(_)) => "simple mode off",
        (false, None) => "Avalanche",
    };
    let captures = match rules.capture() {
        None => "no captures".into(),
        Some(CaptureStyle::Standard) => "captures".into(),
        Some(style) => format!("{} captures", style.name()),
    };
    let stores = rules.both_stores().then(|| "both stores".into());
    // That preset's name says it already.
    let captures = (rules.preset() != Some(Preset::NoCapture)).then_some(captures);
    let parts = [rules.preset().map(preset), Some(sowing.into()), captures, stores];
    capitalized(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

/// The same in at most 40 columns.
pub fn rules_briefly(rules: Rules) -> String {
    rules.preset().map_or_else(
        || {
            self::rules(rules)
                .replace(" ·", ",")
                .replace("-only captures", "-only")
                .replace(" mode", "")
        },
        preset,
    )
}

pub fn opponent(players: &Players) -> String {
    match players.opponent {
        Seat::Cpu(level) => format!("{} ({})", Cast::CPU.name(Side::North), level.name()),
        Seat::Person => players.name(Side::North).into(),
    }
}

pub fn speed(speed: Speed) -> String {
    format!("Speed: {}.", speed.name())
}

pub const FIRST_TURN_WARNING: &str = "With Simple mode off, the first player can win in one turn, \
    and a strong CPU will. To get a move in, start yourself.";

pub fn farewell(game: &SavedGame, is_saved: bool) -> String {
    let cast = Cast::of(&game.players);
    let next = match (is_saved, game.position.mover()) {
        (false, _) => "The game could not be saved.",
        (true, None) => "To review it: mancala review",
        (true, Some(_)) if game.is_under_way() => "To continue: mancala play --resume",
        (true, Some(_)) => "To start again: mancala play",
    };
    match game.position.mover() {
        Some(_) => format!("{}. {next}", score(&cast, &game.position)),
        None => format!("{}. {next}", standing(&cast, &game.position, None)),
    }
}
