//! A comparison in words, with each game's own ideas by their names.

use mancala_tui::engine::{Ending, Place, Side, Sowing, Step};

use super::line::{Gain, GainKind, Line};
use super::reason::{Comparison, Reason};
use super::threats::{options, victims, waiting_moves};
use crate::game::describe;
use crate::text::{capitalized, counted, stones};
use crate::words::{self, Names};

impl Comparison {
    fn mover(&self) -> Side {
        self.better.sowings[0].side
    }

    fn line_of(&self, gain: Gain) -> &Line {
        if gain.side == self.mover() { &self.better } else { &self.worse }
    }

    /// Why the worse move is worse, without giving away the better one.
    pub fn fault(&self, names: &Names) -> String {
        let worse = &self.worse.sowings[0];
        let pit = names.sown(&self.worse.sowings[0]);
        let Some(reason @ Reason { gain, .. }) = self.reason else {
            return match worse.ending {
                Some(Ending::Repetition) => {
                    format!("Pit {pit} ends the game by repeating a position.")
                }
                _ => "No single gain explains it. Step through the two lines to compare.".into(),
            };
        };
        let line = self.line_of(gain);
        let when = when(gain.at);
        let sentence = match (gain.side == self.mover(), gain.turn) {
            (true, 0) => self.missed_at_once(reason, names),
            (true, _) => {
                format!(
                    "A better move than pit {pit} pays off {when}: {}.",
                    deed(line, gain, names)
                )
            }
            (false, 0) if gain.at == 0 => format!("{}.", capitalized(&deed(line, gain, names))),
            (false, _) => self.standing_threat(gain, names).unwrap_or_else(|| {
                format!(
                    "{}, {}.",
                    if gain.at == 1 { "Next".into() } else { capitalized(&when) },
                    deed(line, gain, names)
                )
            }),
        };
        sentence + &self.principle(gain, names).map_or(String::new(), |it| format!(" {it}"))
    }

    /// The same with both pits named, to follow a sentence about the better one.
    pub fn merit(&self, names: &Names) -> String {
        let other = names.sown(&self.worse.sowings[0]);
        let Some(Reason { gain, otherwise }) = self.reason else {
            return format!("No single gain sets it apart from pit {other}.");
        };
        let deed = deed(self.line_of(gain), gain, names);
        let when = when(gain.at);
        let won: u8 = self
            .better
            .gains(self.mover())
            .iter()
            .filter(|it| it.turn == 0)
            .map(|it| it.stones)
            .sum();
        let sentence = match (gain.side == self.mover(), gain.turn) {
            (true, 0) if gain.kind == GainKind::Tuzdyk => format!("Pit {other} makes no tuzdyk."),
            (true, 0) if otherwise == 0 => {
                format!("That turn wins {}, and pit {other}'s none.", stones(won))
            }
            (true, 0) => {
                format!("That turn wins {}, and pit {other}'s only {otherwise}.", stones(won))
            }
            (true, _) => format!("Unlike pit {other}, it pays off {when}: {deed}."),
            (false, _) if gain.at == 0 => format!("Otherwise {deed}."),
            (false, _) => self
                .parried_threat(gain, names)
                .unwrap_or(format!("Pit {other} goes wrong {when}: {deed}.")),
        };
        sentence + &self.principle(gain, names).map_or(String::new(), |it| format!(" {it}"))
    }

    /// The mover's largest gain in the better line, as a sentence.
    pub fn payoff(&self, names: &Names) -> Option<String> {
        let gain = self.better.gains(self.mover()).into_iter().max_by_key(|it| it.worth())?;
        Some(capitalized(&deed(&self.better, gain, names)) + ".")
    }

    /// What to look for, without the pit.
    pub fn idea(&self, names: &Names) -> String {
        let rival = names.noun(!self.mover());
        let own = names.whose(self.mover());
        let Some(Reason { gain, .. }) = self.reason else {
            return "nothing can be won soon, so look for a quiet move".into();
        };
        match (gain.side == self.mover(), gain.kind, gain.turn <= 1) {
            (_, GainKind::LastStones, _) => "think about who gets the last stones".into(),
            (true, GainKind::Tuzdyk, _) => "a tuzdyk can be won".into(),
            (false, GainKind::Tuzdyk, _) => format!("do not let {rival} make a tuzdyk"),
            (_, GainKind::Toll, _) => "watch what falls into the tuzdyks".into(),
            (true, GainKind::Capture, true) => "there is a capture".into(),
            (true, GainKind::Capture, false) => "set up a capture".into(),
            (false, GainKind::Capture, true) => format!("watch what {rival} could capture next"),
            (false, GainKind::Capture, false) => format!("{rival} is building up to a capture"),
            (true, GainKind::Store(2..), true) => "look for an extra turn".into(),
            (true, GainKind::Store(_), true) => {
                format!("one turn can put more stones in {own} store")
            }
            (true, GainKind::Store(_), false) => "prepare a big turn".into(),
            (false, GainKind::Store(_), _) => format!("take care not to hand {rival} a big turn"),
        }
    }

    fn missed_at_once(&self, Reason { gain, otherwise }: Reason, names: &Names) -> String {
        let pit = names.sown(&self.worse.sowings[0]);
        let sowing = &self.better.sowings[gain.at];
        let count = stones(gain.stones);
        let missed = match gain.kind {
            GainKind::Capture => format!("a capture of {count}{}", from(sowing, names)),
            GainKind::Tuzdyk => format!("a tuzdyk at {}", names.place(sowing.end)),
            GainKind::Store(length) => {
                let again =
                    if length > self.worse.first_turn().len() { "goes again and " } else { "" };
                let own = if otherwise == 0 { "nothing".into() } else { stones(otherwise) };
                return format!(
                    "Pit {pit} wins {own} this turn, where a better move {again}stores {count}."
                );
            }
            GainKind::Toll | GainKind::LastStones => {
                format!("an ending that wins the last {count}")
            }
        };
        format!("Pit {pit} misses {missed}.")
    }

    /// The reply, if the opponent could have made that capture before the move too.
    fn threat(&self, gain: Gain) -> Option<(&Sowing, Sowing)> {
        let reply = self
            .worse
            .sowings
            .get(gain.at)
            .filter(|_| gain.kind == GainKind::Capture && gain.at == 1)?;
        let mut earlier = options(self.worse.rules, &self.worse.sowings[0].before, gain.side);
        Some((
            reply,
            earlier.find(|it| {
                it.pit == reply.pit
                    && it.captured() > 0
                    && victims(it).first() == victims(reply).first()
            })?,
        ))
    }

    fn standing_threat(&self, gain: Gain, names: &Names) -> Option<String> {
        let (reply, _) = self.threat(gain)?;
        let victim = names.place(Place::Pit(!gain.side, *victims(reply).first()?));
        Some(format!(
            "{} already threatened {victim}, and now takes {}.",
            capitalized(&sown(reply, names)),
            stones(gain.stones)
        ))
    }

    fn parried_threat(&self, gain: Gain, names: &Names) -> Option<String> {
        let (_, threat) = self.threat(gain)?;
        let better = &self.better.sowings[0];
        let is_moved = victims(&threat).contains(&better.pit)
            && better.after.stones(Place::Pit(better.side, better.pit)) == 0;
        is_moved.then(|| {
            format!(
                "{} threatened to take {}, and pit {} moves them away.",
                capitalized(&sown(&threat, names)),
                stones(threat.captured()),
                names.sown(better)
            )
        })
    }

    /// The habit of good play that lies behind a gain which is still some moves off.
    fn principle(&self, gain: Gain, names: &Names) -> Option<String> {
        let side = self.mover();
        let [better, worse] = [&self.better.sowings[0], &self.worse.sowings[0]];
        if gain.turn < 2 || describe(names.variant).sows_into_stores {
            return None;
        }
        let payoff = &self.line_of(gain).sowings[gain.at];
        if is_big(payoff) && (payoff.side, payoff.pit) == (side, worse.pit) {
            return Some(format!(
                "Time a big pit: pit {} should wait and grow.",
                names.sown(worse)
            ));
        }
        let [kept, left] =
            [better, worse].map(|it| waiting_moves(self.better.rules, &it.after, side));
        (kept >= left + 2).then(|| {
            format!(
                "Hoard moves: after pit {}, {} can be sown within the row, not {kept}.",
                names.sown(worse),
                counted(left as u32, "pit")
            )
        })
    }
}

/// Oware's big pit, which goes right round the board.
fn is_big(sowing: &Sowing) -> bool {
    sowing.steps.iter().any(|step| matches!(step, Step::Skip(_)))
}

/// Every sowing is a move, as in the review.
fn when(moves_later: usize) -> String {
    const NUMBERS: [&str; 11] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    ];
    match moves_later {
        0 | 1 => "on the next move".into(),
        _ => {
            NUMBERS
                .get(moves_later - 2)
                .map_or(counted(moves_later as u32, "move"), |it| format!("{it} moves"))
                + " later"
        }
    }
}

fn sown(sowing: &Sowing, names: &Names) -> String {
    names.place(Place::Pit(sowing.side, sowing.pit))
}

/// " from your pit 3", if a capture takes from the other row.
fn from(sowing: &Sowing, names: &Names) -> String {
    let rival = !sowing.side;
    let victims = victims(sowing);
    match victims[..] {
        [] => String::new(),
        [only] => format!(" from {}", names.place(Place::Pit(rival, only))),
        [first, .., last] => {
            let word = if victims.len() > 2 { "to" } else { "and" };
            format!(
                " from {} pits {} {word} {}",
                names.whose(rival),
                names.pit(rival, last),
                names.pit(rival, first)
            )
        }
    }
}

/// "the CPU's pit 4 takes 8 stones from your pit 2".
fn deed(line: &Line, gain: Gain, names: &Names) -> String {
    let sowing = &line.sowings[gain.at];
    let game = describe(names.variant);
    let side = gain.side;
    let pit = sown(sowing, names);
    let count = stones(gain.stones);
    let end = names.place(sowing.end);
    let does = |verb| format!("{} {}", names.noun(side), names.conjugated(side, verb));
    match gain.kind {
        GainKind::Capture if is_big(sowing) => format!(
            "{} big pit {} goes right round and takes {count}",
            names.whose(side),
            names.sown(sowing)
        ),
        GainKind::Capture if game.captures_even && sowing.end.side() != side => {
            let was =
                if sowing.before.stones(sowing.end) % 2 == 1 { "from odd to even" } else { "even" };
            format!("{pit} turns {end} {was} and takes {count}")
        }
        GainKind::Capture => format!("{pit} takes {count}{}", from(sowing, names)),
        GainKind::Tuzdyk => {
            format!("{pit} makes {end} a tuzdyk, worth {count} now and all that fall in")
        }
        GainKind::Toll => format!("{pit} drops {count} into {} tuzdyk", names.whose(side)),
        GainKind::Store(1) if !game.sows_into_stores => {
            format!("{pit} brings in {count} through {} tuzdyk", names.whose(side))
        }
        GainKind::Store(1) => format!("{pit} puts {count} in the store"),
        GainKind::Store(length @ ..=3) => format!(
            "{} {count} with {}",
            does("store"),
            words::pits(names, &line.sowings[gain.at..][..length])
        ),
        GainKind::Store(length) => {
            format!("{pit} starts a turn of {length} sowings that stores {count}")
        }
        GainKind::LastStones => {
            let last = if gain.stones == 1 {
                "the last stone".into()
            } else {
                format!("the last {count}")
            };
            match sowing.ending {
                Some(Ending::Repetition) => {
                    format!("{pit} repeats a position and {} {last}", does("keep"))
                }
                _ if !game.keeps_own_row => {
                    format!("{pit} ends the race to empty a row, and {} {last}", does("take"))
                }
                _ if game.sows_into_stores => format!(
                    "{pit} leaves {} row empty, and {} {last}",
                    names.whose(!side),
                    does("keep")
                ),
                _ => format!(
                    "{} row is starved after {pit}, and {} {last}",
                    names.whose(!side),
                    does("keep")
                ),
            }
        }
    }
}
