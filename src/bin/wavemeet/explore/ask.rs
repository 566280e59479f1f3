//! `POST /ask`: one request in and one answer out, within limits that the request cannot raise.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use serde_json::value::{RawValue, to_raw_value};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use wavemeet::Cancel;
use wavemeet::request::{Answer, Controls, Request, Session};

const MAX_REQUEST: usize = 1 << 20;
const MAX_ANSWER: usize = 8 << 20;
const MAX_MEMORY: usize = 256 << 20;
const MAX_TIME: Duration = Duration::from_secs(5);
/// Enough for the page's two searches side by side. Each has one thread.
const MAX_SEARCHES: usize = 2;
const MAX_WAIT: Duration = Duration::from_secs(15);

pub fn routes() -> Router {
    Router::new().route("/ask", post(ask)).with_state(Arc::new(Semaphore::new(MAX_SEARCHES)))
}

async fn ask(State(turns): State<Arc<Semaphore>>, body: Body) -> Response {
    // The body is read only when its turn comes, so that waiting requests hold no memory to speak of.
    let Ok(Ok(turn)) = timeout(MAX_WAIT, turns.acquire_owned()).await else {
        return refuse(StatusCode::SERVICE_UNAVAILABLE, "the server is busy with other searches; try again");
    };
    let body = match timeout(MAX_TIME, to_bytes(body, MAX_REQUEST)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => return refuse(StatusCode::PAYLOAD_TOO_LARGE, "the request is longer than the limit of 1 MiB"),
        Err(_) => return refuse(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"),
    };
    let interest = CancelOnDrop(Cancel::new());
    let cancel = interest.0.clone();
    let search = spawn_blocking(move || {
        let _turn = turn;
        match on_one_thread(&body) {
            Ok(request) => reply(StatusCode::OK, &answer(&request, &cancel)),
            Err(error) => refuse(StatusCode::BAD_REQUEST, &format!("the request is not a JSON object: {error}")),
        }
    });
    search
        .await
        .unwrap_or_else(|_| refuse(StatusCode::INTERNAL_SERVER_ERROR, "the request met a fault in wavemeet itself"))
}

/// Reads a request, with 1 in place of whatever it says about `threads`.
fn on_one_thread(json: &[u8]) -> serde_json::Result<Request> {
    let mut keys: BTreeMap<String, Box<RawValue>> = serde_json::from_slice(json)?;
    keys.insert("threads".into(), to_raw_value(&1)?);
    Ok(Request::from_json(&serde_json::to_string(&keys)?))
}

/// Each request has a session of its own: nothing stays in memory, and every answer carries its input's warnings.
fn answer(request: &Request, cancel: &Cancel) -> Answer {
    let controls = Controls::new().without_files().timeout(MAX_TIME).max_memory(MAX_MEMORY).cancel_with(cancel);
    Session::new().answer(request, &controls)
}

fn reply(status: StatusCode, answer: &Answer) -> Response {
    match answer.to_json(MAX_ANSWER) {
        Some(json) => (status, [(header::CONTENT_TYPE, "application/json")], json).into_response(),
        None => refuse(StatusCode::UNPROCESSABLE_ENTITY, "the answer is longer than the limit of 8 MiB"),
    }
}

fn refuse(status: StatusCode, message: &str) -> Response {
    reply(status, &Answer::error(message))
}

/// Stops a search whose asker has hung up, which drops the handler that waits for it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
