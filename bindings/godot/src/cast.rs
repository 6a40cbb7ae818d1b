//! A cast as a resource.

use crate::{
    convert::{record, strings},
    files::Files,
};
use affectgraph::Cast;
use godot::prelude::*;

/// Characters and things by name, from a `*.cast.ron` file.
///
/// Give it to a `Mind` or a `MindThing` as its `cast`, and choose its `subject_name`. A change of the file applies to
/// those who are spawned later.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct MindCast {
    /// The latest that could be read.
    pub cast: Option<Cast>,
    path: String,
    error: String,
    files: Files,
    base: Base<Resource>,
}

impl MindCast {
    pub fn load(path: &str) -> Gd<Self> {
        let mut cast = Self::new_gd();
        cast.bind_mut().path = path.to_owned();
        cast.bind_mut().read_file();
        cast
    }

    fn read_file(&mut self) -> bool {
        self.files = Files::default();
        match self.files.open(&self.path).and_then(|source| Cast::read(&source)) {
            Ok(cast) => (self.cast, self.error) = (Some(cast), String::new()),
            Err(faults) => {
                godot_error!("{} is broken:\n{faults}", self.path);
                self.error = faults.to_string();
            }
        }
        self.error.is_empty()
    }
}

#[godot_api]
impl MindCast {
    /// Whether it has been read, now or before its file was broken.
    #[func]
    fn is_ready(&self) -> bool {
        self.cast.is_some()
    }

    /// The faults in its file, each with its line, cause and remedy. It is empty if there are none.
    #[func]
    fn get_error(&self) -> GString {
        GString::from(&self.error)
    }

    /// Reads its file again if that has changed, and then emits `changed`. Returns whether there is a new cast.
    #[func]
    fn reload_if_changed(&mut self) -> bool {
        if !self.files.have_changed() {
            return false;
        }
        let is_new = self.read_file();
        self.base_mut().emit_changed();
        is_new
    }

    /// The names of those who have a mind.
    #[func]
    fn get_characters(&self) -> PackedStringArray {
        strings(self.cast.iter().flat_map(|cast| cast.characters.names()))
    }

    /// The names of those who have none.
    #[func]
    fn get_things(&self) -> PackedStringArray {
        strings(self.cast.iter().flat_map(|cast| cast.things.names()))
    }

    /// A character's `archetype`, `values` and `tags`. It is empty if there is no such character.
    #[func]
    fn describe(&self, name: GString) -> VarDictionary {
        let Some(member) = self.cast.as_ref().and_then(|cast| cast.characters.get(&name.to_string())) else {
            return VarDictionary::new();
        };
        let mut values = VarDictionary::new();
        member.profile.values.iter().for_each(|(node, value)| values.set(node, *value));
        record! {
            "archetype" => member.archetype.clone().unwrap_or_default(),
            "values" => values,
            "tags" => strings(member.profile.tags.iter().map(String::as_str)),
        }
    }
}
