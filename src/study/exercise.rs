//! A start, a goal and a defence. A lesson, a puzzle and a second try are each one of these.

use mancala_tui::cpu::goal::Goal;
use mancala_tui::cpu::ideas::Moment;
use mancala_tui::engine::{Game, Pit, Side};

use super::lesson::Lesson;
use super::puzzle::Puzzle;
use crate::animation::Occasion;
use crate::board::{Choice, GameBoard};
use crate::coach::{self, Answer, Request, Scores, Task, Trial};
use crate::game::{MoveTree, over_half, pits_of};
use crate::words::Names;

pub enum Phase {
    Open,
    /// A move has left the plan.
    Judging,
    /// The verdict, which is true for a right move, waits for the stones.
    Judged(bool, Trial),
    /// The wrong move is at this place in the game, and the board goes on to refute it.
    Missed(usize, Trial),
    Met,
}

pub struct Exercise {
    pub board: GameBoard,
    pub start: Game,
    pub side: Side,
    pub phase: Phase,
    /// How often a hint was asked for at this move.
    pub hints: u8,
    /// Once a puzzle is solved, the line of the first pit that tempts most.
    pub tempting: Option<Vec<Pit>>,
    /// Why the right move beats the one that missed, or the one that tempts.
    pub moment: Option<Moment>,
    /// Of the first moves, if the goal is the best move.
    pub scores: Scores,
    are_scores_final: bool,
    goal: Goal,
    /// Through how many turns of both sides a margin must be kept.
    turns: usize,
    /// Whether the plan is proved to start with the only right move.
    is_proved: bool,
    /// Both sides' moves from the start, as far as they are known to meet the goal.
    plan: Vec<Pit>,
}

impl Exercise {
    pub fn lesson(lesson: &Lesson) -> Self {
        let start = lesson.game();
        let names = Names::you_against("Rival", "the rival", Side::South, lesson.rules.variant());
        let plan = pits_of(lesson.goal.played_out(&start).sowings());
        Self::new(start, names, lesson.goal, plan)
    }

    pub fn puzzle(Puzzle { solution, goal, .. }: &Puzzle, is_proved: bool) -> Self {
        let names = Names::against_cpu(solution.sowings()[0].side, solution.start().variant());
        let plan = pits_of(solution.sowings());
        let turns = solution.turns().count();
        Self { is_proved, turns, ..Self::new(solution.up_to(0), names, *goal, plan) }
    }

    pub fn best_move(start: Game, names: Names) -> Self {
        Self::new(start, names, Goal::Best, Vec::new())
    }

    fn new(start: Game, names: Names, goal: Goal, plan: Vec<Pit>) -> Self {
        Self {
            side: start.position().mover().expect("an exercise starts with a move"),
            board: GameBoard::new(start.clone(), names),
            start,
            phase: Phase::Open,
            hints: 0,
            tempting: None,
            moment: None,
            scores: Scores::default(),
            are_scores_final: false,
            goal,
            plan,
            turns: 1,
            is_proved: false,
        }
    }

    /// How many moves have been made since the start.
    pub fn played(&self) -> usize {
        self.board.game().sowings().len() - self.start.sowings().len()
    }

    /// Why the known right moves beat these others, from that place in the game.
    fn moment_against(&self, at: usize, others: &[Pit]) -> Option<Moment> {
        let right = self.plan.get(at - self.start.sowings().len()..)?;
        let before = self.board.game().up_to(at);
        let turn = |pits| pits_of(coach::first_turn(&coach::sown(&before, pits)));
        Moment::between(&before, &turn(right), &turn(others))
    }

    pub fn right_pit(&self) -> Option<Pit> {
        self.plan.get(self.played()).copied()
    }

    /// How far a first move falls short of the best, if the goal is the best move.
    pub fn loss(&self, pit: Pit) -> Option<i32> {
        let scores = &self.scores;
        Some(scores.iter().flatten().map(|it| it.margin).max()? - scores[pit.index()]?.margin)
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.phase, Phase::Open)
            && self.board.position().mover() == Some(self.side)
            && !self.is_complete()
    }

    pub fn is_complete(&self) -> bool {
        let has_won = self.is_proved
            && !self.goal.is_countable()
            && over_half(self.board.position()) == Some(self.side);
        self.played() > 0 && (self.played() >= self.plan.len() || has_won)
    }

    pub fn choose(&mut self, choice: Choice) {
        if !self.awaits_move() {
            return;
        }
        let expected = self.right_pit();
        let Some(pit) = self.board.choose(choice) else { return };
        self.hints = 0;
        if Some(pit) != expected {
            self.phase = Phase::Judging;
            self.judge();
        }
    }

    /// Takes back the wrong move, or else the last one of the solver's.
    pub fn undo(&mut self) {
        let sowings = self.board.game().sowings();
        let first = self.start.sowings().len();
        let at = match self.phase {
            Phase::Missed(at, _) => at,
            Phase::Judging | Phase::Judged(..) => return,
            _ => sowings.iter().rposition(|it| it.side == self.side).unwrap_or(0).max(first),
        };
        self.board.rewind(at);
        self.phase = Phase::Open;
        self.hints = 0;
    }

    /// Judges the last move by the scores, if the goal is the best move and they have come.
    fn judge(&mut self) {
        if let (Phase::Judging, Some(last)) = (&self.phase, self.board.game().sowings().last())
            && self.are_scores_final
        {
            let trial = Trial { line: vec![last.pit], ..Trial::default() };
            self.phase = Phase::Judged(self.loss(last.pit) == Some(0), trial);
        }
    }

    /// Whether there is a verdict to give, or a defence to play.
    pub fn has_a_step_to_take(&self) -> bool {
        match self.phase {
            Phase::Judged(..) => true,
            Phase::Open => !self.awaits_move(),
            Phase::Judging | Phase::Missed(..) | Phase::Met => false,
        }
    }

    pub fn step(&mut self) {
        match &self.phase {
            Phase::Judged(true, trial) => {
                self.plan.splice(self.played() - 1.., trial.line.clone());
                self.phase = Phase::Open;
            }
            Phase::Judged(false, trial) => {
                let at = self.board.game().sowings().len() - 1;
                self.moment = self.moment_against(at, &trial.line);
                self.board.demonstrate(&trial.line[1..]);
                self.phase = Phase::Missed(at, trial.clone());
            }
            Phase::Open if self.is_complete() => {
                self.board.celebrate(Occasion::Solved, self.side);
                self.moment = None;
                self.phase = Phase::Met;
            }
            Phase::Open if !self.awaits_move() => {
                self.board.demonstrate(&[self.plan[self.played()]]);
            }
            _ => {}
        }
    }

    /// The solution and the line that tempts, with the cursor at the start of both.
    pub fn tree(&self) -> MoveTree {
        let mut tree = MoveTree::of(&self.start);
        tree.add_line(&self.plan);
        tree.add_line(self.tempting.as_deref().unwrap_or_default());
        tree
    }

    pub fn task(&self) -> Option<Task> {
        let game = self.board.game();
        self.board.hint_task().or_else(|| match (&self.goal, &self.phase) {
            (Goal::Best, _) if !self.are_scores_final => Some(Request::Scores.about(&self.start)),
            (_, Phase::Judging) => self.trial(game),
            (_, Phase::Met) if self.tempting.is_none() => {
                let mut game = self.start.clone();
                let others = game.position().legal_pits().filter(|&pit| pit != self.plan[0]);
                let greediest = others
                    .flat_map(|pit| game.preview(pit))
                    .max_by_key(|it| (it.after.store(self.side), it.goes_again()))?;
                game.play(greediest.pit).ok()?;
                self.trial(&game)
            }
            _ => None,
        })
    }

    /// What the CPU must say about a game's last move, if the goal needs it.
    fn trial(&self, game: &Game) -> Option<Task> {
        match self.goal {
            Goal::Best => None,
            // A refutation needs the answer to the move, even where the solution ends before it.
            Goal::Margin(_) => {
                let turns = 1 + self.turns.saturating_sub(game.turns().count()).max(1);
                Some(Request::Trial { turns }.about(game))
            }
            goal => Some(Request::Attempt(goal).about(game)),
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        let is_first_move = self.played() == 1;
        match (answer, self.goal) {
            (Answer::Advice(advice), _) => self.board.give_hint(*advice),
            (Answer::Scores(new), _) => self.scores = new,
            (Answer::Done, _) => self.are_scores_final = true,
            (Answer::Trial(trial), _) if matches!(self.phase, Phase::Met) => {
                self.moment = self.moment_against(self.start.sowings().len(), &trial.line);
                self.tempting = Some(trial.line);
            }
            (Answer::Trial(trial), goal) if goal.is_countable() => {
                self.phase = Phase::Judged(trial.margin >= 0, trial)
            }
            (Answer::Trial(trial), Goal::Margin(floor)) => {
                // The trial may be an estimate, which does not overrule a proof.
                let is_right = trial.margin >= floor && !(self.is_proved && is_first_move);
                self.phase = Phase::Judged(is_right, trial);
            }
            _ => {}
        }
        self.judge();
    }
}
