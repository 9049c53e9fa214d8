//! How does long work report on itself, and learn that it should stop?

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::{Error, Result};

type Observer = dyn Fn(&str, usize, usize) -> ControlFlow<()> + Send + Sync;

/// Watches long work. The default watches nothing.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Observer>>);

impl Progress {
    /// Calls `observer`, from any thread, with the stage's name, the steps done and the steps in all (0 if unknown).
    /// If it breaks, the work ends with [`Error::Interrupted`].
    pub fn new(observer: impl Fn(&str, usize, usize) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(observer)))
    }

    /// Tells the observer of a step, and fails if it asks for the work to stop.
    pub fn step(&self, stage: &str, done: usize, total: usize) -> Result<()> {
        match &self.0 {
            Some(observer) if observer(stage, done, total).is_break() => Err(Error::Interrupted),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Progress").finish_non_exhaustive()
    }
}
