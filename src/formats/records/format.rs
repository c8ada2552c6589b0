//! Where the two formats differ: the players' tags, the start and the moves.

use anyhow::{Context, Result, bail, ensure};
use mancala_tui::engine::{Game, Place, Position, Side, Sowing, Step, Variant};

use super::syntax::Draft;
use crate::model::RecordFormat;

/// Toguz PGN has no agreed tag for another start, so this one holds our own notation.
const POSITION_TAG: &str = "Position";
const FEN_TAG: &str = "FEN";
/// The tags that say what the game and its start already say.
pub const SET_UP_TAGS: [&str; 4] = ["Variant", "SetUp", FEN_TAG, POSITION_TAG];

impl RecordFormat {
    /// Without a `Variant` tag the moves tell: letters are Oware's and digits are Toguz Kumalak's.
    pub fn of(draft: &Draft) -> Result<Self> {
        let named = draft.tag("Variant").unwrap_or_default().trim();
        let has_digits = draft.moves.first().is_some_and(|it| it.starts_with(char::is_numeric));
        Ok(match &*named.to_lowercase() {
            "" | "?" if has_digits => Self::ToguzPgn,
            "" | "?" | "oware abapa" | "oware" | "abapa" => Self::Ogn,
            name if name.starts_with("toguz") || name.starts_with("togyz") => Self::ToguzPgn,
            _ => bail!("its variant is {named:.40}; only Oware Abapa and Toguz Kumalak are read"),
        })
    }

    pub fn variant(self) -> Variant {
        match self {
            Self::Ogn => Variant::Oware,
            Self::ToguzPgn => Variant::Toguz,
        }
    }

    /// South's, then North's.
    pub fn player_tags(self) -> [&'static str; 2] {
        match self {
            Self::Ogn => ["South", "North"],
            Self::ToguzPgn => ["White", "Black"],
        }
    }

    pub fn read_start(self, draft: &Draft) -> Result<Position> {
        match (draft.tag(FEN_TAG), draft.tag(POSITION_TAG)) {
            (Some(fen), _) if self == Self::Ogn => read_fen(fen).context("the FEN tag"),
            (_, Some(position)) => self.variant().parse(position).context("the Position tag"),
            (Some(_), None) => bail!(
                "a FEN tag is read for Oware only; give the start as [{POSITION_TAG} \"{}\"]",
                self.variant().start()
            ),
            (None, None) => Ok(self.variant().start()),
        }
    }

    /// The tag for a start other than the usual one.
    pub fn start_tag(self, start: &Position) -> Option<(&'static str, String)> {
        (*start != self.variant().start()).then(|| match self {
            Self::Ogn => {
                let counts: String =
                    fen_places().map(|place| format!("{}-", start.stones(place))).collect();
                (FEN_TAG, counts + if start.mover() == Some(Side::North) { "N" } else { "S" })
            }
            Self::ToguzPgn => (POSITION_TAG, start.to_string()),
        })
    }

    /// Plays one written move for `mover`.
    pub fn play(self, game: &mut Game, mover: Side, word: &str) -> Result<()> {
        let (order, reached) = match (self, word.as_bytes()) {
            (Self::Ogn, [letter @ (b'A'..=b'F' | b'a'..=b'f'), mark @ ..])
                if is_capture_mark(mark) =>
            {
                let owner = if letter.is_ascii_uppercase() { Side::South } else { Side::North };
                ensure!(owner == mover, "that is {owner:?}'s pit, and it is {mover:?}'s turn");
                (letter.to_ascii_lowercase() - b'a', None)
            }
            (Self::Ogn, _) => bail!("a move of Oware is a letter, A to F or a to f"),
            // A Kazakh or Russian keyboard gives the Cyrillic letter that looks like an x.
            (Self::ToguzPgn, [sown @ b'1'..=b'9', reached @ b'1'..=b'9', ..])
                if ["", "x", "X", "х", "Х"].contains(&&word[2..]) =>
            {
                (sown - b'1', Some(usize::from(reached - b'0')))
            }
            (Self::ToguzPgn, _) => {
                bail!("a move of Toguz Kumalak is the pit sown and the pit reached, like 76")
            }
        };
        let pit =
            self.variant().pit_in_order(mover, order.into()).context("there is no such pit")?;
        // The engine would name the pit by its column, which the record does not use.
        ensure!(game.position().stones(Place::Pit(mover, pit)) > 0, "that pit is empty");
        let landing = pit_reached(game.play(pit)?);
        ensure!(reached.is_none_or(|it| it == landing), "the last stone reaches pit {landing}");
        Ok(())
    }

    pub fn write_move(self, sowing: &Sowing) -> String {
        let Sowing { side, pit, .. } = *sowing;
        let order = self.variant().sowing_order(side, pit);
        let makes_tuzdyk = sowing.steps.iter().any(|step| matches!(step, Step::Tuzdyk(_)));
        let mark = match (self, sowing.captured()) {
            (_, 0) => String::new(),
            (Self::Ogn, stones) => format!("+{stones}"),
            _ if makes_tuzdyk => "X".into(),
            _ => format!("({})", sowing.after.store(side) - sowing.swept(side)),
        };
        match self {
            Self::Ogn => format!("{}{mark}", &["ABCDEF", "abcdef"][side as usize][order..=order]),
            Self::ToguzPgn => format!("{}{}{mark}", order + 1, pit_reached(sowing)),
        }
    }
}

/// Nothing, or a plus and a number of stones.
fn is_capture_mark(mark: &[u8]) -> bool {
    matches!(mark, [] | [b'+', b'0'..=b'9'] | [b'+', b'1'..=b'9', b'0'..=b'9'])
}

/// From 1, in its owner's sowing order. Neither game sows into a store.
fn pit_reached(sowing: &Sowing) -> usize {
    match sowing.end {
        Place::Pit(side, pit) => sowing.before.variant().sowing_order(side, pit) + 1,
        Place::Store(_) => 0,
    }
}

fn fen_places() -> impl Iterator<Item = Place> {
    let pits = Variant::Oware.places().filter(|place| matches!(place, Place::Pit(..)));
    pits.chain(Side::ALL.map(Place::Store))
}

fn read_fen(fen: &str) -> Result<Position> {
    const EXPECTED: &str =
        "expected 12 pits, 2 stores and S or N, like 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S";
    let (counts, mover) = fen.trim().rsplit_once('-').context(EXPECTED)?;
    let mover = match mover {
        "S" | "s" => Side::South,
        "N" | "n" => Side::North,
        _ => bail!(EXPECTED),
    };
    let counts: Option<Vec<u8>> = counts.split('-').map(|count| count.parse().ok()).collect();
    let counts = counts.filter(|it| it.len() == fen_places().count()).context(EXPECTED)?;
    let stones = |place| fen_places().position(|it| it == place).map_or(0, |at| counts[at]);
    Ok(Variant::Oware.position(mover, stones, &[])?)
}
