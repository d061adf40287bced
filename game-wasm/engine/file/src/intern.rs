//! The kit's descriptions and effects are `'static`. Those that come from a file are therefore
//! leaked, each only once.

use std::any::Any;
use std::cell::RefCell;

/// The most values kept for each type. A hundred games need fewer, and these take a few MiB at most.
const MAX_VALUES: usize = 2048;

type Interned = (Box<[u8]>, &'static dyn Any);

/// The value that `make` gave the first time for these bytes. `None` if it gives none, or past
/// [`MAX_VALUES`].
pub(crate) fn intern<T>(bytes: &[u8], make: impl FnOnce() -> Option<T>) -> Option<&'static T> {
    thread_local!(static VALUES: RefCell<Vec<Interned>> = RefCell::default());
    VALUES.with_borrow_mut(|values| {
        let same = values.iter().filter(|(known, _)| **known == *bytes);
        let known = same.filter_map(|&(_, value)| value.downcast_ref()).next();
        let of_type = values.iter().filter(|(_, value)| value.is::<T>());
        if known.is_some() || of_type.count() == MAX_VALUES {
            return known;
        }
        let value: &T = Box::leak(Box::new(make()?));
        values.push((bytes.into(), value));
        Some(value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_leaked_once_and_only_so_many_are() {
        let value = |number: usize| intern(&number.to_le_bytes(), || Some(number));
        let first = value(0).unwrap();

        assert!((1..MAX_VALUES).all(|number| value(number) == Some(&number)));
        assert_eq!(value(MAX_VALUES), None);
        assert_eq!(intern(b"another type", || Some(true)), Some(&true));
        assert!(std::ptr::eq(value(0).unwrap(), first));
    }
}
