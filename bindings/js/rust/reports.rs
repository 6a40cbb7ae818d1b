//! What a world tells a game, as plain objects with names in the place of indices. `src/types.ts` declares each.

use crate::answer::{Answer, list, optional, record, table};
use affectgraph::{
    Candidate, Changed, DetailValue, Dropped, Explanation, Line, LineValue, MemoryRecord, Migration, NodeId, Notice,
    Origin, PastEvent, Pick, ReasonKind, Reasons, Refusal, StimulusId, Verdict, World, graph::Detail,
};

/// The world that knows the names.
#[derive(Clone, Copy)]
pub struct Reporter<'a>(pub &'a World);

impl Reporter<'_> {
    fn node(self, node: NodeId) {
        self.0.program().name(node).ok().give();
    }

    fn stimulus(self, stimulus: Option<StimulusId>) {
        stimulus.and_then(|it| self.0.program().stimulus_name(it).ok()).give();
    }

    fn state(self, node: NodeId, index: usize) {
        self.0.program().states(node).ok().and_then(|states| states.get(index)).give();
    }

    pub fn notice(self, notice: &Notice) {
        let line = || optional(self.0.line(notice), |line| self.line(&line));
        match notice {
            Notice::Label(change) => record! {
                kind: "label",
                tick: change.tick,
                who: change.who.id(),
                label: self.node(change.label),
                from: self.state(change.label, change.from),
                to: self.state(change.label, change.to),
                event: self.event(change.event),
                line: line(),
            },
            Notice::Pick(pick) => self.pick(pick, self.0.line(notice)),
            Notice::Trigger(trigger) => record! {
                kind: "trigger",
                tick: trigger.tick,
                who: trigger.who.id(),
                stimulus: self.stimulus(Some(trigger.stimulus)),
                subject: trigger.subject,
            },
            Notice::Unbound(index) => record! { kind: "unbound", name: self.0.program().named().get(*index) },
            _ => record! { kind: "other" },
        }
    }

    pub fn pick(self, pick: &Pick, line: Option<Line>) {
        record! {
            kind: "pick",
            tick: pick.tick,
            who: pick.who.id(),
            choice: self.node(pick.choice),
            state: self.state(pick.choice, pick.state),
            subject: pick.subject,
            record: optional(pick.record, |record| self.record(&record)),
            line: optional(line, |line| self.line(&line)),
        }
    }

    fn line(self, line: &Line) {
        let value = |value: &LineValue| match value {
            LineValue::Subject(id) => id.give(),
            LineValue::Number(number) => number.give(),
            LineValue::Stimulus(stimulus) => self.stimulus(Some(*stimulus)),
            _ => self.stimulus(None),
        };
        record! {
            key: line.key,
            text: line.text,
            values: list(&line.values, |(placeholder, it)| record! { placeholder: placeholder, value: value(it) }),
        }
    }

    fn event(self, event: Option<PastEvent>) {
        optional(event, |event| {
            record! {
                id: event.id,
                stimulus: self.stimulus(event.stimulus),
                actor: event.actor,
                target: event.target,
                teller: event.teller,
                intensity: event.intensity,
                note: event.note,
                details: self.details(&event),
            }
        });
    }

    /// In the form in which `send` takes them: a list for a detail of `Subjects`, and else one value.
    fn details(self, event: &PastEvent) {
        let (program, given) = (self.0.program(), Vec::from_iter(self.0.details(event)));
        let name = event.stimulus.and_then(|it| program.stimulus_name(it).ok());
        let declared = name.and_then(|name| program.graph().node(name)).into_iter().flat_map(|node| node.details());
        table(declared.map(|(name, kind)| (name, (program.detail(name).ok(), kind))), |(detail, kind)| {
            let mut values = given.iter().filter(|(other, _)| Some(*other) == detail).map(|(_, value)| value);
            match kind {
                Detail::Subjects => list(values, DetailValue::give),
                _ => values.next().give(),
            }
        });
    }

    pub fn record(self, record: &MemoryRecord) {
        record! {
            stimulus: self.stimulus(record.stimulus),
            subject: record.subject,
            event: self.event(record.event),
            amount: record.amount,
            ageSeconds: record.age_seconds,
            secondsLeft: record.seconds_left,
        }
    }

    pub fn reasons(self, reasons: &Reasons) {
        let parts = || {
            list(&reasons.reasons, |reason| {
                let (kind, record, tag) = match &reason.kind {
                    ReasonKind::Record(record) => ("record", Some(record), None),
                    ReasonKind::Standing(tag) => ("standing", None, tag.as_ref()),
                    ReasonKind::Learned => ("learned", None, None),
                    ReasonKind::Base => ("base", None, None),
                    ReasonKind::Limit => ("limit", None, None),
                    _ => ("node", None, None),
                };
                record! {
                    kind: kind,
                    amount: reason.amount,
                    node: self.node(reason.node),
                    toward: reason.toward,
                    record: optional(record, |record| self.record(record)),
                    tag: tag,
                }
            })
        };
        record! { value: reasons.value, reasons: parts() }
    }

    pub fn explanation(self, explanation: &Explanation) {
        record! {
            value: explanation.value,
            causes: list(&explanation.causes, |it| record! { origin: self.origin(it.origin), amount: it.amount }),
            remainder: explanation.remainder,
        }
    }

    fn origin(self, origin: Origin) {
        match origin {
            Origin::Event { stimulus, tick, note, actor, target, choice, triggered, teller, .. } => record! {
                kind: "event",
                stimulus: self.stimulus(Some(stimulus)),
                tick: tick,
                note: note,
                actor: actor,
                target: target,
                choice: optional(choice, |choice| self.node(choice)),
                triggered: triggered,
                teller: teller,
            },
            Origin::OtherEvents(stimulus) => record! { kind: "other_events", stimulus: self.stimulus(Some(stimulus)) },
            Origin::Nearby(subject) => record! { kind: "nearby", subject: subject },
            Origin::Signal(node) => record! { kind: "signal", node: self.node(node) },
            Origin::Set(node) => record! { kind: "set", node: self.node(node) },
            Origin::Start => record! { kind: "start" },
            _ => record! { kind: "other" },
        }
    }

    pub fn candidate(self, choice: NodeId, candidate: &Candidate) {
        record! {
            option: self.state(choice, candidate.option),
            subject: candidate.subject,
            record: optional(candidate.record, |record| self.record(&record)),
            score: candidate.score,
            commitment: candidate.commitment,
            luck: candidate.luck,
            total: candidate.total(),
            terms: list(&candidate.terms, |(term, value)| record! { term: term, value: value }),
            verdict: self.verdict(candidate.verdict),
        }
    }

    fn verdict(self, verdict: Verdict) {
        let kind = verdict.name();
        match verdict {
            Verdict::CoolingDown(seconds) => record! { kind: kind, secondsLeft: seconds },
            Verdict::Taken(by) => record! { kind: kind, by: by },
            Verdict::Refused(condition) => record! { kind: kind, condition: condition },
            Verdict::Overruled(choice) => record! { kind: kind, choice: self.node(choice) },
            _ => record! { kind: kind },
        }
    }
}

impl Answer for DetailValue {
    fn give(&self) {
        match self {
            Self::Number(number) => number.give(),
            Self::Id(id) => id.give(),
            _ => None::<bool>.give(),
        }
    }
}

impl Answer for Refusal {
    fn give(&self) {
        record! {
            stimulus: self.stimulus,
            actor: self.actor,
            target: self.target,
            reason: self.reason,
            world: self.world,
            isFault: self.is_fault,
        }
    }
}

impl Answer for Migration {
    fn give(&self) {
        record! {
            isEmpty: self.is_empty(),
            renamed: list(&self.renamed, |(from, to)| record! { from: from, to: to }),
            dropped: self.dropped,
            defaulted: self.defaulted,
            clamped: list(&self.clamped, |(node, count)| record! { node: node, count: count }),
            changed: self.changed,
            text: self.to_string(),
        }
    }
}

impl Answer for Dropped {
    fn give(&self) {
        match self {
            Self::Node(name) => record! { kind: "node", name: name },
            Self::State { node, state } => record! { kind: "state", name: state, node: node },
            Self::Archetype(name) => record! { kind: "archetype", name: name },
            _ => record! { kind: "other", name: self.to_string() },
        }
    }
}

impl Answer for Changed {
    fn give(&self) {
        let (kind, name) = match self {
            Self::Per(name) => ("per", name),
            Self::Total(name) => ("total", name),
            Self::Tags(name) => ("tags", name),
            Self::Standings(name) => ("standings", name),
            Self::Regained(name) => ("regained", name),
            Self::Picks(name) => ("picks", name),
            _ => ("other", &self.to_string()),
        };
        record! { kind: kind, name: name }
    }
}
