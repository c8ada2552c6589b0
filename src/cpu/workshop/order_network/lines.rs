//! Random lines through a proof, and what each question on them should be predicted to come to.
//!
//! A line goes where a proof spends its time. The side that should win mostly plays its cheapest
//! good move, and the other side plays each move as often as it is costly to refute.

use std::sync::atomic::Ordering::Relaxed;

use chacha20::ChaCha12Rng;
use multiversion::multiversion;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::learner::{SHARPNESS, Sample, chance};
use crate::cpu::estimating::inputs::order_inputs;
use crate::cpu::estimating::network::SCALE;
use crate::cpu::estimating::trained_networks::{Family, OrderNetwork};
use crate::cpu::packed_board::{Child, ONES, PackedBoard, PackedRow, PackedRules};
use crate::cpu::proving::endgame::Endgame;
use crate::cpu::proving::hoards::Hoards;

const MOST_RANDOM_OPENING_MOVES: usize = 11;
const RANDOM_MOVES: f64 = 0.05;
/// The part of the first questions that are far from the likely share, and how far at most.
const FAR_QUESTIONS: f64 = 0.2;
const FURTHEST_NEED: i32 = 8;
/// A good move that is twice as dear is played two to this power times less often.
const THRIFT: i32 = 5;
/// How much of a move's outlook comes from how the line went on, and not from the network.
const HINDSIGHT: f32 = 0.85;
/// What is left of the risk that the first move fails, since the solver looks before it chooses.
const RISK: f32 = 0.5;

/// A prediction for the mover, in plain numbers.
#[derive(Clone, Copy)]
struct Outlook {
    /// The chance of a yes, if both sides play by the network alone.
    chance: f32,
    nodes_for_yes: f32,
    nodes_for_no: f32,
}

impl Outlook {
    fn settled(yes: bool) -> Self {
        Self { chance: yes.into(), nodes_for_yes: 1.0, nodes_for_no: 1.0 }
    }

    fn across(self, child: &Child) -> Self {
        if child.again {
            return self;
        }
        let Self { chance, nodes_for_yes, nodes_for_no } = self;
        Self { chance: 1.0 - chance, nodes_for_yes: nodes_for_no, nodes_for_no: nodes_for_yes }
    }

    /// The odds against a yes, with best play.
    fn odds_against(self) -> f32 {
        ((1.0 - self.chance) / self.chance.max(1e-6)).powf(SHARPNESS)
    }

    /// The chance of a yes, with best play.
    fn true_chance(self) -> f32 {
        1.0 / (1.0 + self.odds_against())
    }

    fn nodes_per_yes(self) -> f32 {
        self.nodes_for_yes + self.nodes_for_no * self.odds_against()
    }

    /// This outlook, moved towards a `later` one. That says nothing of an answer that it rules out.
    fn in_hindsight(mut self, later: Self) -> Self {
        self.chance += HINDSIGHT * (later.chance - self.chance);
        if later.chance > 0.0 {
            self.nodes_for_yes *= (later.nodes_for_yes / self.nodes_for_yes).powf(HINDSIGHT);
        }
        if later.chance < 1.0 {
            self.nodes_for_no *= (later.nodes_for_no / self.nodes_for_no).powf(HINDSIGHT);
        }
        self
    }

    /// What the outlooks of a board's moves add up to. There is at least one.
    fn of_moves(moves: &mut [Move]) -> Self {
        moves.sort_by_cached_key(|next| next.outlook.nodes_per_yes().to_bits());
        let first = moves[0].outlook;
        let mut sum = first;
        let mut rest = Self::settled(false);
        for Move { outlook, .. } in &moves[1..] {
            rest.chance = rest.chance.max(outlook.chance);
            sum.nodes_for_no += outlook.nodes_for_no;
        }
        sum.chance = first.chance.max(rest.chance);
        let first_fails = (1.0 - first.true_chance()) * rest.true_chance() / sum.true_chance();
        sum.nodes_for_yes += 1.0 + RISK * first_fails * first.nodes_for_no;
        sum.nodes_for_no += 1.0;
        sum
    }
}

/// A move that neither counting nor a table settles.
struct Move {
    child: Child,
    outlook: Outlook,
}

/// Makes lines under one set of rules.
pub struct Sampler {
    rules: PackedRules,
    endgame: Endgame,
    hoards: Option<Hoards>,
}

impl Sampler {
    pub fn new(rules: PackedRules, most_tabled: usize) -> Self {
        let hoards = rules.rows_are_safe().then(|| Hoards::full(rules, Hoards::size(most_tabled)));
        Self { rules, endgame: Endgame::full(rules, Endgame::size(most_tabled)), hoards }
    }

    /// Adds a sample for each question on a new line.
    pub fn add_line(
        &self,
        network: &OrderNetwork,
        rng: &mut ChaCha12Rng,
        samples: &mut Vec<Sample>,
    ) {
        let stones = *Family::of(self.rules).starts().choose(rng).expect("a family has starts");
        let row = PackedRow::from(stones) * ONES;
        // The sizes that the table passes through in a proof of such a start.
        let stones = i32::from(stones);
        let tabled = rng.random_range(3 * stones - 2..=5 * stones).min(self.endgame.stones());
        let mut line = Walk { sampler: self, network, tabled, rng, samples };
        let board = line.opening(PackedBoard { mine: row, theirs: row });
        let need = line.first_need(board);
        line.follow(board, need);
    }
}

struct Walk<'a> {
    sampler: &'a Sampler,
    network: &'a OrderNetwork,
    /// The tables are taken to hold only so many stones.
    tabled: i32,
    rng: &'a mut ChaCha12Rng,
    samples: &'a mut Vec<Sample>,
}

impl Walk<'_> {
    fn opening(&mut self, mut board: PackedBoard) -> PackedBoard {
        for _ in 0..self.rng.random_range(0..=MOST_RANDOM_OPENING_MOVES) {
            let pit = board.pits().choose(self.rng).expect("a board in play has a move");
            let child = board.play(self.sampler.rules, pit);
            if child.board.stones() > self.tabled {
                board = child.board;
            }
        }
        board
    }

    fn first_need(&mut self, board: PackedBoard) -> i32 {
        let rules = self.sampler.rules;
        let needs: Vec<_> = (1..=rules.pot(board)).collect();
        let likely_share = needs.partition_point(|&need| self.predict(board, need).chance > 0.5);
        let spread =
            if self.rng.random_bool(FAR_QUESTIONS) { FURTHEST_NEED } else { 1 } * rules.stone();
        let need = likely_share as i32 + self.rng.random_range(1 - spread..=spread);
        need.clamp(1, rules.pot(board))
    }

    /// Follows the line to its end, and returns this question's outlook in hindsight.
    fn follow(&mut self, board: PackedBoard, need: i32) -> Outlook {
        let outlook = match self.open_moves(board, need) {
            None => Outlook::settled(true),
            Some(moves) if moves.is_empty() => Outlook::settled(false),
            Some(mut moves) => {
                let played = self.choose(&moves);
                let Move { child, outlook } = &mut moves[played];
                let later = self.follow(child.board, child.need(need)).across(child);
                *outlook = outlook.in_hindsight(later);
                Outlook::of_moves(&mut moves)
            }
        };
        let inputs = order_inputs(self.sampler.rules, board, need, self.tabled);
        let true_chance = outlook.true_chance();
        self.samples.push(Sample {
            inputs: inputs.map(|input| input as u16),
            chance: outlook.chance,
            costs: [outlook.nodes_for_yes.ln(), outlook.nodes_for_no.ln()],
            weights: [true_chance.sqrt(), (1.0 - true_chance).sqrt()],
        });
        outlook
    }

    /// The moves that would need a search. `None` if another is sure to get `need`.
    fn open_moves(&self, board: PackedBoard, need: i32) -> Option<Vec<Move>> {
        let mut moves = Vec::with_capacity(6);
        for pit in board.pits() {
            let child = board.play(self.sampler.rules, pit);
            let (least, most) = self.range(&child);
            if least >= need {
                return None;
            }
            if most >= need {
                let outlook = self.predict(child.board, child.need(need)).across(&child);
                moves.push(Move { child, outlook });
            }
        }
        Some(moves)
    }

    fn range(&self, child: &Child) -> (i32, i32) {
        let Sampler { rules, endgame, hoards } = self.sampler;
        if child.board.stones() <= self.tabled {
            let share = child.share(endgame.cell(child.board).load(Relaxed).into());
            return (share, share);
        }
        let (least, most) = child.range(*rules);
        let hoarded =
            hoards.as_ref().map_or((least, most), |hoards| hoards.range(child, self.tabled));
        (least.max(hoarded.0), most.min(hoarded.1))
    }

    /// The index of the move that the line goes on by.
    fn choose(&mut self, moves: &[Move]) -> usize {
        if self.rng.random_bool(RANDOM_MOVES) {
            return self.rng.random_range(0..moves.len());
        }
        let outlooks = || moves.iter().map(|next| next.outlook);
        let true_chance = outlooks().map(Outlook::true_chance).fold(0.0, f32::max);
        let mut weights: Vec<_> = outlooks().map(|outlook| outlook.nodes_for_no).collect();
        if self.rng.random_bool(true_chance.into()) {
            let costs: Vec<_> = outlooks().map(Outlook::nodes_per_yes).collect();
            let cheapest = costs.iter().copied().fold(f32::MAX, f32::min);
            weights = costs.iter().map(|cost| (cheapest / cost).powi(THRIFT)).collect();
        }
        let indices: Vec<_> = (0..moves.len()).collect();
        *indices.choose_weighted(self.rng, |&index| weights[index]).expect("a weight is positive")
    }

    fn predict(&self, board: PackedBoard, need: i32) -> Outlook {
        const MOST_COST: f32 = 40.0;
        let inputs = order_inputs(self.sampler.rules, board, need, self.tabled);
        let [odds, cost_of_yes, cost_of_no] = run(self.network, &inputs);
        Outlook {
            chance: chance(odds / SHARPNESS),
            nodes_for_yes: cost_of_yes.clamp(0.0, MOST_COST).exp(),
            nodes_for_no: cost_of_no.clamp(0.0, MOST_COST).exp(),
        }
    }
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn run(network: &OrderNetwork, inputs: &[usize]) -> [f32; 3] {
    network.run(inputs).map(|output| output as f32 / (SCALE * SCALE) as f32)
}
