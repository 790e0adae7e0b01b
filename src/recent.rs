//! A small cache of things that take a while to make, such as the tables for a goal.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The values for the last `KEPT` keys that were used. Threads may share it.
pub struct Recent<K, V, const KEPT: usize>(Mutex<Vec<(K, V)>>);

impl<K, V, const KEPT: usize> Default for Recent<K, V, KEPT> {
    fn default() -> Self {
        Recent::new()
    }
}

impl<K, V, const KEPT: usize> Recent<K, V, KEPT> {
    pub const fn new() -> Self {
        Recent(Mutex::new(Vec::new()))
    }

    /// The entries, the latest first.
    fn lock(&self) -> MutexGuard<'_, Vec<(K, V)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Clone + PartialEq, V: Clone, const KEPT: usize> Recent<K, V, KEPT> {
    pub fn get(&self, key: &K) -> Option<V> {
        Self::find(&mut self.lock(), key)
    }

    /// Other threads wait while `make` runs, so nothing is made twice. It must not use this cache itself.
    pub fn get_or_try<E>(&self, key: &K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let mut entries = self.lock();
        if let Some(value) = Self::find(&mut entries, key) {
            return Ok(value);
        }
        let value = make()?;
        entries.truncate(KEPT - 1);
        entries.insert(0, (key.clone(), value.clone()));
        Ok(value)
    }

    pub fn get_or(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.get_or_try(key, || Ok::<V, std::convert::Infallible>(make()));
        value
    }

    fn find(entries: &mut [(K, V)], key: &K) -> Option<V> {
        let place = entries.iter().position(|entry| entry.0 == *key)?;
        entries[..=place].rotate_right(1);
        Some(entries[0].1.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let cache = Recent::<u8, u8, 2>::new();
        let values = [(1, 10), (2, 20), (1, 11), (3, 30)].map(|(key, value)| cache.get_or(&key, || value));
        assert_eq!(values, [10, 20, 10, 30]);
        assert_eq!([1, 2, 3].map(|key| cache.get(&key)), [Some(10), None, Some(30)]);
    }
}
