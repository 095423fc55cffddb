use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use linesmith_evolve::Chart;
use linesmith_play::{Measurement, Player};
use linesmith_sim::{Aim, RuleSettings};
use serde_json::{Value, json};

use crate::context::Context;
use crate::destinations::Force;
use crate::duels::Duels;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::measuring::{MethodFlags, cause};
use crate::output::{answer, long_number, note, percent, row, short_number, table};
use crate::own_game;
use crate::players::{Entrant, PlayerFlags, describe_search};
use crate::standing::{Mean, Standing};

/// The time for all the players, unless the user says how well to measure, and the least for each of many.
const USUAL_TIME: Duration = Duration::from_secs(45);
const LEAST_TIME_PER_PLAYER: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Compare {
    /// Presets, weights files or runs' folders; all play under the first one's rules
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<String>,
    #[command(flatten)]
    method: MethodFlags,
    /// Draw the result too, as .svg or .png
    #[arg(long, short = 'o', value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    evaluator: EvaluatorFlags,
    #[command(flatten)]
    flags: PlayerFlags,
}

/// One player's result.
struct Entry<'a> {
    name: &'a str,
    player: &'a Player,
    measured: Measurement,
    /// Against the first, for all the others.
    standing: Option<Standing>,
    /// Why it may do worse here than its weights could.
    warnings: Vec<String>,
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let chart = self.force.chart(self.chart.as_deref())?;
        if let Some(program) = self.evaluator.program() {
            let scores = own_game::measure(&program, &self.players, &self.flags, &self.method, context)?;
            scores.print_all(self.json)?;
            return Ok(chart.map_or(Ok(()), |output| scores.chart().write_to(&output))?);
        }
        let entrants = self.flags.load_all(&self.players, &|_| false)?;
        self.method.warn_of_idle_flags(&entrants.iter().map(|entrant| entrant.player.clone()).collect::<Vec<_>>());
        let rules = entrants[0].player.rules();
        let time = self.method.time(USUAL_TIME.max(LEAST_TIME_PER_PLAYER * entrants.len() as u32));
        if rules.aim() == Aim::Wins {
            self.unused_previews(&entrants);
            let duels = Duels::play(&self.players, &entrants, &self.method, time, context)?;
            duels.print(self.json)?;
            return Ok(chart.map_or(Ok(()), |output| duels.chart().write_to(&output))?);
        }
        let entries = self.measure(&entrants, time, context)?;
        let seed = self.method.seed.number();

        let players: Vec<Value> = entries.iter().map(|entry| self.as_json(entry)).collect();
        let data = json!({ "rules": RuleSettings::from(rules), "seed": seed, "players": players });
        let mean = rules.aim().score_name();
        let mut rows = vec![row!["player", "search", mean, "95% interval", "method", "ratio", "against the first"]];
        rows.extend(entries.iter().map(|entry| as_row(entry, &entries[0])));
        let mut text = format!("Rules: {rules}\nSeed: {seed}\n\n{}", table("<<>><><", &rows));
        if rules.line_limit().is_some() {
            text += &format!("\n\n{}", how_the_games_went(&entries));
        }
        answer(self.json, data, text)?;
        if !self.json {
            for Entry { name, measured, .. } in &entries {
                let causes =
                    measured.unresolved.iter().chain(&measured.why_not_estimated).map(|why| cause(why).to_owned());
                let remarks: Vec<String> = causes.chain(self.method.advice(measured, rules)).collect();
                if !remarks.is_empty() {
                    note(format!("{name}: {}", remarks.join("; ")));
                }
            }
        }
        if let Some(output) = &chart {
            let score = |entry: &Entry| {
                let Mean { figure, is_capped } = Mean::from(&entry.measured);
                (format!("{}{}", entry.name, if is_capped { " (at least)" } else { "" }), figure)
            };
            Chart::comparison(&entries.iter().map(score).collect::<Vec<_>>(), rules).write_to(output)?;
        }
        Ok(())
    }

    /// Prints a warning for each player that searches less of the preview than another, and returns them.
    fn unused_previews(&self, entrants: &[Entrant]) -> Vec<Option<String>> {
        let searchers = || self.players.iter().zip(entrants).map(|(name, entrant)| (name, &entrant.player));
        let unused: Vec<Option<String>> = searchers().map(|own| unused_preview(own, searchers())).collect();
        unused.iter().flatten().for_each(|warning| note(format!("warning: {warning}")));
        unused
    }

    fn measure<'a>(
        &'a self,
        entrants: &'a [Entrant],
        time: Option<Duration>,
        context: &Context,
    ) -> Result<Vec<Entry<'a>>, Failure> {
        let unused = self.unused_previews(entrants);
        let started = Instant::now();
        let mut entries: Vec<Entry> = Vec::new();
        for ((name, Entrant { player, warning }), unused) in self.players.iter().zip(entrants).zip(unused) {
            // What one player leaves of its time goes to the others.
            let waiting = (entrants.len() - entries.len()) as u32;
            let own_time = time.map(|time| time.saturating_sub(started.elapsed()) / waiting);
            let measured = self.method.measure(name, player, own_time, context)?;
            let standing = entries.first().map(|first| Standing::of((&measured).into(), (&first.measured).into()));
            let warnings = warning.iter().cloned().chain(unused).collect();
            entries.push(Entry { name, player, measured, standing, warnings });
        }
        Ok(entries)
    }

    fn as_json(&self, Entry { name, player, measured, standing, warnings }: &Entry) -> Value {
        let mut value = self.method.json(measured, player.rules());
        let ratio = standing.as_ref().and_then(|standing| standing.ratio);
        value["player"] = json!(name);
        value["search"] = json!(player.search_settings());
        value["ratio"] = if standing.is_none() { json!(1.0) } else { json!(ratio.map(|ratio| ratio.mean)) };
        value["ratio_interval"] = json!(ratio.map(|ratio| ratio.interval));
        value["real"] = json!(standing.as_ref().and_then(|standing| standing.real));
        value["warnings"] = json!(warnings);
        value
    }
}

/// Says so if a player does not look at a preview that another one uses.
fn unused_preview<'a>(
    (name, player): (&String, &Player),
    mut all: impl Iterator<Item = (&'a String, &'a Player)>,
) -> Option<String> {
    let used = |player: &Player| player.previews_wanted().min(player.rules().preview());
    let (other, _) = all.find(|(_, other)| used(other) > used(player))?;
    Some(format!(
        "{name} searches less of the preview than {other}, so more than their weights differs; to give all the \
         same search, add --lookahead or --beam-depth"
    ))
}

fn how_the_games_went(entries: &[Entry]) -> String {
    let mut rows = vec![row!["player", "tetris rate", "reached the limit"]];
    for Entry { name, measured, .. } in entries {
        let [rate, share] = [measured.tetris_rate(), measured.finished_share()].map(|share| share.map(percent));
        rows.push(row![name, rate.unwrap_or_default(), share.unwrap_or_default()]);
    }
    table("<>>", &rows)
}

fn as_row(entry: &Entry, first: &Entry) -> Vec<String> {
    let Entry { name, player, measured, standing, warnings } = entry;
    let mean = Mean::from(measured);
    let (mean, interval) = match mean.figure.filter(|_| !mean.is_capped) {
        Some(figure) => (long_number(figure.mean), figure.interval.map(long_number).join(" to ")),
        None => (mean.describe().unwrap_or("unresolved".into()), String::new()),
    };
    let method = measured.whole_games.as_deref().unwrap_or(measured).method;
    let ratio = standing.as_ref().map_or(Some(1.0), Standing::shown_ratio);
    let caveat = if warnings.is_empty() && first.warnings.is_empty() { "" } else { ", but see the warning" };
    let verdict = standing.as_ref().map(|standing| format!("{}{caveat}", standing.verdict)).unwrap_or_default();
    row![name, describe_search(player), mean, interval, method, ratio.map(short_number).unwrap_or_default(), verdict]
}
