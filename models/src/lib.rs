//! The shipped graphs and scenarios, embedded so that the command and the editor work anywhere.

/// One folder of `graphs/`, or a variant in one: a second graph that includes the first.
#[derive(Debug, PartialEq)]
pub struct Model {
    /// The folder's path in `graphs/`, such as `starter` or `recipes/guard`. A variant's adds `_` and its file's stem.
    pub name: &'static str,
    /// Each file's name and text: `mind.ron`, its scenarios and, in `parts/`, copies of the files from elsewhere that it
    /// includes. Together they work in any folder.
    pub files: &'static [(&'static str, &'static str)],
}

/// Every shipped model, by name.
pub const MODELS: &[Model] = include!(concat!(env!("OUT_DIR"), "/models.rs"));

/// The model that a new project starts from.
pub const STARTER: &str = "starter";

/// The model and the scenario that a newcomer sees first.
pub const SHOWCASE: (&str, &str) = ("mind_module", "teresa.scenario.ron");

/// The name of each model's graph.
pub const GRAPH_FILE: &str = "mind.ron";

/// The scenario that a model opens on, if it has one.
pub const STORY_FILE: &str = "story.scenario.ron";

const RECIPES: &str = "recipes/";

impl Model {
    /// The model with this name. Letter case does not matter, and a hyphen or a space may stand for an underscore.
    /// A recipe's folder may be left out.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.replace(['-', ' '], "_");
        let is_meant = |known: &str| known.eq_ignore_ascii_case(&name);
        MODELS.iter().find(|model| is_meant(model.name) || model.name.strip_prefix(RECIPES).is_some_and(is_meant))
    }

    /// Whether it is a small answer to one need of games, and not a whole mind.
    pub fn is_recipe(&self) -> bool {
        self.name.starts_with(RECIPES)
    }

    /// The text of one of its files.
    pub fn file(&self, name: &str) -> Option<&'static str> {
        self.files.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
    }
}
