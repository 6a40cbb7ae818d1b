//! A pointer and a keyboard for a whole editor.

use affectgraph_editor::{Actions, Draft, View, WindowAction, app::App, panels::canvas::clipboard, studio::Studio};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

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

    /// The control with this name, and not the caption beside it.
    #[track_caller]
    fn control<'a>(&'a self, name: &'a str) -> egui_kittest::Node<'a> {
        let mut controls = self.0.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        controls.next_back().unwrap_or_else(|| panic!("no control is named {name:?} among {:?}", self.texts()))
    }

    /// Scrolls to a control, and clicks it.
    #[track_caller]
    pub fn reach(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.0.run_steps(20);
        self.click_at(self.control(name).rect().center());
        self.0.run_steps(10);
    }

    #[track_caller]
    pub fn pick(&mut self, list: &str, option: &str) {
        self.reach(list);
        self.reach(option);
    }

    #[track_caller]
    pub fn type_over(&mut self, name: &str, text: &str) {
        self.reach(name);
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(text);
    }

    /// Runs frames until no other thread works for the simulation.
    pub fn settle(&mut self) {
        self.0.run_steps(3);
        while self.app().studio.sim.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            self.0.step();
        }
        self.0.run_steps(3);
    }

    /// What a screen reader would find.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.0.root().children_recursive();
        nodes.filter_map(|node| node.accesskit_node().label().or(node.accesskit_node().value())).collect()
    }

    pub fn says(&self, text: &str) -> bool {
        self.texts().iter().any(|it| it.contains(text))
    }

    #[track_caller]
    pub fn assert_says(&self, text: &str) {
        assert!(self.says(text), "nothing says {text:?} among {:?}", self.texts());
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
