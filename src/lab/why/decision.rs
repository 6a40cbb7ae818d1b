//! A Choice's latest decision, in the scenario's names and in words.

use crate::{
    Candidate, Error, Handle, Id, NodeId, Outcome, Verdict, World,
    graph::Picking,
    lab::{Playback, named_event::describe_record, percent, short_number},
};

/// One decision of a Choice.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The step at which it was made.
    pub step: u64,
    /// Each option for each of its subjects: the winner, and then the others from the highest total down.
    pub options: Vec<Weighed>,
}

/// One option for one subject.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weighed {
    /// The option's name.
    pub option: String,
    /// The subject's name.
    pub subject: Option<String>,
    /// The record that it recalls, such as `Theft from Rogue to Miller`.
    pub record: Option<String>,
    /// A description of the result, such as `0.2 behind Eat`.
    pub label: String,
    /// Its score and the other numbers behind the result.
    pub candidate: Candidate,
}

/// The latest decision of a Choice, for the character that [`Playback::watching`] was given, if it has made one.
pub fn decision(playback: &Playback, who: &str, choice: &str) -> Result<Option<Decision>, Error> {
    let scene = playback.scene();
    let (node, name) = (scene.program().node(choice)?, |id| scene.name_of(id).unwrap_or("someone").to_owned());
    let decision = describe_decision(playback.world(), playback.named(who)?, node, name)?;
    Ok(decision.map(|decision| Decision { step: playback.step_of(decision.step), ..decision }))
}

/// The `step` of the result is the world's tick count.
pub(super) fn describe_decision(
    world: &World,
    who: Handle,
    node: NodeId,
    name: impl Fn(Id) -> String + Copy,
) -> Result<Option<Decision>, Error> {
    let Some(deliberation) = world.deliberation(who, node)? else { return Ok(None) };
    let program = world.program();
    let (states, choice) = (program.states(node)?, program.name(node)?);
    let option = |index| Some(program.graph().node(choice)?.choice()?.options.at(index)?.1);
    let winner = deliberation.candidates.first().filter(|candidate| candidate.verdict == Verdict::Won);
    let is_lottery = program.graph().node(choice).and_then(|it| it.choice()).is_some_and(|it| it.by != Picking::Best);
    let drawn = deliberation.candidates.iter().filter(|it| matches!(it.verdict, Verdict::Won | Verdict::Undrawn));
    let (count, stakes) = (drawn.clone().count(), drawn.map(|it| f64::from(it.total())).sum::<f64>());
    let chance = |candidate: &Candidate| percent(f64::from(candidate.total()) / stakes);
    let outcome = |candidate: &Candidate| match (candidate.verdict, winner) {
        (Verdict::Won, _) if count > 1 => format!("drawn, with a chance of {}", chance(candidate)),
        (Verdict::Undrawn, _) => format!("not drawn, with a chance of {}", chance(candidate)),
        (Verdict::Outscored, _) if is_lottery && count > 1 => format!("not among the best {count}"),
        (Verdict::Outscored, Some(winner)) => {
            let toward = winner.subject.filter(|_| winner.option == candidate.option);
            let rival = match winner
                .record
                .filter(|_| (winner.option, winner.subject) == (candidate.option, candidate.subject))
            {
                Some(record) => describe_record(world, &record, name),
                None => toward.map_or_else(|| states[winner.option].clone(), name),
            };
            match f64::from(winner.total() - candidate.total()) {
                0.0 => format!("lost the tie with {rival}"),
                gap if gap <= winner.commitment.into() => {
                    format!("{} behind {rival}, which commitment keeps", short_number(gap))
                }
                gap => format!("{} behind {rival}", short_number(gap)),
            }
        }
        (Verdict::Won | Verdict::Outscored, _) => "wins".into(),
        (Verdict::AlreadyKnown, _) => "knows of it already".into(),
        (Verdict::Unwanted, _) => "not above 0".into(),
        (Verdict::CoolingDown(seconds), _) => format!("cooling down for {} s more", short_number(seconds)),
        (Verdict::Repeated, _) => match option(candidate.option).map_or(0, |option| option.max_in_a_row) {
            1 => "may not be picked twice in a row".into(),
            count => format!("picked {count} times in a row already"),
        },
        (Verdict::Taken(rival), _) => format!("taken by {}", name(rival)),
        (Verdict::Refused(index), _) => {
            let stimulus = option(candidate.option).and_then(|option| program.stimulus(option.perform.as_ref()?).ok());
            let condition = stimulus.and_then(|stimulus| world.condition(stimulus, Outcome::Refused(index)));
            format!("refused: {}", condition.map(|condition| condition.explanation()).unwrap_or_default())
        }
        (Verdict::Overruled(other), _) => format!("overruled by {}", program.name_at(other.position)),
        (Verdict::NoSubject, _) if candidate.score > 0.0 => "its `with` lacks a subject".into(),
        (Verdict::NoSubject, _) => "no subject".into(),
    };
    let weighed = |candidate: &Candidate| Weighed {
        option: states[candidate.option].clone(),
        subject: candidate.subject.map(name),
        record: candidate.record.map(|record| describe_record(world, &record, name)),
        label: outcome(candidate),
        candidate: candidate.clone(),
    };
    Ok(Some(Decision { step: deliberation.tick, options: deliberation.candidates.iter().map(weighed).collect() }))
}
