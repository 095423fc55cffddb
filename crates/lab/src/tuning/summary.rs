//! How `tune` ended, in words.

use std::path::PathBuf;

use linesmith_settings::{Message, flag, message};

use super::account::{digits, lines};
use super::addition::Addition;
use super::drop_in::Offer;
use super::files::Added;
use super::known_bot::KnownBot;
use super::weights::{Change, Tuned};
use crate::text::{row, table};

pub const NONE_IS_BETTER: &str = "No weights were found that are clearly better than yours";
/// A diff that is longer than this is left to its file.
const LONGEST_DIFF: usize = 3000;
/// Whole numbers that are all smaller than this leave little to choose from.
const SMALL_WHOLE: f64 = 20.0;

/// All that `tune` has made.
pub struct Outcome {
    pub tuned: Option<Tuned>,
    /// The source's copy, and the diff.
    pub copy: Option<(PathBuf, String)>,
    pub added: Option<Added>,
    pub offer: Option<Offer>,
    /// Whether that would do better than the bot's own function, as far as can be told.
    pub is_a_step_up: bool,
    pub functions: Vec<PathBuf>,
}

impl Outcome {
    /// Takes the drop-in function that has been trained.
    pub fn consider(&mut self, offer: Option<Offer>, bot: &KnownBot) {
        let tuned = self.tuned.as_ref().filter(|tuned| tuned.lower_board.is_none()).map(|tuned| tuned.gain.after);
        let own = tuned.unwrap_or(bot.predicted).known().into_iter().chain(bot.log.games.mean()).fold(0.0, f64::max);
        self.is_a_step_up = offer.as_ref().is_some_and(|offer| offer.predicted.known().is_none_or(|mean| mean > own));
        self.offer = offer;
    }
}

pub fn summary(bot: &KnownBot, outcome: &Outcome) -> Message {
    let weights = match &outcome.tuned {
        Some(tuned) => of_the_weights(bot, tuned, outcome.copy.as_ref()),
        None => vec![why_not_tuned(bot)],
    };
    Message::joined(
        weights
            .into_iter()
            .chain(outcome.added.iter().flat_map(|added| of_the_feature(bot, added)))
            .chain([of_the_function(bot, outcome)]),
        "\n\n",
    )
}

pub fn why_not_tuned(bot: &KnownBot) -> Message {
    let weights = &bot.identified.weights;
    if !bot.has_its_weights() {
        "Your weights are not tuned, because linesmith does not know what they multiply.".into()
    } else if bot.identified.tried.floats {
        "Your weights are not tuned, because your bot does not score the boards that its moves leave. Mend that first."
            .into()
    } else if !bot.can_be_tuned() {
        "Your weights are not tuned, because the sum above is not quite your bot's. New weights could make it worse."
            .into()
    } else if bot.source.is_some() && weights.iter().all(|weight| weight.literals.is_empty()) {
        message!(
            "Your weights are not tuned, because the numbers above are not in that source. Give the file that has them \
             with {}, or leave it out to see old and new numbers side by side.",
            flag("source")
        )
    } else {
        "Your weights are not tuned, because none of them may change.".into()
    }
}

fn of_the_weights(bot: &KnownBot, tuned: &Tuned, copy: Option<&(PathBuf, String)>) -> Vec<Message> {
    let board = tuned.lower_board.map(|board| format!(" on a {board} board")).unwrap_or_default();
    if !tuned.gain.is_significant() {
        let same =
            copy.map(|(path, _)| format!(", and {} is the same as your file", path.display())).unwrap_or_default();
        let game = if bot.unexplained().is_some() { " in linesmith's game, which is not quite yours" } else { "" };
        return vec![message!(
            "{NONE_IS_BETTER}{board}{game}. So nothing is changed{same}. A longer {} may find some.",
            flag("seconds")
        )];
    }
    let gain = match bot.unexplained() {
        Some(_) => "The new weights are better in linesmith's game. That game is not yours, so no gain is predicted: \
                    play some games with them before you keep them."
            .into(),
        None => format!(
            "With the new weights, your bot should clear {}{board}.\nWith the old ones it clears {}.",
            lines(tuned.gain.after),
            lines(tuned.gain.before)
        ),
    };
    let mut parts = vec![gain.into(), side_by_side(bot, tuned).into()];
    let is_small_and_whole =
        |change: &&Change| change.old.value.abs() < SMALL_WHOLE && change.old.literals.iter().any(|one| one.is_whole);
    let whole: Vec<_> = tuned.changes.iter().filter(is_small_and_whole).map(|one| one.old.term.to_string()).collect();
    if !whole.is_empty() {
        parts.push(message!(
            "These weights stay whole numbers: {}. For a finer result, write them with a point, as in 4.0. Then delete the log, play again and tune again.",
            whole.join(", ")
        ));
    }
    if let Some((path, diff)) = copy {
        let is_fit_to_show = diff.len() <= LONGEST_DIFF
            && !diff.contains(|letter: char| letter.is_control() && !"\n\t".contains(letter));
        parts.extend(is_fit_to_show.then(|| diff.trim_end().into()));
        let next = match bot.unexplained() {
            Some(_) => "Try it in your game, and keep your own file until it has done better",
            None => "Copy it over your own to use them",
        };
        parts.push(message!("Your file with the new numbers is {}. {next}.", path.display()));
    }
    parts
}

/// Numbers as the source has them, or else with the signs that the bot's scores show.
fn side_by_side(bot: &KnownBot, tuned: &Tuned) -> String {
    let sign = if bot.identified.takes_the_least { -1.0 } else { 1.0 };
    let of_a_change = |change: &Change| {
        let (old, new) = change
            .literals()
            .next()
            .map_or((sign * change.old.value, sign * change.new), |(own, new)| (own.value, new));
        let kept = change.kept_because.map(|reason| format!("kept, as {reason}")).unwrap_or_default();
        row![format!("  {}", change.old.term), digits(old), digits(new + 0.0), kept]
    };
    table(
        "<>><",
        &[row!["  feature", "old", "new"]].into_iter().chain(tuned.changes.iter().map(of_a_change)).collect::<Vec<_>>(),
    )
}

fn of_the_feature(bot: &KnownBot, Added { addition, functions, copy, .. }: &Added) -> Vec<Message> {
    let Addition { function, tuned } = addition;
    let board = tuned.lower_board.map(|board| format!(" on a {board} board")).unwrap_or_default();
    let prediction = match bot.unexplained() {
        Some(_) => String::new(),
        None => format!("\nWith it your bot should clear {}{board}.", lines(tuned.gain.after)),
    };
    let weights = match copy {
        Some(path) => {
            format!("It needs other weights for your own features. Your file with those is {}.", path.display())
        }
        None => format!("It needs other weights for your own features:\n{}", side_by_side(bot, tuned)),
    };
    vec![
        message!("The best feature to add is {}: {}.{prediction}", function.term, function.meaning),
        message!("The top of its file says how to add it to your score:{}\n{weights}", listed(functions)),
    ]
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| format!("\n  {}", path.display())).collect()
}

fn of_the_function(bot: &KnownBot, outcome: &Outcome) -> Message {
    let offer = match &outcome.offer {
        Some(_) if !outcome.is_a_step_up => return "No drop-in function is written, as it would not do better.".into(),
        Some(offer) if !outcome.functions.is_empty() => offer,
        _ => {
            return "No drop-in function is written. For one, log each option as a list of rows of 0 and 1, with the piece \
                    where it lands."
                .into();
        }
    };
    let prediction = match (bot.unexplained(), bot.has_its_weights()) {
        (Some(_), _) => String::new(),
        (None, true) => format!("\nWith it your bot should clear {}.", lines(offer.predicted)),
        (None, false) => {
            format!("\nWith it your bot may clear {}, if its game is as shown above.", lines(offer.predicted))
        }
    };
    let opening = match outcome.added {
        Some(_) => "Or replace your whole sum by a drop-in function with twelve features",
        None => "The next step up is a drop-in function with better features",
    };
    message!(
        "{opening}. It takes the same grid as your own function.{prediction}\n\
         The top of its file says how to call it:{}",
        listed(&outcome.functions)
    )
}
