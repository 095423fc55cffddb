//! Measuring a player: by which method, and for how long.

use std::time::Duration;

use linesmith_play::{Allowance, DEFAULT_CAP, Danger, Judge, Measurement, Player, Status};
use linesmith_settings::{
    Code, Diagnostic, Flag, Message, SettingType, Value, flag, flag_with, message, random_seed, settings, switch,
};
use linesmith_sim::{Aim, Purpose, Randomizer, Rules, StreamKey};
use web_time::Instant;

use crate::failure::Failure;
use crate::form::refuse_together;
use crate::lab::Lab;
use crate::players::GameOptions;
use crate::progress::{Forecast, Progress, TimeLeft, describe_time};

/// How long one player is measured for at most, unless the user says how well.
pub const USUAL_TIME: Duration = Duration::from_secs(30);
const USUAL_PRECISION: f64 = 0.05;
/// Measuring that has no limit on time says how to set one, if it will take longer than this.
const LONG: Duration = Duration::from_secs(120);

/// What to do about a mean that is only a lower bound.
pub fn for_a_figure(rules: &Rules) -> Message {
    let otherwise = match rules.aim() {
        Aim::Lines => {
            message!("if the player never loses use a lower {} or {}", flag("board"), flag_with("aim", "points"))
        }
        _ => message!("use a shorter {}", flag("length")),
    };
    message!("for a figure, allow more {}, or {}", flag("seconds"), otherwise)
}

/// A share, written as `5%`, `5` or `0.05`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Share(pub f64);

impl SettingType for Share {
    fn from_text(text: &str) -> Result<Self, String> {
        let number: f64 =
            text.trim().trim_end_matches('%').trim().parse().map_err(|_| "give a percentage, as in 5%")?;
        Ok(Self(if text.contains('%') || number >= 1.0 { number / 100.0 } else { number }))
    }

    fn to_value(&self) -> Value {
        Value::Text(format!("{}%", 100.0 * self.0))
    }
}

settings! {
    /// How to measure. With no method named, the cheaper is picked.
    pub struct MethodSettings, filled as pub(crate) Measuring {
        /// Play this many whole games.
        games: u64, in 1.., flag Flag::taking("N");
        /// Pieces after which one of those games is cut short [default: 1e9].
        cap: u64, in 1.., flag Flag::taking("N");
        /// Estimate the mean lines, without playing games to their end.
        estimate: bool = false, flag Flag::ALONE;
        /// What the estimate tells dangerous boards by: bcts, own (a net's) or hazard (that preset's)
        /// [default: own for a net; else bcts, and then hazard if that needs more walkers].
        danger: Danger, flag Flag::taking("NAME");
        /// Steps in each of the estimate's replicas at first, from 300 to 1e6 [default: 90 for each row of the board].
        steps: u64, in 1.., flag Flag::taking("N");
        /// Half the width wanted of the 95% interval [default: 5%].
        precision: Share, flag Flag::taking("PERCENT");
        /// Stop after this time, with a wider interval or a lower bound [default: 30, or 45 for compare; no limit
        /// if the games or the precision are given].
        seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
        /// The seed for the pieces [default: a random one, which is printed].
        seed: u64 = random_seed(), flag Flag::taking("N");
    }
}

impl MethodSettings {
    /// These settings with their defaults, unless they contradict each other or the game.
    pub(crate) fn checked(&self, game: &GameOptions) -> Result<Measuring, Failure> {
        let method = self.clone().filled();
        let has_a_sequence = game.given().iter().any(|row| row.key == "sequence");
        let others =
            [("estimate", method.estimate), ("precision", method.precision.is_some()), ("sequence", has_a_sequence)];
        for other in others {
            refuse_together(("games", method.games.is_some()), other)?;
        }
        // Beside another method these get a warning instead.
        let needs = [
            ("cap", method.cap.is_some() && !others.iter().any(|other| other.1), flag("games")),
            ("danger", method.danger.is_some(), switch("estimate")),
            ("steps", method.steps.is_some(), switch("estimate")),
        ];
        let is_met = |key: &str| method.games.is_some() || (key != "cap" && method.estimate);
        match needs.into_iter().find(|(key, is_given, _)| *is_given && !is_met(key)) {
            Some((key, _, needed)) => {
                let refusal = Diagnostic::error(Code::Contradiction, message!("{} needs {}", flag(key), needed));
                Err(Failure::refusal(refusal.fixed_by("add that, or leave it out").about(key)))
            }
            None => Ok(method),
        }
    }
}

impl Measuring {
    pub fn key(&self) -> StreamKey {
        StreamKey::new(self.seed, Purpose::Evaluation)
    }

    fn wanted_precision(&self) -> f64 {
        self.precision.map_or(USUAL_PRECISION, |share| share.0)
    }

    /// Whether the method is left to the program.
    pub fn is_open(&self) -> bool {
        self.games.is_none() && !self.estimate
    }

    /// The time for all the measuring, if it has a limit.
    pub fn time(&self, usual: Duration) -> Option<Duration> {
        let is_sized = self.games.is_some() || self.precision.is_some();
        self.seconds.map(Duration::from_secs_f64).or((!is_sized).then_some(usual))
    }

    /// Warns of the settings that change nothing for these players, who share their rules.
    pub fn warn_of_idle_settings(&self, players: &[&Player], has_a_seed: bool, lab: &Lab) {
        let rules = players[0].rules();
        let is_fixed = matches!(rules.randomizer(), Randomizer::Sequence(_));
        lab.warn_if(is_fixed && self.precision.is_some(), "precision", "a fixed sequence has a fixed number of games");
        let guesses = players.iter().any(|player| player.previews_wanted() > rules.preview());
        lab.warn_if(is_fixed && !guesses && has_a_seed, "seed", "the pieces are fixed, and none is guessed at");
        lab.warn_if(
            self.cap.is_some() && self.games.is_none(),
            "cap",
            message!("it cuts short only the games that {} asks for", flag("games")),
        );
        let is_beyond = self.cap.zip(rules.most_pieces()).is_some_and(|(cap, length)| cap >= length);
        lab.warn_if(is_beyond, "cap", message!("the game ends at its {} before that", flag("length")));
        if !self.estimate {
            self.warn_of_the_estimates_settings(&message!("it changes only what {} does", switch("estimate")), lab);
        }
    }

    fn warn_of_the_estimates_settings(&self, reason: &Message, lab: &Lab) {
        lab.warn_if(self.danger.is_some(), "danger", reason);
        lab.warn_if(self.steps.is_some(), "steps", reason);
    }

    /// Warns of the settings that change nothing when an evaluator plays.
    pub fn warn_for_an_evaluator(&self, lab: &Lab) {
        lab.warn_if(self.cap.is_some(), "cap", "the evaluator ends its own games");
        lab.warn_if(
            self.estimate,
            "estimate",
            message!("an evaluator plays whole games; say how many with {}", flag("games")),
        );
        self.warn_of_the_estimates_settings(&"an evaluator plays whole games".into(), lab);
        lab.warn_if(
            self.precision.is_some(),
            "precision",
            message!("an evaluator plays as many games as {} says", flag("games")),
        );
    }

    /// Warns of the settings that change nothing for the one game of a fixed sequence.
    pub fn warn_for_one_game(&self, lab: &Lab) {
        lab.warn_if(self.seconds.is_some(), "seconds", "the game of a fixed sequence is played to its end");
    }

    /// The games that give a win rate the precision that is wanted, in points of a hundred.
    pub fn games_for_a_duel(&self, lab: &Lab) -> Result<u64, Failure> {
        if self.estimate {
            return Err(Failure::input(message!(
                "{} contradicts aim wins; wins are counted in games, so leave it out",
                switch("estimate")
            )));
        }
        lab.warn_if(self.cap.is_some(), "cap", message!("a game for wins is drawn at its {}", flag("length")));
        let games = self.games.map_or_else(|| Judge::games_for_a_duel(self.wanted_precision()), Ok)?;
        if games % 2 == 1 && self.games.is_some() {
            let text = format!("games come in pairs, so {} are played", games + 1);
            lab.tell(Diagnostic::info(Code::Assumed, text).about("games"));
        }
        Ok(games)
    }

    pub fn measure(
        &self,
        name: &str,
        player: &Player,
        time: Option<Duration>,
        lab: &Lab,
    ) -> Result<Measurement, Failure> {
        let precision = self.wanted_precision();
        let key = self.key();
        let (judge, _progress) = begin(&format!("measuring {name}"), time, lab);
        let mut judge = judge.keeping_scores();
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
    pub fn advice(&self, measured: &Measurement, rules: &Rules) -> Option<Message> {
        let Measurement { capped, samples, ran_out, .. } = *measured.whole_games.as_deref().unwrap_or(measured);
        let cut = format!("{capped} of {samples} games were cut short, not lost, so the mean is a lower bound");
        match (capped > 0, ran_out) {
            (true, false) if self.games.is_some() && Judge::can_estimate(rules).is_err() => {
                Some(message!("{cut}; raise {}", flag("cap")))
            }
            (true, false) if self.games.is_some() => {
                Some(message!("{cut}; raise {}, or use {}", flag("cap"), switch("estimate")))
            }
            (true, _) => Some(message!("{cut}; {}", for_a_figure(rules))),
            (false, true) => {
                Some(message!("the time was too short for the full measurement; allow more {}", flag("seconds")))
            }
            (false, false) => None,
        }
    }
}

/// A judge that keeps within `time`, and the progress of its `activity`.
pub fn begin(activity: &str, time: Option<Duration>, lab: &Lab) -> (Judge, Progress) {
    let mut allowance = Allowance::default();
    allowance.deadline = time.and_then(|time| Instant::now().checked_add(time));
    let progress = lab.progress("");
    let limit = time.map(|time| format!(", for at most {}", describe_time(time)));
    progress.announce(&format!("{activity}{}", limit.unwrap_or_default()));
    progress.set_activity(activity);
    progress.set_forecast(Some(Box::new(LongWait { is_known: time.is_some() })));
    (lab.judge.clone().within(allowance), progress)
}

struct LongWait {
    is_known: bool,
}

impl Forecast for LongWait {
    fn time_left(&self, status: Option<Status>, _: f64) -> Option<Duration> {
        status?.time_left
    }

    fn remark(&mut self, time_left: TimeLeft) -> Option<Message> {
        (time_left.longest > LONG && !std::mem::replace(&mut self.is_known, true)).then(|| {
            message!(
                "This may take {time_left} more. With {} it stops in that time, and gives what it has.",
                flag_with("seconds", "N")
            )
        })
    }
}
