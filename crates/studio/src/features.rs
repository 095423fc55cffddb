//! A board that the user has drawn: its features, and a player's choice on it.

use linesmith_features::{Error, Feature, Term, Weights};
use linesmith_lab::requests::{Explain, Inspect, Load};
use linesmith_lab::{Failure, Lab, PlayerSource};
use linesmith_play::Player;
use linesmith_settings::{Diagnose, Pair};
use linesmith_sim::{Board, Size};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::listener::{data, note};

#[derive(Deserialize)]
pub struct Drawn {
    pub player: String,
    /// The column and the row of each filled cell. Those off the player's board are left out.
    cells: Vec<(usize, u32)>,
    piece: String,
    /// A name and a formula.
    formula: Option<Pair>,
    /// The feature whose cells are wanted.
    chosen: String,
}

/// The type `Inspected` of `page/types.js`.
pub fn inspect(drawn: &Drawn, source: PlayerSource, lab: &Lab) -> Result<Value, Failure> {
    let player = Load { player: Some(source.clone()), ..Load::default() }.run(lab)?;
    let size = player.rules().size();
    let rows = rows_of(&drawn.cells, size);
    let board = Board::parse(&rows, size)
        .map_err(|_| Failure::input("a row is full, so it would have been cleared; empty one of its cells"))?;
    let typed = drawn.formula.as_ref().map(|formula| own_term(formula, &player));
    let problem = typed.as_ref().and_then(|typed| typed.as_ref().err()).map(|error| note(&error.diagnostic()));
    let typed = typed.and_then(Result::ok);
    let notes: Value = typed.iter().flat_map(|own| own.formulas().notes()).map(|own| note(&own)).collect();

    // The typed formula comes first, and takes the place of any feature of its name.
    let mut terms: Vec<Term> = typed.iter().flat_map(Weights::terms).cloned().collect();
    let of_boards = Feature::all(size).filter(|one| !one.is_of_one_column() && !one.parsed().reads_a_versus_value());
    for term in player.weights().terms().cloned().chain(of_boards.map(Term::from)) {
        if terms.iter().all(|other| other.to_string() != term.to_string()) {
            terms.push(term);
        }
    }
    let inspect = Inspect { board, rules: player.rules() };
    let describe = |(term, value): (&Term, Option<f32>)| {
        let formula = term.factors().map(Feature::formula).collect::<Vec<_>>().join("  ×  ");
        let weight = player.weights().get(term);
        json!({ "name": term.to_string(), "definition": term.definition(), "formula": formula, "value": value, "weight": weight })
    };
    let chosen = terms.iter().find(|term| term.to_string() == drawn.chosen);
    let explain =
        Explain { player: source, position: None, rows, piece: drawn.piece.parse()?, options: Default::default() };
    Ok(json!({
        "width": size.width(),
        "height": size.height(),
        "hasNet": player.has_net(),
        "looksAhead": player.previews_wanted() > 0,
        "weights": player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect::<Vec<_>>(),
        "features": terms.iter().zip(inspect.values(&terms, lab)).map(describe).collect::<Value>(),
        "counted": chosen.map(|term| inspect.counted(term, lab)).unwrap_or_default(),
        "problem": problem,
        "notes": notes,
        "explained": data(&explain.run(lab)?.data),
    }))
}

/// Weights that have only the formula, which may name the player's own.
fn own_term(formula: &Pair, player: &Player) -> Result<Weights, Error> {
    let term = player.weights().formulas().under(std::slice::from_ref(formula))?.term(&formula.0)?;
    let weights = Weights::new([(term, 1.0)])?;
    weights.check_board(player.rules().size())?;
    Ok(weights)
}

/// The board as a file of a position has it.
fn rows_of(cells: &[(usize, u32)], size: Size) -> String {
    let row = |y| (0..size.width()).map(|x| if cells.contains(&(x, y)) { 'X' } else { '.' }).collect::<String>();
    (0..size.height()).rev().map(row).collect::<Vec<_>>().join("\n")
}
