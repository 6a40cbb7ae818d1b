//! The pictures on which a Label's grid and points are edited.

use super::rules::cell_renamed;
use crate::{nodes::kind::Renamed, prelude::*};
use affectgraph::graph::{Label, Rule};
use egui::StrokeKind;

const MOST_CAPTIONS: usize = 12;

fn mark_character(diagram: &Diagram, view: &View, x: &str, y: &str) {
    if let Some((x, y)) = view.sim.value(x).zip(view.sim.value(y)) {
        diagram.marker(x.into(), y.into());
    }
}

pub fn grid(ui: &mut Ui, view: &View, name: &str, label: &mut Label, renamed: &mut Renamed) {
    let Rule::Grid(grid) = label.by.clone() else { return };
    let (graph, palette, id) = (view.graph, Palette::of(ui), ui.make_persistent_id(("cell", name)));
    let (rows, columns) = (grid.rows.len(), grid.rows.iter().map(Vec::len).max().unwrap_or(0));
    if columns == 0 {
        return help(ui, "Choose a node to start the grid.");
    }
    let before: (usize, usize) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (chosen, mut clicked) = ((before.0.min(rows - 1), before.1.min(columns - 1)), None);
    let diagram = Diagram::new(ui, 230.0, &grid.x, range_of(graph, &grid.x), range_of(graph, &grid.y));
    let size = diagram.rect.size() / vec2(columns as f32, rows as f32);
    for (row, states) in grid.rows.iter().enumerate() {
        for (column, state) in states.iter().enumerate() {
            let rect = Rect::from_min_size(diagram.rect.min + size * vec2(column as f32, row as f32), size).shrink(0.5);
            let fill = palette.label_state(Some(label), state);
            diagram.painter.rect_filled(rect, 2, fill);
            paint_name(&diagram, rect, state, ink_on(fill));
            let cell = ui.interact(rect, id.with((row, column)), Sense::click());
            let name = || format!("Row {}, column {}: {state}", row + 1, column + 1);
            cell.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name()));
            if (row, column) == chosen || cell.hovered() {
                diagram.painter.rect_stroke(rect, 2, Stroke::new(2.0, palette.text), StrokeKind::Inside);
            }
            if cell.on_hover_text(state).clicked() {
                clicked = Some((row, column));
            }
        }
    }
    mark_character(&diagram, view, &grid.x, &grid.y);
    if let Some(state) = grid.rows[chosen.0].get(chosen.1) {
        fields::explained(ui, "Cell", "Cells with the same name are one state.", |ui| {
            style_button(ui, label, state);
            ui.push_id(chosen, |ui| {
                NameField::new("Cell name", state).show(ui, ui.available_width(), |new| {
                    if let Rule::Grid(grid) = &mut label.by {
                        new.clone_into(&mut grid.rows[chosen.0][chosen.1]);
                    }
                    *renamed = cell_renamed(label, state, new);
                    Ok(())
                });
            });
        });
    }
    resize(ui, &mut label.by, chosen, (rows, columns));
    // The clicked cell is stored last, so that a name that was being typed goes to the old cell.
    if let Some(cell) = clicked {
        ui.data_mut(|data| data.insert_temp(id, cell));
        ui.ctx().request_repaint();
    }
}

/// The whole name if it fits in its cell, or else its first letters.
fn paint_name(diagram: &Diagram, cell: Rect, name: &str, ink: egui::Color32) {
    let layout = |text: String, size| diagram.painter.layout_no_wrap(text, FontId::proportional(size), ink);
    let whole = [11.5, 10.0, 9.0].into_iter().map(|size| layout(name.replace(' ', "\n"), size));
    let short = (1..=6).rev().map(|letters| layout(name.chars().take(letters).chain(['.']).collect(), 10.0));
    if let Some(galley) =
        whole.chain(short).find(|galley| galley.size().x <= cell.width() - 2.0 && galley.size().y <= cell.height())
    {
        diagram.painter.galley(cell.center() - galley.size() / 2.0, galley, ink);
    }
}

/// New rows and columns start as copies of the chosen one.
fn resize(ui: &mut Ui, rule: &mut Rule, chosen: (usize, usize), (rows, columns): (usize, usize)) {
    fn change<T: Clone>(items: &mut Vec<T>, index: usize, (add, remove): (bool, bool)) {
        match items.get(index).filter(|_| add || remove).cloned() {
            Some(copy) if add => items.insert(index, copy),
            Some(_) => drop(items.remove(index)),
            None => {}
        }
    }
    let Rule::Grid(grid) = rule else { return };
    let mut buttons = |caption: &str, noun: &str, count: usize| {
        row(ui, caption, "They divide the node's range equally.", |ui| {
            fields::cell(ui, 24.0, |ui| ui.label(count.to_string()));
            let add = icon_button(ui, Icon::Add, &format!("Add a {noun} beside the chosen cell")).clicked();
            let remove =
                ui.add_enabled_ui(count > 1, |ui| icon_button(ui, Icon::Remove, &format!("Remove the chosen {noun}")));
            (add, remove.inner.clicked())
        })
    };
    change(&mut grid.rows, chosen.0, buttons("Rows", "row", rows));
    let clicks = buttons("Columns", "column", columns);
    grid.rows.iter_mut().for_each(|row| change(row, chosen.1, clicks));
}

pub fn nearest(ui: &mut Ui, view: &View, label: &mut Label) {
    let Rule::Nearest(mut nearest) = label.by.clone() else { return };
    let Some(last) = nearest.of.len().checked_sub(1) else { return };
    let (graph, palette, id) = (view.graph, Palette::of(ui), ui.make_persistent_id("axes"));
    let stored: [usize; 2] = ui.data(|data| data.get_temp(id)).unwrap_or([0, 1]);
    let mut axes = stored.map(|axis| axis.min(last));
    if last > 1 {
        for (caption, axis) in ["Across", "Upward"].into_iter().zip(&mut axes) {
            let names = nearest.of.iter().map(String::as_str);
            let chosen = row(ui, caption, "The picture shows two inputs at a time.", |ui| {
                fields::choose(ui, caption, &nearest.of[*axis], names)
            });
            *axis = nearest.of.iter().position(|node| Some(node.as_str()) == chosen).unwrap_or(*axis);
        }
        ui.data_mut(|data| data.insert_temp(id, axes));
    }
    let [x, y] = axes.map(|axis| nearest.of[axis].as_str());
    let extent = |axis: usize, node: &str| {
        enclosing(range_of(graph, node), nearest.points.iter().filter_map(|(_, point)| point.get(axis).copied()))
    };
    let diagram = Diagram::new(ui, 230.0, x, extent(axes[0], x), extent(axes[1], y));
    let crowded = nearest.points.len() > MOST_CAPTIONS;
    for (state, point) in nearest.points.iter_mut().filter(|(_, point)| point.len() > last) {
        let at = (point[axes[0]], point[axes[1]]);
        if !crowded {
            diagram.caption(at, state);
        }
        if let Some(to) = diagram.handle(ui, &format!("Point of {state}"), at, palette.label_state(Some(label), state))
        {
            (point[axes[1]], point[axes[0]]) = (to.1, to.0);
        }
    }
    mark_character(&diagram, view, x, y);
    label.by = Rule::Nearest(nearest);
}

/// A button that opens a state's colour and meta.
pub fn style_button(ui: &mut Ui, label: &mut Label, state: &str) {
    let color = Palette::of(ui).label_state(Some(label), state);
    state_style::show(ui, &mut label.states, state, color);
}
