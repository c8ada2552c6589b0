//! Stand-ins for the glyphs that a terminal lacks. Letters that people typed, such as a name, stay
//! as they are.

use ratatui::buffer::Buffer;

const ASCII: &[(&str, char)] = &[
    ("╭╮╰╯├", '+'),
    ("─·", '-'),
    ("│", '|'),
    ("━═", '='),
    ("┏┓┗┛┃█", '#'),
    ("╔╗╚╝║■♦★", '*'),
    ("●", 'o'),
    ("○•", '.'),
    ("…", '.'),
    ("←‹◂◀", '<'),
    ("→›▸▶", '>'),
    ("↑▲", '^'),
    ("↓▼", 'v'),
    ("✓×", 'x'),
    ("–∓", '-'),
    ("±⩲⩱", '+'),
    ("∞", '~'),
    ("□", '#'),
];

/// The fonts of the Linux console have little more than code page 437.
const CONSOLE: &[(&str, char)] = &[
    ("╭", '┌'),
    ("╮", '┐'),
    ("╰", '└'),
    ("╯", '┘'),
    // Heavy lines stay apart from double ones, as each marks a pit in its own way.
    ("━", '■'),
    ("┏┓┗┛┃", '█'),
    ("▁▂", '_'),
    ("▃▅", '▄'),
    ("▆▇", '█'),
    ("●", '•'),
    ("○", '·'),
    ("…", '.'),
    ("‹◂◀", '<'),
    ("›▸▶", '>'),
    ("✓", '√'),
    ("★", '*'),
    ("×", 'x'),
    ("–∓", '-'),
    ("⩲⩱", '='),
    ("□", '■'),
];

pub fn reduce_to_ascii(buffer: &mut Buffer) {
    substitute(ASCII, buffer);
}

pub fn reduce_to_console_font(buffer: &mut Buffer) {
    substitute(CONSOLE, buffer);
}

fn substitute(stand_ins: &[(&str, char)], buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let stand_in = stand_ins.iter().find(|(symbols, _)| symbols.contains(cell.symbol()));
        if let Some(&(_, letter)) = stand_in {
            cell.set_char(letter);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use ratatui::symbols::border::{DOUBLE, ROUNDED, THICK};

    use super::*;

    const IN_CODE_PAGE_437: &str = "─│├┌┐└┘═║╔╗╚╝▀▄█■♦•·√←↑→↓▲▼±∞";
    /// The glyphs in these folders are for reading input and writing files.
    const NOT_DRAWN: [&str; 6] = ["cli", "cpu", "engine", "records", "runtime", "settings"];

    /// The text of the files at `path`, without their tests and comments.
    fn source(path: &Path) -> String {
        if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") {
            String::new()
        } else if path.is_dir() {
            let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
            entries.filter(|it| !it.ends_with("snapshots")).map(|it| source(&it)).collect()
        } else {
            let text = fs::read_to_string(path).unwrap();
            let code = text.lines().take_while(|line| *line != "mod tests {");
            code.filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }

    #[test]
    fn every_glyph_in_the_source_reaches_the_console_as_one_that_its_fonts_have() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let mut text = String::new();
        for entry in fs::read_dir(root.join("src")).unwrap() {
            let path = entry.unwrap().path();
            if !NOT_DRAWN.iter().any(|folder| path.ends_with(folder)) {
                text += &source(&path);
            }
        }
        text += &source(&root.join("assets/lessons"));
        text += &format!("{ROUNDED:?}{THICK:?}{DOUBLE:?}");
        // Letters beyond ASCII are names that records may have, which are read and never drawn.
        text.retain(|glyph| !glyph.is_ascii() && !glyph.is_alphabetic());
        assert!(text.contains('✓'));

        let mut buffer = Buffer::with_lines([text]);
        reduce_to_console_font(&mut buffer);
        for symbol in buffer.content.iter().map(|cell| cell.symbol()) {
            assert!(symbol.is_ascii() || IN_CODE_PAGE_437.contains(symbol), "{symbol}");
        }
    }
}
