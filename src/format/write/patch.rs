//! Changes a file's text as little as it takes to mean an edited document.

use super::{
    diff::{Origin, match_entries},
    spacing::{Margins, Spacing},
    tidy::{INDENT, Nesting, Printer},
    to_ron::{GroupKind, RonItem, RonValue, write_text},
};
use crate::format::syntax::{
    Form, Item, Syntax, parser,
    trivia::{self, Trivia},
};

/// Rewrites `text` so that it means `new`. `root` is its syntax, and `old` is what it means now.
pub(super) fn patch(text: &str, root: &Syntax, old: &RonValue, new: &RonValue) -> String {
    let step = Spacing::of(root, text).margins.iter().find_map(Margins::indent).unwrap_or(INDENT);
    let mut patcher = Patcher::new(text, step);
    patcher.out.push_str(&text[..root.span.start]);
    patcher.value(root, old, new, Context { nesting: Nesting::Root, indent: "" });
    patcher.out + &text[root.span.end..]
}

/// A whole new file, with the line ends of `like`.
pub(super) fn new_file(document: &RonValue, like: &str) -> String {
    let mut patcher = Patcher::new(like, INDENT);
    patcher.write_new(document, Context { nesting: Nesting::Root, indent: "" });
    patcher.out + patcher.line_end
}

struct Patcher<'a> {
    text: &'a str,
    line_end: &'static str,
    step: &'a str,
    out: String,
    /// Whether `out` ends in a `//` comment.
    in_comment: bool,
}

#[derive(Clone, Copy)]
struct Context<'a> {
    nesting: Nesting,
    /// The indentation of the line on which the value starts.
    indent: &'a str,
}

/// One item of a group as it will be written.
struct Slot<'a> {
    origin: Origin,
    /// The item's old value and its new one. `None` keeps its text as it is.
    change: Option<(&'a RonValue, &'a RonItem)>,
}

impl<'a> Patcher<'a> {
    fn new(text: &'a str, step: &'a str) -> Self {
        Self { text, line_end: trivia::line_end_of(text), step, out: String::new(), in_comment: false }
    }

    fn value(&mut self, syntax: &Syntax, old: &RonValue, new: &RonValue, context: Context) {
        let text = self.text;
        let written = &text[syntax.span.clone()];
        if old == new {
            return self.out.push_str(written);
        }
        if let Some(inner) = syntax.wrapped() {
            self.out.push_str(&text[syntax.span.start..inner.span.start]);
            self.value(inner, old, new, context);
            return self.out.push_str(&text[inner.span.end..syntax.span.end]);
        }
        match (&syntax.form, old, new) {
            (Form::Text(_), _, RonValue::Text(new)) => self.text_like(written, new),
            (
                Form::Group(group),
                RonValue::Group { name: was, kind: old_kind, .. },
                RonValue::Group { name, kind, .. },
            ) if old_kind == kind
                && (was == name || *kind == GroupKind::Record)
                && (!group.items.is_empty() || holds_comment(written)) =>
            {
                let (old, new) = (old.parts(), new.parts());
                let spacing = Spacing::of(syntax, text);
                let slots = match kind {
                    GroupKind::Record => self.fields(&group.items, &spacing, old, new, was == name),
                    GroupKind::Tuple => entries((0..new.len()).map(Origin::Kept), old, new),
                    GroupKind::List | GroupKind::Table => entries(match_entries(*kind, old, new), old, new),
                };
                self.out.push_str(if was == name { &written[..group.name_length] } else { name });
                self.out.push_str(&text[syntax.span.start + group.name_length..group.inside]);
                self.inside(&group.items, &spacing, &slots, *kind, context);
                self.out.push(group.bracket.closing());
            }
            _ => self.write_new(new, context),
        }
    }

    /// Writes new text in the style of the old: a raw string stays raw, and one that runs over several lines still
    /// does.
    fn text_like(&mut self, written: &str, new: &str) {
        let line_end = if written.contains('\n') && self.line_end != "\r" { self.line_end } else { "\\n" };
        let hashes = written.strip_prefix('r').and_then(|raw| raw.split('"').next());
        let plain = !new.contains(|letter: char| letter.is_control() && (letter != '\n' || line_end == "\\n"));
        match hashes.filter(|hashes| plain && !new.contains(&format!("\"{hashes}"))) {
            Some(hashes) => self.out.extend(["r", hashes, "\"", &new.replace('\n', line_end), "\"", hashes]),
            None => write_text(new, line_end, &mut self.out),
        }
    }

    fn write_new(&mut self, value: &RonValue, context: Context) {
        let mut flat = String::new();
        value.write(&mut flat);
        // A value that is past the parser's limits is saved unformatted.
        let Ok(syntax) = parser::parse(&flat) else { return self.out.push_str(&flat) };
        let mut printer = Printer { text: &flat, line_end: self.line_end, step: self.step, out: &mut self.out };
        printer.value(&syntax, context.nesting, context.indent);
    }

    /// The fields to write. Old ones keep the file's order, and each new one goes after those that usually precede it.
    fn fields<'p>(
        &self,
        items: &[Item],
        spacing: &Spacing,
        old: &'p [RonItem],
        new: &'p [RonItem],
        same_kind: bool,
    ) -> Vec<Slot<'p>> {
        let find = |parts: &'p [RonItem], item: &Item| parts.iter().find(|part| item.key() == Some(&part.key));
        let mut slots: Vec<(&str, Slot)> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let Some(part) = find(new, item) else {
                // An alternative that is not taken may be spelled out: `is: "Calm", between: None`.
                if same_kind && item.value.is_none() {
                    slots.push(("", Slot { origin: Origin::Kept(index), change: None }));
                }
                continue;
            };
            let was = find(old, item).filter(|_| !item.value.is_none()).map_or(&RonValue::NONE, |part| &part.value);
            let unchanged = *was == part.value || part.left_out && item.value.is_none();
            let commented = || holds_comment(&self.text[item.span()]) || holds_comment(spacing.margins[index].after);
            if unchanged || !part.left_out || part.value != RonValue::NONE && commented() {
                let change = (!unchanged).then_some((was, part));
                slots.push((&part.key, Slot { origin: Origin::Kept(index), change }));
            }
        }
        for (index, part) in new.iter().enumerate().filter(|(_, part)| !part.left_out) {
            if slots.iter().all(|(key, _)| *key != part.key) {
                let last = slots.iter().rposition(|(key, _)| new[..index].iter().any(|earlier| earlier.key == *key));
                let slot = Slot { origin: Origin::New, change: Some((&RonValue::NONE, part)) };
                slots.insert(last.map_or(0, |last| last + 1), (&part.key, slot));
            }
        }
        slots.into_iter().map(|(_, slot)| slot).collect()
    }

    /// Writes all that stands between a group's brackets.
    fn inside(&mut self, items: &[Item], spacing: &Spacing, slots: &[Slot], kind: GroupKind, context: Context) {
        let (start, margins) = (self.out.len(), &spacing.margins);
        let deeper = format!("{}{}", context.indent, self.step);
        let own_indent = margins.iter().find_map(Margins::indent);
        let tall = own_indent.is_some() || context.nesting != Nesting::Detail || items.is_empty();
        let own_indent = own_indent.unwrap_or(&deeper);
        let last_comma = margins.last().is_none_or(|last| trivia::has(last.after, Trivia::Comma));
        let mut kept = vec![false; items.len()];
        for slot in slots {
            if let Origin::Kept(index) = slot.origin {
                kept[index] = true;
            }
        }

        self.blank(spacing.opening, own_indent);
        let mut vacated = self.pass_removed(margins, &kept, 0, own_indent);
        let (mut indent, mut after_new_item) = (context.indent, false);
        for (position, slot) in slots.iter().enumerate() {
            let around = slot.origin.index().map(|index| margins[index]).unwrap_or_default();
            let stays = matches!(slot.origin, Origin::Kept(_));
            let space = match vacated.take() {
                _ if stays && around.indent().is_some() => Some(around),
                _ if tall && (!stays || after_new_item) => None,
                Some(vacated) => Some(vacated),
                None if stays && !after_new_item => Some(around),
                None if position == 0 => margins.first().copied(),
                None => Some(Margins { before: " ", ..around }),
            };
            if stays && !around.above.is_empty() {
                self.blank(around.above, own_indent);
            }
            match space {
                Some(space) => self.blank(space.space(), own_indent),
                None => self.blank(&format!("{}{own_indent}", self.line_end), own_indent),
            }
            indent = space.map_or(own_indent, |space| space.indent().unwrap_or(indent));
            self.out.push_str(around.before.trim_start());
            self.item(slot.origin.index().map(|index| &items[index]), slot, kind, Context { indent, ..context });
            self.after_item(around.after, last_comma || position + 1 < slots.len());
            if let Origin::Kept(index) = slot.origin {
                vacated = self.pass_removed(margins, &kept, index + 1, own_indent);
            }
            after_new_item = !stays;
        }
        self.blank(spacing.closing, context.indent);
        if self.out[start..].trim_start().is_empty() {
            self.out.truncate(start);
        }
    }

    /// Skips removed items, but keeps the comments above them. Returns the margins that the next item may take over.
    fn pass_removed<'m>(
        &mut self,
        margins: &[Margins<'m>],
        kept: &[bool],
        from: usize,
        indent: &str,
    ) -> Option<Margins<'m>> {
        let removed = &margins[from..from + kept[from..].iter().take_while(|kept| !**kept).count()];
        for (index, item) in removed.iter().enumerate().filter(|(_, item)| !item.above.is_empty()) {
            // A blank line is kept only if an item follows that has none above it already.
            let next = margins.get(from + removed.len()).filter(|next| next.above.is_empty());
            let parts = next.is_some() && removed[index + 1..].iter().all(|later| later.above.is_empty());
            if parts || holds_comment(item.above) {
                self.blank(item.above, indent);
            }
        }
        removed.iter().rfind(|item| item.indent().is_some()).or(removed.first()).copied()
    }

    fn item(&mut self, item: Option<&Item>, slot: &Slot, kind: GroupKind, context: Context) {
        let text = self.text;
        let Some((old, part)) = slot.change else {
            return self.out.extend(item.map(|item| &text[item.span()]));
        };
        let context = Context { nesting: context.nesting.of_child(Some(&part.key)), ..context };
        let Some(item) = item else {
            part.write_key(kind, &mut self.out);
            return self.write_new(&part.value, context);
        };
        let mut start = item.span().start;
        if let Some(key) = item.key.as_ref().filter(|_| kind == GroupKind::Table && item.key() != Some(&part.key)) {
            write_text(&part.key, "\\n", &mut self.out);
            start = key.span.end;
        }
        self.out.push_str(&text[start..item.value.span.start]);
        self.value(&item.value, old, &part.value, context);
    }

    fn after_item(&mut self, after: &str, needs_comma: bool) {
        match trivia::find(after, Trivia::Comma).next() {
            None if needs_comma => self.out.extend([",", after]),
            Some(comma) if !needs_comma => self.out.extend([&after[..comma.start], &after[comma.end..]]),
            _ => self.out.push_str(after),
        }
        self.in_comment = trivia::ends_in_comment(after);
    }

    /// Writes space and comments, on a new line if a comment has taken the rest of this one.
    fn blank(&mut self, blank: &str, indent: &str) {
        if self.in_comment && !blank.starts_with(['\r', '\n']) {
            self.out.extend([self.line_end, indent, blank.trim_start()]);
        } else {
            self.out.push_str(blank);
        }
        self.in_comment = trivia::ends_in_comment(blank);
    }
}

fn entries<'p>(origins: impl IntoIterator<Item = Origin>, old: &'p [RonItem], new: &'p [RonItem]) -> Vec<Slot<'p>> {
    let was = |origin: Origin| origin.index().map_or(&RonValue::NONE, |index| &old[index].value);
    origins.into_iter().zip(new).map(|(origin, part)| Slot { origin, change: Some((was(origin), part)) }).collect()
}

/// Slashes inside a string count too, which errs on the side of keeping things.
fn holds_comment(written: &str) -> bool {
    written.contains("//") || written.contains("/*")
}
