//! `train`, `discover`, `resume` and `sweep`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use linesmith_lab::requests::{self, Keeping};
use linesmith_lab::text::word;
use linesmith_lab::{Failure, Lab, RunSource, Varied};

use crate::console::{print, show};
use crate::flags::{Flags, JsonFlag};

// Where a new run comes from, and where it goes. A doc comment would replace the help of its commands.
#[derive(Args)]
struct Paths {
    /// A TOML file of settings; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    experiment: Option<PathBuf>,
    /// The run's folder [default: a new one under checkpoints/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Paths {
    fn added_to(self, mut request: requests::Train) -> requests::Train {
        request.options.experiment = self.experiment;
        request.keeping = self.out.map_or(Keeping::Under("checkpoints".into()), Keeping::In);
        request
    }
}

#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    request: Flags<requests::Train>,
}

impl Train {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        print(self.paths.added_to(self.request.0).run(lab)?.text)
    }
}

#[derive(Args)]
pub struct Discover {
    #[command(flatten)]
    paths: Paths,
    #[command(flatten)]
    form: JsonFlag,
    #[command(flatten)]
    request: Flags<requests::Discover>,
}

impl Discover {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let answer = requests::Discover(self.paths.added_to(self.request.0.0)).run(lab)?;
        show(answer.map(requests::Discovery::from), self.form.json)
    }
}

#[derive(Args)]
pub struct Resume {
    /// The run's folder, or its checkpoint
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    request: Flags<requests::Resume>,
}

impl Resume {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        print(requests::Resume { run: RunSource::Folder(self.folder), ..self.request.0 }.run(lab)?.text)
    }
}

#[derive(Args)]
pub struct Sweep {
    /// A TOML file of settings; flags override it
    #[arg(value_name = "EXPERIMENT.toml")]
    experiment: Option<PathBuf>,
    /// A setting and the values to try; several give every combination. Put ; between values that hold commas
    #[arg(long, value_name = "KEY=a,b", num_args = 1..)]
    vary: Vec<String>,
    /// The folder for all the runs. The same command goes on with them after a stop
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    form: JsonFlag,
    #[command(flatten)]
    request: Flags<requests::Sweep>,
}

impl Sweep {
    /// `words` are the whole command line.
    pub fn run(mut self, words: &[OsString], lab: &Lab) -> Result<(), Failure> {
        // `--vary` takes all the words up to the next flag, so it may have taken the experiment file.
        if self.experiment.is_none() && self.vary.len() > 1 {
            let is_a_file = |last: &mut String| !last.contains('=') && Path::new(last).is_file();
            self.experiment = self.vary.pop_if(is_a_file).map(PathBuf::from);
        }
        let varied =
            |text: &String| Varied::parse(text).map_err(|problem| Failure::input(format!("--vary {text}: {problem}")));
        let mut request = self.request.0;
        request.varied = self.vary.iter().map(varied).collect::<Result<_, _>>()?;
        request.command = as_typed(words, request.options.own_game.command());
        request.options.experiment = self.experiment;
        request.out = Some(self.out);
        show(request.run(lab)?, self.form.json)
    }
}

/// The command as it was typed, but for an evaluator's, which may hold a secret.
fn as_typed(words: &[OsString], evaluator: Option<&str>) -> String {
    let shown = |typed: &OsString| {
        let typed = typed.to_string_lossy();
        let value = typed.strip_prefix("--evaluator=").unwrap_or(&typed);
        if evaluator == Some(value) { typed.replace(value, "COMMAND") } else { word(&typed) }
    };
    format!("linesmith {}", words.iter().skip(1).map(shown).collect::<Vec<_>>().join(" "))
}
