//! The files that `tune` writes. None of them is ever one that it reads.

use std::path::{Path, PathBuf};

use linesmith_codegen::{AddedFeature, BotLanguage, DropIn};
use linesmith_evolve::{Export, Format};
use linesmith_formats::make_folder;
use linesmith_import::Source;
use linesmith_outputs::Output;
use linesmith_play::Player;
use linesmith_settings::{Code, Diagnostic, flag, message};

use super::addition::Addition;
use super::diff::{changed_lines, unified};
use super::drop_in::Offer;
use super::known_bot::ending_of;
use super::memory::MemoryFiles;
use super::weights::{Change, Tuned};
use crate::destinations::{Force, is_same};
use crate::failure::Failure;

const DIFF: &str = "changes.diff";
const TUNED_PLAYER: &str = "tuned-player.json";
/// The folder for the bot with one more feature.
const WITH_FEATURE: &str = "with-feature";
const DROP_IN_PLAYER: &str = "drop-in-player.json";

/// Where each result goes.
#[derive(Clone)]
pub struct Files {
    folder: PathBuf,
    force: Force,
    /// Where they go in place of the disk.
    memory: Option<MemoryFiles>,
    /// The name of the source's copy.
    copy: Option<String>,
    /// The source's language, or all of them if it has none.
    languages: Vec<BotLanguage>,
}

/// The bot with one more feature, and its files.
pub struct Added {
    pub addition: Addition,
    pub functions: Vec<PathBuf>,
    pub player: PathBuf,
    /// The source with the weights that go with that feature.
    pub copy: Option<PathBuf>,
}

/// A player as a file that every command takes.
pub fn export_of(player: &Player) -> Result<String, Failure> {
    Ok(Export::of_player(player).text(Format::Json, None)?)
}

impl Files {
    /// Fails if anything is in the way of one.
    pub fn check(
        folder: PathBuf,
        log: &Path,
        source: Option<&Path>,
        force: Force,
        memory: Option<MemoryFiles>,
    ) -> Result<Self, Failure> {
        let language = source.and_then(|source| BotLanguage::of_ending(&ending_of(source)));
        let languages = language.map_or(BotLanguage::ALL.to_vec(), |language| vec![language]);
        let copy = source.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let files = Self { folder, force, memory, copy, languages };
        let inputs: Vec<&Path> = [log].into_iter().chain(source).collect();
        files.check_way(&[DIFF, TUNED_PLAYER, DROP_IN_PLAYER], DropIn::file_name, &inputs)?;
        files.with_feature().check_way(&[DIFF, TUNED_PLAYER], AddedFeature::file_name, &inputs)?;
        Ok(files)
    }

    fn with_feature(&self) -> Self {
        Self { folder: self.folder.join(WITH_FEATURE), ..self.clone() }
    }

    /// The same for the files of these names, a function in each language, and the source's copy.
    fn check_way(
        &self,
        names: &[&str],
        function: fn(BotLanguage) -> &'static str,
        inputs: &[&Path],
    ) -> Result<(), Failure> {
        let refuse = |path: &Path, problem: &str| {
            let diagnostic =
                Diagnostic::error(Code::InTheWay, problem).fixed_by(message!("choose another {}", flag("out")));
            Err(Failure::refusal(diagnostic.within(path.display())))
        };
        if self.memory.is_none() && self.folder.exists() && !self.folder.is_dir() {
            return refuse(&self.folder, "is a file, and the results need a folder");
        }
        let own: Vec<&str> =
            names.iter().copied().chain(self.languages.iter().map(|&language| function(language))).collect();
        if let Some(name) = self.copy.as_deref().filter(|name| own.contains(name)) {
            return Err(Failure::input(format!(
                "{name} is the name of a file that tune writes; give the source another"
            )));
        }
        if self.memory.is_some() {
            return Ok(());
        }
        for output in own.into_iter().chain(self.copy.as_deref()).map(|name| self.output(name)) {
            if inputs.iter().any(|input| is_same(input, output.path())) {
                return refuse(output.path(), "is your own file, which is never changed");
            }
            output.check()?;
        }
        Ok(())
    }

    fn output(&self, name: &str) -> Output {
        Output::new(&self.folder.join(name), "tuned").forced(self.force.is_given())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
        if let Some(memory) = &self.memory {
            memory.write(&self.folder.join(name), bytes.to_vec());
            return Ok(self.folder.join(name));
        }
        make_folder(&self.folder)?;
        let output = self.output(name);
        output.write(bytes)?;
        Ok(output.path().to_owned())
    }

    /// Writes the tuned player, and gives its path.
    pub fn write_player(&self, tuned: &Tuned) -> Result<PathBuf, Failure> {
        self.write(TUNED_PLAYER, export_of(&tuned.player)?.as_bytes())
    }

    /// Writes the source's copy and the diff. It gives the copy's path and the diff.
    pub fn write_copy(&self, source: &Source, tuned: &Tuned) -> Result<(PathBuf, String), Failure> {
        let name = self.copy.as_deref().unwrap_or("source");
        let bytes = source.rewritten(&tuned.changes.iter().flat_map(Change::literals).collect::<Vec<_>>());
        let diff = unified(name, &changed_lines(source.bytes(), &bytes));
        let path = self.write(name, &bytes)?;
        self.write(DIFF, diff.as_bytes())?;
        Ok((path, diff))
    }

    /// Writes the drop-in function in each language that it can be written in, and gives their paths.
    pub fn write_function(&self, offer: &Offer) -> Result<Vec<PathBuf>, Failure> {
        self.write(DROP_IN_PLAYER, export_of(&offer.player)?.as_bytes())?;
        self.write_in_each_language(DropIn::file_name, |language| offer.function.code(language))
    }

    /// Writes the bot with one more feature into a folder of its own, unless no language can read its grid.
    pub fn write_addition(&self, addition: Addition, source: Option<&Source>) -> Result<Option<Added>, Failure> {
        let files = self.with_feature();
        let functions =
            files.write_in_each_language(AddedFeature::file_name, |language| addition.function.code(language))?;
        if functions.is_empty() {
            return Ok(None);
        }
        let player = files.write_player(&addition.tuned)?;
        let copy = source.map(|source| files.write_copy(source, &addition.tuned)).transpose()?.map(|(path, _)| path);
        Ok(Some(Added { addition, functions, player, copy }))
    }

    fn write_in_each_language(
        &self,
        name: fn(BotLanguage) -> &'static str,
        code: impl Fn(BotLanguage) -> Option<String>,
    ) -> Result<Vec<PathBuf>, Failure> {
        self.languages
            .iter()
            .filter_map(|&language| Some(self.write(name(language), code(language)?.as_bytes())))
            .collect()
    }
}
