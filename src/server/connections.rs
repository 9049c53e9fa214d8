//! How are connections taken, and how do they end?
//!
//! This stands in for `axum::serve`, which would wait for ever for a client that never finishes its headers.

use std::io;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::time::sleep;

use super::Report;

/// Longer than the minute for which load balancers keep an idle connection, so that they are the ones to close it.
const IDLE_TIME: Duration = Duration::from_secs(75);
const TIME_TO_FINISH: Duration = Duration::from_secs(30);

pub(super) async fn serve(
    listener: std::net::TcpListener,
    router: Router,
    greeting: &str,
    report: Report,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, mut signals, open) = (TcpListener::from_std(listener)?, Signals::new()?, GracefulShutdown::new());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME).max_buf_size(64 << 10);
    report(greeting);
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = signals.next() => break,
        };
        match accepted {
            Ok((stream, _)) => {
                // Failing this costs only time.
                let _ = stream.set_nodelay(true);
                let service = TowerToHyperService::new(router.clone());
                tokio::spawn(open.watch(http.serve_connection(TokioIo::new(stream), service)));
            }
            // The client has gone, or the process is out of descriptors until some connection ends.
            Err(_) => sleep(Duration::from_millis(20)).await,
        }
    }
    drop(listener);
    report("stopping once the requests in flight are answered");
    tokio::select! {
        () = open.shutdown() => Ok(()),
        () = signals.next() => Err(io::Error::other("stopped with requests unanswered")),
        () = sleep(TIME_TO_FINISH) => Err(io::Error::other("some requests did not finish in time")),
    }
}

/// The ways of being told to stop.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);
#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlBreak);

#[cfg(unix)]
impl Signals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    }
}

#[cfg(windows)]
impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self(tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?))
    }

    async fn next(&mut self) {
        tokio::select! { _ = self.0.recv() => {}, _ = self.1.recv() => {} }
    }
}
