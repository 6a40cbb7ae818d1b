//! Watching a graph's files.

use affectgraph::{Diagnostics, Program, Reloader};
use std::{fs, thread, time::Duration};

/// Waits for an outcome that passes a test. The limit only keeps a failure from hanging.
#[track_caller]
fn wait_for(reloader: &Reloader, test: impl Fn(Result<Program, Diagnostics>) -> bool) {
    let mut polls = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(20)));
    assert!(polls.any(|_| reloader.poll().is_some_and(&test)));
}

#[test]
fn changes_and_faults_are_reported_and_a_mended_file_loads_again() {
    let folder = tempfile::tempdir().unwrap();
    let [mind, part] = ["mind.ron", "part.ron"].map(|name| folder.path().join(name));
    let with = |name: &str| format!(r#"Graph(format: 1, nodes: {{"{name}": Signal()}})"#);
    fs::write(&part, with("A")).unwrap();
    fs::write(&mind, r#"Graph(format: 1, includes: [(file: "part.ron")], nodes: {})"#).unwrap();
    let (_, reloader) = Reloader::load(&mind).unwrap();
    assert!(reloader.poll().is_none());
    let loads = |name| wait_for(&reloader, |it| it.is_ok_and(|program| program.node(name).is_ok()));
    let fails = |words| wait_for(&reloader, |it| it.is_err_and(|faults| faults.to_string().contains(words)));

    fs::write(&part, with("B")).unwrap();
    loads("B");
    fs::write(&part, &with("C")[..30]).unwrap();
    fails("part.ron");
    fs::remove_file(&part).unwrap();
    fails("no such file");
    fs::write(&part, with("D")).unwrap();
    loads("D");
    fs::remove_file(&mind).unwrap();
    fails("no such file");
    fs::write(&mind, with("E")).unwrap();
    loads("E");
}

#[test]
fn saves_by_renaming_and_files_in_folders_that_come_later_are_seen() {
    let folder = tempfile::tempdir().unwrap();
    let [mind, temporary, parts] = ["mind.ron", "mind.ron~", "parts/deep"].map(|name| folder.path().join(name));
    let with = |name: &str| format!(r#"Graph(format: 1, nodes: {{"{name}": Signal()}})"#);
    let save = |text: &str| fs::write(&temporary, text).and_then(|()| fs::rename(&temporary, &mind)).unwrap();
    save(&with("A"));
    let (_, reloader) = Reloader::load(&mind).unwrap();
    let loads = |name| wait_for(&reloader, |it| it.is_ok_and(|program| program.node(name).is_ok()));

    for name in ["B", "C"] {
        save(&with(name));
        loads(name);
    }
    save(r#"Graph(format: 1, includes: [(file: "parts/deep/part.ron")], nodes: {})"#);
    for name in ["D", "E"] {
        wait_for(&reloader, |it| it.is_err_and(|faults| faults.to_string().contains("no such file")));
        fs::create_dir_all(&parts).unwrap();
        fs::write(parts.join("part.ron"), with(name)).unwrap();
        loads(name);
        fs::remove_dir_all(folder.path().join("parts")).unwrap();
    }
}

#[test]
fn saves_of_equal_size_and_equal_time_are_each_seen() {
    let folder = tempfile::tempdir().unwrap();
    let (mind, temporary) = (folder.path().join("mind.ron"), folder.path().join("mind.ron~"));
    // The time stands still, as it does within one second on some file systems.
    let save = |name: &str| {
        fs::write(&temporary, format!(r#"Graph(format: 1, nodes: {{"{name}": Signal()}})"#)).unwrap();
        fs::File::options().write(true).open(&temporary).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        fs::rename(&temporary, &mind).unwrap();
    };
    save("A");
    let (_, reloader) = Reloader::load(&mind).unwrap();
    for name in ["B", "C"] {
        // A save before the watcher has started would be found without it.
        thread::sleep(Duration::from_millis(200));
        save(name);
        wait_for(&reloader, |it| it.is_ok_and(|program| program.node(name).is_ok()));
    }
}
