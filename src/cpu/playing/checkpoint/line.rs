//! One line of a checkpoint: its kind, a position, what is known of that, and a checksum.

use std::cmp::Reverse;

use crate::cpu::packed_board::{PackedBoard, count};
use crate::cpu::playing::root::Root;
use crate::cpu::proving::question::{Question, Rigor};
use crate::cpu::proving::transpositions::SureShares;
use crate::cpu::proving::upper_proof::Finding;
use crate::engine::{Place, Ruleset, Side, Variant};

/// A question's position has its stores filled so that it asks whether the mover wins.
const WIN: i32 = 1;

pub enum Entry {
    Found { rigor: Rigor, board: PackedBoard, finding: Finding },
    Begun { question: Question, nodes: u64 },
    Open(Question),
}

impl Entry {
    /// What is open comes first, then what is proved, and the boards with most stones first.
    pub fn rank(&self) -> impl Ord + use<> {
        match *self {
            Self::Open(Question { board, .. }) => (0, Reverse((Rigor::Proof, board.stones()))),
            Self::Begun { question, .. } => (1, Reverse((question.rigor, question.board.stones()))),
            Self::Found { rigor, board, .. } => (2, Reverse((rigor, board.stones()))),
        }
    }

    /// `None` for a question so lopsided that its stores would pass a position's limit of stones.
    pub fn text(&self, ruleset: Ruleset, stone: i32, flags: &str) -> Option<String> {
        let variant = ruleset.variant();
        let margin = |board: PackedBoard, share: i32| 2 * share / stone - board.stones();
        let asked =
            |Question { board, need, .. }| position(variant, board, WIN - margin(board, need));
        let text = match *self {
            Self::Found { rigor, board, finding: Finding { sure, nodes } } => {
                let kind = kind(rigor, "proved", "guessed");
                let least = margin(board, sure.mine);
                let most = -margin(board, sure.theirs);
                format!("{kind}\t{}\t{least}\t{most}\t{nodes}", position(variant, board, 0)?)
            }
            Self::Begun { question, nodes } => {
                let kind = kind(question.rigor, "proving", "guessing");
                format!("{kind}\t{}\t{nodes}", asked(question)?)
            }
            Self::Open(question) => format!("open\t{}", asked(question)?),
        };
        Some(format!("{text}\t{}", checksum(&text, flags)))
    }

    /// `None` if the line is damaged, or was written under other rules than `flags`.
    pub fn parse(words: &[&str], ruleset: Ruleset, flags: &str) -> Option<Self> {
        let (sum, words) = words.split_last()?;
        if *sum != checksum(&words.join("\t"), flags) {
            return None;
        }
        let [kind, position, numbers @ ..] = words else { return None };
        // A guess has the same fields as a proof.
        let (kind, rigor) = match kind.split_once('-') {
            Some(("guessed", confidence)) => ("proved", Rigor::Guess(confidence.parse().ok()?)),
            Some(("guessing", confidence)) => ("proving", Rigor::Guess(confidence.parse().ok()?)),
            _ => (*kind, Rigor::Proof),
        };
        let root = Root::new(&ruleset.game(ruleset.parse(position).ok()?)).ok()?;
        let board = root.packed()?.board;
        let share = |margin: &str| {
            let share = root.share_for(margin.parse::<i16>().ok()?.into());
            (0..=root.pot()).contains(&share).then_some(share)
        };
        let question = Question { board, pot: root.pot(), need: root.share_for(WIN), rigor };
        match (kind, numbers) {
            ("proved", [least, most, nodes]) => {
                let sure = SureShares { mine: share(least)?, theirs: root.pot() - share(most)? };
                let finding = Finding { sure, nodes: nodes.parse().ok()? };
                Some(Self::Found { rigor, board, finding })
            }
            ("proving", [nodes]) => Some(Self::Begun { question, nodes: nodes.parse().ok()? }),
            ("open", []) => Some(Self::Open(question)),
            _ => None,
        }
    }
}

fn kind(rigor: Rigor, for_proof: &str, for_guess: &str) -> String {
    match rigor {
        Rigor::Proof => for_proof.into(),
        Rigor::Guess(confidence) => format!("{for_guess}-{confidence}"),
    }
}

/// The sum covers the rules too, so a line pasted under another heading is not believed.
fn checksum(text: &str, flags: &str) -> String {
    format!("{:08x}", crc32fast::hash(format!("{flags}\t{text}").as_bytes()))
}

/// The board with South to move, and so many stones ahead.
fn position(variant: Variant, board: PackedBoard, lead: i32) -> Option<String> {
    let stones = |place| match place {
        Place::Pit(side, pit) => {
            let row = if side == Side::South { board.mine } else { board.theirs };
            count(row, variant.sowing_order(side, pit)) as u8
        }
        Place::Store(Side::South) => lead.max(0) as u8,
        Place::Store(Side::North) => (-lead).max(0) as u8,
    };
    Some(variant.position(Side::South, stones, &[]).ok()?.notation())
}
