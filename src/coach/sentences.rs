//! A moment in words. Every number is read off its two lines.

use mancala_tui::cpu::ideas::{Moment, captured, second_turns, won};
use mancala_tui::engine::{Side, Sowing};

use crate::text::stones;
use crate::words::Names;

/// For a move that lost something that nobody could count.
pub const DEEP: &str = "The difference lies deep: no stones show it within two turns.";

/// A sentence for the played line, and one for the better.
pub fn of(moment: &Moment, names: &Names) -> [String; 2] {
    let Moment { played, better, .. } = moment;
    let winner = moment.winner();
    let is_movers = winner == moment.mover();
    // The other player's stones are told too wherever they are part of the story.
    let captures = |it: &Sowing| it.side != winner && it.captured() > 0;
    let tells_both = (won(better, !winner) - won(played, !winner)).abs() > 1
        || played.iter().chain(better).any(captures);
    let tells_both = tells_both && (is_movers || !moment.is_a_plan());
    [(played, !is_movers), (better, is_movers)].map(|(line, has_the_point)| {
        let pit = names.sown(&line[0]);
        let deed = match (moment.is_a_plan(), has_the_point) {
            (true, true) => {
                format!("set up a capture of {}", stones(captured(second_turns(line), winner)))
            }
            (true, false) => format!("capture {} in two turns", amount(captured(line, winner))),
            (false, _) => deed(line, winner),
        };
        let other =
            if won(line, !winner) == 0 { "none".into() } else { won(line, !winner).to_string() };
        let opponent = !moment.mover();
        let does = |deed: &str| {
            let (verb, rest) = deed.split_once(' ').expect("a deed has an object");
            format!("{} {} {rest}", names.noun(opponent), names.conjugated(opponent, verb))
        };
        let own = deed.replacen(' ', "s ", 1);
        match (is_movers, tells_both) {
            (true, false) => format!("Pit {pit} {own}."),
            (true, true) => format!("Pit {pit} {own}, and {}.", does(&format!("win {other}"))),
            (false, false) => format!("After pit {pit}, {}.", does(&deed)),
            (false, true) => format!("Pit {pit} wins {other}, and {}.", does(&deed)),
        }
    })
}

fn amount(count: i32) -> String {
    if count == 0 { "nothing".into() } else { stones(count) }
}

/// What one player wins in a line, and how: "capture 5 stones".
fn deed(line: &[Sowing], side: Side) -> String {
    let own = || line.iter().filter(move |it| it.side == side);
    let count = won(line, side);
    let captured = captured(line, side);
    let how = match (own().filter(|it| it.goes_again()).count(), captured) {
        _ if own().any(Sowing::makes_tuzdyk) => return "make a tuzdyk".into(),
        _ if line.iter().any(|it| it.ending.is_some()) => " as the game ends",
        (0, 1..) if captured == count => return format!("capture {}", stones(count)),
        (0, 1..) => " with a capture",
        (_, 1..) => " by going again and capturing",
        (1, _) => " with a free turn",
        (2.., _) => " with free turns",
        _ if own().any(|it| it.relays() > 0) => " with a relay",
        _ => "",
    };
    format!("win {}{how}", amount(count))
}

/// The two sentences as one text.
pub fn text(moment: &Moment, names: &Names) -> String {
    of(moment, names).join(" ")
}

/// What each player's store gains in a line: "Pit 3: You +5, CPU +1".
pub fn counts(line: &[Sowing], names: &Names) -> String {
    let gain = |side| format!("{} +{}", names.name(side), won(line, side));
    format!("Pit {}: {}, {}", names.sown(&line[0]), gain(line[0].side), gain(!line[0].side))
}
