//! The engine's explanations, in a player's words.

use crate::field::{Field, RATE};
use affectgraph::{Candidate, Error, Id, NodeId, Origin, StimulusId, Verdict};

pub fn name(field: &Field, id: Id) -> String {
    match (field.creature(id), field.things.get(&id)) {
        (Some(creature), _) => creature.name.to_owned(),
        (_, Some(thing)) => format!("the {}", thing.kind.tag()),
        // Only apples ever go.
        _ => "an apple".to_owned(),
    }
}

/// A state of a Choice, with its subject.
pub fn option(field: &Field, choice: NodeId, state: usize, subject: Option<Id>) -> Result<String, Error> {
    let state = &field.world.program().states(choice)?[state];
    Ok(subject.map_or_else(|| state.clone(), |subject| format!("{state} ({})", name(field, subject))))
}

pub fn origin(field: &Field, origin: Origin) -> Result<String, Error> {
    let program = field.world.program();
    let stimulus = |wanted: StimulusId| program.stimuli().find(|(_, id)| *id == wanted).map_or("", |(name, _)| name);
    Ok(match origin {
        Origin::Event { stimulus: id, tick, actor, target, .. } => {
            let [actor, target] = [actor, target].map(|who| who.map(|who| name(field, who)).unwrap_or_default());
            let deed = match stimulus(id) {
                "Pet" => format!("petted {target}"),
                "Hit" => format!("hit {target}"),
                "Threaten" => format!("threatened {target}"),
                "Eat" => format!("ate {target}"),
                "Approach" => format!("went for {target}"),
                "Examine" => format!("examined {target}"),
                "Give up" => format!("gave up on {target}"),
                "Drink" => "drank".to_owned(),
                "Noise" => "clapped".to_owned(),
                "Arrive" => "came close".to_owned(),
                "Depart" => "went away".to_owned(),
                other => format!("chose to {}", other.to_lowercase()),
            };
            format!("{actor} {deed}, {} s ago", (field.world.ticks() - tick) / u64::from(RATE))
        }
        Origin::OtherEvents(id) => format!("other “{}” events, taken together", stimulus(id)),
        Origin::Nearby(id) => format!("{} was near", name(field, id)),
        Origin::Signal(node) | Origin::Set(node) => program.name(node)?.to_lowercase(),
        _ => "it began so".to_owned(),
    })
}

/// Why a candidate that was wanted did not win.
pub fn defeat(field: &Field, loser: &Candidate, winner: &Candidate) -> String {
    match loser.verdict {
        Verdict::Outscored if loser.score > winner.score => "too small a gain".to_owned(),
        Verdict::Outscored => format!("{:.2} behind", winner.score - loser.score),
        Verdict::CoolingDown(seconds) => format!("not again for {} s", seconds.ceil()),
        Verdict::Taken(rival) => format!("{} has it", name(field, rival)),
        Verdict::Overruled(_) => "a reflex came first".to_owned(),
        _ => "not allowed now".to_owned(),
    }
}

/// A term of a score, without the formula's punctuation.
pub fn term(term: &str) -> String {
    term.replace("near(target)", "nearness").replace('`', "").to_lowercase()
}
