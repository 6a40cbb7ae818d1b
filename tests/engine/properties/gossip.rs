//! Adds gossip to a [social play](super::social): a Memory of deeds, and a Choice that recalls and retells them.

use super::{
    social::{ABOUT, EVENT, STANCES, join, terms},
    variation::{Dice, attempt, is_of_event},
};
use affectgraph::graph::{Among, Body, ChoiceOption, Edge, EdgeKind, Graph, Merge, Picking, Role};

/// `Tellings` lets a difference in who hears what show as one in a value, even where no record is left.
const NODES: &str = r#"
    "Deeds": Memory(range: (-1, 1)), "Belief": Formula(range: (-1, 1)), "Tellings": Drive(range: (0, 100)),
    "Hearing": Formula(is: "heard * (1 + 0 * (Slander + Pardon + Meet + Panic + Gift + Raid + Jeer + N2))"),
    "Talk": Choice(options: {"Wait": (score: "0.07")}, commitment: 0.05)"#;

const HEARSAY: &str = "heard; has(teller); Trust[teller]; Regard[teller]; Deeds[teller]; near(teller); teller.Joy; \
    teller.Opinion; teller.Liking[actor]; same(teller, player); tagged(teller, 'a'); (Stance[teller] is 'Foe')";
const RECORD: &str = "record.amount; record.amount; (1 / (1 + record.age)); (record is 'Slander'); (record is not 'Gift'); \
    table(record, 'N2': 0.5, 'Meet': -0.4, else: 0.2); Opinion[record.actor]; Kindly[record.target]; Deeds[record.subject]; \
    Trust[record.teller]; has(record.teller); am(record.target); tagged(record.actor, 'a'); present(record.subject); \
    record.actor.Joy; record.target.Liking[record.actor]; random()";
const LISTENER: &str =
    "same(it, record.actor); same(it, record.subject); it.Opinion[record.actor]; it.Deeds[record.subject]";

pub fn add_gossip(graph: &mut Graph, dice: &mut Dice) {
    for (name, node) in crate::graph(NODES, "").nodes() {
        let mut node = node.clone();
        if name != "Tellings" {
            dice.vary_fields(&mut node.body, &[]);
        }
        match &mut node.body {
            Body::Memory(it) => {
                it.hold = if dice.chance(0.5) { it.hold.max(2.37) } else { it.hold };
                it.pace = dice.chance(0.3).then(|| dice.one_of(&["Calm", "Pool", "Wave"]).to_owned());
                // The reference would be slow to score hundreds of records.
                it.stack =
                    if it.pace.is_some() || it.hold + it.fade > 1.0 { dice.one_of(&[1, 2, 3]) } else { it.stack };
            }
            Body::Formula(it) if name == "Belief" => {
                let [heard, seen] = [HEARSAY, EVENT].map(|group| dice.formula(&terms(&[group]), 1));
                it.is =
                    format!("(Slander + Meet + Gift + Raid + N2) * if(heard, 0.3 + 0.4 * {heard}, 0.5 + 0.3 * {seen})");
            }
            Body::Choice(it) => {
                it.by = dice.one_of(&[Picking::Best, Picking::Best, Picking::Lottery(3)]);
                (0..3).for_each(|index| _ = it.options.insert(format!("O{index}"), option(index, dice)));
            }
            _ => {}
        }
        graph.add_node(name, node).unwrap();
    }
    graph.add_edge("Hearing", "Tellings", Edge::new(EdgeKind::Push, 0.25));
    join(graph, dice, "Belief", "Deeds", Edge::new(EdgeKind::Push, 1.0));
    for _ in 0..6 {
        let from = dice.one_of(&["Belief", "Belief", "Belief", "Slander", "Gift", "Panic", "Harm"]);
        let to = dice.one_of(&["Deeds", "Deeds", "Deeds", "Slights", "Opinion", "Trust", "Joy", "Pool"]);
        let mut edge = Edge::new(EdgeKind::Push, 1.0);
        edge.on = dice.one_of(&[None, None, Some(Role::Witness)]);
        edge.about = dice.one_of(&[None, None, Some("teller"), Some("target"), Some("items")]).map(str::to_owned);
        edge.only = dice.chance(0.4).then(|| dice.truth(&terms(&[HEARSAY]), 1));
        join(graph, dice, from, to, edge);
    }
    let mut pardon = Edge::new(EdgeKind::Push, 1.0);
    pardon.merge = Some(Merge::Scale);
    for (from, to, edge) in [
        ("Pardon", "Deeds", pardon),
        ("Fear", "Deeds", Edge::new(EdgeKind::Relay, 1.0)),
        ("Deeds", "Opinion", Edge::new(EdgeKind::Rest, 1.0)),
    ] {
        if dice.chance(0.5) && (edge.kind != EdgeKind::Relay || !is_ever_set(graph, from)) {
            join(graph, dice, from, to, edge);
        }
    }
    // Which steady records are equal, and so are recalled as one, would turn on rounding.
    let is_steady =
        graph.edges_into("Slights").iter().any(|it| it.edge.kind == EdgeKind::Push && !is_of_event(graph, it.from));
    let is_short = matches!(&graph.node("Slights").unwrap().body, Body::Memory(it) if it.stack > 0);
    if is_short && !is_steady {
        attempt(graph, |graph| {
            let Body::Choice(talk) = &mut graph.node_mut("Talk").unwrap().body else { unreachable!() };
            talk.options.get_mut("O1").unwrap().recall = Some("Slights".into());
        });
    }
}

/// Whether a value that is set to what it is leaves a record would turn on rounding.
fn is_ever_set(graph: &Graph, name: &str) -> bool {
    graph.edges_into(name).iter().any(|link| link.edge.merge == Some(Merge::Set))
}

/// The first option retells, the second may, and the third only recalls.
fn option(index: usize, dice: &mut Dice) -> ChoiceOption {
    let pools = [Among::Near, Among::Near, Among::Known("Deeds".into()), Among::Remembered("Opinion".into())];
    let among = match index {
        0 => Among::Near,
        2 if dice.chance(0.5) => Among::Nobody,
        _ => dice.one_of(&pools),
    };
    let asked = match among {
        Among::Nobody => terms(&[RECORD]),
        _ => terms(&[RECORD, RECORD, RECORD, LISTENER, LISTENER, ABOUT, STANCES]),
    };
    let retell = index == 0 || index == 1 && dice.chance(0.5);
    let base = dice.between(0.1, 0.3) + if retell { 0.3 } else { 0.0 };
    let mut option = ChoiceOption::new(format!("{base:.6} + 0.3 * {}", dice.formula(&asked, 2)));
    if dice.chance(if retell { 0.15 } else { 0.5 }) {
        option.perform = Some("Slander".into());
        option.with.insert("rival", format!("record.{}", dice.one_of(&["actor", "target", "subject", "teller"])));
        option.with.insert("spite", dice.formula(&asked, 1));
    }
    (option.lasts, option.cooldown) = (dice.one_of(&[0.0, 0.0, 0.3]), dice.one_of(&[0.0, 0.0, 0.0, 0.3]));
    option.max_in_a_row = dice.one_of(&[0, 0, 0, 2]);
    option.exclusive = among != Among::Nobody && dice.chance(0.15);
    (option.among, option.recall, option.retell) = (among, Some("Deeds".into()), retell);
    option
}
