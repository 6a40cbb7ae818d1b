//! Asks the cache for memory that will soon be read, so that several waits overlap. It changes no result.

use super::Column;

const LINE_BYTES: usize = 64;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn fetch_line(sse2: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
);

/// Any address will do, since nothing is read from it.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fetch_lines<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        for line in 0..bytes.div_ceil(LINE_BYTES) {
            fetch_line(sse2, start.cast::<i8>().wrapping_add(line * LINE_BYTES));
        }
    }
}

#[inline(always)]
pub(crate) fn fetch<T: ?Sized>(value: &T) {
    /// A long list is searched, not read.
    const MOST_BYTES: usize = 24 * LINE_BYTES;
    let start = std::ptr::from_ref(value).cast::<u8>();
    let bytes = size_of_val(value);
    if bytes > 0 {
        fetch_lines(
            start,
            if bytes <= align_of_val(value) { bytes } else { bytes.min(MOST_BYTES) + start.addr() % LINE_BYTES },
        );
    }
}

/// Where the next block is, or would be.
#[derive(Clone, Copy)]
pub(crate) struct Ahead(*const Column);

impl Ahead {
    #[inline(always)]
    pub fn of(block: &[Column]) -> Self {
        Self(block.as_ptr_range().end)
    }

    #[inline(always)]
    pub fn fetch(self, column: u32) {
        fetch_lines(self.0.wrapping_add(column as usize), size_of::<Column>());
    }
}
