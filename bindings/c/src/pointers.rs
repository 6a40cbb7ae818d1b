//! Reads and writes the caller's memory.

use crate::status::*;
use std::{
    ffi::{CStr, c_char},
    slice,
    time::Duration,
};

#[cold]
fn null(name: &str) -> Failure {
    Failure::new(AG_ERROR_NULL, format!("`{name}` is NULL, and this call needs it"))
}

#[cold]
pub(crate) fn unusable(message: impl ToString) -> Failure {
    Failure::new(AG_ERROR_ARGUMENT, message)
}

pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

pub(crate) fn give<T>(value: T, optional: Option<&mut T>) {
    if let Some(place) = optional {
        *place = value;
    }
}

#[inline]
pub(crate) fn unreserved(reserved: u32) -> Result {
    if reserved == 0 { Ok(()) } else { Err(unusable("a `reserved` field is not 0; zero the struct before filling it")) }
}

pub(crate) fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| unusable(format!("{seconds:?} is not a usable number of seconds; pass a finite one, 0 or more")))
}

/// The entry that the caller's index asks for.
pub(crate) fn nth<T>(list: impl Iterator<Item = T> + Clone, index: usize, owner: &str) -> Result<T> {
    let found = list.clone().nth(index);
    found.ok_or_else(|| unusable(format!("{owner} has no entry {index}; it has {}, counted from 0", list.count())))
}

fn check_array<T>(items: *const T, count: usize, name: &str) -> Result {
    if items.is_null() {
        Err(null(name))
    } else if !items.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(unusable(format!("`{name}` is misaligned, or cannot have {count} entries")))
    } else {
        Ok(())
    }
}

/// # Safety
/// `items` is null, or readable for `count` entries during `'a`.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: null, alignment and size are checked first, and the caller vouches for the rest.
    check_array(items, count, name).map(|()| unsafe { slice::from_raw_parts(items, count) })
}

/// # Safety
/// `items` is null, or writable for `count` entries and not otherwise used during `'a`.
pub(crate) unsafe fn array_mut<'a, T>(items: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: null, alignment and size are checked first, and the caller vouches for the rest.
    check_array(items, count, name).map(|()| unsafe { slice::from_raw_parts_mut(items, count) })
}

/// # Safety
/// `text` is null, or ends with NUL and is readable during `'a`.
pub(crate) unsafe fn utf8<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|_| unusable(format!("`{name}` is not UTF-8; convert {text:?} first")))
}

/// # Safety
/// As for [`utf8`].
pub(crate) unsafe fn optional_utf8<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: the contract is the same.
    (!text.is_null()).then(|| unsafe { utf8(text, name) }).transpose()
}

/// Reads a struct that begins with its size. A later header's is taken if it uses nothing that this version lacks.
///
/// # Safety
/// `fields` is null, or begins with a `u32` that says how many bytes are readable during `'a`.
pub(crate) unsafe fn sized<'a, T>(fields: *const T, name: &str) -> Result<&'a T> {
    check_array(fields, 1, name)?;
    // SAFETY: it is aligned and not null, and begins with a `u32`.
    let size = unsafe { fields.cast::<u32>().read() } as usize;
    if !(size_of::<T>()..=4096).contains(&size) {
        return Err(unusable(format!("`{name}.size` is {size}; set it to the struct's sizeof")));
    }
    // SAFETY: `size` bytes are readable, and they cover a `T`.
    let (known, later) = unsafe { (&*fields, array(fields.add(1).cast::<u8>(), size - size_of::<T>(), name)?) };
    if later.iter().any(|byte| *byte != 0) {
        let message = format!("`{name}` uses a field that this version lacks; update the library");
        return Err(Failure::new(AG_ERROR_UNAVAILABLE, message));
    }
    Ok(known)
}

/// Writes what fits, and counts it all.
///
/// # Safety
/// As for [`array_mut`].
pub(crate) unsafe fn give_list<T>(
    mut list: impl Iterator<Item = T>,
    items: *mut T,
    capacity: usize,
    count: Option<&mut usize>,
) -> Result {
    // SAFETY: the contract is the same.
    let room = unsafe { array_mut(items, capacity, "items") }?;
    let written = room.iter_mut().zip(&mut list).map(|(place, item)| *place = item).count();
    give(written + list.count(), count);
    Ok(())
}

/// Writes the characters that fit and a NUL, and gives the whole length.
///
/// # Safety
/// As for [`array_mut`].
pub(crate) unsafe fn give_text(whole: &str, text: *mut c_char, capacity: usize, length: Option<&mut usize>) -> Result {
    // SAFETY: the contract is the same.
    let room = unsafe { array_mut(text.cast::<u8>(), capacity, "text") }?;
    if let Some(most) = capacity.checked_sub(1) {
        let end = whole.floor_char_boundary(most);
        room[..end].copy_from_slice(&whole.as_bytes()[..end]);
        room[end] = 0;
    }
    give(whole.len(), length);
    Ok(())
}
