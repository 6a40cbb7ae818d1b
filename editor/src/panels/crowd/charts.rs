//! The histograms, and the bars of time in each state.

use super::CrowdCharts;
use crate::{nodes::paint_kind, prelude::*};
use affectgraph::lab::{
    percent,
    survey::{Distribution, Share, Sighting},
};
use egui::{CursorIcon, Role};

const CARD_HEIGHT: f32 = 72.0;
const NARROWEST_CARD: f32 = 125.0;
const BAR_HEIGHT: f32 = 22.0;

/// A state with no colour of its own still has to differ from its neighbours.
fn color(palette: &Palette, node: Option<&Node>, state: &str, index: usize) -> Color32 {
    let own = palette.state(node, state);
    let is_plain = own == palette.line && node.is_some_and(|node| node.label().is_some());
    if is_plain { own.lerp_to_gamma(palette.series(index), 0.6) } else { own }
}

impl CrowdCharts<'_> {
    pub(super) fn shares(&mut self, ui: &mut Ui) {
        let survey = &self.results.survey;
        for (name, shares) in survey.shares() {
            section(ui, &format!("Time in each {name}"));
            let (_, bar) = ui.allocate_space(vec2(ui.available_width(), BAR_HEIGHT));
            let mut shares: Vec<_> = shares.into_iter().enumerate().filter(|(_, share)| share.people > 0).collect();
            shares.sort_by(|a, b| b.1.fraction.total_cmp(&a.1.fraction));
            let (node, palette) = (survey.scene().program().graph().node(name), Palette::of(ui));
            let mut left = bar.left();
            for (index, share) in &shares {
                let piece =
                    Rect::from_min_size(pos2(left, bar.top()), vec2(bar.width() * share.fraction as f32, BAR_HEIGHT));
                let fill = color(&palette, node, share.state, *index);
                ui.painter().rect_filled(piece.with_max_x((piece.right() - 1.0).max(left + 0.5)), 2, fill);
                let text = ui.painter().layout_no_wrap(share.state.into(), FontId::proportional(11.5), ink_on(fill));
                if text.size().x + 6.0 < piece.width() {
                    ui.painter().galley(piece.center() - text.size() / 2.0, text, fill);
                }
                left = piece.right();
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(10.0, 1.0);
                for (index, share) in &shares {
                    self.legend(ui, name, share, color(&palette, node, share.state, *index));
                }
            });
        }
    }

    fn legend(&mut self, ui: &mut Ui, node: &str, share: &Share, fill: Color32) {
        // A state that was reached between two samples is not at 0%.
        let fraction = share.fraction.max(f64::MIN_POSITIVE);
        let (palette, name) = (Palette::of(ui), format!("{} {}", share.state, percent(fraction)));
        let text = ui.painter().layout_no_wrap(name.clone(), FontId::proportional(11.5), Color32::PLACEHOLDER);
        let (rect, response) = ui.allocate_exact_size(text.size() + vec2(12.0, 2.0), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        ui.painter().rect_filled(Rect::from_center_size(rect.left_center() + vec2(4.0, 0.0), vec2(8.0, 8.0)), 2, fill);
        let ink = if response.hovered() { palette.accent } else { palette.text };
        ui.painter().galley(rect.min + vec2(12.0, 1.0), text, ink);
        let reached = percent(share.people as f64 / self.results.survey.played() as f64);
        let state = share.state;
        let help =
            format!("{reached} of the people are {state} at some time.\nClick to open the one who stays longest.");
        let clicked = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked();
        if let Some(Sighting { person, step, .. }) = share.example.filter(|_| clicked) {
            self.open(person, Jump::Step(step, Selection::node(node)));
        }
    }

    /// The nodes in which people differ come first, and among those the moods.
    pub(super) fn histograms(&mut self, ui: &mut Ui) {
        let (results, measure) = (self.results, self.measure);
        let graph = results.survey.scene().program().graph();
        let cards = results.histograms.iter().filter_map(|(name, each)| {
            Some((name.as_str(), graph.node(name)?, &each.iter().find(|(other, _)| *other == measure)?.1))
        });
        let mut cards: Vec<_> = cards.collect();
        cards.sort_by_key(|(_, node, all)| {
            (all.low == all.high, node.kind() != NodeKind::Mood, !node.kind().is_dynamic())
        });
        if cards.is_empty() {
            ui.weak("Nothing moves in this scenario. Fire a stimulus, or choose another scenario.");
        }
        let (gap, room) = (ui.spacing().item_spacing.x, ui.available_width());
        let across = ((room + gap) / (NARROWEST_CARD + gap)).floor().max(1.0);
        let width = ((room + gap) / across - gap).max(0.0);
        for row in cards.chunks(across as usize) {
            let (_, strip) = ui.allocate_space(vec2(room, CARD_HEIGHT));
            for (column, (name, node, all)) in row.iter().enumerate() {
                let card =
                    Rect::from_min_size(strip.min + vec2(column as f32 * (width + gap), 0.0), vec2(width, CARD_HEIGHT));
                if ui.is_rect_visible(card) {
                    self.histogram(ui, card, name, node, all);
                }
            }
        }
    }

    fn histogram(&mut self, ui: &Ui, card: Rect, name: &str, node: &Node, all: &Distribution) {
        let (palette, painter) = (Palette::of(ui), ui.painter_at(card));
        let values = self.results.survey.values(name, self.measure).unwrap_or_default();
        let response = ui.interact(card, ui.scope_id().with(name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Histogram of {name}")));
        let chart = Rect::from_min_max(card.min + vec2(7.0, 22.0), card.max - vec2(7.0, 16.0));
        let pitch = chart.width() / all.bins.len() as f32;
        let pointer = response.hover_pos().filter(|pointer| pointer.y > chart.top());
        let filled = (0..all.bins.len()).filter(|bin| all.bins[*bin] > 0);
        let pointed =
            pointer.and_then(|at| filled.min_by_key(|bin| bin.abs_diff(((at.x - chart.left()) / pitch) as usize)));

        let ink = palette.kind(node.kind());
        painter.rect_filled(card, 4, palette.card);
        paint_kind(&painter, node.kind(), card.min + vec2(11.0, 11.0), 4.5, ink);
        painter.text(card.min + vec2(20.0, 11.0), Align2::LEFT_CENTER, name, FontId::proportional(12.0), palette.text);
        let tallest = all.bins.iter().copied().max().unwrap_or(1) as f32;
        for (bin, count) in all.bins.iter().enumerate().filter(|(_, count)| **count > 0) {
            let (left, height) =
                (chart.left() + bin as f32 * pitch, (chart.height() * *count as f32 / tallest).max(1.5));
            let bar = Rect::from_min_max(pos2(left, chart.bottom() - height), pos2(left + pitch, chart.bottom()));
            painter.rect_filled(bar, 0, if pointed == Some(bin) { palette.text } else { ink.gamma_multiply(0.85) });
        }
        if let Some(value) = self.marked.and_then(|person| values.get(person)) {
            let x = chart.left() + (all.bin_of(*value) as f32 + 0.5) * pitch;
            painter.vline(x, chart.y_range(), (1.5, palette.text));
            painter.circle(pos2(x, chart.top()), 3.0, palette.accent, (1.0, palette.text));
        }
        let spread = (all.low < all.high).then(|| Range::new(0.0, 5.0 * f64::from(all.high - all.low)));
        let shown = |value: f32| value_text(value, spread.or(node.range()));
        paint_ends(&painter, chart, [shown(all.low), shown(all.high)], palette.weak);

        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(format!("Each person's {} {name}", self.measure.name()));
            let [median, from, to] = [all.median, all.p5, all.p95].map(shown);
            ui.weak(format!("The median is {median}, and nine in ten are from {from} to {to}."));
            ui.weak(pointed.map_or("Click to select the node.".into(), |bin| {
                format!("Click to open one of the {} in this bar.", all.bins[bin])
            }));
        });
        if response.clicked() {
            let person = pointed.and_then(|bin| values.iter().position(|value| all.bin_of(*value) == bin));
            match person {
                Some(person) => self.open(person, Jump::Measure(name.to_owned(), self.measure)),
                None => self.actions.select(Selection::node(name)),
            }
        }
    }
}

fn paint_ends(painter: &Painter, chart: Rect, [low, high]: [String; 2], ink: Color32) {
    let (font, below) = (FontId::proportional(10.5), vec2(0.0, 2.0));
    if low == high {
        painter.text(chart.center_bottom() + below, Align2::CENTER_TOP, format!("{low} for everyone"), font, ink);
    } else {
        painter.text(chart.left_bottom() + below, Align2::LEFT_TOP, low, font.clone(), ink);
        painter.text(chart.right_bottom() + below, Align2::RIGHT_TOP, high, font, ink);
    }
}
