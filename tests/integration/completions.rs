//! Shells can complete the commands and their options.

use crate::harness::Sandbox;

#[test]
fn each_shells_script_knows_nested_commands_and_their_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sandbox.run(&["completions", shell]).succeeds().stdout;
        assert!(["keyforest", "preview", "from-keywords"].iter().all(|name| script.contains(name)), "{shell}");
    }
    sandbox.run(&["completions", "cmd"]).fails_with("possible values: bash");
}
