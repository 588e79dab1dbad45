//! The paths of the calls that capgke makes to Compute. Tenants can write the names in records, so each path is formed
//! anew from a name's parts, and only for the kinds of resource that capgke looks after.

use capgke_plan::{name, step::Method};
use http::Method as Verb;

use crate::google::{Failure, Kind, reads::check_name};

fn unknown(name: &str) -> Failure {
    Failure::new(Kind::Refused, format!("capgke has no such call for {name}"))
}

/// Where a resource's collection and its operations are.
fn scope(resource: &str) -> Result<String, Failure> {
    let (project, place) = (name::project(resource), name::location(resource));
    Ok(match name::collection(resource) {
        "regions" => format!("projects/{project}"),
        "networks" | "firewalls" | "routes" => format!("projects/{project}/global"),
        "subnetworks" | "routers" => format!("projects/{project}/regions/{place}"),
        "networkEndpointGroups" => format!("projects/{project}/zones/{place}"),
        _ => return Err(unknown(resource)),
    })
}

pub fn read(resource: &str) -> Result<String, Failure> {
    Ok(format!("{}/{}", scope(resource)?, name::brief(resource)))
}

pub fn group(name: &str) -> String {
    let (project, zone) = (name::project(name), name::location(name));
    format!("projects/{project}/zones/{zone}/instanceGroupManagers/{}", name::short(name))
}

pub fn operation(target: &str, id: &str) -> Result<String, Failure> {
    let path = format!("{}/operations/{id}", scope(target)?);
    check_name(&path).map(|()| path)
}

pub fn write(resource: &str, method: Method) -> Result<(Verb, String), Failure> {
    let (collection, path) = (name::collection(resource), read(resource)?);
    Ok(match (collection, method) {
        ("networks" | "subnetworks" | "routers" | "firewalls", Method::Insert) => {
            (Verb::POST, format!("{}/{collection}", scope(resource)?))
        }
        ("routers" | "firewalls", Method::Replace) => (Verb::PUT, path),
        ("subnetworks", Method::Patch) => (Verb::PATCH, path),
        ("subnetworks", Method::ExpandIpCidrRange) => (Verb::POST, format!("{path}/expandIpCidrRange")),
        ("subnetworks", Method::SetPrivateIpGoogleAccess) => (Verb::POST, format!("{path}/setPrivateIpGoogleAccess")),
        (_, Method::Delete) if collection != "regions" => (Verb::DELETE, path),
        _ => return Err(unknown(resource)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_cannot_turn_a_delete_on_another_kind_of_resource() {
        for resource in ["projects/p/zones/z/instances/db", "projects/p/regions/r", "projects/p"] {
            let refusal = write(resource, Method::Delete).unwrap_err();
            assert_eq!(refusal.words, format!("capgke has no such call for {resource}"));
        }
        let (_, path) = write("projects/p/zones/z/instances/db/networks/n", Method::Delete).unwrap();
        assert_eq!(path, "projects/p/global/networks/n");
    }

    #[test]
    fn an_operation_is_in_the_scope_of_its_target_and_its_id_stays_in_the_path() {
        let subnet = "projects/p/regions/r/subnetworks/s";
        assert_eq!(operation(subnet, "op-1").unwrap(), "projects/p/regions/r/operations/op-1");
        assert_eq!(operation("projects/p/global/routes/r", "op-1").unwrap(), "projects/p/global/operations/op-1");
        assert_eq!(operation(subnet, "op?x=1").unwrap_err().kind, Kind::Refused);
    }
}
