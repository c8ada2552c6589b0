//! `mancala man` and `mancala completions`, which are both made from the flags' own help.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

const DESCRIPTION: &str = "Mancala is a full-screen board game against the CPU or a friend, with a \
    coach, lessons and puzzles. It plays Kalah, the boxed game, and also Oware, Turkish Mangala and \
    Toguz Kumalak. With no command it opens its menu. Every move is saved.";
const KEYS: &[(&str, &str)] = &[
    ("1 to 9, or a click", "Sow that pit. The arrows and Enter choose and sow one too."),
    ("t, v, a", "Ask for a hint, review the game, or analyse the position."),
    ("u, r, p", "Undo, redo, or replay the last turn."),
    ("n, g", "Start a new game, or resign."),
    (
        "s",
        "Open the settings, whose first three rows are Simple mode, Capture mode and Harder CPU.",
    ),
    ("?", "Show the rules, and all the keys of this screen."),
    ("Esc, q", "Go back, or quit."),
];
const FILES: &[(&str, &str)] = &[
    ("~/.config/mancala", "Your settings, in config.toml, and your themes."),
    ("~/.local/share/mancala", "Your games and progress. mancala config prints both paths."),
];
const ENVIRONMENT: &[(&str, &str)] = &[
    ("XDG_CONFIG_HOME, XDG_DATA_HOME", "Take the place of ~/.config and ~/.local/share."),
    ("TERM, COLORTERM, NO_COLOR", "Say how many colours to use."),
    ("LC_ALL, LC_CTYPE, LANG", "With a character set other than UTF-8, the board is in ASCII."),
];
const EXIT_STATUS: &[(&str, &str)] = &[
    ("0", "All went well."),
    ("2", "A flag, a position, a move or a file was refused."),
    ("128 and more", "A signal ended the program. It is 128 plus the signal's number."),
];

/// One page, with a section for each command. A flag that several share is explained once.
pub fn print_page(mut program: Command) -> Result<()> {
    program = program.disable_help_subcommand(true);
    program.build();
    let commands = Vec::from_iter([&program].into_iter().chain(program.get_subcommands()));
    let all = Vec::from_iter(commands.iter().flat_map(|it| arguments(it)).map(entry));
    let is_shared = |it: &Entry| all.iter().filter(|other| *other == it).count() > 1;
    let mut page = Roff::new();
    let version = format!("mancala {}", env!("CARGO_PKG_VERSION"));
    page.control("TH", ["mancala", "1", "\"\"", &version]);
    page.control("SH", ["NAME"]).text([roman(format!("mancala - {}", about(&program)))]);
    page.control("SH", ["SYNOPSIS"]).text([bold("mancala"), roman(" [COMMAND] [OPTIONS]")]);
    page.control("SH", ["DESCRIPTION"]).text([roman(DESCRIPTION)]);
    table(&mut page, "KEYS", KEYS);
    for command in &commands {
        let name = command.get_bin_name().unwrap_or("mancala");
        page.control("SH", [&*name.to_uppercase()]).text([roman(about(command) + ".")]);
        let (shared, own): (Vec<_>, _) = arguments(command).map(entry).partition(is_shared);
        for Entry { name, value, help } in own {
            item(&mut page, [bold(name), italic(value)], &help);
        }
        if !shared.is_empty() {
            let names = Vec::from_iter(shared.into_iter().map(|it| it.name)).join(" ");
            page.control("PP", []).text([roman("It takes these shared options: "), bold(names)]);
        }
    }
    page.control("SH", ["SHARED OPTIONS"]);
    for (nth, entry) in all.iter().enumerate() {
        if is_shared(entry) && !all[..nth].contains(entry) {
            item(&mut page, [bold(&entry.name), italic(&entry.value)], &entry.help);
        }
    }
    let examples = program.get_after_help().map(ToString::to_string).unwrap_or_default();
    page.control("SH", ["EXAMPLES"]).control("nf", []);
    page.text([roman(examples.trim_start_matches("Examples:\n"))]).control("fi", []);
    table(&mut page, "FILES", FILES);
    table(&mut page, "ENVIRONMENT", ENVIRONMENT);
    table(&mut page, "EXIT STATUS", EXIT_STATUS);
    Ok(io::stdout().write_all(page.render().as_bytes())?)
}

/// What the page says of a flag or an operand.
#[derive(PartialEq)]
struct Entry {
    name: String,
    value: String,
    help: String,
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|it| !it.is_hide_set() && it.get_id() != "help")
}

fn entry(argument: &Arg) -> Entry {
    let written = argument.to_string();
    let (name, value) = written.split_at(written.find(' ').unwrap_or(written.len()));
    let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let choices = argument.get_possible_values();
    if !choices.is_empty() {
        help += &format!(": {}", Vec::from_iter(choices.iter().map(|it| it.get_name())).join(", "));
    }
    Entry { name: name.into(), value: value.into(), help }
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

fn item(page: &mut Roff, term: impl Into<Vec<Inline>>, text: &str) {
    page.control("TP", []).text(term).text([roman(text)]);
}

fn table(page: &mut Roff, heading: &str, rows: &[(&str, &str)]) {
    page.control("SH", [heading]);
    for &(term, text) in rows {
        item(page, [bold(term)], text);
    }
}

pub fn print_completions(mut program: Command, shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if it cannot write, so it does not get the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "mancala", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
