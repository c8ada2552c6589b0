//! Choices that go by one name in flags, in files and on the screen.

use mancala_tui::cpu::Level;
use mancala_tui::cpu::ideas::Idea;
use mancala_tui::engine::{CaptureStyle, Preset, Side, Variant};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serializer};

use super::either;

pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    fn all() -> Vec<Self>;

    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::all().into_iter().map(Self::name).collect()
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|choice| choice.name().eq_ignore_ascii_case(name.trim()))
    }

    fn cycled(self, step: isize) -> Self {
        cycled(&Self::all(), &self, step)
    }
}

/// The choice `step` places on from `current`, going round at the ends.
pub fn cycled<T: PartialEq + Clone>(choices: &[T], current: &T, step: isize) -> T {
    let place = choices.iter().position(|choice| choice == current);
    let next = place.map_or(0, |place| (place as isize + step).rem_euclid(choices.len() as isize));
    choices[next as usize].clone()
}

macro_rules! named_by_the_library {
    ($($choice:ty),*) => {$(
        impl Named for $choice {
            fn all() -> Vec<Self> {
                Self::ALL.to_vec()
            }

            fn name(self) -> &'static str {
                <$choice>::name(self)
            }
        }
    )*};
}

named_by_the_library!(Level, CaptureStyle, Preset, Variant, Idea);

/// An enum whose values have these names in the file, in flags and in the panel.
macro_rules! choices {
    ($type:ident { $first:ident: $first_name:literal, $($choice:ident: $name:literal),* }) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub enum $type {
            #[default]
            $first,
            $($choice),*
        }

        impl $crate::text::named::Named for $type {
            fn all() -> Vec<Self> {
                vec![Self::$first, $(Self::$choice),*]
            }

            fn name(self) -> &'static str {
                [$first_name, $($name),*][self as usize]
            }
        }
    };
}

pub(crate) use choices;

impl Named for Side {
    fn all() -> Vec<Self> {
        Self::ALL.to_vec()
    }

    fn name(self) -> &'static str {
        ["south", "north"][self as usize]
    }
}

impl Named for bool {
    fn all() -> Vec<Self> {
        vec![true, false]
    }

    fn name(self) -> &'static str {
        if self { "on" } else { "off" }
    }
}

/// For `#[serde(with = "named")]`.
pub fn serialize<S: Serializer>(choice: &impl Named, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(choice.name())
}

pub fn deserialize<'de, D: Deserializer<'de>, T: Named>(deserializer: D) -> Result<T, D::Error> {
    let name = String::deserialize(deserializer)?;
    let refusal = || D::Error::custom(format!("expected {}, not {name:?}", either(&T::names())));
    T::from_name(&name).ok_or_else(refusal)
}

/// The same for a choice that may be left out.
pub mod optional {
    use super::{Deserializer, Named, Serializer};

    pub fn serialize<S: Serializer>(choice: &Option<impl Named>, to: S) -> Result<S::Ok, S::Error> {
        serde::Serialize::serialize(&choice.map(Named::name), to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Named>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        super::deserialize(from).map(Some)
    }
}
