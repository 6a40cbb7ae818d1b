//! One character's states of a Label or a Choice over a whole run, as the plots and the timeline draw them.

use crate::{Simulation, prelude::*, simulation::locate};
use affectgraph::lab::{Incident, Replay, Trace};

/// The state that is shown while a character is absent.
const AWAY: &str = "(away)";

/// The index of a state, and where it is drawn.
pub type Span = (usize, Rect);

pub struct Band {
    pub label: String,
    /// An index into the characters that are drawn.
    pub who: usize,
    /// When each state begins.
    pub states: Vec<(f64, String)>,
    /// For each state, the subject of a Choice's pick.
    pub subjects: Vec<Option<String>>,
    pub boxes: Vec<Expected>,
}

impl Band {
    pub fn of(sim: &Simulation, name: &str, who: usize, label: &str) -> Option<Self> {
        let replay = sim.replay()?;
        let (scene, wanted) = (replay.scene(), locate(replay, name, label)?);
        let names = scene.program().states(wanted.1).ok()?;
        let first = match scene.program().graph().node(label)?.choice() {
            Some(choice) => choice.options.len(),
            None => replay.trace().series(wanted.0, wanted.1, ..).next()?.1 as usize,
        };
        let changes = replay.happenings().iter().filter_map(|happening| match happening.incident {
            Incident::Relabelled { who, label, to, .. } if (who, label) == wanted => Some((happening.step, to, None)),
            Incident::Picked { who, choice, state, subject } if (who, choice) == wanted => {
                Some((happening.step, state, subject))
            }
            _ => None,
        });
        let spell = |(step, state, subject): (u64, usize, Option<usize>)| {
            Some((step, names.get(state)?.as_str(), subject.and_then(|subject| scene.scenario().subject_at(subject))))
        };
        let mut all: Vec<_> = [(0, first, None)].into_iter().chain(changes).map(spell).collect::<Option<_>>()?;
        if let Some(stays) = sim.presence(name) {
            // A recorded character arrives in whatever state the game left it in.
            let arrival = |step| {
                let playback = replay.at(step);
                let (world, who) = (playback.world(), playback.handle(name)?);
                let subject = world.pick(who, wanted.1).ok().and_then(|pick| scene.name_of(pick.subject?));
                Some((step, names.get(world.get(who, wanted.1).ok()? as usize)?.as_str(), subject))
            };
            all[0] = (0, AWAY, None);
            for stay in stays {
                all.extend(arrival(*stay.start()));
                all.extend((*stay.end() < scene.last_step()).then_some((stay.end() + 1, AWAY, None)));
            }
            all.sort_by_key(|(step, ..)| *step);
        }
        let owned = |(step, state, subject): (u64, &str, Option<&str>)| {
            ((scene.time_of(step), state.to_owned()), subject.map(str::to_owned))
        };
        let (states, subjects) = all.into_iter().map(owned).unzip();
        Some(Self { label: label.to_owned(), who, states, subjects, boxes: Vec::new() })
    }

    /// A Label's states toward a subject, from a trace that has followed them.
    pub fn toward(
        (replay, trace): (&Replay, &Trace),
        name: &str,
        who: usize,
        label: &str,
        subject: &str,
    ) -> Option<Self> {
        let (scene, (position, node)) = (replay.scene(), locate(replay, name, label)?);
        let (names, mut changes) = (scene.program().states(node).ok()?, trace.outline(position, node));
        changes.dedup_by_key(|(_, state)| *state);
        let named = |(step, state): &(u64, f32)| Some((scene.time_of(*step), names.get(*state as usize)?.clone()));
        let states = Vec::from_iter(changes.iter().filter_map(named));
        let subjects = vec![Some(subject.to_owned()); states.len()];
        (!states.is_empty()).then(|| Self { label: label.to_owned(), who, states, subjects, boxes: Vec::new() })
    }

    pub fn text(&self, index: usize) -> String {
        state_text(&self.states[index].1, self.subjects[index].as_deref())
    }

    /// The states that are at least one point wide in `row`. The last one ends at `end`.
    pub fn spans(&self, row: Rect, end: f64, x: impl Fn(f64) -> f32) -> impl Iterator<Item = Span> {
        let mut painted = row.left().max(x(0.0));
        let ends = self.states.iter().skip(1).map(|(at, _)| *at).chain([end]);
        ends.enumerate().filter_map(move |(index, to)| {
            let rect = row.with_min_x(painted).with_max_x(x(to).min(row.right()));
            (rect.width() >= 1.0).then(|| {
                painted = rect.right();
                (index, rect)
            })
        })
    }

    /// Draws one span, labelled with as many of `owner`, the state and its subject as fit.
    pub fn paint(&self, painter: &Painter, palette: &Palette, node: Option<&Node>, owner: Option<&str>, span: Span) {
        let (index, rect) = span;
        let state = &self.states[index].1;
        let fill = if state == AWAY { palette.canvas } else { palette.state(node, state) };
        painter.rect_filled(rect.with_max_x(rect.right() - f32::from(rect.width() > 4.0)), 0, fill);
        if rect.width() < 20.0 {
            return;
        }
        let owned = owner.map(|owner| format!("{owner}: {}", self.text(index)));
        let layout = |text| painter.layout_no_wrap(text, FontId::proportional(10.5), ink_on(fill));
        let mut texts = owned.into_iter().chain([self.text(index), state.clone()]).map(layout);
        if let Some(text) = texts.find(|text| text.size().x + 4.0 < rect.width()) {
            painter.galley(rect.center() - text.size() / 2.0, text, ink_on(fill));
        }
    }
}

/// An expectation's box on a chart or a band.
pub struct Expected {
    /// Its index in the document's timeline.
    pub entry: usize,
    pub seconds: [f64; 2],
    pub between: [f64; 2],
    pub met: bool,
    pub text: String,
}
