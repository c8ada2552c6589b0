//! How a setting's value goes in and out of [`Settings`], the file and the panel. Inside the
//! program it always has its own type.

use std::ops::RangeInclusive;

use mancala_tui::engine::Side;
use toml::Value;

use super::document::unquoted;
use super::repair::switch;
use super::theme::Themes;
use super::values::Settings;
use crate::game::{Switch, TimeControl};
use crate::text::named::{Named, cycled};
use crate::text::{self, either};

pub trait Field: Send + Sync {
    /// As the file holds it, unless it is unset.
    fn written(&self, settings: &Settings) -> Option<Value>;

    /// Takes a value from the file or, if that is not allowed, says what is.
    fn read(&self, value: &Value, settings: &mut Settings, themes: &Themes) -> Result<(), String>;

    /// Takes the next or the previous value.
    fn step(&self, _step: isize, _settings: &mut Settings, _themes: &Themes) {}
}

type Get<T> = Box<dyn Fn(&Settings) -> Option<T> + Send + Sync>;
type Set<T> = Box<dyn Fn(&mut Settings, T) + Send + Sync>;

/// Where a value lies in the settings.
pub struct Place<T> {
    get: Get<T>,
    set: Set<T>,
}

/// The [`Place`] at this path in [`Settings`]. After a `?`, it holds an `Option`.
macro_rules! place {
    (? $($path:tt)+) => {
        Place::new(|all| all.$($path)+, |all, value| all.$($path)+ = Some(value))
    };
    ($($path:tt)+) => {
        Place::new(|all| Some(all.$($path)+.to_owned()), |all, value| all.$($path)+ = value)
    };
}

pub(super) use place;

impl<T> Place<T> {
    pub fn new(
        get: impl Fn(&Settings) -> Option<T> + Send + Sync + 'static,
        set: impl Fn(&mut Settings, T) + Send + Sync + 'static,
    ) -> Self {
        Self { get: Box::new(get), set: Box::new(set) }
    }
}

type Choices<T> = Box<dyn Fn(&Themes) -> Vec<T> + Send + Sync>;

/// A value from a list.
pub struct OneOf<T> {
    place: Place<T>,
    choices: Choices<T>,
    write: fn(&T) -> Value,
}

pub fn on_or_off(place: Place<bool>) -> impl Field {
    OneOf { place, choices: Box::new(|_| bool::all()), write: |&is_on| is_on.into() }
}

pub fn named<T: Named>(place: Place<T>) -> impl Field {
    OneOf { place, choices: Box::new(|_| T::all()), write: |choice| choice.name().into() }
}

pub fn number<T>(place: Place<T>, range: RangeInclusive<T>) -> impl Field
where
    T: Copy + PartialEq + Into<i64> + Send + Sync + 'static,
    RangeInclusive<T>: Iterator<Item = T>,
{
    let choices = Box::new(move |_: &Themes| range.clone().collect());
    OneOf { place, choices, write: |&number| Value::Integer(number.into()) }
}

pub fn theme() -> impl Field {
    let choices = Box::new(|themes: &Themes| themes.names().into_iter().map(Into::into).collect());
    OneOf::<String> { place: place!(display.theme), choices, write: |name| name.as_str().into() }
}

pub fn rule(switch: Switch) -> impl Field {
    let place = Place::new(
        move |all| Some(all.rules.switches.chosen(switch)),
        |all, chosen| all.rules.switches = all.rules.switches.with(chosen),
    );
    let choices = Box::new(move |_: &Themes| switch.choices().collect());
    OneOf { place, choices, write: |chosen| chosen.value().written() }
}

impl<T: Clone + PartialEq> Field for OneOf<T> {
    fn written(&self, settings: &Settings) -> Option<Value> {
        (self.place.get)(settings).as_ref().map(self.write)
    }

    fn read(&self, value: &Value, settings: &mut Settings, themes: &Themes) -> Result<(), String> {
        let word = unquoted(value).trim().to_lowercase();
        let is_meant = |choice: &&T| match (self.write)(choice) {
            Value::Boolean(is_on) => switch(&word) == Some(is_on),
            Value::Integer(number) => word.parse() == Ok(number),
            name => unquoted(&name) == word,
        };
        let choices = (self.choices)(themes);
        let allowed = || described(&Vec::from_iter(choices.iter().map(self.write)));
        (self.place.set)(settings, choices.iter().find(is_meant).ok_or_else(allowed)?.clone());
        Ok(())
    }

    fn step(&self, step: isize, settings: &mut Settings, themes: &Themes) {
        let choices = (self.choices)(themes);
        let now = (self.place.get)(settings);
        let next = now.map_or(choices[0].clone(), |now| cycled(&choices, &now, step));
        (self.place.set)(settings, next);
    }
}

fn described(values: &[Value]) -> String {
    match values {
        [Value::Boolean(_), ..] => r#"true, false, "on" or "off""#.into(),
        [Value::Integer(least), .., most] => format!("a number from {least} to {most}"),
        _ => either(&Vec::from_iter(values.iter().map(unquoted))),
    }
}

/// Off, or any time control. The panel steps through the usual ones.
pub struct Clock;

impl Field for Clock {
    fn written(&self, settings: &Settings) -> Option<Value> {
        Some(settings.game.clock.map_or("off".into(), String::from).into())
    }

    fn read(&self, value: &Value, settings: &mut Settings, _: &Themes) -> Result<(), String> {
        let word = unquoted(value);
        settings.game.clock = match switch(word.trim()) {
            Some(false) => None,
            _ => Some(word.parse().map_err(|_| format!("\"off\" or {}", TimeControl::FORM))?),
        };
        Ok(())
    }

    fn step(&self, step: isize, settings: &mut Settings, _: &Themes) {
        let usual = TimeControl::USUAL.map(|control| control.parse().ok());
        settings.game.clock = cycled(&[&[None], &usual[..]].concat(), &settings.game.clock, step);
    }
}

/// One of the two names that the file holds as a list. In the panel it is typed.
pub struct Name(pub Side);

impl Field for Name {
    fn written(&self, settings: &Settings) -> Option<Value> {
        Some(settings.game.names.to_vec().into())
    }

    fn read(&self, value: &Value, settings: &mut Settings, _: &Themes) -> Result<(), String> {
        let side = self.0 as usize;
        settings.game.names[side] = two_names(value).ok_or("two names")?[side].clone();
        Ok(())
    }
}

fn two_names(value: &Value) -> Option<[String; 2]> {
    let [bottom, top] = value.as_array()?.as_slice() else { return None };
    Some([text::name(bottom.as_str()?)?, text::name(top.as_str()?)?])
}

/// For a row of the panel that leads to another page.
pub struct Nothing;

impl Field for Nothing {
    fn written(&self, _: &Settings) -> Option<Value> {
        None
    }

    fn read(&self, _: &Value, _: &mut Settings, _: &Themes) -> Result<(), String> {
        Err("no value".into())
    }
}
