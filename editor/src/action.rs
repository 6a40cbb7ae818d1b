//! What a panel may ask for. [`Studio::apply`](crate::studio::Studio::apply) carries it out, once the panel is drawn.

use crate::{
    Draft, Selection,
    game::events::EventSetup,
    simulation::{Skip, Toward, UserBreakpoint},
};
use affectgraph::{
    graph::{NodeKind, Point},
    lab::{
        Knob, Scenario,
        survey::Measure,
        tune::{Adjustment, Options},
        why::Pathway,
    },
};
use egui::{Response, Ui};
use std::sync::Arc;

pub enum Action {
    /// Changes the document. The label finishes "Undo …".
    Edit(String, Box<dyn FnOnce(&mut Draft)>),
    /// Keeps the next edit from joining the last one's step in the history.
    EndGesture,
    Rename(Selection, String),
    /// Lets the node that was renamed last inherit what was saved under its old name.
    RememberOldName,
    /// Adds a node with this name, and a wire from the node that is named last.
    AddNode(NodeKind, String, Point, Option<String>),
    /// Wires the first node to the second.
    Connect(String, String),
    SetWeight(usize, f64),
    AddNote(Point),
    Group(Point),
    SetCollapsed(String, bool),
    /// Shows a frame as a canvas of its own, or else the whole graph.
    EnterFrame(Option<String>),
    /// Lists a node's value toward everyone under its card, or stops.
    ToggleUnfolded(String),
    MarkUntested(bool),
    DeleteSelection,
    /// Duplicates the selected character, thing, archetype or entry.
    DuplicateSelection,

    /// Pauses at a step, and adds an entry of the kind with this name there.
    AddEntry(&'static str, u64),
    Fire(String),
    SetValue(String, f64),
    /// Sets the first, a Sentiment, toward the second.
    SetFeeling(String, String, f64),
    SetNearness(String, f64),

    Select(Selection),
    /// Selects something on the canvas and brings it into view.
    GoTo(Selection),
    Highlight(Option<Arc<Pathway>>),
    ShowMainTab(MainTab),
    ShowSideTab(SideTab),
    ChooseCharacter(String),
    ChooseActor(Option<String>),
    ChooseToward(Toward),
    /// Shows feelings toward a subject or, if that makes a difference to this node, as totals.
    AskToward(String, Option<String>),
    SwitchScenario(usize),
    Say(String),

    Seek(u64),
    PauseAt(u64),
    Jump(Jump),
    Skip(Skip),
    TogglePlay,
    SetSpeed(f64),
    SetLooping(bool),
    SetBreakpoints(Vec<UserBreakpoint>),
    RunToBreakpoint,
    ClearGhost,

    SetGameEvent(EventSetup),
    /// Has the attached game explain this node in its next reply.
    AskGameWhy(Option<String>),
    /// Has it send who feels what toward whom in this node, and what they remember.
    AskGameRelationships(Option<String>),

    StartTuning,
    CancelTuning,
    AcceptTuning,
    SetTuningOptions(Options),
    ReverseSign(Adjustment),
    LockAndTune(Knob),

    Window(WindowAction),
}

/// An action that needs another panel or the project's files, so that the studio passes it on to the app.
pub enum WindowAction {
    RevealSelection,
    StartRename,
    OpenInclude(usize),
    /// A file is about to be included. A browser has to copy it into the project's folder.
    NeedFolder,
    DrawExpectation,
    /// Opens the person with this number, who is the named character of this scenario, and makes the jump there.
    OpenPerson(usize, String, Box<Scenario>, Jump),
    ClosePerson,
}

/// Where to pause once the scenario has been played, which may be some frames from now.
pub enum Jump {
    Seconds(f64),
    /// To this step, with the first expectation that has failed by then selected.
    FirstFailure(u64),
    /// To the moment that tells most about a measure of a node.
    Measure(String, Measure),
    /// To a step, with a node or an entry of the timeline selected.
    Step(u64, Selection),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MainTab {
    #[default]
    Graph,
    Weights,
    Relationships,
    Cast,
    Timeline,
    Crowd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SideTab {
    #[default]
    Inspector,
    Why,
    Matters,
    Step,
    Tune,
}

/// The actions of one panel in one frame, in order.
#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: Action) {
        self.0.push(action);
    }

    pub fn window(&mut self, action: WindowAction) {
        self.push(Action::Window(action));
    }

    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Draft) -> T + 'static) {
        self.push(Action::Edit(label.to_owned(), Box::new(|draft| _ = change(draft))));
    }

    /// Asks for the action if the widget was clicked.
    pub fn on_click(&mut self, widget: Response, action: Action) {
        self.0.extend(widget.clicked().then_some(action));
    }

    pub fn button(&mut self, ui: &mut Ui, text: &str, tip: &str, action: Action) {
        self.on_click(ui.button(text).on_hover_text(tip), action);
    }

    pub fn select(&mut self, selection: Selection) {
        self.push(Action::Select(selection));
    }

    pub fn go_to(&mut self, selection: Selection) {
        self.push(Action::GoTo(selection));
    }

    pub fn choose_character(&mut self, name: &str) {
        self.push(Action::ChooseCharacter(name.to_owned()));
    }

    /// Opens Why on what one character feels toward a subject.
    pub fn ask_why(&mut self, who: &str, node: &str, toward: Option<&str>) {
        self.choose_character(who);
        self.push(Action::AskToward(node.to_owned(), toward.map(str::to_owned)));
        self.select(Selection::node(node));
        self.push(Action::ShowSideTab(SideTab::Why));
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.push(Action::Say(message.into()));
    }
}
