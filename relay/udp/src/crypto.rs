//! str0m's cryptography, with an [`SctpFilter`] on what the relay's end decrypts.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use str0m::crypto::dtls::{
    DtlsCert, DtlsImplError, DtlsInstance, DtlsOutput, DtlsProvider, DtlsVersion, ProtocolVersion,
};
use str0m::crypto::{CryptoError, CryptoProvider, from_feature_flags};

use crate::sctp_filter::SctpFilter;

pub(crate) static CRYPTO: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| {
    Arc::new(CryptoProvider {
        dtls_provider: &Provider,
        ..from_feature_flags()
    })
});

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
        Ok(Box::new(Filtered {
            dtls: inner.new_dtls(cert, now, version, mtu)?,
            filter: SctpFilter::default(),
        }))
    }
}

#[derive(Debug)]
struct Filtered {
    dtls: Box<dyn DtlsInstance>,
    filter: SctpFilter,
}

impl DtlsInstance for Filtered {
    fn poll_output<'a>(&mut self, buffer: &'a mut [u8]) -> DtlsOutput<'a> {
        match self.dtls.poll_output(buffer) {
            DtlsOutput::ApplicationData(packet)
                if !self.is_active() && !self.filter.allows(packet) =>
            {
                // SCTP ignores this, so the packet is lost.
                DtlsOutput::ApplicationData(&[])
            }
            output => output,
        }
    }

    fn set_active(&mut self, active: bool) {
        self.dtls.set_active(active);
    }

    fn handle_packet(&mut self, packet: &[u8]) -> Result<(), DtlsImplError> {
        self.filter.start_packet();
        self.dtls.handle_packet(packet)
    }

    fn handle_timeout(&mut self, now: Instant) -> Result<(), DtlsImplError> {
        self.dtls.handle_timeout(now)
    }

    fn send_application_data(&mut self, data: &[u8]) -> Result<usize, DtlsImplError> {
        #[cfg(feature = "probe")]
        if self.is_active()
            && let Some(forged) = crate::probe::forge(data)
        {
            return self.dtls.send_application_data(&forged).map(|_| data.len());
        }
        self.filter.handle_sent(data);
        self.dtls.send_application_data(data)
    }

    fn is_active(&self) -> bool {
        self.dtls.is_active()
    }

    fn protocol_version(&self) -> Option<ProtocolVersion> {
        self.dtls.protocol_version()
    }

    fn is_closing(&self) -> bool {
        self.dtls.is_closing()
    }

    fn is_closed(&self) -> bool {
        self.dtls.is_closed()
    }

    fn close(&mut self) -> Result<(), DtlsImplError> {
        self.dtls.close()
    }
}
