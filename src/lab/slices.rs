//! Long work in short slices, so that the editor can cancel it, and can run it in a browser, which gives it no thread.
//!
//! Such work is `async` only so that it can be paused and still read from top to bottom. It waits for nothing.

use super::{Playback, Scene};
use crate::graph::{Body, Node};
use std::{
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
};

/// The work of a slice, which takes about a millisecond. A node or an edge costs 1 in each step, for a block of characters.
const WORK: usize = 400_000;
/// What an option of a Choice may cost one character in a step, since it is scored for each subject.
const OPTION_WORK: usize = 200;

/// What the Choices may cost in one step of a scene.
fn deciding(scene: &Scene) -> usize {
    let options = |node: &Node| if let Body::Choice(choice) = &node.body { choice.options.len() } else { 0 };
    let options: usize = scene.program().graph().nodes().map(|(_, node)| options(node)).sum();
    options.saturating_mul(OPTION_WORK).saturating_mul(scene.scenario().cast.len())
}

/// How many steps of some copies of a scene make one slice. It visits every node.
pub fn steps(scene: &Scene, copies: usize) -> u64 {
    let (graph, blocks) = (scene.program().graph(), (scene.scenario().cast.len() * copies).div_ceil(64));
    let ticking = (graph.nodes().len() + graph.edges().len()).saturating_mul(blocks);
    (WORK / ticking.saturating_add(deciding(scene).saturating_mul(copies)).max(64)).max(1) as u64
}

/// A step cannot be cut, so with more copies of a scene than this it would take many slices' time.
pub(super) fn most_copies(scene: &Scene) -> usize {
    8 * WORK / deciding(scene).max(1)
}

/// Ends a slice.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

/// Runs one slice, and returns the result if that was the last.
pub fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Runs every slice.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}

impl Playback {
    pub(super) async fn skip_in_slices(&mut self, step: u64, slice: u64) {
        while self.step() < step {
            self.skip_to(step.min(self.step() + slice));
            pause().await;
        }
    }
}
