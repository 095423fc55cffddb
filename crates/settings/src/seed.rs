use std::hash::{BuildHasher, RandomState};

/// A seed that nobody chose stays below this, so that it is short enough to type again.
const SEEDS: u64 = 1_000_000_000;

/// The default of every `seed` setting: another one each time.
pub fn random_seed() -> u64 {
    // In WebAssembly the hasher starts from the same keys every time.
    RandomState::new().hash_one(web_time::SystemTime::now()) % SEEDS
}
