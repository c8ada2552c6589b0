//! What each pit of a puzzle is worth.

use std::cmp::Reverse;

use crate::cpu::estimating::lookahead::{Lookahead, PitValues};
use crate::cpu::estimating::lookahead_table::LookaheadTable;
use crate::cpu::estimating::node::{CyclicNetwork, Node, WIN};
use crate::cpu::limit::Limit;
use crate::cpu::playing::cpu::Cpu;
use crate::cpu::playing::root::{Root, RootBoard};
use crate::cpu::playing::search_state::SearchState;
use crate::cpu::proving::cycles::CyclicRoot;
use crate::engine::{Game, Pit, Position, Rules, Sowing};

/// A proof must be this small, so that the game can judge any try at once.
const PROOF_NODES: u64 = 60_000;
/// On a cyclic board, a proof that is not quick seldom comes at all.
const CYCLIC_PROOF_NODES: u64 = 2_500;
const DEPTH: u8 = 7;
const TABLE_NODES: u64 = 4_000;

/// The mover's final margin after each pit, from the best and then the greediest.
pub type Margins = Vec<(Pit, i32)>;

/// What a sowing offers at once: its stones, and as much as two more for an extra turn.
pub fn quick_gain(sowing: &Sowing) -> u8 {
    let Sowing { side, before, after, .. } = sowing;
    after.store(*side) - before.store(*side) + 2 * u8::from(sowing.goes_again())
}

/// On a cyclic board these are estimates, and otherwise exact.
fn likely(cpu: &mut Cpu, game: &Game) -> Option<Margins> {
    let root = Root::new(game).ok()?;
    let RootBoard::Cyclic(cyclic) = &root.board else {
        return ranked(game, |_, next| {
            let mut state = SearchState::new(next);
            cpu.prove(&mut state, &Limit::none().for_nodes(PROOF_NODES));
            Some(state.score()).filter(|score| score.proven).map(|score| score.margin)
        });
    };
    let values = pit_values(cyclic, Some(cyclic.board.network()));
    ranked(game, |pit, _| Some(-root.margin(root.share_at(values[root.sowing_order(pit)]?))))
}

/// The same with every result proved. On a cyclic board, the size of a win or a loss is an
/// estimate.
pub fn proved(cpu: &mut Cpu, game: &Game) -> Option<Margins> {
    let likely = likely(cpu, game)?;
    if !game.start().variant().has_cycles() {
        return Some(likely);
    }
    ranked(game, |pit, next| {
        let mut state = SearchState::new(next);
        cpu.prove_result(&mut state, &Limit::none().for_nodes(CYCLIC_PROOF_NODES))?;
        let [least, most] =
            [state.proved.least, state.proved.most].map(|share| state.root.margin(share));
        likely.iter().find(|it| it.0 == pit).map(|(_, margin)| (-margin).clamp(least, most))
    })
}

/// Whether one pit of a cyclic board, and no other, wins or escapes a loss within `DEPTH` sowings.
pub fn is_soon_settled(position: &Position) -> bool {
    let root = Root::new(&Game::new(Rules::default(), *position));
    let Ok(Root { board: RootBoard::Cyclic(cyclic), .. }) = root else { return false };
    let values = pit_values(&cyclic, None);
    let better_than = |least| values.iter().flatten().filter(|&&value| value > least).count();
    better_than(WIN / 2) == 1 || better_than(-WIN / 2) == 1
}

fn pit_values(root: &CyclicRoot, network: Option<&CyclicNetwork>) -> PitValues {
    let (table, limit) = (LookaheadTable::for_nodes(TABLE_NODES), Limit::none());
    Lookahead::new(network, &table, &root.history, PROOF_NODES, &limit).values(&root.board, DEPTH)
}

/// `margin` is for whoever moves after the pit, in a game that goes on.
fn ranked(game: &Game, mut margin: impl FnMut(Pit, Root) -> Option<i32>) -> Option<Margins> {
    let mut margins = Vec::new();
    for pit in game.position().legal_pits() {
        let mut next = game.clone();
        let sowing = next.play(pit).ok()?.clone();
        let margin = match Root::new(&next) {
            Ok(next) if sowing.goes_again() => margin(pit, next)?,
            Ok(next) => -margin(pit, next)?,
            Err(_) => sowing.after.margin(sowing.side),
        };
        margins.push((Reverse((margin, quick_gain(&sowing))), pit));
    }
    margins.sort();
    Some(margins.into_iter().map(|(Reverse((margin, _)), pit)| (pit, margin)).collect())
}
