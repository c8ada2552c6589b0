//! What a row of the table of settings says, and the values that it allows.

use std::ops::RangeInclusive;

use mancala_tui::engine::Side;

use super::theme::Themes;
use super::values::Settings;
use crate::game::TimeControl;
use crate::text::either;
use crate::text::named::Named;

type About = Box<dyn Fn(&Settings) -> &'static str + Send + Sync>;

pub struct Row {
    /// Empty for a key that the panel does not show.
    pub label: &'static str,
    pub section: &'static str,
    /// Empty for a row of the panel that only sets others.
    pub key: &'static str,
    pub default: &'static str,
    /// Whether it is unset at first, so that `default` is only an example.
    pub is_optional: bool,
    pub allowed: Allowed,
    pub field: Field,
    /// Above the key in `mancala config`.
    pub comment: &'static str,
    /// What the panel says that it does, at its present value.
    pub about: About,
    /// For a value that the panel words otherwise than the file.
    pub shown: Option<fn(&Settings) -> String>,
    /// For a row that does more in the panel than take the next value that is allowed.
    pub step: Option<fn(&mut Settings, isize)>,
}

/// A value goes in and out of [`Settings`] as a word that its row allows.
#[derive(Clone, Copy)]
pub struct Field {
    /// Empty while it is unset.
    pub get: fn(&Settings) -> String,
    pub set: fn(&mut Settings, &str),
}

impl Field {
    /// Whether it is on or off, if it is either.
    pub fn switch(self, settings: &Settings) -> Option<bool> {
        bool::from_name(&(self.get)(settings))
    }
}

impl Row {
    /// A switch that is off, until it is given other values.
    pub fn new(label: &'static str, path: &'static str, field: Field) -> Self {
        let (section, key) = path.split_once('.').unwrap_or((path, ""));
        Self {
            label,
            section,
            key,
            default: "off",
            is_optional: false,
            allowed: Allowed::Switch,
            field,
            comment: "",
            about: Box::new(|_| ""),
            shown: None,
            step: None,
        }
    }

    pub fn is_at(&self, section: &str, key: &str) -> bool {
        self.section == section && self.key == key
    }

    pub fn on(self) -> Self {
        Self { default: "on", ..self }
    }

    pub fn allows(self, allowed: Allowed, default: &'static str) -> Self {
        Self { allowed, default, ..self }
    }

    pub fn one_of<T: Named>(self, default: T) -> Self {
        self.allows(Allowed::OneOf(T::names()), default.name())
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn comment(self, comment: &'static str) -> Self {
        Self { comment, ..self }
    }

    pub fn about(self, text: &'static str) -> Self {
        Self { about: Box::new(move |_| text), ..self }
    }

    pub fn about_by(self, about: fn(&Settings) -> &'static str) -> Self {
        Self { about: Box::new(about), ..self }
    }

    /// What the panel says instead while this holds. The last one that holds wins.
    pub fn when(
        self,
        holds: impl Fn(&Settings) -> bool + Send + Sync + 'static,
        text: &'static str,
    ) -> Self {
        let usual = self.about;
        Self { about: Box::new(move |all| if holds(all) { text } else { usual(all) }), ..self }
    }

    pub fn when_off(self, text: &'static str) -> Self {
        let field = self.field;
        self.when(move |all| field.switch(all) == Some(false), text)
    }

    pub fn shown(self, shown: fn(&Settings) -> String) -> Self {
        Self { shown: Some(shown), ..self }
    }

    pub fn step(self, step: fn(&mut Settings, isize)) -> Self {
        Self { step: Some(step), ..self }
    }
}

pub enum Allowed {
    Switch,
    Numbers(RangeInclusive<i64>),
    OneOf(Vec<&'static str>),
    Theme,
    /// Off, or any time control.
    Clock,
    /// One of the two names that the file holds as a list.
    Name(Side),
}

impl Allowed {
    pub fn numbers<T: Into<i64>>(range: RangeInclusive<T>) -> Self {
        let (least, most) = range.into_inner();
        Self::Numbers(least.into()..=most.into())
    }

    /// In the order that the panel steps through them. A name is typed, so it has none.
    pub fn words(&self, themes: &Themes) -> Vec<String> {
        let names = match self {
            Self::Numbers(range) => return range.clone().map(|it| it.to_string()).collect(),
            Self::Switch => bool::names(),
            Self::OneOf(names) => names.clone(),
            Self::Theme => themes.names(),
            Self::Clock => [&["off"][..], &TimeControl::USUAL].concat(),
            Self::Name(_) => Vec::new(),
        };
        names.into_iter().map(String::from).collect()
    }

    /// For a message about a value that is not allowed.
    pub fn describe(&self, themes: &Themes) -> String {
        match self {
            Self::Switch => r#"true, false, "on" or "off""#.into(),
            Self::Numbers(range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::OneOf(_) | Self::Theme => either(&self.words(themes)),
            Self::Clock => format!("\"off\" or {}", TimeControl::FORM),
            Self::Name(_) => "two names".into(),
        }
    }
}
