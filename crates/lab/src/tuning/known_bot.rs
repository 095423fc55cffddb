//! A user's bot as its log shows it, and whether linesmith's game then is theirs.

use std::path::Path;

use linesmith_formats::{Error as FormatError, decode, read_at_most, read_bytes};
use linesmith_import::{Error, Fit, Identified, Log, Source, identify};
use linesmith_play::SearchSettings;
use linesmith_settings::words::{quote, same};
use linesmith_settings::{Code, Diagnostic, Idle, Message, Pair, message};
use linesmith_sim::RuleSettings;
use serde::Serialize;

use super::memory::MemoryFiles;
use super::prediction::Predictor;
use crate::answer::Named;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::Mean;
use crate::text::{percent, plural};

const MOST_LOG_BYTES: u64 = 512 << 20;
/// A player that makes less than this share of a bot's moves cannot be trusted to last as long.
const LEAST_AGREEMENT: f64 = 0.92;
/// Boards that follow from no move change how long games last, if there are more than this, and over one in four games.
const HARMLESS_BREAKS: usize = 3;

/// A bot that has been identified.
pub struct KnownBot {
    pub log: Log,
    pub source: Option<Source>,
    pub identified: Identified,
    /// The mean lines of the identified player.
    pub predicted: Mean,
}

/// What `identify` gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Identification {
    pub weights: Named,
    pub formulas: Named<String>,
    pub rules: RuleSettings,
    pub search: SearchSettings,
    pub takes: &'static str,
    pub fit: Fit,
    pub scores: usize,
    pub scores_explained: usize,
    pub turns: usize,
    pub agreed: usize,
    pub lost_games: usize,
    pub logged_mean_lines: Option<f64>,
    pub logged_interval: Option<[f64; 2]>,
    pub predicted_mean_lines: Option<f64>,
    pub predicted_interval: Option<[f64; 2]>,
    pub unexplained: Option<Message>,
    pub source_lines: Named<Vec<usize>>,
}

pub fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into()
}

fn failure(path: &Path, error: Error) -> Failure {
    match error {
        Error::Interrupted => Failure::Interrupted,
        Error::Feature(error) => error.into(),
        error => Failure::of_file(path, error),
    }
}

impl KnownBot {
    /// Reads the files, or takes them from `memory`, finds the player, and measures it.
    pub fn of(
        log: &Path,
        source: Option<&Path>,
        memory: Option<&MemoryFiles>,
        formulas: &[Pair],
        predictor: Predictor,
        lab: &Lab,
    ) -> Result<Self, Failure> {
        let read_source = |path: &Path| {
            let bytes = memory
                .map_or_else(|| read_bytes(path), |files| Ok(files.take(path)))
                .map_err(|error| Failure::of_file(path, error))?;
            Source::new(bytes, &ending_of(path)).map_err(|error| failure(path, error))
        };
        let source = source.map(read_source).transpose()?;
        if memory.is_none() {
            lab.announce_if_a_stream(log);
        }
        let progress = lab.progress("reading the log");
        let bytes = memory.map_or_else(|| read_at_most(log, MOST_LOG_BYTES), |files| Ok(files.take(log)));
        let text = bytes.map(|bytes| decode(&bytes)).map_err(|error| match error {
            FormatError::TooLarge(_) => Failure::in_file(log, format!("{error}, and keep its first 100,000 lines")),
            _ => Failure::of_file(log, error),
        })?;
        let read = Log::read(&text, &lab.monitor).map_err(|error| failure(log, error))?;
        drop(text);
        if let Some(first) = read.damaged.first() {
            let count = read.damaged.len() as u64;
            let passed_over =
                format!("passed over {count} line{} that could not be read, from line {first}", plural(count));
            lab.tell(Diagnostic::note(Code::Reading, passed_over).within(log.display()));
        }
        progress.set_activity("finding its features and rules");
        let identified =
            identify(&read, source.as_ref(), formulas, &lab.monitor).map_err(|error| failure(log, error))?;
        drop(progress);
        let has = |name: &str| identified.player.weights().formulas().entries().iter().any(|(own, _)| same(own, name));
        for (name, _) in formulas.iter().filter(|(name, _)| !has(name)) {
            lab.warn_idle(&Idle::value("define", quote(name), "it was tried, and the scores do not need it"));
        }
        let predicted = predictor.mean_of(&identified.player, lab)?;
        Ok(Self { log: read, source, identified, predicted })
    }

    /// Whether the identified weights are the bot's own.
    pub fn has_its_weights(&self) -> bool {
        self.identified.fit.has_its_weights()
    }

    /// Whether better weights for the identified player are better for the bot. A sum that misses some scores and
    /// also many moves has found a stand-in for one of the bot's features, and training would lean on that.
    pub fn can_be_tuned(&self) -> bool {
        let is_a_stand_in = self.identified.fit == Fit::Partial && self.agreement() < LEAST_AGREEMENT;
        self.has_its_weights() && !self.identified.tried.floats && !is_a_stand_in
    }

    /// The share of its moves that the identified player makes too.
    pub fn agreement(&self) -> f64 {
        self.identified.agreed as f64 / self.identified.turns.max(1) as f64
    }

    /// That share rounded down, so that 100% means every move.
    pub fn agreement_in_percent(&self) -> String {
        percent((1000.0 * self.agreement()).floor() / 1000.0)
    }

    /// Why what linesmith predicts cannot be taken for what the bot does, if so.
    pub fn unexplained(&self) -> Option<Message> {
        let games = &self.log.games;
        let least = self.predicted.figure.map(|figure| figure.mean);
        let disagrees = least
            .is_some_and(|mean| games.disagree_with(mean) && (!self.predicted.is_capped || games.mean() < Some(mean)));
        if games.garbage > games.lost.len() / 10 {
            Some("garbage rises in its games, and none does in linesmith's".into())
        } else if games.breaks > self.log.damaged.len() + (games.lost.len() / 4).max(HARMLESS_BREAKS) {
            Some(message!("{} of its boards do not follow from the one before", games.breaks))
        } else if disagrees {
            Some("linesmith's prediction disagrees with the log's own games".into())
        } else if self.agreement() < LEAST_AGREEMENT {
            Some(message!("linesmith's copy of your bot makes only {} of its moves", self.agreement_in_percent()))
        } else {
            None
        }
    }

    /// The same as data.
    pub fn identification(&self) -> Identification {
        let Identified { player, weights, scores, .. } = &self.identified;
        let lines = |weight: &linesmith_import::Weight| {
            (weight.term.to_string(), weight.literals.iter().map(|literal| literal.line).collect())
        };
        Identification {
            weights: Named(weights.iter().map(|weight| (weight.term.to_string(), weight.value)).collect()),
            formulas: Named(player.weights().formulas().entries()),
            rules: player.rules().into(),
            search: player.search_settings(),
            takes: if self.identified.takes_the_least { "least" } else { "greatest" },
            fit: self.identified.fit,
            scores: scores.fitted,
            scores_explained: scores.explained,
            turns: self.identified.turns,
            agreed: self.identified.agreed,
            lost_games: self.log.games.lost.len(),
            logged_mean_lines: self.log.games.mean(),
            logged_interval: self.log.games.interval(),
            predicted_mean_lines: self.predicted.known(),
            predicted_interval: self.predicted.known().and(self.predicted.figure).map(|figure| figure.interval),
            unexplained: self.unexplained(),
            source_lines: Named(weights.iter().filter(|_| self.source.is_some()).map(lines).collect()),
        }
    }
}
