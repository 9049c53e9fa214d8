//! How much is let in, and how is the rest turned away?

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use clap::{Args, value_parser};
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::fault::Fault;

const MEGABYTE: usize = 1 << 20;
const TIME_FOR_BODY: Duration = Duration::from_secs(30);

#[derive(Args, Clone, Copy, Serialize)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// The largest body of a request, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 16, value_parser = value_parser!(u32).range(1..=1024))]
    pub(super) max_body: u32,
    /// The most documents in one request
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    pub(super) max_batch: u32,
    /// The most requests at work or waiting; a large one counts once for each megabyte
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(super) max_requests: u32,
}

/// Shares out places, which bound both the queue and the memory that bodies take.
pub(crate) struct Intake {
    pub(super) limits: Limits,
    places: Arc<Semaphore>,
}

/// A request's body, and the places that it holds until it is dropped.
pub(super) struct Admitted {
    pub(super) body: Vec<u8>,
    places: OwnedSemaphorePermit,
}

impl Intake {
    pub(crate) fn new(limits: Limits) -> Self {
        Self { limits, places: Arc::new(Semaphore::new(limits.max_requests as usize)) }
    }

    pub(super) fn places_in_use(&self) -> usize {
        self.limits.max_requests as usize - self.places.available_permits()
    }

    pub(super) async fn admit(&self, body: &mut Body) -> Result<Admitted, Fault> {
        let late = || format!("the body did not arrive within {} seconds", TIME_FOR_BODY.as_secs());
        let outcome = timeout(TIME_FOR_BODY, self.read(body)).await;
        outcome.unwrap_or_else(|_| Err(Fault::new(StatusCode::REQUEST_TIMEOUT, "timeout", late())))
    }

    async fn read(&self, body: &mut Body) -> Result<Admitted, Fault> {
        let declared = usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX);
        let places = self.take(self.places_for(declared)?)?;
        let mut admitted = Admitted { body: Vec::with_capacity(declared), places };
        while let Some(bytes) = next_bytes(body).await? {
            let lacking = self.places_for(admitted.body.len() + bytes.len())?;
            let lacking = lacking.saturating_sub(admitted.places.num_permits() as u32);
            admitted.places.merge(self.take(lacking)?);
            admitted.body.extend_from_slice(&bytes);
        }
        Ok(admitted)
    }

    fn places_for(&self, bytes: usize) -> Result<u32, Fault> {
        let (megabytes, Limits { max_body, max_requests, .. }) = (bytes.div_ceil(MEGABYTE), self.limits);
        if megabytes <= max_body as usize {
            // An idle server takes any body within the limit.
            return Ok((megabytes as u32).clamp(1, max_requests));
        }
        let message = format!("the body is over the limit of {max_body} MB; split it, or raise --max-body");
        Err(Fault::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", message))
    }

    fn take(&self, places: u32) -> Result<OwnedSemaphorePermit, Fault> {
        Arc::clone(&self.places).try_acquire_many_owned(places).map_err(|_| {
            let message = format!("the server is at its limit of {} requests; try again", self.limits.max_requests);
            Fault::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message)
        })
    }
}

impl Limits {
    pub(super) fn check_batch(self, documents: usize) -> Result<(), Fault> {
        let limit = self.max_batch;
        if documents <= limit as usize {
            return Ok(());
        }
        let message = format!("the batch is over the limit of {limit} documents; split it, or raise --max-batch");
        Err(Fault::new(StatusCode::PAYLOAD_TOO_LARGE, "batch_too_large", message))
    }
}

/// Answers at once, and lets the body run out meanwhile. Most clients send all before they read, and would see a
/// broken connection in place of the reason.
pub(super) fn refuse(mut body: Body, fault: Fault) -> Response {
    tokio::spawn(timeout(TIME_FOR_BODY, async move { while let Ok(Some(_)) = next_bytes(&mut body).await {} }));
    fault.into_response()
}

async fn next_bytes(body: &mut Body) -> Result<Option<Bytes>, Fault> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await.transpose();
    let frame = frame.map_err(|error| Fault::request(format_args!("the body could not be read: {error}")))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}
