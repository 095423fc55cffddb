//! Finding weights in a source, and writing others there.

use linesmith_import::{Identified, Source};
use linesmith_play::SearchSettings;
use proptest::prelude::*;

use crate::bots::{Logging, on, player};
use crate::{identified, seeded};

fn log_of(weights: &[(&str, f64)]) -> String {
    Logging { turns: 60, one_in: 2, ..Logging::default() }.log(&player(weights, on("10x8"), SearchSettings::default()))
}

/// The source with each weight that is found times the factor for its feature.
fn scaled(bot: &Identified, ending: &str, text: &str, factor: impl Fn(&str) -> f64) -> String {
    let factors = bot.weights.iter().map(|weight| (weight, factor(&weight.term.to_string())));
    let changes = factors
        .flat_map(|(weight, factor)| weight.literals.iter().map(move |literal| (literal, literal.value * factor)));
    String::from_utf8(Source::new(text.into(), ending).unwrap().rewritten(&changes.collect::<Vec<_>>())).unwrap()
}

#[test]
fn only_the_weights_change_in_each_way_of_writing_them() {
    let log = log_of(&[("holes", -4.0), ("bumpiness", -0.5), ("max_height", -1.5)]);
    // Holes are doubled, and bumpiness changes its sign.
    let factor = |name: &str| {
        [("holes", 2.0), ("bumpiness", -1.0)].iter().find(|(own, _)| *own == name).map_or(1.0, |own| own.1)
    };
    for (ending, old, new) in [
        (
            "py",
            "SIZE = 4\r\n\r\ndef f(): pass\r\nw = [-4, -0.5, -1.5]  # was -4, -0.5\r\n",
            "SIZE = 4\r\n\r\ndef f(): pass\r\nw = [-8, 0.5, -1.5]  # was -4, -0.5\r\n",
        ),
        (
            "py",
            "for i in range(4): x = a[4] ** 4\ns = -4*holes - .5*bump - 1.5*top",
            "for i in range(4): x = a[4] ** 4\ns = -8*holes + 0.5*bump - 1.5*top",
        ),
        (
            "js",
            "const w = {'gaps': 4.0, rough: 0.5, tall: 1.5}; // 4.0\nlog('4.0');",
            "const w = {'gaps': 8.0, rough: -0.5, tall: 1.5}; // 4.0\nlog('4.0');",
        ),
        (
            "java",
            "int HOLES = -4;\nfloat B = -5e-1f;\ndouble H = -1.5d; /* -4 */",
            "int HOLES = -8;\nfloat B = 0.5f;\ndouble H = -1.5d; /* -4 */",
        ),
        (
            "c",
            "#define HOLES -4\n#define B -0.5\n#define H -1.5\nint t[4];",
            "#define HOLES -8\n#define B 0.5\n#define H -1.5\nint t[4];",
        ),
        (
            "cs",
            "s -= Holes() * 4;\n\n\n\n\ns -= Bumpiness() * 0.5m;\n\n\n\n\nif (n == 4) s -= MaxHeight * 1.5m;",
            "s -= Holes() * 8;\n\n\n\n\ns -= Bumpiness() * -0.5m;\n\n\n\n\nif (n == 4) s -= MaxHeight * 1.5m;",
        ),
        ("", "-4.0\n-0.5\n-1.5\n", "-8.0\n0.5\n-1.5\n"),
        ("json", "{\"a\": -40.0, \"b\": -5.0, \"c\": -15.0}", "{\"a\": -80.0, \"b\": 5.0, \"c\": -15.0}"),
    ] {
        assert_eq!(scaled(&identified(&log, Some((ending, old))), ending, old, factor), new);
    }
}

#[test]
fn a_number_that_only_equals_a_weight_is_left_alone() {
    let log = log_of(&[("holes", -4.0), ("bumpiness", -1.0), ("max_height", -2.0)]);
    for text in
        ["level = 1\nlives = 4\n", "SHAPES = [[1, 4], [4, 1]]\nspeed = 2", "holes = 0\nholes += 1\nheight = 2\n"]
    {
        assert_eq!(scaled(&identified(&log, Some(("py", text))), "py", text, |_| 3.0), text);
    }
    // A weight of 1 is not written, and so cannot change.
    let text = "level = 1\n\n\n\n\nscore = -4 * holes - bumpiness - 2 * max_height";
    assert_eq!(
        scaled(&identified(&log, Some(("py", text))), "py", text, |_| 3.0),
        text.replace('4', "12").replace('2', "6").replace("16", "12")
    );
}

#[test]
fn one_number_may_multiply_several_features_or_a_fraction_of_one() {
    let log = log_of(&[("holes", -3.217 / 200.0), ("bumpiness", -0.007391), ("max_height", -2.0 * 0.007391)]);
    let bot = identified(&log, Some(("py", "w = [3.217, 0.007391]")));
    let found: Vec<_> = bot.weights.iter().map(|weight| (weight.term.definition(), weight.value)).collect();
    assert_eq!(found, [("holes / 200".into(), -3.217), ("bumpiness + 2 * max_height".into(), -0.007391)]);
}

#[test]
fn a_copy_keeps_its_encoding() {
    let (old, new) = ("# é\r\nw = [-4, 0.25]\r\n", "# é\r\nw = [12, -1.0]\r\n");
    let encodings: [&dyn Fn(&str) -> _; 4] = [
        &|text| format!("\u{feff}{text}").into_bytes(),
        &|text| text.chars().map(|letter| letter as u8).collect(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encoded in encodings {
        let source = Source::new(encoded(old), "py").unwrap();
        let changes: Vec<_> = source.literals().iter().zip([12.0, -1.0]).collect();
        assert_eq!(source.rewritten(&changes), encoded(new));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_rewritten_source_has_the_new_numbers_and_the_same_words(
        text in "([a-d]{2} |[1-9]{1,3}(\\.[0-9])? |[-+*=,()\\[\\]\n] |# x\n|'s' ){0,40}",
        values in prop::collection::vec(1u32..999, 40),
    ) {
        let source = Source::new(text.clone().into(), "py").unwrap();
        let changes: Vec<_> = source.literals().iter().zip(&values).map(|(own, &size)| (own, f64::from(size).copysign(own.value))).collect();
        let copy = Source::new(source.rewritten(&changes), "py").unwrap();
        let values_of = |source: &Source| source.literals().iter().map(|literal| (literal.value, literal.is_whole)).collect::<Vec<_>>();
        prop_assert_eq!(values_of(&copy), changes.iter().map(|(own, value)| (*value, own.is_whole)).collect::<Vec<_>>());
        let words = |bytes: &[u8]| bytes.iter().copied().filter(|byte| !b"0123456789.".contains(byte)).collect::<Vec<_>>();
        prop_assert_eq!(words(copy.bytes()), words(text.as_bytes()));
    }
}
