//! The rules that a newcomer does not expect, put into words as they come into play.

use mancala_tui::engine::{Bar, Ending, Error, Place, Side, Sowing, Step};

use super::names::Names;
use crate::text::stones;

/// Why a pit may not be sown.
pub fn refusal(pit: &str, error: &Error) -> String {
    match error {
        Error::MustFeed(_) => format!("{MUST_FEED} Pit {pit} falls short."),
        _ => format!("Pit {pit} is empty. Choose a pit with stones in it."),
    }
}

/// Said before the move, when Oware's duty to feed rules some pits out.
pub const MUST_FEED: &str = "The other row is empty, so you must give them stones.";

/// A sentence for each surprising rule among `steps`, which are some or all of the sowing's.
pub fn surprises(names: &Names, sowing: &Sowing, steps: &[Step]) -> Vec<String> {
    let mut sentences = Vec::new();
    for sentence in steps.iter().filter_map(|&step| surprise(names, sowing, step)) {
        // A large handful meets the same rule on every lap.
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences
}

fn surprise(names: &Names, sowing: &Sowing, step: Step) -> Option<String> {
    Some(match step {
        Step::Skip(_) => "A full lap skips the pit that it came from.".into(),
        Step::GrandSlam(_) => "Grand slam! Taking a whole row is not allowed, so it stays.".into(),
        Step::Toll(place) => {
            let owner = !place.side();
            format!("{} took {}.", names.possession(owner, "tuzdyk"), stones(tolls(sowing, owner)))
        }
        Step::Tuzdyk(Place::Pit(side, pit)) => {
            let pit = names.pit(side, pit);
            let whose = names.whose(sowing.side);
            format!("Pit {pit} is now {whose} tuzdyk, and wins every stone that falls in.")
        }
        Step::Barred(_, bar) => format!("Three, but no tuzdyk: {}.", reason(names, sowing, bar)),
        _ => return None,
    })
}

fn reason(names: &Names, sowing: &Sowing, bar: Bar) -> String {
    let side = sowing.side;
    match bar {
        Bar::HasOne => {
            format!("{} {} one already", names.noun(side), names.conjugated(side, "have"))
        }
        Bar::NinthPit => "the last pit of a row can never be one".into(),
        _ => format!("it is as far along its row as {} tuzdyk", names.whose(!side)),
    }
}

/// The stones that a sowing drops into `owner`'s tuzdyk.
fn tolls(sowing: &Sowing, owner: Side) -> u8 {
    let is_owners = |step: &&Step| matches!(step, Step::Toll(place) if place.side() != owner);
    sowing.steps.iter().filter(is_owners).count() as u8
}

/// The same rules ahead of the move, each to follow "would".
pub(super) fn foreseen(names: &Names, sowing: &Sowing) -> Vec<String> {
    let rival = !sowing.side;
    let gift = Some(tolls(sowing, rival)).filter(|&count| count > 0);
    let gift = gift.map(|count| format!("give {} {}", names.noun(rival), stones(count)));
    let clauses = sowing.steps.iter().filter_map(|step| match step {
        Step::GrandSlam(_) => Some("take nothing (a grand slam)".into()),
        Step::Tuzdyk(_) => Some("make a tuzdyk".into()),
        Step::Barred(..) => Some("make three but no tuzdyk".into()),
        _ => None,
    });
    gift.into_iter().chain(clauses).collect()
}

/// Why a sowing ended the game, and who got the last stones. `None` if there is nothing to tell.
pub(super) fn last_stones(names: &Names, sowing: &Sowing) -> Option<String> {
    let gets = |side, verb| {
        let last = match sowing.swept(side) {
            1 => "stone".into(),
            count => stones(count),
        };
        format!("{} {} the last {last}", names.noun(side), names.conjugated(side, verb))
    };
    let empty_row = |side| names.possession(side, "row is empty");
    let taker = Side::ALL.into_iter().find(|&side| sowing.swept(side) > 0);
    Some(match sowing.ending? {
        Ending::Repetition => "This position came up twice, so each keeps their own row.".into(),
        Ending::OverHalf(side) => {
            let rest = if taker.is_some() { " Each keeps their own row." } else { "" };
            format!(
                "{} {} over half the stones.{rest}",
                names.subject(side),
                names.conjugated(side, "have")
            )
        }
        Ending::CannotFeed(side) => {
            format!("No pit reaches the empty row, so {}.", gets(side, "keep"))
        }
        Ending::EmptyRow(side) if taker == Some(side) => {
            format!("{}, so {}.", empty_row(side), gets(side, "take"))
        }
        Ending::EmptyRow(side) => match sowing.after.row_total(!side) {
            0 => format!("{}, so {}.", empty_row(side), gets(taker?, "keep")),
            1 => format!("{}, and the last stone does not count.", empty_row(side)),
            left => format!("{}, and the last {left} stones do not count.", empty_row(side)),
        },
        _ => return None,
    })
}
