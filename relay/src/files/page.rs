//! Serves files from memory: the page that `build.rs` packed into the binary, and games.
//!
//! Most paths name their content, so browsers keep them for good. They ask for `index.html` and the
//! list of games again on every visit, and so find a new release at once.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use hyper::body::Bytes;
use parlor_file::LIST_PATH;
use warp::http::{HeaderValue, header};
use warp::{Filter, Rejection, Reply, path::Tail, reply::Response};

/// Every browser takes gzip. Any other client's copy is unpacked as it is sent, in pieces this large.
const PIECE_BYTES: u64 = 32 * 1024;

/// A game this large is mostly art and sound, which more effort barely shrinks.
const LARGE_BYTES: usize = 1 << 20;

/// A file's content, gzipped. Clones share it.
#[derive(Clone)]
pub(crate) struct File(Bytes);

impl File {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let effort = match bytes.len() < LARGE_BYTES {
            true => Compression::default(),
            false => Compression::fast(),
        };
        let mut encoder = GzEncoder::new(Vec::new(), effort);
        let gzipped = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let gzipped = gzipped.expect("a Vec takes any bytes");
        // A copy, since the vector has up to twice the space that it uses.
        Self(Bytes::copy_from_slice(&gzipped))
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn content(&self) -> impl Read + use<> {
        GzDecoder::new(Cursor::new(self.0.clone()))
    }

    pub(crate) fn reply(self, path: &str, takes_gzip: bool) -> Response {
        let mut response = match takes_gzip {
            true => Response::new(self.0.into()),
            false => self.unpacked_reply(),
        };
        let caching = match path {
            INDEX | LIST_PATH => "no-cache",
            _ => "public, max-age=31536000, immutable",
        };
        let media_type = match mime_guess::from_path(path).first_raw() {
            Some("text/html") => "text/html; charset=utf-8",
            guess => guess.unwrap_or("application/octet-stream"),
        };
        let headers = response.headers_mut();
        let mut set = |name, value| headers.insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, media_type);
        set(header::CACHE_CONTROL, caching);
        set(header::VARY, "accept-encoding");
        if takes_gzip {
            set(header::CONTENT_ENCODING, "gzip");
        }
        response
    }

    fn unpacked_reply(&self) -> Response {
        let mut content = self.content();
        let pieces = std::iter::from_fn(move || {
            let mut piece = Vec::new();
            let read = content.by_ref().take(PIECE_BYTES).read_to_end(&mut piece);
            read.map(|length| (length > 0).then_some(piece)).transpose()
        });
        // A gzip file ends with its content's length.
        let length = self.0.last_chunk().copied().map_or(0, u32::from_le_bytes);
        let body = warp::reply::stream(futures::stream::iter(pieces));
        warp::reply::with_header(body, header::CONTENT_LENGTH, length).into_response()
    }
}

#[allow(unused_macros, reason = "a build without the page has no files")]
macro_rules! embed {
    ($path:literal) => {
        (
            $path,
            include_bytes!(concat!(env!("OUT_DIR"), "/page/", $path, ".gz")),
        )
    };
}

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

const INDEX: &str = "index.html";

/// A file of the page in the binary.
pub(crate) fn embedded(path: &str) -> Option<File> {
    let &(_, gzipped) = FILES.iter().find(|file| file.0 == path)?;
    Some(File(Bytes::from_static(gzipped)))
}

/// Answers `GET` and `HEAD` for the paths that `reply` has an answer for, and rejects every other
/// request. `reply` is also told whether the client takes gzip.
pub(crate) fn serve(
    reply: impl Fn(&str, bool) -> Option<Response> + Clone + Send + Sync,
) -> impl Filter<Extract = (Response,), Error = Rejection> + Clone {
    let request = warp::path::tail().and(warp::header::optional("accept-encoding"));
    let found = request.and_then(move |tail: Tail, accepted: Option<String>| {
        let path = match tail.as_str() {
            "" => INDEX,
            path => path,
        };
        let reply = reply(path, accepted.is_some_and(|list| accepts_gzip(&list)));
        std::future::ready(reply.ok_or_else(warp::reject::not_found))
    });
    found.and(warp::get().or(warp::head()).unify())
}

fn accepts_gzip(accept_encoding: &str) -> bool {
    accept_encoding.split(',').any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let weight = weight.trim().strip_prefix("q=");
        let refused = weight.and_then(|q| q.parse().ok()) == Some(0.0);
        coding.trim().eq_ignore_ascii_case("gzip") && !refused
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gzip_is_sent_only_to_those_who_take_it() {
        assert!(accepts_gzip("gzip, deflate"));
        assert!(accepts_gzip("br;q=1.0, GZIP;q=0.5"));
        assert!(!accepts_gzip("gzip;q=0, br"));
        assert!(!accepts_gzip("identity"));
    }
}
