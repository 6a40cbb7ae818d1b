//! The editor's way into a running game. Every socket here belongs to the test, or to a world that it serves.

mod guards;
mod processes;
mod visiting;

use affectgraph::{
    Error, Handle, Id, Program, Source, Tick, World,
    attach::{Connection, Game, RemoteCharacter, Reply, games},
};
use std::{
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

const ANN: Id = Id(1);
const WOLF: Id = Id(9);

/// Nothing fades, so a bite adds just its weight.
fn program(weight: f64) -> Program {
    let text = format!(
        r#"Graph(format: 1, nodes: {{
            "Bite": Stimulus(),
            "Joke": Stimulus(requires: [(that: "target.Fear < 0.2", reason: "Too afraid")]),
            "Dark": Signal(),
            "Fear": Emotion(decay: Never),
            "Plan": Choice(options: {{"Flee": (score: "Fear"), "Doze": (score: "0.1")}}),
        }}, edges: [Push(from: "Bite", to: "Fear", weight: {weight})])"#
    );
    Program::read(&Source::new("test.ron", &text)).unwrap()
}

fn world() -> (World, Handle) {
    let mut world = World::new(program(0.25), Tick::per_second(10)).unwrap();
    let (ann, wolf) = (world.spawn(ANN).finish().unwrap(), world.spawn_thing(WOLF, &["wolf"]).unwrap());
    world.set_name(ann, "Ann").and(world.set_name(wolf, "Wolf")).unwrap();
    (world, ann)
}

/// Tries until there is a result. The limit only keeps a failure from hanging.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..60_000 {
        match attempt() {
            Some(result) => return result,
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    panic!("it never happened")
}

fn only_game(folder: &Path) -> Game {
    let [game] = games(folder).try_into().unwrap();
    game
}

struct Host {
    world: World,
    ann: Handle,
    folder: PathBuf,
    _home: tempfile::TempDir,
}

impl Host {
    fn start() -> Self {
        let ((world, ann), home) = (world(), tempfile::tempdir().unwrap());
        let mut host = Self { world, ann, folder: home.path().join("games"), _home: home };
        assert!(!host.serve());
        host
    }

    fn serve(&mut self) -> bool {
        self.world.serve_editor_in(&self.folder, "Den").unwrap()
    }

    fn reply(&mut self, editor: &mut Connection) -> Result<Reply, Error> {
        eventually(|| {
            self.serve();
            editor.poll().transpose()
        })
    }

    fn attach(&mut self) -> Connection {
        let mut editor = Connection::open(&only_game(&self.folder)).unwrap();
        assert!(matches!(self.reply(&mut editor), Ok(Reply::Program(_))));
        editor
    }

    fn look(&mut self, editor: &mut Connection, who: Id, why: Option<&str>) -> Option<Box<RemoteCharacter>> {
        editor.look(who, Some(WOLF), why);
        match self.reply(editor) {
            Ok(Reply::Character(character)) => character,
            other => panic!("{other:?}"),
        }
    }

    fn edit(&mut self, editor: &mut Connection, program: &Program) -> Result<Program, String> {
        editor.edit(program).unwrap();
        match self.reply(editor) {
            Ok(Reply::Edited(outcome)) => outcome,
            other => panic!("{other:?}"),
        }
    }

    fn is_watched(&self, who: Handle) -> bool {
        self.world.explain(who, self.world.program().node("Fear").unwrap()).is_ok()
    }
}
