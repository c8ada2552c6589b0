//! From a saved game to its record.

use std::collections::HashSet;

use jiff::civil::Date;
use mancala_tui::engine::{Game, Side, Sowing};

use super::ending::{self, Claim};
use super::movetext::DEEPEST;
use super::setup::{self, set_up_tags};
use super::tags::{self, RESULT, TERMINATION, TIME_CONTROL};
use super::tokens::{DASHES, is_of_a_tags_name};
use crate::game::{
    Annotation, ClubNotation, EarlyEnd, MoveTree, NodeId, Origin, RecordFormat, SavedGame, describe,
};
use crate::text::printable;
use crate::words::club_notation;

/// What stands in a comment for a letter that would end it. The last would end a variation in
/// OGN, and is only escaped there.
pub const ESCAPES: [(char, &str); 3] = [('{', "&#123;"), ('}', "&#125;"), (')', "&#41;")];
const LONGEST_LINE: usize = 79;

/// Reading a record and writing it again gives the same text.
pub fn write(saved: &SavedGame, started: Option<Date>) -> String {
    text(saved, &header(saved, started))
}

/// Tells whether two games are one, whichever release exported them.
pub fn identity(saved: &SavedGame, started: Option<Date>) -> String {
    let mut header = header(saved, started);
    header.retain(|(name, _)| name != TIME_CONTROL && name != TERMINATION);
    match saved.annotations() {
        Some(_) => text(saved, &header),
        // This saves playing the game through.
        None => format!("{header:?} {}", saved.identity()),
    }
}

fn text(saved: &SavedGame, header: &[(String, String)]) -> String {
    let escaped = |value: &str| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    let line = |(name, value): &(String, String)| format!("[{name} \"{}\"]\n", escaped(value));
    let mut words = MovetextWriter::words(saved);
    words.push(result(saved));
    format!("{}\n{}\n", String::from_iter(header.iter().map(line)), wrapped(words))
}

fn header(saved: &SavedGame, started: Option<Date>) -> Vec<(String, String)> {
    let record = &describe(saved.ruleset.variant()).record;
    let mut others = saved.tags().cloned().unwrap_or_default();
    let day = started.map(|day| day.strftime("%Y.%m.%d").to_string());
    others.entry("Date".into()).or_insert(day.unwrap_or(tags::UNKNOWN_DATE.into()));
    others.remove(RESULT);
    others.extend(derived_tags(saved).into_iter().map(|(name, value)| (name.into(), value)));
    let mut tags = Vec::from_iter(record.variant.map(|name| ("Variant", name.to_owned())));
    tags.extend(tags::LEADING.map(|name| (name, others.remove(name).unwrap_or("?".into()))));
    for (name, side) in record.players.into_iter().zip(Side::ALL) {
        tags.push((name, others.remove(name).unwrap_or_else(|| saved.seats.name(side).into())));
    }
    tags.push((RESULT, result(saved)));
    tags.extend(setup::tags(saved));
    // A saved game can be edited by hand, and its keys must not break the record.
    others.retain(|name, _| {
        let is_word = name.chars().all(is_of_a_tags_name);
        is_word && !name.is_empty() && !set_up_tags().contains(&name.as_str())
    });
    tags.into_iter().map(|(name, value)| (name.into(), value)).chain(others).collect()
}

/// The tags that follow from the game itself. An imported record gets none that it can do without.
fn derived_tags(saved: &SavedGame) -> Vec<(&'static str, String)> {
    let mut derived = Vec::new();
    if let Some(clocks) = &saved.clocks {
        let [base, increment] = [clocks.control.base, clocks.control.increment];
        derived.push((TIME_CONTROL, format!("{}+{}", base.as_secs_f64(), increment.as_secs_f64())));
    }
    let termination = ending::termination(saved.early_end);
    let is_told = saved.tag(TERMINATION).is_some_and(|it| it.eq_ignore_ascii_case(termination));
    let is_unusual = matches!(saved.early_end, Some(EarlyEnd::Decided | EarlyEnd::OutOfTime(_)));
    if is_unusual && !is_told || saved.origin == Origin::Played && saved.outcome().is_some() {
        derived.push((TERMINATION, termination.into()));
    }
    if let Origin::Study { title, .. } = &saved.origin {
        derived.push((tags::STUDY_NAME, title.clone()));
    }
    if let (Some(tree), RecordFormat::Ogn) = (saved.annotations(), format_of(saved)) {
        let first_move = tree.find(&saved.moves()[..saved.moves().len().min(1)]);
        let before = &tree.annotation(first_move.unwrap_or(NodeId::ROOT)).before;
        let comments = [&tree.annotation(NodeId::ROOT).after, before].map(String::clone);
        derived.extend(tags::COMMENTS.into_iter().zip(comments).filter(|(_, it)| !it.is_empty()));
    }
    derived
}

fn format_of(saved: &SavedGame) -> RecordFormat {
    describe(saved.ruleset.variant()).record.format
}

/// A score that a record came with is kept, since programs differ on the last stones. OGN
/// otherwise gives the final one.
fn result(saved: &SavedGame) -> String {
    let claim = Claim(saved.outcome());
    let is_score = |word: &String| {
        word.len() > 3
            && word.bytes().all(|it| it.is_ascii_digit() || it == b'-')
            && Claim::parse(word) == Some(claim)
    };
    let tidy = |tag: &str| tag.replace(' ', "").replace(DASHES, "-").replace(':', "-");
    let has_score = format_of(saved) == RecordFormat::Ogn && saved.position.mover().is_none();
    let score = || Side::ALL.map(|side| saved.position.store(side).to_string()).join("-");
    let imported = saved.tag(RESULT).map(tidy).filter(is_score);
    imported.or(has_score.then(score)).unwrap_or(claim.word().into())
}

struct MovetextWriter<'a> {
    tree: &'a MoveTree,
    format: RecordFormat,
    words: Vec<String>,
    /// The moves whose annotations are out. A move is written again where lines share it.
    annotated: HashSet<NodeId>,
}

impl MovetextWriter<'_> {
    fn words(saved: &SavedGame) -> Vec<String> {
        let tree = saved.tree();
        let format = format_of(saved);
        let mut writer =
            MovetextWriter { tree: &tree, format, words: Vec::new(), annotated: HashSet::new() };
        if format == RecordFormat::Pgn {
            writer.comment(&tree.annotation(NodeId::ROOT).after, 0);
        }
        let end = tree.find(saved.moves()).expect("a game is the start of its own tree");
        let main = tree.path(NodeId::ROOT, end);
        let mut game = tree.game().clone();
        writer.line(&mut game, &main, 0, 0);
        // What goes on after the game's end is a variation that starts with its last move.
        game.undo();
        for &next in tree.children(end) {
            writer.variations(&game, tree.parent(end).unwrap_or(end), next, 1);
        }
        writer.words
    }

    /// Writes every line through `first`, each from the move after `start`, where `game` stands.
    /// They are nested if the format allows, and otherwise one after another.
    fn variations(&mut self, game: &Game, start: NodeId, first: NodeId, depth: usize) {
        let deepest = if self.format == RecordFormat::Ogn { 1 } else { DEEPEST };
        let ends = if depth < deepest {
            vec![self.tree.end_of_line(first)]
        } else {
            self.tree.line_ends_after(first)
        };
        for end in ends {
            let line = self.tree.path(start, end);
            let shared =
                if depth < deepest { self.tree.path(start, first).len() } else { line.len() };
            let first_word = self.words.len();
            self.line(&mut game.clone(), &line, shared, depth);
            self.words[first_word].insert(0, '(');
            self.last_word().push(')');
        }
    }

    /// The alternatives to the first `shared` moves are written elsewhere.
    fn line(&mut self, game: &mut Game, line: &[NodeId], shared: usize, depth: usize) {
        let unannotated = Annotation::default();
        let mut was_broken = true;
        for (index, &node) in line.iter().enumerate() {
            let tree = self.tree;
            let parent = tree.parent(node).expect("a move follows something");
            let others = if index < shared { &[][..] } else { &tree.children(parent)[1..] };
            let is_new = !tree.annotation(node).is_empty() && self.annotated.insert(node);
            let annotation = if is_new { tree.annotation(node) } else { &unannotated };
            let is_in_tag = self.format == RecordFormat::Ogn && depth == 0 && index == 0;
            let before = if is_in_tag { "" } else { &annotation.before };
            let before_move = (!others.is_empty()).then(|| game.clone());
            let number = club_notation::number(game.sowings());
            let goes_on = game.sowings().last().is_some_and(Sowing::goes_again);
            let sowing = game.play(tree.pit(node).expect("it is a move")).expect("it is legal");
            let number = match sowing.side {
                Side::South => format!("{number}."),
                Side::North => format!("{number}..."),
            };
            let word = written(sowing);
            // A variation stands for the whole of the word before it.
            let is_apart =
                !others.is_empty() || index + 1 == line.len() && !tree.children(node).is_empty();
            if !before.is_empty() && index == 0 && depth > 0 {
                self.comment(before, depth);
                self.words.push(format!("{number} {word}"));
            } else if !before.is_empty() {
                self.words.push(number);
                self.comment(before, depth);
                self.words.push(word);
            } else if was_broken || sowing.side == Side::South && !goes_on {
                self.words.push(format!("{number} {word}"));
            } else if goes_on && !is_apart && !self.last_word().ends_with(['!', '?']) {
                *self.last_word() += &format!("-{word}");
            } else {
                self.words.push(word);
            }
            let length = self.words.len();
            self.marks(annotation);
            self.comment(&annotation.after, depth);
            if let Some(game) = before_move {
                for &other in others {
                    self.variations(&game, parent, other, depth + 1);
                }
            }
            was_broken = self.words.len() > length;
        }
    }

    fn last_word(&mut self) -> &mut String {
        self.words.last_mut().expect("a move has been written")
    }

    /// A first mark such as `!?` is joined to its move.
    fn marks(&mut self, annotation: &Annotation) {
        let mut marks = annotation.exported_marks().peekable();
        if let Some(first) = marks.next_if(|mark| mark.starts_with(['!', '?'])) {
            self.last_word().push_str(&first);
        }
        self.words.extend(marks);
    }

    fn comment(&mut self, text: &str, depth: usize) {
        let is_in_ogn_variation = self.format == RecordFormat::Ogn && depth > 0;
        let escapes = &ESCAPES[..if is_in_ogn_variation { 3 } else { 2 }];
        let escaped = |text: String, (letter, escape): &(char, &str)| text.replace(*letter, escape);
        if text.is_empty() {
            return;
        }
        let comment = format!("{{{}}}", escapes.iter().fold(printable(text), escaped));
        for word in comment.split(' ') {
            // At the start of a line, these would be taken for a tag or an escape.
            if word.starts_with(['[', '%']) {
                self.last_word().extend([" ", word]);
            } else {
                self.words.push(word.into());
            }
        }
    }
}

/// PlayOK gives a tuzdyk a capital, and the store after any other capture.
fn written(sowing: &Sowing) -> String {
    let word = club_notation::written(sowing);
    let side = sowing.side;
    match describe(sowing.before.variant()).notation {
        ClubNotation::SownAndReached if word.ends_with('x') => word.to_uppercase(),
        ClubNotation::SownAndReached if sowing.captured() > 0 => {
            format!("{word}({})", sowing.after.store(side) - sowing.swept(side))
        }
        _ => word,
    }
}

/// A line never breaks between a number and its move.
fn wrapped(words: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LONGEST_LINE) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
