//! Checks the origin of each request, and sets the security headers.

use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page loads nothing from elsewhere, runs no inline script, and cannot turn text into markup.
const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; object-src 'none'; require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Lets through only requests that are addressed to this server and come from its own page.
pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if is_same_origin(request.headers(), port) {
        return (HEADERS, next.run(request).await).into_response();
    }
    let advice = format!("only this server's own page may ask: open http://127.0.0.1:{port}/");
    (StatusCode::FORBIDDEN, HEADERS, advice).into_response()
}

/// Checking `Host` stops DNS rebinding, and checking `Origin` stops cross-site scripts and forms.
fn is_same_origin(headers: &HeaderMap, port: u16) -> bool {
    let Some(host) = headers.get(HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    let own_origin = format!("http://{host}");
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && given_port == port.to_string()
        && headers.get_all(ORIGIN).iter().all(|origin| *origin == own_origin)
}
