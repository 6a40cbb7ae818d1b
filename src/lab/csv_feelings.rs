//! Writes a list of feelings and memories as CSV.

use super::text::guarded;
use std::io;

/// A CSV table of feelings. Each is three names (who, the Sentiment or Memory, the subject), a value, and the
/// subject's nearness if it has one.
pub fn feelings_to_csv<'a>(feelings: impl IntoIterator<Item = ([&'a str; 3], f32, Option<f32>)>) -> io::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["who", "sentiment or memory", "subject", "value", "nearness"])?;
    for (names, value, nearness) in feelings {
        let numbers = [value.to_string(), nearness.map(|nearness| nearness.to_string()).unwrap_or_default()];
        writer.write_record(names.map(guarded).into_iter().chain(numbers))?;
    }
    String::from_utf8(writer.into_inner().map_err(|error| error.into_error())?).map_err(io::Error::other)
}
