//! How is the extractor served over HTTP, with a page to try it, label articles and review terms?

mod connections;
mod extraction;
mod fault;
mod guard;
mod intake;
mod label_file;
mod labelling;
mod live;
mod openapi;
mod page;
mod query;
mod review;
mod routes;
mod stamp;

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use guard::Guard;
pub(crate) use intake::{Intake, Limits};
pub(crate) use labelling::Labelling;
pub(crate) use live::{Live, Sources};
pub(crate) use review::Review;

use crate::error::{Error, Result};

/// Takes a line for the person who runs the server.
pub(crate) type Report = fn(&str);

/// All that requests share.
pub(crate) struct Service {
    pub(crate) live: Live,
    pub(crate) guard: Guard,
    pub(crate) intake: Intake,
    /// The threads that extract, apart from those that mind the connections, so that those can always answer.
    pub(crate) pool: rayon::ThreadPool,
    pub(crate) labelling: Option<Labelling>,
    pub(crate) review: Option<Review>,
}

impl Service {
    /// Answers requests until the process is told to stop. `greeting` is reported once a signal would be heeded.
    pub(crate) fn serve(self, listener: TcpListener, greeting: &str, report: Report) -> Result<()> {
        let service = Arc::new(self);
        let watched = Arc::downgrade(&service);
        std::thread::spawn(move || {
            while watched.upgrade().map(|service| service.live.poll()).is_some() {
                std::thread::sleep(live::POLL_INTERVAL);
            }
        });
        // Moving a request's bytes takes up to a quarter of the time that its keywords take.
        let threads = service.pool.current_num_threads().div_ceil(4);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
        let runtime = runtime.map_err(Error::io("the server"))?;
        let outcome = runtime.block_on(connections::serve(listener, routes::router(service), greeting, report));
        runtime.shutdown_background();
        outcome.map_err(Error::io("the server"))
    }
}

/// What the locks guard is whole between any two statements, so one request's panic need not fail all later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
