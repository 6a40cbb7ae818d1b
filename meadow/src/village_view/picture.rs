//! Draws the village. Faces and words are read from the minds.

use super::{chronicle::Chronicle, panel, words};
use crate::{
    art::{self, Bubble, Face, Hat, INK, Pose},
    field_view,
    village::{BOUNDS, Body, Deed, RATE, RESIDENTS, SIGHT, Site, Village},
};
use affectgraph::Error;
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, emath::TSTransform, pos2, vec2};

/// Each villager's body colour.
pub const COLORS: [Color32; RESIDENTS.len()] = [
    art::BLUE,
    art::PINK,
    Color32::from_rgb(206, 190, 170),
    art::YELLOW,
    Color32::from_rgb(140, 220, 204),
    Color32::from_rgb(200, 176, 246),
];
const PLAYER_COLOR: Color32 = Color32::from_rgb(255, 176, 112);
/// Each has its place from left to right, and the colour of its roof.
const HOUSES: [(f32, Color32); 4] = [
    (3.9, Color32::from_rgb(206, 112, 88)),
    (7.3, Color32::from_rgb(222, 180, 100)),
    (10.7, Color32::from_rgb(120, 144, 184)),
    (14.1, Color32::from_rgb(206, 112, 88)),
];
/// A body's width, in metres.
const BODY: f32 = 1.0;
/// Seconds for which a deed, or a change of opinion, is shown.
const SHOWN: f32 = 3.0;

/// What is under the pointer.
#[derive(Clone, Copy)]
pub enum Spot {
    Villager(usize),
    Stall(usize),
    Ground(Pos2),
}

pub struct Picture<'a> {
    painter: Painter,
    rect: Rect,
    village: &'a Village,
    /// From metres to points.
    to_screen: TSTransform,
    time: f32,
}

impl<'a> Picture<'a> {
    pub fn new(painter: Painter, rect: Rect, village: &'a Village) -> Self {
        // The houses need room at the top.
        let shown = BOUNDS.expand2(vec2(0.7, 0.7)).with_min_y(BOUNDS.top() - 3.0);
        let scale = (rect.size() / shown.size()).min_elem().max(1.0);
        let to_screen = TSTransform::new(rect.center() - shown.center() * scale, scale);
        Self { painter, rect, village, to_screen, time: village.world.ticks() as f32 / RATE as f32 }
    }

    pub fn spot(&self, pointer: Pos2) -> Spot {
        let away = |who: &usize| self.extent(Deed::Give(*who)).center().distance(pointer);
        let nearest = (0..RESIDENTS.len()).min_by(|a, b| away(a).total_cmp(&away(b)));
        let is_stall = |keeper: &usize| {
            RESIDENTS[*keeper].wares().is_some() && self.extent(Deed::RobStall(*keeper)).contains(pointer)
        };
        // Generous, since they walk about.
        let villager = nearest.filter(|who| away(who) < 0.9 * BODY * self.to_screen.scaling).map(Spot::Villager);
        let stall = (0..RESIDENTS.len()).find(is_stall).map(Spot::Stall);
        villager.or(stall).unwrap_or(Spot::Ground(self.to_screen.inverse() * pointer))
    }

    /// The box of whoever or whatever a deed is done to.
    fn extent(&self, deed: Deed) -> Rect {
        self.standing(self.village.place_of(deed), if matches!(deed, Deed::RobStall(_)) { 2.0 } else { 1.2 * BODY })
    }

    /// Where the card about a deed goes. A stall's is over its roof, so that those who are looking can be seen.
    pub fn card_place(&self, deed: Deed) -> (Align2, Pos2) {
        let extent = self.extent(deed).expand(8.0);
        match (deed, extent.center().x < self.rect.center().x) {
            (Deed::RobStall(_), true) => (Align2::LEFT_BOTTOM, extent.left_top()),
            (Deed::RobStall(_), false) => (Align2::RIGHT_BOTTOM, extent.right_top()),
            (_, true) => (Align2::LEFT_TOP, extent.right_center()),
            (_, false) => (Align2::RIGHT_TOP, extent.left_center()),
        }
    }

    /// `offered` is what a click would do.
    pub fn draw(&self, chronicle: &Chronicle, offered: Option<Deed>) -> Result<(), Error> {
        let (painter, metre, village) = (&self.painter, self.to_screen.scaling, self.village);
        self.scenery();
        if let Some(deed) = offered {
            self.sight(deed);
        }
        let speeches = (0..RESIDENTS.len()).map(|who| chronicle.speech(village, who));
        let speeches = speeches.collect::<Result<Vec<_>, _>>()?;
        for (villager, speech) in village.villagers.iter().zip(&speeches) {
            let listener = speech.and_then(|(_, listener)| village.body(listener?));
            if let Some(listener) = listener.filter(|listener| listener.handle != village.player.handle) {
                self.link(villager.body.at, listener.at);
            }
        }
        self.figures()?;

        // Bubbles keep off faces, name tags and one another.
        let mut clear = vec![self.standing(village.player.at, 1.2 * BODY)];
        clear.push(self.tag(village.player.at + vec2(0.0, 0.3), "You", 12.0, Color32::WHITE, INK));
        for (villager, change) in village.villagers.iter().zip(chronicle.changes) {
            let (name, below) = (villager.resident.name, villager.body.at + vec2(0.0, 0.3));
            let tag = match change.filter(|(_, step)| self.is_fresh(*step)).map(|(change, _)| f64::from(change)) {
                Some(change) => self.tag(
                    below,
                    &format!("{name} {}", words::points(change)),
                    14.0,
                    Color32::WHITE,
                    panel::tint(change),
                ),
                None => self.tag(below, name, 12.0, INK, Color32::from_white_alpha(200)),
            };
            clear.extend([self.standing(villager.body.at, 1.2 * BODY), tag]);
        }
        let size = (0.28 * metre).clamp(12.0, 18.0);
        if let Some((deed, _)) = chronicle.deed.filter(|(_, step)| self.is_fresh(*step)) {
            clear.extend(self.player_deed(deed, size, &clear));
        }
        for (villager, speech) in village.villagers.iter().zip(speeches) {
            if let Some((text, _)) = speech {
                let speaker = self.standing(villager.body.at, 1.2 * BODY).expand(0.1 * metre);
                clear.push(art::bubble(painter, speaker, size, Bubble::Speech, text, &clear));
            }
        }
        Ok(())
    }

    fn is_fresh(&self, step: u64) -> bool {
        self.time - (step as f32 / RATE as f32) < SHOWN
    }

    /// The box of something that stands at a place, and is as high as it is wide.
    fn standing(&self, at: Pos2, size: f32) -> Rect {
        self.to_screen * Rect::from_center_size(at - vec2(0.0, size / 2.0), Vec2::splat(size))
    }

    fn scenery(&self) {
        let (painter, metre) = (&self.painter, self.to_screen.scaling);
        art::ground(painter, self.rect, BODY * metre, self.time);
        let mut ends = Vec::from_iter(RESIDENTS.iter().map(|resident| self.to_screen * resident.post));
        ends.push(self.rect.center_bottom());
        art::square(painter, self.to_screen * pos2(9.0, 5.3), &ends, metre);
        for (x, roof) in HOUSES {
            art::house(painter, self.to_screen * pos2(x, -0.6), metre, roof);
        }
    }

    /// Shows how far off a deed would be seen, and rings those who would see it.
    fn sight(&self, deed: Deed) {
        let (metre, centre) = (self.to_screen.scaling, self.to_screen * self.village.place_of(deed));
        if !matches!(deed, Deed::Apologise(_)) {
            self.painter.circle(
                centre,
                SIGHT * metre,
                Color32::from_white_alpha(30),
                (1.5, Color32::from_white_alpha(170)),
            );
            for who in self.village.witnesses(deed) {
                let feet = self.to_screen * self.village.villagers[who].body.at;
                self.painter.add(Shape::ellipse_stroke(
                    feet,
                    vec2(0.7, 0.24) * metre,
                    Stroke::new(2.5, Color32::WHITE),
                ));
            }
        }
    }

    /// Dots that run from a speaker to the listener.
    fn link(&self, from: Pos2, to: Pos2) {
        for dot in 0..6 {
            let at = from.lerp(to, (dot as f32 + (2.0 * self.time).fract()) / 6.0) - vec2(0.0, 0.4 * BODY);
            self.painter.circle(self.to_screen * at, 0.06 * self.to_screen.scaling, Color32::WHITE, (1.0, INK));
        }
    }

    /// Draws all that stands on the ground, from back to front.
    fn figures(&self) -> Result<(), Error> {
        enum Figure<'a> {
            Site(Site),
            Person(&'a Body, Color32, Hat, Face),
        }
        let (painter, metre, village) = (&self.painter, self.to_screen.scaling, self.village);
        let mut figures =
            vec![(village.player.at, Figure::Person(&village.player, PLAYER_COLOR, Hat::Feathered, Face::Neutral))];
        for (villager, color) in village.villagers.iter().zip(COLORS) {
            let state = |node| village.world.state(villager.body.handle, node);
            let face = field_view::face(state(village.ids.face)?, state(village.ids.level)?);
            let hat = if villager.resident.archetype == "Soldier" { Hat::Helmet } else { Hat::Straw };
            figures.push((villager.body.at, Figure::Person(&villager.body, color, hat, face)));
            figures.push((villager.resident.site_at, Figure::Site(villager.resident.site)));
        }
        figures.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        for (at, figure) in figures {
            let base = self.to_screen * at;
            match figure {
                Figure::Site(Site::Stall(wares)) => art::stall(painter, base, metre, wares),
                Figure::Site(Site::Well) => art::well(painter, base, metre),
                Figure::Site(Site::Garden) => art::garden(painter, base, metre),
                Figure::Site(Site::Tent) => art::tent(painter, base, metre),
                Figure::Person(body, color, hat, face) => {
                    let pose = match body.speed {
                        0.0 => Pose::Idle,
                        ..1.5 => Pose::Walking,
                        _ => Pose::Running,
                    };
                    let look = art::Creature { color, facing: body.facing, face, pose, hat: Some(hat) };
                    art::creature(painter, base, BODY * metre, &look, self.time + 1.3 * body.handle.id().0 as f32);
                }
            }
        }
        Ok(())
    }

    /// Shows what the player has just done. Returns the box of a bubble, if it takes one.
    fn player_deed(&self, deed: Deed, size: f32, clear: &[Rect]) -> Option<Rect> {
        let (player, metre) = (&self.village.player, self.to_screen.scaling);
        let (kind, text) = match deed {
            Deed::Give(_) => (Bubble::Speech, "For you!"),
            Deed::Apologise(_) => (Bubble::Speech, "I'm sorry."),
            Deed::PickPocket(_) => (Bubble::Thought, "Got it."),
            Deed::RobStall(keeper) => {
                let hand = self.to_screen * (player.at + vec2(0.45 * player.facing.signum(), -0.1));
                art::wares(&self.painter, hand, 1.2 * metre, RESIDENTS[keeper].wares()?);
                return None;
            }
        };
        Some(art::bubble(&self.painter, self.standing(player.at, 1.2 * BODY), size, kind, text, clear))
    }

    /// Draws a few letters on a pill, and returns its box.
    fn tag(&self, at: Pos2, text: &str, size: f32, ink: Color32, paper: Color32) -> Rect {
        let letters = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), ink);
        let pill = Rect::from_center_size(self.to_screen * at, letters.size() + vec2(10.0, 2.0));
        self.painter.rect_filled(pill, pill.height() / 2.0, paper);
        self.painter.galley(pill.center() - letters.size() / 2.0, letters, ink);
        pill
    }
}
