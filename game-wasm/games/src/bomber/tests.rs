//! Bomber, rule by rule.
