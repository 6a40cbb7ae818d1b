//! Moves the cursor to a moment that was asked for before its scenario had been played.

use super::Studio;
use crate::{Jump, Selection, SideTab, simulation::locate};
use affectgraph::lab::{Action as EntryAction, Incident, survey::Measure};

impl Studio {
    pub(super) fn finish_jump(&mut self) {
        let ready = self.pending_jump.take_if(|_| self.sim.progress().is_none());
        let Some((_, jump)) = ready.filter(|(index, _)| *index == self.document.draft().current) else { return };
        match jump {
            Jump::Seconds(seconds) => self.sim.pause_at(self.sim.step_at(seconds)),
            Jump::FirstFailure(step) => {
                self.sim.pause_at(step);
                self.select_first_failure();
            }
            Jump::Measure(node, measure) => {
                self.show_moment(self.extreme_step(&node, measure).unwrap_or(u64::MAX), Selection::node(&node));
            }
            Jump::Step(step, selection) => self.show_moment(step, selection),
        }
    }

    fn show_moment(&mut self, step: u64, selection: Selection) {
        self.side_tab = if matches!(selection, Selection::Entry(_)) { SideTab::Inspector } else { SideTab::Why };
        self.selection = selection;
        self.sim.pause_at(step);
    }

    fn select_first_failure(&mut self) -> Option<()> {
        let index = self.sim.happened().iter().find_map(|happening| match happening.incident {
            Incident::Failed { entry, .. } => self.sim.entry_in_document(entry),
            _ => None,
        })?;
        if let EntryAction::Expect(expect) = &self.scenario().timeline.get(index)?.action {
            self.sim.who.clone_from(&expect.who);
        }
        self.selection = Selection::Entry(index);
        Some(())
    }

    /// When the chosen character's node is highest, lowest or, for the mean, furthest from its start.
    fn extreme_step(&self, node: &str, measure: Measure) -> Option<u64> {
        let height: fn(f32, f32) -> f32 = match measure {
            Measure::Highest => |value, _| value,
            Measure::Lowest => |value, _| -value,
            Measure::Mean => |value, start| (value - start).abs(),
            _ => return None,
        };
        let replay = self.sim.replay()?;
        let (who, node) = locate(replay, &self.sim.who, node).filter(|(who, _)| replay.trace().has(*who))?;
        let mut series = replay.trace().outline(who, node).into_iter().peekable();
        let start = series.peek()?.1;
        let top = series.reduce(|best, next| if height(next.1, start) > height(best.1, start) { next } else { best });
        top.map(|(step, _)| step)
    }
}
