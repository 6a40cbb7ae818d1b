//! Gives the project out, as an archive or as a link.

use super::{disk, page, projects};
use crate::{
    app::App,
    counted,
    project::{Failure, file_name},
};
use affectgraph_bundle::{DateTime, LINK_MARK};

pub struct Link {
    pub address: String,
    /// A sentence on what is in it.
    pub contents: String,
}

fn now() -> DateTime {
    let now = js_sys::Date::new_0();
    let [month, day, hour, minute, second] =
        [now.get_month() + 1, now.get_date(), now.get_hours(), now.get_minutes(), now.get_seconds()].map(|it| it as u8);
    DateTime::from_date_and_time(now.get_full_year() as u16, month, day, hour, minute, second).unwrap_or_default()
}

impl App {
    pub(super) fn download(&mut self) -> Result<(), Failure> {
        let folder = self.saved_folder()?;
        let draft = self.studio.document.draft();
        let taken = draft.included.files.iter().chain(draft.casts.iter().map(|cast| &cast.path));
        let bundle =
            projects::bundle(taken.filter(|path| disk::is_file(path)).cloned().chain(disk::files_under(&folder)))?;
        let name = format!("{}.zip", file_name(&folder));
        page::download(&name, &bundle.to_zip(now())?);
        self.studio.say(format!("Downloaded {name}, with {}.", counted(bundle.files().count(), "file")));
        Ok(())
    }

    /// It holds the graph with its includes, and the playing scenario too if there is room.
    pub(super) fn link(&mut self) -> Result<Link, Failure> {
        self.saved_folder()?;
        let draft = self.studio.document.draft();
        let graph = Vec::from_iter(draft.included.files.iter().cloned().chain(self.project.path().map(Into::into)));
        let link = |paths: Vec<_>, contents: String| {
            let archive = projects::bundle(paths)?.to_link()?;
            Ok(Link { address: format!("{}{LINK_MARK}{archive}", page::address()), contents })
        };
        let playing = &draft.scenarios[draft.current];
        let Some(path) = playing.path.clone() else { return link(graph, "It holds the graph.".into()) };
        let title = playing.title();
        link(
            [graph.clone(), draft.cast_paths(playing), vec![path]].concat(),
            format!("It holds the graph and the scenario {title}."),
        )
        .or_else(|_| link(graph, format!("It holds the graph. There is no room for the scenario {title}.")))
    }
}
