//! The tables of a study, with their figures in words.

use std::collections::BTreeMap;

use serde::Serialize;

use super::capitalised;
use crate::experiment::effects::STUDY_MEASURES;
use crate::experiment::statistics::is_tie;
use crate::experiment::{Effect, Estimate, Measure, PairTest, Standing, Summary};
use crate::units::{count, counted};

/// A difference counts as significant below this p.
const LEVEL: f64 = 0.05;

/// Its first column names the rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify), tsify(rename = "StudyTable"))]
#[non_exhaustive]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// How to read it.
    pub note: String,
    /// One for each column.
    pub headings: Vec<String>,
    /// Each as long as the headings.
    pub rows: Vec<Vec<TableCell>>,
}

/// One entry of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TableCell {
    /// As people read it.
    pub text: String,
    /// Whether it is the best of its kind, or a significant p.
    pub stands_out: bool,
}

impl From<String> for TableCell {
    fn from(text: String) -> Self {
        Self { text, stands_out: false }
    }
}

impl Summary {
    /// The standings, the tests of each pair, and then a table for each of `effects`.
    pub fn tables(&self) -> Vec<Table> {
        let effects = self.effects.iter().map(|effect| self.effect_table(effect));
        let tables = [self.standings_table(), self.tests_table()].into_iter().chain(effects);
        tables.filter(|table| !table.rows.is_empty() && self.ranking.instances > 0).collect()
    }

    /// Means and ranks, with the best rank first.
    pub fn standings_table(&self) -> Table {
        let standings = &self.ranking.standings;
        let mut measures: Vec<_> = standings.iter().flat_map(|of| of.means.keys().copied()).collect();
        measures.sort_by_key(|&measure| STUDY_MEASURES.iter().position(|&of| of == measure));
        measures.dedup();
        let mut columns = vec![("Scheduler".to_owned(), self.schedulers.iter().cloned().map(Into::into).collect())];
        for measure in measures {
            let means: Vec<_> = standings.iter().map(|of| of.means.get(&measure)).collect();
            columns.push((capitalised(measure.info().label), cells(&means, measure)));
        }
        let least = standings.iter().map(|of| of.mean_rank).fold(f64::INFINITY, f64::min);
        let rank =
            |of: &Standing| TableCell { text: format!("{:.2}", of.mean_rank), stands_out: of.mean_rank == least };
        if standings.len() > 1 {
            columns.push(("Mean rank".into(), standings.iter().map(rank).collect()));
            columns.push((
                "Best on".into(),
                standings.iter().map(|of| format!("{:.1} %", 100.0 * of.best).into()).collect(),
            ));
        }
        if standings.iter().any(|of| of.failed > 0) {
            columns.push(("Failed".into(), standings.iter().map(|of| count(of.failed).into()).collect()));
        }
        let mut order: Vec<_> = (0..standings.len()).collect();
        order.sort_by(|&a, &b| standings[a].mean_rank.total_cmp(&standings[b].mean_rank));
        let friedman = self.ranking.friedman.map(|test| {
            let equals = if test.p < 0.001 { "" } else { "= " };
            format!(" Friedman's test of the ranks: χ² = {:.2}, p {equals}{}.", test.statistic, p_value(test.p))
        });
        Table {
            title: format!("Simulated runs on {}", counted(self.ranking.instances, "instance")),
            note: self.note_on_means() + &friedman.unwrap_or_default(),
            rows: order.iter().map(|&row| columns.iter().map(|(_, cells)| cells[row].clone()).collect()).collect(),
            headings: columns.into_iter().map(|(heading, _)| heading).collect(),
        }
    }

    /// Each scheduler against each earlier one.
    pub fn tests_table(&self) -> Table {
        let row = |&PairTest { scheduler, against, result, wilcoxon, holm }: &PairTest| {
            let pair = format!("{} against {}", self.schedulers[scheduler], self.schedulers[against]);
            let change = result.change.map(|change| format!("{:+.1} %", 100.0 * change.value).replace('-', "−"));
            let [wins, ties, losses] = [result.wins, result.ties, result.losses].map(|runs| count(runs as usize));
            let texts = [pair, change.unwrap_or_else(|| "–".into()), wins, ties, losses, p_value(wilcoxon.p)];
            texts
                .into_iter()
                .map(Into::into)
                .chain([TableCell { text: p_value(holm), stands_out: holm < LEVEL }])
                .collect()
        };
        Table {
            title: format!("Paired Wilcoxon tests of {}", self.primary.info().label),
            note: format!("Two-sided. Holm's p allows for all the pairs, and is marked below {LEVEL}."),
            headings: ["Pair", "Change", "Won", "Tied", "Lost", "p", "Holm's p"].map(String::from).into(),
            rows: self.ranking.tests.iter().map(row).collect(),
        }
    }

    /// Each scheduler's mean SLR, or else the primary measure, at each of the effect's values.
    pub fn effect_table(&self, effect: &Effect) -> Table {
        let measure = if self.primary == Measure::Makespan { Measure::ScheduleLengthRatio } else { self.primary };
        let row = |(value, means): (&String, &Vec<BTreeMap<_, _>>)| {
            let means: Vec<_> = means.iter().map(|means| means.get(&measure)).collect();
            [value.clone().into()].into_iter().chain(cells(&means, measure)).collect()
        };
        Table {
            title: format!("{} by {}", capitalised(measure.info().label), effect.label),
            note: self.note_on_means(),
            headings: [capitalised(&effect.label)].into_iter().chain(self.schedulers.clone()).collect(),
            rows: effect.values.iter().zip(&effect.means).map(row).collect(),
        }
    }

    fn note_on_means(&self) -> String {
        let mut note = "Means over the seeds, with 95 % intervals where they differ; the best is marked.".to_owned();
        if self.failed > 0 {
            note += &format!(" They leave out {} that failed.", counted(self.failed, "run"));
        }
        if self.done < self.cells {
            note += &format!(" Only {} of {} are done.", count(self.done), counted(self.cells, "run"));
        }
        note
    }
}

fn cells(means: &[Option<&Estimate>], measure: Measure) -> Vec<TableCell> {
    let best = means.iter().flatten().map(|mean| measure.badness(mean.value)).fold(f64::INFINITY, f64::min);
    let show = |value: f64| match measure {
        Measure::Makespan | Measure::Efficiency => measure.info().scale.show(value),
        _ => format!("{value:.3}"),
    };
    let cell = |mean: &Estimate| {
        let reach =
            (mean.high - mean.value > 1e-9 * mean.value.abs()).then(|| format!(" ± {}", show(mean.high - mean.value)));
        let is_best = is_tie(measure.badness(mean.value), best);
        TableCell { text: show(mean.value) + &reach.unwrap_or_default(), stands_out: is_best && means.len() > 1 }
    };
    means.iter().map(|mean| mean.map_or_else(|| "–".to_owned().into(), cell)).collect()
}

fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".to_owned() } else { format!("{p:.3}") }
}
