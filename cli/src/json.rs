//! What every command's JSON has in common.

/// Widening an `f32` as it is would print 0.1 with sixteen digits.
pub fn number(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(0.0)
}

/// An object of what a formula read.
pub fn terms(terms: &[(String, f32)]) -> serde_json::Value {
    terms.iter().map(|(text, value)| (text.as_str(), number(*value))).collect()
}
