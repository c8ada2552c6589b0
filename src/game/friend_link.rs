//! What a game keeps about a friend who is somewhere else. Whoever invited the other is South.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::outcome::Tally;

/// Every address of this machine, on a port that is easy to forward.
pub const USUAL_LISTENING: &str = "0.0.0.0:4848";
/// Without letters that look like digits. Sixteen of these 32 hold 80 bits, which is too many to
/// try even against a recording.
const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remote {
    /// With the number that tells the game from any other.
    ByMessage(u32),
    Live(Live),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Live {
    /// The host's has the address that it listens on.
    pub invitation: Invitation,
    pub talks: Talks,
    /// The games of this sitting before this one.
    pub earlier: Tally,
}

/// What the two programs have agreed or asked, besides the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Talks {
    /// Which game of the sitting this is, from 1. It is 0 until a guest has heard from the host.
    pub round: u32,
    pub takebacks: u32,
    pub allows_help: bool,
    /// It stands until the friend answers it, or moves.
    pub request: Option<Request>,
    /// How many requests this side has made, and how many of the friend's it has answered.
    pub asked: u32,
    pub answered: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Draw,
    /// All but this many moves.
    TakeBack(usize),
    Help,
    Again,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub address: String,
    pub code: String,
}

impl Invitation {
    pub fn new(address: String, random: u128) -> Self {
        let code =
            (0..CODE_LENGTH).map(|nth| char::from(SYMBOLS[(random >> (5 * nth)) as usize % 32]));
        Self { address, code: code.collect() }
    }

    /// Finds `HOST:PORT/CODE` in a text, as a person typed it or a chat passed it on.
    pub fn find(text: &str) -> Result<Self, &'static str> {
        let text: String = text
            .to_lowercase()
            .chars()
            .filter(|it| !matches!(it, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'))
            .collect();
        let is_of_an_address = |it: char| it.is_ascii_alphanumeric() || ".:-_[]%".contains(it);
        let mut found = text.rmatch_indices('/').filter_map(|(at, _)| {
            let address = text[..at].trim_end().rsplit(|it| !is_of_an_address(it)).next()?;
            let (host, port) = address.rsplit_once(':')?;
            (!host.is_empty() && port.parse::<u16>().is_ok()).then_some((address, &text[at + 1..]))
        });
        let (address, rest) =
            found.next().ok_or("a line to join looks like 192.168.1.5:4848/abcd-efgh-jkmn-pqrs")?;
        let meant = |letter| match letter {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        };
        let letters = rest
            .chars()
            .filter(|it| !it.is_whitespace() && !matches!(it, '-' | '\u{2010}'..='\u{2015}'))
            .map(meant);
        let code: String =
            letters.take_while(char::is_ascii_alphanumeric).take(CODE_LENGTH).collect();
        if code.len() < CODE_LENGTH {
            return Err("the code after the / is too short; it has 16 letters and digits");
        }
        Ok(Self { address: address.into(), code })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<_> = self.code.chars().collect();
        let groups: Vec<_> = letters.chunks(4).map(String::from_iter).collect();
        write!(f, "mancala join {}/{}", self.address, groups.join("-"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invitation_is_found_as_a_chat_passes_it_on() {
        for address in ["127.0.0.1:4848", "[::1]:80", "localhost:9"] {
            let sent = Invitation::new(address.into(), 0x1234_5678_9abc_def0_0421);
            let line = sent.to_string();
            for text in [
                format!("Hi! `{line}`. See you at 7:30 w/ tea"),
                line.to_uppercase(),
                line.replacen('-', "-\n\u{200b}", 1),
            ] {
                assert_eq!(Invitation::find(&text), Ok(sent.clone()), "{text}");
            }
            assert!(Invitation::find(&line[..line.len() - 1]).unwrap_err().contains("too short"));
        }
    }
}
