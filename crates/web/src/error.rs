//! The error of a request.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

pub(crate) type Result<T, E = ApiError> = std::result::Result<T, E>;

/// A status, and a sentence for the page to show.
#[derive(Debug)]
pub(crate) struct ApiError(pub(crate) StatusCode, pub(crate) String);

impl ApiError {
    /// The request is invalid, and repeating it cannot succeed.
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, cause.to_string())
    }

    /// The request does not fit the game as it is now.
    pub(crate) fn conflict(cause: &str) -> Self {
        Self(StatusCode::CONFLICT, cause.to_owned())
    }

    /// There is no such `thing`, or it was evicted from its registry.
    pub(crate) fn not_found(thing: &str) -> Self {
        Self(StatusCode::NOT_FOUND, format!("that {thing} is not open on this server"))
    }

    /// A record no longer holds what it held when it was opened.
    pub(crate) fn changed_file() -> Self {
        Self::conflict("the file has changed since it was opened; open it again")
    }

    /// The server failed, through no fault of the request.
    pub(crate) fn internal(cause: impl Display) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
