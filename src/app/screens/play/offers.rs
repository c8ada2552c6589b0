//! What a result against the CPU offers: the next level, an easier one, or a head start.

use mancala_tui::cpu::Level;
use mancala_tui::engine::Side;

use super::Play;
use crate::app::context::Context;
use crate::app::input::Action;
use crate::app::input::keys::{self, Binding};
use crate::model::{Aid, Outcome};
use crate::progress::Ladder;
use crate::settings::{CpuSettings, Setting};
use crate::text::either;

const LOSSES_BEFORE_AN_OFFER: u32 = 2;
const HEAD_STARTS: [u8; 2] = [3, 6];

#[derive(Clone, Copy, Default)]
pub struct Offers {
    harder: Option<Level>,
    easier: Option<Level>,
    head_start: Option<u8>,
}

impl Offers {
    pub(super) fn bindings(self) -> impl Iterator<Item = Binding> {
        let Self { harder, easier, head_start } = self;
        let (harder, easier) = (harder.and(Some(keys::HARDER)), easier.and(Some(keys::EASIER)));
        [harder, easier, head_start.and(Some(keys::HEAD_START))].into_iter().flatten()
    }

    pub(super) fn in_words(self, context: &Context) -> Option<String> {
        let (for_level, for_stones) =
            (context.label(keys::HARDER), context.label(keys::HEAD_START));
        if let Some(level) = self.harder {
            return Some(format!("Ready for {}? Press {for_level}.", level.name()));
        }
        let easier = self.easier.map(|level| format!("{for_level} to play {}", level.name()));
        let stones = self.head_start.map(|it| format!("{for_stones} to start {it} stones ahead"));
        let ways: Vec<_> = easier.into_iter().chain(stones).collect();
        (!ways.is_empty()).then(|| format!("Good try! Press {}.", either(&ways)))
    }
}

impl Play {
    /// With this game too, if it is over.
    pub(super) fn ladder(&self, context: &Context) -> Ladder {
        let (Some(level), Some(outcome)) = (self.players.level(), self.outcome()) else {
            return context.ladder;
        };
        let fresh = Ladder { rung: Some((self.board.variant(), level)), ..Ladder::default() };
        let earlier = if context.ladder.rung == fresh.rung { context.ladder } else { fresh };
        match outcome {
            Outcome::Won(Side::South) => fresh,
            Outcome::Won(_) => Ladder { losses_in_a_row: earlier.losses_in_a_row + 1, ..earlier },
            Outcome::Drawn => Ladder { losses_in_a_row: 0, ..earlier },
        }
    }

    pub(super) fn had_head_start(&self) -> bool {
        self.players.level().is_some() && self.terms.aids.contains(&Aid::HeadStart)
    }

    pub(super) fn offers(&self, context: &Context) -> Offers {
        let Some(level) = self.players.level() else { return Offers::default() };
        let step = |step| {
            let place = Level::ALL.iter().position(|&it| it == level)?;
            Level::ALL.get(place.checked_add_signed(step)?).copied()
        };
        let Ladder { losses_in_a_row, head_start, .. } = self.ladder(context);
        let is_earned = self.saved().rival() == self.players.opponent && !self.had_head_start();
        match self.outcome() {
            Some(Outcome::Won(Side::South)) if is_earned => {
                Offers { harder: step(1), ..Offers::default() }
            }
            Some(Outcome::Won(Side::South)) => Offers::default(),
            Some(Outcome::Won(_)) if losses_in_a_row >= LOSSES_BEFORE_AN_OFFER => {
                let head_start = HEAD_STARTS.into_iter().find(|&stones| stones > head_start);
                Offers { harder: None, easier: step(-1), head_start }
            }
            _ => Offers::default(),
        }
    }

    pub(super) fn accept(&mut self, action: Action, context: &mut Context) {
        let Offers { harder, easier, head_start } = self.offers(context);
        self.put_away(context);
        match (action, harder.or(easier), head_start) {
            (Action::OtherLevel, Some(level), _) => {
                context.settings.cpu = CpuSettings::at(level);
                context.save_settings(Setting::Level);
            }
            (_, _, Some(stones)) => {
                let rung = Some((context.settings.rules.game, context.settings.cpu.level()));
                context.ladder = Ladder { rung, head_start: stones, ..context.ladder };
            }
            _ => {}
        }
        self.deal_again(context);
    }
}
