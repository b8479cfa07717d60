//! A recipe as the front ends show it.

use super::{Language, Recipe, emit, steps};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct RecipeReport {
    /// The scalar, in hex.
    pub k: String,
    /// In M.
    pub cost: f64,
    /// Stored points other than P and the running sum.
    pub points: usize,
    /// How often each operation runs, if it does.
    #[serde(serialize_with = "as_map")]
    pub operations: Vec<(&'static str, u32)>,
    /// The instructions, for people.
    pub steps: Vec<String>,
    /// The function `multiply`, if a language was chosen.
    pub code: Option<String>,
}

fn as_map<S: Serializer>(pairs: &[(&str, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl RecipeReport {
    /// Of `recipe`, with its code in `language`.
    pub fn of(recipe: &Recipe, language: Option<Language>) -> Self {
        Self {
            k: format!("{:#x}", recipe.k),
            cost: recipe.cost,
            points: recipe.points,
            operations: recipe.counts().into_iter().map(|(operation, count)| (operation.name(), count)).collect(),
            steps: steps(recipe),
            code: language.map(|language| emit(recipe, language)),
        }
    }
}
