//! Cells on the clipboard, as spreadsheets write and read them.

use rustc_hash::FxHashSet;

use super::table::columns::Subject;
pub(crate) use super::table::columns::{self, Heading};
use super::table::{Layout, looks_like_formula};
pub(crate) use super::table::{NEVER, forbids, is_unknown};
use crate::Result;
use crate::model::limits;

const ID_SEPARATORS: [char; 7] = [',', ';', '|', '\n', '，', '；', '、'];

/// Whether its first row names the columns of a table of tasks or costs.
pub fn is_headed_table(text: &str) -> bool {
    let layout = Layout::find(text.lines().next().unwrap_or(""));
    layout.is_some_and(|layout| matches!(layout.subject, Subject::Tasks | Subject::TaskCosts | Subject::CategoryCosts))
}

/// Text that stays one cell, and that no spreadsheet runs.
pub fn text_cell(text: &str) -> String {
    let inert = if looks_like_formula(text) { format!("'{text}") } else { text.to_owned() };
    if text.contains(['\t', '\n', '\r', '"']) { format!("\"{}\"", inert.replace('"', "\"\"")) } else { inert }
}

/// Ids between commas, or as a JSON list if one of them holds a separator.
pub fn join_ids(ids: Vec<&str>) -> String {
    if ids.iter().any(|id| id.contains(ID_SEPARATORS)) {
        serde_json::Value::from(ids).to_string()
    } else {
        ids.join(", ")
    }
}

pub fn split_ids(cell: &str, known: &FxHashSet<&str>) -> Vec<String> {
    super::task_table::listed(cell, known).into_iter().map(String::from).collect()
}

/// Cells between tabs. An empty line is a row too, since that is how a column's empty cell arrives.
pub fn split_cells(text: &str) -> Result<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    let mut rest = text.trim_start_matches('\u{feff}');
    let mut row = Vec::new();
    loop {
        let (cell, after) = quoted_cell(rest).unwrap_or_else(|| {
            let (cell, after) = rest.split_at(rest.find(['\t', '\r', '\n']).unwrap_or(rest.len()));
            (cell.to_owned(), after)
        });
        let cell = cell.trim();
        row.push(cell.strip_prefix('\'').filter(|_| looks_like_formula(cell)).unwrap_or(cell).to_owned());
        if let Some(after) = after.strip_prefix('\t') {
            rest = after;
            continue;
        }
        rows.push(std::mem::take(&mut row));
        limits::TASKS.check(rows.len())?;
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        if rest.is_empty() {
            return Ok(rows);
        }
    }
}

/// A cell in quotes at the start of `text`, and what follows it.
fn quoted_cell(text: &str) -> Option<(String, &str)> {
    let (inside, mut end) = (text.strip_prefix('"')?, 0);
    loop {
        end += inside[end..].find('"')?;
        let after = &inside[end + 1..];
        if !after.starts_with('"') {
            let ends_cell = after.is_empty() || after.starts_with(['\t', '\r', '\n']);
            return ends_cell.then(|| (inside[..end].replace("\"\"", "\""), after));
        }
        end += 2;
    }
}
