//! Reads a client's frames with tungstenite. Whatever tungstenite writes back, such as a pong,
//! goes through the send buffer, so it can never land in the middle of another frame.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures::{Stream, StreamExt};
use parlor_rooms::Refusal;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedReadHalf;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::rooms::connection::{Incoming, READ_BUFFER_BYTES};
use crate::rooms::outlet::{Flusher, SendBuffer};

/// Framing on top of the largest message, even if it comes in small fragments.
const FRAMING_BYTES: usize = 16 * 1024;
/// A client may finish sending something far too large before it reads why that was refused.
const MAX_DISCARDED_BYTES: u64 = 32 * 1024 * 1024;

/// Ends when the client closes or the connection breaks.
pub(super) struct Reader {
    frames: WebSocketStream<Io>,
    max_read_limit: usize,
}

impl Reader {
    /// `early` is whatever arrived along with the upgrade request.
    pub(super) async fn new(
        early: Vec<u8>,
        send_buffer: Arc<SendBuffer>,
        max_message: usize,
    ) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(0)
            .max_message_size(Some(max_message))
            .max_frame_size(Some(max_message));
        let max_read_limit = max_message + FRAMING_BYTES;
        let io = Io {
            input: None,
            read_limit: max_read_limit,
            send_buffer,
        };
        let frames = WebSocketStream::from_partially_read(io, early, Role::Server, Some(config));
        Self {
            frames: frames.await,
            max_read_limit,
        }
    }

    /// Without a flusher, everything is written as soon as it is sent.
    pub(super) fn attach(&mut self, stream: TcpStream, flusher: Option<Arc<Flusher>>) {
        let (input, output) = stream.into_split();
        let io = self.frames.get_mut();
        io.input = Some(input);
        io.send_buffer.attach(output, flusher);
    }

    /// Takes the stream off this thread's runtime. Until it is attached again, messages queue.
    pub(super) fn detach(&mut self) -> Option<std::net::TcpStream> {
        self.reset_read_limit();
        let io = self.frames.get_mut();
        let stream = io.input.take()?.reunite(io.send_buffer.detach()?);
        stream.ok()?.into_std().ok()
    }

    /// Call it for each message that a rate limit has counted. That leaves no way to send bytes
    /// without end, whether in empty fragments or ahead of `hello`.
    pub(super) fn reset_read_limit(&mut self) {
        self.frames.get_mut().read_limit = self.max_read_limit;
    }

    pub(super) async fn discard_input(&mut self) -> io::Result<u64> {
        let Some(input) = &mut self.frames.get_mut().input else {
            return Ok(0);
        };
        tokio::io::copy(&mut input.take(MAX_DISCARDED_BYTES), &mut tokio::io::sink()).await
    }
}

impl Stream for Reader {
    type Item = Result<Incoming, Refusal>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        Poll::Ready(match ready!(self.frames.poll_next_unpin(cx)) {
            Some(Ok(Message::Binary(bytes))) => Some(Ok(Incoming::Message(bytes))),
            Some(Ok(Message::Ping(bytes) | Message::Pong(bytes))) => {
                Some(Ok(Incoming::Control(bytes.len())))
            }
            Some(Ok(Message::Text(_)) | Err(Error::Utf8(_))) => Some(Err(Refusal::NotBinary)),
            Some(Err(Error::Capacity(_))) => Some(Err(Refusal::TooLarge)),
            Some(Err(Error::Io(error))) if error.kind() == io::ErrorKind::QuotaExceeded => {
                Some(Err(Refusal::TooLarge))
            }
            Some(Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))) => None,
            Some(Err(Error::Protocol(_))) => Some(Err(Refusal::BrokenFrame)),
            Some(Ok(Message::Close(_) | Message::Frame(_)) | Err(_)) | None => None,
        })
    }
}

struct Io {
    input: Option<OwnedReadHalf>,
    read_limit: usize,
    send_buffer: Arc<SendBuffer>,
}

impl AsyncRead for Io {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        let input = self.input.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        ready!(Pin::new(input).poll_read(cx, buffer))?;
        let left = self.read_limit.checked_sub(buffer.filled().len() - before);
        self.read_limit = left.ok_or(io::ErrorKind::QuotaExceeded)?;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Io {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        frames: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.send_buffer.send_control(frames);
        Poll::Ready(Ok(frames.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
