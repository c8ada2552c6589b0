//! The line that a host sends, with the address to call and the code that opens the game.

use std::fmt;

use crate::game::friend_link::Invitation;

/// Every address of this machine, on a port that is easy to forward.
pub const USUAL_LISTENING: &str = "0.0.0.0:4848";
/// Without letters that look like digits. Sixteen of these 32 hold 80 bits, which is too many to
/// try even against a recording.
const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 16;

impl Invitation {
    pub fn new(address: String, random: u128) -> Self {
        let symbol = |nth: usize| char::from(SYMBOLS[(random >> (5 * nth)) as usize % 32]);
        Self { address, code: (0..CODE_LENGTH).map(symbol).collect() }
    }

    /// Finds `HOST:PORT/CODE` in a text, as a person typed it or a chat passed it on.
    pub fn find(text: &str) -> Result<Self, &'static str> {
        let is_invisible = |it| matches!(it, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let text = text.to_lowercase().replace(is_invisible, "");
        let (address, rest) = split_address(&text)
            .ok_or("a line to join looks like 192.168.1.5:4848/abcd-efgh-jkmn-pqrs")?;
        let code = read_code(rest);
        if code.len() < CODE_LENGTH {
            return Err("the code after the / is too short; it has 16 letters and digits");
        }
        Ok(Self { address: address.into(), code })
    }
}

/// The last `HOST:PORT` that has a slash after it, and the text after that slash.
fn split_address(text: &str) -> Option<(&str, &str)> {
    let is_of_an_address = |it: char| it.is_ascii_alphanumeric() || ".:-_[]%".contains(it);
    text.rmatch_indices('/').find_map(|(slash, _)| {
        let address = text[..slash].trim_end().rsplit(|it| !is_of_an_address(it)).next()?;
        let (host, port) = address.rsplit_once(':')?;
        let is_an_address = !host.is_empty() && port.parse::<u16>().is_ok();
        is_an_address.then_some((address, &text[slash + 1..]))
    })
}

fn read_code(text: &str) -> String {
    let is_gap = |it: char| it.is_whitespace() || matches!(it, '-' | '\u{2010}'..='\u{2015}');
    let meant = |letter| match letter {
        'o' => '0',
        'i' | 'l' => '1',
        other => other,
    };
    let letters = text.chars().filter(|&it| !is_gap(it)).map(meant);
    letters.take_while(char::is_ascii_alphanumeric).take(CODE_LENGTH).collect()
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
