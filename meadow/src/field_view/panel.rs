//! What one creature feels, needs and has decided, and why.

use super::{picture, words};
use crate::{
    art::{Face, INK, Level},
    field::{EMOTIONS, Field, Kind, NEEDS},
};
use affectgraph::{Error, Handle, NodeId, Verdict};
use eframe::egui::{Align2, Button, Color32, Label, Rect, RichText, Sense, Stroke, TextStyle, Ui, vec2};

pub const WIDTH: f32 = 320.0;
const NAME_WIDTH: f32 = 96.0;
/// Each list has this many lines, even when empty, so that the panel holds still.
const LINES: usize = 2;
/// In the order of [`EMOTIONS`].
const COLORS: [Color32; 6] = [
    Color32::from_rgb(242, 182, 50),
    Color32::from_rgb(216, 69, 47),
    Color32::from_rgb(79, 127, 208),
    Color32::from_rgb(138, 99, 201),
    Color32::from_rgb(109, 156, 58),
    Color32::from_rgb(238, 138, 60),
];
const PLAIN: Color32 = Color32::from_rgb(110, 170, 160);

pub fn show(ui: &mut Ui, field: &Field, selected: &mut Handle) -> Result<(), Error> {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 0.0;
    ui.columns(field.creatures.len(), |columns| {
        for (ui, creature) in columns.iter_mut().zip(&field.creatures) {
            let is_selected = creature.handle == *selected;
            let button = Button::new(RichText::new(creature.name).color(INK)).fill(picture::color(creature));
            let edge = Stroke::new(2.0, if is_selected { INK } else { Color32::TRANSPARENT });
            if ui.add_sized([ui.available_width(), 28.0], button.stroke(edge)).clicked() {
                *selected = creature.handle;
            }
        }
    });
    let (world, ids, who) = (&field.world, &field.ids, *selected);
    feelings(ui, field, who)?;

    heading(ui, "Needs", "");
    for (name, need) in NEEDS.into_iter().zip(&ids.needs) {
        bar(ui, name, (0.0, world.get(who, *need)?), None, PLAIN);
    }

    heading(ui, "Likes", "");
    let hand = field.things.values().filter(|thing| thing.kind == Kind::Hand).map(|hand| ("Your hand", hand.handle));
    let creatures = field.creatures.iter().map(|creature| (creature.name, creature.handle));
    for (name, other) in hand.chain(creatures).filter(|(_, other)| *other != who) {
        let liking = world.feeling(who, ids.preference, other)?;
        bar(ui, name, (0.5, 0.5 + liking / 2.0), Some(0.5), if liking < 0.0 { COLORS[1] } else { PLAIN });
    }

    decision(ui, field, who, "Attention", ids.attention)?;
    decision(ui, field, who, "Goal", ids.goal)?;
    let holding = if world.pick(who, ids.goal)?.subject.is_some() { world.get(who, ids.holding)? } else { 0.0 };
    bar(ui, "Holding on", (0.0, holding), None, PLAIN);
    // A reflex overrules the plan, so it takes the plan's place while it lasts.
    let reflex = world.pick(who, ids.reflex)?.state + 1 < world.program().states(ids.reflex)?.len();
    if reflex { decision(ui, field, who, "Reflex", ids.reflex) } else { decision(ui, field, who, "Plan", ids.plan) }
}

fn feelings(ui: &mut Ui, field: &Field, who: Handle) -> Result<(), Error> {
    let (world, ids) = (&field.world, &field.ids);
    let face = world.state(who, ids.face)?;
    // The level can be strong while the face is still calm.
    let is_strong = matches!(picture::face(face, world.state(who, ids.level)?), Face::Showing(_, Level::Strong));
    heading(ui, "Feels", &if is_strong { format!("Very {}", face.to_lowercase()) } else { face.to_owned() });
    let mut strongest = (0, (false, 0.0));
    for (index, name) in EMOTIONS.into_iter().enumerate() {
        let (value, threshold) = (world.get(who, ids.emotions[index])?, world.get(who, ids.thresholds[index])?);
        bar(ui, name, (0.0, value), Some(threshold), COLORS[index]);
        if (value > threshold, value) > strongest.1 {
            strongest = (index, (value > threshold, value));
        }
    }
    let mut lines = Vec::new();
    for cause in world.explain(who, ids.emotions[strongest.0])?.causes.iter().filter(|cause| cause.amount > 0.02) {
        lines.push(format!("{}: {}", EMOTIONS[strongest.0], words::origin(field, cause.origin)?));
    }
    if lines.is_empty() {
        lines.push("An emotion shows once it passes its mark.".to_owned());
    }
    list(ui, lines);
    Ok(())
}

/// A Choice's pick, and the runners-up with why they lost.
fn decision(ui: &mut Ui, field: &Field, who: Handle, title: &str, choice: NodeId) -> Result<(), Error> {
    let pick = field.world.pick(who, choice)?;
    let picked = words::option(field, choice, pick.state, pick.subject)?;
    heading(ui, title, &picked);
    let candidates = field.world.deliberation(who, choice)?.map_or(&[][..], |latest| &latest.candidates);
    let mut lines = Vec::new();
    for candidate in candidates.iter().filter(|candidate| candidate.score > 0.0) {
        if candidate.verdict == Verdict::Won {
            let terms = candidate.terms.iter().filter(|(_, value)| *value != 0.0 && *value != 1.0);
            let terms: Vec<_> = terms.map(|(term, value)| format!("{} {value:.2}", words::term(term))).collect();
            lines.extend((!terms.is_empty()).then(|| format!("Because: {}", terms.join(", "))));
        } else {
            let mut option = words::option(field, choice, candidate.option, candidate.subject)?;
            if option == picked && candidate.subject != pick.subject {
                option = option.replace("(the ", "(another ");
            }
            lines.push(format!("Not {option}: {}", words::defeat(field, candidate, &candidates[0])));
        }
    }
    list(ui, lines);
    Ok(())
}

fn heading(ui: &mut Ui, title: &str, state: &str) {
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(16.0).weak());
        ui.add(Label::new(RichText::new(state).size(16.0).strong()).truncate());
    });
}

fn list(ui: &mut Ui, mut lines: Vec<String>) {
    lines.resize(LINES, " ".to_owned());
    for line in lines {
        ui.add(Label::new(RichText::new(line).size(12.5)).truncate());
    }
}

/// A named bar that is filled between two shares of its length, with a mark at a third.
fn bar(ui: &mut Ui, name: &str, (from, to): (f32, f32), mark: Option<f32>, color: Color32) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let font = TextStyle::Body.resolve(ui.style());
    painter.text(row.left_center(), Align2::LEFT_CENTER, name, font, visuals.text_color());
    let track = row.with_min_x(row.left() + NAME_WIDTH).shrink2(vec2(0.0, 4.0));
    let x = |share: f32| track.left() + track.width() * share.clamp(0.0, 1.0);
    painter.rect_filled(track, 4.0, visuals.text_color().gamma_multiply(0.1));
    if from != to {
        painter.rect_filled(Rect::from_x_y_ranges(x(from.min(to))..=x(from.max(to)), track.y_range()), 4.0, color);
    }
    if let Some(mark) = mark {
        painter.vline(x(mark), track.y_range().expand(2.0), Stroke::new(1.5, visuals.text_color()));
    }
}
