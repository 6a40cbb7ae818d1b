//! How the editor and Meadow start: a window, or else a plain reason why there is none.

use eframe::{AppCreator, Error, NativeOptions, egui::ViewportBuilder};
use std::{
    env,
    io::{self, Write},
    panic,
    process::{self, ExitCode},
};

const REFUSED: u8 = 2;
const HAS_OWN_WINDOWS: bool = cfg!(any(windows, target_os = "macos"));

/// The Debian packages of the libraries that are loaded at run time.
const OPENGL: &str = "libgl1 libegl1 libgl1-mesa-dri";
const X11: &str = "libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
const WAYLAND: &str = "libwayland-client0 libwayland-egl1 libxkbcommon0";

/// Gives the answer to an option such as `--help`.
pub fn answer(text: &str) -> ExitCode {
    tell(io::stdout(), text);
    ExitCode::SUCCESS
}

/// Says why the program does not start.
pub fn refuse(cause: &str, remedy: &str) -> ExitCode {
    tell(io::stderr(), &format!("error: {cause}\n help: {remedy}"));
    ExitCode::from(REFUSED)
}

#[cfg(not(windows))]
fn tell(mut stream: impl Write, text: &str) {
    _ = writeln!(stream, "{text}");
}

/// A program with a window has no console, so its streams are null unless they were redirected.
#[cfg(windows)]
fn tell(mut stream: impl Write + std::os::windows::io::AsRawHandle, text: &str) {
    if stream.as_raw_handle().is_null() {
        rfd::MessageDialog::new().set_title("affectgraph").set_description(text).show();
    } else {
        _ = writeln!(stream, "{text}");
    }
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn is_wayland() -> bool {
    is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET")
}

fn install(packages: &str) -> String {
    format!("on Debian or Ubuntu, run: sudo apt install {packages}")
}

/// Runs an app until its window closes. `name` also names the folder of its settings.
pub fn run(name: &'static str, viewport: ViewportBuilder, create: AppCreator) -> ExitCode {
    if !(HAS_OWN_WINDOWS || is_wayland() || is_set("DISPLAY")) {
        let cause = format!("{name} needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set");
        return refuse(&cause, "run it on a desktop; the `affectgraph` command needs no window");
    }
    let (variable, packages) = if is_wayland() { ("WAYLAND_DISPLAY", WAYLAND) } else { ("DISPLAY", X11) };
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str().and_then(missing_library) {
        Some(library) => {
            refuse(&format!("{name} needs the system library {library}"), &install(packages));
            process::exit(REFUSED.into());
        }
        None => usual(panic),
    }));
    let options = NativeOptions {
        viewport: viewport.with_app_id(name),
        // The default menu's Quit ends the process at once. Without it, Cmd+Q asks the window to close.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let Err(error) = eframe::run_native(name, options, create) else { return ExitCode::SUCCESS };
    let (lack, remedy) = diagnose(&error, (!HAS_OWN_WINDOWS).then_some((variable, packages)));
    refuse(&format!("{name} cannot {lack}: {}", cause(&error)), &remedy)
}

/// xkbcommon-dl and wayland-sys report a missing library only by a panic, in these words.
fn missing_library(panic: &str) -> Option<&str> {
    panic.strip_prefix("Library ")?.strip_suffix(" could not be loaded.")
}

/// What could not be done, and the remedy. `server` has the variable and the packages of X11 or Wayland, if one is used.
fn diagnose(error: &Error, server: Option<(&str, &str)>) -> (&'static str, String) {
    let is_opengl = matches!(error, Error::Glutin(_) | Error::NoGlutinConfigs(..) | Error::OpenGL(_));
    match server {
        None if is_opengl => ("start OpenGL", "update the graphics driver".into()),
        Some(_) if is_opengl => ("start OpenGL", install(OPENGL)),
        None => ("open its window", "run it on a desktop".into()),
        Some((variable, packages)) => {
            ("open its window", format!("check {variable}. If a library is missing, {}", install(packages)))
        }
    }
}

/// An error without the dump of settings, or the place in winit's source, that comes before its cause.
fn cause(error: &Error) -> String {
    let text = match error {
        Error::NoGlutinConfigs(_, cause) => cause.to_string(),
        other => other.to_string(),
    };
    let after_place = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    after_place.map_or(&*text, |(_, cause)| cause).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_start_gets_the_remedy_of_its_platform() {
        let no_opengl = Error::OpenGL(String::from("OpenGL 2.0 is needed").into());
        let no_window = Error::AppCreation("os error at src/window.rs:81: the desktop is locked".into());
        assert_eq!(diagnose(&no_opengl, None), ("start OpenGL", "update the graphics driver".into()));
        assert_eq!(diagnose(&no_window, None), ("open its window", "run it on a desktop".into()));
        let (lack, remedy) = diagnose(&no_opengl, Some(("DISPLAY", X11)));
        assert!(lack == "start OpenGL" && remedy.contains("apt install libgl1"), "{remedy}");
        let (lack, remedy) = diagnose(&no_window, Some(("DISPLAY", X11)));
        assert!(
            lack == "open its window" && remedy.contains("check DISPLAY") && remedy.contains("libx11-6"),
            "{remedy}"
        );
        assert!(cause(&no_opengl).ends_with("OpenGL 2.0 is needed"));
        assert_eq!(cause(&no_window), "the desktop is locked");
    }

    #[test]
    fn only_a_panic_about_a_library_is_taken_for_a_failed_start() {
        assert_eq!(missing_library("Library libxkbcommon-x11.so could not be loaded."), Some("libxkbcommon-x11.so"));
        assert_eq!(missing_library("The font could not be loaded."), None);
    }
}
