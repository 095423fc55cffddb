use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use linesmith_evolve::{Format, Verdict};
use linesmith_outputs::Output;
use linesmith_play::Player;
use linesmith_sim::{Purpose, StreamKey};

use crate::context::Context;
use crate::destinations::Force;
use crate::failure::Failure;
use crate::flags::seconds;
use crate::measuring::{USUAL_TIME, begin, for_a_figure};
use crate::output::{note, print, warn_idle, warn_if};
use crate::players::PlayerFlags;
use crate::progress::Progress;
use crate::sources;
use crate::standing::Mean;

#[derive(Args)]
pub struct Export {
    /// A run's folder (running, stopped or finished), a checkpoint, a preset or a weights file
    #[arg(value_name = "DIR|PLAYER")]
    source: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Weights as json, flat, csv or mdptetris, or a whole player in python, javascript, c or java
    /// [default: by the file's ending, as in .csv, .dat, .py, .js, .c or .java; else json]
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
        self.force.warn_if_idle(self.output.as_deref());
        let inputs: Vec<&Path> =
            [Path::new(&self.source)].into_iter().chain(self.player.game.rules.file("sequence")).collect();
        let output =
            self.output.as_deref().map(|path| self.force.file(path, &format.to_string(), &inputs)).transpose()?;

        // Only scoring takes long. Without it the text comes first, so that a file which holds that text already is no obstacle.
        let export = self.with_score(self.gather()?, format, output.as_ref(), context)?;
        if let Some((verdict, player)) = export.verdict().zip(export.player()).filter(|_| format == Format::Json) {
            warn_if_it_falls_short(verdict, player);
        }
        let progress = Progress::new("finding its test positions", &context.monitor);
        let text = export.text(format, self.output.as_deref().and_then(Path::file_name).and_then(OsStr::to_str))?;
        drop(progress);
        output.iter().filter(|output| !output.holds(text.as_bytes())).try_for_each(Output::check)?;
        export.losses(format).iter().for_each(|loss| note(format!("warning: {loss}")));
        match output {
            Some(output) => Ok(output.write(text.as_bytes())?),
            None => print(text.trim_end()),
        }
    }

    /// A run's score and training hold only while no flag changes its player.
    fn gather(&self) -> Result<linesmith_evolve::Export, Failure> {
        let is_unchanged = self.player.game.given().is_empty() && !self.player.names.options().changes_weights();
        let run = if is_unchanged { sources::run_of_player(&self.source)? } else { None };
        let Some(run) = run else {
            // Every setting is written to the export, or else is named as lost, but for the rules of another game.
            let of_other_games = [self.player.game.rules.keys_of_the_guideline(), vec!["tap_gaps"]].concat();
            let player = self.player.load(&self.source, &|key| !of_other_games.contains(&key))?;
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
        output: Option<&Output>,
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
        output.map(Output::check).transpose()?;
        let time = self.seconds.map_or(USUAL_TIME, Duration::from_secs_f64);
        let (judge, _progress) = begin("scoring it (--no-score skips this)", Some(time), context);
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
