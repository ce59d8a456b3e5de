//! Places in a file's text, the limits that every reader shares, and the wording of messages.

use std::fmt::Display;

use crate::{Error, Result, units};

const MOST_DEPTH: usize = 128;
/// Cells, list entries and the like. Each takes far more room in memory than it can in a file.
const MOST_VALUES: usize = 12_000_000;

pub(crate) fn check_depth(depth: usize) -> Result<()> {
    match depth {
        ..=MOST_DEPTH => Ok(()),
        _ => Err(Error::new(format!("nesting is deeper than the limit of {MOST_DEPTH}"))),
    }
}

pub(crate) fn check_values(count: usize) -> Result<()> {
    match count {
        ..=MOST_VALUES => Ok(()),
        _ => Err(Error::new(format!("the file holds more than the limit of {} values", units::count(MOST_VALUES)))),
    }
}

/// The sentences one after another, if there are any.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = String>) -> Option<String> {
    sentences.into_iter().reduce(|all, next| all + " " + &next)
}

/// The start of `text`, of at most `bytes`.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    (0..=bytes).rev().find_map(|end| text.get(..end.min(text.len()))).unwrap_or_default()
}

/// A line without its indent, or the codes that colour it in a terminal.
pub(crate) fn without_colours(mut line: &str) -> &str {
    while let Some(code) = line.trim_start().strip_prefix("\u{1b}[") {
        line = code.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
    }
    line.trim()
}

/// Where `part` starts in `text`, if it is a slice of it.
pub(crate) fn offset(text: &str, part: &str) -> Option<usize> {
    (part.as_ptr() as usize).checked_sub(text.as_ptr() as usize).filter(|&offset| offset <= text.len())
}

/// Readers keep byte offsets. Lines are counted only once something is wrong.
pub(crate) fn line_of(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

pub(crate) fn fault(text: &str, at: usize, cause: impl Display) -> Error {
    Error::new(format!("line {}: {cause}", line_of(text, at)))
}

/// Enough of `text` to recognise it by in a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The one of `known` that `typed` is likely a slip for.
pub(crate) fn meant<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = head(typed, 200).to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed, &head(name, 200).to_lowercase());
    let alike = known.into_iter().map(|name| (likeness(name), name)).filter(|&(likeness, _)| likeness >= 0.7);
    alike.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// The end of a message about `typed`, which is none of `known`.
pub(crate) fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    meant(typed, known).map_or_else(String::new, |name| format!(": did you mean {}?", quoted(name)))
}
