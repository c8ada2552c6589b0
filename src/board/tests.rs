use mancala_tui::engine::{Preset, Rules};

use super::*;
use crate::animation::Mark;
use crate::app::Opponent;
use crate::app::testing::Rig;

const CAPTURE: &str = "0,1,2,1,6,1,2/1,2,1,0,1,1,0/s";
const WINNING_MOVE: &str = "20,0,0,0,0,0,3/0,0,0,0,0,1,24/s";
const LOSING_MOVE: &str = "24,0,0,0,0,0,3/0,0,0,0,0,1,20/s";

fn south(pit: usize) -> Place {
    Place::Pit(Side::South, Pit::ALL[pit - 1])
}

fn board_at(rules: Rules, start: Position) -> GameBoard {
    GameBoard::new(Game::new(rules, start), Names::against_cpu(Side::South, start.variant()))
}

fn occasion(rig: &Rig) -> Option<Occasion> {
    rig.view().frame.celebration.map(|celebration| celebration.occasion)
}

fn let_the_stones_land(rig: &mut Rig) {
    while rig.view().frame.is_in_motion {
        rig.tick(20);
    }
}

/// Every view of one sowing, 20 ms apart.
fn views(rules: Rules, position: Position, pit: usize, speed: Speed) -> Vec<BoardView> {
    let mut board = board_at(rules, position);
    board.sow(Pit::ALL[pit - 1]);
    let next = || {
        let view = board.is_moving().then(|| board.view());
        board.advance(Duration::from_millis(20), speed);
        view
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn an_animation_conserves_stones_ends_on_the_position_and_takes_six_seconds_at_most() {
    let kalah = Rules::all().zip(0..).map(|(it, seed)| (it, Position::shuffled(10, seed).unwrap()));
    let others = Variant::ALL.iter().flat_map(|it| [(Rules::default(), it.start()); 2]);
    for (seed, (rules, start)) in kalah.chain(others).enumerate() {
        let all: usize = start.places().map(|it| usize::from(start.stones(it))).sum();
        let mut board = board_at(rules, start);
        while let Some(pit) = board.position().legal_pits().nth(seed % 2) {
            board.demonstrate(&[pit]);
            let mut frames = 0;
            while board.is_moving() {
                let frame = board.view().frame;
                let resting: usize = start.places().map(|it| frame.stones.stones(it).len()).sum();
                assert_eq!(resting + frame.stones.hand.len() + frame.flights.len(), all);
                board.advance(Duration::from_millis(100), Speed::Normal);
                frames += 1;
            }
            assert!(frames <= 56);
            let stones = board.view().frame.stones;
            let owned = Side::ALL.map(|owner| board.position().tuzdyk(owner));
            assert_eq!(stones.tuzdyks, Vec::from_iter(owned.into_iter().flatten()));
            for place in start.places() {
                assert_eq!(stones.stones(place).len(), usize::from(board.position().stones(place)));
            }
        }
    }
}

#[test]
fn a_relay_marks_each_handful_and_counts_them_under_one_caption() {
    let position = "0,2,1,2,1,2,1/2,1,1,0,1,0,0/s".parse().unwrap();
    let views = views(Preset::Avalanche.rules(), position, 1, Speed::Normal);
    let mut handfuls: Vec<_> =
        views.iter().map(|it| (it.frame.marks[..2].to_vec(), &*it.banner)).collect();
    handfuls.dedup();
    let store = Place::Store(Side::South);
    assert_eq!(
        handfuls,
        [
            (vec![(south(1), Mark::Start), (south(3), Mark::To)], "You sow pit 1"),
            (vec![(south(3), Mark::From), (south(5), Mark::To)], "You sow pit 1 · relay 1"),
            (vec![(south(5), Mark::From), (store, Mark::End)], "You sow pit 1 · relay 2"),
        ]
    );
    let is_fed = |(_, mark): &&(Place, Mark)| *mark == Mark::Fed;
    let mut fed: Vec<_> =
        views.iter().filter_map(|it| Some(it.frame.marks.iter().find(is_fed)?.0)).collect();
    fed.dedup();
    assert_eq!(fed, [south(2), south(3), south(4), south(5), south(6), store]);
    assert!(views.iter().all(|view| view.captions()[0].text.starts_with("A relay")));
}

#[test]
fn the_slow_speed_gives_a_hurried_relay_its_time_back() {
    let rules = Preset::Avalanche.rules();
    let start = Position::start(4).unwrap();
    let longest = start.legal_pits().max_by_key(|&pit| start.sow(rules, pit).unwrap().steps.len());
    let frames = |speed| views(rules, start, longest.unwrap().number().into(), speed).len();
    assert!(frames(Speed::Slow) > 2 * frames(Speed::Normal));
}

#[test]
fn a_capture_is_marked_while_it_is_celebrated() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, Some(CAPTURE));
    let marks = [
        (Place::Pit(Side::North, Pit::ALL[3]), Mark::Robbed),
        (Place::Store(Side::South), Mark::Gain(7)),
    ];
    let is_marked = |rig: &Rig| marks.map(|mark| rig.view().frame.marks.contains(&mark));
    assert_eq!(is_marked(rig.press("2")), [false; 2]);
    let_the_stones_land(&mut rig);
    assert_eq!(is_marked(&rig), [true; 2]);
    assert_eq!(is_marked(rig.settle()), [false; 2]);
}

#[test]
fn the_celebration_of_an_extra_turn_does_not_swallow_the_next_move() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
    let_the_stones_land(rig.press("3"));
    assert_eq!(occasion(&rig), Some(Occasion::ExtraTurn));
    assert_eq!(rig.press("4").game().notation(), "3-4");
}

#[test]
fn a_win_is_celebrated_for_under_two_seconds_or_until_a_key() {
    for has_key in [false, true] {
        let mut rig = Rig::playing(Opponent::Cpu, Speed::Normal, Some(WINNING_MOVE));
        let_the_stones_land(rig.press("6"));
        for _ in 0..10 {
            rig.tick(100);
        }
        assert_eq!(occasion(&rig), Some(Occasion::Win));
        if has_key {
            rig.press("x");
        } else {
            for _ in 0..10 {
                rig.tick(100);
            }
        }
        assert!(!rig.app.is_animating() && rig.view().frame.marks.is_empty());
    }
}

#[test]
fn a_loss_and_the_instant_speed_have_no_celebration() {
    for (position, speed) in [(LOSING_MOVE, Speed::Normal), (WINNING_MOVE, Speed::Instant)] {
        let mut rig = Rig::playing(Opponent::Cpu, speed, Some(position));
        let_the_stones_land(rig.press("6"));
        assert!(rig.view().outcome.is_some() && !rig.app.is_animating());
    }
}
