//! Every general setting of a run, declared once. A row here gives the setting its field, flag,
//! help, key and default, and its place in experiment files and checkpoints.

use linesmith_play::{MAX_GAMES, Method};
use linesmith_settings::{Flag, Settings, random_seed, settings};

use super::bounds::Bounds;
use super::low_boards::LowBoards;

/// The name of the objective that plays Tetris.
pub(super) const TETRIS: &str = "tetris";
const USUAL_CAP: u64 = 1_000_000;
pub(super) const USUAL_BUDGET: u64 = 200_000;

settings! {
    /// What a run trains, and from where.
    pub struct RunSettings, filled as pub(crate) RunValues {
        /// A title for plots.
        name: String, flag Flag::taking("TEXT");
        /// What is optimized: tetris, contest, or external for your own program [default: tetris].
        objective: String = TETRIS.into(), flag Flag::taking("NAME");
        /// The seed of the whole run [default: a random one, which is printed].
        seed: u64 = random_seed(), flag Flag::taking("N");
        /// The features to train: a set, or names with commas between [default: the starting player's, else bcts,
        /// or nes with moves by taps, or versus in the game guideline].
        /// For a net they are its inputs, by default the set hazard.
        features: Vec<String> = vec!["bcts".into()], flag Flag::taking("SET|a,b,c");
        /// Start at this player, with its features and rules [default: zero weights].
        from: String, flag Flag::taking("PLAYER");
        /// Weights that stay as they start, with commas between.
        fix: Vec<String>, flag Flag::taking("a,b"), needs Candidates;
        /// Keep a weight within a range, as in holes=-5..-1. Either end may be left out. Repeat it for more.
        bound: Bounds, flag Flag::repeating("NAME=LOW..HIGH"), needs Candidates;
        /// Keep each weight's sign as it starts. A Tetris weight that starts at 0 gets its feature's usual sign.
        keep_signs: bool, flag Flag::SWITCH, needs Candidates;
        /// Try only whole numbers.
        whole_numbers: bool, flag Flag::SWITCH, needs Candidates;
        /// The same for only these weights.
        whole: Vec<String>, needs Candidates;
        /// Scale every candidate to the length of the start, as nearly as its ranges allow.
        keep_length: bool, needs Candidates;
        /// Whether each weight's steps are scaled to how much its feature varies [default: true].
        scaling: bool = true, flag Flag::taking("BOOL"), needs Tetris & Candidates;
        /// Whether a search that stalls looks further afield, and starts again once it has settled [default: true,
        /// unless the spread is given].
        restarts: bool = true, flag Flag::taking("BOOL"), needs Candidates;
        /// In a run for wins, the player that its curve and its score are against [default: the start, else
        /// cold-clear-2].
        opponent: String, flag Flag::taking("PLAYER"), needs Tetris & Opponent;
        /// Train against the run's earlier champions, and not against the opponent [default: true unless one is given].
        self_play: bool, flag Flag::SWITCH, needs Tetris & Opponent;
        /// That opponent as the text of a weights file. A run saves this, and `opponent` is then only a label.
        opponent_player: String, needs Tetris & Opponent;
    }
}

settings! {
    /// When a run stops: at the first limit that it reaches. Each is a total for the whole run.
    #[derive(Copy)]
    pub struct Limits {
        /// Stop after this many generations.
        generations: u64, in 1.., flag Flag::taking("N");
        /// Stop after this much training time. A generation whose candidates are still playing is not counted.
        seconds: f64, in 0.001..=1e9, flag Flag::taking("N");
        /// Stop after the generation that brings the pieces spent to this many.
        max_pieces: u64, in 1.., flag Flag::taking("N");
        /// Stop after the generation that brings the candidates' games, which are an evaluator's calls, to this many.
        max_calls: u64, in 1..;
        /// Stop after this many generations without a new high of the median score.
        stagnation: u64, in 1.., flag Flag::taking("N");
        /// Stop once the champion never loses, as there is then nothing to learn.
        until_unbeaten: bool, flag Flag::SWITCH;
    }
}

/// Whether the setting with this key only says when a run stops.
pub fn is_a_limit(key: &str) -> bool {
    Limits::ALL.iter().any(|limit| limit.key == key)
}

impl Limits {
    /// Whether they hold a limit other than `until_unbeaten`, which a run may never reach.
    pub(crate) fn bound_a_run(self) -> bool {
        Self { until_unbeaten: None, ..self } != Self::default()
    }
}

settings! {
    /// How a run's candidates are measured.
    pub struct ScoringSettings, filled as pub(crate) Scoring {
        /// How candidates are measured: estimate or games [default: estimate, where it applies].
        fitness: Method = Method::Estimate, flag Flag::taking("METHOD"), needs Tetris & Candidates;
        /// Whole games for each candidate, in place of the estimate [default: 10; for points 16, or 48 with taps;
        /// for attack 2; for wins 16; for other objectives 1].
        games: u64 = 10, in 1..=MAX_GAMES, flag Flag::taking("N"), needs Candidates;
        /// Pieces after which a whole game is cut short [default: 1000000].
        cap: u64 = USUAL_CAP, in 1.., flag Flag::taking("N"), needs Tetris & Candidates;
        /// Pieces for each candidate's estimate [default: 200000].
        budget: u64 = USUAL_BUDGET, in 1000..=1_000_000_000, flag Flag::taking("N"), needs Tetris & Candidates;
        /// The most that the budget or the games are multiplied by as the population converges
        /// [default: 32 for the estimate, and for another objective unless its games are given; else 1].
        max_effort: f64 = 1.0, in 1.0..=1e6, flag Flag::taking("X"), needs Candidates;
        /// Train the first generations on boards with fewer rows. 7:10,9:4 gives 10 generations on 7 rows and then 4
        /// on 9 [default: such boards if the run starts from zero weights and uses the estimate; else none].
        low_boards: LowBoards = LowBoards::default(), flag Flag::taking("ROWS:N,..."), needs Tetris & Candidates;
        /// Generations between validations of the champion [default: 5].
        validate_every: u64 = 5, in 1.., flag Flag::taking("N"), needs Candidates;
    }
}

impl Scoring {
    /// Under a low cap, a player that always reaches it may still have much to learn.
    pub(crate) fn has_room_to_lose(&self) -> bool {
        self.cap >= USUAL_CAP
    }
}
