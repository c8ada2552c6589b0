//! Lines of best play that are long enough to show why a move is good or bad.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::time::Duration;

use mancala_tui::cpu::{Cpu, Grade, Limit};
use mancala_tui::engine::{Error, Game, Pit};

/// A difference that has not shown after this many turns is of no use to a person.
pub const TURNS_COMPARED: usize = 24;

/// The limit for a search that may take so long.
pub type Within<'a> = &'a dyn Fn(Duration) -> Limit;

/// `line`, played on until it holds this many whole turns or the game is over. Each turn gets an
/// equal part of the `time`.
pub fn extended(
    cpu: &mut Cpu,
    game: &Game,
    line: &[Pit],
    turns: usize,
    time: Duration,
    within: Within,
) -> Result<Vec<Pit>, Error> {
    let earlier = game.sowings().len();
    let mut game = game.clone();
    game.play_all(line)?;
    let whole_turns =
        |game: &Game| game.sowings()[earlier..].iter().filter(|it| !it.goes_again()).count();
    while game.position().mover().is_some() && whole_turns(&game) < turns {
        let turn = cpu.best_turn_in(&game, &within(time / turns as u32))?.line;
        game.play_all(&turn)?;
    }
    Ok(game.sowings()[earlier..].iter().map(|sowing| sowing.pit).collect())
}

/// Lengthens both lines of each move that lost something. The time goes by the size of the loss.
///
/// Quick play may lose the thread. While time is left, a move whose better line does not come out
/// ahead gets longer looks.
pub fn lengthen(
    cpu: &mut Cpu,
    game: &Game,
    grades: &mut [Grade],
    time: Duration,
    within: Within,
) -> Result<(), Error> {
    const LONGEST: Duration = Duration::from_millis(100);
    const LOOKS: usize = 3;
    let weight = |grade: &Grade| grade.loss.min(8) as u32;
    let each = time / 4 / grades.iter().map(weight).sum::<u32>().max(1);
    let limit = within(time);
    let mut before = Game::new(game.rules(), *game.start());
    let mut open = VecDeque::new();
    for grade in grades {
        let pit = grade.pit;
        if grade.loss > 0 {
            let firsts = [grade.solution.line.clone(), [&[pit], &grade.sequel[..]].concat()];
            open.push_back((0, before.clone(), firsts, grade));
        }
        before.play(pit)?;
    }
    open.make_contiguous().sort_by_key(|(.., grade)| Reverse(grade.loss));
    while let Some((look, before, firsts, grade)) = open.pop_front()
        && (look == 0 || !limit.is_reached())
    {
        let turns = TURNS_COMPARED * (2 + look) / 2;
        let time = LONGEST.min(each * weight(grade)) * 3u32.pow(look as u32);
        let mut leads = [0; 2];
        let [better, played] = [0, 1].map(|nth| {
            let line = extended(cpu, &before, &firsts[nth], turns, time, within)?;
            let mut end = before.clone();
            end.play_all(&line)?;
            leads[nth] = end.position().margin(grade.side);
            Ok::<_, Error>(line)
        });
        (grade.solution.line, grade.sequel) = (better?, played?.split_off(1));
        if leads[0] < leads[1] + grade.loss.min(2) && look + 1 < LOOKS {
            open.push_back((look + 1, before, firsts, grade));
        }
    }
    Ok(())
}
