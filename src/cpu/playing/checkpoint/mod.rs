//! The upper part of a proof as text, so that the proof can stop, go on, and be shared out.
//!
//! The text is a heading that names the rules, a line for each board, and `end`. Several such
//! texts can be joined into one. docs/long-proofs.md describes the lines.

mod line;

use std::fmt;

use self::line::Entry;
use super::root::Root;
use crate::cpu::packed_board::PackedRules;
use crate::cpu::proving::question::Rigor;
use crate::cpu::proving::upper_proof::{SharedUpperProof, UpperProof};
use crate::engine::{CaptureStyle, LastStones, Rules, Ruleset, Variant};

const TITLE: &str = "mancala checkpoint";
/// The second is for the endings that the first release with checkpoints did not have.
const VERSIONS: [&str; 2] = ["1", "2"];
const END: &str = "end";

/// What a long proof has found so far. Its `Display` is the text to save. Clones share their
/// contents, so one thread can save it while a [`Cpu`](crate::cpu::Cpu) adds to it.
///
/// ```
/// use mancala_tui::cpu::{Checkpoint, Cpu, Limit};
/// use mancala_tui::engine::{Position, Rules, Variant};
///
/// let checkpoint = Checkpoint::new(Variant::Kalah, Rules::default())?;
/// let mut cpu = Cpu::new(Rules::default()).with_checkpoint(checkpoint.clone());
/// cpu.solve(&Position::start(2)?, &Limit::none())?;
///
/// let next_day = Checkpoint::new(Variant::Kalah, Rules::default())?;
/// next_day.merge(&checkpoint.to_string())?;
/// assert_eq!(next_day.to_string(), checkpoint.to_string());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint {
    ruleset: Ruleset,
    rules: PackedRules,
    upper: SharedUpperProof,
}

/// Why a checkpoint, or the text of one, was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// In Oware and Toguz Kumalak, what is proved of a position depends on the moves before it.
    #[error("only a proof of Kalah or Turkish Mangala can have a checkpoint")]
    GameRepeats,
    /// The text is something else.
    #[error("it is not a checkpoint, which starts with \"{TITLE}\"")]
    NotACheckpoint,
    /// A later release wrote it.
    #[error("it is not of version 1 or 2, which are those that this program reads")]
    OtherVersion,
    /// The checkpoint was made for another game, or under other rules.
    #[error("it was made with {found}, and not {wanted}")]
    OtherRules {
        /// The checkpoint's rules, as the flags of the command line.
        found: String,
        /// The rules of this proof.
        wanted: String,
    },
    /// The line with this number is not as it was written.
    #[error("line {0} is damaged")]
    Damaged(usize),
    /// The line with this number says what cannot be, given the others.
    #[error("line {0} contradicts what else is proved")]
    Contradiction(usize),
    /// The file's end is missing.
    #[error("it is cut short: its last line should be \"{END}\"")]
    CutShort,
}

impl Checkpoint {
    /// An empty checkpoint. Only Kalah heeds `rules`.
    ///
    /// # Errors
    /// If the game is Oware or Toguz Kumalak.
    pub fn new(variant: Variant, rules: Rules) -> Result<Self, CheckpointError> {
        let ruleset = Ruleset::new(variant, rules);
        let root = Root::new(&ruleset.new_game()).expect("a start is in play");
        let rules = root.packed().ok_or(CheckpointError::GameRepeats)?.rules;
        Ok(Self { ruleset, rules, upper: SharedUpperProof::default() })
    }

    /// Adds what the text of a checkpoint holds, or those of several, one after the other.
    ///
    /// # Errors
    /// If any of it is damaged or for other rules. Nothing is added then.
    pub fn merge(&self, text: &str) -> Result<(), CheckpointError> {
        let lines = self.parse(text)?;
        let mut upper = self.upper.lock();
        let mut merged = upper.clone();
        for (number, line) in lines {
            add(&mut merged, self.rules, line).ok_or(CheckpointError::Contradiction(number))?;
        }
        merged.has_news = true;
        *upper = merged;
        Ok(())
    }

    pub(super) fn under(&self, rules: PackedRules) -> Option<SharedUpperProof> {
        (rules == self.rules).then(|| self.upper.clone())
    }

    /// The lines about boards, each with its number.
    fn parse(&self, text: &str) -> Result<Vec<(usize, Entry)>, CheckpointError> {
        let flags = self.flags();
        let mut lines = Vec::new();
        let mut has_started = false;
        let mut is_inside = false;
        for (number, text) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
            let text = words.join(" ");
            if text.is_empty() {
                continue;
            }
            if let Some(heading) = text.strip_prefix(TITLE) {
                self.check_heading(heading.trim_start(), number)?;
                has_started = true;
                is_inside = true;
            } else if !has_started {
                return Err(CheckpointError::NotACheckpoint);
            } else if text == END {
                is_inside = false;
            } else {
                let line = Entry::parse(&words, self.ruleset, &flags);
                lines.push((number, line.ok_or(CheckpointError::Damaged(number))?));
                is_inside = true;
            }
        }
        if is_inside { Err(CheckpointError::CutShort) } else { Ok(lines) }
    }

    /// The rules, as a user would ask for them.
    fn flags(&self) -> String {
        let Some(rules) = self.ruleset.switches() else {
            return format!("--game {}", self.ruleset.variant().name());
        };
        let ending = self.unusual_ending().map(|it| format!(" --last-stones {}", it.name()));
        let switch = |on| if on { "on" } else { "off" };
        let capture = match rules.capture().map(CaptureStyle::name) {
            Some(style) => format!("--capture-style {style}"),
            None => "--capture-mode off".into(),
        };
        let simple_mode = switch(rules.simple_mode());
        format!(
            "--simple-mode {simple_mode} {capture} --both-stores {}{}",
            switch(rules.both_stores()),
            ending.unwrap_or_default()
        )
    }

    fn check_heading(&self, heading: &str, number: usize) -> Result<(), CheckpointError> {
        let (version, found) = heading.split_once(' ').ok_or(CheckpointError::CutShort)?;
        if !VERSIONS.contains(&version) {
            return Err(CheckpointError::OtherVersion);
        }
        if found != self.flags() {
            return Err(CheckpointError::OtherRules { found: found.into(), wanted: self.flags() });
        }
        if version == self.version() { Ok(()) } else { Err(CheckpointError::Damaged(number)) }
    }

    fn version(&self) -> &'static str {
        VERSIONS[usize::from(self.unusual_ending().is_some())]
    }

    fn unusual_ending(&self) -> Option<LastStones> {
        Some(self.ruleset.switches()?.last_stones()).filter(|&it| it != LastStones::Owner)
    }
}

/// `None` if the line contradicts a proof. Guesses may contradict each other.
fn add(upper: &mut UpperProof, rules: PackedRules, line: Entry) -> Option<()> {
    match line {
        Entry::Found { rigor, board, finding } => {
            let sure = upper.add(rigor, board, finding).sure;
            if rigor == Rigor::Proof && sure.mine + sure.theirs > rules.pot(board) {
                return None;
            }
        }
        Entry::Begun { question, nodes } => {
            let known = upper.begun.entry(question).or_default();
            *known = nodes.max(*known);
        }
        Entry::Open(question) => upper.open.push(question),
    }
    Some(())
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let upper = self.upper.lock().clone();
        let mut lines = Vec::new();
        for (&(rigor, board), &finding) in &upper.findings {
            lines.push(Entry::Found { rigor, board, finding });
        }
        for (&question, &nodes) in &upper.begun {
            if !upper.is_answered(question) {
                lines.push(Entry::Begun { question, nodes });
            }
        }
        for &question in &upper.open {
            if !upper.is_answered(question) {
                lines.push(Entry::Open(question));
            }
        }

        let flags = self.flags();
        let mut texts: Vec<_> = lines
            .iter()
            .filter_map(|line| {
                Some((line.rank(), line.text(self.ruleset, self.rules.stone(), &flags)?))
            })
            .collect();
        texts.sort();
        texts.dedup();
        let version = self.version();
        writeln!(formatter, "{TITLE} {version}\t{flags}")?;
        for (_, text) in texts {
            writeln!(formatter, "{text}")?;
        }
        writeln!(formatter, "{END}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::packed_board::{ONES, PackedBoard};
    use crate::cpu::proving::transpositions::SureShares;
    use crate::cpu::proving::upper_proof::Finding;

    fn claiming(rigor: Rigor, sure: SureShares) -> Checkpoint {
        let checkpoint = Checkpoint::new(Variant::Kalah, Rules::default()).unwrap();
        let board = PackedBoard { mine: ONES, theirs: ONES };
        checkpoint.upper.lock().add(rigor, board, Finding { sure, nodes: 1 });
        checkpoint
    }

    #[test]
    fn proofs_that_contradict_each_other_are_refused_but_guesses_are_not() {
        let merged = |rigor| {
            let first = claiming(rigor, SureShares { mine: 7, theirs: 0 });
            let before = first.to_string();
            let second = claiming(rigor, SureShares { mine: 0, theirs: 6 });
            let outcome = first.merge(&second.to_string());
            (outcome, first.to_string() == before)
        };
        assert_eq!(merged(Rigor::Proof), (Err(CheckpointError::Contradiction(2)), true));
        assert_eq!(merged(Rigor::Guess(3)), (Ok(()), false));
    }
}
