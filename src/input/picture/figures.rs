//! Means, distances and quantiles, of colours and of places alike.

pub fn mean<const N: usize>(values: impl Iterator<Item = [f32; N]>) -> [f32; N] {
    let (mut sum, mut count) = ([0.0; N], 0.0_f32);
    for value in values {
        sum = std::array::from_fn(|channel| sum[channel] + value[channel]);
        count += 1.0;
    }
    sum.map(|sum| sum / count.max(1.0))
}

pub fn distance<const N: usize>(one: [f32; N], other: [f32; N]) -> f32 {
    let squares = (0..N).map(|channel| (one[channel] - other[channel]).powi(2));
    squares.sum::<f32>().sqrt()
}

/// The value below which a share of them lie, or 0 if there are none.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let place = (share * values.len() as f32) as usize;
    if place >= values.len() {
        return 0.0;
    }
    *values.select_nth_unstable_by(place, f32::total_cmp).1
}
