//! What `run --history` prints: a scene as each character lived it.

use super::{
    story::{Beat, Teller, deed, name_at, occasion},
    summary::MOST_FEELINGS,
    transcript::{quoted, said},
};
use crate::console::{ACCENT, BOLD, DIM, NOTABLE, printable};
use affectgraph::{
    NodeId,
    graph::Body,
    lab::{Action, EventEntry, Feelings, Happening, Incident, Playback, Scene, clock, short_number},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    io::{self, Write},
    ops::Range,
};

/// Over all characters, so that an endless quarrel cannot fill the memory.
const MOST_LINES: usize = 100_000;
/// An Emotion is active while it is further from its `rest` than this share of its range.
const FAINTEST: f64 = 0.01;

pub struct History {
    /// The positions in the cast of those who are followed.
    followed: Range<usize>,
    /// For each of them, steps with their lines.
    lines: BTreeMap<usize, Vec<(u64, String)>>,
    /// Each Emotion and Memory, with its rest and the distance from it that counts.
    feelings: Vec<(NodeId, f64, f64)>,
    sentiments: Feelings,
    /// By subject, who has it near. The world only knows that as it is after the step's entries.
    onlookers: HashMap<usize, BTreeSet<usize>>,
    /// Those who have new lines in this step.
    touched: BTreeSet<usize>,
    /// Those who have left. Events may still name them, but nothing more happens to them.
    gone: BTreeSet<usize>,
    teller: Teller,
    count: usize,
}

impl History {
    /// Follows the character at this position in the cast, or everyone.
    pub fn new(scene: &Scene, only: Option<usize>) -> Self {
        let feeling = |(name, id)| match &scene.program().graph().node(name)?.body {
            Body::Emotion(emotion) => Some((id, emotion.rest, emotion.range.span() * FAINTEST)),
            Body::Memory(_) => Some((id, 0.0, 0.0)),
            _ => None,
        };
        Self {
            followed: only.map_or(0..scene.scenario().cast.len(), |who| who..who + 1),
            lines: BTreeMap::new(),
            feelings: scene.program().nodes().filter_map(feeling).collect(),
            sentiments: Feelings::new(scene),
            onlookers: HashMap::new(),
            touched: BTreeSet::new(),
            gone: BTreeSet::new(),
            teller: Teller::default(),
            count: 0,
        }
    }

    /// Takes the happenings of the step that the playback stands at.
    pub fn follow(&mut self, playback: &Playback, happenings: &[Happening]) {
        for happening in happenings {
            self.add(playback, happening);
            if let Some((who, line)) = said(happening) {
                self.note(playback, Some(who), &format!("says {}", quoted(line)));
            }
        }
        for who in std::mem::take(&mut self.touched) {
            let (active, is_there) =
                (self.active(playback, who), playback.handle(name_at(playback.scene(), who)).is_some());
            if is_there && !(active.is_empty() && self.feelings.is_empty()) {
                let line = format!("{DIM}  feels {}{DIM:#}", if active.is_empty() { "nothing" } else { &active });
                self.lines.entry(who).or_default().push((playback.step(), line));
            }
        }
    }

    fn note(&mut self, playback: &Playback, who: Option<usize>, line: &str) {
        let Some(who) = who.filter(|who| self.followed.contains(who) && !self.gone.contains(who)) else { return };
        self.count += 1;
        if self.count <= MOST_LINES {
            self.lines.entry(who).or_default().push((playback.step(), line.to_owned()));
            self.touched.insert(who);
        }
    }

    fn add(&mut self, playback: &Playback, happening: &Happening) {
        let (incident, occasion) = (&happening.incident, occasion(happening));
        let (scene, scenario) = (playback.scene(), playback.scene().scenario());
        match (self.teller.beat(scene, incident), incident) {
            (Some(Beat::Turn { who, text }), _) => {
                self.note(playback, Some(who), &format!("{ACCENT}{text}{ACCENT:#}{occasion}"))
            }
            (Some(Beat::Trigger { who, stimulus, by }), _) => {
                self.note(playback, Some(who), &format!("{stimulus} is triggered{by}"))
            }
            (Some(Beat::Deed { who, name, option, subject }), _) => {
                self.note(playback, Some(who), &format!("does {}{occasion}", deed(scene, name, option, subject)));
                if let Some(event) = happening.event.as_deref().filter(|_| option.retell) {
                    let mut heard = event.clone();
                    heard.teller = Some(name_at(scene, who).to_owned());
                    self.note(playback, subject, &format!("hears of {heard}"));
                }
                let Some(stimulus) = &option.perform else { return };
                let event = format!("{stimulus} from {}", name_at(scene, who));
                self.note(playback, subject, &format!("gets {event}"));
                let to = subject.map_or(String::new(), |subject| format!(" to {}", name_at(scene, subject)));
                let witnesses = self.onlookers.get(&who).filter(|_| option.witnessed).cloned().unwrap_or_default();
                for witness in witnesses.into_iter().filter(|witness| *witness != who && Some(*witness) != subject) {
                    self.note(playback, Some(witness), &format!("sees {event}{to}"));
                }
            }
            (_, Incident::Applied { entry }) => self.add_entry(playback, &scenario.timeline[*entry].action),
            (_, Incident::Refused { entry, reason }) => {
                let Action::Event(event) = &scenario.timeline[*entry].action else { return };
                let line = format!("{NOTABLE}cannot {}: {}{NOTABLE:#}", done(event), printable(reason));
                self.note(playback, event.actor.as_deref().and_then(|actor| scenario.position(actor)), &line);
            }
            _ => {}
        }
    }

    fn add_entry(&mut self, playback: &Playback, action: &Action) {
        let at = |name: &String| playback.scene().scenario().position(name);
        match action {
            Action::Event(event) => {
                let (actor, target) = (event.actor.as_ref().and_then(at), event.target.as_ref().and_then(at));
                let mut told = event.clone();
                told.witnesses.clear();
                self.note(playback, actor, &format!("does {}", done(event)));
                for witness in event.witnesses.iter().map(at).collect::<BTreeSet<_>>() {
                    let is_bystander = ![actor, target].contains(&witness);
                    self.note(playback, witness.filter(|_| is_bystander), &format!("sees {told}"));
                }
                told.target = None;
                self.note(playback, target, &format!("gets {told}"));
            }
            Action::Set(set) => {
                let toward = set.toward.as_ref().map_or(String::new(), |subject| format!(" toward {subject}"));
                self.note(
                    playback,
                    at(&set.who),
                    &format!("{}{toward} is set to {}", set.node, short_number(set.value)),
                )
            }
            Action::Tag(tag) => {
                let verb = if tag.has { "gets" } else { "loses" };
                self.note(playback, at(&tag.who), &format!("{verb} the tag {}", tag.tag))
            }
            Action::Leave(leave) => {
                let Some(who) = at(&leave.who) else { return };
                self.note(playback, Some(who), "leaves");
                self.gone.insert(who);
                for onlooker in self.onlookers.remove(&who).unwrap_or_default() {
                    self.note(playback, Some(onlooker), &format!("loses sight of {}", leave.who));
                }
            }
            Action::Skip(_) => {
                self.followed.clone().for_each(|who| self.note(playback, Some(who), &action.to_string()))
            }
            Action::Near(near) => {
                let Some((who, subject)) = at(&near.who).zip(at(&near.subject)) else { return };
                let (onlookers, is_near) = (self.onlookers.entry(subject).or_default(), near.nearness > 0.0);
                if if is_near { onlookers.insert(who) } else { onlookers.remove(&who) } {
                    let verb = if is_near { "notices" } else { "loses sight of" };
                    self.note(playback, Some(who), &format!("{verb} {}", near.subject));
                }
            }
            _ => {}
        }
    }

    /// The strongest first, and then the same for the feelings toward subjects.
    fn active(&self, playback: &Playback, who: usize) -> String {
        let (program, handle) = (playback.scene().program(), playback.handle(name_at(playback.scene(), who)));
        let active = |(node, rest, faintest): &(NodeId, f64, f64)| {
            let value = f64::from(playback.world().get(handle?, *node).ok()?);
            ((value - rest).abs() > *faintest).then_some((program.name(*node).ok()?.to_owned(), value))
        };
        let mut active: Vec<_> = self.feelings.iter().filter_map(active).collect();
        let felt = |feeling: (NodeId, _)| {
            let value = f64::from(self.sentiments.value(playback, handle?, feeling)?);
            let range = program.graph().node(program.name(feeling.0).ok()?)?.range()?;
            (value.abs() > range.span() * FAINTEST).then(|| (self.sentiments.name(playback.scene(), feeling), value))
        };
        let held = handle.into_iter().flat_map(|who| self.sentiments.held(playback, who));
        let mut toward: Vec<_> = held.filter_map(felt).collect();
        for list in [&mut active, &mut toward] {
            list.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        }
        active.extend(toward.into_iter().take(MOST_FEELINGS));
        let shown = |value: f64| short_number(if value.abs() < 0.01 { value } else { (value * 100.0).round() / 100.0 });
        let words: Vec<_> = active.iter().map(|(name, value)| format!("{name} {}", shown(*value))).collect();
        words.join(", ")
    }

    pub fn write(&self, scene: &Scene, out: &mut impl Write) -> io::Result<()> {
        for who in self.followed.clone() {
            writeln!(out, "\n{BOLD}{}{BOLD:#}", name_at(scene, who))?;
            let lines = self.lines.get(&who).map_or(&[][..], Vec::as_slice);
            let width = lines.iter().map(|(step, _)| clock(scene.time_of(*step)).len()).max().unwrap_or(0);
            for moment in lines.chunk_by(|a, b| a.0 == b.0) {
                let mut time = clock(scene.time_of(moment[0].0));
                for (_, line) in moment {
                    writeln!(out, "  {DIM}{:width$}{DIM:#}  {line}", std::mem::take(&mut time))?;
                }
            }
            if lines.is_empty() && self.count <= MOST_LINES {
                writeln!(out, "  {DIM}nothing happened{DIM:#}")?;
            }
        }
        if self.count > MOST_LINES {
            writeln!(out, "\n{DIM}…and {} later lines; --who follows one character.{DIM:#}", self.count - MOST_LINES)?;
        }
        Ok(())
    }
}

/// An event as its actor would tell it: `Wave → Emma`.
fn done(event: &EventEntry) -> String {
    let mut bare = event.clone();
    (bare.actor, bare.target, bare.witnesses) = (None, None, Vec::new());
    event.target.as_ref().map_or(bare.to_string(), |target| format!("{bare} → {target}"))
}
