//! The code that carries a game by message. docs/protocol.md describes it.

use anyhow::{Context, Result, ensure};
use data_encoding::BASE32_DNSSEC as BASE32;
use mancala_tui::engine::{Game, LastStones, Pit, Position, Rules, Ruleset, Side, Variant};

use crate::game::EarlyEnd;
use crate::text;

const MARK: &str = "mg";
/// The second is for a game of Kalah with an unusual ending, which an older program must refuse.
const VERSIONS: [char; 2] = ['1', '2'];
const LENGTH_DIGITS: usize = 3;
/// After its mark: the version, the length, and as many letters as that can count.
const LONGEST_CODE: usize = 1 + LENGTH_DIGITS + 0xfff;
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

/// The bits of the byte that follows the game and its rules. The ending has the next two, and the
/// last stones those above.
const SENT_BY_NORTH: u8 = 1;
const NORTH_STARTS: u8 = 2;
const HAS_A_START: u8 = 4;
const ENDING_SHIFT: u8 = 3;
const LAST_STONES_SHIFT: u8 = 5;

/// The place of a choice in a list that has it.
fn place<T: PartialEq>(choices: impl IntoIterator<Item = T>, chosen: T) -> u8 {
    choices.into_iter().position(|choice| choice == chosen).unwrap_or(0) as u8
}

impl GameCode {
    /// What to send: a command that also opens it.
    pub fn line(&self) -> String {
        let body = BASE32.encode(&self.bytes());
        let version = VERSIONS[usize::from(self.game.rules().last_stones() != LastStones::Owner)];
        format!("mancala open {MARK}{version}-{:0LENGTH_DIGITS$x}-{body}", body.len())
    }

    fn bytes(&self) -> Vec<u8> {
        let start = self.game.start();
        let variant = start.variant();
        let has_a_start = start.with_mover(Side::South) != variant.start();
        let mut flags = place(endings(self.sender), self.ended) << ENDING_SHIFT;
        let rules = self.game.rules();
        flags |= place(LastStones::ALL, &rules.last_stones()) << LAST_STONES_SHIFT;
        flags |= SENT_BY_NORTH * u8::from(self.sender == Side::North);
        flags |= NORTH_STARTS * u8::from(start.mover() == Some(Side::North));
        flags |= HAS_A_START * u8::from(has_a_start);

        let mut bytes = Vec::from(self.id.to_be_bytes());
        bytes.push(
            place(Variant::ALL, &variant) << 4
                | place(Rules::all(), rules.with_last_stones(LastStones::Owner)),
        );
        bytes.push(flags);
        if has_a_start {
            let tuzdyks = start.tuzdyks();
            let count = |it| if tuzdyks.contains(&it) { TUZDYK } else { start.stones(it) };
            bytes.extend(variant.places().map(count));
        }
        let name = &self.name[..self.name.floor_char_boundary(LONGEST_NAME)];
        bytes.push(name.len() as u8);
        bytes.extend(name.bytes());
        for pair in self.game.sowings().chunks(2) {
            let second = pair.get(1).map_or(0, |sowing| sowing.pit.number());
            bytes.push(pair[0].pit.number() << 4 | second);
        }
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        bytes
    }

    /// The codes in a text, one for each game. Of several for one game, as in a quoted chat, it is
    /// the one that has come furthest. A code that cannot be read stands as its cause.
    pub fn find_all(text: &str) -> Vec<Result<Self>> {
        let mut codes: Vec<Self> = Vec::new();
        let mut faults = Vec::new();
        for candidate in candidates(text) {
            match Self::read_marked(&candidate.text) {
                Ok(code) => match codes.iter_mut().find(|known| known.id == code.id) {
                    Some(known) if known.progress() <= code.progress() => *known = code,
                    Some(_) => {}
                    None => codes.push(code),
                },
                Err(fault) if candidate.is_plainly_meant => faults.insert(0, (true, fault)),
                Err(fault) => faults.push((false, fault)),
            }
        }
        // Beside a good code, an "mg" and a digit in some word are no cause for alarm.
        let fault = faults.into_iter().next().filter(|(is_meant, _)| *is_meant || codes.is_empty());
        codes.into_iter().map(Ok).chain(fault.map(|(_, fault)| Err(fault))).collect()
    }

    fn progress(&self) -> (usize, bool) {
        (self.game.sowings().len(), self.ended.is_some())
    }

    /// `text` starts at the version.
    fn read_marked(text: &str) -> Result<Self> {
        let bytes = checked(&text[1..]).context(DAMAGED)?;
        ensure!(
            text.starts_with(VERSIONS),
            "that code is from a newer Mancala; update yours to open it"
        );
        read(&bytes).context(DAMAGED)
    }
}

/// The letters and digits that follow an "mg" and start with a digit.
struct Candidate {
    text: String,
    /// Whether it stands after the command's own words.
    is_plainly_meant: bool,
}

fn candidates(text: &str) -> Vec<Candidate> {
    let letters = text.chars().filter(char::is_ascii_alphanumeric);
    let letters: String = letters.map(|it| it.to_ascii_lowercase()).collect();
    let candidate = |(at, _): (usize, &str)| {
        let rest = &letters[at + MARK.len()..];
        rest.starts_with(char::is_numeric).then(|| Candidate {
            text: rest[..rest.len().min(LONGEST_CODE)].into(),
            is_plainly_meant: letters[..at].ends_with("mancalaopen"),
        })
    };
    letters.match_indices(MARK).filter_map(candidate).take(MOST_MARKS).collect()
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
    let rules = Rules::all().nth(usize::from(kind & 15))?;
    let rules =
        rules.with_last_stones(*LastStones::ALL.get(usize::from(flags >> LAST_STONES_SHIFT))?);
    let north_if = |flag: u8| if flags & flag == 0 { Side::South } else { Side::North };
    let sender = north_if(SENT_BY_NORTH);
    let places = if flags & HAS_A_START == 0 { 0 } else { variant.places().count() };
    let (counts, rest) = rest.split_at_checked(places)?;
    let start = start(variant, north_if(NORTH_STARTS), counts)?;
    let mut game = Ruleset::new(variant, rules).game(start);
    let (&length, rest) = rest.split_first()?;
    let (name, moves) = rest.split_at_checked(length.into())?;
    let pits = moves.iter().flat_map(|pair| [pair >> 4, pair & 15]).filter(|&it| it != 0);
    game.play_all(&pits.map(|it| variant.pit(it)).collect::<Option<Vec<Pit>>>()?).ok()?;
    let name = text::name(&String::from_utf8_lossy(name)).unwrap_or(super::UNNAMED.into());
    Some(GameCode {
        id: u32::from_be_bytes(*id),
        sender,
        name,
        game,
        ended: *endings(sender).get(usize::from(flags >> ENDING_SHIFT & 3))?,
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

    fn codes() -> impl Iterator<Item = GameCode> {
        let mut rng = ChaCha12Rng::seed_from_u64(1);
        let shuffled = Rules::all_with_endings()
            .map(|rules| Game::new(rules, Position::shuffled(10, 1).unwrap()));
        let usual = Variant::ALL
            .iter()
            .map(|it| Game::new(Rules::default(), it.start().with_mover(Side::North)));
        shuffled.chain(usual).map(move |mut game| {
            while game.sowings().len() < 60
                && let Some(pit) = game.position().legal_pits().choose(&mut rng)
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

    fn readable(text: &str) -> Vec<GameCode> {
        GameCode::find_all(text).into_iter().flatten().collect()
    }

    #[test]
    fn a_paste_gives_each_games_furthest_code_and_tells_of_a_damaged_one() {
        let [first, second, third] = codes().take(3).collect::<Vec<_>>().try_into().unwrap();
        let mut older = first.clone();
        older.game.undo();
        let chat = format!("{} and {} > {}", first.line(), second.line(), older.line());
        assert_eq!(readable(&chat), [first, second]);
        let found = GameCode::find_all(&format!("{} {chat}", &third.line()[..30]));
        assert_eq!(found.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, false]);
    }

    #[test]
    fn sixty_moves_fit_in_160_characters_and_survive_a_chat() {
        for code in codes() {
            let line = code.line();
            assert!(line.len() <= 160, "{line}");
            let chat = format!(
                "img1 Your go!\n> {}\u{200b}\r\n> {}. Love, Mum",
                &line[..40],
                line[40..].to_uppercase()
            );
            assert_eq!(readable(&chat), [code]);
        }
    }

    #[test]
    fn any_one_wrong_letter_is_noticed_and_no_bytes_panic() {
        let mut rng = ChaCha12Rng::seed_from_u64(2);
        for code in codes() {
            let line = code.line();
            for at in "mancala open ".len()..line.len() {
                let wrong = format!(
                    "{}{}{}",
                    &line[..at],
                    if &line[at..=at] == "7" { "8" } else { "7" },
                    &line[at + 1..]
                );
                assert!(readable(&wrong).iter().all(|it| *it == code), "{wrong}");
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
