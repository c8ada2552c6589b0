//! What a move does: before it is made, while its stones fall, and afterwards.

use mancala_tui::engine::{Ending, Place, Sowing, Step};

use super::lines::pits;
use super::names::Names;
use super::surprises::{foreseen, last_stones, surprises};
use crate::game::{banked, describe};
use crate::text::{listed, stones};

/// What some sowings in a row by one player did.
pub fn story(names: &Names, turn: &[Sowing]) -> String {
    let Some(last) = turn.last() else { return String::new() };
    if names.has_short_words {
        return short_story(names, turn, last);
    }
    let mut clauses = vec![format!("sowed {}", pits(names, turn))];
    // A chain of sowings makes a long enough sentence without its relays.
    if let ([_], relays @ 1..) = (turn, last.relays()) {
        clauses.push(format!("picked up more stones {}", times(relays)));
    }
    if last.captured() > 0 {
        clauses.push(format!("captured {}", stones(last.captured())));
    } else if last.goes_again() {
        clauses.push("ended in the store".into());
    } else if banked(turn) > 0 && describe(last.before.variant()).sows_into_stores {
        clauses.push(format!("put {} in the store", stones(banked(turn))));
    }
    let mut sentences = vec![format!("{} {}.", names.subject(last.side), listed(&clauses, "and"))];
    sentences.extend(surprises(names, last, &last.steps));
    sentences.extend(last_stones(names, last));
    sentences.join(" ")
}

fn short_story(names: &Names, turn: &[Sowing], last: &Sowing) -> String {
    let who = names.subject(last.side);
    match (last.captured(), banked(turn)) {
        (taken @ 1.., _) => format!("{who} took {taken}!"),
        _ if last.goes_again() => {
            format!("In the store! {} one more go.", names.does(last.side, "get"))
        }
        (_, won @ 1..) => format!("{who} got {won}."),
        _ => format!("{who} moved."),
    }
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
    let relay = match names.has_short_words {
        true => "Pick them up, and go on!",
        false => "A relay: when the last stone lands on stones, they are all picked up too.",
    };
    let has_captured = begun.iter().any(|step| matches!(step, Step::Capture(..)));
    let is_sweeping = matches!(begun.last(), Some(Step::Sweep(..) | Step::Forfeit(..)));
    let mut captions = Vec::new();
    if sowing.relays() > 0 {
        captions.push(relay.into());
    }
    if has_captured {
        let subject = names.subject(sowing.side);
        let verb = if names.has_short_words { "took" } else { "captured" };
        captions.push(format!("{subject} {verb} {}!", stones(sowing.captured())));
    }
    captions.extend(surprises(names, sowing, begun));
    if is_sweeping {
        captions.extend(last_stones(names, sowing));
    }
    captions
}

/// Where a move would end and what it would earn.
pub fn preview(names: &Names, sowing: &Sowing) -> String {
    if names.has_short_words {
        return short_preview(names, sowing);
    }
    let sown = sowing.banked() - sowing.captured();
    let only_the_last = u8::from(sowing.end == Place::Store(sowing.side));
    let clauses = [
        (sowing.relays() > 0).then(|| format!("pick up more stones {}", times(sowing.relays()))),
        (sown > only_the_last).then(|| format!("put {} in the store", stones(sown))),
        Some(format!("stop in {}", names.place(sowing.end))),
        (sowing.captured() > 0).then(|| format!("capture {}", stones(sowing.captured()))),
        sowing.goes_again().then(|| "earn an extra turn".into()),
    ];
    let end = sowing.ending.map(|ending| match ending {
        Ending::Repetition => "end the game by repeating a position".into(),
        _ if !sowing.steps.iter().any(|step| matches!(step, Step::Forfeit(..))) => {
            "end the game".into()
        }
        _ => match sowing.swept(sowing.side) {
            0 => format!("end the game, giving away {}", stones(sowing.swept(!sowing.side))),
            taken => format!("end the game, taking {}", stones(taken)),
        },
    });
    let clauses: Vec<_> =
        clauses.into_iter().flatten().chain(foreseen(names, sowing)).chain(end).collect();
    format!("Pit {} would {}.", names.sown(sowing), listed(&clauses, "and"))
}

fn short_preview(names: &Names, sowing: &Sowing) -> String {
    let pit = names.sown(sowing);
    match (sowing.captured(), sowing.banked()) {
        (taken @ 1.., _) => format!("Pit {pit} takes {taken}!"),
        _ if sowing.goes_again() => format!("Pit {pit}: one more go!"),
        (_, won @ 1..) => format!("Pit {pit} gets {won}."),
        _ => format!("Pit {pit} gets none."),
    }
}
