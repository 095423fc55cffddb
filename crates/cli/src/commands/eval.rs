use clap::Args;
use linesmith_play::{Bot, Game, Measurement, Method, Player};
use linesmith_sim::{Aim, Randomizer, RuleSettings, Rules, StreamKey};
use serde_json::{Value, json};

use crate::context::Context;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::measuring::{MethodFlags, USUAL_TIME, cause};
use crate::output::{answer, long_number, percent, plural, row, table, warn_if};
use crate::own_game;
use crate::players::{PlayerFlags, describe_search};
use crate::progress::Progress;
use crate::standing::Mean;

/// The rules that a player of a game for wins does not meet alone.
const OF_TWO_PLAYERS: [&str; 3] = ["clock", "messiness", "garbage_rises"];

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
    evaluator: EvaluatorFlags,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Eval {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if let Some(program) = self.evaluator.program() {
            let names = std::slice::from_ref(&self.player);
            return own_game::measure(&program, names, &self.flags, &self.method, context)?.print_one(self.json);
        }
        let player = self.flags.load(&self.player, &|_| false)?;
        self.method.warn_of_idle_flags(std::slice::from_ref(&player));
        if player.rules().aim() == Aim::Wins {
            for key in self.flags.game.given() {
                warn_if(OF_TWO_PLAYERS.contains(&key), key, "eval plays alone, so use compare, or --garbage-rate");
            }
        }
        let (mut value, rows) = match player.rules().randomizer() {
            Randomizer::Sequence(pieces) if self.method.is_open() => {
                self.method.warn_for_one_game();
                play_sequence(&player, pieces.len() as u64, self.method.seed.key(), context)?
            }
            _ => {
                let measured = self.method.measure(&self.player, &player, self.method.time(USUAL_TIME), context)?;
                (self.method.json(&measured, player.rules()), self.describe(&measured, player.rules()))
            }
        };
        let seed = self.method.seed.number();
        let mut rules = RuleSettings::from(player.rules());
        rules.sequence = None;
        value["seed"] = json!(seed);
        value["rules"] = json!(rules);
        value["search"] = json!(player.search_settings());
        let heading = [
            row!["Player", self.player],
            row!["Rules", player.rules()],
            row!["Search", describe_search(&player)],
            row!["Seed", seed],
        ];
        answer(self.json, value, table("<<", &[&heading, &rows[..]].concat()))
    }

    fn describe(&self, measured: &Measurement, rules: &Rules) -> Vec<Vec<String>> {
        let mut rows = describe_result(measured, if self.method.is_open() { " (picked for this player)" } else { "" });
        if let Some(games) = &measured.whole_games {
            rows.extend(describe_result(games, " in its place"));
        }
        rows.extend(measured.why_not_estimated.iter().map(|reason| row!["No estimate", cause(reason)]));
        let for_wins = format!("linesmith compare OPPONENT {}", self.player);
        rows.extend((rules.aim() == Aim::Wins).then(|| row!["For a win rate", for_wins]));
        rows.extend(self.method.advice(measured, rules).map(|advice| row!["Note", advice]));
        rows
    }
}

fn describe_result(measured: &Measurement, why: &str) -> Vec<Vec<String>> {
    let [samples, pieces] = [measured.samples, measured.pieces].map(|count| long_number(count as f64));
    let mut rows = vec![match measured.method {
        Method::Games => {
            row!["Method", format!("whole games{why}: {samples} game{}, {pieces} pieces", plural(measured.samples))]
        }
        _ => row!["Method", format!("splitting estimate{why}: {samples} replicas, {pieces} pieces")],
    }];
    let describe = |figure| Mean { figure, is_capped: measured.capped > 0 }.describe();
    rows.extend(describe(measured.lines).map(|lines| row!["Mean lines", lines]));
    rows.extend(measured.unresolved.iter().map(|reason| row!["Result", format!("unresolved: {reason}")]));
    rows.extend(describe(measured.points).map(|points| row!["Mean points", points]));
    rows.extend(describe(measured.attack).map(|attack| row!["Attack a piece", format!("{attack}, playing alone")]));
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

pub fn clears_row(clears: [u64; 4]) -> Vec<String> {
    let [one, two, three, four] = clears.map(|count| long_number(count as f64));
    row!["Clears", format!("{one} single, {two} double, {three} triple, {four} four-row")]
}

fn play_sequence(
    player: &Player,
    pieces: u64,
    key: StreamKey,
    context: &Context,
) -> Result<(Value, Vec<Vec<String>>), Failure> {
    let mut bot = Bot::new(player);
    let mut game = Game::new(player.rules(), key);
    let progress = Progress::new("playing the sequence", &context.monitor);
    while game.current().is_some() {
        progress.set_count((game.placed(), pieces, "pieces"));
        context.monitor.report(1)?;
        let chosen = bot.choose(&mut game);
        game.advance_or_resign(chosen);
    }
    let mut value = json!({ "placed": game.placed(), "lines": game.lines(), "topped_out": game.topped_out() });
    let mut rows = vec![
        row!["Placed", game.placed()],
        row!["Lines", game.lines()],
        row!["Topped out", if game.topped_out() { "yes" } else { "no" }],
    ];
    if player.rules().start_level().is_some() {
        value["level"] = json!(game.level());
        rows.push(row!["Level", game.level()]);
    }
    if player.rules().aim() == Aim::Points {
        value["points"] = json!(game.points());
        rows.push(row!["Points", game.points()]);
    }
    if player.rules().is_guideline() {
        value["attack"] = json!(game.attack());
        rows.push(row!["Attack", game.attack()]);
    }
    Ok((value, rows))
}
