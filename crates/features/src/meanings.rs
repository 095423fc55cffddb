//! The names that bots define in several ways, and what each may mean.

use crate::Feature;
use crate::names::{is_slip, stems};

enum Meaning {
    BuiltIn(&'static str),
    /// A formula, and what it counts.
    Formula(&'static str, &'static str),
}

use Meaning::{BuiltIn, Formula};

/// Names without case or separators, and the meanings that they have in public bots.
const SEVERAL: &[(&[&str], &[Meaning])] = &[
    (
        &["wells", "well", "welldepth", "welldepths", "wellsum", "wellsums", "wellcells", "cumulativewelldepth"],
        &[
            BuiltIn("cumulative_wells"),
            BuiltIn("triangular_wells"),
            BuiltIn("plain_well_depth"),
            BuiltIn("flanked_cells"),
            BuiltIn("deep_wells"),
            BuiltIn("deep_well_depth"),
            BuiltIn("inner_well_depth"),
        ],
    ),
    (&["deepwells"], &[BuiltIn("deep_wells"), BuiltIn("deep_well_depth")]),
    (
        &["height", "heights", "stackheight"],
        &[BuiltIn("aggregate_height"), BuiltIn("max_height"), BuiltIn("mean_height"), BuiltIn("landing_height")],
    ),
    (
        &["heightdeviation", "heightspread"],
        &[
            BuiltIn("height_deviation"),
            BuiltIn("height_range"),
            Formula("sqrt(height_variance)", "the standard deviation of the column heights"),
        ],
    ),
    (
        &["landing", "landheight", "lh"],
        &[
            BuiltIn("landing_height"),
            Formula("uncleared(max(top(piece)))", "the row (from 1) of the piece's highest cell"),
            Formula("uncleared(max(top(piece)) - sum(row_sum(piece) > 0))", "the row (from 0) of its lowest cell"),
        ],
    ),
    (&["transitions"], &[BuiltIn("row_transitions"), BuiltIn("column_transitions")]),
    (
        &["rowtransitions", "rowtransition", "rowtrans", "horizontaltransitions"],
        &[BuiltIn("row_transitions"), BuiltIn("inner_row_transitions")],
    ),
    (
        &[
            "columntransitions",
            "columntransition",
            "columntrans",
            "coltransitions",
            "coltransition",
            "coltrans",
            "verticaltransitions",
        ],
        &[BuiltIn("column_transitions"), BuiltIn("inner_column_transitions")],
    ),
    (
        &[
            "holedepth",
            "holedepths",
            "holesdepth",
            "blocksaboveholes",
            "blocksoverholes",
            "cellsaboveholes",
            "blockades",
            "blockade",
        ],
        &[BuiltIn("hole_depth"), BuiltIn("cover_over_holes"), BuiltIn("holes_below_top")],
    ),
    (&["coveredcells", "blockedcells"], &[BuiltIn("holes"), BuiltIn("hole_depth"), BuiltIn("capped_hole_cover")]),
    (&["cavities"], &[BuiltIn("holes"), Formula("holes - open_holes", "holes with no side open to the sky")]),
    (&["pits"], &[BuiltIn("holes"), Formula("sum(h == 0)", "empty columns"), BuiltIn("deep_wells")]),
    (&["rowholes", "gaps"], &[BuiltIn("holes"), BuiltIn("rows_with_holes"), BuiltIn("row_gaps")]),
];

impl Meaning {
    fn describe(&self) -> String {
        match self {
            BuiltIn(name) => format!("{name}: {}", Feature::named(name).expect("it is in the catalogue").definition()),
            Formula(formula, definition) => format!("the formula \"{formula}\": {definition}"),
        }
    }
}

impl Feature {
    /// If bots define this name in several ways: each meaning with its definition, a line each.
    ///
    /// A feature's name as linesmith writes it has one meaning, in any case and with any mark between its words. So
    /// `Hole Depth` is `hole_depth`, while `holeDepth` comes from a program that may count something else.
    pub fn meanings(name: &str) -> Option<String> {
        let written = name.trim().to_lowercase().replace([' ', '-'], "_");
        let feature = Self::named(name);
        if feature.as_ref().is_some_and(|feature| feature.to_string() == written) {
            return None;
        }
        let stems = stems(name);
        let listing = |is_meant: &dyn Fn(&str, &str) -> bool| {
            SEVERAL.iter().find(|(names, _)| names.iter().any(|known| stems.iter().any(|stem| is_meant(stem, known))))
        };
        // Only a name that would be suggested is taken for a slip, or `weight` would be one for `height`.
        let is_misspelt = || feature.is_none() && Self::suggestion(name).is_some();
        let (_, meanings) =
            listing(&|stem, known| stem == known).or_else(|| listing(&is_slip).filter(|_| is_misspelt()))?;
        Some(meanings.iter().map(|meaning| format!("\n    {}", meaning.describe())).collect())
    }
}
