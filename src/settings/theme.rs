//! Colour themes: the ones built in, and the user's own.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::storage::disk;
use crate::text::{self, toml_text};

/// The first one supplies any colour that another leaves out.
const BUILT_IN: [(&str, &str); 4] = [
    ("wood", include_str!("../../assets/themes/wood.toml")),
    ("birch", include_str!("../../assets/themes/birch.toml")),
    ("lagoon", include_str!("../../assets/themes/lagoon.toml")),
    ("high-contrast", include_str!("../../assets/themes/high-contrast.toml")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if is_hex => Ok(Self([red, green, blue])),
            _ => Err(format!("expected a colour like \"#a3683a\", not {text:?}")),
        }
    }
}

/// `assets/themes/wood.toml` says what each colour is for.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub background: Rgb,
    pub panel: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub accent: Rgb,
    pub warning: Rgb,
    pub wood: Rgb,
    pub grain: Rgb,
    pub pit: Rgb,
    pub numeral: Rgb,
    pub cursor: Rgb,
    pub start: Rgb,
    pub end: Rgb,
    pub hint: Rgb,
    pub south: Rgb,
    pub north: Rgb,
    pub stones: Vec<Rgb>,
}

impl Theme {
    fn load(path: &Path) -> Result<Self> {
        let text = &disk::read(path)?;
        // The missing colours go after the text, so that errors keep their line numbers.
        let own: toml::Table = toml_text::read(text)?;
        let (_, fallback) = BUILT_IN[0];
        let mut missing: toml::Table = toml_text::read(fallback)?;
        missing.retain(|name, _| !own.contains_key(name));
        let theme: Self = toml_text::read(&format!("{text}\n{missing}"))?;
        ensure!(!theme.stones.is_empty(), "`stones` needs at least one colour");
        Ok(theme)
    }
}

#[derive(Clone, Debug)]
pub struct Themes(Vec<(String, Theme)>);

impl Default for Themes {
    fn default() -> Self {
        let parse = |text| toml_text::read(text).expect("the embedded themes are complete");
        Self(BUILT_IN.map(|(name, text)| (name.to_owned(), parse(text))).to_vec())
    }
}

impl Themes {
    pub fn folder_beside(settings_file: &Path) -> PathBuf {
        settings_file.with_file_name("themes")
    }

    /// The built-in themes and those in `folder`, and what is wrong with any of its files.
    pub fn load(folder: &Path) -> (Self, Vec<String>) {
        let mut themes = Self::default();
        let mut problems = Vec::new();
        let mut paths: Vec<_> =
            disk::toml_files(folder).iter().flatten().map(|file| file.path()).collect();
        paths.sort();
        for path in paths {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let name = text::printable(&name);
            match Theme::load(&path) {
                Ok(theme) => {
                    themes.0.retain(|(other, _)| *other != name);
                    themes.0.push((name, theme));
                }
                Err(error) => problems.push(format!("{}: {error}", path.display())),
            }
        }
        (themes, problems)
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The first theme stands in for an unknown one.
    pub fn get(&self, name: &str) -> &Theme {
        let (_, theme) = self.0.iter().find(|(other, _)| other == name).unwrap_or(&self.0[0]);
        theme
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_theme_takes_missing_colours_from_wood_and_a_bad_one_is_named() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Mine.toml"), "\u{feff}wood = '#0A0b0c'\r\n").unwrap();
        std::fs::write(folder.path().join("bad.toml"), "\npit = 'brown'\n").unwrap();
        let (themes, problems) = Themes::load(folder.path());
        let expected = Theme { wood: Rgb([10, 11, 12]), ..themes.get("wood").clone() };
        assert_eq!(*themes.get("mine"), expected);
        assert!(problems[0].contains("bad.toml: line 2: expected a colour"), "{problems:?}");
    }
}
