//! From the names that bots use to features.

use std::{collections::HashMap, str::FromStr, sync::LazyLock};

use linesmith_settings::words::{quote, squash};

use crate::{Error, Feature};

/// Other names for features, without case or separators, as they are read in a formula or a list of features.
/// In another bot's file, those that [`Feature::meanings`] lists may mean something else.
const ALIASES: &[(&str, &[&str])] = &[
    ("landing_height", &["landing", "landheight", "lh"]),
    ("eroded_cells", &["eroded", "erodedpiececells", "erodedpiececellsmetric", "erodedpieces", "erosion"]),
    ("row_transitions", &["rowtrans", "rowtransition", "horizontaltransitions"]),
    (
        "column_transitions",
        &["coltrans", "coltransitions", "coltransition", "columntrans", "columntransition", "verticaltransitions"],
    ),
    ("holes", &["hole", "buriedholes", "holecount"]),
    ("cumulative_wells", &["wellsums", "cumwells", "cumulativewell", "cumulativewelldepth"]),
    ("hole_depth", &["holedepths", "holesdepth"]),
    ("rows_with_holes", &["rowswithhole", "holerows"]),
    ("pattern_diversity", &["diversity"]),
    (
        "rows_cleared",
        &[
            "lines",
            "linescleared",
            "clearedlines",
            "clearedrows",
            "completelines",
            "completedlines",
            "completerows",
            "rowseliminated",
            "removedlines",
            "fulllines",
            "linesremoved",
            "rowsremoved",
            "removedrows",
            "fullrows",
            "completedrows",
        ],
    ),
    ("aggregate_height", &["aggheight", "totalheight", "sumheight", "heightsum", "sumofheights", "cumulativeheight"]),
    ("mean_height", &["averageheight", "avgheight"]),
    ("max_height", &["maximumheight", "pileheight", "maxcolumnheight"]),
    ("bumpiness", &["roughness", "bumpyness", "unevenness"]),
];

/// Names that most bots use for one feature, but not all. They are suggested, and never read.
const USUALLY: &[(&str, &[&str])] = &[
    ("holes", &["voids"]),
    ("rows_cleared", &["clears", "rows", "cleared"]),
    ("max_height", &["peak", "highestcolumn", "highestpeak"]),
    ("height_range", &["relativeheight", "altitudedifference", "altitudedelta"]),
    ("weighted_cells", &["weightedblocks", "weightedfilledcells"]),
    ("hole_columns", &["columnswithholes", "colswithholes"]),
    ("wall_contacts", &["touchingwall", "touchingwalls", "walltouches", "huggingwall"]),
    ("floor_contacts", &["touchingfloor", "floortouches", "huggingfloor"]),
    ("block_contacts", &["touchingblock", "touchingblocks", "blocktouches"]),
    ("single_clear", &["single", "singles", "clear1"]),
    ("double_clear", &["double", "doubles", "clear2"]),
    ("triple_clear", &["triple", "triples", "clear3"]),
    ("tetris_clear", &["tetris", "tetrises", "clear4"]),
];

/// A name this long may be two slips from the one that was meant, and a shorter one only one.
/// At two, `min_height` would be taken for `max_height`.
const LONG_NAME: usize = 12;
/// Too many words are one slip from a name shorter than this, as `hold` is from `hole`.
const SHORTEST_MISSPELT: usize = 5;
/// Endings that may hide a sign or a scale, so that a name with one is suggested and not read.
const LOADED_ENDINGS: [&str; 7] = ["penalty", "cost", "bonus", "reward", "score", "coefficient", "coef"];

/// Each feature under its own name and its aliases, without case or separators, in catalogue order.
static NAMES: LazyLock<Vec<(String, Feature)>> = LazyLock::new(|| {
    let mut names: Vec<_> = Feature::every().map(|feature| (squash(&feature.to_string()), feature)).collect();
    names.extend(with_features(ALIASES));
    names
});
static BY_NAME: LazyLock<HashMap<String, Feature>> = LazyLock::new(|| NAMES.iter().cloned().collect());
static USUAL_NAMES: LazyLock<Vec<(String, Feature)>> = LazyLock::new(|| with_features(USUALLY));

fn with_features(table: &[(&str, &[&str])]) -> Vec<(String, Feature)> {
    let mut names = Vec::new();
    for (name, others) in table {
        let feature = Feature::every().find(|feature| feature.to_string() == *name).expect("it is in the catalogue");
        names.extend(others.iter().map(|&other| (other.to_owned(), feature.clone())));
    }
    names
}

/// The name without case or separators, and then also without words that add nothing, as in
/// `boardRowTransitions` or `holesWeight`. It has no such spellings if it holds an operator:
/// `-holes` and `height^2` mean something else.
pub(crate) fn spellings(name: &str) -> Vec<String> {
    if name.trim_start().starts_with(['-', '−']) || name.contains(['^', '/', '+']) {
        return Vec::new();
    }
    let squashed = squash(name);
    let without_prefix = ["board", "numberof", "num", "weight"].iter().find_map(|word| squashed.strip_prefix(word));
    let without_suffix = |name: &str| {
        ["weight", "factor", "multiplier"].iter().find_map(|word| name.strip_suffix(word)).unwrap_or(name).to_owned()
    };
    let mut spellings = vec![squashed.clone(), without_suffix(&squashed)];
    spellings.extend(without_prefix.map(without_suffix));
    spellings.dedup();
    spellings
}

/// The spellings of a name, and the name without an ending that may hide a sign or a scale.
pub(crate) fn stems(name: &str) -> Vec<String> {
    let mut spellings = spellings(name);
    let stem = spellings.first().and_then(|whole| LOADED_ENDINGS.iter().find_map(|end| whole.strip_suffix(end)));
    spellings.extend(stem.map(str::to_owned));
    spellings
}

/// The built-in feature with exactly this spelling.
pub(crate) fn spelled(spelling: &str) -> Option<Feature> {
    BY_NAME.get(spelling).cloned()
}

/// Whether one spelling is likely a slip of the fingers for the other. A different number is none.
pub(crate) fn is_slip(typed: &str, meant: &str) -> bool {
    let most = if meant.len() >= LONG_NAME { 2 } else { 1 };
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    meant.len() >= SHORTEST_MISSPELT
        && typed.len().abs_diff(meant.len()) <= most
        && digits(typed) == digits(meant)
        && strsim::osa_distance(typed, meant) <= most
}

impl Feature {
    /// The built-in feature of this name, in any case and with any separators, or of a common alias.
    /// Unlike parsing, it spends no time on a message.
    pub fn named(name: &str) -> Option<Self> {
        spellings(name).iter().find_map(|spelling| spelled(spelling))
    }

    /// The built-in feature that an unknown name most likely means: it is misspelt, or usually stands for that.
    pub fn suggestion(name: &str) -> Option<Self> {
        let spellings = stems(name);
        let usual = USUAL_NAMES.iter().find(|(usual, _)| spellings.contains(usual));
        let is_meant = |(known, _): &&(String, Self)| {
            spellings.iter().any(|spelling| spelling == known || is_slip(spelling, known))
        };
        usual.or_else(|| NAMES.iter().find(is_meant)).map(|(_, feature)| feature.clone())
    }
}

impl Error {
    /// The error for a name in another bot's file, if bots define it in several ways.
    pub fn if_ambiguous(name: &str) -> Option<Self> {
        Feature::meanings(name).map(|meanings| Self::Ambiguous { name: quote(name), meanings })
    }
}

impl FromStr for Feature {
    type Err = Error;

    /// Takes the name in any case, with any separators, or a common alias.
    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(feature) = Self::named(name) {
            return Ok(feature);
        }
        Err(Error::if_ambiguous(name).unwrap_or_else(|| Error::unknown(name, Self::suggestion(name))))
    }
}
