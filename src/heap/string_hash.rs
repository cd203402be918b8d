//! The keyed hash of strings. A long one is hashed in blocks, so that a string made by adding to
//! its end can go on from where it stopped.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use foldhash::SharedSeed;
use foldhash::quality::FoldHasher;

/// Up to this length `ahash` is the faster.
const SHORT: usize = 64;
pub(super) const BLOCK: usize = 512;

static SECRET: LazyLock<SharedSeed> =
    LazyLock::new(|| SharedSeed::from_u64(ahash::RandomState::new().hash_one(0)));

/// The hash of the first `len` bytes of a string, which are whole blocks.
#[derive(Clone, Copy, Default)]
pub(super) struct Prefix {
    len: usize,
    state: u64,
}

#[inline]
pub(super) fn hash(keys: &ahash::RandomState, bytes: &[u8]) -> u32 {
    if bytes.len() > SHORT {
        return hash_long(keys, bytes, Prefix::default()).0;
    }
    let mut hasher = keys.build_hasher();
    hasher.write(bytes);
    hasher.finish() as u32
}

/// As [`hash`], for more than [`SHORT`] bytes, of which `known` covers the first.
#[inline(never)]
pub(super) fn hash_long(keys: &ahash::RandomState, bytes: &[u8], known: Prefix) -> (u32, Prefix) {
    let (secret, seed) = (&*SECRET, keys.hash_one(0));
    let fold = |state: u64, block: &[u8]| {
        let mut hasher = FoldHasher::with_seed(seed ^ state, secret);
        hasher.write(block);
        hasher.finish()
    };
    let blocks = bytes[known.len..].chunks_exact(BLOCK);
    let rest = blocks.remainder();
    let state = blocks.fold(known.state, fold);
    (fold(state, rest) as u32, Prefix { len: bytes.len() - rest.len(), state })
}
