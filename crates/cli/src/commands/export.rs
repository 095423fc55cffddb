use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use linesmith_evolve::{Format, Verdict};
use linesmith_formats::{read_text, write_atomically};
use linesmith_play::Player;
use linesmith_sim::{Purpose, StreamKey};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::seconds;
use crate::host::host;
use crate::measuring::{USUAL_TIME, begin, for_a_figure};
use crate::output::{check_destination_from, note, print, warn_idle, warn_if};
use crate::players::PlayerFlags;
use crate::progress::Progress;
use crate::sources;
use crate::standing::Mean;

const START_OF_A_GENERATED_PLAYER: &str = "A Tetris player that linesmith ";
const START_OF_A_JSON_EXPORT: &str = "{\n  \"format\": \"linesmith";

#[derive(Args)]
pub struct Export {
    /// A run's folder (running, stopped or finished), a checkpoint, a preset or a weights file
    #[arg(value_name = "DIR|PLAYER")]
    source: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Weights as json, flat, csv or mdptetris, or a whole player in python, javascript, c or java
    /// [default: csv for a .csv file, mdptetris for .dat, else json]
    #[arg(long)]
    format: Option<Format>,
    /// Do not measure a player that has no score yet
    #[arg(long)]
    no_score: bool,
    /// Measure it for at most this time; a run is measured again if it has only a lower bound [default: 30]
    #[arg(long, value_name = "N", value_parser = seconds, conflicts_with = "no_score")]
    seconds: Option<f64>,
    #[command(flatten)]
    player: PlayerFlags,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let format = self.format.or_else(|| self.output.as_deref().and_then(format_by_ending)).unwrap_or(Format::Json);
        if let Some(path) = &self.output {
            let own_endings: &[&str] = if format == Format::Json { &["json"] } else { &[] };
            check_destination_from(&sources::path_of(Path::new(&self.source)), path, own_endings)?;
            check_that_no_code_is_lost(path, format)?;
        }

        let export = self.with_score(self.gather()?, format, context)?;
        if let Some((verdict, player)) = export.verdict().zip(export.player()).filter(|_| format == Format::Json) {
            warn_if_it_falls_short(verdict, player);
        }
        let progress = Progress::new("finding its test positions", &context.monitor);
        let text = match self.output.as_deref().and_then(Path::file_name).and_then(OsStr::to_str) {
            Some(name) => export.to_text_for(format, name)?,
            None => export.to_text(format)?,
        };
        drop(progress);
        export.losses(format).iter().for_each(|loss| note(format!("warning: {loss}")));
        match &self.output {
            Some(path) => Ok(write_atomically(path, text.as_bytes())?),
            None => print(text.trim_end()),
        }
    }

    /// A run's score and training hold only while no flag changes its player.
    fn gather(&self) -> Result<linesmith_evolve::Export, Failure> {
        let is_unchanged = self.player.game.given().is_empty() && !self.player.names.options().changes_weights();
        let run = if is_unchanged { sources::run_of_player(&self.source)? } else { None };
        let Some(run) = run else {
            // Every setting is written to the export, or else is named as lost, but for the rules of another game.
            let of_the_guideline = self.player.game.rules.keys_of_the_guideline();
            let player = self.player.load(&self.source, &|key| !of_the_guideline.contains(&key))?;
            return Ok(linesmith_evolve::Export::of_player(&player));
        };
        self.player.names.options().idle_beside(None).iter().for_each(warn_idle);
        Ok(match self.player.names.generation {
            Some(number) => linesmith_evolve::Export::of_generation(&run.checkpoint, number)?,
            None => linesmith_evolve::Export::of_run(&run.checkpoint)?,
        })
    }

    fn with_score(
        &self,
        export: linesmith_evolve::Export,
        format: Format,
        context: &Context,
    ) -> Result<linesmith_evolve::Export, Failure> {
        // A run's lower bound may be only for want of time.
        let is_wanted_again = self.seconds.is_some()
            && export.verdict().is_some_and(|verdict| verdict.capped > 0 || verdict.figure.is_none());
        let is_wanted = format == Format::Json && (export.verdict().is_none() || is_wanted_again);
        let Some(player) = export.player().filter(|_| is_wanted) else {
            let reason = match format {
                Format::Json if export.verdict().is_some() => "the run has its score already",
                Format::Json => "only resume can score a run of another objective than Tetris",
                _ => "only the json format holds a score",
            };
            warn_if(self.no_score, "no_score", reason);
            warn_if(self.seconds.is_some(), "seconds", reason);
            return Ok(export);
        };
        if self.no_score {
            return Ok(export);
        }
        if let Some(verdict) = Verdict::shipped(player) {
            warn_if(self.seconds.is_some(), "seconds", "this preset's score ships with it");
            return Ok(export.scored(verdict));
        }
        let time = self.seconds.map_or(USUAL_TIME, Duration::from_secs_f64);
        let (judge, _progress) = begin("scoring it (--no-score skips this)", Some(time), context);
        let verdict = Verdict::of_player(player, &judge, StreamKey::new(0, Purpose::Test))?;
        Ok(export.scored(verdict))
    }
}

/// People come with a bot of their own, which may well be called `bot.py`.
fn check_that_no_code_is_lost(path: &Path, format: Format) -> Result<(), Failure> {
    let is_code = matches!(format, Format::Python | Format::JavaScript | Format::C | Format::Java);
    let is_ours = |text: String| {
        let is_generated = text.lines().next().is_none_or(|first| first.contains(START_OF_A_GENERATED_PLAYER));
        is_generated || text.starts_with(START_OF_A_JSON_EXPORT)
    };
    match is_code && path.is_file() && !read_text(path).is_ok_and(is_ours) {
        true => Err(Failure::in_file(path, "holds something that linesmith did not write; choose another name")),
        false => Ok(()),
    }
}

/// Scripts rely on JSON for any other ending, so one of source code gets only a warning.
/// No script of a host's does.
fn format_by_ending(path: &Path) -> Option<Format> {
    let language = match path.extension()?.to_ascii_lowercase().to_str()? {
        "csv" => return Some(Format::Csv),
        "dat" => return Some(Format::Mdptetris),
        "py" => Format::Python,
        "js" | "cjs" | "mjs" => Format::JavaScript,
        "c" | "h" => Format::C,
        "java" => Format::Java,
        _ => return None,
    };
    if host().is_some() {
        return Some(language);
    }
    note(format!("warning: {} will hold JSON, not code; for a whole player add --format {language}", path.display()));
    None
}

fn warn_if_it_falls_short(verdict: &Verdict, player: &Player) {
    match Mean::from(verdict).describe() {
        None => note("warning: its score is unresolved; allow more --seconds"),
        Some(bound) if verdict.capped > 0 => note(format!(
            "warning: its score is a lower bound, {bound}, as games were cut short, not lost; {}",
            for_a_figure(player.rules())
        )),
        Some(_) => {}
    }
}
