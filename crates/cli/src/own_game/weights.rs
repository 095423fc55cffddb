//! Weights for an evaluator, whose names need not be those of our features.

use std::path::Path;

use linesmith_evolve::{Checkpoint, find_weights, names_a_preset};
use linesmith_formats::parse_named;
use linesmith_play::{Idle, ReadOptions};
use linesmith_settings::words::quote;

use crate::failure::Failure;
use crate::host::{Held, held};
use crate::output::{announce_if_a_stream, note, warn_idle_for_all};
use crate::reading::NameFlags;
use crate::sources;

pub type Named = Vec<(String, f64)>;

/// The weights that each name means. A flag need serve only one of them.
pub fn load_all(names: &[String], flags: &NameFlags) -> Result<Vec<Named>, Failure> {
    let options = flags.options();
    let mut all = Vec::new();
    let mut idle_for_each = Vec::new();
    for name in names {
        let (weights, idle) = load(name, &options)?;
        if weights.is_empty() {
            return Err(Failure::in_file(
                Path::new(name),
                r#"it gives no weights; write them as in {"a": 1}, and do not --ignore all"#,
            ));
        }
        idle_for_each.push(idle);
        all.push(weights);
    }
    warn_idle_for_all(&idle_for_each);
    Ok(all)
}

/// A run or a file keeps its own names. What cannot be read so, or has flags on how to read it, is a PLAYER.
fn load(name: &str, options: &ReadOptions) -> Result<(Named, Vec<Idle>), Failure> {
    // These two serve weights of any names.
    let mut about_features = options.clone();
    about_features.negate = false;
    about_features.negated.clear();
    about_features.ignore.clear();
    let mut idle = about_features.idle_beside(None);
    if let Some(run) = sources::run_of_player(name)? {
        return Ok(adjusted(run.checkpoint.named_weights(options.generation)?, options, idle));
    }
    let no_generation = options.generation.map(|_| Idle::new("generation", "only a run has generations"));
    match held(name) {
        Some(Held::Text(text)) if idle.is_empty() => {
            let weights = parse_named(&text).map_err(|error| Failure::Input(format!("{name}: {error}")))?;
            return Ok(adjusted(weights, options, no_generation.into_iter().collect()));
        }
        Some(_) => return as_a_player(name, options),
        None => {}
    }
    // A run that was shared without its checkpoint still has its weights.
    let path = Path::new(name);
    let file = if path.is_dir() { &path.join(Checkpoint::WEIGHTS_FILE_NAME) } else { path };
    if names_a_preset(name) || !file.exists() || !idle.is_empty() {
        return as_a_player(name, options);
    }
    idle.extend(no_generation);
    announce_if_a_stream(file);
    match find_weights(file) {
        Ok(weights) => Ok(adjusted(weights, options, idle)),
        // A stream cannot be read again.
        Err(error) if !file.is_file() => Err(error.into()),
        Err(error) => as_a_player(name, options).map_err(|failure| match failure {
            Failure::Input(why) => Failure::Input(format!("{error}\nNor can it be read as a Tetris player: {why}")),
            other => other,
        }),
    }
}

/// `weights` under `--ignore` and `--negate`, and `idle` with each name in those flags that they lack.
fn adjusted(mut weights: Named, options: &ReadOptions, mut idle: Vec<Idle>) -> (Named, Vec<Idle>) {
    for (flag, names) in [("ignore", &options.ignore), ("negate", &options.negated)] {
        for name in names.iter().filter(|name| !weights.iter().any(|(own, _)| own == *name)) {
            idle.push(Idle::new(format!("{flag} {}", quote(name)), "no weight that was read has that name"));
        }
    }
    weights.retain(|(name, _)| !options.ignore.contains(name));
    for (_, weight) in weights.iter_mut().filter(|(name, _)| options.negate || options.negated.contains(name)) {
        // Subtracting keeps a weight of 0 from being written as -0.
        *weight = 0.0 - *weight;
    }
    (weights, idle)
}

fn as_a_player(name: &str, options: &ReadOptions) -> Result<(Named, Vec<Idle>), Failure> {
    let loaded = sources::player(name, options)?;
    if loaded.player.has_net() {
        let fix = "to use it in your game, export it as code with --format";
        return Err(Failure::Input(format!("{name} is a net, and an evaluator takes only weights; {fix}")));
    }
    loaded.notes.iter().for_each(note);
    let weights = loaded.player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
    Ok((weights, loaded.idle))
}
