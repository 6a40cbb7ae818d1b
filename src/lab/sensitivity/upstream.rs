//! Which knobs could move a node in a scene, going by the wiring alone.

use crate::{
    graph::{Body, EdgeKind, Graph, Link, Merge, NodeKind, formula},
    lab::{Action, Knob, Scene, links},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// A node and everything that can influence it. In doubt, it includes too much.
pub(crate) struct Upstream<'a> {
    graph: &'a Graph,
    /// The stimuli that the timeline sends, that a Choice may perform, or that start themselves.
    sent: FxHashSet<&'a str>,
    nodes: FxHashSet<String>,
}

impl<'a> Upstream<'a> {
    #[cfg(feature = "tune")]
    pub fn of(scene: &'a Scene, node: &str) -> Self {
        Self::of_all(scene, vec![node.to_owned()])
    }

    pub fn of_all(scene: &'a Scene, nodes: Vec<String>) -> Self {
        Self::within(scene, nodes, u64::MAX)
    }

    /// Leaves out what is too far up a chain of steady pushes to reach the node by this step.
    pub fn by_step(scene: &'a Scene, node: &str, step: u64) -> Self {
        let skips = scene.scenario().timeline.iter().any(|entry| matches!(entry.action, Action::Skip(_)));
        Self::within(scene, vec![node.to_owned()], if skips { u64::MAX } else { step })
    }

    fn within(scene: &'a Scene, mut open: Vec<String>, mut ticks: u64) -> Self {
        let graph = scene.program().graph();
        let choices = graph.nodes().filter_map(|(name, node)| Some((name, node.choice()?.performs())));
        let performed: Vec<(&str, &str)> =
            choices.flat_map(|(name, stimuli)| stimuli.into_iter().map(move |stimulus| (name, stimulus))).collect();
        let scripted = scene.scenario().timeline.iter().filter_map(|entry| match &entry.action {
            Action::Event(event) => Some(event.stimulus.as_str()),
            _ => None,
        });
        let triggered = graph.nodes().filter(|(_, node)| matches!(&node.body, Body::Stimulus(it) if it.when.is_some()));
        let sent = scripted
            .chain(triggered.map(|(name, _)| name))
            .chain(performed.iter().map(|(_, stimulus)| *stimulus))
            .collect();
        // A Choice and a Stimulus that it performs affect each other, since the Stimulus's conditions can refuse the
        // pick.
        let mut partners = FxHashMap::<&str, Vec<&str>>::default();
        for &(choice, stimulus) in &performed {
            partners.entry(choice).or_default().push(stimulus);
            partners.entry(stimulus).or_default().push(choice);
        }
        // A Choice's `with` can work out a detail.
        graph
            .detail_reads()
            .into_iter()
            .for_each(|(stimulus, reader)| partners.entry(reader).or_default().push(stimulus));
        let mut upstream = Self { graph, sent, nodes: FxHashSet::default() };
        // These are a tick further away than those that are open.
        let mut further = Vec::new();
        while !open.is_empty() || ticks > 0 && !further.is_empty() {
            let Some(name) = open.pop() else {
                (open, ticks) = (std::mem::take(&mut further), ticks - 1);
                continue;
            };
            let Some(node) = graph.node(&name).filter(|_| upstream.nodes.insert(name.clone())) else { continue };
            let mut links = graph.edges_into(&name);
            links.retain(|link| upstream.carries(*link));
            open.extend(graph.inputs_of(&name));
            open.extend(links.iter().flat_map(|link| links::reads(graph, *link)));
            for link in &links {
                let takes_a_tick = link.edge.kind == EdgeKind::Push
                    && node.kind().is_dynamic()
                    && graph.kind(link.from).is_some_and(NodeKind::is_dynamic);
                if takes_a_tick { &mut further } else { &mut open }.push(link.from.to_owned());
            }
            for merge in links.iter().filter_map(|link| link.edge.merge.as_ref()).chain(node.merge()) {
                if let Merge::Formula(text) = merge {
                    open.extend(formula::names(text));
                }
            }
            open.extend(partners.get(name.as_str()).into_iter().flatten().map(ToString::to_string));
        }
        upstream
    }

    pub fn has(&self, knob: &Knob) -> bool {
        match knob.edge().and_then(|index| self.graph.edge(index)) {
            Some(link) => self.carries(link) && self.nodes.contains(link.to),
            None => knob.node().is_some_and(|node| self.nodes.contains(node)),
        }
    }

    fn carries(&self, link: Link) -> bool {
        self.graph.kind(link.from) != Some(NodeKind::Stimulus) || self.sent.contains(link.from)
    }
}
