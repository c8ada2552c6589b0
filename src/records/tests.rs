use chacha20::ChaCha12Rng;
use mancala_tui::engine::{Game, Rules, Side, Variant};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{EarlyEnd, MoveTree, NodeId, Ruleset, SavedGame, Seats};

/// Each game as it would be exported, with its warnings, or else its error.
fn read(text: &str) -> Vec<String> {
    let said = |record: anyhow::Result<Record>| match record {
        Ok(Record { saved, warnings }) => warnings.concat() + &write(&saved, None),
        Err(error) => format!("{error:#}"),
    };
    games(text, None).map(|game| said(game())).collect()
}

fn random_tree(start: &Game, rng: &mut ChaCha12Rng) -> MoveTree {
    let mut tree = MoveTree::of(start);
    for _ in 0..6 {
        while let Some(pit) = tree.game().position().legal_pits().choose(rng) {
            tree.play(pit).unwrap();
            if tree.game().sowings().len() >= 3 && rng.random_bool(0.03) {
                break;
            }
        }
        for _ in 0..rng.random_range(0..=tree.game().sowings().len()) {
            tree.back();
        }
        tree.annotation_mut().after = "good; (or not) 2. B".into();
    }
    tree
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
        assert_eq!((read.saved.tree(), read.warnings), (tree, vec![]), "{text}");
        assert_eq!(
            SavedGame::parse(&read.saved.to_text(Default::default()).unwrap()).unwrap().0,
            read.saved
        );
    }
}

#[test]
fn a_record_as_people_write_it_reads_as_the_clean_one() {
    #[rustfmt::skip]
    let cases: &[(&str, &[&str])] = &[
        ("1. 76 98 2. 66 87 *", &["1. 76 98 2. 66 87.", "1. 7-6 9-8 2. 6-6 8-7", "1) 76 98 2) 66 \
            87", "76, 98, 66, 87", "Club final, 2024\n\n1.76(10) 98 (10) 2.66! 87?",
            "[Variant \"Тоғызқұмалақ\"] 1. 76 98 2. 66 87", "[Variant \"Togyzqumalaq\"] 1. g1d2 \
                a2h1 2. f1d2 b2g1"]),
        ("1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48 36x 1-0", &["1. 76 98 2. 66 87 3. 12 76 4. \
            25 78 5. 48 36 x 1:0 Black resigns"]),
        ("1. 76 98 {end} *", &["1. 76 98. {end}"]),
        ("1. D c *", &["[Variant \"Oware\"] 1. d1e2 d2a1", "[Variant \"Awalé\"] Dc", "A friendly \
            game\n1. D +0 c"]),
        ("1. A a *\n1. B b *", &["1. A a\n1. B b", "Game one\n1. A a\n\nGame two\n1. B b"]),
        ("[Result \"1/2-1/2\"] 1. A", &["[Result \"0.5-0.5\"] 1. A", "[Result \"1/2\"] 1. A", "1. A ½-½"]),
        ("[South \"Ama\"][North \"Kofi\"] 1. A", &["[White \"Ama\"][Black \"Kofi\"] 1. A", "[P1 \
            \"Ama\"][P2 \"Kofi\"][P1 \"Ama\"] 1. A"]),
        ("[Date \"2024.12.26\"] 1. A", &["[Date \"26.12.2024\"] 1. A", "[Date \"2024-12-26 \
            18:30\"] 1. A", "[Date \"2024. 12. 26\"] 1. A", "[Date \"2024-Dec-26\"] 1. A",
            "[Date \"12/26/2024\"] 1. A", "[Date \"18:30 26.12.2024\"] 1. A", "[Date \"26th \
                December 2024\"] 1. A", "[Date \"2024-12-26T23:30:00-08:00\"] 1. A"]),
        ("[White \"A\"][Result \"0-1\"] 0-1 [Event \"B\"] 1. 76 *", &["[White \"A\"]\n[Result \
            \"0-1\"]\n\n[Event \"B\"]\n\n1. 76"]),
        ("[Event \"A\"][Round \"1\"][Result \"1-0\"][Site \"B\"] 1. 76", &["[Event \
            \"A\"]\n\n[Round \"1\"]\n\n[Result \"1-0\"]\n\n[Site \"B\"]\n\n1. 76"]),
    ];
    for (clean, others) in cases {
        assert!(read(clean).iter().all(|it| it.starts_with('[')), "{:?}", read(clean));
        for other in *others {
            assert_eq!(read(other), read(clean), "{other}");
        }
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
        ("[Date \"01/02/2024 18:30:00.5\"] 1. A", "either number"),
        ("[Round \"1\"]\n[Round \"2\"] 1. A", "line 2: the Round tag is given twice"),
        ("[Result \"won\"] 1. A", "not a result"),
        ("1. A (1. B B) a", "the variation is kept up to there"),
    ] {
        assert!(
            matches!(&read(text)[..], [only] if only.contains(told)),
            "{text}: {:?}",
            read(text)
        );
    }
}

#[test]
fn a_mistake_spoils_its_own_game_and_not_the_next() {
    for broken in ["1. A {oh", "1. A (1. B", "1. A ) *", "[Event oh]\n1. A *"] {
        let games = read(&format!("[Round \"1\"]\n{broken}\n\n[Round \"2\"]\n1. B {{good}} *"));
        assert!(
            matches!(&games[..], [bad, good] if bad.starts_with("line ") && good.ends_with("1. B \
                {good} *\n")),
            "{games:?}"
        );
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
