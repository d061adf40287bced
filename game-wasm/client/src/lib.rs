//! Parlor in the browser.
