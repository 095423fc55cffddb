use linesmith_features::{Feature, Formulas, Weights};
use linesmith_play::{Bot, Player};
use linesmith_sim::{Board, Piece, Purpose, Rules, Size, StreamKey};

use super::grammar::RULES;
use super::{Breeder, Tree, read};

fn features() -> Vec<Feature> {
    Feature::all(Size::STANDARD).filter(|feature| !feature.is_of_one_column()).collect()
}

/// Random formulas, each followed by a line of its mutations.
fn bred(count: usize) -> Vec<Tree> {
    let (breeder, mut stream) = (Breeder::new(features()), StreamKey::new(1, Purpose::Test).stream());
    let mut trees = vec![breeder.random(&mut stream)];
    while trees.len() < count {
        let tree = match trees.len() % 4 {
            0 => breeder.random(&mut stream),
            _ => breeder.mutation(&trees[trees.len() - 1], &trees[stream.below(trees.len())], &mut stream),
        };
        trees.extend(Some(tree).filter(|tree| tree.to_string().len() < 150));
    }
    trees
}

fn with_every_bracket(tree: &Tree) -> String {
    let Some(rule) = tree.rule() else { return tree.to_string() };
    let put_in = |text: String, (index, operand): (usize, &Tree)| match operand {
        Tree::Constant(number) => text.replace(&format!("{{{index}}}"), &number.to_string()),
        _ => text.replace(&format!("{{{index}}}"), &format!("({})", with_every_bracket(operand))),
    };
    tree.operands().iter().enumerate().fold(rule.formula.to_owned(), put_in)
}

#[test]
fn breeding_reaches_every_rule_and_each_rules_words_have_all_its_operands() {
    let trees = bred(4000);
    let parts: Vec<&Tree> = trees.iter().flat_map(Tree::subtrees).collect();
    for (index, rule) in RULES.iter().enumerate() {
        assert!(parts.iter().any(|part| matches!(part, Tree::Node(own, _) if *own == index)), "{}", rule.formula);
        for operand in 0..rule.operands.len() {
            let [plain, bracketed] = [format!("{{{operand}}}"), format!("[{operand}]")];
            assert!(rule.formula.contains(&plain), "{}", rule.formula);
            assert!(rule.words.contains(&plain) || rule.words.contains(&bracketed), "{}", rule.words);
        }
    }
}

#[test]
fn a_formula_counts_the_same_without_the_brackets_that_its_text_leaves_out() {
    let rows = ".X........\nXX...X...X\nX.X..XX..X\nXXX.XX.X.X\n.XXXXXXX.X\nXXXX.XXXXX";
    let board = Board::parse(rows, Size::STANDARD).unwrap();
    for trees in bred(1000).chunks(20) {
        let values = |text: fn(&Tree) -> String| {
            let definitions: Vec<_> = (0..).zip(trees).map(|(index, tree)| (format!("f{index}"), text(tree))).collect();
            let formulas = Formulas::new(&definitions).unwrap();
            let weights = Weights::new(definitions.iter().map(|(name, _)| (formulas.term(name).unwrap(), 1.0)));
            let explained =
                Bot::new(&Player::new(weights.unwrap(), Rules::default()).unwrap()).explain(&board, Piece::J);
            explained.placements.into_iter().map(|placement| placement.values).collect::<Vec<_>>()
        };
        for (short, long) in values(Tree::to_string).into_iter().zip(values(with_every_bracket)) {
            for ((short, long), tree) in short.into_iter().zip(long).zip(trees) {
                assert!((short - long).abs() <= 1e-5 * long.abs(), "{tree}: {short} and {long}");
            }
        }
    }
}

#[test]
fn a_formula_is_read_back_from_its_text_and_its_name_is_a_name() {
    let features = features();
    for tree in bred(400) {
        let text = tree.to_string();
        assert_eq!(read(&text, &features).map(|tree| tree.to_string()), Some(text.clone()));
        let name = format!("other_{}", tree.name());
        assert!(Formulas::new(&[(name.clone(), text)]).is_ok(), "{name}");
    }
    for foreign in ["holes + bumpiness", "sum(h", "mean(h)", "", "sum(é)"] {
        assert_eq!(read(foreign, &features), None, "{foreign}");
    }
}

#[test]
fn a_formula_has_a_name_and_a_sentence() {
    for (text, name, sentence) in [
        ("sum(hole and y >= 3)", "holes_in_high_rows", "the number of holes in (rows above the first 3)"),
        ("max(max_height - 12, 0)", "excess_max_height", "max_height minus 12, but at least 0"),
        ("max(abs(h - left(h)))", "greatest_step", "the greatest step from the left neighbour of any column"),
    ] {
        let tree = read(text, &features()).unwrap();
        assert_eq!((&*tree.name(), &*tree.sentence()), (name, sentence));
    }
}

#[test]
fn a_number_that_no_board_changes_is_seen() {
    let has_one = |text| read(text, &features()).unwrap().has_a_constant_part();
    assert!(has_one("min(holes, sum(x))") && has_one("sum(y >= 3)") && has_one("max(min(x, W - 1 - x) ** 2)"));
    assert!(!has_one("min(holes, 3)") && !has_one("sum(h * x)") && !has_one("sum(hole and y >= 3)"));
}
