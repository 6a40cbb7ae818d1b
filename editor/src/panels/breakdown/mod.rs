//! A node's arithmetic, written out as sums with their numbers in a column.

mod decision;
mod event;

pub use event::input_of;

use crate::prelude::*;
use affectgraph::{
    graph::{Decay, EdgeKind},
    lab::{Inflow, Motion, NamedRecord, Sum, Term},
};
use egui::{Align, CollapsingHeader, CursorIcon, Layout, Role};

const MOST_RECORDS: usize = 40;
const LINE_HEIGHT: f32 = 17.0;
const NUMBER_WIDTH: f32 = 62.0;
pub(super) const INDENT: f32 = 10.0;

/// A value with enough digits to show what one tick does to it.
fn exact(value: f64, change: f64) -> String {
    let decimals = if change == 0.0 { 4.0 } else { (2.0 - change.abs().log10().floor()).clamp(4.0, 7.0) } as usize;
    let text = format!("{:.decimals$}", value + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').replace('-', "−")
}

pub struct Breakdown<'a> {
    pub ui: &'a mut Ui,
    pub graph: &'a Graph,
    /// The node that a click on a line has asked for.
    pub followed: Option<Selection>,
}

impl Breakdown<'_> {
    /// A line with a caption, how the number came about, and the number. The caption is cut if there is no room.
    pub(super) fn line(&mut self, indent: f32, caption: RichText, how: &str, number: RichText) -> Response {
        let (size, name) =
            (vec2(self.ui.available_width(), LINE_HEIGHT), format!("{}: {}", caption.text(), number.text()));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = LINE_HEIGHT;
            let number = ui.add(Label::new(number).selectable(false));
            number.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
            if !how.is_empty() {
                ui.add_space((NUMBER_WIDTH - number.rect.width()).max(0.0));
            }
            ui.add(Label::new(RichText::new(how).small().weak()).selectable(false));
            let left = |ui: &mut Ui| {
                ui.add_space(indent);
                ui.add(Label::new(caption).truncate().selectable(false).sense(Sense::click()))
            };
            ui.with_layout(Layout::left_to_right(Align::Center), left).inner
        };
        self.ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
    }

    fn folded(&mut self, header: CollapsingHeader, contents: impl FnOnce(&mut Breakdown)) {
        header.show_unindented(self.ui, |ui| {
            let mut inside = Breakdown { ui, graph: self.graph, followed: self.followed.take() };
            contents(&mut inside);
            self.followed = inside.followed;
        });
    }

    pub fn plain(&mut self, caption: &str, how: &str, number: String) -> Response {
        self.line(0.0, caption.into(), how, number.into())
    }

    pub fn total(&mut self, caption: &str, number: String) {
        self.ui.separator();
        self.line(0.0, RichText::new(caption).strong(), "", RichText::new(number).strong());
    }

    pub(super) fn tinted(&self, text: String, change: f64) -> RichText {
        RichText::new(text).color(Palette::of(self.ui).change(change))
    }

    pub(super) fn change(&mut self, caption: &str, how: &str, amount: f64) -> Response {
        self.line(0.0, caption.into(), how, self.tinted(signed(amount), amount))
    }

    /// Makes a caption a link to a node.
    pub fn link(&mut self, caption: Response, node: &str) {
        if caption.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.followed = Some(Selection::node(node));
        }
    }

    pub(super) fn term(&mut self, term: &Term) {
        let link = term.edge.and_then(|edge| self.graph.edge(edge));
        let (value, weight) = (number_text(term.value), number_text(term.weight));
        let (how, number) = match link.map(|link| link.edge.kind) {
            Some(EdgeKind::Gain) => {
                let (sign, size) = (if term.weight < 1.0 { "−" } else { "+" }, number_text((term.weight - 1.0).abs()));
                let factor = self.tinted(format!("×{}", number_text(term.result)), term.result - 1.0);
                (format!("1 {sign} {size} × {value}"), factor)
            }
            None if term.weight == 1.0 => (String::new(), self.tinted(signed(term.result), term.result)),
            _ => (format!("{value} × {weight}"), self.tinted(signed(term.result), term.result)),
        };
        let curved = if link.is_some_and(|link| link.edge.curve.is_some()) { " (curved)" } else { "" };
        let caption = self.line(INDENT, format!("{}{curved}", term.source).into(), &how, number);
        if link.is_some() {
            self.link(caption, &term.source);
        }
    }

    fn clamp(&mut self, node: &Node, unclamped: f64, clamped: f64) {
        let range = node.range().unwrap_or_default().to_string().replace('-', "−");
        self.change("Clamp", &range, clamped - unclamped);
    }

    pub fn sum(&mut self, node: &Node, sum: &Sum, total: &str) {
        if !matches!(node.kind(), NodeKind::Sentiment | NodeKind::Memory) {
            self.plain("Its own", "", number_text(sum.base));
        }
        self.terms(node, sum, total);
    }

    /// A sum without its base.
    pub fn terms(&mut self, node: &Node, sum: &Sum, total: &str) {
        sum.terms.iter().for_each(|term| self.term(term));
        self.result(node, sum, total);
    }

    fn result(&mut self, node: &Node, sum: &Sum, total: &str) {
        if sum.value != sum.unclamped {
            self.clamp(node, sum.unclamped, sum.value);
        }
        self.total(total, number_text(sum.value));
    }

    pub fn motion(&mut self, node: &Node, motion: &Motion) {
        let (change, rest) = (motion.new - motion.old, number_text(motion.rest.value));
        self.plain("Old value", "", exact(motion.old, change));
        let decay = match node.decay() {
            _ if motion.held > 0.0 => format!("held for {} s more", number_text(motion.held)),
            Some(Decay::HalfLife(seconds)) => format!("half-life {} s, to {rest}", number_text(seconds)),
            Some(Decay::Linear(rate)) => format!("{} a second, to {rest}", number_text(rate)),
            _ => "never".into(),
        };
        self.change("Decay", &decay, motion.decayed);
        if let Some(pace) = node.dynamic().and_then(|fields| fields.pace.as_ref()) {
            let caption = self.line(INDENT, pace.into(), "pace", format!("×{}", number_text(motion.pace)).into());
            self.link(caption, pace);
        }
        let gain = motion.gain.filter(|_| !motion.gains.is_empty()).map(|gain| format!(" × {}", number_text(gain)));
        let [rate, seconds] = [motion.pushes.value, motion.seconds].map(number_text);
        let how = format!("{rate}{} × {seconds} s", gain.unwrap_or_default());
        self.change("Pushes", &how, motion.pushed)
            .on_hover_text("Pushes a second × gain × the tick. With a half-life a little of it fades within the tick.");
        self.clamp(node, motion.unclamped, motion.new);
        self.total("New value", exact(motion.new, change));
        if !motion.pushes.terms.is_empty() {
            section(self.ui, "Pushes: value × weight");
            motion.pushes.terms.iter().for_each(|term| self.term(term));
            self.total("Each second", signed(motion.pushes.value));
        }
        if !motion.gains.is_empty() {
            section(self.ui, "Gain");
            motion.gains.iter().for_each(|term| self.term(term));
            let product = motion.gain.map_or("not used on a fall".into(), |gain| format!("×{}", number_text(gain)));
            self.total("Product", product);
        }
        if !motion.rest.terms.is_empty() {
            section(self.ui, "Resting level: value × weight");
            self.sum(node, &motion.rest, "Rests at");
        }
    }

    /// The steady pushes into a Sentiment or a Memory.
    pub fn inflow(&mut self, node: &Node, inflow: &Inflow) {
        let is_memory = node.kind() == NodeKind::Memory;
        section(self.ui, "Pushes: value × weight");
        inflow.pushes.terms.iter().for_each(|term| self.term(term));
        self.total(if is_memory { "Each record" } else { "Each second" }, signed(inflow.pushes.value));
        section(self.ui, "In the next tick");
        for intake in &inflow.intakes {
            let [rate, nearness, gain, seconds] =
                [intake.rate, intake.nearness, intake.gain, intake.seconds].map(number_text);
            let caption = intake.toward.as_ref().map_or("A record".into(), |name| format!("Toward {name}"));
            self.change(&caption, "", intake.amount);
            intake.pushes.iter().for_each(|term| self.term(term));
            self.note(if is_memory {
                format!("{rate} × gain {gain}")
            } else {
                format!("{rate} × nearness {nearness} × gain {gain} × {seconds} s")
            });
        }
        if inflow.intakes.is_empty() {
            self.ui.weak(if is_memory { "No record is made." } else { "No feeling is pushed." });
        }
    }

    pub fn records(&mut self, node: &Node, records: &[NamedRecord], sum: &Sum) {
        for (record, term) in records.iter().zip(&sum.terms).skip(records.len().saturating_sub(MOST_RECORDS)) {
            let share = (term.weight != 1.0).then(|| format!("{} ÷ {}, ", number_text(term.value), records.len()));
            let share = share.unwrap_or_default();
            self.change(&term.source, &format!("{share}{}", record.time_left()), term.result);
        }
        match records.len() {
            0 => drop(self.ui.weak("It holds no records.")),
            count if count > MOST_RECORDS => {
                let older = &sum.terms[..count - MOST_RECORDS];
                self.change(&format!("{} older", older.len()), "", older.iter().map(|term| term.result).sum());
            }
            _ => {}
        }
        self.result(node, sum, "Value");
    }

    pub(super) fn note(&mut self, text: String) {
        self.indented(RichText::new(text).small());
    }

    fn indented(&mut self, text: RichText) {
        self.ui.horizontal(|ui| {
            ui.add_space(INDENT);
            ui.add(Label::new(text.weak()).wrap());
        });
    }
}
