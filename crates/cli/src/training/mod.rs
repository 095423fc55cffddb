//! Training a run while telling the user how it goes, and how it ended.

mod commentary;
mod flags;
mod forecast;
mod limits;
mod screen;
mod summary;

use std::collections::HashSet;
use std::path::Path;

use linesmith_evolve::{Checkpoint, Error, Event, FinalScore, Objective, Run, Stop};

pub use flags::ScoreFlags;
pub use limits::check_room_to_train;

use crate::context::Context;
use crate::evaluator::EvaluatorFlags;
use crate::failure::Failure;
use crate::output::{note, plural, print, shell_word};
use crate::progress::Progress;
use commentary::Commentary;

/// Trains `run`, which is kept in `folder`, to its limit or an interrupt.
pub fn drive(
    mut run: Run,
    folder: &Path,
    objective: &dyn Objective,
    evaluator: &EvaluatorFlags,
    final_score: FinalScore,
    context: &Context,
) -> Result<(), Failure> {
    run.set_final_score(final_score);
    let experiment = run.checkpoint().experiment().clone();
    let count = experiment.features().len();
    let (whole, part) = if experiment.trains_a_net() { ("a net of ", "input") } else { ("", "weight") };
    note(format!(
        "Training {whole}{count} {part}{} by {}, population {}, seed {}, in {}",
        plural(count as u64),
        experiment.optimizer(),
        experiment.population(),
        experiment.seed(),
        folder.display()
    ));
    if let Some(rules) = experiment.rules() {
        note(format!("Rules: {rules}"));
    }

    let resume = format!("linesmith resume {}{}", shell_word(folder), evaluator.to_repeat());
    let score_flag = match final_score {
        FinalScore::Skipped => " --no-score".into(),
        FinalScore::Within(time) => format!(" --score-seconds {}", time.as_secs_f64()),
        _ => String::new(),
    };
    let how_to_go_on = format!("The finished generations are saved. To go on:\n  {resume}{score_flag}");
    context.stopping.replace_last_words(Some(how_to_go_on));

    let progress = Progress::new("starting", &context.monitor);
    let mut commentary = Commentary::new(&progress, context);
    // A file is tried again and again, so each warning is given once, and once more if it holds to the end.
    let mut warned = HashSet::new();
    let mut unwritten_weights = None;
    let mut warn = |event, error: Error| {
        let is_of_weights =
            matches!(&error, Error::Write { path, .. } if path.ends_with(Checkpoint::WEIGHTS_FILE_NAME));
        if event == Event::Stopped && is_of_weights {
            unwritten_weights = Some(error);
        } else if event == Event::Stopped {
            progress.note(format!("warning: {error}; {resume} writes it again"));
        } else if warned.insert(error.to_string()) {
            progress.note(format!("warning: {error}; training goes on"));
        }
    };
    let outcome = run.train_observed(objective, &context.monitor, &mut [&mut commentary], &mut warn);
    drop(progress);
    // The weights are the result. A script must not go on with old ones.
    let outcome = outcome.and_then(|stop| unwritten_weights.map_or(Ok(stop), Err));

    let how_to_go_on = context.stopping.replace_last_words(None);
    if let Ok(Stop::Interrupted) | Err(_) = outcome {
        how_to_go_on.into_iter().for_each(note);
    }
    match outcome? {
        Stop::Interrupted => Err(Failure::Interrupted),
        stop => print(summary::summary(run.checkpoint(), stop, folder, &resume, &context.judge)),
    }
}
