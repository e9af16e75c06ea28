//! The page's files, which are part of the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{Html, IntoResponse};

use crate::error::{ApiError, Result};

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

/// The path below which the page's files may be cached for ever. It changes when any of them does.
static VERSIONED: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    for path in Page::iter() {
        Page::get(&path).map(|file| file.metadata.sha256_hash()).hash(&mut hasher);
    }
    format!("/static/{:016x}/", hasher.finish())
});

pub(crate) async fn serve(uri: Uri) -> Result<impl IntoResponse> {
    let (path, caching) = match (uri.path().strip_prefix(&*VERSIONED), uri.path()) {
        (Some(path), _) => (path, "public, max-age=31536000, immutable"),
        (None, "/") => ("index.html", "no-store"),
        (None, path) => (path.trim_start_matches('/'), "no-store"),
    };
    let file = Page::get(path).ok_or_else(|| ApiError::not_found("page"))?;
    Ok(([(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, caching)], file.data)
        .into_response())
}

/// The league's page. It names its files by their versioned paths, so a second visit fetches none.
pub(crate) async fn league() -> Html<String> {
    let page = Page::get("index.html").expect("it is embedded");
    let mut page = String::from_utf8_lossy(&page.data).replace("js/main.js", "js/league/main.js");
    for start in ["js/", "style/", "logo.svg"] {
        page = page.replace(&format!("\"{start}"), &format!("\"{}{start}", *VERSIONED));
    }
    Html(page)
}
