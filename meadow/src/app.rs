//! The window: a tab for each scene. Only the scene in view runs.

use crate::{art::INK, crowd_view::CrowdView, field_view::FieldView, village_view::VillageView};
use eframe::egui::{
    CentralPanel, Color32, Context, FontId, Frame, Margin, Panel, RichText, TextStyle, Theme, Ui, ViewportCommand, vec2,
};
use std::{error::Error, path::Path};

/// A tab.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Field,
    Village,
    Crowd,
}

/// The whole game.
pub struct App {
    pub scene: Scene,
    accepts_editor: bool,
    field: FieldView,
    village: VillageView,
    /// Or the error that stopped it.
    crowd: Result<CrowdView, Box<dyn Error>>,
}

impl App {
    /// `graph` replaces the shipped mind of the first scene, and `record` is a file to record that scene in.
    /// With `attach`, the editor may attach to it, or to the village.
    pub fn new(graph: Option<&Path>, record: Option<&Path>, attach: bool) -> Result<Self, Box<dyn Error>> {
        let (field, village) = (FieldView::new(graph, record)?, VillageView::new()?);
        Ok(Self { scene: Scene::Field, accepts_editor: attach, field, village, crowd: CrowdView::new(1) })
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("Meadow").size(22.0).color(Color32::from_rgb(52, 122, 72)));
            ui.add_space(16.0);
            ui.selectable_value(&mut self.scene, Scene::Field, "Three creatures");
            ui.selectable_value(&mut self.scene, Scene::Village, "A village that gossips");
            ui.selectable_value(&mut self.scene, Scene::Crowd, "A crowd in a panic");
        });
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        // The editor's window may cover this one, and the game has to go on behind it.
        if self.accepts_editor {
            context.send_viewport_cmd(ViewportCommand::RequestPaintWhileHidden);
            // Both answer, whichever is in view, so that the editor lists both.
            if self.field.serve_editor() | self.village.serve_editor() {
                context.request_repaint();
            }
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let bar = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(12, 8));
        Panel::top("scenes").frame(bar).show(ui, |ui| self.tabs(ui));
        match (self.scene, &mut self.crowd) {
            (Scene::Field, _) => self.field.ui(ui),
            (Scene::Village, _) => self.village.ui(ui),
            (Scene::Crowd, Ok(view)) => {
                if let Err(error) = view.ui(ui) {
                    self.crowd = Err(error);
                }
            }
            (Scene::Crowd, Err(error)) => _ = CentralPanel::default().show(ui, |ui| ui.monospace(error.to_string())),
        }
    }
}

/// Gives the widgets a light, warm look that suits the art.
pub fn set_style(context: &Context) {
    context.set_theme(Theme::Light);
    context.style_mut_of(Theme::Light, |style| {
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(14.0));
        }
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.interaction.selectable_labels = false;
        style.visuals.panel_fill = Color32::from_rgb(252, 249, 238);
        style.visuals.selection.bg_fill = Color32::from_rgb(196, 228, 166);
        style.visuals.selection.stroke.color = INK;
        style.visuals.widgets.noninteractive.fg_stroke.color = INK;
    });
}
