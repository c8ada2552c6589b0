//! Positions as other programs write them, put into our own notation.

use super::Variant;

/// `None` if the text has neither form.
pub fn translated(variant: Variant, text: &str) -> Option<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"".contains(c));
    from_ogn(variant, text).or_else(|| from_playstrategy(text))
}

/// Each row in sowing order from South's, then the stores and the mover: `4-4-…-0-0-S`.
fn from_ogn(variant: Variant, text: &str) -> Option<String> {
    let parts: Vec<_> = text.split(['-', '–', '—']).map(str::trim).collect();
    let [ref pits @ .., south, north, mover] = parts[..] else { return None };
    let is_count = |part: &&str| {
        part.bytes().all(|byte| byte.is_ascii_digit()) || part.eq_ignore_ascii_case("x")
    };
    if pits.len() < variant.pits().len() || !pits.iter().all(is_count) {
        return None;
    }
    let (bottom, top) = pits.split_at(pits.len() / 2);
    let top: Vec<_> = top.iter().rev().copied().collect();
    Some(format!("{north},{}/{},{south}/{mover}", top.join(","), bottom.join(",")))
}

/// The rows from the top, the stores, the mover and perhaps a move number:
/// `11S,5/2,23S,3 11 3 S 50`.
fn from_playstrategy(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let ([rows, south, north, mover] | [rows, south, north, mover, _]) = words[..] else {
        return None;
    };
    if !rows.contains(['S', 's']) {
        return None;
    }
    let (top, bottom) = rows.split_once('/')?;
    let [top, bottom] = [top, bottom].map(|row| {
        let pits: Vec<_> = row.split(',').map(playstrategy_pits).collect();
        pits.join(",")
    });
    Some(format!("{north},{top}/{bottom},{south}/{mover}"))
}

/// `5S` is a pit of five stones, `t` is a tuzdyk, and `5` is five empty pits. Any other word is
/// passed on, for our own parser to refuse.
fn playstrategy_pits(word: &str) -> String {
    if let Some(count) = word.strip_suffix(['S', 's']) {
        if count.is_empty() { "1".into() } else { count.into() }
    } else if word.eq_ignore_ascii_case("t") {
        "x".into()
    } else if let Ok(empty_pits) = word.parse::<u8>() {
        vec!["0"; empty_pits.into()].join(",")
    } else {
        word.into()
    }
}
