//! Looks for keys and tokens in everything that the services say.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::ensure;
use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTraceServiceRequest, ExportTraceServiceResponse,
    trace_service_server::{TraceService, TraceServiceServer},
};
use parking_lot::Mutex;
use serde_json::json;
use tonic::{
    Request, Response, Status,
    transport::{Server, server::TcpIncoming},
};

use crate::{figures::print, mirror::Inspector};

/// How a key, a Google token and a JWT begin, and a JWT within a kubeconfig's base64.
const SIGNS: [&str; 6] = ["PRIVATE KEY", "private_key", "ya29.", "eyJhbGci", "eyJ0eXAi", "ZXlKaGJHY2"];

/// For each source: how many bytes were searched, and the signs found.
#[derive(Default)]
pub struct Search(Mutex<BTreeMap<&'static str, (usize, Vec<&'static str>)>>);

impl Search {
    pub fn look(&self, source: &'static str, bytes: &[u8]) {
        let (text, mut sources) = (String::from_utf8_lossy(bytes), self.0.lock());
        let (searched, found) = sources.entry(source).or_default();
        *searched += bytes.len();
        found.extend(SIGNS.into_iter().filter(|sign| text.contains(sign)));
    }

    pub fn of_objects(self: &Arc<Self>, source: &'static str) -> Inspector {
        let search = self.clone();
        Arc::new(move |object| search.look(source, json!(object).to_string().as_bytes()))
    }

    /// Takes spans over OTLP until the runtime ends. Returns the variables that send them here.
    pub fn receive_traces(self: &Arc<Self>) -> anyhow::Result<Vec<(&'static str, String)>> {
        let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into())?;
        let env = vec![("OTEL_EXPORTER_OTLP_ENDPOINT", format!("http://{}", incoming.local_addr()?))];
        tokio::spawn(Server::builder().serve_with_incoming(TraceServiceServer::from_arc(self.clone()), incoming));
        Ok(env)
    }

    pub fn conclude(&self, sources: &[&'static str]) -> anyhow::Result<()> {
        for source in sources {
            let (searched, found) = self.0.lock().remove(source).unwrap_or_default();
            ensure!(searched > 0, "there were no {source} to search");
            ensure!(found.is_empty(), "the {source} hold {found:?}");
            print(&format!("{source} searched, with no key or token found"), searched as f64 / 1e6, "MB");
        }
        Ok(())
    }
}

#[tonic::async_trait]
impl TraceService for Search {
    async fn export(
        &self,
        request: Request<ExportTraceServiceRequest>,
    ) -> Result<Response<ExportTraceServiceResponse>, Status> {
        self.look("traces", format!("{:?}", request.get_ref()).as_bytes());
        Ok(Response::new(ExportTraceServiceResponse::default()))
    }
}

#[cfg(test)]
mod tests {
    use capgke_simulator::Simulator;

    use super::*;

    #[tokio::test]
    async fn the_simulators_keys_and_tokens_are_found_and_an_empty_search_is_no_pass() {
        let google = Simulator::start().await.unwrap();
        let verdict = |said: &str| {
            let search = Search::default();
            search.look("logs", said.as_bytes());
            search.conclude(&["logs"]).map_err(|error| error.to_string())
        };
        assert_eq!(verdict("leading"), Ok(()));
        assert_eq!(verdict("").unwrap_err(), "there were no logs to search");
        for secret in [google.credentials("a"), google.access_token("a@b")] {
            assert!(verdict(&secret).unwrap_err().starts_with("the logs hold"));
        }
    }
}
