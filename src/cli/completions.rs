//! `keyforest completions`: how does a shell learn the commands and options?

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, console};
use crate::error::Result;

#[derive(Args)]
#[command(after_help = "For bash, add this to ~/.bashrc: source <(keyforest completions bash)")]
pub(super) struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self) -> Result<()> {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "keyforest", &mut script);
        console::print(String::from_utf8_lossy(&script))
    }
}
