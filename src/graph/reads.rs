//! The names by which one node reads others.

use super::{
    Body, Node, Table,
    formula::{self, Expr},
    replace_name, spell_in_formula,
};
use crate::limits;

/// A formula that is too long is refused unread, so it is not searched for names either.
pub(crate) fn unless_too_long(formula: &str) -> &str {
    if formula.len() > limits::FORMULA_BYTES { "" } else { formula }
}

impl Node {
    /// The nodes that it reads by name, in its formula, its conditions, its rule or its options. Each is listed once.
    pub fn inputs(&self) -> Vec<String> {
        let (mut names, mut seen) = (self.reads(), rustc_hash::FxHashSet::default());
        if names.len() > 1 {
            names.retain(|name| seen.insert(name.clone()));
        }
        names
    }

    /// The same as [`inputs`](Self::inputs), but with repeats.
    pub(crate) fn reads(&self) -> Vec<String> {
        let names = |text| formula::names(unless_too_long(text));
        match &self.body {
            Body::Formula(_) | Body::Stimulus(_) => self.formulas().into_iter().flat_map(names).collect(),
            Body::Label(label) => label.by.inputs().into_iter().map(str::to_owned).collect(),
            Body::Fuzzy(fuzzy) => fuzzy.inputs.names().map(str::to_owned).collect(),
            Body::Choice(choice) => {
                let of_options = choice.options.iter().flat_map(|(_, option)| {
                    names(&option.score).into_iter().chain(option.among.node().map(str::to_owned))
                });
                of_options.chain(choice.yields_to.iter().cloned()).collect()
            }
            Body::Emotion(fields) | Body::Mood(fields) | Body::Drive(fields) => Vec::from_iter(fields.pace.clone()),
            Body::Trait(_) | Body::Signal(_) | Body::Sentiment(_) | Body::Memory(_) => Vec::new(),
        }
    }

    /// Its formula, its conditions or its scores.
    pub(crate) fn formulas(&self) -> Vec<&str> {
        use Body::*;
        match &self.body {
            Formula(formula) => vec![&formula.is],
            Stimulus(stimulus) => stimulus.requires.iter().map(|condition| condition.that.as_str()).collect(),
            Choice(choice) => choice.options.iter().map(|(_, option)| option.score.as_str()).collect(),
            Trait(_) | Signal(_) | Sentiment(_) | Emotion(_) | Mood(_) | Drive(_) | Memory(_) | Fuzzy(_) | Label(_) => {
                Vec::new()
            }
        }
    }

    /// Makes its formula, its conditions, its rule or its options name `new` wherever they name `old`.
    pub fn rename_input(&mut self, old: &str, new: &str) {
        self.edit_reads(
            |text| formula::rename(text, old, new),
            |name| replace_name([name], old, new),
            |inputs| inputs.rename_over(old, new),
            |clauses| clauses.rename_over(old, new),
        );
    }

    /// Renames every node that it names, in one pass. Its formulas must parse, and the new names must be ones that need
    /// backticks.
    pub(super) fn rename_all_inputs(&mut self, rename: &impl Fn(&str) -> String) {
        fn rekey<T>(table: &mut Table<T>, rename: &impl Fn(&str) -> String) {
            *table = std::mem::take(table).into_entries().map(|(name, value)| (rename(&name), value)).collect();
        }
        self.edit_reads(
            |text| *text = with_names(text, rename),
            |name| *name = rename(name),
            |inputs| rekey(inputs, rename),
            |clauses| rekey(clauses, rename),
        );
    }

    /// Visits each formula, each name that stands alone, and a Fuzzy node's tables whose keys are nodes.
    fn edit_reads(
        &mut self,
        formula: impl Fn(&mut String),
        name: impl Fn(&mut String),
        inputs: impl Fn(&mut Table<Table<super::FuzzySet>>),
        clauses: impl Fn(&mut Table<String>),
    ) {
        match &mut self.body {
            Body::Formula(fields) => formula(&mut fields.is),
            Body::Stimulus(stimulus) => stimulus.requires.iter_mut().for_each(|condition| formula(&mut condition.that)),
            Body::Label(label) => label.by.inputs_mut().into_iter().for_each(name),
            Body::Choice(choice) => {
                choice.yields_to.iter_mut().for_each(&name);
                for (_, option) in choice.options.iter_mut() {
                    formula(&mut option.score);
                    option.among.node_mut().into_iter().chain(&mut option.perform).for_each(&name);
                }
            }
            Body::Emotion(fields) | Body::Mood(fields) | Body::Drive(fields) => fields.pace.iter_mut().for_each(name),
            Body::Fuzzy(fuzzy) => {
                inputs(&mut fuzzy.inputs);
                fuzzy.rules.iter_mut().for_each(|rule| clauses(&mut rule.when));
            }
            Body::Trait(_) | Body::Signal(_) | Body::Sentiment(_) | Body::Memory(_) => {}
        }
    }
}

fn with_names(text: &str, rename: &impl Fn(&str) -> String) -> String {
    let (mut renamed, mut done) = (String::new(), 0);
    if let Ok(expr) = formula::parse(text) {
        expr.walk(&mut |part| {
            if let Expr::Read(name) | Expr::Table { label: name, .. } = part {
                renamed.extend([&text[done..name.word.span.start], &spell_in_formula(&rename(&name.word.text))]);
                done = name.word.span.end;
            }
        });
    }
    renamed + &text[done..]
}
