//! How do commands talk to the person who runs them, and share out the cores?

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::progress::Progress;

#[derive(Args, Clone, Copy)]
pub(crate) struct ThreadArgs {
    /// How many threads work at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    /// Runs `work` with a pool of that size.
    pub(crate) fn install<T: Send>(self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.pool()?.install(work)
    }

    pub(crate) fn pool(self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get)).build();
        pool.map_err(|error| Error::Options(format!("the threads could not start ({error}); lower --threads")))
    }
}

/// Writes results to standard output.
pub(crate) fn print(text: impl Display) -> Result<()> {
    write!(io::stdout().lock(), "{text}").map_err(Error::io("standard output"))
}

/// Results as JSON that a person can read too.
pub(crate) fn json(results: &impl Serialize) -> String {
    format!("{:#}\n", serde_json::json!(results))
}

/// Writes a line to standard error. If that is closed, the work still goes on.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Tells what the person may want to know, though nothing is wrong.
pub(crate) fn note(note: impl Display) {
    tell(format_args!("note: {note}"));
}

/// Tells of a bad record that --skip-bad set aside.
pub(crate) fn skipped(fault: &Error) {
    tell(format_args!("skipped {fault}"));
}

/// Tells of a fault that fails the run.
pub(crate) fn error(fault: &Error) {
    tell(format_args!("error: {fault}"));
}

/// Shows a bar on a terminal, until the last clone is dropped, and elsewhere a line for each stage.
pub(crate) fn progress() -> Progress {
    let style = ProgressStyle::with_template("{msg:22} {bar:30} {elapsed}").expect("the template is a valid constant");
    let bar =
        io::stderr().is_terminal().then(|| ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear));
    let told = Mutex::new(Vec::<String>::new());
    Progress::new(move |stage, done, total| {
        if let Some(bar) = &bar {
            bar.set_length(total.max(1) as u64);
            bar.set_position(done as u64);
            bar.set_message(stage.to_owned());
        } else if let Ok(mut told) = told.lock()
            && !told.iter().any(|earlier| earlier == stage)
        {
            tell(format_args!("{stage}..."));
            told.push(stage.to_owned());
        }
        ControlFlow::Continue(())
    })
}
