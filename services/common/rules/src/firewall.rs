//! The rules of a user's firewall rules.

use std::collections::HashSet;

use capgke_api::{
    names::non_empty,
    network::{Direction, FirewallRule, FirewallTraffic, IpProtocol},
};

use crate::{
    format::{DNS_LABEL, Format},
    labels::each_tag,
    ranges::{ADDRESS_OR_CIDR, address_or_cidr},
    report::{Report, quoted},
};

const PORTS: Format = Format {
    accepts: |text| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        matches!((first.parse::<u16>(), last.parse::<u16>()), (Ok(first), Ok(last)) if first <= last)
    },
    expected: "a port up to 65535, or a rising range such as 8000-8080",
};

pub(crate) fn check(rules: &[FirewallRule], report: &mut Report) {
    let mut names = HashSet::new();
    for (index, rule) in rules.iter().enumerate() {
        let path = format!("network.firewall.firewallRules[{index}]");
        report.text(format_args!("{path}.name"), rule.name.as_deref(), &DNS_LABEL);
        let name = non_empty(&rule.name).unwrap_or(if is_egress(rule) { "egress" } else { "ingress" });
        if !names.insert(name) {
            let message = format!("two rules would be named {}: give each a name of its own", quoted(name));
            report.refuse_unless_patched(format_args!("{path}.name"), message);
        }
        match (rule.allowed.is_empty(), rule.denied.is_empty()) {
            (true, true) => report.refuse_unless_patched(&path, "needs either allowed or denied".to_owned()),
            (false, false) => {
                report.refuse(format_args!("{path}.denied"), "cannot be set together with allowed: write two rules")
            }
            _ => {}
        }
        check_traffic(&format!("{path}.allowed"), &rule.allowed, report);
        check_traffic(&format!("{path}.denied"), &rule.denied, report);
        check_ends(&path, rule, report);
    }
}

fn is_egress(rule: &FirewallRule) -> bool {
    rule.direction == Some(Direction::Egress)
}

fn check_traffic(path: &str, traffic: &[FirewallTraffic], report: &mut Report) {
    for (index, FirewallTraffic { ip_protocol, ports, .. }) in traffic.iter().enumerate() {
        let path = format_args!("{path}[{index}].ports");
        if !ports.is_empty() && !matches!(ip_protocol, IpProtocol::Tcp | IpProtocol::Udp | IpProtocol::Sctp) {
            report.refuse(path, format!("{ip_protocol} has no ports: remove them"));
        }
        for (index, port) in ports.iter().enumerate() {
            report.required(format_args!("{path}[{index}]"), Some(port), &PORTS);
        }
    }
}

/// Where the traffic comes from and goes to.
fn check_ends(path: &str, rule: &FirewallRule, report: &mut Report) {
    for (field, ranges) in [("sourceRanges", &rule.source_ranges), ("destinationRanges", &rule.destination_ranges)] {
        for (index, range) in ranges.iter().enumerate() {
            report.required(format_args!("{path}.{field}[{index}]"), Some(range), &ADDRESS_OR_CIDR);
        }
    }
    let ranges = rule.source_ranges.iter().chain(&rule.destination_ranges).filter_map(|range| address_or_cidr(range));
    if ranges.map(|range| range.addr().is_ipv4()).collect::<HashSet<_>>().len() > 1 {
        report.refuse(path, "mixes IPv4 and IPv6 ranges: write one rule for each");
    }
    for (field, tags) in [("sourceTags", &rule.source_tags), ("targetTags", &rule.target_tags)] {
        each_tag(report, &format!("{path}.{field}"), tags.iter().map(String::as_str));
    }
    if is_egress(rule) && !rule.source_tags.is_empty() {
        report.refuse(format_args!("{path}.sourceTags"), "cannot be set on an Egress rule: use targetTags");
    }
    if !is_egress(rule) && !rule.allowed.is_empty() && rule.source_ranges.is_empty() && rule.source_tags.is_empty() {
        report.warn(path, "names no source, so it lets in traffic from anywhere");
    }
}
