//! The day of a game, as people write it.

use anyhow::{Context, Result, bail};
use jiff::civil::Date;

use crate::game::{SavedGame, Tags};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MALFORMED: &str = "it is not a date like 2026.01.31";

/// As PGN writes it: `2026.01.31`, with question marks for what is not known.
pub fn normalized(text: &str) -> Result<String> {
    let written = without_time(&text.to_lowercase());
    let [year, month, day] = year_month_day(&written)?;
    let text = [padded(year, 4)?, padded(month, 2)?, padded(day, 2)?].join(".");
    if !text.starts_with('?') {
        day_of(&text).context("there is no such day")?;
    }
    Ok(text)
}

/// A time of day, and any zone after it, do not change the day that was written.
fn without_time(text: &str) -> String {
    let is_zone = |word: &str| ["am", "pm", "utc", "gmt"].contains(&word) || word.starts_with('+');
    let words = text.split_whitespace().filter(|word| !is_zone(word));
    let words = words.map(|word| match word.split_once(':') {
        Some((start, _)) => start.trim_end_matches(char::is_numeric).trim_end_matches('t'),
        None => word,
    });
    Vec::from_iter(words).join(" ")
}

fn year_month_day(text: &str) -> Result<[&str; 3]> {
    let parts = text.split(|it: char| !it.is_alphanumeric() && it != '?');
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    let is_year = |part: &str| part.len() == 4 && !part.contains(char::is_alphabetic);
    Ok(match parts[..] {
        [] | ["?"] => ["?"; 3],
        [run] if run.len() == 8 && run.is_ascii() => [&run[..4], &run[4..6], &run[6..]],
        [year] if is_year(year) => [year, "?", "?"],
        [year, month] if is_year(year) => [year, month, "?"],
        [month, year] if is_year(year) => [year, month, "?"],
        [year, month, day] if is_year(year) => [year, month, day],
        [first, second, year] if is_year(year) => match (number(first), number(second)) {
            _ if named_month(first).is_some() => [year, first, second],
            (_, Some(13..)) => [year, first, second],
            (Some(one @ ..=12), Some(other))
                if one != other && named_month(second).is_none() && !text.contains('.') =>
            {
                bail!("either number could be the month")
            }
            _ => [year, second, first],
        },
        _ => bail!(MALFORMED),
    })
}

fn named_month(part: &str) -> Option<usize> {
    MONTHS.iter().position(|month| part.starts_with(month)).map(|index| index + 1)
}

/// Also of `dec` and `26th`.
fn number(part: &str) -> Option<usize> {
    named_month(part).or(part.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().ok())
}

fn padded(part: &str, width: usize) -> Result<String> {
    if part.contains('?') {
        return Ok("?".repeat(width));
    }
    Ok(format!("{:0width$}", number(part).context(MALFORMED)?))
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
