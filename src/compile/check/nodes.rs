//! Checks each node's name, range, level and decay.

use crate::{
    diagnostic::{Place, Report, quoted, short},
    graph::{Body, Decay, Graph, Node, Range, format_outside},
    limits,
};

pub(crate) fn nodes(graph: &Graph, report: &mut Report) {
    let (prefixes, mut renamed_to) = (super::prefixes(graph), rustc_hash::FxHashMap::default());
    for (name, node) in graph.nodes() {
        for (index, earlier) in node.was.iter().enumerate() {
            if let Some(other) = renamed_to.insert(earlier, name) {
                let message = format!("{} is an earlier name of {} already", quoted(earlier), quoted(other));
                let help = "only one node can inherit what was saved under a name";
                report.error(Place::node(name).key("was").index(index), message, help);
            }
        }
        let field = |field: &str| Place::node(name).key(field);
        super::prefixed_name(graph, &prefixes, name, || Place::node(name).name(), report);
        kind_fields(graph, node, &Place::node(name), report);
        if let Some(range) = node.range().filter(|range| check_range(*range, || field("range"), report)) {
            level(node, range, field, report);
        }
        if let Some(Decay::HalfLife(number) | Decay::Linear(number)) = node.decay()
            && !(number > 0.0 && number.is_finite())
        {
            let message = format!("a decay's number must be above 0, not {}", short(number));
            report.error(field("decay"), message, "write a positive number, or Never for no decay");
        }
    }
}

fn kind_fields(graph: &Graph, node: &Node, place: &Place, report: &mut Report) {
    let mut at_least_zero = |field: &str, number: f64| super::not_negative(number, place, field, report);
    match &node.body {
        Body::Sentiment(sentiment) => at_least_zero("hold", sentiment.hold),
        Body::Fuzzy(fuzzy) => super::fuzzy::fuzzy(graph, fuzzy, place, report),
        Body::Memory(memory) => {
            at_least_zero("hold", memory.hold);
            at_least_zero("fade", memory.fade);
            at_least_zero("repeat_scale", memory.repeat_scale);
            at_least_zero("every", memory.every);
            if memory.stack as usize > limits::RECORDS && memory.repeat_scale != 1.0 {
                let message = format!("with a `repeat_scale`, a stack of at most {} can be kept", limits::RECORDS);
                report.error(place.key("stack"), message, "lower `stack`, or write 0 for no limit");
            }
            if memory.hold == 0.0 && memory.fade == 0.0 {
                let help = "give it a `hold` or a `fade`, in seconds";
                report.error(place.key("hold"), "this Memory forgets each record at once", help);
            }
        }
        Body::Emotion(dynamic) | Body::Mood(dynamic) | Body::Drive(dynamic) => at_least_zero("hold", dynamic.hold),
        // Formulas, conditions, Labels and Choices have passes of their own.
        Body::Trait(_) | Body::Signal(_) | Body::Stimulus(_) | Body::Formula(_) | Body::Label(_) | Body::Choice(_) => {}
    }
    let pace = node.pace().and_then(|pace| super::node(graph, pace, || place.key("pace"), report));
    if pace.is_some_and(|pace| !pace.kind().has_number()) {
        report.error(place.key("pace"), "that node holds no number", "name a node with a value");
    }
}

fn check_range(range: Range, place: impl Fn() -> Place, report: &mut Report) -> bool {
    if !(report.number(&place, range.low) && report.number(&place, range.high)) {
        return false;
    }
    let ordered = (range.low as f32) < range.high as f32;
    if ordered && range.span() < limits::NARROWEST_RANGE {
        let message = format!("this range is narrower than {:e}", limits::NARROWEST_RANGE);
        report.error(place(), message, "use a larger unit");
    }
    if !ordered {
        let help = if range.low > range.high { "swap the two numbers" } else { "move the ends further apart" };
        report.error(place(), "a range's low end must be below its high end", help);
    }
    ordered
}

fn level(node: &Node, range: Range, field: impl Fn(&str) -> Place, report: &mut Report) {
    use Body::*;
    let (name, level) = match &node.body {
        Trait(level) | Signal(level) => ("value", level.value),
        Emotion(dynamic) | Mood(dynamic) | Drive(dynamic) => ("rest", dynamic.rest),
        Memory(_) if !range.contains(0.0) => {
            let help = "widen it: 0 is its value with no records";
            return report.error(field("range"), "a Memory's range must include 0", help);
        }
        Sentiment(_) if !range.contains(0.0) => {
            let help = "widen it: 0 is the feeling toward a stranger";
            return report.error(field("range"), "a Sentiment's range must include 0", help);
        }
        Memory(_) | Sentiment(_) | Stimulus(_) | Formula(_) | Fuzzy(_) | Label(_) | Choice(_) => return,
    };
    if !range.contains(level) {
        let message = format!("`{name}` is {}, outside the range {range}", format_outside(level, range));
        report.error(field(name), message, format!("give a `{name}` within the range, or widen `range`"));
    }
}
