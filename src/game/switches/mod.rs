//! Kalah's rules as people set them and files hold them: a value for each row of the `table`.

mod table;

use std::collections::BTreeMap;

use mancala_tui::engine::{Rules, Ruleset, Variant};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::table::ROWS;
pub use self::table::Switch;
use super::descriptions::Explained;
use crate::text::either;
use crate::text::named::Named;

/// A position, and the pit whose move shows a rule.
pub type Sample = (&'static str, u8);

pub struct Row {
    /// In the settings and in saved games.
    pub key: &'static str,
    /// In records.
    pub tag: &'static str,
    /// In the settings panel.
    pub label: &'static str,
    pub flag: &'static str,
    /// Beside the flag, in its help.
    pub summary: &'static str,
    /// Above the key, in `mancala config`.
    pub comment: &'static str,
    /// The first version of saved games that has it. A later switch is written only when it is
    /// not at its default, so that older programs read all the games that they can play.
    pub version: i64,
    /// The default comes first.
    pub values: &'static [Value],
}

pub struct Value {
    pub name: &'static str,
    apply: fn(Rules) -> Rules,
    /// For the header: in full, and briefly. They are empty for what goes without saying.
    pub words: [&'static str; 2],
    /// For the settings panel.
    pub about: &'static str,
    pub help: Option<Explained>,
    pub sample: Sample,
}

impl Value {
    /// `on` and `off` are booleans in a file.
    pub fn written(&self) -> toml::Value {
        bool::from_name(self.name).map_or(self.name.into(), toml::Value::from)
    }
}

/// One value of one switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chosen {
    switch: Switch,
    index: usize,
}

impl Chosen {
    pub fn switch(self) -> Switch {
        self.switch
    }

    pub fn value(self) -> &'static Value {
        &self.switch.row().values[self.index]
    }
}

impl Switch {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ROWS.iter().map(|&(switch, _)| switch)
    }

    pub fn row(self) -> &'static Row {
        &ROWS[self as usize].1
    }

    pub fn choices(self) -> impl Iterator<Item = Chosen> {
        (0..self.row().values.len()).map(move |index| Chosen { switch: self, index })
    }

    pub fn names(self) -> Vec<&'static str> {
        self.row().values.iter().map(|value| value.name).collect()
    }

    pub fn choice_named(self, name: &str) -> Option<Chosen> {
        self.choices().find(|choice| choice.value().name.eq_ignore_ascii_case(name.trim()))
    }
}

/// Unlike [`Rules`], it keeps the style of capture while captures are off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switches([usize; ROWS.len()]);

impl Switches {
    /// A game that has none gives the defaults, which is what its file holds.
    pub fn of(ruleset: Ruleset) -> Self {
        ruleset.switches().map(Self::from).unwrap_or_default()
    }

    pub fn chosen(self, switch: Switch) -> Chosen {
        Chosen { switch, index: self.0[switch as usize] }
    }

    pub fn get(self, switch: Switch) -> &'static Value {
        self.chosen(switch).value()
    }

    pub fn with(mut self, Chosen { switch, index }: Chosen) -> Self {
        self.0[switch as usize] = index;
        self
    }

    pub fn rules(self) -> Rules {
        Switch::all().fold(Rules::default(), |rules, switch| (self.get(switch).apply)(rules))
    }

    pub fn ruleset(self, variant: Variant) -> Ruleset {
        Ruleset::new(variant, self.rules())
    }

    /// Whether that switch makes any difference, as the others stand.
    pub fn heed(self, switch: Switch) -> bool {
        switch.choices().any(|choice| self.with(choice).rules() != self.rules())
    }

    /// The switches that a file or a record states.
    pub fn written(self) -> impl Iterator<Item = Switch> {
        Switch::all().filter(move |&it| it.row().version == 1 || self.chosen(it).index > 0)
    }

    /// The first version of saved games that can hold them.
    pub fn version(self) -> i64 {
        self.written().map(|switch| switch.row().version).fold(1, i64::max)
    }
}

impl From<Rules> for Switches {
    fn from(rules: Rules) -> Self {
        let holds = |choice: &Chosen| (choice.value().apply)(rules) == rules;
        Switch::all().filter_map(|it| it.choices().find(holds)).fold(Self::default(), Self::with)
    }
}

impl Serialize for Switches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.written().map(|it| (it.row().key, self.get(it).written())))
    }
}

impl<'de> Deserialize<'de> for Switches {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = BTreeMap::<String, toml::Value>::deserialize(deserializer)?;
        let mut switches = Self::default();
        for switch in Switch::all() {
            let Row { key, version, .. } = *switch.row();
            let name = match table.remove(key) {
                Some(toml::Value::Boolean(is_on)) => is_on.name().into(),
                Some(toml::Value::String(name)) => name,
                Some(other) => other.to_string(),
                None if version == 1 => return Err(D::Error::missing_field(key)),
                None => continue,
            };
            let refusal = || format!("`{key}` takes {}, not {name:?}", either(&switch.names()));
            let choice = switch.choice_named(&name).ok_or_else(|| D::Error::custom(refusal()))?;
            switches = switches.with(choice);
        }
        match table.keys().next() {
            Some(key) => Err(D::Error::custom(format!("unknown rule `{key}`"))),
            None => Ok(switches),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_set_goes_through_its_switches_and_a_file_unchanged() {
        for rules in Rules::all_with_endings() {
            let text = toml::to_string(&Switches::from(rules)).unwrap();
            assert_eq!(toml::from_str::<Switches>(&text).unwrap().rules(), rules, "{text}");
        }
    }

    #[test]
    fn each_sample_comes_out_otherwise_under_another_value() {
        for choice in Switch::all().flat_map(Switch::choices) {
            let (position, pit) = choice.value().sample;
            let after = |choice| {
                let ruleset = Ruleset::Kalah(Switches::default().with(choice).rules());
                let game = ruleset.game(position.parse().unwrap());
                game.preview(Variant::Kalah.pit(pit).unwrap()).unwrap().after
            };
            assert!(
                choice.switch.choices().any(|other| after(other) != after(choice)),
                "{choice:?}"
            );
        }
    }
}
