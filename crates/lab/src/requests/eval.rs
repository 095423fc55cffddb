use linesmith_play::{Bot, Game, Measurement, Method, Player, SearchSettings};
use linesmith_settings::{Message, Need, flag, message};
use linesmith_sim::{Aim, Randomizer, RuleSettings, StreamKey};
use serde::Serialize;

use crate::answer::Answer;
use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::measuring::own_game::{self, MeanScore};
use crate::measuring::{Figures, MethodSettings, USUAL_TIME};
use crate::players::{PlayerOptions, describe_search};
use crate::rounding::three_digits;
use crate::sources::PlayerSource;
use crate::standing::Mean;
use crate::text::{clears_row, long_number, percent, plural, row, table};

/// Measures a player.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Evaluate {
    pub player: PlayerSource,
    pub method: MethodSettings,
    pub own_game: OwnGame,
    pub options: PlayerOptions,
}

/// What [`Evaluate`] gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Evaluation {
    #[serde(flatten)]
    pub result: Evaluated,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSettings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchSettings>,
}

impl Evaluation {
    /// Each game's score, in their order. The estimate has none, and nor have more than a million games.
    pub fn per_game(&self) -> Option<Vec<f64>> {
        match &self.result {
            Evaluated::Measured(figures) => figures.per_game.clone(),
            Evaluated::Played(game) => Some(vec![game.points.unwrap_or(game.lines) as f64]),
            Evaluated::Scored(score) => Some(score.per_game.clone()),
        }
    }
}

/// How a player did.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Evaluated {
    /// In many games, or by the estimate.
    Measured(Box<Figures>),
    /// In the one game of a fixed sequence.
    Played(OneGame),
    /// In the user's own game.
    Scored(MeanScore),
}

#[derive(Debug, Serialize)]
pub struct OneGame {
    pub placed: u64,
    pub lines: u64,
    pub topped_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<u64>,
}

impl Form for Evaluate {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.method), self.own_game.section()];
        own.into_iter().chain(self.options.sections()).collect()
    }
}

impl Evaluate {
    /// Measures it.
    pub fn run(self, lab: &Lab) -> Result<Answer<Evaluation>, Failure> {
        let method = self.method.checked(&self.options.game)?;
        let (name, seed) = (self.player.name(), method.seed);
        if let Some(program) = self.own_game.program(lab) {
            let scores = own_game::measure(&program, std::slice::from_ref(&self.player), &self.options, &method, lab)?;
            return Ok(scores.of_one().map(|score| Evaluation {
                result: Evaluated::Scored(score),
                seed,
                rules: None,
                search: None,
            }));
        }
        let player = self.options.load(&self.player, &|_| false, lab)?;
        let rules = player.rules();
        method.warn_of_idle_settings(&[&player], self.method.seed.is_some(), lab);
        if rules.aim() == Aim::Wins {
            self.options.game.warn_without(&[Need::Opponent], "eval plays alone, so use compare", lab);
            let reason = message!("eval plays alone, so use compare, or {}", flag("garbage_rate"));
            self.options.game.warn_without(&[Need::Garbage], reason, lab);
        }
        let mut rows = Vec::new();
        let (result, feat, advice) = match rules.randomizer() {
            Randomizer::Sequence(pieces) if method.is_open() => {
                method.warn_for_one_game(lab);
                let game = OneGame::play(&player, pieces.len() as u64, method.key(), lab)?;
                rows.extend(game.rows());
                let feat = format!("clears {} line{} of this sequence", game.lines, plural(game.lines));
                (Evaluated::Played(game), feat, None)
            }
            _ => {
                let measured = method.measure(name, &player, method.time(USUAL_TIME), lab)?;
                rows.extend(describe(&measured));
                let for_wins = format!("linesmith compare OPPONENT {name}");
                rows.extend((rules.aim() == Aim::Wins).then(|| row!["For a win rate", for_wins]));
                let advice = method.advice(&measured, rules);
                let aim = if rules.aim() == Aim::Wins { Aim::Attack } else { rules.aim() };
                let feat = Mean::from(&measured).as_a_feat(Some(aim)).unwrap_or("could not be measured".into());
                (Evaluated::Measured(Box::new(Figures::of(&measured, advice.clone()))), feat, advice)
            }
        };
        rows.extend([row!["Rules", rules], row!["Search", describe_search(&player)], row!["Seed", seed]]);
        let text = Message::of(|voice| {
            let note = advice.as_ref().map(|advice| row!["Note", advice.in_voice(voice)]);
            format!("{name} {feat}.\n\n{}", table("<<", &[&rows, note.as_slice()].concat()))
        });
        let mut rules = RuleSettings::from(rules);
        rules.sequence = None;
        Ok(Answer::new(Evaluation { result, seed, rules: Some(rules), search: Some(player.search_settings()) }, text))
    }
}

fn describe(measured: &Measurement) -> Vec<Vec<String>> {
    let mut rows = describe_result(measured, "");
    if let Some(games) = &measured.whole_games {
        rows.extend(describe_result(games, " in its place"));
    }
    rows.extend(measured.why_not_estimated.iter().map(|reason| row!["No estimate", reason.message]));
    rows
}

fn describe_result(measured: &Measurement, why: &str) -> Vec<Vec<String>> {
    let (samples, pieces) = (long_number(measured.samples as f64), three_digits(measured.pieces as f64));
    let mut rows = vec![match measured.method {
        Method::Games => {
            row!["Method", format!("whole games{why}: {samples} game{}, {pieces} pieces", plural(measured.samples))]
        }
        _ => row!["Method", format!("the estimate{why}: {samples} replicas, {pieces} pieces")],
    }];
    // Where lines are the aim, the first sentence has them.
    let lines = measured.lines.filter(|_| measured.points.or(measured.attack).is_some());
    rows.extend(
        Mean { figure: lines, is_capped: measured.capped > 0 }.describe().map(|lines| row!["Mean lines", lines]),
    );
    rows.extend(measured.unresolved.iter().map(|reason| row!["No figure", reason]));
    rows.extend(measured.attack.map(|_| row!["Opponent", "none"]));
    rows.extend(measured.clears.map(clears_row));
    rows.extend(measured.tally.map(|tally| {
        let counts = [tally.t_spins, tally.minis, tally.perfect_clears];
        let [t_spins, minis, perfect] = counts.map(|count| long_number(count as f64));
        row!["Among those", format!("{t_spins} by T-spin, {minis} by mini, {perfect} perfect")]
    }));
    if let Some(share) = measured.finished_share() {
        rows.extend(measured.tetris_rate().map(|rate| row!["Tetris rate", format!("{} of the lines", percent(rate))]));
        rows.push(row!["Reached the limit", format!("{} of the games", percent(share))]);
    }
    rows
}

impl OneGame {
    fn play(player: &Player, pieces: u64, key: StreamKey, lab: &Lab) -> Result<Self, Failure> {
        let (rules, mut bot) = (player.rules(), Bot::new(player));
        let mut game = Game::new(rules, key);
        let progress = lab.progress("playing the sequence");
        while game.current().is_some() {
            progress.set_count((game.placed(), pieces, "pieces"));
            lab.monitor.report(1)?;
            let chosen = bot.choose(&mut game);
            game.advance_or_resign(chosen);
        }
        Ok(Self {
            placed: game.placed(),
            lines: game.lines(),
            topped_out: game.topped_out(),
            level: rules.start_level().map(|_| game.level()),
            points: (rules.aim() == Aim::Points).then(|| game.points()),
            attack: rules.has_attack().then(|| game.attack()),
        })
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let topped_out = if self.topped_out { "yes" } else { "no" };
        let mut rows = vec![row!["Placed", self.placed], row!["Lines", self.lines], row!["Topped out", topped_out]];
        rows.extend(self.level.map(|level| row!["Level", level]));
        rows.extend(self.points.map(|points| row!["Points", points]));
        rows.extend(self.attack.map(|attack| row!["Attack", attack]));
        rows
    }
}
