//! Filling in a template.
//!
//! The lines between `@if NAME` and `@else` or `@end` are kept if NAME is among the needs. `@@NAME@@`
//! stands for a value. A line that starts with one gets all of the value's lines, indented alike.
//! The lines between `@part NAME` and `@part` are a part that another file can have too.
//! What is filled in is never read as a template.

use std::collections::BTreeSet;

pub(crate) type Values = Vec<(&'static str, Vec<String>)>;

/// A value of one line.
pub(crate) fn one(text: &dyn ToString) -> Vec<String> {
    vec![text.to_string()]
}

pub(crate) fn fill(template: &str, needs: &BTreeSet<&str>, values: &Values) -> String {
    let mut text = String::new();
    let mut conditions = Vec::new();
    for line in template.lines() {
        if let Some(name) = line.strip_prefix("@if ") {
            conditions.push(needs.contains(name));
        } else if line == "@else" {
            let held = conditions.pop();
            conditions.push(held == Some(false));
        } else if line == "@end" {
            conditions.pop();
        } else if conditions.iter().all(|&holds| holds) && !line.starts_with("@part") {
            text += &fill_line(line, values);
            text.push('\n');
        }
    }
    text
}

/// The part of this name, as a template of its own.
pub(crate) fn part(template: &str, name: &str) -> String {
    let lines = template.lines().skip_while(|line| line.strip_prefix("@part ") != Some(name)).skip(1);
    lines.take_while(|&line| line != "@part").map(|line| format!("{line}\n")).collect()
}

fn fill_line(line: &str, values: &Values) -> String {
    let indent = &line[..line.len() - line.trim_start().len()];
    let mut text = String::new();
    for (index, part) in line.split("@@").enumerate() {
        if index % 2 == 0 {
            text += part;
            continue;
        }
        let (_, lines) = values.iter().find(|(name, _)| *name == part).expect("a template's values are all given");
        for (number, line) in lines.iter().enumerate() {
            if number > 0 {
                text.push('\n');
                text += if line.is_empty() { "" } else { indent };
            }
            text += line;
        }
    }
    text
}
