//! Warns of a tag that is almost one which would match. Any tag is legal, since a game may give or test it.

use crate::{
    diagnostic::{Place, Report, quoted},
    graph::{
        Graph, Profile,
        formula::{self, Expr},
    },
};
use indexmap::IndexMap;

/// Each tag is compared with each, so only this many are kept.
const MOST_TAGS: usize = 512;
/// Shorter words often differ by one letter and are both meant, as `bear` and `ear` are.
const LEAST_LETTERS: usize = 5;

/// The tags that subjects are given, and those that standings and formulas look for, each with its first use.
#[derive(Default)]
pub(crate) struct TagUses {
    given: IndexMap<String, Place>,
    sought: IndexMap<String, Place>,
}

impl TagUses {
    pub fn of(graph: &Graph) -> Self {
        let mut uses = Self::default();
        for (name, archetype) in graph.archetypes.iter() {
            uses.add_profile(&archetype.profile, &Place::root().key("archetypes").key(name));
        }
        for (name, node) in graph.nodes() {
            node.formulas().into_iter().for_each(|text| uses.add_formula(text, || Place::node(name).name()));
        }
        for link in graph.edges() {
            link.edge.only.iter().for_each(|text| uses.add_formula(text, || Place::edge(link.index).key("only")));
        }
        uses
    }

    pub fn add_profile(&mut self, profile: &Profile, place: &Place) {
        self.add_tags(&profile.tags, place);
        for (sentiment, standings) in profile.sentiments.iter() {
            for subject in standings.names().filter(|subject| subject.starts_with('@')) {
                note(&mut self.sought, subject, || place.key("sentiments").key(sentiment).key(subject).name());
            }
        }
    }

    pub fn add_tags(&mut self, tags: &[String], owner: &Place) {
        tags.iter().enumerate().for_each(|(index, tag)| self.add_given(tag, || owner.key("tags").index(index)));
    }

    pub fn add_given(&mut self, tag: &str, place: impl FnOnce() -> Place) {
        note(&mut self.given, tag, place);
    }

    fn add_formula(&mut self, text: &str, place: impl Fn() -> Place) {
        let Some(Ok(formula)) = text.contains("tagged").then(|| formula::parse(text)) else { return };
        formula.walk(&mut |part| {
            if let Expr::Tagged(_, tag) = part {
                note(&mut self.sought, &tag.text, &place);
            }
        });
    }

    /// `known` has the uses in another file. A tag that is spelt so there is not warned of here.
    pub fn warn(&self, known: &Self, report: &mut Report) {
        let given = || self.given.keys().chain(known.given.keys());
        let sought = || self.sought.keys().chain(known.sought.keys());
        let is_new = |tag: &str| !known.given.contains_key(tag) && !known.sought.contains_key(tag);
        let mut meant = Vec::new();
        for (tag, place) in self.given.iter().filter(|(tag, _)| is_new(tag) && !self.sought.contains_key(*tag)) {
            let Some(other) = sought().find(|other| is_slip(tag, other)) else { continue };
            let message = format!("no standing or formula looks for the tag {}", quoted(tag));
            report.warning(place.clone(), message, format!("one looks for {}; spell them alike", quoted(other)));
            meant.push(other);
        }
        for (tag, place) in self.sought.iter().filter(|(tag, _)| is_new(tag) && !self.given.contains_key(*tag)) {
            let Some(other) = given().find(|other| is_slip(tag, other) && !meant.contains(&tag)) else { continue };
            let message = format!("nobody here has the tag {}", quoted(tag));
            report.warning(place.clone(), message, format!("someone has {}; spell them alike", quoted(other)));
        }
    }
}

fn note(tags: &mut IndexMap<String, Place>, tag: &str, place: impl FnOnce() -> Place) {
    let tag = tag.strip_prefix('@').unwrap_or(tag);
    if tags.len() < MOST_TAGS && !tags.contains_key(tag) {
        tags.insert(tag.to_owned(), place());
    }
}

/// Whether two different words differ only in case, in a letter that is left out, or in two that are swapped. A letter
/// in the place of another is no slip, since `horse` and `house` are both words.
fn is_slip(one: &str, other: &str) -> bool {
    if one.len().abs_diff(other.len()) > 4 {
        return false;
    }
    let [one, other] = [one, other].map(|word| Vec::from_iter(word.chars().flat_map(char::to_lowercase)));
    let start = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_long = one.len().max(other.len()) >= LEAST_LETTERS;
    match (&one[start..one.len() - end], &other[start..other.len() - end]) {
        ([], []) => true,
        ([letter], []) | ([], [letter]) => is_long && letter.is_alphabetic(),
        ([a, b], [c, d]) => is_long && (a, b) == (d, c) && a.is_alphabetic() && b.is_alphabetic(),
        _ => false,
    }
}
