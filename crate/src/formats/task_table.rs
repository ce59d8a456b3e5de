//! Our own table for spreadsheets: a row a task.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::draft::{Draft, FileLinks, Job, Use};
use super::report::Report;
use super::source::offset;
use super::table::columns::{
    CATEGORY, CHILDREN, EDGE_BYTES, FINISH, ID, INPUT_FILES, NODE, OUTPUT_FILES, PARENTS, START, SUBGRAPH,
};
use super::table::{Row, Table, is_unknown};
use super::task_fields::TaskFields;
use crate::Result;
use crate::model::limits;
use crate::units::{Mark, Quantity};

pub(super) fn read<'a>(table: &Table<'a>, report: &mut Report) -> Result<Draft<'a>> {
    limits::TASKS.check(table.rows().len())?;
    let id = table.need(ID)?;
    table.check_spelling()?;
    let [category, parents, children, edge_bytes, reads, writes] =
        [CATEGORY, PARENTS, CHILDREN, EDGE_BYTES, INPUT_FILES, OUTPUT_FILES].map(|names| table.column(names));
    let fields = TaskFields::new(table);
    fields.check_room(table.rows().len())?;
    let own = [Some(id), category, parents, children, edge_bytes, reads, writes];
    // The page's own table ends in these results.
    let results = [SUBGRAPH, NODE, START, FINISH].map(|names| table.column(SUBGRAPH).and(table.column(names)));
    table.report_unused(own.into_iter().chain(results).flatten().chain(fields.columns()), report);
    let mut draft = Draft::new(table.text);
    if parents.or(children).is_none() && reads.and(writes).is_some() {
        draft.links_by_files = FileLinks::ByRule;
    } else if parents.or(children).is_none() {
        report.say(super::guesses::NO_PARENTS);
    }
    let ids: FxHashSet<_> = table.rows().map(|row| row.text(id)).filter(|id| !id.is_empty()).collect();
    for row in table.rows() {
        let mut job = Job::new(row.text(id), None, row.at());
        job.task.category = row.text(category).to_owned();
        let stated = fields.apply(row, &mut job.task, report)?;
        (job.work, job.output) = (stated.work, stated.output);
        let files = |column| Use::list(row.text(column), table.mark).map_err(|error| row.fault(error));
        (job.reads, job.writes) = (files(reads)?, files(writes)?);
        draft.add(job)?;
        let parents = listed(row.text(parents), &ids);
        let sizes = sizes(row, edge_bytes, parents.len(), table.mark)?;
        for (place, parent) in parents.iter().enumerate() {
            draft.link(parent, row.text(id), sizes.get(place).copied(), row.at())?;
        }
        for child in listed(row.text(children), &ids) {
            draft.link(row.text(id), &child, None, row.at())?;
        }
    }
    Ok(draft)
}

/// The ids in a cell. A separator that is part of a known id separates nothing.
pub(super) fn listed<'a>(cell: &'a str, ids: &FxHashSet<&'a str>) -> Vec<Cow<'a, str>> {
    if ids.contains(cell) {
        return vec![cell.into()];
    }
    if is_unknown(cell) {
        return Vec::new();
    }
    if let Some(Ok(list)) = cell.starts_with("[\"").then(|| serde_json::from_str::<Vec<String>>(cell)) {
        return list.iter().map(|id| if ids.contains(&**id) { id } else { id.trim() }.to_owned().into()).collect();
    }
    let mut found = Vec::new();
    for piece in cell.split([',', ';', '|', '\n', '，', '；', '、']).map(str::trim) {
        // Data frames write a list as ['a', 'b'], and the id 3 as 3.0.
        let known = |word: &str| {
            let bare = word.trim_matches(['[', ']', '\'', '"']);
            [word, bare, bare.strip_suffix(".0").unwrap_or(bare)].into_iter().find_map(|id| ids.get(id).copied())
        };
        let words = piece.split_whitespace().filter(|&word| word != "[]").take(limits::TASKS.most);
        let is_one_id = || words.clone().nth(1).is_some() && words.clone().all(|word| known(word).is_none());
        match known(piece) {
            Some(id) => found.push(id.into()),
            None if is_one_id() => found.push(piece.into()),
            None => found.extend(words.map(|word| known(word).unwrap_or(word).into())),
        }
        // One past the limit is enough to be refused.
        if found.len() > 2 * limits::EDGES.most {
            break;
        }
    }
    found
}

/// The bytes that come from each parent, if the row states them.
fn sizes(row: Row, column: Option<usize>, parents: usize, mark: Mark) -> Result<Vec<f64>> {
    let cell = row.text(column);
    // A size starts at a word that is no unit.
    let is_unit = |word: &str| !word.starts_with(|c: char| c.is_ascii_digit()) && Quantity::Bytes.unit(word).is_some();
    let words = cell.split([' ', ';']).filter(|word| !word.is_empty() && !is_unit(word));
    let count = words.clone().count();
    if count != 0 && count != parents {
        return Err(row.fault(format_args!("\"edge_bytes\" needs one size for each parent: {parents}, not {count}")));
    }
    let starts: Vec<_> =
        [0].into_iter().chain(words.skip(1).filter_map(|word| offset(cell, word))).chain([cell.len()]).collect();
    let texts =
        starts.windows(2).map(|span| cell[span[0]..span[1]].trim_matches([' ', ';'])).filter(|text| !text.is_empty());
    texts.map(|text| Quantity::Bytes.parse(text, mark, 1.0).map_err(|error| row.fault(error))).collect()
}
