//! Runs the built command in a folder of its own.

use std::{fs, process::Command};
use tempfile::TempDir;

pub const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Bite": Stimulus(), "Fear": Emotion(decay: HalfLife(1))},
    edges: [Push(from: "Bite", to: "Fear", weight: 0.8)])"#;

/// One half-life after the bite, Fear is 0.4.
pub const SCENARIO: &str = r#"Scenario(format: 1, graph: "mind.ron", duration: 2, cast: {"Ann": ()}, timeline: [
    Event(at: 0, stimulus: "Bite", target: "Ann"),
    Expect(at: 1, who: "Ann", node: "Fear", between: (0.39, 0.41))])"#;

pub struct Project(pub TempDir);

pub struct Printed {
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Holds `mind.ron` and `bite.scenario.ron`.
    pub fn new() -> Self {
        Self::empty().with("mind.ron", GRAPH).with("bite.scenario.ron", SCENARIO)
    }

    pub fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affectgraph"));
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a command line after a shell's `ulimit`, and returns its status and its messages.
    #[cfg(target_os = "linux")]
    pub fn limited(&self, limit: &str, line: &str) -> (Option<i32>, String) {
        let script = format!("{limit}; exec \"$0\" {line}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_affectgraph")]).current_dir(self.0.path());
        let output = shell.output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    pub fn exits(&self, status: i32, arguments: &[&str]) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{arguments:?}\n{out}\n{err}");
        Printed { out, err }
    }
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

/// Every row, the header included.
pub fn table(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}
