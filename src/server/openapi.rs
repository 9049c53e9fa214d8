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
    let mut description: Value = serde_json::from_str(include_str!("openapi.json"))?;
    description["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    let options = &mut description["components"]["schemas"]["Options"]["properties"];
    options["method"]["enum"] = json!(Method::value_variants());
    for argument in Options::augment_args(Command::new("")).get_arguments() {
        options[argument.get_id().as_str()] = schema(argument);
    }
    Ok(json_reply(&description))
}

fn schema(argument: &Arg) -> Value {
    let kind = argument.get_value_parser().type_id();
    let names: Vec<Value> = argument.get_possible_values().iter().map(|value| value.get_name().into()).collect();
    let mut schema = match () {
        () if kind == TypeId::of::<bool>() => json!({"type": "boolean"}),
        () if kind == TypeId::of::<usize>() || kind == TypeId::of::<u32>() => json!({"type": ["integer", "null"]}),
        () if kind == TypeId::of::<f32>() => json!({"type": ["number", "null"]}),
        () if kind == TypeId::of::<[f32; 3]>() => json!({"type": ["array", "null"], "items": {"type": "number"}}),
        () if names.is_empty() => json!({}),
        () => json!({"type": "string", "enum": names}),
    };
    schema["description"] = json!(argument.get_help().map(ToString::to_string));
    schema
}
