//! The built-in features, whose names and order saved files depend on.

use linesmith_features::{Error, Feature, Sign, Term, Weights, parse_terms, set_names};
use linesmith_sim::Size;

/// The features of a board four wide, in the order of summing.
const CATALOGUE: &str = "landing_height eroded_cells row_transitions column_transitions holes cumulative_wells \
    hole_depth rows_with_holes pattern_diversity triangular_wells rows_cleared aggregate_height mean_height \
    max_height bumpiness has_flat flat_pairs unit_step_kinds double_step_kinds steps_of_1 steps_of_2 \
    steps_of_3_or_more snakes_without_fit edge_dips edge_rises edges_over_centre wells_of_2 deep_wells \
    extra_deep_wells hole_columns top_hole_height top_hole_cover second_lowest_gap deep_well_depth \
    inner_well_depth row_gaps height_1 height_2 height_3 height_4 step_1 step_2 step_3";

fn feature(name: &str) -> Feature {
    name.parse().unwrap()
}

fn term(name: &str) -> Term {
    name.parse().unwrap()
}

fn narrow() -> Size {
    Size::new(4, 4).unwrap()
}

#[test]
fn every_feature_keeps_its_name_and_its_place_in_the_order_of_summing() {
    let all: Vec<Feature> = Feature::all(narrow()).collect();
    for name in CATALOGUE.split(' ') {
        assert!(all.contains(&feature(name)), "{name}");
        assert_eq!(feature(name).to_string(), name);
        assert!(!feature(name).definition().is_empty());
    }
    assert!(CATALOGUE.split(' ').map(feature).is_sorted());
}

#[test]
fn features_keep_their_usual_signs() {
    let signs = ["eroded_cells", "holes", "edge_dips"].map(|name| feature(name).usual_sign());
    assert_eq!(signs, [Sign::Positive, Sign::Negative, Sign::Either]);
    assert_eq!(signs.map(|sign| sign.to_string()), ["+", "-", "±"]);
}

#[test]
fn a_name_may_be_in_any_case_or_an_alias() {
    assert_eq!(feature("Landing Height"), feature("landing_height"));
    assert_eq!(feature("linesCleared"), feature("rows_cleared"));
    assert_eq!(feature("boardRowTransitions"), feature("row_transitions"));
}

#[test]
fn a_bad_name_fails_by_kind() {
    let Err(Error::Unknown { name, hint, .. }) = "hols".parse::<Feature>() else { panic!("not unknown") };
    assert!(name.contains("hols") && hint.to_string().contains("holes"));

    let Err(Error::Ambiguous { name, meanings, .. }) = "wells".parse::<Feature>() else { panic!("not ambiguous") };
    assert!(name.contains("wells") && meanings.contains("cumulative_wells"));

    assert!(matches!("holes*nonsense".parse::<Term>(), Err(Error::Unknown { .. })));
    assert!(matches!("wells".parse::<Term>(), Err(Error::Ambiguous { .. })));
    assert!(matches!("holes*holes*holes".parse::<Term>(), Err(Error::Invalid(_))));
    assert!(matches!(parse_terms("nonsense", narrow()), Err(Error::Unknown { .. })));
    for list in ["", "holes,holes", "holes,-bumpiness", "height_5"] {
        assert!(matches!(parse_terms(list, narrow()), Err(Error::Invalid(_))), "{list}");
    }
}

#[test]
fn a_product_equals_its_mirror_image_and_is_summed_after_the_features() {
    let product = term("max_height*holes");
    let factors: Vec<Feature> = product.factors().cloned().collect();
    assert_eq!(factors, [feature("max_height"), feature("holes")]);
    assert_eq!(product, term("holes*max_height"));
    assert_eq!(product.to_string(), "max_height*holes");
    assert!(Term::from(feature("row_gaps")) < product);
    assert!(!product.definition().is_empty());
}

#[test]
fn sets_keep_their_members() {
    let names: Vec<&'static str> = set_names().collect();
    for (name, members) in [("dellacherie", 6), ("bcts", 8), ("extended", 32), ("champion", 45), ("bertsekas", 9)] {
        assert!(names.contains(&name), "{name}");
        assert_eq!(parse_terms(name, narrow()).unwrap().len(), members, "{name}");
    }
    let first_eight: Vec<Term> = CATALOGUE.split(' ').take(8).map(term).collect();
    assert_eq!(parse_terms("bcts", narrow()).unwrap(), first_eight);
    assert_eq!(
        parse_terms("bcts,-dellacherie,holes*holes", narrow()).unwrap(),
        ["hole_depth", "rows_with_holes", "holes*holes"].map(term)
    );
}

#[test]
fn weights_keep_their_order_and_refuse_what_cannot_be_played() {
    let entries = [(term("height_5"), 0.5), (term("holes"), -4.0)];
    let weights = Weights::new(entries.clone()).unwrap();
    assert_eq!(weights.iter().len(), 2);
    assert_eq!(weights.iter().collect::<Vec<(Term, f64)>>(), entries);
    assert_eq!(weights.get(&term("holes")), Some(-4.0));
    assert_eq!(weights.get(&term("bumpiness")), None);
    assert_eq!(weights.check_board(Size::STANDARD), Ok(()));
    assert!(matches!(weights.check_board(narrow()), Err(Error::Invalid(_))));
    for entries in [vec![], vec![(term("holes"), f64::NAN)], vec![(term("holes"), 1.0); 2]] {
        assert!(matches!(Weights::new(entries), Err(Error::Invalid(_))));
    }
}
