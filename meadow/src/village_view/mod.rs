//! The second scene on screen: the player's tools, the picture of the [`Village`], and what everyone thinks and says.

mod chronicle;
mod panel;
mod picture;
pub mod words;

use crate::{
    play::Play,
    village::{Deed, Order, RATE, Village, load_graph},
};
use affectgraph::Error;
use chronicle::Chronicle;
use eframe::egui::{CentralPanel, CursorIcon, Frame, Key, Label, Panel, Pos2, Sense, Ui};
use picture::{Picture, Spot};

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Give,
    Steal,
    Apologise,
}

const TOOLS: [(Tool, Key, &str, &str); 3] = [
    (Tool::Give, Key::Num1, "Give", "Click a villager to give a present, or the ground to walk."),
    (Tool::Steal, Key::Num2, "Steal", "Click a stall to rob it, or a villager to snatch a purse."),
    (Tool::Apologise, Key::Num3, "Apologise", "Click a villager to say sorry. It helps once a day."),
];

pub struct VillageView {
    village: Village,
    chronicle: Chronicle,
    tool: Tool,
    play: Play,
    /// Where the pointer last clicked, until it moves on.
    clicked_at: Option<Pos2>,
}

impl VillageView {
    pub fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let village = Village::new(load_graph()?, fastrand::u64(..))?;
        Ok(Self {
            village,
            chronicle: Chronicle::default(),
            tool: Tool::Steal,
            play: Play::default(),
            clicked_at: None,
        })
    }

    /// Answers the editor, and returns whether it is attached.
    pub fn serve_editor(&mut self) -> bool {
        self.play.serve_editor(&mut self.village.world, "Meadow's village")
    }

    /// Plays one frame, and fills `ui` with it.
    pub fn ui(&mut self, ui: &mut Ui) {
        if !self.play.show_fault(ui) {
            self.play.fault = self.frame(ui).err();
        }
    }

    fn frame(&mut self, ui: &mut Ui) -> Result<(), Error> {
        for _ in 0..self.play.steps_due(ui, RATE) {
            let happenings = self.village.step()?;
            self.chronicle.follow(&self.village, happenings)?;
        }
        let padded = Frame::side_top_panel(ui.style()).inner_margin(10);
        let side = Panel::right("opinions").frame(padded).resizable(false).exact_size(panel::WIDTH);
        side.show(ui, |ui| panel::show(ui, &self.village, &self.chronicle)).inner?;
        Panel::bottom("deeds").frame(padded).show(ui, |ui| ui.horizontal(|ui| self.tool_bar(ui)).inner).inner?;
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| self.ground(ui)).inner
    }

    fn tool_bar(&mut self, ui: &mut Ui) -> Result<(), Error> {
        self.play.buttons(ui, &TOOLS, &mut self.tool);
        let wait = ui.button("Wait a day").on_hover_text("A theft is forgotten in three days. Key: W");
        if wait.clicked() || ui.input(|input| input.key_pressed(Key::W)) {
            self.village.wait_a_day()?;
            self.chronicle.narrate("A day passes.".to_owned());
        }
        ui.separator();
        ui.add(Label::new(TOOLS[self.tool as usize].3).truncate());
        Ok(())
    }

    fn ground(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click());
        let picture = Picture::new(painter, response.rect, &self.village);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let spot = pointer.map(|pointer| picture.spot(pointer));
        let deed = spot.and_then(|spot| self.deed(spot));
        if response.clicked() {
            self.clicked_at = pointer;
        }
        // After a click, the card would hide what comes of it.
        self.clicked_at.take_if(|at| pointer.is_none_or(|pointer| pointer.distance(*at) > 10.0));
        let offered = deed.filter(|_| self.clicked_at.is_none());
        picture.draw(&self.chronicle, offered)?;
        if let Some(deed) = offered {
            panel::card(ui, picture.card_place(deed), |ui| {
                if let Some(Spot::Villager(who)) = spot {
                    panel::opinion(ui, &self.village, who)?;
                    ui.add_space(6.0);
                }
                ui.label(words::offer(&self.village, deed));
                Ok::<_, Error>(())
            })?;
        }
        if deed.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if response.clicked() {
            let walk = if let Some(Spot::Ground(at)) = spot { Some(Order::Walk(at)) } else { None };
            (self.village.order, self.play.paused) = (deed.map(Order::Do).or(walk), false);
        }
        Ok(())
    }

    /// What a click would do. A stall can only be robbed, whatever the tool.
    fn deed(&self, spot: Spot) -> Option<Deed> {
        match (spot, self.tool) {
            (Spot::Villager(who), Tool::Give) => Some(Deed::Give(who)),
            (Spot::Villager(who), Tool::Steal) => Some(Deed::PickPocket(who)),
            (Spot::Villager(who), Tool::Apologise) => Some(Deed::Apologise(who)),
            (Spot::Stall(keeper), _) => Some(Deed::RobStall(keeper)),
            (Spot::Ground(_), _) => None,
        }
    }
}
