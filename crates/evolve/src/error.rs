//! What can go wrong. Each message names the cause and the fix.

use std::io;
use std::path::PathBuf;

use linesmith_formats::{Error as FormatError, WriteError, describe_failed_write};
use linesmith_play::{LoadError, PlayerError};
use linesmith_settings::{
    Code, Diagnose, Diagnostic, Message, SettingError, diagnose, flag, flag_with, message, switch,
};
use linesmith_system::shell_word;

/// Why training could not start or go on. Each message names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting cannot be used.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The rules cannot be used.
    #[error(transparent)]
    Rules(#[from] linesmith_sim::Error),
    /// The features or their weights cannot be used.
    #[error(transparent)]
    Features(#[from] linesmith_features::Error),
    /// A file cannot be read, or a format cannot hold the weights.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// Weights, rules and a search make no player.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// A weights file gave no player.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A player cannot be measured as it was asked to be.
    #[error(transparent)]
    Measuring(linesmith_play::Error),
    /// The settings make no experiment.
    #[error(transparent)]
    Experiment(#[from] ExperimentError),
    /// A name gave no player, or no weights.
    #[error(transparent)]
    Find(#[from] FindError),
    /// A folder gave no checkpoint.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A run could not be started or kept.
    #[error(transparent)]
    Run(RunError),
    /// A format cannot hold what is exported.
    #[error(transparent)]
    Export(#[from] ExportError),
    /// A chart cannot be made.
    #[error(transparent)]
    Chart(#[from] ChartError),
    /// What a file holds cannot be used.
    #[error("{}: {source}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: Box<Self>,
    },
    /// A file could not be written. What it held before is intact.
    #[error("{}", describe_failed_write(path, source).text())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The objective cannot go on.
    #[error("{0}")]
    Objective(Message),
    /// The objective failed on these weights, and may score others. They rank last, unless half of a generation fails.
    #[error("{0}")]
    Candidate(Message),
    /// The [`Monitor`](crate::Monitor) stopped the work.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Whether the user's input is at fault, and not the objective, the system or an interrupt.
    pub fn is_bad_input(&self) -> bool {
        use io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory, NotFound};
        match self {
            Self::Write { source, .. } => {
                [AlreadyExists, NotFound, NotADirectory, IsADirectory].contains(&source.kind())
            }
            Self::Objective(_) | Self::Candidate(_) | Self::Interrupted => false,
            _ => true,
        }
    }
}

/// Why settings make no experiment.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExperimentError {
    /// The experiment file could not be read, or is not TOML.
    #[error(transparent)]
    File(#[from] FormatError),
    /// A setting is unknown, is set twice, has a value that it cannot take, or contradicts another.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The estimate is asked for, and does not apply under the rules.
    #[error(transparent)]
    NoEstimate(linesmith_play::Error),
    /// The features, or their starting weights, cannot be used.
    #[error(transparent)]
    Features(#[from] linesmith_features::Error),
    /// The rules and the search make no player.
    #[error(transparent)]
    Player(PlayerError),
    /// What `from` names could not be loaded.
    #[error(transparent)]
    Start(#[from] FindError),
    /// The opponent could not be loaded, or cannot play under the run's rules.
    #[error("the opponent cannot be used: {}", .0.text())]
    Opponent(Box<Diagnostic>),
}

impl From<PlayerError> for ExperimentError {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Setting(error) => Self::Setting(error),
            other => Self::Player(other),
        }
    }
}

/// Why a name gave no player, or no weights.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// It is no preset, file or folder.
    #[error("{}", self.diagnostic().text())]
    #[non_exhaustive]
    Unknown {
        /// The name.
        name: String,
        /// A likely correction, or nothing.
        hint: String,
    },
    /// It is a weights file that cannot be used.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: LoadError,
    },
    /// It is a run whose checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// It is a run that has no champion yet.
    #[error("the run has not finished a generation yet; wait for it, or resume it")]
    NoChampion,
    /// It is a run that has finished only this many generations, and another was asked for.
    #[error("the run has finished {0} generations; ask for one of those, counting from 1")]
    NoSuchGeneration(usize),
    /// It is a run on this objective, which is not Tetris.
    #[error("{}", self.diagnostic().text())]
    NotTetris(String),
    /// It is a run that trains a net, and weights or an earlier generation were asked for.
    #[error("the run trains a net, so it has no weights, and keeps only its best generation; use it as a whole player")]
    NoWeights,
    /// It is a search for features, and one of its generations was asked for.
    #[error("a run of discover keeps no player for each generation; choose one by its number of terms")]
    NoEarlierPlayers,
    /// A number of terms was asked for, of a run that is no search for features.
    #[error("only a run of discover has players of several sizes; leave the number of terms out")]
    NoSizes,
    /// The same, of a search that has not been scored.
    #[error("the run has its smaller players only once it has finished and been scored; resume it first")]
    NoSizesYet,
    /// The same, of one whose players have only from the first of these numbers to the second.
    #[error("the run's players have {} to {} terms; ask for one of those", .0[0], .0[1])]
    NoSuchSize([usize; 2]),
    /// The options do not suit the player.
    #[error(transparent)]
    Player(#[from] PlayerError),
}

/// Why bytes are no checkpoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// They were one, and have been cut or changed.
    #[error("is damaged; restore a copy")]
    Damaged,
    /// They are another program's.
    #[error("is not a linesmith checkpoint; check the path, or move it away to use the checkpoint before it")]
    Foreign,
    /// A later release wrote them, in this version of the format.
    #[error("has format version {0}, which is newer than this linesmith reads; upgrade linesmith")]
    Newer(u32),
    /// They are sound, but hold a section or a setting that only a later release knows.
    #[error("has a part that is newer than this linesmith reads; upgrade linesmith")]
    NewerPart,
}

/// Why a folder gave no checkpoint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// This folder holds no run.
    #[error("{} holds no run, as it has no checkpoint.bin; check the path, or start one with train", .0.display())]
    NoRun(PathBuf),
    /// This checkpoint is damaged or missing, and so is the one before it.
    #[error(
        "{} is damaged or missing, and there is no sound checkpoint.previous.bin; restore a copy, or train again \
         from experiment.toml",
        .0.display()
    )]
    Lost(PathBuf),
    /// A checkpoint is another program's file or a later release's, or was named itself and is damaged.
    #[error("{} {fault}", path.display())]
    #[non_exhaustive]
    Refused {
        /// The file.
        path: PathBuf,
        /// Which of those it is.
        fault: Fault,
    },
    /// The system could not read a checkpoint.
    #[error("{} cannot be read: {source}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

/// Why a run could not be started, or kept in a folder.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The starting weights, in the objective's units, are not ordinary numbers.
    #[error("the starting weights are too large or too small to train from; rescale them towards 1")]
    UnusableStart,
    /// Its settings would not be read back from its checkpoint as they are.
    #[error("the run could not be resumed, as its settings do not read back; give its features plain names")]
    Unsavable,
    /// It is given a limit on generations that it has passed.
    #[error("the run has done {done} generations, so {total} cannot be its total; give {done} or more")]
    #[non_exhaustive]
    PastTheLimit {
        /// Its finished generations.
        done: u64,
        /// The limit.
        total: u64,
    },
    /// Another process is writing to this folder.
    #[error("{} is in use by another linesmith; stop that one first, or use another folder", .0.display())]
    InUse(PathBuf),
    /// This folder already holds a run.
    #[error("{}", self.diagnostic().text())]
    HoldsARun(PathBuf),
    /// A run goes on in a folder, and this is a file on its own.
    #[error("{} is no run's folder; to resume a checkpoint, put it in a folder as checkpoint.bin", .0.display())]
    NotAFolder(PathBuf),
    /// The run would overwrite this file.
    #[error("{}", self.diagnostic().text())]
    WouldOverwrite(PathBuf),
    /// The folder's checkpoint cannot be used.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The folder, or a file in it, could not be written.
    #[error("{}", describe_failed_write(path, source).text())]
    #[non_exhaustive]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

/// Why weights cannot be written in a format, which each variant names.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// They are a net's.
    #[error("{}", self.diagnostic().text())]
    Net(String),
    /// They are for another objective, and the format is MdpTetris's.
    #[error("{}", self.diagnostic().text())]
    NotFeatures(String),
    /// They are for another objective, and the format is a programming language.
    #[error("{}", self.diagnostic().text())]
    NoPlayer(String),
    /// They read the state of the Guideline's game.
    #[error("{}", self.diagnostic().text())]
    NeedsItsGame(String),
}

/// Why a chart cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChartError {
    /// No run was given.
    #[error("there is no run to plot")]
    NoRun,
    /// The run has no finished generation.
    #[error("{}", self.diagnostic().text())]
    NoCurve,
    /// The axis is of pieces, which the run does not count.
    #[error("the run's objective counts no pieces; plot by generations")]
    NoPieces,
    /// The runs' scores are in these two units.
    #[error("one run counts {0} and another {1}; plot them apart")]
    Units(String, String),
    /// The weights of a run without candidates were asked for.
    #[error(
        "the run trains a net or discovers features, so it has no weights to draw over its generations; plot its fitness"
    )]
    NoWeights,
    /// This file's name has no chart's ending.
    #[error("{} names no chart format; end it in .svg or .png", .0.display())]
    Ending(PathBuf),
}

impl From<linesmith_play::Error> for Error {
    fn from(error: linesmith_play::Error) -> Self {
        match error {
            linesmith_play::Error::Interrupted => Self::Interrupted,
            other => Self::Measuring(other),
        }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Write { path, source } => Self::Write { path, source },
            other => Self::Run(other),
        }
    }
}

impl From<WriteError> for Error {
    fn from(WriteError { path, source }: WriteError) -> Self {
        Self::Write { path, source }
    }
}

impl From<WriteError> for RunError {
    fn from(WriteError { path, source }: WriteError) -> Self {
        Self::Write { path, source }
    }
}

diagnose!(Error as Interrupted, through
    Setting, Rules, Features, Format, Player, Load, Measuring, Experiment, Find, Checkpoint, Run, Export, Chart
{
    Self::InFile { path, source } => source.diagnostic().within(path.display()),
    Self::Write { path, source } => describe_failed_write(path, source),
    Self::Objective(message) => Diagnostic::error(Code::Objective, message),
    Self::Candidate(message) => Diagnostic::error(Code::FailedGame, message),
});

diagnose!(ExperimentError as BadValue, through File, Setting, NoEstimate, Features, Player, Start {
    Self::Opponent(cause) => cause.clone().within("the opponent cannot be used").about("opponent"),
});

diagnose!(FindError as BadRequest, through Checkpoint, Player {
    Self::Unknown { name, hint } => {
        Diagnostic::error(Code::NotFound, format!("{name:?} is no preset, weights file or run folder"))
            .fixed_by(message!("{hint}see: {}", Message::either("linesmith presets", "linesmith.presets()")))
    },
    Self::File { path, source } => source.diagnostic().within(path.display()),
    Self::NotTetris(name) => {
        let problem = format!("the run trains the objective \"{name}\", so its weights are no player");
        let measuring = Message::either("eval with --evaluator", "evaluate with objective= or evaluator=");
        Diagnostic::error(Code::BadRequest, problem).fixed_by(message!("use export, or {}", measuring))
    },
});

diagnose!(CheckpointError as BadCheckpoint {
    error @ Self::NoRun(_) => Diagnostic::error(Code::NotFound, error.to_string()),
});

diagnose!(RunError as BadRequest, through Checkpoint {
    error @ Self::InUse(_) => Diagnostic::error(Code::InTheWay, error.to_string()),
    Self::HoldsARun(folder) => {
        let resume = Message::either(
            format!("linesmith resume {}", shell_word(folder)),
            format!("linesmith.resume({folder:?})"),
        );
        Diagnostic::error(Code::InTheWay, format!("{} already holds a run", folder.display()))
            .fixed_by(message!("choose another {}, or continue it with: {}", flag("out"), resume))
            .about("out")
    },
    Self::WouldOverwrite(path) => {
        Diagnostic::error(Code::InTheWay, format!("{} is a file that the run would overwrite", path.display()))
            .fixed_by(message!("move it away, write elsewhere, or add {} to replace it", switch("force")))
    },
    Self::Write { path, source } => describe_failed_write(path, source),
});

impl Diagnose for ExportError {
    fn diagnostic(&self) -> Diagnostic {
        let (problem, others) = match self {
            Self::Net(format) => (format!("the {format} format cannot hold a net"), "python, javascript, c or java"),
            Self::NotFeatures(format) => (format!("the {format} format holds only Tetris features"), "flat or csv"),
            Self::NoPlayer(format) => {
                (format!("only weights on Tetris features make a player in {format}"), "flat or csv")
            }
            Self::NeedsItsGame(format) => (
                format!("a player in {format} knows nothing of spins, attack or T slots, which these weights read"),
                "or run the player with linesmith tbp",
            ),
        };
        let fix = message!("use {}, {others}", flag_with("format", "json"));
        Diagnostic::error(Code::CannotHold, problem).fixed_by(fix).about("format")
    }
}

diagnose!(ChartError as BadRequest {
    Self::NoCurve => Diagnostic::error(Code::BadRequest, "the run ended at its start, so it has no curve")
        .fixed_by(message!("to train it, resume it with {}", flag("generations"))),
});
