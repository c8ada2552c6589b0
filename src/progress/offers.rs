//! What a result against the CPU offers: the next level, an easier one, or a head start.

use mancala_tui::cpu::Level;

use crate::game::{Outcome, Rival, SavedGame, Seat};

const LOSSES_BEFORE_AN_OFFER: usize = 2;
const HEAD_STARTS: [u8; 2] = [3, 6];

#[derive(Clone, Copy, Default)]
pub struct Offers {
    pub harder: Option<Level>,
    pub easier: Option<Level>,
    pub head_start: Option<u8>,
}

impl Offers {
    pub fn after(game: &SavedGame, earlier: &[SavedGame]) -> Self {
        let Seat::Cpu(level) = *game.seats.opponent() else { return Self::default() };
        if !game.counts() {
            return Self::default();
        }
        let step = |step| Rival::stepped(level, step).map(|rival| rival.level);
        let is_loss = |it: &&SavedGame| {
            (it.start.variant(), it.seats.level()) == (game.start.variant(), Some(level))
                && it.outcome() == Some(Outcome::Won(!it.seats.viewer()))
        };
        let latest_first = earlier.iter().chain([game]).rev().filter(|it| it.counts());
        let person = game.seats.viewer();
        if latest_first.take_while(is_loss).count() >= LOSSES_BEFORE_AN_OFFER {
            let head_start = HEAD_STARTS.into_iter().find(|&it| it > game.start.store(person));
            return Self { harder: None, easier: step(-1), head_start };
        }
        let is_earned = game.outcome() == Some(Outcome::Won(person))
            && game.level() == Some(level)
            && !game.had_head_start();
        Self { harder: if is_earned { step(1) } else { None }, ..Self::default() }
    }
}
