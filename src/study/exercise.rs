//! A start, a goal and a defence. A lesson, a puzzle and a second try are each one of these.

use std::time::Duration;

use mancala_tui::cpu::goal;
use mancala_tui::cpu::ideas::Reason;
use mancala_tui::engine::{Game, Pit, Side};

use super::lesson::{Lesson, LessonGoal};
use super::puzzle::Puzzle;
use crate::animation::Occasion;
use crate::board::{Choice, GameBoard};
use crate::coach::{self, Answer, Request, Scores, Task, Trial};
use crate::game::{MoveTree, over_half, pits_of};
use crate::words::Names;

const SCORING_TIME: Duration = Duration::from_secs(6);

enum Goal {
    /// Something to do in one turn.
    Turn(LessonGoal),
    /// To keep a final margin through as many turns as the solution has.
    Margin {
        floor: i32,
        turns: usize,
        /// Whether the solution is proved to be the only way to a win or a draw.
        is_proved: bool,
    },
    /// What a short search can prove.
    Short(goal::Goal),
    /// One move that no other beats.
    Best { scores: Scores, are_final: bool },
}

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
    pub reason: Option<Reason>,
    goal: Goal,
    /// Both sides' moves from the start, as far as they are known to meet the goal.
    plan: Vec<Pit>,
}

impl Exercise {
    pub fn lesson(lesson: &Lesson) -> Self {
        let start = lesson.game();
        let names = Names::you_against("Rival", "the rival", Side::South, lesson.rules.variant());
        let plan = lesson.goal.solution(&start).expect("a test meets every goal");
        let goal = match lesson.goal {
            LessonGoal::Puzzle(goal) => Goal::Short(goal),
            goal => Goal::Turn(goal),
        };
        Self::new(start, names, goal, plan)
    }

    pub fn puzzle(Puzzle { solution, floor, goal, .. }: &Puzzle, is_proved: bool) -> Self {
        let start = Game::new(solution.rules(), *solution.start());
        let names = Names::against_cpu(solution.sowings()[0].side, start.start().variant());
        let margin = Goal::Margin { floor: *floor, turns: solution.turns().count(), is_proved };
        let goal = goal.map_or(margin, Goal::Short);
        Self::new(start, names, goal, pits_of(solution.sowings()))
    }

    pub fn best_move(start: Game, names: Names) -> Self {
        let goal = Goal::Best { scores: Scores::default(), are_final: false };
        Self::new(start, names, goal, Vec::new())
    }

    fn new(start: Game, names: Names, goal: Goal, plan: Vec<Pit>) -> Self {
        let side = start.position().mover().expect("an exercise starts with a move");
        let board = GameBoard::new(start.clone(), names);
        let phase = Phase::Open;
        Self { board, start, side, phase, hints: 0, tempting: None, reason: None, goal, plan }
    }

    /// How many moves have been made since the start.
    pub fn played(&self) -> usize {
        self.board.game().sowings().len() - self.start.sowings().len()
    }

    /// Why the known right moves beat these others, from that place in the game.
    fn reason_against(&self, at: usize, others: &[Pit]) -> Option<Reason> {
        let right = self.plan.get(at - self.start.sowings().len()..)?;
        let before = self.board.game().up_to(at);
        let lead = |pits| Some(coach::sown(&before, pits).last()?.after.margin(self.side));
        coach::reason(&before, right, others, lead(right)? - lead(others)?)
    }

    pub fn right_pit(&self) -> Option<Pit> {
        self.plan.get(self.played()).copied()
    }

    /// How far a first move falls short of the best, if the goal is the best move.
    pub fn loss(&self, pit: Pit) -> Option<i32> {
        let Goal::Best { scores, .. } = &self.goal else { return None };
        Some(scores.iter().flatten().map(|it| it.margin).max()? - scores[pit.index()]?.margin)
    }

    pub fn scores(&self) -> Scores {
        if let Goal::Best { scores, .. } = self.goal { scores } else { Scores::default() }
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.phase, Phase::Open)
            && self.board.position().mover() == Some(self.side)
            && !self.is_complete()
    }

    pub fn is_complete(&self) -> bool {
        let has_won = matches!(self.goal, Goal::Margin { is_proved: true, .. })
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

    /// Judges the last move, unless that must wait for the CPU.
    fn judge(&mut self) {
        let game = self.board.game();
        let (Phase::Judging, Some(last)) = (&self.phase, game.sowings().last()) else { return };
        let (is_right, sequel) = match self.goal {
            Goal::Turn(goal) => match goal.solution(game) {
                Some(rest) => (true, rest),
                None => (false, Vec::from_iter(goal.refutation(game))),
            },
            Goal::Best { are_final: true, .. } => (self.loss(last.pit) == Some(0), Vec::new()),
            _ => return,
        };
        let line = [vec![last.pit], sequel].concat();
        self.phase = Phase::Judged(is_right, Trial { line, ..Trial::default() });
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
                self.reason = self.reason_against(at, &trial.line);
                self.board.demonstrate(&trial.line[1..]);
                self.phase = Phase::Missed(at, trial.clone());
            }
            Phase::Open if self.is_complete() => {
                self.board.celebrate(Occasion::Solved, self.side);
                self.reason = None;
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
            (Goal::Best { are_final: false, .. }, _) => {
                Some(Request::Scores(SCORING_TIME).about(&self.start))
            }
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
            Goal::Short(goal) => Some(Request::Attempt(goal).about(game)),
            // A refutation needs the answer to the move, even where the solution ends before it.
            Goal::Margin { turns, .. } => Some(
                Request::Trial { turns: 1 + turns.saturating_sub(game.turns().count()).max(1) }
                    .about(game),
            ),
            Goal::Turn(_) | Goal::Best { .. } => None,
        }
    }

    pub fn receive(&mut self, answer: Answer) {
        let is_first_move = self.played() == 1;
        match (answer, &mut self.goal) {
            (Answer::Advice(advice), _) => self.board.give_hint(*advice),
            (Answer::Scores(new), Goal::Best { scores, .. }) => *scores = new,
            (Answer::Done, Goal::Best { are_final, .. }) => *are_final = true,
            (Answer::Trial(trial), _) if matches!(self.phase, Phase::Met) => {
                self.reason = self.reason_against(self.start.sowings().len(), &trial.line);
                self.tempting = Some(trial.line);
            }
            (Answer::Trial(trial), Goal::Short(_)) => {
                self.phase = Phase::Judged(trial.margin >= 0, trial)
            }
            (Answer::Trial(trial), Goal::Margin { floor, is_proved, .. }) => {
                // The trial may be an estimate, which does not overrule a proof.
                let is_right = trial.margin >= *floor && !(*is_proved && is_first_move);
                self.phase = Phase::Judged(is_right, trial);
            }
            _ => {}
        }
        self.judge();
    }
}
