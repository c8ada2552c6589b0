//! A puzzle in `assets/puzzles.tsv` has one right first pit, and a solution that meets its goal.

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Preset, Rules, Side, Variant};

struct Puzzle {
    pack: &'static str,
    /// South is to move.
    start: Game,
    solution: Vec<Pit>,
    goal: Vec<&'static str>,
    /// For the goal `result`: the least final margin that keeps it.
    floor: i32,
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    include_str!("../../assets/puzzles.tsv").lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split('\t').collect();
        let preset = Preset::ALL.iter().find(|it| it.name() == fields[0]);
        let variant =
            Variant::ALL.iter().find(|it| it.name() == fields[0]).unwrap_or(&Variant::Kalah);
        Puzzle {
            pack: fields[0],
            start: Game::new(
                preset.map_or(Rules::default(), |it| it.rules()),
                variant.parse(fields[1]).unwrap(),
            ),
            solution: variant.parse_moves(fields[2]).unwrap(),
            goal: fields[3].split(':').collect(),
            floor: (fields[4] == "win").into(),
        }
    })
}

impl Puzzle {
    /// `meets` says whether South can force the goal. Returns the game after the solution.
    fn check(&self, mut meets: impl FnMut(&mut Game) -> bool) -> Game {
        let (mut game, start) = (self.start.clone(), self.start.start());
        assert_eq!(start.mover(), Some(Side::South), "{start}");
        for pit in start.legal_pits() {
            game.play(pit).unwrap();
            assert_eq!(meets(&mut game), pit == self.solution[0], "{start} pit {pit}");
            game.undo();
        }
        for &pit in &self.solution {
            game.play(pit).unwrap();
            assert!(meets(&mut game), "{start} after {}", game.notation());
        }
        game
    }

    /// Whether the moves have met the goal or missed it, if they settle it.
    fn verdict(&self, game: &Game) -> Option<bool> {
        let (turns, now): (usize, _) = (self.goal.last()?.parse().unwrap(), game.position());
        let is_over = now.mover().is_none()
            || game.sowings().iter().filter(|it| !it.goes_again()).count() == 2 * turns;
        match self.goal[..] {
            ["gain", stones, _] => is_over.then(|| {
                now.margin(Side::South) - game.start().margin(Side::South)
                    >= stones.parse().unwrap()
            }),
            ["tuzdyk", _]
                if game.start().tuzdyk(Side::South) != now.tuzdyk(Side::South)
                    && now.mover().is_some() =>
            {
                Some(true)
            }
            ["tuzdyk", _] => is_over.then_some(false),
            ["guard", _]
                if game.sowings().iter().any(|it| it.side == Side::North && it.captured() > 0) =>
            {
                Some(false)
            }
            ["guard", _] => is_over.then_some(true),
            _ => panic!("{:?} is not a goal", self.goal),
        }
    }

    /// It shares nothing with the search that made the puzzles.
    fn can_be_forced(&self, game: &mut Game) -> bool {
        self.verdict(game).unwrap_or_else(|| {
            let (is_south, mut pits) =
                (game.position().mover() == Some(Side::South), game.position().legal_pits());
            let suits_the_mover = |pit| {
                game.play(pit).unwrap();
                let is_forced = self.can_be_forced(game);
                game.undo();
                is_forced == is_south
            };
            pits.any(suits_the_mover) == is_south
        })
    }
}

#[test]
fn one_pit_alone_meets_a_short_goal_and_the_solution_shows_it() {
    for puzzle in puzzles().filter(|it| it.goal != ["result"]) {
        let solved = puzzle.check(|game| puzzle.can_be_forced(game));
        assert_eq!(puzzle.verdict(&solved), Some(true), "{}", solved.start());
    }
}

#[test]
fn one_pit_alone_keeps_a_result_and_the_solution_settles_the_game() {
    let mut cpu = Cpu::new(Rules::default()).with_memory(32);
    for puzzle in puzzles().filter(|it| it.goal == ["result"]) {
        let solved = puzzle.check(|game| {
            let Some(mover) = game.position().mover() else {
                return game.position().margin(Side::South) >= puzzle.floor;
            };
            let margin = cpu.best_turn_in(game, &Limit::none()).unwrap().score.margin;
            let margin = if mover == Side::South { margin } else { -margin };
            assert!(puzzle.floor > 0 || margin <= 0, "{} is more than a draw", game.start());
            margin >= puzzle.floor
        });
        assert!(solved.position().mover().is_none() || solved.position().store(Side::South) > 24);
    }
}

#[test]
fn half_of_each_pack_has_over_a_third_of_the_stones_in_play() {
    for pack in ["kalah", "avalanche", "oware", "mangala", "toguz"] {
        let is_early = |puzzle: Puzzle| {
            let sum = |count: &dyn Fn(Side) -> u8| {
                u32::from(count(Side::South)) + u32::from(count(Side::North))
            };
            let start = puzzle.start.start();
            2 * sum(&|side| start.row_total(side)) > sum(&|side| start.store(side))
        };
        let early: Vec<_> = puzzles().filter(|it| it.pack == pack).map(is_early).collect();
        assert!(2 * early.iter().filter(|&&it| it).count() >= early.len().max(400), "{pack}");
    }
}
