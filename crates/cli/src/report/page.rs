//! Putting the page together.

use std::sync::Arc;

use linesmith_evolve::{Axis, Chart, Checkpoint};
use serde_json::{Value, json};

use super::budget::Trigger;
use super::evolution::{self, Scripts};
use super::html::{element, escaped, remark, script};
use super::rivals::Rivals;
use super::{downloads, groups, repeat, result, weights};
use crate::context::Context;
use crate::failure::Failure;
use crate::output::plural;
use crate::players::describe_search;
use crate::progress::Progress;
use crate::study::{Member, Score, Study};

/// How every report begins.
const OPENING: &str = "<!DOCTYPE html><!-- A report of linesmith's. -->";
/// The runs that are shown in full. Each adds its downloads to the page.
const MOST_IN_FULL: usize = 12;

const HEAD: &str = include_str!("../../page/head.html");
const STAGE: &str = include_str!("../../page/stage.html");
const STYLE: &str = include_str!("../../page/style.css");
/// Each needs only those before it.
const MODULES: [&str; 13] = [
    include_str!("../../page/dom.js"),
    include_str!("../../page/scales.js"),
    include_str!("../../page/marks.js"),
    include_str!("../../page/tip.js"),
    include_str!("../../page/chart.js"),
    include_str!("../../page/field.js"),
    include_str!("../../page/players.js"),
    include_str!("../../page/match.js"),
    include_str!("../../page/painting.js"),
    include_str!("../../page/readouts.js"),
    include_str!("../../page/keys.js"),
    include_str!("../../page/stage.js"),
    include_str!("../../page/main.js"),
];

/// The markup of each section that every run has, and the data behind it.
#[derive(Default)]
struct Parts {
    /// How many runs they are for.
    count: usize,
    result: String,
    curves: String,
    weights: String,
    settings: String,
    runs: Vec<Value>,
    charts: Vec<Value>,
    scripts: Scripts,
}

pub fn page(study: &Study, trigger: Trigger, context: &Context) -> Result<String, Failure> {
    if let Some((name, _)) = study.runs().find(|(_, run)| run.checkpoint.champion().is_none()) {
        return Err(Failure::Input(format!("{name} has not finished a generation; wait for one, or resume it")));
    }
    let progress = Progress::new("writing the report", &context.monitor);
    if trigger == Trigger::Asked {
        progress.announce("writing the report, and measuring the players that it compares with");
    }
    let mut body = heading(study);
    let in_full = runs_in_full(study);
    let mut parts = Parts { count: in_full.len(), ..Parts::default() };
    let count = study.runs().count();
    if count > 1 || study.command.is_some() {
        body += &parts.overview(study, context)?;
    }
    if count > 1 {
        body += &picker(&in_full, count);
    }
    let mut rivals = Rivals::new(trigger, context);
    for (index, (name, run)) in in_full.iter().enumerate() {
        progress.set_count((index as u64, in_full.len() as u64, "runs"));
        parts.add_run(name, &run.checkpoint, &mut rivals, trigger, context)?;
    }
    body += &section("Result", &parts.result);
    body += &section("Evolution", STAGE);
    body += &section("Curves", &parts.curves);
    body += &section("Weights", &parts.weights);
    body += &section("Settings", &parts.settings);
    Ok(format!(
        "{OPENING}\n{HEAD}{}<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n{body}</main>\n\
         <footer>Made by linesmith {}.</footer>\n{}</body>\n</html>\n",
        element("title", &format!("{} | linesmith", study.title)),
        env!("CARGO_PKG_VERSION"),
        parts.scripts()
    ))
}

fn section(title: &str, markup: &str) -> String {
    format!("<section id=\"{}\">\n{}{markup}</section>\n", title.to_lowercase(), element("h2", title))
}

fn heading(study: &Study) -> String {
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
    let line = format!("{what} {}", shared.map_or("", String::as_str));
    format!("<header>\n{}{}</header>\n", element("h1", &study.title), element("p", line.trim_end()))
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

fn picker(runs: &[&(String, Arc<Member>)], all: usize) -> String {
    let options: String = runs.iter().map(|(name, _)| element("option", name)).collect();
    let select = format!("<select id=\"run\" autocomplete=\"off\">\n{options}</select>");
    let mut markup = format!("<p><label>The rest of this page is about {select}</label></p>\n");
    if runs.len() < all {
        markup += &remark(
            "Each of these is the best run of its group, so its score is partly luck. \
             A run's folder has its own report.",
        );
    }
    format!("<div id=\"picker\">\n{markup}</div>\n")
}

/// The data with the digits that a chart can show, which makes a long run's page half the size.
fn rounded(data: Value) -> Value {
    match data {
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(entries) => entries.into_iter().map(|(key, value)| (key, rounded(value))).collect(),
        _ => {
            data.as_f64().filter(|number| number.fract() != 0.0).map_or(data, |number| json!(evolution::shown(number)))
        }
    }
}

impl Parts {
    fn chart(&mut self, chart: &Chart, caption: &str) -> String {
        self.charts.push(rounded(chart.to_json()));
        format!("<figure data-chart=\"{}\">{}</figure>\n", self.charts.len() - 1, element("figcaption", caption))
    }

    fn overview(&mut self, study: &Study, context: &Context) -> Result<String, Failure> {
        let mut markup = groups::section(study, context)?;
        if study.runs().any(|(_, run)| !run.checkpoint.history().is_empty()) {
            let caption = "A line follows a group through its training, as the mean over its seeds (geometric where \
                           all are above 0). The table's champions are the dots: they are picked and scored afterwards.";
            markup += &self.chart(&study.averaged(study.fair_axis())?, caption);
            if study.fair_axis() != Axis::Generations {
                markup += &self.chart(&study.averaged(Axis::Generations)?, "The same, by generation.");
            }
        }
        if let Some(command) = &study.command {
            let sentence = match study.has_other_defaults {
                true => "This made the sweep. Some defaults have changed since, so a new folder would get other runs:",
                false => "This repeats the sweep:",
            };
            markup += &(element("p", sentence) + &element("pre", command));
        }
        Ok(section("Groups", &markup))
    }

    fn add_run(
        &mut self,
        name: &str,
        run: &Checkpoint,
        rivals: &mut Rivals,
        trigger: Trigger,
        context: &Context,
    ) -> Result<(), Failure> {
        let index = self.runs.len();
        let own = |markup: String| {
            format!("<div data-run=\"{index}\"{}>\n{markup}</div>\n", if index > 0 { " hidden" } else { "" })
        };
        self.result += &own(result::section(run, &rivals.of(run)?, trigger));
        let curves = self.curves_of(name, run)?;
        self.curves += &own(curves);

        let (files, shortfalls) = downloads::of(run)?;
        let mut markup = weights::section(run)? + "<p class=\"downloads\"></p>\n";
        markup.extend(shortfalls.iter().map(|shortfall| remark(&format!("Note: {shortfall}."))));
        self.weights += &own(markup);
        self.settings += &own(format!("<p>{}</p>\n", escaped(&game_of(run))) + &repeat::section(run));
        let evolution = evolution::data(run, self.count, &mut self.scripts, trigger, &context.monitor)?;
        self.runs.push(json!({ "evolution": evolution, "files": files }));
        Ok(())
    }

    fn curves_of(&mut self, name: &str, run: &Checkpoint) -> Result<String, Failure> {
        if run.history().is_empty() {
            return Ok(element("p", "The run ended at its start, so it has no curve."));
        }
        let fitness = Chart::fitness(&[(name.to_owned(), run)], Axis::Generations)?;
        let mut markup = self.chart(&fitness, "The scores in each generation.");
        if !run.experiment().trains_a_net() {
            markup += &self.chart(&Chart::weights(run, Axis::Generations)?, "The path of each weight.");
        }
        Ok(markup)
    }

    /// The data, the generated players, and the page's own modules as one.
    fn scripts(&self) -> String {
        // In JSON a `<` stands only in a string, where it may be written as an escape.
        let data = json!({ "runs": self.runs, "charts": self.charts }).to_string().replace('<', "\\u003c");
        let mut markup = format!("<script id=\"data\" type=\"application/json\">{data}</script>\n");
        for text in self.scripts.texts() {
            markup += &format!(
                "<script>\n{}\n(globalThis.linesmithPlayers ??= []).push(linesmithPlayer);\n</script>\n",
                script(&text)
            );
        }
        let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
        let code: Vec<&str> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
        markup + &format!("<script type=\"module\">\n{}\n</script>\n", script(&code.join("\n")))
    }
}
