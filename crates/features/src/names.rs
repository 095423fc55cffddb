//! From the names that bots use to features.

use std::{collections::HashMap, str::FromStr, sync::LazyLock};

use linesmith_settings::words::{did_you_mean, quote, squash};
use linesmith_sim::Size;

use crate::{Error, Feature};

/// Other names with one accepted meaning, without case or separators.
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
        ],
    ),
    ("aggregate_height", &["aggheight", "totalheight", "sumheight", "heightsum", "sumofheights", "cumulativeheight"]),
    ("mean_height", &["averageheight", "avgheight"]),
    ("max_height", &["maximumheight", "pileheight", "maxcolumnheight"]),
    ("bumpiness", &["roughness", "bumpyness"]),
];

/// Names that different bots use for different things.
const AMBIGUOUS: &[(&[&str], &str)] = &[
    (
        &["wells", "well", "welldepth", "welldepths", "wellsum"],
        "cumulative_wells, triangular_wells, deep_wells, deep_well_depth or inner_well_depth",
    ),
    (&["height", "heights"], "aggregate_height, max_height, mean_height or landing_height"),
    (&["transitions"], "row_transitions or column_transitions"),
    (&["rowholes", "gaps"], "holes, rows_with_holes or row_gaps"),
];

static BY_NAME: LazyLock<HashMap<String, Feature>> = LazyLock::new(|| {
    let mut table: HashMap<_, _> = every().map(|feature| (squash(&feature.to_string()), feature)).collect();
    for (name, aliases) in ALIASES {
        let feature = table[&squash(name)];
        table.extend(aliases.iter().map(|&alias| (alias.to_owned(), feature)));
    }
    table
});

fn every() -> impl Iterator<Item = Feature> {
    Feature::all(Size::new(Size::MAX_WIDTH, Size::MAX_HEIGHT).unwrap_or(Size::STANDARD))
}

/// The name without words that add nothing, as in `boardRowTransitions` or `holesWeight`.
fn stem(name: &str) -> &str {
    let name = ["board", "numberof", "num", "weight"].iter().find_map(|word| name.strip_prefix(word)).unwrap_or(name);
    ["weight", "factor", "multiplier"].iter().find_map(|word| name.strip_suffix(word)).unwrap_or(name)
}

impl FromStr for Feature {
    type Err = Error;

    /// Takes the name in any case, with any separators, or a common alias.
    fn from_str(name: &str) -> Result<Self, Error> {
        let squashed = squash(name);
        // An operator is no separator: "-holes" and "height^2" mean something else.
        let plain = !name.trim_start().starts_with(['-', '−']) && !name.contains(['^', '/', '+']);
        if let Some(&feature) = BY_NAME.get(stem(&squashed)).filter(|_| plain) {
            return Ok(feature);
        }
        if let Some((_, meanings)) = AMBIGUOUS.iter().find(|(names, _)| names.contains(&stem(&squashed))) {
            return Err(Error::Ambiguous { name: quote(name), meanings: (*meanings).to_owned() });
        }
        let hint = did_you_mean(name, every().map(|feature| feature.to_string()));
        Err(Error::Unknown { name: quote(name), hint })
    }
}
