//! `logger`, `identify` and `tune`.

use std::path::PathBuf;

use clap::Args;
use linesmith_lab::{Failure, Force, Lab, requests};

use crate::console::{note, print, show};
use crate::flags::{Flags, JsonFlag};

#[derive(Args)]
pub struct Logger {
    /// python, javascript, java, c or csharp
    language: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Flags<Force>,
}

impl Logger {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let code = requests::logger(&self.language)?;
        self.force.0.warn_if_idle(self.output.as_deref(), lab);
        let Some(path) = &self.output else { return print(code.trim_end()) };
        self.force.0.file(path, "logger", [])?.write(code.as_bytes())?;
        note(format!("Wrote {}. Its first lines say how to call it from your bot.", path.display()));
        Ok(())
    }
}

#[derive(Args)]
struct Bot {
    /// The log of your bot's games; `linesmith logger` prints the code that writes it
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// The source file that has your bot's weights; it is never changed
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
}

#[derive(Args)]
pub struct Identify {
    #[command(flatten)]
    bot: Bot,
    /// Also write the bot as a player, which the other commands take
    #[arg(short, long, value_name = "PLAYER.json")]
    output: Option<PathBuf>,
    #[command(flatten)]
    request: Flags<requests::Identify>,
    #[command(flatten)]
    form: JsonFlag,
}

impl Identify {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let Bot { log, source } = self.bot;
        show(requests::Identify { log, source, output: self.output, ..self.request.0 }.run(lab)?, self.form.json)
    }
}

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    bot: Bot,
    /// The folder for the results [default: tuned]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    request: Flags<requests::Tune>,
    #[command(flatten)]
    form: JsonFlag,
}

impl Tune {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let Bot { log, source } = self.bot;
        show(requests::Tune { log, source, out: self.out, ..self.request.0 }.run(lab)?, self.form.json)
    }
}
