//! Setting up a position for the analysis board, by keys, mouse or pasted notation.

use std::collections::HashMap;

use anyhow::Result;
use mancala_tui::engine::{Error, Place, Position, Ruleset, Side, Variant};

use super::controller::Controller;
use super::route::{Draft, Next, Page, Route};
use crate::animation::{BoardFrame, Mark, Stones};
use crate::app::context::Context;
use crate::app::copied_game::CopiedGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, SetupAction, goes_on_after_a_break};
use crate::app::open_study::OpenStudy;
use crate::board::{BoardView, Choice, Role};
use crate::game::{MoveTree, Paragraph, describe};
use crate::records::{self, Record};
use crate::settings::Key;
use crate::study::Study;
use crate::text::named::cycled;
use crate::text::{counted, sentence};
use crate::words::{Names, PHONE_HELP};

/// Enough to show a slip of the finger as it was typed, and few enough to fit a pit.
const MOST_TYPED: u16 = 999;

pub struct Setup {
    /// The position that the draft began as, which gives the board its shape.
    origin: Position,
    /// Unlike a position, it may hold anything.
    counts: HashMap<Place, u16>,
    tuzdyks: Vec<Place>,
    rules: Ruleset,
    mover: Side,
    cursor: Place,
    /// Whether a digit continues the number under the cursor, instead of replacing it.
    is_typing: bool,
    /// Whether the cursor has only just left a typed number.
    has_just_advanced: bool,
    pub notation: Option<Field>,
    refusal: Option<String>,
    /// The friend's name, if the board follows a game on a phone.
    friend: Option<String>,
    /// Whether the screen beneath takes the position.
    is_correction: bool,
    /// Whether the player has just been told that the total is not a whole game's.
    was_warned: bool,
}

impl Setup {
    pub fn new(Draft { game, friend, is_correction, pasted }: Draft) -> Self {
        let mut setup =
            Self { friend, is_correction, ..Self::showing(game.position(), game.ruleset()) };
        if let Some(text) = pasted {
            setup.paste_notation(&text);
        }
        setup
    }

    fn showing(position: &Position, rules: Ruleset) -> Self {
        Self {
            origin: *position,
            counts: position.places().map(|place| (place, position.stones(place).into())).collect(),
            tuzdyks: position.tuzdyks(),
            rules,
            mover: position.mover().unwrap_or(Side::South),
            cursor: Place::Store(Side::North),
            is_typing: false,
            has_just_advanced: false,
            notation: None,
            refusal: None,
            friend: None,
            is_correction: false,
            was_warned: false,
        }
    }

    pub fn rules_chosen(&self) -> Ruleset {
        self.rules
    }

    pub fn view(&self, context: &Context) -> BoardView {
        let mut frame =
            BoardFrame::still(Stones::new(&self.origin, |place| self.counts[&place].into()));
        frame.stones.tuzdyks.clone_from(&self.tuzdyks);
        frame.active = Some(self.mover);
        if self.notation.is_none() {
            frame.marks.push((self.cursor, Mark::Cursor));
        }
        let variant = self.origin.variant();
        let names = match &self.friend {
            Some(friend) => Names::against_friend(friend, variant),
            None => Names::compass(variant).in_notation(context.settings.display.notation),
        };
        let banner = if self.is_from_phone() {
            format!("Copy the board. Next: {} turn", names.whose(self.mover))
        } else {
            format!("Set up a position: {} to move", names.name(self.mover))
        };
        let total = counted(self.total(), "stone");
        let advice = match self.notation {
            Some(_) => "The top row with its store first, the bottom row, then s or n.".into(),
            None if self.is_from_phone() => {
                "Type the number in the marked pit, then a space.".into()
            }
            None => format!(
                "Type each count and a space, or paste a position or a game. {total} in all."
            ),
        };
        let mut view = BoardView::new(frame, names, banner);
        view.is_upright = self.is_from_phone();
        match &self.refusal {
            Some(refusal) => view.say(Role::Remark, refusal),
            None => view.say(Role::Aside, advice),
        }
        if self.is_from_phone() {
            let usual = self.usual_total();
            let role = if self.total() == usual { Role::Standing } else { Role::Warning };
            view.say(role, format!("Total: {} of {usual}", self.total()));
        }
        view
    }

    pub fn is_from_phone(&self) -> bool {
        self.friend.is_some()
    }

    fn total(&self) -> u16 {
        self.counts.values().sum()
    }

    /// How many stones a game from the usual start has.
    fn usual_total(&self) -> u16 {
        let start = self.origin.variant().start();
        start.places().map(|place| u16::from(start.stones(place))).sum()
    }

    fn warn_of_total(&mut self) {
        let total = counted(self.total(), "stone");
        let usual = self.usual_total();
        let advice = "Correct a count, or press Enter again to go on.";
        self.refusal = Some(format!("That makes {total}, and a game has {usual}. {advice}"));
        self.was_warned = true;
    }

    /// In the order that they are typed. On a phone that is down the left column and then the
    /// right.
    fn places(&self) -> Vec<Place> {
        let across = |place| match place {
            Place::Pit(side, pit) if self.is_from_phone() => Place::Pit(!side, pit),
            _ => place,
        };
        self.origin.places().map(across).collect()
    }

    /// The draft in notation, even if it is not a position.
    pub fn text(&self) -> String {
        self.origin.notation_with(Some(self.mover), |place| {
            if self.tuzdyks.contains(&place) { "x".into() } else { self.counts[&place].to_string() }
        })
    }

    fn read(&mut self, text: &str) -> Option<Position> {
        let variant = records::game_of_position(text).unwrap_or(self.origin.variant());
        // A board of another width tells its game, whichever was chosen.
        let as_another = || Variant::ALL.iter().find_map(|it| it.parse(text).ok());
        let parsed = variant.parse(text).or_else(|error| as_another().ok_or(error));
        let refusal = match parsed {
            Ok(position) if position.mover().is_some() => return Some(position),
            Ok(over) => format!("the game would be over: {}", describe(over.variant()).over_when),
            Err(error @ Error::TooManyStones) => format!("too many stones: {error}"),
            Err(error) => error.to_string(),
        };
        self.refusal = Some(sentence(refusal));
        None
    }

    fn accept_notation(&mut self) {
        let Some(text) = self.notation.as_ref().map(Field::text) else { return };
        if let Some(position) = self.read(&text) {
            self.show(&position, self.rules);
        }
    }

    fn show(&mut self, position: &Position, rules: Ruleset) {
        let rules = rules.game(*position).ruleset();
        *self = Self {
            friend: self.friend.take(),
            is_correction: self.is_correction,
            ..Self::showing(position, rules)
        };
    }

    fn finish(&mut self, was_warned: bool) -> Next {
        self.accept_notation();
        if self.notation.is_some() {
            return Next::Stay;
        }
        let Some(position) = self.read(&self.text()) else { return Next::Stay };
        // On a phone, a total that looks wrong needs a second Enter.
        if self.is_from_phone() && self.total() != self.usual_total() && !was_warned {
            self.warn_of_total();
            return Next::Stay;
        }
        let rules = self.rules_chosen();
        if self.is_correction {
            return Next::CloseAnd(Action::Setup(SetupAction::StartFrom(rules, position)));
        }
        let game = rules.game(position);
        Next::swap(match self.friend.take() {
            Some(friend) => Route::PhoneGame(CopiedGame::new(friend, game)),
            None => Route::Analysis(OpenStudy::new(Study::new(MoveTree::of(&game)))),
        })
    }

    /// A position goes straight onto the board. Other text stays, to be corrected.
    fn paste_notation(&mut self, text: &str) {
        self.notation.get_or_insert_default().insert(text);
        self.accept_notation();
    }

    fn pasted_game(&self, text: &str) -> Option<Result<Record>> {
        let takes_games = self.notation.is_none() && !self.is_from_phone();
        records::pasted_game(text, self.rules_chosen()).filter(|_| takes_games)
    }

    /// From the marked pit on, as if they were typed.
    fn type_counts(&mut self, text: &str) {
        for letter in text.trim_start().chars() {
            self.edit(match letter.to_digit(10) {
                Some(digit) => Action::Pit(Choice::Digit(digit as u8)),
                None => Action::Setup(SetupAction::NextPlace),
            });
        }
    }

    fn edit(&mut self, action: Action) {
        use Action::{Pit, Setup};
        use SetupAction::*;
        let places = self.places();
        let edited = self.cursor;
        let was_tuzdyk = self.tuzdyks.contains(&edited);
        let count = self.counts.entry(self.cursor).or_default();
        match (action, self.cursor) {
            (Pit(Choice::Digit(digit)), _) => {
                let longer = *count * 10 + u16::from(digit);
                *count = if self.is_typing && longer <= MOST_TYPED { longer } else { digit.into() };
            }
            (Setup(Add(step)), _) => *count = count.saturating_add_signed(step).min(MOST_TYPED),
            (Pit(Choice::Click(place)), cursor) if place == cursor => {
                *count = MOST_TYPED.min(*count + 1)
            }
            (Setup(Erase), _) => *count /= 10,
            (Setup(Tuzdyk), Place::Pit(side, _)) => {
                *count = 0;
                self.tuzdyks.retain(|other| other.side() != side);
                if !was_tuzdyk {
                    self.tuzdyks.push(edited);
                }
            }
            (Setup(Wipe), _) => {
                self.counts = places.iter().map(|&place| (place, 0)).collect();
                self.tuzdyks.clear();
                self.cursor = places[0];
            }
            // ", " between two numbers is one gap, not two.
            (Setup(NextPlace), cursor) if !self.has_just_advanced => {
                self.cursor = cycled(&places, &cursor, 1);
            }
            (Pit(Choice::Step(step)), cursor) => self.cursor = cycled(&places, &cursor, step),
            (Action::Scroll(_), Place::Pit(side, pit)) => self.cursor = Place::Pit(!side, pit),
            (Action::Scroll(_), Place::Store(side)) => self.cursor = Place::Store(!side),
            (Pit(Choice::Click(place)), _) => self.cursor = place,
            (Setup(Mover(side)), _) => self.mover = side,
            (Setup(SwitchMover), _) => self.mover = !self.mover,
            _ => {}
        }
        // A tuzdyk holds no stones, so a count takes its place.
        if self.counts[&edited] > 0 || matches!(action, Pit(Choice::Digit(_)) | Setup(Erase)) {
            self.tuzdyks.retain(|&place| place != edited);
        }
        self.has_just_advanced =
            action == Setup(NextPlace) && (self.is_typing || self.has_just_advanced);
        self.is_typing = matches!(action, Pit(Choice::Digit(_)) | Setup(Erase) | Setup(Tuzdyk));
    }
}

fn is_part_of_count(letter: char) -> bool {
    letter.is_ascii_digit() || letter.is_whitespace() || letter == ','
}

impl Controller for Setup {
    fn bindings(&self, _: &Context) -> Vec<Binding> {
        use keys::*;
        if self.notation.is_some() {
            return vec![FINISH_SETUP, CANCEL];
        }
        // Notation ends with its mover, whose letters mean other things until then.
        let is_at_end = match self.cursor {
            Place::Store(Side::South) => self.is_typing,
            place => place == Place::Store(Side::North) && self.has_just_advanced,
        };
        let letters = if is_at_end { MOVER } else { RULES };
        let typing = [COUNT, NEXT_PLACE, AIM, OTHER_ROW, ADD.unlisted(), ERASE];
        let own = match self.is_from_phone() {
            true => vec![FINISH_COPY, WHOSE_TURN, WIPE, letters.unlisted(), NOTATION.unlisted()],
            false => vec![FINISH_SETUP, SWITCH_MOVER, letters, NOTATION, WIPE, PHONE.unlisted()],
        };
        let tuzdyk = describe(self.rules_chosen().variant()).has_tuzdyks.then_some(TUZDYK);
        [&own[..1], tuzdyk.as_slice(), &own[1..], &typing, &[TURN, HELP, BACK, QUIT]].concat()
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Next {
        if matches!(action, Action::Pit(Choice::Point(_))) {
            return Next::Stay;
        }
        self.refusal = None;
        let was_warned = std::mem::take(&mut self.was_warned);
        match action {
            Action::Confirm => return self.finish(was_warned),
            Action::Back if self.notation.is_some() => self.notation = None,
            Action::Back => return Next::Close,
            Action::Settings => {
                return Next::open(Route::Settings(Page::AnalysisRules(self.rules_chosen())));
            }
            Action::Setup(SetupAction::Rules(rules))
                if rules.variant() == self.origin.variant() =>
            {
                self.rules = rules
            }
            Action::Setup(SetupAction::Rules(rules)) => self.show(&rules.variant().start(), rules),
            Action::Setup(SetupAction::FromPhone) if self.is_correction => {
                return Next::CloseAnd(action);
            }
            Action::Setup(SetupAction::FromPhone) => return Next::swap(Route::Phone),
            Action::Edit => self.notation = Some(Field::selecting(&self.text())),
            _ if self.notation.is_none() => self.edit(action),
            _ => {}
        }
        Next::Stay
    }

    fn introduction(&self) -> Vec<Paragraph> {
        Vec::from_iter(self.is_from_phone().then_some(PHONE_HELP))
    }

    fn rules(&self, _: &Context) -> Ruleset {
        self.rules_chosen()
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.notation.as_mut()
    }

    fn types(&mut self, key: Key) -> bool {
        self.notation.is_some() || matches!(key, Key::Char(letter) if is_part_of_count(letter))
    }

    fn is_pasted(&self, text: &str) -> bool {
        let are_counts = text.chars().all(is_part_of_count);
        match self.notation {
            Some(_) => goes_on_after_a_break(text),
            None if are_counts => goes_on_after_a_break(text),
            None => records::is_position(text) || self.pasted_game(text).is_some(),
        }
    }

    /// A position or a game goes straight onto the board, and bare counts as if typed.
    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        // A phone's counts come in another order than a position's.
        let are_counts = text.chars().all(is_part_of_count)
            && (self.is_from_phone() || !records::is_position(text));
        match self.pasted_game(text) {
            Some(Ok(_)) if self.is_correction => return Some(Next::CloseAndPaste(text.into())),
            Some(Ok(Record { saved, warnings })) => {
                context.notices.shown.extend(warnings.iter().map(sentence));
                return Some(Next::swap(Route::Analysis(OpenStudy::new(Study::of_game(&saved)))));
            }
            Some(Err(error)) => self.refusal = Some(sentence(error)),
            None if are_counts && self.notation.is_none() => self.type_counts(text),
            None => self.paste_notation(text),
        }
        Some(Next::Stay)
    }
}
