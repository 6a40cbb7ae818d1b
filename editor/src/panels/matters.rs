//! The Matters tab: the weights and traits, ranked by their effect on the selected node at the cursor.

use crate::{
    nodes::kind_icon,
    panels::{knob_rows, why::rows},
    prelude::*,
    simulation::Job,
};
use affectgraph::lab::{Effect, Ranking, matters_in_slices};
use std::time::Duration;

/// While the scenario plays, a ranking stays this long, so that it can be read.
const SECONDS_BETWEEN: f64 = 1.5;
const MOST_LISTED: usize = 40;
const NUMBER_WIDTH: f32 = 54.0;

#[derive(Default)]
pub struct MattersPanel {
    /// The node that is asked about. It stays while what was clicked in the list is selected.
    about: Option<String>,
    clicked: Selection,
    /// Each runs to its end, or none would end while the scenario plays.
    job: Option<Job<Answer>>,
    answer: Option<Answer>,
    /// The time at which the answer came, in seconds.
    since: f64,
}

#[derive(Clone, PartialEq)]
struct Topic {
    scenario: usize,
    who: String,
    node: String,
    toward: Option<String>,
}

struct Answer {
    topic: Topic,
    step: u64,
    run: u64,
    /// The number of edges in the ranked graph. If that changes, the knobs no longer mean the same edges.
    edges: usize,
    ranking: Result<Ranking, String>,
}

impl MattersPanel {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn ranking(&self) -> Option<(u64, &Ranking)> {
        self.answer.as_ref().and_then(|answer| Some((answer.step, answer.ranking.as_ref().ok()?)))
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        self.follow_selection(view);
        let graph = view.graph;
        ScrollArea::vertical().id_salt("matters").auto_shrink(false).show(ui, |ui| {
            let Some((name, node)) = self.about.clone().and_then(|name| graph.node(&name).map(|node| (name, node)))
            else {
                let felt = nodes_of(graph, NodeKind::Mood).chain(nodes_of(graph, NodeKind::Emotion));
                ui.label("Select a node to rank the weights and traits by their effect on it.");
                return offer(ui, view, actions, felt.map(str::to_owned));
            };
            if !node.kind().has_number() {
                ui.label(format!("{name} holds no number. Select a node that does."));
                return offer(ui, view, actions, node.inputs());
            }
            if view.sim.find(&name).is_none() {
                ui.weak("This is not playing now. Mend the problems, or choose a character who is there.");
                return;
            }
            let (scenario, who) = (view.draft.current, view.sim.who.clone());
            let topic =
                Topic { scenario, who, node: name.clone(), toward: view.subject_asked(&name).map(str::to_owned) };
            self.ask(ui, view, &topic);

            let answer = self.answer.as_ref().filter(|it| it.topic == topic && it.edges == graph.edges().len());
            ui.horizontal_wrapped(|ui| {
                kind_icon(ui, node.kind());
                ui.heading(format!("What moves {name}"));
            });
            rows::subject_list(ui, view, actions, &name);
            let Some(answer) = answer else { return drop(ui.weak("Trying each weight and trait…")) };
            let ranking = match &answer.ranking {
                Ok(ranking) => ranking,
                Err(error) => return drop(ui.label(format!("Nothing can be ranked: {error}."))),
            };
            let time = view.sim.time_text(answer.step);
            ui.weak(format!(
                "For {} at {time}, when it is {}",
                toward_text(&topic.who, topic.toward.as_deref()),
                value_text(ranking.value, node.range())
            ));
            if let Some(effect) = effects(ui, view, actions, &ranking.effects) {
                actions.go_to(knob_rows::selection(&effect.knob));
                self.clicked = knob_rows::selection(&effect.knob);
            }
        });
    }

    fn follow_selection(&mut self, view: &View) {
        let (graph, scenario) = (view.graph, view.scenario);
        if self.about.is_some() && self.clicked == *view.selection && self.clicked != Selection::Nothing {
            return;
        }
        self.clicked = Selection::Nothing;
        self.about = match view.selection {
            Selection::Edge(edge) => self.about.take().or_else(|| Some(graph.edge(*edge)?.to.to_owned())),
            Selection::Entry(entry) => match scenario.timeline.get(*entry).map(|entry| &entry.action) {
                Some(EntryAction::Expect(expect)) => Some(expect.node.clone()),
                _ => None,
            },
            selection => selection.single_node().map(str::to_owned),
        };
    }

    fn ask(&mut self, ui: &Ui, view: &View, topic: &Topic) {
        let (sim, now) = (view.sim, ui.time());
        if let Some(answer) = Job::collect(&mut self.job) {
            (self.answer, self.since) = (Some(answer), now);
        }
        let (step, run) = (sim.step(), sim.runs());
        // Rows must not move from under the pointer.
        let holds = sim.playing && (now - self.since < SECONDS_BETWEEN || ui.rect_contains_pointer(ui.clip_rect()));
        let will_do = |it: &Answer| it.topic == *topic && it.run == run && (it.step == step || holds);
        if self.job.is_none()
            && sim.progress().is_none()
            && !self.answer.as_ref().is_some_and(will_do)
            && let Some(scene) = sim.scene().cloned()
        {
            let topic = topic.clone();
            self.job = Some(Job::start(async move |_| {
                let ranking = matters_in_slices(&scene, &topic.who, &topic.node, topic.toward.as_deref(), step).await;
                let edges = scene.program().graph().edges().len();
                Some(Answer { topic, step, run, edges, ranking: ranking.map_err(|error| error.to_string()) })
            }));
        }
        if self.job.is_some() {
            ui.request_repaint_after(Duration::from_millis(30));
        }
    }
}

fn offer(ui: &mut Ui, view: &View, actions: &mut Actions, nodes: impl IntoIterator<Item = String>) {
    let has_number = |name: &String| view.graph.kind(name).is_some_and(NodeKind::has_number);
    for name in nodes.into_iter().take(MOST_LISTED).filter(has_number) {
        rows::node(ui, view, actions, &name, None, "See what moves it");
    }
}

fn effects<'a>(ui: &mut Ui, view: &View, actions: &mut Actions, effects: &'a [Effect]) -> Option<&'a Effect> {
    let Some(largest) = effects.first().map(Effect::size) else {
        ui.label(
            "No small change to a weight or a trait moves it now. It may be at rest or at a limit: try another moment.",
        );
        return None;
    };
    section(ui, "Its change if each were");
    ui.horizontal(|ui| {
        let help = "An edge is made 10% weaker or stronger. A Trait is moved by 10% of its range.";
        ui.add_space(4.0);
        ui.label(RichText::new("10% less").small()).on_hover_text(help);
        right_aligned(ui, |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new("10% more").small()).on_hover_text(help);
        });
    });
    let (graph, mut clicked) = (view.graph, None);
    ui.spacing_mut().item_spacing.y = 1.0;
    for effect in effects.iter().take(MOST_LISTED) {
        let title = knob_rows::title(&effect.label);
        let name = format!("{title}: {} if less, {} if more", amount(effect.less), amount(effect.more));
        let (row, ()) = clickable_row(ui, &name, *view.selection == knob_rows::selection(&effect.knob), |ui| {
            knob_rows::caption(ui, graph, &effect.knob, &title);
            bars(ui, effect, largest);
        });
        knob_rows::light(&row, view, actions, &effect.knob);
        if row.on_hover_text(format!("It is {} now. Click to select it.", number_text(effect.setting))).clicked() {
            clicked = Some(effect);
        }
    }
    and_more(ui, effects.len(), MOST_LISTED);
    clicked
}

fn amount(change: f64) -> String {
    signed(significant(change, 2))
}

/// Two bars from the middle: to the left for less, and to the right for more.
fn bars(ui: &mut Ui, effect: &Effect, largest: f64) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (palette, painter, track) = (Palette::of(ui), ui.painter(), rect.shrink2(vec2(NUMBER_WIDTH, 4.0)));
    painter.rect_filled(track, 1.0, palette.line.gamma_multiply(0.35));
    for (change, way, anchor) in [(effect.less, -1.0, Align2::LEFT_CENTER), (effect.more, 1.0, Align2::RIGHT_CENTER)] {
        let color = palette.change(change);
        let end = track.center().x + way * track.width() / 2.0 * (change.abs() / largest) as f32;
        painter.rect_filled(Rect::from_two_pos(track.center_top(), pos2(end, track.bottom())), 1.0, color);
        painter.text(anchor.pos_in_rect(&rect), anchor, amount(change), FontId::proportional(12.0), color);
    }
    painter.vline(track.center().x, track.y_range().expand(1.5), (1.0, palette.weak));
}
