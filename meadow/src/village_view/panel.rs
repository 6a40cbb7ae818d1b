//! What the villagers think of the player, why, and what has been said.

use super::{chronicle::Chronicle, picture, words};
use crate::{
    art::INK,
    village::{PLAYER, RESIDENTS, Village},
};
use affectgraph::Error;
use eframe::egui::{
    Align2, Area, Color32, FontId, Frame, Grid, Id, Order, Pos2, Rect, RichText, ScrollArea, Sense, Stroke, TextFormat,
    TextWrapMode, Ui, pos2, text::LayoutJob, vec2,
};

pub const WIDTH: f32 = 300.0;
const GOOD: Color32 = Color32::from_rgb(40, 128, 72);
const BAD: Color32 = Color32::from_rgb(200, 56, 44);
const FAINT: Color32 = Color32::from_rgb(122, 110, 116);
/// The most reasons that a card lists one by one.
const ROWS: usize = 6;

/// The colour of a number of points.
pub fn tint(points: f64) -> Color32 {
    match points.round() {
        0.0 => FAINT,
        ..0.0 => BAD,
        _ => GOOD,
    }
}

pub fn show(ui: &mut Ui, village: &Village, chronicle: &Chronicle) -> Result<(), Error> {
    ui.label(RichText::new("What they think of you").size(16.0).strong());
    for who in 0..village.villagers.len() {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        bar(ui, row, village, who)?;
        if response.hovered() {
            card(ui, (Align2::RIGHT_TOP, row.left_top() - vec2(16.0, 0.0)), |ui| opinion(ui, village, who))?;
        }
    }
    ui.label(RichText::new("Point at a villager to see why.").size(12.5).color(FAINT));
    ui.add_space(6.0);
    ui.separator();
    ui.label(RichText::new("The talk of the village").size(16.0).strong());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 7.0;
        for (speaker, text) in &chronicle.log {
            match speaker {
                Some(speaker) => drop(ui.label(quotation(speaker, text))),
                None => {
                    let frame = Frame::new().fill(Color32::from_rgb(232, 240, 208)).corner_radius(5).inner_margin(5);
                    frame.show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.label(text);
                    });
                }
            }
        }
        ui.label(format!(
            "You are {PLAYER}, a newcomer in a green cap.\n\nRob a stall while someone is looking, and watch the \
             news go round. Then try it when nobody is.\n\nPresents and apologies can win them back."
        ));
    });
    Ok(())
}

fn quotation(speaker: &str, text: &str) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), FontId::proportional(13.5));
    job.append(&format!("{speaker}: "), 0.0, TextFormat::simple(font.clone(), FAINT));
    job.append(text, 0.0, TextFormat::simple(font, INK));
    job
}

fn stance(village: &Village, who: usize) -> Result<&str, Error> {
    village.world.state_toward(village.villagers[who].body.handle, village.ids.stance, village.player.handle)
}

/// A villager's name, opinion and stance, in one row.
fn bar(ui: &Ui, row: Rect, village: &Village, who: usize) -> Result<(), Error> {
    let (painter, opinion) = (ui.painter(), village.opinion(who)?);
    let color = tint(opinion.into());
    let text = |x, align, text: &str, color| {
        painter.text(pos2(x, row.center().y), align, text, FontId::proportional(14.0), color)
    };
    painter.circle(row.left_center() + vec2(7.0, 0.0), 6.5, picture::COLORS[who], (1.0, INK));
    text(row.left() + 20.0, Align2::LEFT_CENTER, RESIDENTS[who].name, INK);
    let track = Rect::from_x_y_ranges(row.left() + 54.0..=row.right() - 92.0, row.shrink(6.0).y_range());
    let (zero, end) = (track.center().x, track.center().x + opinion / 200.0 * track.width());
    painter.rect_filled(track, 4.0, INK.gamma_multiply(0.1));
    painter.rect_filled(Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), track.y_range()), 2.0, color);
    painter.vline(zero, track.y_range().expand(2.0), Stroke::new(1.5, INK));
    text(row.right() - 52.0, Align2::RIGHT_CENTER, &words::points(opinion.into()), color);
    text(row.right() - 44.0, Align2::LEFT_CENTER, stance(village, who)?, INK);
    Ok(())
}

/// Shows a card with one of its corners or edges at a point. Unlike a tooltip, it comes at once and can follow someone.
pub fn card<T>(ui: &Ui, (pivot, at): (Align2, Pos2), contents: impl FnOnce(&mut Ui) -> T) -> T {
    let area = Area::new(Id::unique("card")).order(Order::Tooltip).interactable(false).pivot(pivot).fixed_pos(at);
    let framed = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        Frame::popup(ui.style()).inner_margin(10).show(ui, contents).inner
    };
    area.show(ui.ctx(), framed).inner
}

/// What a villager thinks of the player, and why.
pub fn opinion(ui: &mut Ui, village: &Village, who: usize) -> Result<(), Error> {
    let (resident, opinion) = (&RESIDENTS[who], f64::from(village.opinion(who)?));
    ui.label(RichText::new(format!("{}, {}", resident.name, resident.role)).color(FAINT));
    let verdict = format!("Thinks of you: {} ({})", stance(village, who)?, words::points(opinion));
    ui.label(RichText::new(verdict).size(16.0).color(if opinion == 0.0 { INK } else { tint(opinion) }));
    let mut reasons = words::reasons(village, who)?;
    if reasons.is_empty() {
        ui.label("Knows nothing about you, good or bad.");
        return Ok(());
    }
    if reasons.len() > ROWS {
        let rest = reasons.split_off(ROWS - 1);
        let (amount, what) = (rest.iter().map(|why| why.amount).sum(), format!("{} lesser things", rest.len()));
        reasons.push(words::Why { amount, what, source: String::new() });
    }
    Grid::new(("reasons", who)).min_col_width(28.0).spacing([8.0, 4.0]).show(ui, |ui| {
        for why in reasons {
            let mut job = LayoutJob::default();
            job.append(&why.what, 0.0, TextFormat::simple(FontId::proportional(14.0), INK));
            if !why.source.is_empty() {
                job.append(&format!("\n{}", why.source), 0.0, TextFormat::simple(FontId::proportional(12.5), FAINT));
            }
            ui.colored_label(tint(why.amount), words::points(why.amount));
            ui.label(job);
            ui.end_row();
        }
    });
    Ok(())
}
