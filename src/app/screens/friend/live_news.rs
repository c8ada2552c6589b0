//! What is said about a live game, on the screen and in plain mode.

use mancala_tui::engine::Side;

use super::live::LivePlay;
use crate::app::context::Context;
use crate::app::current_game::CurrentGame;
use crate::app::input::keys;
use crate::app::screens::game_screen::{self, GameScreen};
use crate::board::{BoardView, Role};
use crate::friend::{Connection, Refusal};
use crate::game::friend_link::{self, Invitation, Request};
use crate::game::{Clocks, Series};
use crate::words;

pub const BOTH_CLAIMED: &str =
    "You both claimed while the line was down, so the clock that had less time ran out first.";

/// Something that the news tells the player how to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    Grant(Request),
    Decline,
    Claim,
    TakeTheirCopy,
}

impl Prompt {
    fn binding(self) -> keys::Binding {
        match self {
            Self::Grant(Request::Draw) => keys::OFFER_DRAW,
            Self::Grant(Request::TakeBack(_)) => keys::TAKE_BACK,
            Self::Grant(Request::Help) => keys::HINT,
            Self::Grant(Request::Adjourn) => keys::ADJOURN,
            Self::Grant(Request::Again) => keys::REMATCH,
            Self::Decline => keys::DECLINE,
            Self::Claim => keys::CLAIM,
            Self::TakeTheirCopy => keys::TAKE_THEIR_COPY,
        }
    }
}

impl GameScreen for LivePlay {
    fn game(&self) -> &CurrentGame {
        &self.game
    }

    fn view(&self, context: &Context) -> BoardView {
        let game = &self.game;
        let mut view = game_screen::with_a_friend(self, self.allows_help(), context);
        if game.board.is_moving() {
            return view;
        }
        let news = self.news(context, |prompt| context.label(prompt.binding()));
        if let Some(wait) = self.wait() {
            view.banner = wait;
            view.frame.active = None;
            view.hush();
        } else if game.is_over() && !news.is_empty() {
            // The news takes the place of how the game ended.
            view.unsay(&[Role::Story]);
        }
        for (role, text) in news {
            view.say(role, text);
        }
        view.to_send = self.line_to_send();
        if view.to_send.is_some() {
            // The result's card would cover the line.
            view.outcome = None;
        }
        if view.to_send.is_some() && view.captions().is_empty() {
            let copy = context.label(keys::COPY);
            let advice = format!(
                "Press {copy} to copy it. Your friend pastes it on the menu, or in a shell."
            );
            view.say(Role::Aside, advice);
        }
        view
    }

    fn awaits_move(&self) -> bool {
        self.live.is_own_turn()
    }

    fn clocks(&self) -> Option<Clocks> {
        self.live.clocks()
    }

    fn on_the_clock(&self) -> Option<Side> {
        match self.live.line() {
            _ if !self.live.runs_a_clock() => None,
            Connection::Down { .. } => Some(!self.live.side()),
            _ => self.game.mover(),
        }
    }

    fn has_begun(&self) -> bool {
        self.has_met
    }

    fn line_to_send(&self) -> Option<String> {
        let is_away = matches!(self.live.line(), Connection::Calling | Connection::Down { .. });
        if !is_away || !self.game.saved().can_continue() {
            return None;
        }
        let address = self.addresses.first()?.clone();
        Some(Invitation { address, code: self.live.invitation().code.clone() }.to_string())
    }
}

impl LivePlay {
    /// What a game that goes on is waiting for, unless it is a move.
    fn wait(&self) -> Option<String> {
        self.game.mover()?;
        let friend = self.friend();
        Some(match self.live.line() {
            Connection::Up => return None,
            Connection::Failed(_) => "No connection".into(),
            Connection::Behind(_) | Connection::Ahead | Connection::Refused(_) => {
                "The two games differ".into()
            }
            _ if !self.live.has_terms() => format!("Joining {}…", self.live.invitation().address),
            _ if !self.has_met => "Waiting for a friend to join".into(),
            _ => format!("Waiting for {friend} to come back…"),
        })
    }

    /// `how` names the key or the word that does something.
    pub fn news(&self, context: &Context, how: impl Fn(Prompt) -> String) -> Vec<(Role, String)> {
        let friend = self.friend();
        let mut news = Vec::from_iter(self.about_the_line(&how));
        if self.live.is_up() && self.live.standing().is_adjourned && self.game.mover().is_some() {
            let line = "The game is adjourned. The clocks stand still until the next move.";
            news.push((Role::Advice, line.into()));
        }
        if let (Some(request), true) = (self.live.own_request(), self.live.is_up()) {
            let wish = self.wish(request);
            news.push((Role::Advice, format!("You asked {wish}. Waiting for {friend}.")));
        }
        if let (Some(request), true) = (self.live.friends_request(), self.live.is_up()) {
            let asks = match request {
                Request::Draw => "offers a draw".into(),
                _ => format!("asks {}", self.wish(request)),
            };
            let [agree, decline] = [Prompt::Grant(request), Prompt::Decline].map(&how);
            news.push((
                Role::Warning,
                format!("{friend} {asks}: {agree} agrees, {decline} declines."),
            ));
        }
        if context.disk.has_failed {
            let line =
                format!("{friend} sees nothing new until the game can be saved. Trying again.");
            news.push((Role::Warning, line));
        }
        news
    }

    /// To follow "asks".
    fn wish(&self, request: Request) -> &'static str {
        match request {
            Request::Draw => "for a draw",
            Request::TakeBack(_) => "to take back a move",
            Request::Help => "to allow hints and analysis",
            Request::Adjourn => "to adjourn, which stops both clocks",
            Request::Again if self.game.series.is_some_and(Series::has_another_game) => {
                "to start the next game"
            }
            Request::Again => "to play again",
        }
    }

    fn about_the_line(&self, how: impl Fn(Prompt) -> String) -> Option<(Role, String)> {
        let friend = self.friend();
        let warning = match self.live.line() {
            Connection::Up if self.live.may_claim() => {
                format!("{friend} is out of time: {} claims the game.", how(Prompt::Claim))
            }
            Connection::Up if self.live.is_friend_out_of_time() => {
                format!("{friend}'s time looks to be up. Waiting for their program to say so.")
            }
            Connection::Up => return self.terms().map(|terms| (Role::Advice, terms)),
            Connection::Failed(reason) => reason.clone(),
            Connection::Refused(fault) => {
                format!("Your friend's program sent a game that cannot be right: {fault}.")
            }
            Connection::Behind(_) => format!(
                "{friend}'s copy has play of yours that this one lacks. If that was you, on \
                 another computer perhaps, {} goes on from their copy.",
                how(Prompt::TakeTheirCopy)
            ),
            Connection::Ahead => {
                format!("{friend} has an older copy, and is being asked to go on from yours.")
            }
            _ if !self.has_met => return None,
            _ if self.live.is_undelivered() => {
                format!(
                    "{friend} may not have seen how the game ended. They will when you both \
                     open it."
                )
            }
            _ if self.game.mover().is_none() => {
                return Some((Role::Aside, format!("{friend} has left.")));
            }
            _ if self.live.may_claim() => {
                format!("{friend} is away and out of time: {} claims the game.", how(Prompt::Claim))
            }
            _ => self.absence(),
        };
        Some((Role::Warning, warning))
    }

    fn absence(&self) -> String {
        let way_back = match self.live.role() {
            friend_link::Role::Host => "The same line lets them back in",
            friend_link::Role::Guest => "Trying again",
        };
        let meanwhile =
            if self.live.runs_a_clock() { "Their clock is running" } else { "The game is saved" };
        format!("{} is not connected. {way_back}. {meanwhile}.", self.friend())
    }

    /// Until the player's first move.
    fn terms(&self) -> Option<String> {
        let game = &self.game;
        if game.last_decision().is_some() || game.mover().is_none() {
            return None;
        }
        let rules = words::rules_in_a_sentence(game.board.game().ruleset());
        let clock = match &game.clocks {
            Some(clocks) => format!(", with a clock of {}", clocks.control),
            None => String::new(),
        };
        Some(format!("You play {}: {rules}{clock}.", self.friend()))
    }

    /// For a screen that lies over the game: how it stands.
    pub fn glance(&self) -> String {
        let game = &self.game;
        let names = &game.board.names;
        let last = game.board.game().sowings().last();
        let mut parts = vec![match (game.outcome(), self.wait()) {
            (Some(outcome), _) => words::result(names, outcome, game.early_end),
            (None, Some(wait)) => wait,
            (None, None) => words::standing(names, game.board.position(), last),
        }];
        if let Some(clocks) = self.clocks() {
            parts.push(words::clocks(names, &clocks));
        }
        if self.live.friends_request().is_some() {
            parts.push("A request waits".into());
        }
        if let Some(last) = last {
            parts.push(format!("{} sowed pit {}", names.subject(last.side), names.sown(last)));
        }
        parts.join(" · ")
    }
}

pub fn granted(request: Request) -> Option<&'static str> {
    match request {
        Request::Help => Some("Hints, warnings and analysis are now on for both."),
        Request::TakeBack(_) => Some("The move was taken back."),
        Request::Draw | Request::Adjourn | Request::Again => None,
    }
}

pub fn refusal(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NotConnected => "Your friend is not connected.",
        Refusal::Unanswered => "Your friend has yet to answer.",
        Refusal::GameIsOver => "The game is over.",
        Refusal::Untimely(Request::Again) => "Finish this game first.",
        Refusal::Untimely(Request::TakeBack(_)) => "You have no move to take back.",
        Refusal::Untimely(_) => "No clock is running, so you can leave at any time.",
        Refusal::Undecided => "Nobody has over half the stones yet.",
        Refusal::NoClaim => "You can claim only when your friend is out of time.",
        Refusal::SittingIsFull => "This invitation has no room for more. Host a new game.",
    }
}
