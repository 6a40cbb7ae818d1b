//! Adds feelings about someone to a [varied play](super::variation): Formulas about someone, other minds, opinions on
//! wires, forgiveness, triggers, a Choice that plots, [gossip](super::gossip), and a game's [calls](crate::calls).

use super::{
    gossip::add_gossip,
    variation::{Dice, attempt, is_of_event, varied_play},
};
use crate::{
    calls::{Call, NAMED, call},
    plays::{Move, Play},
    random::{Action, CHARACTERS, TAGS},
};
use affectgraph::graph::{
    Among, Body, ChoiceOption, Condition, Edge, EdgeKind, FormulaOver, FormulaTotal, Graph, Link, Merge, NodeKind,
    Over, Picking, Role,
};
use proptest::{collection::vec, prelude::*, sample::Index};

pub fn social_play() -> impl Strategy<Value = Play> {
    (varied_play(), vec((any::<Index>(), call()), 30..45)).prop_map(|(mut play, calls)| {
        let mut dice = Dice::new(play.seed.rotate_left(17));
        socialise(&mut play.graph, &mut dice);
        play.moves.truncate(30);
        play.moves.push(Move::Act(Action::Wait(20)));
        for next in &mut play.moves {
            if let Move::Act(Action::Wait(ticks)) = next {
                *ticks = 20.min(*ticks);
            }
        }
        for (index, call) in calls {
            let index = index.index(play.moves.len());
            let ticks = dice.one_of(&[0, 1, 1, 2]);
            play.moves.splice(index..index, [Move::Call(call), Move::Act(Action::Wait(ticks))]);
        }
        for who in (0..CHARACTERS).chain(0..CHARACTERS) {
            let subject = dice.one_of(&[who + 1, who + 2, who + 3]) % dice.one_of(&[CHARACTERS, TAGS.len()]);
            play.moves.insert(0, Move::Act(Action::Near { who, subject, nearness: dice.between(0.2, 1.0) as f32 }));
        }
        play.moves.insert(0, Move::Call(Call::Bind { name: "player", subject: Some(dice.one_of(&[0, 1, 2])) }));
        // The guest comes and goes, so that its tags are known from the start.
        play.moves.splice(0..0, [0, 0].map(|host| Move::Call(Call::Visit { host })));
        add_gossip(&mut play.graph, &mut dice);
        play
    })
}

/// Each formula, and most other fields, are drawn afterwards.
const NODES: &str = r#"
    "Slights": Memory(range: (-1, 1)),
    "Regard": Formula(range: (-1, 1)), "Kindly": Formula(range: (-1, 1)), "Mirror": Formula(range: (-1, 1)),
    "Opinion": Sentiment(range: (-1, 1)), "Trust": Sentiment(range: (-0.5, 1)),
    "Stance": Label(by: Bands(of: "Opinion", from: {"Foe": -1, "Civil": -0.07, "Friend": 0.11})),
    "Bond": Label(by: Nearest(of: ["Regard", "Slights", "Pool"], points: {"Warm": [0.3, 0, 0.5], "Sore": [0, 0.2, 0.4]})),
    "Wary": Fuzzy(inputs: {"Trust": {"Low": (-1, -0.6, 0.4), "High": (-0.1, 1.1, 2)}}, sets: {"No": (0, 0, 0.6), "Yes": (0.4, 1, 1)},
        rules: [(when: {"Trust": "Low"}, then: "Yes"), (when: {"Trust": "High"}, then: "No")]),
    "Hearsay": Formula(range: (-1, 1)), "Approval": Formula(range: (-1, 1)),
    "Slander": Stimulus(details: {"rival": Subject, "spite": Number, "items": Subjects}), "Pardon": Stimulus(),
    "Meet": Stimulus(), "Panic": Stimulus(), "Starts": Drive(range: (0, 100)),
    "Tally": Formula(range: (-1, 1), over: Listed("items")), "Doubt": Formula(range: (-1, 1)), "Verdict": Formula(range: (-1, 1)),
    "Plot": Choice(options: {"Wait": (score: "0.07")}, commitment: 0.05)"#;

// The terms of formulas, in groups that are written apart by semicolons.
const OWN: &str = "Joy; Pool; Liking; Taste; Thoughts; Slights; Liking[all]; Taste[player]; Liking[foe]; Slights[player]; \
    Taste[C0]; Liking[self]; near(player); tagged(self, 'c'); present(foe); same(player, C1)";
pub const ABOUT: &str = "Liking[it]; Taste; Thoughts[it]; Slights[it]; near(it); tagged(it, 'a'); tagged(it, 'c'); \
    same(it, player); present(it); C0[it]; (Face[it] is 'High')";
const MINDS: &str = "it.Joy; it.Pool; it.Liking; it.Taste[player]; it.Kindly; it.Regard[all]; it.Regard; it.Slights[self]; \
    it.Thoughts; (it.Band is 'Low'); it.C0[self]; player.Fear; player.Liking[it]; C1.Pool; (player.Bond[it] is 'Warm')";
const OPINIONS: &str = "Opinion; Trust; Regard; Kindly; Wary; Mirror[all]; Opinion[player]; Kindly[foe]; Regard[C0]; \
    Kindly[all]; (Stance is 'Foe'); (Stance[player] is not 'Civil'); Opinion[Plot]";
pub const STANCES: &str =
    "Mirror; Opinion[it]; Kindly[it]; (Stance[it] is 'Friend'); table(Bond[it], 'Warm': 0.6, else: -0.3)";
const GOSSIP: &str =
    "it.Opinion; it.Trust[player]; it.Mirror[all]; (it.Stance is 'Friend'); (player.Stance[it] is 'Foe')";
pub const EVENT: &str = "am(target); am(player); Opinion[actor]; Regard[target]; same(actor, foe); tagged(actor, 'b'); \
    present(actor); actor.Trust; target.Kindly; actor.Opinion[it]; other.Liking[self]; (Stance[other] is 'Foe')";
const DETAILS: &str =
    "event.spite; Trust[rival]; tagged(rival, 'a'); same(rival, target); near(rival); target.Kindly[rival]";

pub fn terms(groups: &[&str]) -> Vec<String> {
    groups.iter().flat_map(|group| group.split("; ")).map(str::to_owned).collect()
}

fn socialise(graph: &mut Graph, dice: &mut Dice) {
    graph.named = NAMED.map(str::to_owned).to_vec();
    for (name, node) in crate::graph(NODES, "").nodes() {
        let mut node = node.clone();
        if name != "Starts" {
            dice.vary_fields(&mut node.body, &[]);
        }
        fill(name, &mut node.body, dice);
        graph.add_node(name, node).unwrap();
    }
    // These let a difference in what fires show as one in a value.
    for (trigger, weight) in [("Meet", 0.25), ("Panic", 0.375)] {
        graph.add_edge(trigger, "Starts", Edge::new(EdgeKind::Push, weight));
    }
    for (sources, to) in [
        ("Slights Regard Mirror Kindly Taste Pool Trust", "Opinion"),
        ("Slights Thoughts Liking", "Trust"),
        ("Slights Taste", "Regard"),
        ("Thoughts Liking Regard", "Kindly"),
        ("Opinion Hearsay Joy", "Approval"),
        ("Doubt Tally Slights Kindly", "Verdict"),
    ] {
        for from in sources.split(' ') {
            if dice.chance(0.45) {
                join(graph, dice, from, to, Edge::new(EdgeKind::Rest, 1.0));
            }
        }
    }
    for to in ["Slights", "Slights", "Opinion", "Trust"] {
        let from = dice.one_of(&["Slander", "Gift", "N2", "Meet", "Doubt"]);
        join(graph, dice, from, to, Edge::new(EdgeKind::Push, 1.0));
    }
    (0..14).for_each(|_| add_event_edge(graph, dice));
    for _ in 0..7 {
        let kind = dice.one_of(&[EdgeKind::Push, EdgeKind::Push, EdgeKind::Gain, EdgeKind::Rest]);
        let from = dice.one_of(&["Regard", "Regard", "Mirror", "Mirror", "Hearsay", "Kindly", "Approval", "Opinion"]);
        let to = dice.one_of(&["Opinion", "Opinion", "Trust", "Taste", "Slights", "Joy", "Fear", "Spirits"]);
        join(graph, dice, from, to, Edge::new(kind, 1.0));
    }
    for index in 0..graph.edges().count() {
        let edge = graph.edge_mut(index).unwrap();
        if matches!(edge.kind, EdgeKind::Relay | EdgeKind::Imprint) && dice.chance(0.4) {
            edge.only = Some(only(dice));
        }
    }
    for name in ["Opinion", "Trust", "Liking", "Slights", "Thoughts", "Lately"] {
        let pace = dice.chance(0.4).then(|| dice.one_of(&["Calm", "Pool", "Wave", "Starts"]).to_owned());
        attempt(graph, |graph| match &mut graph.node_mut(name).unwrap().body {
            Body::Sentiment(it) => it.pace = pace,
            Body::Memory(it) => it.pace = pace,
            _ => unreachable!(),
        });
    }
}

fn fill(name: &str, body: &mut Body, dice: &mut Dice) {
    let knower = dice.one_of(&["Slights", "Thoughts", "Trust", "Opinion"]).to_owned();
    let pools = [Among::Near, Among::Near, Among::Known(knower.clone()), Among::Remembered(knower.clone())];
    match body {
        Body::Formula(it) => {
            let (factor, groups): (_, &[&str]) = match name {
                "Regard" => ("(1 - 0.3 * same(it, foe))", &[OWN, ABOUT, ABOUT]),
                "Kindly" => ("0.7", &[OWN, "Liking; Taste; Regard; Regard; Regard[all]; Regard[player]"]),
                "Mirror" => ("(1 - 0.3 * near(it))", &[MINDS]),
                "Hearsay" => ("0.7", &[GOSSIP, GOSSIP, STANCES]),
                "Approval" => ("0.7", &[OPINIONS, "player.Joy; Hearsay"]),
                "Tally" => ("0.5", &[ABOUT, STANCES, "Delight; Taste[items]; it.Joy; Opinion; Kindly"]),
                "Doubt" => ("(Slander + Meet + Pardon)", &[EVENT, DETAILS, OPINIONS, STANCES, "random(); random()"]),
                _ => ("(Slander + Panic + N2)", &[EVENT, STANCES, OPINIONS, "Doubt; Tally; random()"]),
            };
            it.is = format!("{factor} * (0.1 + {})", dice.formula(&terms(groups), 2));
            if ["Regard", "Mirror", "Hearsay"].contains(&name) {
                // The first two feed the Sentiments, so they cannot go over those.
                let knower = if name == "Hearsay" { knower } else { dice.one_of(&["Slights", "Thoughts"]).into() };
                let overs = [FormulaOver::Near, FormulaOver::Known(knower.clone()), FormulaOver::Remembered(knower)];
                it.over = (name == "Hearsay" || dice.chance(0.7)).then(|| dice.one_of(&overs));
            }
            if ["Regard", "Mirror", "Hearsay", "Tally"].contains(&name) {
                it.total = dice.chance(0.8).then(|| dice.one_of(FormulaTotal::ALL));
            }
        }
        Body::Sentiment(it) => {
            (it.over, it.capacity) = (dice.one_of(Over::ALL), dice.one_of(&[0, 0, 0, 2]));
            if dice.chance(0.1) {
                it.merge = dice.one_of(&[Merge::Set, Merge::Scale]);
            }
        }
        Body::Stimulus(it) => {
            let asked = match name {
                "Slander" => terms(&[DETAILS, DETAILS, OPINIONS, STANCES, "it.Trust; player.Joy; present(target)"]),
                _ => terms(&[OPINIONS, STANCES, "target.Kindly; tagged(actor, 'a')"]),
            };
            if name == "Slander" || dice.chance(0.3) {
                it.requires.push(Condition::new(format!("{} < 0.37", dice.formula(&asked, 1)), ""));
            }
            if name == "Meet" {
                it.requires.push(Condition::new("not (tagged(actor, 'a') and tagged(actor, 'b'))", ""));
                it.when = Some(dice.truth(&terms(&[ABOUT, ABOUT, STANCES, MINDS]), 2));
                it.among = if dice.chance(0.15) { Among::Picked("C0".into()) } else { dice.one_of(&pools) };
            } else if name == "Panic" {
                it.when = Some(dice.truth(&terms(&[OWN, OPINIONS, "player.Joy; Hearsay"]), 2));
            }
        }
        Body::Choice(it) => {
            it.by = dice.one_of(&[Picking::Best, Picking::Lottery(2), Picking::Lottery(3), Picking::Lottery(9)]);
            for index in 0..3 {
                let (among, asked) = match index {
                    0 => (Among::Nobody, terms(&[OWN, OPINIONS, "Hearsay; player.Opinion; random()"])),
                    _ => (
                        dice.one_of(&pools),
                        terms(&[OPINIONS, STANCES, ABOUT, GOSSIP, "target.Kindly; random(); random()"]),
                    ),
                };
                let mut option =
                    ChoiceOption::new(format!("{:.3} + 0.3 * {}", dice.between(0.1, 0.3), dice.formula(&asked, 2)));
                option.perform =
                    dice.one_of(&[None, Some("Pardon"), Some("Slander"), Some("Slander")]).map(str::to_owned);
                if option.perform.as_deref() == Some("Slander") {
                    let subjects = ["player", "foe", "C0", "self", if index == 0 { "C1" } else { "it" }];
                    option.with.insert("rival", dice.one_of(&subjects).to_owned());
                    option.with.insert("spite", dice.formula(&asked, 1));
                    if dice.chance(0.3) {
                        option.with.insert("items", dice.one_of(&subjects).to_owned());
                    }
                }
                (option.lasts, option.cooldown) = (dice.one_of(&[0.0, 0.3, 2.0]), dice.one_of(&[0.0, 0.0, 0.3]));
                option.witnessed = option.perform.is_some() && dice.chance(0.3);
                (option.among, option.exclusive) = (among, index > 0 && dice.chance(0.2));
                it.options.insert(format!("O{index}"), option);
            }
        }
        _ => {}
    }
}

fn only(dice: &mut Dice) -> String {
    dice.truth(&terms(&[EVENT, OPINIONS, ABOUT, "random(); random(); Doubt; Pardon"]), 1)
}

fn add_event_edge(graph: &mut Graph, dice: &mut Dice) {
    let from = dice.one_of(&["Slander", "Pardon", "Pardon", "Meet", "Panic", "Gift", "Doubt", "Verdict", "Tally"]);
    let is_about = dice.chance(0.7);
    let to = dice.one_of(match is_about {
        true => &["Opinion", "Opinion", "Trust", "Liking", "Taste", "Slights", "Slights", "Thoughts"][..],
        false => &["Joy", "Joy", "Fear", "Fear", "Pool", "Calm"],
    });
    let mut edge = Edge::new(EdgeKind::Push, 1.0);
    edge.on = dice.one_of(&[None, None, None, None, Some(Role::Actor), Some(Role::Witness)]);
    edge.merge = dice.one_of(&[None, Some(Merge::Set), Some(Merge::Scale), Some(Merge::Scale)]);
    let subjects = ["all", "all", "all", "it", "player", "C0", "rival", "items"];
    edge.about = (is_about && dice.chance(0.6)).then(|| dice.one_of(&subjects).to_owned());
    edge.only = dice.chance(0.3).then(|| if dice.chance(0.2) { "Taste[items] > 0.013".into() } else { only(dice) });
    join(graph, dice, from, to, edge);
}

/// Adds an edge with a weight that suits it, if the graph can have it.
pub fn join(graph: &mut Graph, dice: &mut Dice, from: &str, to: &str, edge: Edge) {
    // Whether a value that is set to what it is leaves a record would turn on rounding.
    let is_recorded = |link: &Link| link.edge.kind == EdgeKind::Relay && graph.kind(link.to) == Some(NodeKind::Memory);
    if edge.merge == Some(Merge::Set) && graph.edges_from(to).iter().any(is_recorded) {
        return;
    }
    let mut edge = dice.vary_edge(graph, from, to, edge);
    if edge.merge == Some(Merge::Scale) && is_of_event(graph, from) {
        edge.weight = dice.one_of(&[0.0, 0.3, 0.7, 1.4]);
    }
    attempt(graph, |graph| _ = graph.add_edge(from, to, edge));
}
