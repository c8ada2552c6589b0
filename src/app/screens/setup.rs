//! Setting up a position for the analysis board, by keys, mouse or pasted notation.

use std::collections::HashMap;

use mancala_tui::engine::{Error, Game, Place, Position, Rules, Side, Variant};

use super::controller::Controller;
use super::route::{Next, Page, Route};
use crate::animation::{BoardFrame, BoardView, Choice, Mark, Stones, Tone};
use crate::app::context::Context;
use crate::app::copied_game::CopiedGame;
use crate::app::input::keys::{self, Binding};
use crate::app::input::{Action, Field, SetupAction};
use crate::app::new_game;
use crate::app::open_study::OpenStudy;
use crate::game::{MoveTree, Paragraph, Ruleset, describe};
use crate::records::{self, Record};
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
    rules: Rules,
    mover: Side,
    cursor: Place,
    /// Whether a digit continues the number under the cursor, instead of replacing it.
    is_typing: bool,
    /// Whether the cursor has only just left a typed number.
    has_just_advanced: bool,
    pub notation: Option<Field>,
    refusal: Option<String>,
    /// What Esc goes back to.
    analysed: Option<OpenStudy>,
    /// The game on a phone that the board is for, in place of an analysis.
    copied: Option<CopiedGame>,
    /// Whether the player has just been told that the total is not a whole game's.
    was_warned: bool,
    /// A whole game that was pasted, and what there is to say about it.
    pasted: Option<Record>,
}

impl Setup {
    pub fn new(study: Option<OpenStudy>, pasted: Option<String>, context: &mut Context) -> Self {
        let mut setup = match &study {
            Some(OpenStudy { study, .. }) => {
                Self::showing(study.game().position(), study.game().rules())
            }
            None => {
                let start = new_game::start(Side::South, context);
                Self::showing(&start, context.settings.rules.ruleset().rules())
            }
        };
        setup.analysed = study;
        if let Some(text) = pasted {
            setup.paste(&text, context);
        }
        setup
    }

    pub fn for_phone(copy: CopiedGame) -> Self {
        let setup = Self::showing(copy.game().position(), copy.game().rules());
        Self { copied: Some(copy), ..setup }
    }

    fn showing(position: &Position, rules: Rules) -> Self {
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
            analysed: None,
            copied: None,
            was_warned: false,
            pasted: None,
        }
    }

    pub fn rules_chosen(&self) -> Ruleset {
        Ruleset::new(self.origin.variant(), self.rules)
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
        let names = match &self.copied {
            Some(copy) => Names::against_friend(&copy.friend, variant),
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
        let mut lines =
            vec![self.refusal.clone().map_or((Tone::Quiet, advice), |why| (Tone::Warning, why))];
        if self.is_from_phone() {
            let usual = self.usual_total();
            let tone = if self.total() == usual { Tone::Good } else { Tone::Warning };
            lines.push((tone, format!("Total: {} of {usual}", self.total())));
        }
        BoardView {
            lines,
            is_upright: self.is_from_phone(),
            ..BoardView::new(frame, names, banner)
        }
    }

    pub fn is_from_phone(&self) -> bool {
        self.copied.is_some()
    }

    fn total(&self) -> u16 {
        self.counts.values().sum()
    }

    /// How many stones a game from the usual start has.
    fn usual_total(&self) -> u16 {
        let start = self.origin.variant().start();
        start.places().map(|place| u16::from(start.stones(place))).sum()
    }

    /// The board goes to the game on the phone. A total that looks wrong needs a second Enter.
    fn finish_copy(&mut self, game: Game, was_warned: bool) -> Next {
        let usual = self.usual_total();
        if self.total() != usual && !was_warned {
            let total = counted(self.total(), "stone");
            let advice = "Correct a count, or press Enter again to go on.";
            self.refusal = Some(format!("That makes {total}, and a game has {usual}. {advice}"));
            self.was_warned = true;
            return Next::Stay;
        }
        let Some(mut copy) = self.copied.take() else { return Next::Stay };
        copy.start_from(game);
        Next::swap(Route::PhoneGame(copy))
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

    fn show(&mut self, position: &Position, switches: Rules) {
        let rules = Ruleset::new(position.variant(), switches).rules();
        *self = Self {
            analysed: self.analysed.take(),
            copied: self.copied.take(),
            ..Self::showing(position, rules)
        };
    }

    fn finish(&mut self, was_warned: bool) -> Next {
        self.accept_notation();
        if self.notation.is_some() {
            return Next::Stay;
        }
        self.read(&self.text()).map_or(Next::Stay, |position| {
            let game = Game::new(self.rules, position);
            if self.is_from_phone() {
                return self.finish_copy(game, was_warned);
            }
            let fresh = || OpenStudy::new(Study::new(MoveTree::of(&game)));
            let mut open = self.analysed.take().unwrap_or_else(fresh);
            open.study.start_from(&game);
            Next::swap(Route::Analysis(open))
        })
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
        let tuzdyk = self.rules_chosen().description().has_tuzdyks.then_some(TUZDYK);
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
            Action::Back => {
                let phone = self.copied.take().filter(|copy| copy.has_begun).map(Route::PhoneGame);
                let analysis = self.analysed.take().map(Route::Analysis);
                return phone.or(analysis).map_or(Next::Close, Next::swap);
            }
            Action::Settings => {
                return Next::open(Route::Settings(Page::AnalysisRules(self.rules_chosen())));
            }
            Action::Setup(SetupAction::Rules(rules))
                if rules.variant() == self.origin.variant() =>
            {
                self.rules = rules.rules()
            }
            Action::Setup(SetupAction::Rules(rules)) => {
                self.show(&rules.variant().start(), rules.rules())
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

    fn proceed(&mut self, context: &mut Context) -> Next {
        let Some(Record { saved, warnings }) = self.pasted.take() else { return Next::Stay };
        context.notices.shown.extend(warnings.iter().map(sentence));
        Next::swap(Route::Analysis(OpenStudy::new(Study::of_game(&saved))))
    }

    fn field_mut(&mut self) -> Option<&mut Field> {
        self.notation.as_mut()
    }

    /// A position or a game goes straight onto the board, and bare counts as if typed. The rest
    /// stays as text, to be corrected.
    fn paste(&mut self, text: &str, _: &Context) -> Next {
        let is_position = Variant::ALL.iter().any(|it| it.parse(text).is_ok());
        if !is_position && self.notation.is_none() && !self.is_from_phone() {
            match records::first_game(text, self.rules_chosen()) {
                Some(Ok(record)) => {
                    self.pasted = Some(record);
                    return Next::Stay;
                }
                // With a tag or a move's number, it was meant as a game.
                Some(Err(error)) if text.contains(['[', '.']) => {
                    self.refusal = Some(sentence(error));
                    return Next::Stay;
                }
                _ => {}
            }
        }
        let is_part_of_count = |it: char| it.is_ascii_digit() || it.is_whitespace() || it == ',';
        // A phone's counts come in another order than a position's.
        let may_be_counts = self.is_from_phone() || !is_position;
        if may_be_counts && self.notation.is_none() && text.chars().all(is_part_of_count) {
            self.type_counts(text);
            return Next::Stay;
        }
        self.notation.get_or_insert_default().insert(text);
        self.accept_notation();
        Next::Stay
    }
}
