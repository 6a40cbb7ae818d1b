//! Redraws the fields, formulas and wiring of a [play](crate::plays), with wide ranges, tiny weights and long timers.
//!
//! The formulas have steps but no poles, and steady edges are weak, so that few graphs amplify rounding.

use crate::{
    plays::{Move, Play, acting_play},
    random::{Action, CHARACTERS},
};
use affectgraph::{
    Program, Tick,
    graph::{
        Archetype, Body, Condition, Curve, Decay, Defuzzify, Edge, EdgeKind, Graph, Merge, Node, NodeKind, Over, Per,
        Range, Role, Total,
    },
};
use proptest::strategy::Strategy;

const WEEK: f64 = 604_800.0;

pub fn varied_play() -> impl Strategy<Value = Play> {
    acting_play().prop_map(|mut play| {
        let mut dice = Dice::new(play.seed);
        dice.vary(&mut play.graph);
        play.tick = Tick::seconds(dice.one_of(&[0.7, 0.2, 0.1, 0.1, 1.0 / 30.0, 1.0 / 60.0, 1.0 / 144.0]));
        play.moves.truncate(80);
        play.moves.push(Move::Act(Action::Wait(60)));
        play
    })
}

/// Makes an edit if the graph still compiles with it.
pub fn attempt(graph: &mut Graph, edit: impl FnOnce(&mut Graph)) {
    let mut edited = graph.clone();
    edit(&mut edited);
    if Program::compile(&edited).is_ok() {
        *graph = edited;
    }
}

pub fn names(graph: &Graph, fits: impl Fn(NodeKind) -> bool) -> Vec<String> {
    graph.nodes().filter(|(_, node)| fits(node.kind())).map(|(name, _)| name.to_owned()).collect()
}

pub fn bodies(graph: &mut Graph, mut edit: impl FnMut(&str, &mut Body)) {
    names(graph, |_| true).iter().for_each(|name| edit(name, &mut graph.node_mut(name).unwrap().body));
}

/// Edits each Formula, condition, `when`, score, `with` and `only`. It is told the node's name, if there is one.
pub fn formulas(graph: &mut Graph, mut edit: impl FnMut(Option<&str>, &mut String)) {
    bodies(graph, |name, body| match body {
        Body::Formula(it) => edit(Some(name), &mut it.is),
        Body::Stimulus(it) => {
            it.requires.iter_mut().map(|it| &mut it.that).chain(&mut it.when).for_each(|text| edit(Some(name), text));
        }
        Body::Choice(it) => {
            for (_, option) in it.options.iter_mut() {
                edit(Some(name), &mut option.score);
                option.with.iter_mut().for_each(|(_, text)| edit(Some(name), text));
            }
        }
        _ => {}
    });
    for index in 0..graph.edges().count() {
        graph.edge_mut(index).unwrap().only.iter_mut().for_each(|text| edit(None, text));
    }
}

pub fn without_draws(graph: &mut Graph) {
    formulas(graph, |_, text| *text = text.replace("random()", "0.43"));
}

pub fn range_of(graph: &Graph, name: &str) -> Range {
    graph.node(name).unwrap().range().unwrap_or_default()
}

/// The nodes that hold a number of their own.
pub fn is_stored(kind: NodeKind) -> bool {
    kind.has_number() && !kind.is_computed()
}

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.u32(..items.len() as u32) as usize].clone()
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.f64() < share
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    pub fn within(&mut self, range: Range) -> f64 {
        self.between(range.low, range.high)
    }

    pub fn decay(&mut self, range: Range) -> Decay {
        let seconds = self.one_of(&[2.0, 2.0, 8.0, 8.0, 60.0, 3000.0, 4.0 * WEEK]) * self.between(0.3, 1.0);
        let (half_life, linear) = (Decay::HalfLife(seconds), Decay::Linear(0.3 * range.span() / seconds));
        self.one_of(&[half_life, half_life, half_life, linear, linear, Decay::Never])
    }

    pub fn timer(&mut self) -> f64 {
        self.one_of(&[0.0, 0.0, 0.0, 0.25, 1.0, 2.37, 40.0, 600.0, WEEK])
    }

    fn merge(&mut self) -> Merge {
        let rules = [Merge::Max, Merge::Mean, Merge::Saturating, Merge::Formula("0.7 * old + new".into())];
        if self.chance(0.5) { Merge::Add } else { self.one_of(&rules) }
    }

    fn vary(&mut self, graph: &mut Graph) {
        let paces = ["Calm", "Joy", "Pool", "Wave"];
        bodies(graph, |name, body| {
            // The other nodes are read by formulas that expect their ranges.
            if name.starts_with('N') {
                stretch(body, self.one_of(&[1.0, 1.0, 1.0, 1e-4, 1e4, 1e9]));
            }
            self.vary_fields(body, &paces);
        });
        self.vary_formulas(graph);
        let kept = self.between(0.3, 1.0);
        graph.retain_edges(|_| self.chance(kept));
        for _ in 0..14 {
            self.add_edge(graph);
        }
        for index in 0..graph.edges().count() {
            let link = graph.edge(index).unwrap();
            *graph.edge_mut(index).unwrap() = self.vary_edge(graph, link.from, link.to, link.edge.clone());
        }
        for name in ["N3", "Taste", "Liking"] {
            attempt(graph, |graph| {
                let Body::Sentiment(body) = &mut graph.node_mut(name).unwrap().body else { unreachable!() };
                (body.per, body.over) = (self.one_of(Per::ALL), self.one_of(Over::ALL));
                body.capacity = self.one_of(&[0, 0, 2, 4]);
            });
        }
        for subject in 1..CHARACTERS {
            let mut archetype = self.archetype(graph);
            archetype.profile.values.insert("Pool", self.between(0.0, 1.0));
            graph.archetypes.insert(format!("A{subject}"), archetype);
        }
    }

    pub fn vary_fields(&mut self, body: &mut Body, paces: &[&str]) {
        match body {
            Body::Emotion(it) | Body::Mood(it) | Body::Drive(it) => {
                (it.decay, it.merge) = (self.decay(it.range), self.merge());
                let decays = it.decay != Decay::Never;
                it.hold = if decays { self.timer() } else { 0.0 };
                it.pace = (decays && self.chance(0.3)).then(|| self.one_of(paces).to_owned());
            }
            Body::Sentiment(it) => {
                (it.decay, it.merge) = (self.decay(it.range), self.merge());
                it.hold = if it.decay == Decay::Never { 0.0 } else { self.timer() };
            }
            Body::Memory(it) => {
                (it.hold, it.fade) = (self.timer(), self.timer());
                it.hold += if it.hold + it.fade == 0.0 { 3.0 } else { 0.0 };
                it.fade_steps = if it.fade > 0.0 { self.one_of(&[0, 0, 1, 3]) } else { 0 };
                (it.stack, it.repeat_scale) = (self.one_of(&[0, 0, 1, 3]), self.one_of(&[1.0, 1.0, 0.7]));
                it.total = self.one_of(Total::ALL);
                // The reference would be slow with thousands of records.
                let periods = if it.hold + it.fade < 4.0 { [0.0, 0.07, 0.25, 1.0] } else { [0.75, 1.0, 1.5, 7.0] };
                it.every = self.one_of(&periods);
            }
            Body::Fuzzy(it) => it.by = self.one_of(Defuzzify::ALL),
            Body::Label(it) => (it.hysteresis, it.dwell) = (self.one_of(&[0.0, 0.03, 0.1]), self.timer()),
            Body::Choice(it) => {
                (it.randomness, it.every) = (0.0, self.one_of(&[0.0, 0.04, 0.25, 0.25, 1.0]));
                for (_, option) in it.options.iter_mut() {
                    if self.chance(0.15) {
                        (option.lasts, option.cooldown) = (self.timer(), self.timer());
                    }
                    // A score that fades toward 0 would stand on a knife edge for ever after.
                    option.score = format!("{} - 0.013", option.score);
                }
            }
            _ => {}
        }
    }

    fn vary_formulas(&mut self, graph: &mut Graph) {
        let scaled = |name: &String| format!("({name} / {:?})", range_of(graph, name).largest_magnitude());
        let own: Vec<String> = names(graph, is_stored).iter().map(scaled).collect();
        let with = |more: &[&str]| -> Vec<String> {
            own.iter().step_by(3).cloned().chain(more.iter().map(|it| it.to_string())).collect()
        };
        let judged = with(&[
            "Liking",
            "Taste[self]",
            "Taste[items]",
            "Liking[target]",
            "Thoughts[other]",
            "Thoughts[stimulus]",
            "am(actor)",
            "has(target)",
            "near(other)",
            "actor.Joy",
            "target.Taste[actor]",
            "event.worth",
            "Delight",
            "(Band is 'Low')",
        ]);
        let asked = with(&["Liking", "target.Liking", "target.Joy", "target.Pool", "(target.Side is not 'Up')", "0"]);
        for name in ["Nature", "Wave", "Steps", "Pity"] {
            let text = match name {
                "Pity" => format!("(N2 + Gift + Jeer) * (0.1 + {})", self.formula(&judged, 2)),
                _ => self.formula(&own, 2),
            };
            let Body::Formula(formula) = &mut graph.node_mut(name).unwrap().body else { unreachable!() };
            (formula.is, formula.range) = (text, Some(Range::new(-1.0, 1.0)));
        }
        let Body::Stimulus(jeer) = &mut graph.node_mut("Jeer").unwrap().body else { unreachable!() };
        jeer.requires[1] = Condition::new(self.truth(&asked, 2), "");
        if self.chance(0.2) {
            let Node { body: Body::Fuzzy(alarm), .. } = graph.node("Alarm").unwrap() else { unreachable!() };
            let (mut node, mut fuzzy) = (Node::new(NodeKind::Fuzzy), alarm.clone());
            fuzzy.inputs.rename("Harm", "Spirits");
            fuzzy.rules.iter_mut().for_each(|rule| _ = rule.when.rename("Harm", "Spirits"));
            node.body = Body::Fuzzy(fuzzy);
            graph.add_node("Unease", node).unwrap();
        }
    }

    /// A formula over terms from about −1 to 1.
    pub fn formula(&mut self, terms: &[String], depth: u32) -> String {
        if depth == 0 {
            return self.one_of(terms);
        }
        let [a, b] = [(); 2].map(|()| self.formula(terms, depth - 1));
        match self.0.u32(..12) {
            0 => format!("({a} + {b})"),
            1 => format!("({a} - 0.5 * {b})"),
            2 => format!("({a} * -{b})"),
            3 => format!("({a} / (1 + {b} ^ 2))"),
            4 => format!("min({a}, 0.8, abs({b}))"),
            5 => format!("max({a}, clamp({b}, -0.2, 0.4))"),
            6 => format!("(sin(2 * {a}) * cos(pi * {b}))"),
            7 => format!("(atan({a}) + tan(0.3 * sin({b})))"),
            8 => format!("(sqrt(1 + abs({a})) - ln(2 + abs({b})) * exp(-abs({a})))"),
            9 => format!("(0.3 * {}(2 * {a} + 0.37) + {b} / 0)", self.one_of(&["floor", "ceil", "round", "sign"])),
            10 => format!("if({}, {a}, {b})", self.truth(terms, 1)),
            _ => a,
        }
    }

    pub fn truth(&mut self, terms: &[String], depth: u32) -> String {
        let sign = self.one_of(&["<", "<=", ">", ">="]);
        let plain = format!("{} {sign} {:.3}", self.formula(terms, depth / 2), self.between(0.05, 0.6));
        match self.0.u32(..if depth == 0 { 1 } else { 4 }) {
            0 => plain,
            1 => format!("not ({})", self.truth(terms, depth - 1)),
            2 => format!("{plain} and ({})", self.truth(terms, depth - 1)),
            _ => format!("{plain} or {}", self.truth(terms, depth - 1)),
        }
    }

    fn add_edge(&mut self, graph: &mut Graph) {
        use EdgeKind::{Gain, Imprint, Push, Relay, Rest};
        let kind = self.one_of(&[Push, Push, Push, Push, Push, Gain, Gain, Rest, Imprint, Relay]);
        let kinds = [NodeKind::Sentiment, NodeKind::Memory];
        let is_about = kind != Rest && self.chance(0.5);
        let to = self.one_of(&names(graph, |it| if is_about { kinds.contains(&it) } else { is_stored(it) }));
        let sources = names(graph, |from| kind.refusal(from, graph.kind(&to).unwrap()).is_none());
        // Each character is spawned with a value of N0, so that cannot be computed. Opinions are for social plays.
        if sources.is_empty() || kind == Rest && (to == "N0" || graph.kind(&to) == Some(NodeKind::Sentiment)) {
            return;
        }
        let (from, mut edge) = (self.one_of(&sources), Edge::new(kind, 0.5));
        if kind == Push && is_of_event(graph, &from) {
            edge.on = self.one_of(&[None, None, Some(Role::Target), Some(Role::Actor), Some(Role::Witness)]);
            edge.about =
                (is_about && self.chance(0.5)).then(|| self.one_of(&["actor", "target", "self", "items"]).into());
            edge.merge = self.chance(0.3).then(|| self.merge());
        }
        attempt(graph, |graph| _ = graph.add_edge(&from, &to, edge));
    }

    pub fn vary_edge(&mut self, graph: &Graph, from: &str, to: &str, mut edge: Edge) -> Edge {
        let (source, span) = (range_of(graph, from), range_of(graph, to).span());
        let reach = source.largest_magnitude();
        let points = [(-1.0, 0.5), (0.2, -0.3), (1.0, 1.0)].map(|(x, y)| (x * reach, y * reach));
        // Each curve comes with the size of what it gives.
        let curves = [
            (Curve::Threshold(0.31 * reach), reach),
            (Curve::Power(1.3), libm::pow(reach, 1.3)),
            (Curve::SCurve(0.13 * reach, 0.9 * reach), 1.0),
            (Curve::Points(points.to_vec()), reach),
        ];
        let curve = self.chance(0.15).then(|| self.one_of(&curves));
        let reach = curve.as_ref().map_or(reach, |curve| curve.1);
        let strength = self.one_of(&[-1.0, 1.0, 1.0]) * self.between(0.1, 1.0) / reach;
        edge.curve = curve.map(|curve| curve.0);
        edge.above = (edge.kind == EdgeKind::Imprint && self.chance(0.8)).then(|| self.within(source));
        edge.weight = match edge.kind {
            EdgeKind::Gain => 1.0 + 1.2 * strength,
            EdgeKind::Rest => 0.25 * strength * span,
            EdgeKind::Push if !is_of_event(graph, from) => {
                self.one_of(&[0.04, 0.04, 1e-3, 1e-5, 1e-6]) * strength * span
            }
            _ => self.one_of(&[0.6, 0.6, 0.3, 0.3, 1e-3]) * strength * span,
        };
        edge
    }

    pub fn archetype(&mut self, graph: &Graph) -> Archetype {
        let mut archetype = Archetype::default();
        archetype.profile.tags =
            self.one_of(&[&[][..], &["a"], &["c"], &["b", "c"]]).iter().map(|it| it.to_string()).collect();
        for name in names(graph, |kind| kind == NodeKind::Sentiment) {
            if self.chance(0.5) {
                let tags = self.one_of(&[&["@a"][..], &["@c"], &["@b", "@c"]]);
                let standings = tags.iter().map(|tag| (*tag, 0.5 * self.within(range_of(graph, &name)))).collect();
                archetype.profile.sentiments.insert(name, standings);
            }
        }
        archetype
    }
}

pub fn is_of_event(graph: &Graph, name: &str) -> bool {
    let appraisals = ["Delight", "Harm", "Pity", "Alarm", "Sting", "Tally", "Doubt", "Verdict", "Belief", "Hearing"];
    graph.kind(name) == Some(NodeKind::Stimulus) || appraisals.contains(&name)
}

/// Multiplies a node's range, with the level that lies in it.
pub fn stretch(body: &mut Body, factor: f64) {
    let (range, level) = match body {
        Body::Trait(it) | Body::Signal(it) => (&mut it.range, &mut it.value),
        Body::Emotion(it) | Body::Mood(it) | Body::Drive(it) => (&mut it.range, &mut it.rest),
        Body::Sentiment(it) => (&mut it.range, &mut 0.0),
        Body::Memory(it) => (&mut it.range, &mut 0.0),
        _ => return,
    };
    (*range, *level) = (Range::new(range.low * factor, range.high * factor), *level * factor);
}
