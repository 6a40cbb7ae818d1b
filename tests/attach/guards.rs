//! Who is let in, and what a peer that misbehaves can do to the game.

use super::*;
use affectgraph::attach::RemoteEvent;
use std::{
    fs,
    io::{ErrorKind, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
};

/// A game's file: the version, port, token, countersign, process and name.
type Listing = (u32, u16, [u8; 32], [u8; 32], u32, String);

/// A request to look at Ann, with its length.
const LOOK: [u8; 10] = [6, 0, 0, 0, 0, 1, 0, 0, 0, 0];

impl Host {
    fn file(&self) -> PathBuf {
        fs::read_dir(&self.folder).unwrap().next().unwrap().unwrap().path()
    }

    fn listing(&self) -> Listing {
        postcard::from_bytes(&fs::read(self.file()).unwrap()).unwrap()
    }

    /// The game as it is listed after a change to its file.
    fn mislisted(&self, change: impl FnOnce(&mut Listing)) -> Game {
        let (mut listing, folder) = (self.listing(), tempfile::tempdir_in(&self.folder).unwrap());
        change(&mut listing);
        fs::set_permissions(&folder, fs::metadata(&self.folder).unwrap().permissions()).unwrap();
        let mut file = fs::File::create(folder.path().join("copy.game")).unwrap();
        file.write_all(&postcard::to_allocvec(&listing).unwrap()).and(file.lock_shared()).unwrap();
        only_game(folder.path())
    }

    fn connect(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.listing().1)).unwrap();
        stream.write_all(bytes).and(stream.set_nonblocking(true)).unwrap();
        stream
    }

    fn greeting(&self, version: u32) -> Vec<u8> {
        [&b"affgraph"[..], &version.to_le_bytes(), &self.listing().2].concat()
    }

    fn let_in(&mut self) -> TcpStream {
        let stream = self.connect(&self.greeting(self.listing().0));
        eventually(|| self.serve().then_some(()));
        stream
    }

    /// What the game says before it hangs up.
    fn last_words(&mut self, mut stream: TcpStream) -> Vec<u8> {
        let mut heard = Vec::new();
        eventually(|| {
            self.serve();
            (!stream.read_to_end(&mut heard).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)).then_some(())
        });
        heard
    }
}

#[test]
fn a_wrong_token_is_refused_and_the_editor_that_is_there_stays() {
    let mut host = Host::start();
    let mut editor = host.attach();
    let mut other = Connection::open(&host.mislisted(|listing| listing.2[31] ^= 1)).unwrap();
    other.fire(RemoteEvent::new("Bite", ANN));
    assert!(host.reply(&mut other).unwrap_err().to_string().contains("refused the token"));
    assert_eq!(host.look(&mut editor, ANN, None).unwrap().value("Fear"), Some(0.0));
}

#[test]
fn the_editor_believes_only_a_game_that_knows_the_countersign() {
    let mut host = Host::start();
    let mut editor = Connection::open(&host.mislisted(|listing| listing.3[0] ^= 1)).unwrap();
    assert!(host.reply(&mut editor).is_err());
}

#[test]
fn another_version_is_refused_by_both_sides() {
    let mut host = Host::start();
    let refusal = Connection::open(&host.mislisted(|listing| listing.0 = 999)).err().unwrap();
    assert!(refusal.to_string().contains("version 999"));
    assert_eq!(host.last_words(host.connect(&host.greeting(999))), b"");
}

#[test]
fn a_message_that_is_too_long_or_garbled_ends_its_connection_alone() {
    let mut host = Host::start();
    let digest = host.world.digest();
    let (too_long, huge_text) = (((16_u32 << 20) + 1).to_le_bytes(), [6, 0, 0, 0, 4, 255, 255, 255, 255, 15]);
    for bytes in [&too_long[..], &[255; 4], &[0; 4], &[1, 0, 0, 0, 99], &[2, 0, 0, 0, 5, 0], &huge_text] {
        let mut stream = host.let_in();
        stream.write_all(bytes).unwrap();
        host.last_words(stream);
        assert!(!host.serve(), "{bytes:?}");
    }
    let mut editor = host.attach();
    assert!(host.look(&mut editor, ANN, None).is_some() && host.world.digest() == digest);
}

#[test]
fn random_messages_never_crash_the_game() {
    let mut host = Host::start();
    for round in 0..300_u64 {
        let noise = xxhash_rust::xxh3::xxh3_128(&round.to_le_bytes()).to_le_bytes().map(|byte| byte % 3);
        let length = 1 + round as usize / 6 % 10;
        let mut stream = host.let_in();
        stream.write_all(&[&[length as u8, 0, 0, 0, round as u8 % 6][..], &noise[1..length]].concat()).unwrap();
        host.serve();
        drop(stream);
        eventually(|| (!host.serve()).then_some(()));
    }
    let mut editor = host.attach();
    assert!(host.look(&mut editor, ANN, None).is_some());
}

#[test]
fn the_editor_refuses_a_sight_with_a_number_that_is_not_finite() {
    let (host, listener) = (Host::start(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let impostor = host.mislisted(|listing| listing.1 = listener.local_addr().unwrap().port());
    let framed = |message: Vec<u8>| [&(message.len() as u32).to_le_bytes()[..], &message].concat();
    let graph = framed(postcard::to_allocvec(&(0_u8, r#"Graph(format: 1, nodes: {"A": Signal()})"#)).unwrap());
    let is_believed = |[value, amount, score, term]: [f32; 4]| {
        let cause = ("Bite", f64::from(amount), [0_u8; 5]);
        let option = (0_u8, "Flee", [0_u8; 2], "", [score, 0.0, 0.0], vec![("A", term)], 0_u8);
        let seen =
            ((1_u8, "Ann"), 0_u8, 1.0_f64, vec![value], [0_u8; 6], vec![cause], Some((0_u8, vec![option])), [0_u8; 5]);
        let character = framed(postcard::to_allocvec(&(1_u8, Some(seen))).unwrap());
        let (mut editor, mut game) = (Connection::open(&impostor).unwrap(), listener.accept().unwrap().0);
        let greeting = [&b"affgraph"[..], &host.listing().0.to_le_bytes(), &host.listing().3].concat();
        game.write_all(&[&greeting[..], &graph, &character].concat()).unwrap();
        eventually(|| editor.poll().unwrap());
        eventually(|| editor.poll().transpose()).is_ok()
    };
    assert!(is_believed([0.5; 4]));
    for (place, number) in [f32::NAN, f32::NAN, f32::INFINITY, f32::NAN].into_iter().enumerate() {
        assert!(!is_believed(std::array::from_fn(|at| if at == place { number } else { 0.5 })), "{place}");
    }
}

#[test]
fn an_editor_that_never_reads_is_no_longer_heard_and_gives_way_to_the_next() {
    let mut host = Host::start();
    let mut deaf = host.let_in();
    // Each pull is answered with more than a megabyte, so the system's buffers fill long before the last.
    let dark = host.world.program().node("Dark").unwrap();
    (0..200_000).for_each(|_| host.world.set(host.ann, dark, 0.5).unwrap());
    deaf.write_all(&[&[1, 0, 0, 0, 5].repeat(100)[..], &LOOK].concat()).unwrap();
    assert!((0..2000).all(|_| host.serve()) && !host.is_watched(host.ann));
    let mut editor = host.attach();
    assert!(host.look(&mut editor, ANN, None).is_some());
}

#[test]
fn a_request_may_come_a_byte_at_a_time() {
    let mut host = Host::start();
    let mut slow = host.let_in();
    for byte in LOOK {
        assert!(host.serve() && !host.is_watched(host.ann));
        slow.write_all(&[byte]).unwrap();
    }
    eventually(|| (host.serve() && host.is_watched(host.ann)).then_some(()));
}

#[test]
fn silent_strangers_do_not_lock_the_editor_out() {
    let mut host = Host::start();
    let mut strangers = Vec::from_iter((0..60).map(|count| host.connect(&b"affgraph"[..count % 8])));
    let mut editor = host.attach();
    assert!(host.look(&mut editor, ANN, None).is_some());
    assert_eq!(host.last_words(strangers.remove(0)), b"");
}

#[test]
fn a_clone_serves_nobody_and_the_file_goes_with_the_server() {
    let mut host = Host::start();
    let mut editor = host.attach();
    let mut clone = host.world.clone();
    assert_eq!(clone.serve_editor_in(&host.folder, "Copy"), Ok(false));
    assert_eq!(Vec::from_iter(games(&host.folder).iter().map(Game::name)), ["Copy", "Den"]);
    drop(clone);
    host.look(&mut editor, ANN, None).unwrap();
    host.world.stop_serving_editor();
    assert!(fs::read_dir(&host.folder).unwrap().next().is_none() && !host.is_watched(host.ann));
    eventually(|| editor.poll().err());
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_token_and_a_shared_folder_is_refused() {
    use std::os::unix::fs::PermissionsExt;
    let host = Host::start();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&host.folder), mode(&host.file())), (0o700, 0o600));
    assert_ne!(host.listing().2, Host::start().listing().2);
    fs::set_permissions(&host.folder, fs::Permissions::from_mode(0o777)).unwrap();
    let refusal = world().0.serve_editor_in(&host.folder, "Den").unwrap_err();
    assert!(refusal.to_string().contains("other users may write") && games(&host.folder).is_empty());
}

#[test]
fn a_games_file_is_whole_and_locked_from_the_moment_that_it_has_its_name() {
    let host = Host::start();
    let (folder, first) = (&host.folder, host.file());
    std::thread::scope(|scope| {
        let starting = scope.spawn(|| {
            let start =
                |_| Some(world().0).and_then(|mut world| world.serve_editor_in(folder, "Den").ok().map(|_| world));
            (0..40).map(start).collect::<Option<Vec<World>>>().unwrap()
        });
        let mut seen = std::collections::BTreeSet::from([first]);
        while !starting.is_finished() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.extension().is_some_and(|ending| ending == "game") && seen.insert(path.clone()) {
                    postcard::from_bytes::<Listing>(&fs::read(&path).unwrap()).unwrap();
                    assert!(fs::OpenOptions::new().read(true).open(&path).unwrap().try_lock().is_err());
                }
            }
        }
        let worlds = starting.join().unwrap();
        assert_eq!((games(folder).len(), fs::read_dir(folder).unwrap().count()), (41, 41));
        drop(worlds);
    });
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}
