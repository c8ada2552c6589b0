//! Which colours and characters the terminal can show, as its environment tells.

use std::collections::HashMap;
use std::env;

use termprofile::{DetectorSettings, TermProfile, TermVars};

use super::graphics::Protocols;
use crate::settings::{Colors, Pictures};

/// termprofile hears only these. It would also heed the variables of build servers, whose logs
/// are not where a game is drawn.
const DESCRIBE_A_TERMINAL: [&str; 4] =
    ["TERM", "COLORTERM", "TERM_PROGRAM", "TERM_PROGRAM_VERSION"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Characters {
    Unicode,
    /// What the fonts of the Linux console and the old Windows one have.
    Console,
    Ascii,
}

pub struct Capabilities {
    /// What `auto` means in this terminal.
    pub colors: Colors,
    pub characters: Characters,
    /// Whether it leaves gaps between half blocks, as Apple's Terminal does.
    pub has_seams: bool,
    /// tmux says that it has sixel whether or not the terminal around it has, and keeps only 20
    /// pictures.
    is_multiplexer: bool,
    /// WezTerm has the kitty protocol, but hangs when a picture that it has placed is moved.
    is_wezterm: bool,
    is_known_for_kitty: bool,
}

impl Capabilities {
    pub fn detect() -> Self {
        Self::from_variables(|name| env::var(name).unwrap_or_default())
    }

    fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let variable = |name: &str| variable(name).to_lowercase();
        Self {
            colors: colors(variable),
            characters: characters(variable),
            has_seams: variable("TERM_PROGRAM") == "apple_terminal",
            is_multiplexer: ["TMUX", "STY", "ZELLIJ"].iter().any(|it| !variable(it).is_empty())
                || ["tmux", "screen"].iter().any(|it| variable("TERM").starts_with(it)),
            is_wezterm: variable("TERM_PROGRAM") == "wezterm",
            is_known_for_kitty: is_known_for_kitty(variable),
        }
    }

    /// The protocols that the terminal is asked about.
    pub fn protocols(&self, pictures: Pictures) -> Protocols {
        let is_insisted_on = pictures == Pictures::On;
        let sixel = is_insisted_on || pictures == Pictures::Auto && !self.is_multiplexer;
        // The Windows console would give the answer as keys.
        let may_have_kitty = cfg!(unix) && !self.is_wezterm;
        let kitty = sixel && may_have_kitty && (is_insisted_on || self.is_known_for_kitty);
        Protocols { kitty, sixel }
    }
}

fn colors(variable: impl Fn(&str) -> String) -> Colors {
    let term = variable("TERM");
    let is_set = |name| !variable(name).is_empty();
    if is_set("NO_COLOR") || is_dec_terminal(&term) {
        return Colors::None;
    }
    // GNU screen passes on the variables of the terminal around it, but not its true colour.
    let is_gnu_screen = is_set("STY") || (term.starts_with("screen") && !is_set("TMUX"));
    // termprofile doubts COLORTERM in tmux, and cannot tell xterm, which removes it.
    let has_true_color = matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
        || (term.starts_with("xterm") && is_set("XTERM_VERSION"))
        || is_set("WT_SESSION")
        || cfg!(windows);
    match if has_true_color { TermProfile::TrueColor } else { profile(&variable) } {
        TermProfile::TrueColor if !is_gnu_screen => Colors::Full,
        // Under this bare name, screen may be squeezing 256 colours into eight.
        TermProfile::TrueColor | TermProfile::Ansi256 if term != "screen" => Colors::Indexed,
        _ => Colors::Basic,
    }
}

/// Only kitty, Ghostty and Konsole are known to take our commands well.
fn is_known_for_kitty(variable: impl Fn(&str) -> String) -> bool {
    let term = variable("TERM");
    let is_set = |name| !variable(name).is_empty();
    // Each terminal sets TERM itself, but inherits the rest from the one that it was started in.
    let is_named = ["kitty", "ghostty", "konsole"].iter().any(|name| term.contains(name));
    let names_another = ["TERM_PROGRAM", "XTERM_VERSION", "VTE_VERSION"].into_iter().any(is_set);
    is_named || is_set("KONSOLE_VERSION") && term.starts_with("xterm") && !names_another
}

fn profile(variable: impl Fn(&str) -> String) -> TermProfile {
    let known = HashMap::from(DESCRIBE_A_TERMINAL.map(|name| (name.to_owned(), variable(name))));
    // Running `tmux info` would hold up the first frame.
    let settings = DetectorSettings::new().enable_tmux_info(false);
    let mut variables = TermVars::from_source(&known, &std::io::stdout(), settings);
    variables.meta.is_terminal = true;
    TermProfile::detect_with_vars(variables)
}

fn characters(variable: impl Fn(&str) -> String) -> Characters {
    let term = variable("TERM");
    let locale =
        ["LC_ALL", "LC_CTYPE", "LANG"].map(&variable).into_iter().find(|it| !it.is_empty());
    let names_a_terminal = ["TERM", "TERM_PROGRAM", "WT_SESSION"].map(&variable).concat();
    let is_old_windows_console = cfg!(windows) && names_a_terminal.is_empty();
    if is_dec_terminal(&term) || locale.is_some_and(|locale| names_another_charset(&locale)) {
        Characters::Ascii
    } else if term.split(['-', '.']).any(|part| part == "linux") || is_old_windows_console {
        Characters::Console
    } else {
        Characters::Unicode
    }
}

/// Containers often have no locale, or `C`, on a terminal that shows UTF-8 well.
fn names_another_charset(locale: &str) -> bool {
    match locale.split_once('.') {
        Some((_, charset)) => !charset.replace('-', "").starts_with("utf8"),
        None => locale.ends_with("@euro"),
    }
}

/// A VT100, a VT220 or the like, but not VTE.
fn is_dec_terminal(term: &str) -> bool {
    term.strip_prefix("vt").is_some_and(|model| model.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn capabilities(environment: &str) -> Capabilities {
        Capabilities::from_variables(|name| {
            let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
        })
    }

    #[test]
    fn the_environment_says_how_many_colours_there_are() {
        for (environment, colors) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Colors::Full),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Colors::Full),
            ("TERM=screen XTERM_VERSION=XTerm(379)", Colors::Basic),
            ("TERM=xterm-256color", Colors::Indexed),
            ("TERM=xterm-256color CI=true", Colors::Indexed),
            ("TERM=xterm-256color WT_SESSION=1", Colors::Full),
            ("TERM=linux", Colors::Basic),
            ("", Colors::Basic),
            ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", Colors::None),
            ("TERM=xterm-256color NO_COLOR=please", Colors::None),
            ("TERM=vt220", Colors::None),
            ("TERM=vte-256color", Colors::Indexed),
            ("TERM=wezterm", Colors::Full),
            ("TERM=xterm-kitty", Colors::Full),
            ("TERM=xterm-direct", Colors::Full),
            ("TERM=screen COLORTERM=truecolor", Colors::Basic),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Colors::Indexed),
            ("TERM=screen-256color TERM_PROGRAM=mintty", Colors::Indexed),
            ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts", Colors::Indexed),
            ("TERM=tmux-256color TMUX=1", Colors::Indexed),
            ("TERM=tmux-256color COLORTERM=truecolor TMUX=1", Colors::Full),
            ("TERM=screen-256color COLORTERM=truecolor TMUX=1", Colors::Full),
        ] {
            assert_eq!(capabilities(environment).colors, colors, "{environment}");
        }
    }

    #[test]
    fn only_three_terminals_are_asked_for_the_kitty_protocol_and_only_by_their_own_names() {
        for (environment, is_asked) in [
            ("TERM=xterm-kitty", true),
            ("TERM=xterm-kitty TERM_PROGRAM=vscode", true),
            ("TERM=xterm-ghostty TERM_PROGRAM=ghostty", true),
            ("TERM=xterm-256color KONSOLE_VERSION=221203", true),
            ("TERM=xterm-256color", false),
            ("TERM=xterm-256color TERM_PROGRAM=WezTerm", false),
            ("TERM=xterm-kitty TERM_PROGRAM=WezTerm", false),
            ("TERM=xterm-256color KITTY_WINDOW_ID=1", false),
            ("TERM=xterm-256color KITTY_WINDOW_ID=1 TERM_PROGRAM=vscode", false),
            ("TERM=xterm-256color TERM_PROGRAM=ghostty VTE_VERSION=7600", false),
            ("TERM=xterm-256color KONSOLE_VERSION=1 TERM_PROGRAM=vscode", false),
            ("TERM=xterm KONSOLE_VERSION=1 XTERM_VERSION=XTerm(379)", false),
            ("TERM=alacritty KONSOLE_VERSION=1", false),
            ("TERM=xterm-kitty TMUX=1", false),
            ("TERM=screen KONSOLE_VERSION=1", false),
            ("TERM=xterm-ghostty STY=1", false),
        ] {
            let asked = capabilities(environment).protocols(Pictures::Auto);
            assert_eq!(asked.kitty, is_asked, "{environment}");
            let is_multiplexer =
                ["TMUX", "STY", "screen"].iter().any(|it| environment.contains(it));
            assert_eq!(asked.sixel, !is_multiplexer, "{environment}");
        }
    }

    #[test]
    fn only_a_terminal_or_locale_that_says_so_loses_unicode() {
        for (environment, characters) in [
            ("", Characters::Unicode),
            ("LANG=C", Characters::Unicode),
            ("LC_ALL=POSIX", Characters::Unicode),
            ("LC_CTYPE=UTF-8", Characters::Unicode),
            ("LANG=sr_RS.utf8@latin", Characters::Unicode),
            ("LC_ALL=C.UTF-8 LANG=ru_RU.KOI8-R", Characters::Unicode),
            ("TERM=vte-256color", Characters::Unicode),
            ("LC_ALL= LC_CTYPE=ja_JP.eucJP LANG=en_US.UTF-8", Characters::Ascii),
            ("LANG=de_DE@euro", Characters::Ascii),
            ("TERM=vt220 LANG=C.UTF-8", Characters::Ascii),
            ("TERM=linux LANG=en_US.ISO-8859-1", Characters::Ascii),
            ("TERM=linux", Characters::Console),
            ("TERM=screen.linux", Characters::Console),
        ] {
            assert_eq!(capabilities(environment).characters, characters, "{environment}");
        }
    }
}
