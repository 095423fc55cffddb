//! Weights as they stand in programs, logs and NumPy's files.

use linesmith_play::{Loaded, Player, ReadOptions};
use linesmith_settings::Severity;

const THREE: &str = "holes,bumpiness,rows_cleared";
const EXPECTED: [(&str, f64); 3] = [("holes", -4.5), ("bumpiness", -0.001), ("rows_cleared", 2.0)];

pub fn options(flags: &str) -> ReadOptions {
    let pair = |text: &str| text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).unwrap();
    let mut options = ReadOptions::default();
    for flag in flags.split("--").skip(1) {
        match flag.trim().split_once(' ').unwrap_or((flag.trim(), "")) {
            ("features", list) => options.features = Some(list.replace("THREE", THREE)),
            ("pick", which) => options.pick = Some(which.parse().unwrap()),
            ("ignore", names) => options.ignore = names.split(',').map(str::to_owned).collect(),
            ("rename", pairs) => options.renames = pairs.split(',').map(pair).collect(),
            ("define", definition) => options.formulas.push(pair(definition)),
            ("negate", "") => options.negate = true,
            ("negate", names) => options.negated = names.split(',').map(str::to_owned).collect(),
            other => panic!("{other:?}"),
        }
    }
    options
}

pub fn read(source: &str, flags: &str) -> Result<Loaded, String> {
    Player::from_text(source, &options(flags)).map_err(|error| error.to_string())
}

pub fn named(player: &Player) -> Vec<(String, f64)> {
    player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect()
}

fn is_expected(loaded: &Loaded) -> bool {
    named(&loaded.player) == EXPECTED.map(|(name, weight)| (name.to_owned(), weight))
}

#[track_caller]
pub fn assert_all_read(sources: &[&str], flags: &str) {
    let results = sources.iter().map(|source| (source, read(source, flags)));
    let wrong = results.filter(|(_, result)| !result.as_ref().is_ok_and(is_expected));
    let wrong: Vec<_> = wrong.map(|(source, result)| (source, result.map(|loaded| named(&loaded.player)))).collect();
    assert!(wrong.is_empty(), "{}", wrong.iter().map(|case| format!("{case:?}\n")).collect::<String>());
}

#[track_caller]
pub fn assert_all_refused(cases: &[(&str, &str)], flags: &str) {
    let results =
        cases.iter().map(|&(source, cause)| (source, cause, read(source, flags).map(|loaded| named(&loaded.player))));
    let wrong: Vec<_> =
        results.filter(|(_, cause, result)| !result.as_ref().is_err_and(|why| why.contains(cause))).collect();
    assert!(wrong.is_empty(), "{}", wrong.iter().map(|case| format!("{case:?}\n")).collect::<String>());
}

/// The words of all its notes.
pub fn told(loaded: &Loaded) -> String {
    loaded.notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_bare_list_is_read_in_any_language() {
    let sources = [
        "(-4.5, -1e-3, 2)",
        "-4.5 -0.001 2",
        "-4.5,-0.001,2",
        "-4,5; -0,001; 2",
        "-4.5\n-0.001\n\n2\n",
        "Best mean: 310.5\nLines: 300\n(-4.5, -.001, +2.)",
        "The weights that won\n-4.5 -0.001 2",
        "[-4.5e+00 -1.0e-03\n  2.0e+00]",
        "[[-4.5]\n [-0.001]\n [ 2. ]]",
        "[1] -4.5 -0.001 2",
        "array([-4.5  , -0.001,  2.   ], dtype=float32)",
        "tensor([[-4.5000, -0.0010,  2.0000]], requires_grad=True)",
        "import numpy as np\nw = np.array([-4.5, -1e-3, 2], float)  # tuned, 3 runs",
        "[np.float64(-4.5), np.float64(-0.001), np.float32(2.0)]",
        "(310.5, [-4.5, -0.001, 2])",
        "best: list[float] = [\n    -4.5,  # holes\n    - 0.001,\n    2,\n]",
        "# old = [1, 2, 3]\nw = -4.5, -0.001, 2",
        "double[] w = new double[]{-4.5d, -0.001, 2};",
        "float[] w = new float[] { -4.5f, /* 7, */ -1e-3f, 2F };",
        "static const double w[3] = {-4.5, -0.001, 2};",
        "std::vector<double> w{-4.5, -0.001, 2};",
        "const W: [f64; 3] = [-4.5_f64, -0.001f64, 2.0];",
        "let w = vec![-4.5, -0.001, 2.0];",
        "w := []float64{-4.5, -0.001, 2}",
        "var ai = new AI(-4.5, -0.001, 2);",
        "List<Double> w = Arrays.asList(-4.5, -0.001, 2.0);",
        "w <- c(-4.5, -0.001, 2)",
        "weights:\n  - -4.5\n  - -0.001\n  - 2",
        "w[0] = -4.5;\nw[1] = -0.001;\nw[2] = 2;",
        "fitness,w1,w2,w3\n90,-4.5,-0.001,2",
        "Here they are:\n```python\n[−4.5, −0.001, 2]\n```",
    ];
    assert_all_read(&sources, "--features THREE");
    assert_all_read(&["[70, -4.5, -0.001, 2, 0.3]"], "--features _,THREE,_");
    assert_all_read(&["[-4.5, 9, -0.001, 2]"], "--features holes,max_height,bumpiness,lines --ignore max_height");
    assert_all_read(&["[4.5, 0.001, -2]"], "--features THREE --negate");
}

#[test]
fn named_weights_are_read_in_any_language() {
    let sources = [
        "self.w = {\n  'holes': -4.5,  # per hole\n  'bumpiness': -1e-3,\n  'lines': 2,\n}",
        "w = dict(holes=-4.5, bumpiness=np.float64(-0.001), lines=2)",
        "class Bot:\n    \"\"\"holes = 3\"\"\"\n    HOLES: float = -4.5\n    BUMPINESS: float = -0.001\n    LINES: int = 2",
        "def __init__(self):\n\tself.holes = -4.5\n\tself.bumpiness = (-0.001)\n\tself.lines = 2",
        "w[\"holes\"] = -4.5\nw['bumpiness'] = -0.001\nw[LINES] = 2",
        "export default makeBot({ holesWeight: -4.5, bumpinessWeight: -.001, linesWeight: 2 });",
        "public class Bot {\n  private static final float HOLES = -4.5f;\n  // float holes = 1;\n  float bumpiness = (float) -0.001;\n  int lines = 2;\n}",
        "#include <stdio.h>\n#define HOLES -4.5\n#define BUMPINESS (-0.001)\n#define LINES 2",
        "struct W w = { .holes = -4.5, .bumpiness = -0.001, .lines = 2 };",
        "std::map<std::string, double> w = {{\"holes\", -4.5}, {\"bumpiness\", -0.001}, {\"lines\", 2}};",
        "w.put(\"holes\", -4.5);\nw.put(\"bumpiness\", -0.001);\nw.put(Feature.LINES, 2);",
        "pub const HOLES: f32 = -4.5;\npub const BUMPINESS: f32 = -0.001;\npub const LINES: f32 = 2.0;",
        "Weights { holes: -4.5, bumpiness: -0.001, lines: 2.0 }",
        "let w = vec![(\"holes\".to_string(), -4.5), (\"bumpiness\".into(), -0.001), (\"lines\", 2.0)];",
        "val w = mapOf(\"holes\" to -4.5, \"bumpiness\" to -0.001, \"lines\" to 2.0)",
        "$w = ['holes' => -4.5, 'bumpiness' => -0.001, 'lines' => 2];",
        "local w = {\n  holes = -4.5, -- was 3\n  bumpiness = -0.001,\n  lines = 2\n}",
        "holes=-4.5 bumpiness=-0.001 lines=2",
        "holes -4.5 bumpiness -0.001 lines 2",
        "holes = - 4.5 (a penalty)\nbumpiness = -0,001\nlines = 2",
        "; holes = 1\n[bot]\nname = Ann's bot\nholes = -4.5\nbumpiness = -0.001\nlines = 2",
        "- name: holes\n  weight: -4.5\n- name: bumpiness\n  weight: -0.001\n- name: lines\n  weight: 2",
        "penalties:\n  - holes: -4.5\n  - bumpiness: -0.001\nrewards:\n  - lines: 2",
        "| feature | weight |\n|---|--:|\n| `holes` | -4.5 |\n| bumpiness | -0.001 |\n| lines | 2 |",
        "Tuned for 200 generations\nholes,-4.5,note: since 2020\nbumpiness,-0.001\nlines,2",
        "Learning rate 0.1\nLines: 300\nholes;-4,5\nbumpiness;-0,001\nlines;2",
        "holes,-4.5,3rd try\nbumpiness,-0.001,\"two\nlines\"\nlines,2",
        "holes is -4.5\nbumpiness is -0.001\nlines is 2",
        "holes\n-4.5\nbumpiness\n-0.001\nlines\n2",
        "names = ['holes', 'bumpiness', 'lines']\nw = np.array([-4.5, -0.001, 2])",
        r#"{"geneNames": ["holes", "bumpiness", "lines"], "genes": [-4.5, -0.001, 2], "fitness": 7}"#,
        r#"{"id": 0.3, "holes": -4.5, "bumpiness": -0.001, "lines": 2, "bestScore": 7, "wall": 0}"#,
        r#"{"name": "the “best” one", "holes": -4.5, "bumpiness": -0.001, "lines": 2}"#,
        "{“holes”: −4.5, “bumpiness”: −0.001, “lines”: 2}",
        "0\n-1\n3\n5 -4.5 9\n17 -0.001 0.5\n13 2 1",
    ];
    assert_all_read(&sources, "");
    assert_all_read(&["A = -4.5\nB = -0.001\nC = 2\nD = 1/3"], "--rename a=holes,b=bumpiness,c=lines --ignore d");
}

#[test]
fn one_of_several_sets_must_be_picked() {
    let scored = [
        "var saved = {size: 3, top: [{id: 1, holes: -1, bumpiness: -1, lines: 1, fitness: 5},\n\
         {id: 2, holes: -4.5, bumpiness: -0.001, lines: 2, fitness: 90}, {id: 3, holes: -1, bumpiness: 0, lines: 1, fitness: 7}]};",
        "gen,best,mean,holes,bumpiness,lines\n1,5,4,-1,-1,1\n2,90,3,-4.5,-0.001,2\n3,7,6,-1,-1,1",
        "Round 1:\n  Top: Points=5, Moves=99\n  Genes=[1, 2, 3]\nRound 2:\n  Top: Points=90, Moves=9\n  Genes=[-4.5, -0.001, 2]\n\
         Round 3:\n  Top: Points=7, Moves=9\n  Genes=[1, 2, 3]",
        "12:00:01 Gen 1 | weights [1 2 3] | score 5\n12:00:02 Gen 2 | weights [-4.5 -0.001 2] | score 90\n\
         12:00:03 Gen 3 | weights [1 2 3] | score 7",
        "[INFO] gen 1 - lines: 5 - [1, 2, 3]\n[INFO] gen 2 - lines: 90 - [-4.5, -0.001, 2]\n[INFO] gen 3 - lines: 7 - [1, 2, 3]",
        "2026-01-31 12:00:00,123 - INFO - \u{1b}[32mscore: 5\u{1b}[0m - weights: [1, 2, 3]\n\
         2026-01-31 12:00:01,456 - INFO - \u{1b}[32mscore: 90\u{1b}[0m - weights: [-4.5, -0.001, 2]\n\
         2026-01-31 12:00:02,789 - INFO - \u{1b}[32mscore: 7\u{1b}[0m - weights: [1, 2, 3]",
        "Gen 1: [1, 2, 3] -> 5 lines\nGen 2: [-4.5, -0.001, 2] -> 90 lines\nGen 3: [1, 2, 3] -> 7 lines",
        "Gen 1/3 [1, 2, 3] (score: 5)\nGen 2/3 [-4.5, -0.001, 2] (score: 90)\nGen 3/3 [1, 2, 3] (score: 7)",
        "=== Bot #1 ===\nholes: 1\nbumpiness: 1\nlines: 1\nfitness: 5\n=== Bot #2 ===\nholes: -4.5\nbumpiness: -0.001\nlines: 2\n\
         fitness: 90\n=== Bot #3 ===\nholes: 1\nbumpiness: 1\nlines: 1\nfitness: 7",
        "{\"score\": 5, \"w\": [1, 2, 3]}\n{\"score\": 90, \"w\": [-4.5, -0.001, 2]}\n{\"score\": 7, \"w\": [1, 2, 3]}",
        r#"{"population": [[1, 2, 3], [-4.5, -0.001, 2], [1, 2, 3]], "scores": [5, 90, 7]}"#,
        "fitness,weights\n5,\"[1, 2, 3]\"\n90,\"[-4.5, -0.001, 2]\"\n7,\"[1, 2, 3]\"",
    ];
    let unscored = [
        "[[ 1.  2.  3.]\n [-4.5 -0.001 2.]\n [ 1.  2.  3.]]",
        "[1, 2, 3]\n[-4.5, -0.001, 2]\n[1, 2, 3]",
        "Generation : 0\n1 2 3\n\nGeneration : 1\n-4.5 -0.001 2\n1 2 3",
        "first_weights = (1, 2, 3)\nbest = (-4.5, -0.001, 2)\nlast = (1, 2, 3)",
    ];
    let all = [&scored[..], &unscored].concat();
    let each = |sources: &[&'static str], cause| sources.iter().map(|&source| (source, cause)).collect::<Vec<_>>();
    assert_all_refused(&each(&all, "3 sets"), "--features THREE");
    assert_all_refused(&each(&all, "no set 4"), "--features THREE --pick 4");
    assert_all_refused(&each(&unscored, "needs a score"), "--features THREE --pick best");
    assert_all_read(&all, "--features THREE --pick 2");
    assert_all_read(&scored, "--features THREE --pick best");
    assert_all_read(&["1 2 3\n-4.5 -0.001 2"], "--features THREE --pick last");
    assert!(read(scored[1], "--pick best").unwrap().notes[0].to_string().contains("set 2 of 3, whose \"best\" of 90"));
}

#[test]
fn nothing_is_computed_or_half_read() {
    let values = [
        "-4 * 2",
        "-4*2",
        "1/3",
        "1 / 3",
        "-8 // 2",
        "2 ** 3",
        "-4 + x",
        "-x",
        "-4 -1",
        "abs(-4)",
        "-4 if hard else base",
        "random.uniform(-1, 1)",
        "4%",
        "-1,300.5",
        "-4x",
        "- -4",
        "0x10",
        "lines = 3",
        "-4 \\\n * 2",
        "-(4)",
    ];
    let sources = values.map(|value| format!("bumpiness = -1;\nholes = {value}"));
    assert_all_refused(&sources.each_ref().map(|source| (source.as_str(), "holes")), "");
    let named = [
        ("holes = -4\nholes *= 2", "holes"),
        ("holes - 4\nbumpiness -1", "holes"),
        ("holes,(4)\nbumpiness,-1", "holes"),
        ("holes,-,4\nbumpiness,-,1", "holes"),
        ("holes;-1 300,5\nbumpiness;-1", "holes"),
        ("holes,abc\nbumpiness,-1", "holes"),
        ("holes = -4\nwall = 1/3", "wall"),
        ("SIZE = (10, 20)\nA = -0.6\nB = 0.4", "--rename A="),
        ("holes -4\nwall 0.5", "wall"),
        ("max holes = -4", "max holes"),
        ("holes,-4\n,-1", "among named weights"),
        ("holes: 3\n[1, 2, 3]", "among named weights"),
        ("holes = -4\nbumpiness = -1\nholes = -2", "named twice"),
        ("{\"holes\": -4,", "never closed"),
    ];
    assert_all_refused(&named, "");
    let lists = [
        "-np.array([1, 2, 3])",
        "np.array([1, 2, 3]) * -1",
        "[1, 2, 3][::-1]",
        "np.exp([1, 2, 3])",
        "[1, 2, 3].map(x => -x)",
        "[-x for x in [1, 2, 3]]",
        "[1, 2 * 2, 3]",
        "[1, 2 -2, 3]",
        "[1 - 2 3]",
        "[1, 2, 3, x]",
        "[1 2 ... 3]",
        "scale([1, 2, 3], by=2)",
        "-[1, 2, 3]",
    ];
    let changes = ["w = [-x for x in w]", "w = w * -1", "w *= -1", "w[0] = -1"];
    let sources = changes.map(|change| format!("w = [0.5, 2, 3]\n{change}"));
    assert_all_refused(&sources.each_ref().map(|source| (source.as_str(), "computed")), "--features THREE");
    let sources = lists.map(|list| format!("w = {list}"));
    assert_all_refused(&sources.each_ref().map(|source| (source.as_str(), "entry")), "--features THREE");
    assert_all_refused(
        &[("- 1\n2\n3", "minus sign"), ("w = 2 * [1, 2, 3]", "computed"), ("[1, 2, 3, 4]", "write _")],
        "--features THREE",
    );
}

#[test]
fn a_spaced_product_is_the_product() {
    let loaded = read("holes * max_height -4\nbumpiness -1", "").unwrap();
    assert_eq!(named(&loaded.player), [("holes*max_height".into(), -4.0), ("bumpiness".into(), -1.0)]);
}

#[test]
fn a_number_is_no_part_of_the_name_before_it() {
    assert_eq!(named(&read("height_1 -3", "").unwrap().player), [("height_1".into(), -3.0)]);
}

#[test]
fn lines_that_look_like_a_result_are_not_taken_for_a_weight_in_silence() {
    let log = "lines,holes,bumpiness\n40,-0.5,-0.1\n610,-0.7,-0.2";
    assert_all_refused(&[(log, "--ignore lines")], "--pick last");
    let loaded = read(log, "--pick best --ignore lines").unwrap();
    assert_eq!(named(&loaded.player), [("holes".into(), -0.7), ("bumpiness".into(), -0.2)]);
}

/// A file in version 1 of NumPy's format.
fn npy(kind: &str, is_by_column: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_by_column { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn numpy_files_are_read_or_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: Vec<u8>| {
        let path = folder.path().join("weights.npy");
        std::fs::write(&path, bytes).unwrap();
        Player::from_file(&path, &options("--features THREE --pick last")).map_err(|error| error.to_string())
    };
    let doubles = |numbers: &[f64]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let three = doubles(&[-4.5, -0.001, 2.0]);
    for bytes in [
        npy("<f8", false, "(3,)", &three),
        npy("<f8", false, "(3, 1)", &three),
        npy(">f4", false, "(1, 3)", [-4.5f32, -0.001, 2.0].map(f32::to_be_bytes).as_flattened()),
        npy("<f8", false, "(2, 3)", &doubles(&[7.0, 8.0, 9.0, -4.5, -0.001, 2.0])),
        npy("<f8", true, "(2, 3)", &doubles(&[7.0, -4.5, 8.0, -0.001, 9.0, 2.0])),
    ] {
        assert!(is_expected(&read(bytes).unwrap()));
    }
    for (bytes, cause) in [
        (npy("|O", false, "(3,)", &three), "dtype=float"),
        (npy("<f8", false, "(4,)", &three), "cut short"),
        (npy("<f8", false, "(2,)", &three), "more follows"),
        (npy("<f8", false, "(2, 2, 2)", &three), "3 dimensions"),
        (npy("<f8", false, "(99999999999, 99999999999)", &three), "limit"),
        (b"\x80\x04\x95".to_vec(), "pickle"),
        // What pickle.dumps gives for a dict, a list and a tuple under protocol 0, and for a list under protocol 1.
        (b"(dp0\nVholes\np1\nF-4.5\ns.".to_vec(), "pickle"),
        (b"(lp0\r\nF-4.5\r\naF2.0\r\na.".to_vec(), "pickle"),
        (b"(F-4.5\nF2.0\ntp0\n.".to_vec(), "pickle"),
        (b"]q\x00G\xc0\x12\x00\x00\x00\x00\x00\x00a.".to_vec(), "pickle"),
        (b"h\0o\0l\0e\0s\0".to_vec(), "save the weights as UTF-8"),
    ] {
        assert!(read(bytes).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn what_the_release_read_as_prose_or_a_note_is_no_error() {
    let weights = "holes,-4.5\nbumpiness,-0.001\nrows_cleared,2\n";
    assert_all_read(&[&format!("Tuned (by hand\n{weights}"), &format!("{weights}Bad run :(\n")], "");
    assert!(read("w = (\n-4.5,\n-0.001,\n2", "--features THREE").unwrap_err().contains("never closed"));

    let noted = read(r#"{"style": "aggressive", "weights": {"holes": -4}}"#, "").unwrap();
    assert!(
        noted.notes.iter().any(|note| note.severity == Severity::Warning && note.setting.as_deref() == Some("style"))
    );
    assert!(read(r#"{"board": "huge", "weights": {"holes": -4}}"#, "").unwrap_err().contains("board"));
}
