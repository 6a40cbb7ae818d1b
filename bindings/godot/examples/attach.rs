//! Attaches to the running demo as the editor does, shoves Ann, and waits until the game says that she is angry.
//! It looks only in the folder that it is given, which the check makes for its own demo.

use affectgraph::{
    Id,
    attach::{Connection, RemoteEvent, Reply, games},
};
use std::{path::PathBuf, thread::sleep, time::Duration};

type Fault = Box<dyn std::error::Error>;

/// The limit only keeps a failure from hanging.
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Result<Option<T>, Fault>) -> Result<T, Fault> {
    for _ in 0..6000 {
        match attempt()? {
            Some(result) => return Ok(result),
            None => sleep(Duration::from_millis(10)),
        }
    }
    Err(format!("{what} never came").into())
}

fn main() -> Result<(), Fault> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("give the folder that the demo is listed in")?);
    let is_it = |game: &affectgraph::attach::Game| game.name() == "Market day: res://minds/villager.ron";
    let mut editor = Connection::open(&eventually("the demo", || Ok(games(&folder).into_iter().find(is_it)))?)?;
    let Reply::Program(_) = eventually("the graph", || Ok(editor.poll()?))? else { return Err("no graph".into()) };
    let ann = Id::of_name("Ann");
    let look = |editor: &mut Connection| {
        editor.look(ann, None, None);
        match eventually("Ann", || Ok(editor.poll()?))? {
            Reply::Character(Some(character)) => {
                Ok::<_, Fault>(character.value("Anger").ok_or("its include is missing")?)
            }
            other => Err(format!("the game answered {other:?}").into()),
        }
    };
    let before = look(&mut editor)?;
    editor.fire(RemoteEvent::new("Shove", ann));
    let after = look(&mut editor)?;
    println!("attached: a shove takes Ann's Anger from {before} to {after}");
    if before == 0.0 && after > 0.5 { Ok(()) } else { Err("the shove was not felt".into()) }
}
