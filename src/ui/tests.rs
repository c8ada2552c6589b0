mod board;
mod labels;
mod views;

use std::collections::HashSet;
use std::time::Duration;

use insta::assert_snapshot;
use mancala_tui::cpu::{Level, Limit};
use mancala_tui::engine::{Pit, Place, Side, Variant};
use rand::RngExt;
use rand::seq::IndexedRandom;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::board::numerals;
use super::hotspots::Hotspots;
use super::*;
use crate::animation::Speed;
use crate::app::screens::{Item, Route};
use crate::app::testing::{RandomUser, Rig, Store};
use crate::app::{Action, AppAction, Event, Opponent};
use crate::board::Choice;
use crate::storage::Entry;
use crate::words::Names;

const QUIT: Action = Action::App(AppAction::Quit);
const ENDGAME: &str = "18,1,5,0,0,0,1/1,0,0,0,2,1,19/s";
const TUZDYKS: &str = "25,12,12,1,13,13,13,4,x,1/12,2,x,11,11,1,3,1,12,12/s";

fn drawn(rig: &Rig, colors: Colors, (width, height): (u16, u16), state: &mut UiState) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let view = AppView { app: &rig.app, colors, cell: None, has_seams: false };
    let frame = terminal.draw(|frame| frame.render_stateful_widget(view, frame.area(), state));
    frame.unwrap().buffer.clone()
}

fn frame(rig: &Rig, colors: Colors, size: (u16, u16)) -> (Buffer, Hotspots) {
    let mut state = UiState::default();
    (drawn(rig, colors, size, &mut state), state.hotspots)
}

fn lines(buffer: &Buffer) -> Vec<String> {
    let line = |row: Rect| row.positions().map(|at| buffer[at].symbol()).collect::<String>();
    buffer.area.rows().map(|row| line(row).trim_end().to_owned()).collect()
}

/// Without colours the board is made of lines, which a snapshot can show.
fn sized(rig: &Rig, size: (u16, u16)) -> String {
    lines(&frame(rig, Colors::None, size).0).join("\n")
}

fn screen(rig: &Rig) -> String {
    sized(rig, (80, 24))
}

fn find(buffer: &Buffer, text: &str) -> Position {
    let column = |line: &String| Some(line[..line.find(text)?].chars().count() as u16);
    let found =
        (0..).zip(lines(buffer)).find_map(|(y, line)| Some(Position::new(column(&line)?, y)));
    found.unwrap_or_else(|| panic!("{text:?} is not on the screen"))
}

fn click(rig: &mut Rig, text: &str) {
    let (buffer, hotspots) = frame(rig, Colors::Full, (80, 24));
    rig.send(Event::Act(hotspots.click(find(&buffer, text))));
}

/// As text, or as a large numeral.
fn shows_count(rig: &Rig, size: (u16, u16), place: Place) -> bool {
    let mut state = UiState::default();
    let buffer = drawn(rig, Colors::Indexed, size, &mut state);
    let board = state.board.unwrap();
    let count = rig.game().position().stones(place);
    let area = board.slot(place).numeral;
    if !board.scale.has_large_numerals {
        let text: String = area.positions().map(|at| buffer[at].symbol()).collect();
        return text.contains(&count.to_string());
    }
    let color: Color = state.empty_boards[0].plan.look.theme.numeral.into();
    let is_lit = |(x, y): (u16, u16)| {
        let y = y + u16::from(place.side() != board.bottom);
        let cell = &buffer[(x, y / 2)];
        color == if y % 2 == 1 && cell.symbol() == "▄" { cell.fg } else { cell.bg }
    };
    numerals::pixels_of(count.into(), area).is_some_and(|pixels| pixels.into_iter().all(is_lit))
}

fn lost_game() -> Rig {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, Some(ENDGAME));
    while rig.game().position().mover().is_some() {
        let pit = rig.game().position().legal_pits().next().unwrap();
        rig.press(&pit.to_string());
    }
    rig
}

#[test]
fn the_menu_and_its_panels() {
    let mut rig = Rig::at_menu();
    rig.app.context.progress.is_first_launch = true;
    assert_snapshot!("menu", screen(&rig));
    assert_snapshot!("help", screen(rig.press("?")));
    assert_snapshot!("settings", screen(rig.press("\x1bs\n")));
    assert_snapshot!("lessons", screen(rig.press("\x1b").open(Item::Lessons)));
    assert_snapshot!("lesson", screen(rig.press("\n")));
    assert_snapshot!("setup", screen(rig.press("\x1b\x1b").open(Item::Analysis).press("12 ")));
}

#[test]
fn a_game_at_every_size() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Normal, None);
    rig.press("3").settle().press("6");
    for _ in 0..6 {
        rig.tick(100);
    }
    assert_snapshot!("sowing", screen(&rig));
    assert_snapshot!("play", screen(rig.settle()));
    assert_snapshot!("play_large", sized(&rig, (160, 45)));
    assert_snapshot!("play_compact", sized(&rig, (40, 12)));
    assert_snapshot!("too_small", sized(&rig, (30, 6)));
    assert_snapshot!("new_rules", screen(rig.press("s\n\x1b")));
}

#[test]
fn nine_pits_and_their_tuzdyks_show_without_colour() {
    let mut rig = Rig::in_game(Variant::Toguz, TUZDYKS, Speed::Instant);
    assert_snapshot!("toguz", screen(&rig));
    assert_snapshot!("toguz_compact", sized(&rig, (40, 12)));
    assert_snapshot!(
        "toguz_diagram",
        diagram(rig.game().position(), &Names::compass(Variant::Toguz))
    );
    assert_snapshot!(
        "toguz_settings",
        screen(rig.press("s").go_to(crate::settings::Setting::Game).press("←"))
    );
}

#[test]
fn nine_pits_are_drawn_at_every_size_from_the_smallest() {
    let rig = Rig::in_game(Variant::Toguz, TUZDYKS, Speed::Instant);
    for size in (40..200).step_by(3).flat_map(|width| [12, 19, 24, 40].map(|it| (width, it))) {
        let text = lines(&frame(&rig, Colors::Indexed, size).0).join("\n");
        let tuzdyks = text.matches("tuzdyk").count().max(text.matches('X').count());
        let thirteen = Place::Pit(Side::North, Pit::ALL[3]);
        assert!(shows_count(&rig, size, thirteen) && tuzdyks >= 2, "{size:?}\n{text}");
    }
}

#[test]
fn progress_has_the_results_and_the_accuracy_of_each_game() {
    let resigned = |variant| {
        let mut rig = Rig::at_menu();
        rig.app.context.settings.rules.game = variant;
        rig.app.context.settings.rules.stones = 2;
        for _ in 0..9 {
            rig.press("\n").settle();
        }
        rig.press("gg").saves.pop().unwrap()
    };
    let mut rig = Rig::at_menu();
    rig.open(Item::Progress)
        .read_disk(&[Variant::Oware, Variant::Kalah, Variant::Oware].map(resigned));
    assert_snapshot!("progress", screen(rig.settle()));
    assert_snapshot!("progress_compact", sized(&rig, (40, 12)));
    assert!(screen(rig.press("→→")).contains("0–2–0"));
}

#[test]
fn the_puzzles_and_one_of_them() {
    let mut rig = Rig::at_menu();
    assert_snapshot!("menu_compact", sized(&rig, (40, 12)));
    assert_snapshot!("puzzles", screen(rig.open(Item::Puzzles).read_disk(&[])));
    assert_snapshot!("daily_puzzle", screen(rig.press("↓\n")));
}

#[test]
fn the_end_and_the_coach() {
    let mut rig = lost_game();
    assert_snapshot!("end", screen(&rig));
    assert_snapshot!("moment", screen(rig.press("v").settle().press("t")));
    assert_snapshot!("review", screen(rig.press("v")));
    assert_snapshot!("retry", screen(rig.press("\nt").settle()));
    assert_snapshot!("analysis", screen(rig.press("\x1ba").settle()));
}

#[test]
fn past_games() {
    let saved = lost_game().saves.pop().unwrap();
    let started = jiff::civil::datetime(2026, 1, 31, 18, 30, 0, 0);
    let entry = Entry { saved, started, file: Default::default() };
    let mut rig = Rig::at_menu();
    let listing = vec![Ok(entry), Err("old.toml: move 3: pit 2 is empty".into())];
    rig.open(Item::PastGames)
        .read_disk(&[])
        .send(Event::Found(crate::app::Findings::Listing(crate::storage::Shelf::Games, listing)));
    assert_snapshot!("past_games", screen(rig.settle()));
    assert!(screen(rig.press("↓")).contains("old.toml: move 3"));
}

#[test]
fn the_mouse_alone_changes_a_setting_plays_and_undoes() {
    let mut rig = Rig::at_menu();
    for text in ["Settings", "Capture mode", "done", "Two players", "▸3◂", "[1]", "undo"] {
        click(&mut rig, text);
    }
    assert_eq!((rig.game().notation(), rig.game().rules().capture()), ("3".into(), None));
    let (buffer, hotspots) = frame(&rig, Colors::Full, (80, 24));
    let pit = Place::Pit(Side::South, Pit::ALL[4]);
    assert_eq!(hotspots.hover(find(&buffer, "[5]")), Some(Action::Pit(Choice::Point(pit))));
}

#[test]
fn a_board_is_drawn_at_every_size_from_the_smallest() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, Some("0,0,0,0,0,0,1/0,0,0,0,0,119,0/s"));
    for size in (40..260).step_by(3).flat_map(|width| [12, 19, 24, 33, 70].map(|it| (width, it))) {
        let text = lines(&frame(&rig, Colors::Indexed, size).0).join("\n");
        let fullest = Place::Pit(Side::South, Pit::ALL[5]);
        assert!(shows_count(&rig, size, fullest) && text.contains("Your turn"), "{size:?}\n{text}");
    }
}

#[test]
fn random_input_at_random_sizes_never_panics_and_ascii_stays_ascii() {
    let stopped = Limit::none().within(Duration::ZERO);
    let games = lost_game().saves;
    for seed in 0..36 {
        let mut user = RandomUser::new(seed);
        let variant = Variant::ALL[seed as usize / 3 % 4];
        let mut context = Rig::context(Speed::Fast);
        context.settings.rules.game = variant;
        let mut rig = match (seed % 3, variant) {
            (0, _) => Rig::of(context, None),
            (1, _) => Rig::of(context, Some(Route::GuidedGame)),
            (_, Variant::Kalah) => lost_game(),
            (_, Variant::Toguz) => Rig::in_game(variant, TUZDYKS, Speed::Fast),
            _ => Rig::in_game(variant, ENDGAME, Speed::Fast),
        };
        rig.store = Some(Store::of(games.clone()));
        let mut size = (80, 24);
        for _ in 0..500 {
            let rng = &mut user.rng;
            let colors = *[Colors::Full, Colors::Indexed, Colors::Basic].choose(rng).unwrap();
            let (buffer, hotspots) = frame(&rig, colors, size);
            if rig.app.context.settings.display.ascii {
                assert!(lines(&buffer).concat().is_ascii(), "{}", lines(&buffer).join("\n"));
            }
            let at = Position::new(rng.random_range(0..size.0), rng.random_range(0..size.1));
            match rng.random_range(0..20) {
                0 => size = (rng.random_range(1..60), rng.random_range(1..16)),
                1 => size = (rng.random_range(40..170), rng.random_range(12..50)),
                2 => rig.app.context.settings.display.ascii ^= true,
                3 => rig.send(hotspots.hover(at).map_or(Event::Tick, Event::Hover)),
                4 | 5 => rig.send(Event::Act(hotspots.click(at).filter(|&it| it != QUIT))),
                6 | 7 => rig.think(&stopped),
                8 | 9 => rig.tick(rng.random_range(0..100)),
                _ => rig.send_later(user.input(&rig)),
            }
        }
    }
}

#[test]
fn a_frame_is_the_same_whatever_was_drawn_before() {
    let mut rig = lost_game();
    let mut state = UiState::default();
    for (theme, colors, width) in [
        ("wood", Colors::Full, 80),
        ("wood", Colors::Full, 80),
        ("birch", Colors::Full, 80),
        ("birch", Colors::None, 80),
        ("birch", Colors::None, 100),
    ] {
        rig.press("u").app.context.settings.display.theme = theme.into();
        let drawn = drawn(&rig, colors, (width, 24), &mut state);
        assert_eq!(drawn, frame(&rig, colors, (width, 24)).0);
    }
}

#[test]
fn the_extremes_of_size_are_drawn() {
    let rig = lost_game();
    assert_eq!(sized(&rig, (1, 1)), "…");
    assert!(sized(&rig, (500, 150)).contains("rematch"));
}

#[test]
fn the_move_list_numbers_moves_as_the_review_does_and_scrolls() {
    let mut rig = Rig::playing(Opponent::Cpu, Speed::Normal, Some("0,4,4,4,4,4,4/6,4,3,2,1,0,0/s"));
    let list = |rig: &Rig, height| -> Vec<String> {
        let mut state = UiState::default();
        let buffer = drawn(rig, Colors::None, (200, height), &mut state);
        let board = state.board.unwrap().area;
        assert!(board.x.abs_diff(200 - board.right()) <= 1, "the board is in the middle");
        let row = |y| String::from_iter((board.right()..200).map(|x| buffer[(x, y)].symbol()));
        let words = |row: String| Vec::from_iter(row.replace('┃', "").split_whitespace()).join(" ");
        (board.y + 1..board.bottom()).map(row).map(words).filter(|it| !it.is_empty()).collect()
    };
    assert!(list(&rig, 35).is_empty());
    assert_eq!(list(rig.press("1"), 35), ["1 You 1"], "the gain waits for the stones");
    rig.press("x");
    for pit in "656465".chars() {
        rig.press(&format!("{pit}x"));
    }
    assert_eq!(list(&rig, 35), ["1 You 1-6-5-6-4-6-5 +11"]);

    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    rig.press(&"\n".repeat(16));
    let mut state = UiState::default();
    drawn(&rig, Colors::None, (200, 12), &mut state);
    assert!(!list(&rig, 12)[0].starts_with("1 "));
    rig.send(Event::Overflow { rows: state.overflow, first_row: 0 });
    assert!(list(rig.press(&"↑".repeat(30)), 12)[0].starts_with("1 Player 1"));
}

#[test]
fn every_rival_has_a_portrait_of_its_own() {
    let portraits = Level::ALL.iter().map(|&level| {
        let mut rig = Rig::at_menu();
        rig.app.context.settings.cpu = crate::settings::CpuSettings::at(level);
        let (buffer, _) = frame(&rig, Colors::Full, (80, 24));
        let right_of_the_list = Rect::new(63, 12, 17, 9).positions();
        Vec::from_iter(right_of_the_list.map(|at| buffer[at].clone()))
    });
    assert_eq!(portraits.collect::<HashSet<_>>().len(), Level::ALL.len());
}

#[test]
fn a_portrait_cuts_no_sentence_short() {
    let rig = Rig::playing(Opponent::Cpu, Speed::Instant, None);
    for width in 80..125 {
        for height in [20, 24, 30] {
            let screen = sized(&rig, (width, height));
            assert!(screen.contains("into your store to win."), "{screen}");
        }
    }
    assert!(!sized(&rig, (60, 20)).contains("Get the mos…"));
}
