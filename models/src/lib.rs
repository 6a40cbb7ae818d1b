//! The shipped graphs and scenarios, embedded so that the command and the editor work anywhere.

/// One folder of `graphs/`.
#[derive(Debug, PartialEq)]
pub struct Model {
    /// The folder's name.
    pub name: &'static str,
    /// Each file's name and text: `mind.ron` and its scenarios.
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

impl Model {
    /// The model with this name. Letter case does not matter, and a hyphen or a space may stand for an underscore.
    pub fn named(name: &str) -> Option<&'static Self> {
        MODELS.iter().find(|model| model.name.eq_ignore_ascii_case(&name.replace(['-', ' '], "_")))
    }

    /// The text of one of its files.
    pub fn file(&self, name: &str) -> Option<&'static str> {
        self.files.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
    }
}
