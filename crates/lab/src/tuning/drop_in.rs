//! The next step up from better weights: an evaluation function with better features, trained for the bot's own game.

use linesmith_codegen::{DropIn, Grid};
use linesmith_evolve::RunSettings;
use linesmith_import::Lines;
use linesmith_play::{PathValue, Player, SearchSettings};
use linesmith_sim::RuleSettings;

use super::known_bot::KnownBot;
use super::training::{TuningLimits, train};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::Mean;

/// It is trained on at most this many rows, and without a search. Such weights serve on any board, and come far sooner.
const MOST_ROWS: u32 = 12;

/// A drop-in function, and the bot as it plays with that.
pub struct Offer {
    pub function: DropIn,
    pub player: Player,
    pub predicted: Mean,
}

/// The grid that the bot scores, if a function can be written for it.
pub(super) fn grid_of(bot: &KnownBot) -> Option<Grid> {
    let layout = bot.log.option_layout.clone().filter(|layout| layout.lines != Lines::Bits || !layout.by_columns)?;
    let shows_real_moves =
        2 * bot.identified.understood_options > bot.log.kept_options() && !bot.identified.tried.floats;
    let rows = layout.rows.filter(|_| shows_real_moves)?;
    Some(Grid {
        lines: match layout.lines {
            Lines::Listed => linesmith_codegen::Lines::Listed,
            Lines::Flat(_) => linesmith_codegen::Lines::Flat,
            Lines::Bits => linesmith_codegen::Lines::Bits,
        },
        by_columns: layout.by_columns,
        top_first: layout.top_first,
        across: if layout.lines == Lines::Bits { layout.left + layout.width } else { layout.across },
        left: layout.left,
        floor: layout.floor,
        ceiling: layout.ceiling,
        hidden: rows.saturating_sub(bot.identified.player.rules().size().height()),
        empties: layout.empties,
    })
}

/// `None` if the log does not show a grid that a function could take.
pub fn offer(bot: &KnownBot, seed: u64, limits: TuningLimits, lab: &Lab) -> Result<Option<Offer>, Failure> {
    let Some(grid) = grid_of(bot) else { return Ok(None) };
    let own = &bot.identified.player;
    // The function clears full rows itself, and sees a lost game where the grid has room to show it.
    let mut search = SearchSettings::default().clear_rows(true);
    search.avoid_fatal = (grid.hidden > 0).then_some(true);
    search.path_value = own.move_terms().map(|_| PathValue::Last);
    let start = own.with_weights(DropIn::start())?.adjusted(&RuleSettings::default(), &search)?;
    let greedy =
        start.adjusted(&RuleSettings::default().hold(false).preview(0), &SearchSettings::default().lookahead(false))?;
    let champion =
        train(&greedy.lowered_to(MOST_ROWS)?, &RunSettings::default().seed(seed), limits, "the drop-in function", lab)?;
    let player = start.with_choices_of(&champion)?;
    let function = DropIn {
        grid,
        rules: player.rules().clone(),
        weights: player.weights().clone(),
        takes_the_least: bot.identified.takes_the_least,
        has_whole_scores: bot.log.has_whole_scores(),
    };
    Ok(Some(Offer { function, predicted: limits.predictor(seed).mean_of(&player, lab)?, player }))
}
