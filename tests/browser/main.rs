//! The page in real browsers, against the real relay. The tests take turns.
