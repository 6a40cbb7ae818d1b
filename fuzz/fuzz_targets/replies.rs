//! An input is what a game says to an editor.
#![no_main]

use affectgraph::{
    Program,
    attach::{RemoteCharacter, Reply, fuzzing},
    lab::{Recording, Relationships},
};
use affectgraph_fuzz::{
    Dice, mutate_a_piece,
    pipe::{self, Pipe},
    project, sow, stir,
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use std::hint::black_box;

fuzz_target!(init: sow(seeds), |bytes: &[u8]| {
    let (dice, mut editor, mut running) = (&mut Dice::of(bytes), fuzzing::connect(Pipe::hearing(bytes)), None);
    while let Ok(Some(reply)) = editor.poll() {
        match reply {
            Reply::Program(program) | Reply::Edited(Ok(program)) => {
                _ = editor.edit(&program);
                running = Some(program);
            }
            Reply::Character(Some(character)) => study(&character, running.as_ref().unwrap()),
            Reply::Relationships(all) => study_relationships(&all),
            Reply::Recording(Ok(bytes)) => {
                Recording::from_bytes(&bytes).iter().for_each(|recording| stir::replay(recording, dice));
            }
            _ => {}
        }
    }
});
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| { mutate_a_piece(data, size, most, seed) });

/// Reads all that the editor would show.
fn study(character: &RemoteCharacter, program: &Program) {
    for name in program.graph().names() {
        assert!(character.value(name).unwrap().is_finite());
        black_box((character.state(name), character.subject(name), character.refusal(name)));
        let mut toward = character.others.iter().take(8).filter_map(|other| character.value_toward(name, other.id));
        assert!(toward.all(f32::is_finite));
        assert!(character.reasons(name).unwrap_or_default().iter().all(|(_, amount)| amount.is_finite()));
    }
    black_box((character.ticks(), character.tick_length(), Vec::from_iter(character.events())));
    for cause in &character.causes {
        assert!(cause.amount.is_finite());
        black_box(cause.pathway(program.graph(), character.asked.as_deref().unwrap_or_default()));
    }
    for option in character.decision.iter().flat_map(|decision| &decision.options) {
        assert!(option.candidate.total().is_finite() && option.candidate.terms.iter().all(|(_, it)| it.is_finite()));
    }
}

fn study_relationships(all: &Relationships) {
    (0..all.characters.min(8)).for_each(|who| _ = black_box(all.value(who, all.subjects.len() - 1)));
    for holder in all.rumours.iter().flat_map(|rumour| &rumour.holders) {
        black_box((&all.subjects[holder.who], holder.teller.map(|teller| &all.subjects[teller])));
        assert!(holder.age_seconds.is_finite());
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let replies = |program, requests: Vec<u8>| pipe::serve(&mut stir::stirred(program, &mut Dice::of(&[])), &requests);
    project::small()
        .flat_map(|(_, program)| pipe::visits(program).into_iter().map(move |it| replies(program, it)))
        .collect()
}
