//! Checks the origin of each request, and sets the security headers.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page loads nothing from elsewhere, runs no inline script, and cannot turn text into markup.
const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; object-src 'none'; require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
];

/// The `Host` names that a server accepts.
#[derive(Clone)]
pub(crate) enum Hosts {
    /// Loopback names, and the host of `url`, at which a proxy exposes the server.
    Loopback { port: u16, url: Option<Arc<str>> },
    /// Any host, for a public server that uses no cookies.
    Any,
}

/// Lets through only requests that are addressed to this server and come from its own page.
pub(crate) async fn guard(State(hosts): State<Hosts>, request: Request, next: Next) -> Response {
    if let Hosts::Loopback { port, url } = hosts
        && !is_same_origin(request.headers(), port, url.as_deref())
    {
        let url = url.map_or_else(|| format!("http://127.0.0.1:{port}"), |url| url.to_string());
        let advice = format!("only this server's own page may ask: open {url}/");
        return (StatusCode::FORBIDDEN, HEADERS, advice).into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    (HEADERS, response).into_response()
}

/// Checking `Host` stops DNS rebinding, and checking `Origin` stops cross-site scripts and forms.
fn is_same_origin(headers: &HeaderMap, port: u16, url: Option<&str>) -> bool {
    let Some(host) = headers.get(HOST).and_then(|host| host.to_str().ok()) else { return false };
    let (name, given_port) = split_port(host);
    let is_loopback =
        name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let is_local =
        (is_loopback || name.eq_ignore_ascii_case("localhost")) && given_port == port.to_string();
    let proxy = url.and_then(|url| url.split_once("://")).map(|(_, host)| split_port(host).0);
    let own_origin = format!("http://{host}");
    let is_own =
        |origin: &HeaderValue| *origin == own_origin || url.is_some_and(|url| origin == url);
    (is_local || proxy.is_some_and(|proxy| proxy.eq_ignore_ascii_case(name)))
        && headers.get_all(ORIGIN).iter().all(is_own)
}

fn split_port(host: &str) -> (&str, &str) {
    host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, "80"))
}
