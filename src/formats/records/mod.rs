//! Game records as other programs write them: OGN for Oware and PGN for Toguz Kumalak.

mod format;
mod reading;
mod result;
mod syntax;
mod writing;

use std::path::Path;

pub use self::reading::{Record, count, game, games};
pub use self::writing::write;

pub fn is_record_file(path: &Path) -> bool {
    path.extension().is_some_and(|it| ["ogn", "pgn"].iter().any(|end| it.eq_ignore_ascii_case(end)))
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use mancala_tui::engine::{Game, Rules, Side, Variant};
    use rand::SeedableRng;
    use rand::seq::IteratorRandom;

    use super::*;

    use crate::model::{SavedGame, Seats};

    #[test]
    fn any_game_that_is_written_reads_back_the_same() {
        let (mut rng, date) = (ChaCha12Rng::seed_from_u64(1), jiff::civil::date(2026, 1, 31));
        for round in 0..200 {
            let variant = [Variant::Oware, Variant::Toguz][round % 2];
            let start = variant.start().with_mover(Side::ALL[round / 2 % 2]);
            let mut game = Game::new(Rules::default(), start);
            while let Some(pit) = game.position().legal_pits().choose(&mut rng) {
                game.play(pit).unwrap();
            }
            let seats = Seats::people(["a\"] {b", "\\"]);
            let saved = SavedGame::new(&game, seats, None);
            let text = write(&saved, date).unwrap();
            for text in [text.replace('X', "x"), text] {
                let read = games(&text).next().unwrap().unwrap();
                assert_eq!((read.saved.game(), &read.saved.seats), (game.clone(), &saved.seats));
                assert_eq!((read.date, read.warnings), (Some(date), vec![]));
            }
        }
    }
}
