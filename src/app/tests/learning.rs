//! The ways to get better: the guided game, the child's set-up, lessons of strategy and progress.

use mancala_tui::cpu::Level;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{Preset, Ruleset, Side, Variant};

use crate::animation::Speed;
use crate::app::Opponent;
use crate::app::screens::{Item, Route, Screen, Topic};
use crate::app::testing::Rig;
use crate::game::{AdaptiveLevel, EarlyEnd, Kind, SavedGame, Strength};
use crate::progress::rating::{Form, Trend};
use crate::progress::{Lapse, Note, Results};
use crate::settings::{CpuSettings, Setting};
use crate::study::{Phase, lesson};

fn at_first_launch() -> Rig {
    let mut context = Rig::context(Speed::Instant);
    context.progress.is_first_launch = true;
    Rig::of(context, None)
}

/// A game of some length against the CPU, which the loser has resigned.
fn finished(mut rig: Rig, loser: Side) -> SavedGame {
    while rig.game().sowings().len() < 8 {
        let pit = rig.game().position().legal_pits().next().unwrap();
        rig.press(&pit.to_string()).settle();
    }
    let mut saved = rig.saves.pop().unwrap();
    saved.early_end = Some(EarlyEnd::Resigned(loser));
    saved
}

fn against_easy(loser: Side) -> SavedGame {
    finished(Rig::playing(Opponent::Cpu, Speed::Instant, None), loser)
}

fn first_row(rig: &Rig) -> String {
    let Some(Screen::Menu(menu)) = rig.app.screens().last() else { panic!("no menu") };
    let row = menu.items(&rig.app.context)[0].row(&rig.app.context);
    format!("{}: {}", row.label, row.text)
}

#[test]
fn the_guided_game_is_offered_until_it_is_finished_or_declined() {
    let is_offered = |rig: &Rig| first_row(rig).starts_with("New?");
    assert!(at_first_launch().press("\n").said().contains("Goal:"));
    assert!(is_offered(at_first_launch().press("\n\x1b").read_disk(&[])));
    assert!(!is_offered(at_first_launch().press("x")));
    assert!(!is_offered(at_first_launch().press("\n1gg\x1b")));
}

#[test]
fn the_guided_game_is_still_guided_when_it_is_continued_and_keeps_its_rival_for_a_rematch() {
    let saved = at_first_launch().press("\n3").saves.pop().unwrap();
    let text = saved.to_text(Default::default()).unwrap();
    assert!(text.starts_with("version = 5"));
    let mut rig = Rig::continuing(SavedGame::parse(&text).unwrap().0);
    assert!(rig.said().contains("Again:") && rig.said().contains("Capture:"));
    assert_eq!(rig.press("ggn").current().seats.level(), Some(Level::Duck));
    assert!(!rig.said().contains("Goal:"));
}

#[test]
fn the_menu_leads_with_the_next_rival_after_a_win_and_a_lesson_after_a_loss() {
    let [lost, won] = Side::ALL.map(against_easy);
    assert_eq!(
        first_row(Rig::at_menu().read_disk(std::slice::from_ref(&won))),
        "Next rival: Rusty (fox)"
    );
    let mut rig = Rig::at_menu();
    assert_eq!(first_row(rig.read_disk(&[lost, won])), "A lesson: Set up a capture");
    assert_eq!(Item::PlayCpu.row(&rig.app.context).text, "Otto (easy) ★★");
}

#[test]
fn avalanche_is_a_game_on_the_menu_and_only_moves_the_switches() {
    let mut rig = Rig::at_menu();
    let rules = rig.open(Item::Game).app.context.settings.rules.ruleset();
    assert_eq!(rules, Ruleset::Kalah(Preset::Avalanche.rules()));
    assert_eq!(rig.press("←").app.context.settings.rules.ruleset(), Ruleset::default());
}

#[test]
fn a_rematch_of_two_players_changes_who_starts() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    let banners = ["1ggn", "1ggn"].map(|keys| rig.press(keys).view().banner);
    assert_eq!(banners, ["Player 2's turn", "Player 1's turn"]);
}

#[test]
fn a_childs_game_stays_out_of_the_rating_and_the_mistakes() {
    let mut rig = Rig::at_menu();
    rig.press("s").go_to(Setting::Child).press("\n\x1b\n+");
    assert!(rig.app.context.settings.is_for_a_child());
    let saved = finished(rig, Side::South);
    assert!(saved.is_a_childs() && Form::of([&saved; 5].into_iter()).is_none());
    let mut rig = Rig::continuing(saved);
    assert!(rig.job.is_none());
    rig.press("v").settle();
    assert!(matches!(&rig.notes()[..], [Note::Review { mistakes, .. }] if mistakes.is_empty()));
}

#[test]
fn the_guided_game_explains_a_rule_when_it_first_happens_and_not_again() {
    let mut rig = at_first_launch();
    assert!(rig.press("\n").said().contains("Goal:") && !rig.said().contains("Again:"));
    assert!(rig.press("3").said().contains("Again:") && !rig.said().contains("Goal:"));
    rig.press("4").settle();
    let pit = rig.game().position().legal_pits().next().unwrap();
    assert!(!rig.press(&pit.to_string()).settle().said().contains("Again:"));
}

#[test]
fn one_switch_sets_the_game_up_for_a_child() {
    let mut rig = Rig::at_menu();
    rig.press("s").go_to(Setting::Child).press("\n\x1b");
    let settings = &rig.app.context.settings;
    assert!(settings.display.warnings && settings.display.short_words);
    assert_eq!(settings.display.speed, Speed::Slow);
    assert_eq!(rig.press("\n").current().seats.level(), Some(Level::Chick));
    assert!(rig.press("3").settle().said().contains("one more go"));
}

#[test]
fn the_rival_answers_in_a_lesson_that_takes_two_turns() {
    let lesson = lesson::all().iter().find(|it| it.id == "kalah-idea-set-up").unwrap();
    let phase_after = |keys: &str| {
        let route = Route::Exercise(Topic::Lesson(lesson));
        let mut rig = Rig::of(Rig::context(Speed::Instant), Some(route));
        for key in keys.chars() {
            rig.press(&key.to_string()).settle();
        }
        let Some(Screen::Exercise(training)) = rig.app.screens().last() else { panic!() };
        let is_met = matches!(training.exercise.phase, Phase::Met);
        (
            training.exercise.board.game().notation(),
            is_met,
            rig.app.context.progress.has_done(lesson),
        )
    };
    assert_eq!(phase_after("6"), ("6 6".into(), false, false));
    assert_eq!(phase_after("62"), ("6 6 2 2".into(), true, true));
    assert!(!phase_after("1").1);
}

#[test]
fn a_win_against_adaptive_counts_at_the_strength_that_it_had() {
    let mut context = Rig::context(Speed::Instant);
    let mut adaptive = AdaptiveLevel::default();
    adaptive.strength = Strength::of(Level::Hard);
    context.progress.adaptive_levels.insert(Variant::Kalah, adaptive);
    let mut rig = Rig::of(context, None);
    rig.press("←←←←←←\n");
    let results = Results::of(&[finished(rig, Side::North)]);
    assert_eq!(results.stars(Kind::Usual(Variant::Kalah), Level::Hard), "★★");
}

#[test]
fn strength_needs_three_games_and_rises_with_wins() {
    let [lost, won] = Side::ALL.map(against_easy);
    let form = |games: &[&SavedGame]| Form::of(games.iter().copied());
    assert!(form(&[&won, &won]).is_none());
    let rising = form(&[&lost, &lost, &lost, &won, &won, &won]).unwrap();
    let falling = form(&[&won, &won, &won, &lost, &lost, &lost]).unwrap();
    assert_eq!((rising.trend, falling.trend), (Some(Trend::Rising), Some(Trend::Falling)));
}

#[test]
fn progress_lists_the_costliest_idea_first_and_enter_opens_its_puzzles() {
    let saved = against_easy(Side::South);
    let lapse = |idea: &str, loss| Lapse { idea: idea.into(), loss };
    let lapses =
        vec![lapse("capture", 4), lapse("open-pit", 10), lapse("capture", 4), lapse("starve", 30)];
    let game = saved.identity();
    let mut rig = Rig::at_menu();
    let note =
        Note::Review { game, south: None, north: None, proven: true, mistakes: vec![], lapses };
    rig.app.context.add_note(note);
    rig.app.context.progress.lessons_done.push("capturing".into());
    rig.open(Item::Progress).read_disk(&[saved]);
    let Some(Screen::Progress(progress)) = rig.app.screens().last() else { panic!() };
    assert_eq!(
        progress.costliest_ideas(&rig.app.context),
        [(Idea::ThreatenedPit, 1), (Idea::Capture, 2)]
    );

    let Some(Screen::Exercise(training)) = rig.press("↓\n").app.screens().last() else {
        panic!()
    };
    assert!(matches!(&training.topic, Topic::Puzzle(_, it) if it.theme == Some(Idea::Capture)));
}

#[test]
fn a_childs_turn_at_the_keyboard_leaves_the_adults_game_settings_and_next_step_alone() {
    let mut context = Rig::context(Speed::Fast);
    context.settings.cpu = CpuSettings::at(Level::Hard);
    let mut rig = Rig::starting(context, Opponent::Cpu, None);
    let adults = rig.press("1").settle().press("\x1b").saves.last().unwrap().clone();
    rig.press("s").go_to(Setting::Child).press("\n\x1b");
    assert!(!first_row(&rig).starts_with("Continue"));

    let mut continued = Rig::continuing(adults);
    continued.app.context.settings.set_for_a_child(true);
    assert!(!continued.press("\n").settle().press("\n").settle().current().saved().is_a_childs());

    rig.press("→→→→→→");
    assert!(rig.app.context.settings.is_for_a_child(), "whoever the rival is");
    let settings = &rig.press("s").go_to(Setting::Child).press("\n").app.context.settings;
    assert_eq!((settings.cpu.level(), settings.display.speed), (Level::Hard.into(), Speed::Fast));

    let mut childs = Rig::at_menu();
    childs.press("s").go_to(Setting::Child).press("\n\x1b\n");
    let won = finished(childs, Side::South);
    assert!(first_row(Rig::at_menu().read_disk(&[won])).starts_with("New? Start here"));
}

#[test]
fn browsing_the_games_keeps_the_familys_rules() {
    for keys in ["→←", "→→←←", "→→→→→", "←←←←←"] {
        let mut rig = Rig::at_menu();
        let own = rig.press("s↓\n\x1b").app.context.settings.rules;
        assert_eq!(rig.press("↓↓").press(keys).app.context.settings.rules, own, "{keys}");
    }
}

#[test]
fn only_a_question_on_the_screen_can_be_answered_by_resigning() {
    let mut rig = Rig::playing(Opponent::Person, Speed::Instant, None);
    assert_eq!(rig.press("1g-g").current().outcome(), None);
    assert!(rig.press("g").current().outcome().is_some());
}
