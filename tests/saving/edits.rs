//! Random edits, which need not leave a document that compiles.

use crate::mess::Dice;
use affectgraph::{graph::*, lab::*};

fn number(dice: &mut Dice) -> f64 {
    dice.pick(&[0.0, 1.0, -1.0, 0.1, 10.0, 300.0, 0.1 + 0.2, 1e-9, -4e20, f64::MAX, 5e-324])
}

fn name(dice: &mut Dice) -> String {
    dice.pick(&["Fear", "Dark", "Trust", "Ann", "Rex", "Outer mood", "None", "rows", "not", "2 \"é\" \\", "Ω"]).into()
}

fn text(dice: &mut Dice) -> String {
    dice.pick(&["", "Fear + 1", "two\nlines", "a\r\nb\t\0", "// no comment", "\"#", "C:\\dogs", "🐕"]).into()
}

fn point(dice: &mut Dice) -> Point {
    Point::new(dice.pick(&[0.0, 0.1, -1e6, 33.333]), dice.below(3) as f32)
}

fn maybe<T>(dice: &mut Dice, make: impl FnOnce(&mut Dice) -> T) -> Option<T> {
    (dice.below(2) == 0).then(|| make(dice))
}

fn edit_list<T>(list: &mut Vec<T>, dice: &mut Dice, make: impl FnOnce(&mut Dice) -> T) {
    let (length, at) = (list.len(), dice.below(list.len()));
    match dice.below(6) {
        0 if length > 0 => drop(list.remove(at)),
        1 if length > 0 => list.swap(at, dice.below(length)),
        2 if length > 0 => list[at] = make(dice),
        3 => list.truncate(at),
        _ => list.insert(dice.below(length + 1), make(dice)),
    }
}

fn edit_table<T: Clone>(table: &mut Table<T>, dice: &mut Dice, make: impl FnOnce(&mut Dice) -> T) {
    let mut entries: Vec<_> = table.iter().map(|(name, value)| (name.to_owned(), value.clone())).collect();
    edit_list(&mut entries, dice, |dice| (name(dice), make(dice)));
    *table = entries.into_iter().collect();
}

fn edit_profile(profile: &mut Profile, dice: &mut Dice) {
    match dice.below(3) {
        0 => edit_table(&mut profile.values, dice, number),
        1 => edit_table(&mut profile.sentiments, dice, |dice| [(name(dice), number(dice))].into_iter().collect()),
        _ => edit_list(&mut profile.tags, dice, name),
    }
}

fn style(dice: &mut Dice) -> StateStyle {
    let mut style = StateStyle::default();
    style.color = maybe(dice, |_| [1, 2, 255]);
    style
}

fn edit_label(label: &mut Label, dice: &mut Dice) {
    match dice.below(5) {
        0 => label.by = dice.pick(&Rule::one_of_each()),
        1 => (label.hysteresis, label.dwell) = (number(dice), number(dice)),
        2 => edit_table(&mut label.states, dice, style),
        _ => {}
    }
    match &mut label.by {
        Rule::Grid(grid) => edit_list(&mut grid.rows, dice, |dice| vec![name(dice); dice.below(3)]),
        Rule::Bands(bands) => edit_table(&mut bands.from, dice, number),
        Rule::Nearest(nearest) => edit_table(&mut nearest.points, dice, |dice| vec![number(dice); 2]),
        Rule::Signs(signs) => edit_table(&mut signs.names, dice, name),
        Rule::Strongest(strongest) => edit_table(&mut strongest.of, dice, |_| Contender::default()),
        _ => unreachable!("a rule with no edits"),
    }
}

fn merge(dice: &mut Dice) -> Merge {
    maybe(dice, text).map_or_else(|| dice.pick(&Merge::one_of_each()), Merge::Formula)
}

fn edit_fuzzy(fuzzy: &mut Fuzzy, dice: &mut Dice) {
    let set = |dice: &mut Dice| FuzzySet([number(dice), 0.5, dice.pick(&[0.5, 0.75]), 1.0]);
    match dice.below(4) {
        0 => edit_table(&mut fuzzy.inputs, dice, |dice| [(name(dice), set(dice))].into_iter().collect()),
        1 => edit_table(&mut fuzzy.sets, dice, set),
        2 => fuzzy.by = dice.pick(Defuzzify::ALL),
        _ => edit_list(&mut fuzzy.rules, dice, |dice| {
            let mut rule = FuzzyRule::default();
            (rule.when, rule.then) = ([(name(dice), name(dice))].into_iter().collect(), name(dice));
            rule
        }),
    }
}

fn edit_choice(choice: &mut Choice, dice: &mut Dice) {
    match dice.below(6) {
        0 => (choice.otherwise, choice.every) = (name(dice), number(dice)),
        1 => (choice.commitment, choice.randomness) = (number(dice), number(dice)),
        2 => edit_list(&mut choice.yields_to, dice, name),
        3 => edit_table(&mut choice.states, dice, style),
        _ => edit_table(&mut choice.options, dice, |dice| ChoiceOption::new(text(dice))),
    }
    for (_, option) in choice.options.iter_mut() {
        match dice.below(4) {
            0 => {
                option.among = dice.pick(&Among::one_of_each());
                option.among.node_mut().into_iter().for_each(|node| *node = name(dice));
            }
            1 => {
                (option.perform, option.witnessed, option.exclusive) =
                    (maybe(dice, name), dice.below(2) == 0, dice.below(2) == 0)
            }
            2 => {
                (option.lasts, option.cooldown, option.max_in_a_row) =
                    (number(dice), number(dice), dice.below(3) as u32)
            }
            _ => {}
        }
    }
}

fn edit_node(node: &mut Node, dice: &mut Dice) {
    let range = dice.pick(&[Range::UNIT, Range::new(-1.0, 1.0), Range::new(5.0, -5.0)]);
    let decay = dice.pick(&[Decay::Never, Decay::HalfLife(10.0), Decay::HalfLife(-2.0), Decay::Linear(0.5)]);
    match &mut node.body {
        _ if dice.below(5) == 0 => edit_table(&mut node.meta, dice, text),
        Body::Trait(level) | Body::Signal(level) => (level.value, level.range) = (number(dice), range),
        Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) if dice.below(3) == 0 => {
            (body.hold, body.pace, body.merge) = (number(dice), maybe(dice, name), merge(dice));
        }
        Body::Emotion(body) | Body::Mood(body) | Body::Drive(body) => (body.range, body.decay) = (range, decay),
        Body::Sentiment(body) if dice.below(2) == 0 => {
            (body.per, body.capacity) = (dice.pick(Per::ALL), dice.pick(&[0, 12, u32::MAX]))
        }
        Body::Sentiment(body) => (body.range, body.decay, body.over) = (range, decay, dice.pick(Over::ALL)),
        Body::Memory(body) => {
            (body.total, body.fade, body.stack) = (dice.pick(Total::ALL), number(dice), dice.below(3) as u32)
        }
        Body::Fuzzy(fuzzy) => edit_fuzzy(fuzzy, dice),
        Body::Stimulus(body) if dice.below(2) == 0 => {
            let kinds = [Detail::Subject, Detail::Subjects, Detail::Number(None), Detail::Number(Some(0.5))];
            edit_table(&mut body.details, dice, |dice| dice.pick(&kinds));
        }
        Body::Stimulus(body) => edit_list(&mut body.requires, dice, |dice| Condition::new(text(dice), text(dice))),
        Body::Formula(body) => (body.is, body.range) = (text(dice), maybe(dice, |_| range)),
        Body::Label(label) => edit_label(label, dice),
        Body::Choice(choice) => edit_choice(choice, dice),
        _ => unreachable!("a kind of node with no edits"),
    }
}

fn edit_edge(edge: &mut Edge, dice: &mut Dice) {
    let curves = [Curve::Power(2.0), Curve::Threshold(0.5), Curve::SCurve(0.0, 1.0), Curve::Points(vec![(0.0, 0.0)])];
    match dice.below(6) {
        5 => (edge.about, edge.merge) = (maybe(dice, name), maybe(dice, merge)),
        0 => edge.kind = dice.pick(EdgeKind::ALL),
        1 => edge.on = maybe(dice, |dice| dice.pick(Role::ALL)),
        2 => edge.curve = maybe(dice, |dice| dice.pick(&curves)),
        3 => edge.above = maybe(dice, number),
        _ => edge.weight = number(dice),
    }
}

pub fn edit_graph(graph: &mut Graph, dice: &mut Dice) {
    let node = graph.node_at(dice.below(graph.nodes().len())).map_or(String::new(), |(name, _)| name.to_owned());
    let edge = dice.below(graph.edges().len());
    match dice.below(18) {
        0 => drop(graph.add_node(&name(dice), Node::new(dice.pick(NodeKind::ALL)))),
        1 => drop(graph.remove_node(&node)),
        2 => drop(graph.rename_node(&node, &name(dice))),
        3 => graph.node_mut(&node).into_iter().for_each(|node| *node = Node::new(dice.pick(NodeKind::ALL))),
        4 => drop(graph.add_edge(&name(dice), &node, Edge::new(dice.pick(EdgeKind::ALL), number(dice)))),
        5 => graph.retain_edges(|_| dice.below(2) == 0),
        6 | 7 => graph.edge_mut(edge).into_iter().for_each(|edge| edit_edge(edge, dice)),
        8 => (graph.name, graph.description) = (text(dice), text(dice)),
        9 => edit_table(&mut graph.archetypes, dice, |_| Archetype::default()),
        10 => graph.archetypes.iter_mut().for_each(|(_, archetype)| edit_profile(&mut archetype.profile, dice)),
        11 => edit_table(&mut graph.layout.nodes, dice, point),
        12 => edit_table(&mut graph.layout.frames, dice, |dice| {
            let mut frame = Frame::default();
            (frame.nodes, frame.collapsed, frame.at) = (vec![name(dice)], dice.below(2) == 0, point(dice));
            frame
        }),
        13 => edit_list(&mut graph.layout.notes, dice, |dice| {
            let mut note = Note::default();
            (note.at, note.text) = (point(dice), text(dice));
            note
        }),
        14 => graph.layout = Layout::default(),
        // A blank Choice would seldom be edited often enough to fill it.
        15 if dice.below(2) == 0 => graph.node_mut(&node).into_iter().for_each(|node| {
            if node.choice().is_none() {
                *node = Node::new(NodeKind::Choice);
            }
            (0..4).for_each(|_| edit_node(node, dice));
        }),
        _ => graph.node_mut(&node).into_iter().for_each(|node| edit_node(node, dice)),
    }
}

fn action(dice: &mut Dice) -> Action {
    let (mut event, mut expect) = (EventEntry::default(), Expect::default());
    (event.actor, event.intensity, event.witnesses) =
        (maybe(dice, name), number(dice), vec![name(dice); dice.below(3)]);
    edit_table(&mut event.details, dice, |dice| {
        maybe(dice, number).map_or_else(|| Given::Subjects(vec![name(dice); dice.below(3)]), Given::Number)
    });
    (expect.who, expect.until) = ("Ann".into(), maybe(dice, number));
    expect.claim = dice.pick(&[Claim::Between(1.0, 0.0), Claim::Is("Calm".into()), Claim::Allowed(false)]);
    dice.pick(&[
        Action::Event(event),
        Action::Expect(expect),
        Action::Set(Set::default()),
        Action::Near(Near::default()),
    ])
}

pub fn edit_scenario(scenario: &mut Scenario, dice: &mut Dice) {
    match dice.below(9) {
        0 => {
            (scenario.tick, scenario.duration, scenario.seed) = (number(dice), number(dice), dice.pick(&[0, u32::MAX]))
        }
        1 => edit_table(&mut scenario.cast, dice, |_| CastMember::default()),
        2 => edit_table(&mut scenario.things, dice, |_| Thing::default()),
        3 => scenario.cast.iter_mut().for_each(|(_, member)| edit_profile(&mut member.profile, dice)),
        4 => drop(scenario.rename_subject(dice.pick(&["Ann", "Rex"]), &name(dice))),
        5 => scenario.rename_node("Fear", &name(dice)),
        _ => edit_list(&mut scenario.timeline, dice, |dice| Entry::new(dice.pick(&[0.0, 4.0]), action(dice))),
    }
}

#[test]
fn a_file_with_no_name_gets_one_when_it_loses_the_field_that_told_its_kind() {
    let printed = crate::source("// Printed.\n(format: 1, characters: {\"Ann\": ()}, things: {\"Ring\": ()})\n");
    let mut cast = affectgraph::Cast::read(&printed).unwrap();
    cast.characters.remove("Ann");
    assert_eq!(cast.write_over(&printed).text(), "// Printed.\nCast(format: 1, things: {\"Ring\": ()})\n");

    let printed = crate::source(r#"(format: 1, graph: "mind.ron", duration: 1, cast: {"Ann": ()})"#);
    let mut scenario = affectgraph::lab::Scenario::read(&printed).unwrap();
    scenario.cast.remove("Ann");
    assert_eq!(affectgraph::lab::Scenario::read(&scenario.write_over(&printed)), Ok(scenario));
}
