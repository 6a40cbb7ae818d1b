//! Steady pushes into Sentiments and Memories. They need a subject or a record, so they are not on the tape.

use super::{
    crowd::{Block, Scratch},
    feel::{Viewpoint, feeling},
    memories::Record,
    mind::sentiment_bit,
    observer::Observed,
    occasion::Occasion,
    roster::Other,
    world::Setting,
};
use crate::{Tick, compile::code::Slot, graph::Role};

/// Runs after the tape and before live values are refreshed, so each rate is from before the tick.
/// `ticks` is how many of the world's that tick stands for.
pub(super) fn seep(block: &mut Block, ticks: u64, setting: &Setting, scratch: &mut Scratch) {
    let (nothing, seconds) = (Occasion::default(), setting.tape.seconds);
    let nobody = Viewpoint::of(&nothing, Role::Target);
    for seep in &setting.plan.seeps {
        let plan = &setting.plan.sentiments[seep.into as usize];
        if plan
            .memory
            .as_ref()
            .is_some_and(|memory| setting.now % Tick::seconds(seconds).countdown(memory.every) as u64 >= ticks)
        {
            continue;
        }
        let rates = *block.lanes.at(Slot::Hot(seep.rate));
        for (lane, rate) in rates.into_iter().enumerate().take(block.minds.len()).filter(|(_, rate)| *rate != 0.0) {
            let mut character = block.character(lane);
            if let Some(memory) = &plan.memory {
                let amount = character.scale(rate, seep.gain, plan.limits, &nobody, setting, scratch);
                if let Some(observed) = &mut scratch.observed {
                    let who = character.mind.id;
                    observed.push(Observed::Seep {
                        who,
                        into: seep.into,
                        toward: None,
                        nearness: 1.0,
                        amount,
                        before: 0.0,
                    });
                }
                character.mind.remember(
                    Record {
                        memory: seep.into,
                        stimulus: None,
                        subject: None,
                        amount,
                        repeats: 0,
                        written: setting.now,
                    },
                    memory,
                    setting,
                );
            }
            for index in 0..if plan.memory.is_some() { 0 } else { character.mind.near.len() } {
                let near = character.mind.near[index];
                let other = Other { id: near.id, tags: near.tags };
                let view = Viewpoint { other: Some(other), ..nobody };
                let amount = character.scale(rate * near.nearness, seep.gain, plan.limits, &view, setting, scratch);
                if let Some(observed) = &mut scratch.observed {
                    let (who, before) = (character.mind.id, feeling(character.mind, seep.into, Some(other), setting));
                    let (toward, nearness) = (Some(near.id), near.nearness);
                    observed.push(Observed::Seep { who, into: seep.into, toward, nearness, amount, before });
                }
                if amount != 0.0 {
                    character
                        .mind
                        .learn(seep.into, other, setting, |old| old + f64::from(amount) * seconds * ticks as f64);
                }
            }
            character.rebuild_sums(sentiment_bit(seep.into), setting);
        }
    }
}
