//! How the game says what happens. The full screen, plain mode and the commands all use it.

mod surprises;

use std::fmt::Display;

use mancala_tui::engine::{
    CaptureStyle, Ending, Pit, Place, Position, Preset, Rules, Side, Sowing, Step,
};

pub use self::surprises::{MUST_FEED, refusal};
use self::surprises::{foreseen, last_stones, surprises};
use crate::formats::SavedGame;
use crate::model::{Aid, EarlyEnd, Outcome, Players, Ruleset, Seat, banked, describe};
use crate::progress::Tally;
use crate::text::{capitalized, counted, listed};

/// The two players, as sentences refer to them.
#[derive(Clone)]
pub enum Names {
    /// The person is South. North has a label, and a form for sentences.
    YouAgainst(&'static str, &'static str),
    Named([String; 2]),
}

impl Names {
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
        format!("{} {}", self.subject(side), self.conjugated(side, verb))
    }

    fn conjugated(&self, side: Side, verb: &str) -> String {
        format!("{verb}{}", if self.is_you(side) { "" } else { "s" })
    }

    fn has(&self, side: Side) -> &'static str {
        if self.is_you(side) { "have" } else { "has" }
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
pub fn standing(names: &Names, position: &Position, last: Option<&Sowing>) -> String {
    let Some(side) = position.mover() else {
        let outcome = Outcome::of(position, None).expect("a game without a mover is over");
        return format!("{} {}", result(names, outcome), score(names, position));
    };
    let again = if last.is_some_and(Sowing::goes_again) { ": go again!" } else { "" };
    format!("{} turn{again}", names.opening(names.whose(side)))
}

pub fn result(names: &Names, outcome: Outcome) -> String {
    match outcome {
        Outcome::Won(side) if names.is_you(!side) => names.does(side, "win") + " this time.",
        Outcome::Won(side) => names.does(side, "win") + "!",
        Outcome::Drawn => "It's a draw!".into(),
    }
}

/// Why a game is over.
pub fn ending(names: &Names, last: Option<&Sowing>, early_end: Option<EarlyEnd>) -> String {
    match early_end {
        Some(EarlyEnd::Resigned(side)) => format!("{} resigned.", names.subject(side)),
        Some(EarlyEnd::DrawAgreed) => "The players agreed to a draw.".into(),
        Some(EarlyEnd::Decided) => "The winner has more than half the stones.".into(),
        None => {
            last.and_then(|last| last_stones(names, last)).unwrap_or("The pits are empty.".into())
        }
    }
}

/// `how` is the way to finish the game now.
pub fn over_half(names: &Names, side: Side, how: &str) -> String {
    let has = names.has(side);
    format!("{} {has} over half the stones and will win. Play on, or {how}.", names.subject(side))
}

pub fn score(names: &Names, position: &Position) -> String {
    Side::ALL.map(|side| figure(names.name(side), position.store(side))).join(", ")
}

/// "Ama 3, Kofi 2, 1 draw".
pub fn tally(names: &Names, tally: Tally) -> String {
    let wins = Side::ALL.map(|side| figure(names.name(side), tally.wins[side as usize]));
    let draws = (tally.draws > 0).then(|| counted(tally.draws, "draw"));
    wins.into_iter().chain(draws).collect::<Vec<_>>().join(", ")
}

/// "Ama 3", but "Player 1: 3".
pub fn figure(name: &str, number: impl Display) -> String {
    format!("{name}{} {number}", if name.ends_with(char::is_numeric) { ":" } else { "" })
}

fn stones(count: u8) -> String {
    counted(count, "stone")
}

/// What some sowings in a row by one player did.
pub fn story(names: &Names, turn: &[Sowing]) -> String {
    let Some(last) = turn.last() else { return String::new() };
    let mut deeds = vec![format!("sowed {}", pits(turn))];
    if let relays @ 1.. = turn.iter().map(Sowing::relays).sum() {
        deeds.push(format!("picked up more stones {}", times(relays)));
    }
    if last.captured() > 0 {
        deeds.push(format!("captured {}", stones(last.captured())));
    } else if last.goes_again() {
        deeds.push("ended in the store".into());
    } else if banked(turn) > 0 && describe(last.before.variant()).sows_into_stores {
        deeds.push(format!("put {} in the store", stones(banked(turn))));
    }
    let mut sentences = vec![format!("{} {}.", names.subject(last.side), listed(&deeds, "and"))];
    sentences.extend(surprises(names, last, &last.steps));
    sentences.extend(last_stones(names, last));
    sentences.join(" ")
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// What the animation shows, unless it is plain sowing. A caption stays until the sowing ends, and
/// the one about relays is there from its start, so that each can be read.
pub fn commentary(names: &Names, sowing: &Sowing, begun: &[Step]) -> Vec<String> {
    let relay = "A relay: when the last stone lands on stones, they are all picked up too.";
    let has_captured = begun.iter().any(|step| matches!(step, Step::Capture(..)));
    let capture =
        || format!("{} captured {}!", names.subject(sowing.side), stones(sowing.captured()));
    let is_sweeping = matches!(begun.last(), Some(Step::Sweep(..) | Step::Forfeit(..)));
    let mut captions = Vec::from_iter((sowing.relays() > 0).then(|| relay.into()));
    captions.extend(has_captured.then(capture));
    captions.extend(surprises(names, sowing, begun));
    captions.extend(last_stones(names, sowing).filter(|_| is_sweeping));
    captions
}

/// Where a move would end and what it would earn.
pub fn preview(names: &Names, sowing: &Sowing) -> String {
    let sown = banked(std::slice::from_ref(sowing)) - sowing.captured();
    let only_the_last = u8::from(sowing.end == Place::Store(sowing.side));
    let deeds = [
        (sowing.relays() > 0).then(|| format!("pick up more stones {}", times(sowing.relays()))),
        (sown > only_the_last).then(|| format!("put {} in the store", stones(sown))),
        Some(format!("stop in {}", names.place(sowing.end))),
        (sowing.captured() > 0).then(|| format!("capture {}", stones(sowing.captured()))),
        sowing.goes_again().then(|| "earn an extra turn".into()),
    ];
    let end = sowing.ending.map(|ending| match ending {
        Ending::Repetition => "end the game by repeating a position".into(),
        _ => "end the game".into(),
    });
    let deeds: Vec<_> =
        deeds.into_iter().flatten().chain(foreseen(names, sowing)).chain(end).collect();
    format!("Pit {} would {}.", sowing.pit, listed(&deeds, "and"))
}

pub fn preset(preset: Preset) -> String {
    match preset {
        // The year tells it from Turkish Mangala.
        Preset::Mankala => "Mankala (1999)".into(),
        _ => capitalized(&preset.name().replace('-', " ")),
    }
}

/// "Kalah · simple mode · captures", "Oware".
pub fn rules(ruleset: Ruleset) -> String {
    let game = ruleset.description();
    if game.has_switches { switches(ruleset.rules()) } else { game.title.into() }
}

fn switches(rules: Rules) -> String {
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
pub fn rules_briefly(ruleset: Ruleset) -> String {
    let terse = || {
        rules(ruleset).replace(" ·", ",").replace("-only captures", "-only").replace(" mode", "")
    };
    ruleset.preset().map_or_else(terse, preset)
}

pub fn opponent(players: &Players) -> String {
    match players.opponent {
        Seat::Cpu(level) => format!("{} ({})", Names::CPU.name(Side::North), level.name()),
        Seat::Person => players.name(Side::North).into(),
    }
}

/// "with a hint and undo", unless there was no help.
pub fn aids(aids: &[Aid]) -> Option<String> {
    let name = |aid: &Aid| match aid {
        Aid::Hint => "a hint",
        Aid::Undo => "undo",
        Aid::HeadStart => "a head start",
    };
    let names: Vec<_> = aids.iter().map(name).collect();
    (!names.is_empty()).then(|| format!("with {}", listed(&names, "and")))
}

pub const FIRST_TURN_WARNING: &str = "With Simple mode off, the first player can win in one turn, \
    and a strong CPU will. To be sure of a move, go first.";

pub fn farewell(game: &SavedGame, is_saved: bool) -> String {
    let names = Names::of(&game.players);
    let next = match (is_saved, game.outcome()) {
        (false, _) => "The game could not be saved.",
        (true, Some(_)) => "To review it: mancala review",
        (true, None) if game.is_under_way() => "To continue: mancala play --resume",
        (true, None) => "To start again: mancala play",
    };
    let result = game.outcome().map(|outcome| result(&names, outcome) + " ");
    format!("{}{}. {next}", result.unwrap_or_default(), score(&names, &game.position))
}
