//! `studio`.

use std::path::PathBuf;

use clap::Args;
use linesmith_lab::{Failure, Lab};
use linesmith_studio::Server;

use crate::console::{note, print};

#[derive(Args)]
pub struct Studio {
    /// The folder whose runs it shows, and where it puts new ones [default: this one, with new runs under checkpoints/]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The port to listen on [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

impl Studio {
    pub fn run(self, lab: &Lab) -> Result<(), Failure> {
        let server = Server::new(self.folder.as_deref(), self.port)?;
        print(server.address())?;
        note("The studio is open at that address. Keep this window open; Ctrl-C ends it, and your runs stay saved.");
        if !self.no_open && open::that_detached(server.address_for_once()?).is_err() {
            note("No browser could be started, so open the address yourself.");
        }
        server.run(&lab.monitor)
    }
}
