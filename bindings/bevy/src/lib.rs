//! Gives Bevy entities minds that are run by [`affectgraph`].
//!
//! Add [`AffectgraphPlugin`], give an entity a [`Mind`], write [`Affect`] messages, and read [`LabelChanged`],
//! [`Picked`], [`Triggered`] and the [`Minds`] resource. `docs/bevy.md` in the repository is the guide.
#![warn(missing_docs, clippy::print_stdout, clippy::print_stderr)]

mod absent;
mod asset;
#[cfg(feature = "attach")]
mod attach;
mod cast;
mod complaints;
mod components;
mod crowd;
mod delivery;
mod identity;
mod loading;
mod member;
mod messages;
mod minds;
mod naming;
mod nearness;
mod remembering;
mod roster;
mod seeding;
mod stepping;
mod translating;

pub use affectgraph::{self, Id};
pub use asset::MindGraph;
#[cfg(feature = "attach")]
pub use attach::AttachPlugin;
pub use cast::MindCast;
pub use components::{Mind, Near, Thing};
pub use identity::{Archetype, Named, Tags};
pub use messages::{Affect, Detail, LabelChanged, Migrated, Picked, Refused, Subject, Triggered};
pub use minds::Minds;
pub use remembering::{Line, LineValue, PastEvent, Reason, ReasonKind, Reasons, Record};

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;

/// Loads graphs and runs every [`Mind`] in `FixedUpdate`. Add it after `DefaultPlugins`, or after `TaskPoolPlugin`,
/// `TimePlugin` and `AssetPlugin`.
#[derive(Clone, Debug, Default)]
pub struct AffectgraphPlugin {
    seed: u64,
}

impl AffectgraphPlugin {
    /// Seeds each new world: the spread of archetypes and the randomness of Choices. The default is 0.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// The parts of a tick, which run in this order in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MindSystems {
    /// Graphs are loaded and reloaded, saves are restored, new entities enter, and changed components are read.
    Prepare,
    /// [`Affect`] messages are felt, and then despawned entities leave.
    Deliver,
    /// Each world [skips](Minds::skip) if it is to, runs a tick, and then [`LabelChanged`], [`Triggered`] and [`Picked`] are written.
    Step,
}

impl Plugin for AffectgraphPlugin {
    fn build(&self, app: &mut App) {
        let Some(watching) = app.world().get_resource::<AssetServer>().map(AssetServer::watching_for_changes) else {
            log::error!("no mind will run: add AffectgraphPlugin after DefaultPlugins or AssetPlugin");
            return;
        };
        let prepare = (
            roster::enrol,
            identity::read,
            loading::load,
            loading::restore,
            roster::settle,
            nearness::read,
            seeding::write_deferred,
        );
        let loader = asset::GraphLoader { watching, takes_all_ron: asset::ron_would_be_ignored(app.world()) };
        app.init_asset::<MindGraph>()
            .register_asset_loader(loader)
            .init_asset::<MindCast>()
            .register_asset_loader(cast::CastLoader)
            .insert_resource(Minds::new(self.seed))
            .init_resource::<components::Touched>()
            .add_message::<Affect>()
            .add_message::<Refused>()
            .add_message::<LabelChanged>()
            .add_message::<Picked>()
            .add_message::<Triggered>()
            .add_message::<Migrated>()
            .configure_sets(FixedUpdate, (MindSystems::Prepare, MindSystems::Deliver, MindSystems::Step).chain())
            .add_systems(
                FixedUpdate,
                (
                    prepare.chain().in_set(MindSystems::Prepare),
                    (delivery::deliver, roster::dismiss).chain().in_set(MindSystems::Deliver),
                    stepping::step.in_set(MindSystems::Step),
                ),
            );
    }
}

/// Compiles the guide's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
