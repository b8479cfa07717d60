//! What release 0.1.0 promised to scripts. `tests/release/commands.jsonl` uses every subcommand, flag and named value,
//! and holds what that release answered: add to it, but never change a line.
//!
//! A case has the exit `status` of its `arguments`, and perhaps what they print: all of the `text`, its first line as a
//! `header`, or JSON with these `values`. Where values may change, `fields` has an example of each one's type.

use crate::BINARY;
use serde_json::Value;
use std::mem::discriminant;
use std::path::Path;
use std::process::Command;

/// Whether `now` has the fields of `then` in their order, with the same values or else with the same types.
fn keeps(then: &Value, now: &Value, values: bool) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            let mut rest = now.iter();
            then.iter().all(|(key, then)| rest.any(|(other, now)| key == other && keeps(then, now, values)))
        }
        (Value::Array(then), Value::Array(now)) if values => {
            then.len() == now.len() && then.iter().zip(now).all(|(then, now)| keeps(then, now, true))
        }
        (Value::Array(then), Value::Array(now)) => {
            then.iter().all(|then| now.iter().any(|now| keeps(then, now, false)))
        }
        _ if values => then == now,
        _ => discriminant(then) == discriminant(now),
    }
}

#[test]
fn released_command_lines_give_the_same_answers() {
    let (data, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release"), tempfile::tempdir().unwrap());
    for entry in data.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    for line in include_str!("../release/commands.jsonl").lines() {
        let case: Value = line.parse().unwrap();
        let arguments = case["arguments"].as_str().unwrap();
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&folder);
        command.envs(case["backend"].as_str().map(|name| ("POLYRADIX_BACKEND", name)));
        if let Some(name) = case["stdin"].as_str() {
            command.stdin(std::fs::File::open(data.join(name)).unwrap());
        }
        let output = command.output().unwrap();
        assert_eq!(output.status.code().map(i64::from), case["status"].as_i64(), "{arguments}: {output:?}");
        let printed = match case["writes"].as_str() {
            Some(name) => std::fs::read_to_string(folder.path().join(name)).unwrap(),
            None => String::from_utf8(output.stdout).unwrap(),
        };
        assert!(case["text"].as_str().is_none_or(|text| text == printed), "{arguments}: {printed}");
        assert!(case["header"].as_str().is_none_or(|header| printed.starts_with(header)), "{arguments}: {printed}");
        for (key, values) in [("values", true), ("fields", false)] {
            let is_kept = |then| keeps(then, &printed.parse().unwrap(), values);
            assert!(case.get(key).is_none_or(is_kept), "{arguments}: {printed}");
        }
    }
}
