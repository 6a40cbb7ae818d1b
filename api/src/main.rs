//! Prints a crate's public items, one a line, from the JSON file that rustdoc wrote of it.

use std::{env, error::Error};

/// Auto traits that users cannot name, or that next to nobody depends on. `Send`, `Sync` and `Unpin` are listed.
const UNPROMISED: [&str; 4] = ["::Freeze for ", "::UnsafeUnpin for ", "::UnwindSafe for ", "::RefUnwindSafe for "];

fn main() -> Result<(), Box<dyn Error>> {
    let json = env::args_os().nth(1).ok_or("usage: public-items FILE.json")?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    for item in api.items().map(ToString::to_string) {
        if !UNPROMISED.iter().any(|name| item.contains(name)) {
            println!("{item}");
        }
    }
    Ok(())
}
