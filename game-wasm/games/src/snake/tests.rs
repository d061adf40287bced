//! Snake, rule by rule.
