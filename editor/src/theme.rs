//! Colours and sizes. One colour has one meaning in every panel, and never carries it alone.

use affectgraph::graph::{Edge, Node, NodeKind};
use egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Ui, Visuals, vec2};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub dark: bool,
    pub canvas: Color32,
    pub panel: Color32,
    /// Nodes, and whatever else lies on a panel or the canvas.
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

const DARK: Palette = Palette {
    dark: true,
    canvas: rgb(0x14161b),
    panel: rgb(0x1d2027),
    card: rgb(0x2a2e38),
    line: rgb(0x3c424f),
    text: rgb(0xe9ebf0),
    weak: rgb(0xa0a7b5),
    accent: rgb(0x6cb2ff),
    raises: rgb(0x5aa9e6),
    lowers: rgb(0xf08a5d),
    good: rgb(0x5ccf8f),
    warning: rgb(0xf0c050),
    error: rgb(0xff6b6b),
};

const LIGHT: Palette = Palette {
    dark: false,
    canvas: rgb(0xeceef2),
    panel: rgb(0xf8f9fb),
    card: rgb(0xffffff),
    line: rgb(0xc5cad4),
    text: rgb(0x14171d),
    weak: rgb(0x555d6c),
    accent: rgb(0x1668d0),
    raises: rgb(0x1f74b8),
    lowers: rgb(0xcf5420),
    good: rgb(0x178048),
    warning: rgb(0x9a6a00),
    error: rgb(0xc92a2a),
};

impl Palette {
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { DARK } else { LIGHT }
    }

    pub fn kind(&self, kind: NodeKind) -> Color32 {
        let (dark, light) = match kind {
            NodeKind::Trait => (0xa996f5, 0x6b50d6),
            NodeKind::Signal => (0x4fd1c0, 0x0d8a7a),
            NodeKind::Stimulus => (0xf2c94c, 0xa87c00),
            NodeKind::Sentiment => (0xf08cc4, 0xc23a8a),
            NodeKind::Emotion => (0xff8f73, 0xd6492a),
            NodeKind::Mood => (0x6cb2ff, 0x1f6fd0),
            NodeKind::Drive => (0x96d66a, 0x478a1a),
            NodeKind::Memory => (0xd9a066, 0x96581c),
            NodeKind::Fuzzy => (0xd58cf0, 0x9a35bd),
            NodeKind::Label => (0xe6dcc3, 0x7d6c40),
            NodeKind::Choice => (0x5fe3f7, 0x0781a0),
            _ => (0xaab3c2, 0x5d6778),
        };
        rgb(if self.dark { dark } else { light })
    }

    /// Tells neighbours in a list apart, such as the sets of a Fuzzy node.
    pub fn series(&self, index: usize) -> Color32 {
        use NodeKind::*;
        let hues = [Mood, Stimulus, Emotion, Signal, Trait, Drive, Sentiment];
        self.kind(hues[index % hues.len()])
    }

    /// A state's own colour. The options of a Choice that have none are told apart by their order.
    pub fn state(&self, node: Option<&Node>, state: &str) -> Color32 {
        let own = node.and_then(|node| node.style(state)?.color).map(|[r, g, b]| Color32::from_rgb(r, g, b));
        let option = || node?.choice()?.options.position(state);
        own.or_else(|| option().map(|index| self.line.lerp_to_gamma(self.series(index), 0.7))).unwrap_or(self.line)
    }

    /// Whether an edge raises or lowers its target.
    pub fn edge(&self, edge: &Edge) -> Color32 {
        if edge.weight < edge.kind.neutral_weight() { self.lowers } else { self.raises }
    }
}

/// Black or white, whichever can be read on a colour.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.55 { LIGHT.text } else { Color32::WHITE }
}

pub fn install(context: &Context) {
    for (theme, palette, mut visuals) in [(Theme::Dark, DARK, Visuals::dark()), (Theme::Light, LIGHT, Visuals::light())]
    {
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
        let states = [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.open,
            &mut widgets.hovered,
            &mut widgets.active,
        ];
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
