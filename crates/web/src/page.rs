//! The page's files, which are part of the binary.

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;

use crate::error::{ApiError, Result};

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub(crate) async fn serve(uri: Uri) -> Result<impl IntoResponse> {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let file = Page::get(path).ok_or_else(|| ApiError::not_found("page"))?;
    Ok(([(CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data))
}

/// The page, running `script` in place of its own.
pub(crate) fn with_script(script: &str) -> String {
    let page = Page::get("index.html").expect("it is embedded");
    String::from_utf8_lossy(&page.data).replace("js/main.js", script)
}
