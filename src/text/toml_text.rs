//! TOML as people write it: errors that name a line, and changes that keep their layout.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// "line 3: ", for the start of a message about that part of `text`.
pub fn line_of(text: &str, span: Option<Range<usize>>) -> String {
    let line =
        |span: Range<usize>| text.bytes().take(span.start).filter(|&b| b == b'\n').count() + 1;
    span.map_or_else(String::new, |span| format!("line {}: ", line(span)))
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text)
        .map_err(|error| anyhow!("{}{}", line_of(text, error.span()), error.message()))
}

/// Changes values in a file's text, and nothing else.
pub struct Editor<'a> {
    original: &'a str,
    document: DocumentMut,
}

impl<'a> Editor<'a> {
    pub fn new(original: &'a str) -> Result<Self> {
        let refusal = |error: toml_edit::TomlError| {
            anyhow!("{}{}", line_of(original, error.span()), error.message())
        };
        Ok(Self { original, document: original.parse().map_err(refusal)? })
    }

    /// Sets a key in `section`, or at the top of the file.
    pub fn set(&mut self, section: Option<&str>, key: &str, value: impl Into<Value>) -> Result<()> {
        let mut item = self.document.as_item_mut();
        if let Some(section) = section {
            item = item[section].or_insert(toml_edit::table());
        }
        let table = item.as_table_like_mut();
        let table =
            table.with_context(|| format!("`{}` is not a section", section.unwrap_or("")))?;
        let mut value = value.into();
        match table.get_mut(key) {
            Some(Item::Value(old)) => {
                // The decor holds the spacing and the comment on that line.
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => drop(table.insert(key, Item::Value(value))),
        }
        Ok(())
    }

    /// Replaces a whole section, or removes it.
    pub fn set_table(&mut self, name: &str, table: Option<impl Serialize>) -> Result<()> {
        self.document.remove(name);
        if let Some(table) = table {
            let mut section: DocumentMut =
                toml::to_string(&BTreeMap::from([(name, table)]))?.parse()?;
            self.document[name] = section.remove(name).unwrap_or_default();
        }
        Ok(())
    }

    pub fn remove(&mut self, section: Option<&str>, key: &str) {
        let top = self.document.as_item_mut();
        let item = match section {
            Some(section) => top.get_mut(section),
            None => Some(top),
        };
        if let Some(table) = item.and_then(Item::as_table_like_mut) {
            table.remove(key);
        }
    }

    pub fn finish(self) -> String {
        let mut text = self.document.to_string().replace("\r\n", "\n");
        if self.original.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        if self.original.starts_with(BYTE_ORDER_MARK) {
            text = format!("{BYTE_ORDER_MARK}{}", text.replace(BYTE_ORDER_MARK, ""));
        }
        text
    }
}
