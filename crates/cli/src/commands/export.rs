use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_evolve::{Checkpoint, Format, Verdict};
use linesmith_formats::write_atomically;
use linesmith_sim::{Purpose, StreamKey};

use crate::context::Context;
use crate::failure::Failure;
use crate::flags::PlayerFlags;
use crate::output::{check_destination, note, print};
use crate::progress::Progress;

#[derive(Args)]
pub struct Export {
    /// A run's folder (running, stopped or finished), a preset or a weights file
    #[arg(value_name = "DIR|PLAYER")]
    source: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// json, flat, csv or mdptetris [default: csv for a .csv file, mdptetris for .dat, else json]
    #[arg(long)]
    format: Option<Format>,
    /// Do not measure a player that has no score yet
    #[arg(long)]
    no_score: bool,
    #[command(flatten)]
    player: PlayerFlags,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        self.output.as_deref().map(check_destination).transpose()?;
        let extension =
            self.output.as_ref().and_then(|path| path.extension()).map(|extension| extension.to_ascii_lowercase());
        let format = self.format.unwrap_or(match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("csv") => Format::Csv,
            Some("dat") => Format::Mdptetris,
            _ => Format::Json,
        });

        let mut export = self.gather()?;
        if let Some(player) = export.unscored_player().filter(|_| format == Format::Json && !self.no_score) {
            let _progress = Progress::spinner("scoring it on fresh seeds (--no-score skips this)", &context.monitor);
            let verdict = Verdict::of_player(player, &context.judge, StreamKey::new(0, Purpose::Test))?;
            export = export.scored(verdict);
        }
        let text = export.to_text(format)?;
        export.losses(format).iter().for_each(|loss| note(format!("warning: {loss}")));
        match &self.output {
            Some(path) => Ok(write_atomically(path, text.as_bytes())?),
            None => print(text.trim_end()),
        }
    }

    /// A run's score and training hold only while no flag changes its player.
    fn gather(&self) -> Result<linesmith_evolve::Export, Failure> {
        let folder = Path::new(&self.source);
        let unchanged =
            self.player.game.rules()? == Default::default() && *self.player.game.search == Default::default();
        if unchanged && Checkpoint::exists(folder) && linesmith_play::presets().all(|(name, _)| name != self.source) {
            let checkpoint = Checkpoint::read(folder)?;
            checkpoint.warning().into_iter().for_each(note);
            return Ok(linesmith_evolve::Export::of_run(&checkpoint)?);
        }
        Ok(linesmith_evolve::Export::of_player(&self.player.load(&self.source)?))
    }
}
