//! The last value that was built, kept for the next caller that wants the same.

/// `core` has no lock, and one that spins could hang an interrupt handler. So without `std` nothing is kept.
pub(crate) struct Recent<K, V> {
    #[cfg(feature = "std")]
    kept: std::sync::Mutex<Option<(K, V)>>,
    #[cfg(not(feature = "std"))]
    kept: core::marker::PhantomData<(K, V)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { kept: Default::default() }
    }
}

#[cfg(feature = "std")]
impl<K: PartialEq, V: Clone> Recent<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        let kept = self.kept.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        kept.as_ref().filter(|(own, _)| own == key).map(|(_, value)| value.clone())
    }

    pub fn keep(&self, key: K, value: V) {
        *self.kept.lock().unwrap_or_else(std::sync::PoisonError::into_inner) = Some((key, value));
    }
}

#[cfg(not(feature = "std"))]
impl<K, V> Recent<K, V> {
    pub fn get(&self, _: &K) -> Option<V> {
        None
    }

    pub fn keep(&self, _: K, _: V) {}
}
