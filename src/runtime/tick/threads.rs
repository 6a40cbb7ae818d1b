//! Shares work among threads. Which thread does what changes no bit.

use super::Machine;
use std::ops::Range;

/// Work that is made of parts, in a row.
pub(crate) trait Divisible: Send + Sized {
    fn parts(&self) -> usize;

    /// Splits off up to this many from the front. `None` if that is none.
    fn take_first(&mut self, parts: usize) -> Option<Self>;
}

impl Divisible for Range<usize> {
    fn parts(&self) -> usize {
        self.len()
    }

    fn take_first(&mut self, parts: usize) -> Option<Self> {
        let taken = self.start..self.start + parts.min(self.len());
        self.start = taken.end;
        Some(taken).filter(|taken| !taken.is_empty())
    }
}

/// Buffers of which each thread needs its own. The caller's hold those of the others.
pub(crate) trait PerThread: Default + Send {
    fn helpers(&mut self) -> &mut Vec<Self>;

    /// Takes over what another thread has to report.
    fn collect(&mut self, helper: &mut Self);
}

impl Machine {
    /// Does some work in shares of at least `least` parts, or on the caller's thread alone if that is `None`.
    #[inline]
    pub fn share<W: Divisible, S: PerThread>(
        &self,
        whole: W,
        least: Option<usize>,
        scratch: &mut S,
        work: impl Fn(W, &mut S) + Sync,
    ) {
        let least = least.filter(|least| whole.parts() > *least);
        #[cfg(feature = "threads")]
        if let Some((pool, least)) = self.pool.as_deref().zip(least).filter(|(pool, _)| !pool.is_forked()) {
            return pool.share(whole, least, scratch, work);
        }
        #[cfg(not(feature = "threads"))]
        let _ = (least, S::helpers, S::collect);
        work(whole, scratch);
    }
}
