//! What the tests of both games share.

use gridgames::{Runner, SimdLevel};

/// Batch sizes around the widths of the vectors, and one of several jobs.
pub const COUNTS: [u64; 9] = [0, 1, 31, 32, 33, 63, 64, 65, 700];

/// The general path and every SIMD level of this CPU, on one thread and on several.
pub fn runners() -> impl Iterator<Item = Runner<'static>> {
    let levels = SimdLevel::available().into_iter().map(Some).chain([None]);
    levels.flat_map(|level| [1, 3].map(|threads| Runner::default().simd(level).threads(threads)))
}
