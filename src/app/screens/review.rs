//! A game move by move, with the CPU's grades as they come.

use mancala_tui::cpu::Grade;
use mancala_tui::engine::{Game, Pit, Place, Side, Sowing};

use super::help::Paragraph;
use super::{Analysis, Controller, Next, Retry, Screen};
use crate::app::grading::{self, Verdict};
use crate::app::keys::{self, Binding};
use crate::app::tabletop::{Mark, Stage, Tabletop, Tone};
use crate::app::words::Cast;
use crate::app::{Action, Context, coach};
use crate::storage::{Players, SavedGame, Seat};
use crate::task::{Answer, Task};
use crate::text::capitalized;

pub struct Review {
    game: Game,
    players: Players,
    /// The game up to the move under review, which it has yet to play.
    tabletop: Tabletop,
    grades: Vec<Option<Grade>>,
    /// Whether the CPU has ended its grading, or been stopped.
    is_finished: bool,
    is_playing: bool,
}

impl Review {
    pub fn of(saved: &SavedGame) -> Self {
        let game = saved.game();
        Self {
            tabletop: Tabletop::new(Game::new(game.rules(), *game.start())),
            players: saved.players.clone(),
            grades: vec![None; game.sowings().len()],
            game,
            is_finished: false,
            is_playing: false,
        }
    }

    pub fn replaying(saved: &SavedGame) -> Self {
        Self { is_playing: true, ..Self::of(saved) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn grades(&self) -> &[Option<Grade>] {
        &self.grades
    }

    pub fn cast(&self) -> Cast {
        Cast::of(&self.players)
    }

    /// The index of the move under review. At the end, the number of moves.
    pub fn at(&self) -> usize {
        self.played() - usize::from(self.tabletop.is_moving())
    }

    /// The share of moves that are proved, while the CPU is still at work.
    pub fn progress(&self) -> Option<f32> {
        let proven = self.grades.iter().flatten().filter(|grade| grade.proven).count();
        (!self.is_finished).then(|| proven as f32 / self.grades.len().max(1) as f32)
    }

    /// South's final margin with best play, before each move and after the last.
    pub fn margins(&self) -> Vec<Option<i32>> {
        let for_south = |grade: &Grade, margin: i32| match grade.side {
            Side::South => margin,
            Side::North => -margin,
        };
        let before = |grade: &Grade| for_south(grade, grading::margins(grade).0);
        let after = |grade: &Grade| for_south(grade, grading::margins(grade).1);
        let last = self.grades.last().and_then(|grade| grade.as_ref().map(after));
        self.grades.iter().map(|grade| grade.as_ref().map(before)).chain([last]).collect()
    }

    pub fn summaries(&self) -> [Vec<String>; 2] {
        let grades = self.grades.iter().enumerate();
        let grades: Vec<_> = grades.filter_map(|(at, grade)| Some((at, grade.as_ref()?))).collect();
        Side::ALL.map(|side| grading::summary(&grades, side, &self.cast()))
    }

    pub fn stage(&self) -> Stage {
        let mut stage = self.tabletop.stage(self.cast());
        let Some(sowing) = self.game.sowings().get(self.at()) else { return stage };
        let number = format!("Move {} of {}", self.at() + 1, self.grades.len());
        let deed = format!("{} sowed pit {}", stage.cast.noun(sowing.side), sowing.pit);
        stage.banner = format!("{number}: {deed}");
        stage.lines = self.judgement(sowing, &stage.cast);
        stage
            .lines
            .extend(self.tabletop.last_remark().map(|remark| (Tone::Warning, remark.into())));
        if !self.tabletop.is_moving() {
            let place = |pit| Place::Pit(sowing.side, pit);
            let better = self.grade().filter(|grade| grade.loss > 0);
            stage.scene.marks = vec![(place(sowing.pit), Mark::Played)];
            stage.scene.marks.extend(better.map(|grade| (place(grade.solution.best), Mark::Best)));
        }
        stage
    }

    fn judgement(&self, sowing: &Sowing, cast: &Cast) -> Vec<(Tone, String)> {
        let Some(grade) = self.grade() else {
            let note = if self.is_finished { "Not graded." } else { "Grading…" };
            return vec![(Tone::Quiet, note.into())];
        };
        let doubt = if grade.proven { "" } else { " (unproven)" };
        let verdict = Verdict::of(grade);
        if verdict == Verdict::Best {
            let outlook = capitalized(&coach::outlook(grade.solution.score));
            return vec![(Tone::Good, format!("Best move{doubt}. {outlook}."))];
        }
        let (name, damage) = (capitalized(verdict.name()), grading::damage(grade));
        vec![
            (Tone::Warning, format!("{name}{doubt}: {damage}.")),
            (Tone::Good, grading::better_move(self.game.rules(), sowing, grade, cast)),
        ]
    }

    fn played(&self) -> usize {
        self.tabletop.game().sowings().len()
    }

    fn grade(&self) -> Option<&Grade> {
        self.grades.get(self.at())?.as_ref()
    }

    fn go_to(&mut self, at: usize) {
        let (played, at) = (self.played(), at.min(self.grades.len()));
        if at <= played {
            self.tabletop.rewind(at);
        } else {
            let pits: Vec<Pit> = self.game.sowings()[played..at].iter().map(|it| it.pit).collect();
            self.tabletop.demonstrate(&pits);
        }
    }

    fn jump_to(&mut self, at: usize) {
        self.go_to(at);
        self.tabletop.finish();
    }

    fn jump_to_mistake(&mut self, step: isize) {
        // There is little to learn from the CPU's errors, unless they changed the result.
        let matters = |grade: &Grade| match self.players.seat(grade.side) {
            Seat::Cpu(_) => Verdict::of(grade) == Verdict::Blunder,
            Seat::Person => grade.loss > 0,
        };
        let is_mistake = |at: &usize| self.grades[*at].as_ref().is_some_and(matters);
        let found = if step < 0 {
            (0..self.at()).rfind(is_mistake)
        } else {
            (self.at() + 1..self.grades.len()).find(is_mistake)
        };
        match found {
            Some(at) => self.jump_to(at),
            None if !self.is_finished => self.tabletop.remark("None found so far. Still grading…"),
            None if step < 0 => self.tabletop.remark("There is no earlier mistake."),
            None => self.tabletop.remark("There is no later mistake."),
        }
    }
}

impl Controller for Review {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let autoplay = if self.is_playing { PAUSE } else { AUTOPLAY };
        let retry = (self.at() < self.grades.len()).then_some(RETRY);
        let stop = (!self.is_finished).then_some(STOP);
        let always = [STEP, JUMP, MISTAKE].into_iter();
        let rest = [ANALYZE, SPEED, HELP, BACK, QUIT];
        always.chain(retry).chain([autoplay]).chain(stop).chain(rest).collect()
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        if matches!(action, Action::Point(_)) {
            return Next::Stay;
        }
        self.is_playing = action == Action::Replay && !self.is_playing;
        match action {
            Action::Back => return Next::Close,
            Action::Replay if self.is_playing && self.at() == self.grades.len() => self.go_to(0),
            Action::Sideways(1) => self.go_to(self.at() + 1),
            Action::Sideways(step) => self.jump_to(self.at().saturating_add_signed(step)),
            Action::Open(at) => self.jump_to(at),
            Action::Mistake(step) => self.jump_to_mistake(step),
            Action::StopThinking => self.is_finished = true,
            Action::Retry if self.at() < self.grades.len() => {
                let played = self.game.sowings()[self.at()].pit;
                let retry = Retry::of(self.tabletop.game().clone(), played, self.cast());
                return Next::open(Screen::Retry(retry));
            }
            Action::Analyze => {
                let analysis = Analysis::of(self.tabletop.game().clone());
                return Next::open(Screen::Analysis(analysis));
            }
            _ => {}
        }
        Next::Stay
    }

    fn notes(&self) -> Vec<Paragraph> {
        let chart = "Who wins from each move with best play, and by what margin.";
        vec![("Chart", chart.into()), ("Grades", grading::scale())]
    }

    fn tabletop(&self) -> Option<&Tabletop> {
        Some(&self.tabletop)
    }

    fn tabletop_mut(&mut self) -> Option<&mut Tabletop> {
        Some(&mut self.tabletop)
    }

    fn proceed(&mut self, context: &mut Context) {
        if self.is_playing && !self.tabletop.is_moving() {
            // Without animation a replay has nothing to watch, so it goes a move at a time.
            let has_animation = context.settings.display.speed.rate().is_some();
            self.go_to(self.at() + 1);
            self.is_playing = has_animation && self.played() < self.grades.len();
        }
    }

    fn task(&self) -> Option<Task> {
        (!self.is_finished).then(|| Task::Review(self.game.clone()))
    }

    fn receive(&mut self, answer: Answer) {
        match answer {
            // A search that starts over must not replace a proof with an estimate.
            Answer::Grade(at, grade) if !self.grades[at].as_ref().is_some_and(|old| old.proven) => {
                self.grades[at] = Some(grade);
            }
            Answer::Done => self.is_finished = true,
            _ => {}
        }
    }
}
