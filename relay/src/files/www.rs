//! Serves `--www`: the files inside one folder, and nothing else.

use std::path::{Path, PathBuf};

use tokio::fs::canonicalize;
use warp::fs::File;
use warp::{Filter, Reply};

use crate::request::filters::Routes;

pub(crate) fn folder(root: PathBuf) -> Routes {
    let files = warp::fs::dir(root.clone()).and_then(move |file: File| {
        let root = root.clone();
        async move {
            // warp refuses `..`, but follows a symbolic link wherever it leads.
            match (canonicalize(file.path()).await, canonicalize(&root).await) {
                (Ok(real), Ok(root)) if is_public(&real, &root) => {
                    Ok(warp::reply::with_header(file, "cache-control", "no-cache").into_response())
                }
                _ => Err(warp::reject::not_found()),
            }
        }
    });
    files.boxed()
}

/// Inside the folder, and not under a name such as `.git` or `.env`.
fn is_public(file: &Path, root: &Path) -> bool {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    file.strip_prefix(root)
        .is_ok_and(|inside| !inside.iter().any(is_hidden))
}
