//! Measuring a player for `eval`, `compare` and `export`: for how long, and what the result is worth.

use std::time::{Duration, Instant};

use clap::Args;
use linesmith_evolve::{Figure, Verdict};
use linesmith_play::{Allowance, DEFAULT_CAP, Judge, Measurement, Player};
use linesmith_sim::Randomizer;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::{SeedFlag, count, seconds};
use crate::output::warn_if;
use crate::progress::{Progress, describe_time};

/// How long one player is measured for at most, unless the user says how well.
pub const USUAL_TIME: Duration = Duration::from_secs(30);
const USUAL_PRECISION: f64 = 0.05;
/// What to do about a player that does not lose.
pub const FOR_A_FIGURE: &str = "for a figure, use a lower --board or --aim points, or allow more --seconds";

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
    /// Half the width wanted of the 95% interval [default: 5%]
    #[arg(long, value_name = "PERCENT", value_parser = share)]
    precision: Option<f64>,
    /// Stop after this time, with a wider interval or a lower bound [default: 30, or 45 for compare; no limit
    /// with --games or --precision]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<f64>,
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
        let is_beyond = self.cap.zip(rules.length()).is_some_and(|(cap, length)| cap >= length);
        warn_if(is_beyond, "cap", "a game for points ends at its --length before that");
    }

    /// Warns of the flags that change nothing for the one game of a fixed sequence.
    pub fn warn_for_one_game(&self) {
        warn_if(self.seconds.is_some(), "seconds", "the game of a fixed sequence is played to its end");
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
        let (judge, _progress) = begin(&format!("measuring {name}"), time, context);
        Ok(match self.games {
            Some(games) => judge.games(player, key, games, self.cap.unwrap_or(DEFAULT_CAP))?,
            None if self.estimate => judge.estimate(player, key, precision)?,
            None => judge.measure(player, key, precision)?,
        })
    }

    /// Why `measured` is less than was asked for, and what to do about it.
    pub fn advice(&self, measured: &Measurement) -> Option<String> {
        let Measurement { capped, samples, ran_out, .. } = *measured.whole_games.as_deref().unwrap_or(measured);
        let cut = format!("{capped} of {samples} games were cut short, not lost, so the mean is a lower bound");
        match (capped > 0, ran_out) {
            (true, false) if self.games.is_some() => Some(format!("{cut}; raise --cap, or use --estimate")),
            (true, _) => Some(format!("{cut}; {FOR_A_FIGURE}")),
            (false, true) => Some("the time ran out first; for a narrower interval, allow more --seconds".into()),
            (false, false) => None,
        }
    }

    pub fn json(&self, measured: &Measurement) -> Value {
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
            "advice": self.advice(measured),
        });
        if let Some(points) = measured.points {
            value["mean_points"] = json!(points.mean);
            value["points_interval"] = json!(points.interval);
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
    (context.judge.clone().within(allowance), progress)
}

/// A mean, and whether it is only a lower bound.
#[derive(Clone, Copy)]
pub struct Mean {
    pub figure: Option<Figure>,
    pub is_capped: bool,
}

impl From<&Measurement> for Mean {
    fn from(measured: &Measurement) -> Self {
        let measured = measured.whole_games.as_deref().unwrap_or(measured);
        Self { figure: measured.score(), is_capped: measured.capped > 0 }
    }
}

impl From<&Verdict> for Mean {
    fn from(verdict: &Verdict) -> Self {
        Self { figure: verdict.figure, is_capped: verdict.capped > 0 }
    }
}

/// One mean against another.
pub struct Standing {
    pub ratio: Option<Figure>,
    /// `None` where the measurements cannot tell.
    pub real: Option<bool>,
    pub verdict: &'static str,
}

impl Standing {
    pub fn of(own: Mean, first: Mean) -> Self {
        let Some((score, base)) = own.figure.zip(first.figure) else {
            return Self { ratio: None, real: None, verdict: "cannot tell: unresolved" };
        };
        let real = score.differs_from(&base);
        let better = score.mean > base.mean;
        // A capped mean is a lower bound, so it can show only that its player is the better.
        let lower_is_capped = (if better { first } else { own }).is_capped;
        let (real, verdict) = match (real, better) {
            _ if lower_is_capped || (!real && (own.is_capped || first.is_capped)) => {
                (None, "cannot tell: games were capped")
            }
            (true, true) => (Some(true), "better: the difference is real"),
            (true, false) => (Some(true), "worse: the difference is real"),
            (false, _) => (Some(false), "the difference could be chance"),
        };
        Self { ratio: score.ratio_to(&base), real, verdict }
    }
}
