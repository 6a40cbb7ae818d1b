//! Labels: names for the state that other nodes are in.

use super::Table;

/// The fields of a Label.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// How the state is decided.
    pub by: Rule,
    /// The margin by which a new state must win, in the units of the inputs.
    pub hysteresis: f64,
    /// The seconds for which a new state is kept at least.
    pub dwell: f64,
    /// Colours and free text, for the states that have any.
    pub states: Table<StateStyle>,
}

/// How one state of a Label or a Choice is shown.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StateStyle {
    /// Red, green and blue, in sRGB.
    pub color: Option<[u8; 3]>,
    /// Free text for the game.
    pub meta: Table<String>,
    /// What the character may say on entering it. An empty one is never said, and keeps the keys of those after it.
    pub lines: Vec<String>,
}

/// How a Label decides its state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rule {
    /// By the level of one node.
    Bands(Bands),
    /// By the cell that two nodes are in.
    Grid(Grid),
    /// By the nearest of some points.
    Nearest(Nearest),
    /// By the signs of some nodes: quadrants for two, octants for three.
    Signs(Signs),
    /// By the strongest of some nodes.
    Strongest(Strongest),
}

/// States along one node.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bands {
    /// The node.
    pub of: String,
    /// The level at which each state begins, rising. The first also takes everything below.
    pub from: Table<f64>,
}

/// Equal cells over the ranges of two nodes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grid {
    /// The node that runs from left to right.
    pub x: String,
    /// The node that runs from the bottom row to the top one.
    pub y: String,
    /// The states, top row first. A name may fill several cells.
    pub rows: Vec<Vec<String>>,
}

/// States at points in the space of some nodes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The nodes.
    pub of: Vec<String>,
    /// Each state's point, with one number for each node.
    pub points: Table<Vec<f64>>,
}

/// A state for each combination of signs. Zero counts as positive.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Signs {
    /// The nodes.
    pub of: Vec<String>,
    /// The state for each pattern, such as `"+-+"`.
    pub names: Table<String>,
}

/// States that compete.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Strongest {
    /// The node behind each state.
    pub of: Table<Contender>,
    /// The state when no node reaches its threshold.
    pub otherwise: String,
}

/// One competing state.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contender {
    /// The node whose value it competes with.
    pub node: String,
    /// The level that the node must reach.
    pub from: f64,
}

impl Default for Rule {
    fn default() -> Self {
        Self::Bands(Bands::default())
    }
}

impl Signs {
    /// The key in [`names`](Self::names) for one of the 2^`count` combinations of `count` signs, such as `"+-+"`.
    /// Each bit of `cell` that is set gives a `+`, and the first node has the lowest bit.
    pub fn pattern(count: usize, cell: usize) -> String {
        (0..count).map(|axis| if cell >> axis & 1 == 1 { '+' } else { '-' }).collect()
    }
}

impl Rule {
    /// The name by which a file gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bands(_) => "Bands",
            Self::Grid(_) => "Grid",
            Self::Nearest(_) => "Nearest",
            Self::Signs(_) => "Signs",
            Self::Strongest(_) => "Strongest",
        }
    }

    /// An empty rule of each variant.
    pub fn one_of_each() -> Vec<Self> {
        vec![
            Self::Bands(Bands::default()),
            Self::Grid(Grid::default()),
            Self::Nearest(Nearest::default()),
            Self::Signs(Signs::default()),
            Self::Strongest(Strongest::default()),
        ]
    }

    /// The nodes that it reads.
    pub fn inputs(&self) -> Vec<&str> {
        match self {
            Self::Bands(bands) => vec![&bands.of],
            Self::Grid(grid) => vec![&grid.x, &grid.y],
            Self::Nearest(Nearest { of, .. }) | Self::Signs(Signs { of, .. }) => {
                of.iter().map(String::as_str).collect()
            }
            Self::Strongest(strongest) => strongest.of.iter().map(|(_, entry)| entry.node.as_str()).collect(),
        }
    }

    pub(super) fn inputs_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Bands(bands) => vec![&mut bands.of],
            Self::Grid(grid) => vec![&mut grid.x, &mut grid.y],
            Self::Nearest(Nearest { of, .. }) | Self::Signs(Signs { of, .. }) => of.iter_mut().collect(),
            Self::Strongest(strongest) => strongest.of.iter_mut().map(|(_, entry)| &mut entry.node).collect(),
        }
    }

    /// The names of its states, each once, in the order of the file.
    pub fn states(&self) -> Vec<&str> {
        let all: Vec<&str> = match self {
            Self::Bands(bands) => bands.from.names().collect(),
            Self::Grid(grid) => grid.rows.iter().flatten().map(String::as_str).collect(),
            Self::Nearest(nearest) => nearest.points.names().collect(),
            Self::Signs(signs) => signs.names.iter().map(|(_, state)| state.as_str()).collect(),
            Self::Strongest(strongest) => strongest.of.names().chain([strongest.otherwise.as_str()]).collect(),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        all.into_iter().filter(|state| seen.insert(*state)).collect()
    }
}
