//! Starts a program that plays the shared scene and serves the editor, and then does to it what the editor would.
//!
//!     attach-to PROGRAM [ARGUMENT...]

use affectgraph::{
    Id, Program, Source,
    attach::{Connection, RemoteCharacter, Reply, games},
};
use std::{
    env,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Ends the game even if an assertion fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

fn reply(editor: &mut Connection) -> Reply {
    wait_for("a reply", || editor.poll().unwrap())
}

fn look(editor: &mut Connection, who: u64, why: &str) -> Box<RemoteCharacter> {
    editor.look(Id(who), None, Some(why));
    let Reply::Character(Some(character)) = reply(editor) else { panic!("the game has no character {who}") };
    character
}

fn main() {
    let (folder, command) = (tempfile::tempdir().unwrap(), Vec::from_iter(env::args_os().skip(1)));
    let listings = folder.path().join("games");
    let (program, arguments) = command.split_first().expect("usage: attach-to PROGRAM [ARGUMENT...]");
    let game =
        Command::new(program).args(arguments).env("AFFECTGRAPH_ATTACH_DIR", &listings).stdout(Stdio::null()).spawn();
    let mut game = Running(game.unwrap());
    let listed = wait_for("the game's listing", || {
        assert_eq!(game.0.try_wait().unwrap(), None, "the game has ended");
        games(&listings).pop()
    });
    assert_eq!(listed.name(), "Orchard");

    let mut editor = Connection::open(&listed).unwrap();
    let Reply::Program(program) = reply(&mut editor) else { panic!("the graph does not come first") };
    assert_eq!(look(&mut editor, 1, "Fear").value("Nerves"), Some(0.9));
    editor.set(Id(1), "Nerves", 0.25);
    assert_eq!(look(&mut editor, 1, "Fear").value("Nerves"), Some(0.25));

    // The edit moves the band to 0.05, below where 1 × 0.2 of darkness leaves Fear. Nobody has shoved this villager.
    let text = program.graph().to_ron();
    let edited = text.replace(r#""Scared": 0.4"#, r#""Scared": 0.05"#);
    assert_ne!(text, edited);
    editor.edit(&Program::read(&Source::new("edited.ron", &edited)).unwrap()).unwrap();
    assert!(matches!(reply(&mut editor), Reply::Edited(Ok(_))));
    // By then the game has used each node that it looked up before the edit.
    wait_for("tick 100", || Some(look(&mut editor, 3, "Fear")).filter(|it| it.ticks() > 100));
    let villager =
        wait_for("fear", || Some(look(&mut editor, 3, "Fear")).filter(|it| it.state("Face") == Some("Scared")));
    assert_eq!(villager.value("Darkness"), Some(1.0));
    assert!(!villager.causes.is_empty());
}
