//! The functions of the JavaScript package.

use std::sync::Arc;

use linesmith_evolve::Checkpoint;
use linesmith_lab::requests::{self, Evaluate, Export, Fitness, Load, Resume, Train, Trained};
use linesmith_lab::{Answer, Event, Failure, Form, Lab, Member, OwnCode, PlayerSource, RunSource, history_rows};
use linesmith_settings::{Code, Diagnostic, Setting, Severity, Voice};
use linesmith_sim::RuleSettings;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::arguments::{Arguments, TABLES, options_of};
use crate::helpers::{look_up, with_helpers};
use crate::host;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Train(Arguments),
    Resume(Arguments),
    Evaluate(Arguments),
    Fitness(Arguments, Vec<Vec<f64>>),
    Export(Arguments),
    Presets,
    Features,
    /// The options of each function, from which `web/build` writes their types.
    Options,
}

pub fn serve() {
    let answer = lab().and_then(|lab| answer(host::ask("request", &()), &with_helpers(lab)));
    host::tell("reply", &reply(answer));
}

/// A lab that tells the host of its warnings and its run.
pub fn lab() -> Result<Lab, Failure> {
    Lab::new(|event| match event {
        Event::Diagnostic(warning) if warning.severity == Severity::Warning => {
            host::tell("warning", &described(&warning))
        }
        Event::Run(run) => hand_over(&run),
        _ => {}
    })
}

fn hand_over(run: &Member) {
    let mut facts = run.facts();
    if let Ok(player) = run.checkpoint.player() {
        (facts["rules"], facts["search"]) =
            (json!(RuleSettings::from(player.rules())), json!(player.search_settings()));
    }
    host::exchange("run", &facts, &run.checkpoint.encode());
}

pub fn reply(answer: Result<Value, Failure>) -> Value {
    match answer {
        Ok(answer) => json!({ "answer": answer }),
        Err(failure) => json!({ "problem": described(&failure.diagnostic()) }),
    }
}

fn described(diagnostic: &Diagnostic) -> Value {
    json!({
        "message": diagnostic.text().in_voice(Voice::JavaScript),
        "code": diagnostic.code.to_string(),
        "setting": diagnostic.setting.as_ref().map(|key| Voice::JavaScript.name_of(key)),
    })
}

fn answer(request: Request, lab: &Lab) -> Result<Value, Failure> {
    match request {
        Request::Train(arguments) => {
            let mut train: Train = arguments.filled()?;
            arguments.complete(&mut train.options)?;
            train.options.own_code = watching(lab);
            Ok(ended(train.run(lab)?, lab))
        }
        Request::Resume(arguments) => {
            let PlayerSource::Run(name, run) = arguments.player()? else {
                return Err(Failure::input("that is no run; give one, or the bytes of its checkpoint.bin"));
            };
            let resume = Resume { run: RunSource::Run(name, run), own_code: watching(lab), ..arguments.filled()? };
            Ok(ended(resume.run(lab)?, lab))
        }
        Request::Evaluate(arguments) => {
            let evaluation = Evaluate { player: arguments.player()?, ..arguments.filled()? }.run(lab)?.data;
            let mut all = data(&evaluation);
            all["per_game"] = json!(evaluation.per_game());
            Ok(all)
        }
        Request::Fitness(arguments, candidates) => {
            let mut fitness = Fitness { candidates, ..arguments.filled()? };
            arguments.complete(&mut fitness.options)?;
            Ok(json!(fitness.run(lab)?.scores))
        }
        Request::Export(arguments) => {
            Ok(json!(Export { source: arguments.player()?, ..arguments.filled()? }.run(lab)?))
        }
        Request::Presets => Ok(data(&requests::presets().data)),
        Request::Features => Ok(data(&requests::features()?.data)),
        Request::Options => Ok(json!({
            "Train": options::<Train>(),
            "Resume": options::<Resume>(),
            "Evaluate": options::<Evaluate>(),
            "Fitness": options::<Fitness>(),
            "Export": options::<Export>(),
            "Player": options::<Load>(),
        })),
    }
}

fn data(result: &impl Serialize) -> Value {
    Voice::JavaScript.serializing(|| json!(result))
}

/// Shows the caller each generation, and ends the run if it says so.
fn watching(lab: &Lab) -> OwnCode {
    let lab = lab.clone();
    let show = move |run: &Checkpoint, _: &_| {
        let last = &run.history()[run.history().len().saturating_sub(1)..];
        let ends = history_rows(run, last).iter().any(|row| host::ask("generation", row));
        look_up(&lab);
        ends
    };
    // A net and a search for features cannot hear of a stop within a generation. The caller ends their worker instead.
    let keep = |run: &Checkpoint| {
        if !run.experiment().has_candidates() {
            hand_over(&Member { folder: None, checkpoint: run.clone() });
        }
    };
    OwnCode { callback: Some(Arc::new(show)), keeper: Some(Arc::new(keep)), ..OwnCode::default() }
}

/// The run itself has gone as an event.
fn ended(answer: Answer<Trained>, lab: &Lab) -> Value {
    if answer.data.run.checkpoint.history().is_empty() {
        lab.warn(
            Code::NothingToLearn,
            "no generation has finished, so the run has no weights; resume it with a higher limit",
        );
    }
    answer.data.warnings.into_iter().for_each(|warning| lab.tell(warning));
    Value::Null
}

/// Each option's name, its type in TypeScript and its help.
fn options<F: Form>() -> Vec<(String, &'static str, &'static str)> {
    let kind = |row: &Setting| match row.flag {
        Some(flag) if flag.is_switch && ["", "BOOL"].contains(&flag.value_name) => "boolean",
        Some(flag) if flag.value_name == "N" => "number | bigint",
        _ => "Value",
    };
    let mut all: Vec<_> = options_of::<F>().into_iter().map(|(name, row)| (name, kind(row), row.help)).collect();
    if all.iter().any(|(name, ..)| name == "set") {
        let help = "The settings in this table of an experiment file.";
        all.extend(TABLES.map(|table| (Voice::JavaScript.name_of(table), "Record<string, Value>", help)));
    }
    all
}
