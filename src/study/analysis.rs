//! What someone has done on the analysis board, which is kept when they leave it.

use std::mem;

use mancala_tui::cpu::Solution;
use mancala_tui::engine::{Game, Pit, Side, Sowing, turns};

use crate::game::{SavedGame, Seats, Variations};

/// The columns that a line may take after its first turn.
const LONGEST_LINE: usize = 56;

#[derive(Clone)]
pub struct Study {
    /// The game that it was opened from, unless a position was set up.
    pub origin: Option<Game>,
    pub game: Game,
    /// The side at the bottom.
    pub viewer: Side,
    /// Whether it follows a game on the user's phone.
    pub is_from_phone: bool,
    past: Vec<Game>,
    future: Vec<Game>,
    best: Option<BestLine>,
    /// The lines that were tried from each start. The last are those of the game on the board.
    starts: Vec<(Game, Variations)>,
    /// Which of those the board is on.
    line: usize,
    source: Option<SavedGame>,
}

impl Study {
    pub fn new(game: Game) -> Self {
        let mut study = Self {
            origin: None,
            game,
            viewer: Side::South,
            is_from_phone: false,
            past: Vec::new(),
            future: Vec::new(),
            best: None,
            starts: Vec::new(),
            line: 0,
            source: None,
        };
        study.keep_line();
        study
    }

    pub fn variations(&self) -> &Variations {
        &self.starts.last().expect("a study has a start").1
    }

    pub fn variations_mut(&mut self) -> &mut Variations {
        &mut self.starts.last_mut().expect("a study has a start").1
    }

    pub fn moves(&self) -> Vec<Pit> {
        self.game.sowings().iter().map(|it| it.pit).collect()
    }

    pub fn line_index(&self) -> usize {
        self.line
    }

    /// The line that the board is on, played for so many moves or to its end.
    pub fn played_to(&self, count: usize) -> Game {
        let (mut game, line) =
            (Game::new(self.game.rules(), *self.game.start()), &self.variations().lines[self.line]);
        game.play_all(&line[..count.min(line.len())]).expect("a line holds legal moves");
        game
    }

    /// Makes sure that the game on the board is among the lines.
    fn keep_line(&mut self) {
        let (start, moves) = (Game::new(self.game.rules(), *self.game.start()), self.moves());
        let known =
            self.starts.iter().position(|(it, _)| *it == start).map(|at| self.starts.remove(at));
        self.starts.push(known.unwrap_or((start, Variations::default())));
        if !self.variations().lines.get(self.line).is_some_and(|line| line.starts_with(&moves)) {
            self.line = self.variations_mut().add(&moves);
        }
    }

    /// Adds lines that go on from the board.
    pub fn with_lines(mut self, lines: Vec<Vec<Pit>>) -> Self {
        let moves = self.moves();
        for line in lines {
            self.variations_mut().add(&[&moves[..], &line].concat());
        }
        self
    }

    /// Adds the whole of a game that the board is in, with its side lines and comments.
    pub fn with_game(mut self, saved: &SavedGame) -> Self {
        let own = self.variations_mut();
        for line in
            [saved.moves()].into_iter().chain(saved.variations.lines.iter().map(Vec::as_slice))
        {
            own.add(line);
        }
        own.comments.extend(saved.variations.comments.clone());
        self.source = Some(saved.clone());
        self
    }

    /// Every line, with the first as the game. It keeps the players and tags of a game that it came from.
    pub fn saved(&self) -> SavedGame {
        let mut main = Game::new(self.game.rules(), *self.game.start());
        main.play_all(&self.variations().lines[0]).expect("a line holds legal moves");
        let known = self.source.clone().filter(|it| it.game() == main);
        let mut saved =
            known.unwrap_or_else(|| SavedGame::new(&main, Seats::people(["South", "North"]), None));
        saved.variations = self.variations().clone().into();
        saved
    }

    /// Goes to the first move of its own in the next line.
    pub fn other_line(&mut self) {
        self.line = (self.line + 1) % self.variations().lines.len();
        self.go_on_to(self.played_to(self.variations().fork(self.line) + 1));
    }

    /// Goes back to where it left another, which there must be.
    pub fn drop_line(&mut self) {
        let line = self.line;
        self.game = self.played_to(self.variations().fork(line));
        self.variations_mut().remove(line);
        (self.past, self.future, self.line) = Default::default();
        self.keep_line();
    }

    /// Goes on to `game`, in one step that undo takes back.
    pub fn go_on_to(&mut self, game: Game) {
        if game != self.game {
            self.past.push(mem::replace(&mut self.game, game));
            self.future.clear();
            self.keep_line();
        }
    }

    /// Whether there was a step to take back. Before the first come the game's own moves.
    pub fn undo(&mut self) -> bool {
        let shorter = || {
            let mut game = self.game.clone();
            game.undo().map(|_| game)
        };
        let Some(earlier) = self.past.pop().or_else(shorter) else { return false };
        self.future.push(mem::replace(&mut self.game, earlier));
        self.keep_line();
        true
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
            || self.game.sowings().len() < self.variations().lines[self.line].len()
    }

    pub fn redo(&mut self) -> bool {
        if !self.can_redo() {
            return false;
        }
        let later =
            self.future.pop().unwrap_or_else(|| self.played_to(self.game.sowings().len() + 1));
        self.past.push(mem::replace(&mut self.game, later));
        self.keep_line();
        true
    }

    /// Someone may be copying a line move by move, so once they have begun only a proof replaces it.
    pub fn learn(&mut self, solution: &Solution) {
        let (known, is_proven) = (self.best_line(), solution.score.proven);
        let from = known.map_or(self.game.sowings().len(), |line| line.from);
        let mut game = self.game.clone();
        if known.is_none_or(|line| {
            !line.is_proven
                && (is_proven || from == self.game.sowings().len() && !self.is_from_phone)
        }) && game.play_all(&solution.line).is_ok()
        {
            self.best = Some(BestLine { game, from, is_proven });
        }
    }

    /// The best line, while the board is on it.
    fn best_line(&self) -> Option<&BestLine> {
        let played = self.game.sowings();
        self.best.as_ref().filter(|BestLine { game, from, .. }| {
            (game.rules(), game.start()) == (self.game.rules(), self.game.start())
                && (*from..game.sowings().len()).contains(&played.len())
                && game.sowings().starts_with(played)
        })
    }

    /// What is left of the mover's best turn.
    pub fn best_turn(&self) -> Vec<Pit> {
        let ahead = self
            .best_line()
            .map_or(&[][..], |line| &line.game.sowings()[self.game.sowings().len()..]);
        let turn = turns(ahead).next().unwrap_or_default();
        turn.iter().map(|sowing| sowing.pit).collect()
    }

    /// How many sowings of the mover's best turn are done, and how many it has in all.
    pub fn steps(&self) -> Option<(usize, usize)> {
        let (line, next) = (self.best_line()?, self.game.sowings().len());
        let done = line.game.sowings()[line.from..next]
            .iter()
            .rev()
            .take_while(|it| it.goes_again())
            .count();
        Some((done, done + self.best_turn().len()))
    }

    /// "Best line, sowing 2 of 3: 6-▸5◂-1 4 2-3". It starts with the whole of the mover's turn.
    pub fn line_in_words(&self, name: impl Fn(&Sowing) -> String) -> Option<String> {
        let (line, next) = (self.best_line()?, self.game.sowings().len());
        let sowings = line.game.sowings();
        let ((done, length), mut text) = (self.steps()?, String::new());
        for (index, sowing) in sowings.iter().enumerate().skip(next - done) {
            if index >= next - done + length && text.len() >= LONGEST_LINE {
                text.push('…');
                break;
            }
            text += &if index == next { format!("▸{}◂", name(sowing)) } else { name(sowing) };
            text.push(if sowing.goes_again() { '-' } else { ' ' });
        }
        let place = if length > 1 { format!(", {} of {length}", done + 1) } else { String::new() };
        Some(format!("Best line{place}: {}", text.trim_end()))
    }
}

/// The game played on by both sides' best moves.
#[derive(Clone)]
struct BestLine {
    game: Game,
    /// How many of its moves came before the line.
    from: usize,
    is_proven: bool,
}
