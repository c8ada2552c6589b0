//! How many colours the terminal has.

use std::env;

use crate::config::Colors;

/// What `auto` means in this terminal.
pub fn detected_colors() -> Colors {
    colors_from(|name| env::var(name).unwrap_or_default().to_lowercase())
}

fn colors_from(variable: impl Fn(&str) -> String) -> Colors {
    let (term, is_windows_console) = (variable("TERM"), cfg!(windows));
    // xterm has true colour, yet removes COLORTERM.
    let is_real_xterm = term.starts_with("xterm") && !variable("XTERM_VERSION").is_empty();
    if !variable("NO_COLOR").is_empty() || term.starts_with("vt") {
        Colors::None
    } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit")
        || term.ends_with("direct")
        || is_real_xterm
        || is_windows_console
    {
        Colors::Full
    } else if ["256", "kitty", "alacritty", "foot", "ghostty"].iter().any(|it| term.contains(it)) {
        Colors::Indexed
    } else {
        Colors::Basic
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_environment_says_how_many_colours_there_are() {
        for (environment, colors) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Colors::Full),
            ("TERM=xterm XTERM_VERSION=XTerm(379)", Colors::Full),
            ("TERM=screen XTERM_VERSION=XTerm(379)", Colors::Basic),
            ("TERM=xterm-256color", Colors::Indexed),
            ("TERM=linux", Colors::Basic),
            ("TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1", Colors::None),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|(key, _)| *key == name).map_or("", |(_, value)| value).to_owned()
            };
            assert_eq!(colors_from(variable), colors, "{environment}");
        }
    }
}
