//! The players that a champion is set beside.

use std::time::Duration;

use linesmith_evolve::Checkpoint;
use linesmith_evolve::charts::published_lines;
use linesmith_play::{Allowance, Figure, Judge, Player};
use linesmith_sim::{Moves, Purpose, StreamKey};
use web_time::Instant;

use super::budget::Trigger;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::Mean;

/// The presets whose weights are from papers.
const PUBLISHED: [&str; 3] = ["dellacherie", "bcts", "dt-20"];
/// They play only to survive, so a run on the NES also meets the weights of this one.
const FOR_THE_NES: &str = "nes-fast";
/// A run in the Guideline's game meets only the weights of this one.
const FOR_THE_GUIDELINE: &str = "cold-clear-2";
/// Each player may have the pieces of training over this, or those of some seconds on one core if that is more.
const TRAINING_PER_PIECE: u64 = 200;
const SECONDS_UNASKED: f64 = 1.0;
const SECONDS_ASKED: f64 = 5.0;
const LONGEST_TIME: Duration = Duration::from_secs(4);
const PRECISION_UNASKED: f64 = 0.1;
const PRECISION_ASKED: f64 = 0.05;

#[derive(Clone)]
pub struct Rival {
    pub name: String,
    pub mean: Mean,
    /// Whether the mean is a paper's, which has no interval.
    pub is_quoted: bool,
}

/// Measures players, and remembers them, as the runs of a study mostly share their game.
pub struct Rivals<'a> {
    trigger: Trigger,
    lab: &'a Lab,
    measured: Vec<(Player, Mean)>,
}

impl<'a> Rivals<'a> {
    pub fn new(trigger: Trigger, lab: &'a Lab) -> Self {
        Self { trigger, lab, measured: Vec::new() }
    }

    /// The run's start, and then the published players.
    pub fn of(&mut self, run: &Checkpoint) -> Result<Vec<Rival>, Failure> {
        let experiment = run.experiment();
        let mut rivals = Vec::new();
        let mut add = |name: String, mean, is_quoted| rivals.push(Rival { name, mean, is_quoted });
        let start = experiment.player(experiment.start()).ok().or_else(|| run.starting_net().cloned());
        let is_zero = !experiment.trains_a_net() && experiment.start().iter().all(|&weight| weight == 0.0);
        let name = if is_zero { "The start: zero weights" } else { "The start" };
        match (run.start_verdict(), &start) {
            (None, _) if is_zero && experiment.discovers() => {}
            (Some(verdict), _) => add(name.into(), verdict.into(), false),
            (None, Some(start)) => add(name.into(), self.measure(start, run)?, false),
            (None, None) => {}
        }

        let Some(rules) = experiment.rules() else { return Ok(rivals) };
        let quoted = published_lines(rules);
        for &(name, lines) in &quoted {
            let figure = Figure::of_samples(&[lines, lines]);
            add(format!("{name}, as published"), Mean { figure: Some(figure), is_capped: false }, true);
        }
        let own = start.filter(|_| !experiment.trains_a_net());
        let for_its_game = (rules.moves() == Moves::Taps).then_some(FOR_THE_NES);
        let for_its_game = for_its_game.or(rules.is_guideline().then_some(FOR_THE_GUIDELINE));
        for name in PUBLISHED.into_iter().filter(|_| quoted.is_empty() && !rules.is_guideline()).chain(for_its_game) {
            let Some(preset) = Player::preset(name) else { continue };
            let player = own.as_ref().map_or_else(|| preset.under(rules), |own| own.with_choices_of(&preset));
            // Its features need not exist in this game.
            if let Ok(player) = player {
                add(format!("{name}, measured in this game"), self.measure(&player, run)?, false);
            }
        }
        Ok(rivals)
    }

    fn measure(&mut self, player: &Player, run: &Checkpoint) -> Result<Mean, Failure> {
        if let Some((_, mean)) = self.measured.iter().find(|(other, _)| other == player) {
            return Ok(*mean);
        }
        let (seconds, precision) = match self.trigger {
            Trigger::Unasked => (SECONDS_UNASKED, PRECISION_UNASKED),
            Trigger::Asked => (SECONDS_ASKED, PRECISION_ASKED),
        };
        let pieces = (run.training_pieces() / TRAINING_PER_PIECE).max((seconds * player.pieces_in_a_second()) as u64);
        let mut allowance = Allowance::default();
        allowance.pieces = Some(pieces);
        allowance.deadline = Instant::now().checked_add(LONGEST_TIME);
        let key = StreamKey::new(run.experiment().seed(), Purpose::Evaluation);
        let judge = self.lab.judge.clone().within(allowance);
        if let Some(opponent) = run.experiment().opponent() {
            let record = judge.duel(player, opponent, key, Judge::games_for_a_duel(precision)?)?;
            return Ok(Mean { figure: record.win_rate(), is_capped: false });
        }
        let mean = Mean::from(&judge.measure(player, key, precision)?);
        self.measured.push((player.clone(), mean));
        Ok(mean)
    }
}
