//! The rules of a Fuzzy node: a grid for two inputs, and rows for whatever a grid cannot hold.

use super::edits::rule;
use crate::prelude::*;
use affectgraph::graph::{Fuzzy, FuzzyRule, FuzzySet, Table};
use egui::{Popup, TextStyle};

const MOST_COLUMNS: usize = 7;
const CELL_GAP: f32 = 2.0;

type Sets = Table<FuzzySet>;
type Input<'a> = (&'a str, &'a Sets);
/// How far a rule applies to the chosen character now.
type Strength<'a> = &'a dyn Fn(&FuzzyRule) -> f64;

pub fn show(ui: &mut Ui, view: &View, fuzzy: &mut Fuzzy) {
    let Fuzzy { inputs, sets, rules, .. } = fuzzy;
    let strength = |rule: &FuzzyRule| {
        let degree = |(input, set): (&str, &String)| {
            Some(inputs.get(input)?.get(set)?.membership(view.sim.value(input)?.into()))
        };
        rule.when.iter().map(|clause| degree(clause).unwrap_or(0.0)).fold(1.0, f64::min)
    };
    let mut pair: Vec<Input> = inputs.iter().collect();
    pair.sort_by_key(|(_, sets)| std::cmp::Reverse(sets.len()));
    let in_grid = match pair[..] {
        [down, across] if (1..=MOST_COLUMNS).contains(&across.1.len()) => {
            grid(ui, [down, across], sets, rules, &strength);
            let cells = down.1.names().flat_map(|row| across.1.names().map(move |column| (row, column)));
            cells.filter_map(|(row, column)| find(rules, [(down.0, row), (across.0, column)])).collect()
        }
        _ => Vec::new(),
    };
    let mut count = 0;
    rules.retain_mut(|rule| {
        count += 1;
        in_grid.contains(&(count - 1)) || rows(ui, count, strength(rule), rule, inputs, sets)
    });
    if ui.button("Add a rule").clicked() {
        let first = inputs.at(0).and_then(|(input, sets)| Some((input, sets.names().next()?)));
        rules.push(rule(first, sets.names().next().unwrap_or_default()));
    }
}

fn find(rules: &[FuzzyRule], when: [(&str, &str); 2]) -> Option<usize> {
    rules.iter().position(|rule| {
        rule.when.len() == 2 && when.iter().all(|(input, set)| rule.when.get(input).is_some_and(|own| own == set))
    })
}

/// A name that fits in `width`: the whole of it, its initials or its first letters.
fn shortened(ui: &Ui, name: &str, width: f32) -> RichText {
    let font = TextStyle::Small.resolve(ui.style());
    let fits =
        |text: &String| ui.painter().layout_no_wrap(text.clone(), font.clone(), Palette::of(ui).text).size().x <= width;
    let initials = name.split_whitespace().filter_map(|word| word.chars().next()).flat_map(char::to_uppercase);
    let initials = name.contains(' ').then(|| initials.collect());
    let starts = (1..6).rev().map(|length| name.chars().take(length).collect());
    RichText::new([name.to_owned()].into_iter().chain(initials).chain(starts).find(fits).unwrap_or_default()).small()
}

fn grid(ui: &mut Ui, [down, across]: [Input; 2], results: &Sets, rules: &mut Vec<FuzzyRule>, strength: Strength) {
    help(ui, &format!("Rows are {}, and columns are {}. Rules that apply now are outlined.", down.0, across.0));
    let side = if across.1.len() <= 4 { 92.0 } else { 66.0 };
    let width = ((ui.available_width() - side) / across.1.len() as f32 - CELL_GAP).floor();
    let palette = Palette::of(ui);
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(CELL_GAP, CELL_GAP), vec2(0.0, 0.0));
        ui.horizontal(|ui| {
            cell(ui, side, |_| ());
            for column in across.1.names() {
                let heading = Label::new(shortened(ui, column, width).weak());
                ui.add_sized([width, ROW_HEIGHT], heading).on_hover_text(format!("{} is {column}", across.0));
            }
        });
        for row in down.1.names() {
            ui.horizontal(|ui| {
                let heading = shortened(ui, row, side).weak();
                cell(ui, side, |ui| ui.label(heading)).on_hover_text(format!("{} is {row}", down.0));
                for column in across.1.names() {
                    let when = [(down.0, row), (across.0, column)];
                    let index = find(rules, when);
                    let then = index.map(|index| rules[index].then.clone());
                    let mut button = Button::new(shortened(ui, then.as_deref().unwrap_or(""), width - 6.0));
                    if let Some(position) = then.as_ref().and_then(|then| results.position(then)) {
                        button = button.fill(palette.panel.lerp_to_gamma(palette.series(position), 0.3));
                    }
                    let name = format!("{} is {row} and {} is {column}", down.0, across.0);
                    let tip = format!("When {name}: {}", then.as_deref().unwrap_or("no rule"));
                    let button = ui.add_sized([width, ROW_HEIGHT], button).accessible_name(name).on_hover_text(tip);
                    if index.is_some_and(|index| strength(&rules[index]) > 0.0) {
                        let outline = Stroke::new(1.5, palette.text);
                        ui.painter().rect_stroke(button.rect, 4, outline, egui::StrokeKind::Inside);
                    }
                    let mut chosen = then.clone();
                    Popup::menu(&button).show(|ui| {
                        for result in results.names() {
                            ui.selectable_value(&mut chosen, Some(result.to_owned()), result);
                        }
                        ui.selectable_value(&mut chosen, None, "No rule");
                    });
                    match (index, chosen) {
                        (Some(index), Some(result)) => rules[index].then = result,
                        (Some(index), None) => drop(rules.remove(index)),
                        (None, Some(result)) => rules.push(rule(when, &result)),
                        (None, None) => {}
                    }
                }
            });
        }
    });
}

/// Returns whether the rule stays.
fn rows(ui: &mut Ui, number: usize, strength: f64, rule: &mut FuzzyRule, inputs: &Table<Sets>, results: &Sets) -> bool {
    let stays = fields::removable(ui, &format!("rule {number}"), |ui| {
        ui.strong(format!("Rule {number}"));
        if strength > 0.0 {
            ui.weak(format!("applies by {strength:.2}"));
        }
    });
    for (input, sets) in inputs.iter() {
        let before = rule.when.get(input).cloned();
        let mut set = before.clone();
        fields::row(ui, input, &format!("The set that {input} must be in."), |ui| {
            fields::pick_or(ui, &format!("{input} in rule {number}"), "Anything", &mut set, sets.names());
        });
        match set {
            _ if set == before => None,
            Some(set) => rule.when.insert(input, set),
            None => rule.when.remove(input),
        };
    }
    fields::row(ui, "Then", "The set that the result is in.", |ui| {
        fields::pick(ui, &format!("Result of rule {number}"), &mut rule.then, results.names())
    });
    stays
}
