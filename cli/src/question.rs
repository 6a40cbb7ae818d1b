//! The arguments by which `explain`, `reasons` and `matters` name a value.

#[derive(clap::Args)]
pub struct Question {
    /// The character
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub who: String,
    /// The node
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub node: String,
    /// The moment, after its entries have applied
    #[arg(long, value_name = "SECONDS", value_parser = crate::run::time, allow_negative_numbers = true)]
    pub at: f64,
    /// For a Sentiment, a Memory, a Formula or a Fuzzy node, the subject that it is toward
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub toward: Option<String>,
}

impl Question {
    /// `Ann's Dread toward Rex`.
    pub fn topic(&self) -> String {
        let toward = self.toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
        format!("{}'s {}{toward}", self.who, self.node)
    }
}
