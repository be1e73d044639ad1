//! Seeded random numbers that are the same on every machine and in every release.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The generator for one numbered piece of a seeded job.
///
/// The whole state is hashed, because PCG generators that differ only by a stream or a jump can
/// correlate.
pub fn generator(seed: u64, piece: u64) -> Pcg64Mcg {
    // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
    fn mix(value: u64) -> u64 {
        let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        value ^ (value >> 31)
    }
    let high = mix(mix(seed) ^ piece);
    let low = mix(high ^ seed);
    Pcg64Mcg::new((u128::from(high) << 64) | u128::from(low))
}

/// A uniform number below `bound`, by Lemire's method. rand's own sampling may change between its
/// versions.
pub fn below(rng: &mut Pcg64Mcg, bound: u32) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        let low = product as u32;
        // The first test is nearly always enough, and spares the division in the second.
        if low >= bound || low >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}
