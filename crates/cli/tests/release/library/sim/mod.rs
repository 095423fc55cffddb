//! `linesmith_sim`.

mod boards;
mod keys;
mod rules;

use linesmith_sim::Error;

implements!(Error: std::error::Error + Clone + Eq + Send + Sync + 'static);

#[test]
fn errors_can_be_built_and_taken_apart() {
    let Error::Contradiction { first, second, fix, .. } = Error::contradiction("one", 2, "drop one") else {
        panic!("not a contradiction");
    };
    let parts: [String; 3] = [first, second, fix];
    assert_eq!(parts, ["one", "2", "drop one"]);

    let Err(Error::Syntax { line, problem, .. }) = linesmith_sim::Piece::parse_sequence("IO\nT?") else {
        panic!("not a syntax error");
    };
    let _: String = problem;
    assert_eq!(line, 2usize);

    let _: [fn(String) -> Error; 2] = [Error::Rule, Error::File];
}
