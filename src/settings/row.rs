//! What a row of the table of settings says.

use toml::Value;

use super::field::Field;
use super::values::Settings;

type About = Box<dyn Fn(&Settings) -> String + Send + Sync>;

pub struct Row {
    /// Empty for a key that the panel does not show.
    pub label: &'static str,
    pub section: &'static str,
    /// Empty for a row of the panel that only sets others.
    pub key: &'static str,
    /// For a key that is unset at first, the value that `mancala config` suggests.
    pub example: Option<&'static str>,
    pub field: Box<dyn Field>,
    /// Above the key in `mancala config`.
    pub comment: &'static str,
    /// What the panel says that the setting does, at its present value.
    pub about: About,
    /// For a value that the panel words otherwise than the file.
    pub shown: Option<fn(&Settings) -> String>,
    /// For a row that does more in the panel than take the next value that is allowed.
    pub step: Option<fn(&mut Settings, isize)>,
}

impl Row {
    pub fn new(label: &'static str, path: &'static str, field: impl Field + 'static) -> Self {
        let (section, key) = path.split_once('.').unwrap_or((path, ""));
        Self {
            label,
            section,
            key,
            example: None,
            field: Box::new(field),
            comment: "",
            about: Box::new(|_| String::new()),
            shown: None,
            step: None,
        }
    }

    pub fn is_at(&self, section: &str, key: &str) -> bool {
        self.section == section && self.key == key
    }

    /// Whether it is on or off, if it is a switch.
    pub fn switch(&self, settings: &Settings) -> Option<bool> {
        self.field.written(settings).as_ref().and_then(Value::as_bool)
    }

    pub fn optional(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    pub fn comment(self, comment: &'static str) -> Self {
        Self { comment, ..self }
    }

    pub fn about(self, text: &'static str) -> Self {
        self.about_by(move |_| text)
    }

    pub fn about_by<T: Into<String>>(
        self,
        about: impl Fn(&Settings) -> T + Send + Sync + 'static,
    ) -> Self {
        Self { about: Box::new(move |all| about(all).into()), ..self }
    }

    /// What the panel says of a switch while it is on, and while it is off.
    pub fn about_if(
        self,
        is_on: fn(&Settings) -> bool,
        on: &'static str,
        off: &'static str,
    ) -> Self {
        self.about_by(move |all| if is_on(all) { on } else { off })
    }

    pub fn shown(self, shown: fn(&Settings) -> String) -> Self {
        Self { shown: Some(shown), ..self }
    }

    pub fn step(self, step: fn(&mut Settings, isize)) -> Self {
        Self { step: Some(step), ..self }
    }
}
