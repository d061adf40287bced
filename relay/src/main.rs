//! The `parlor` binary: serves the page, and forwards messages within rooms.
//!
//! The rules of a room are in `parlor-rooms`. This crate adds the IO: `http` accepts and routes,
//! `socket` and `fallback` carry members' messages, `entry` leads both into a room, `cluster` finds
//! rooms on other relays, and `hub` is what they all share.

mod backlog;
mod cluster;
mod entry;
mod fallback;
mod flags;
mod http;
mod hub;
mod lan;
mod listing;
mod log;
mod page;
mod slots;
mod socket;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use tokio::net::TcpListener;

use crate::flags::Flags;
use crate::hub::Hub;

/// glibc's own allocator creeps up as members come and go, and keeps the most it has ever needed.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    let flags = Flags::parse();
    log::start(flags.log_level, flags.log_format);
    match run(flags).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "parlor: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn run(flags: Flags) -> io::Result<()> {
    let listener = http::listen(flags.listen, "--listen")?;
    let metrics = flags.metrics_listen;
    let metrics = metrics.map(|address| http::listen(address, "--metrics-listen"));
    let metrics = metrics.transpose()?;
    let address = listener.local_addr()?;
    let metrics_address = metrics.as_ref().map(TcpListener::local_addr).transpose()?;

    let stop = stop_signal()?;
    let hub = Arc::new(Hub::new(flags, address)?);
    if let Some(cluster) = &hub.cluster {
        cluster.join(&hub).await?;
    }
    if let Some(listener) = metrics {
        tokio::spawn(http::serve_metrics(listener, hub.clone()));
    }
    // Nobody may be reading, and the relay is no less useful for that.
    let _ = io::stdout().write_all(lan::greeting(address, metrics_address).as_bytes());
    tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "listening");

    tokio::select! {
        () = http::serve_site(listener, address, hub.clone()) => {}
        () = hub.run() => {}
        () = stop => {}
    }
    tracing::info!(connections = hub.connections(), "stopping");
    hub.shut_down().await;
    Ok(())
}

/// Listens from now on, so that a signal sent as soon as the URL appears is not missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or(()) })
}
