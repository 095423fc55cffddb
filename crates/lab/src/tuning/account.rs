//! What has been learnt of a bot, in words.

use linesmith_import::{Fit, Identified, Puzzle, Weight};
use linesmith_play::{PathValue, Player};
use linesmith_settings::{Message, flag, flag_with, message};
use linesmith_sim::{Moves, Overflow, Randomizer, Reach, RuleSettings};

use super::known_bot::KnownBot;
use crate::rounding::three_digits;
use crate::text::{long_number, picture, plural, row, table};

/// Fewer lost games than this tell little of how a game is lost.
const ENOUGH_LOSSES: usize = 10;
/// A bot that makes the player's move less often than this is shown one that it did not.
const NEARLY_ALL: f64 = 0.98;

/// All that the log shows of the bot, and what it does not.
pub fn account(bot: &KnownBot) -> Message {
    let doubts: Vec<Message> = doubts(bot).into_iter().map(|doubt| message!("- {}", doubt)).collect();
    let doubts =
        (!doubts.is_empty()).then(|| message!("What the log does not show:\n{}", Message::joined(&doubts, "\n")));
    let parts =
        [Some(verdict(bot)), Some(weights(bot).into()), Some(game(bot).into()), mismatch(bot), puzzle(bot), doubts];
    Message::joined(parts.into_iter().flatten(), "\n\n")
}

fn count(number: usize) -> String {
    long_number(number as f64)
}

fn verdict(bot: &KnownBot) -> Message {
    let Identified { fit, scores, understood_options, .. } = &bot.identified;
    let (explained, fitted) = (count(scores.explained), count(scores.fitted));
    let marks = match scores.marks {
        0 => String::new(),
        marks => format!(
            " For {} placements near the top it gives a far worse score, as if to mark a losing move.",
            count(marks)
        ),
    };
    match fit {
        Fit::Exact if scores.marks == 0 => {
            message!("Your bot's features are found exactly. This sum gives all {fitted} scores that were checked.")
        }
        Fit::Exact => message!(
            "Your bot's features are found exactly. This sum gives {explained} of the {fitted} scores that were checked.{marks}"
        ),
        Fit::Partial => {
            let (odd, turns) = (count(scores.fitted - scores.explained - scores.marks), scores.odd_turns);
            message!(
                "This sum gives {explained} of your bot's {fitted} checked scores exactly. It misses {odd}, from {turns} turn{}. \
                 There your bot counts something else too.{marks}",
                plural(turns as u64)
            )
        }
        Fit::Approximate => message!(
            "No exact fit exists: your bot has a feature that linesmith does not know, or its score is no weighted sum. \
             This sum only comes near its scores. If you can write the feature as a formula, give it with {}.",
            flag_with("define", "NAME=FORMULA")
        ),
        _ => {
            let cause = match bot.log.scores {
                0 => "The log has no scores".to_owned(),
                scores if 2 * understood_options < scores => {
                    format!(
                        "Most of the log's {} options are not their turn's board with the piece in it",
                        count(scores)
                    )
                }
                scores => format!("The log's {} scores are too few, or too much alike", count(scores)),
            };
            message!(
                "{cause}, so this sum is only a guess from your bot's moves. Its features may be the wrong ones. To find them \
                 exactly, log each grid that the evaluation function scores, for 100 turns or more."
            )
        }
    }
}

fn weights(bot: &KnownBot) -> String {
    let sign = if bot.identified.takes_the_least { -1.0 } else { 1.0 };
    let has_lines = bot.source.is_some() && bot.has_its_weights();
    let of_a_weight = |weight: &Weight| {
        let formula: Vec<String> = weight.term.factors().map(|feature| feature.definition()).collect();
        let line = weight.literals.first().map_or("none".into(), |literal| literal.line.to_string());
        let mut cells = row![format!("  {}", digits(sign * weight.value)), weight.term, formula.join(" * ")];
        cells.splice(1..1, has_lines.then_some(line));
        cells
    };
    let mut heading = row!["weight", "feature", "what it is"];
    heading.splice(1..1, has_lines.then(|| "line".to_owned()));
    let rows: Vec<_> = [heading].into_iter().chain(bot.identified.weights.iter().map(of_a_weight)).collect();
    table(if has_lines { ">><<" } else { "><<" }, &rows)
}

/// A number to six digits at most.
pub fn digits(number: f64) -> String {
    format!("{number:.5e}").parse::<f64>().unwrap_or(number).to_string()
}

fn game(bot: &KnownBot) -> String {
    let Identified { player, turns, agreed, takes_the_least, .. } = &bot.identified;
    let rules = player.rules();
    let hidden = bot.log.size.height().saturating_sub(rules.size().height());
    let board = match hidden {
        _ if hidden == 0 || bot.log.layout.rows.is_none() => rules.size().to_string(),
        _ => format!("{}, in a grid of {} rows", rules.size(), bot.log.layout.rows.unwrap_or_default()),
    };
    let pieces = match rules.randomizer() {
        Randomizer::Bag => "from a bag of all seven".into(),
        Randomizer::Nes => "at random, but seldom the same twice, as on the NES".into(),
        Randomizer::Odds(_) => {
            format!("at random, with the odds {}", RuleSettings::from(rules).odds.unwrap_or_default())
        }
        _ => "at random, each as likely".into(),
    };
    let games = &bot.log.games;
    let logged = match games.mean().zip(games.interval()) {
        Some((mean, [low, high])) => format!(
            "{} lines a game (95% interval {} to {}), from {} lost game{}",
            three_digits(mean),
            three_digits(low),
            three_digits(high),
            count(games.lost.len()),
            plural(games.lost.len() as u64)
        ),
        None => format!("{} lines, and no game lost", long_number(games.lines as f64)),
    };
    let is_checked = games.lost.len() >= ENOUGH_LOSSES && bot.unexplained().is_none();
    table(
        "<<",
        &[
            row![
                "Choice",
                format!("the {} score, {}", if *takes_the_least { "least" } else { "greatest" }, search(player))
            ],
            row!["Board", board],
            row!["Pieces", format!("{pieces}{}", if rules.hold() { ", with hold" } else { "" })],
            row!["Moves", moves(player)],
            row!["Loses", losing(player)],
            row![
                "Agreement",
                format!("{} of {} moves ({})", count(*agreed), count(*turns), bot.agreement_in_percent())
            ],
            row!["In the log", logged],
            row![
                "Predicted",
                format!("{}{}", lines(bot.predicted), if is_checked { ", which fits the log" } else { "" })
            ],
        ],
    )
}

/// A predicted mean with its interval.
pub fn lines(mean: crate::standing::Mean) -> String {
    mean.counting("lines a game").unwrap_or("too many lines to measure".into())
}

fn search(player: &Player) -> String {
    let search = player.search_settings();
    let depth = match (search.lookahead, search.path_value) {
        (None, _) => "one piece at a time",
        (_, Some(PathValue::Last)) => "after this piece and the next",
        (_, Some(PathValue::Moves)) => "after this piece and the next, counting both moves",
        _ => "summed over this piece and the next",
    };
    format!("{depth}{}", if search.clear_rows == Some(false) { ", with full rows still on the board" } else { "" })
}

fn moves(player: &Player) -> String {
    let settings = RuleSettings::from(player.rules());
    let kind = match player.rules().reach() {
        _ if player.rules().moves() == Moves::Keys => "whatever the keys reach, under overhangs too",
        Reach::Above => "straight drops",
        Reach::Steered => "the drops that it can reach by turning and then shifting",
        _ => "it picks any drop, then turns and shifts, and falls where it gets stuck",
    };
    let fall =
        settings.fall.map(|rows| format!("; it falls {rows} row{} for each key", if rows == 1.0 { "" } else { "s" }));
    let skips = player.search_settings().skips.map(|skips| format!("; it never tries {skips}"));
    format!("{kind}{}{}", fall.unwrap_or_default(), skips.unwrap_or_default())
}

fn losing(player: &Player) -> String {
    let rules = player.rules();
    let settings = RuleSettings::from(rules);
    let offset = |by: Option<f64>, noun: &str, words: [&str; 2]| {
        by.map(|by| {
            format!("{} {noun}{} {}", by.abs(), if by.abs() == 1.0 { "" } else { "s" }, words[usize::from(by > 0.0)])
        })
    };
    let offsets = [
        offset(settings.spawn_row.map(f64::from), "row", ["lower", "higher"]),
        offset(settings.spawn_column, "column", ["left", "right"]),
    ];
    let place: String = offsets.into_iter().flatten().map(|offset| format!(", {offset}")).collect();
    let place = format!("{place}{}", if settings.spawn_flipped.is_some() { ", flat side up" } else { "" });
    let spawn = match rules.blocks_out() || rules.moves() == Moves::Keys {
        true => format!("when a piece has no room to appear (at the top, in the middle{place}), or "),
        false => String::new(),
    };
    let cleared = if rules.overflow() == Overflow::ClearFirst { " once rows are cleared" } else { "" };
    let chooses = if player.search_settings().avoid_fatal == Some(false) { "; it may choose such a move" } else { "" };
    format!("{spawn}when a piece sticks out of the board{cleared}{chooses}")
}

fn mismatch(bot: &KnownBot) -> Option<Message> {
    let cause = bot.unexplained()?;
    Some(message!("Something in your game is not explained: {}. So its predictions do not hold for your bot.", cause))
}

fn puzzle(bot: &KnownBot) -> Option<Message> {
    let size = bot.log.size;
    let indented = |text: String| text.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n");
    if let Some(Puzzle { line, board, placement, instead: [logged, expected] }) = bot.identified.odd_score {
        let (logged, expected) = (digits(logged), digits(expected));
        let shown = indented(picture(&board, Some(placement), size));
        let next = if bot.identified.player.positions_in_a_move() > 1 { " and one of the next piece" } else { "" };
        return Some(message!(
            "In the turn at line {line} of the log, your bot gave this placement{next} {logged}, and the sum gives {expected}:\n{shown}"
        ));
    }
    let Puzzle { line, board, placement, instead } =
        bot.identified.odd_move.filter(|_| bot.agreement() < NEARLY_ALL)?;
    let [own, ours] = [Some(placement), instead].map(|chosen| indented(picture(&board, chosen, size)));
    Some(message!("In the turn at line {line} of the log, your bot played:\n{own}\nThis player would play:\n{ours}"))
}

fn doubts(bot: &KnownBot) -> Vec<Message> {
    let Identified { weights, tried, .. } = &bot.identified;
    let games = &bot.log.games;
    let mut doubts = Vec::new();
    if games.lost.len() < ENOUGH_LOSSES {
        let known = if games.lost.is_empty() { "No game was lost, so that is assumed" } else { "Few games were lost" };
        doubts.push(message!("How your game is lost. {known}, and the prediction cannot be checked well. Log 20 lost games, on a lower board if need be."));
    }
    if 5 * tried.turns_with_gaps > tried.turns {
        let (some, all) = (tried.turns_with_gaps, tried.turns);
        doubts.push(message!(
            "Why your bot left out some placements in {some} of {all} turns with a low stack. That may be a bug in it."
        ));
    }
    if tried.floats {
        doubts.push("Why your bot scores pieces that hang in the air. That may be a bug in it.".into());
    }
    if 20 * games.breaks > bot.log.turns() {
        doubts.push(message!("How {} of its boards follow from the one before.", count(games.breaks)));
    }
    for weight in weights.iter().filter(|weight| !weight.twins.is_empty()) {
        doubts.push(message!(
            "Whether {} is really {}. They are the same in every logged option.",
            weight.term,
            weight.twins.join(" or ")
        ));
    }
    if bot.has_its_weights() {
        doubts.push(
            "Any weight that had no effect on the logged scores. If you have one, tune leaves it as it is.".into(),
        );
    }
    if bot.has_its_weights() && bot.source.is_none() {
        doubts.push(message!(
            "How your source spells this sum, as some features are sums of others. Give it with {}.",
            flag("source")
        ));
    }
    doubts
}
