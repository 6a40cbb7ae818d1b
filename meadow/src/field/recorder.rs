//! Keeps the game's last minutes in memory, and can stream the whole game to a file.

use affectgraph::{FileKind, World, files};
use std::{
    error::Error,
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

/// At least this much is kept, and at most twice as much.
const RECENT: Duration = Duration::from_secs(120);

pub struct Recorder {
    stream: Option<(PathBuf, File)>,
}

impl Recorder {
    /// `stream` is the file for the whole game. It replaces an earlier recording, but no other file.
    pub fn start(world: &mut World, stream: Option<&Path>) -> Result<Self, Box<dyn Error>> {
        world.record_recent(RECENT);
        let Some(path) = stream else { return Ok(Self { stream: None }) };
        let has_content = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
        if has_content && files::kind(path) != Ok(FileKind::Recording) {
            return Err(format!("{} exists and is not a recording; name another file", path.display()).into());
        }
        let file = File::create(path).map_err(|error| unwritable(path, &error))?;
        world.record();
        let mut recorder = Self { stream: Some((path.to_owned(), file)) };
        recorder.flush(world)?;
        Ok(recorder)
    }

    /// Call it every second or so, and at the end. After a crash the file opens up to the last call.
    /// If writing fails, the stream ends there.
    pub fn flush(&mut self, world: &mut World) -> Result<(), String> {
        let Some((path, mut file)) = self.stream.take() else { return Ok(()) };
        if let Err(error) = file.write_all(&world.drain_recording()) {
            world.stop_recording();
            world.record_recent(RECENT);
            return Err(unwritable(&path, &error));
        }
        self.stream = Some((path, file));
        Ok(())
    }

    /// Writes the last minutes to a new file in `folder`.
    pub fn save_recent(&self, world: &mut World, folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
        let mut paths = (1..u32::MAX).map(|number| folder.join(format!("meadow-{number}.recording")));
        let path = paths.find(|path| !path.exists()).ok_or("every file name is taken")?;
        files::save(&path, &world.recent_recording().ok_or("nothing is being recorded")?)?;
        Ok(path)
    }
}

fn unwritable(path: &Path, error: &std::io::Error) -> String {
    format!("{} cannot be written: {}; check that its folder exists and has room", path.display(), error.kind())
}
