//! Weights for an evaluator, whose names need not be those of our features.

use std::path::Path;

use linesmith_evolve::{Checkpoint, find_weights, names_a_preset};
use linesmith_formats::parse_named;
use linesmith_play::ReadOptions;
use linesmith_settings::words::quote;
use linesmith_settings::{Diagnose, Idle, flag, message};

use crate::failure::Failure;
use crate::lab::Lab;
use crate::sources::PlayerSource;

pub type Named = Vec<(String, f64)>;

/// The weights that each name means. A flag need serve only one of them.
pub fn load_all(sources: &[PlayerSource], options: &ReadOptions, lab: &Lab) -> Result<Vec<Named>, Failure> {
    let mut all = Vec::new();
    let mut idle_for_each = Vec::new();
    for source in sources {
        let (weights, idle) = load(source, options, lab)?;
        if weights.is_empty() {
            let problem =
                message!(r#"it gives no weights; write them as in {{"a": 1}}, and do not {} all"#, flag("ignore"));
            return Err(Failure::input(problem).within(source.name()));
        }
        idle_for_each.push(idle);
        all.push(weights);
    }
    lab.warn_idle_for_all(&idle_for_each);
    Ok(all)
}

/// A run or a file keeps its own names. What cannot be read so, or has flags on how to read it, is a PLAYER.
fn load(source: &PlayerSource, options: &ReadOptions, lab: &Lab) -> Result<(Named, Vec<Idle>), Failure> {
    // These two serve weights of any names.
    let mut about_features = options.clone();
    about_features.negate = false;
    about_features.negated.clear();
    about_features.ignore.clear();
    let mut idle = about_features.idle_beside(None);
    if let Some(run) = source.run(lab)?.filter(|_| options.terms.is_none()) {
        return Ok(adjusted(run.checkpoint.named_weights(options.generation)?, options, idle));
    }
    let of_runs = options.idle_without_a_run();
    let name = match source {
        _ if options.terms.is_some() => return as_a_player(source, options, lab),
        PlayerSource::Named(name) => name,
        PlayerSource::Text(name, text) if idle.is_empty() => {
            let weights = parse_named(text).map_err(|error| Failure::from(error).within(name))?;
            return Ok(adjusted(weights, options, of_runs));
        }
        _ => return as_a_player(source, options, lab),
    };
    // A run that was shared without its checkpoint still has its weights.
    let path = Path::new(name);
    let file = if path.is_dir() { &path.join(Checkpoint::WEIGHTS_FILE_NAME) } else { path };
    if names_a_preset(name) || !file.exists() || !idle.is_empty() {
        return as_a_player(source, options, lab);
    }
    idle.extend(of_runs);
    lab.announce_if_a_stream(file);
    match find_weights(file) {
        Ok(weights) => Ok(adjusted(weights, options, idle)),
        // A stream cannot be read again.
        Err(error) if !file.is_file() => Err(error.into()),
        Err(error) => as_a_player(source, options, lab).map_err(|failure| match failure {
            Failure::Input(mut why) => {
                let first = error.diagnostic().text();
                why.message = message!("{}\nNor can it be read as a Tetris player: {}", first, why.message);
                Failure::Input(why)
            }
            other => other,
        }),
    }
}

/// `weights` under `--ignore` and `--negate`, and `idle` with each name in those flags that they lack.
fn adjusted(mut weights: Named, options: &ReadOptions, mut idle: Vec<Idle>) -> (Named, Vec<Idle>) {
    for (key, names) in [("ignore", &options.ignore), ("negate", &options.negated)] {
        for name in names.iter().filter(|name| !weights.iter().any(|(own, _)| own == *name)) {
            idle.push(Idle::value(key, quote(name), "no weight that was read has that name"));
        }
    }
    weights.retain(|(name, _)| !options.ignore.contains(name));
    for (_, weight) in weights.iter_mut().filter(|(name, _)| options.negate || options.negated.contains(name)) {
        // Subtracting keeps a weight of 0 from being written as -0.
        *weight = 0.0 - *weight;
    }
    (weights, idle)
}

fn as_a_player(source: &PlayerSource, options: &ReadOptions, lab: &Lab) -> Result<(Named, Vec<Idle>), Failure> {
    let (name, loaded) = (source.name(), source.load(options, lab)?);
    if loaded.player.has_net() {
        let fix = message!("to use it in your game, export it as code with {}", flag("format"));
        return Err(Failure::input(message!("{name} is a net, and an evaluator takes only weights; {}", fix)));
    }
    loaded.notes.into_iter().for_each(|note| lab.tell(note));
    let weights = loaded.player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
    Ok((weights, loaded.idle))
}
