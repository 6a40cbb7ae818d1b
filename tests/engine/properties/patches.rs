//! At the moment of a patch no stored value, feeling or record moves, except as the Migration reports.

use super::{
    cases::{Outcome, Stop, check},
    probes::{Part, Probe, probes},
    variation::{Dice, attempt, names, stretch, varied_play},
};
use crate::{
    plays::Play,
    random::{self, CHARACTERS, TAGS, handle},
};
use affectgraph::{
    Changed, Migration, Program, Snapshot, Tick, World,
    graph::{Body, Graph, NodeKind, Over, Per, Total},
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
    match (body, dice.one_of(&[0, 1, 2, 3])) {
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
    /// What a probe must read afterwards, unless the Migration says that it may be anything.
    fn due(&self, probe: &Probe, old: f64, migration: &Migration) -> Option<f64> {
        let reports = |change: fn(String) -> Changed, name: &str| migration.changed.contains(&change(name.into()));
        let is_clamped = migration.clamped.iter().any(|(name, _)| name == probe.node);
        let is_shared =
            matches!(self.graph.node(probe.node).map(|it| &it.body), Some(Body::Sentiment(it)) if it.per == Per::Tags);
        let is_sentiment = probe.kind == NodeKind::Sentiment;
        // Tags change how everyone sees the archetype's characters, and standings how those see everyone.
        let is_of_archetype = |who: usize| random::archetype(&self.graph, who).as_ref() == Some(&self.name);
        let (has_tags, has_standings) = (reports(Changed::Tags, &self.name), reports(Changed::Standings, &self.name));
        match probe.part {
            _ if reports(Changed::Per, probe.node) => None,
            _ if is_sentiment && has_standings && is_of_archetype(probe.who) => None,
            Part::Feeling(subject) if has_tags && is_of_archetype(subject as usize) => None,
            Part::Value if reports(Changed::Total, probe.node) || is_sentiment && (is_clamped || has_tags) => None,
            // A part that subjects share cannot be fitted to each, so a wider range shows what the old one hid.
            Part::Feeling(_) if is_clamped && is_shared => None,
            // A mean of standings toward several tags moves when one of them is clamped.
            Part::Feeling(subject) if is_clamped && TAGS[subject as usize].len() > 1 => None,
            Part::Value | Part::Feeling(_) if is_clamped => Some(self.graph.node(probe.node)?.range()?.clamp(old)),
            _ => Some(old),
        }
    }

    fn moves_nothing(&self, before: &World, after: &World, migration: &Migration) -> Result<(), String> {
        let graph = before.program().graph();
        let is_kept = |probe: &Probe| match probe.kind {
            NodeKind::Memory => probe.part != Part::TimeLeft,
            kind => kind == NodeKind::Sentiment || graph.is_settable(probe.node),
        };
        for probe in probes(graph).into_iter().filter(is_kept) {
            let (old, node) =
                (probe.of_world(before), if probe.node == self.name { &self.new_name } else { probe.node });
            let found = Probe { node, ..probe }.of_world(after);
            if self
                .due(&probe, old, migration)
                .is_some_and(|due| (found - due).abs() > 1e-5 * probe.span.max(old.abs()))
            {
                return Err(format!("{probe} went from {old} to {found}"));
            }
        }
        for (who, own) in TAGS[..CHARACTERS].iter().enumerate() {
            let archetype = random::archetype(&self.graph, who).and_then(|name| self.graph.archetypes.get(&name));
            let given = archetype.map_or(&[][..], |archetype| &archetype.profile.tags);
            for tag in ["a", "b", "c"] {
                let is_due = own.contains(&tag) || given.iter().any(|it| it == tag);
                if after.has_tag(handle(after, who), tag).unwrap() != is_due {
                    return Err(format!("whether {who} has the tag {tag} should be {is_due}"));
                }
            }
        }
        Ok(())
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
            patch.moves_nothing(&before, after, migration).map_err(|fault| {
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
