//! The paths of included files, on a disk or under a scheme such as `res://`.

use std::path::{Component, Path, PathBuf};

/// The path of `file` beside `path`. A file written on Windows must open elsewhere too.
pub(crate) fn beside(path: &Path, file: &str) -> PathBuf {
    let file = file.replace('\\', "/");
    match path.to_str().and_then(split_scheme) {
        _ if split_scheme(&file).is_some() => file.into(),
        Some((scheme, rest)) if !Path::new(&file).has_root() => {
            let folder = &rest[..rest.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
            [scheme, folder, &file].concat().into()
        }
        _ => path.with_file_name(file),
    }
}

/// Takes out `.` and `folder/..`, so that one file has one name and a loop can be seen.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let Some((scheme, rest)) = path.to_str().and_then(split_scheme) else { return normalize_parts(path) };
    // A store of assets takes only forward slashes, on Windows too.
    let rest = normalize_parts(rest.replace('\\', "/").as_ref()).to_string_lossy().replace('\\', "/");
    [scheme, &rest].concat().into()
}

fn normalize_parts(path: &Path) -> PathBuf {
    let mut normalize = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        match (part, normalize.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => drop(normalize.pop()),
            _ => normalize.push(part),
        }
    }
    normalize
}

/// Splits `res://` or `jar:file:///` from the rest, since `Path` would collapse its slashes.
fn split_scheme(path: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = path.split_once("://")?;
    // A single letter is a Windows drive.
    let is_scheme = scheme.len() > 1 && !scheme.contains(['/', '\\']);
    is_scheme.then(|| path.split_at(path.len() - rest.trim_start_matches('/').len()))
}
