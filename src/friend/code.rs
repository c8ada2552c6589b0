//! The code that carries a game by message. docs/protocol.md describes it.

use anyhow::{Result, bail};
use data_encoding::BASE32_DNSSEC as BASE32;
use mancala_tui::engine::{Game, Pit, Position, Rules, Side, Variant};

use crate::game::{EarlyEnd, Ruleset};
use crate::text;

const MARK: &str = "mg";
const VERSION: char = '1';
const LENGTH_DIGITS: usize = 3;
/// With more, the line for a game of 60 moves could pass 160 characters.
const LONGEST_NAME: usize = 24;
const TUZDYK: u8 = 255;
/// No more are tried in one text.
const MOST_MARKS: usize = 100;
const DAMAGED: &str = "that code is damaged or cut short; ask your friend to send it again";

#[derive(Clone, Debug, PartialEq)]
pub struct GameCode {
    pub id: u32,
    pub sender: Side,
    pub name: String,
    pub game: Game,
    pub ended: Option<EarlyEnd>,
}

fn endings(sender: Side) -> [Option<EarlyEnd>; 3] {
    [None, Some(EarlyEnd::Resigned(sender)), Some(EarlyEnd::Decided)]
}

impl GameCode {
    /// What to send: a command that also opens it.
    pub fn line(&self) -> String {
        let (start, variant) = (self.game.start(), self.game.start().variant());
        let place = |found: Option<usize>| found.unwrap_or(0) as u8;
        let is_usual = start.with_mover(Side::South) == variant.start();
        let mut bytes = Vec::from(self.id.to_be_bytes());
        bytes.push(
            place(Variant::ALL.iter().position(|&it| it == variant)) << 4
                | place(Rules::all().position(|it| it == self.game.rules())),
        );
        let ending = place(endings(self.sender).iter().position(|&it| it == self.ended));
        bytes.push(
            ending << 3
                | u8::from(!is_usual) << 2
                | u8::from(start.mover() == Some(Side::North)) << 1
                | self.sender as u8,
        );
        let count =
            |place| if start.tuzdyks().contains(&place) { TUZDYK } else { start.stones(place) };
        bytes.extend(variant.places().filter(|_| !is_usual).map(count));
        let name = &self.name[..self.name.floor_char_boundary(LONGEST_NAME)];
        bytes.push(name.len() as u8);
        bytes.extend(name.bytes());
        bytes.extend(
            self.game.sowings().chunks(2).map(|pair| {
                pair[0].pit.number() << 4 | pair.get(1).map_or(0, |it| it.pit.number())
            }),
        );
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        let body = BASE32.encode(&bytes);
        format!("mancala open {MARK}{VERSION}-{:0LENGTH_DIGITS$x}-{body}", body.len())
    }

    /// The code in a text. Of several, as in a quoted chat, it is the one with the most moves.
    pub fn find(text: &str) -> Result<Self> {
        let text: String = text
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|it| it.to_ascii_lowercase())
            .collect();
        let marked = text.match_indices(MARK).map(|(at, _)| &text[at + MARK.len()..]);
        let marked: Vec<_> =
            marked.filter(|it| it.starts_with(char::is_numeric)).take(MOST_MARKS).collect();
        let letters = marked.iter().filter_map(|it| read(&checked(it.strip_prefix(VERSION)?)?));
        match (
            letters.max_by_key(|it| (it.game.sowings().len(), it.ended.is_some())),
            marked.first(),
        ) {
            (Some(letter), _) => Ok(letter),
            (_, Some(other)) if !other.starts_with(VERSION) && checked(&other[1..]).is_some() => {
                bail!("that code is from a newer Mancala; update yours to open it")
            }
            (_, Some(_)) => bail!(DAMAGED),
            (_, None) => bail!(
                "there is no code in that text, or its start is damaged; a code starts with mg1-"
            ),
        }
    }
}

/// The bytes after a version, if their check holds.
fn checked(text: &str) -> Option<Vec<u8>> {
    let (length, rest) = text.split_at_checked(LENGTH_DIGITS)?;
    let bytes =
        BASE32.decode(rest.get(..usize::from_str_radix(length, 16).ok()?)?.as_bytes()).ok()?;
    let (body, check) = bytes.split_last_chunk()?;
    (crc32fast::hash(body) == u32::from_be_bytes(*check)).then(|| body.into())
}

fn read(bytes: &[u8]) -> Option<GameCode> {
    let (id, &[kind, flags, ref rest @ ..]) = bytes.split_first_chunk()? else { return None };
    let variant = *Variant::ALL.get(usize::from(kind >> 4))?;
    let [sender, first] = [flags & 1, flags >> 1 & 1].map(|it| Side::ALL[usize::from(it)]);
    let (counts, rest) =
        rest.split_at_checked(if flags & 4 == 0 { 0 } else { variant.places().count() })?;
    let mut game = Ruleset::new(variant, Rules::all().nth(usize::from(kind & 15))?)
        .game(start(variant, first, counts)?);
    let (&length, rest) = rest.split_first()?;
    let (name, moves) = rest.split_at_checked(length.into())?;
    let pits = moves.iter().flat_map(|pair| [pair >> 4, pair & 15]).filter(|&it| it != 0);
    game.play_all(&pits.map(|it| variant.pit(it)).collect::<Option<Vec<Pit>>>()?).ok()?;
    let name = text::name(&String::from_utf8_lossy(name)).unwrap_or("Friend".into());
    Some(GameCode {
        id: u32::from_be_bytes(*id),
        sender,
        name,
        game,
        ended: *endings(sender).get(usize::from(flags >> 3))?,
    })
}

fn start(variant: Variant, first: Side, counts: &[u8]) -> Option<Position> {
    if counts.is_empty() {
        return Some(variant.start().with_mover(first));
    }
    let count = |place| variant.places().position(|it| it == place).map_or(0, |at| counts[at]);
    let tuzdyks: Vec<_> = variant.places().filter(|&it| count(it) == TUZDYK).collect();
    variant.position(first, count, &tuzdyks).ok()
}

#[cfg(test)]
mod tests {
    use chacha20::ChaCha12Rng;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn letters() -> impl Iterator<Item = GameCode> {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        let shuffled =
            Rules::all().map(|rules| Game::new(rules, Position::shuffled(10, 1).unwrap()));
        let usual = Variant::ALL
            .iter()
            .map(|it| Game::new(Rules::default(), it.start().with_mover(Side::North)));
        shuffled.chain(usual).map(move |mut game| {
            while let Some(pit) =
                game.position().legal_pits().choose(&mut rng).filter(|_| game.sowings().len() < 60)
            {
                game.play(pit).unwrap();
            }
            GameCode {
                id: rng.random(),
                sender: Side::North,
                name: "小明".repeat(4),
                game,
                ended: Some(EarlyEnd::Resigned(Side::North)),
            }
        })
    }

    #[test]
    fn sixty_moves_fit_in_160_characters_and_survive_a_chat() {
        for letter in letters() {
            let line = letter.line();
            assert!(line.len() <= 160, "{line}");
            let chat = format!(
                "img1 Your go!\n> {}\u{200b}\r\n> {}. Love, Mum",
                &line[..40],
                line[40..].to_uppercase()
            );
            assert_eq!(GameCode::find(&chat).unwrap(), letter);
        }
    }

    #[test]
    fn any_one_wrong_letter_is_noticed_and_no_bytes_panic() {
        let mut rng = ChaCha12Rng::seed_from_u64(2);
        for letter in letters() {
            let line = letter.line();
            for at in "mancala open ".len()..line.len() {
                let wrong = format!(
                    "{}{}{}",
                    &line[..at],
                    if &line[at..=at] == "7" { "8" } else { "7" },
                    &line[at + 1..]
                );
                assert!(GameCode::find(&wrong).ok().is_none_or(|it| it == letter), "{wrong}");
            }
            let bytes = checked(&line.replace('-', "")["mancala open mg1".len()..]).unwrap();
            for _ in 0..500 {
                let mut forged = bytes[..rng.random_range(1..=bytes.len())].to_vec();
                let at = rng.random_range(0..forged.len());
                forged[at] = rng.random();
                assert!(read(&forged).is_none_or(|it| it.name == text::printable(&it.name)));
            }
        }
    }
}
