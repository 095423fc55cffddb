//! Reading formulas, and what names mean beside them.

use linesmith_features::{Error, Feature, Formulas, Weights};
use linesmith_sim::{Purpose, Size, StreamKey};

fn define(definitions: &[(&str, &str)]) -> Result<Formulas, Error> {
    Formulas::new(&owned(definitions))
}

fn owned(definitions: &[(&str, &str)]) -> Vec<(String, String)> {
    definitions.iter().map(|&(name, formula)| (name.into(), formula.into())).collect()
}

fn weights(formulas: &Formulas, list: &str) -> Weights {
    Weights::new(formulas.terms(list, Size::STANDARD).unwrap().into_iter().map(|term| (term, 1.0))).unwrap()
}

#[test]
fn an_error_points_at_the_column_and_names_the_fix() {
    let cases = [
        ("max(h) - min(hols)", 14, "did you mean \"holes\""),
        ("sum(heights)", 5, "did you mean \"h\""),
        ("sum(Hole)", 5, "\"hole\"?"),
        ("sum(filed)", 5, "did you mean \"filled\""),
        ("wells + 1", 1, "cumulative_wells: for each"),
        ("max_height ^ 2", 12, "write **"),
        ("sum(hole && filled)", 10, "write and"),
        ("sum(h = 0)", 7, "write =="),
        ("np.sum(h)", 3, "write the function alone"),
        ("sum(filled, axis=0)", 17, "column_sum"),
        ("max(h),b=min(h)", 9, "--define of its own"),
        ("sum(x in (0, 9))", 7, "x == 0 or"),
        ("summ(h)", 1, "did you mean \"sum\""),
        ("std(h)", 1, "write sqrt(mean("),
        ("sum(h", 4, "add )"),
        ("sum(h))", 7, "never opened"),
        ("2 holes", 3, "operator is missing"),
        ("2holes", 1, "a product with *"),
        ("holes +", 8, "a value should follow"),
        ("holes * 0,5", 10, "decimals with a point"),
        ("1 if holes else 0", 3, "where(condition, a, b)"),
        ("1 + not holes", 5, "write (not"),
        ("h * 2", 1, "for each column"),
        ("where(holes, 1)", 1, "write where(condition, a, b)"),
        ("sum(sorted(filled))", 5, "such as h"),
        ("filled[0]", 7, "x == 2 and y == 0"),
        ("h[holes]", 3, "sum(v * (x == i))"),
        ("sum + 1", 1, "is a function"),
        ("holes(1)", 1, "not a function"),
        ("mine + 1", 1, "being defined"),
        ("1e999", 1, "too large"),
        (" ", 1, "is empty"),
    ];
    for (formula, expected_column, fix) in cases {
        let Err(Error::Formula { column, message, .. }) = define(&[("mine", formula)]) else { panic!("{formula}") };
        assert!(column == expected_column && message.to_string().contains(fix), "{message}");
    }
    let message = define(&[("mine", "holes ^ 2")]).unwrap_err().to_string();
    assert!(message.starts_with("formula \"mine\", column 7:") && message.ends_with("\n   holes ^ 2\n         ^"));
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refused = |definitions: Vec<(String, String)>| Formulas::new(&definitions).unwrap_err().to_string();
    let one = |formula: String| refused(vec![("mine".into(), formula)]);
    let many =
        |count, formula: &dyn Fn(usize) -> String| refused((0..count).map(|n| (format!("f{n}"), formula(n))).collect());
    assert!(one("1 ".repeat(1 << 20)).contains("limit of 1000 characters"));
    for opening in ["(", "-", "not ", "abs(", "2**", "1+"] {
        assert!(one(opening.repeat(200) + "1").contains("limit of 100,"), "{opening}");
    }
    assert!(one("(1 < ".repeat(20) + "1" + &" < 2)".repeat(20)).contains("limit of 2000 operations"));
    assert!(many(500, &|n| if n == 499 { "1".into() } else { format!("f{}", n + 1) }).contains("limit of 100,"));
    assert!(many(100, &|_| "1 + ".repeat(50) + "1").contains("limit of 5000 operations"));
    assert!(many(513, &|_| "1".into()).contains("at most 512"));
}

#[test]
fn a_name_must_be_plain_free_and_single() {
    for (name, fix) in [("my feature", "letters, digits"), ("", "letters"), ("2x", "letters"), ("hole", "another name")]
    {
        assert!(define(&[(name, "1")]).unwrap_err().to_string().contains(fix), "{name}");
    }
    assert!(define(&[("my_own", "1"), ("myOwn", "2")]).unwrap_err().to_string().contains("twice"));
    assert!(define(&[("a", "b"), ("b", "c"), ("c", "a")]).unwrap_err().to_string().contains("need each other"));
}

#[test]
fn formulas_name_each_other_in_any_order_and_weights_keep_those_they_need() {
    let formulas = define(&[("twice", "2 * spread"), ("spare", "1"), ("spread", "max(h)  -  min(h)")]).unwrap();
    let needed = weights(&formulas, "holes*Twice").formulas().entries();
    assert_eq!(needed, owned(&[("spread", "max(h) - min(h)"), ("twice", "2 * spread")]));
}

#[test]
fn a_definition_hides_a_built_in_name_with_a_note_except_in_its_own_formula() {
    let formulas = define(&[("holes", "holes ** 2"), ("lines", "max_height"), ("max_height", "max(h)")]).unwrap();
    for name in ["holes", "hole_count", "holesWeight", "lines"] {
        assert!(formulas.term(name).unwrap().factors().all(Feature::is_user_defined), "{name}");
    }
    assert_eq!(formulas.term("rows_cleared"), "rows_cleared".parse());
    assert_eq!(weights(&formulas, "bcts").formulas().entries(), owned(&[("holes", "holes ** 2")]));
    assert_eq!(formulas.notes().len(), 2);

    let built_in = weights(&Formulas::default(), "bcts");
    assert_eq!(built_in.redefined(&formulas.entries()), Ok(weights(&formulas, "bcts")));
    let both = [formulas.term("holes").unwrap(), "holes".parse().unwrap()];
    assert!(Weights::new(both.map(|term| (term, 1.0))).unwrap_err().to_string().contains("two different features"));
}

#[test]
fn a_likely_slip_gets_a_note() {
    let notes =
        |name, formula| define(&[(name, formula)]).unwrap().notes().iter().map(ToString::to_string).collect::<String>();
    assert!(notes("mine", "max(H)").contains("same for every placement"));
    assert!(notes("mine", "sum(holes * y)").contains("write hole"));
    assert!(notes("bcts", "max(h)").contains("not the built-in set bcts"));
    assert_eq!(notes("mine", "holes * sum(hole * y)"), "");
}

#[test]
fn an_index_off_the_board_contradicts_it() {
    let narrow = Size::new(4, 4).unwrap();
    for formula in ["h[4]", "h[-5]", "h[0.5]", "row_sum(hole)[H]", "height_5", "other"] {
        let formulas = define(&[("mine", formula), ("other", "h[W]")]).unwrap();
        assert!(formulas.terms("mine", narrow).unwrap_err().to_string().contains("contradicts board 4x4"), "{formula}");
    }
    assert!(define(&[("mine", "h[3] + h[-4]")]).unwrap().terms("mine", narrow).is_ok());
}

#[test]
fn a_suggestion_means_the_same_thing() {
    let suggested = |name| Feature::suggestion(name).map(|feature| feature.to_string());
    for (name, meant) in
        [("hols", "holes"), ("voids", "holes"), ("HOLE_PENALTY", "holes"), ("colum_transitons", "column_transitions")]
    {
        assert_eq!(suggested(name).as_deref(), Some(meant));
    }
    for name in ["min_height", "height_spread_2", "height_17", "steps_of_4", "hole_ratio", "landing_row", "hold", "H"] {
        assert_eq!(suggested(name), None, "{name}");
    }
}

#[test]
fn every_meaning_that_is_offered_for_a_name_can_be_used() {
    let names = "wells deepWells height heightDeviation kLanding transitions row_trans colTrans holeDepth covered_cells \
        cavities pits gaps";
    for name in names.split_whitespace() {
        let meanings = Feature::meanings(name).expect(name);
        assert!(meanings.trim().lines().count() > 1, "{name}");
        for meaning in meanings.trim().lines() {
            let (formula, _definition) = meaning.split_once(": ").unwrap();
            define(&[("mine", formula.trim().trim_start_matches("the formula ").trim_matches('"'))]).expect(formula);
        }
    }
}

#[test]
fn our_own_names_and_saved_formulas_keep_their_meaning() {
    for feature in Feature::all(Size::STANDARD) {
        assert_eq!(Feature::meanings(&feature.to_string()), None);
    }
    let formulas = define(&[("mine", "holeDepth + row_trans + well_sums")]).unwrap();
    assert!(formulas.term("mine").is_ok());
}

#[test]
fn every_unknown_name_in_a_list_is_in_one_message() {
    let message = Formulas::default().terms("luck,holes,mood,wells", Size::STANDARD).unwrap_err().to_string();
    assert!(["luck", "mood", "wells"].iter().all(|name| message.contains(&format!("\"{name}\""))), "{message}");
}

#[test]
fn no_jumble_of_tokens_panics() {
    let tokens: Vec<&str> =
        "( ( ) ) [ ] , + - * ** / % < == and not h x filled holes mine sum max where left 1 .5 1e é"
            .split(' ')
            .collect();
    let mut stream = StreamKey::new(1, Purpose::Survey).stream();
    let mut accepted = 0;
    for _ in 0..20_000 {
        let jumble: Vec<&str> = (0..1 + stream.below(8)).map(|_| tokens[stream.below(tokens.len())]).collect();
        match define(&[("mine", &jumble.join(["", " "][stream.below(2)]))]) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(error.to_string().ends_with('^')),
        }
    }
    assert!(accepted > 100);
}

#[test]
fn a_formula_is_freed_with_the_last_weights_that_use_it() {
    let formulas =
        Formulas::new(&[("gap".into(), "max(h) - min(h)".into()), ("twice".into(), "2 * gap".into())]).unwrap();
    let gap = std::sync::Arc::downgrade(formulas.term("gap").unwrap().factors().next().unwrap().parsed());
    let weights = Weights::new([(formulas.term("twice").unwrap(), 1.0)]).unwrap();
    drop(formulas);
    assert!(gap.upgrade().is_some());
    drop(weights);
    assert!(gap.upgrade().is_none());
}

#[test]
fn formulas_that_are_read_apart_are_equal_only_if_all_that_they_name_is() {
    let twice = |gap: &str| {
        Formulas::new(&[("gap".into(), gap.into()), ("twice".into(), "2 * gap".into())]).unwrap().term("twice").unwrap()
    };
    assert_eq!(twice("max(h) - min(h)"), twice("max(h)  -  min(h)"));
    assert_ne!(twice("max(h) - min(h)"), twice("max(h)"));
}
