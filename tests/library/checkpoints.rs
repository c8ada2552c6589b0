//! A proof that stops and goes on, is shared out, or meets a file that it must not believe.

use std::num::NonZeroUsize;

use mancala_tui::cpu::{Checkpoint, CheckpointError, Cpu, Level, Limit};
use mancala_tui::engine::{CaptureStyle, Game, Position, Rules, Side, Variant};

fn empty_capture() -> Rules {
    Rules::default().with_capture(Some(CaptureStyle::Empty))
}

fn read(rules: Rules, text: &str) -> Result<Checkpoint, CheckpointError> {
    let checkpoint = Checkpoint::new(Variant::Kalah, rules)?;
    checkpoint.merge(text)?;
    Ok(checkpoint)
}

/// A CPU that knows nothing but the checkpoint.
fn new_cpu(rules: Rules, checkpoint: &Checkpoint) -> Cpu {
    let cpu = Cpu::new(rules).with_book(false).with_memory(64).with_threads(NonZeroUsize::MIN);
    cpu.with_checkpoint(checkpoint.clone())
}

/// The checkpoint of a start that was solved.
fn small_text(rules: Rules) -> String {
    let checkpoint = read(rules, "").unwrap();
    new_cpu(rules, &checkpoint).best_turn(&Position::start(2).unwrap(), &Limit::none()).unwrap();
    checkpoint.to_string()
}

fn lines_of<'a>(text: &'a str, kind: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let lines = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    lines.filter(move |fields| fields[0] == kind)
}

#[test]
fn a_proof_that_keeps_being_cut_short_still_comes_to_its_end() {
    const NODES_AT_A_TIME: u64 = 400_000;
    let start = Position::start(4).unwrap();
    let mut text = String::new();
    for run in 1..=20 {
        let checkpoint = read(empty_capture(), &text).unwrap();
        let limit = Limit::none().for_nodes(NODES_AT_A_TIME);
        let solution = new_cpu(empty_capture(), &checkpoint).best_turn(&start, &limit).unwrap();
        let [least, most] = solution.bounds;
        assert!((least..=most).contains(&10), "run {run}");
        if solution.score.proven {
            assert!(run > 2, "the proof must need several runs, or this tests nothing");
            return;
        }
        let progress = limit.progress().unwrap();
        assert!((0.0..1.0).contains(&progress.settled), "{progress:?}");
        text = checkpoint.to_string();
    }
    panic!("no end to the proof:\n{text}");
}

#[test]
fn open_positions_that_are_proved_elsewhere_finish_the_proof() {
    let rules = empty_capture();
    let game = Game::new(rules, Position::start(4).unwrap());
    let checkpoint = read(rules, "").unwrap();
    let cut_short = Limit::none().for_nodes(400_000);
    new_cpu(rules, &checkpoint).decide_in(&game, 12, &cut_short).unwrap();
    let mut text = checkpoint.to_string();
    let open: Vec<Position> = lines_of(&text, "open").map(|it| it[1].parse().unwrap()).collect();
    assert!(open.len() > 5, "{text}");

    let part = read(rules, "").unwrap();
    let mut worker = new_cpu(rules, &part);
    for position in open {
        worker.decide_in(&Game::new(rules, position), 1, &Limit::none()).unwrap();
    }
    text += &part.to_string();

    let merged = read(rules, &text).unwrap();
    assert_eq!(lines_of(&merged.to_string(), "open").count(), 0);
    let solution = new_cpu(rules, &merged).decide_in(&game, 12, &Limit::none().for_nodes(200_000));
    assert_eq!(solution.unwrap().bounds[1], 10);
}

#[test]
fn each_proved_line_holds_for_its_position_in_both_games() {
    let games = [
        (Variant::Kalah, Position::start(3).unwrap()),
        (Variant::Mangala, Variant::Mangala.parse("3,0,4,1,2,3,5/2,0,4,3,1,2,18/n").unwrap()),
    ];
    for (variant, position) in games {
        let checkpoint = Checkpoint::new(variant, Rules::default()).unwrap();
        new_cpu(Rules::default(), &checkpoint).solve(&position, &Limit::none()).unwrap();
        let text = checkpoint.to_string();
        assert!(lines_of(&text, "proved").count() > 5, "{text}");
        let mut cpu = Cpu::new(Rules::default()).with_book(false);
        for fields in lines_of(&text, "proved") {
            let position = variant.parse(fields[1]).unwrap();
            let margin = cpu.best_turn(&position, &Limit::none()).unwrap().score.margin;
            let bounds = fields[2].parse().unwrap()..=fields[3].parse().unwrap();
            assert!(bounds.contains(&margin), "{fields:?} is worth {margin}");
        }
    }
}

#[test]
fn the_six_stone_checkpoints_open_and_agree_with_the_book() {
    let proofs = [
        (Rules::default(), include_str!("../../assets/proofs/six-stones-standard.tsv"), 4),
        (empty_capture(), include_str!("../../assets/proofs/six-stones-empty.tsv"), 2),
    ];
    let start = Position::start(6).unwrap();
    for (rules, text, margin) in proofs {
        let limit = Limit::none().for_nodes(1_000_000);
        let proved = new_cpu(rules, &read(rules, text).unwrap()).best_turn(&start, &limit).unwrap();
        assert_eq!(proved.bounds, [margin; 2]);

        let from_book = Cpu::new(rules).solve(&start, &limit).unwrap();
        assert_eq!(from_book.bounds, [margin; 2]);
        let mut game = Game::new(rules, start);
        game.play_all(&from_book.line).unwrap();
        assert_eq!(game.position().mover(), None);
        assert_eq!(game.position().margin(Side::South), margin);
        assert_eq!(Cpu::new(rules).choose(Level::Master, &start, 0, &limit), Ok(from_book.best));
    }
}

#[test]
fn a_checkpoint_is_believed_only_under_its_own_rules() {
    let text = small_text(empty_capture());
    let (_, body) = text.split_once('\n').unwrap();
    for rules in Rules::all().filter(|&rules| rules != empty_capture()) {
        assert!(matches!(read(rules, &text), Err(CheckpointError::OtherRules { .. })));
        let own_heading = read(rules, "").unwrap().to_string().replace("end\n", "");
        assert_eq!(read(rules, &(own_heading + body)).err(), Some(CheckpointError::Damaged(2)));
    }
    let mangala = Checkpoint::new(Variant::Mangala, Rules::default()).unwrap();
    let refusal = mangala.merge(&small_text(Rules::default()));
    assert!(matches!(refusal, Err(CheckpointError::OtherRules { .. })));

    // A CPU under other rules neither reads it nor adds to it.
    let checkpoint = read(empty_capture(), &text).unwrap();
    let mut cpu = new_cpu(Rules::default(), &checkpoint);
    assert_eq!(cpu.solve(&Position::start(2).unwrap(), &Limit::none()).unwrap().score.margin, 6);
    assert_eq!(checkpoint.to_string(), text);
}

#[test]
fn any_changed_letter_and_any_cut_is_refused() {
    let text = small_text(Rules::default());
    for (index, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let mut changed = text.clone();
        changed.replace_range(index..=index, if letter == '2' { "4" } else { "2" });
        assert!(read(Rules::default(), &changed).is_err(), "{changed}");
    }
    for length in 1..text.trim_end().len() {
        assert!(read(Rules::default(), &text[..length]).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn a_checkpoint_reads_the_same_as_an_editor_saves_it_and_joined_to_itself() {
    let text = small_text(Rules::default());
    let variants = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace('\t', "    "),
        text.replace('\n', " \n\n"),
        text.trim_end().to_owned(),
        text.repeat(2),
    ];
    for variant in variants {
        assert_eq!(read(Rules::default(), &variant).unwrap().to_string(), text, "{variant}");
    }
}
