//! A pointer and a keyboard for a whole editor.

use affectgraph_editor::{Actions, Draft, View, WindowAction, app::App, panels::canvas::clipboard, studio::Studio};
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::{Harness, kittest::Queryable};

pub struct Driver(pub Harness<'static, App>);

impl Driver {
    /// Paused at the start, in a small window.
    pub fn on(draft: Draft) -> Self {
        let builder = Harness::builder().with_size([1366.0, 768.0]).with_step_dt(0.02);
        let mut driver = Self(builder.build_eframe(|creation| {
            let mut app = App::bare(&creation.egui_ctx, draft);
            app.studio.sim.playing = false;
            app
        }));
        driver.0.run_steps(3);
        driver
    }

    pub fn app(&mut self) -> &mut App {
        self.0.state_mut()
    }

    pub fn send(&mut self, event: Event) {
        self.0.event(event);
        self.0.run_steps(2);
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE });
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.send(Event::PointerMoved(pos));
        self.button(pos, true);
        self.button(pos, false);
    }

    pub fn double_click_at(&mut self, pos: Pos2) {
        self.0.run_steps(40);
        self.click_at(pos);
        self.click_at(pos);
        self.0.run_steps(3);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.send(Event::PointerMoved(from));
        self.button(from, true);
        for part in 1..=4 {
            self.send(Event::PointerMoved(from.lerp(to, part as f32 / 4.0)));
        }
        self.button(to, false);
    }

    pub fn rect(&self, label: &str) -> egui::Rect {
        self.0.get_by_label(label).rect()
    }

    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
    }

    pub fn enter(&mut self, text: &str) {
        self.0.run_steps(2);
        self.send(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }
}

/// Runs a panel or a command without an app around it, and applies its actions.
pub fn run_on(studio: &mut Studio, panel: impl FnOnce(&View, &mut Actions)) -> Vec<WindowAction> {
    let mut actions = Actions::default();
    panel(&studio.view(), &mut actions);
    studio.apply(actions)
}

pub fn paste(studio: &mut Studio, text: &str) {
    run_on(studio, |view, actions| clipboard::paste(view, actions, text));
}
