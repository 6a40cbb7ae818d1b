//! A game and an editor in two processes. The second is this test's own program, which a variable gives its part.

use super::*;
use affectgraph::Event;
use std::{
    env, fs,
    process::{Child, Command, Stdio},
};

const FOLDER: &str = "AFFECTGRAPH_ATTACH_DIR";
const PART: &str = "AFFECTGRAPH_TEST_PART";

/// It is killed when dropped.
struct Process(Child);

impl Process {
    fn start(test: &str, folder: &Path) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", &format!("processes::{test}")]).env(PART, "second").env(FOLDER, folder);
        Self(command.stdout(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

/// Watches Ann, doubles the weight that it finds in the game, and stays.
fn play_the_editor() {
    let mut editor = Connection::open(&only_game(&affectgraph::attach::folder().unwrap())).unwrap();
    let Reply::Program(running) = eventually(|| editor.poll().unwrap()) else { panic!("no program") };
    editor.look(ANN, None, Some("Fear"));
    assert!(
        matches!(eventually(|| editor.poll().unwrap()), Reply::Character(Some(character)) if character.who.name == "Ann")
    );
    editor.edit(&program(2.0 * running.graph().edge(0).unwrap().edge.weight)).unwrap();
    eventually(|| editor.poll().err());
}

#[test]
fn an_editor_attaches_watches_edits_is_killed_and_attaches_again() {
    if env::var_os(PART).is_some() {
        return play_the_editor();
    }
    let mut host = Host::start();
    let (bite, fear) = (host.world.program().stimulus("Bite").unwrap(), host.world.program().node("Fear").unwrap());
    for doubled in [0.5, 1.0] {
        let editor = Process::start("an_editor_attaches_watches_edits_is_killed_and_attaches_again", &host.folder);
        eventually(|| {
            host.world.set(host.ann, fear, 0.0).unwrap();
            host.world.send(Event::new(bite).target(host.ann)).unwrap();
            let is_edited = host.world.get(host.ann, fear) == Ok(doubled);
            host.world.step();
            (host.serve() && is_edited).then_some(())
        });
        assert!(host.is_watched(host.ann));
        drop(editor);
        eventually(|| (!host.serve()).then_some(()));
        assert!(!host.is_watched(host.ann));
    }
}

#[test]
fn a_game_that_is_killed_is_reported_and_no_longer_listed() {
    if env::var_os(PART).is_some() {
        let (mut world, _) = world();
        return eventually(|| world.serve_editor("Den").err().map(drop));
    }
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("games");
    let process = Process::start("a_game_that_is_killed_is_reported_and_no_longer_listed", &folder);
    let game = eventually(|| games(&folder).pop());
    assert_eq!((game.name(), game.process()), ("Den", process.0.id()));
    let mut editor = Connection::open(&game).unwrap();
    assert!(matches!(eventually(|| editor.poll().unwrap()), Reply::Program(_)));
    drop(process);
    assert!(eventually(|| editor.poll().err()).to_string().contains("has ended"));
    fs::write(folder.join("junk.game"), [255; 3]).unwrap();
    assert!(games(&folder).is_empty());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "the dead game's file is cleared away");
}
