//! Starts capgke's services as their Deployments say, moved onto loopback.

use std::{
    net::SocketAddr,
    ops::Deref,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    authority::Authority,
    components::Components,
    management::Management,
    pod::{Mounted, Pod, Probes},
    port::Port,
    process::{Launch, Process, overridden},
    supervisor::Supervisor,
};

/// How an actuator reaches Google.
pub struct GoogleAccess {
    /// With none, it calls Google itself.
    pub endpoint: Option<String>,
    /// What the Secret of the provider's credentials holds. If that is nothing, they are sought through `env`.
    pub credentials: String,
    pub env: Vec<(String, String)>,
}

/// One running replica of a service.
pub struct Service {
    process: Process,
    ports: Ports,
    probes: Probes,
    tls_dir: PathBuf,
    http: reqwest::Client,
}

impl Deref for Service {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

impl Service {
    /// Where a watcher takes actuators, or the validator admission reviews.
    pub fn address(&self) -> SocketAddr {
        self.ports.listen.address
    }

    /// Where a watcher or the validator serves its gRPC API.
    pub fn api_address(&self) -> SocketAddr {
        self.ports.api.address
    }

    pub fn tls_dir(&self) -> &Path {
        &self.tls_dir
    }

    pub async fn is_ready(&self) -> bool {
        self.get(&self.probes.ready).await.is_ok()
    }

    pub async fn is_live(&self) -> bool {
        self.get(&self.probes.live).await.is_ok()
    }

    pub async fn ready(&self) -> anyhow::Result<()> {
        self.until_ready(async || self.is_ready().await).await
    }

    pub async fn metrics(&self) -> anyhow::Result<String> {
        Ok(self.get("/metrics").await?)
    }

    async fn get(&self, path: &str) -> reqwest::Result<String> {
        self.http.get(self.ports.health.url("http") + path).send().await?.error_for_status()?.text().await
    }
}

struct Ports {
    health: Port,
    listen: Port,
    api: Port,
}

impl Ports {
    fn reserve() -> std::io::Result<Self> {
        Ok(Self { health: Port::reserve()?, listen: Port::reserve()?, api: Port::reserve()? })
    }

    fn server_flags(&self) -> Vec<String> {
        vec![format!("--listen={}", self.listen.address), format!("--api-listen={}", self.api.address)]
    }
}

pub(crate) struct Launcher {
    pub binary: PathBuf,
    pub components: Components,
    pub authority: Authority,
    pub metadata: Port,
    pub env: Vec<(&'static str, String)>,
    pub supervisor: Arc<Supervisor>,
}

impl Launcher {
    pub fn validator(&self) -> anyhow::Result<Service> {
        let (pod, ports) = (Pod::of(&self.components, "validator")?, Ports::reserve()?);
        let flags = ports.server_flags();
        self.start("validator".to_owned(), pod, ports, &flags, &[self.no_metadata_server()], "")
    }

    pub async fn watcher(&self, number: usize, management: &Management, flags: &[String]) -> anyhow::Result<Service> {
        let (name, pod, ports) =
            (format!("watcher-{number}"), Pod::of(&self.components, "watcher")?, Ports::reserve()?);
        let kubeconfig = management.kubeconfig_of(&pod.namespace, &pod.service_account).await?;
        let kubeconfig = self.supervisor.write(&format!("{name}/kubeconfig"), kubeconfig)?;
        let flags = overridden(ports.server_flags(), flags);
        self.start(name, pod, ports, &flags, &[("KUBECONFIG".to_owned(), kubeconfig), self.no_metadata_server()], "")
    }

    pub fn actuator(
        &self,
        number: usize,
        watchers: &[Service],
        google: &GoogleAccess,
        flags: &[String],
    ) -> anyhow::Result<Service> {
        let mut own: Vec<_> =
            watchers.iter().map(|watcher| format!("--watcher=https://{}", watcher.address())).collect();
        own.extend(google.endpoint.iter().map(|endpoint| format!("--google-endpoint={endpoint}")));
        let (pod, flags) = (Pod::of(&self.components, "actuator")?, overridden(own, flags));
        self.start(format!("actuator-{number}"), pod, Ports::reserve()?, &flags, &google.env, &google.credentials)
    }

    /// Nothing listens there, so a search for Google's metadata server ends on this machine.
    pub fn no_metadata_server(&self) -> (String, String) {
        ("GCE_METADATA_HOST".to_owned(), self.metadata.address.to_string())
    }

    fn start(
        &self,
        name: String,
        pod: Pod,
        ports: Ports,
        flags: &[String],
        surroundings: &[(String, String)],
        credentials: &str,
    ) -> anyhow::Result<Service> {
        let Mounted { args, mut env, tls_dir } = pod.mount(&self.supervisor, &name, &self.authority, credentials)?;
        let common = [
            format!("--tls-dir={}", tls_dir.display()),
            format!("--health-addr={}", ports.health.address),
            "--log-format=text".to_owned(),
        ];
        let args = overridden(overridden(args, &common), flags);
        env.extend_from_slice(surroundings);
        env.retain(|(name, _)| self.env.iter().all(|(other, _)| other != name));
        let set = self.env.iter().filter(|(_, value)| !value.is_empty());
        env.extend(set.map(|(name, value)| ((*name).to_owned(), value.clone())));
        let process = Launch { name, program: self.binary.clone(), args, env }.start(&self.supervisor)?;
        // No pool, because tests call from many runtimes and a connection dies with its own.
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).pool_max_idle_per_host(0);
        let http = http.timeout(std::time::Duration::from_secs(5)).build()?;
        Ok(Service { process, ports, probes: pod.probes, tls_dir, http })
    }
}
