//! Tags that other people write about the rules. One whose meaning is plain is obeyed, and any
//! other that seems to name a rule is told.

use super::draft::Draft;
use super::setup::START_TAGS;

/// Each names the game or a preset, where its value is such a name.
pub const NAMING: [&str; 7] = ["Rules", "Rule", "Ruleset", "Preset", "Game", "GameType", "Mode"];
/// In each pit at the start.
pub const STONES: [&str; 4] = ["Stones", "Seeds", "StonesPerPit", "SeedsPerPit"];
/// In each row.
pub const PITS: [&str; 3] = ["Pits", "Holes", "Houses"];

/// How the words of a tag's name begin, if it is about the rules.
const RULE_WORDS: [&str; 21] = [
    "rule",
    "varia",
    "preset",
    "stone",
    "seed",
    "pit",
    "hole",
    "house",
    "store",
    "captur",
    "sow",
    "relay",
    "avalanche",
    "mode",
    "handicap",
    "ending",
    "slam",
    "sweep",
    "board",
    "direction",
    "first",
];
/// PGN's own `Mode` says where a game was played, its `Board` is a table in a team's match, and
/// its `Variation` is an opening.
const STANDARD: [(&str, &[&str]); 4] = [
    ("Mode", &["OTB", "PM", "EM", "ICS", "TC"]),
    ("Board", &[]),
    ("Variation", &[]),
    ("FirstMoveComment", &[]),
];

pub fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// `GrandSlam`, `grand_slam` and `GRAND-SLAM` all give `grand` and `slam`.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        if letter.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|it: char| !it.is_alphabetic()).map(String::from).collect()
}

fn seems_a_rule(name: &str, value: &str) -> bool {
    let is_standard = STANDARD.iter().any(|(standard, values)| {
        name.eq_ignore_ascii_case(standard) && (values.is_empty() || is_one_of(value, values))
    });
    let is_of_rules = |word: &String| RULE_WORDS.iter().any(|start| word.starts_with(start));
    !is_standard && !["", "?"].contains(&value) && words_of(name).iter().any(is_of_rules)
}

/// A note for each tag that seems to name a rule, and is not among those that were `obeyed`.
pub fn unheeded(draft: &Draft, obeyed: &[&str], game: &str) -> Vec<String> {
    let tags = draft.tags.iter().map(|(name, value)| (*name, value.trim()));
    let is_unheeded = |&(name, value): &(&str, &str)| {
        seems_a_rule(name, value) && !is_one_of(name, obeyed) && !is_one_of(name, &START_TAGS)
    };
    let note = |(name, value): (&str, &str)| {
        format!(
            "the tag [{name:.20} \"{value:.30}\"] may name a rule that is not obeyed; the game is read as {game}"
        )
    };
    tags.filter(is_unheeded).map(note).collect()
}
