//! The files that `tune` writes. None of them is ever one that it reads.

use std::path::{Path, PathBuf};

use linesmith_codegen::{BotLanguage, DropIn};
use linesmith_evolve::{Export, Format};
use linesmith_formats::make_folder;
use linesmith_import::Source;
use linesmith_outputs::Output;
use linesmith_play::Player;
use linesmith_settings::{Code, Diagnostic, flag, message};

use super::diff::{changed_lines, unified};
use super::drop_in::Offer;
use super::known_bot::ending_of;
use super::weights::{Change, Tuned};
use crate::destinations::{Force, is_same};
use crate::failure::Failure;

const DIFF: &str = "changes.diff";
const TUNED_PLAYER: &str = "tuned-player.json";
const DROP_IN_PLAYER: &str = "drop-in-player.json";

/// Where each result goes.
pub struct Files {
    folder: PathBuf,
    force: Force,
    /// The name of the source's copy.
    copy: Option<String>,
    /// The source's language, or all of them if it has none.
    languages: Vec<BotLanguage>,
}

/// A player as a file that every command takes.
pub fn export_of(player: &Player) -> Result<String, Failure> {
    Ok(Export::of_player(player).text(Format::Json, None)?)
}

impl Files {
    /// Fails if anything is in the way of one.
    pub fn check(folder: PathBuf, log: &Path, source: Option<&Path>, force: Force) -> Result<Self, Failure> {
        let language = source.and_then(|source| BotLanguage::of_ending(&ending_of(source)));
        let languages = language.map_or(BotLanguage::ALL.to_vec(), |language| vec![language]);
        let copy = source.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let files = Self { folder, force, copy, languages };
        let refuse = |path: &Path, problem: &str| {
            let diagnostic =
                Diagnostic::error(Code::InTheWay, problem).fixed_by(message!("choose another {}", flag("out")));
            Err(Failure::refusal(diagnostic.within(path.display())))
        };
        if files.folder.exists() && !files.folder.is_dir() {
            return refuse(&files.folder, "is a file, and the results need a folder");
        }
        let functions = files.languages.iter().map(|&language| DropIn::file_name(language));
        let own: Vec<&str> = [DIFF, TUNED_PLAYER, DROP_IN_PLAYER].into_iter().chain(functions).collect();
        if let Some(name) = files.copy.as_deref().filter(|name| own.contains(name)) {
            return Err(Failure::input(format!(
                "{name} is the name of a file that tune writes; give the source another"
            )));
        }
        for name in own.into_iter().chain(files.copy.as_deref()) {
            let output = files.output(name);
            if [log].into_iter().chain(source).any(|input| is_same(input, output.path())) {
                return refuse(output.path(), "is your own file, which is never changed");
            }
            output.check()?;
        }
        Ok(files)
    }

    fn output(&self, name: &str) -> Output {
        Output::new(&self.folder.join(name), "tuned").forced(self.force.is_given())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Failure> {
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
        let mut paths = Vec::new();
        for &language in &self.languages {
            if let Some(code) = offer.function.code(language) {
                paths.push(self.write(DropIn::file_name(language), code.as_bytes())?);
            }
        }
        self.write(DROP_IN_PLAYER, export_of(&offer.player)?.as_bytes())?;
        Ok(paths)
    }
}
