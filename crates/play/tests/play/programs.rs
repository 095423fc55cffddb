//! Weights inside a program's own evaluation, its calls and its notebook.

use serde_json::json;

use crate::pasted::{assert_all_read, assert_all_refused, named, read};

#[test]
fn a_weighted_sum_in_code_is_sent_to_identify() {
    let sources = [
        "score = -4.5 * holes - 0.001 * bumpiness + 2 * lines ** 2",
        "score=-4.5*holes-1e-3*bumpiness+2*lines+7",
        "value = (\n    -4.5 * holes  # buried\n    + (-0.001) * bumpiness\n    + lines * 2\n)",
        "double rate(Board b) {\n  return -4.5f * b.holes()\n    - 0.001 * b.bumpiness()\n    + 2 * b.lines;\n}",
        "sum = 0.0;\nsum += -4.5 * numHoles;\nif (high) sum -= 0.001 * bumpiness;",
        "w = {'holes': -4}\ns = -2 * bumpiness - 3 * max_height",
    ];
    assert_all_refused(&sources.map(|source| (source, "linesmith identify")), "");
}

#[test]
fn a_sum_in_a_table_of_formulas_defines_a_feature() {
    let loaded = read("formulas:\n  mess: \"2 * holes + 3 * bumpiness\"\nweights:\n  mess: -1", "").unwrap();
    assert_eq!(named(&loaded.player), [("mess".into(), -1.0)]);
}

#[test]
fn a_list_is_read_through_calls_that_only_hold_it() {
    let sources = [
        "let bot = Agent::with_genes(vec![-4.5, -0.001, 2.0], &terms())?;",
        "let bot = Agent::new(vec![-4.5, -0.001, 2.0]).unwrap();",
        "let w = [-4.5, -0.001, 2.0].to_vec();",
        "bot.set_params([-4.5, -0.001, 2])",
    ];
    assert_all_read(&sources, "--features THREE");
    let changed = ["w = negate_weights([1, 2, 3])", "w = mutate_genes([1, 2, 3])", "w = [1, 2, 3].to_vec().reverse()"];
    assert_all_refused(&changed.map(|source| (source, "computed")), "--features THREE");
}

#[test]
fn a_list_of_rewards_for_clears_is_read_on_request_and_else_refused() {
    let four = "single_clear+double_clear+triple_clear+tetris_clear";
    for (source, name, features) in [
        ("const w = { holes: -9, clearReward: [2, 9, 25, 70] };", "clearReward", four.to_owned()),
        ("holes = -9\nline_weights = [2, 9, 25, 70]", "line_weights", four.to_owned()),
        ("w = {'holes': -9, 'lines': [0, 2, 9, 25, 70]}", "lines", format!("_+{four}")),
        (r#"{"holes": -9, "worth": {"1": 2, "2": 9, "3": 25, "4": 70}}"#, "worth", four.to_owned()),
    ] {
        let flag = format!("--rename {name}={features}");
        assert_all_refused(&[(source, &flag)], "");
        let loaded = read(source, &flag).unwrap();
        let expected = [
            ("holes", -9.0),
            ("single_clear", 2.0),
            ("double_clear", 9.0),
            ("triple_clear", 25.0),
            ("tetris_clear", 70.0),
        ];
        assert_eq!(named(&loaded.player), expected.map(|(name, weight)| (name.to_owned(), weight)), "{source}");
        assert!(loaded.idle.is_empty());
        assert_eq!(named(&read(source, &format!("{flag} --negate {name}")).unwrap().player)[4].1, -70.0);
    }
    assert_all_refused(&[("holes = -9\nc = [2, 9]", "4 features, and it has 2")], &format!("--rename c={four}"));
    assert_all_refused(&[("clear_rewards = [2, 9, 25, 70]\n[weights]\nholes = -9", "stands outside")], "");
}

#[test]
fn a_notebook_is_its_code_and_what_that_printed() {
    let notebook = |code: &str, printed: &str| {
        let outputs = json!([{"output_type": "stream", "text": [printed]}]);
        let cells = json!([
            {"cell_type": "markdown", "source": ["holes = 1"]},
            {"cell_type": "code", "execution_count": 1, "outputs": [], "source": "import random"},
            {"cell_type": "code", "execution_count": 2, "outputs": outputs, "source": code.split_inclusive('\n').collect::<Vec<_>>()},
        ]);
        json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).to_string()
    };
    let weights = "{'holes': -4.5,\n 'bumpiness': -0.001, 'lines': 2}";
    let code = format!("w = {weights}");
    assert_all_read(&[&notebook(&code, ""), &notebook("train()", weights), &notebook(&code, weights)], "");
    assert_all_refused(&[(&notebook(&code.replace("4.5", "1"), weights), "2 sets")], "");
    assert_all_refused(&[(&notebook("x = load()", ""), "no weights")], "");
}
