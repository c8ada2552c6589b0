//! The ASCII-only setting. Letters that people typed, such as a name, stay as they are.

use ratatui::buffer::Buffer;

const STAND_INS: [(&str, char); 15] = [
    ("╭╮╰╯", '+'),
    ("─·", '-'),
    ("│", '|'),
    ("━═", '='),
    ("┏┓┗┛┃█", '#'),
    ("╔╗╚╝║■♦", '*'),
    ("●", 'o'),
    ("○•", '.'),
    ("…", '.'),
    ("←‹◂◀", '<'),
    ("→›▸▶", '>'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("✓×", 'x'),
    ("–", '-'),
];

pub fn transliterate(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let stand_in = STAND_INS.iter().find(|(symbols, _)| symbols.contains(cell.symbol()));
        if let Some(&(_, letter)) = stand_in {
            cell.set_char(letter);
        }
    }
}
