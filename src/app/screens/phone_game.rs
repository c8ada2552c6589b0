//! Following a game on a phone. Each Enter is one step of the best turn, and only a pit that is
//! named is the friend's move, so that this board and the phone's stay the same.

use mancala_tui::cpu::Score;
use mancala_tui::engine::{Game, Pit, Place, Side};

use super::controller::Controller;
use super::route::{Draft, Next, Route};
use crate::animation::Mark;
use crate::app::context::Context;
use crate::app::copied_game::CopiedGame;
use crate::app::events::Effect;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, SetupAction, StudyAction, TreeAction};
use crate::board::{BoardView, Choice, GameBoard, Role};
use crate::coach::{self, Answer, Request, Task};
use crate::game::{Paragraph, pits_of};
use crate::records;
use crate::words::{self, PHONE_HELP};

const NTH: [&str; Pit::MOST] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

pub struct PhoneGame {
    pub copy: CopiedGame,
    board: GameBoard,
    /// A turn never changes once it is shown, since the player may be tapping it that moment.
    turn: Option<BestTurn>,
}

struct BestTurn {
    /// The game up to it.
    before: Game,
    pits: Vec<Pit>,
    score: Score,
}

impl PhoneGame {
    pub fn new(copy: CopiedGame) -> Self {
        let board = GameBoard::new(copy.game().clone(), copy.names());
        Self { copy, board, turn: None }
    }

    fn is_own_turn(&self) -> bool {
        self.board.position().mover() == Some(Side::South)
    }

    /// The best turn and how many of its steps are done, while the board is in the midst of it.
    fn place_in_turn(&self) -> Option<(&BestTurn, usize)> {
        let turn = self.turn.as_ref()?;
        let game = self.board.game();
        let is_same_game = game.starts_as(&turn.before);
        let done = pits_of(game.sowings().strip_prefix(turn.before.sowings())?);
        let is_on_it = is_same_game && turn.pits.starts_with(&done) && done.len() < turn.pits.len();
        is_on_it.then_some((turn, done.len()))
    }

    fn play_steps(&mut self, most: usize) {
        let Some((turn, done)) = self.place_in_turn() else {
            let why = if self.is_own_turn() {
                "Wait for the step."
            } else {
                "Type the number of their pit."
            };
            return self.board.remark(why);
        };
        let steps = Vec::from_iter(turn.pits[done..].iter().copied().take(most));
        self.board.demonstrate(&steps);
        if steps.len() > 1 {
            // The stones would lag minutes behind the question that follows.
            self.board.finish();
        }
        self.copy.play_to(self.board.game());
    }

    /// Undoes so many changes, or redoes them if the number is positive.
    fn walk(&mut self, steps: isize) {
        let step = if steps < 0 { CopiedGame::undo } else { CopiedGame::redo };
        let taken = (0..steps.unsigned_abs()).take_while(|_| step(&mut self.copy)).count();
        self.show_copy();
        if taken == 0 {
            let what = if steps < 0 { "undo" } else { "redo" };
            self.board.remark(format!("There is nothing to {what}."));
        }
    }

    fn switch_mover(&mut self) {
        let position = self.board.position();
        if let Some(side) = position.mover() {
            self.copy.start_from(self.board.game().ruleset().game(position.with_mover(!side)));
            self.show_copy();
        }
    }

    fn show_copy(&mut self) {
        self.board = GameBoard::new(self.copy.game().clone(), self.copy.names());
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let mut view = self.board.view();
        view.is_upright = true;
        let friend = view.names.noun(Side::North).to_owned();
        match (self.board.position().mover(), self.place_in_turn()) {
            (None, _) => {}
            (Some(Side::North), _) => {
                view.banner = format!("Which pit did {friend} sow?");
                let ask =
                    "Type its number, counting from the top of the right column, or click it.";
                if self.board.last_remark().is_none() {
                    view.say(Role::Advice, ask);
                }
            }
            (_, Some((turn, done))) => self.show_step(turn, done, &mut view, context),
            (_, None) if context.disk.bars_help_with(self.board.game()) => {
                view.say(Role::Warning, words::NO_HELP_YET);
            }
            (_, None) => view.banner = "Looking for your best turn…".into(),
        }
        view
    }

    /// The next step shows at once, even while the last one's stones are still moving.
    fn show_step(&self, turn: &BestTurn, done: usize, view: &mut BoardView, context: &Context) {
        let pit = turn.pits[done];
        let step = format!("Step {} of {}", done + 1, turn.pits.len());
        view.banner = format!("{step}: the {} pit from the top, left", NTH[pit.index()]);
        view.headline = Some(format!("PIT {pit}"));
        if !self.board.is_moving() {
            view.frame.marks =
                [Mark::Cursor, Mark::Best].map(|it| (Place::Pit(Side::South, pit), it)).into();
        }
        let written =
            |(at, pit)| if at == done { format!("▸{pit}◂") } else { format!("{pit}") };
        let whole = Vec::from_iter(turn.pits.iter().enumerate().map(written)).join(" ");
        let enter = context.label(keys::PLAY_STEP);
        view.hush();
        view.say(Role::Answer, format!("Your turn: {whole}"));
        view.say(Role::Note, format!("Tap it on your phone, then press {enter}."));
        view.say(Role::Aside, coach::outlook_of("This turn", turn.score) + ".");
    }
}

impl Controller for PhoneGame {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        let sow = sow(self.board.variant());
        let moves = match self.board.position().mover() {
            Some(Side::South) => vec![PLAY_STEP, sow.unlisted(), PLAY_BEST.unlisted()],
            Some(Side::North) => {
                vec![sow.saying("their pit", "your friend's pit"), PLAY_STEP.unlisted()]
            }
            None => Vec::new(),
        };
        let others = [REDO, PHONE, SWITCH_MOVER, JUMP_IN_TREE, COPY_POSITION, COPY_GAME];
        let others = others.map(Binding::unlisted);
        [&moves[..], &[UNDO, CORRECT], &others, &[SPEED, TURN, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        if action != Action::Back && !matches!(action, Action::Pit(Choice::Point(_))) {
            self.board.take_remark();
        }
        match action {
            Action::Back | Action::Setup(SetupAction::FromPhone) => return Next::Close,
            Action::Edit => {
                let friend = Some(self.copy.friend.clone());
                let draft = Draft { friend, ..Draft::correcting(self.copy.game()) };
                return Next::open(Route::Setup(draft));
            }
            Action::Setup(SetupAction::StartFrom(rules, position)) => {
                self.copy.start_from(rules.game(position));
                self.show_copy();
            }
            Action::Study(StudyAction::Next) => self.play_steps(1),
            Action::Study(StudyAction::PlayBest) => self.play_steps(usize::MAX),
            Action::Study(StudyAction::CopyGame) => {
                context.effects.push(Effect::Copy(records::write(&self.copy.to_saved(), None)));
            }
            Action::Pit(choice @ (Choice::Digit(_) | Choice::Click(_))) => {
                let sown = self.board.choose(choice);
                if sown.is_some() {
                    self.copy.play_to(self.board.game());
                }
            }
            Action::Undo => self.walk(-1),
            Action::Redo => self.walk(1),
            Action::Tree(TreeAction::Walk(steps)) => self.walk(steps),
            Action::Setup(SetupAction::SwitchMover) => self.switch_mover(),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        vec![PHONE_HELP]
    }

    fn board(&self) -> Option<&GameBoard> {
        Some(&self.board)
    }

    fn board_mut(&mut self) -> Option<&mut GameBoard> {
        Some(&mut self.board)
    }

    fn text_to_copy(&self, _: &Context) -> Option<String> {
        Some(self.board.position().notation())
    }

    fn save(&mut self, context: &mut Context) {
        self.copy.save_changes(&mut context.disk);
    }

    fn task(&self, context: &Context) -> Option<Task> {
        let game = self.board.game();
        let needs_turn = self.is_own_turn() && self.place_in_turn().is_none();
        (needs_turn && !context.disk.bars_help_with(game)).then(|| Request::Turn.about(game))
    }

    fn receive(&mut self, answer: Answer, _: &mut Context) {
        if let Answer::Line(solution) = answer {
            let before = self.board.game().clone();
            self.turn = Some(BestTurn { before, pits: solution.line, score: solution.score });
            self.board.take_remark();
        }
    }
}
