//! The figures of a study.

use serde::Serialize;

use super::capitalised;
use super::svg::{Axis, Chart, Style};
use crate::experiment::effects::STUDY_MEASURES;
use crate::experiment::{Effect, Estimate, Measure, Standing, Summary};
use crate::method::Setting;
use crate::units::{count, counted};

/// Values that span more than this factor get a logarithmic axis.
const LINEAR_SPAN: f64 = 7.0;

/// A figure for a paper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page", derive(tsify::Tsify), tsify(rename = "StudyFigure"))]
#[non_exhaustive]
pub struct Figure {
    /// For its file, without an extension, such as "slr-by-ccr".
    pub name: String,
    /// What it shows.
    pub title: String,
    /// The text of its file.
    pub svg: String,
}

impl Summary {
    /// The performance profiles, and the primary measure, SLR, speed-up and efficiency by each of `effects`.
    pub fn figures(&self) -> Vec<Figure> {
        let mut charts = Vec::from_iter(self.profiles().map(|chart| ("performance-profile".to_owned(), chart)));
        for effect in &self.effects {
            let key = effect.sweep.map_or("scenario".to_owned(), |sweep| self.sweeps[sweep].key());
            let name = |measure: Measure| format!("{}-by-{key}", measure.info().label.to_lowercase());
            charts.extend(STUDY_MEASURES.into_iter().filter_map(|of| Some((name(of), self.means_by(effect, of)?))));
        }
        charts.into_iter().map(|(name, chart)| Figure { name, svg: chart.svg(), title: chart.title }).collect()
    }

    fn profiles(&self) -> Option<Chart> {
        let standings = &self.ranking.standings;
        let worst = standings.iter().filter_map(|of| Some(of.profile.last()?[0])).reduce(f64::max)?;
        let label = "Makespan over the best on the instance".to_owned();
        let (x, place): (_, fn(f64) -> f64) = if worst > LINEAR_SPAN {
            let doublings = libm::log2(worst).floor() as usize + 1;
            let powers = (0..=doublings).step_by(doublings.div_ceil(10)).map(|power| power as f64);
            let ticks = powers.map(|power| (power, libm::exp2(power).to_string())).collect();
            (Axis { label: label + " (log scale)", range: [0.0, doublings as f64], ticks }, libm::log2)
        } else {
            (Axis::round(label, 1.0, 1.0 + 1.02 * (worst - 1.0)), |factor| factor)
        };
        let series = |(name, Standing { profile, .. }): (&String, &Standing)| {
            let start = profile.first().is_none_or(|step| step[0] > 1.0).then_some((place(1.0), 0.0));
            let end = (x.range[1], profile.last().map_or(0.0, |step| step[1]));
            let steps = start.into_iter().chain(profile.iter().map(|step| (place(step[0]), step[1]))).chain([end]);
            (name.clone(), steps.map(|(x, share)| (x, scaled(exactly(share), 100.0))).collect())
        };
        (standings.len() > 1).then(|| self.schedulers.iter().zip(standings).map(series).collect()).map(|series| Chart {
            title: "Performance profiles".to_owned(),
            note: format!("Simulated runs on {}.{}", counted(self.ranking.instances, "instance"), self.shortfall()),
            style: Style::Steps,
            y: Axis::round("Instances within that factor (%)".to_owned(), 0.0, 100.0),
            x,
            series,
        })
    }

    fn means_by(&self, effect: &Effect, measure: Measure) -> Option<Chart> {
        let (unit, factor) = match measure {
            Measure::Makespan => (" (s)", 1.0),
            Measure::Efficiency => (" (%)", 100.0),
            _ => ("", 1.0),
        };
        let (x, places, style) = self.axis_of(effect);
        let series = |(scheduler, name): (usize, &String)| {
            let means = places.iter().zip(&effect.means);
            let mut points: Vec<_> =
                means.filter_map(|(&x, means)| Some((x, scaled(*means[scheduler].get(&measure)?, factor)))).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            (name.clone(), points)
        };
        let series: Vec<_> = self.schedulers.iter().enumerate().map(series).collect();
        let means = series.iter().flat_map(|(_, points)| points).map(|(_, mean)| mean);
        // The interval of few runs can reach below 0, where no such figure lies.
        let low = means.clone().map(|mean| mean.low.max(mean.value.min(0.0))).reduce(f64::min)?;
        let label = capitalised(measure.info().label);
        let others = if self.effects.len() > 1 { " and all else that varies" } else { "" };
        let intervals = if means.clone().any(|mean| mean.high > mean.low) { ", with 95 % intervals" } else { "" };
        Some(Chart {
            title: format!("{label} by {}", effect.label),
            note: format!("Simulated runs. Means over the seeds{others}{intervals}.{}", self.shortfall()),
            y: Axis::round(label + unit, low, means.map(|mean| mean.high).reduce(f64::max)?),
            style,
            x,
            series,
        })
    }

    /// Also gives where each value lies on it.
    fn axis_of(&self, effect: &Effect) -> (Axis, Vec<f64>, Style) {
        let number = |value: &Setting| if let Setting::Number(number) = value { Some(*number) } else { None };
        let numbers: Option<Vec<_>> = effect.sweep.and_then(|of| self.sweeps[of].values.iter().map(number).collect());
        let ends = |all: &[f64]| all.iter().fold([f64::MAX, f64::MIN], |[low, high], &at| [low.min(at), high.max(at)]);
        let mut label = capitalised(&effect.label);
        let (places, style): (Vec<_>, _) = match numbers.filter(|numbers| numbers.len() > 1) {
            Some(numbers) if matches!(ends(&numbers), [low, high] if low > 0.0 && high > LINEAR_SPAN * low) => {
                label += " (log scale)";
                (numbers.into_iter().map(libm::log).collect(), Style::Lines)
            }
            Some(numbers) => (numbers, Style::Lines),
            None => ((0..effect.values.len()).map(|place| place as f64).collect(), Style::Points),
        };
        let [low, high] = ends(&places);
        let margin = if style == Style::Points { 0.5 } else { 0.05 * (high - low) };
        let mut ticks: Vec<_> = places.iter().copied().zip(effect.values.clone()).collect();
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        (Axis { label, range: [low - margin, high + margin], ticks }, places, style)
    }

    fn shortfall(&self) -> String {
        let lacking = self.cells - self.done + self.failed;
        if lacking > 0 { format!(" {} failed or missing.", count(lacking)) } else { String::new() }
    }
}

fn exactly(value: f64) -> Estimate {
    Estimate { value, low: value, high: value }
}

fn scaled(Estimate { value, low, high }: Estimate, factor: f64) -> Estimate {
    Estimate { value: value * factor, low: low * factor, high: high * factor }
}
