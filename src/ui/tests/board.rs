//! The true-colour board, cell by cell.

use ratatui::buffer::Cell;

use super::*;
use crate::settings::{Rgb, Theme};
use crate::ui::board::{Geometry, Scale, numerals};

const SIZES: [(u16, u16); 4] = [(80, 24), (100, 30), (120, 35), (160, 45)];

struct Picture {
    buffer: Buffer,
    geometry: Geometry,
    theme: Theme,
}

impl Picture {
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

    fn word(&self, place: Place) -> String {
        self.text(self.geometry.slot(place).word)
    }
}

fn pit(side: Side, number: usize) -> Place {
    Place::Pit(side, Pit::ALL[number - 1])
}

/// One letter for each half-cell: the colour of the theme that it is nearest to.
fn mosaic(picture: &Picture) -> String {
    let Theme { background, wood, pit, cursor, start, end, warning, .. } = picture.theme;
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
        let gap = |other: Rgb| {
            (0..3)
                .map(|it| u32::from(Rgb::of(color).0[it].abs_diff(other.0[it])).pow(2))
                .sum::<u32>()
        };
        legend.iter().min_by_key(|(other, _)| gap(*other)).unwrap().1
    };
    let line = |row: Rect, is_lower: bool| -> String {
        let half = |cell: &Cell| match cell.symbol() {
            "▄" if is_lower => letter(cell.fg),
            " " | "▄" => letter(cell.bg),
            symbol => symbol.chars().next().unwrap(),
        };
        row.positions().map(|at| half(&picture.buffer[at])).collect()
    };
    let rows = picture.geometry.area.rows().flat_map(|row| [line(row, false), line(row, true)]);
    rows.collect::<Vec<_>>().join("\n")
}

#[test]
fn the_wooden_board_after_a_capture() {
    let mut rig =
        Rig::playing(Opponent::Person, Speed::Instant, Some("9,1,6,3,5,0,2/4,2,3,0,7,12,30/s"));
    assert_snapshot!("wood", mosaic(&Picture::of(rig.press("2←"), (80, 24))));
}

#[test]
fn start_and_end_are_loud_while_the_stones_move_and_quieter_than_the_cursor_at_rest() {
    for size in SIZES {
        let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
        let (start, end) = (pit(Side::South, 1), pit(Side::South, 5));
        let moving = Picture::of(rig.press("1"), size);
        let theme = &moving.theme;
        assert!(moving.ring(start, theme.start) > 8 && moving.ring(end, theme.end) > 8);
        let resting = Picture::of(rig.settle().press("→→→→→"), size);
        assert_eq!(resting.ring(start, theme.start) + resting.ring(end, theme.end), 0);
        assert!(resting.ring(pit(Side::North, 6), theme.cursor) > moving.ring(start, theme.start));
        for picture in [moving, resting] {
            assert_eq!([picture.word(start), picture.word(end)], ["start", "end"]);
        }
    }
}

#[test]
fn both_rows_have_their_numbers_and_the_preview_names_its_pit() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,4,4,4,4,4,4/4,4,6,4,4,4,0/s"));
    let (picture, landing) = (Picture::of(&rig, (80, 24)), pit(Side::North, 5));
    assert_eq!(picture.word(landing), "3→here");
    assert_eq!(picture.text(picture.geometry.slot(landing).label), "(5)");
}

#[test]
fn in_every_frame_the_counts_show_and_the_hand_keeps_out_of_the_stores_and_never_says_0() {
    for size in [(80, 24), (120, 35)] {
        let mut rig =
            Rig::playing(Opponent::Person, Speed::Normal, Some("9,1,2,3,4,5,6/1,1,1,1,1,13,9/s"));
        rig.press("6");
        while rig.view().frame.is_in_motion {
            let (picture, frame) = (Picture::of(&rig, size), rig.view().frame);
            let Picture { geometry, theme, .. } = &picture;
            for place in frame.stones.places() {
                let (numeral, count) =
                    (geometry.slot(place).numeral, frame.stones.stones(place).len());
                if numeral.height > 1 {
                    let lit = numerals::pixels_of(count, numeral).unwrap().len();
                    assert_eq!(picture.count(numeral.inner(Margin::new(2, 0)), theme.numeral), lit);
                } else {
                    let digits: String = picture.text(numeral).matches(char::is_numeric).collect();
                    assert_eq!(digits, count.to_string());
                }
            }
            let channel = geometry
                .slot(Place::Store(Side::North))
                .channel
                .union(geometry.slot(Place::Store(Side::South)).channel);
            let count: String = picture.text(channel).matches(char::is_numeric).collect();
            let expected = frame.hand.as_ref().map(|hand| hand.count).filter(|&count| count > 0);
            assert_eq!(count.parse().ok(), expected);
            assert_eq!(
                picture.count(channel.intersection(geometry.field()), theme.cursor) > 0,
                frame.hand.is_some()
            );
            for side in Side::ALL {
                let floor = geometry.slot(Place::Store(side)).channel.inner(Margin::new(2, 0));
                assert_eq!(picture.count(floor, theme.cursor), 0);
            }
            rig.tick(45);
        }
    }
}

#[test]
fn a_few_stones_sit_in_the_middle_of_their_pit() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,7,8,9,10,1,1/1,2,3,4,5,6,0/s"));
    let picture = Picture::of(&rig, (80, 24));
    for place in Place::all().filter(|place| matches!(place, Place::Pit(..))) {
        let hollow = picture.geometry.slot(place).hollow;
        let stones: Vec<_> =
            hollow.positions().filter(|&at| picture.buffer[at].symbol() == "●").collect();
        let count = u16::from(rig.game().position().stones(place));
        let sums = stones.iter().fold((0, 0), |(x, y), at| (x + at.x, y + at.y));
        assert_eq!(sums, (count * (hollow.x + 4), count * (hollow.y + 2)), "{count} stones");
    }
}

#[test]
fn the_board_fills_the_window_and_has_real_stones_from_100_by_30() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    for size @ (width, height) in SIZES {
        let picture = Picture::of(&rig, size);
        let board = picture.geometry.area;
        assert!(
            4 * board.width >= 3 * width && 10 * board.height >= 7 * height,
            "{size:?}: {board}"
        );
        assert_eq!(picture.text(board).contains('●'), width < 100);
    }
}

#[test]
fn the_result_leaves_the_final_board_in_view_without_rings() {
    let picture = Picture::of(&lost_game(), (80, 24));
    assert!(find(&picture.buffer, "wins!").y >= picture.geometry.area.bottom());
    for place in Place::all() {
        assert_eq!(picture.word(place), "");
        assert!(picture.count(picture.geometry.slot(place).hollow, picture.theme.pit) > 20);
    }
}

#[test]
fn a_board_grows_with_its_number_of_pits() {
    let [six, nine] = [6, 9].map(|pits| Scale::wide(pits, false, |scale| scale.size().width <= 80));
    assert_eq!((six.pit.width, nine.pit.width), (9, 6));
}
