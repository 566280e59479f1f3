//! Keeps other sites away from the server, and the page away from other sites.
//!
//! Any site can make a browser send requests to loopback. `Origin` gives away one that does so openly, and `Host` one
//! that has pointed its own name at 127.0.0.1.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const RESPONSE_HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), port) {
        Ok(()) => next.run(request).await,
        Err(refusal) => (StatusCode::FORBIDDEN, refusal).into_response(),
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}

fn check(headers: &HeaderMap, port: u16) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).filter(|host| is_own(host, port));
    let host = host.ok_or("Host must be 127.0.0.1 or localhost, with this server's port\n")?;
    // Browsers send an origin with every POST, so a request without one comes from a program on this machine.
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin != format!("http://{host}") => Err("Origin must be this server's own page\n"),
        _ => Ok(()),
    }
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given_port.parse() == Ok(port)
}
