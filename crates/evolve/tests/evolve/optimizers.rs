//! The optimizers on their own, through ask and tell.

use linesmith_evolve::optimizer::{
    Covariance, CrossEntropySettings, Crossover, GeneticSettings, Kind, Mutation, Noise, Optimizer, OptimizerError,
    Recipe, Selection,
};
use serde_json::{Value, json};

fn cross_entropy(settings: CrossEntropySettings) -> Recipe {
    let mut recipe = Recipe::new(Kind::CrossEntropy);
    recipe.cross_entropy = settings;
    recipe
}

fn genetic(settings: GeneticSettings) -> Recipe {
    let mut recipe = Recipe::new(Kind::Genetic);
    recipe.genetic = settings;
    recipe
}

fn of_population(mut recipe: Recipe, population: usize) -> Recipe {
    recipe.common.population = Some(population);
    recipe
}

fn variants() -> [Recipe; 6] {
    [
        cross_entropy(CrossEntropySettings::default().noise(Noise::None)),
        cross_entropy(CrossEntropySettings::default().covariance(Covariance::Diagonal).noise(Noise::Linear)),
        Recipe::new(Kind::CmaEs),
        Recipe::new(Kind::Genetic),
        genetic(GeneticSettings::default().crossover(Crossover::Uniform)),
        genetic(GeneticSettings::default().crossover(Crossover::FitnessWeighted).mutation_rate(0.5)),
    ]
}

fn step(optimizer: &mut Optimizer, score: &dyn Fn(&[f64]) -> f64) {
    let scores: Vec<f64> = optimizer.ask().iter().map(|candidate| score(candidate)).collect();
    optimizer.tell(&scores).unwrap();
}

fn optimize(recipe: &Recipe, size: usize, generations: u64, score: &dyn Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut optimizer = Optimizer::new(recipe, &vec![0.0; size], 1).unwrap();
    (0..generations).for_each(|_| step(&mut optimizer, score));
    optimizer.mean()
}

/// The state that an optimizer is in after it is told `scores`, with `saved` put in its saved form first.
fn state_after(recipe: &Recipe, saved: Value, scores: &[f64]) -> Value {
    let mut form = json!(Optimizer::new(recipe, &[0.0, 0.0], 1).unwrap());
    form.as_object_mut().unwrap().extend(saved.as_object().unwrap().clone());
    let mut optimizer: Optimizer = serde_json::from_value(form).unwrap();
    optimizer.tell(scores).unwrap();
    json!(optimizer)["state"].take()
}

#[test]
fn every_variant_finds_the_top_of_a_bowl() {
    let top = [3.0, -7.0, 1.0, 12.0];
    for recipe in variants() {
        let found = optimize(&recipe, 4, 150, &|x| -x.iter().zip(top).map(|(x, top)| (x - top).powi(2)).sum::<f64>());
        assert!(found.iter().zip(top).all(|(x, top)| (x - top).abs() < 0.1), "{recipe:?}: {found:?}");
    }
}

#[test]
fn cma_es_follows_rosenbrocks_valley() {
    let valley =
        |x: &[f64]| -x.windows(2).map(|x| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2)).sum::<f64>();
    let mut recipe = of_population(Recipe::new(Kind::CmaEs), 20);
    recipe.common.spread = Some(0.5);
    let found = optimize(&recipe, 10, 600, &valley);
    assert!(found.iter().all(|x| (x - 1.0).abs() < 1e-6), "{found:?}");
}

/// The expected values were worked in NumPy from equations (41) to (58) of Hansen's tutorial. The Python package
/// `cmaes`, with its negative weights set to 0, gives the same. The longer step path turns h_σ off.
#[test]
fn one_step_of_cma_es_gives_the_tutorials_values() {
    for (step_path, expected) in [
        (
            [0.3, -0.2],
            json!({
                "mean": [1.4680510213, -2.0026212787],
                "step": 0.4732041849,
                "step_path": [0.9875409489, -0.2939260109],
                "covariance_path": [1.2732913685, 0.1432574926],
                "covariance": [1.8847653183, 0.4275638596, 0.4275638596, 0.8173162488],
            }),
        ),
        (
            [3.0, -2.0],
            json!({
                "mean": [1.4680510213, -2.0026212787],
                "step": 0.7309978442,
                "step_path": [2.482787483, -1.2907570336],
                "covariance_path": [0.0375445461, 0.1501781844],
                "covariance": [1.8999713016, 0.4666934823, 0.4666934823, 0.9506233749],
            }),
        ),
    ] {
        let saved = json!({
            "generation": 3,
            "state": {"cma-es": {
                "mean": [1.0, -2.0],
                "step": 0.5,
                "covariance": [2.0, 0.5, 0.5, 1.0],
                "step_path": step_path,
                "covariance_path": [0.1, 0.4],
            }},
            "asked": [[0.5, -2.5], [1.5, -1.75], [2.0, -2.25], [0.0, -1.0], [1.25, -2.5], [0.75, -1.5]],
        });
        let after = state_after(&of_population(Recipe::new(Kind::CmaEs), 6), saved, &[1.0, 6.0, 4.0, 2.0, 5.0, 3.0]);
        let numbers = |value: &Value| match value.as_array() {
            Some(items) => items.iter().map(|item| item.as_f64().unwrap()).collect(),
            None => vec![value.as_f64().unwrap()],
        };
        for (name, expected) in expected.as_object().unwrap() {
            let found = numbers(&after["cma-es"][name]);
            assert_eq!(found.len(), numbers(expected).len());
            assert!(found.iter().zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 1e-9), "{name}: {found:?}");
        }
    }
}

#[test]
fn the_papers_cross_entropy_refits_to_the_best_tenth() {
    let recipe = of_population(cross_entropy(CrossEntropySettings::default().covariance(Covariance::Diagonal)), 20);
    let mut asked = [[50.0, 50.0]; 20];
    asked[..2].copy_from_slice(&[[1.0, 0.0], [3.0, 6.0]]);
    let expected = json!({"mean": [2.0, 3.0], "covariance": [1.0 + 4.0, 0.0, 0.0, 9.0 + 4.0]});
    assert_eq!(state_after(&recipe, json!({ "asked": asked }), &[0.0; 20])["cross-entropy"], expected);
}

#[test]
fn candidates_are_drawn_with_the_covariance_that_was_fitted() {
    let mut form = json!(Optimizer::new(&of_population(Recipe::default(), 20_000), &[0.0; 3], 1).unwrap());
    let covariance = [4.0, 1.0, -1.5, 1.0, 1.0, 0.0, -1.5, 0.0, 2.0];
    form["state"]["cross-entropy"]["covariance"] = json!(covariance);
    let drawn = serde_json::from_value::<Optimizer>(form).unwrap().ask();
    for (index, expected) in covariance.into_iter().enumerate() {
        let found = drawn.iter().map(|x| x[index / 3] * x[index % 3]).sum::<f64>() / 20_000.0;
        assert!((found - expected).abs() < 0.12, "entry {index} is {found}");
    }
}

#[test]
fn survivors_are_asked_for_again() {
    let recipe = of_population(genetic(GeneticSettings::default().elite(0.2)), 10);
    let mut optimizer = Optimizer::new(&recipe, &[0.0], 1).unwrap();
    let first = optimizer.ask();
    optimizer.tell(&[0.0, 1.0, 2.0, 9.0, 4.0, 5.0, 6.0, 7.0, 8.0, 3.0]).unwrap();
    assert_eq!(optimizer.ask()[..2], [first[3].clone(), first[8].clone()]);
}

/// A generation of 4,000 that is bred from members whose genes are all their own index, and who score `score` of that.
fn children(settings: GeneticSettings, score: fn(f64) -> f64) -> Vec<Vec<f64>> {
    let recipe = of_population(genetic(settings.elite(0.0)), 4000);
    let mut form = json!(Optimizer::new(&recipe, &[0.0; 4], 1).unwrap());
    form["asked"] = (0..4000).map(|index| json!(vec![f64::from(index); 4])).collect();
    let mut optimizer: Optimizer = serde_json::from_value(form).unwrap();
    optimizer.tell(&(0..4000).map(|index| score(index.into())).collect::<Vec<_>>()).unwrap();
    optimizer.ask()
}

#[test]
fn roulette_picks_in_proportion_to_the_score_and_rank_to_the_rank() {
    let mean_parent = |selection, score| {
        let settings = GeneticSettings::default().selection(selection).crossover(Crossover::Uniform).mutation_rate(0.0);
        children(settings, score).iter().map(|child| child[0] / 4000.0).sum::<f64>() / 4000.0
    };
    // On 0 to 1, the mean of x under a density in proportion to x^n is (n + 1) / (n + 2).
    type Score = fn(f64) -> f64;
    let cases: [(_, Score, f64); 4] = [
        (Selection::Roulette, |index| index.powi(3), 4.0 / 5.0),
        (Selection::Roulette, |index| index - 1e6, 2.0 / 3.0),
        (Selection::Roulette, |_| 0.0, 1.0 / 2.0),
        (Selection::Rank, |index| index.powi(3), 2.0 / 3.0),
    ];
    for (selection, score, expected) in cases {
        assert!((mean_parent(selection, score) - expected).abs() < 0.015, "{selection}, {expected}");
    }
}

#[test]
fn point_crossovers_cut_in_every_gap_and_change_parents_there() {
    let patterns = |crossover| {
        let as_text = |child: &Vec<f64>| child.iter().map(|&gene| if gene == child[0] { 'a' } else { 'b' }).collect();
        let children = children(GeneticSettings::default().crossover(crossover).mutation_rate(0.0), |index| index);
        Vec::from_iter(children.iter().map(as_text).collect::<std::collections::BTreeSet<String>>())
    };
    assert_eq!(patterns(Crossover::OnePoint), ["aaab", "aabb", "abbb"]);
    assert_eq!(patterns(Crossover::TwoPoint), ["aaba", "abaa", "abba"]);
}

#[test]
fn a_reset_draws_a_gene_as_the_first_generation_did() {
    let settings =
        GeneticSettings::default().crossover(Crossover::Uniform).mutation(Mutation::Reset).mutation_rate(0.25);
    let reset: Vec<f64> =
        children(settings, |index| index).concat().into_iter().filter(|gene| gene.fract() != 0.0).collect();
    let deviation = (reset.iter().map(|gene| gene * gene).sum::<f64>() / reset.len() as f64).sqrt();
    // A quarter of 16,000 genes, about the start of 0 with the usual spread of 10.
    assert!(reset.len().abs_diff(4000) < 200 && (deviation - 10.0).abs() < 0.4, "{} {deviation}", reset.len());
}

#[test]
fn equal_scores_give_no_nan() {
    for (recipe, population) in variants().into_iter().flat_map(|recipe| [(recipe.clone(), 2), (recipe, 20)]) {
        for score in [0.0, 5.0, -1e308] {
            let found = optimize(&of_population(recipe.clone(), population), 3, 500, &|_| score);
            assert!(found.iter().all(|x| x.is_finite()), "{recipe:?}");
        }
    }
}

#[test]
fn an_optimizer_saved_at_any_point_goes_on_as_it_would_have() {
    let copied = |optimizer: &Optimizer| serde_json::from_str::<Optimizer>(&json!(optimizer).to_string()).unwrap();
    let score = |x: &[f64]| -(x[0] - 1.0).hypot(x[1]);
    for recipe in variants() {
        let mut whole = Optimizer::new(&recipe, &[2.0, 3.0], 7).unwrap();
        let mut saved = whole.clone();
        for _ in 0..3 {
            step(&mut whole, &score);
            let scores: Vec<f64> = saved.ask().iter().map(|candidate| score(candidate)).collect();
            saved = copied(&saved);
            saved.tell(&scores).unwrap();
            saved = copied(&saved);
        }
        assert_eq!((saved.ask(), saved.generation()), (whole.ask(), 3));
    }
}

#[test]
fn misuse_is_refused_by_its_kind_and_changes_nothing() {
    let recipe = of_population(Recipe::default(), 2);
    assert!(matches!(Optimizer::new(&of_population(recipe.clone(), 1), &[0.0], 1), Err(OptimizerError::Setting(_))));
    assert_eq!(Optimizer::new(&recipe, &[], 1), Err(OptimizerError::Start));
    assert_eq!(Optimizer::new(&recipe, &[f64::NAN], 1), Err(OptimizerError::Start));

    let mut optimizer = Optimizer::new(&recipe, &[0.0], 1).unwrap();
    assert_eq!(optimizer.tell(&[1.0, 2.0]), Err(OptimizerError::NotAsked));
    assert_eq!(optimizer.ask(), optimizer.ask());
    let before = optimizer.clone();
    assert_eq!(optimizer.tell(&[1.0]), Err(OptimizerError::Scores(2)));
    assert_eq!(optimizer.tell(&[1.0, f64::NAN]), Err(OptimizerError::Scores(2)));
    assert_eq!(optimizer, before);

    let mut form = json!(optimizer);
    form["asked"] = json!([[1e200], [1e200]]);
    assert_eq!(
        serde_json::from_value::<Optimizer>(form.clone()).unwrap().tell(&[0.0; 2]),
        Err(OptimizerError::Overflow)
    );
    form["start"] = json!([0.0, 0.0]);
    assert!(serde_json::from_value::<Optimizer>(form).unwrap_err().to_string().contains("damaged"));
}
