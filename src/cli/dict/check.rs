//! `keyforest dict check`

use std::path::PathBuf;

use clap::Args;

use super::FormatArgs;
use crate::cli::console;
use crate::dictionary::{self, FindingKind};
use crate::error::{Error, Result};

#[derive(Args)]
pub(super) struct CheckArgs {
    /// Dictionaries that are used together, in the order of their --dict options
    #[arg(required = true, value_name = "FILE")]
    dictionaries: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
}

impl CheckArgs {
    pub(super) fn run(self) -> Result<()> {
        let findings = dictionary::check(&self.dictionaries, self.format.options()?)?;
        console::print(findings.iter().map(|finding| format!("{finding}\n")).collect::<String>())?;
        // A doubtful line may be just what was meant, and then nothing could be done to pass.
        match findings.iter().filter(|finding| finding.kind != FindingKind::Doubtful).count() {
            0 => {
                console::tell("no faults");
                Ok(())
            }
            faults => {
                let names: Vec<_> = self.dictionaries.iter().map(|path| path.display().to_string()).collect();
                Err(Error::Dictionary { place: names.join(", "), cause: format!("{faults} to put right") })
            }
        }
    }
}
