//! What can be typed in plain mode.

use std::io::{self, Write};

use anyhow::{Result, bail};
use mancala_tui::engine::{Place, Side};

use super::Dialogue;
use crate::app::screens::friend::Prompt;
use crate::app::{Action, FriendAction, GameAction};
use crate::board::Choice;
use crate::game::FriendLink;
use crate::game::friend_link::Request;
use crate::words::club_notation;

pub fn is_quit(line: &str) -> bool {
    ["quit", "q", "exit"].contains(&line)
}

pub fn is_a_move(line: &str) -> bool {
    line.starts_with(char::is_numeric) || line.len() == 1 && ("a"..="f").contains(&line)
}

/// While a host waits for a friend.
pub fn works_before_the_game(line: &str) -> bool {
    is_quit(line) || ["addresses", "help"].contains(&line)
}

pub fn word_for(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Grant(Request::Draw) => "draw",
        Prompt::Grant(Request::TakeBack(_)) => "undo",
        Prompt::Grant(Request::Help) => "hint",
        Prompt::Grant(Request::Adjourn) => "adjourn",
        Prompt::Grant(Request::Again) => "again",
        Prompt::Decline => "no",
        Prompt::Claim => "claim",
        Prompt::TakeTheirCopy => "theirs",
    }
}

impl<W: Write> Dialogue<W> {
    pub(super) fn list_of_commands(&self) -> String {
        let last = self.game().board.variant().pits().len();
        let others = match self.game().seats.friend_link() {
            None => "undo, redo, hint, ",
            Some(FriendLink::ByMessage(_)) => "",
            Some(FriendLink::Live(_)) if self.game().clocks.is_some() => {
                "undo, draw, hint, adjourn, claim, again, addresses, "
            }
            Some(FriendLink::Live(_)) => "undo, draw, hint, again, addresses, ",
        };
        format!("Type a pit from 1 to {last}, or {others}board, resign, help or quit.")
    }

    pub(super) fn obey(&mut self, word: &str) -> io::Result<()> {
        let is_live = self.live().is_some();
        match (word, self.friends_request()) {
            ("help" | "h" | "?", _) => self.explain(),
            // In Oware's notation it is a pit too.
            ("b", _) if self.names().is_club() && self.key_for(word).is_ok() => self.sow(word),
            ("board" | "b", _) => self.show_board(),
            ("yes" | "y" | "accept", Some(request)) => self.obey(word_for(Prompt::Grant(request))),
            ("no" | "n" | "decline", Some(_)) => self.change(Action::Friend(FriendAction::Decline)),
            ("hint" | "t", _) => self.hint(),
            ("undo" | "u", _) => self.undo(),
            ("redo" | "r", _) => self.change(Action::Redo),
            ("resign", _) => self.change(Action::Game(GameAction::ResignAtOnce)),
            ("finish", _) => self.change(Action::Game(GameAction::FinishHere)),
            ("draw", _) if is_live => self.change(Action::Friend(FriendAction::Draw)),
            ("again", _) if is_live => self.change(Action::Game(GameAction::New)),
            ("adjourn", _) if is_live => self.change(Action::Friend(FriendAction::Adjourn)),
            ("claim", _) if is_live => self.change(Action::Friend(FriendAction::Claim)),
            ("theirs", _) if is_live => self.change(Action::Friend(FriendAction::TakeTheirCopy)),
            ("addresses", _) if let Some(screen) = self.app.live_game() => {
                self.say(&screen.addresses.join("\n"))
            }
            ("", _) => self.say(&self.list_of_commands()),
            _ => self.sow(word),
        }
    }

    fn sow(&mut self, word: &str) -> io::Result<()> {
        match self.key_for(word) {
            Ok(_) if !self.screen().awaits_move() => self.say("It is not your turn."),
            Ok(key) => self.change(Action::Pit(Choice::Digit(key))),
            Err(error) => self.say(&format!("{error}. {}", self.list_of_commands())),
        }
    }

    /// The digit that sows what was typed: a pit, or in club notation a whole move.
    fn key_for(&self, word: &str) -> Result<u8> {
        let names = self.names();
        let game = self.game().board.game();
        let is_a_digit = matches!(word.parse::<u8>(), Ok(..10));
        let mover = match game.position().mover() {
            Some(mover) if names.is_club() && !is_a_digit => mover,
            _ => return Ok(names.variant.parse_pit(word)?.number()),
        };
        // South's letters are capitals, but for the squares of a move like d1e2.
        let is_in_capitals = mover == Side::South && word.len() != 4;
        let word = if is_in_capitals { word.to_uppercase() } else { word.into() };
        match club_notation::split(names.variant, &word).as_deref() {
            Some([only]) => Ok(names.key(mover, club_notation::read(game, only)?) as u8),
            _ => bail!(club_notation::form(names.variant)),
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        self.act(Some(Action::Hint))?;
        match self.game().board.hint_in_words("Type hint") {
            Some(hint) => self.say(&hint),
            None => Ok(()),
        }
    }

    fn undo(&mut self) -> io::Result<()> {
        let before = self.game().board.game().clone();
        self.act(Some(Action::Undo))?;
        let kept = self.game().board.game().sowings().len();
        let Some([first, rest @ ..]) = before.sowings().get(kept..) else { return Ok(()) };
        let place = self.names().place(Place::Pit(first.side, first.pit));
        let rest = if rest.is_empty() { "" } else { " and what followed" };
        self.say(&format!("Took back {place}{rest}."))?;
        self.show_board()
    }

    /// Does something, and shows the game if that changed it.
    fn change(&mut self, action: Action) -> io::Result<()> {
        let before = self.stage();
        self.act(Some(action))?;
        if self.stage() == before { Ok(()) } else { self.show_change() }
    }
}
