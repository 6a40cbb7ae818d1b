//! The first scene on screen: the pointer's tools, the picture of the [`Field`], and a look into one mind.

mod news;
mod panel;
mod picture;
mod words;

pub(crate) use picture::face;

use crate::{
    art::Hand,
    field::{Field, RATE, Recorder, load_graph},
    play::Play,
};
use affectgraph::{Error, Handle, Reloader};
use eframe::egui::{CentralPanel, CursorIcon, Frame, Key, Label, Panel, Pos2, ScrollArea, Sense, Ui};
use news::News;
use picture::Picture;
use std::path::Path;

/// Seconds for which the hand shows what it has just done.
const GESTURE: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Apple,
    Pet,
    Hit,
    Clap,
}

const TOOLS: [(Tool, Key, &str, &str); 4] = [
    (Tool::Apple, Key::Num1, "Apple", "Click the grass to drop an apple, or a creature to see its mind."),
    (Tool::Pet, Key::Num2, "Pet", "Click a creature to pet it."),
    (Tool::Hit, Key::Num3, "Hit", "Click a creature to hit it. It will remember."),
    (Tool::Clap, Key::Num4, "Clap", "Click anywhere to make a loud noise."),
];

pub struct FieldView {
    field: Field,
    tool: Tool,
    selected: Handle,
    play: Play,
    /// The latest use of a tool, and the game's time then.
    used: Option<(Tool, f32)>,
    reloader: Option<Reloader>,
    recorder: Recorder,
    news: Option<News>,
}

/// A watch explains only what happens after it begins. With three minds, all can have one from the start.
fn watch_all(field: &mut Field) -> Result<(), Error> {
    field.creatures.iter().try_for_each(|creature| field.world.watch(creature.handle))
}

impl Drop for FieldView {
    fn drop(&mut self) {
        // There is no window left to tell.
        _ = self.recorder.flush(&mut self.field.world);
    }
}

impl FieldView {
    /// Runs the graph at `graph`, or else the shipped one. `record` is a file for the whole game.
    pub fn new(graph: Option<&Path>, record: Option<&Path>) -> Result<Self, Box<dyn std::error::Error>> {
        let (program, reloader) = load_graph(graph)?;
        let mut field = Field::new(program, fastrand::u64(..), 1)?;
        watch_all(&mut field)?;
        let (selected, recorder) = (field.creatures[0].handle, Recorder::start(&mut field.world, record)?);
        Ok(Self {
            field,
            tool: Tool::Apple,
            selected,
            play: Play::default(),
            used: None,
            reloader,
            recorder,
            news: None,
        })
    }

    /// Answers the editor, and returns whether it is attached.
    pub fn serve_editor(&mut self) -> bool {
        self.play.serve_editor(&mut self.field.world, "Meadow")
    }

    /// Plays one frame, and fills `ui` with it.
    pub fn ui(&mut self, ui: &mut Ui) {
        if !self.play.show_fault(ui) {
            self.play.fault = self.frame(ui).err();
        }
    }

    fn frame(&mut self, ui: &mut Ui) -> Result<(), Error> {
        self.follow_graph()?;
        for _ in 0..self.play.steps_due(ui, RATE) {
            self.field.step()?;
            if self.field.world.ticks().is_multiple_of(RATE.into())
                && let Err(error) = self.recorder.flush(&mut self.field.world)
            {
                self.news = Some(News::bad("The recording has stopped", error));
            }
        }
        let padded = Frame::side_top_panel(ui.style()).inner_margin(10);
        let mind = |ui: &mut Ui| panel::show(ui, &self.field, &mut self.selected);
        let side = Panel::right("mind").frame(padded).resizable(false).exact_size(panel::WIDTH);
        side.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, mind).inner).inner?;
        Panel::bottom("tools").frame(padded).show(ui, |ui| ui.horizontal(|ui| self.tool_bar(ui)));
        let grass = CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.grass(ui));
        self.news.take_if(|news| !news.show(ui, grass.response.rect));
        grass.inner
    }

    fn follow_graph(&mut self) -> Result<(), Error> {
        let Some(loaded) = self.reloader.as_ref().and_then(Reloader::poll) else { return Ok(()) };
        self.news = Some(match loaded.map(|program| self.field.reload(program)) {
            Ok(Ok(migration)) => News::good("The graph is reloaded, and the minds go on", migration),
            Ok(Err(error)) => News::bad("The new graph does not suit the game, so the old one runs on", error),
            Err(faults) => News::bad("The new graph has faults, so the old one runs on", faults),
        });
        watch_all(&mut self.field)
    }

    fn save_recent(&mut self) {
        let folder = std::env::current_dir().unwrap_or_default();
        self.news = Some(match self.recorder.save_recent(&mut self.field.world, &folder) {
            Ok(path) => News::good("The last minutes are saved. Open them in the editor", path.display()),
            Err(error) => News::bad("Nothing was saved", error),
        });
    }

    fn tool_bar(&mut self, ui: &mut Ui) {
        self.play.buttons(ui, &TOOLS, &mut self.tool);
        let save = ui.button("Save replay").on_hover_text("Writes the last minutes to a file. Key: R");
        if save.clicked() || ui.input(|input| input.key_pressed(Key::R)) {
            self.save_recent();
        }
        ui.separator();
        ui.add(Label::new(TOOLS[self.tool as usize].3).truncate());
    }

    fn grass(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        let response = response.on_hover_cursor(CursorIcon::None);
        let time = self.field.world.ticks() as f32 / RATE as f32;
        let picture = Picture::new(painter, response.rect, self.field.bounds, time);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        self.field.move_hand(pointer.map(|pointer| picture.on_field(pointer)));
        if let Some(pointer) = pointer.filter(|_| response.clicked()) {
            self.click(picture.on_field(pointer))?;
            self.used = Some((self.tool, time));
        }
        picture.draw(&self.field, self.selected)?;
        if let Some(pointer) = pointer {
            match self.used.filter(|(_, when)| time - when < GESTURE) {
                Some((Tool::Pet, _)) => picture.hand(pointer, Hand::Petting, None),
                Some((Tool::Hit, _)) => picture.hand(pointer, Hand::Hitting, None),
                Some((Tool::Clap, _)) => picture.hand(pointer, Hand::Open, Some("CLAP!")),
                Some((Tool::Apple, _)) | None => picture.hand(pointer, Hand::Open, None),
            }
        }
        Ok(())
    }

    fn click(&mut self, at: Pos2) -> Result<(), Error> {
        let under = self.field.creatures.iter().filter(|creature| creature.at.distance(at) < 0.7 * picture::BODY);
        let touched = under.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).map(|under| under.handle);
        self.selected = touched.unwrap_or(self.selected);
        match (self.tool, touched) {
            (Tool::Apple, None) => self.field.drop_apple(at).map(drop),
            (Tool::Pet, Some(creature)) => self.field.touch(self.field.ids.pet, creature),
            (Tool::Hit, Some(creature)) => self.field.touch(self.field.ids.hit, creature),
            (Tool::Clap, _) => self.field.clap(at),
            _ => Ok(()),
        }
    }
}
