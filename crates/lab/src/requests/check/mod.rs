//! `check`: whether a player makes the moves in a log of another bot.

mod advice;
mod differences;

use std::path::PathBuf;

use linesmith_formats::{Error as FormatError, read_text};
use linesmith_play::check::{Log, LoggedMove, Replay, Report, best_variant, open_settings, read_log};
use linesmith_play::{Player, SearchSettings};
use linesmith_settings::{Code, Diagnostic, Message, Need, flag, flag_with, message};
use linesmith_sim::RuleSettings;
use serde::Serialize;

use crate::answer::Answer;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::players::{PlayerOptions, describe_search};
use crate::sources::PlayerSource;
use crate::text::{plural, row, table};
use advice::{Advice, Suggestion};
use differences::Differing;

/// The differing lines that are listed by number.
const LISTED_LINES: usize = 10;

/// Checks that a player makes the moves in a log of another bot.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Check {
    pub player: PlayerSource,
    pub log: PathBuf,
    pub options: PlayerOptions,
}

/// A log that has been replayed. What would mend its differences is yet to be found, which can take much longer.
pub struct Replayed {
    check: Check,
    player: Player,
    replay: Replay,
}

/// What [`Check`] gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Checked {
    pub moves: usize,
    pub agreed: usize,
    pub tied: usize,
    pub by_chance: f64,
    pub passed: bool,
    pub skipped: usize,
    pub impossible: usize,
    pub differing_lines: Vec<usize>,
    pub differences: Vec<Differing>,
    pub suggestion: Option<Suggestion>,
    pub undecided: Vec<Message>,
    pub rules: RuleSettings,
    pub search: SearchSettings,
}

impl Check {
    /// Replays the log.
    pub fn run(self, lab: &Lab) -> Result<Replayed, Failure> {
        let player = self.load_player(lab)?;
        let log = self.read_log(&player, lab)?;
        let is_hold_idle = self.options.game.rules.hold.is_some() && log.iter().all(|logged| logged.held.is_none());
        lab.warn_if(is_hold_idle, "hold", "no move of the log has a piece under the key \"held\"");

        let replay =
            in_phase("replaying the log", "moves", lab, |progress| Replay::run(&player, log, &lab.monitor, progress));
        let replay = replay.map_err(|error| Failure::from(error).within(self.log.display()))?;
        Ok(Replayed { check: self, player, replay })
    }

    fn load_player(&self, lab: &Lab) -> Result<Player, Failure> {
        let reason = "check takes the pieces from the log, and plays no game";
        self.options.game.warn_without(&[Need::WholeGames], reason, lab);
        // The log will tell which signs are right, and whether the names mean what they do here.
        let options = PlayerOptions { weights: self.options.weights.with_any_signs(), ..self.options.clone() };
        let player = options.load(&self.player, &|_| false, &lab.without(Code::OtherNames))?;
        Replay::can_check(&player)?;
        let wanted = player.previews_wanted();
        let shown = player.rules().preview();
        if wanted > shown {
            return Err(Failure::input(message!(
                "the player looks at {wanted} coming piece{} with a preview of {shown}, and a search past the \
                 preview cannot be checked; use {}, or raise {}",
                plural(wanted.into()),
                flag_with("beam_depth", shown + 1),
                flag("preview")
            )));
        }
        Ok(player)
    }

    fn read_log(&self, player: &Player, lab: &Lab) -> Result<Vec<LoggedMove>, Failure> {
        lab.announce_if_a_stream(&self.log);
        let source = read_text(&self.log).map_err(|error| match error {
            FormatError::TooLarge(_) => {
                Failure::in_file(&self.log, format!("{error}, and keep its first few thousand lines"))
            }
            _ => Failure::of_file(&self.log, error),
        })?;
        let Log { moves: log, shares_lines } =
            read_log(&source, player.rules().size()).map_err(|error| Failure::of_file(&self.log, error))?;
        if shares_lines {
            lab.tell(Diagnostic::info(
                Code::Reading,
                "the log has several moves on a line, so line N below means its Nth move",
            ));
        }
        let lacks_a_level = log.iter().any(|logged| logged.level.is_none() && !logged.unreadable.contains(&"level"));
        if let Some(level) = player.rules().start_level().filter(|_| lacks_a_level) {
            lab.tell(Diagnostic::info(
                Code::Assumed,
                format!("moves that log no \"level\" are taken to be at level {level}"),
            ));
        }
        Ok(log)
    }
}

impl Replayed {
    /// Tries other settings and signs. The answer's text follows that of [`describe`](Self::describe).
    pub fn advise(&self, lab: &Lab) -> Result<Answer<Checked>, Failure> {
        let advice = self.find_advice(lab)?;
        let paragraphs = advice.paragraphs(&self.player, &self.replay).into_iter().map(|text| message!("\n{}", text));
        let report = self.replay.report();
        let problem = match report.moves - report.agreed {
            0 if report.moves == 0 => Some("the log has no move that can be judged; log more".to_owned()),
            0 if report.proves_nothing() => Some(format!(
                "the agreement proves nothing, as the player takes {} of all placements for a best move; check that \
                 it has all of your bot's weights, and log more moves",
                percent(report.by_chance)
            )),
            0 => None,
            differing => Some(format!("the player differs on {differing} of the log's {} moves", report.moves)),
        };
        let failure = problem.map(|problem| Failure::other(Code::Disagreement, problem));
        Ok(Answer { failure, ..Answer::new(as_data(&self.player, report, &advice), Message::joined(paragraphs, "\n")) })
    }

    fn find_advice(&self, lab: &Lab) -> Result<Advice, Failure> {
        let Self { check, player, replay } = self;
        let report = replay.report();
        let activity = "trying other settings and signs";
        let variant = in_phase(activity, "variants", lab, |progress| best_variant(replay, progress))?;
        let (best, agreed) = variant.as_ref().map_or((player, report.agreed), |found| (&found.player, found.agreed));
        let open = if agreed == report.moves && !report.proves_nothing() {
            in_phase(activity, "variants", lab, |progress| open_settings(replay, best, progress))?
        } else {
            Vec::new()
        };
        let options = check.options.weights.options();
        let negate = variant.as_ref().and_then(|variant| options.negate_flag(player.weights(), &variant.flipped));
        Ok(Advice { variant, open, was_negated: options.negate || !options.negated.is_empty(), negate })
    }

    /// How far the player agrees with the log, and where it does not.
    pub fn describe(&self) -> Message {
        let (player, report) = (&self.player, self.replay.report());
        let mut rows = vec![
            row!["Player", self.check.player.name()],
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
        Message::joined([table("<<", &rows).into()].into_iter().chain(differences), "\n\n")
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Shows the progress of `work`, which tells how many of `unit` are done and how many there are.
fn in_phase<T>(activity: &str, unit: &'static str, lab: &Lab, work: impl FnOnce(&dyn Fn(u64, u64)) -> T) -> T {
    let progress = lab.progress(activity);
    work(&|done, total| progress.set_count((done, total, unit)))
}

fn as_data(player: &Player, report: &Report, advice: &Advice) -> Checked {
    let mut rules = RuleSettings::from(player.rules());
    rules.sequence = None;
    let differences = report.differences.iter().map(|difference| differences::as_data(difference, player));
    Checked {
        moves: report.moves,
        agreed: report.agreed,
        tied: report.tied,
        by_chance: report.by_chance,
        passed: report.agreed == report.moves && !report.proves_nothing(),
        skipped: report.skipped + report.blocked,
        impossible: report.impossible_moves(),
        differing_lines: report.differing_lines.clone(),
        differences: differences.collect(),
        suggestion: advice.suggestion(),
        undecided: advice.open.iter().flat_map(advice::flags).collect(),
        rules,
        search: player.search_settings(),
    }
}
