//! `check`: whether a player makes the moves in a log of another bot.

mod advice;
mod differences;

use std::path::PathBuf;

use clap::Args;
use linesmith_formats::{Error as FormatError, read_text};
use linesmith_play::Player;
use linesmith_play::check::{Log, LoggedMove, Replay, Report, best_variant, open_settings, read_log};
use linesmith_sim::RuleSettings;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{announce_if_a_stream, note, plural, print, row, table, warn_if};
use crate::players::{PlayerFlags, describe_search};
use crate::progress::Progress;
use advice::Advice;

/// The rules that say which pieces come, and how a game ends and is scored.
const OF_WHOLE_GAMES: [&str; 8] = ["lines", "pieces", "odds", "sequence", "aim", "points", "length", "block_out"];
/// The differing lines that are listed by number.
const LISTED_LINES: usize = 10;

#[derive(Args)]
pub struct Check {
    /// A preset, a weights file or a run's folder
    player: String,
    /// Your bot's moves, a JSON object for each, with the keys rows (top first), piece, after (the board once full
    /// rows are gone) and, if it uses them, preview and held
    #[arg(value_name = "MOVES.jsonl")]
    log: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let player = self.load_player()?;
        let log = self.read_log(&player)?;
        let is_hold_idle = self.flags.game.given().contains(&"hold") && log.iter().all(|logged| logged.held.is_none());
        warn_if(is_hold_idle, "hold", "no move of the log has a piece under the key \"held\"");

        let replay = in_phase("replaying the log", "moves", context, |progress| {
            Replay::run(&player, log, &context.monitor, progress)
        });
        let replay = replay.map_err(|error| match error {
            linesmith_play::Error::Interrupted => Failure::Interrupted,
            error => Failure::in_file(&self.log, error),
        })?;
        let report = replay.report();
        // What follows can take much longer, and an interruption should not lose this.
        if !self.json {
            print(self.describe(&player, report))?;
        }

        let advice = self.find_advice(&player, &replay, context)?;
        if self.json {
            print(as_json(&player, report, &advice))?;
        } else {
            advice.paragraphs(&player, &replay).into_iter().try_for_each(|text| print(format!("\n{text}")))?;
        }
        match report.moves - report.agreed {
            0 if report.moves == 0 => Err(Failure::Other("the log has no move that can be judged; log more".into())),
            0 if report.proves_nothing() => Err(Failure::Other(format!(
                "the agreement proves nothing, as the player takes {} of all placements for a best move; check that \
                 it has all of your bot's weights, and log more moves",
                percent(report.by_chance)
            ))),
            0 => Ok(()),
            differing => {
                Err(Failure::Other(format!("the player differs on {differing} of the log's {} moves", report.moves)))
            }
        }
    }

    fn load_player(&self) -> Result<Player, Failure> {
        // The log will tell which signs are right.
        let flags = PlayerFlags { names: self.flags.names.with_any_signs(), ..self.flags.clone() };
        let player = flags.load_to_check(&self.player)?;
        for key in self.flags.game.given() {
            warn_if(OF_WHOLE_GAMES.contains(&key), key, "check takes the pieces from the log, and plays no game");
        }
        if player.rules().is_guideline() {
            return Err(Failure::Input(
                "a log holds no spins, combos or garbage, so the game guideline cannot be checked; compare your bot's \
                 features with the test positions of linesmith export, or add --game papers"
                    .into(),
            ));
        }
        let wanted = player.previews_wanted();
        let shown = player.rules().preview();
        if wanted > shown {
            return Err(Failure::Input(format!(
                "the player looks at {wanted} coming piece{} with a preview of {shown}, and a search past the preview \
                 cannot be checked; use --beam-depth {}, or raise --preview",
                plural(wanted.into()),
                shown + 1
            )));
        }
        Ok(player)
    }

    fn read_log(&self, player: &Player) -> Result<Vec<LoggedMove>, Failure> {
        announce_if_a_stream(&self.log);
        let source = read_text(&self.log).map_err(|error| match error {
            FormatError::TooLarge => {
                Failure::in_file(&self.log, format!("{error}, and keep its first few thousand lines"))
            }
            _ => Failure::in_file(&self.log, error),
        })?;
        let Log { moves: log, shares_lines } =
            read_log(&source, player.rules().size()).map_err(|error| Failure::in_file(&self.log, error))?;
        if shares_lines {
            note("the log has several moves on a line, so line N below means its Nth move");
        }
        let lacks_a_level = log.iter().any(|logged| logged.level.is_none() && !logged.has_a_bad_level);
        if let Some(level) = player.rules().start_level().filter(|_| lacks_a_level) {
            note(format!("moves that log no \"level\" are taken to be at level {level}"));
        }
        Ok(log)
    }

    fn find_advice(&self, player: &Player, replay: &Replay, context: &Context) -> Result<Advice, Failure> {
        let report = replay.report();
        let activity = "trying other settings and signs";
        let variant = in_phase(activity, "variants", context, |progress| best_variant(replay, progress))?;
        let (best, agreed) = variant.as_ref().map_or((player, report.agreed), |found| (&found.player, found.agreed));
        let open = if agreed == report.moves && !report.proves_nothing() {
            in_phase(activity, "variants", context, |progress| open_settings(replay, best, progress))?
        } else {
            Vec::new()
        };
        let options = self.flags.names.options();
        let negate = variant.as_ref().and_then(|variant| options.negate_flag(player.weights(), &variant.flipped));
        Ok(Advice { variant, open, was_negated: options.negate || !options.negated.is_empty(), negate })
    }

    fn describe(&self, player: &Player, report: &Report) -> String {
        let mut rows = vec![
            row!["Player", self.player],
            row!["Rules", player.rules()],
            row!["Search", describe_search(player)],
            row!["Agreed", format!("{} of {} move{}", report.agreed, report.moves, plural(report.moves as u64))],
        ];
        if report.tied > 0 {
            rows.push(row![
                "Ties",
                format!("in {} of those the player picks another move of equal value", report.tied)
            ]);
        }
        if report.proves_nothing() && report.moves > 0 {
            rows.push(row!["By chance", format!("{} of all placements would agree", percent(report.by_chance))]);
        }
        if report.with_garbage > 0 {
            rows.push(row!["Garbage", format!("rose after {} of the moves", report.with_garbage)]);
        }
        if report.blocked > 0 {
            rows.push(row!["Lost", format!("{} more, where the stack covers the piece's spawn", report.blocked)]);
        }
        if report.skipped > 0 {
            rows.push(row!["Skipped", format!("{} more, which put the first piece in hold", report.skipped)]);
        }
        if !report.differing_lines.is_empty() {
            let listed: Vec<String> = report.differing_lines.iter().take(LISTED_LINES).map(usize::to_string).collect();
            let rest = report.differing_lines.len() - listed.len();
            let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
            rows.push(row!["Differs", format!("at line{} {}{more}", plural(listed.len() as u64), listed.join(", "))]);
        }
        let differences = report.differences.iter().map(|difference| differences::describe(difference, player));
        [table("<<", &rows)].into_iter().chain(differences).collect::<Vec<_>>().join("\n\n")
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Shows the progress of `work`, which tells how many of `unit` are done and how many there are.
fn in_phase<T>(activity: &str, unit: &'static str, context: &Context, work: impl FnOnce(&dyn Fn(u64, u64)) -> T) -> T {
    let progress = Progress::new(activity, &context.monitor);
    work(&|done, total| progress.set_count((done, total, unit)))
}

fn as_json(player: &Player, report: &Report, advice: &Advice) -> Value {
    let mut rules = RuleSettings::from(player.rules());
    rules.sequence = None;
    let differences = report.differences.iter().map(|difference| differences::as_json(difference, player));
    json!({
        "moves": report.moves,
        "agreed": report.agreed,
        "tied": report.tied,
        "by_chance": report.by_chance,
        "passed": report.agreed == report.moves && !report.proves_nothing(),
        "skipped": report.skipped + report.blocked,
        "impossible": report.impossible_moves(),
        "differing_lines": report.differing_lines,
        "differences": differences.collect::<Vec<_>>(),
        "suggestion": advice.suggestion_json(),
        "undecided": advice.open.iter().flat_map(advice::flags).collect::<Vec<_>>(),
        "rules": rules,
        "search": player.search_settings(),
    })
}
