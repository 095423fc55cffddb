//! Files that could be read as other weights than they mean: each is read rightly or refused.

use crate::pasted::{assert_all_read, assert_all_refused, named, read, told};

#[track_caller]
fn assert_all_noted(cases: &[(&str, &str)]) {
    for (source, part) in cases {
        let notes = told(&read(source, "--pick last").expect(source));
        assert!(notes.contains(part), "{source}\n{notes}");
    }
}

#[test]
fn names_that_are_assigned_together_each_get_their_own_number() {
    let sources = [
        "holes, bumpiness, lines = -4.5, -0.001, 2",
        "holes, bumpiness := -4.5, -0.001\nlines := 2",
        "holes, bumpiness: -4.5, -0.001\nlines: 2",
        "class Bot:\n\tself.holes, self.bumpiness, self.lines = (\n-4.5,\n-0.001,\n2,\n)",
        "const [holes, bumpiness] = [-4.5, -0.001]; const lines = 2;",
        "let (holes, bumpiness, lines): (f32, f32, f32) = (-4.5, -0.001, 2.0);",
        "func main() {\n\tvar holes, bumpiness float64 = -4.5, -0.001\n\tlines := 2\n}",
        "w['holes'], w['bumpiness'], w['lines'] = np.array([-4.5, -0.001, 2])",
        "double holes = -4.5, bumpiness = -0.001, lines = 2;",
        "Tuned, holes = -4.5\nbumpiness = -0.001\nlines = 2",
    ];
    assert_all_read(&sources, "");
    let refused = [
        ("holes, bumpiness = -4, -1, 2", "holes"),
        ("holes, bumpiness = -4\nlines = 2", "holes"),
        ("holes, bumpiness = -x, -1", "holes"),
        ("holes, bumpiness = -np.array([4, 1])", "holes"),
        ("W, H = 10, 10\nA = 0.5\nB = 0.7", "--ignore W,H"),
        ("SIZE = (10, 10)\nA = 0.5\nB = 0.7\nrows = [row for row in 2 * board]", "--ignore A,B"),
        ("A = 0.5\nB = 0.7\ndef score(g):\n  y = g[0] * 2\n  holes = sum(y for y in g[0] * 2)", "whole program"),
    ];
    assert_all_refused(&refused, "");
}

#[test]
fn tables_with_no_feature_in_common_are_one_set() {
    let sources = [
        "[penalties]\nholes = -4.5\nbumpiness = -0.001\n[rewards]\nrows_cleared = 2",
        r#"{"bot": {"buried": {"holes": -4.5}, "surface": {"bumpiness": -0.001}, "bonus": {"lines": 2}}}"#,
        "import bot\nPENALTIES = {'holes': -4.5, 'bumpiness': -0.001}\nREWARDS = {'lines': 2}",
    ];
    assert_all_read(&sources, "");
    assert_all_noted(&[(sources[0], "one set of weights: \"penalties\", \"rewards\"")]);
    assert_all_refused(&[("[a]\nholes = -4\n[b]\nnumHoles = -2\nbumpiness = -1", "2 sets")], "");
}

#[test]
fn what_could_be_a_weight_or_change_one_is_refused_with_the_flag_that_settles_it() {
    for (source, cause, ignored) in [
        ("[weights]\nholes = -4\n[rewards]\nlines = 2", "could hold weights too", "rewards"),
        ("[shape]\nholes = -4\n[stats]\nlines = 200", "could hold weights too", "stats"),
        ("[weights]\nholes = -4\n[formula]\nholes = 'sum(hole * y)'", "did you mean \"formulas\"", "formula"),
        ("holes = -4\n[serach]\nlookahead = true", "did you mean \"search\"", "serach"),
        ("rules = 'nes'\n[weights]\nholes = -4", "is no table", "rules"),
        ("minimise = true\nscale = -1\n[weights]\nholes = -4\n[powers]\na = 2", "not applied", "minimise,scale,powers"),
        ("maximize = false\nholes = -4", "not applied", "maximize"),
        ("[config]\nsign = -1\n[weights]\nholes = -4", "not applied", "sign"),
        (r#"[{"name": "holes", "weight": -4, "power": 2}]"#, "write the result", "power"),
        ("feature,sign,weight\nholes,minus,-4", "write the result", "sign"),
        ("tetris_bonus = 5\n[weights]\nholes = -4", "stands outside", "tetris_bonus"),
        ("numWells = 0\nholes = -4\nwall_penalty = BASE;", "computed", "wall_penalty"),
        ("MAX_HEIGHT = 20\nHOLES_WEIGHT = -4", "--rename MAX_HEIGHT=max_height", "MAX_HEIGHT"),
        ("holes = -4\nbumpiness = 0.0001\nlines = 300", "--rename lines=rows_cleared", "lines"),
    ] {
        assert_all_refused(&[(source, cause), (source, &format!("--ignore {ignored}"))], "");
        let loaded = read(source, &format!("--ignore {ignored}")).expect(source);
        assert_eq!((named(&loaded.player)[0].clone(), loaded.idle.len()), (("holes".into(), -4.0), 0), "{source}");
    }
    let harmless = [
        "maximize = true\nscale = 2\nmutation_factor = 0.1\n[weights]\nholes = -4.5\nbumpiness = -0.001\nlines = 2",
        "feature,unit,weight\nholes,cells,-4.5\nbumpiness,rows,-0.001\nlines,rows,2",
        "#ifndef BOT_H\n#ifdef _WIN32\n#include <windows.h>\n#endif\n#define HOLES -4.5\n#define BUMPINESS -0.001\n#define LINES 2\n#endif",
    ];
    assert_all_read(&harmless, "");
    let refused = [
        ("#if 0\n#define HOLES -4\n#endif\n#define BUMPINESS -1", "line 1, \"#if 0\", turns numbers on or off"),
        ("HOLES = -4\nLINES_REWARD = 3", "--rename LINES_REWARD="),
        ("[weights]\nspread = -4\n[formula]\nspread = 'max(h)'", "did you mean \"formulas\""),
    ];
    assert_all_refused(&refused, "");
}

#[test]
fn a_logs_lines_are_doubted_whether_or_not_they_are_whole() {
    let logs = ["lines,holes\n40.5,-0.5\n610.2,-0.7", "lines,holes\n400,-5\n610,-7"];
    for flags in ["--pick last", "--pick best"] {
        assert_all_refused(&logs.map(|log| (log, "--ignore lines")), flags);
    }
}

#[test]
fn a_fraction_that_its_type_would_lose_is_refused() {
    let sources = ["holes = int(-4.7)", "holes = (int) -4.7;", "int holes = -4.7;", "w = [np.int32(-4.7), 1]"];
    assert_all_refused(&sources.map(|source| (source, "computed")), "");
    assert_all_read(&["holes: int = -4.5\nbumpiness = -0.001\nlines = int(2)"], "");
}

#[test]
fn two_numbered_columns_are_a_header() {
    for source in ["0,1\n-4.5,2", ",0,1\n0,-4.5,2"] {
        let loaded = read(source, "--features holes,lines").unwrap();
        assert_eq!(named(&loaded.player), [("holes".into(), -4.5), ("rows_cleared".into(), 2.0)]);
    }
    assert_eq!(named(&read("0,1", "--features holes,lines").unwrap().player)[1].1, 1.0);
}

#[test]
fn comments_after_a_weight_are_skipped() {
    let sources = [
        "holes = -4.5 ; was -2\nbumpiness = -0.001; was -2\nlines = 2",
        "holes = -4.5; % was -2\nbumpiness = -0.001 % was -2\nlines = 2;",
        "holes = -4.5; bumpiness = -0.001 ; lines 2",
    ];
    assert_all_read(&sources, "");
    assert_all_refused(&[("holes = -4 % n", "computed"), ("holes = -4 % n * 2", "computed")], "");
}

#[test]
fn a_refusal_names_the_true_cause() {
    let a_move = "{\"rows\": [[0, 1], [1, 1]], \"piece\": \"O\", \"after\": [[1, 0], [1, 1]]}\n".repeat(2);
    let refused = [
        ("holes = -4\nholes *= 2", "\"holes *= 2\", and nothing in a file is computed"),
        ("holes *= 2", "\"holes *= 2\", and nothing in a file is computed"),
        ("holes ~4\nbumpiness -1", "line 1: the weight of \"holes\" is \"~4\""),
        ("holes = bumpiness = -1", "\"bumpiness = -1\""),
        ("   holes  bumpiness\n0  -4.5  -1", "only numbers the row"),
        ("[formulas]\nholes = -4", "put the weights under \"weights\""),
        (&a_move, "log of moves"),
    ];
    assert_all_refused(&refused, "");
}

#[test]
fn only_the_named_weights_are_negated() {
    let source = "A = 4.5\nBUMPINESS_WEIGHT = 0.001\nLINES_WEIGHT = 2";
    for names in ["a,BUMPINESS_WEIGHT", "holes,bumpiness"] {
        assert_all_read(&[source], &format!("--rename a=holes --negate {names}"));
    }
    assert_all_refused(&[("holes = 4\nbumpiness = 1\nlines = 2", "--negate=holes,bumpiness if")], "");
}
