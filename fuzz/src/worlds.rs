//! Games of two worlds.

use crate::{Dice, stir::IDS};
use affectgraph::{DetailValue, Program, SharedEvent, Tick, World, Worlds, graph::Detail};

pub const NAMES: [&str; 2] = ["a", "b"];

pub fn pair(programs: [&Program; 2]) -> Worlds {
    pair_at(programs, Tick::per_second(2))
}

pub fn pair_at(programs: [&Program; 2], tick: Tick) -> Worlds {
    let mut worlds = Worlds::new();
    for (name, program) in NAMES.into_iter().zip(programs) {
        worlds.insert(name, World::new(program.clone(), tick).unwrap()).unwrap();
    }
    worlds
}

/// Makes the calls that cross from one world to the other. Some are refused.
pub fn stir(worlds: &mut Worlds, dice: &mut Dice) {
    let programs = Vec::from_iter(worlds.iter().map(|(_, world)| world.program().clone()));
    for (id, name) in IDS[..3].iter().zip(NAMES.iter().cycle()) {
        _ = worlds.spawn(name, *id, |spawn| spawn);
    }
    _ = worlds.spawn_thing(IDS[3], &["wolf"]);
    for id in IDS {
        _ = worlds.set_neighbors(id, &Vec::from_iter(IDS.into_iter().filter(|it| *it != id).map(|it| (it, 0.5))));
    }
    programs.iter().flat_map(Program::named).for_each(|name| worlds.bind(name, dice.pick(&IDS)).unwrap());
    for _ in 0..12 {
        let (program, [actor, target, witness]) = (dice.pick(&programs), [(); 3].map(|()| dice.pick(&IDS)));
        let stimuli = Vec::from_iter(program.stimuli().map(|(name, _)| name));
        match dice.below(10) {
            0..=3 if !stimuli.is_empty() => {
                let stimulus = dice.pick(&stimuli);
                let details = program.graph().node(stimulus).unwrap().details().map(|(name, kind)| match kind {
                    Detail::Number(_) => (name, DetailValue::Number(0.5)),
                    _ => (name, dice.pick(&IDS).into()),
                });
                let (details, witnesses) = (Vec::from_iter(details), [witness]);
                let event = SharedEvent::new(stimulus).actor(actor).target(target);
                _ = worlds.send(event.witnesses(&witnesses).details(&details));
            }
            4 => _ = worlds.set_tag(target, "outlaw", dice.below(2) == 0),
            5 if dice.below(8) == 0 => _ = worlds.skip(std::time::Duration::from_secs(50)),
            _ => _ = worlds.step_by(2),
        }
    }
}
