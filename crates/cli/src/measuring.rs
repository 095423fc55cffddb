//! Measuring a player for `eval`, `compare` and `export`: by which method, and for how long.

use std::time::{Duration, Instant};

use clap::Args;
use linesmith_play::{Allowance, DEFAULT_CAP, Danger, Judge, Measurement, Player, Status};
use linesmith_sim::{Aim, Randomizer, Rules};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{SeedFlag, count, seconds};
use crate::output::{note, warn_if};
use crate::progress::{Forecast, Progress, TimeLeft, describe_time};

/// How long one player is measured for at most, unless the user says how well.
pub const USUAL_TIME: Duration = Duration::from_secs(30);
const USUAL_PRECISION: f64 = 0.05;
/// Measuring that has no limit on time says how to set one, if it will take longer than this.
const LONG: Duration = Duration::from_secs(120);

/// What to do about a mean that is only a lower bound.
pub fn for_a_figure(rules: &Rules) -> &'static str {
    match rules.aim() {
        Aim::Lines => {
            "for a figure, allow more --seconds, or if the player never loses use a lower --board or --aim points"
        }
        _ => "for a figure, allow more --seconds, or use a shorter --length",
    }
}

/// A reason without the advice after it, for where other advice follows.
pub fn cause(reason: &str) -> &str {
    reason.split("; ").next().unwrap_or(reason)
}

/// How to measure. With no method named, the cheaper is picked.
#[derive(Args)]
pub struct MethodFlags {
    /// Play this many whole games
    #[arg(long, value_name = "N", value_parser = count, conflicts_with_all = ["estimate", "precision", "sequence"])]
    pub games: Option<u64>,
    /// Pieces after which one of those games is cut short [default: 1e9]
    #[arg(long, value_name = "N", value_parser = count, requires = "games")]
    cap: Option<u64>,
    /// Estimate mean lines by splitting, without playing games to their end
    #[arg(long)]
    estimate: bool,
    /// What the estimate tells dangerous boards by: bcts, own (a net's) or hazard (that preset's)
    /// [default: own for a net; else bcts, and then hazard if that needs more walkers]
    #[arg(long, value_name = "NAME", requires = "estimate")]
    danger: Option<Danger>,
    /// Steps in each of the estimate's replicas at first, from 300 to 1e6 [default: 90 for each row of the board]
    #[arg(long, value_name = "N", value_parser = count, requires = "estimate")]
    steps: Option<u64>,
    /// Half the width wanted of the 95% interval [default: 5%]
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    precision: Option<f64>,
    /// Stop after this time, with a wider interval or a lower bound [default: 30, or 45 for compare; no limit
    /// with --games or --precision]
    #[arg(long, value_name = "N", value_parser = seconds)]
    pub seconds: Option<f64>,
    #[command(flatten)]
    pub seed: SeedFlag,
}

/// `5%`, `5` or `0.05`.
fn share(text: &str) -> Result<f64, String> {
    let number: f64 = text.trim().trim_end_matches('%').trim().parse().map_err(|_| "give a percentage, as in 5%")?;
    Ok(if text.contains('%') || number >= 1.0 { number / 100.0 } else { number })
}

impl MethodFlags {
    /// Whether the method is left to the program.
    pub fn is_open(&self) -> bool {
        self.games.is_none() && !self.estimate
    }

    /// The time for all the measuring, if it has a limit.
    pub fn time(&self, usual: Duration) -> Option<Duration> {
        let is_sized = self.games.is_some() || self.precision.is_some();
        self.seconds.map(Duration::from_secs_f64).or((!is_sized).then_some(usual))
    }

    /// Warns of the flags that change nothing for these players, who share their rules.
    pub fn warn_of_idle_flags(&self, players: &[Player]) {
        let rules = players[0].rules();
        let is_fixed = matches!(rules.randomizer(), Randomizer::Sequence(_));
        warn_if(is_fixed && self.precision.is_some(), "precision", "a fixed sequence has a fixed number of games");
        let guesses = players.iter().any(|player| player.previews_wanted() > rules.preview());
        warn_if(is_fixed && !guesses && self.seed.is_given(), "seed", "the pieces are fixed, and none is guessed at");
        warn_if(
            self.cap.is_some() && self.games.is_none(),
            "cap",
            "it cuts short only the games that --games asks for",
        );
        let is_beyond = self.cap.zip(rules.most_pieces()).is_some_and(|(cap, length)| cap >= length);
        warn_if(is_beyond, "cap", "the game ends at its --length before that");
        if !self.estimate {
            self.warn_of_the_estimates_flags("it changes only what --estimate does");
        }
    }

    fn warn_of_the_estimates_flags(&self, reason: &str) {
        warn_if(self.danger.is_some(), "danger", reason);
        warn_if(self.steps.is_some(), "steps", reason);
    }

    /// Warns of the flags that change nothing when an evaluator plays.
    pub fn warn_for_an_evaluator(&self) {
        warn_if(self.cap.is_some(), "cap", "the evaluator ends its own games");
        warn_if(self.estimate, "estimate", "an evaluator plays whole games; say how many with --games");
        self.warn_of_the_estimates_flags("an evaluator plays whole games");
        warn_if(self.precision.is_some(), "precision", "an evaluator plays as many games as --games says");
    }

    /// Warns of the flags that change nothing for the one game of a fixed sequence.
    pub fn warn_for_one_game(&self) {
        warn_if(self.seconds.is_some(), "seconds", "the game of a fixed sequence is played to its end");
    }

    /// The games that give a win rate the precision that is wanted, in points of a hundred.
    pub fn games_for_a_duel(&self) -> Result<u64, Failure> {
        if self.estimate {
            return Err(Failure::Input(
                "--estimate contradicts aim wins; wins are counted in games, so leave it out".into(),
            ));
        }
        warn_if(self.cap.is_some(), "cap", "a game for wins is drawn at its --length");
        let games =
            self.games.map_or_else(|| Judge::games_for_a_duel(self.precision.unwrap_or(USUAL_PRECISION)), Ok)?;
        if games % 2 == 1 && self.games.is_some() {
            note(format!("games come in pairs, so {} are played", games + 1));
        }
        Ok(games)
    }

    pub fn measure(
        &self,
        name: &str,
        player: &Player,
        time: Option<Duration>,
        context: &Context,
    ) -> Result<Measurement, Failure> {
        let precision = self.precision.unwrap_or(USUAL_PRECISION);
        let key = self.seed.key();
        let (mut judge, _progress) = begin(&format!("measuring {name}"), time, context);
        if let Some(danger) = self.danger {
            judge = judge.binning_by(danger);
        }
        if let Some(steps) = self.steps {
            judge = judge.with_steps(steps);
        }
        Ok(match self.games {
            Some(games) => judge.games(player, key, games, self.cap.unwrap_or(DEFAULT_CAP))?,
            None if self.estimate => judge.estimate(player, key, precision)?,
            None => judge.measure(player, key, precision)?,
        })
    }

    /// Why `measured` is less than was asked for, and what to do about it.
    pub fn advice(&self, measured: &Measurement, rules: &Rules) -> Option<String> {
        let Measurement { capped, samples, ran_out, .. } = *measured.whole_games.as_deref().unwrap_or(measured);
        let cut = format!("{capped} of {samples} games were cut short, not lost, so the mean is a lower bound");
        match (capped > 0, ran_out) {
            (true, false) if self.games.is_some() && Judge::can_estimate(rules).is_err() => {
                Some(format!("{cut}; raise --cap"))
            }
            (true, false) if self.games.is_some() => Some(format!("{cut}; raise --cap, or use --estimate")),
            (true, _) => Some(format!("{cut}; {}", for_a_figure(rules))),
            (false, true) => Some("the time was too short for the full measurement; allow more --seconds".into()),
            (false, false) => None,
        }
    }

    pub fn json(&self, measured: &Measurement, rules: &Rules) -> Value {
        let mut value = json!({
            "mean_lines": measured.lines.map(|lines| lines.mean),
            "interval": measured.lines.map(|lines| lines.interval),
            "method": measured.method,
            "pieces": measured.pieces,
            "capped": measured.capped,
            "samples": measured.samples,
            "clears": measured.clears,
            "unresolved": measured.unresolved,
            "lower_bound": measured.lower_bound(),
            "advice": self.advice(measured, rules),
        });
        if let Some(points) = measured.points {
            value["mean_points"] = json!(points.mean);
            value["points_interval"] = json!(points.interval);
            value["tetris_rate"] = json!(measured.tetris_rate());
            value["reached_limit"] = json!(measured.finished_share());
        }
        if let Some((attack, tally)) = measured.attack.zip(measured.tally) {
            value["attack_per_piece"] = json!(attack.mean);
            value["attack_interval"] = json!(attack.interval);
            value["t_spins"] = json!(tally.t_spins);
            value["minis"] = json!(tally.minis);
            value["perfect_clears"] = json!(tally.perfect_clears);
            value["reached_limit"] = json!(measured.finished_share());
        }
        value
    }
}

/// A judge that keeps within `time`, and the progress of its `activity`.
pub fn begin(activity: &str, time: Option<Duration>, context: &Context) -> (Judge, Progress) {
    let mut allowance = Allowance::default();
    allowance.deadline = time.and_then(|time| Instant::now().checked_add(time));
    let progress = Progress::new("", &context.monitor);
    let limit = time.map(|time| format!(", for at most {}", describe_time(time)));
    progress.announce(&format!("{activity}{}", limit.unwrap_or_default()));
    progress.set_activity(activity);
    progress.set_forecast(Some(Box::new(LongWait { is_known: time.is_some() })));
    (context.judge.clone().within(allowance), progress)
}

struct LongWait {
    is_known: bool,
}

impl Forecast for LongWait {
    fn time_left(&self, status: Option<Status>, _: f64) -> Option<Duration> {
        status?.time_left
    }

    fn remark(&mut self, time_left: TimeLeft) -> Option<String> {
        (time_left.longest > LONG && !std::mem::replace(&mut self.is_known, true)).then(|| {
            format!("This may take {time_left} more. With --seconds N it stops in that time, and gives what it has.")
        })
    }
}
