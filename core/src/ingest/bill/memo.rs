//! A bill repeats a few thousand texts a million times, so each is worked out once.

use std::collections::HashMap;

const MOST_KEY_BYTES: usize = 4 << 20;

pub(super) struct Memo<T> {
    known: HashMap<String, T>,
    key_bytes: usize,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo { known: HashMap::new(), key_bytes: 0 }
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&mut self, key: &str, work_out: impl FnOnce() -> T) -> T {
        if let Some(known) = self.known.get(key) {
            return known.clone();
        }
        if self.key_bytes > MOST_KEY_BYTES {
            *self = Memo::default();
        }
        self.key_bytes += key.len();
        self.known.entry(key.into()).or_insert_with(work_out).clone()
    }
}
