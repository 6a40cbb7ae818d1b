//! What an attached editor can see and do.

use super::*;
use affectgraph::{Event, Verdict, attach::RemoteEvent, graph::Node, lab::Recording};

#[test]
fn the_editor_fires_sets_and_asks_why_in_the_games_names() {
    let mut host = Host::start();
    let mut editor = host.attach();
    assert_eq!(host.look(&mut editor, ANN, None).unwrap().refusal("Joke"), None);
    host.world.step_by(20);
    editor.fire(RemoteEvent::new("Bite", ANN).actor(WOLF));
    editor.set(ANN, "Dark", 0.5);
    let character = host.look(&mut editor, ANN, Some("Fear")).unwrap();
    assert_eq!(
        (character.value("Fear"), character.value("Dark"), &*character.who.name),
        (Some(0.25), Some(0.5), "Ann")
    );
    assert_eq!((&*character.causes[0].label, character.causes[0].amount), ("Bite from Wolf at 0:02", 0.25));
    assert_eq!(character.causes[0].pathway(host.world.program().graph(), "Fear").edges, [0]);
    assert_eq!((character.refusal("Joke"), &*character.others[0].name), (Some("Too afraid"), "Wolf"));
    assert_eq!(Vec::from_iter(character.events()), [("Bite", 20)]);

    host.world.step_by(20);
    let character = host.look(&mut editor, ANN, Some("Plan")).unwrap();
    let loser = &character.decision.as_ref().unwrap().options[1];
    assert_eq!(character.state("Plan"), Some("Flee"));
    assert_eq!((&*loser.option, loser.candidate.score, loser.candidate.verdict), ("Doze", 0.1, Verdict::Outscored));
}

#[test]
fn a_request_that_cannot_be_met_is_answered_and_changes_nothing() {
    let mut host = Host::start();
    let mut editor = host.attach();
    editor.fire(RemoteEvent::new("Bite", ANN));
    assert!(host.look(&mut editor, WOLF, None).is_none() && host.look(&mut editor, Id(77), None).is_none());
    let digest = host.world.digest();
    editor.fire(RemoteEvent::new("Joke", ANN).actor(WOLF));
    editor.fire(RemoteEvent::new("Byte", ANN));
    editor.fire(RemoteEvent::new("Bite", ANN).actor(Id(77)));
    editor.set(ANN, "Plan", 1.0);
    editor.set(ANN, "Fear", f32::NAN);
    for words in ["Too afraid", "no stimulus named", "#77 has left", "can be set", "not a usable number"] {
        let reply = host.reply(&mut editor);
        assert!(matches!(&reply, Ok(Reply::Failed(cause)) if cause.contains(words)), "{reply:?}");
    }
    assert_eq!(host.world.digest(), digest);
}

#[test]
fn an_edit_keeps_the_games_ids_and_one_that_would_not_is_refused() {
    let mut host = Host::start();
    let (bite, fear) = (host.world.program().stimulus("Bite").unwrap(), host.world.program().node("Fear").unwrap());
    let mut editor = host.attach();
    host.edit(&mut editor, &program(0.5)).unwrap();
    let mut larger = program(0.125).graph().clone();
    larger.add_node("Cold", Node::clone(larger.node("Dark").unwrap())).unwrap();
    assert!(host.edit(&mut editor, &Program::compile(&larger).unwrap()).unwrap_err().contains("hot reload"));
    host.world.send(Event::new(bite).target(host.ann)).unwrap();
    assert_eq!(host.world.get(host.ann, fear), Ok(0.5));

    host.world.reload(Program::compile(&larger).unwrap()).unwrap();
    assert!(matches!(host.reply(&mut editor), Ok(Reply::Program(now)) if now.node("Cold").is_ok()));
    editor.edit(&program(0.5)).unwrap();
    assert!(editor.edit(&program(0.75)).is_err(), "one edit at a time");
}

#[test]
fn a_graph_with_includes_crosses_whole() {
    let mut host = Host::start();
    let outer =
        Source::new("outer.ron", r#"Graph(format: 1, includes: [(file: "inner.ron", prefix: "in")], nodes: {})"#);
    let inner = |_: &Path| Ok(Source::new("inner.ron", &program(0.25).graph().to_ron()));
    let whole = Program::read_with(&outer, inner).unwrap();
    host.world.reload(whole.clone()).unwrap();
    let mut editor = host.attach();
    host.edit(&mut editor, &whole).unwrap();
    editor.fire(RemoteEvent::new("in/Bite", ANN));
    assert_eq!(host.look(&mut editor, ANN, None).unwrap().value("in/Fear"), Some(0.25));
}

#[test]
fn watching_leaves_the_digest_and_the_notices_as_they_were() {
    let (mut host, (mut alone, ann)) = (Host::start(), world());
    let mut editor = host.attach();
    let bite = alone.program().stimulus("Bite").unwrap();
    for frame in 0..60 {
        for (world, ann) in [(&mut host.world, host.ann), (&mut alone, ann)] {
            world.send(Event::new(bite).target(ann).intensity(frame as f32 / 500.0)).unwrap();
            world.step();
        }
        host.look(&mut editor, ANN, Some(["Fear", "Plan"][frame % 2])).unwrap();
        assert_eq!(host.world.digest(), alone.digest());
        assert_eq!(host.world.drain_outbox().count(), alone.drain_outbox().count());
    }
}

#[test]
fn the_editors_watch_ends_with_it_and_the_games_own_do_not() {
    let mut host = Host::start();
    let [bo, cy] = [2, 3].map(|id| host.world.spawn(Id(id)).finish().unwrap());
    host.world.watch(bo).unwrap();
    let mut editor = host.attach();
    for who in [ANN, bo.id(), cy.id()] {
        host.look(&mut editor, who, None).unwrap();
    }
    assert_eq!([host.ann, bo, cy].map(|who| host.is_watched(who)), [false, true, true]);
    host.world.watch(cy).unwrap();
    host.look(&mut editor, ANN, None).unwrap();
    host.edit(&mut editor, &program(0.5)).unwrap();
    assert!(host.is_watched(host.ann));
    drop(editor);
    eventually(|| (!host.serve()).then_some(()));
    assert_eq!([host.ann, bo, cy].map(|who| host.is_watched(who)), [false, true, true]);
}

#[test]
fn a_large_crowd_is_searched_in_parts() {
    let mut host = Host::start();
    (10..20_009).for_each(|id| _ = host.world.spawn(Id(id)).finish().unwrap());
    host.world.set_name(host.world.handle(Id(20_000)).unwrap(), "Joanna").unwrap();
    let mut editor = host.attach();
    let mut search = |text, most_pages| {
        let (mut names, mut next, mut pages) = (Vec::new(), Some(0), 0);
        while let Some(from) = next.filter(|_| pages < most_pages) {
            editor.search(text, from);
            let Ok(Reply::Page(page)) = host.reply(&mut editor) else { panic!("no page") };
            names.extend(page.found.into_iter().map(|subject| subject.name));
            assert_eq!(page.characters, 20_000);
            (next, pages) = (page.next, pages + 1);
        }
        (names, pages)
    };
    assert_eq!(search("aNN", 9), (vec!["Ann".into(), "Joanna".into()], 3));
    assert_eq!(search("#15000", 9).0, ["#15000"]);
    let (all, _) = search("", 2);
    assert_eq!((all.len(), &*all[99]), (100, "#108"));
    editor.pull();
    assert!(matches!(host.reply(&mut editor), Ok(Reply::Recording(Err(why))) if why.contains("record_recent")));
}

#[test]
fn a_long_drag_keeps_the_recording_small_and_its_long_takes() {
    let mut host = Host::start();
    let mut editor = host.attach();
    host.world.step_by(50);
    for nudge in 0..40 {
        host.edit(&mut editor, &program(f64::from(nudge) / 64.0)).unwrap();
        host.world.step_by(if nudge == 20 { 30 } else { 1 });
    }
    editor.pull();
    let Ok(Reply::Recording(Ok(bytes))) = host.reply(&mut editor) else { panic!("no recording") };
    let recording = Recording::from_bytes(&bytes).unwrap();
    let take = |take: &affectgraph::lab::Scene| (take.program().graph().edge(0).unwrap().edge.weight, take.last_step());
    let takes: Vec<_> = recording.takes().iter().map(take).collect();
    assert_eq!((takes.len(), takes[0], takes[1], takes[8]), (9, (0.25, 50), (20.0 / 64.0, 30), (39.0 / 64.0, 1)));
}

#[test]
fn a_recording_of_several_pieces_arrives_whole() {
    let mut host = Host::start();
    let mut editor = host.attach();
    let dark = host.world.program().node("Dark").unwrap();
    (0..500_000).for_each(|count| host.world.set(host.ann, dark, count as f32 / 1e6).unwrap());
    editor.pull();
    let Ok(Reply::Recording(Ok(bytes))) = host.reply(&mut editor) else { panic!("no recording") };
    assert!(bytes.len() > 3 << 20 && Some(bytes) == host.world.recent_recording());
}

#[test]
fn the_editor_asks_why_toward_a_subject() {
    let text = r#"Graph(format: 1, nodes: {"Bite": Stimulus(), "Hate": Sentiment(decay: Never), "Spite": Formula(is: "2 * Hate[it]")},
        edges: [Push(from: "Bite", to: "Hate", weight: 0.25)])"#;
    let mut host = Host::start();
    host.world.reload(Program::read(&Source::new("test.ron", text)).unwrap()).unwrap();
    let mut editor = host.attach();
    host.look(&mut editor, ANN, None);
    editor.fire(RemoteEvent::new("Bite", ANN).actor(WOLF));
    editor.look_toward(ANN, None, Some("Spite"), Some(WOLF), &[]);
    let Ok(Reply::Character(Some(character))) = host.reply(&mut editor) else { panic!() };
    let (subject, value) = character.toward.as_ref().unwrap();
    assert_eq!((&*subject.name, *value, character.value("Spite")), ("Wolf", 0.5, Some(0.0)));
    assert_eq!((&*character.causes[0].label, character.causes[0].amount), ("Bite from Wolf at 0:00", 0.5));
}
