//! What stands above the body of a feature's function.

use linesmith_features::Feature;
use linesmith_features::syntax::{Definition, Kind};

use crate::Language;
use crate::formula::Uses;
use crate::language::Type;
use crate::text::wrapped;

/// A function's comment and its first line.
pub(crate) fn heading(
    language: Language,
    name: &str,
    definition: &Definition,
    uses: &Uses,
    result: Type,
) -> Vec<String> {
    let built_in = Feature::named(&definition.name).filter(|_| !definition.is_users);
    let mut paragraphs: Vec<String> = built_in.iter().map(|feature| capitalized(&feature.definition())).collect();
    paragraphs.push(format!("{} = {}", definition.name, definition.text));
    let comment = |prefix: &str| paragraphs.iter().flat_map(|text| wrapped(text, prefix, "    ")).collect::<Vec<_>>();

    let parameters = [(uses.board, "board", "Board"), (uses.trial, "trial", "Trial")];
    let fills_values = definition.tree.kind == Kind::Column;
    let listed = |write: &dyn Fn(&str, &str) -> String, for_values: &str| -> String {
        let used = parameters.iter().filter(|(is_used, ..)| *is_used).map(|(_, name, of)| write(name, of));
        used.chain(fills_values.then(|| for_values.to_owned())).collect::<Vec<_>>().join(", ")
    };
    let result = match language {
        _ if !fills_values => language.type_name(result),
        Language::Python => "None",
        _ => "void",
    };
    match language {
        Language::Python => {
            let parameters = listed(&|name, of| format!("{name}: {of}"), "values: list[float], first: int");
            [comment("# "), vec![format!("def {name}({parameters}) -> {result}:")]].concat()
        }
        Language::JavaScript => {
            let typed = listed(&|name, of| format!("{name}: {of}"), "values: Float32Array, first: number");
            let parameters = listed(&|name, _| name.to_owned(), "values, first");
            let end = [
                format!(" * @type {{({typed}) => {result}}}"),
                " */".into(),
                format!("function {name}({parameters}) {{"),
            ];
            [vec!["/**".into()], comment(" * "), end.into()].concat()
        }
        Language::C => {
            let parameters = listed(&|name, of| format!("const {of} *{name}"), "float *values, int first");
            let parameters = if parameters.is_empty() { "void" } else { &parameters };
            [comment("// "), vec![format!("static {result} {name}({parameters}) {{")]].concat()
        }
        Language::Java => {
            let parameters = listed(&|name, of| format!("{of} {name}"), "float[] values, int first");
            [comment("// "), vec![format!("private static {result} {name}({parameters}) {{")]].concat()
        }
    }
}

fn capitalized(definition: &str) -> String {
    // A variable, as in "d(d+1)/2", keeps its case.
    let starts_with_a_word =
        definition.split(' ').next().is_some_and(|word| word.bytes().all(|b| b.is_ascii_lowercase()));
    match definition.split_at_checked(1).filter(|_| starts_with_a_word) {
        Some((first, rest)) => format!("{}{rest}.", first.to_uppercase()),
        None => format!("{definition}."),
    }
}
