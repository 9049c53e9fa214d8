//! How is the API described to tools?

use std::any::TypeId;

use clap::{Arg, Args, Command, ValueEnum};
use serde_json::{Value, json};

use super::Service;
use super::fault::{Answer, json_reply};
use super::query::Call;
use crate::options::{Method, Options};

/// The options are filled in from the command line's own, so the two cannot drift apart.
pub(super) fn describe(_: &Service, _: &Call) -> Answer {
    let mut description = json!({
        "openapi": "3.1.0",
        "info": {"title": "keyforest", "description": env!("CARGO_PKG_DESCRIPTION"), "version": env!("CARGO_PKG_VERSION")},
        "paths": serde_json::from_str::<Value>(include_str!("paths.json"))?,
        "components": serde_json::from_str::<Value>(include_str!("components.json"))?,
    });
    let options = &mut description["components"]["schemas"]["Options"]["properties"];
    options["method"]["enum"] = json!(Method::value_variants());
    for argument in Options::augment_args(Command::new("")).get_arguments() {
        options[argument.get_id().as_str()] = schema(argument);
    }
    Ok(json_reply(&description))
}

fn schema(argument: &Arg) -> Value {
    let kind = argument.get_value_parser().type_id();
    let choices = argument.get_possible_values();
    let names: Vec<Option<&str>> = choices.iter().map(|choice| Some(choice.get_name())).chain([None]).collect();
    let mut schema = match () {
        () if kind == TypeId::of::<bool>() => json!({"type": "boolean"}),
        () if kind == TypeId::of::<usize>() || kind == TypeId::of::<u32>() => json!({"type": ["integer", "null"]}),
        () if kind == TypeId::of::<f32>() => json!({"type": ["number", "null"]}),
        () if kind == TypeId::of::<[f32; 3]>() => json!({"type": ["array", "null"], "items": {"type": "number"}}),
        () if choices.is_empty() => json!({}),
        () => json!({"type": ["string", "null"], "enum": names}),
    };
    schema["description"] = json!(argument.get_help().map(ToString::to_string));
    schema
}
