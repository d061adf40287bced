//! What every route needs: who sent a request, and warp's filters and replies.

pub(crate) mod client_info;
pub(crate) mod filters;
