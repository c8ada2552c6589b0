//! What each idea is called, in reviews, hints, puzzles and lessons alike.

use mancala_tui::cpu::ideas::Idea;

pub fn title(idea: Idea) -> &'static str {
    match idea {
        Idea::FreeTurnFirst => "Free turns first",
        Idea::Capture => "Take a capture",
        Idea::LongRelay => "Find the long relay",
        Idea::Tuzdyk => "Make a tuzdyk",
        Idea::LastStones => "Win the last stones",
        Idea::ThreatenedPit => "Guard your pits",
        Idea::NoBigTurn => "Give no big turn",
        Idea::SetUp => "Set up a capture",
        Idea::Trap => "See the trap",
    }
}

/// What to look for, without the pit.
pub fn advice(idea: Idea, in_short_words: bool) -> &'static str {
    let [usual, short] = match idea {
        Idea::FreeTurnFirst => ["take your free turns first", "end in your store"],
        Idea::Capture => ["there is a capture to take", "you can take some"],
        Idea::LongRelay => ["find the relay that goes furthest", "go a long way"],
        Idea::Tuzdyk => ["you can make a tuzdyk", "make a three"],
        Idea::LastStones => ["think about who gets the last stones", "the end is near"],
        Idea::ThreatenedPit => {
            ["some moves would let your stones be taken", "keep your stones safe"]
        }
        Idea::NoBigTurn => ["do not hand over a big turn", "do not help them"],
        Idea::SetUp => ["set up a capture for your next turn", "get set to win some"],
        Idea::Trap => ["look two turns ahead, as there is a trap", "keep your stones safe"],
    };
    if in_short_words { short } else { usual }
}
