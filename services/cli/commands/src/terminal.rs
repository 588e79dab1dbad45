//! Results go to standard output, and all else to standard error.

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string_pretty(value)? + "\n"))?)
}

/// A closed standard error leaves nobody to tell.
pub fn tell(message: impl Display) {
    drop(writeln!(io::stderr(), "{}", one_line(&message.to_string())));
}

/// Escapes control characters, so that a manifest cannot forge a line or steer the terminal.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() { line.extend(character.escape_default()) } else { line.push(character) }
    }
    line
}

/// Such as "1 node" or "3 nodes".
pub fn count(number: impl TryInto<u8> + Display + Copy, noun: &str) -> String {
    format!("{number} {noun}{}", if matches!(number.try_into(), Ok(1)) { "" } else { "s" })
}

/// Shown only on a terminal, and gone once it is dropped.
pub fn progress(activity: &'static str, clusters: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} clusters");
    ProgressBar::new(clusters as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(activity)
        .with_finish(ProgressFinish::AndClear)
}
