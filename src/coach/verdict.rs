//! Judging moves and games: verdicts and summaries.

use mancala_tui::cpu::{Grade, Verdict};
use mancala_tui::engine::{Game, Side};

use super::Judgement;
use crate::game::Outcome;
use crate::text::counted;
use crate::words::Names;

/// What the grades mean.
pub const SCALE: &str = "Where you could have counted the stones, a slip gives up less than 6 of \
    the final margin, a mistake 6 or more, and a blunder a win or a draw. Any other loss is called \
    deep. An estimate is graded by the chance of winning that it gave up.";
/// With fewer moves in a game, accuracy says nothing.
pub const FEWEST_MOVES: usize = 8;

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

/// The place of the loser's move after which the winner was never again behind or level. An
/// estimate may see a fault only some moves late, so it is the last fault up to that swing.
pub fn turning_point(judgements: &[Judgement], outcome: Option<Outcome>) -> Option<usize> {
    let Some(Outcome::Won(winner)) = outcome else { return None };
    let for_winner =
        |it: &Judgement, margin: i32| if it.grade.side == winner { margin } else { -margin };
    let last = judgements.last()?;
    if for_winner(last, margins(&last.grade).1) <= 0 {
        return None;
    }
    let swing = judgements.iter().rposition(|it| for_winner(it, margins(&it.grade).0) <= 0)?;
    judgements[..=swing].iter().rposition(|it| it.grade.side != winner && it.is_fault())
}

/// One player's share of best and good moves in percent, if the game is long enough to say.
pub fn accuracy(judgements: &[Judgement], side: Side) -> Option<u8> {
    let own = || judgements.iter().filter(|it| it.grade.side == side);
    let percent = (100 * own().filter(|it| !it.is_fault()).count()).checked_div(own().count())?;
    (judgements.len() >= FEWEST_MOVES).then_some(percent as u8)
}

/// One player's accuracy, and their move that turned the game.
pub fn summary(
    game: &Game,
    judgements: &[Judgement],
    outcome: Option<Outcome>,
    side: Side,
    names: &Names,
) -> Vec<String> {
    let share =
        accuracy(judgements, side).map(|it| format!("{}: {it}% accurate.", names.name(side)));
    let turn = turning_point(judgements, outcome).filter(|&at| judgements[at].grade.side == side);
    let turned = turn.map(|at| {
        let doubt = if judgements[at].grade.proven { "" } else { "likely " };
        format!("The game {doubt}turned at move {}.", names.number(game.sowings(), at))
    });
    share.into_iter().chain(turned).collect()
}
