//! Judging moves and games: verdicts and summaries.

use mancala_tui::cpu::{Grade, Verdict};
use mancala_tui::engine::{Game, Side};

use crate::game::Outcome;
use crate::text::counted;
use crate::words::Names;

/// What the verdicts mean.
pub const SCALE: &str = "Where the result is proved, a slip gives up less than 6 stones, a mistake \
    6 or more, and a blunder gives up a win or a draw. An estimate is graded by the chance of \
    winning that it gave up, and is good if that is too little to trust.";

/// Under the chart.
pub fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Best | Verdict::Good => "",
        Verdict::Slip => "·",
        Verdict::Mistake => "?",
        Verdict::Blunder => "×",
    }
}

/// The mover's final margin after the best move, and after the one played.
pub fn margins(grade: &Grade) -> (i32, i32) {
    (grade.solution.score.margin, grade.solution.score.margin - grade.loss)
}

/// "gave up 6 stones and turned a win into a loss".
pub fn damage(grade: &Grade) -> String {
    let result = |margin: i32| ["a loss", "a draw", "a win"][(margin.signum() + 1) as usize];
    let (could, did) = margins(grade);
    let loss = counted(grade.loss, "stone");
    let [before, after] = grade.chances;
    match grade.verdict() {
        Verdict::Blunder if grade.proven => {
            format!("gave up {loss} and turned {} into {}", result(could), result(did))
        }
        _ if grade.proven => format!("gave up {loss}"),
        _ if before == after => format!("gave up about {loss}"),
        _ => format!("the chance of winning fell from about {before}% to {after}%"),
    }
}

/// A grade with its place in the game.
pub type Numbered<'a> = (usize, &'a Grade);

/// The loser's move after which the winner was never again behind or level. An estimate may see a
/// fault only some moves late, so it is the last fault up to that swing.
pub fn turning_point<'a>(
    grades: &[Numbered<'a>],
    outcome: Option<Outcome>,
) -> Option<Numbered<'a>> {
    let Some(Outcome::Won(winner)) = outcome else { return None };
    let for_winner =
        |grade: &Grade, margin: i32| if grade.side == winner { margin } else { -margin };
    let (_, last) = grades.last()?;
    if for_winner(last, margins(last).1) <= 0 {
        return None;
    }
    let swing = grades.iter().rposition(|(_, it)| for_winner(it, margins(it).0) <= 0)?;
    grades[..=swing]
        .iter()
        .copied()
        .rfind(|(_, it)| it.side != winner && it.verdict() >= Verdict::Slip)
}

pub fn costliest<'a>(grades: impl Iterator<Item = Numbered<'a>>) -> Option<Numbered<'a>> {
    let faults = grades.filter(|(_, grade)| grade.verdict() >= Verdict::Slip);
    faults.max_by_key(|(_, grade)| (grade.verdict(), grade.loss))
}

/// One player's share of best and good moves in percent, if they moved.
pub fn accuracy<'a>(grades: impl IntoIterator<Item = &'a Grade>, side: Side) -> Option<u8> {
    let own: Vec<_> = grades.into_iter().filter(|grade| grade.side == side).collect();
    let best = own.iter().filter(|grade| grade.verdict() <= Verdict::Good).count();
    (100 * best).checked_div(own.len()).map(|percent| percent as u8)
}

/// One player's accuracy, and their move that mattered most.
pub fn summary(
    game: &Game,
    grades: &[Numbered],
    outcome: Option<Outcome>,
    side: Side,
    names: &Names,
) -> Vec<String> {
    let own: Vec<_> = grades.iter().copied().filter(|(_, grade)| grade.side == side).collect();
    let name = names.name(side);
    let Some(accuracy) = accuracy(own.iter().map(|&(_, grade)| grade), side) else {
        return vec![format!("{name}: no moves.")];
    };
    let share = format!("{name}: {accuracy}% accurate.");
    let decisive = turning_point(grades, outcome).filter(|(_, grade)| grade.side == side).map(
        |(index, grade)| {
            format!(
                "Move {} {}decided the game.",
                names.number(game.sowings(), index),
                if grade.proven { "" } else { "likely " }
            )
        },
    );
    let costliest = costliest(own.into_iter()).map(|(index, grade)| {
        format!(
            "Move {} cost most: {}.",
            names.number(game.sowings(), index),
            counted(grade.loss, "stone")
        )
    });
    [share].into_iter().chain(decisive.or(costliest)).collect()
}
