//! Controls that many panels use. None of them reads the simulation or changes the document.

mod diagram;
pub mod fields;
pub mod file_dialog;
mod icons;
mod layout;
mod name_field;
pub mod state_style;

pub use diagram::Diagram;
pub use fields::{
    ANY, BUTTON_ROOM, GAP, NOT_NEGATIVE, NUMBER_WIDTH, POSITIVE, ROW_HEIGHT, cell, explained, help, number, removable,
    row,
};
pub use icons::{Icon, icon_button};
pub use layout::*;
pub use name_field::{NameField, meta_table};
