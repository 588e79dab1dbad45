use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::Context;
use capgke_simulator::Simulator;
use tokio_util::task::AbortOnDropHandle;

use crate::{
    GoogleAccess, Kind, Objects, Service, authority::Authority, cluster_api, components::Components,
    management::Management, pod::Pod, port::Port, services::Launcher, supervisor::Supervisor,
};

/// What to run. Flags are written `--name=value`, and replace shipped or earlier ones of that name.
#[derive(Clone, Debug)]
pub struct Options {
    /// The `capgke` program.
    pub binary: PathBuf,
    pub watchers: usize,
    pub actuators: usize,
    pub watcher_flags: Vec<String>,
    pub actuator_flags: Vec<String>,
    /// For every service, in place of the sandbox's own of that name. An empty value unsets a variable.
    pub env: Vec<(&'static str, String)>,
}

impl Options {
    /// One of each service, as shipped.
    pub fn new(binary: impl Into<PathBuf>) -> Self {
        Self {
            binary: binary.into(),
            watchers: 1,
            actuators: 1,
            watcher_flags: Vec::new(),
            actuator_flags: Vec::new(),
            env: Vec::new(),
        }
    }
}

/// A running system. Its processes and files go when it is dropped, or when its process ends in any way.
/// The simulator and the stand-in for Cluster API run on the Tokio runtime that started it.
pub struct Sandbox {
    /// The first is the leader, until a test changes that.
    pub watchers: Vec<Service>,
    pub actuators: Vec<Service>,
    pub validator: Service,
    pub google: Simulator,
    _cluster_api: AbortOnDropHandle<()>,
    pub management: Management,
    launcher: Launcher,
    tenants: AtomicUsize,
}

impl Sandbox {
    /// Returns once every service is ready.
    pub async fn start(options: Options) -> anyhow::Result<Self> {
        let supervisor = Arc::new(Supervisor::start()?);
        let shipped = tokio::task::spawn_blocking(Components::shipped);
        let (management, google) = tokio::try_join!(Management::start(&supervisor), Simulator::start())?;
        let launcher = Launcher {
            binary: std::path::absolute(&options.binary)?,
            components: shipped.await??,
            authority: Authority::new("capgke-sandbox")?,
            metadata: Port::reserve()?,
            env: options.env.clone(),
            supervisor,
        };

        let validator = launcher.validator()?;
        let install =
            launcher.components.objects(&format!("https://{}", validator.address()), &launcher.authority.bundle());
        management.install(&[install, cluster_api::crds()?].concat()).await?;
        let cluster_api = tokio::spawn(cluster_api::run(Objects::new(management.client()?)));

        let mut sandbox = Self {
            watchers: Vec::new(),
            actuators: Vec::new(),
            validator,
            google,
            _cluster_api: AbortOnDropHandle::new(cluster_api),
            management,
            launcher,
            tenants: AtomicUsize::new(0),
        };
        for number in 1..=options.watchers {
            if number == 2 {
                sandbox.first_watcher_leads().await?;
            }
            sandbox.watchers.push(sandbox.launcher.watcher(number, &sandbox.management, &options.watcher_flags).await?);
        }
        for service in sandbox.services() {
            service.ready().await?;
        }
        for _ in 0..options.actuators {
            sandbox.add_actuator(&options.actuator_flags)?;
        }
        for actuator in &sandbox.actuators {
            actuator.ready().await?;
        }
        Ok(sandbox)
    }

    /// Starts one more actuator, without waiting for it to be ready.
    pub fn add_actuator(&mut self, flags: &[String]) -> anyhow::Result<&Service> {
        let roots = format!("actuator-{}/public-ca.crt", self.actuators.len() + 1);
        let roots = self.launcher.supervisor.write(&roots, self.google.public_ca_pem())?;
        let simulated = GoogleAccess {
            endpoint: Some(self.google.endpoint()),
            credentials: self.google.credentials("capgke"),
            env: vec![("SSL_CERT_FILE".to_owned(), roots), self.launcher.no_metadata_server()],
        };
        self.add_actuator_for(&simulated, flags)
    }

    /// As `add_actuator`, for a Google that need not be the simulator.
    pub fn add_actuator_for(&mut self, google: &GoogleAccess, flags: &[String]) -> anyhow::Result<&Service> {
        let actuator = self.launcher.actuator(self.actuators.len() + 1, &self.watchers, google, flags)?;
        Ok(self.actuators.push_mut(actuator))
    }

    pub fn services(&self) -> impl Iterator<Item = &Service> {
        [&self.validator].into_iter().chain(&self.watchers).chain(&self.actuators)
    }

    /// The end of each service's log.
    pub fn logs(&self) -> String {
        self.services().map(|service| service.log_end(|_| true)).collect()
    }

    /// A new administrator's client, which belongs to the calling runtime.
    pub fn client(&self) -> anyhow::Result<kube::Client> {
        self.management.client()
    }

    /// An administrator's kubeconfig.
    pub fn kubeconfig(&self) -> &Path {
        &self.management.kubeconfig
    }

    /// Holds the logs, certificates and data.
    pub fn folder(&self) -> &Path {
        self.launcher.supervisor.folder()
    }

    async fn first_watcher_leads(&self) -> anyhow::Result<()> {
        let (objects, namespace) =
            (Objects::new(self.client()?), Pod::of(&self.launcher.components, "watcher")?.namespace);
        let elected = async || objects.list(Kind::LEASE, &namespace, "").await.is_ok_and(|leases| !leases.is_empty());
        self.watchers.first().context("there is no watcher")?.until_ready(elected).await
    }

    pub(crate) fn next_tenant(&self) -> usize {
        self.tenants.fetch_add(1, Ordering::Relaxed) + 1
    }
}
