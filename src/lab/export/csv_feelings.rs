//! Writes a list of feelings and memories as CSV.

use super::text::csv_text;
use std::io;

/// What someone feels or remembers about one subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FeelingRow<'a> {
    pub who: &'a str,
    /// The Sentiment or Memory.
    pub node: &'a str,
    pub subject: &'a str,
    pub value: f32,
    /// How near the subject is, if that counts.
    pub nearness: Option<f32>,
}

impl<'a> FeelingRow<'a> {
    pub fn new(who: &'a str, node: &'a str, subject: &'a str, value: f32) -> Self {
        Self { who, node, subject, value, nearness: None }
    }
}

/// A CSV table of feelings, under a header.
pub fn feelings_to_csv<'a>(feelings: impl IntoIterator<Item = FeelingRow<'a>>) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["who", "sentiment or memory", "subject", "value", "nearness"])?;
    for FeelingRow { who, node, subject, value, nearness } in feelings {
        let numbers = [value.to_string(), nearness.map(|nearness| nearness.to_string()).unwrap_or_default()];
        writer.write_record([who, node, subject].map(csv_text).into_iter().chain(numbers))?;
    }
    String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
}
