//! Shortcuts on the keyboards of other countries. Each press is the sign that is typed, and the key's American name.

use crate::{debugger::stepping::cellar, driver::Driver};
use affectgraph_editor::MainTab;
use egui::{Event, Key, Modifiers};

fn press(driver: &mut Driver, modifiers: Modifiers, key: Key, place: Key) {
    for pressed in [true, false] {
        driver.send(Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers });
    }
}

#[test]
fn the_cursor_moves_by_events_and_ticks_on_every_keyboard() {
    use Key::{ArrowLeft, ArrowRight, Colon, Comma, M, Period, Questionmark, Semicolon, Slash};
    let (plain, shift, ctrl) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
    let mut driver = cellar();
    // The only event is at step 20.
    for (keyboard, modifiers, key, place, from, to) in [
        ("American", shift, Period, Period, 5, 20),
        ("American", shift, Comma, Comma, 50, 20),
        ("American", shift, Colon, Semicolon, 5, 5),
        ("German and Nordic", shift, Colon, Period, 5, 20),
        ("German and Nordic", shift, Semicolon, Comma, 50, 20),
        ("Czech", shift, Questionmark, Comma, 50, 20),
        ("French", shift, Period, Comma, 5, 6),
        ("French", plain, Comma, M, 5, 4),
        ("Russian", shift, Comma, Slash, 50, 49),
        ("any", ctrl, ArrowRight, ArrowRight, 5, 20),
        ("any", ctrl, ArrowLeft, ArrowLeft, 50, 20),
    ] {
        driver.app().studio.sim.pause_at(from);
        press(&mut driver, modifiers, key, place);
        assert_eq!(driver.app().studio.sim.step(), to, "{keyboard}: {key:?}");
    }
}

#[test]
fn views_are_chosen_where_the_digits_need_shift() {
    let mut driver = cellar();
    driver.app().studio.main_tab = MainTab::Weights;
    press(&mut driver, Modifiers::COMMAND, Key::Plus, Key::Num1);
    assert_eq!(driver.app().studio.main_tab, MainTab::Graph);
}
