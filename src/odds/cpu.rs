//! Runs the same code with wider vector instructions where the machine has them.

/// Which instructions to use. All give the same results, since the code is the same, and the
/// compiler never reorders floating-point sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instructions {
    /// What every machine of this architecture has.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "only the tests use it, to check the others")
    )]
    Portable,
    /// AVX2, if this machine has it.
    Wide,
    /// The widest that this machine has. Some processors slow their clock for AVX-512, so it is
    /// only for work that is nearly all in vectors.
    Widest,
}

/// Returns the result of the work, compiled for these features, if the machine has them all.
#[cfg(target_arch = "x86_64")]
macro_rules! return_if_detected {
    ($work:ident, $($feature:tt),+) => {
        if $(is_x86_feature_detected!($feature))&&+ {
            $(#[target_feature(enable = $feature)])+
            fn with_features<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the function's only demand is a processor with these features, which was just
            // checked.
            #[allow(unsafe_code)]
            return unsafe { with_features($work) };
        }
    };
}

impl Instructions {
    /// Only what is inlined into `work` gains, so the hot path is marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self == Instructions::Widest {
            return_if_detected!(
                work, "avx512bw", "avx512dq", "avx512vl", "bmi1", "bmi2", "popcnt"
            );
        }
        #[cfg(target_arch = "x86_64")]
        if self >= Instructions::Wide {
            return_if_detected!(work, "avx2", "bmi1", "bmi2", "popcnt");
        }
        work()
    }
}
