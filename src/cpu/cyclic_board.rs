//! Oware and Toguz Kumalak as search sees them: two rows of bytes, from the mover's side.
//!
//! Stones go round these boards without passing a store, so positions can repeat. The stores are
//! part of the board, since passing half of the stones ends the game.

use std::array;
use std::sync::LazyLock;

use super::packed_board::HASH_MULTIPLIER;
use super::pit_set::PitSet;
use crate::engine::{Pit, Place, Position, Side};

/// The pits in sowing order. The last two bytes are [`TUZDYK`] and [`STORE`].
type Row = [u8; 16];
/// The number of the row's tuzdyk, from 1, or else 0.
const TUZDYK: usize = 14;
const STORE: usize = 15;

/// The games on this board. The numbers are part of a board's key, on which a seeded move depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CyclicGame {
    Oware = 0,
    Toguz = 1,
}

impl CyclicGame {
    #[inline(always)]
    pub fn width(self) -> usize {
        match self {
            Self::Oware => 6,
            Self::Toguz => 9,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CyclicBoard {
    /// The mover's, then the opponent's.
    rows: [Row; 2],
    pub game: CyclicGame,
    all_stones: u8,
    /// The moves since a stone was last banked. No position from before that can come up again.
    pub quiet_moves: u16,
}

impl CyclicBoard {
    pub fn new(game: CyclicGame, position: &Position, mover: Side, quiet_moves: usize) -> Self {
        let variant = position.variant();
        let rows = [mover, !mover].map(|side| {
            let mut row = Row::default();
            for pit in variant.pits() {
                let order = variant.sowing_order(side, pit);
                let place = Place::Pit(side, pit);
                row[order] = position.stones(place);
                if position.tuzdyk(!side) == Some(place) {
                    row[TUZDYK] = order as u8 + 1;
                }
            }
            row[STORE] = position.store(side);
            row
        });
        let all_stones = position.all_stones();
        let quiet_moves = quiet_moves.try_into().unwrap_or(u16::MAX);
        Self { rows, game, all_stones, quiet_moves }
    }

    /// A board with empty stores. `tuzdyks` has the number of each row's tuzdyk, or 0 for none.
    #[cfg(feature = "workshop")]
    pub fn of_pits(game: CyclicGame, pits: &[u8], tuzdyks: [u8; 2]) -> Self {
        let rows = array::from_fn(|nth| {
            let mut row = Row::default();
            row[..game.width()].copy_from_slice(&pits[nth * game.width()..][..game.width()]);
            row[TUZDYK] = tuzdyks[nth];
            row
        });
        Self { rows, game, all_stones: pits.iter().sum(), quiet_moves: 0 }
    }

    #[cfg(feature = "workshop")]
    pub fn without_stores(mut self) -> Self {
        self.all_stones = self.stones() as u8;
        self.rows[0][STORE] = 0;
        self.rows[1][STORE] = 0;
        self
    }

    #[inline(always)]
    pub fn tuzdyk(&self, row: usize) -> u8 {
        self.rows[row][TUZDYK]
    }

    /// Row 0 is the mover's.
    #[inline(always)]
    pub fn pit(&self, row: usize, pit: usize) -> u8 {
        self.rows[row][pit]
    }

    #[inline(always)]
    pub fn store(&self, row: usize) -> i32 {
        self.rows[row][STORE].into()
    }

    #[inline(always)]
    pub fn row_total(&self, row: usize) -> i32 {
        let first_eight = u128::from_le_bytes(self.rows[row]) as u64;
        // Multiplying by a one in each byte adds up all the bytes in the top one.
        let sum_of_eight = first_eight.wrapping_mul(u64::MAX / 0xff) >> 56;
        sum_of_eight as i32 + i32::from(self.rows[row][8])
    }

    #[inline(always)]
    pub fn stones(&self) -> i32 {
        i32::from(self.all_stones) - self.store(0) - self.store(1)
    }

    #[inline(always)]
    pub fn lead(&self) -> i32 {
        self.store(0) - self.store(1)
    }

    /// The mover's margin if the game ends here, with each banking their own row.
    #[inline(always)]
    pub fn final_margin(&self) -> i32 {
        self.lead() + self.row_total(0) - self.row_total(1)
    }

    /// Whether the game has ended, other than by a repetition.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        2 * self.store(0).max(self.store(1)) > self.all_stones.into()
            || self.row_total(0) == 0
            || (self.must_feed() && self.moves().is_empty())
    }

    /// Whether it is in `path`, which has the key of each earlier board up to the last.
    #[inline(always)]
    pub fn repeats(&self, path: &[u64]) -> bool {
        if self.quiet_moves < 2 {
            return false;
        }
        let key = self.key();
        let first = path.len().saturating_sub(self.quiet_moves.into());
        // A key is from the mover's side, so only every second one can be the same position.
        let (_, pairs) = path[first..].as_rchunks();
        pairs.iter().any(|&[earlier, _]| earlier == key)
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        let words = self.rows.map(u128::from_le_bytes).map(|row| [row as u64, (row >> 64) as u64]);
        words.as_flattened().iter().fold(self.game as u64, |key, &word| {
            let product = u128::from(key ^ word ^ HASH_MULTIPLIER) * u128::from(HASH_MULTIPLIER);
            product as u64 ^ (product >> 64) as u64
        })
    }

    #[inline(always)]
    fn must_feed(&self) -> bool {
        match self.game {
            CyclicGame::Oware => self.row_total(1) == 0,
            CyclicGame::Toguz => false,
        }
    }

    #[inline(always)]
    pub fn moves(&self) -> PitSet {
        let must_feed = self.must_feed();
        // To feed the opponent, a pit needs enough stones to reach their row.
        let least = |pit| if must_feed { 6usize.saturating_sub(pit).max(1) } else { 1 };
        (0..Pit::MOST).filter(|&pit| usize::from(self.rows[0][pit]) >= least(pit)).collect()
    }

    /// The same move as [`Position::sow`]. The new board is from the opponent's side.
    #[inline(always)]
    pub fn play(&self, pit: usize) -> Self {
        let sowing = &self.sowings()[pit][usize::from(self.rows[0][pit])];
        let [mut mine, mut theirs] = self.rows;
        for byte in 0..mine.len() {
            mine[byte] = mine[byte].wrapping_add(sowing.change[0][byte]);
            theirs[byte] = theirs[byte].wrapping_add(sowing.change[1][byte]);
        }
        let landing = sowing.landing.map(usize::from);
        match self.game {
            CyclicGame::Oware => capture_in_oware(&mut mine, &mut theirs, landing),
            CyclicGame::Toguz => capture_in_toguz(&mut mine, &mut theirs, landing),
        }
        let is_quiet = mine[STORE] == self.rows[0][STORE] && theirs[STORE] == self.rows[1][STORE];
        let quiet_moves = if is_quiet { self.quiet_moves.saturating_add(1) } else { 0 };
        Self { rows: [theirs, mine], quiet_moves, ..*self }
    }

    /// A one for each pit of the row that is a tuzdyk, or that the other player could capture.
    #[inline(always)]
    pub fn exposed(&self, row: usize) -> Row {
        let defender = &self.rows[row];
        let attacker = &self.rows[1 - row];
        let mut exposed: Row = array::from_fn(|pit| u8::from(pit as u8 + 1 == defender[TUZDYK]));
        for (sowings, &stones) in self.sowings()[..self.game.width()].iter().zip(attacker) {
            let sowing = &sowings[usize::from(stones)];
            for pit in 0..exposed.len() {
                let count = defender[pit].wrapping_add(sowing.change[1][pit]);
                // Oware takes a two or a three, and Toguz Kumalak an even count or a three.
                let is_taken = match self.game {
                    CyclicGame::Oware => count & !1 == 2,
                    CyclicGame::Toguz => (count & 1 == 0) | (count == 3),
                };
                exposed[pit] |= u8::from(is_taken) & sowing.landing_mask[pit];
            }
        }
        exposed
    }

    #[inline(always)]
    fn sowings(&self) -> &'static [[Drops; 256]] {
        type Table = LazyLock<Vec<[Drops; 256]>>;
        static OWARE: Table = LazyLock::new(|| Drops::all(CyclicGame::Oware));
        static TOGUZ: Table = LazyLock::new(|| Drops::all(CyclicGame::Toguz));
        match self.game {
            CyclicGame::Oware => &OWARE,
            CyclicGame::Toguz => &TOGUZ,
        }
    }
}

/// Moves the stones in the tuzdyk of `row` to the store of its `owner`.
#[inline(always)]
fn pay_toll(row: &mut Row, owner: &mut Row) {
    if let Some(pit) = row[TUZDYK].checked_sub(1) {
        owner[STORE] += std::mem::take(&mut row[usize::from(pit)]);
    }
}

#[inline(always)]
fn capture_in_toguz(mine: &mut Row, theirs: &mut Row, landing: Option<usize>) {
    pay_toll(mine, theirs);
    pay_toll(theirs, mine);
    let Some(pit) = landing else { return };
    let number = pit as u8 + 1;
    let is_tuzdyk =
        theirs[pit] == 3 && theirs[TUZDYK] == 0 && number != 9 && number != mine[TUZDYK];
    if is_tuzdyk {
        theirs[TUZDYK] = number;
    }
    if is_tuzdyk || theirs[pit].is_multiple_of(2) {
        mine[STORE] += std::mem::take(&mut theirs[pit]);
    }
}

#[inline(always)]
fn capture_in_oware(mine: &mut Row, theirs: &mut Row, landing: Option<usize>) {
    let Some(last) = landing else { return };
    let run = theirs[..=last].iter().rev().take_while(|&&stones| matches!(stones, 2 | 3)).count();
    if run > 0 {
        let pits = last + 1 - run..=last;
        let prize: u8 = theirs[pits.clone()].iter().sum();
        let is_grand_slam = prize == theirs[..6].iter().sum();
        if !is_grand_slam {
            mine[STORE] += prize;
            theirs[pits].fill(0);
        }
    }
}

/// What sowing one pit does, before any capture.
struct Drops {
    /// What it adds to each row. The sum wraps, which empties the pit that was sown.
    change: [Row; 2],
    /// The pit where it ends, if that is one of the opponent's.
    landing: Option<u8>,
    /// A row with a one in that pit.
    landing_mask: Row,
}

impl Drops {
    /// Indexed by the pit sown from, and the stones in it.
    fn all(game: CyclicGame) -> Vec<[Self; 256]> {
        (0..game.width()).map(|pit| array::from_fn(|stones| Self::new(game, pit, stones))).collect()
    }

    fn new(game: CyclicGame, pit: usize, stones: usize) -> Self {
        let width = game.width();
        let mut change = [Row::default(); 2];
        let mut landing = None;
        change[0][pit] = (stones as u8).wrapping_neg();
        let (first, skipped) = match game {
            CyclicGame::Oware => (pit + 1, Some(pit)),
            CyclicGame::Toguz => (if stones > 1 { pit } else { pit + 1 }, None),
        };
        let round = (first..).map(|at| at % (2 * width)).filter(|&at| Some(at) != skipped);
        for at in round.take(stones) {
            let count = &mut change[at / width][at % width];
            *count = count.wrapping_add(1);
            landing = at.checked_sub(width).map(|pit| pit as u8);
        }
        let landing_mask = array::from_fn(|pit| u8::from(landing == Some(pit as u8)));
        Self { change, landing, landing_mask }
    }
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::engine::{Ending, Game, Rules, Variant};

    /// Plays one random game on both boards, comparing them after each move.
    fn compare_a_game(variant: Variant, cyclic: CyclicGame, rng: &mut ChaCha12Rng) -> Game {
        let mut game = Game::new(Rules::default(), variant.start());
        let mut board = CyclicBoard::new(cyclic, game.start(), Side::South, 0);
        let mut path = Vec::new();
        while let Some(side) = game.position().mover() {
            let position = *game.position();
            let order = |pit| variant.sowing_order(side, pit);
            assert_eq!(board, CyclicBoard::new(cyclic, &position, side, game.repeatable().count()));
            assert_eq!(board.moves(), position.legal_pits().map(order).collect());

            let pit = position.legal_pits().choose(rng).unwrap();
            path.push(board.key());
            board = board.play(order(pit));
            let sowing = game.play(pit).unwrap();
            assert_eq!(board.is_over() || board.repeats(&path), sowing.ending.is_some());
            if sowing.ending.is_some() {
                assert_eq!(board.final_margin(), sowing.after.margin(!side));
            }
        }
        game
    }

    #[test]
    fn cyclic_boards_follow_plain_games_to_their_end() {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        let mut repetitions = 0;
        let games = [(Variant::Oware, CyclicGame::Oware), (Variant::Toguz, CyclicGame::Toguz)];
        for (variant, cyclic) in games.repeat(1000) {
            let game = compare_a_game(variant, cyclic, &mut rng);
            if game.sowings().last().unwrap().ending == Some(Ending::Repetition) {
                repetitions += 1;
            }
        }
        assert!(repetitions > 0);
    }
}
