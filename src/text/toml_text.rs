//! TOML as people write it: errors that name a line, and changes that keep their layout.

use std::ops::Range;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, TableLike};

/// "line 3: ", for the start of a message about that part of `text`.
fn line_of(text: &str, span: Option<Range<usize>>) -> String {
    let line =
        |span: Range<usize>| text.bytes().take(span.start).filter(|&b| b == b'\n').count() + 1;
    span.map_or_else(String::new, |span| format!("line {}: ", line(span)))
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text)
        .map_err(|error| anyhow!("{}{}", line_of(text, error.span()), error.message()))
}

/// `text`, which holds `old`, changed to hold `new`. What is the same in both stays as it is
/// written.
pub fn changed<T: Serialize>(text: &str, old: &T, new: &T) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let written: DocumentMut = toml::to_string(new)?.parse()?;
    let old = toml::Table::try_from(old)?;
    let new = toml::Table::try_from(new)?;
    change_table(document.as_table_mut(), &old, &new, written.as_table());

    let mut changed = document.to_string().replace("\r\n", "\n");
    if text.contains("\r\n") {
        changed = changed.replace('\n', "\r\n");
    }
    Ok(changed)
}

/// `written` is `new` as it would stand in a file of its own.
fn change_table(
    table: &mut dyn TableLike,
    old: &toml::Table,
    new: &toml::Table,
    written: &dyn TableLike,
) {
    for key in old.keys().filter(|&key| !new.contains_key(key)) {
        table.remove(key);
    }
    for (key, fresh) in written.iter() {
        if old.get(key) == new.get(key) {
            continue;
        }
        let Some(item) = table.get_mut(key) else {
            table.insert(key, fresh.clone());
            continue;
        };
        let old_section = old.get(key).and_then(toml::Value::as_table);
        let new_section = new.get(key).and_then(toml::Value::as_table);
        match (item.as_table_mut(), old_section, new_section, fresh.as_table_like()) {
            (Some(section), Some(old), Some(new), Some(fresh)) => {
                change_table(section, old, new, fresh);
            }
            _ => replace(item, fresh.clone()),
        }
    }
}

fn replace(item: &mut Item, mut fresh: Item) {
    // The decor holds the spacing and the comment on that line.
    if let (Some(old), Some(new)) = (item.as_value(), fresh.as_value_mut()) {
        *new.decor_mut() = old.decor().clone();
    }
    *item = fresh;
}
