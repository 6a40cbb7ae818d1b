//! Reads a sheet of characters, and compares it with a cast.

use super::{
    Column, THING,
    headings::{Fault, Headings, new_name, split_tags},
};
use crate::{
    Cast, CastMember, Diagnostic, Diagnostics, Source, Thing,
    diagnostic::quoted,
    graph::{Graph, Node, format_outside},
    lab::sheet::{
        cells::{Cell, Faults, Grid, Row, check_end},
        numbers::{DecimalMarks, is_number},
        spellings::{Spellings, fold, remedy_in, without_apostrophe},
    },
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{collections::BTreeMap, fmt};

/// A cast with a sheet's rows in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// The cast as it would be.
    pub cast: Cast,
    /// One for each row that is new or differs.
    pub changes: Vec<CastChange>,
    /// The names that the sheet has standings toward and no row for. A scenario or the game has to bring them.
    pub outsiders: Vec<String>,
}

/// A character or a thing to add or to change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastChange {
    /// Its name, as the cast spells it.
    pub name: String,
    /// Whether the cast lacked it.
    pub is_new: bool,
    /// Each cell that differs, with its text before and after. An empty text is the default.
    pub cells: Vec<(Column, String, String)>,
}

impl CastChange {
    /// Its cells in words.
    pub fn summary(&self) -> String {
        let cell = |(column, old, new): &(Column, String, String)| match (old.as_str(), new.as_str()) {
            ("", new) => format!("{column} {new}"),
            (old, "") => format!("{column} {old} to the default"),
            (old, new) => format!("{column} {old} to {new}"),
        };
        Vec::from_iter(self.cells.iter().map(cell)).join("; ")
    }
}

impl fmt::Display for CastChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (verb, colon) = (if self.is_new { "add" } else { "change" }, if self.cells.is_empty() { "" } else { ": " });
        write!(out, "{verb} {}{colon}{}", quoted(&self.name), self.summary())
    }
}

/// What a sheet would make of a cast. The error lists the faults by cell.
///
/// An empty cell is the default. Characters that have no row, and values that have no column, are left alone.
pub fn read(cast: &Cast, graph: &Graph, source: &Source) -> Result<Import, Diagnostics> {
    read_among(cast, graph, source, &Cast::default())
}

/// The same, where standings may also be toward those of another cast.
#[doc(hidden)]
pub fn read_among(cast: &Cast, graph: &Graph, source: &Source, others: &Cast) -> Result<Import, Diagnostics> {
    let grid = Grid::with_header(source, source.text(), |row| name_column(row).is_some())?;
    check_end(source)?;
    let Some((header, rows)) = table(grid, cast) else {
        let help = "start it with a row of headings such as Name,Archetype,Tags, as `affectgraph cast` prints";
        return Err(Diagnostic::of_file(source.name(), "there is no column headed Name here", help).into());
    };
    let (mut faults, name_at) = (Faults::new(source), name_column(&header).unwrap_or_default());
    let names = row_names(&rows, name_at, cast, &mut faults);
    let standings = cast.characters.iter().flat_map(|(_, member)| member.profile.sentiments.iter());
    let subjects = standings.flat_map(|(_, standings)| standings.names()).filter(|name| !name.starts_with('@'));
    let subjects = subjects.chain(cast.names()).chain(others.names()).chain(names.iter().flatten().map(String::as_str));
    let subjects = each_once(subjects.chain(graph.named.iter().map(String::as_str)), str::to_owned);
    let (nodes, tags) = (Spellings::new(graph.names()), Spellings::new(known_tags(cast, graph, &header, &rows)));
    let headings = Headings { graph, nodes, subjects: Spellings::new(subjects), tags };
    let mut reader = Reader {
        archetypes: Spellings::new(graph.archetypes.names()),
        marks: DecimalMarks::new(grid.separator),
        columns: BTreeMap::new(),
        commas: grid.separator == b',',
        old: cast,
        new: cast.clone(),
        headings,
        source,
        faults,
    };
    reader.header(&header, &rows);
    for (row, name) in rows.iter().zip(&names).filter_map(|(row, name)| Some((row, name.as_ref()?))) {
        if !reader.faults.is_full() {
            reader.row(row, name, &header);
        }
    }
    let Reader { new, columns, faults, .. } = reader;
    let change = |name: String| {
        let is_new = !cast.has(&name);
        let columns = columns.values().filter(|column| **column != Column::Name);
        let old = |column: &Column| if is_new { String::new() } else { column.text(cast, &name) };
        let mut cells = Vec::from_iter(columns.map(|column| (column.clone(), old(column), column.text(&new, &name))));
        cells.retain(|(_, old, new)| old != new);
        (is_new || !cells.is_empty()).then_some(CastChange { name, is_new, cells })
    };
    let changes = names.iter().flatten().cloned().filter_map(change).collect();
    let toward =
        columns.values().filter_map(|it| if let Column::Standing(_, name) = it { Some(&**name) } else { None });
    let is_known = |name: &str| new.has(name) || others.has(name) || graph.named.iter().any(|it| it == name);
    let outsiders = each_once(toward.filter(|name| !name.starts_with('@') && !is_known(name)), str::to_owned);
    faults.into_result(Import { outsiders: outsiders.into_iter().map(str::to_owned).collect(), cast: new, changes })
}

fn name_column(row: &Row) -> Option<usize> {
    row.filled().find(|(_, text)| text.eq_ignore_ascii_case("name")).map(|(column, _)| column)
}

fn each_once<'a>(names: impl Iterator<Item = &'a str>, key: fn(&str) -> String) -> Vec<&'a str> {
    let mut seen = FxHashSet::default();
    names.filter(|name| seen.insert(key(name))).collect()
}

/// The row of headings, and the rows under it that are neither those headings again nor remarks.
fn table(grid: Grid, cast: &Cast) -> Option<(Row, Vec<Row>)> {
    let mut rows = grid.rows().skip_while(|row| name_column(row).is_none());
    let header = rows.next()?;
    let (mut next_row, mut after_remark) = (header.number + 1, false);
    let rows = rows.filter(|row| {
        let after_gap = std::mem::replace(&mut next_row, row.number + 1) < row.number || after_remark;
        let alone = row.filled().next().filter(|_| row.filled().count() == 1).map(|(_, text)| text);
        // A name alone is a character with nothing of its own, so only what reads as a sentence is passed over.
        let is_sentence = |text: &str| text.split_whitespace().count() > 4 || text.contains(':') || text.ends_with('.');
        after_remark =
            alone.is_some_and(|text| (after_gap && is_sentence(text) || text.starts_with("# ")) && !cast.has(text));
        !after_remark && !row.filled().eq(header.filled())
    });
    let rows = rows.collect();
    Some((header, rows))
}

/// The name that each row stands for, unless that is at fault.
fn row_names(rows: &[Row], column: usize, cast: &Cast, faults: &mut Faults) -> Vec<Option<String>> {
    let (known, mut seen) = (Spellings::new(each_once(cast.names(), str::to_owned)), FxHashMap::default());
    // A row that spells a name exactly is that one's, so that `ann` can join a cast beside `Ann`.
    let exact = FxHashSet::from_iter(rows.iter().filter_map(|row| row.get(column)).map(without_apostrophe));
    let name = |row: &Row| {
        let (cell, text) = (Cell(row.number, column), row.get(column).unwrap_or_default());
        let found = match known.get(text).filter(|name| *name == without_apostrophe(text) || !exact.contains(name)) {
            _ if text.is_empty() => Err(("this row has no name".into(), "give it one, or delete the row".into())),
            Some(name) => Ok(name.to_owned()),
            None => new_name(text),
        };
        let name = found.map_err(|(cause, remedy): Fault| faults.add(cell, cause, remedy)).ok()?;
        let first = *seen.entry(name.clone()).or_insert(cell);
        if first != cell {
            faults.add(cell, format_args!("{} is in {first} already", quoted(&name)), "keep one of the two");
        }
        (first == cell).then_some(name)
    };
    rows.iter().map(name).collect()
}

/// The tags whose spelling a sheet's should follow: the graph's, the cast's, and then the sheet's own first ones.
fn known_tags<'a>(cast: &'a Cast, graph: &'a Graph, header: &Row, rows: &'a [Row]) -> Vec<&'a str> {
    let archetypes = graph.archetypes.iter().map(|(_, archetype)| &archetype.profile);
    let profiles = archetypes.chain(cast.characters.iter().map(|(_, member)| &member.profile));
    let of_profiles = profiles.flat_map(|profile| {
        let toward = profile.sentiments.iter().flat_map(|(_, standings)| standings.names());
        toward.filter_map(|subject| subject.strip_prefix('@')).chain(profile.tags.iter().map(String::as_str))
    });
    let of_things = cast.things.iter().flat_map(|(_, thing)| &thing.tags).map(String::as_str);
    let column = header.filled().find(|(_, text)| text.eq_ignore_ascii_case("tags")).map(|(column, _)| column);
    let of_sheet = rows.iter().filter_map(|row| row.get(column?)).flat_map(split_tags);
    let of_sheet = of_sheet.filter(|tag| new_name(tag).is_ok_and(|name| name == *tag));
    each_once(of_profiles.chain(of_things).chain(of_sheet), fold)
}

struct Reader<'a> {
    source: &'a Source,
    headings: Headings<'a>,
    archetypes: Spellings<'a>,
    marks: DecimalMarks,
    commas: bool,
    /// Those that are read, by their places in the sheet.
    columns: BTreeMap<usize, Column>,
    old: &'a Cast,
    new: Cast,
    faults: Faults<'a>,
}

impl Reader<'_> {
    fn fault(&mut self, cell: Cell, text: &str, (cause, remedy): Fault) {
        self.faults.add(cell, cause, remedy_in(self.source, text, remedy));
    }

    fn header(&mut self, header: &Row, rows: &[Row]) {
        let with_numbers = rows.iter().flat_map(|row| row.filled()).filter(|(_, text)| is_number(text));
        let with_numbers = FxHashSet::from_iter(with_numbers.map(|(place, _)| place));
        let mut seen = FxHashMap::default();
        for (place, text) in header.filled() {
            let cell = Cell(header.number, place);
            match self.headings.column(text, |column| seen.contains_key(column)) {
                _ if self.faults.is_full() => break,
                Ok(column) => match *seen.entry(column.clone()).or_insert(cell) {
                    first if first == cell => _ = self.columns.insert(place, column),
                    first => self.faults.add(
                        cell,
                        format_args!("{} is in {first} already", quoted(text)),
                        "keep one of the two",
                    ),
                },
                Err(_) if !with_numbers.contains(&place) && self.headings.is_remark(text) => {}
                Err(fault) => self.fault(cell, text, fault),
            }
        }
        for (place, text) in rows.iter().flat_map(|row| row.filled()) {
            if self.columns.get(&place).is_some_and(|column| column.node().is_some()) {
                self.marks.learn(text);
            }
        }
    }

    fn row(&mut self, row: &Row, name: &str, header: &Row) {
        let at = |place| Cell(row.number, place);
        if let Some(place) = row.split_number(0..row.len()).filter(|_| self.commas && row.len() > header.len()) {
            return self.faults.add_split_number(at(place));
        }
        if let Some((place, text)) = row.filled().find(|(place, _)| header.get(*place).is_none_or(str::is_empty)) {
            let remedy = "give the column a heading, or put quotes around a cell that holds the separator";
            return self.faults.add(at(place), format_args!("{} has no heading above it", quoted(text)), remedy);
        }
        let mut member = self.old.characters.get(name).cloned().unwrap_or_default();
        let thing = self.old.things.get(name);
        thing.into_iter().for_each(|thing| member.profile.tags.clone_from(&thing.tags));
        let (mut is_thing, columns) = (thing.is_some(), std::mem::take(&mut self.columns));
        for (&place, column) in columns.iter().filter(|(_, column)| **column != Column::Name) {
            let old = if self.old.has(name) { column.text(self.old, name) } else { String::new() };
            let read = match row.get(place) {
                Some(text) if without_apostrophe(text) == old => Ok(()),
                None if old.is_empty() => Ok(()),
                // A file that was cut short must not take values away.
                None => Err((
                    format!("the row ends before its {column}"),
                    "give it, or an empty cell with its separator".into(),
                )),
                Some(text) if *column == Column::Archetype => {
                    is_thing = text.eq_ignore_ascii_case(THING) && !self.archetypes.knows(text);
                    let remedy = format!("add it to the graph first; a thing has {THING} here");
                    let found =
                        (!text.is_empty() && !is_thing).then(|| self.archetypes.find(text, "archetype", &remedy));
                    found.transpose().map(|found| member.archetype = found.map(str::to_owned))
                }
                Some(text) if *column == Column::Tags => {
                    self.headings.tags(text).map(|tags| member.profile.tags = tags)
                }
                Some(text) => self.number(column, text, at(place)).map(|number| column.set_number(&mut member, number)),
            };
            read.unwrap_or_else(|fault| self.fault(at(place), row.get(place).unwrap_or_default(), fault));
        }
        self.columns = columns;
        let first_value = Column::of(&member).next();
        let place =
            self.columns.iter().find(|(_, column)| Some(*column) == first_value.as_ref()).map(|(place, _)| *place);
        self.store(name, member, is_thing, at(place.or(name_column(header)).unwrap_or_default()));
    }

    fn number(&mut self, column: &Column, text: &str, cell: Cell) -> Result<Option<f64>, Fault> {
        let number = (!text.is_empty()).then(|| self.marks.number(text, cell, &mut self.faults)).flatten();
        let node = column.node().unwrap_or_default();
        match number.zip(self.headings.graph.node(node).and_then(Node::range)) {
            Some((number, range)) if !range.contains(number) => Err((
                format!("{} is outside the range of {}", format_outside(number, range), quoted(node)),
                format!("give a value from {range}"),
            )),
            _ => Ok(number),
        }
    }

    fn store(&mut self, name: &str, member: CastMember, is_thing: bool, cell: Cell) {
        if !is_thing {
            self.new.things.remove(name);
            self.new.characters.insert(name, member);
        } else if let Some(column) = Column::of(&member).next() {
            let cause = format_args!("{} is a thing, so it can have no {column}", quoted(name));
            self.faults.add(cell, cause, format!("clear that cell, or take {THING} out of the row"));
        } else {
            self.new.characters.remove(name);
            self.new.things.insert(name, Thing { tags: member.profile.tags });
        }
    }
}
