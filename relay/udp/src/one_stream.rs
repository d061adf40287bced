//! Holds a peer to one SCTP stream. str0m would keep state for each of 65,535, and has no setting
//! for that, so this looks at what DTLS has decrypted and closes on any other stream.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use str0m::crypto::dtls::{
    DtlsCert, DtlsImplError, DtlsInstance, DtlsOutput, DtlsProvider, DtlsVersion, ProtocolVersion,
};
use str0m::crypto::{CryptoError, CryptoProvider, from_feature_flags};

/// str0m's own, with this check.
pub(crate) static CRYPTO: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| {
    Arc::new(CryptoProvider {
        dtls_provider: &Provider,
        ..from_feature_flags()
    })
});

const COMMON_HEADER_BYTES: usize = 12;

/// The kinds of chunk that name streams.
const DATA: u8 = 0;
const I_DATA: u8 = 64;
const RE_CONFIG: u8 = 130;
const FORWARD_TSN: u8 = 192;
const I_FORWARD_TSN: u8 = 194;

fn names_only_stream_zero(packet: &[u8]) -> bool {
    let mut chunks = packet.get(COMMON_HEADER_BYTES..).unwrap_or_default();
    while let [kind, _, high, low, ..] = *chunks {
        let length = usize::from(u16::from_be_bytes([high, low])).max(4);
        let is_zero = chunks.get(8..10) == Some(&[0, 0]);
        let is_allowed = match kind {
            DATA => is_zero,
            FORWARD_TSN => length <= 8 || length == 12 && is_zero,
            I_DATA | RE_CONFIG | I_FORWARD_TSN => false,
            _ => true,
        };
        if !is_allowed {
            return false;
        }
        chunks = chunks.get(length.next_multiple_of(4)..).unwrap_or_default();
    }
    true
}

#[derive(Debug)]
struct Provider;

impl DtlsProvider for Provider {
    fn generate_certificate(&self) -> Option<DtlsCert> {
        from_feature_flags().dtls_provider.generate_certificate()
    }

    fn new_dtls(
        &self,
        cert: &DtlsCert,
        now: Instant,
        version: DtlsVersion,
        mtu: Option<usize>,
    ) -> Result<Box<dyn DtlsInstance>, CryptoError> {
        let inner = from_feature_flags().dtls_provider;
        Ok(Box::new(Checked(inner.new_dtls(cert, now, version, mtu)?)))
    }
}

#[derive(Debug)]
struct Checked(Box<dyn DtlsInstance>);

impl DtlsInstance for Checked {
    fn poll_output<'a>(&mut self, buffer: &'a mut [u8]) -> DtlsOutput<'a> {
        match self.0.poll_output(buffer) {
            DtlsOutput::ApplicationData(packet) if !names_only_stream_zero(packet) => {
                DtlsOutput::CloseNotify
            }
            output => output,
        }
    }

    fn set_active(&mut self, active: bool) {
        self.0.set_active(active);
    }

    fn handle_packet(&mut self, packet: &[u8]) -> Result<(), DtlsImplError> {
        self.0.handle_packet(packet)
    }

    fn handle_timeout(&mut self, now: Instant) -> Result<(), DtlsImplError> {
        self.0.handle_timeout(now)
    }

    fn send_application_data(&mut self, data: &[u8]) -> Result<usize, DtlsImplError> {
        self.0.send_application_data(data)
    }

    fn is_active(&self) -> bool {
        self.0.is_active()
    }

    fn protocol_version(&self) -> Option<ProtocolVersion> {
        self.0.protocol_version()
    }

    fn is_closing(&self) -> bool {
        self.0.is_closing()
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }

    fn close(&mut self) -> Result<(), DtlsImplError> {
        self.0.close()
    }
}
