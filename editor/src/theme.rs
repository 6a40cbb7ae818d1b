//! Colours and sizes. One colour has one meaning in every panel, and never carries it alone.

use affectgraph::{
    Severity,
    graph::{Edge, Label, Node},
};
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Ui, vec2};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A colour for the dark theme, and its counterpart for the light one.
#[derive(Clone, Copy)]
pub struct Hue(u32, u32);

impl Hue {
    pub const VIOLET: Self = Self(0xa996f5, 0x6b50d6);
    pub const TEAL: Self = Self(0x4fd1c0, 0x0d8a7a);
    pub const YELLOW: Self = Self(0xf2c94c, 0xa87c00);
    pub const PINK: Self = Self(0xf08cc4, 0xc23a8a);
    pub const CORAL: Self = Self(0xff8f73, 0xd6492a);
    pub const BLUE: Self = Self(0x6cb2ff, 0x1f6fd0);
    pub const GREEN: Self = Self(0x96d66a, 0x478a1a);
    pub const BROWN: Self = Self(0xd9a066, 0x96581c);
    pub const GREY: Self = Self(0xaab3c2, 0x5d6778);
    pub const PURPLE: Self = Self(0xd58cf0, 0x9a35bd);
    pub const SAND: Self = Self(0xe6dcc3, 0x7d6c40);
    pub const CYAN: Self = Self(0x5fe3f7, 0x0781a0);
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub dark: bool,
    pub canvas: Color32,
    pub panel: Color32,
    /// The fill of nodes, and of whatever else lies on a panel or the canvas.
    pub card: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// An edge or a cause that raises its target.
    pub raises: Color32,
    pub lowers: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
}

impl Palette {
    fn new(dark: bool) -> Self {
        let pick = |in_dark, in_light| rgb(if dark { in_dark } else { in_light });
        Self {
            dark,
            canvas: pick(0x14161b, 0xeceef2),
            panel: pick(0x1d2027, 0xf8f9fb),
            card: pick(0x2a2e38, 0xffffff),
            line: pick(0x3c424f, 0xc5cad4),
            text: pick(0xe9ebf0, 0x14171d),
            weak: pick(0xa0a7b5, 0x555d6c),
            accent: pick(0x6cb2ff, 0x1668d0),
            raises: pick(0x5aa9e6, 0x1f74b8),
            lowers: pick(0xf08a5d, 0xcf5420),
            good: pick(0x5ccf8f, 0x178048),
            warning: pick(0xf0c050, 0x9a6a00),
            error: pick(0xff6b6b, 0xc92a2a),
        }
    }

    pub fn of(ui: &Ui) -> Self {
        Self::new(ui.visuals().dark_mode)
    }

    pub fn hue(&self, Hue(dark, light): Hue) -> Color32 {
        rgb(if self.dark { dark } else { light })
    }

    /// A colour that tells neighbours in a list apart, such as the sets of a Fuzzy node.
    pub fn series(&self, index: usize) -> Color32 {
        let hues = [Hue::BLUE, Hue::YELLOW, Hue::CORAL, Hue::TEAL, Hue::VIOLET, Hue::GREEN, Hue::PINK];
        self.hue(hues[index % hues.len()])
    }

    /// A state's own colour. The options of a Choice that have none are told apart by their order.
    pub fn state(&self, node: Option<&Node>, state: &str) -> Color32 {
        let own = node.and_then(|node| node.style(state)?.color).map(|[r, g, b]| Color32::from_rgb(r, g, b));
        let option = || node?.choice()?.options.position(state);
        own.or_else(|| option().map(|index| self.line.lerp_to_gamma(self.series(index), 0.7))).unwrap_or(self.line)
    }

    /// The colour of a Label's state.
    pub fn label_state(&self, label: Option<&Label>, state: &str) -> Color32 {
        let color = label.and_then(|label| label.states.get(state)?.color);
        color.map_or(self.line, |[r, g, b]| Color32::from_rgb(r, g, b))
    }

    /// The colour that says whether a change raises a value, lowers it or leaves it.
    pub fn change(&self, change: f64) -> Color32 {
        match change {
            0.0 => self.weak,
            0.0.. => self.raises,
            _ => self.lowers,
        }
    }

    /// The colour of a number, from -1 for the lowest to 1 for the highest. The root keeps small ones visible.
    pub fn heat(&self, share: f32) -> Color32 {
        let hue = if share < 0.0 { self.lowers } else { self.raises };
        self.card.lerp_to_gamma(hue, share.abs().min(1.0).sqrt())
    }

    /// The opacity of whatever is unrelated to the selection. On a light ground, more is needed to stay legible.
    pub fn faded(&self) -> f32 {
        if self.dark { 0.26 } else { 0.42 }
    }

    /// The word and the colour for a fault.
    pub fn severity(&self, severity: Severity) -> (&'static str, Color32) {
        if severity == Severity::Error { ("Error", self.error) } else { ("Warning", self.warning) }
    }

    /// The colour that says whether an edge raises or lowers its target.
    pub fn edge(&self, edge: &Edge) -> Color32 {
        if edge.weight < crate::text::neutral_weight(edge) { self.lowers } else { self.raises }
    }
}

/// Black or white, whichever can be read on a colour.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.55 { Palette::new(false).text } else { Color32::WHITE }
}

pub fn install(context: &Context) {
    for theme in [Theme::Dark, Theme::Light] {
        let (palette, mut visuals) = (Palette::new(theme == Theme::Dark), theme.default_visuals());
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (palette.panel, palette.panel, palette.canvas);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) =
            (palette.warning, palette.error, palette.accent);
        visuals.weak_text_color = Some(palette.weak);
        visuals.window_stroke = Stroke::new(1.0, palette.line);
        visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.35);
        visuals.selection.stroke = Stroke::new(1.0, palette.text);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line.gamma_multiply(0.7));
        let egui::style::Widgets { noninteractive, inactive, open, hovered, active } = widgets;
        let states = [noninteractive, inactive, open, hovered, active];
        for (state, lift) in states.into_iter().zip([0.0, 0.08, 0.12, 0.16, 0.22]) {
            state.bg_fill = palette.panel.lerp_to_gamma(palette.text, lift);
            (state.weak_bg_fill, state.fg_stroke.color, state.corner_radius) =
                (state.bg_fill, palette.text, CornerRadius::same(4));
        }
        context.style_mut_of(theme, |style| {
            style.visuals = visuals;
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.interaction.selectable_labels = false;
            for (text, size) in [
                (TextStyle::Small, 11.5),
                (TextStyle::Body, 13.5),
                (TextStyle::Button, 13.5),
                (TextStyle::Heading, 17.0),
            ] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
        });
    }
}
