//! A game as it is kept: who played it, its moves, and what its result is worth.

use std::collections::BTreeMap;
use std::sync::Arc;

use mancala_tui::cpu::Level;
use mancala_tui::engine::{Game, Pit, Position, Ruleset, Side};
use serde::{Deserialize, Serialize};

use super::adaptive::Strength;
use super::clock::Clocks;
use super::describe;
use super::friend_link::FriendLink;
use super::move_tree::{MoveTree, NodeId};
use super::outcome::{EarlyEnd, Outcome, pits_of};
use super::ruleset::identity;
use super::seats::Seats;
use super::series::Series;
use super::starts;

/// What records put where a player's name is not known, in lower case.
const PLACEHOLDERS: [&str; 23] = [
    "",
    "?",
    "??",
    "-",
    "nn",
    "n.n.",
    "unknown",
    "anonymous",
    "guest",
    "white",
    "black",
    "south",
    "north",
    "player 1",
    "player 2",
    "бастаушы",
    "қостаушы",
    "костаушы",
    "ақ",
    "қара",
    "белые",
    "чёрные",
    "черные",
];

/// What a record said about its game, such as the event and the players' full names.
pub type Tags = BTreeMap<String, String>;

/// Where a game came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Played,
    Imported {
        tags: Arc<Tags>,
    },
    /// A game worked out on the analysis board, with the tags of any record that it began with.
    Study {
        title: String,
        tags: Arc<Tags>,
    },
    /// A copy of a game on the player's phone.
    Copied {
        friend: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aid {
    /// Or a look at the analysis board or the review in mid-game.
    Hint,
    Undo,
    #[serde(rename = "head start")]
    HeadStart,
    /// The guided game, which explains each rule.
    Guide,
    /// The game was set up for a child.
    Child,
}

/// What makes a result worth less: who it was really against, and what help was had.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assistance {
    /// The weakest level that has made a move.
    pub weakest: Option<Level>,
    pub aids: Vec<Aid>,
}

impl Assistance {
    pub fn note_move_by(&mut self, level: Level) {
        let has_played = |it: &Level| *it == level || Some(*it) == self.weakest;
        self.weakest = Level::ALL.iter().copied().find(has_played);
    }

    pub fn note_aid(&mut self, aid: Aid) {
        if !self.aids.contains(&aid) {
            self.aids.push(aid);
        }
    }
}

/// A game whose moves are known to be legal. Unlike a [`Game`], thousands fit in little memory.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub origin: Origin,
    pub seats: Seats,
    pub ruleset: Ruleset,
    pub start: Position,
    pub position: Position,
    pub early_end: Option<EarlyEnd>,
    pub assistance: Assistance,
    pub clocks: Option<Clocks>,
    pub series: Option<Series>,
    moves: Box<[Pit]>,
    /// Only if there is more in it than the moves.
    tree: Option<Arc<MoveTree>>,
}

impl SavedGame {
    pub fn new(game: &Game, seats: Seats, early_end: Option<EarlyEnd>) -> Self {
        let has_cpu_moved = game.sowings().iter().any(|sowing| !seats.is_person(sowing.side));
        let weakest = if has_cpu_moved { seats.level() } else { None };
        Self {
            origin: Origin::Played,
            seats,
            ruleset: game.ruleset(),
            start: *game.start(),
            position: *game.position(),
            early_end,
            assistance: Assistance { weakest, aids: Vec::new() },
            clocks: None,
            series: None,
            moves: pits_of(game.sowings()).into(),
            tree: None,
        }
    }

    pub fn game(&self) -> Game {
        let mut game = self.ruleset.game(self.start);
        game.play_all(&self.moves).expect("the moves came from a game");
        game
    }

    pub fn moves(&self) -> &[Pit] {
        &self.moves
    }

    /// The moves with their side lines and annotations, if there are any. The game is the main
    /// line, or the start of it.
    pub fn annotations(&self) -> Option<&MoveTree> {
        self.tree.as_deref()
    }

    /// The same in any case, with the cursor at the start.
    pub fn tree(&self) -> MoveTree {
        let mut tree = self.annotations().cloned().unwrap_or_else(|| MoveTree::of(&self.game()));
        tree.go_to(NodeId::ROOT);
        tree
    }

    /// Keeps the side lines and annotations of a tree whose main line starts with this game.
    pub fn annotate(&mut self, mut tree: MoveTree) {
        let has_other_moves = tree.walk().count() > self.moves.len() + 1;
        let has_annotations = tree.walk().any(|it| !tree.annotation(it).is_empty());
        self.tree = None;
        if has_other_moves || has_annotations {
            tree.go_to(NodeId::ROOT);
            self.tree = Some(tree.into());
        }
    }

    pub fn tags(&self) -> Option<&Tags> {
        match &self.origin {
            Origin::Played | Origin::Copied { .. } => None,
            Origin::Imported { tags } | Origin::Study { tags, .. } => Some(tags),
        }
    }

    /// Of a study.
    pub fn title(&self) -> Option<&str> {
        match &self.origin {
            Origin::Study { title, .. } => Some(title),
            _ => None,
        }
    }

    /// A study as a plain record.
    pub fn without_title(mut self) -> Self {
        if let Origin::Study { tags, .. } = self.origin {
            self.origin = Origin::Imported { tags };
        }
        self
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags()?.get(name).map(String::as_str)
    }

    /// In full, and without those that a record has only for want of a name.
    pub fn real_names(&self) -> impl Iterator<Item = &str> {
        let name = |side| {
            let tag = describe(self.ruleset.variant()).record.players[side as usize];
            self.tag(tag).unwrap_or(self.seats.name(side)).trim()
        };
        let is_real = |name: &&str| {
            self.origin == Origin::Played || !PLACEHOLDERS.contains(&&*name.to_lowercase())
        };
        Side::ALL.map(name).into_iter().filter(is_real)
    }

    pub fn has_real_names(&self) -> bool {
        self.real_names().count() == 2
    }

    /// Whether the two have the same moves and the same ending.
    pub fn has_play_of(&self, other: &Self) -> bool {
        self.moves == other.moves && self.early_end == other.early_end
    }

    /// Whether the other is an earlier state of this same game with a friend. There is only one
    /// such game, so it keeps one file whichever copy of the program saved it last.
    pub fn catches_up_with(&self, other: &Self) -> bool {
        let links = self.seats.friend_link().zip(other.seats.friend_link());
        links.is_some_and(|(own, other)| own.is_same(other))
            && self.series == other.series
            && self.moves.starts_with(&other.moves)
    }

    /// A copy that gives nobody a friend's seat, nor the code that opens their game.
    pub fn without_friend(mut self, tags: Tags) -> Self {
        if self.seats.friend_link().is_some() {
            self.seats = Seats::people(self.seats.names());
            self.series = None;
            self.origin = Origin::Imported { tags: tags.into() };
        }
        self
    }

    /// Whether it is a game with a friend that goes on, and in which both have not allowed help.
    pub fn bars_help(&self) -> bool {
        self.seats.friend_link().is_some()
            && self.outcome().is_none()
            && !self.assistance.aids.contains(&Aid::Hint)
    }

    /// Whether it bars help, and another game has passed through the position that it stands at.
    /// The openings are everybody's.
    pub fn bars_help_with(&self, game: &Game) -> bool {
        const OPENING: usize = 3;
        let mut positions = game.sowings().iter().map(|it| &it.after).chain([game.start()]);
        self.bars_help()
            && self.moves.len() > OPENING
            && self.ruleset == game.ruleset()
            && positions.any(|position| *position == self.position)
    }

    /// Tells this game from any that went differently.
    pub fn identity(&self) -> String {
        let moves: String = self.moves.iter().map(Pit::to_string).collect();
        format!("{} {moves}", identity(self.ruleset, &self.start))
    }

    /// The weakest level that has moved, or else the one that is about to.
    pub fn weakest_level(&self) -> Option<Level> {
        self.seats.level().map(|level| self.assistance.weakest.unwrap_or(level))
    }

    /// How strong the CPU was, if it played.
    pub fn opposition(&self) -> Option<Strength> {
        let weakest = self.weakest_level()?;
        let adaptive = self.seats.strength().filter(|strength| strength.weaker() == weakest);
        Some(adaptive.unwrap_or(Strength::of(weakest)))
    }

    /// The level that a game against the CPU counts under.
    pub fn level(&self) -> Option<Level> {
        self.opposition().map(Strength::nearest)
    }

    pub fn was_helped(&self) -> bool {
        !self.assistance.aids.is_empty()
    }

    /// A child's game stays out of the adult's rating and mistakes.
    pub fn is_a_childs(&self) -> bool {
        self.assistance.aids.contains(&Aid::Child) || self.weakest_level() == Some(Level::Chick)
    }

    pub fn had_head_start(&self) -> bool {
        self.assistance.aids.contains(&Aid::HeadStart)
    }

    /// Whether it has a result that goes into tallies and offers. A game from an uneven position
    /// says nothing about who is stronger. Nor does a win before the CPU has moved.
    pub fn counts(&self) -> bool {
        let is_walkover = self.seats.level().is_some()
            && self.assistance.weakest.is_none()
            && self.outcome() == Some(Outcome::Won(self.seats.viewer()));
        let is_fair = || self.had_head_start() || starts::is_even(self.ruleset, &self.start);
        self.outcome().is_some() && !is_walkover && is_fair()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.position, self.early_end)
    }

    /// Whether there is nothing to keep it for.
    pub fn is_blank(&self) -> bool {
        self.moves.is_empty()
            && self.origin == Origin::Played
            && self.seats.friend_link().is_none()
            && self.series.is_none_or(|series| series.number() == 1)
    }

    pub fn is_under_way(&self) -> bool {
        !self.is_blank() && self.outcome().is_none()
    }

    /// Whether there is more to do: a move, the next game, or an ending to deliver.
    pub fn can_continue(&self) -> bool {
        let is_undelivered = matches!(
            self.seats.friend_link(),
            Some(FriendLink::Live(sitting)) if sitting.is_unconfirmed() || sitting.awaits_next_game()
        );
        self.is_under_way()
            || is_undelivered
            || self.outcome().is_some() && self.series.is_some_and(Series::has_another_game)
    }
}
