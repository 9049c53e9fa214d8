//! Which code answers which request, and on which thread?

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use tokio::sync::oneshot;

use super::fault::{Answer, Fault};
use super::intake::refuse;
use super::query::Call;
use super::{Service, extraction, guard, labelling, openapi, page, review};

type Handler = fn(&Service, &Call) -> Answer;

#[derive(Clone, Copy, PartialEq)]
enum Lane {
    /// Answered on the spot, however busy the server is.
    Instant,
    /// Waits for one of the threads that extract.
    Extracting,
    /// Reads or writes the user's files: needs the token if there is one, and waits for the disk on its own thread.
    Editing,
}

const ROUTES: [(MethodFilter, &str, Lane, Handler); 11] = [
    (MethodFilter::POST, "/v1/extract", Lane::Extracting, extraction::extract),
    (MethodFilter::POST, "/v1/explain", Lane::Extracting, extraction::explain),
    (MethodFilter::GET, "/v1/model", Lane::Extracting, extraction::model),
    (MethodFilter::GET, "/v1/health", Lane::Instant, extraction::health),
    (MethodFilter::GET, "/v1/openapi.json", Lane::Instant, openapi::describe),
    (MethodFilter::GET, "/v1/labels", Lane::Editing, labelling::progress),
    (MethodFilter::POST, "/v1/labels", Lane::Editing, labelling::save),
    (MethodFilter::GET, "/v1/labels/article", Lane::Editing, labelling::article),
    (MethodFilter::GET, "/v1/dictionary", Lane::Editing, review::proposals),
    (MethodFilter::POST, "/v1/dictionary", Lane::Editing, review::decide),
    (MethodFilter::GET, "/v1/dictionary/examples", Lane::Editing, review::examples),
];

pub(super) fn router(service: Arc<Service>) -> Router {
    let mut router = Router::new();
    for (method, path, lane, handler) in ROUTES {
        let answer = move |State(service), request| dispatch(service, request, lane, handler);
        router = router.route(path, on(method, answer));
    }
    for file in &page::FILES {
        router = router.route(file.path, get(move || async move { file.response() }));
    }
    router
        .fallback(|request| turn_away(request, StatusCode::NOT_FOUND, "not_found"))
        .method_not_allowed_fallback(|request| turn_away(request, StatusCode::METHOD_NOT_ALLOWED, "bad_method"))
        .layer(from_fn_with_state(Arc::clone(&service), screen))
        .with_state(service)
}

async fn screen(State(service): State<Arc<Service>>, request: Request, next: Next) -> Response {
    // A link on another site may lead to the page, which holds no data.
    let is_link = request.uri().path() == "/" && request.method().is_safe();
    let verdict = service.guard.check_host(request.headers());
    let mut response =
        match verdict.and_then(|()| if is_link { Ok(()) } else { guard::check_origin(request.headers()) }) {
            Ok(()) => next.run(request).await,
            Err(fault) => refuse(request.into_body(), fault),
        };
    guard::protect(response.headers_mut());
    response
}

async fn turn_away(request: Request, status: StatusCode, code: &'static str) -> Response {
    let message =
        format!("nothing answers {} {}; /v1/openapi.json lists the routes", request.method(), request.uri().path());
    refuse(request.into_body(), Fault::new(status, code, message))
}

async fn dispatch(service: Arc<Service>, request: Request, lane: Lane, handler: Handler) -> Response {
    let (head, mut body) = request.into_parts();
    let is_trusted = match service.guard.check_token(&head.headers) {
        Err(fault) if lane == Lane::Editing => return refuse(body, fault),
        verdict => verdict.is_ok(),
    };
    if lane == Lane::Instant {
        return handler(&service, &Call { uri: &head.uri, body: &[], is_trusted }).into_response();
    }
    let admitted = match service.intake.admit(&mut body).await {
        Ok(admitted) => admitted,
        Err(fault) => return refuse(body, fault),
    };
    let (sender, receiver) = oneshot::channel();
    let (shared, uri) = (Arc::clone(&service), head.uri);
    let job = move || {
        // Work for a client that has given up would only make the others wait.
        if lane == Lane::Extracting && sender.is_closed() {
            return;
        }
        let call = Call { uri: &uri, body: &admitted.body, is_trusted };
        let answer = catch_unwind(AssertUnwindSafe(|| handler(&shared, &call)));
        // The places are free before the client can ask again.
        drop(admitted);
        answer.ok().map(|answer| sender.send(answer));
    };
    match lane {
        Lane::Editing => drop(tokio::task::spawn_blocking(job)),
        _ => service.pool.spawn(job),
    }
    let failure = |_| Err(Fault::internal("keyforest failed on this request; please report it"));
    receiver.await.unwrap_or_else(failure).into_response()
}
