//! Random graphs, and random things to do to a crowd that runs one.

use affectgraph::{
    Event, Handle, Id, Notice, Program, Tick, World,
    graph::{Body, Curve, Decay, Detail, Edge, EdgeKind, Graph, Node, NodeKind, Range, Role},
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

pub const CHARACTERS: usize = 3;
/// The characters come first; the others are things.
pub const TAGS: [&[&str]; 6] = [&["a"], &[], &["a", "b"], &["b"], &["a", "b"], &[]];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

#[derive(Clone, Debug)]
pub enum Action {
    Set { who: usize, node: Index, share: f64 },
    Near { who: usize, subject: usize, nearness: f32 },
    Standing { who: usize, sentiment: Index, toward: Result<usize, &'static str>, share: f64 },
    Event { stimulus: Index, intensity: f32, actor: Option<usize>, target: Option<usize>, witnesses: Vec<usize> },
    Wait(u64),
}

pub fn script() -> impl Strategy<Value = Vec<Action>> {
    let (who, subject, index, share) = (0..CHARACTERS, 0..TAGS.len(), any::<Index>, 0.0..=1.0);
    let toward = prop_oneof![subject.clone().prop_map(Ok), select(&["a", "b"][..]).prop_map(Err)];
    let party = option::weighted(0.85, subject.clone());
    let action = prop_oneof![
        1 => (who.clone(), index(), share.clone()).prop_map(|(who, node, share)| Action::Set { who, node, share }),
        3 => (who.clone(), subject.clone(), -0.2_f32..1.4)
            .prop_map(|(who, subject, near)| Action::Near { who, subject, nearness: near.clamp(0.0, 1.0) }),
        2 => (who, index(), toward, share)
            .prop_map(|(who, sentiment, toward, share)| Action::Standing { who, sentiment, toward, share }),
        4 => (index(), -1.5_f32..2.5, party.clone(), party, vec(subject, 0..4)).prop_map(
            |(stimulus, intensity, actor, target, witnesses)| Action::Event { stimulus, intensity, actor, target, witnesses }
        ),
        1 => (1_u64..60).prop_map(Action::Wait),
    ];
    vec(action, 20..70).prop_map(|mut script| {
        script.push(Action::Wait(300));
        script
    })
}

pub fn tick() -> impl Strategy<Value = Tick> {
    select(&[5, 10, 60][..]).prop_map(Tick::per_second)
}

fn node(kind: impl Strategy<Value = NodeKind>) -> impl Strategy<Value = Node> {
    let range = select(&[(0.0, 1.0), (-1.0, 1.0), (-50.0, 50.0), (0.0, 100.0), (-2.0, 0.5), (1.0, 3.0)][..]);
    (kind, range, 0..7, 0.1..1.0, prop_oneof![Just(0.0), 0.0..1.0]).prop_map(|(kind, (low, high), law, pace, share)| {
        let range = Range::new(if kind == NodeKind::Sentiment { f64::min(low, 0.0) } else { low }, high);
        let decay = match law {
            0 => Decay::Never,
            1 | 2 => Decay::Linear(0.2 * pace * range.span()),
            3 => Decay::HalfLife(3000.0 * pace),
            _ => Decay::HalfLife(8.0 * pace),
        };
        let (mut node, base) = (Node::new(kind), range.low + share * range.span());
        match &mut node.body {
            Body::Trait(level) | Body::Signal(level) => (level.value, level.range) = (base, range),
            Body::Emotion(body) | Body::Mood(body) => (body.rest, body.range, body.decay) = (base, range, decay),
            Body::Sentiment(body) => (body.range, body.decay) = (range, decay),
            _ => {}
        }
        node
    })
}

/// Nodes `N0`, `N1`… with one of each core kind first. Weights are scaled to the ranges that they join.
pub fn core_graph() -> impl Strategy<Value = Graph> {
    use NodeKind::{Emotion, Mood, Sentiment, Signal, Stimulus, Trait};
    const KINDS: [NodeKind; 6] = [Trait, Signal, Stimulus, Sentiment, Emotion, Mood];
    let kind = select(&[EdgeKind::Push, EdgeKind::Push, EdgeKind::Gain, EdgeKind::Rest][..]);
    let edge = (kind, any::<Index>(), any::<Index>(), -1.0..1.0, select(Role::ALL));
    let nodes = (KINDS.map(|kind| node(Just(kind))), vec(node(select(&KINDS[..])), 0..9));
    (nodes, vec(edge, 10..110)).prop_map(|((first, more), edges)| {
        let mut graph = Graph::new();
        for (position, node) in first.into_iter().chain(more).enumerate() {
            graph.add_node(&format!("N{position}"), node).unwrap();
        }
        for role in Role::ALL {
            join(&mut graph, EdgeKind::Push, (2, 3), 0.5, *role);
        }
        let count = graph.nodes().len();
        for (kind, from, to, strength, role) in edges {
            join(&mut graph, kind, (from.index(count), to.index(count)), strength, role);
        }
        graph
    })
}

/// Adds an edge if it is legal.
fn join(graph: &mut Graph, kind: EdgeKind, ends: (usize, usize), strength: f64, role: Role) {
    let [(from, source), (to, target)] = [ends.0, ends.1].map(|end| graph.node_at(end).unwrap());
    let is_event = source.kind() == NodeKind::Stimulus;
    let role = if is_event { role } else { Role::Target };
    if kind.refusal(source.kind(), target.kind()).is_some()
        || graph.edges_between(from, to).any(|link| link.edge.kind == kind && link.edge.role() == role)
        || target.kind() == NodeKind::Trait && (ends.0 >= ends.1 || kind != EdgeKind::Rest)
        // Steady feelings and feelings that rest on other nodes are no part of the core language.
        || kind != EdgeKind::Gain && !is_event && target.kind() == NodeKind::Sentiment
    {
        return;
    }
    let (reach, span) = (source.range().unwrap_or_default().largest_magnitude(), target.range().unwrap().span());
    // Steady edges are weak, since the accuracy that is promised excepts loops that amplify differences.
    let weight = match kind {
        EdgeKind::Gain => 1.0 + 1.2 * strength / reach,
        EdgeKind::Rest => 0.25 * strength * span / reach,
        _ if is_event => strength * span,
        _ => 0.04 * strength * span / reach,
    };
    let (from, to) = (from.to_owned(), to.to_owned());
    let mut edge = Edge::new(kind, weight);
    edge.on = (role != Role::Target).then_some(role);
    graph.add_edge(&from, &to, edge);
}

/// A core graph with curves on its edges, and every other kind of node and edge fed back into it.
pub fn whole_graph() -> impl Strategy<Value = Graph> {
    let curves = [
        Curve::Threshold(0.3),
        Curve::Power(1.7),
        Curve::SCurve(0.1, 0.9),
        Curve::Points(vec![(-1.0, 0.5), (0.2, -0.3), (1.0, 1.0)]),
    ];
    (core_graph(), vec((any::<Index>(), select(curves.to_vec())), 0..8)).prop_map(|(mut graph, curves)| {
        for (index, curve) in curves {
            let edge = index.index(graph.edges().len());
            graph.edge_mut(edge).unwrap().curve = Some(curve);
        }
        let extras = crate::graph(EXTRAS, "");
        for (name, node) in extras.nodes() {
            graph.add_node(name, node.clone()).unwrap();
        }
        for (kind, from, to, weight) in [
            (EdgeKind::Push, "Wave", "Pool", 0.3),
            (EdgeKind::Push, "N2", "Pool", 0.4),
            (EdgeKind::Rest, "Lookup", "N4", 0.2),
            (EdgeKind::Gain, "Steps", "N5", 1.5),
            (EdgeKind::Gain, "Nature", "N4", 1.3),
            (EdgeKind::Imprint, "Pool", "N3", 0.2),
        ] {
            graph.add_edge(from, to, Edge::new(kind, weight));
        }
        graph
    })
}

const EXTRAS: &str = r#"
    "Pool": Drive(rest: 0.5, decay: Linear(0.05)),
    "Nature": Formula(is: "atan(N0) ^ 1.5"),
    "Wave": Formula(is: "sin(9 * N4) * cos(N5) + tan(N3) / (N1 - N4) + sqrt(N5) - ln(Pool) * exp(-N0)", range: (-1, 1)),
    "Steps": Formula(is: "if(N4 > N5 or not N3, round(3 * Wave), max(floor(N5), -ceil(Wave), 0 * -N1))", range: (-1, 1)),
    "Band": Label(by: Bands(of: "Wave", from: {"Low": -1, "Mid": -0.3, "High": 0.3}), hysteresis: 0.05, dwell: 0.5),
    "Cell": Label(by: Grid(x: "N4", y: "Pool", rows: [["A", "B", "B"], ["C", "D", "A"]]), hysteresis: 0.01),
    "Point": Label(by: Nearest(of: ["Wave", "Pool"], points: {"P": [0, 0.5], "Q": [1, 1], "R": [-1, 0]})),
    "Side": Label(by: Signs(of: ["Wave"], names: {"+": "Up", "-": "Down"})),
    "Top": Label(by: Strongest(of: {"W": (node: "Wave", from: 0.2), "P": (node: "Pool", from: 0.6)}, otherwise: "No")),
    "Lookup": Formula(is: "table(Band, 'Low': -1, 'High': 1) + (Top is 'W')"),
"#;

/// The position and name of one of the nodes that `fits`.
pub fn pick<'g>(graph: &'g Graph, index: &Index, fits: impl Fn(&str) -> bool) -> (usize, &'g str) {
    *index.get(&graph.names().enumerate().filter(|(_, name)| fits(name)).collect::<Vec<_>>())
}

pub fn pick_kind<'g>(graph: &'g Graph, index: &Index, kind: NodeKind) -> (usize, &'g str) {
    pick(graph, index, |name| graph.kind(name) == Some(kind))
}

/// The level that is this share of the way up a node's range.
pub fn level(graph: &Graph, name: &str, share: f64) -> f32 {
    let range = graph.node(name).unwrap().range().unwrap();
    (range.low + share * range.span()) as f32
}

/// Empties the outbox. Handles differ between worlds, so each notice is given as whose it is and a line of text.
pub fn notices(world: &mut World) -> Vec<(Id, String)> {
    let program = world.program().clone();
    let name = |node| program.name(node).unwrap();
    let plain = |notice| match notice {
        Notice::Label(it) => (it.who.id(), format!("{} {} {} {}", it.tick, name(it.label), it.from, it.to)),
        Notice::Pick(it) => (it.who.id(), format!("{} {} {} {:?}", it.tick, name(it.choice), it.state, it.subject)),
        Notice::Trigger(it) => (it.who.id(), format!("{} {:?} {:?}", it.tick, it.stimulus, it.subject)),
        Notice::Unbound(name) => (Id(0), format!("{} is unbound", program.named()[name])),
        other => panic!("unexpected {other:?}"),
    };
    world.drain_outbox().map(plain).collect()
}

/// The archetype of one of the characters, if the graph has one for it.
pub fn archetype(graph: &Graph, subject: usize) -> Option<String> {
    Some(format!("A{subject}")).filter(|name| graph.archetypes.get(name).is_some())
}

/// The value of `N0` with which a character is spawned.
pub fn nature(graph: &Graph, subject: usize) -> f32 {
    level(graph, "N0", subject as f64 / 2.0)
}

pub fn spawn(world: &mut World, subject: usize) -> Handle {
    let (id, tags) = (Id(subject as u64), TAGS[subject]);
    if subject >= CHARACTERS {
        return world.spawn_thing(id, tags).unwrap();
    }
    let program = world.program().clone();
    let spawn = archetype(program.graph(), subject).iter().fold(world.spawn(id), |spawn, name| spawn.archetype(name));
    tags.iter().fold(spawn.with("N0", nature(program.graph(), subject)), |spawn, tag| spawn.tag(tag)).finish().unwrap()
}

pub fn cast(program: &Program, tick: Tick) -> World {
    let mut world = World::new(program.clone(), tick).unwrap();
    for subject in 0..TAGS.len() {
        spawn(&mut world, subject);
    }
    world
}

pub fn handle(world: &World, subject: usize) -> Handle {
    world.handle(Id(subject as u64)).unwrap()
}

pub enum Given {
    Subject(usize),
    Number(f32),
}

/// The details of an event, which borrow their chance from the rest of it.
pub fn details<'g>(graph: &'g Graph, event: &Action) -> Vec<(&'g str, Given)> {
    let Action::Event { stimulus, intensity, witnesses, .. } = event else { return Vec::new() };
    let (_, name) = pick_kind(graph, stimulus, NodeKind::Stimulus);
    let mut details = Vec::new();
    for (index, (detail, kind)) in graph.node(name).unwrap().details().enumerate() {
        match kind {
            Detail::Subject => details.push((detail, Given::Subject(stimulus.index(TAGS.len())))),
            Detail::Subjects => details.extend(witnesses.iter().skip(index).map(|it| (detail, Given::Subject(*it)))),
            _ => details.push((detail, Given::Number(intensity.fract()))),
        }
    }
    details
}

pub fn perform(world: &mut World, action: &Action) {
    let program = world.program().clone();
    let (graph, node) = (program.graph(), |name| program.node(name).unwrap());
    let cast: Vec<Handle> = (0..TAGS.len()).map(|subject| handle(world, subject)).collect();
    match action {
        Action::Set { who, node: index, share } => {
            let (_, name) = pick(graph, index, |name| graph.is_settable(name));
            world.set(cast[*who], node(name), level(graph, name, *share)).unwrap();
        }
        Action::Near { who, subject, nearness } => world.set_nearness(cast[*who], cast[*subject], *nearness).unwrap(),
        Action::Standing { who, sentiment, toward, share } => {
            let (_, name) = pick_kind(graph, sentiment, NodeKind::Sentiment);
            let toward = toward.map_or_else(affectgraph::Toward::Tag, |subject| cast[subject].into());
            world.set_standing(cast[*who], node(name), toward, Some(level(graph, name, *share))).unwrap();
        }
        Action::Event { stimulus, intensity, actor, target, witnesses } => {
            let (_, name) = pick_kind(graph, stimulus, NodeKind::Stimulus);
            let witnesses: Vec<Handle> = witnesses.iter().map(|witness| cast[*witness]).collect();
            let given = |(detail, value): (&str, Given)| match value {
                Given::Subject(subject) => (program.detail(detail).unwrap(), cast[subject].into()),
                Given::Number(number) => (program.detail(detail).unwrap(), number.into()),
            };
            let details: Vec<_> = details(graph, action).into_iter().map(given).collect();
            let event = Event::new(program.stimulus(name).unwrap())
                .intensity(*intensity)
                .witnesses(&witnesses)
                .details(&details);
            world.send(event.actor(actor.map(|actor| cast[actor])).target(target.map(|target| cast[target]))).unwrap();
        }
        Action::Wait(ticks) => (0..*ticks).for_each(|_| world.step()),
    }
}
