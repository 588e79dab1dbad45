use std::{
    net::Ipv4Addr,
    sync::Arc,
    time::{Duration, Instant},
};

use rcgen::KeyPair;
use rustix::process::{Resource, getrlimit, setrlimit};
use tokio::net::TcpListener;
use tokio_util::sync::DropGuard;

use crate::{Call, Cluster, Fault, Project, Proxy, calls, connections, identity, pki::Authority, world::Shared};

/// A running Google. It stops when the last handle to it, or to one of its projects or clusters, is dropped.
#[derive(Clone)]
pub struct Simulator {
    pub(super) shared: Arc<Shared>,
    port: u16,
    key: &'static KeyPair,
    _running: Arc<DropGuard>,
}

impl Simulator {
    pub async fn start() -> anyhow::Result<Self> {
        // Each cluster listens on two ports. If the limit cannot be raised, creating one too many fails and says so.
        let mut files = getrlimit(Resource::Nofile);
        files.current = files.maximum;
        setrlimit(Resource::Nofile, files).ok();

        let key = tokio::task::spawn_blocking(identity::signing_key).await??;
        let shared = Shared::new(Authority::for_host("localhost")?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (port, state) = (listener.local_addr()?.port(), shared.clone());
        tokio::spawn(connections::accept(listener, shared.stopped.clone(), move |stream| {
            connections::converse(state.clone(), stream, None)
        }));
        Ok(Self { port, key, _running: Arc::new(shared.stopped.clone().drop_guard()), shared })
    }

    /// The base URL of every Google API.
    pub fn endpoint(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Starts a way in for programs that call Google by its real names.
    pub async fn proxy(&self) -> anyhow::Result<Proxy> {
        Proxy::start(self.shared.clone()).await
    }

    /// A service account key file. `account` is an email, or a name to put before `@simulated.iam.gserviceaccount.com`.
    /// Every account may do everything, unless a fault says otherwise.
    pub fn credentials(&self, account: &str) -> String {
        identity::key_file(self.key, account).to_string()
    }

    /// An hour's access token, as a metadata server or a token exchange would hand out.
    pub fn access_token(&self, email: &str) -> String {
        identity::grant(&mut self.shared.world(), email, identity::expiry_after(Duration::from_secs(3600)))
    }

    /// The authority that stands in for the public ones at clusters' DNS endpoints.
    pub fn public_ca_pem(&self) -> String {
        self.shared.public_authority.ca_pem.clone()
    }

    /// Adds the project, with its `default` network, unless it exists.
    pub fn add_project(&self, id: &str) -> Project {
        self.shared.world().add_project(id);
        self.project(id)
    }

    /// Names a project. Changing one of its settings adds it.
    pub fn project(&self, id: &str) -> Project {
        Project { simulator: self.clone(), id: self.shared.world().project_id(id) }
    }

    pub fn cluster(&self, project: &str, location: &str, name: &str) -> Cluster {
        self.project(project).cluster(location, name)
    }

    /// The longest life of new tokens, wherever no project's own setting applies.
    pub fn set_token_life(&self, life: Duration) {
        self.shared.world().default_token_life = Some(life);
    }

    pub fn calls(&self) -> Vec<Call> {
        self.shared.log.lock().matching(|_| true)
    }

    /// Refused ones included.
    pub fn writes(&self) -> Vec<Call> {
        self.shared.log.lock().matching(|call| call.is_write)
    }

    /// Costs only as much as the calls since then.
    pub fn calls_since(&self, since: Instant, wanted: impl Fn(&Call) -> bool) -> Vec<Call> {
        self.shared.log.lock().since(since).filter(|call| wanted(call)).cloned().collect()
    }

    /// Applies `fault` to the next `count` calls of `method`, in any project.
    pub fn fault(&self, method: &str, count: usize, fault: Fault) {
        self.shared.scripts.lock().push(calls::counted(None, method, count, fault));
    }

    /// Asks `decide` about each authenticated call that no earlier fault took. It may use the handles, except to add
    /// or clear faults.
    pub fn fault_when(&self, decide: impl FnMut(&Call) -> Option<Fault> + Send + 'static) {
        self.shared.scripts.lock().push(Box::new(decide));
    }

    pub fn clear_faults(&self) {
        self.shared.scripts.lock().clear();
    }
}
