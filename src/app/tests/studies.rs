//! Work on the analysis board, and what is kept of it.

use mancala_tui::engine::Pit;

use crate::app::screens::{Analysis, Item, Screen};
use crate::app::testing::Rig;
use crate::app::{DiskRequest, Event, Findings};
use crate::game::{Origin, SavedGame};
use crate::records;
use crate::storage::{Entry, Shelf};
use crate::study::outline::{Piece, outline};

fn at_the_start() -> Rig {
    let mut rig = Rig::at_menu();
    rig.open(Item::Analysis).press("\n");
    rig
}

fn analysis(rig: &Rig) -> &Analysis {
    let Some(Screen::Analysis(analysis)) = rig.app.screens().last() else { panic!("no board") };
    analysis
}

/// Each with the number of its file.
fn saves(rig: &Rig) -> Vec<(u64, &SavedGame)> {
    let saves = rig.requests.iter().filter_map(|request| match request {
        DiskRequest::SaveStudy(id, saved) => Some((id.number, &**saved)),
        _ => None,
    });
    saves.collect()
}

/// The moves of the study that was saved last, as its record has them.
fn kept(rig: &Rig) -> String {
    let record = records::write(saves(rig).last().unwrap().1, None);
    record.split_once("\n\n").unwrap().1.trim_end().into()
}

fn imported(record: &str) -> SavedGame {
    records::games(record, None).next().unwrap()().unwrap().saved
}

fn analysing(game: &SavedGame) -> Rig {
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(std::slice::from_ref(game)).press("va");
    rig
}

#[test]
fn looking_leaves_no_file_and_each_change_is_saved_at_once() {
    let mut rig = analysing(&imported("1. D b (1... c {or}) 2. F 1-0"));
    rig.press("↓↓\t↑↑4uro;\x1bm");
    assert!(saves(&rig).is_empty());
    let mut rig = at_the_start();
    assert!(saves(&rig).is_empty());
    assert_eq!(kept(rig.press("1")), "1. 1 *");
    assert_eq!(kept(rig.press(";Slow {but} sure\n!?!\n")), "1. 1?! {Slow &#123;but&#125; sure} *");
    assert_eq!(saves(rig.press("tMy plan\n")).last().unwrap().1.title(), Some("My plan"));
    assert!(saves(&rig).iter().all(|&(file, _)| file == saves(&rig)[0].0));
}

#[test]
fn a_comment_that_is_being_typed_outlasts_quitting_and_a_bad_mark_stays_to_be_mended() {
    let mut rig = at_the_start();
    rig.press("1!x\n");
    assert_eq!(analysis(&rig).typing.as_ref().unwrap().1.text(), "x");
    rig.press("\x1b;half").send(Event::Quit);
    assert_eq!(kept(&rig), "1. 1 {half} *");
}

#[test]
fn a_line_is_promoted_or_dropped_and_undo_takes_back_either_after_a_walk() {
    let mut rig = at_the_start();
    let both = "1. 1 2 (1... 1 2. 2) *";
    assert_eq!(kept(rig.press("12↑12")), both);
    assert_eq!(kept(rig.press("p")), "1. 1 1 (1... 2) 2. 2 *");
    assert_eq!(kept(rig.press("↑↑↓u")), both);
    assert_eq!(kept(rig.press("⌫")), "1. 1 2 *");
    assert_eq!(kept(rig.press("↓↑u")), both);
}

#[test]
fn the_main_line_is_dropped_only_when_that_is_asked_twice() {
    let mut rig = at_the_start();
    assert_eq!(kept(rig.press("122↑⌫↑↓⌫")), "1. 1 2 2. 2 *");
    assert_eq!(kept(rig.press("⌫")), "1. 1 *");
    assert_eq!(kept(rig.press("u")), "1. 1 2 2. 2 *");
}

#[test]
fn another_start_is_another_study_and_undo_goes_back_to_the_first() {
    let mut rig = at_the_start();
    rig.press("1m2uu2");
    let files = Vec::from_iter(saves(&rig).iter().map(|&(file, _)| file));
    assert!(matches!(files[..], [first, second, last] if first == last && first != second));
    assert_eq!(kept(&rig), "1. 1 2 *");
}

#[test]
fn an_imported_game_stays_as_it_came_until_it_is_saved_over() {
    let game = imported("[South \"Ama\"][North \"Bo\"][Event \"Cup\"] 1. D b 1-0");
    let mut rig = analysing(&game);
    assert_eq!(kept(rig.press("1")), "1. D (1. A) 1... b 1-0");
    assert_eq!(saves(&rig)[0].1.title(), Some("Ama v Bo"));
    assert!(rig.press("w").saves.is_empty());
    let [record] = &rig.press("w").saves[..] else { panic!("it is saved once") };
    assert!(matches!(record.origin, Origin::Imported { .. }) && record.has_play_of(&game));
    assert_eq!((record.tags(), record.tree().line_ends().len()), (game.tags(), 2));
    // The result belongs to the game's own moves.
    assert_eq!(kept(rig.press("p")), "1. A (1. D b {Result: 1-0}) *");
}

#[test]
fn a_study_comes_back_from_its_file_and_from_its_record() {
    let mut rig = at_the_start();
    let study = saves(rig.press("12↑1;why\n!\ntPlan \"B\"\n")).last().unwrap().1.clone();
    let text = study.to_text(Default::default()).unwrap();
    assert_eq!(SavedGame::parse(&text).unwrap().0, study);
    let record = records::write(&study, None);
    assert_eq!(records::write(&imported(&record), None), record);
    assert_eq!(imported(&record).title(), Some("Plan \"B\""));

    let mut rig = Rig::at_menu();
    let entry =
        Entry { saved: study.clone(), started: Default::default(), file: Default::default() };
    rig.open(Item::Studies).send(Event::Found(Findings::Listing(Shelf::Studies, vec![Ok(entry)])));
    assert!(*analysis(rig.press("\n")).study().tree() == study.tree() && saves(&rig).is_empty());
    rig.press("2");
    assert!(
        matches!(rig.requests.last(), Some(DiskRequest::SaveStudy(id, _)) if id.file.is_some())
    );
}

#[test]
fn openings_count_what_followed_for_everyone_or_one_player() {
    let games = [
        "[South \"Ama\"][North \"Bo\"] 1. D b 1-0",
        "[South \"Amadou\"][North \"?\"] 1. D c 1/2-1/2",
        "[South \"White\"][North \"ama\"] 1. A a *",
    ];
    let games = games.map(imported);
    let mut rig = analysing(&games[0]);
    let next = |rig: &Rig| {
        let next = analysis(rig).next_moves(&rig.app.context).unwrap();
        let figures = |pit: Pit, it: crate::study::openings::Results| {
            [pit.number().into(), it.games, it.south, it.draws, it.north]
        };
        Vec::from_iter(next.iter().map(|it| figures(it.pit, it.results)))
    };
    assert_eq!(next(rig.press("o").read_disk(&games)), [[4, 2, 1, 1, 0], [1, 1, 0, 0, 0]]);
    assert_eq!(next(rig.press("/AMA\n")), [[1, 1, 0, 0, 0], [4, 1, 1, 0, 0]]);
    assert_eq!(next(rig.press("/dou\n↓")), [[4, 1, 0, 1, 0]]);
    assert!(next(rig.press("↑/white\n")).is_empty());
}

#[test]
fn past_games_are_found_by_event_and_a_placeholder_is_nobody() {
    let games = ["[Event \"Кубок РК\"][White \"Бастаушы\"] 1. 76 1-0", "[White \"Ama\"] 1. 76 1-0"];
    let games = games.map(imported);
    let mut rig = Rig::at_menu();
    rig.open(Item::PastGames).read_disk(&games);
    for (search, count) in [("кубок", 1), ("бастаушы", 0), ("ama", 1)] {
        rig.press(&format!("/{search}\n"));
        let Some(Screen::PastGames(list)) = rig.app.screens().last() else { panic!("no list") };
        assert_eq!(list.listing.as_ref().unwrap().len(), count, "{search}");
        assert_eq!(list.results.between(&games[0]).games(), 0);
    }
}

fn look_alikes() -> Vec<SavedGame> {
    let text = include_str!("../../../tests/data/records/same-moves.pgn");
    records::games(text, None).map(|read| read().unwrap().saved).collect()
}

fn files(rig: &Rig) -> Vec<String> {
    rig.store.as_ref().unwrap().files.iter().map(|saved| records::write(saved, None)).collect()
}

#[test]
fn saving_over_a_game_leaves_another_with_the_same_moves_alone() {
    let mut rig = Rig::with_files(look_alikes());
    let before = files(&rig);
    // The list starts with the later game.
    rig.open(Item::PastGames).press("↓va\x1b\x1b↑va;mine\nww");
    let after = files(&rig);
    assert_eq!(after[0], before[0]);
    assert_eq!(after[1], before[1].replace("\n\n1.", "\n\n{mine} 1."));
}

#[test]
fn saving_over_a_game_keeps_its_moves_and_result_whichever_line_leads_the_study() {
    for edit in ["↓↓1p", "↓↓↓⌫⌫1"] {
        let mut rig = Rig::with_files(look_alikes());
        rig.open(Item::PastGames).press("va").press(edit).press("ww");
        assert!(files(&rig)[1].ends_with("1. 3-6 2 (1... 1) 0-1\n"), "{:?}", files(&rig));
    }
}

#[test]
fn a_study_is_the_same_one_by_whichever_way_it_was_left() {
    let mut rig = Rig::with_files(Vec::new());
    rig.open(Item::Analysis).press("\n3\x1b\n6;kept\nei\x1b\n1");
    assert!(matches!(&files(&rig)[..], [only] if only.ends_with("1. 3-6 {kept} 1... 1 *\n")));
}

#[test]
fn only_a_record_or_a_position_replaces_the_study_and_undo_brings_it_back() {
    let mut rig = at_the_start();
    rig.press("3");
    for text in ["1245", "2 1 ", "3.", "hello there"] {
        rig.send(Event::Paste(text.into()));
        assert!(analysis(&rig).board.last_remark().unwrap().contains("not a position"));
        assert_eq!(analysis(rig.press_together(text)).board.game().notation(), "3");
    }
    assert_eq!(analysis(rig.press_together("1. 2 1\n")).board.game().notation(), "2 1");
    assert_eq!(kept(rig.press("u6")), "1. 3-6 *");
}

#[test]
fn a_comment_is_what_was_typed_however_its_keys_are_bunched() {
    for bunches in [&[";", "goof⌫d moe←v\n"][..], &[";good mox⌫ve\n"], &[";", "good\nmove\n", "\n"]]
    {
        let mut rig = at_the_start();
        rig.press("1");
        for keys in bunches {
            rig.press_together(keys);
        }
        assert_eq!(kept(&rig), "1. 1 {good move} *", "{bunches:?}");
    }
}

#[test]
fn the_tree_numbers_kalahs_moves_as_its_record_does() {
    let mut rig = at_the_start();
    let analysis = analysis(rig.press("36215"));
    let passages = outline(analysis.study().tree(), &analysis.board.names);
    let numbers = passages[0].pieces.iter().filter_map(|piece| match piece {
        Piece::Move { number, .. } => number.as_deref(),
        Piece::Comment(..) => None,
    });
    assert_eq!(Vec::from_iter(numbers), ["1.", "2."]);
    assert_eq!(kept(&rig), "1. 3-6 2 2. 1 5 *");
}
