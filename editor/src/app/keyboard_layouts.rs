//! Makes the shortcuts work on keyboards other than the American.

use egui::{Event, Key};

/// Turns a press into the one that a shortcut is written as. A press is named for the sign that it types, which
/// Shift changes in another way on each keyboard.
pub fn normalise(event: &mut Event) {
    let Event::Key { key, physical_key: Some(place), modifiers, .. } = event else { return };
    match (*key, *place) {
        // French keyboards need Shift for the full stop, and Russian ones for the comma.
        (Key::Comma | Key::Period, _) if key != place => modifiers.shift = false,
        // With Shift, German and Nordic keyboards have ; and : there, and Czech ones ? and :.
        (Key::Semicolon | Key::Colon | Key::Questionmark, Key::Comma | Key::Period) if modifiers.shift => *key = *place,
        // French and Czech keyboards have signs where others have digits.
        (_, Key::Num1 | Key::Num2 | Key::Num3) if modifiers.command && !modifiers.alt => *key = *place,
        _ => {}
    }
}
