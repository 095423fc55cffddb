//! A player's search, and how much of it a generated file can follow.

use linesmith_engine::AfterstateRules;
use linesmith_play::{MAX_BEAM_WIDTH, Player, SearchSettings, Style};
use linesmith_settings::{Message, Settings, flag_with, keys, message};
use linesmith_sim::{Moves, Reach, RuleSettings};

/// The rules and the settings of the search that this crate knows. Any other is refused by name.
const KNOWN_RULES: &[&str] = keys!(RuleSettings:
    board, pieces, odds, sequence, preview, hold, moves, kicks, overflow, aim, points, length, block_out,
    reach, spawn_row, spawn_column, spawn_flipped, pivot, fall
);
const KNOWN_SEARCH: &[&str] = keys!(SearchSettings:
    style, lookahead, beam_width, beam_depth, clear_bonus, shared_samples, average_unseen, thresholds, clear_rows,
    path_value, avoid_fatal
);

pub(crate) struct Search {
    pub(crate) depth: usize,
    pub(crate) width: usize,
    pub(crate) clear_bonus: f64,
    pub(crate) sums_paths: bool,
    pub(crate) afterstate_rules: AfterstateRules,
}

impl Search {
    pub(crate) fn of(player: &Player) -> Self {
        let settings = player.search_settings();
        let depth = player.previews_wanted() as usize + 1;
        Self {
            depth,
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
    if rules.moves() == Moves::Taps {
        // No flag would leave such a player its game.
        return vec!["it cannot tell what taps reach, so score each placement that your own game finds".into()];
    }
    if rules.is_guideline() {
        return vec!["it knows no spins or garbage, so score each placement that your own game finds".into()];
    }
    let mut obstacles = Vec::new();
    if rules.moves() != Moves::Drop {
        obstacles.push(message!(
            "it knows only straight drops, not moves by keys (export with {})",
            flag_with("moves", "drop")
        ));
    }
    if rules.reach() != Reach::Above {
        obstacles.push(message!("it does not steer its pieces (export with {})", flag_with("reach", "above")));
    }
    if player.move_terms().is_some() {
        obstacles.push(message!("it does not know path_value moves (export with {})", flag_with("path_value", "sum")));
    }
    if !matches!(player.style(), Style::Plain | Style::NoTucks) {
        obstacles.push(message!(
            "it does not know the style {} (export with {})",
            player.style(),
            flag_with("style", "plain")
        ));
    }
    let wanted = player.previews_wanted();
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
    if rules.start_level().is_some() || rules.line_limit().is_some() {
        obstacles.push(message!(
            "it plays no game with levels or a limit on lines (export with {})",
            flag_with("game", "papers")
        ));
    } else if !rules.change_only(KNOWN_RULES) {
        obstacles.push("it does not know all of these rules".into());
    }
    let unknown = player.search_settings().entries().into_iter().filter(|(key, _)| !KNOWN_SEARCH.contains(key));
    obstacles.extend(unknown.map(|(key, _)| message!("it does not know the setting {key}")));
    obstacles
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
        guesses_apart
            .then_some("the generated file ignores shared_samples, so the last moves of a sequence may differ"),
        blocks_out
            .then_some("the generated file makes the same moves, but plays a sequence on where block_out would end it"),
    ];
    shortfalls.into_iter().flatten().map(Message::from).collect()
}
