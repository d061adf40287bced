//! The frames waiting to be written to one WebSocket, in order and bounded.
//!
//! A room calls `send` with its lock held. That appends a frame, and may also write to the socket:
//! at once on an idle worker, which keeps the delay low, and on a busy one only when the buffer is
//! large. Otherwise the [`Flusher`] writes several frames later, in one system call. Every
//! write is non-blocking and none calls back into the room, as [`parlor_rooms::Outlet`] requires.
//! The connection's own task takes over the writing only while the socket is full.

use std::io::ErrorKind;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use parking_lot::Mutex;
use parlor_rooms::{Backlogged, Refusal};
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::Flusher;
use crate::permits::backlog::Backlog;

/// Joining messages saves nothing more once a write is this large.
const WRITE_AT_BYTES: usize = 16 * 1024;
/// A buffer that grew past this, for a snapshot, a stall or an overload, is freed once it is empty.
const KEPT_BYTES: usize = 128;

/// The first byte of a whole binary message.
const BINARY: u8 = 0x82;
/// The start of a close frame that holds only its code. The reason is in the `error` before it.
const CLOSE: [u8; 2] = [0x88, 2];

pub(crate) struct SendBuffer(Mutex<State>);

struct State {
    frames: Vec<u8>,
    /// Messages appended since the flusher's last flush.
    messages: usize,
    backlog: Backlog,
    output: Option<OwnedWriteHalf>,
    flusher: Option<Arc<Flusher>>,
    /// The socket would take no more.
    stalled: bool,
    closed: bool,
    refusal: Option<Refusal>,
    /// The connection's task, to be woken by a stall or a close.
    task: Waker,
}

impl SendBuffer {
    pub(crate) fn new(backlog: Backlog) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State {
            frames: Vec::new(),
            messages: 0,
            backlog,
            output: None,
            flusher: None,
            stalled: false,
            closed: false,
            refusal: None,
            task: Waker::noop().clone(),
        })))
    }

    pub(super) fn send(self: &Arc<Self>, message: &[u8]) -> Result<(), Backlogged> {
        let state = &mut *self.0.lock();
        if state.closed {
            return Ok(());
        }
        let waiting = state.frames.len() + message.len();
        state.backlog.grow_to(waiting, state.stalled)?;
        state.push_binary(message);
        match &state.flusher {
            _ if state.stalled => {}
            Some(flusher) if waiting < WRITE_AT_BYTES => {
                if state.messages == 0 {
                    flusher.schedule(self.clone());
                }
                state.messages += 1;
                if !flusher.is_holding() {
                    state.write();
                }
            }
            _ => state.write(),
        }
        Ok(())
    }

    /// Sends whole frames. A client that isn't reading can do without its pongs.
    pub(crate) fn send_control(&self, frames: &[u8]) {
        let state = &mut *self.0.lock();
        let waiting = state.frames.len() + frames.len();
        if !state.closed && state.backlog.grow_to(waiting, state.stalled).is_ok() {
            state.frames.extend_from_slice(frames);
            state.write();
        }
    }

    pub(crate) fn close(&self, refusal: Option<Refusal>) {
        self.close_with(refusal, close_code(refusal));
    }

    pub(super) fn close_with(&self, refusal: Option<Refusal>, code: CloseCode) {
        let mut state = self.0.lock();
        if !state.closed {
            if let Some(refusal) = refusal {
                state.push_binary(&refusal.encode());
            }
            let code = u16::from(code).to_be_bytes();
            state.frames.extend(CLOSE.iter().chain(&code));
            (state.closed, state.refusal) = (true, refusal);
            state.task.wake_by_ref();
        }
    }

    pub(crate) fn refusal(&self) -> Option<Refusal> {
        self.0.lock().refusal
    }

    pub(crate) fn attach(&self, output: OwnedWriteHalf, flusher: Option<Arc<Flusher>>) {
        let mut state = self.0.lock();
        (state.output, state.flusher) = (Some(output), flusher);
        state.write();
    }

    pub(crate) fn detach(&self) -> Option<OwnedWriteHalf> {
        self.0.lock().output.take()
    }

    /// Writes for the flusher. Returns how many messages were appended since the last flush.
    pub(super) fn flush(&self) -> usize {
        let mut state = self.0.lock();
        if !state.stalled {
            state.write();
        }
        std::mem::take(&mut state.messages)
    }

    /// Writes whatever a stall has left, and is ready once the buffer has been closed.
    pub(crate) fn poll_closed(&self, cx: &mut Context<'_>) -> Poll<()> {
        let mut state = self.0.lock();
        state.task.clone_from(cx.waker());
        let _ = state.poll_unstalled(cx);
        if state.closed {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }

    /// Writes everything that is left, and then shuts the socket's sending side.
    pub(crate) fn poll_finish(&self, cx: &mut Context<'_>) -> Poll<()> {
        let mut state = self.0.lock();
        state.write();
        ready!(state.poll_unstalled(cx));
        state.output = None;
        Poll::Ready(())
    }
}

impl State {
    fn push_binary(&mut self, message: &[u8]) {
        let frames = &mut self.frames;
        match message.len() {
            len @ ..126 => frames.extend_from_slice(&[BINARY, len as u8]),
            len @ ..=0xffff => {
                frames.extend([BINARY, 126].iter().chain(&(len as u16).to_be_bytes()))
            }
            len => frames.extend([BINARY, 127].iter().chain(&(len as u64).to_be_bytes())),
        }
        frames.extend_from_slice(message);
    }

    /// Writes as much as the socket takes without waiting.
    fn write(&mut self) {
        let Some(output) = self.output.as_ref().filter(|_| !self.frames.is_empty()) else {
            return;
        };
        match output.try_write(&self.frames) {
            Ok(written) => drop(self.frames.drain(..written)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            // The reading side ends too, once it has handed over what had already arrived.
            Err(_) => self.frames.clear(),
        }
        let was_stalled = std::mem::replace(&mut self.stalled, !self.frames.is_empty());
        self.backlog.record(self.frames.len(), self.stalled);
        if self.stalled && !was_stalled {
            self.task.wake_by_ref();
        } else if !self.stalled && self.frames.capacity() > KEPT_BYTES {
            self.frames = Vec::new();
        }
    }

    fn poll_unstalled(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        while self.stalled
            && let Some(output) = &self.output
            && ready!(output.as_ref().poll_write_ready(cx)).is_ok()
        {
            self.write();
        }
        Poll::Ready(())
    }
}

fn close_code(refusal: Option<Refusal>) -> CloseCode {
    match refusal {
        None | Some(Refusal::Replaced) => CloseCode::Normal,
        Some(Refusal::Restarting) => CloseCode::Away,
        Some(Refusal::BrokenFrame) => CloseCode::Protocol,
        Some(Refusal::NotBinary) => CloseCode::Unsupported,
        Some(Refusal::TooLarge) => CloseCode::Size,
        Some(Refusal::ServerFull | Refusal::Unavailable | Refusal::Moved) => CloseCode::Again,
        Some(_) => CloseCode::Policy,
    }
}
