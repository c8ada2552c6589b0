//! A puzzle in `assets/puzzles.tsv` has one right first pit, and a solution that keeps the result.

use mancala_tui::cpu::{Cpu, Limit};
use mancala_tui::engine::{Game, Pit, Preset, Rules, Side, Variant};

struct Puzzle {
    /// South is to move.
    start: Game,
    solution: Vec<Pit>,
    /// The least final margin that keeps the result: 1 for a win and 0 for a draw.
    floor: i32,
}

fn puzzles(variant: Variant) -> Vec<Puzzle> {
    let parse = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        let (game, rules) = match Preset::ALL.iter().find(|it| it.name() == fields[0]) {
            Some(preset) => (Variant::Kalah, preset.rules()),
            None => {
                (*Variant::ALL.iter().find(|it| it.name() == fields[0]).unwrap(), Rules::default())
            }
        };
        (game == variant).then(|| Puzzle {
            start: Game::new(rules, variant.parse(fields[1]).unwrap()),
            solution: variant.parse_moves(fields[2]).unwrap(),
            floor: (fields[3] == "win").into(),
        })
    };
    let lines = include_str!("../../assets/puzzles.tsv").lines().skip(1);
    let puzzles: Vec<_> = lines.filter_map(parse).collect();
    assert!(puzzles.len() >= 100, "{variant:?}");
    puzzles
}

/// The win whose solution ends the game soonest, and its only right pit.
pub fn shortest_win(variant: Variant) -> (Game, Pit) {
    let ends = |puzzle: &Puzzle| {
        let mut game = puzzle.start.clone();
        game.play_all(&puzzle.solution).is_ok() && game.position().mover().is_none()
    };
    let wins = puzzles(variant).into_iter().filter(|it| it.floor > 0 && ends(it));
    let puzzle = wins.min_by_key(|it| it.solution.len()).unwrap();
    (puzzle.start, puzzle.solution[0])
}

/// `gets` says whether South can force a final margin, in a game that is still in play.
fn check(puzzles: impl IntoIterator<Item = Puzzle>, mut gets: impl FnMut(&mut Game, i32) -> bool) {
    let mut gets = |game: &mut Game, margin| match game.position().mover() {
        Some(_) => gets(game, margin),
        None => game.position().margin(Side::South) >= margin,
    };
    for Puzzle { start: mut game, solution, floor } in puzzles {
        let start = *game.start();
        assert_eq!(start.mover(), Some(Side::South), "{start}");
        for pit in start.legal_pits() {
            game.play(pit).unwrap();
            assert_eq!(gets(&mut game, floor), pit == solution[0], "{start} pit {pit}");
            assert!(floor > 0 || !gets(&mut game, 1), "{start} is more than a draw");
            game.undo();
        }
        for pit in solution {
            game.play(pit).unwrap();
            assert!(gets(&mut game, floor), "{start} after {}", game.notation());
        }
    }
}

#[test]
fn one_pit_alone_keeps_the_result_of_a_puzzle_in_kalah_and_mangala() {
    let mut cpu = Cpu::new(Rules::default()).with_memory(32);
    // All of Kalah's would take a quarter of a minute.
    for (variant, one_in) in [(Variant::Kalah, 10), (Variant::Mangala, 1)] {
        check(puzzles(variant).into_iter().step_by(one_in), |game, margin| {
            let score = cpu.best_turn_in(game, &Limit::none()).unwrap().score;
            assert!(score.proven);
            margin
                <= if game.position().mover() == Some(Side::South) {
                    score.margin
                } else {
                    -score.margin
                }
        });
    }
}

/// The CPU would go on to the exact margin, which it can seldom prove in these games.
#[test]
fn one_pit_alone_keeps_the_result_of_a_puzzle_in_oware_and_toguz() {
    for variant in [Variant::Oware, Variant::Toguz] {
        check(puzzles(variant), |game, margin| {
            let mut root = ProofNode::new(game, margin);
            for _ in 0..MOST_EXPANSIONS {
                if root.to_prove == 0 || root.to_refute == 0 {
                    return root.to_prove == 0;
                }
                root.expand(game, margin);
            }
            panic!("no proof for {} after {}", game.start(), game.notation());
        });
    }
}

const MOST_EXPANSIONS: usize = 300_000;

/// Proof-number search of whether South gets a margin. It shares nothing with the CPU that made the
/// puzzles: it plays on a plain `Game`, which also rules on repetition.
struct ProofNode {
    /// The fewest positions that must still be settled for a yes, and for a no.
    to_prove: u32,
    to_refute: u32,
    children: Vec<(Pit, Self)>,
}

impl ProofNode {
    fn new(game: &Game, margin: i32) -> Self {
        let position = game.position();
        let in_play = i32::from(position.row_total(Side::South) + position.row_total(Side::North));
        let surplus = position.margin(Side::South) - margin;
        let (to_prove, to_refute) = if surplus - in_play >= 0 {
            (0, u32::MAX)
        } else if surplus + in_play < 0 {
            (u32::MAX, 0)
        } else {
            (1, 1)
        };
        Self { to_prove, to_refute, children: Vec::new() }
    }

    /// Adds the moves of the position that is nearest to settling the question.
    fn expand(&mut self, game: &mut Game, margin: i32) {
        let is_south = game.position().mover() == Some(Side::South);
        // What the mover needs from any one move, and what the opponent needs from all of them.
        let costs = |it: &Self| {
            if is_south { (it.to_prove, it.to_refute) } else { (it.to_refute, it.to_prove) }
        };
        if let Some((pit, child)) = self.children.iter_mut().min_by_key(|(_, it)| costs(it).0) {
            game.play(*pit).unwrap();
            child.expand(game, margin);
            game.undo();
        } else {
            for pit in game.position().legal_pits() {
                game.play(pit).unwrap();
                self.children.push((pit, Self::new(game, margin)));
                game.undo();
            }
        }
        let all = self.children.iter().map(|(_, child)| costs(child));
        let (any, all) =
            all.fold((u32::MAX, 0u32), |(any, all), it| (any.min(it.0), all.saturating_add(it.1)));
        (self.to_prove, self.to_refute) = if is_south { (any, all) } else { (all, any) };
    }
}
