//! Joins a member's WebSocket and data channel into one stream of messages.

use std::collections::VecDeque;
use std::sync::Arc;

use futures::future::OptionFuture;
use futures::{StreamExt, stream};
use hyper::body::Bytes;
use parlor_multipath::{Millis, Misnumbered, Multipath};
use parlor_rooms::Refusal;
use parlor_wire::{ToClient, ToRelay};
use tokio::time::{Instant, sleep_until};

use crate::rooms::connection::{Incoming, IncomingStream};
use crate::rooms::outlet::{MemberOutlet, MultipathOutlet, SendBuffer};
use crate::udp::{Channel, Event};

pub(super) struct MultipathConnection {
    outlet: Arc<MultipathOutlet>,
    /// None once it has ended.
    channel: Option<Channel>,
    /// One datagram's messages at most.
    ready: VecDeque<Bytes>,
}

impl MultipathConnection {
    /// Sends the offer. `hello` has been read, and nothing else has been sent.
    pub(super) fn new(send_buffer: Arc<SendBuffer>, channel: Channel) -> Box<Self> {
        let outlet = MultipathOutlet::new(send_buffer);
        // If even this doesn't fit, the room will find that its welcome doesn't either.
        let _ = outlet.send(&ToClient::UdpOffer(Box::new(channel.offer())).encode());
        // `hello` was message 0.
        let _ = outlet.update(|multipath, _| multipath.handle_socket(&[]));
        Box::new(Self {
            outlet,
            channel: Some(channel),
            ready: VecDeque::new(),
        })
    }

    pub(super) fn outlet(&self) -> MemberOutlet {
        MemberOutlet::Multipath(self.outlet.clone())
    }

    /// What the member sends by either path, in order. Polling it also sends the datagrams.
    pub(super) fn join(self: Box<Self>, socket: impl IncomingStream) -> impl IncomingStream {
        Box::pin(stream::unfold(
            (self, socket),
            async |(mut this, mut socket)| {
                let incoming = this.next(&mut socket).await.transpose()?;
                Some((incoming, (this, socket)))
            },
        ))
    }

    async fn next(
        &mut self,
        socket: &mut impl IncomingStream,
    ) -> Result<Option<Incoming>, Refusal> {
        loop {
            if let Some(message) = self.ready.pop_front() {
                self.look_for_answer(&message);
                return Ok(Some(Incoming::Message(message)));
            }
            let timer = OptionFuture::from(self.transmit()?.map(sleep_until));
            let event = OptionFuture::from(self.channel.as_mut().map(Channel::next));
            tokio::select! {
                incoming = socket.next() => match incoming.transpose()? {
                    Some(Incoming::Message(message)) => self.handle_socket(message)?,
                    other => return Ok(other),
                },
                Some(event) = event => self.handle_event(event)?,
                Some(()) = timer => {}
                () = self.outlet.changed.notified() => {}
            }
        }
    }

    /// Sends what is due, and returns when more will be.
    fn transmit(&mut self) -> Result<Option<Instant>, Refusal> {
        let Some(channel) = &mut self.channel else {
            return Ok(None);
        };
        let transmit = |multipath: &mut Multipath, now| {
            channel.count(multipath);
            multipath.poll_datagram(now).inspect(|it| channel.send(it));
            multipath.poll_timeout()
        };
        let timeout = self.outlet.update(transmit).map_err(|_| Refusal::TooSlow)?;
        Ok(timeout.map(|at| self.outlet.instant(at).into()))
    }

    fn handle_socket(&mut self, message: Bytes) -> Result<(), Refusal> {
        if self.update(|multipath, _| multipath.handle_socket(&message))? {
            self.ready.push_back(message);
        }
        Ok(())
    }

    fn handle_event(&mut self, event: Event) -> Result<(), Refusal> {
        if matches!(event, Event::Ended) {
            self.channel = None;
        }
        let messages = self.update(|multipath, now| {
            match event {
                Event::Datagram(bytes) => return multipath.handle_datagram(now, &bytes),
                Event::Opened => multipath.open_datagrams(),
                Event::Ended => multipath.close_datagrams(),
            }
            Ok(Vec::new())
        })?;
        self.ready.extend(messages.into_iter().map(Bytes::from));
        Ok(())
    }

    /// The room gets the answer too, so that it counts against the member's limits.
    fn look_for_answer(&mut self, message: &[u8]) {
        if let Some(channel) = self.channel.as_mut().filter(|it| !it.is_answered())
            && let Ok(ToRelay::UdpAnswer(credentials)) = ToRelay::decode(message)
            && !channel.accept(&credentials)
        {
            self.channel = None;
        }
    }

    fn update<T>(
        &self,
        act: impl FnOnce(&mut Multipath, Millis) -> Result<T, Misnumbered>,
    ) -> Result<T, Refusal> {
        let result = self.outlet.update(act).map_err(|_| Refusal::TooSlow)?;
        result.map_err(|Misnumbered| Refusal::Misnumbered)
    }
}
