//! Who feels what toward whom, as a heat map or as a network, beside what they have said.

mod heat_map;
mod network;
mod transcript;

use crate::{
    panels::grid::sheet::{bar_frame, central},
    prelude::*,
};
use affectgraph::lab::Relationships;
use egui::Panel;

/// The network of a larger cast is of those around the chosen character.
const MOST_IN_NETWORK: usize = 60;
const PICTURES: [TabEntry<bool>; 2] = [
    (false, "Heat map", "A row for each character, and a column for each subject"),
    (true, "Network", "The strongest feelings as arrows, and the way that news has taken"),
];

#[derive(Default)]
pub struct RelationshipsView {
    /// The feeling that is shown.
    pub node: Option<String>,
    pub is_network: bool,
    news: News,
    /// The selection as this view last knew it. Selecting a feeling elsewhere shows it here.
    selection: Selection,
    network: Option<(Moment, Relationships)>,
}

/// The run, the step, the character and the node that a network is of.
type Moment = (u64, u64, String, Option<String>);

/// Which event the network follows.
#[derive(Clone, Copy, Default, PartialEq)]
enum News {
    /// The latest that someone has passed on.
    #[default]
    Latest,
    Nothing,
    Event(u64),
}

/// A feeling's values, as colours and words.
struct Feeling<'a> {
    name: &'a str,
    node: &'a Node,
    states: Vec<&'a str>,
}

impl Feeling<'_> {
    fn text(&self, value: f32) -> String {
        self.states
            .get(value as usize)
            .map_or_else(|| value_text(value, self.node.range()), |state| (*state).to_owned())
    }

    /// The size that gets the full colour: the end of its range, or else the largest that is shown.
    fn reach(&self, shown: impl Iterator<Item = f32>) -> f32 {
        let largest = || shown.fold(1.0, |largest, value| value.abs().max(largest));
        self.node.range().map_or_else(largest, |range| range.largest_magnitude() as f32)
    }

    fn color(&self, palette: &Palette, value: f32, reach: f32) -> Color32 {
        match self.states.get(value as usize) {
            Some(state) if self.node.style(state).is_some_and(|style| style.color.is_some()) => {
                palette.state(Some(self.node), state)
            }
            Some(_) => palette.card.lerp_to_gamma(palette.series(value as usize), 0.6),
            None => palette.heat(value / reach),
        }
    }
}

impl RelationshipsView {
    pub fn show(&mut self, ui: &mut Ui, view: &View, actions: &mut Actions) {
        self.choose_node(view);
        if view.sim.game.is_some() {
            actions.push(Action::AskGameRelationships(self.node.clone()));
        } else if self.is_network {
            self.follow_scenario(view);
        }
        let (network, none) = (self.network.take(), Relationships::default());
        let of_game =
            view.sim.game.as_ref().map(|game| game.relationships.as_ref().filter(|(node, _)| *node == self.node));
        let all = of_game.map_or(network.as_ref().map(|(_, all)| all), |it| it.map(|(_, all)| all)).unwrap_or(&none);
        Panel::top("relationships' bar")
            .frame(bar_frame(ui, 6))
            .show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, view, all)));
        if view.graph.lines().next().is_some() {
            let panel =
                Panel::right("transcript").frame(bar_frame(ui, 0)).default_size(220.0).size_range(140.0..=480.0);
            panel.show(ui, |ui| transcript::show(ui, view, actions));
        }
        let feeling = self.node.as_deref().and_then(|name| Some((name, view.graph.node(name)?)));
        let feeling = feeling.map(|(name, node)| Feeling { name, node, states: node.states().unwrap_or_default() });
        let rumour = all.rumours.iter().find(|rumour| match self.news {
            News::Latest => rumour.holders.iter().any(|holder| holder.was_told),
            News::Nothing => false,
            News::Event(id) => rumour.id == id,
        });
        central(ui, |ui| match &feeling {
            None => {
                let hint =
                    "Nothing in this graph is about anyone. Add a Sentiment or a Memory, and wire a Stimulus to it.";
                ui.centered_and_justified(|ui| ui.weak(hint));
            }
            Some(feeling) if self.is_network => network::show(ui, view, actions, feeling, all, rumour),
            Some(feeling) => heat_map::show(ui, view, actions, feeling, all),
        });
        self.network = network;
    }

    /// At first it is the number that most other feelings lead into, which usually sums them up.
    fn choose_node(&mut self, view: &View) {
        let is_new = std::mem::replace(&mut self.selection, view.selection.clone()) != self.selection;
        let selected = view.selection.single_node().filter(|node| is_new && view.sim.is_directed(node));
        let kept = selected.map(str::to_owned).or(self.node.take()).filter(|node| view.sim.is_directed(node));
        let numbers = names_where(view.graph, NodeKind::has_number).filter(|node| view.sim.is_directed(node));
        let sources = |node: &&str| {
            let edges = view.graph.edges_into(node);
            std::cmp::Reverse((edges.iter().filter(|link| view.sim.is_directed(link.from)).count(), edges.len()))
        };
        self.node = kept.or_else(|| numbers.min_by_key(sources).map(str::to_owned));
    }

    fn follow_scenario(&mut self, view: &View) -> Option<()> {
        let (sim, playback) = (view.sim, view.sim.playback()?);
        let now = (sim.runs(), sim.step(), sim.who.clone(), self.node.clone());
        if self.network.as_ref().is_some_and(|(of, _)| *of == now) {
            return None;
        }
        let (scene, world) = (playback.scene(), playback.world());
        let mut ids = Vec::from_iter(scene.scenario().subjects().map(|name| scene.scenario().id_of(name)).enumerate());
        if ids.len() > MOST_IN_NETWORK {
            let who = playback.handle(&sim.who);
            let near =
                who.into_iter().flat_map(|who| world.neighbors(who).into_iter().flatten()).map(|(near, _)| near.id());
            let near = std::collections::HashSet::<_>::from_iter(near);
            ids.sort_by_key(|(_, id)| (Some(*id) != who.map(|who| who.id()), !near.contains(id)));
            ids.truncate(MOST_IN_NETWORK);
            ids.sort();
        }
        let characters = ids.partition_point(|(position, _)| *position < scene.scenario().cast.len());
        let (ids, node) = (
            Vec::from_iter(ids.into_iter().map(|(_, id)| id)),
            self.node.as_ref().and_then(|it| scene.program().node(it).ok()),
        );
        let name = |id| scene.name_of(id).map_or_else(|| format!("#{id}"), str::to_owned);
        self.network = Some((now, Relationships::among(world, &ids, characters, node, name)));
        Some(())
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &View, all: &Relationships) {
        tabs(ui, &mut self.is_network, PICTURES);
        ui.separator();
        let feelings = view.graph.names().filter(|node| view.sim.is_directed(node));
        let chosen =
            cell(ui, 150.0, |ui| fields::choose(ui, "Feeling", self.node.as_deref().unwrap_or_default(), feelings));
        self.node = chosen.map(str::to_owned).or(self.node.take());
        if self.is_network {
            ui.weak("News");
            let special = [(News::Latest, "The latest that was passed on"), (News::Nothing, "None")];
            let news = special
                .into_iter()
                .chain(all.rumours.iter().map(|rumour| (News::Event(rumour.id), rumour.label.as_str())));
            let shown =
                news.clone().find(|(news, _)| *news == self.news).map_or("Nobody knows it now", |(_, text)| text);
            cell(ui, ui.available_width().min(300.0), |ui| {
                fields::menu(ui, "News", shown, |ui| {
                    news.for_each(|(news, text)| _ = ui.selectable_value(&mut self.news, news, text))
                })
            });
        }
    }
}
