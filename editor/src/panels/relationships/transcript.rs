//! The latest lines that were said, up to the cursor or in the attached game.

use crate::prelude::*;
use affectgraph::lab::Incident;

const MOST_SHOWN: usize = 60;

pub struct Line<'a> {
    pub who: &'a str,
    node: &'a str,
    pub text: &'a str,
    seconds: f64,
    pub seconds_ago: f64,
    /// It is `None` in a game, which cannot go back.
    step: Option<u64>,
}

/// The latest lines, the oldest first.
pub fn lines<'a>(view: &View<'a>, most: usize) -> Vec<Line<'a>> {
    let (sim, now) = (view.sim, view.sim.smooth_seconds());
    let line =
        |who, node, text, seconds: f64, step| Line { who, node, text, seconds, seconds_ago: now - seconds, step };
    let mut lines = match (&sim.game, sim.scene()) {
        (Some(game), _) => {
            let tick = game.character.as_ref().map_or(0.0, |character| character.tick_length().as_seconds());
            let said = game.said.iter().rev().take(most);
            said.map(|it| line(&it.who.1, &it.node, &it.text, it.tick as f64 * tick, None)).collect()
        }
        (None, Some(scene)) => {
            let said = sim.happened().iter().rev().filter_map(|happening| {
                let (text, step) = (&happening.line.as_ref()?.text, happening.step);
                let (Incident::Relabelled { who, label: node, .. } | Incident::Picked { who, choice: node, .. }) =
                    happening.incident
                else {
                    return None;
                };
                Some(line(
                    scene.scenario().subject_at(who)?,
                    scene.program().name(node).ok()?,
                    text,
                    scene.time_of(step),
                    Some(step),
                ))
            });
            said.take(most).collect()
        }
        (None, None) => Vec::new(),
    };
    lines.reverse();
    lines
}

pub fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    section(ui, "Transcript");
    let lines = lines(view, MOST_SHOWN);
    ScrollArea::vertical().id_salt("transcript").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        if lines.is_empty() {
            help(ui, "Nobody has said anything yet.");
        }
        for line in lines {
            let (row, ()) = clickable_row(ui, &format!("{} says: {}", line.who, line.text), false, |ui| {
                ui.label(RichText::new(format!("{}  {}", clock(line.seconds.floor()), line.who)).small().weak());
                ui.add(Label::new(line.text).wrap());
            });
            if row.on_hover_text("Click to ask why").clicked() {
                line.step.inspect(|step| actions.push(Action::PauseAt(*step)));
                actions.ask_why(line.who, line.node, None);
            }
        }
    });
}
