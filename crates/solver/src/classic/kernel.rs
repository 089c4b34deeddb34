//! The one search, compiled for each instruction set.

#![allow(unsafe_code, reason = "code for an instruction set may only be entered once that is detected")]

use super::packed::Packed;
use super::search::run;
use crate::outcome::Outcome;

/// A build of the search that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub name: &'static str,
    entry: unsafe fn(&[Packed], u64, &mut [Outcome<Packed>]),
}

impl Kernel {
    /// Eight lanes, for the vectors that every processor of the target has: NEON on 64-bit Arm, SSE2 on x86-64, and
    /// SIMD in WebAssembly.
    const BASELINE: Self = Self {
        name: match () {
            () if cfg!(target_feature = "neon") => "NEON",
            () if cfg!(target_feature = "simd128") => "wasm SIMD",
            () => "portable",
        },
        entry: |puzzles, limit, outcomes| run::<8>(puzzles, limit, outcomes),
    };

    /// The kernels that this processor can run, the widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wider = x86::detect();
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [None];
        wider.into_iter().flatten().chain([Self::BASELINE])
    }

    /// Counts the solutions of each puzzle up to `limit`, into outcomes that start blank.
    pub fn count(self, puzzles: &[Packed], limit: u64, outcomes: &mut [Outcome<Packed>]) {
        if limit > 0 {
            // SAFETY: `entry` asks only for processor features, and a kernel is made only where they are present.
            unsafe { (self.entry)(puzzles, limit, outcomes) }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Kernel, Outcome, Packed, run};

    /// Compiles a kernel and checks for its processor features from one list, so that the two cannot differ.
    macro_rules! kernel {
        ($name:literal, $lanes:literal, $($feature:tt),+) => {{
            $(#[target_feature(enable = $feature)])+
            fn entry(puzzles: &[Packed], limit: u64, outcomes: &mut [Outcome<Packed>]) {
                run::<$lanes>(puzzles, limit, outcomes);
            }
            ($(is_x86_feature_detected!($feature))&&+).then_some(Kernel { name: $name, entry })
        }};
    }

    pub fn detect() -> [Option<Kernel>; 2] {
        [
            kernel!("AVX-512", 32, "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt"),
            kernel!("AVX2", 16, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"),
        ]
    }
}
