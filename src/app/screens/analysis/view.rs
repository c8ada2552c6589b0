//! What is said around the analysis board.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Pit, Place, Side};

use super::Analysis;
use crate::animation::Mark;
use crate::app::context::Context;
use crate::app::input::keys;
use crate::board::{BoardView, Role};
use crate::coach;
use crate::study::Following;
use crate::study::openings::NextMove;
use crate::text::shortened;
use crate::words::{self, Names};

/// The columns that a line may take after its first turn.
const LONGEST_LINE: usize = 56;

impl Analysis {
    /// Each pit's final margin for the mover, as far as it is known.
    fn scores(&self) -> Vec<(Pit, Score)> {
        let pits = self.board.position().pits();
        pits.filter_map(|pit| Some((pit, self.search.score(pit)?))).collect()
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let mut view = context.choosing(&self.board);
        if self.board.is_moving() {
            return view;
        }
        if context.disk.bars_help_with(self.study().game()) {
            view.say(Role::Warning, words::NO_HELP_YET);
            return view;
        }
        if let Some(mover) = self.board.position().mover() {
            self.show_scores(mover, &mut view, context);
        }
        if let Some(line) = self.study().best_line() {
            view.say(Role::Line, best_line_in_words(&line, &view.names));
        }
        let role = if self.is_proven() { Role::Aside } else { Role::Note };
        for line in self.other_lines(&view.names) {
            view.say(role, line);
        }
        view
    }

    pub(super) fn is_proven(&self) -> bool {
        self.scores().iter().all(|(_, score)| score.proven)
    }

    /// Marks the pits. The outlook is said if it is proved, and else goes in the banner.
    fn show_scores(&self, mover: Side, view: &mut BoardView, context: &Context) {
        let scores = self.scores();
        let Some(top) = scores.iter().map(|&(_, score)| score).max_by_key(|score| score.margin)
        else {
            return;
        };
        for &(pit, score) in &scores {
            view.frame.margins.push((Place::Pit(mover, pit), score));
            if score.margin == top.margin {
                view.frame.marks.push((Place::Pit(mover, pit), Mark::Best));
            }
        }
        let outlook = coach::outlook_of(view.names.name(mover), top);
        if self.is_proven() {
            return view.say(Role::Standing, format!("{outlook} (proved)."));
        }
        let state = if self.search.is_running { "Searching" } else { "Stopped" };
        view.banner = match coach::depth(&self.search.scores) {
            Some(depth) => format!("{outlook}. {state}, depth {depth}"),
            None => format!("{outlook}. {state}"),
        };
        if !self.search.is_running {
            view.banner += &format!(": {} for more", context.label(keys::THINK_ON));
        }
    }

    fn other_lines(&self, names: &Names) -> Vec<String> {
        let in_words = |pits: &Vec<Pit>| {
            let margin = words::score_briefly(self.search.score(pits[0])?);
            let line = coach::sown(self.board.game(), pits);
            let moves = words::moves(&line, |sowing| names.written(sowing));
            Some(format!("Or {margin}: {}", shortened(&moves, 60)))
        };
        self.search.other_lines.iter().filter_map(in_words).collect()
    }

    /// `None` until the past games have been read.
    pub fn next_moves(&self, context: &Context) -> Option<Vec<NextMove>> {
        let game = self.study().game();
        let next = self.openings.as_ref()?.after(game, &self.player);
        Some(if context.disk.bars_help_with(game) { Vec::new() } else { next })
    }

    pub fn openings_title(&self) -> String {
        match &*self.player {
            "" => "Played next".into(),
            player => format!("In {player}'s games"),
        }
    }

    pub fn no_openings(&self) -> String {
        self.openings
            .as_ref()
            .map_or("Reading your past games…".into(), |it| it.why_none(&self.player))
    }

    /// What the tree and the openings would show, for a window that has no room for them.
    pub fn say_panel(&self, view: &mut BoardView, context: &Context) {
        let study = self.study();
        if let (place, count @ 2..) = study.line_number() {
            let key = context.label(keys::OTHER_LINE);
            view.say(Role::Aside, format!("Line {} of {count}; {key} shows the next.", place + 1));
        }
        if let Some(annotation) = words::annotation(study.annotation()) {
            view.say(Role::Aside, annotation);
        }
        if self.shows_openings {
            let counted = |next: &NextMove| {
                let sowing = study.game().preview(next.pit).ok()?;
                Some(format!("{} ×{}", self.board.names.written(&sowing), next.results.games))
            };
            let text = match self.next_moves(context).as_deref() {
                Some(next @ [_, ..]) => Vec::from_iter(next.iter().filter_map(counted)).join(", "),
                _ => self.no_openings(),
            };
            view.say(Role::Note, format!("{}: {text}", self.openings_title()));
        }
    }
}

/// "Best line, 2 of 3: 6-▸5◂-1 4 2-3". It starts with the whole of the mover's turn.
fn best_line_in_words(line: &Following, names: &Names) -> String {
    let length = line.turn().len();
    let mut text = String::new();
    for (index, sowing) in line.sowings.iter().enumerate() {
        if index >= length && text.len() >= LONGEST_LINE {
            text.push('…');
            break;
        }
        let name = names.written(sowing);
        text += &if index == line.done { format!("▸{name}◂") } else { name };
        text.push(if sowing.goes_again() { '-' } else { ' ' });
    }
    let place = if length > 1 { format!(", {} of {length}", line.done + 1) } else { String::new() };
    format!("Best line{place}: {}", text.trim_end())
}
