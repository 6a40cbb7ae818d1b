//! A note over the grass, about a reload or a recording.

use eframe::egui::{Area, Frame, Id, Rect, RichText, ScrollArea, Ui, vec2};

const SECONDS: f64 = 8.0;
const WIDTH: f32 = 560.0;

pub struct News {
    title: String,
    detail: String,
    /// Bad news stays until it is closed or replaced.
    is_bad: bool,
    since: Option<f64>,
}

impl News {
    pub fn good(title: &str, detail: impl ToString) -> Self {
        Self { title: title.into(), detail: detail.to_string().trim_end().into(), is_bad: false, since: None }
    }

    pub fn bad(title: &str, detail: impl ToString) -> Self {
        Self { is_bad: true, ..Self::good(title, detail) }
    }

    /// Returns whether it stays.
    pub fn show(&mut self, ui: &Ui, over: Rect) -> bool {
        let now = ui.input(|input| input.time);
        let mut stays = self.is_bad || now - *self.since.get_or_insert(now) < SECONDS;
        let color = if self.is_bad { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
        Area::new(Id::unique(("news", &self.detail))).fixed_pos(over.min + vec2(12.0, 12.0)).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(WIDTH.min(over.width() - 44.0));
                ui.horizontal(|ui| {
                    ui.label(RichText::new(&self.title).color(color));
                    stays &= !(self.is_bad && ui.small_button("Close").clicked());
                });
                if !self.detail.is_empty() {
                    let detail = RichText::new(&self.detail).monospace().size(12.0);
                    ScrollArea::vertical().min_scrolled_height(220.0).max_height(220.0).show(ui, |ui| ui.label(detail));
                }
            });
        });
        stays
    }
}
