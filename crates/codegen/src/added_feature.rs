//! One more feature for a user's own bot, as a function of the grid that theirs takes.
//!
//! Its code is that of a generated player: the board, the formula's functions and their helpers.

use linesmith_features::Term;
use linesmith_sim::Size;

use crate::features::Features;
use crate::grid::{Grid, number};
use crate::template::{fill, one, part};
use crate::text::wrapped;
use crate::{BotLanguage, Language, drop_in};

/// How C# spells what Java's code has. It needs a class's members to be public, to reach them from outside.
const JAVA_IN_C_SHARP: [(&str, &str); 18] = [
    ("private static final class", "sealed class"),
    ("    final int[]", "    public readonly int[]"),
    ("void set(", "public void set("),
    ("boolean", "bool"),
    ("Double.isFinite(number)", "!double.IsNaN(number - number)"),
    ("Integer.bitCount(mask)", "mask == 0 ? 0 : 1 + bitCount(mask & (mask - 1))"),
    ("32 - Integer.numberOfLeadingZeros(mask)", "mask == 0 ? 0 : 1 + bitLength((int) ((uint) mask >> 1))"),
    ("Integer.numberOfTrailingZeros(mask)", "bitLength(mask & -mask) - 1"),
    ("java.util.Arrays.sort", "Array.Sort"),
    ("masks.clone()", "(int[]) masks.Clone()"),
    ("double base,", "double number,"),
    ("base * base : Math.pow(base,", "number * number : Math.Pow(number,"),
    ("Math.min", "Math.Min"),
    ("Math.max", "Math.Max"),
    ("Math.abs", "Math.Abs"),
    ("Math.sqrt", "Math.Sqrt"),
    ("Math.floor", "Math.Floor"),
    ("{@code outside}", "outside"),
];
/// The names of C's code, other than its functions', that a user's program may well have too.
const NAMES_IN_C: [&str; 5] = ["W", "H", "ALL_ROWS", "WEIGHT", "Board"];

/// A feature to add to a bot's score.
#[derive(Debug, Clone)]
pub struct AddedFeature {
    /// The grid that it takes.
    pub grid: Grid,
    /// The board in that. The code takes a grid of any other height too.
    pub size: Size,
    /// It reads only the board.
    pub term: Term,
    /// What that counts, in a sentence.
    pub meaning: String,
    /// With the sign that it has in the bot's scores.
    pub weight: f64,
}

impl AddedFeature {
    /// The name of its file in `language`.
    pub fn file_name(language: BotLanguage) -> &'static str {
        match language {
            BotLanguage::Python => "linesmith_feature.py",
            BotLanguage::JavaScript => "linesmith_feature.js",
            BotLanguage::Java => "LinesmithFeature.java",
            BotLanguage::C => "linesmith_feature.h",
            BotLanguage::CSharp => "LinesmithFeature.cs",
        }
    }

    /// Its code, unless the language cannot read the grid.
    pub fn code(&self, language: BotLanguage) -> Option<String> {
        let (template, like) = match language {
            BotLanguage::Python => (include_str!("../templates/feature/linesmith_feature.py.in"), Language::Python),
            BotLanguage::JavaScript => {
                (include_str!("../templates/feature/linesmith_feature.js.in"), Language::JavaScript)
            }
            BotLanguage::Java => (include_str!("../templates/feature/LinesmithFeature.java.in"), Language::Java),
            BotLanguage::C => (include_str!("../templates/feature/linesmith_feature.h.in"), Language::C),
            BotLanguage::CSharp => (include_str!("../templates/feature/LinesmithFeature.cs.in"), Language::Java),
        };
        let Features { functions, mut fields, measure, needs: of_the_formula, .. } =
            Features::of_a_board(&self.term, self.size, like);
        let (mut needs, mut values) = self.grid.reading(language)?;
        needs.extend(of_the_formula);
        needs.extend((!fields.is_empty()).then_some("shared"));
        if language == BotLanguage::CSharp {
            fields.iter_mut().for_each(|field| field.insert_str(0, "public "));
        }
        values.push(("shared", fields));
        // Each line is then indented as its place in the template is.
        let lines = |template: &str, name: &str| -> Vec<String> {
            let text = fill(&part(template, name), &needs, &values);
            let indent = text.len() - text.trim_start().len();
            text.lines().map(|line| line.get(indent..).unwrap_or_default().to_owned()).collect()
        };
        let parts = [
            ("board", lines(&like.template(), "board")),
            ("helpers", lines(&like.template(), "helpers")),
            ("grid", lines(drop_in::template(language), "grid")),
        ];
        let about = format!(
            "It gives a weight times {}: {}. It takes the same grid as your own function, of any height.",
            self.term, self.meaning
        );
        values.extend(parts);
        values.extend([
            ("about", wrapped(&about, if like == Language::Python { "" } else { "// " }, "")),
            ("weight", one(&number(self.weight))),
            ("width", one(&self.size.width())),
            ("height", one(&self.size.height())),
            ("most_rows", one(&Size::MAX_HEIGHT)),
            ("hidden_rows", one(&self.grid.hidden)),
            ("features", functions),
            ("measure", measure),
        ]);
        let code = fill(template, &needs, &values);
        Some(match language {
            BotLanguage::C => for_a_header(&code),
            BotLanguage::CSharp => JAVA_IN_C_SHARP.iter().fold(code, |code, (java, own)| code.replace(java, own)),
            _ => code,
        })
    }
}

/// C's code with a prefix on each of its own names, and with functions that a program need not call.
fn for_a_header(code: &str) -> String {
    let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    // An array's length must be a constant.
    let code = code.replace("[H]", "[LS_MOST_ROWS]").replace("[W * H]", "[W * LS_MOST_ROWS]");
    let functions = code.lines().filter_map(|line| line.strip_prefix("static ")?.split_once('(')?.0.rsplit(' ').next());
    let own: Vec<&str> = functions.filter(|name| !name.starts_with("linesmith_")).chain(NAMES_IN_C).collect();
    let prefixed = |piece: &str| match piece.trim_end_matches(|letter| !is_in_a_name(letter)) {
        name if !own.contains(&name) => piece.to_owned(),
        name if name.chars().any(char::is_lowercase) => format!("ls_{piece}"),
        _ => format!("LS_{piece}"),
    };
    let line = |line: &str| match line.trim_start().starts_with("//") {
        true => format!("{line}\n"),
        false => {
            line.replace("static ", if line.contains('(') { "static inline " } else { "static " })
                .split_inclusive(|letter| !is_in_a_name(letter))
                .map(prefixed)
                .collect::<String>()
                + "\n"
        }
    };
    code.lines().map(line).collect()
}
