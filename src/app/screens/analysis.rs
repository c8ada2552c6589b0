//! The analysis board: what each pit is worth, with the person moving for both sides.

use mancala_tui::engine::{Game, Place};

use super::help::Paragraph;
use super::play::{Opponent, Play};
use super::settings::Panel;
use super::setup::Setup;
use super::{Controller, Next, Screen};
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::board::{Mark, Stage, Tabletop, Tone};
use crate::coach;
use crate::model::{Answer, Notebook, Question, Scores, Task};
use crate::words::Cast;

pub struct Analysis {
    tabletop: Tabletop,
    notebook: Notebook,
    search: Search,
}

struct Search {
    scores: Scores,
    is_running: bool,
    /// The cursor follows the best pit until the person moves it.
    has_cursor: bool,
    /// A move of the best line that was asked for before the line was known.
    wanted: Option<Action>,
}

impl Search {
    fn of(game: &Game) -> Self {
        let is_running = game.position().mover().is_some();
        Self { scores: Scores::default(), is_running, has_cursor: true, wanted: None }
    }
}

impl Analysis {
    /// Where the analysis of this game was left, if it was.
    pub fn of(game: &Game, context: &Context) -> Self {
        let kept = context.notebooks.iter().find(|it| it.origin.as_ref() == Some(game)).cloned();
        Self::resuming(kept.unwrap_or_else(|| Notebook::new(game.clone(), Some(game.clone()))))
    }

    pub fn resuming(notebook: Notebook) -> Self {
        let (search, tabletop) = (Search::of(&notebook.game), Tabletop::new(notebook.game.clone()));
        let mut analysis = Self { tabletop, notebook, search };
        analysis.aim_at_best();
        analysis
    }

    pub fn tabletop(&self) -> &Tabletop {
        &self.tabletop
    }

    /// Each pit's final margin for the mover, once the stones are at rest.
    fn scores(&self) -> Scores {
        if self.tabletop.is_moving() { Scores::default() } else { self.search.scores }
    }

    pub fn stage(&self, context: &Context) -> Stage {
        let previews = context.settings.display.preview;
        let mut stage = self.tabletop.stage_for_choosing(Cast::compass(), previews, context);
        let sowings = self.tabletop.game().sowings();
        let line = self.notebook.line_in_words().filter(|_| !self.tabletop.is_moving());
        let said = stage.lines.len().min(usize::from(!sowings.is_empty()));
        stage.lines.splice(said..said, line.map(|line| (Tone::Plain, line)));
        let (scores, Some(mover)) = (self.scores(), self.tabletop.position().mover()) else {
            return stage;
        };
        let scored =
            self.tabletop.position().pits().filter_map(|pit| Some((pit, scores[pit.index()]?)));
        let Some(top) = scored.clone().map(|(_, score)| score).max_by_key(|it| it.margin) else {
            return stage;
        };
        stage.scene.margins =
            scored.clone().map(|(pit, it)| (Place::Pit(mover, pit), it)).collect();
        let best = scored.clone().filter(|(_, score)| score.margin == top.margin);
        stage.scene.marks.extend(best.map(|(pit, _)| (Place::Pit(mover, pit), Mark::Best)));
        let is_proven = scored.clone().all(|(_, score)| score.proven);
        let state = match (is_proven, self.search.is_running) {
            (true, _) => "These numbers are proven.",
            (false, true) => "Searching: ~ marks an estimate.",
            (false, false) => "Stopped: ~ marks an estimate.",
        };
        let outlook = coach::outlook_of(stage.cast.name(mover), top);
        stage.lines.insert(said, (Tone::Good, format!("{outlook}. {state}")));
        stage
    }

    fn start_over(&mut self, game: Game) {
        self.notebook.record(game);
        *self = Self::resuming(self.notebook.clone());
    }

    /// Takes note of a move on the tabletop.
    fn moved(&mut self) {
        self.notebook.record(self.tabletop.game().clone());
        self.search = Search::of(&self.notebook.game);
        self.aim_at_best();
    }

    /// Plays the best turn, or one sowing of it.
    fn follow_line(&mut self, action: Action) {
        let mut turn = self.notebook.best_turn();
        if turn.is_empty() {
            (self.search.wanted, self.search.is_running) = (Some(action), true);
            return;
        }
        turn.truncate(if action == Action::PlayBest { turn.len() } else { 1 });
        self.tabletop.demonstrate(&turn);
        self.moved();
    }

    fn aim_at_best(&mut self) {
        let position = self.tabletop.position();
        let scored =
            position.pits().filter_map(|pit| Some((self.search.scores[pit.index()]?.margin, pit)));
        let best = self.notebook.best_turn().first().copied().or(scored.max().map(|(_, pit)| pit));
        if let (Some(side), Some(pit), true) = (position.mover(), best, self.search.has_cursor) {
            self.tabletop.act(Action::Point(Place::Pit(side, pit)), &Cast::compass());
        }
    }
}

impl Controller for Analysis {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let redo = if self.notebook.can_redo() { REDO } else { REDO_UNLISTED };
        let moves: &[Binding] = match self.tabletop.position().mover() {
            Some(_) => &[
                sow(self.tabletop.variant()),
                AIM,
                SOW_CHOSEN,
                NEXT_SOWING,
                PLAY_BEST,
                UNDO,
                redo,
                EDIT,
                RULES,
                PLAY_CPU,
                PLAY_FRIEND,
            ],
            None => &[UNDO, redo, EDIT, RULES],
        };
        let stop = self.search.is_running.then_some(STOP.minor());
        [moves, stop.as_slice(), &[SWITCH_MOVER.minor(), MOVE_LIST, SPEED, HELP, BACK, QUIT]]
            .concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        let game = self.tabletop.game();
        let (rules, position) = (game.rules(), *game.position());
        match (action, position.mover()) {
            (Action::Back, _) => {
                // One is kept for the set-up position, and one for the latest game.
                context
                    .notebooks
                    .retain(|it| it.origin.is_some() != self.notebook.origin.is_some());
                context.notebooks.push(self.notebook.clone());
                return Next::Close;
            }
            (Action::Settings, _) => {
                return Next::open(Screen::Settings(Panel::for_analysis(game.into(), context)));
            }
            (Action::SetRules(chosen), _) if chosen != game.into() => {
                let is_same_board = chosen.variant == position.variant();
                let start = if is_same_board { position } else { chosen.variant.start() };
                self.start_over(Game::new(chosen.switches, start))
            }
            (Action::Edit, _) => {
                return Next::swap(Screen::Setup(Setup::changing(self.notebook.clone())));
            }
            (Action::PlayCpu | Action::PlayFriend, Some(_)) => {
                let opponent =
                    if action == Action::PlayCpu { Opponent::Cpu } else { Opponent::Friend };
                let play = Play::starting_at(position, rules, opponent, context);
                return Next::open(Screen::Play(play));
            }
            (Action::Scroll(step), _) => self.tabletop.scroll_moves(step, context),
            (Action::Undo, _) if !self.notebook.undo() => {
                self.tabletop.remark("This is where the analysis began.")
            }
            (Action::Redo, _) if !self.notebook.redo() => {
                self.tabletop.remark("There is nothing to redo.")
            }
            (Action::Undo | Action::Redo, _) => *self = Self::resuming(self.notebook.clone()),
            (Action::SwitchMover, Some(side)) => {
                self.start_over(Game::new(rules, position.with_mover(!side)))
            }
            (Action::PlayBest | Action::Skip, Some(_)) => self.follow_line(action),
            (Action::StopThinking, _) => self.search.is_running = false,
            _ => {
                self.search.has_cursor = false;
                if self.tabletop.act(action, &Cast::compass()) {
                    self.moved();
                }
            }
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        let margins = "Beside each of the mover's pits: how far ahead the mover ends after \
            sowing it, if both then play their best. ~ marks an estimate.";
        let line = "Both sides' best moves, with a space between turns. The next one is marked.";
        vec![("Margins", margins.into()), ("Line", line.into())]
    }

    fn tabletop(&self) -> Option<&Tabletop> {
        Some(&self.tabletop)
    }

    fn tabletop_mut(&mut self) -> Option<&mut Tabletop> {
        Some(&mut self.tabletop)
    }

    fn paste(&mut self, text: &str) -> Next {
        let mut setup = Setup::changing(self.notebook.clone());
        setup.paste(text);
        Next::swap(Screen::Setup(setup))
    }

    fn task(&self) -> Option<Task> {
        self.search.is_running.then(|| Question::Study.about(&self.notebook.game))
    }

    fn receive(&mut self, answer: Answer) {
        match answer {
            Answer::Scores(scores) => {
                for (known, new) in self.search.scores.iter_mut().zip(scores) {
                    *known = known.filter(|score| score.proven).or(new).or(*known);
                }
            }
            Answer::Line(solution) => {
                self.notebook.learn(&solution);
                self.search.wanted.take().into_iter().for_each(|action| self.follow_line(action));
            }
            Answer::Done => self.search.is_running = false,
            _ => {}
        }
        self.aim_at_best();
    }
}
