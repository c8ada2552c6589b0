//! A puzzle in `assets/puzzles.tsv` has one right first pit, and a solution that meets its goal.

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Preset, Rules, Side, Variant};

struct Puzzle {
    pack: &'static str,
    /// South is to move.
    start: Game,
    solution: Vec<Pit>,
    /// The parts of the goal, which the file separates by colons.
    goal: Vec<&'static str>,
    /// For the goal `margin`: the least final margin that keeps it.
    floor: i32,
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    include_str!("../../assets/puzzles.tsv").lines().skip(1).map(Puzzle::parse)
}

impl Puzzle {
    fn parse(line: &'static str) -> Self {
        let fields: Vec<_> = line.split('\t').collect();
        // A pack is named for a game, or for a preset of Kalah.
        let pack = fields[0];
        let variant = Variant::ALL.iter().copied().find(|variant| variant.name() == pack);
        let variant = variant.unwrap_or(Variant::Kalah);
        let preset = Preset::ALL.iter().copied().find(|preset| preset.name() == pack);
        let rules = preset.map_or(Rules::default(), Preset::rules);
        Self {
            pack,
            start: Game::new(rules, variant.parse(fields[1]).unwrap()),
            solution: variant.parse_moves(fields[2]).unwrap(),
            goal: fields[3].split(':').collect(),
            floor: (fields[3] == "margin:1").into(),
        }
    }

    /// `meets` says whether South can force the goal. Returns the game after the solution.
    fn check(&self, mut meets: impl FnMut(&mut Game) -> bool) -> Game {
        let mut game = self.start.clone();
        let start = self.start.start();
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
        let turns: usize = self.goal.last()?.parse().unwrap();
        let start = game.start();
        let now = game.position();
        let turns_played = game.sowings().iter().filter(|sowing| !sowing.goes_again()).count();
        let is_over = now.mover().is_none() || turns_played == 2 * turns;

        let gained = now.margin(Side::South) - start.margin(Side::South);
        // The end of the game clears the tuzdyks, which is not the making of one.
        let made_tuzdyk =
            now.mover().is_some() && now.tuzdyk(Side::South) != start.tuzdyk(Side::South);
        let north_captured =
            game.sowings().iter().any(|sowing| sowing.side == Side::North && sowing.captured() > 0);
        match self.goal[..] {
            ["gain", stones, _] => is_over.then(|| gained >= stones.parse().unwrap()),
            ["tuzdyk", _] if made_tuzdyk => Some(true),
            ["tuzdyk", _] => is_over.then_some(false),
            ["guard", _] if north_captured => Some(false),
            ["guard", _] => is_over.then_some(true),
            _ => panic!("{:?} is not a goal", self.goal),
        }
    }

    /// Whether South can force the goal. It shares nothing with the search that made the puzzles.
    fn can_be_forced(&self, game: &mut Game) -> bool {
        if let Some(verdict) = self.verdict(game) {
            return verdict;
        }
        // South looks for a pit that meets the goal, and North for one that stops it.
        let wanted = game.position().mover() == Some(Side::South);
        for pit in game.position().legal_pits() {
            game.play(pit).unwrap();
            let is_forced = self.can_be_forced(game);
            game.undo();
            if is_forced == wanted {
                return wanted;
            }
        }
        !wanted
    }
}

#[test]
fn one_pit_alone_meets_a_short_goal_and_the_solution_shows_it() {
    for puzzle in puzzles().filter(|puzzle| puzzle.goal[0] != "margin") {
        let solved = puzzle.check(|game| puzzle.can_be_forced(game));
        assert_eq!(puzzle.verdict(&solved), Some(true), "{}", solved.start());
    }
}

#[test]
fn one_pit_alone_keeps_a_result_and_the_solution_settles_the_game() {
    let mut cpu = Cpu::new(Rules::default()).with_memory(32);
    for puzzle in puzzles().filter(|puzzle| puzzle.goal[0] == "margin") {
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
        let mut count = 0;
        let mut early = 0;
        for puzzle in puzzles().filter(|puzzle| puzzle.pack == pack) {
            let start = puzzle.start.start();
            let in_play = start.row_total(Side::South) + start.row_total(Side::North);
            let banked = start.store(Side::South) + start.store(Side::North);
            count += 1;
            if 2 * u32::from(in_play) > u32::from(banked) {
                early += 1;
            }
        }
        assert!(2 * early >= count.max(400), "{pack}");
    }
}
