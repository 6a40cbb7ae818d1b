//! The stated limits. Input past one is refused with a message that names it.

/// The largest file that is read, in bytes.
pub const FILE_BYTES: usize = 64 << 20;
/// How deeply brackets nest, in a file or in a formula.
pub const NESTING: usize = 64;
/// The most values (numbers, texts, words and bracketed groups) in one file.
pub const FILE_VALUES: usize = 6_000_000;
/// The longest formula, in bytes.
pub const FORMULA_BYTES: usize = 4096;
/// The most nodes in a graph.
pub const NODES: usize = 250_000;
/// The most states of one Label or Choice, and the most cells of a grid.
pub const STATES: usize = 4096;
/// The largest magnitude of a weight, a value or the end of a range.
pub const MAGNITUDE: f64 = 1e15;
/// The narrowest range. Magnitudes a million times smaller count as 0.
pub const NARROWEST_RANGE: f64 = 1e-12;
/// The most characters and things in one world.
pub const SUBJECTS: usize = 16_000_000;
/// The most steps in a run of a scenario.
pub const STEPS: u64 = 1_000_000_000;
/// The most bytes of node values that the cast of a scenario may need.
pub const CAST_BYTES: usize = 1 << 30;
/// The shortest and the longest tick, in seconds.
pub const TICK_SECONDS: (f64, f64) = (1e-6, 1e7);
/// The most faults listed for one file.
pub const DIAGNOSTICS: usize = 1000;
/// How deeply includes nest.
pub const INCLUDE_DEPTH: usize = 16;
/// The most nodes, edges and archetypes that includes add to a graph, counted each time that they are included.
pub const INCLUDED_PARTS: usize = 500_000;
/// The most different names of details in a graph.
pub const DETAILS: usize = 64;
/// The most combinations of subjects in one event.
pub const COMBINATIONS: usize = 4096;
/// The most pairs of a Stimulus and an appraisal that it reaches.
pub const APPRAISALS: usize = 1_000_000;
/// The most inputs of a Fuzzy node, and the most sets of each and of the node.
pub const FUZZY_SETS: usize = 32;
/// The most records in one Memory of one character. A new one replaces the oldest.
pub const RECORDS: usize = 1024;
/// The largest snapshot or recording that is read, in bytes.
pub const SAVED_BYTES: u64 = 8 << 30;
/// The most events in one take of a recording.
pub const RECORDED_EVENTS: usize = 2_000_000;
/// The most seconds that one catch-up covers: about a hundred years. More counts as this.
pub const AWAY_SECONDS: f64 = 3.2e9;
/// The most Choices in a graph.
pub const CHOICES: usize = 256;
