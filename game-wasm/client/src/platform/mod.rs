//! The browser, in the form that the rest of the client uses it.

pub(crate) mod address;
pub(crate) mod dom;
pub(crate) mod frames;
pub(crate) mod hidden_code;
pub(crate) mod http;
pub(crate) mod language;
mod maths;
pub(crate) mod random;
pub(crate) mod storage;
pub(crate) mod text;
mod transport;

pub(crate) use self::transport::Driver;
pub(crate) use self::{dom::El, dom::isolated, frames::Frame, frames::FrameLoop, frames::Pace};
pub(crate) use self::{http::PublicRoom, http::PublicUrl, language::t, text::Limit};
