//! Whatever keys are pressed, what was once saved stays, unless the user gave up that very thing.

use std::collections::HashSet;
use std::mem;

use mancala_tui::engine::{Pit, Side};

use crate::app::Event;
use crate::app::input::{Action, SetupAction, TreeAction};
use crate::app::screens::{Item, Screen};
use crate::app::testing::{RandomUser, Rig};
use crate::game::{self, Outcome, SavedGame};
use crate::records;
use crate::settings::Key;

const STEPS: usize = 600;
const GIVING_UP: [Key; 8] = [
    Key::Char('u'),
    Key::Char('r'),
    Key::Char('m'),
    Key::Enter,
    Key::Delete,
    Key::Backspace,
    Key::Home,
    Key::End,
];

/// Games and studies that have the same moves, and nothing else in common.
const LOOK_ALIKES: &str = r#"
[Variant "Kalah"][Event "Spring"][Date "2026.03.01"] 1. 3-6 {early} 2 (1... 1) 1-0
[Variant "Kalah"][Event "Autumn"][Date "2026.09.01"] 1. 3-6 2! (1... 3 {late}) 0-1
[Variant "Kalah"][StudyName "Plan A"] 1. 3-6 2 {first} *
[Variant "Kalah"][StudyName "Plan B"][Event "Cup"] 1. 3-6 2 {second} (1... 4) 1/2-1/2
"#;

/// Each move, comment, mark and tag, and the result, in words of its own.
fn facts(saved: &SavedGame) -> HashSet<String> {
    let tree = saved.tree();
    let mut facts = HashSet::new();
    for node in tree.walk() {
        let moves = String::from_iter(tree.moves_to(node).iter().map(Pit::to_string));
        let place = format!("{} {moves}", game::identity(saved.ruleset, &saved.start));
        let annotation = tree.annotation(node);
        // A study has a game's result as a comment, while that game is a side line.
        let (after, result) = annotation.after.split_once("Result: ").unzip();
        let texts = [&annotation.before, &annotation.marks, after.unwrap_or(&annotation.after)];
        let words = texts.into_iter().flat_map(str::split_whitespace);
        facts.extend(words.map(|word| format!("{place} has {word}")));
        facts.extend(result.and_then(|it| it.split(' ').next()).map(|it| format!("Result {it}")));
        facts.insert(place);
    }
    let tags = saved.tags().into_iter().flatten();
    facts.extend(tags.map(|(name, value)| format!("{name} {value}")));
    facts.extend(saved.early_end.and(saved.outcome()).map(|outcome| match outcome {
        Outcome::Won(Side::South) => "Result 1-0".into(),
        Outcome::Won(Side::North) => "Result 0-1".into(),
        Outcome::Drawn => "Result 1/2-1/2".into(),
    }));
    facts.remove("Result *");
    facts
}

/// Of the game or the study that is open, and nearest the top.
fn open_facts(rig: &Rig) -> HashSet<String> {
    let mut open = rig.app.screens().iter().filter_map(|screen| match screen {
        Screen::Analysis(analysis) => Some(analysis.study().saved()),
        Screen::Play(play) => Some(play.game.saved()),
        Screen::PhoneGame(phone) => Some(phone.copy.to_saved()),
        _ => None,
    });
    open.next_back().map(|saved| facts(&saved)).unwrap_or_default()
}

/// Whether a key deletes, undoes, or accepts a text or a board that replaces another.
fn gives_up(rig: &Rig, key: Key) -> bool {
    match (rig.app.screens().last().unwrap(), rig.app.action_of(key)) {
        (_, Some(Action::Undo | Action::Redo | Action::Tree(TreeAction::Drop))) => true,
        (Screen::Analysis(analysis), Some(Action::Confirm)) => analysis.typing.is_some(),
        (Screen::Setup(setup), Some(Action::Confirm)) => setup.is_from_phone(),
        (Screen::PhoneGame(_), Some(Action::Tree(_) | Action::Setup(SetupAction::SwitchMover))) => {
            true
        }
        _ => false,
    }
}

/// Three users in four keep coming back to the analysis board, each by another way.
fn lead_to_a_study(rig: &mut Rig, seed: u64) {
    match (rig.app.screens().last().unwrap(), seed % 4) {
        (Screen::Menu(_), 1) => rig.open(Item::Analysis),
        (Screen::Menu(_), 2) => rig.open(Item::Studies),
        (Screen::Menu(_), 3) => rig.open(Item::PastGames).press("va"),
        (Screen::Review(_), 3) => rig.press("\x1b↓va"),
        _ => rig,
    };
}

fn losses(seed: u64) -> Vec<String> {
    let files = records::games(LOOK_ALIKES, None).map(|read| read().unwrap().saved);
    let mut rig = Rig::with_files(files.collect());
    let mut user = RandomUser::new(seed);
    let mut given_up = HashSet::new();
    let mut losses = Vec::new();
    for _ in 0..STEPS {
        lead_to_a_study(&mut rig, seed);
        let event = user.input(&rig);
        let gives_up = match &event {
            Event::Key(key) => gives_up(&rig, *key),
            // What one of them gives up cannot be seen from outside, so they stay harmless.
            Event::Together(keys) if keys.iter().any(|key| GIVING_UP.contains(&key.caseless())) => {
                continue;
            }
            _ => false,
        };
        let before = gives_up.then(|| open_facts(&rig));
        rig.send_later(event);
        if let Some(before) = before {
            given_up.extend(&before - &open_facts(&rig));
        }
        let store = rig.store.as_mut().unwrap();
        for (file, old) in mem::take(&mut store.overwritten) {
            let lost = &(&facts(&old) - &facts(&store.files[file])) - &given_up;
            losses.extend(lost.iter().map(|fact| format!("seed {seed}, file {file}: {fact}")));
        }
    }
    losses
}

#[test]
fn nothing_that_was_saved_is_gone_unless_the_user_gave_it_up() {
    let losses = Vec::from_iter((0..400).flat_map(losses));
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}
