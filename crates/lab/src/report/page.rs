//! Putting the page together.

use std::sync::Arc;

use linesmith_evolve::charts::{Axis, Chart};
use linesmith_evolve::{Checkpoint, charts};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::budget::Trigger;
use super::evolution::{self, Scripts};
use super::html::{remark, script};
use super::parts::{MODULES, STAGE, STYLE, chart_data};
use super::rivals::Rivals;
use super::{downloads, findings, groups, repeat, result, weights};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::players::describe_search;
use crate::runs::{Member, Score, Study};
use crate::text::plural;

/// How every report begins, after its document type.
const OPENING: &str = "<!-- A report of linesmith's. -->\n";
/// The runs that are shown in full. Each adds its downloads to the page.
const MOST_IN_FULL: usize = 12;

const HEAD: &str = include_str!("../../page/head.html");
/// Each run's part of the sections that every run has, and the data behind it.
#[derive(Default)]
struct Parts {
    /// How many runs they are for.
    count: usize,
    result: Vec<Markup>,
    curves: Vec<Markup>,
    weights: Vec<Markup>,
    settings: Vec<Markup>,
    runs: Vec<Value>,
    charts: Vec<Value>,
    scripts: Scripts,
}

pub fn page(study: &Study, trigger: Trigger, lab: &Lab) -> Result<String, Failure> {
    if let Some((name, _)) = study.runs().find(|(_, run)| run.checkpoint.champion().is_none()) {
        return Err(Failure::input(format!("{name} has not finished a generation; wait for one, or resume it")));
    }
    let progress = lab.progress("writing the report");
    if trigger == Trigger::Asked {
        progress.announce("writing the report, and measuring the players that it compares with");
    }
    let in_full = runs_in_full(study);
    let mut parts = Parts { count: in_full.len(), ..Parts::default() };
    let count = study.runs().count();
    let overview = (count > 1 || study.command.is_some() || !study.curves.is_empty())
        .then(|| parts.overview(study, lab))
        .transpose()?;
    let mut rivals = Rivals::new(trigger, lab);
    for (index, (name, run)) in in_full.iter().enumerate() {
        progress.set_count((index as u64, in_full.len() as u64, "runs"));
        parts.add_run(name, &run.checkpoint, &mut rivals, trigger, lab)?;
    }
    let page = html! {
        (DOCTYPE) (PreEscaped(OPENING))
        html lang="en" {
            head {
                (PreEscaped(HEAD))
                title { (study.title) " | linesmith" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    (heading(study))
                    @if let Some(overview) = overview { (section("Groups", overview)) }
                    @if count > 1 { (picker(&in_full, count)) }
                    (section("Result", for_each_run(&parts.result)))
                    (section("Evolution", PreEscaped(STAGE.into())))
                    (section("Curves", for_each_run(&parts.curves)))
                    (section("Weights", for_each_run(&parts.weights)))
                    (section("Settings", for_each_run(&parts.settings)))
                }
                footer { "Made by linesmith " (env!("CARGO_PKG_VERSION")) "." }
                (parts.scripts())
            }
        }
    };
    Ok(page.into_string() + "\n")
}

fn section(title: &str, content: Markup) -> Markup {
    html! { section id=(title.to_lowercase()) { h2 { (title) } (content) } "\n" }
}

/// Only the first is shown, until the reader picks another run.
fn for_each_run(parts: &[Markup]) -> Markup {
    html! { @for (index, part) in parts.iter().enumerate() { div data-run=(index) hidden[index > 0] { (part) } } }
}

fn heading(study: &Study) -> Markup {
    let games: Vec<String> = study.runs().map(|(_, run)| game_of(&run.checkpoint)).collect();
    let shared = games.first().filter(|first| games.iter().all(|game| game == *first));
    let what = match &study.runs().collect::<Vec<_>>()[..] {
        [(_, run)] => {
            let experiment = run.checkpoint.experiment();
            format!(
                "Trained by {}, population {}, seed {}.",
                experiment.optimizer(),
                experiment.population(),
                experiment.seed()
            )
        }
        runs => format!("{} runs in {} group{}.", runs.len(), study.groups.len(), plural(study.groups.len() as u64)),
    };
    let curves = study.curves.len() as u64;
    let what = if curves > 0 { format!("{what} {curves} curve{} of your own.", plural(curves)) } else { what };
    let line = format!("{what} {}", shared.map_or("", String::as_str));
    html! { header { h1 { (study.title) } p { (line.trim_end()) } } }
}

fn game_of(run: &Checkpoint) -> String {
    let experiment = run.experiment();
    match run.player() {
        Ok(player) => format!("Rules: {}. Search: {}.", player.rules(), describe_search(&player)),
        Err(_) => format!("Objective: {}.", experiment.objective()),
    }
}

/// All the runs if they are few, and else each group's best. The highest score comes first.
fn runs_in_full(study: &Study) -> Vec<&(String, Arc<Member>)> {
    let score = |(_, run): &(String, Arc<Member>)| {
        run.checkpoint.verdict().and_then(Score::of).map_or(f64::NEG_INFINITY, |score| score.mean)
    };
    let mut runs: Vec<_> = study.runs().collect();
    if runs.len() > MOST_IN_FULL {
        let best = study.groups.iter().map(|group| group.runs.iter().min_by(|a, b| score(b).total_cmp(&score(a))));
        runs = best.flatten().collect();
    }
    if !study.has_several_opponents() {
        runs.sort_by(|a, b| score(b).total_cmp(&score(a)));
    }
    runs.truncate(MOST_IN_FULL);
    runs
}

fn picker(runs: &[&(String, Arc<Member>)], all: usize) -> Markup {
    html! {
        div #picker {
            p { label {
                "The rest of this page is about "
                select #run autocomplete="off" { @for (name, _) in runs { option { (name) } } }
            } }
            @if runs.len() < all {
                (remark("Each of these is the best run of its group, so its score is partly luck. \
                         A run's folder has its own report."))
            }
        }
    }
}

impl Parts {
    fn chart(&mut self, chart: &Chart, caption: &str) -> Markup {
        self.charts.push(chart_data(chart));
        html! { figure data-chart=(self.charts.len() - 1) { figcaption { (caption) } } }
    }

    fn overview(&mut self, study: &Study, lab: &Lab) -> Result<Markup, Failure> {
        let caption = "A line follows a group through its training, as the mean over its seeds (geometric where all \
                       are above 0). The table's champions are the dots: they are picked and scored afterwards.";
        let beside_curves = "A line follows a group's player through its training, as the mean over its seeds (geometric \
                             where all are above 0). The dots are the table's results.";
        let caption = if study.curves.is_empty() { caption } else { beside_curves };
        let about_the_command = match study.has_other_defaults {
            true => "This made the sweep. Some defaults have changed since, so a new folder would get other runs:",
            false => "This repeats the sweep:",
        };
        Ok(html! {
            (groups::section(study, lab)?)
            @if study.runs().any(|(_, run)| !run.checkpoint.history().is_empty()) {
                (self.chart(&study.averaged(study.fair_axis())?, caption))
                @if study.fair_axis() != Axis::Generations && study.curves.is_empty() {
                    (self.chart(&study.averaged(Axis::Generations)?, "The same, by generation."))
                }
            }
            @if let Some(command) = &study.command { p { (about_the_command) } pre { (command) } }
        })
    }

    fn add_run(
        &mut self,
        name: &str,
        run: &Checkpoint,
        rivals: &mut Rivals,
        trigger: Trigger,
        lab: &Lab,
    ) -> Result<(), Failure> {
        let sizes = charts::sizes(run)
            .map(|chart| self.chart(&chart, "The best player of each size, beside the published ones."));
        self.result.push(html! {
            (result::section(run, &rivals.of(run)?, trigger))
            (findings::sizes(run, lab)?)
            (sizes.unwrap_or_default())
        });
        let curves = self.curves_of(name, run)?;
        self.curves.push(curves);
        let (files, shortfalls) = downloads::of(run)?;
        self.weights.push(html! {
            (weights::section(run)?)
            (findings::terms(run))
            p.downloads {}
            @for shortfall in shortfalls { (remark(&format!("Note: {}.", shortfall.text()))) }
        });
        self.settings.push(html! { p { (game_of(run)) } (repeat::section(run)) });
        let evolution = evolution::data(run, self.count, &mut self.scripts, trigger, &lab.monitor)?;
        self.runs.push(json!({ "evolution": evolution, "files": files }));
        Ok(())
    }

    fn curves_of(&mut self, name: &str, run: &Checkpoint) -> Result<Markup, Failure> {
        if run.history().is_empty() {
            return Ok(html! { p { "The run ended at its start, so it has no curve." } });
        }
        let fitness = charts::fitness(&[(name.to_owned(), run)], Axis::Generations)?;
        Ok(html! {
            (self.chart(&fitness, "The scores in each generation."))
            @if run.experiment().has_candidates() {
                (self.chart(&charts::weights(run, Axis::Generations)?, "The path of each weight."))
            }
        })
    }

    /// The data, the generated players, and the page's own modules as one.
    fn scripts(&self) -> Markup {
        // In JSON a `<` stands only in a string, where it may be written as an escape.
        let data = json!({ "runs": self.runs, "charts": self.charts }).to_string().replace('<', "\\u003c");
        let lines = MODULES.iter().flat_map(|(_, module)| module.lines()).filter(|line| !line.starts_with("import "));
        let code: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
        html! {
            script #data type="application/json" { (PreEscaped(data)) }
            @for text in self.scripts.texts() {
                script { (script(&format!("{text}\n(globalThis.linesmithPlayers ??= []).push(linesmithPlayer);"))) }
            }
            script type="module" { (script(&code.join("\n"))) }
        }
    }
}
