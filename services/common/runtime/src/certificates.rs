use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use arc_swap::ArcSwap;
use rustls::{
    RootCertStore, ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::{WebPkiClientVerifier, danger::ClientCertVerifier},
};
use tokio::{io::BufReader, net::TcpStream};
use tokio_rustls::TlsAcceptor;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity};
use url::{Host, Url};

use crate::TlsListener;

// Polling, because the kubelet swaps a symbolic link that file watchers tend to miss.
const RELOAD_INTERVAL: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const READ_BYTES: usize = 16 << 10;
const KEEP_ALIVE: Duration = Duration::from_secs(5);

/// Who may connect to a listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clients {
    Anyone,
    /// Only holders of a client certificate from our CA with this common name.
    Named(&'static str),
}

/// The service's certificate, key and CA, kept current with their files.
#[derive(Clone)]
pub struct Certificates(Arc<ArcSwap<Loaded>>);

impl Certificates {
    /// Reads `tls.crt`, `tls.key` and `ca.crt`, and follows them for as long as a clone lives.
    pub async fn load(folder: &Path) -> anyhow::Result<Self> {
        let current = Arc::new(ArcSwap::from_pointee(Loaded::parse(Files::read(folder).await?)?));
        tokio::spawn(follow(folder.to_owned(), Arc::downgrade(&current)));
        Ok(Self(current))
    }

    pub async fn listen(&self, address: SocketAddr, clients: Clients) -> anyhow::Result<TlsListener> {
        TlsListener::bind(address, self.clone(), clients, |stream| stream).await
    }

    /// For requests of some size: rustls by itself makes a system call for each 4 KiB.
    pub async fn listen_buffered(
        &self,
        address: SocketAddr,
        clients: Clients,
    ) -> anyhow::Result<TlsListener<BufReader<TcpStream>>> {
        TlsListener::bind(address, self.clone(), clients, |stream| BufReader::with_capacity(READ_BYTES, stream)).await
    }

    /// Connects to `address` with mutual TLS, and checks that it is the host of `url`.
    /// The channel keeps the certificates of this moment, so dial again once it fails.
    pub async fn dial(&self, url: &Url, address: SocketAddr) -> anyhow::Result<Channel> {
        let host = match url.host() {
            Some(Host::Ipv6(ip)) => ip.to_string(),
            Some(host) => host.to_string(),
            None => bail!("{url} has no host"),
        };
        let tls = self.0.load().client.clone().domain_name(host).timeout(CONNECT_TIMEOUT);
        Endpoint::from_shared(format!("https://{address}"))?
            .origin(url.as_str().parse()?)
            .tls_config(tls)?
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(KEEP_ALIVE)
            .keep_alive_timeout(KEEP_ALIVE)
            .keep_alive_while_idle(true)
            .connect()
            .await
            .with_context(|| format!("cannot connect to {url} at {address}"))
    }

    /// When each file in use expires, in seconds since 1970.
    pub(crate) fn expiry(&self) -> Vec<(&'static str, i64)> {
        let files = &self.0.load().files;
        let files = [("tls.crt", &files.certificate), ("ca.crt", &files.authority)];
        files.into_iter().filter_map(|(name, pem)| Some((name, first_expiry(pem)?))).collect()
    }

    pub(crate) fn acceptor(&self, clients: Clients) -> TlsAcceptor {
        let loaded = self.0.load();
        match clients {
            Clients::Anyone => loaded.open.clone(),
            Clients::Named(_) => loaded.mutual.clone(),
        }
    }
}

#[derive(PartialEq)]
struct Files {
    certificate: Vec<u8>,
    key: Vec<u8>,
    authority: Vec<u8>,
}

impl Files {
    async fn read(folder: &Path) -> anyhow::Result<Self> {
        let folder = folder.to_owned();
        let read = move |name: &str| {
            let path = folder.join(name);
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        let all = move || Ok(Self { certificate: read("tls.crt")?, key: read("tls.key")?, authority: read("ca.crt")? });
        tokio::task::spawn_blocking(all).await?
    }
}

struct Loaded {
    files: Files,
    open: TlsAcceptor,
    mutual: TlsAcceptor,
    client: ClientTlsConfig,
}

impl Loaded {
    fn parse(files: Files) -> anyhow::Result<Self> {
        let chain = parse_certificates(&files.certificate).context("tls.crt")?;
        // The parser's error can quote the file, which here is a secret.
        let key = PrivateKeyDer::from_pem_slice(&files.key).ok().context("tls.key: holds no PEM private key")?;
        let mut roots = RootCertStore::empty();
        for authority in parse_certificates(&files.authority).context("ca.crt")? {
            roots.add(authority).context("ca.crt")?;
        }
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let from_authority = WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone()).build();
        let acceptor = |verifier: Arc<dyn ClientCertVerifier>| -> anyhow::Result<TlsAcceptor> {
            let mut config = ServerConfig::builder_with_provider(provider.clone())
                .with_safe_default_protocol_versions()?
                .with_client_cert_verifier(verifier)
                .with_single_cert(chain.clone(), key.clone_key())
                .context("tls.crt and tls.key are not a usable pair")?;
            config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
            Ok(Arc::new(config).into())
        };
        Ok(Self {
            open: acceptor(WebPkiClientVerifier::no_client_auth())?,
            mutual: acceptor(from_authority.context("ca.crt")?)?,
            client: ClientTlsConfig::new()
                .ca_certificate(Certificate::from_pem(&files.authority))
                .identity(Identity::from_pem(&files.certificate, &files.key)),
            files,
        })
    }
}

/// When the first of these certificates expires, in seconds since 1970.
pub fn first_expiry(pem: &[u8]) -> Option<i64> {
    let end =
        |der: &CertificateDer| Some(x509_parser::parse_x509_certificate(der).ok()?.1.validity().not_after.timestamp());
    parse_certificates(pem).ok()?.iter().filter_map(end).min()
}

fn parse_certificates(pem: &[u8]) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let certificates = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>()?;
    ensure!(!certificates.is_empty(), "holds no PEM certificate");
    Ok(certificates)
}

async fn follow(folder: PathBuf, current: Weak<ArcSwap<Loaded>>) {
    let mut last_fault = None;
    loop {
        tokio::time::sleep(RELOAD_INTERVAL).await;
        let Some(current) = current.upgrade() else { return };
        let fault = reload(&folder, &current).await.err().map(|error| format!("{error:#}"));
        if let Some(error) = fault.as_ref().filter(|_| fault != last_fault) {
            tracing::warn!(error, "keeping the old certificates");
        }
        last_fault = fault;
    }
}

async fn reload(folder: &Path, current: &ArcSwap<Loaded>) -> anyhow::Result<()> {
    let files = Files::read(folder).await?;
    if files != current.load().files {
        current.store(Arc::new(Loaded::parse(files)?));
        tracing::info!("reloaded the certificates");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_authority::{Authority, call, serve};

    #[tokio::test]
    async fn a_server_is_trusted_only_under_its_own_name_and_authority() {
        let authority = Authority::new();
        let address = serve(&authority.certificates("server").await, Clients::Anyone).await;
        let client = authority.certificates("client").await;
        call(&client, "server", address).await.unwrap();

        let wrong_name = call(&client, "other", address).await.unwrap_err();
        assert!(format!("{wrong_name:#}").contains("not valid for name \"other\""), "{wrong_name:#}");
        let stranger = call(&Authority::new().certificates("client").await, "server", address).await.unwrap_err();
        assert!(format!("{stranger:#}").contains("invalid peer certificate"), "{stranger:#}");
    }

    #[tokio::test]
    async fn new_files_are_served_without_a_restart() {
        let (old, new) = (Authority::new(), Authority::new());
        let folder = old.folder("server");
        let address = serve(&Certificates::load(folder.path()).await.unwrap(), Clients::Named("client")).await;
        let client = new.certificates("client").await;
        call(&client, "server", address).await.unwrap_err();

        new.issue("server", folder.path());
        let admitted = async {
            while call(&client, "server", address).await.is_err() {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), admitted).await.unwrap();
    }

    #[tokio::test]
    async fn a_bad_reload_names_the_file_and_keeps_the_old_certificates() {
        let authority = Authority::new();
        let other_key = std::fs::read(authority.folder("server").path().join("tls.key")).unwrap();
        for (file, content, reason) in [
            ("tls.crt", &b""[..], "tls.crt: holds no PEM certificate"),
            ("ca.crt", b"text", "ca.crt: holds no PEM certificate"),
            ("tls.key", b"text", "tls.key: holds no PEM private key"),
            ("tls.key", &other_key, "tls.crt and tls.key are not a usable pair"),
        ] {
            let folder = authority.folder("server");
            let certificates = Certificates::load(folder.path()).await.unwrap();
            std::fs::write(folder.path().join(file), content).unwrap();
            let error = reload(folder.path(), &certificates.0).await.unwrap_err();
            assert!(format!("{error:#}").starts_with(reason), "{error:#}");
            let address = serve(&certificates, Clients::Anyone).await;
            call(&authority.certificates("client").await, "server", address).await.unwrap();
        }
    }
}
