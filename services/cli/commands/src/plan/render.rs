//! A plan for people: on a terminal, or in a pull request.

use capgke_api::status::Disruption;
use capgke_plan::name;
use console::Style;
use itertools::Itertools;

use super::report::{Action, ClusterPlan, Remark, Report, State, Step, Totals};
use crate::terminal::{count, one_line};

/// The signs are those that a `diff` block colours.
struct Line {
    sign: char,
    depth: usize,
    style: Style,
    text: String,
}

struct Section {
    title: String,
    lines: Vec<Line>,
}

pub fn text(report: &Report) -> String {
    let mut out = String::new();
    for Section { title, lines } in sections(report) {
        out += &format!("{}\n", Style::new().bold().apply_to(one_line(&title)));
        for Line { sign, depth, style, text } in lines {
            let line = if sign == ' ' { text } else { format!("{sign} {text}") };
            out += &format!("{}{}\n", "  ".repeat(depth), style.apply_to(one_line(&line)));
        }
        out.push('\n');
    }
    out.extend(report.notes.iter().map(|note| format!("{note}\n\n")));
    out += &format!("{}\n", Style::new().bold().apply_to(summary(&report.totals)));
    out.extend(damage(&report.totals).map(|it| format!("{}\n", alarm().apply_to(it))));
    out
}

pub fn markdown(report: &Report) -> String {
    let mut out = format!("### {}\n\n", summary(&report.totals));
    out.extend(damage(&report.totals).map(|it| format!("> [!WARNING]\n> **{it}**\n\n")));
    out.extend(report.notes.iter().map(|note| format!("{note}\n\n")));
    for Section { title, lines } in sections(report) {
        // No line begins with a backtick or a short indent, so none can end the block.
        let line = |it: &Line| {
            format!("{} {}{}", it.sign.to_string().replace('~', "!"), "  ".repeat(it.depth), one_line(&it.text))
        };
        out += &format!("```diff\n@@ {} @@\n{}\n```\n\n", one_line(&title), lines.iter().map(line).join("\n"));
    }
    out
}

fn sections(report: &Report) -> Vec<Section> {
    let clusters = report.clusters.iter().map(cluster);
    let remarks = |title: &str, remarks: &[Remark], sign, style: Style| Section {
        title: title.to_owned(),
        lines: remarks
            .iter()
            .map(|it| line(sign, 1, style.clone(), format!("{}: {}", it.object, it.message)))
            .collect(),
    };
    let warnings = report.warnings.iter().map(|it| line(' ', 1, Style::new().yellow(), it.to_string())).collect();
    let rest = [
        remarks("Blocked", &report.blockers, '!', Style::new().red()),
        remarks("Not planned", &report.not_planned, '?', Style::new().yellow()),
        remarks("Old faults", &report.forgiven, '#', Style::new().dim()),
        Section { title: "Warnings".to_owned(), lines: warnings },
    ];
    clusters.chain(rest).filter(|section| !section.lines.is_empty()).collect()
}

fn cluster(plan: &ClusterPlan) -> Section {
    let mut lines = Vec::new();
    // The title has the namespace.
    let short = |object: &str| object.replacen(&format!(" {}/", plan.namespace), " ", 1);
    for (object, steps) in &plan.steps.iter().chunk_by(|it| &it.object) {
        lines.push(line(' ', 1, Style::new(), short(object)));
        lines.extend(steps.flat_map(step));
    }
    let words = |remark: &Remark| format!("{}: {}", short(&remark.object), remark.message);
    lines.extend(plan.blockers.iter().map(|it| line('!', 1, Style::new().red(), format!("blocked: {}", words(it)))));
    lines.extend(plan.error.iter().map(|why| line('!', 1, Style::new().red(), format!("not planned: {why}"))));
    lines.extend(plan.notes.iter().map(|it| line('#', 1, Style::new().dim(), words(it))));
    let resource = if plan.resource.is_empty() { String::new() } else { format!(" ({})", plan.resource) };
    Section { title: format!("Cluster {}/{}{resource}", plan.namespace, plan.name), lines }
}

fn step(step: &Step) -> Vec<Line> {
    let resource = name::brief(&step.resource);
    let mut lines = match step.action {
        Action::Create => {
            let settings = step.changes.iter().map(|it| line(' ', 4, Style::new(), format!("{}: {}", it.path, it.to)));
            [line('+', 2, Style::new().green(), format!("create {resource}"))].into_iter().chain(settings).collect()
        }
        Action::Update => {
            let changes = step.changes.iter().map(|it| transition(&it.path, &it.from, &it.to));
            changes.map(|change| line('~', 2, Style::new().yellow(), change)).collect()
        }
        Action::Delete => vec![line('-', 2, Style::new().red(), format!("delete {resource}"))],
    };
    let impact = match step.deletes_cluster() {
        true => Some("deletes the cluster with all its nodes".to_owned()),
        false => impact(step.disruption, Some(step.nodes)),
    };
    lines.extend(impact.map(|impact| line('!', 3, alarm(), impact)));
    let (label, style) = match step.state {
        State::Ready => return lines,
        State::Waiting => ("waits", Style::new().dim()),
        State::Held => ("held", Style::new().cyan()),
        State::Observed => ("not run", Style::new().dim()),
        State::Impossible => ("cannot be done", Style::new().red()),
    };
    lines.push(line('#', 3, style, format!("{label}: {}", step.reason)));
    lines
}

pub fn transition(path: &str, from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|value| if value.is_empty() { "(none)" } else { value });
    format!("{path}: {from} -> {to}")
}

pub fn impact(disruption: Disruption, nodes: Option<i64>) -> Option<String> {
    let nodes = nodes.map_or("nodes".to_owned(), |nodes| count(nodes, "node"));
    let words = match disruption {
        Disruption::None => return None,
        Disruption::UpgradesControlPlane => "upgrades the control plane".to_owned(),
        Disruption::EvictsPods => "evicts pods".to_owned(),
        Disruption::RecreatesNodes => format!("recreates {nodes}"),
        Disruption::RemovesNodes => format!("removes {nodes}"),
    };
    Some(words)
}

fn summary(totals: &Totals) -> String {
    let Totals { create, update, delete, .. } = totals;
    let read = totals.clusters - totals.failed;
    let mut parts = vec![match (create + update + delete, totals.blockers + totals.failed + totals.not_planned) {
        (0, 0) => format!("No changes in {}.", count(read, "cluster")),
        (0, _) if read == 0 => "No cluster was planned.".to_owned(),
        (0, _) => format!("No steps in what could be planned of {}.", count(read, "cluster")),
        _ => {
            let clusters = format!("{} of {}", totals.changed, count(totals.clusters, "cluster"));
            format!("Plan: {create} to create, {update} to change, {delete} to delete, in {clusters}.")
        }
    }];
    let others = [
        (totals.held, "Held"),
        (totals.impossible, "Cannot be done"),
        (totals.blockers, "Blockers"),
        (totals.not_planned, "Not planned"),
        (totals.failed, "Could not be read"),
    ];
    parts.extend(others.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{what}: {number}.")));
    parts.join(" ")
}

fn damage(totals: &Totals) -> Option<String> {
    let nodes =
        [(Disruption::RecreatesNodes, totals.nodes_recreated), (Disruption::RemovesNodes, totals.nodes_removed)];
    let nodes = nodes.into_iter().filter(|(_, nodes)| *nodes > 0).filter_map(|(how, nodes)| impact(how, Some(nodes)));
    let clusters =
        (totals.clusters_deleted > 0).then(|| format!("deletes {}", count(totals.clusters_deleted, "cluster")));
    match clusters.into_iter().chain(nodes).join(" and ") {
        harm if !harm.is_empty() => Some(format!("This plan {harm}.")),
        _ => (totals.disruptive > 0).then(|| format!("This plan has {}.", count(totals.disruptive, "disruptive step"))),
    }
}

fn line(sign: char, depth: usize, style: Style, text: String) -> Line {
    Line { sign, depth, style, text }
}

pub fn alarm() -> Style {
    Style::new().red().bold().reverse()
}
