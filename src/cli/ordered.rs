//! How is a stream worked on by many threads, in order and in bounded memory?

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::input::Batch;

/// No batch is read while this much input waits for its results to be written.
const WINDOW_BYTES: usize = 32 << 20;

/// What a batch costs beyond its text.
const OVERHEAD_BYTES: usize = 1 << 10;

/// Gives `sink` the result of `work` on each batch, in order, and stops at its first error.
///
/// Each thread reads, works and writes in turn. So one thread means one busy core, and a thread that waits for input
/// holds back no finished result.
pub(super) fn for_each<T: Send>(
    batches: impl Iterator<Item = Batch> + Send,
    threads: usize,
    work: impl Fn(Batch) -> T + Sync,
    sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let queue = Queue { sink, next: 0, finished: BTreeMap::new(), open_bytes: 0, stopped: false, failure: None };
    let shared =
        Shared { batches: Mutex::new(batches.fuse().enumerate()), queue: Mutex::new(queue), room: Condvar::new() };
    let worker = || {
        let _guard = StopOnExit(&shared.queue, &shared.room);
        while let Some((number, batch)) = shared.take() {
            shared.deliver(number, batch.bytes + OVERHEAD_BYTES, work(batch));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads, those that started do the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&shared.queue).failure.take().map_or(Ok(()), Err)
}

struct Shared<I, T, S> {
    batches: Mutex<I>,
    queue: Mutex<Queue<T, S>>,
    room: Condvar,
}

struct Queue<T, S> {
    sink: S,
    next: usize,
    finished: BTreeMap<usize, (usize, T)>,
    open_bytes: usize,
    stopped: bool,
    failure: Option<Error>,
}

impl<I: Iterator<Item = (usize, Batch)>, T, S: FnMut(T) -> Result<()>> Shared<I, T, S> {
    fn take(&self) -> Option<(usize, Batch)> {
        let mut batches = self.batches.lock().ok()?;
        let is_full = |queue: &mut Queue<T, S>| !queue.stopped && queue.open_bytes >= WINDOW_BYTES;
        if self.room.wait_while(lock(&self.queue), is_full).ok()?.stopped {
            return None;
        }
        let (number, batch) = batches.next()?;
        lock(&self.queue).open_bytes += batch.bytes + OVERHEAD_BYTES;
        Some((number, batch))
    }

    fn deliver(&self, number: usize, bytes: usize, result: T) {
        let queue = &mut *lock(&self.queue);
        let was_full = queue.open_bytes >= WINDOW_BYTES;
        queue.finished.insert(number, (bytes, result));
        while queue.failure.is_none()
            && let Some((bytes, result)) = queue.finished.remove(&queue.next)
        {
            queue.next += 1;
            queue.open_bytes -= bytes;
            queue.failure = (queue.sink)(result).err();
        }
        queue.stopped |= queue.failure.is_some();
        if was_full {
            self.room.notify_all();
        }
    }
}

/// A thread ends when the input does, or by a panic, whose batch the others must not wait for.
struct StopOnExit<'a, T, S>(&'a Mutex<Queue<T, S>>, &'a Condvar);

impl<T, S> Drop for StopOnExit<'_, T, S> {
    fn drop(&mut self) {
        lock(self.0).stopped = true;
        self.1.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
