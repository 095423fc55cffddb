//! A player's search, and how much of it a generated file can follow.

use linesmith_engine::AfterstateRules;
use linesmith_play::{MAX_BEAM_WIDTH, Player, SearchSettings, Style};
use linesmith_settings::{Message, Settings, flag_with, keys, message, switch_with};
use linesmith_sim::{Moves, Randomizer, Reach, RuleSettings};

/// The rules and the settings of the search that this crate knows. Any other is refused by name.
const KNOWN_RULES: &[&str] = keys!(RuleSettings:
    board, pieces, odds, sequence, preview, hold, moves, kicks, overflow, aim, points, length, block_out,
    reach, spawn_row, spawn_column, spawn_flipped, pivot, fall,
    tap_hz, tap_gaps, das, reaction, double_gravity, level, lines
);
const KNOWN_SEARCH: &[&str] = keys!(SearchSettings:
    style, lookahead, beam_width, beam_depth, clear_bonus, shared_samples, average_unseen, thresholds, clear_rows,
    path_value, avoid_fatal
);

pub(crate) struct Search {
    /// The known pieces that it plays.
    pub(crate) depth: usize,
    /// Whether it then tries every piece that may follow, which only a search by taps can.
    pub(crate) averages: bool,
    pub(crate) width: usize,
    pub(crate) clear_bonus: f64,
    pub(crate) sums_paths: bool,
    pub(crate) afterstate_rules: AfterstateRules,
}

impl Search {
    pub(crate) fn of(player: &Player) -> Self {
        let settings = player.search_settings();
        let rules = player.rules();
        let averages = rules.moves() == Moves::Taps
            && settings.average_unseen == Some(true)
            && player.previews_wanted() == rules.preview() + 1
            && *rules.randomizer() != Randomizer::Bag;
        let depth = player.previews_wanted() as usize + 1 - usize::from(averages);
        Self {
            depth,
            averages,
            width: settings.beam_width.unwrap_or(if depth > 1 { MAX_BEAM_WIDTH } else { 1 }),
            clear_bonus: settings.clear_bonus.unwrap_or(0.0),
            sums_paths: player.sums_paths(),
            afterstate_rules: AfterstateRules {
                clears_rows: settings.clear_rows != Some(false),
                avoids_fatal: settings.avoid_fatal != Some(false),
            },
        }
    }
}

/// Why a generated file cannot choose this player's moves, each with what to export with so that it can.
pub(crate) fn obstacles(player: &Player) -> Vec<Message> {
    /// The most pieces that can be on show.
    const MOST_PREVIEWS: u32 = 6;
    let rules = player.rules();
    if rules.is_guideline() {
        return vec!["it knows no spins or garbage, so score each placement that your own game finds".into()];
    }
    let mut obstacles =
        if rules.moves() == Moves::Taps { obstacles_to_taps(player) } else { obstacles_to_drops(player) };
    if !matches!(player.style(), Style::Plain | Style::NoTucks) {
        obstacles.push(message!(
            "it does not know the style {} (export with {})",
            player.style(),
            flag_with("style", "plain")
        ));
    }
    let wanted = Search::of(player).depth as u32 - 1;
    if wanted > rules.preview() {
        let deeper_preview =
            if wanted <= MOST_PREVIEWS { message!("{} or ", flag_with("preview", wanted)) } else { Message::default() };
        let depth = rules.preview() + 1;
        obstacles.push(message!(
            "it makes no guesses beyond the preview (export with {}{})",
            deeper_preview,
            flag_with("beam_depth", depth)
        ));
    }
    if rules.moves() != Moves::Taps && (rules.start_level().is_some() || rules.line_limit().is_some()) {
        obstacles.push(message!(
            "only with taps does it play a game with levels or a limit on lines (export with {})",
            flag_with("game", "papers")
        ));
    } else if !rules.change_only(KNOWN_RULES) {
        obstacles.push("it does not know all of these rules".into());
    }
    let unknown = player.search_settings().entries().into_iter().filter(|(key, _)| !KNOWN_SEARCH.contains(key));
    obstacles.extend(unknown.map(|(key, _)| message!("it does not know the setting {key}")));
    obstacles
}

fn obstacles_to_drops(player: &Player) -> Vec<Message> {
    let rules = player.rules();
    those_that_hold([
        (rules.moves() != Moves::Drop, "it knows only straight drops, not moves by keys", flag_with("moves", "drop")),
        (rules.reach() != Reach::Above, "it does not steer its pieces", flag_with("reach", "above")),
        (player.move_terms().is_some(), "it does not know path_value moves", flag_with("path_value", "sum")),
    ])
}

fn obstacles_to_taps(player: &Player) -> Vec<Message> {
    let (rules, afterstate_rules) = (player.rules(), Search::of(player).afterstate_rules);
    let mut obstacles = those_that_hold([
        (rules.das(), "it does not hold keys", switch_with("das", false)),
        (rules.hold(), "with taps it has no hold", switch_with("hold", false)),
        (!afterstate_rules.clears_rows, "with taps it always clears rows", flag_with("clear_rows", "true")),
        (!afterstate_rules.avoids_fatal, "with taps it never takes a fatal move", flag_with("avoid_fatal", "true")),
    ]);
    obstacles.extend(player.has_net().then(|| "a net cannot tap, so score each placement that your game finds".into()));
    obstacles
}

/// Each row has a condition, its obstacle, and the setting that removes that.
fn those_that_hold<const N: usize>(rows: [(bool, &str, Message); N]) -> Vec<Message> {
    let holding = rows.into_iter().filter(|(holds, ..)| *holds);
    holding.map(|(_, obstacle, setting)| message!("{obstacle} (export with {})", setting)).collect()
}

/// The player that a generated file follows.
pub(crate) fn reacting_at_once(player: &Player) -> Player {
    let at_once = || player.adjusted(&RuleSettings::default().reaction(0), &SearchSettings::default()).ok();
    player.rules().reaction().and_then(|_| at_once()).unwrap_or_else(|| player.clone())
}

/// Says where a generated file falls short of `player`. The file says the same.
pub fn shortfalls(player: &Player) -> Vec<Message> {
    let obstacles = obstacles(player);
    if !obstacles.is_empty() {
        return vec![message!(
            "the generated file scores placements but chooses no move: {}",
            Message::joined(&obstacles, "; ")
        )];
    }
    let guesses_apart = player.search_settings().shared_samples == Some(false) && player.previews_wanted() > 0;
    let blocks_out = player.rules().blocks_out();
    let shortfalls = [
        player
            .takes_time_to_react()
            .then_some("the generated file needs no time to react, so it sees the preview at once"),
        guesses_apart
            .then_some("the generated file ignores shared_samples, so the last moves of a sequence may differ"),
        blocks_out
            .then_some("the generated file makes the same moves, but plays a sequence on where block_out would end it"),
    ];
    shortfalls.into_iter().flatten().map(Message::from).collect()
}
