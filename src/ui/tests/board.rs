//! The true-colour board, cell by cell.

use chacha20::ChaCha12Rng;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use ratatui::buffer::Cell;

use super::*;
use crate::animation::BoardFrame;
use crate::settings::{Rgb, Theme};
use crate::ui::board::{Geometry, Medium, Scale, Slot, numerals};

const SIZES: [(u16, u16); 4] = [(80, 24), (100, 30), (120, 35), (160, 45)];

/// One frame, with the place and the colours of its board.
struct Shot {
    buffer: Buffer,
    geometry: Geometry,
    theme: Theme,
}

impl Shot {
    fn of(rig: &Rig, size: (u16, u16)) -> Self {
        let mut state = UiState::default();
        let buffer = drawn(rig, Colors::Full, size, &mut state);
        let theme = state.empty_boards[0].plan.look.theme.clone();
        Self { buffer, geometry: state.board.unwrap(), theme }
    }

    fn text(&self, area: Rect) -> String {
        let letters = area.positions().map(|at| self.buffer[at].symbol()).filter(|it| *it != "▄");
        letters.collect::<String>().trim().to_owned()
    }

    /// How many half-cells in the area have exactly this colour.
    fn count(&self, area: Rect, color: Rgb) -> usize {
        let halves = |cell: &Cell| [cell.bg, if cell.symbol() == "▄" { cell.fg } else { cell.bg }];
        area.positions()
            .flat_map(|at| halves(&self.buffer[at]))
            .filter(|&it| it == color.into())
            .count()
    }

    fn ring(&self, place: Place, color: Rgb) -> usize {
        self.count(self.geometry.slot(place).hollow.outer(Margin::new(1, 0)), color)
    }

    fn digits(&self, area: Rect) -> String {
        self.text(area).matches(char::is_numeric).collect()
    }

    fn word(&self, place: Place) -> String {
        self.text(self.geometry.slot(place).word)
    }
}

fn pit(side: Side, number: usize) -> Place {
    Place::Pit(side, Pit::ALL[number - 1])
}

fn difference(Rgb(first): Rgb, Rgb(second): Rgb) -> u32 {
    first.into_iter().zip(second).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// One letter for each half-cell: the colour of the theme that it is nearest to.
fn mosaic(shot: &Shot) -> String {
    let Theme { background, wood, pit, cursor, start, end, warning, .. } = shot.theme;
    let faint = |color: Rgb| color.mix(pit, 0.45);
    let legend = [
        (background, ' '),
        (wood, '='),
        (pit, '.'),
        (cursor, '#'),
        (faint(start), 's'),
        (faint(end), 'e'),
        (warning, 'x'),
    ];
    let letter = |color| {
        let nearest = legend.iter().min_by_key(|&&(other, _)| difference(Rgb::of(color), other));
        nearest.unwrap().1
    };
    let line = |row: Rect, is_lower: bool| -> String {
        let half = |cell: &Cell| match cell.symbol() {
            "▄" if is_lower => letter(cell.fg),
            " " | "▄" => letter(cell.bg),
            symbol => symbol.chars().next().unwrap(),
        };
        row.positions().map(|at| half(&shot.buffer[at])).collect()
    };
    let rows = shot.geometry.area.rows().flat_map(|row| [line(row, false), line(row, true)]);
    rows.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_wooden_board_after_a_capture() {
    let mut rig =
        Rig::playing(Opponent::Person, Speed::Instant, Some("9,1,6,3,5,0,2/4,2,3,0,7,12,30/s"));
    assert_snapshot!("wood", mosaic(&Shot::of(rig.press("2←"), (80, 24))));
}

#[test]
fn start_and_end_are_the_boldest_rings_while_the_stones_move_and_at_rest() {
    for size in SIZES {
        let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
        let start = pit(Side::South, 1);
        let end = pit(Side::South, 5);
        let moving = Shot::of(rig.press("1"), size);
        let resting = Shot::of(rig.settle().press("→→→→→"), size);
        let theme = &moving.theme;
        let cursor = resting.ring(pit(Side::North, 6), theme.cursor.mix(theme.pit, 0.12));
        assert!(cursor > 8);
        for shot in [&moving, &resting] {
            assert!(shot.ring(start, theme.start) > cursor && shot.ring(end, theme.end) > cursor);
            assert_eq!([shot.word(start), shot.word(end)], ["start", "end"]);
        }
    }
}

#[test]
fn both_rows_have_their_numbers_and_the_landing_place_has_a_ring_but_no_word() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,4,4,4,4,4,4/4,4,6,4,4,4,0/s"));
    let shot = Shot::of(&rig, (80, 24));
    let landing = pit(Side::North, 5);
    assert_eq!(shot.word(landing), "");
    assert!(shot.ring(landing, shot.theme.cursor.mix(shot.theme.pit, 0.5)) > 8);
    assert_eq!(shot.text(shot.geometry.slot(landing).label), "(5)");
}

#[test]
fn in_every_frame_the_counts_show_and_the_hand_keeps_out_of_the_stores_and_never_says_0() {
    for size in [(80, 24), (120, 35)] {
        let mut rig =
            Rig::playing(Opponent::Person, Speed::Normal, Some("9,1,2,3,4,5,6/1,1,1,1,1,13,9/s"));
        rig.press("6");
        while rig.view().frame.is_in_motion {
            let shot = Shot::of(&rig, size);
            let frame = rig.view().frame;
            assert_counts_show(&shot, &frame);
            assert_hand_is_between_the_stores(&shot, &frame);
            rig.tick(45);
        }
    }
}

fn assert_counts_show(shot: &Shot, frame: &BoardFrame) {
    for place in frame.stones.places() {
        let Slot { numeral, hollow, .. } = shot.geometry.slot(place);
        let count = frame.stones.stones(place).len();
        if shot.geometry.scale.has_large_numerals && matches!(place, Place::Store(_)) {
            let color = [shot.theme.south, shot.theme.north][place.side() as usize];
            let lit = numerals::pixels_of(count, hollow).unwrap().len();
            assert_eq!(shot.count(hollow, color.mix(shot.theme.pit.contrast(), 0.3)), lit);
        } else if numeral.height > 1 {
            let lit = numerals::pixels_of(count, numeral).unwrap().len();
            assert_eq!(shot.count(numeral.inner(Margin::new(2, 0)), shot.theme.numeral), lit);
        } else {
            assert_eq!(shot.digits(numeral), count.to_string());
        }
    }
}

fn assert_hand_is_between_the_stores(shot: &Shot, frame: &BoardFrame) {
    let Shot { geometry, theme, .. } = shot;
    let [south, north] = Side::ALL.map(|side| geometry.slot(Place::Store(side)).channel);
    let channel = north.union(south);
    let expected = frame.hand.as_ref().map(|hand| hand.count).filter(|&count| count > 0);
    assert_eq!(shot.digits(channel).parse().ok(), expected);

    let is_hand_drawn = shot.count(channel.intersection(geometry.field()), theme.cursor) > 0;
    assert_eq!(is_hand_drawn, frame.hand.is_some());
    for store in [south, north] {
        assert_eq!(shot.count(store.inner(Margin::new(2, 0)), theme.cursor), 0);
    }
}

#[test]
fn a_few_stones_sit_in_the_middle_of_their_pit() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,7,8,9,10,1,1/1,2,3,4,5,6,0/s"));
    let shot = Shot::of(&rig, (80, 24));
    for place in Place::all().filter(|place| matches!(place, Place::Pit(..))) {
        let hollow = shot.geometry.slot(place).hollow;
        let stones: Vec<_> =
            hollow.positions().filter(|&at| shot.buffer[at].symbol() == "●").collect();
        let count = u16::from(rig.game().position().stones(place));
        let sum_of_x: u16 = stones.iter().map(|at| at.x).sum();
        let sum_of_y: u16 = stones.iter().map(|at| at.y).sum();
        assert_eq!(sum_of_x, count * (hollow.x + 4), "{count} stones");
        assert_eq!(sum_of_y, count * (hollow.y + 2), "{count} stones");
    }
}

#[test]
fn the_board_grows_with_the_window_and_every_stone_is_a_round_one() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    for size @ (width, height) in SIZES {
        let shot = Shot::of(&rig, size);
        let board = shot.geometry.area;
        assert!(4 * board.width >= 3 * width, "{size:?}: {board}");
        assert!(10 * board.height >= 7 * height, "{size:?}: {board}");
        assert_eq!(shot.text(board).matches('●').count(), 48);
    }
}

#[test]
fn the_result_stands_between_both_full_stores() {
    let rig = lost_game();
    let shot = Shot::of(&rig, (80, 24));
    assert!(shot.geometry.area.contains(find(&shot.buffer, "wins!")));
    for store in Side::ALL.map(Place::Store) {
        let stones = rig.game().position().stones(store);
        let slot = shot.geometry.slot(store);
        assert_eq!(shot.text(slot.hollow).matches('●').count(), usize::from(stones));
        assert_eq!(shot.word(store), "");
    }
}

#[test]
fn a_board_grows_with_its_number_of_pits() {
    let [six, nine] =
        [6, 9].map(|pits| Scale::wide(pits, Medium::WholeCells, |scale| scale.size().width <= 80));
    assert_eq!(six.pit.width, 9);
    assert_eq!(nine.pit.width, 6);
}

#[test]
fn a_terminal_with_seams_gets_the_wood_without_half_blocks() {
    for rig in [Rig::at_menu(), Rig::playing(Opponent::Cpu, Speed::Instant, None)] {
        for size in SIZES {
            let mut buffer = Buffer::empty(Size::from(size).into());
            let view =
                AppView { app: &rig.app, colors: Colors::Indexed, cell: None, has_seams: true };
            view.render(buffer.area, &mut buffer, &mut UiState::default());
            let text = lines(&buffer).concat();
            assert!(text.contains('●') && !text.contains('▄'), "{size:?}");
        }
    }
}

#[test]
fn no_sentence_of_avalanche_is_cut_off_at_80_by_24() {
    for seed in 0..12 {
        let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
        rig.press("s\n\x1b");
        let mut rng = ChaCha12Rng::seed_from_u64(seed);
        assert!(!rig.game().rules().simple_mode());
        while let Some(pit) = rig.game().position().legal_pits().choose(&mut rng) {
            let text = screen(rig.press(&pit.to_string()));
            assert!(!text.contains('…'), "{text}");
        }
    }
}
