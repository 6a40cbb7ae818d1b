//! What a world runs on: the instruction set and the threads. Neither changes a bit of its state.

use crate::{Error, limits};
use fearless_simd::Level;
use std::fmt;

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    pub(crate) level: Level,
}

impl InstructionSet {
    /// Every set that this CPU and build can run, the widest first.
    pub fn available() -> Vec<Self> {
        let best = Level::try_detect().unwrap_or(Level::baseline());
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("scalar", best.is_fallback().then_some(best)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [match best.is_fallback() {
            true => ("scalar", Some(best)),
            false => (if cfg!(target_arch = "aarch64") { "neon" } else { "simd128" }, Some(best)),
        }];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Its usual name, such as `avx2`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub instructions: InstructionSet,
    #[cfg(feature = "threads")]
    pub pool: Option<std::sync::Arc<super::thread_pool::ThreadPool>>,
}

impl Machine {
    pub fn new() -> Self {
        Self {
            instructions: InstructionSet::available()[0],
            #[cfg(feature = "threads")]
            pool: None,
        }
    }

    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=limits::THREADS).contains(&threads) {
            return Err(Error::Unavailable(format!("a world runs on 1 to {} threads", limits::THREADS)));
        }
        #[cfg(feature = "threads")]
        {
            // The caller's thread does a share of the work.
            let pool = (threads > 1).then(|| super::thread_pool::ThreadPool::start(threads - 1)).transpose();
            let pool = pool.map_err(|error| Error::Unavailable(format!("threads cannot be started: {error}")))?;
            self.pool = pool.map(Into::into);
        }
        #[cfg(not(feature = "threads"))]
        if threads > 1 {
            return Err(Error::Unavailable(
                "this build has one thread; enable the `threads` feature of affectgraph".into(),
            ));
        }
        Ok(())
    }
}
