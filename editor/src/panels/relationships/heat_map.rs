//! A feeling as a table of who by whom. Only the cells in view are read, so a cast may be of any size.

use super::Feeling;
use crate::{
    panels::grid::{
        Cell, Cursor,
        matrix::{self, Geometry, Side},
    },
    prelude::*,
};
use affectgraph::lab::Relationships;
use egui::{Mesh, Role, StrokeKind};

/// With no more cells than this, each has a name for a screen reader.
const MOST_NAMED: usize = 150;

/// `of_game` is used while a game is attached.
pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions, feeling: &Feeling, of_game: &Relationships) {
    let playback = view.sim.playback().filter(|_| view.sim.game.is_none());
    let scenario = playback.map(|playback| playback.scene().scenario());
    let node = playback.and_then(|playback| playback.scene().program().node(feeling.name).ok());
    let (rows, columns) = scenario
        .map_or((of_game.characters, of_game.subjects.len()), |it| (it.cast.len(), it.cast.len() + it.things.len()));
    let name = |at: usize| {
        scenario.map_or_else(|| of_game.subjects[at].1.as_str(), |it| it.subject_at(at).unwrap_or_default())
    };
    let value = |Cell { row, column }| match playback.zip(scenario) {
        Some((playback, scenario)) => {
            playback.world().feeling(playback.handle(name(row))?, node?, scenario.id_of(name(column))).ok()
        }
        None => of_game.value(row, column),
    };
    if rows == 0 {
        return drop(ui.centered_and_justified(|ui| ui.weak("Nobody is here yet.")));
    }
    let heading = |at| (name(at), None);
    let sides = [
        Side { title: "WHO", count: rows, heading: &heading },
        Side { title: "TOWARD", count: columns, heading: &heading },
    ];
    let mut geometry = Geometry::new(ui.painter(), &sides, 22.0, ui.available_rect_before_wrap());
    ScrollArea::both().id_salt("heat map").auto_shrink(false).show_viewport(ui, |ui, viewport| {
        geometry.scroll(ui, viewport);
        let response = ui.interact(geometry.view, ui.scope_id().with("cells"), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Grid, true, format!("Heat map of {}", feeling.name)));
        let (shown_rows, shown_columns) = geometry.visible();
        let shown = shown_rows.flat_map(|row| shown_columns.clone().map(move |column| Cell { row, column }));
        let cells = Vec::from_iter(shown.filter_map(|at| Some((at, value(at)?))));
        let describe = |at: Cell, value| {
            format!("{}'s {} toward {}: {}", name(at.row), feeling.name, name(at.column), feeling.text(value))
        };
        paint(ui, &geometry, feeling, &cells);
        if feeling.states.is_empty() && cells.iter().all(|(_, value)| *value == 0.0) {
            let (at, note) =
                (geometry.view.center_bottom() - vec2(0.0, 20.0), "Every value in view is 0 at this moment.");
            ui.painter().text(at, Align2::CENTER_BOTTOM, note, FontId::proportional(13.0), Palette::of(ui).weak);
        }
        let under = |point: Pos2| {
            cells.iter().find(|(at, _)| geometry.body().contains(point) && geometry.rect(*at).contains(point))
        };
        let (hovered, mut clicked) = (response.hover_pos().and_then(under), None);
        for (at, value) in cells.iter().filter(|_| cells.len() <= MOST_NAMED) {
            let cell = ui.interact(geometry.rect(*at), response.id.with((at.row, at.column)), Sense::hover());
            cell.widget_info(|| WidgetInfo::labeled(Role::Button, true, describe(*at, *value)));
            let is_pressed =
                ui.input(|input| input.has_accesskit_action_request(cell.id, egui::accesskit::Action::Click));
            clicked = clicked.or(is_pressed.then_some(*at));
        }
        let asked = (view.sim.character_name(), view.sim.subject_for(feeling.name));
        let chosen = cells.iter().find(|(at, _)| (name(at.row), Some(name(at.column))) == asked);
        let (palette, painter) = (Palette::of(ui), ui.painter().with_clip_rect(geometry.body()));
        for (cell, stroke) in [(chosen, (2.0, palette.text)), (hovered, (1.0, palette.text))] {
            cell.map(|(at, _)| painter.rect_stroke(geometry.rect(*at), 2, stroke, StrokeKind::Inside));
        }
        let cursor = hovered.or(chosen).map(|(at, _)| Cursor { at: *at, anchor: *at });
        matrix::headings(ui.painter(), &palette, &sides, &geometry, cursor);
        if let Some((at, value)) = hovered {
            clicked = clicked.or(response.clicked().then_some(*at));
            let tip = format!("{}\nClick to ask why.", describe(*at, *value));
            response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(tip);
        }
        if let Some(at) = clicked {
            actions.ask_why(name(at.row), feeling.name, Some(name(at.column)));
        }
    });
}

fn paint(ui: &Ui, geometry: &Geometry, feeling: &Feeling, cells: &[(Cell, f32)]) {
    let (palette, painter) = (Palette::of(ui), ui.painter().with_clip_rect(geometry.body()));
    let (reach, mut mesh, mut texts) =
        (feeling.reach(cells.iter().map(|(_, value)| *value)), Mesh::default(), Vec::new());
    for &(at, value) in cells {
        let (whole, is_number) = (geometry.rect(at), feeling.states.is_empty());
        let rect = Rect::from_min_max(whole.min + Vec2::splat(1.0), whole.max);
        // What someone feels toward themselves is seldom meant, so the diagonal is empty unless it holds something.
        if at.row == at.column && (value == 0.0 || !is_number) {
            continue;
        }
        let fill = feeling.color(&palette, value, reach);
        mesh.add_colored_rect(rect, fill);
        if rect.width() >= 40.0 && (value != 0.0 || !is_number) {
            let text = truncated(&painter, &feeling.text(value), FontId::proportional(12.0), rect.width() - 2.0);
            texts.push(Shape::galley(rect.center() - text.size() / 2.0, text, ink_on(fill)));
        } else if is_number && value < -0.02 * reach {
            // A cell that is too narrow for its number still shows its sign, and not by colour alone.
            mesh.add_colored_rect(Rect::from_center_size(rect.center(), vec2(7.0, 1.5)), ink_on(fill));
        }
    }
    painter.add(mesh);
    painter.extend(texts);
}
