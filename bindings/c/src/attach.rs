//! Letting the editor into a running game.

use crate::{
    pointers::*,
    status::*,
    world::{AgWorld, Hosted, apply, change},
};
use std::ffi::c_char;

/// Lists the world under `name` for this user's editor, and answers that. Call it in each frame of a development build,
/// and never in a game that you ship. It never waits. `attached`, optional, is 1 while an editor is there. An edit is a
/// reload, whose program ag_world_program gives. It gives AG_ERROR_UNAVAILABLE if the library was built without the
/// feature `attach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_serve_editor(world: AgWorld, name: *const c_char, attached: Option<&mut u32>) -> AgStatus {
    change(world, |hosted| {
        // SAFETY: the caller gives text that ends with NUL.
        give(serve(hosted, unsafe { utf8(name, "name") }?)?.into(), attached);
        Ok(())
    })
}

/// Sends the editor away and stops listening, as freeing the world does.
#[unsafe(no_mangle)]
pub extern "C" fn ag_stop_serving_editor(world: AgWorld) -> AgStatus {
    apply(world, |_world| {
        #[cfg(feature = "attach")]
        _world.stop_serving_editor();
    })
}

#[cfg(feature = "attach")]
fn serve(hosted: &mut Hosted, name: &str) -> Result<bool> {
    let is_attached = hosted.world.serve_editor(name)?;
    if !std::ptr::eq(hosted.world.program().graph(), hosted.catalog.program.graph()) {
        hosted.catalog = crate::catalog::Catalog::new(hosted.world.program().clone())?.into();
        hosted.drained.expire();
    }
    Ok(is_attached)
}

#[cfg(not(feature = "attach"))]
fn serve(_: &mut Hosted, _: &str) -> Result<bool> {
    Err(Failure::without("attach"))
}
