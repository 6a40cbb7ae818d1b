//! Both sides with no socket, as they are after the greetings. Only the build of `fuzz/` has this.

pub use super::socket::Stream;
use super::{Connection, session::Session, socket::Socket};
use crate::World;

/// The editor's side.
pub fn connect(game: impl Stream) -> Connection {
    Connection::over(Socket::over(game), None)
}

/// The game's side. Each call serves one frame, waits for an edit to compile, and says whether the editor is still there.
pub fn serve(editor: impl Stream) -> impl FnMut(&mut World) -> bool {
    let mut session = Session::new(Socket::over(editor));
    move |world| {
        let attached = session.serve(world).is_ok();
        while session.compiling.as_ref().is_some_and(|edit| !edit.is_finished()) {
            std::thread::sleep(std::time::Duration::from_micros(100));
        }
        attached
    }
}
