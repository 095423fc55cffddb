//! `eval`, `compare`, `explain`, `check` and `bench`.

use std::path::PathBuf;

use clap::Args;
use linesmith_lab::{Failure, Lab, PlayerOptions, PlayerSource, Threads, requests};
use linesmith_sim::Piece;

use crate::console::{print, show};
use crate::flags::{Flags, JsonFlag};

#[derive(Args)]
pub struct Eval {
    /// A preset, a weights file or a run's folder
    player: String,
    #[command(flatten)]
    request: Flags<requests::Evaluate>,
    #[command(flatten)]
    form: JsonFlag,
}

impl Eval {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        show(requests::Evaluate { player: self.player.into(), ..self.request.0 }.run(lab)?, self.form.json)
    }
}

#[derive(Args)]
pub struct Compare {
    /// Presets, weights files or runs' folders; all play under the first one's rules
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<String>,
    /// Draw the result too, as .svg or .png
    #[arg(long, short = 'o', value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    request: Flags<requests::Compare>,
    #[command(flatten)]
    form: JsonFlag,
}

impl Compare {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let players = self.players.into_iter().map(PlayerSource::Named).collect();
        show(requests::Compare { players, chart: self.chart, ..self.request.0 }.run(lab)?, self.form.json)
    }
}

#[derive(Args)]
pub struct Explain {
    /// A preset, a weights file or a run's folder
    player: String,
    /// A file with a row a line, top first, as . and X [default: the empty board]
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// The piece to place: I, O, T, Z, S, J or L
    #[arg(long)]
    piece: Piece,
    #[command(flatten)]
    form: JsonFlag,
    #[command(flatten)]
    options: Flags<PlayerOptions>,
}

impl Explain {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let Self { player, position, piece, form, options: Flags(options) } = self;
        show(
            requests::Explain { player: player.into(), position, rows: String::new(), piece, options }.run(lab)?,
            form.json,
        )
    }
}

#[derive(Args)]
pub struct Check {
    /// A preset, a weights file or a run's folder
    player: String,
    /// Your bot's moves. Each is a JSON object with the keys rows (top first), piece, and after (the board once full
    /// rows are gone). Add preview and held if your bot uses them
    #[arg(value_name = "MOVES.jsonl")]
    log: PathBuf,
    #[command(flatten)]
    form: JsonFlag,
    #[command(flatten)]
    options: Flags<PlayerOptions>,
}

impl Check {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let replayed =
            requests::Check { player: self.player.into(), log: self.log, options: self.options.0 }.run(lab)?;
        // What follows can take much longer, and an interruption should not lose this.
        if !self.form.json {
            print(replayed.describe())?;
        }
        show(replayed.advise(lab)?, self.form.json)
    }
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    request: Flags<requests::Bench>,
    #[command(flatten)]
    form: JsonFlag,
}

impl Bench {
    pub fn run(self, threads: Threads, lab: &Lab) -> Result<(), Failure> {
        show(requests::Bench { threads, ..self.request.0 }.run(lab)?, self.form.json)
    }
}
