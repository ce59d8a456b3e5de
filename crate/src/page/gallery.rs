//! The examples, each with a small picture of its shape.

use serde::Serialize;
use tsify::Tsify;

use super::layout::Picture;
use super::workflow_view::WorkflowView;
use crate::Result;
use crate::generate::{self, Recipe};
use crate::method::{Domain, Method, Setting, Settings};

/// Enough to show a shape, and few enough to tell apart.
const THUMBNAIL_TASKS: u32 = 36;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Gallery {
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Example {
    pub method: Method,
    pub title: &'static str,
    /// With every setting at its default.
    pub recipe: Recipe,
    /// A small workflow of this shape, and its layout.
    pub sample: WorkflowView,
    pub picture: Picture,
}

impl Gallery {
    pub fn new() -> Result<Self> {
        Ok(Self { examples: generate::methods().map(example).collect::<Result<_>>()? })
    }
}

fn example(method: &Method) -> Result<Example> {
    let small = method.params.iter().filter_map(|param| match (param.name, param.domain) {
        ("tasks", Domain::Whole { min, .. }) => {
            Some(("tasks".into(), Setting::Number(min.max(THUMBNAIL_TASKS).into())))
        }
        _ => None,
    });
    let sample = WorkflowView::new(&Recipe::new(method.name, small.collect(), 1)?.workflow()?, None);
    let edges: Vec<_> = sample.edge_parents.0.iter().copied().zip(sample.edge_children.0.iter().copied()).collect();
    let picture = Picture::new(&vec![None; sample.ids.len()], &edges, &vec![None; sample.ids.len()]);
    let recipe = Recipe::new(method.name, Settings::new(), 1)?;
    Ok(Example { method: *method, title: recipe.title()?, recipe, sample, picture })
}
