//! Who lives in the village, and where. All lengths are in metres.

use crate::art::Wares;
use eframe::egui::{Pos2, Rect, pos2};

/// Where people can walk.
pub const BOUNDS: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(18.0, 10.0));
pub const PLAYER: &str = "Robin";
pub const ENTRANCE: Pos2 = pos2(9.0, 9.6);

/// What stands at a workplace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Stall(Wares),
    Well,
    Garden,
    Tent,
}

#[derive(Debug)]
pub struct Resident {
    pub name: &'static str,
    pub archetype: &'static str,
    /// Who they are, for the player.
    pub role: &'static str,
    pub kin: Option<&'static str>,
    pub site: Site,
    /// Where the site is.
    pub site_at: Pos2,
    /// Where they stand to work.
    pub post: Pos2,
}

impl Resident {
    /// What a thief gets at their site, if anything.
    pub fn wares(&self) -> Option<Wares> {
        if let Site::Stall(wares) = self.site { Some(wares) } else { None }
    }
}

/// Each works out of sight of the other stalls, so that a stall whose keeper is out has nobody to watch it.
pub const RESIDENTS: [Resident; 6] = [
    Resident {
        name: "Ann",
        archetype: "Farmer",
        role: "the baker, Eli's sister",
        kin: Some("Eli"),
        site: Site::Stall(Wares::Bread),
        site_at: pos2(2.0, 1.8),
        post: pos2(3.8, 2.0),
    },
    Resident {
        name: "Bo",
        archetype: "Farmer",
        role: "the apple seller",
        kin: None,
        site: Site::Stall(Wares::Apples),
        site_at: pos2(16.0, 1.8),
        post: pos2(14.2, 2.0),
    },
    Resident {
        name: "Cy",
        archetype: "Soldier",
        role: "a soldier, no friend of the farmers",
        kin: None,
        site: Site::Tent,
        site_at: pos2(16.4, 8.2),
        post: pos2(14.4, 8.4),
    },
    Resident {
        name: "Dot",
        archetype: "Farmer",
        role: "the cheese maker, Fay's mother",
        kin: Some("Fay"),
        site: Site::Stall(Wares::Cheese),
        site_at: pos2(1.8, 8.2),
        post: pos2(3.6, 8.4),
    },
    Resident {
        name: "Eli",
        archetype: "Farmer",
        role: "the gardener, Ann's brother",
        kin: Some("Ann"),
        site: Site::Garden,
        site_at: pos2(8.2, 0.7),
        post: pos2(10.0, 1.2),
    },
    Resident {
        name: "Fay",
        archetype: "Farmer",
        role: "the water carrier, Dot's daughter",
        kin: Some("Dot"),
        site: Site::Well,
        site_at: pos2(8.6, 5.4),
        post: pos2(10.2, 5.7),
    },
];
