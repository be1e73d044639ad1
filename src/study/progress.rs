//! How long work reports on itself.

/// Told of work as it is finished, and of the total.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

pub const QUIET: Progress<'static> = &|_, _| ();
