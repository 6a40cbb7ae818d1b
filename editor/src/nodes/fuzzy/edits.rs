//! Edits on a Fuzzy node that keep its rules in step with its sets and inputs.

use crate::document::{own_range, rename_key};
use affectgraph::graph::{Fuzzy, FuzzyRule, FuzzySet, Graph, NameError, Range, Table};

/// The input that owns some sets, or `None` for the sets of the result.
pub type Owner<'a> = Option<&'a str>;

fn three_sets(Range { low, high }: Range) -> Table<FuzzySet> {
    let middle = low.midpoint(high);
    let corners = [[low, low, low, middle], [low, middle, middle, high], [middle, high, high, high]];
    ["Low", "Middle", "High"].into_iter().zip(corners.map(FuzzySet)).collect()
}

pub fn rule<'a>(when: impl IntoIterator<Item = (&'a str, &'a str)>, then: &str) -> FuzzyRule {
    let mut rule = FuzzyRule::default();
    (rule.when, rule.then) = (when.into_iter().map(|(input, set)| (input, set.to_owned())).collect(), then.to_owned());
    rule
}

pub fn sets_mut<'a>(fuzzy: &'a mut Fuzzy, owner: Owner) -> Option<&'a mut Table<FuzzySet>> {
    match owner {
        Some(input) => fuzzy.inputs.get_mut(input),
        None => Some(&mut fuzzy.sets),
    }
}

/// Adds an input with three sets, and rules by which more of it gives a higher result.
pub fn add_input(fuzzy: &mut Fuzzy, graph: &Graph, input: &str) {
    if fuzzy.inputs.get(input).is_some() {
        return;
    }
    if fuzzy.sets.is_empty() {
        fuzzy.sets = three_sets(fuzzy.range);
    }
    let sets = three_sets(own_range(graph, input).unwrap_or_default());
    let results: Vec<&str> = fuzzy.sets.names().collect();
    let last = results.len() - 1;
    if fuzzy.inputs.len() == 1 && !fuzzy.rules.is_empty() {
        // Each rule becomes a row of the grid, with its old result in the middle.
        for old in std::mem::take(&mut fuzzy.rules) {
            let middle = fuzzy.sets.position(&old.then).unwrap_or(0);
            for (column, set) in sets.names().enumerate() {
                let when = old.when.iter().map(|(input, set)| (input, set.as_str())).chain([(input, set)]);
                fuzzy.rules.push(rule(when, results[(middle + column).saturating_sub(1).min(last)]));
            }
        }
    } else {
        let rules = sets.names().enumerate().map(|(index, set)| rule([(input, set)], results[index * last / 2]));
        fuzzy.rules.extend(rules);
    }
    fuzzy.inputs.insert(input, sets);
}

/// Removes an input. Of the rules that differed only in this input, the middle one stays.
pub fn remove_input(fuzzy: &mut Fuzzy, input: &str) {
    fuzzy.inputs.remove(input);
    let mut groups: Vec<Vec<FuzzyRule>> = Vec::new();
    fuzzy.rules.retain_mut(|rule| {
        if rule.when.remove(input).is_none() {
            return true;
        }
        match groups.iter_mut().find(|group| group[0].when == rule.when) {
            Some(group) => group.push(rule.clone()),
            None => groups.push(vec![rule.clone()]),
        }
        false
    });
    let middles = groups.iter().map(|group| &group[group.len() / 2]);
    fuzzy.rules.extend(middles.filter(|rule| !rule.when.is_empty()).cloned());
}

/// Reads another node with the same sets and rules.
pub fn replace_input(fuzzy: &mut Fuzzy, old: &str, new: &str) {
    if fuzzy.inputs.rename(old, new) {
        fuzzy.rules.iter_mut().for_each(|rule| _ = rule.when.rename(old, new));
    }
}

pub fn rename_set(fuzzy: &mut Fuzzy, owner: Owner, old: &str, new: &str) -> Result<(), NameError> {
    rename_key(sets_mut(fuzzy, owner).ok_or(NameError::Missing)?, old, new)?;
    for set in fuzzy.rules.iter_mut().filter_map(|rule| mention(rule, owner)).filter(|set| *set == old) {
        new.clone_into(set);
    }
    Ok(())
}

/// Removes a set, and the rules that name it.
pub fn remove_set(fuzzy: &mut Fuzzy, owner: Owner, name: &str) {
    sets_mut(fuzzy, owner).map(|sets| sets.remove(name));
    fuzzy.rules.retain_mut(|rule| mention(rule, owner).is_none_or(|set| set != name));
}

fn mention<'a>(rule: &'a mut FuzzyRule, owner: Owner) -> Option<&'a mut String> {
    match owner {
        Some(input) => rule.when.get_mut(input),
        None => Some(&mut rule.then),
    }
}

/// Moves a corner, and takes along those that it passes. A set is never left without width.
pub fn move_corner(set: &mut FuzzySet, corner: usize, to: f64) {
    let mut moved = set.0;
    moved[..corner].iter_mut().for_each(|before| *before = before.min(to));
    moved[corner..].iter_mut().for_each(|after| *after = after.max(to));
    moved[corner] = to;
    if moved[0] < moved[3] {
        set.0 = moved;
    }
}
