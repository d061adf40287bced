//! Keeps what is costly to get from the browser, such as a parsed colour, from frame to frame.

/// Holds at most `LIMIT` values, in the order of their keys, and is cleared when it is full.
pub(super) struct Cache<V, const LIMIT: usize>(Vec<(u64, V)>);

impl<V, const LIMIT: usize> Default for Cache<V, LIMIT> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V, const LIMIT: usize> Cache<V, LIMIT> {
    pub(super) fn get(&mut self, key: u64, make: impl FnOnce() -> V) -> &V {
        match self.0.binary_search_by_key(&key, |it| it.0) {
            Ok(index) => &self.0[index].1,
            Err(index) if self.0.len() < LIMIT => &self.0.insert_mut(index, (key, make())).1,
            Err(_) => {
                self.0.clear();
                &self.0.push_mut((key, make())).1
            }
        }
    }
}

/// A key for some numbers. A frame needs dozens, and the standard hasher is slow to start.
pub(super) fn key_of(words: impl IntoIterator<Item = u32>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |key: u64, word| (key.rotate_left(23) ^ u64::from(word)).wrapping_mul(ODD);
    words.into_iter().fold(ODD, mix)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_made_once_until_the_limit_is_passed() {
        let mut cache = Cache::<usize, 2>::default();
        let calls = [2, 1, 1, 2, 3, 2].into_iter().enumerate();
        let made_at = Vec::from_iter(calls.map(|(call, key)| *cache.get(key, || call)));
        assert_eq!(made_at, [0, 1, 1, 0, 4, 5]);
    }
}
