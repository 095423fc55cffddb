use std::path::PathBuf;

use clap::Args;
use linesmith_evolve::{Chart, Figure};
use linesmith_play::Measurement;
use linesmith_sim::RuleSettings;
use serde_json::{Value, json};

use super::eval::{MethodFlags, measurement_json};
use crate::context::Context;
use crate::failure::Failure;
use crate::flags::PlayerFlags;
use crate::output::{check_destination, long_number, note, print, row, short_number, table};

#[derive(Args)]
pub struct Compare {
    /// Presets, weights files or runs' folders; all play under the first one's rules
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<String>,
    #[command(flatten)]
    method: MethodFlags,
    /// Draw the result too, as .svg or .png
    #[arg(long, short = 'o', value_name = "FILE", alias = "output")]
    chart: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlayerFlags,
}

/// One player against the first.
struct Standing {
    ratio: Option<Figure>,
    /// `None` where the measurements cannot tell.
    real: Option<bool>,
    verdict: &'static str,
}

impl Standing {
    fn of(own: &Measurement, first: &Measurement) -> Self {
        let Some((score, base)) = own.score().zip(first.score()) else {
            return Self { ratio: None, real: None, verdict: "cannot tell: unresolved" };
        };
        let real = score.differs_from(&base);
        let better = score.mean > base.mean;
        // A capped mean is a lower bound, so it can show only that its player is the better.
        let lower_is_capped = (if better { first } else { own }).capped > 0;
        let (real, verdict) = match (real, better) {
            _ if lower_is_capped || (!real && own.capped + first.capped > 0) => {
                (None, "cannot tell: games were capped")
            }
            (true, true) => (Some(true), "better: the difference is real"),
            (true, false) => (Some(true), "worse: the difference is real"),
            (false, _) => (Some(false), "the difference could be chance"),
        };
        Self { ratio: score.ratio_to(&base), real, verdict }
    }
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if let Some(path) = &self.chart {
            Chart::check_path(path)?;
            check_destination(path)?;
        }
        let players = self.flags.load_all(&self.players)?;
        let measure = |(name, player): (&String, _)| self.method.measure(name, player, context);
        let measured = self.players.iter().zip(&players).map(measure).collect::<Result<Vec<_>, _>>()?;
        let standing = |index: usize| (index > 0).then(|| Standing::of(&measured[index], &measured[0]));
        let rules = players[0].rules();
        let seed = self.method.seed.seed;

        if self.json {
            let entry = |(index, name): (usize, &String)| {
                let mut value = measurement_json(&measured[index]);
                let standing = standing(index);
                let ratio = standing.as_ref().and_then(|standing| standing.ratio);
                value["player"] = json!(name);
                value["ratio"] = if index == 0 { json!(1.0) } else { json!(ratio.map(|ratio| ratio.mean)) };
                value["ratio_interval"] = json!(ratio.map(|ratio| ratio.interval));
                value["real"] = json!(standing.and_then(|standing| standing.real));
                value
            };
            let entries: Vec<Value> = self.players.iter().enumerate().map(entry).collect();
            print(json!({ "rules": RuleSettings::from(rules), "seed": seed, "players": entries }))?;
        } else {
            let mut rows = vec![row![
                "player",
                format!("mean {}", rules.aim()),
                "95% interval",
                "method",
                "ratio",
                "against the first"
            ]];
            for (index, (name, measured)) in self.players.iter().zip(&measured).enumerate() {
                measured.unresolved.iter().for_each(|reason| note(format!("{name}: {reason}")));
                let bound = if measured.capped > 0 { "at least " } else { "" };
                let mean =
                    measured.score().map_or("unresolved".into(), |score| format!("{bound}{}", long_number(score.mean)));
                let interval =
                    measured.score().map(|score| score.interval.map(long_number).join(" to ")).unwrap_or_default();
                let (ratio, verdict) = standing(index)
                    .map_or((Some(1.0), ""), |standing| (standing.ratio.map(|ratio| ratio.mean), standing.verdict));
                rows.push(row![
                    name,
                    mean,
                    interval,
                    measured.method,
                    ratio.map(short_number).unwrap_or_default(),
                    verdict
                ]);
            }
            print(format!("Rules: {rules}\nSeed: {seed}\n\n{}", table("<>><><", &rows)))?;
        }
        if let Some(path) = &self.chart {
            let scores: Vec<_> = self.players.iter().cloned().zip(measured.iter().map(Measurement::score)).collect();
            Chart::comparison(&scores, rules).save(path)?;
        }
        Ok(())
    }
}
