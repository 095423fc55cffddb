//! Where a request's players and runs come from: a name or a path, or the front end's memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linesmith_evolve::{Checkpoint, FindError, find_player, names_a_run, note_on_a_hidden_preset};
use linesmith_play::{Loaded, Player, ReadOptions, SearchSettings, SharedPolicy};
use linesmith_settings::{Code, Diagnostic, Idle, Message};

use crate::failure::Failure;
use crate::lab::Lab;
use crate::runs::{Curve, Member, Study};
use crate::study::holds_a_sweep;
use crate::weightless::weightless;

const NAME_ONE_RUN: &str = "give the folder of one of the runs in it";

/// A player. Each in memory comes after what to call it.
#[derive(Clone)]
pub enum PlayerSource {
    /// A preset's name, or the path of a weights file or a run.
    Named(String),
    /// The text of a weights file.
    Text(String, String),
    /// A player that is loaded already.
    Player(String, Box<Player>),
    /// The champion of a run.
    Run(String, Arc<Member>),
    /// A function of the front end's that chooses the moves. Only measuring and watching take one.
    Policy(String, OwnPolicy),
}

/// A policy, and what it is shown of each move.
#[derive(Clone)]
pub struct OwnPolicy {
    /// What chooses.
    pub policy: SharedPolicy,
    /// Its features, in place of the request's.
    pub features: Option<String>,
    /// Its formulas, beside the request's.
    pub formulas: Vec<(String, String)>,
}

impl OwnPolicy {
    fn load(&self, options: &ReadOptions) -> Result<Loaded, Failure> {
        let mut own = options.clone();
        own.features = self.features.clone().or(own.features);
        own.formulas.retain(|(name, _)| self.formulas.iter().all(|(own, _)| own != name));
        own.formulas.extend_from_slice(&self.formulas);
        let mut loaded = weightless(&own, &SearchSettings::default())?;
        loaded.player = loaded.player.with_policy(self.policy.clone());
        let is_used = |idle: &Idle| idle.key == "define" || (idle.key == "features" && self.features.is_none());
        loaded.idle.extend(options.idle_beside(None).into_iter().filter(|idle| !is_used(idle)));
        Ok(loaded)
    }
}

impl Default for PlayerSource {
    fn default() -> Self {
        Self::Named(String::new())
    }
}

impl From<String> for PlayerSource {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

impl PlayerSource {
    /// What it is called.
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name)
            | Self::Text(name, _)
            | Self::Player(name, _)
            | Self::Run(name, _)
            | Self::Policy(name, _) => name,
        }
    }

    /// Where it may be kept.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(name) => Some(Path::new(name)),
            Self::Run(_, run) => run.folder.as_deref(),
            Self::Text(..) | Self::Player(..) | Self::Policy(..) => None,
        }
    }

    pub(crate) fn load(&self, options: &ReadOptions, lab: &Lab) -> Result<Loaded, Failure> {
        let mut loaded = match self {
            Self::Named(name) => {
                names_a_run(name).map(|path| refuse_a_sweep(path, NAME_ONE_RUN)).transpose()?;
                lab.announce_if_a_stream(Path::new(name));
                return Ok(find_player(name, options)?);
            }
            Self::Run(_, run) => {
                let player = run.checkpoint.player_for(options)?;
                return Ok(player.with_options(options).map_err(FindError::from)?);
            }
            Self::Text(name, text) => {
                Player::from_text(text, options).map_err(|error| Failure::from(error).within(name))?
            }
            Self::Player(_, player) => player.with_options(options)?,
            Self::Policy(name, policy) => policy.load(options).map_err(|failure| failure.within(name))?,
        };
        loaded.idle.extend(options.idle_without_a_run());
        Ok(loaded)
    }

    /// The run that it is, if it is one.
    pub(crate) fn run(&self, lab: &Lab) -> Result<Option<Arc<Member>>, Failure> {
        match self {
            Self::Run(_, run) => Ok(Some(run.clone())),
            Self::Text(..) | Self::Player(..) | Self::Policy(..) => Ok(None),
            Self::Named(name) => {
                let run = names_a_run(name).map(|path| read_run(path, lab)).transpose()?;
                run.as_ref().and_then(|_| note_on_a_hidden_preset(name)).into_iter().for_each(|note| lab.tell(note));
                Ok(run)
            }
        }
    }
}

/// One run or several. Each in memory comes after what to call it.
#[derive(Clone)]
pub enum RunSource {
    /// The folder of a run, of several runs or of a sweep, or a checkpoint.
    Folder(PathBuf),
    /// A run.
    Run(String, Arc<Member>),
    /// The runs of a sweep.
    Sweep(String, Arc<Study>),
    /// A run of the user's own algorithm.
    Curve(Arc<Curve>),
}

impl Default for RunSource {
    fn default() -> Self {
        Self::Folder(PathBuf::new())
    }
}

impl RunSource {
    /// Where it is kept.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Folder(path) => Some(path),
            Self::Run(_, run) => run.folder.as_deref(),
            Self::Sweep(..) | Self::Curve(_) => None,
        }
    }
}

/// Fails if `path` is a sweep's folder, where one run is meant.
pub(crate) fn refuse_a_sweep(path: &Path, fix: impl Into<Message>) -> Result<(), Failure> {
    let refusal = Diagnostic::error(Code::BadRequest, "holds a sweep").fixed_by(fix).within(path.display());
    if holds_a_sweep(path) { Err(Failure::refusal(refusal)) } else { Ok(()) }
}

/// The run in a folder or a checkpoint.
pub fn read_run(path: &Path, lab: &Lab) -> Result<Arc<Member>, Failure> {
    refuse_a_sweep(path, NAME_ONE_RUN)?;
    let checkpoint = Checkpoint::load(path)?;
    checkpoint.warning().into_iter().for_each(|warning| lab.tell(warning.clone()));
    Ok(Arc::new(Member { folder: Some(Checkpoint::folder_of(path).to_owned()), checkpoint }))
}
