//! Opening, saving and leaving.

mod includes;
mod leaving;
mod recordings;
pub mod saving;
