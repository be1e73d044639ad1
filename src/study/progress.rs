//! How long work reports on itself.

/// Called with the amount of work that has just been finished, and the total amount.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub const QUIET: Progress<'static> = &|_, _| ();
