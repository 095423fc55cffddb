use clap::Args;
use linesmith_play::{Bot, DEFAULT_CAP, Game, Measurement, Method, Player};
use linesmith_sim::{Aim, Randomizer, RuleSettings, StreamKey};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{PlayerFlags, SeedFlag, count};
use crate::output::{long_number, print, row, table, with_interval};
use crate::progress::Progress;

#[derive(Args)]
pub struct Eval {
    /// A preset, a weights file or a run's folder
    player: String,
    #[command(flatten)]
    method: MethodFlags,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlayerFlags,
}

/// How to measure. With no method named, the cheaper is picked.
#[derive(Args)]
pub struct MethodFlags {
    /// Play this many whole games
    #[arg(long, value_name = "N", value_parser = count, conflicts_with_all = ["estimate", "precision", "sequence"])]
    games: Option<u64>,
    /// Pieces after which one of those games is cut short [default: 1e9]
    #[arg(long, value_name = "N", value_parser = count, requires = "games")]
    cap: Option<u64>,
    /// Estimate mean lines by splitting, without playing games to their end
    #[arg(long)]
    estimate: bool,
    /// Half the width wanted of the 95% interval
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = share)]
    precision: f64,
    #[command(flatten)]
    pub seed: SeedFlag,
}

/// `5%`, `5` or `0.05`.
fn share(text: &str) -> Result<f64, String> {
    let number: f64 = text.trim().trim_end_matches('%').trim().parse().map_err(|_| "give a percentage, as in 5%")?;
    Ok(if text.contains('%') || number >= 1.0 { number / 100.0 } else { number })
}

impl MethodFlags {
    pub fn measure(&self, name: &str, player: &Player, context: &Context) -> Result<Measurement, Failure> {
        let _progress = Progress::spinner(&format!("measuring {name}"), &context.monitor);
        let key = self.seed.key();
        Ok(match self.games {
            Some(games) => context.judge.games(player, key, games, self.cap.unwrap_or(DEFAULT_CAP))?,
            None if self.estimate => context.judge.estimate(player, key, self.precision)?,
            None => context.judge.measure(player, key, self.precision)?,
        })
    }
}

pub fn measurement_json(measured: &Measurement) -> Value {
    let mut value = json!({
        "mean_lines": measured.lines.map(|lines| lines.mean),
        "interval": measured.lines.map(|lines| lines.interval),
        "method": measured.method,
        "pieces": measured.pieces,
        "capped": measured.capped,
        "samples": measured.samples,
        "clears": measured.clears,
        "unresolved": measured.unresolved,
    });
    if let Some(points) = measured.points {
        value["mean_points"] = json!(points.mean);
        value["points_interval"] = json!(points.interval);
    }
    value
}

impl Eval {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let player = self.flags.load(&self.player)?;
        let one_game = matches!(player.rules().randomizer(), Randomizer::Sequence(_))
            && self.method.games.is_none()
            && !self.method.estimate;
        let (mut value, rows) = match one_game {
            true => play_sequence(&player, self.method.seed.key(), context)?,
            false => {
                let measured = self.method.measure(&self.player, &player, context)?;
                (measurement_json(&measured), self.describe(&measured))
            }
        };
        if self.json {
            let mut rules = RuleSettings::from(player.rules());
            rules.sequence = None;
            value["seed"] = json!(self.method.seed.seed);
            value["rules"] = json!(rules);
            return print(value);
        }
        let heading = [row!["Player", self.player], row!["Rules", player.rules()], row!["Seed", self.method.seed.seed]];
        print(table("<<", &[&heading, &rows[..]].concat()))
    }

    fn describe(&self, measured: &Measurement) -> Vec<Vec<String>> {
        let [samples, pieces] = [measured.samples, measured.pieces].map(|count| long_number(count as f64));
        let picked = if self.method.games.is_none() && !self.method.estimate { " (picked as the cheaper)" } else { "" };
        let mut rows = vec![match measured.method {
            Method::Games => row!["Method", format!("whole games{picked}: {samples} games, {pieces} pieces")],
            _ => row!["Method", format!("splitting estimate{picked}: {samples} replicas, {pieces} pieces")],
        }];
        let bound = if measured.capped > 0 { "at least " } else { "" };
        rows.extend(measured.lines.map(|lines| row!["Mean lines", format!("{bound}{}", with_interval(lines))]));
        rows.extend(measured.unresolved.iter().map(|reason| row!["Mean lines", format!("unresolved: {reason}")]));
        rows.extend(measured.points.map(|points| row!["Mean points", format!("{bound}{}", with_interval(points))]));
        rows.extend(measured.clears.map(clears_row));
        if measured.capped > 0 {
            rows.push(row![
                "Capped",
                format!("{} games were cut short, not lost; raise --cap, or use --estimate", measured.capped)
            ]);
        }
        rows
    }
}

pub fn clears_row(clears: [u64; 4]) -> Vec<String> {
    let [one, two, three, four] = clears.map(|count| long_number(count as f64));
    row!["Clears", format!("{one} single, {two} double, {three} triple, {four} four-row")]
}

fn play_sequence(player: &Player, key: StreamKey, context: &Context) -> Result<(Value, Vec<Vec<String>>), Failure> {
    let mut bot = Bot::new(player);
    let mut game = Game::new(player.rules(), key);
    while game.current().is_some() {
        context.monitor.report(1)?;
        let chosen = bot.choose(&mut game);
        game.play(chosen);
    }
    let mut value = json!({ "placed": game.placed(), "lines": game.lines(), "topped_out": game.topped_out() });
    let mut rows = vec![
        row!["Placed", game.placed()],
        row!["Lines", game.lines()],
        row!["Topped out", if game.topped_out() { "yes" } else { "no" }],
    ];
    if player.rules().aim() == Aim::Points {
        value["points"] = json!(game.points());
        rows.push(row!["Points", game.points()]);
    }
    Ok((value, rows))
}
