use std::fs;

use chacha20::ChaCha12Rng;
use mancala_tui::engine::{Game, Rules, Ruleset, Side, Variant};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Clocks, EarlyEnd, MoveTree, NodeId, SavedGame, Seats};
use crate::text::named::Named;

/// Each game as it would be exported, with its warnings, or else its error.
fn read(text: &str) -> Vec<String> {
    let said = |record: anyhow::Result<Record>| match record {
        Ok(Record { saved, warnings }) => warnings.concat() + &write(&saved, None),
        Err(error) => format!("{error:#}"),
    };
    games(text, None).map(|game| said(game())).collect()
}

fn annotate_sometimes(tree: &mut MoveTree, rng: &mut ChaCha12Rng) {
    let annotation = tree.annotation_mut();
    match rng.random_range(0..12) {
        0 => annotation.before = "or (a) 1-0".into(),
        1 => annotation.after = "1-0".into(),
        2 => annotation.marks = ["!", "?! $14", "$16", "$18 $1"].choose(rng).unwrap().to_string(),
        _ => {}
    }
}

fn random_tree(start: &Game, rng: &mut ChaCha12Rng) -> MoveTree {
    let mut tree = MoveTree::of(start);
    for _ in 0..8 {
        while let Some(pit) = tree.game().position().legal_pits().choose(rng) {
            tree.play(pit).unwrap();
            if tree.game().sowings().len() >= 3 && rng.random_bool(0.03) {
                break;
            }
        }
        for _ in 0..rng.random_range(0..=tree.game().sowings().len()) {
            annotate_sometimes(&mut tree, rng);
            tree.back();
        }
        tree.annotation_mut().after = "good; (or not) {2. B}".into();
    }
    tree
}

/// As OGN's readers go: a variation ends at the first `)`, and a comment needs a move before it.
fn moves_for_a_simple_reader(record: &str) -> usize {
    let mut letters = record.split_once("\n\n").unwrap().1.chars();
    let mut moves = 0;
    while let Some(letter) = letters.next() {
        match letter {
            '(' => assert!(letters.any(|it| it == ')')),
            '{' => assert!(moves > 0 && letters.any(|it| it == '}')),
            'a'..='f' | 'A'..='F' => moves += 1,
            _ => {}
        }
    }
    moves
}

#[test]
fn any_game_with_variations_and_comments_comes_back_whole() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    for round in 0..240 {
        let variant = Variant::ALL[round % 4];
        let rules = Ruleset::new(variant, Rules::all().nth(round / 4 % 16).unwrap());
        let start = rules.game(variant.start().with_mover(Side::ALL[round / 4 % 2]));
        let mut tree = random_tree(&start, &mut rng);
        tree.go_to(tree.end_of_line(NodeId::ROOT));
        // A tree may go on after its game.
        for _ in 0..round % 3 {
            tree.back();
        }
        let main = tree.game().clone();
        let end = main.position().mover().map(EarlyEnd::OutOfTime);
        let mut saved = SavedGame::new(&main, Seats::people(["a\"] {b", "\\"]), end);
        saved.annotate(tree.clone());
        let text = write(&saved, None);
        let read =
            games(&text, None).next().unwrap()().unwrap_or_else(|it| panic!("{it:#}\n{text}"));
        assert_eq!(
            (read.saved.game(), &read.saved.seats, read.saved.early_end),
            (main, &saved.seats, end),
            "{text}"
        );
        assert_eq!(read.warnings, [""; 0], "{text}");
        assert!(read.saved.tree() == tree, "{text}\n{}", write(&read.saved, None));
        assert_eq!(write(&read.saved, None), text);
        if variant == Variant::Oware {
            assert_eq!(moves_for_a_simple_reader(&text), read.saved.moves().len(), "{text}");
        }
        assert_eq!(
            SavedGame::parse(&read.saved.to_text(Default::default()).unwrap()).unwrap().0,
            read.saved
        );
    }
}

/// Puts two things into a good record, anywhere after its first move.
#[test]
fn no_word_is_dropped_untold() {
    const EXTRAS: [&str; 14] = [
        "xyzzy",
        "xyzzy 12",
        "{xyzzy}",
        "(xyzzy)",
        "; xyzzy\n",
        "\n% xyzzy\n",
        "\n\nxyzzy\n\n",
        "[xyzzy]",
        "(-- {xyzzy})",
        "(xyzzy 1-0)",
        "$77",
        "7:07",
        "then:",
        "\n\n",
    ];
    let layouts = [
        "1. D b 2. F e 3. C+2 d+3 0-1",
        "D b F e C d 0-1",
        "1. 76 98 2. 66 87 3. 12 76 0-1",
        "1 76 98 \n2 66 87 \n3 12 76 \n0-1",
    ];
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut untold = 0;
    for _ in 0..4000 {
        let layout = layouts.choose(&mut rng).unwrap();
        let clean = games(layout, None).next().unwrap()().unwrap().saved;
        let mut words = Vec::from_iter(layout.split(' ').map(String::from));
        let mut expected = Vec::new();
        for name in ["xyzzy", "plugh"] {
            let extra = EXTRAS.choose(&mut rng).unwrap().replace("xyzzy", name);
            let place = rng.random_range(2..=words.len());
            // A label, like a title, only says what follows.
            let kept = [name, "$77", "7:07"].into_iter().find(|it| extra.contains(it));
            if !extra.ends_with(':') {
                expected.extend(kept);
            }
            words.insert(place, extra);
        }
        let text = format!("[Round \"1\"]\n\n{}", words.join(" "));
        let records = Vec::from_iter(games(&text, None).map(|game| game()));
        let [Ok(Record { saved, warnings })] = &records[..] else {
            assert!(records.iter().any(Result::is_err), "{text}");
            continue;
        };
        if warnings.is_empty() {
            let record = write(saved, None);
            assert!(saved.has_play_of(&clean), "{text}\n{record}");
            assert!(expected.iter().all(|word| record.contains(word)), "{text}\n{record}");
            untold += 1;
        }
    }
    assert!(untold > 300, "most of the records must not be refused");
}

fn assert_all_read_as(clean: &str, others: &[&str]) {
    assert!(read(clean).iter().all(|it| it.starts_with('[')), "{:?}", read(clean));
    for other in others {
        assert_eq!(read(other), read(clean), "{other}");
    }
}

#[test]
fn moves_as_people_write_them_read_as_the_clean_ones() {
    let toguz = [
        "1. 76 98 2. 66 87.",
        "1. 7-6 9-8 2. 6-6 8-7",
        "1) 76 98 2) 66 87",
        "1: 76 98\n2: 66 87",
        "76, 98, 66, 87",
        "1. 76-98 2. 66-87",
        "76 - 98\n66 - 87",
        "1 76 98 2 66 87",
        "| No | White | Black |\n|---|---|---|\n| 1 | 76 | 98 |\n| 2 | 66 | 87 |",
        "1 76 98\n\n2 66 87",
        "1.76 (10) 98 2.66 87",
        "1. 76 1. ... 98 2. 66 2... 87",
        "Moves: 76 98 then: 66 87",
        "[Variant \"Тоғызқұмалақ\"] 1. 76 98 2. 66 87",
        "[Variant \"Togyzqumalaq 9x9\"] 1. g1d2 a2h1 2. f1d2 b2g1",
    ];
    assert_all_read_as("1. 76 98 2. 66 87 *", &toguz);
    let oware =
        ["[Variant \"Oware\"] 1. d1e2 d2a1", "[Variant \"Awalé\"] Dc", "1. D +0 c", "1. D 1... c"];
    assert_all_read_as("1. D c *", &oware);
    let opening = "1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48";
    assert_all_read_as(&format!("{opening} 36x"), &[&format!("{opening} 36 x")]);
    assert_all_read_as("1. 76 98 {end} *", &["1. 76 98. {end}", "1. 76 98 (end)"]);
    let kalah = |moves| format!("[Variant \"Kalah\"]\n{moves}");
    assert_all_read_as(&kalah("1. 1 6 2. 2 5"), &[&kalah("1 1 6\n2 2 5"), &kalah("1 6\n2 5")]);
}

#[test]
fn a_result_as_people_write_it_reads_as_the_clean_one() {
    let endings = [
        "1:0 Black resigns",
        "1 - 0",
        "(1-0)",
        "[1-0]",
        "{1-0}",
        "2-0",
        "Black resigned.",
        "\n\nWhite wins",
        "\nResult: 1-0",
        "\nScore: 3-1",
        "\n\nBlack resigns 1–0",
    ];
    for ending in endings {
        assert_all_read_as("1. 76 98 1-0", &[&format!("1. 76 98 {ending}")]);
    }
    let draws = ["[Result \"0.5-0.5\"] 1. A", "[Result \"1/2\"] 1. A", "1. A ½-½", "1. A 1-1"];
    assert_all_read_as("[Result \"1/2-1/2\"] 1. A", &draws);
    assert_all_read_as("1. A 25-23", &["1. A 25:23", "1. A 25-23 1-0"]);
    let on_time = [
        "[Termination \"south out of time\"] 1. A 0-1",
        "1. A South lost on time",
        "1. A 0-1 on time",
    ];
    assert_all_read_as("[Termination \"time forfeit\"] 1. A 0-1", &on_time);
}

#[test]
fn tags_as_people_write_them_read_as_the_clean_ones() {
    let players = [
        "[White \"Ama\"][Black \"Kofi\"] 1. A",
        "[P1 \"Ama\"][P2 \"Kofi\"][P1 \"Ama\"] 1. A",
        "White: Ama\nblack: Kofi\n1. A",
    ];
    assert_all_read_as("[South \"Ama\"][North \"Kofi\"] 1. A", &players);
    let dates = [
        "26.12.2024",
        "2024-12-26 18:30",
        "2024. 12. 26",
        "2024-Dec-26",
        "12/26/2024",
        "18:30 26.12.2024",
        "26th December 2024",
        "2024-12-26T23:30:00-08:00",
    ];
    for date in dates {
        assert_all_read_as("[Date \"2024.12.26\"] 1. A", &[&format!("[Date \"{date}\"] 1. A")]);
    }
    let six = "[Variant \"Kalah\"][Position \"0,6,6,6,6,6,6/6,6,6,6,6,6,0/s\"]";
    assert_all_read_as(six, &["[Variant \"Kalah(6,6)\"]", "[Variant \"Kalah, 6 stones\"]"]);
    let spaced = "[Event \"A\"]\n\n[Round \"1\"]\n\n[Result \"1-0\"]\n\n[Site \"B\"]\n\n1. 76";
    assert_all_read_as("[Event \"A\"][Round \"1\"][Result \"1-0\"][Site \"B\"] 1. 76", &[spaced]);
}

#[test]
fn a_title_names_the_event_or_else_is_a_comment_on_the_game() {
    for (title, moves) in [
        ("Club final (Astana), 26.12.2024", "\n\n1.76 98"),
        ("Opening", " 76 98 66 87"),
        ("A friendly game", "\n1. D c"),
        ("Ama v Ed", "\n1. D c"),
    ] {
        assert_all_read_as(&format!("[Event \"{title}\"]{moves}"), &[&format!("{title}{moves}")]);
    }
    assert_all_read_as("[Event \"Club night, round 2\"] 1. C d 2. A", &[&awkward("title.ogn")]);
    assert_all_read_as("[Event \"Cup\"] {Round two} 1. 76", &["Round two\n[Event \"Cup\"] 1. 76"]);
}

#[test]
fn a_tag_about_the_rules_is_obeyed_if_its_meaning_is_plain() {
    let ruleset_and_start = |text: &str| {
        let Record { saved, warnings } = games(text, None).next().unwrap()().unwrap();
        assert_eq!(warnings, [""; 0], "{text}");
        let again = games(&write(&saved, None), None).next().unwrap()().unwrap();
        assert_eq!((again.saved.game(), again.warnings), (saved.game(), vec![]), "{text}");
        (saved.ruleset.name(), saved.start.row_total(Side::South) / 6)
    };
    assert_eq!(ruleset_and_start(&awkward("stones-tag.pgn")), ("kalah", 6));
    assert_eq!(ruleset_and_start(&awkward("rules-tag.pgn")), ("avalanche", 4));
    for (tags, expected) in [
        ("[Variant \"Avalanche\"][seeds \"3\"][Pits \"6\"]", ("avalanche", 3)),
        ("Variant: Kalah\nRules: Avalanche\nStones: 6\n\n2 5 *", ("avalanche", 6)),
        ("[Game \"Kalah(6,5)\"][Mode \"No capture\"]", ("no-capture", 5)),
        ("[Variant \"Oware\"][Rules \"Abapa\"][Mode \"OTB\"][Board \"2\"]", ("oware", 4)),
    ] {
        assert_eq!(ruleset_and_start(tags), expected, "{tags}");
    }
}

#[test]
fn the_record_of_a_study_of_5000_lines_is_read_again() {
    let mut rng = ChaCha12Rng::seed_from_u64(1);
    let mut tree = MoveTree::of(&Game::new(Rules::default(), Variant::Oware.start()));
    let mut study = SavedGame::new(tree.game(), Seats::compass(), None);
    for _ in 0..5000 {
        tree.go_to(NodeId::ROOT);
        for _ in 0..20 {
            let pit = tree.game().position().legal_pits().choose(&mut rng);
            tree.play_all(pit.as_slice()).unwrap();
        }
    }
    study.annotate(tree.clone());
    let record = write(&study, None);
    assert!(record.split_whitespace().count() > 100_000);
    assert!(games(&record, None).next().unwrap()().unwrap().saved.tree() == tree);
}

#[test]
fn several_games_are_told_apart() {
    let two =
        ["Game 1\n1. A a\n\nGame 2\n1. B b", "Game 1: A a\nGame 2: B b", "Game 1\nAa\nGame 2\nBb"];
    assert_all_read_as("[Event \"Game 1\"] 1. A a *\n[Event \"Game 2\"] 1. B b *", &two);
    assert_all_read_as("1. A a *\n1. B b *", &["1. A a\n1. B b"]);
    assert!(read("1. A a 1-0\nWell played.\n\n1. B b")[0].ends_with("a {Well played} 1-0\n"));
    let forfeit = "[White \"A\"]\n[Result \"0-1\"]\n\n[Event \"B\"]\n\n1. 76";
    assert_all_read_as("[White \"A\"][Result \"0-1\"] 0-1 [Event \"B\"] 1. 76 *", &[forfeit]);
}

#[test]
fn each_awkward_file_gives_the_clean_ones_games() {
    let toguz = |moves| format!("[White \"A\"][Black \"B\"] 1. 76 98 {moves}");
    let oware = |moves| format!("[South \"Ama\"][North \"Bo\"] 1. D b {moves}");
    let six_stones = "[Position \"0,6,6,6,6,6,6/6,6,6,6,6,6,0/s\"]";
    let cases = [
        ("label.pgn", toguz("2. 66 87 1-0"), ""),
        ("label2.ogn", oware("2. F e 3. C d 4. C e"), ""),
        ("result-line.pgn", toguz("2. 66 87 0-1"), ""),
        ("result-brackets.pgn", toguz("2. 66 87 1-0"), ""),
        ("kalah66.pgn", format!("[Variant \"Kalah\"]{six_stones} 2 1 5 3 1-0"), ""),
        ("one-all.pgn", toguz("1/2-1/2"), ""),
        ("two-games.ogn", "D b F e * C c A a *".into(), "line 3: \"CcAa\" follows a blank line"),
        ("times.pgn", toguz("2. 66 87 1-0"), "line 4: \"0:05\" is a thinking time"),
        ("table.pgn", toguz("2. 66 87"), ""),
        ("spaced.pgn", toguz("2. 66 87 1-0"), ""),
    ];
    for (name, clean, told) in cases {
        let (records, warnings): (Vec<_>, Vec<_>) = games(&awkward(name), None)
            .map(|game| game().unwrap_or_else(|error| panic!("{name}: {error:#}")))
            .map(|record| (write(&record.saved, None), record.warnings.concat()))
            .unzip();
        assert_eq!(records, read(&clean), "{name}");
        let warnings = warnings.concat();
        assert!(warnings.starts_with(told) && warnings.is_empty() == told.is_empty(), "{warnings}");
    }
}

fn awkward(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/records/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn variations_marks_and_comments_go_out_where_they_stood() {
    let same = |moves: &'static str| (moves.to_owned(), moves);
    for (text, moves) in [
        (awkward("var-end.ogn"), "1. D b 2. F e (2... e 3. C+2 {idea} 3... d+3) 0-1"),
        (awkward("var-longer.ogn"), "1. D b (1... c 2. A {one} 2... a {two}) 2. F *"),
        ("1. A (1. B b (1... c)) a".into(), "1. A (1. B b) (1. B c) 1... a *"),
        ("1. 76 (10) (43) 98".into(), "1. 76(10) (1. 43(10)) 1... 98 *"),
        ("76 98 66 87 12-76".into(), "1. 76(10) 98 2. 66 87(4) 3. 12(22) 76(8) *"),
        ("1. A a (2. C) 2. B".into(), "1. A a 2. B (2. C) *"),
        ("1. A!? $1 a± 2. B$4".into(), "1. A!? $1 1... a $16 2. B $4 *"),
        same("{first} 1. 76(10) {after} 1... 98 2. {before} 66 *"),
        same("1. 76(10) ({or} 1. 98(10) 98(10) (1... 77(10))) *"),
    ] {
        let record = read(&text).concat();
        assert!(record.starts_with('[') && record.ends_with(&format!("\n{moves}\n")), "{record}");
    }
}

#[test]
fn what_is_lost_or_ambiguous_is_told_with_its_place() {
    for (text, told) in [
        ("1. 76 98; 2. 66 87 1-0", "line 1: \"2. 66 87 1-0\" is a comment"),
        ("1. A a {good 2. B b {bad} 3. C c *", "line 1: move 3 comes where move 2 is due"),
        ("1. A a\n2. B b\n4. D d *", "line 3: move 4 comes where move 3 is due"),
        ("[Date \"01/02/2024\"] 1. A", "either number could be the month"),
        ("[Date \"2024.02.30\"] 1. A", "no such day"),
        ("1. A a 2. B; b 3. C c 1-0", "is a comment"),
        ("1. 76 98; good 2. 66 87 1-0", "is a comment"),
        ("1. A a {good 2. B b {bad} 3. C c *", "is a comment by PGN's rules"),
        ("1. A a 2. B b\n\nC c D d resigns", "\"resigns\""),
        ("[Variant \"Oware Grand Slam\"] 1. A", "its variant is"),
        ("[Variant \"Kalah(4,6)\"] 1. 1", "Kalah has 6 pits a side"),
        ("[Variant \"Oware (6,6)\"] 1. A", "Oware has 4 stones a pit"),
        ("[Date \"01/02/2024 18:30:00.5\"] 1. A", "either number"),
        ("[Round \"1\"]\n[Round \"2\"] 1. A", "line 2: the Round tag is given twice"),
        (&awkward("false-dash.pgn"), "line 3, move 1, South's \"1-2\": a dash means an extra turn"),
        (&awkward("wrong-side.pgn"), "the variation is kept as a comment"),
        ("[Variant \"Kalah\"] 1. 2 1 2... 2", "of North's, and it is South's turn"),
        ("[Variant \"Kalah\"] 1. 2 1 (1. 3)", "of South's, and it is North's turn"),
        ("[Variant \"Kalah\"][Rules \"Grandma's\"] 1. 2", "[Rules \"Grandma's\"] may name a rule"),
        ("[Variant \"Kalah\"][Stones \"six\"] 1. 2", "[Stones \"six\"] may name a rule"),
        ("[GrandSlam \"forbidden\"] 1. A", "may name a rule"),
        ("[CaptureMode \"off\"] 1. A", "may name a rule"),
        ("[Rules \"Avalanche\"][SimpleMode \"on\"] 1. 2", "may name a rule"),
        ("[Variant \"Oware\"][Rules \"Avalanche\"] 1. A", "its tags name different games"),
        ("[Variant \"Kalah(6,5)\"][Stones \"6\"] 1. 2", "different numbers of stones"),
        ("[Stones \"6\"] 1. A", "Oware has 4 stones a pit"),
        ("[Result \"won\"] 1. A", "not a result"),
        ("1. A (1. B B) a", "the variation is kept up to there"),
        ("1. A (1. B -- 2. C) a", "a player cannot pass; the variation is kept up to there"),
        ("1. A a\n% 2. C c\n2. B b", "line 2: \"% 2. C c\" starts with %"),
        ("1. 7-6 9-8 2. 1-1", "\"1-1\" is taken for a move"),
        ("1. A a White resigns 1-0", "the result is 1-0, but the words beside it mean 0-1"),
        ("Ama beat Bo 1-0\n1. A a", "is taken for a title"),
        ("1. D b 2. F e\nBetter: 3. C d", "line 2: \"Better:\" is no move"),
        ("1. 76 98 14:30", "\"14:30\" is a thinking time"),
        ("1. 76x 98", "\"76x\" makes no tuzdyk"),
        ("1. D b 2. F e 3. C+5", "\"C+5\" captures 2 stones"),
        ("[White \"A\"][South \"B\"] 1. 76", "two tags name one player"),
        ("DbFg\nC c", "\"DbFg\" is no move"),
        ("1. A a 1-0\n\nThanks to all", "line 3: \"Thanks to all\" is no move"),
    ] {
        let said = read(text);
        assert!(matches!(&said[..], [only] if only.contains(told)), "{text}: {said:?}");
    }
}

#[test]
fn a_timed_game_tells_its_clock_and_how_it_ended_in_pgns_words() {
    let start = Game::new(Rules::default(), Variant::Kalah.start());
    for (end, words) in [
        (EarlyEnd::OutOfTime(Side::North), "time forfeit"),
        (EarlyEnd::Resigned(Side::North), "normal"),
    ] {
        let mut saved = SavedGame::new(&start, Seats::compass(), Some(end));
        saved.clocks = Some(Clocks::new("15+5".parse().unwrap()));
        let tags = format!("[Termination \"{words}\"]\n[TimeControl \"900+5\"]\n");
        assert!(write(&saved, None).contains(&tags), "{}", write(&saved, None));
    }
}

#[test]
fn a_mistake_spoils_its_own_game_and_not_the_next() {
    let oversized = ["Aa".repeat(3000), "A a ".repeat(60_000), "(".repeat(200_000)];
    let broken = ["1. A {oh", "1. A (1. B", "1. A ) *", "[Event oh]\n1. A *"].map(String::from);
    for broken in broken.into_iter().chain(oversized) {
        let games = read(&format!("[Round \"1\"]\n{broken}\n\n[Round \"2\"]\n1. B {{good}} *"));
        let [bad, good] = &games[..] else { panic!("{games:?}") };
        assert!(bad.starts_with("line ") && good.ends_with("1. B {good} *\n"), "{games:?}");
    }
}

#[test]
fn a_forfeit_a_bare_start_an_odd_tag_and_an_unswept_score_are_kept() {
    for (text, kept) in [
        ("[White \"A\"][Result \"0-1\"] 0-1", "\n\n0-1\n"),
        ("[FEN \"4-4-4-4-4-4-4-4-4-4-4-4-0-0-N\"]", "4-0-0-N\"]\n\n*\n"),
        ("[Time-Control \"5\"] 1. A", "[Time-Control \"5\"]"),
        ("[FEN \"0-0-0-0-0-1-1-0-0-0-0-8-23-15-S\"] 1. F+2 25-15", "1. F+2 25-15\n"),
    ] {
        assert!(read(text)[0].contains(kept), "{:?}", read(text));
    }
}
