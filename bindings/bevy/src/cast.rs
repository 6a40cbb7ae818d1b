//! A cast as an asset, and its loader.

use affectgraph::{Cast, Source};
use bevy_asset::{Asset, AssetLoader, LoadContext, io::Reader};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;

/// Characters and things by name, from a `*.cast.ron` file. [`Mind::from_cast`](crate::Mind::from_cast) and
/// [`Thing::from_cast`](crate::Thing::from_cast) spawn them.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MindCast(pub Cast);

#[derive(TypePath)]
pub(crate) struct CastLoader;

impl AssetLoader for CastLoader {
    type Asset = MindCast;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, file: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<MindCast, BevyError> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).await?;
        let cast = Source::from_bytes(context.path().path().to_string_lossy(), &bytes).and_then(|it| Cast::read(&it));
        Ok(MindCast(cast.map_err(|faults| faults.to_string())?))
    }

    fn extensions(&self) -> &[&str] {
        &["cast.ron"]
    }
}
