//! How is a client told what went wrong?

use std::fmt::Display;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::error::Error;

pub(super) type Answer = Result<Response, Fault>;

/// Becomes `{"error": {"code": …, "message": …}}`. Programs read the code, and people the message.
#[derive(Debug)]
pub(super) struct Fault {
    status: StatusCode,
    code: &'static str,
    message: String,
}

impl Fault {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub(super) fn request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub(super) fn options(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_options", message)
    }

    /// The server was started without the files that a task needs.
    pub(super) fn not_enabled(arguments: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_enabled", format_args!("start the server with {arguments}"))
    }

    /// One of the server's own files cannot be read or written, whatever the request.
    pub(super) fn storage(error: Error) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "storage", error)
    }

    pub(super) fn internal(message: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Input { .. } => Self::new(StatusCode::BAD_REQUEST, "bad_document", error),
            Error::Options(_) => Self::options(error),
            Error::Io { .. } => Self::storage(error),
            _ => Self::internal(error),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_data() {
            return Self::request(error);
        }
        Self::new(StatusCode::BAD_REQUEST, "bad_json", format_args!("the body is not JSON: {error}"))
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let mut response = json_reply(&json!({"error": {"code": self.code, "message": self.message}}));
        *response.status_mut() = self.status;
        let (name, value) = match self.status {
            StatusCode::SERVICE_UNAVAILABLE => (header::RETRY_AFTER, "1"),
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}

pub(super) const JSON: &str = "application/json; charset=utf-8";

pub(super) fn json_reply(value: &Value) -> Response {
    reply(JSON, format!("{value}\n").into_bytes())
}

pub(super) fn reply(content_type: &'static str, body: Vec<u8>) -> Response {
    let mut response = Response::new(body.into());
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}
