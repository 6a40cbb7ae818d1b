//! What a save does to the file itself.

use affectgraph::files;
use std::{fs, io::Read};

#[test]
fn a_file_is_replaced_while_it_is_being_read_and_no_draft_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut read) = (folder.path().join("mind.ron"), String::new());
    files::save(&path, b"old").unwrap();
    let mut reader = fs::OpenOptions::new().read(true).open(&path).unwrap();
    files::save(&path, b"new").unwrap();
    reader.read_to_string(&mut read).unwrap();
    assert_eq!([read, fs::read_to_string(&path).unwrap()], ["old", "new"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner_group_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mind.ron");
    fs::write(&path, "old").unwrap();
    // Only root can set this up. For others the test is of the permissions alone.
    _ = chown(&path, Some(1234), Some(5678));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o2770)).unwrap();
    let about = || fs::metadata(&path).map(|about| (about.uid(), about.gid(), about.mode())).unwrap();
    let before = about();
    files::save(&path, b"new").unwrap();
    assert_eq!((about(), fs::read(&path).unwrap()), (before, b"new".to_vec()));
}
