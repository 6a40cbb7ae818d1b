//! The engine's reasons and the player's deeds, in a player's words.

use crate::{
    art::Wares,
    village::{Deed, RESIDENTS, Village},
};
use affectgraph::{DetailValue, Error, Id, MemoryRecord, ReasonKind};

/// One row of what a villager thinks of the player.
#[derive(Debug, PartialEq)]
pub struct Why {
    pub amount: f64,
    pub what: String,
    /// How they know, and for how long they will mind.
    pub source: String,
}

/// Why a villager thinks as they do of the player, the weightiest reason first. The amounts add up to the opinion.
pub fn reasons(village: &Village, who: usize) -> Result<Vec<Why>, Error> {
    let (world, handle) = (&village.world, village.villagers[who].body.handle);
    let mut rows = Vec::new();
    for reason in world.reasons(handle, village.ids.opinion, village.player.handle.id())?.reasons {
        let (what, source) = match &reason.kind {
            ReasonKind::Record(record) => recollection(village, handle.id(), record),
            ReasonKind::Limit => ("An opinion can go no further".to_owned(), String::new()),
            _ => (world.program().name(reason.node)?.to_owned(), String::new()),
        };
        rows.push(Why { amount: reason.amount, what, source });
    }
    Ok(rows)
}

fn recollection(village: &Village, me: Id, record: &MemoryRecord) -> (String, String) {
    let (world, ids) = (&village.world, &village.ids);
    let left = match (record.seconds_left / 86_400.0).ceil() {
        days if days > 1.0 => format!("{days} days left"),
        _ => "the last day".to_owned(),
    };
    let Some(event) = record.event else { return ("Something you did".to_owned(), left) };
    let name = |id: Id| world.handle(id).and_then(|handle| world.name(handle)).unwrap_or("someone");
    let target = event.target.map_or("someone", name);
    let item = world.details(&event).find_map(|detail| match detail {
        (_, DetailValue::Subject(item)) => Some(name(item.id())),
        (_, DetailValue::Id(item)) => Some(name(item)),
        _ => None,
    });
    let what = match item {
        Some(item) => format!("You stole {item} from {target}"),
        None if event.stimulus == Some(ids.help) => format!("You gave {target} a present"),
        None => format!("What you did to {target}"),
    };
    let source = match event.teller {
        Some(teller) => format!("Heard it from {}", name(teller)),
        None if event.target == Some(me) => "Was there".to_owned(),
        None => "Saw it".to_owned(),
    };
    (what, format!("{source} · {left}"))
}

/// A number of points, with its sign.
pub fn points(amount: f64) -> String {
    match amount.round() {
        0.0 => "0".to_owned(),
        whole => format!("{whole:+}").replace('-', "−"),
    }
}

/// What a click would do, and who would see it.
pub fn offer(village: &Village, deed: Deed) -> String {
    let action = match deed {
        Deed::Give(_) => "give a present".to_owned(),
        Deed::Apologise(_) => return "Click to say sorry.".to_owned(),
        Deed::PickPocket(_) => "snatch a purse".to_owned(),
        Deed::RobStall(keeper) => format!("steal {}", loot(keeper)),
    };
    match &village.witnesses(deed)[..] {
        [] => format!("Click to {action}.\n{} is looking.", nobody(deed)),
        seen_by => format!("Click to {action}.\n{} would see it.", names(seen_by)),
    }
}

/// What the player has done, and who saw it.
pub fn report(deed: Deed, seen_by: &[usize]) -> String {
    let action = match deed {
        Deed::Give(who) => format!("give {} a present", RESIDENTS[who].name),
        Deed::Apologise(who) => return format!("You say sorry to {}.", RESIDENTS[who].name),
        Deed::PickPocket(who) => format!("snatch {}'s purse", RESIDENTS[who].name),
        Deed::RobStall(keeper) => format!("steal {}", loot(keeper)),
    };
    let who = if seen_by.is_empty() { nobody(deed).to_owned() } else { names(seen_by) };
    format!("You {action}. {who} saw it.")
}

fn loot(keeper: usize) -> String {
    format!("{} from {}'s stall", RESIDENTS[keeper].wares().map_or("", Wares::name), RESIDENTS[keeper].name)
}

fn nobody(deed: Deed) -> &'static str {
    if matches!(deed, Deed::RobStall(_)) { "Nobody" } else { "Nobody else" }
}

fn names(villagers: &[usize]) -> String {
    match &Vec::from_iter(villagers.iter().map(|who| RESIDENTS[*who].name))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        one => one.concat(),
    }
}
