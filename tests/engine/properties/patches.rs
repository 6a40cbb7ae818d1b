//! At the moment of a patch no stored value, feeling or record moves, except as the Migration reports.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    social_play,
    variation::{Dice, attempt, names, stretch, varied_play},
};
use crate::{
    calls::{Call, NAMED},
    plays::{Move, Play},
    random::{CHARACTERS, TAGS, handle},
};
use affectgraph::{
    Changed, Migration, Program, Snapshot, Tick, World,
    graph::{Body, EdgeKind, Graph, NodeKind, Over, Per, Total},
};

const PATCHES: usize = 12;

/// A patched graph, and what was done to it.
struct Patch {
    graph: Graph,
    edit: String,
    /// The node or archetype that was edited.
    name: String,
    new_name: String,
}

fn patch(play: &Play, dice: &mut Dice) -> Patch {
    let graph = &play.graph;
    let (mut patched, mut edit) = (graph.clone(), String::new());
    let kind = dice.one_of(&[NodeKind::Sentiment, NodeKind::Sentiment, NodeKind::Memory, NodeKind::Emotion]);
    let fitting = names(graph, |it| it == kind || kind.is_dynamic() && it.is_dynamic());
    let mut name = if fitting.is_empty() { "N0".to_owned() } else { dice.one_of(&fitting) };
    let mut new_name = name.clone();
    match dice.one_of(&["field", "field", "field", "field", "range", "tags", "standings", "name"]) {
        what @ ("tags" | "standings") => {
            (name, edit) = (dice.one_of(&["A1", "A2"]).to_owned(), what.to_owned());
            let drawn = dice.archetype(graph).profile;
            match patched.archetypes.get_mut(&name) {
                Some(archetype) if what == "tags" => archetype.profile.tags = drawn.tags,
                Some(archetype) => archetype.profile.sentiments = drawn.sentiments,
                None => {}
            }
            edit = format!("{edit} {:?}", patched.archetypes.get(&name));
        }
        "name" => {
            (new_name, edit) = (format!("{name} anew"), "a new name".to_owned());
            patched.rename_node(&name, &new_name).unwrap();
            patched.node_mut(&new_name).unwrap().was = vec![name.clone()];
        }
        what => attempt(&mut patched, |graph| {
            let body = &mut graph.node_mut(&name).unwrap().body;
            if what == "range" {
                stretch(body, dice.one_of(&[0.3, 0.7, 3.0]))
            } else {
                edit_field(body, dice)
            }
            edit = format!("{body:?}");
        }),
    }
    Patch { graph: patched, edit, name, new_name }
}

fn edit_field(body: &mut Body, dice: &mut Dice) {
    let toggled = |pace: &Option<String>| if pace.is_some() { None } else { Some("Calm".to_owned()) };
    match (body, dice.one_of(&[0, 1, 2, 3, 4])) {
        (Body::Sentiment(it), 4) => it.pace = toggled(&it.pace),
        (Body::Memory(it), 4) => it.pace = toggled(&it.pace),
        (Body::Emotion(it) | Body::Mood(it) | Body::Drive(it), 0 | 1) => it.decay = dice.decay(it.range),
        (Body::Emotion(it) | Body::Mood(it) | Body::Drive(it), _) => it.hold = dice.timer(),
        (Body::Sentiment(it), 0) => it.decay = dice.decay(it.range),
        (Body::Sentiment(it), 1) => it.hold = dice.timer(),
        (Body::Sentiment(it), 2) => it.per = if it.per == Per::Tags { Per::Subject } else { Per::Tags },
        (Body::Sentiment(it), _) => it.over = if it.over == Over::All { Over::Near } else { Over::All },
        (Body::Memory(it), 0) => it.hold = dice.timer(),
        (Body::Memory(it), 1) => it.fade = dice.timer(),
        (Body::Memory(it), 2) => it.fade_steps = dice.one_of(&[0, 1, 2, 5]),
        (Body::Memory(it), _) => it.total = dice.one_of(Total::ALL),
        _ => {}
    }
}

impl Patch {
    /// Whether a node is computed from what the patch has edited, and so follows it at once.
    fn reaches(&self, name: &str) -> bool {
        let rests = self.graph.edges_into(name).into_iter().filter(|link| link.edge.kind == EdgeKind::Rest);
        let mut inputs: Vec<String> = rests.map(|link| link.from.to_owned()).collect();
        match self.graph.kind(name) {
            Some(NodeKind::Sentiment | NodeKind::Trait) => {}
            Some(NodeKind::Formula | NodeKind::Fuzzy | NodeKind::Label) => inputs.extend(self.graph.inputs_of(name)),
            _ => return false,
        }
        let is_archetype = self.graph.archetypes.get(&self.name).is_some();
        inputs.iter().any(|input| is_archetype || *input == self.name || self.reaches(input))
    }

    /// What a probe must read afterwards, unless the Migration says that it may be anything.
    fn due(&self, probe: &Probe, old: f64, before: &World, migration: &Migration) -> Option<f64> {
        let reports = |change: fn(String) -> Changed, name: &str| migration.changed.contains(&change(name.into()));
        let is_clamped = migration.clamped.iter().any(|(name, _)| name == probe.node);
        let is_shared =
            matches!(self.graph.node(probe.node).map(|it| &it.body), Some(Body::Sentiment(it)) if it.per == Per::Tags);
        let is_sentiment = probe.kind == NodeKind::Sentiment;
        // Tags change how everyone sees the archetype's characters, and standings how those see everyone.
        let is_of_archetype =
            |who: usize| who < CHARACTERS && before.archetype(handle(before, who)).unwrap() == Some(&self.name);
        let has_tag = |subject: u64, tag: &&str| {
            subject < TAGS.len() as u64 && before.has_tag(handle(before, subject as usize), tag).unwrap()
        };
        let has_rests = self.graph.edges_into(probe.node).iter().any(|link| link.edge.kind == EdgeKind::Rest);
        let (has_tags, has_standings) = (reports(Changed::Tags, &self.name), reports(Changed::Standings, &self.name));
        match probe.part {
            _ if reports(Changed::Per, probe.node) || is_sentiment && self.reaches(probe.node) => None,
            _ if is_sentiment && has_standings && is_of_archetype(probe.who) => None,
            Part::Feeling(subject) if has_tags && is_of_archetype(subject as usize) => None,
            Part::Value if reports(Changed::Total, probe.node) || is_sentiment && (is_clamped || has_tags) => None,
            // A part that subjects share, or that Rest edges add to, cannot be fitted to each feeling, so a wider range
            // shows what the old one hid.
            Part::Feeling(_) if is_clamped && is_shared || has_rests && reports(Changed::Total, probe.node) => None,
            // A mean of standings toward several tags moves when one of them is clamped.
            Part::Feeling(subject)
                if is_clamped && ["a", "b", "c"].iter().filter(|tag| has_tag(subject, tag)).count() > 1 =>
            {
                None
            }
            Part::Value | Part::Feeling(_) if is_clamped => Some(self.graph.node(probe.node)?.range()?.clamp(old)),
            _ => Some(old),
        }
    }

    fn moves_nothing(&self, play: &Play, before: &World, after: &World, migration: &Migration) -> Result<(), String> {
        let graph = before.program().graph();
        let is_kept = |probe: &Probe| match probe.kind {
            NodeKind::Memory => !matches!(probe.part, Part::TimeLeft | Part::Urgency | Part::Ages | Part::Toward(_)),
            kind => kind == NodeKind::Sentiment || graph.is_settable(probe.node),
        };
        for probe in probes(graph).into_iter().filter(is_kept) {
            let (old, node) =
                (probe.of_world(before), if probe.node == self.name { &self.new_name } else { probe.node });
            let found = Probe { node, ..probe }.of_world(after);
            if self
                .due(&probe, old, before, migration)
                .is_some_and(|due| (found - due).abs() > 1e-5 * probe.span.max(old.abs()))
            {
                return Err(format!("{probe} went from {old} to {found}"));
            }
        }
        for (who, own) in TAGS[..CHARACTERS].iter().enumerate() {
            let archetype = before.archetype(handle(before, who)).unwrap();
            for tag in ["a", "b", "c"] {
                let gives = |graph: &Graph| {
                    archetype
                        .is_some_and(|it| graph.archetypes.get(it).unwrap().profile.tags.iter().any(|it| it == tag))
                };
                let mut life = play.moves.iter().rev().take_while(|it| !matches!(it, Move::Replace(it) if *it == who));
                let is_own = life.find_map(|next| match next {
                    Move::Call(Call::Tag { subject, tag: it, has }) if (*subject, *it) == (who, tag) => Some(*has),
                    _ => None,
                });
                let is_taken = gives(graph) && !before.has_tag(handle(before, who), tag).unwrap();
                let is_due = is_own.unwrap_or(own.contains(&tag)) || gives(&self.graph) && !is_taken;
                if after.has_tag(handle(after, who), tag).unwrap() != is_due {
                    return Err(format!("whether {who} has the tag {tag} should be {is_due}"));
                }
            }
        }
        match NAMED.iter().find(|name| before.bound(name).ok() != after.bound(name).ok()) {
            Some(name) => Err(format!("{name} is bound to another")),
            None => Ok(()),
        }
    }
}

fn holds(play: &Play) -> Outcome {
    let (mut before, mut dice) = (play.start(), Dice::new(!play.seed));
    play.moves.iter().for_each(|next| next.apply(&mut before));
    let saved = Snapshot::from_bytes(before.snapshot().into_bytes()).unwrap();
    for _ in 0..PATCHES {
        let patch = patch(play, &mut dice);
        let program = Program::compile(&patch.graph).unwrap_or_else(|faults| panic!("{faults}"));
        let tick = dice.one_of(&[play.tick, play.tick, Tick::per_second(7), Tick::per_second(60), Tick::seconds(5.0)]);
        let (mut reloaded, mut restored) = (before.clone(), World::new(program.clone(), tick).unwrap());
        let migrations = [reloaded.reload(program).unwrap(), restored.restore(&saved).unwrap()];
        for ((after, migration), way) in [reloaded, restored].iter().zip(&migrations).zip(["reload", "restore"]) {
            patch.moves_nothing(play, &before, after, migration).map_err(|fault| {
                let (Patch { name, edit, .. }, tick) = (&patch, after.tick_length().as_seconds());
                Stop::Wrong(format!(
                    "{fault}, by {way} at a tick of {tick}, with [{migration}], when {name} got {edit}"
                ))
            })?;
        }
    }
    Ok(())
}

#[test]
fn a_patch_moves_only_what_it_reports() {
    check(30, 1.0, varied_play(), holds);
}

#[test]
fn a_patch_of_a_social_graph_moves_only_what_it_reports() {
    check(8, 1.0, social_play(), holds);
}
