//! How near a board is to losing, which decides how closely the ensemble follows it.

use linesmith_engine::{AfterstateRules, Backend, MoveScorer, net_scorer, weighted_sum};
use linesmith_features::Weights;
use linesmith_settings::{SettingError, choice};
use linesmith_sim::{Board, Rules};

use super::resample::LEVELS_PER_BIN;
use crate::{Error, Player};

/// What a cell of height costs beside the penalties below.
const CELL: f64 = 16.0;
/// The height, and BCTS's published penalties for a board.
const COSTS: [(&str, f64); 7] = [
    ("aggregate_height", CELL),
    ("row_transitions", 9.22),
    ("column_transitions", 19.77),
    ("holes", 13.08),
    ("cumulative_wells", 10.49),
    ("hole_depth", 1.61),
    ("rows_with_holes", 24.04),
];

/// The width of a bin in a net's hazard: for its own games, in which a batch is one board, and for another player's.
const OWN_HAZARD_PER_BIN: f64 = 0.5;
const HAZARD_PER_BIN: f64 = 1.0;
/// The boards of a player with fewer mean lines are unlike those that the shipped net has learnt.
const LEAST_LINES_FOR_THE_NET: f64 = 1e7;
/// The preset whose net can gauge any player's boards.
const SHIPPED_NET: &str = "hazard";

choice! {
    /// What the estimate tells dangerous boards by. It changes what a figure costs, and not what it comes to.
    pub enum Danger as "danger" {
        /// The height, and BCTS's penalties for the board.
        Bcts = "bcts",
        /// The hazard by the player's own net.
        Own = "own",
        /// The hazard by the net of the preset `hazard`.
        Hazard = "hazard",
    }
}

impl Danger {
    /// A net knows only the height that it has learnt.
    fn usual_for(player: &Player) -> Self {
        if player.net().is_some_and(|net| net.size == player.rules().size()) { Self::Own } else { Self::Bcts }
    }

    /// What to try when the usual leaves a player of these mean lines with uneven replicas. The shipped net makes a
    /// piece dearer, so it pays only then.
    pub(super) fn sharper_for(player: &Player, lines: f64) -> Option<Self> {
        let knows_the_board = |net: Player| net.rules().size() == player.rules().size();
        let may_pay = !player.has_net() && lines >= LEAST_LINES_FOR_THE_NET;
        (may_pay && Player::preset(SHIPPED_NET).is_some_and(knows_the_board)).then_some(Self::Hazard)
    }

    /// The player whose net it goes by, if that can read `player`'s boards.
    fn reader(self, player: &Player) -> Option<Player> {
        match self {
            Self::Bcts => None,
            Self::Own => Some(player.clone()).filter(Player::has_net),
            Self::Hazard => Player::preset(SHIPPED_NET)?.under(player.rules()).ok(),
        }
    }

    pub(super) fn check(self, player: &Player) -> Result<(), Error> {
        let other = match self {
            _ if self == Self::Bcts || self.reader(player).is_some() => return Ok(()),
            Self::Own => "a player without a net".to_owned(),
            _ => format!("board {}", player.rules().size()),
        };
        Err(SettingError::contradiction(format!("danger {self}"), other, "use danger bcts"))
    }
}

/// Gives boards their levels of danger, from 0 for the empty board.
pub(super) struct Gauge {
    move_scorer: Box<dyn MoveScorer>,
    /// The levels in one unit of the move scorer's scores.
    unit: f32,
    /// Whether the levels are the player's own hazard. A board's seven children then add up to its chance of losing.
    pub(super) is_own: bool,
    empty_score: f32,
    scores: Vec<f32>,
    /// The level of each board that was last assessed.
    pub(super) levels: Vec<u32>,
    /// Whether each of those is calm: low, and without a hole.
    pub(super) calm: Vec<bool>,
}

/// BCTS's penalties in levels. A bin of them is one row of mean height.
fn penalties(rules: &Rules) -> Weights {
    let row = CELL * rules.size().width() as f64;
    let in_levels =
        |(name, cost): (&str, f64)| (name.parse().expect("it is in the catalogue"), cost * LEVELS_PER_BIN as f64 / row);
    Weights::new(COSTS.map(in_levels)).expect("they are distinct and finite")
}

impl Gauge {
    pub(super) fn new(player: &Player, danger: Option<Danger>, backend: Backend) -> Self {
        let danger = danger.unwrap_or(Danger::usual_for(player));
        Self::reading(danger.reader(player).as_ref(), danger, player.rules(), backend)
    }

    /// One that goes by the net of `reader` if there is one, in the bins of `danger`.
    pub(super) fn reading(reader: Option<&Player>, danger: Danger, rules: &Rules, backend: Backend) -> Self {
        let bin = if danger == Danger::Own { OWN_HAZARD_PER_BIN } else { HAZARD_PER_BIN };
        let (mut move_scorer, levels_per_score): (Box<dyn MoveScorer>, _) = match reader
            .and_then(|reader| Some((reader, reader.net()?)))
        {
            Some((reader, net)) => (net_scorer(net, reader.weights(), rules, backend), -(LEVELS_PER_BIN as f64) / bin),
            None => (weighted_sum(&penalties(rules), rules, AfterstateRules::USUAL, backend), 1.0),
        };
        let mut scores = Vec::new();
        move_scorer.score_boards(&[Board::EMPTY], &mut scores, &mut Vec::new());
        let unit = move_scorer.scale().undo(levels_per_score) as f32;
        Self {
            is_own: danger == Danger::Own,
            move_scorer,
            unit,
            empty_score: scores[0],
            scores,
            levels: Vec::new(),
            calm: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn assess(&mut self, boards: &[Board]) {
        self.scores.clear();
        self.calm.clear();
        self.move_scorer.score_boards(boards, &mut self.scores, &mut self.calm);
        self.levels.clear();
        self.levels.resize(boards.len(), 0);
        let Self { unit, empty_score, .. } = *self;
        for (level, score) in self.levels.iter_mut().zip(&self.scores) {
            *level = whole_part(((score - empty_score) * unit).max(0.0));
        }
    }
}

/// `number as u32` for a small number that is not negative. The cast saturates, and so does not vectorize.
#[inline(always)]
fn whole_part(number: f32) -> u32 {
    // Beside 2²³ an f32 counts in ones, so its fraction bits then hold the whole number.
    const ONES: u32 = 1 << (f32::MANTISSA_DIGITS - 1);
    (number.floor() + ONES as f32).to_bits() % ONES
}
