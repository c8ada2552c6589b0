//! What one move wins, saves or avoids that another does not. Each fact is read off real sowings.

use mancala_tui::engine::{Game, Pit, Place, Position, Rules, Side, Sowing, Step, turns};

use crate::model::{banked, describe, over_half};
use crate::text::{counted, stones};
use crate::words::Names;

/// How many sowings of the opponent's turn are searched for a threat.
const THREAT_SOWINGS: usize = 4;
/// A smaller difference in stones banked is too slight to be the reason.
const TELLING: u8 = 2;

/// A turn and the answer to it, as far as they are known.
pub struct Line {
    pub own: Vec<Sowing>,
    pub answer: Vec<Sowing>,
}

impl Line {
    /// `pits` has at least one move, and may be cut short by the end of the game.
    pub fn new(rules: Rules, position: &Position, pits: &[Pit]) -> Self {
        Self::in_game(Game::new(rules, *position), pits)
    }

    /// The same after the moves of a game, which a repetition may end.
    pub fn in_game(mut game: Game, pits: &[Pit]) -> Self {
        let earlier = game.sowings().len();
        for &pit in pits {
            if game.play(pit).is_err() {
                break;
            }
        }
        let mut turns = turns(&game.sowings()[earlier..]).map(<[_]>::to_vec);
        Self { own: turns.next().unwrap_or_default(), answer: turns.next().unwrap_or_default() }
    }

    fn after(&self) -> &Position {
        &self.own[self.own.len() - 1].after
    }
}

/// What the better move has over the worse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contrast {
    /// Its turn takes the store past half of the stones.
    Wins,
    /// It captures this many, and the worse move fewer.
    Captures(u8),
    /// The answer to the worse move captures this many, which none to the better one can.
    Saves(u8),
    /// Its turn banks this many more.
    Banks(u8),
    /// The answer to the worse move banks this many, which none to the better one does quickly.
    Stops(u8),
    GoesAgain,
    /// The answer to the worse move starts with an extra turn from this pit. After the better
    /// one there is none.
    Denies(Pit),
    /// It sets up the capture of this pit of the opponent's.
    Threatens(Pit),
    /// It leaves this many more stones in the mover's row.
    Keeps(u8),
    /// The difference lies beyond the next turn.
    Later,
}

/// Every move that `side` could make, were it their turn.
pub fn options(
    rules: Rules,
    position: &Position,
    side: Side,
) -> impl Iterator<Item = Sowing> + use<> {
    let position = position.with_mover(side);
    position.legal_pits().filter_map(move |pit| position.sow(rules, pit).ok())
}

/// The most that `side` can add up by `measure` in the next `sowings` of one turn.
fn most(
    rules: Rules,
    position: &Position,
    side: Side,
    sowings: usize,
    measure: fn(&[Sowing]) -> u8,
) -> u8 {
    let total = |sowing: Sowing| {
        let goes_on = sowing.goes_again() && sowings > 1;
        let rest = if goes_on { most(rules, &sowing.after, side, sowings - 1, measure) } else { 0 };
        measure(&[sowing]) + rest
    };
    options(rules, position, side).map(total).max().unwrap_or(0)
}

pub fn captured(turn: &[Sowing]) -> u8 {
    turn.iter().map(Sowing::captured).sum()
}

/// The opponent's pits that `side` could capture at once.
pub fn prey(rules: Rules, position: &Position, side: Side) -> Vec<Pit> {
    let steps = options(rules, position, side).flat_map(|sowing| sowing.steps);
    let robbed = steps.filter_map(|step| match step {
        Step::Capture(place @ Place::Pit(owner, pit), _) if owner != side => {
            (position.stones(place) > 0).then_some(pit)
        }
        _ => None,
    });
    robbed.collect()
}

impl Contrast {
    pub fn between(rules: Rules, better: &Line, worse: &Line) -> Self {
        let side = better.own[0].side;
        let has_won = |line: &Line| over_half(line.after()) == Some(side);
        if has_won(better) && !has_won(worse) {
            return Self::Wins;
        }
        Self::in_stones(rules, better, worse, side)
            .or_else(|| Self::in_position(rules, better, worse, side))
            .unwrap_or(Self::Later)
    }

    /// The largest difference in stones won or lost within a turn each.
    fn in_stones(rules: Rules, better: &Line, worse: &Line, side: Side) -> Option<Self> {
        let threat = |measure| most(rules, better.after(), !side, THREAT_SOWINGS, measure);
        let (taken, lost, given) =
            (captured(&better.own), captured(&worse.answer), banked(&worse.answer));
        let more_banked = banked(&better.own).saturating_sub(banked(&worse.own));
        // A capture is banked too, so it gets the benefit of a tie.
        let swings = [
            (given.saturating_sub(threat(banked)).saturating_sub(lost), Self::Stops(given)),
            (more_banked.saturating_sub(taken), Self::Banks(more_banked)),
            (lost.saturating_sub(threat(captured)), Self::Saves(lost)),
            (taken.saturating_sub(captured(&worse.own)), Self::Captures(taken)),
        ];
        let (swing, contrast) = swings.into_iter().max_by_key(|&(swing, _)| swing)?;
        (swing >= TELLING).then_some(contrast)
    }

    fn in_position(rules: Rules, better: &Line, worse: &Line, side: Side) -> Option<Self> {
        let goes_again = |line: &Line| line.own.iter().filter(|it| it.goes_again()).count();
        let free_turn = worse.answer.first().filter(|sowing| sowing.goes_again());
        let denied =
            free_turn.filter(|_| !options(rules, better.after(), !side).any(|it| it.goes_again()));
        let [threatened, anyway] = [better, worse].map(|line| prey(rules, line.after(), side));
        let kept = better.after().row_total(side).saturating_sub(worse.after().row_total(side));
        let keeps_own_row = describe(better.after().variant()).keeps_own_row;
        let contrasts = [
            (goes_again(better) > goes_again(worse)).then_some(Self::GoesAgain),
            denied.map(|sowing| Self::Denies(sowing.pit)),
            threatened.into_iter().find(|pit| !anyway.contains(pit)).map(Self::Threatens),
            (kept > 0 && keeps_own_row).then_some(Self::Keeps(kept)),
        ];
        contrasts.into_iter().flatten().next()
    }

    /// What to look for, without the pit.
    pub fn idea(self, names: &Names, side: Side) -> String {
        let (rival, own) = (names.noun(!side), names.whose(side));
        match self {
            Self::Wins => "this turn can win the game".into(),
            Self::Captures(_) => "there is a capture".into(),
            Self::Saves(_) => format!("watch what {rival} could capture next"),
            Self::Banks(_) => format!("one turn can put many stones in {own} store"),
            Self::Stops(_) => format!("take care not to hand {rival} a big turn"),
            Self::GoesAgain => "look for an extra turn".into(),
            Self::Denies(_) => format!("do not leave {rival} an extra turn"),
            Self::Threatens(_) => "set up a capture".into(),
            Self::Keeps(_) => format!("keep stones on {own} own side"),
            Self::Later => "nothing can be won at once, so look for a quiet move".into(),
        }
    }

    /// What the worse move does, to follow "It" or "Pit 3".
    pub fn fault(self, names: &Names, side: Side) -> String {
        let rival = names.noun(!side);
        match self {
            Self::Wins => "misses a turn that wins the game".into(),
            Self::Captures(count) => format!("misses a capture of {}", stones(count)),
            Self::Saves(count) => format!("lets {rival} capture {}", stones(count)),
            Self::Banks(count) => format!("puts {} in the store", counted(count, "fewer stone")),
            Self::Stops(count) => format!("lets {rival} store {} in one turn", stones(count)),
            Self::GoesAgain => "passes up an extra turn".into(),
            Self::Denies(pit) => {
                format!("leaves {rival} an extra turn from pit {}", names.pit(!side, pit))
            }
            Self::Threatens(pit) => {
                format!("misses a threat to {}", names.place(Place::Pit(!side, pit)))
            }
            Self::Keeps(count) => {
                format!("leaves {} on {} side", counted(count, "fewer stone"), names.whose(side))
            }
            Self::Later => "costs stones later in the game".into(),
        }
    }
}
