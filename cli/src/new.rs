//! `affectgraph new`.

use crate::console::{Failure, Status, say};
use affectgraph::files;
use affectgraph_models::{MODELS, Model, STARTER};
use std::path::PathBuf;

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
    let files: Vec<_> = model.files.iter().map(|(name, text)| (folder.join(name), text)).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(
            format!("{} exists already", taken.display()),
            "choose another folder, or move that file",
        ));
    }
    for folder in files.iter().filter_map(|(path, _)| path.parent()) {
        std::fs::create_dir_all(folder).map_err(|error| {
            Failure::usage(format!("the folder {} cannot be made: {error}", folder.display()), "choose another")
        })?;
    }
    for (path, text) in files {
        files::save(&path, text.as_bytes())?;
        say(format_args!("Wrote {}", path.display()));
    }
    let folder = folder.display().to_string();
    let quote =
        if folder.chars().all(|letter| letter.is_alphanumeric() || "-_./\\:".contains(letter)) { "" } else { "\"" };
    say(format_args!("Play it with: affectgraph run {quote}{folder}{quote}"));
    Ok(Status::Success)
}
