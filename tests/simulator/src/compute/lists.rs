//! Lists: filters, pages and scopes.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::{Reference, instances, resources, url};
use crate::{
    json::Json,
    places,
    refusal::{Answer, Refusal, require},
    server::Request,
    world::ProjectState,
};

pub fn list(project: &ProjectState, request: &Request, kind: &str) -> Answer {
    let path = &request.route.path;
    let aggregated = path.starts_with("aggregated/");
    let stored = project.compute.iter().filter(|(path, _)| path.rsplit('/').nth(1) == Some(kind));
    let all =
        stored.map(|(_, resource)| resources::render(project, resource)).chain(instances::of_clusters(project, kind));
    let all = all.chain(if kind == "zones" { zones(&request.route.project) } else { Vec::new() });
    let place = |resource: &Value| Reference::parse("", "", resource.text("selfLink"));
    let filter = Filter::parse(request.parameter("filter"))?;
    let wanted = all.filter(|it| (aggregated || place(it).collection() == path) && filter.admits(it));

    let (mut reply, items) = page(project, request, wanted.collect())?;
    if aggregated {
        let warning = json!({"code": "NO_RESULTS_ON_PAGE", "message": "There are no results for scope 'regions/us-west4' on this page."});
        reply.set("items.regions/us-west4.warning", warning);
    }
    for item in items {
        let scope = place(&item).scope().to_owned();
        reply.push(&if aggregated { format!("items.{scope}.{kind}") } else { "items".to_owned() }, item);
    }
    Ok(reply)
}

fn zones(project: &str) -> Vec<Value> {
    let describe = |name: String| {
        let region = url(project, &format!("regions/{}", places::region_of(&name)));
        let link = url(project, &format!("zones/{name}"));
        json!({"kind": "compute#zone", "name": name, "status": "UP", "region": region, "selfLink": link})
    };
    places::regions().flat_map(places::zones).map(describe).collect()
}

pub fn managed_instances(project: &ProjectState, request: &Request, target: &Reference) -> Answer {
    let (model, pool, group) = instances::group(project, &target.path).ok_or_else(|| target.missing())?;
    let (mut reply, items) = page(project, request, instances::managed(model, pool, group))?;
    reply.set("managedInstances", (!items.is_empty()).then_some(items));
    Ok(reply)
}

/// The start of a reply, and the items that go in it.
fn page(project: &ProjectState, request: &Request, all: Vec<Value>) -> Answer<(Value, Vec<Value>)> {
    let number = |name| match request.parameter(name) {
        "" => Ok(0),
        text => {
            text.parse::<usize>().map_err(|_| Refusal::invalid(format!("Invalid value for field '{name}': '{text}'.")))
        }
    };
    let (start, most) = (number("pageToken")?, number("maxResults")?);
    require!(most <= 500, "Invalid value for field 'maxResults': '{most}'. Must be less than or equal to 500");
    let size = if most == 0 { project.page_size } else { most.min(project.page_size) };
    let end = start.saturating_add(size);
    let mut reply = json!({});
    reply.set("nextPageToken", (end < all.len()).then(|| end.to_string()));
    Ok((reply, all.into_iter().skip(start).take(size).collect()))
}

/// Comparisons that must all hold: the field, the pattern, and whether it must match or must not.
struct Filter(Vec<(String, Regex, bool)>);

static COMPARISON: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r#"([\w.-]+)\s*( eq | ne |!=|=|:)\s*(?:"([^"]*)"|'([^']*)'|([^\s()]+))"#));

impl Filter {
    fn parse(text: &str) -> Answer<Self> {
        let invalid =
            || Refusal::invalid(format!("Invalid value for field 'filter': '{text}'. Invalid list filter expression."));
        let comparison = COMPARISON.as_ref().map_err(|_| invalid())?;
        if !comparison.replace_all(text, "").replace("AND", "").chars().all(|rest| "() ".contains(rest)) {
            return Err(invalid());
        }
        let comparisons = comparison.captures_iter(text).map(|found| {
            let (_, [field, operator, operand]) = found.extract();
            let pattern = match operator {
                " eq " | " ne " => operand.to_owned(),
                _ => regex::escape(operand).replace(r"\*", ".*"),
            };
            let pattern = Regex::new(&format!("^(?:{pattern})$")).map_err(|_| invalid())?;
            Ok((field.to_owned(), pattern, !matches!(operator, " ne " | "!=")))
        });
        comparisons.collect::<Answer<_>>().map(Self)
    }

    fn admits(&self, resource: &Value) -> bool {
        self.0.iter().all(|(field, pattern, wanted)| {
            *wanted
                == match resource.at(field) {
                    Value::Null => false,
                    Value::String(text) => pattern.is_match(text),
                    other => pattern.is_match(&other.to_string()),
                }
        })
    }
}
