//! A Choice's decision: a bar for each option and subject, with its terms and its outcome.

use super::Breakdown;
use crate::prelude::*;
use affectgraph::{
    Verdict,
    lab::why::{Decision, Weighed},
};
use egui::{CollapsingHeader, CursorIcon, TextWrapMode};

const BAR_HEIGHT: f32 = 6.0;
/// More options than this that were never in the running are folded away.
const MOST_IDLE_SHOWN: usize = 4;
const MOST_LISTED: usize = 200;

fn short(number: f32) -> f64 {
    significant(number.into(), 3)
}

impl Breakdown<'_> {
    /// `seconds` gives a step's time.
    pub fn decision(&mut self, seconds: impl Fn(u64) -> f64, node: &Node, decision: Option<&Decision>) {
        let Some(Decision { step, options, .. }) = decision else {
            return help(self.ui, "It has not decided yet. Step or play on.");
        };
        section(self.ui, &format!("Decided at {}", clock(seconds(*step))));
        let winner = options.first().filter(|first| first.candidate.verdict == Verdict::Won);
        match winner.and_then(|winner| node.choice()?.options.get(&winner.option)) {
            Some(option) if option.lasts > 0.0 => {
                help(self.ui, &format!("The pick is kept for {} s, whatever the scores.", number_text(option.lasts)))
            }
            Some(_) => {}
            None => help(self.ui, "No option was open."),
        }
        let most = options.iter().map(|weighed| weighed.candidate.total()).fold(f32::MIN_POSITIVE, f32::max);
        let (idle, open): (Vec<_>, Vec<_>) = options
            .iter()
            .partition(|weighed| matches!(weighed.candidate.verdict, Verdict::Unwanted | Verdict::NoSubject));
        self.weigh_all(node, &open, most);
        if idle.len() <= MOST_IDLE_SHOWN {
            return self.weigh_all(node, &idle, most);
        }
        let header = CollapsingHeader::new(format!("{} at 0 or with no subject", idle.len())).id_salt("idle options");
        self.folded(header, |inside| inside.weigh_all(node, &idle, most));
    }

    fn weigh_all(&mut self, node: &Node, all: &[&Weighed], most: f32) {
        let (inputs, spacing) = (node.inputs(), self.ui.spacing().clone());
        (self.ui.spacing_mut().item_spacing.y, self.ui.spacing_mut().interact_size.y) = (1.0, 13.0);
        all.iter().take(MOST_LISTED).for_each(|weighed| self.weigh(node, &inputs, weighed, most));
        *self.ui.spacing_mut() = spacing;
        and_more(self.ui, all.len(), MOST_LISTED);
    }

    fn weigh(&mut self, node: &Node, inputs: &[String], weighed: &Weighed, most: f32) {
        let (Weighed { option, subject, label: outcome, candidate, .. }, palette) = (weighed, Palette::of(self.ui));
        let (ink, verdict, strength) = match candidate.verdict {
            Verdict::Won => (palette.text, palette.good, 1.0),
            Verdict::Outscored | Verdict::Undrawn => (palette.text, palette.weak, 0.75),
            Verdict::Unwanted | Verdict::NoSubject => (palette.weak, palette.weak, 0.3),
            _ => (palette.text, palette.warning, 0.3),
        };
        self.ui.add_space(5.0);
        let title = RichText::new(state_text(option, subject.as_deref())).color(ink);
        let caption = self.line(0.0, title, "", RichText::new(number_text(short(candidate.total()))).color(ink));
        if let Some(fields) = node.choice().and_then(|choice| choice.options.get(option)) {
            caption.on_hover_text(RichText::new(&fields.score).monospace());
        }
        if let Some(record) = &weighed.record {
            help(self.ui, &format!("Recalls {record}"));
        }
        let bonuses = [
            ("commitment", candidate.commitment, palette.text),
            ("luck", candidate.luck, palette.kind(NodeKind::Trait)),
        ];
        let (track, _) = self.ui.allocate_exact_size(vec2(self.ui.available_width(), BAR_HEIGHT), Sense::hover());
        self.ui.painter().rect_filled(track, 1.0, palette.line.gamma_multiply(0.35));
        let mut left = track.left();
        for (_, amount, color) in [("", candidate.score, palette.state(Some(node), option))].into_iter().chain(bonuses)
        {
            let right = (left + track.width() * (amount / most).clamp(0.0, 1.0)).min(track.right());
            let part = Rect::from_x_y_ranges(left..=right, track.y_range());
            self.ui.painter().rect_filled(part, 1.0, color.gamma_multiply(strength));
            left = right;
        }
        self.ui.add(Label::new(RichText::new(outcome).small().color(verdict)).wrap());
        self.ui.horizontal_wrapped(|ui| {
            let small = |text: String, color| {
                Label::new(RichText::new(text).small().color(color)).wrap_mode(TextWrapMode::Extend).selectable(false)
            };
            ui.spacing_mut().item_spacing.x = 10.0;
            for (text, value) in &candidate.terms {
                let input = super::event::input_of(text, inputs);
                let color = if input.is_some() { ui.visuals().hyperlink_color } else { palette.weak };
                let term = ui.add(small(format!("{text} {}", number_text(short(*value))), color).sense(Sense::click()));
                if let Some(input) = input.filter(|_| term.on_hover_cursor(CursorIcon::PointingHand).clicked()) {
                    self.followed = Some(Selection::node(input));
                }
            }
            for (name, amount, color) in bonuses.into_iter().filter(|(_, amount, _)| *amount != 0.0) {
                ui.add(small(format!("{name} {}", signed(short(amount))), color));
            }
        });
    }
}
