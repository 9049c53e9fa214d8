//! How does long work use all cores, hear Ctrl-C, and survive `fork`?
//!
//! Python takes signals on its main thread only, so the caller waits while a pool works. The pool is never rayon's
//! global one, whose threads a forked child would wait for in vain.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use keyforest::Progress;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{OptionsError, exception};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Set once nobody waits for a job's result.
#[derive(Clone, Default)]
pub(crate) struct Abandoned(Arc<AtomicBool>);

impl Abandoned {
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Work that is under way. Dropping it tells the work to stop.
pub(crate) struct Job<T> {
    result: Receiver<std::thread::Result<T>>,
    abandoned: Abandoned,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(pool: &ThreadPool, work: impl FnOnce(Abandoned) -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let job = Self { result, abandoned: Abandoned::default() };
        let abandoned = job.abandoned.clone();
        // A panic on rayon's threads would end the interpreter, so it is handed to the caller, if there still is one.
        pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(abandoned))))));
        job
    }

    /// Waits without the interpreter lock, until the work ends or a signal's handler raises.
    pub(crate) fn wait(mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            py.check_signals()?;
            let result = &mut self.result;
            match py.detach(move || result.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(outcome) => return Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => unreachable!("rayon runs every job that it is given"),
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.abandoned.0.store(true, Ordering::Relaxed);
    }
}

/// Runs long work on a pool of its own, so that no batch queues behind it. It must change nothing outside itself,
/// since after Ctrl-C it goes on until its next report of progress.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<i64>,
    work: impl FnOnce(Progress) -> keyforest::Result<T> + Send + 'static,
) -> PyResult<T> {
    let pool = new_pool(threads)?;
    let job = Job::start(&pool, |abandoned| {
        work(Progress::new(
            move |_, _, _| if abandoned.is_set() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
        ))
    });
    job.wait(py)?.map_err(exception)
}

/// The pool for batches, kept between calls with its threads' buffers.
pub(crate) fn batch_pool(_attached: Python<'_>, threads: Option<i64>) -> PyResult<Arc<ThreadPool>> {
    struct Kept {
        process: u32,
        threads: Option<i64>,
        pool: Arc<ThreadPool>,
    }
    // Locked only under the interpreter lock, which `os.fork` holds, so no child inherits it locked.
    static KEPT: Mutex<Option<Kept>> = Mutex::new(None);
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    // Dropping a parent's pool would take locks that its lost threads may hold.
    std::mem::forget(kept.take_if(|kept| kept.process != process));
    kept.take_if(|kept| kept.threads != threads);
    let pool = match &*kept {
        Some(kept) => &kept.pool,
        None => &kept.insert(Kept { process, threads, pool: Arc::new(new_pool(threads)?) }).pool,
    };
    Ok(Arc::clone(pool))
}

fn new_pool(threads: Option<i64>) -> PyResult<ThreadPool> {
    let positive = |count| usize::try_from(count).ok().and_then(NonZeroUsize::new);
    let refusal = || OptionsError::new_err("threads must be at least 1, or None for one on each core");
    let threads = threads.map(|count| positive(count).ok_or_else(refusal)).transpose()?;
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build();
    pool.map_err(|error| OptionsError::new_err(format!("the threads could not start ({error}); lower threads")))
}
