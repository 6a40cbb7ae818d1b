//! The stated limits. Input past one is refused with a message that names it.

/// The largest file that is read, in bytes.
pub const FILE_BYTES: usize = 64 << 20;
/// How deeply brackets nest, in a file or in a formula.
pub const NESTING: usize = 64;
/// The most operations of a formula that each take the result of the one before, as those of a long sum do.
pub const CHAINED_OPERATIONS: usize = 256;
/// The most values (numbers, texts, words and bracketed groups) in one file.
pub const FILE_VALUES: usize = 6_000_000;
/// The most entries of one list or table in a file.
pub const ENTRIES: usize = 1_000_000;
/// The longest formula, in bytes.
pub const FORMULA_BYTES: usize = 4096;
/// The most bytes in all the formulas of a graph. A node's `merge` counts once for each edge into it.
pub const ALL_FORMULA_BYTES: usize = 8 << 20;
/// The most pairs of a state that a formula names and a state, or a cell of a grid, of the node that it tests.
pub const STATE_TESTS: usize = 20_000_000;
/// The longest name of a node, a state, a detail, a character, a thing, an archetype or a tag, in bytes.
pub const NAME_BYTES: usize = 256;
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
/// The most entries that a scenario's background may be expected to draw, with each witness and detail counted as one.
pub const DRAWN_ENTRIES: usize = 1_000_000;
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
/// The most `Subjects` details of one Stimulus.
pub const SUBJECT_LISTS: usize = 8;
/// The most combinations of subjects in one event.
pub const COMBINATIONS: usize = 4096;
/// The most pairs of a Stimulus and an appraisal that it reaches.
pub const APPRAISALS: usize = 1_000_000;
/// The most names that appraisals read and edges that leave them, counted for each Stimulus that reaches them.
pub const APPRAISAL_LINKS: usize = 10_000_000;
/// The most inputs of a Fuzzy node, and the most sets of each and of the node.
pub const FUZZY_SETS: usize = 32;
/// The most records of one Stimulus and subject that a Memory keeps apart. More are pooled, and none is dropped.
pub const RECORDS: usize = 1024;
/// The largest snapshot or recording that is read, in bytes.
pub const SAVED_BYTES: u64 = 8 << 30;
/// The most events in one take of a recording.
pub const RECORDED_EVENTS: usize = 2_000_000;
/// The most seconds that one catch-up or skip covers: about a hundred years. A longer catch-up counts as this.
pub const AWAY_SECONDS: f64 = 3.2e9;
/// The most Choices in a graph.
pub const CHOICES: usize = 256;
/// The most nodes whose signs one Label reads.
pub const SIGNS: usize = STATES.ilog2() as usize;
/// The most threads of one world.
pub const THREADS: usize = 256;
/// The most cells in a file or a pasted block of weights. A file has at most half as many lines.
pub const WEIGHT_CELLS: usize = 4_000_000;
/// The most changes that one file of weights makes.
pub const WEIGHT_CHANGES: usize = 500_000;
/// The longest chain of Formulas and Sentiments that is worked out toward one subject.
pub const TOWARD_DEPTH: usize = 128;
/// The most operations that one value toward one subject takes, counting a Formula each time that it is read.
pub const TOWARD_OPERATIONS: usize = 100_000;
/// How deeply totals over `Listed` subjects nest.
pub const LISTED_DEPTH: usize = 2;
/// The most names in a graph's `named`.
pub const NAMED: usize = 4096;
/// The highest `pace` of a Sentiment or a Memory. More counts as this.
pub const PACE: f32 = 1e6;
/// The longest line of a state, in bytes.
pub const LINE_BYTES: usize = 4096;
