//! Keeps a distribution in bounded memory, by cutting its payouts to their leading digits.

use crate::error::{Note, note};
use crate::game::Payout;

/// With more distinct payouts than this, they are binned.
pub const MOST_PAYOUTS: usize = 200_000;
/// No payout has more digits, in millionths.
pub const ALL_DIGITS: u32 = 17;

/// Rounded down, so that the chance of at least a round payout stays as it was.
pub fn cut(payout: Payout, digits: u32) -> Payout {
    let length = payout.0.checked_ilog10().map_or(0, |log| log + 1);
    let unit = 10u64.pow(length.saturating_sub(digits));
    Payout(payout.0 - payout.0 % unit)
}

pub fn binning_note(digits: u32) -> Note {
    note!(
        Incomplete,
        "there are very many different payouts, so they are listed rounded down to {digits} \
         significant digits; no other figure is affected",
        "配当の種類が多すぎるため、分布の配当は有効数字{digits}桁に切り捨ててまとめています（ほかの数値には影響しません）"
    )
}
