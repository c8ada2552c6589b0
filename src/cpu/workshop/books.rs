//! Makes the opening books.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::cpu::estimating::node::PackedNode;
use crate::cpu::limit::Limit;
use crate::cpu::packed_board::PackedBoard;
use crate::cpu::playing::book;
use crate::cpu::playing::checkpoint::{Checkpoint, CheckpointError};
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::root::Root;
use crate::cpu::proving::question::{Question, Rigor};
use crate::cpu::proving::solver::Bounds;
use crate::engine::{CaptureStyle, Game, Pit, Position, Preset, Rules, Ruleset, Side, Variant};

const HEADER: &str = "simple_mode\tcapture\tboth_stores\tlast_stones\tstones\tmoves\tbest\tmargin";
/// Every position this many sowings from the start is solved, for hints and reviews.
const KALAH_SOWINGS: usize = 4;
const AVALANCHE_SOWINGS: usize = 3;
const MANGALA_SOWINGS: usize = 2;
/// Without captures even a large lead takes long to prove, and an estimate is enough to keep it.
const NO_CAPTURE_SAFE_MARGIN: i32 = 10;
/// A position is solved if a new CPU needs this many nodes to make sure of the promised margin:
/// about a tenth of what master searches in its second.
const HARD_NODES: u64 = 200_000;
/// Replies are followed from every position that needs this many.
const NOTABLE_NODES: u64 = 40_000;
/// A position that a checkpoint has solved is proved again from it within this many nodes.
const NODES_FROM_CHECKPOINT: u64 = 30_000_000;
const TABLE_MEBIBYTES: u16 = 12_000;

/// How large a book is to be.
#[derive(Clone)]
pub struct Scope<'a> {
    /// In each pit at the start.
    pub stones: u8,
    /// What is not proved by then is left out.
    pub limit: Limit,
    /// Called with each line as it is found.
    pub report: &'a dyn Fn(&str),
}

/// The text of `assets/books/kalah.tsv`.
pub fn kalah_book(scope: &Scope) -> String {
    let mut builder = BookBuilder::new(Ruleset::default(), scope);
    builder.cover_openings(KALAH_SOWINGS);
    if let Some(margin) = builder.margin_of_start() {
        builder.cover_defences(Side::South, margin);
    }
    file_text(builder.finish())
}

/// The text of `assets/books/mangala.tsv`, which keeps the draw for either side.
pub fn mangala_book(scope: &Scope) -> String {
    let mut builder = BookBuilder::new(Ruleset::Mangala, scope);
    builder.cover_openings(MANGALA_SOWINGS);
    for side in Side::ALL {
        builder.cover_defences(side, 0);
    }
    file_text(builder.finish())
}

/// The text of `assets/books/no-capture.tsv`, which keeps the first player's win, whether or not
/// both stores are sown.
pub fn no_capture_book(scope: &Scope) -> String {
    let mut lines = Vec::new();
    for both_stores in [false, true] {
        let rules = Preset::NoCapture.rules().with_both_stores(both_stores);
        let mut builder = BookBuilder::new(Ruleset::Kalah(rules), scope);
        builder.safe_margin = NO_CAPTURE_SAFE_MARGIN;
        builder.cover_openings(1);
        builder.cover_defences(Side::South, 1);
        lines.extend(builder.finish());
    }
    file_text(lines)
}

/// The text of `assets/books/avalanche.tsv`: the first turns, with and without captures.
pub fn avalanche_book(scope: &Scope) -> String {
    let mut lines = Vec::new();
    for capture in [None, Some(CaptureStyle::Standard)] {
        let rules = Preset::Avalanche.rules().with_capture(capture);
        let mut builder = BookBuilder::new(Ruleset::Kalah(rules), scope);
        builder.cover_openings(AVALANCHE_SOWINGS);
        lines.extend(builder.finish());
    }
    file_text(lines)
}

/// The text of `assets/books/starts.tsv`: the first turn of every rule set from three stones up
/// to the scope's, as far as each is proved within `time` or is in the books already.
pub fn starts_book(time: Duration, scope: &Scope) -> String {
    let mut lines = Vec::new();
    for rules in Rules::all_with_endings() {
        for stones in 3..=scope.stones {
            let scope = Scope { stones, limit: scope.limit.within(time), ..*scope };
            let mut builder = BookBuilder::new(Ruleset::Kalah(rules), &scope);
            builder.cpu = builder.cpu.with_book(true);
            builder.cover_best_turn();
            lines.extend(builder.finish());
        }
    }
    file_text(lines)
}

/// The text of `assets/books/six-stones.tsv`, from the texts of the checkpoints for two captures.
///
/// # Errors
/// If a checkpoint cannot be read.
pub fn six_stones_book(
    standard: &str,
    empty: &str,
    scope: &Scope,
) -> Result<String, CheckpointError> {
    let mut lines = Vec::new();
    for (style, text) in [(CaptureStyle::Standard, standard), (CaptureStyle::Empty, empty)] {
        let rules = Rules::default().with_capture(Some(style));
        let checkpoint = Checkpoint::new(Variant::Kalah, rules)?;
        checkpoint.merge(text)?;
        let mut builder = BookBuilder::new(Ruleset::Kalah(rules), scope);
        builder.cpu = builder.cpu.with_checkpoint(checkpoint);
        builder.cover_solved_lines();
        lines.extend(builder.finish());
    }
    Ok(file_text(lines))
}

fn file_text(mut lines: Vec<String>) -> String {
    lines.sort();
    format!("{HEADER}\n{}\n", lines.join("\n"))
}

struct Solved {
    best: Pit,
    margin: i32,
    text: String,
}

struct BookBuilder<'a> {
    game: Game,
    stones: u8,
    cpu: Cpu,
    limit: Limit,
    /// Replies are not followed from a position with this margin or more.
    safe_margin: i32,
    lines: HashMap<PackedBoard, Solved>,
    defended: HashSet<(Side, Position)>,
    report: &'a dyn Fn(&str),
}

impl<'a> BookBuilder<'a> {
    fn new(ruleset: Ruleset, scope: &Scope<'a>) -> Self {
        let Scope { stones, limit, report } = scope.clone();
        Self {
            game: book::start(ruleset, stones).expect("the books have legal starts"),
            stones,
            cpu: Cpu::default().with_book(false).with_memory(TABLE_MEBIBYTES),
            limit,
            safe_margin: i32::MAX,
            lines: HashMap::new(),
            defended: HashSet::new(),
            report,
        }
    }

    fn margin_of_start(&self) -> Option<i32> {
        let start = PackedBoard::new(self.game.start(), Side::South);
        self.lines.get(&start).map(|line| line.margin)
    }

    /// The lines of the book, in any order.
    fn finish(self) -> Vec<String> {
        self.lines.into_values().map(|line| line.text).collect()
    }

    /// Adds the best turn from every position that is up to so many `sowings` from this one.
    fn cover_openings(&mut self, sowings: usize) {
        if sowings > 0 {
            let pits = self.game.position().legal_pits();
            self.after_each(pits, |builder| builder.cover_openings(sowings - 1));
        }
        self.cover_best_turn();
    }

    /// Adds the best line from each position of the first turn, and after it, that the CPU's
    /// checkpoint has solved.
    fn cover_solved_lines(&mut self) {
        let limit = self.limit.for_nodes(NODES_FROM_CHECKPOINT);
        let turn = self.cpu.best_turn_in(&self.game, &limit).expect("a first turn ends no game");
        if turn.score.proven {
            let solution = self.cpu.solve_in(&self.game, &self.limit).expect("it is still in play");
            self.add_line(&solution.line, solution.score.margin);
        }
        if self.game.position().mover() == Some(Side::South) {
            self.after_each(self.game.position().legal_pits(), Self::cover_solved_lines);
        }
    }

    /// Adds each position on a line of best play, which gets the mover this margin.
    fn add_line(&mut self, line: &[Pit], margin: i32) {
        let (Ok(root), [best, rest @ ..]) = (Root::new(&self.game), line) else { return };
        let Some(PackedNode { board, .. }) = root.packed() else { return };
        if root.stones < book::FEWEST_STONES || self.lines.contains_key(&board) {
            return;
        }
        self.insert(board, *best, margin);
        self.after_each([*best], |builder| {
            let goes_again = builder.game.position().mover() == Some(root.mover);
            builder.add_line(rest, if goes_again { margin } else { -margin });
        });
    }

    fn cover_best_turn(&mut self) {
        let mover = self.game.position().mover();
        let best = self.add_entry();
        self.after_each(best, |builder| {
            if builder.game.position().mover() == mover {
                builder.cover_best_turn();
            }
        });
    }

    /// Follows the moves that get `side` this margin against every reply, for as long as they are
    /// hard to find.
    fn cover_defences(&mut self, side: Side, margin: i32) {
        let Ok(root) = Root::new(&self.game) else { return };
        let Some(packed) = root.packed() else { return };
        if root.stones < book::FEWEST_STONES || self.limit.is_reached() {
            return;
        }
        let is_new = self.defended.insert((side, *self.game.position()));
        if !is_new {
            return;
        }

        let go_on = |builder: &mut Self| builder.cover_defences(side, margin);
        if root.mover != side {
            self.after_each(self.game.position().legal_pits(), go_on);
            return;
        }
        let (nodes, pit) = cold_proof(&root, packed, margin);
        self.limit.count(nodes);
        if nodes >= HARD_NODES || self.lines.contains_key(&packed.board) {
            let best = self.add_entry();
            if self.lines.get(&packed.board).is_some_and(|line| line.margin < self.safe_margin) {
                self.after_each(best, go_on);
            }
        } else if nodes >= NOTABLE_NODES {
            self.after_each(pit, go_on);
        }
    }

    fn after_each(&mut self, pits: impl IntoIterator<Item = Pit>, visit: impl Fn(&mut Self)) {
        for pit in pits {
            self.game.play(pit).expect("only legal pits are followed");
            visit(self);
            self.game.undo();
        }
    }

    /// Solves the current position, unless that was done, and returns its best pit. `None` if it is
    /// too small for the book, or too large to solve in time.
    fn add_entry(&mut self) -> Option<Pit> {
        let root = Root::new(&self.game).ok()?;
        let key = root.packed()?.board;
        if let Some(line) = self.lines.get(&key) {
            return Some(line.best);
        }
        if root.stones < book::FEWEST_STONES {
            return None;
        }
        let state = self.cpu.think(root, &self.limit);
        let score = state.score();
        if !score.proven {
            return None;
        }
        let best = state.root.pit(state.turn()[0]);
        self.insert(key, best, score.margin);
        Some(best)
    }

    fn insert(&mut self, board: PackedBoard, best: Pit, margin: i32) {
        let text = self.line_text(best, margin);
        (self.report)(&text);
        self.lines.insert(board, Solved { best, margin, text });
    }

    fn line_text(&self, best: Pit, margin: i32) -> String {
        let rules = self.game.rules();
        let switch = |on| if on { "on" } else { "off" };
        format!(
            "{}\t{}\t{}\t{}\t{}\t{}\t{best}\t{margin}",
            switch(rules.simple_mode()),
            rules.capture().map_or("off", CaptureStyle::name),
            switch(rules.both_stores()),
            rules.last_stones().name(),
            self.stones,
            self.game.notation(),
        )
    }
}

/// Proves the promised margin with a new CPU. Returns the nodes that it took, and the pit.
fn cold_proof(
    root: &Root,
    PackedNode { rules, board }: PackedNode,
    margin: i32,
) -> (u64, Option<Pit>) {
    let mut cpu = Cpu::default().with_threads(NonZeroUsize::MIN);
    let mut bounds = Bounds::trivial(root.pot());
    let limit = Limit::none().for_nodes(HARD_NODES);
    let promised = root.share_for(margin);
    while bounds.least < promised && promised <= bounds.most && !limit.is_reached() {
        let need = root.share_for(margin.min(1)).max(bounds.least + 1);
        cpu.solver(rules).ask(Question::new(rules, board, need, Rigor::Proof), &mut bounds, &limit);
    }
    (limit.nodes(), bounds.turn.first().map(|&pit| root.pit(pit)))
}
