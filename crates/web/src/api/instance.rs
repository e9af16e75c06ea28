//! Tells one start of the server from the next, which numbers its games and files afresh.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADER: &str = "maze-instance";

/// Names this `instance` in each response, and refuses a request that names another.
pub(super) async fn check(State(instance): State<u64>, request: Request, next: Next) -> Response {
    let instance = HeaderValue::from(instance);
    if request.headers().get(HEADER).is_some_and(|named| named != instance) {
        let cause = "maze has been restarted, so what this tab showed is gone";
        return (StatusCode::GONE, cause).into_response();
    }
    ([(HEADER, instance)], next.run(request).await).into_response()
}
