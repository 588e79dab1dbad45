use std::{
    io,
    net::SocketAddr,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use anyhow::{Context as _, ensure};
use axum::serve::Listener;
use futures::Stream;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::mpsc,
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tokio_util::task::AbortOnDropHandle;

use crate::{Certificates, Clients};

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
const BACKLOG: usize = 64;

type Accepted<Io> = (TlsStream<Io>, SocketAddr);

/// What TLS runs over.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<Io: AsyncRead + AsyncWrite + Unpin + Send + 'static> Transport for Io {}

/// Connections that have finished their handshake: an axum `Listener`, and a stream for tonic.
/// Dropping it closes the port.
pub struct TlsListener<Io = TcpStream> {
    address: SocketAddr,
    accepted: mpsc::Receiver<Accepted<Io>>,
    _accepting: AbortOnDropHandle<()>,
}

impl<Io: Transport> TlsListener<Io> {
    pub(crate) async fn bind(
        address: SocketAddr,
        certificates: Certificates,
        clients: Clients,
        wrap: fn(TcpStream) -> Io,
    ) -> anyhow::Result<Self> {
        let mut tcp = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
        let address = tcp.local_addr()?;
        let (sender, accepted) = mpsc::channel(BACKLOG);
        let accepting = tokio::spawn(async move {
            loop {
                // axum's accept waits out errors such as running out of file descriptors.
                let (stream, peer) = Listener::accept(&mut tcp).await;
                let handshake = handshake(stream, wrap, certificates.acceptor(clients), clients);
                tokio::spawn(admit(handshake, peer, sender.clone()));
            }
        });
        Ok(Self { address, accepted, _accepting: AbortOnDropHandle::new(accepting) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

async fn admit<Io>(
    handshake: impl Future<Output = anyhow::Result<TlsStream<Io>>>,
    peer: SocketAddr,
    to: mpsc::Sender<Accepted<Io>>,
) {
    match handshake.await {
        Ok(stream) => drop(to.send((stream, peer)).await),
        Err(error) if hung_up(&error) => tracing::debug!(%peer, "a client left before the TLS handshake"),
        Err(error) => tracing::warn!(%peer, error = format!("{error:#}"), "refused a connection"),
    }
}

/// TCP probes do this all day.
fn hung_up(error: &anyhow::Error) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    matches!(kind, Some(io::ErrorKind::UnexpectedEof | io::ErrorKind::ConnectionReset))
}

async fn handshake<Io: Transport>(
    stream: TcpStream,
    wrap: fn(TcpStream) -> Io,
    tls: TlsAcceptor,
    clients: Clients,
) -> anyhow::Result<TlsStream<Io>> {
    stream.set_nodelay(true)?;
    let stream = tokio::time::timeout(HANDSHAKE_TIMEOUT, tls.accept(wrap(stream))).await.context("TLS handshake")??;
    if let Clients::Named(expected) = clients {
        let leaf = stream.get_ref().1.peer_certificates().and_then(<[_]>::first).context("no client certificate")?;
        let (_, leaf) = x509_parser::parse_x509_certificate(leaf)?;
        let names: Vec<_> = leaf.subject().iter_common_name().map(|name| name.as_str().unwrap_or_default()).collect();
        ensure!(names == [expected], "the client certificate's common name is {names:?}, not {expected:?}");
    }
    Ok(stream)
}

impl<Io: Transport> Listener for TlsListener<Io> {
    type Io = TlsStream<Io>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> Accepted<Io> {
        match self.accepted.recv().await {
            Some(accepted) => accepted,
            None => std::future::pending().await,
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

impl Stream for TlsListener {
    type Item = io::Result<TlsStream<TcpStream>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.accepted.poll_recv(context).map(|accepted| accepted.map(|(stream, _)| Ok(stream)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_authority::{Authority, call, serve};

    #[tokio::test]
    async fn only_the_named_client_of_our_authority_is_admitted() {
        let authority = Authority::new();
        let address = serve(&authority.certificates("server").await, Clients::Named("actuator")).await;
        call(&authority.certificates("actuator").await, "server", address).await.unwrap();
        call(&authority.certificates("validator").await, "server", address).await.unwrap_err();

        let forged = Authority::new().folder("actuator");
        std::fs::write(forged.path().join("ca.crt"), authority.pem()).unwrap();
        call(&Certificates::load(forged.path()).await.unwrap(), "server", address).await.unwrap_err();
    }

    #[tokio::test]
    async fn a_stalled_handshake_blocks_nobody() {
        let authority = Authority::new();
        let address = serve(&authority.certificates("server").await, Clients::Anyone).await;
        let _stalled = TcpStream::connect(address).await.unwrap();
        call(&authority.certificates("client").await, "server", address).await.unwrap();
    }

    #[tokio::test]
    async fn http_1_without_a_certificate_is_served_only_by_an_open_listener() {
        let authority = Authority::new();
        let certificates = authority.certificates("server").await;
        for (clients, answer) in [(Clients::Anyone, Some("hello")), (Clients::Named("actuator"), None)] {
            let listener = certificates.listen_buffered(([127, 0, 0, 1], 0).into(), clients).await.unwrap();
            let address = listener.address();
            tokio::spawn(axum::serve(listener, axum::Router::new().fallback("hello")).into_future());
            let client = reqwest::Client::builder()
                .tls_certs_only([reqwest::Certificate::from_pem(authority.pem().as_bytes()).unwrap()])
                .resolve("server", address)
                .http1_only()
                .no_proxy();
            let reply =
                async { client.build()?.get(format!("https://server:{}", address.port())).send().await?.text().await };
            assert_eq!(reply.await.ok().as_deref(), answer);
        }
    }
}
