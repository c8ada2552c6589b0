//! The board from any side, as a true picture, and beside a phone.

use super::*;
use crate::settings::Orientation;
use crate::ui::pictures::in_pixels;

const CELL: Size = Size::new(9, 19);

fn pictures(rig: &Rig, size: (u16, u16)) -> (Buffer, UiState, Vec<Placement>) {
    let mut buffer = Buffer::empty(Size::from(size).into());
    let mut state = UiState::default();
    AppView { app: &rig.app, colors: Colors::Full, cell: Some(CELL), has_seams: false }.render(
        buffer.area,
        &mut buffer,
        &mut state,
    );
    let pictures = state.pictures.clone();
    (buffer, state, pictures)
}

fn hollow(rig: &Rig, size: (u16, u16), place: Place) -> Rect {
    pictures(rig, size).1.board.unwrap().slot(place).hollow
}

#[test]
fn in_a_picture_each_stone_lies_where_a_click_means_its_hollow_and_each_count_is_large() {
    for (variant, position) in
        [(Variant::Kalah, "9,2,1,4,2,7,1/2,1,4,0,32,5,17/s"), (Variant::Toguz, TUZDYKS)]
    {
        let rig = Rig::in_game(variant, position, Speed::Instant);
        for size in [(80, 24), (120, 35), (213, 56), (40, 30)] {
            let (buffer, state, pictures) = pictures(&rig, size);
            let stones = pictures.iter().filter(|it| matches!(it.picture, Picture::Stone(_)));
            let middles = stones.map(|it| {
                (
                    it.area.x - it.source.x + it.picture.size().width / 2,
                    it.area.y - it.source.y + it.picture.size().height / 2,
                )
            });
            let clicks: Vec<_> = middles
                .map(|(x, y)| state.hotspots.click(Position::new(x / CELL.width, y / CELL.height)))
                .collect();
            for place in variant.places().filter(|it| !rig.game().position().tuzdyks().contains(it))
            {
                let count = rig.game().position().stones(place);
                let there =
                    clicks.iter().filter(|&&it| it == Some(Action::Pit(Choice::Click(place))));
                assert_eq!(there.count(), usize::from(count), "{place:?} at {size:?}");
                let target = in_pixels(state.board.unwrap().target(place), CELL);
                let digits = pictures.iter().filter_map(|it| match it.picture {
                    Picture::Digit(digit)
                        if digit.sign.is_ascii_digit()
                            && target.intersection(it.area).area() > it.area.area() / 4 =>
                    {
                        assert!(digit.height > CELL.height, "it is larger than text");
                        Some(digit.sign.to_string())
                    }
                    _ => None,
                });
                let numeral = state.board.unwrap().slot(place).numeral;
                let text = numeral.positions().map(|at| buffer[at].symbol().to_owned());
                let shown = String::from_iter(digits.chain(text));
                assert_eq!(shown.trim(), count.to_string(), "{place:?} at {size:?}");
            }
        }
    }
}

#[test]
fn no_picture_lies_under_a_card_or_outlives_its_screen() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    for keys in ["1", "s\n\x1b", "\x1b?", "\x1bs", "\x1bv", "\x1b\x1b"] {
        for size in [(80, 24), (160, 45)] {
            let (buffer, _, pictures) =
                pictures(rig.press(if size.0 == 80 { keys } else { "" }), size);
            assert_eq!(pictures.is_empty(), keys.ends_with('?'), "{keys:?} at {size:?}");
            for at in buffer.area.positions().filter(|&at| buffer[at].bg != Color::Reset) {
                let cell = in_pixels(Rect::new(at.x, at.y, 1, 1), CELL);
                let beneath = pictures.iter().find(|it| it.area.intersects(cell));
                assert_eq!(beneath, None, "after {keys:?} at {size:?}");
            }
        }
    }
    assert_eq!(pictures(rig.open(Item::Lessons), (80, 24)).2, []);
}

#[test]
fn a_key_turns_the_board_and_the_arrows_follow_it() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    let [first, last] = [0, 5].map(|index| Pit::ALL[index]);
    let before = hollow(&rig, (80, 24), Place::Pit(Side::North, last));
    assert_eq!(hollow(rig.press("z"), (80, 24), Place::Pit(Side::South, first)), before);
    assert_eq!(rig.press("→\n").game().notation(), "2");
}

#[test]
fn a_tall_window_has_the_players_pits_on_the_left_and_their_store_at_the_bottom() {
    for variant in [Variant::Kalah, Variant::Toguz] {
        let mut rig = Rig::in_game(variant, &variant.start().to_string(), Speed::Instant);
        let places = [
            Place::Pit(Side::South, Pit::ALL[0]),
            Place::Pit(Side::North, Pit::ALL[1]),
            Place::Store(Side::South),
        ];
        let [own, other, store] = places.map(|place| hollow(&rig, (40, 30), place));
        assert!(own.right() < other.x && own.y < other.y && other.y < store.y);
        assert!(!pictures(&rig, (80, 24)).1.is_upright());
        rig.app.context.settings.display.view = Orientation::Wide;
        assert!(!pictures(&rig, (40, 30)).1.is_upright());
    }
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.send(Event::Upright(true));
    assert_snapshot!("upright", sized(rig.press("↓\n"), (40, 30)));
    assert_eq!(rig.game().notation(), "4");
}

#[test]
fn a_game_on_a_phone_is_typed_as_it_is_seen_and_answered_step_by_step() {
    let mut rig = Rig::at_menu();
    rig.open(Item::Phone).press("\nSam\n10 1 0 0 3 0 0 2 3 0 0 0 2 10\n\n").settle();
    assert_eq!(rig.app.board().unwrap().position().to_string(), "10,2,3,0,0,0,2/1,0,0,3,0,0,10/s");
    assert_snapshot!("phone", screen(&rig));
    let second = sized(rig.press("\n"), (100, 30));
    assert!(second.contains("Step 2 of 3: the sixth pit from the top, left"));
    assert!(second.contains("Your turn: 4 ▸6◂ 5"));
    assert!(screen(rig.press("\n\n")).contains("Which pit did Sam sow?"));
    assert!(screen(rig.press("1").settle()).contains("Step 1 of"));
}
