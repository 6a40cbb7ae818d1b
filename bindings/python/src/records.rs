//! The library's results as the classes of `affectgraph.records`, with names in place of indices.

use crate::{
    data::{Data, record},
    fault::Fallible,
};
use affectgraph::{
    Candidate, Cause, Changed, DetailValue, DiagnosticKind, Diagnostics, Dropped, Explanation, Line, LineValue,
    MemoryRecord, Migration, NodeId, Notice, Origin, PastEvent, Pick, Program, ReasonKind, Reasons, Refusal, Severity,
    StimulusId, Verdict, World, graph::Detail,
};

pub fn diagnostics(faults: &Diagnostics) -> Data {
    Data::tuple(faults.iter().map(|fault| {
        let kind = fault.kind().and_then(|kind| match kind {
            DiagnosticKind::Unopened => Some("unopened"),
            DiagnosticKind::IncludeLoop => Some("include_loop"),
            DiagnosticKind::EarlierName => Some("earlier_name"),
            _ => None,
        });
        record!(Diagnostic {
            message: fault.message(),
            help: fault.help(),
            severity: if fault.severity() == Severity::Error { "error" } else { "warning" },
            file: fault.file(),
            line: fault.position().map(|(line, _)| line),
            column: fault.position().map(|(_, column)| column),
            node: fault.node(),
            kind: kind,
            text: fault.to_string(),
        })
    }))
}

fn stimulus(program: &Program, stimulus: Option<StimulusId>) -> Option<&str> {
    program.stimulus_name(stimulus?).ok()
}

pub fn declared<'p>(program: &'p Program, stimulus: &str, detail: &str) -> Option<&'p Detail> {
    program.graph().node(stimulus)?.details().find(|(name, _)| *name == detail).map(|(_, kind)| kind)
}

fn past_event(world: &World, event: PastEvent) -> Data {
    let (program, given) = (world.program(), Vec::from_iter(world.details(&event)));
    let name = stimulus(program, event.stimulus);
    let declared = name.and_then(|name| program.graph().node(name)).into_iter().flat_map(|node| node.details());
    let details = declared.filter_map(|(name, kind)| {
        let detail = program.detail(name).ok()?;
        let mut values = given.iter().filter(|(other, _)| *other == detail).filter_map(|(_, value)| match *value {
            DetailValue::Id(id) => Some(Data::from(id)),
            DetailValue::Number(number) => Some(number.into()),
            _ => None,
        });
        Some((name, if *kind == Detail::Subjects { Data::tuple(values) } else { values.next()? }))
    });
    record!(PastEvent {
        id: event.id,
        stimulus: name,
        actor: event.actor,
        target: event.target,
        teller: event.teller,
        intensity: event.intensity,
        note: event.note,
        details: Data::dict(details),
    })
}

pub fn memory_record(world: &World, record: MemoryRecord) -> Data {
    record!(MemoryRecord {
        stimulus: stimulus(world.program(), record.stimulus),
        subject: record.subject,
        event: record.event.map(|event| past_event(world, event)),
        amount: record.amount,
        age_seconds: record.age_seconds,
        seconds_left: record.seconds_left,
    })
}

fn line(program: &Program, line: Line) -> Data {
    let mut gathered: Vec<(String, Vec<Data>)> = Vec::new();
    for (placeholder, value) in line.values {
        let value = match value {
            LineValue::Subject(id) => id.into(),
            LineValue::Number(number) => number.into(),
            LineValue::Stimulus(id) => stimulus(program, Some(id)).into(),
            _ => continue,
        };
        match gathered.iter_mut().find(|(other, _)| *other == placeholder) {
            Some((_, values)) => values.push(value),
            None => gathered.push((placeholder, vec![value])),
        }
    }
    let one_or_all = |mut values: Vec<Data>| if values.len() == 1 { values.remove(0) } else { Data::Tuple(values) };
    let values = Data::dict(gathered.into_iter().map(|(placeholder, values)| (placeholder, one_or_all(values))));
    record!(Line { text: line.text, key: line.key, values: values })
}

pub fn pick(world: &World, pick: Pick, said: Option<Data>) -> Fallible<Data> {
    Ok(record!(Pick {
        tick: pick.tick,
        who: pick.who.id(),
        choice: world.program().name(pick.choice)?,
        state: &world.program().states(pick.choice)?[pick.state],
        subject: pick.subject,
        record: pick.record.map(|record| memory_record(world, record)),
        line: said,
    }))
}

pub fn notice(world: &World, notice: Notice) -> Fallible<Option<Data>> {
    let program = world.program();
    let said = world.line(&notice).map(|it| line(program, it));
    Ok(Some(match notice {
        Notice::Label(change) => record!(LabelChange {
            tick: change.tick,
            who: change.who.id(),
            label: program.name(change.label)?,
            from_state: &program.states(change.label)?[change.from],
            to_state: &program.states(change.label)?[change.to],
            event: change.event.map(|event| past_event(world, event)),
            line: said,
        }),
        Notice::Pick(picked) => pick(world, picked, said)?,
        Notice::Trigger(trigger) => record!(Trigger {
            tick: trigger.tick,
            who: trigger.who.id(),
            stimulus: program.stimulus_name(trigger.stimulus)?,
            subject: trigger.subject,
        }),
        Notice::Unbound(index) => record!(Unbound { name: &program.named()[index] }),
        _ => return Ok(None),
    }))
}

pub fn reasons(world: &World, reasons: Reasons) -> Data {
    let parts = reasons.reasons.into_iter().map(|reason| {
        let kind = reason.kind.name();
        let (record, tag) = match reason.kind {
            ReasonKind::Record(record) => (Some(memory_record(world, record)), None),
            ReasonKind::Standing(tag) => (None, tag),
            _ => (None, None),
        };
        let node = world.program().name(reason.node).ok();
        record!(Reason {
            amount: reason.amount,
            kind: kind,
            node: node,
            toward: reason.toward,
            record: record,
            tag: tag
        })
    });
    record!(Reasons { value: reasons.value, reasons: Data::tuple(parts) })
}

fn cause(program: &Program, cause: &Cause) -> Data {
    let fields = match cause.origin {
        Origin::Event { stimulus: id, tick, number, note, actor, target, choice, triggered, teller, .. } => {
            record!(Cause {
                origin: "event",
                node: stimulus(program, Some(id)),
                tick: tick,
                number: number,
                note: note,
                actor: actor,
                target: target,
                choice: choice.and_then(|choice| program.name(choice).ok()),
                triggered: triggered,
                teller: teller,
            })
        }
        Origin::OtherEvents(id) => record!(Cause { origin: "other_events", node: stimulus(program, Some(id)) }),
        Origin::Nearby(subject) => record!(Cause { origin: "nearby", subject: subject }),
        Origin::Signal(node) => record!(Cause { origin: "signal", node: program.name(node).ok() }),
        Origin::Set(node) => record!(Cause { origin: "set", node: program.name(node).ok() }),
        Origin::Start => record!(Cause { origin: "start" }),
        _ => record!(Cause { origin: "other" }),
    };
    record!(Cause { amount: cause.amount }).and(fields)
}

pub fn explanation(program: &Program, explanation: &Explanation) -> Data {
    let causes = Data::tuple(explanation.causes.iter().map(|it| cause(program, it)));
    record!(Explanation { value: explanation.value, causes: causes, remainder: explanation.remainder })
}

pub fn candidate(world: &World, choice: NodeId, candidate: &Candidate) -> Fallible<Data> {
    let program = world.program();
    let option = &program.states(choice)?[candidate.option];
    let refusal = |condition: usize| {
        let performed =
            program.graph().node(program.name(choice).ok()?)?.choice()?.options.get(option)?.perform.as_ref();
        let condition = world.condition(program.stimulus(performed?).ok()?, affectgraph::Outcome::Refused(condition));
        Some(condition?.explanation())
    };
    let about_verdict = match candidate.verdict {
        Verdict::CoolingDown(seconds) => record!(Candidate { seconds_left: seconds }),
        Verdict::Taken(by) => record!(Candidate { taken_by: by }),
        Verdict::Refused(condition) => record!(Candidate { reason: refusal(condition) }),
        Verdict::Overruled(by) => record!(Candidate { overruled_by: program.name(by)? }),
        _ => Data::None,
    };
    let fields = record!(Candidate {
        option: option,
        subject: candidate.subject,
        verdict: candidate.verdict.name(),
        total: candidate.total(),
        score: candidate.score,
        commitment: candidate.commitment,
        luck: candidate.luck,
        terms: Data::dict(candidate.terms.iter().map(|(term, value)| (term, *value))),
        record: candidate.record.map(|record| memory_record(world, record)),
    });
    Ok(fields.and(about_verdict))
}

pub fn migration(migration: &Migration) -> Data {
    let dropped = migration.dropped.iter().map(|dropped| match dropped {
        Dropped::Node(name) => record!(Dropped { kind: "node", name: name }),
        Dropped::State { node, state, .. } => record!(Dropped { kind: "state", name: node, state: state }),
        Dropped::Archetype(name) => record!(Dropped { kind: "archetype", name: name }),
        other => record!(Dropped { kind: "other", name: other.to_string() }),
    });
    let changed = migration.changed.iter().map(|changed| {
        let (kind, name) = match changed {
            Changed::Per(name) => ("per", name.clone()),
            Changed::Total(name) => ("total", name.clone()),
            Changed::Tags(name) => ("tags", name.clone()),
            Changed::Standings(name) => ("standings", name.clone()),
            Changed::Regained(name) => ("regained", name.clone()),
            Changed::Picks(name) => ("picks", name.clone()),
            other => ("other", other.to_string()),
        };
        record!(Changed { kind: kind, name: name })
    });
    record!(Migration {
        is_empty: migration.is_empty(),
        renamed: Data::dict(migration.renamed.iter().map(|(old, new)| (old, new))),
        dropped: Data::tuple(dropped),
        defaulted: Data::tuple(&migration.defaulted),
        clamped: Data::dict(migration.clamped.iter().map(|(node, count)| (node, *count))),
        changed: Data::tuple(changed),
        text: migration.to_string(),
    })
}

pub fn refusal(refusal: Refusal) -> Data {
    record!(Refusal {
        world: refusal.world,
        stimulus: refusal.stimulus,
        actor: refusal.actor,
        target: refusal.target,
        reason: refusal.reason,
        is_fault: refusal.is_fault,
    })
}
