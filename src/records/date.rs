//! The day of a game, as people write it.

use anyhow::{Context, Result, bail};
use jiff::civil::Date;

use crate::game::{SavedGame, Tags};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// As PGN writes it: `2026.01.31`, with question marks for what is not known.
pub fn normalized(text: &str) -> Result<String> {
    let lower = text.to_lowercase();
    // A time of day, and any zone after it, do not change the day that was written.
    let words = lower
        .split_whitespace()
        .filter(|it| !["am", "pm", "utc", "gmt"].contains(it) && !it.starts_with('+'));
    let before_time = |word: &str| {
        word.split_once(':')
            .map_or(word, |(start, _)| {
                start.trim_end_matches(char::is_numeric).trim_end_matches('t')
            })
            .to_owned()
    };
    let day = Vec::from_iter(words.map(before_time)).join(" ");
    let has_full_stops = day.contains('.');
    let mut parts: Vec<_> = day
        .split(|it: char| !it.is_alphanumeric() && it != '?')
        .filter(|it| !it.is_empty())
        .collect();
    if let [run] = parts[..]
        && run.len() == 8
        && run.is_ascii()
    {
        parts = vec![&run[..4], &run[4..6], &run[6..]];
    }
    let named =
        |part: &str| MONTHS.iter().position(|it| part.starts_with(it)).map(|it| it as i16 + 1);
    let number = |part: &str| {
        named(part).or(part.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok())
    };
    let is_year = |part: &str| part.len() == 4 && !part.contains(char::is_alphabetic);
    let [year, month, day] = match parts[..] {
        [] | ["?"] => ["?"; 3],
        [year] if is_year(year) => [year, "?", "?"],
        [year, month] if is_year(year) => [year, month, "?"],
        [month, year] if is_year(year) => [year, month, "?"],
        [year, month, day] if is_year(year) => [year, month, day],
        [first, second, year] if is_year(year) => match (number(first), number(second)) {
            _ if named(first).is_some() => [year, first, second],
            (_, Some(13..)) => [year, first, second],
            (Some(one @ ..=12), Some(other))
                if one != other && named(second).is_none() && !has_full_stops =>
            {
                bail!("either number could be the month")
            }
            _ => [year, second, first],
        },
        _ => bail!("it is not a date like 2026.01.31"),
    };
    let known = |part: &str| {
        if part.contains('?') {
            Ok(None)
        } else {
            number(part).map(Some).context("it is not a date like 2026.01.31")
        }
    };
    let shown =
        |part: Option<i16>, width| part.map_or("?".repeat(width), |it| format!("{it:0width$}"));
    let text =
        format!("{}.{}.{}", shown(known(year)?, 4), shown(known(month)?, 2), shown(known(day)?, 2));
    if !text.starts_with('?') {
        day_of(&text).context("there is no such day")?;
    }
    Ok(text)
}

/// Of a normalized date. A month or a day that is unknown is the first.
fn day_of(text: &str) -> Option<Date> {
    Date::strptime("%Y.%m.%d", text.replace(".??", ".01")).ok()
}

/// The tags of a game of which only the day is known.
pub fn dated(day: Date) -> Tags {
    Tags::from([("Date".into(), day.strftime("%Y.%m.%d").to_string())])
}

impl SavedGame {
    /// The day in an imported record's tags.
    pub fn recorded_day(&self) -> Option<Date> {
        day_of(self.tag("Date")?)
    }
}
