//! What a program says about its nodes.

use crate::{
    catalog::Catalog,
    numbers::DETAILS,
    pointers::*,
    program::{AgProgram, inspect},
    status::*,
};
use affectgraph::graph::{NodeKind, StateStyle, Table};
use std::ffi::c_char;

/// A node, which may be a Stimulus. Look it up once and keep it. One name is one number for as long as the process
/// runs, so it works in every program that has a node of that name, and across reloads. Do not save it.
pub type AgNode = u64;

/// A detail that stimuli have. One name is one detail in every Stimulus, and it lasts as an AgNode does.
pub type AgDetail = u64;

/// One of the AG_KIND values.
pub type AgKind = u32;

pub const AG_KIND_TRAIT: AgKind = 1;
pub const AG_KIND_SIGNAL: AgKind = 2;
pub const AG_KIND_STIMULUS: AgKind = 3;
pub const AG_KIND_SENTIMENT: AgKind = 4;
pub const AG_KIND_EMOTION: AgKind = 5;
pub const AG_KIND_MOOD: AgKind = 6;
pub const AG_KIND_DRIVE: AgKind = 7;
pub const AG_KIND_MEMORY: AgKind = 8;
pub const AG_KIND_FORMULA: AgKind = 9;
pub const AG_KIND_FUZZY: AgKind = 10;
pub const AG_KIND_LABEL: AgKind = 11;
pub const AG_KIND_CHOICE: AgKind = 12;

/// What a node is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AgNodeInfo {
    pub kind: AgKind,
    /// How many states a Label or a Choice has, or else 0.
    pub state_count: u32,
    /// The ends of its range. They are infinite if it has none.
    pub low: f32,
    pub high: f32,
    pub reserved: [u64; 4],
}

/// Looks up a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_node_find(program: AgProgram, name: *const c_char, node: Option<&mut AgNode>) -> AgStatus {
    inspect(program, |catalog| {
        // SAFETY: the caller gives text that ends with NUL.
        *required(node, "node")? = catalog.find(unsafe { utf8(name, "name") }?)?;
        Ok(())
    })
}

/// Looks up a detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_detail_find(
    program: AgProgram,
    name: *const c_char,
    detail: Option<&mut AgDetail>,
) -> AgStatus {
    inspect(program, |catalog| {
        // SAFETY: the caller gives text that ends with NUL.
        *required(detail, "detail")? = catalog.find_detail(unsafe { utf8(name, "name") }?)?;
        Ok(())
    })
}

/// Every node, in the graph's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_program_nodes(
    program: AgProgram,
    items: *mut AgNode,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(program, |catalog| unsafe { give_list(catalog.nodes.numbers.iter().copied(), items, capacity, count) })
}

/// Every detail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_program_details(
    program: AgProgram,
    items: *mut AgDetail,
    capacity: usize,
    count: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(program, |catalog| unsafe { give_list(catalog.details.numbers.iter().copied(), items, capacity, count) })
}

/// A detail's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_detail_name(
    program: AgProgram,
    detail: AgDetail,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        let found = catalog.detail_name(detail).ok_or_else(|| DETAILS.missing(detail))?;
        // SAFETY: the caller gives room for `capacity` entries.
        unsafe { give_text(found, text, capacity, length) }
    })
}

/// A node's kind, range and number of states.
#[unsafe(no_mangle)]
pub extern "C" fn ag_node_info(program: AgProgram, node: AgNode, info: Option<&mut AgNodeInfo>) -> AgStatus {
    inspect(program, |catalog| {
        let (_, node) = catalog.node(node)?;
        let (low, high) =
            node.range().map_or((f32::NEG_INFINITY, f32::INFINITY), |range| (range.low as f32, range.high as f32));
        let state_count = node.states().map_or(0, |states| states.len() as u32);
        *required(info, "info")? = AgNodeInfo { kind: kind(node.kind()), state_count, low, high, reserved: [0; 4] };
        Ok(())
    })
}

/// A node's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_node_name(
    program: AgProgram,
    node: AgNode,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(program, |catalog| unsafe { give_text(catalog.node(node)?.0, text, capacity, length) })
}

/// A node's `description`, or an empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_node_description(
    program: AgProgram,
    node: AgNode,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(program, |catalog| unsafe { give_text(&catalog.node(node)?.1.description, text, capacity, length) })
}

/// 1 if ag_get_feeling takes this node, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn ag_node_has_toward(program: AgProgram, node: AgNode, has: Option<&mut u32>) -> AgStatus {
    inspect(program, |catalog| {
        let is_value = catalog.node(node)?.1.kind() != NodeKind::Stimulus;
        *required(has, "has")? = (is_value && catalog.program.has_toward(catalog.value(node)?)).into();
        Ok(())
    })
}

/// An entry of a node's `meta`, or AG_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_node_meta(
    program: AgProgram,
    node: AgNode,
    key: *const c_char,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        let (name, node) = catalog.node(node)?;
        // SAFETY: the caller gives a key that ends with NUL, and room for `capacity` bytes.
        unsafe { give_text(entry(name, Some(&node.meta), utf8(key, "key")?)?, text, capacity, length) }
    })
}

/// The name of a state of a Label or a Choice. A Choice's last state is that of no pick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_state_name(
    program: AgProgram,
    node: AgNode,
    state: u32,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    // SAFETY: the caller gives room for `capacity` entries.
    inspect(program, |catalog| unsafe { give_text(state_of(catalog, node, state)?.0, text, capacity, length) })
}

/// An entry of a state's `meta`, or AG_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ag_state_meta(
    program: AgProgram,
    node: AgNode,
    state: u32,
    key: *const c_char,
    text: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
) -> AgStatus {
    inspect(program, |catalog| {
        let (name, style) = state_of(catalog, node, state)?;
        // SAFETY: the caller gives a key that ends with NUL, and room for `capacity` bytes.
        unsafe { give_text(entry(name, style.map(|style| &style.meta), utf8(key, "key")?)?, text, capacity, length) }
    })
}

/// A state's colour in sRGB, as 0xFFRRGGBB, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn ag_state_color(program: AgProgram, node: AgNode, state: u32, color: Option<&mut u32>) -> AgStatus {
    inspect(program, |catalog| {
        let given = state_of(catalog, node, state)?.1.and_then(|style| style.color);
        *required(color, "color")? = given.map_or(0, |[red, green, blue]| u32::from_be_bytes([0xFF, red, green, blue]));
        Ok(())
    })
}

fn state_of(catalog: &Catalog, node: AgNode, state: u32) -> Result<(&str, Option<&StateStyle>)> {
    let (states, (name, node)) = (catalog.program.states(catalog.value(node)?)?, catalog.node(node)?);
    let found = states
        .get(state as usize)
        .ok_or_else(|| unusable(format!("{name:?} has no state {state}; it has {}, counted from 0", states.len())))?;
    Ok((found, node.style(found)))
}

fn entry<'a>(owner: &str, meta: Option<&'a Table<String>>, key: &str) -> Result<&'a str> {
    let found = meta.and_then(|meta| meta.get(key)).map(String::as_str);
    found.ok_or_else(|| Failure::new(AG_ERROR_NOT_FOUND, format!("the `meta` of {owner:?} has no {key:?}")))
}

pub(crate) fn kind(kind: NodeKind) -> AgKind {
    match kind {
        NodeKind::Trait => AG_KIND_TRAIT,
        NodeKind::Signal => AG_KIND_SIGNAL,
        NodeKind::Stimulus => AG_KIND_STIMULUS,
        NodeKind::Sentiment => AG_KIND_SENTIMENT,
        NodeKind::Emotion => AG_KIND_EMOTION,
        NodeKind::Mood => AG_KIND_MOOD,
        NodeKind::Drive => AG_KIND_DRIVE,
        NodeKind::Memory => AG_KIND_MEMORY,
        NodeKind::Formula => AG_KIND_FORMULA,
        NodeKind::Fuzzy => AG_KIND_FUZZY,
        NodeKind::Label => AG_KIND_LABEL,
        NodeKind::Choice => AG_KIND_CHOICE,
        _ => 0,
    }
}
