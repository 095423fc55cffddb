use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use linesmith_evolve::{Format, Verdict};
use linesmith_outputs::Output;
use linesmith_play::Player;
use linesmith_settings::{Code, Diagnostic, Flag, Need, Setting, Settings, flag, message, settings, switch};
use linesmith_sim::{Purpose, RuleSettings, StreamKey};

use crate::destinations::Force;
use crate::failure::Failure;
use crate::form::{Form, Section, refuse_together};
use crate::lab::Lab;
use crate::measuring::{USUAL_TIME, begin, for_a_figure};
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;
use crate::standing::Mean;

settings! {
    /// What an export holds.
    pub struct ExportSettings {
        /// Weights as json, flat, csv or mdptetris, or a whole player in python, javascript, c or java
        /// [default: by the file's ending, as in .csv, .dat, .py, .js, .c or .java; else json].
        format: Format, flag Flag::taking("FORMAT");
        /// Do not measure a player that has no score yet.
        no_score: bool, flag Flag::ALONE;
        /// Measure it for at most this time; a run is measured again if it has only a lower bound [default: 30].
        seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
    }
}

/// Writes a player's weights, or a whole player as code, for another program.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Export {
    pub source: PlayerSource,
    pub output: Option<PathBuf>,
    pub force: Force,
    pub settings: ExportSettings,
    pub options: PlayerOptions,
}

impl Form for Export {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.force), Section::own(&mut self.settings)];
        own.into_iter().chain(self.options.sections()).collect()
    }
}

impl Export {
    /// Writes the file, or without an output gives its text.
    pub fn run(self, lab: &Lab) -> Result<Option<String>, Failure> {
        self.run_as(self.output.as_deref().and_then(Path::file_name).and_then(OsStr::to_str), lab)
    }

    /// Without an output: the text for a file of this name, which a Java class is named after.
    pub fn text(&self, file_name: Option<&str>, lab: &Lab) -> Result<String, Failure> {
        self.run_as(file_name, lab).map(Option::unwrap_or_default)
    }

    fn run_as(&self, file_name: Option<&str>, lab: &Lab) -> Result<Option<String>, Failure> {
        let ExportSettings { format, no_score, seconds } = self.settings;
        refuse_together(("seconds", seconds.is_some()), ("no_score", no_score == Some(true)))?;
        let format = format.or_else(|| self.output.as_deref().and_then(format_by_ending)).unwrap_or(Format::Json);
        self.force.warn_if_idle(self.output.as_deref(), lab);
        let inputs = self.source.path().into_iter().chain(self.options.game.sequence_file.as_deref());
        let output =
            self.output.as_deref().map(|path| self.force.file(path, &format.to_string(), inputs)).transpose()?;

        // Only scoring takes long. Without it the text comes first, so that a file which holds that text already is no obstacle.
        let export = self.with_score(self.gather(lab)?, format, output.as_ref(), lab)?;
        if let Some((verdict, player)) = export.verdict().zip(export.player()).filter(|_| format == Format::Json) {
            warn_if_it_falls_short(verdict, player, lab);
        }
        let progress = lab.progress("finding its test positions");
        let text = export.text(format, file_name)?;
        drop(progress);
        output.iter().filter(|output| !output.holds(text.as_bytes())).try_for_each(Output::check)?;
        export.losses(format).into_iter().for_each(|loss| lab.tell(loss));
        let Some(output) = output else { return Ok(Some(text)) };
        output.write(text.as_bytes())?;
        Ok(None)
    }

    /// A run's score and training hold only while no flag changes its player.
    fn gather(&self, lab: &Lab) -> Result<linesmith_evolve::Export, Failure> {
        let is_unchanged = self.options.game.given().is_empty() && !self.options.weights.options().changes_weights();
        let run = if is_unchanged { self.source.run(lab)? } else { None };
        let Some(run) = run else {
            // Every setting is written to the export, or else is named as lost, but for the rules of another game.
            let is_of_another_game = |row: &Setting| {
                [Need::Guideline, Need::Taps, Need::Spawn, Need::Steering].into_iter().any(|need| row.has(need))
            };
            let is_written = |key: &str| !RuleSettings::ALL.iter().any(|row| row.key == key && is_of_another_game(row));
            let player = self.options.load(&self.source, &is_written, lab)?;
            return Ok(linesmith_evolve::Export::of_player(&player));
        };
        self.options.weights.options().idle_beside(None).iter().for_each(|idle| lab.warn_idle(idle));
        let choice = &self.options.weights.choice;
        refuse_together(("terms", choice.terms.is_some()), ("generation", choice.generation.is_some()))?;
        Ok(match (choice.generation, choice.terms) {
            (Some(number), _) => linesmith_evolve::Export::of_generation(&run.checkpoint, number)?,
            (_, Some(terms)) => linesmith_evolve::Export::of_size(&run.checkpoint, terms)?,
            _ => linesmith_evolve::Export::of_run(&run.checkpoint)?,
        })
    }

    fn with_score(
        &self,
        export: linesmith_evolve::Export,
        format: Format,
        output: Option<&Output>,
        lab: &Lab,
    ) -> Result<linesmith_evolve::Export, Failure> {
        let (seconds, no_score) = (self.settings.seconds, self.settings.no_score == Some(true));
        // A run's lower bound may be only for want of time.
        let is_wanted_again =
            seconds.is_some() && export.verdict().is_some_and(|verdict| verdict.capped > 0 || verdict.figure.is_none());
        let is_wanted = format == Format::Json && (export.verdict().is_none() || is_wanted_again);
        let Some(player) = export.player().filter(|_| is_wanted) else {
            let reason = match format {
                Format::Json if export.verdict().is_some() => "the run has its score already",
                Format::Json => "only resume can score a run of another objective than Tetris",
                _ => "only the json format holds a score",
            };
            lab.warn_if(no_score, "no_score", reason);
            lab.warn_if(seconds.is_some(), "seconds", reason);
            return Ok(export);
        };
        if no_score {
            return Ok(export);
        }
        if let Some(verdict) = Verdict::shipped(player) {
            lab.warn_if(seconds.is_some(), "seconds", "this preset's score ships with it");
            return Ok(export.scored(verdict));
        }
        output.map(Output::check).transpose()?;
        lab.say(message!("it has no score yet, and {} skips measuring one", switch("no_score")));
        let time = seconds.map_or(USUAL_TIME, Duration::from_secs_f64);
        let (judge, _progress) = begin("scoring it", Some(time), lab);
        let verdict = Verdict::of_player(player, &judge, StreamKey::new(0, Purpose::Test))?;
        Ok(export.scored(verdict))
    }
}

fn format_by_ending(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "csv" => Some(Format::Csv),
        "dat" => Some(Format::Mdptetris),
        "py" | "pyw" => Some(Format::Python),
        "js" | "cjs" | "mjs" => Some(Format::JavaScript),
        "c" | "h" => Some(Format::C),
        "java" => Some(Format::Java),
        _ => None,
    }
}

fn warn_if_it_falls_short(verdict: &Verdict, player: &Player, lab: &Lab) {
    let (problem, fix) = match Mean::from(verdict).describe() {
        None => ("its score is unresolved".into(), message!("allow more {}", flag("seconds"))),
        Some(bound) if verdict.capped > 0 => (
            format!("its score is a lower bound, {bound}, as games were cut short, not lost"),
            for_a_figure(player.rules()),
        ),
        Some(_) => return,
    };
    lab.tell(Diagnostic::warning(Code::Unresolved, problem).fixed_by(fix));
}
