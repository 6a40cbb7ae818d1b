//! The graph's named subjects, and who each is in the scenario that is playing.

use crate::{document::named::check_word, nodes::subjects, prelude::*};
use std::collections::BTreeSet;

pub fn list(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (graph, scenario) = (view.graph, view.scenario);
    section(ui, "Named subjects");
    help(
        ui,
        "Someone whom formulas can name, as in Trust[player]. The game says who it is, and so does each scenario.",
    );
    for (index, name) in graph.named.iter().enumerate() {
        let is_included = view.draft.included.parts.iter().any(|(_, part)| part.named.contains(name));
        let mut contents = |ui: &mut Ui| {
            ui.add_enabled_ui(!is_included, |ui| {
                NameField::new(&format!("Named subject {}", index + 1), name).show_checked(ui, 90.0, |new| {
                    let (old, new) = check_word(graph, new).map(|()| (name.clone(), new.to_owned()))?;
                    actions.edit("renaming a subject", move |draft| subjects::rename(draft, &old, &new));
                    Ok(())
                });
            });
            ui.weak("is");
            let bound = scenario.named.get(name).map_or("", String::as_str);
            if scenario.is_recorded() {
                ui.add(Label::new("bound by the game").truncate());
            } else if let Some(subject) = fields::choose(ui, &format!("Who is {name}"), bound, scenario.subjects()) {
                let (name, subject) = (name.clone(), subject.to_owned());
                actions.edit("naming a subject", move |draft| draft.scenario_mut().named.insert(name, subject));
            }
        };
        if is_included {
            ui.horizontal(contents).response.on_hover_text("This name comes from an included file");
        } else if !removable(ui, &format!("the name {name}"), &mut contents) {
            let name = name.clone();
            actions.edit("removing a name", move |draft| draft.remove_named(&name));
        }
    }
    for name in scenario.named.names().filter(|name| !graph.named.iter().any(|it| it == name)).map(str::to_owned) {
        let unused = |ui: &mut Ui| _ = ui.add(Label::new(format!("{name} is not in the graph")).truncate());
        if !removable(ui, &format!("the name {name}"), unused) {
            actions.edit("removing a name", move |draft| draft.scenario_mut().named.remove(&name));
        }
    }
    let field = NameField { hint: "Type a name, such as player", ..NameField::new("New named subject", "") };
    field.show_checked(ui, ui.available_width(), |name| check_word(graph, name).map(|()| add(actions, name)));
}

fn add(actions: &mut Actions, name: &str) {
    let name = name.to_owned();
    actions.edit("adding a name", move |draft| draft.add_named([name]));
}

/// Offers to add each subject that the selection names and the graph lacks.
pub fn offer(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let graph = view.graph;
    let used = match view.selection {
        _ if !view.sim.graph_faults.has_errors() => None,
        Selection::Edge(index) => graph.edge(*index).map(|link| subjects::of_edge(link.edge)),
        selection => selection.single_node().and_then(|name| graph.node(name)).map(|it| subjects::of_node(graph, it)),
    };
    let is_built_in = |name: &str| ["record", "teller"].contains(&name);
    let is_unknown =
        |name: &String| !is_built_in(name) && graph.node(name).is_none() && check_word(graph, name).is_ok();
    for name in BTreeSet::from_iter(used.into_iter().flatten().filter(is_unknown)) {
        let button = ui.add(Button::new(format!("Make {name} a named subject")).truncate());
        if button.on_hover_text("The game says who it is. To choose that here, select nothing.").clicked() {
            add(actions, &name);
        }
    }
}
