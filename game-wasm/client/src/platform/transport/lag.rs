//! Artificial network delay, which a page's address can ask for, as in `?delay=150&jitter=40`.

use web_sys::UrlSearchParams;

/// With both at this limit a round trip takes 2 s, far past what is playable.
const MAX_MS: f64 = 1000.0;

/// What is added to a round trip: `delay_ms` always, and up to `jitter_ms` more.
pub(super) struct Lag {
    pub(super) delay_ms: f64,
    pub(super) jitter_ms: f64,
}

impl Lag {
    pub(super) fn from_query(query: &str) -> Self {
        let options = UrlSearchParams::new_with_str(query).ok();
        let read = |name| {
            let Some(value) = options.as_ref().and_then(|options| options.get(name)) else {
                return 0.0;
            };
            let ms = js_sys::parse_float(&value);
            if (0.0..=MAX_MS).contains(&ms) {
                return ms;
            }
            let problem = format!("Ignored {name}={value}: give milliseconds, from 0 to 1000.");
            web_sys::console::warn_1(&problem.into());
            0.0
        };
        Self {
            delay_ms: read("delay"),
            jitter_ms: read("jitter"),
        }
    }

    /// How long to hold one message back, on its way up or down.
    pub(super) fn sample_ms(&self) -> f64 {
        (self.delay_ms + self.jitter_ms * js_sys::Math::random()) / 2.0
    }
}
