//! Runs the same code with wider vector instructions where the machine has them.

/// Which instructions to use. Both give the same results, since the code is the same whole-number
/// arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// What every machine of this architecture has.
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "only the tests use it, to check the widest")
    )]
    Portable,
    /// The widest that this machine has.
    Widest,
}

impl Instructions {
    /// Only what is inlined into `work` gains, so the hot path is marked `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self == Instructions::Widest
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
        {
            #[target_feature(enable = "avx2,bmi1,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the function's only demand is a processor with these features, which was just
            // checked.
            #[allow(unsafe_code)]
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
