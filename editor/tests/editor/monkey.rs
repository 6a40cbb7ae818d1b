//! Random use of the whole window. Nothing may panic, and every save must open again as the document that was saved.
//!
//! `MONKEY_SEEDS=100..200` plays other seeds, and `--nocapture` lists each move. A seed fixes the dice, but work on
//! other threads may end in another frame.

use crate::relationships;
use affectgraph::graph::Graph;
use affectgraph_editor::{Draft, MainTab, app::App, panels::canvas::clipboard, project::Project, studio::Studio};
use affectgraph_models::{MODELS, Model};
use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Role, Vec2, accesskit::Action, pos2, vec2,
};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use fastrand::Rng;
use std::{
    collections::BTreeSet,
    ops::Range,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::Mutex,
    thread,
};
use tempfile::TempDir;

const SEEDS: Range<u64> = 0..8;
/// It stands for the graph of the tests of relationships, which has every field that is about someone.
const QUARREL: &str = "a quarrel";
/// Between them they have every kind of node, and includes. Later seeds go through all the models.
const FIRST_MODELS: [&str; 8] =
    ["mind_module", "julca", "starter", "ushida", "alma", "recipes/colony", QUARREL, QUARREL];
const ROUNDS: usize = 4;
const MOVES_A_ROUND: usize = 25;
const WINDOWS: [Vec2; 3] = [vec2(1366.0, 768.0), vec2(1600.0, 1000.0), vec2(900.0, 520.0)];
const PATH_FIELDS: [&str; 4] = ["Path", "CSV file", "SVG file", "Graph to include"];

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "", " ", "Calm", "Joy", "mood Calm", "stim Poke", "choice Plan", "fuzzy Haze", "label Pose", "memory Scar",
    "formula Sum", "trait Grit", "sentiment Love", "signal Health", "drive Thirst", "Näme \"x\"", "it's", "a`b", "a\\",
    "怒り", "😀", "é\u{301}\u{202e}", "A/B", "// no", "/* no", "=1+1", "<b>&", "target", "min", "None", "a, b", "(", "1 +",
    "it", "player", "all", "it.", "same(it,", "tagged(it, '", "Grudge[it]", "Liking[hero]", "random()", "stim Snap",
    "0", "1", "-1", "0,5", "2.5", "1e9", "-1e9", "1e-30", "1e99", "NaN", "-0", "99999",
    "A name that goes on for far longer than any card, menu or column has room for, and then goes on a little more",
];

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::Space, Key::Enter, Key::Escape, Key::Tab, Key::Delete, Key::Backspace, Key::Comma, Key::Period, Key::Home,
    Key::End, Key::PageDown, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight, Key::Plus, Key::Minus,
    Key::A, Key::F, Key::W, Key::U, Key::F1, Key::F2, Key::F5, Key::F6, Key::F7, Key::F8,
];

#[rustfmt::skip]
const SHORTCUTS: &[Key] = &[
    Key::A, Key::D, Key::F, Key::G, Key::L, Key::R, Key::S, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6,
];

/// Each round starts in one of these, so that every one is used.
const VIEWS: [MainTab; 6] =
    [MainTab::Graph, MainTab::Cast, MainTab::Graph, MainTab::Relationships, MainTab::Graph, MainTab::Timeline];

const PASTES: &[&str] = &[
    "1\t2\n3\t4",
    "Two\nlines",
    "Graph(",
    "Name\tTags\nDee\tkin\n=Ed\t",
    "Di\nEd\nDi",
    "Later\t2 min\tNear\tAnn\t\tBo\t1",
];

#[rustfmt::skip]
const TABS: &[&str] = &[
    "Graph", "Graph", "Graph", "Weights", "Crowd", "Inspector", "Inspector", "Inspector", "Why", "Matters", "Step", "Tune",
    "Stimuli", "Nodes", "Cast", "Plots", "Mood map", "Feelings", "Breakpoints", "Scenarios", "Relationships", "Network",
    "Cast sheet", "Timeline", "Untested",
];

/// The editor's own threads have no name, and it outlives a panic in one.
static WORKER_PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[derive(Debug, Default)]
struct Tally {
    edits: usize,
    undos: usize,
    /// Those that had changes to write.
    saves: usize,
    kinds_of_edit: BTreeSet<String>,
    rounds: usize,
    /// The views that were used, and those in which an edit was made.
    views: [BTreeSet<String>; 2],
}

struct Widget {
    label: String,
    role: Role,
    rect: Rect,
}

struct Monkey {
    window: Harness<'static, App>,
    dice: Rng,
    folder: TempDir,
    paths_given: usize,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let names = Vec::from_iter(FIRST_MODELS.into_iter().chain(MODELS.iter().map(|model| model.name)));
        let name = names[seed as usize % names.len()];
        println!("seed {seed}: {name}");
        let builder = Harness::builder().with_size(WINDOWS[seed as usize % WINDOWS.len()]).with_step_dt(0.05);
        // A bare editor has no settings, no games to attach to and no native dialogs.
        let window = builder.allow_missing_glyphs().with_accessibility_check(false).build_eframe(|creation| {
            let mut app = App::bare(&creation.egui_ctx, Draft::new(Graph::new()));
            let (project, draft) = match name {
                QUARREL => (Project::untitled(&relationships::draft()), relationships::draft()),
                _ => Project::shipped(Model::named(name).unwrap()).unwrap(),
            };
            (app.project, app.studio) = (project, Studio::new(draft));
            app
        });
        Self { window, dice: Rng::with_seed(seed), folder: tempfile::tempdir().unwrap(), paths_given: 0 }
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.dice.usize(..options.len())]
    }

    fn in_dialog(&self) -> bool {
        self.window.ctx.memory(|memory| memory.top_modal_layer().is_some())
    }

    fn path_field(&self) -> Option<&'static str> {
        let is_shown = |name: &&str| self.window.query_by_role_and_label(Role::TextInput, name).is_some();
        PATH_FIELDS.into_iter().filter(|_| self.in_dialog()).find(is_shown)
    }

    /// What can be used, in the order in which it was drawn.
    fn widgets(&self) -> Vec<Widget> {
        let screen = self.window.ctx.content_rect();
        let nodes = self.window.root().children_recursive().filter(|node| {
            let node = node.accesskit_node();
            let usable = node.data().supports_action(Action::Focus) || node.role() == Role::Button;
            usable && !node.is_disabled() && node.bounding_box().is_some()
        });
        let widgets = nodes.map(|node| Widget {
            label: node.accesskit_node().label().unwrap_or_default(),
            role: node.accesskit_node().role(),
            rect: node.rect(),
        });
        widgets.filter(|widget| screen.contains(widget.rect.center())).collect()
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.window.input_mut().events.extend(events);
        self.window.step();
    }

    /// A dialog that asks for a path gets no random input, which could name a file outside the folder.
    fn give(&mut self, events: impl IntoIterator<Item = Event>) {
        if self.path_field().is_none() {
            let was_in_dialog = self.in_dialog();
            self.frame(events);
            // One dialog may lead to another, which shows a frame later.
            if was_in_dialog {
                self.window.step();
            }
        }
    }

    fn key(modifiers: Modifiers, key: Key) -> [Event; 3] {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        [Event::ModifiersChanged(modifiers), event(true), event(false)]
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        println!("  press {modifiers:?} {key:?}");
        self.give(Self::key(modifiers, key));
        self.frame([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    /// With no places to go to, it is a click.
    fn drag(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, places: &[Pos2]) {
        println!("  {button:?} {modifiers:?} at {from} {places:?}");
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.give([Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.give([event(from, true)]);
        for place in places {
            self.give([Event::PointerMoved(*place)]);
            // Keys come in the middle of a drag too.
            if self.dice.u8(..12) == 0 {
                let (modifiers, key) = self.one_of(&[(Modifiers::COMMAND, Key::Z), (Modifiers::NONE, Key::Escape)]);
                self.press(modifiers, key);
            }
        }
        self.frame([event(*places.last().unwrap_or(&from), false)]);
        self.frame([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn click(&mut self, at: Pos2) {
        self.drag(PointerButton::Primary, Modifiers::NONE, at, &[]);
    }

    fn pull(&mut self, from: Pos2, to: Pos2) {
        let modifiers = if self.dice.u8(..6) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
        self.drag(PointerButton::Primary, modifiers, from, &[from.lerp(to, 0.5), to]);
    }

    /// Only into a field, or a cell of the table.
    fn write(&mut self) {
        let graph = self.window.state().studio.graph();
        let node = graph.node_at(self.dice.usize(..=graph.nodes().len())).filter(|_| self.dice.u8(..5) == 0);
        let text = node.map_or(self.one_of(TEXTS), |(name, _)| name);
        println!("  type {text:?}");
        if self.window.ctx.text_edit_focused() && self.dice.u8(..4) > 0 {
            self.give(Self::key(Modifiers::COMMAND, Key::A));
        }
        self.give([Event::ModifiersChanged(Modifiers::NONE), Event::Text(text.into())]);
        if let Some(key) = self.one_of(&[Some(Key::Enter), Some(Key::Enter), Some(Key::Tab), Some(Key::Escape), None]) {
            self.press(Modifiers::NONE, key);
        }
    }

    fn spot(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside(vec2(self.dice.f32(), self.dice.f32()))
    }

    fn card(&mut self) -> Rect {
        let canvas = &self.window.state().canvas;
        let cards = canvas.geometry.cards.iter().map(|card| canvas.camera.rect(card.rect));
        let cards: Vec<_> = cards.filter(|card| canvas.camera.view.contains(card.center())).collect();
        if cards.is_empty() { canvas.camera.view } else { self.one_of(&cards) }
    }

    /// Uses a widget as its kind is used, and goes on into any menu that opens.
    fn use_widget(&mut self, area: Rect) {
        let (context, mut widgets) = (self.window.ctx.clone(), self.widgets());
        let is_on_top = |widget: &Widget| {
            context.layer_id_at(widget.rect.center()).is_some_and(|layer| layer.order == egui::Order::Foreground)
        };
        let has_popup = widgets.iter().any(is_on_top);
        widgets.retain(|widget| if has_popup { is_on_top(widget) } else { area.contains(widget.rect.center()) });
        let Some(Widget { label, role, rect }) = self.dice.choice(widgets) else { return };
        println!("  use {role:?} {label:?}");
        let at = self.spot(rect.shrink2(rect.size() / 8.0));
        if role == Role::Slider || role == Role::SpinButton && self.dice.bool() {
            let to = at + vec2(self.dice.f32() * 300.0 - 150.0, 0.0);
            return self.pull(at, to);
        }
        self.click(at);
        if self.window.ctx.text_edit_focused() {
            self.write();
        } else if egui::Popup::is_any_open(&context) && self.dice.u8(..8) > 0 {
            self.window.step();
            self.use_widget(area);
        }
    }

    /// Uses a button of a table or a picture, or clicks near its top left, where its cells are, and types or pastes.
    fn use_view(&mut self, view: Rect) {
        let cell = self.spot(Rect::from_min_size(view.min + vec2(30.0, 60.0), vec2(view.width() - 40.0, 120.0)));
        match self.dice.u8(..5) {
            0 | 1 => self.use_widget(view),
            2 => {
                self.click(cell);
                let text = self.one_of(PASTES);
                self.give([Event::Paste(text.into())]);
            }
            _ => {
                self.click(cell);
                self.write();
            }
        }
    }

    fn make_a_move(&mut self) {
        let (screen, view) = (self.window.ctx.content_rect(), self.window.state().canvas.camera.view);
        let (side, below) = (screen.with_min_x(view.right()), screen.with_min_y(view.bottom()));
        let (anywhere, in_view, in_dock) = (self.spot(screen), self.spot(view), self.spot(below));
        let (card, other) = (self.card(), self.card());
        match self.dice.u8(..36) {
            _ if self.in_dialog() => self.use_widget(screen),
            // The moves that work on cards go to what another view has in their place.
            16..26 if self.window.state().studio.main_tab != MainTab::Graph => self.use_view(view),
            0..4 => self.use_widget(screen),
            4..11 => self.use_widget(side.with_max_y(view.bottom()).with_min_y(view.top())),
            11..13 => self.use_widget(below),
            13..16 => {
                let name = self.one_of(TABS);
                let tab = self.widgets().into_iter().find(|widget| widget.label == name);
                println!("  tab {name}");
                tab.into_iter().for_each(|tab| self.click(tab.rect.center()));
            }
            16..19 => self.click(card.lerp_inside(vec2(0.4, 0.2))),
            19..21 => self.pull(card.right_center(), other.center()),
            21 => {
                self.pull(card.right_center(), in_view);
                self.write();
            }
            22 => {
                let handle = self.spot(card);
                self.pull(handle, anywhere);
            }
            23 => {
                let button = self.one_of(&[PointerButton::Primary, PointerButton::Secondary, PointerButton::Middle]);
                let from = self.one_of(&[in_view, in_dock]);
                self.drag(button, Modifiers::NONE, from, &[from.lerp(anywhere, 0.5), anywhere]);
            }
            24 => {
                let at = self.one_of(&[in_view, in_dock, card.center()]);
                self.drag(PointerButton::Secondary, Modifiers::NONE, at, &[]);
                self.use_widget(view);
            }
            25 => {
                let event = |pressed| Event::PointerButton {
                    pos: in_view,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers: Modifiers::NONE,
                };
                println!("  double click at {in_view}");
                self.click(in_view);
                self.give([event(true), event(false)]);
                self.window.run_steps(2);
                self.write();
            }
            // Along the timeline, or its markers.
            26 => {
                let from = pos2(in_view.x, view.bottom() + 50.0 * self.dice.f32());
                self.pull(from, pos2(anywhere.x, from.y));
            }
            27 => self.pull(in_dock, in_dock.lerp(anywhere, 0.2)),
            28 => {
                let at = self.one_of(&[anywhere, side.center(), side.center()]);
                let delta = vec2(0.0, self.dice.f32() * 16.0 - 10.0);
                println!("  scroll {delta} at {at}");
                let (phase, source) = (egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
                let wheel =
                    Event::MouseWheel { unit: MouseWheelUnit::Line, delta, phase, source, modifiers: Modifiers::NONE };
                self.give([Event::PointerMoved(at), wheel]);
            }
            29..32 => {
                let modifiers = self.one_of(&[Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT]);
                let key = self.one_of(KEYS);
                self.press(modifiers, key);
            }
            32 => {
                let key = self.one_of(SHORTCUTS);
                self.press(Modifiers::COMMAND, key);
            }
            33 => {
                let copied = clipboard::copy(&self.window.state().studio.view());
                let text = copied.unwrap_or_else(|| self.one_of(PASTES).into());
                println!("  paste {} bytes", text.len());
                self.give([Event::Paste(text)]);
            }
            _ => {
                let key = self.one_of(&[Key::Z, Key::Z, Key::Y]);
                (0..self.dice.u8(1..4)).for_each(|_| self.press(Modifiers::COMMAND, key));
            }
        }
        self.window.step();
    }

    /// Gives a dialog that asks for a path one in the folder, and closes it if it does not take that.
    fn answer_with_path(&mut self) {
        let Some(field) = self.path_field() else { return };
        self.paths_given += 1;
        let is_asked = |title| self.window.query_all_by_label(title).next().is_some();
        let (fresh, table) = (format!("{}/mind.ron", self.paths_given), "table.csv");
        let name = match field {
            "Path" if is_asked("Save as") => &fresh,
            "CSV file" => table,
            "SVG file" => "picture.svg",
            _ => "1/mind.ron",
        };
        let path: PathBuf = self.folder.path().join(name);
        println!("  answer {field} with {name}");
        self.window.run_steps(2);
        self.window.get_by_role_and_label(Role::TextInput, field).focus();
        self.window.run_steps(2);
        self.frame(Self::key(Modifiers::COMMAND, Key::A));
        self.frame([Event::ModifiersChanged(Modifiers::NONE), Event::Text(path.display().to_string())]);
        let typed = self.window.get_by_role_and_label(Role::TextInput, field).value();
        assert_eq!(typed.as_deref(), path.to_str());
        self.frame(Self::key(Modifiers::NONE, Key::Enter));
        self.window.run_steps(2);
        while self.path_field().is_some() {
            self.frame(Self::key(Modifiers::NONE, Key::Escape));
            self.window.run_steps(2);
        }
    }

    /// Returns whether there was anything to write.
    fn save_and_reopen(&mut self) -> bool {
        for _ in 0..3 {
            self.press(Modifiers::NONE, Key::Escape);
            self.window.step();
        }
        assert!(!self.in_dialog(), "Escape does not close this dialog");
        let had_changes = self.window.state().has_unsaved();
        self.press(Modifiers::COMMAND, Key::S);
        self.answer_with_path();
        let app = self.window.state();
        assert!(app.project.path().is_some() && !app.has_unsaved(), "not saved: {:#?}", self.window.root());
        let (path, draft) = (app.project.path().unwrap(), app.studio.document.draft());
        assert!(path.starts_with(self.folder.path().canonicalize().unwrap()));
        let (project, reopened) = Project::open(path).unwrap();
        assert_eq!(project.faults().next(), None);
        assert_eq!(reopened.graph.to_ron(), draft.graph.to_ron());
        assert_eq!(parts(&reopened.graph), parts(&draft.graph));
        for scenario in draft.scenarios.iter().filter(|scenario| scenario.path.is_some()) {
            assert_eq!(reopened.scenarios.iter().find(|other| other.path == scenario.path), Some(scenario));
        }
        // A cast whose sharing was undone after a save stays on disk, so the reopened project may have more.
        for cast in (0..draft.scenarios.len()).flat_map(|it| draft.casts_of(it)).map(|it| &draft.casts[it]) {
            assert!(reopened.casts.contains(cast), "{cast:?}");
        }
        had_changes
    }

    fn play(&mut self, tally: &mut Tally) {
        for _ in 0..ROUNDS {
            self.window.state_mut().studio.main_tab = VIEWS[(tally.rounds + tally.rounds / VIEWS.len()) % VIEWS.len()];
            tally.rounds += 1;
            self.window.run_steps(2);
            for _ in 0..MOVES_A_ROUND {
                let before = self.window.state().studio.document.draft().clone();
                let view = format!("{:?}", self.window.state().studio.main_tab);
                tally.views[0].insert(view.clone());
                self.make_a_move();
                self.answer_with_path();
                let document = &self.window.state().studio.document;
                let draft = document.draft();
                if (&before.graph, &before.scenarios, &before.casts) == (&draft.graph, &draft.scenarios, &draft.casts) {
                    continue;
                }
                if document.redo_label().is_some() {
                    tally.undos += 1;
                } else if let Some(label) = document.undo_label() {
                    tally.edits += 1;
                    tally.views[1].insert(view);
                    tally.kinds_of_edit.extend(label.split(' ').next().map(str::to_owned));
                }
            }
            tally.saves += usize::from(self.save_and_reopen());
        }
    }
}

/// With what is included, and in no order, since an override moves to its own file's place when that is opened.
fn parts(graph: &Graph) -> Vec<String> {
    let nodes = graph.nodes().map(|node| format!("{node:?}"));
    let edges = graph.edges().map(|link| format!("{:?}", (link.from, link.to, link.edge)));
    let mut parts: Vec<_> = nodes.chain(edges).collect();
    parts.sort();
    parts
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("MONKEY_SEEDS") else { return SEEDS };
    let range = text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    range.filter(|range| !range.is_empty()).expect("MONKEY_SEEDS is a range, such as 100..200")
}

#[test]
fn random_use_never_panics_and_every_save_opens_whole() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().name().is_none() {
            WORKER_PANICS.lock().unwrap().push(panic.to_string());
        }
        usual(panic);
    }));
    let mut tally = Tally::default();
    let fails = |seed: &u64| panic::catch_unwind(AssertUnwindSafe(|| Monkey::new(*seed).play(&mut tally))).is_err();
    let failed: Vec<u64> = seeds().filter(fails).collect();
    println!("{tally:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert_eq!(*WORKER_PANICS.lock().unwrap(), [""; 0]);
    let games = seeds().count();
    assert!(tally.edits >= 5 * games && tally.saves >= games && tally.undos >= games / 3, "{tally:?}");
    assert!(tally.kinds_of_edit.len() >= games.min(8), "{tally:?}");
    let [used, edited] = &tally.views;
    let reached = used.contains("Relationships") && edited.contains("Cast") && edited.contains("Timeline");
    assert!(reached || games < 8, "{tally:?}");
}
