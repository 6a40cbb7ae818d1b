//! `affectgraph new`.

use crate::console::{Failure, Status, say};
use affectgraph::files;
use affectgraph_models::{MODELS, Model, STARTER};
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write into; it is made if need be, and no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The shipped model to copy, with its scenarios and the parts that it includes
    #[arg(long, value_name = "MODEL", default_value = STARTER, long_help = format!("The shipped model to copy: {}", names()))]
    from: String,
}

fn names() -> String {
    MODELS.iter().map(|model| model.name).collect::<Vec<_>>().join(", ")
}

pub fn new(arguments: &Arguments) -> Result<Status, Failure> {
    let folder = &arguments.folder;
    let model = Model::named(&arguments.from).ok_or_else(|| {
        Failure::usage(format!("there is no model named {:?}", arguments.from), format!("the models are {}", names()))
    })?;
    let mut files: Vec<_> = model.files.iter().map(|(name, text)| (folder.join(name), *text)).collect();
    // What an interrupted attempt has written must not stand in the way of the next.
    let is_written = |(path, text): &(PathBuf, &str)| {
        path.metadata().is_ok_and(|file| file.len() == text.len() as u64)
            && fs::read(path).is_ok_and(|it| it == text.as_bytes())
    };
    if !files.iter().all(is_written) {
        files.retain(|file| !is_written(file));
    }
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(
            format!("{} exists already", taken.display()),
            "choose another folder, or move that file",
        ));
    }
    let mut made = Vec::new();
    if let Err(failure) = files.iter().try_for_each(|(path, text)| write(path, text, &mut made)) {
        for path in made.iter().rev() {
            let _ = if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) };
        }
        return Err(failure);
    }
    files.iter().for_each(|(path, _)| say(format_args!("Wrote {}", path.display())));
    let folder = folder.display().to_string();
    let quote =
        if folder.chars().all(|letter| letter.is_alphanumeric() || "-_./\\:".contains(letter)) { "" } else { "\"" };
    say(format_args!("Play it with: affectgraph run {quote}{folder}{quote}"));
    Ok(Status::Success)
}

/// Writes a file, and lists it and each folder that had to be made for it.
fn write<'a>(path: &'a Path, text: &str, made: &mut Vec<&'a Path>) -> Result<(), Failure> {
    let folders = Vec::from_iter(path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()));
    for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
        fs::create_dir(folder).map_err(|error| {
            Failure::usage(format!("the folder {} cannot be made: {error}", folder.display()), "choose another")
        })?;
        made.push(folder);
    }
    files::save(path, text.as_bytes())?;
    made.push(path);
    Ok(())
}
