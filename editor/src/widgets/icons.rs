//! Icons. They are drawn, so that they do not depend on a font.

use crate::theme::{Hue, Palette};
use egui::{Pos2, Response, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Play,
    Pause,
    ToStart,
    StepBack,
    StepForward,
    ToPrevious,
    ToNext,
    Add,
    Remove,
    Up,
    Down,
    Enlarge,
    /// A window whose panel on one side is open, or not.
    LeftPanel(bool),
    RightPanel(bool),
}

/// A square button. `name` is its tooltip and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name));
    let (look, painter) = (ui.style().interact(&response), ui.painter());
    painter.rect_filled(rect, look.corner_radius, look.weak_bg_fill);
    let (at, color) = (|x: f32, y: f32| rect.center() + vec2(x, y), look.fg_stroke.color);
    let arrow = |base: f32, tip: f32| {
        painter.add(Shape::convex_polygon(vec![at(base, -5.0), at(tip, 0.0), at(base, 5.0)], color, Stroke::NONE));
    };
    let line = |from: Pos2, to: Pos2, width: f32| _ = painter.line_segment([from, to], (width, color));
    let bar = |x: f32, width: f32| line(at(x, -5.0), at(x, 5.0), width);
    match icon {
        Icon::Play => arrow(-3.5, 5.5),
        Icon::Pause => [-2.5, 2.5].into_iter().for_each(|x| bar(x, 3.0)),
        Icon::StepBack | Icon::StepForward => {
            let way = if icon == Icon::StepBack { -1.0 } else { 1.0 };
            bar(-4.0 * way, 2.0);
            arrow(-1.5 * way, 5.5 * way);
        }
        Icon::ToStart => {
            arrow(6.5, 0.5);
            arrow(0.5, -5.0);
            bar(-6.0, 2.0);
        }
        Icon::ToPrevious | Icon::ToNext => {
            let way = if icon == Icon::ToPrevious { -1.0 } else { 1.0 };
            arrow(-6.5 * way, 1.0 * way);
            painter.circle_filled(at(4.5 * way, 0.0), 2.5, Palette::of(ui).hue(Hue::YELLOW));
        }
        Icon::Up | Icon::Down => {
            let tip = if icon == Icon::Up { -2.0 } else { 2.0 };
            [-4.0, 4.0].into_iter().for_each(|x| line(at(x, -tip), at(0.0, tip), 1.5));
        }
        Icon::Enlarge => {
            line(at(-4.0, 4.0), at(4.0, -4.0), 1.2);
            for way in [-4.5, 4.5] {
                painter.add(Shape::line(vec![at(0.0, -way), at(way, -way), at(way, 0.0)], (1.2, color)));
            }
        }
        Icon::LeftPanel(is_open) | Icon::RightPanel(is_open) => {
            let way = if matches!(icon, Icon::LeftPanel(_)) { -1.0 } else { 1.0 };
            let window = egui::Rect::from_two_pos(at(-7.0, -5.5), at(7.0, 5.5));
            painter.rect_stroke(window, 1.5, (1.2, color), egui::StrokeKind::Middle);
            if is_open { bar(4.5 * way, 5.0) } else { bar(2.5 * way, 1.2) }
        }
        Icon::Add => {
            bar(0.0, 1.5);
            line(at(-5.0, 0.0), at(5.0, 0.0), 1.5);
        }
        Icon::Remove => [-3.5, 3.5].into_iter().for_each(|y| line(at(-3.5, y), at(3.5, -y), 1.5)),
    }
    response.on_hover_text(name)
}
