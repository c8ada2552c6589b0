//! Kalah and Mangala as search sees them: twelve pits in two words, from the mover's side.
//!
//! The stores are left out, since they only shift the final margin. What search finds is the
//! mover's *share* of the *pot*: how many of the stones still in play end in the mover's store.
//! Where the last stones go to nobody, each player gets half of each. The pot and the shares are
//! then counted in half stones.

use crate::engine::{CaptureStyle, LastStones, Pit, Place, Position, Rules, Side, Variant};

/// Six pits, a byte each, in sowing order. While sowing, the seventh byte is the store.
pub type PackedRow = u64;

/// An odd multiplier that spreads bits well: 2^64 divided by the golden ratio.
pub const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The byte of a row that stands for its store.
const STORE: usize = 6;
const PIT_BYTES: PackedRow = 0xffff_ffff_ffff;
/// One stone in each pit.
pub const ONES: PackedRow = 0x0101_0101_0101;
/// A lane is a byte of the mover's row (0 to 6) or of the opponent's (8 to 14).
const LANES: usize = 16;

/// The stones in one pit of a row.
pub fn count(row: PackedRow, pit: usize) -> usize {
    (row >> (8 * pit)) as u8 as usize
}

/// The row of running totals: its pit `k` holds the stones in pits 0 to `k`.
pub fn running_totals(row: PackedRow) -> PackedRow {
    row.wrapping_mul(ONES)
}

/// The stones in a row.
pub fn total(row: PackedRow) -> i32 {
    count(running_totals(row), 5) as i32
}

/// What a row's owner banks at least, where nobody else can take stones out of it. By always
/// sowing the pit nearest the store, they bank every stone that does not fall beyond it.
#[inline(always)]
fn sure_to_bank(row: PackedRow) -> i32 {
    const STEPS_TO_STORE: PackedRow = 0x0102_0304_0506;
    // A mask of the pits that reach the store. Each of those counts only its steps to the store.
    let reaching = (((row | (0x80 * ONES)) - STEPS_TO_STORE) >> 7 & ONES) * 0xff;
    total((row & !reaching) | (STEPS_TO_STORE & reaching))
}

/// Empties one pit of a row, and returns the stones that it held.
fn take(row: &mut PackedRow, pit: usize) -> usize {
    let stones = count(*row, pit);
    *row &= !(0xff << (8 * pit));
    stones
}

/// The games on this board. Neither has cycles: a stone that goes round is banked on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PackedGame {
    #[default]
    Kalah,
    /// Kalah with the last stones to the finisher, and two changes that [`PackedBoard::play`] makes.
    Mangala,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackedRules {
    pub game: PackedGame,
    pub switches: Rules,
}

impl PackedRules {
    pub fn kalah(switches: Rules) -> Self {
        Self { game: PackedGame::Kalah, switches }
    }

    pub fn mangala() -> Self {
        Self {
            game: PackedGame::Mangala,
            switches: Rules::default().with_last_stones(LastStones::Finisher),
        }
    }

    /// How much of the pot a stone is.
    #[inline(always)]
    pub fn stone(self) -> i32 {
        1 + i32::from(self.switches.last_stones() == LastStones::Nobody)
    }

    #[inline(always)]
    pub fn pot(self, board: PackedBoard) -> i32 {
        board.stones() * self.stone()
    }

    /// Whether a row's stones are its owner's, unless they sow them away.
    #[inline(always)]
    pub fn rows_are_safe(self) -> bool {
        self.switches.capture().is_none()
            && self.switches.simple_mode()
            && self.switches.last_stones() == LastStones::Owner
    }

    #[cfg(any(test, feature = "workshop"))]
    pub fn all() -> impl Iterator<Item = Self> {
        Rules::all_with_endings().map(Self::kalah).chain([Self::mangala()])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PackedBoard {
    pub mine: PackedRow,
    pub theirs: PackedRow,
}

/// The result of a move. After the last move of a game, the board is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Child {
    /// From the side of whoever moves next.
    pub board: PackedBoard,
    /// What is left in play.
    pub pot: i32,
    /// What the mover banked of the pot.
    pub gain: i32,
    /// Whether the mover has an extra turn.
    pub again: bool,
}

impl Child {
    /// The mover's share, given the share of whoever moves next.
    pub fn share(&self, next_share: i32) -> i32 {
        self.gain + if self.again { next_share } else { self.pot - next_share }
    }

    /// The least and the most that the mover gets by this move, by counting alone.
    #[inline(always)]
    pub fn range(&self, rules: PackedRules) -> (i32, i32) {
        let most = self.gain + self.pot;
        if !rules.rows_are_safe() {
            return (self.gain, most);
        }
        let next = sure_to_bank(self.board.mine);
        let other = sure_to_bank(self.board.theirs);
        if self.again { (self.gain + next, most - other) } else { (self.gain + other, most - next) }
    }

    /// The share for whoever moves next that decides whether the mover gets `need`.
    pub fn need(&self, need: i32) -> i32 {
        if self.again { need - self.gain } else { self.pot - (need - self.gain) + 1 }
    }
}

impl PackedBoard {
    pub fn new(position: &Position, mover: Side) -> Self {
        let row = |side| {
            let mut row = 0;
            for pit in Pit::ALL {
                let stones = PackedRow::from(position.stones(Place::Pit(side, pit)));
                row += stones << (8 * Variant::Kalah.sowing_order(side, pit));
            }
            row
        };
        Self { mine: row(mover), theirs: row(!mover) }
    }

    pub fn stones(self) -> i32 {
        total(self.mine + self.theirs)
    }

    /// A quick hash whose high bits are well mixed. Two boards may share it.
    pub fn quick_hash(self) -> u64 {
        (self.mine.wrapping_mul(HASH_MULTIPLIER).rotate_left(32) ^ self.theirs)
            .wrapping_mul(HASH_MULTIPLIER)
    }

    /// The mover's non-empty pits, nearest the store first.
    pub fn pits(self) -> impl Iterator<Item = usize> {
        // No pit holds 128 stones, so adding 127 sets its top bit exactly when it holds any.
        let mut flags = (self.mine + 0x7f * ONES) & (0x80 * ONES);
        std::iter::from_fn(move || {
            let bit = flags.checked_ilog2()?;
            flags ^= 1 << bit;
            Some(bit as usize / 8)
        })
    }

    /// The same move as [`Position::sow`], with one addition in place of a loop over the stones.
    #[inline(always)]
    pub fn play(self, rules: PackedRules, pit: usize) -> Child {
        let PackedRules { game, switches } = rules;
        let drops = &DROPS[usize::from(switches.both_stores())];
        let Self { mut mine, mut theirs } = self;

        // Pick up the stones. Mangala leaves one behind, unless it is alone.
        let mut hand = take(&mut mine, pit);
        match game {
            PackedGame::Mangala if hand > 1 => {
                mine += 1 << (8 * pit);
                hand -= 1;
            }
            PackedGame::Kalah | PackedGame::Mangala => {}
        }

        // Sow them, and each relay. The remainders change nothing, and spare the bounds checks.
        let mut sowing = &drops[pit % LANES][hand % 128];
        let landing = loop {
            mine += sowing.mine;
            theirs += sowing.theirs;
            let landing = sowing.landing;
            if switches.simple_mode() || landing % 8 == STORE {
                break landing;
            }
            let row = if landing < 8 { &mut mine } else { &mut theirs };
            if count(*row, landing % 8) == 1 {
                break landing;
            }
            let hand = take(row, landing % 8);
            sowing = &drops[landing % LANES][hand % 128];
        };

        // Bank what fell into the store, and then any capture.
        let mut gain = count(mine, STORE);
        mine &= PIT_BYTES;
        theirs &= PIT_BYTES;
        if let Some(style) = switches.capture() {
            // Written without branches: captures are too irregular for the processor to predict.
            let pit = landing.min(5);
            let alone = (landing < STORE) & (count(mine, pit) == 1);
            let prize = count(theirs, 5 - pit) * usize::from(alone);
            let own = usize::from(match style {
                CaptureStyle::Standard => prize > 0,
                CaptureStyle::Empty => alone,
                CaptureStyle::OppositeOnly => false,
            });
            mine -= (own as PackedRow) << (8 * pit);
            theirs -= (prize as PackedRow) << (8 * (5 - pit));
            gain += prize + own;
        }

        let captures_even_pits = match game {
            PackedGame::Kalah => false,
            PackedGame::Mangala => true,
        };
        if captures_even_pits && landing > STORE && count(theirs, landing % 8).is_multiple_of(2) {
            gain += take(&mut theirs, landing % 8);
        }

        let gain = gain as i32 * rules.stone();
        if mine == 0 || theirs == 0 {
            let swept = match switches.last_stones() {
                LastStones::Owner => total(mine),
                LastStones::Finisher => total(theirs),
                LastStones::Nobody => total(mine + theirs),
            };
            return Child { gain: gain + swept, ..Child::default() };
        }
        let again = landing == STORE;
        let board = if again { Self { mine, theirs } } else { Self { mine: theirs, theirs: mine } };
        Child { board, pot: rules.pot(board), gain, again }
    }
}

/// What one handful adds to each row, and the lane where it ends.
#[derive(Clone, Copy)]
struct Drops {
    mine: PackedRow,
    theirs: PackedRow,
    landing: usize,
}

/// Indexed by the both-stores rule, the lane sown from, and the stones in hand.
static DROPS: [[[Drops; 128]; LANES]; 2] = [all_drops(false), all_drops(true)];

const fn all_drops(both_stores: bool) -> [[Drops; 128]; LANES] {
    let mut table = [[Drops { mine: 0, theirs: 0, landing: 0 }; 128]; LANES];
    let mut from = 0;
    while from < LANES {
        let mut drops = Drops { mine: 0, theirs: 0, landing: from };
        let mut hand = 1;
        while hand < 128 {
            drops.landing = (drops.landing + 1) % LANES;
            let byte = drops.landing % 8;
            let is_theirs = drops.landing >= 8;
            if byte > STORE || (byte == STORE && is_theirs && !both_stores) {
                continue;
            }
            let row = if is_theirs { &mut drops.theirs } else { &mut drops.mine };
            *row += 1 << (8 * byte);
            table[from][hand] = drops;
            hand += 1;
        }
        from += 1;
    }
    table
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Few `hollows` in use give empty pits, captures and handfuls of many laps.
    fn random_position(
        game: PackedGame,
        mover: Side,
        hollows: usize,
        rng: &mut ChaCha12Rng,
    ) -> Position {
        let used: Vec<usize> = (0..hollows).map(|_| rng.random_range(0..14)).collect();
        let mut stones = [0; 14];
        for _ in 0..rng.random_range(2..=Position::MAX_STONES) {
            let hollow = used[rng.random_range(0..used.len())];
            stones[hollow] += 1;
        }
        let variant = match game {
            PackedGame::Kalah => Variant::Kalah,
            PackedGame::Mangala => Variant::Mangala,
        };
        variant.position(mover, |place| stones[place.index()], &[]).unwrap()
    }

    #[test]
    fn packed_sowing_equals_plain_sowing_under_every_rule_set() {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        for rules in PackedRules::all() {
            for round in 0..1500 {
                let side = Side::ALL[round % 2];
                let position = random_position(rules.game, side, 2 + round % 20, &mut rng);
                for pit in position.legal_pits() {
                    let sowing = position.sow(rules.switches, pit).unwrap();
                    let board =
                        PackedBoard::new(&sowing.after, sowing.after.mover().unwrap_or(side));
                    let stored = i32::from(sowing.after.store(side) - position.store(side));
                    let gain = stored * rules.stone();
                    let plain = match sowing.ending {
                        Some(_) => Child { gain: gain + board.stones(), ..Child::default() },
                        None => {
                            Child { board, pot: rules.pot(board), gain, again: sowing.goes_again() }
                        }
                    };
                    let order = Variant::Kalah.sowing_order(side, pit);
                    let packed = PackedBoard::new(&position, side).play(rules, order);
                    assert_eq!(packed, plain, "{rules:?} {position} pit {pit}");
                }
            }
        }
    }
}
