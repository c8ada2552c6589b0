//! What is said around the analysis board.

use mancala_tui::engine::Place;

use super::Analysis;
use crate::animation::{BoardView, Mark, Moves, Tone};
use crate::app::context::Context;
use crate::app::input::keys;
use crate::coach::{self, Line, Scores};
use crate::text::shortened;
use crate::words;

impl Analysis {
    /// Each pit's final margin for the mover, once the stones are at rest.
    fn scores(&self) -> Scores {
        if self.board.is_moving() { Scores::default() } else { self.search.scores }
    }

    pub fn view(&self, context: &Context) -> BoardView {
        if self.study.is_from_phone {
            return self.phone_view();
        }
        let mut view = context.choosing(&self.board);
        let sowings = self.board.game().sowings();
        let line = self
            .study
            .line_in_words(|it| view.names.written(it))
            .filter(|_| !self.board.is_moving());
        let said = view.lines.len().min(usize::from(!sowings.is_empty()));
        view.lines.splice(said..said, line.map(|line| (Tone::Plain, line)));
        view.lines.extend(self.about_the_line(context).filter(|_| !self.board.is_moving()));
        let (scores, Some(mover)) = (self.scores(), self.board.position().mover()) else {
            return view;
        };
        let scored =
            self.board.position().pits().filter_map(|pit| Some((pit, scores[pit.index()]?)));
        let Some(top) = scored.clone().map(|(_, score)| score).max_by_key(|it| it.margin) else {
            return view;
        };
        view.frame.margins = scored.clone().map(|(pit, it)| (Place::Pit(mover, pit), it)).collect();
        let best = scored.clone().filter(|(_, score)| score.margin == top.margin);
        view.frame.marks.extend(best.map(|(pit, _)| (Place::Pit(mover, pit), Mark::Best)));
        let is_proven = scored.clone().all(|(_, score)| score.proven);
        let others = self.search.other_lines.iter().filter_map(|pits| {
            let (line, margin) =
                (Line::new(self.board.game(), pits), scores[pits[0].index()]?.margin);
            let moves = shortened(&words::moves(&line.sowings, |it| view.names.written(it)), 60);
            Some((
                if is_proven { Tone::Quiet } else { Tone::Plain },
                format!("Or {}: {moves}", words::margin(margin)),
            ))
        });
        let others: Vec<_> = others.collect();
        let outlook = coach::outlook_of(view.names.name(mover), top);
        let after_best = view
            .lines
            .iter()
            .position(|(_, it)| it.starts_with("Best line"))
            .map_or(said, |it| it + 1);
        view.lines.splice(after_best..after_best, others);
        if is_proven {
            view.lines.insert(said, (Tone::Good, format!("{outlook}. These numbers are proven.")));
        } else {
            let depth = scored
                .filter(|(_, it)| !it.proven)
                .map(|(_, it)| it.depth)
                .min()
                .filter(|&it| it > 0);
            let depth = depth.map_or(String::new(), |it| format!(", depth {}", u32::from(it) + 1));
            view.banner = format!(
                "{outlook}. {}{depth}",
                if self.search.is_running { "Searching" } else { "Stopped" }
            );
        }
        view
    }

    pub fn moves(&self) -> Moves<'_> {
        let (sowings, played) = (self.line.sowings(), self.board.sowings_begun().len());
        if played == sowings.len() {
            return self.board.moves();
        }
        Moves {
            sowings,
            shown: sowings.len(),
            look_back: 0,
            current: Some(played.checked_sub(1).unwrap_or(sowings.len())),
        }
    }

    /// The comment on the last move, and which line this is.
    fn about_the_line(&self, context: &Context) -> impl Iterator<Item = (Tone, String)> + use<> {
        let (variations, played) = (self.study.variations(), self.study.moves());
        let (count, ahead) = (variations.lines.len(), &self.line.sowings()[played.len()..]);
        let mut place = (count > 1).then(|| {
            format!(
                "Line {} of {count}; {} shows the next.",
                self.study.line_index() + 1,
                context.label(keys::OTHER_LINE)
            )
        });
        if !ahead.is_empty() {
            let moves = shortened(&words::moves(ahead, |it| self.board.names.written(it)), 30);
            place = Some(format!(
                "{} {} goes on: {moves}",
                place.unwrap_or_default(),
                context.label(keys::REDO)
            ));
        }
        let comment =
            variations.comments.get(&played).map(|it| (Tone::Warning, format!("\"{it}\"")));
        place.map(|it| (Tone::Plain, it.trim_start().into())).into_iter().chain(comment)
    }

    /// One step of the best turn at a time, in the words of someone who looks at a phone.
    fn phone_view(&self) -> BoardView {
        const NTH: [&str; 9] =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
        let mut view = BoardView { is_upright: true, ..self.board.view() };
        let Some(mover) = self.board.position().mover().filter(|_| !self.board.is_moving()) else {
            return view;
        };
        match (self.study.steps(), self.study.best_turn().first()) {
            _ if mover != view.names.viewer => {
                view = BoardView { is_upright: true, ..self.board.view_for_choosing(false, "") };
                let ask = "Which pit did your friend sow? Type its number, or click it.";
                view.lines.push((Tone::Good, ask.into()));
            }
            (Some((done, all)), Some(&pit)) => {
                let nth = NTH[pit.index()];
                view.banner =
                    format!("Step {} of {all}: the {nth} pit from the top, left", done + 1);
                view.headline = Some(format!("PIT {pit}"));
                view.frame.marks =
                    [Mark::Cursor, Mark::Best].map(|it| (Place::Pit(mover, pit), it)).into();
                let outlook =
                    self.search.scores[pit.index()].map(|it| coach::outlook_of("This", it) + ".");
                view.lines = vec![(Tone::Plain, "Tap it on your phone, then press Enter.".into())];
                view.lines.extend(outlook.map(|it| (Tone::Quiet, it)));
            }
            _ => view.banner = "Looking for your best turn…".into(),
        }
        view
    }
}
