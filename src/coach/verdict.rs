//! Judging moves and games: verdicts and summaries.

use mancala_tui::cpu::Grade;
use mancala_tui::engine::{Game, Side};

use super::line::Line;
use super::reason::Comparison;
use crate::coach;
use crate::game::Outcome;
use crate::text::counted;
use crate::words::Names;

/// The loss from which a slip is a mistake, as [`SCALE`] says.
const MISTAKE: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    Slip,
    Mistake,
    /// It changed the result.
    Blunder,
}

impl Verdict {
    pub fn of(grade: &Grade) -> Self {
        let (could, did) = margins(grade);
        // An estimate is too rough to tell a narrow win from a narrow loss.
        let is_sure = grade.proven || grade.loss >= MISTAKE;
        match grade.loss {
            0 => Self::Best,
            _ if is_sure && could.signum() != did.signum() => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            _ => Self::Slip,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Slip => "slip",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    /// Under the chart.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Best => "",
            Self::Slip => "·",
            Self::Mistake => "?",
            Self::Blunder => "×",
        }
    }
}

/// What the verdicts mean.
pub const SCALE: &str = "A slip gives up less than 6 stones of that margin, a mistake 6 or more, \
    and a blunder gives up a win or a draw.";

/// The mover's final margin after the best move, and after the one played.
pub fn margins(grade: &Grade) -> (i32, i32) {
    (grade.solution.score.margin, grade.solution.score.margin - grade.loss)
}

/// "gave up 6 stones and turned a win into a loss".
pub fn damage(grade: &Grade) -> String {
    let result = |margin: i32| ["a loss", "a draw", "a win"][(margin.signum() + 1) as usize];
    let (could, did) = margins(grade);
    let loss = format!(
        "gave up {}{}",
        if grade.proven { "" } else { "about " },
        counted(grade.loss, "stone")
    );
    match Verdict::of(grade) {
        Verdict::Blunder if grade.proven => {
            format!("{loss} and turned {} into {}", result(could), result(did))
        }
        Verdict::Blunder => {
            format!("{loss} and may have turned {} into {}", result(could), result(did))
        }
        _ => loss,
    }
}

/// The better line beside the one played. `before` is the game up to the move.
pub fn compare(before: &Game, grade: &Grade) -> Comparison {
    let played = Line::new(before, &[&[grade.pit], &grade.sequel[..]].concat());
    Comparison::new(Line::new(before, &grade.solution.line), played, grade.loss)
}

pub fn better_move(comparison: &Comparison, names: &Names) -> String {
    format!("Better: {}.", coach::explain(comparison.better.first_turn(), names))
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
    grades[..=swing].iter().copied().rfind(|(_, it)| it.side != winner && it.loss > 0)
}

pub fn costliest<'a>(grades: impl Iterator<Item = Numbered<'a>>) -> Option<Numbered<'a>> {
    grades.filter(|(_, grade)| grade.loss > 0).max_by_key(|(_, grade)| grade.loss)
}

/// One player's share of best moves in percent, if they moved.
pub fn accuracy<'a>(grades: impl IntoIterator<Item = &'a Grade>, side: Side) -> Option<u8> {
    let own: Vec<_> = grades.into_iter().filter(|grade| grade.side == side).collect();
    let best = own.iter().filter(|grade| grade.loss == 0).count();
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
    let share = format!("{name}: {accuracy}% best moves.");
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
