//! A function for each feature that a player uses, and the bodies of `measure` and of a net's `read_inputs`, which call them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use linesmith_features::net::Input;
use linesmith_features::syntax::{Definition, Kind, Op, Scene};
use linesmith_features::{Feature, Term};
use linesmith_sim::Size;

use crate::Language;
use crate::formula::{Context, Known, Uses, scene_name, translate};
use crate::heading::heading;
use crate::language::Type;
use crate::statements::Statements;

pub(crate) struct Features {
    pub(crate) functions: Vec<String>,
    /// The declarations of the board's fields that hold features.
    pub(crate) fields: Vec<String>,
    pub(crate) measure: Vec<String>,
    pub(crate) inputs: Vec<String>,
    /// The optional parts of the template that they need.
    pub(crate) needs: BTreeSet<&'static str>,
}

struct Writer {
    context: Context,
    uses: HashMap<Arc<Definition>, Uses>,
    /// The declarations of the fields that any body has filled.
    fields: Vec<String>,
    /// The body that is being written.
    measure: Statements,
    /// The features that it has put in a field so far, each on a scene's board.
    stored: Vec<(Arc<Definition>, Scene)>,
    /// Whether it has a use for its variable `board`.
    reads_board: bool,
}

impl Features {
    pub(crate) fn new(terms: &[Term], inputs: &[Input], size: Size, language: Language) -> Self {
        let mut writer = Writer::new(size, language);
        let functions = writer
            .functions(terms.iter().flat_map(|term| term.factors()).chain(inputs.iter().map(|input| &input.feature)));
        writer.write_measure(terms);
        let measure = writer.finish_body();
        writer.write_inputs(inputs);
        let inputs = writer.finish_body();
        Self { functions, fields: writer.fields, measure, inputs, needs: writer.context.needs }
    }

    /// For one term that reads only the board, on any height. Its `measure` returns `WEIGHT` times its value on a variable `board`.
    pub(crate) fn of_a_board(term: &Term, size: Size, language: Language) -> Self {
        let mut writer = Writer::new(Size::new(size.width(), Size::MAX_HEIGHT).unwrap_or(size), language);
        writer.context.has_any_height = true;
        let functions = writer.functions(term.factors());
        term.factors().for_each(|feature| writer.store_what_it_names(feature.parsed(), Scene::After));
        let factors: Vec<String> = term.factors().map(|feature| writer.read(feature.parsed(), false)).collect();
        writer.measure.push(&format!("return WEIGHT * {}", factors.join(" * ")));
        writer.reads_board = false;
        let measure = writer.finish_body();
        Self { functions, fields: writer.fields, measure, inputs: Vec::new(), needs: writer.context.needs }
    }
}

fn blank_lines(language: Language, so_far: &[String]) -> usize {
    match language {
        _ if so_far.is_empty() => 0,
        Language::Python => 2,
        _ => 1,
    }
}

impl Writer {
    fn new(size: Size, language: Language) -> Self {
        let context = Context { language, size, has_any_height: false, known: HashMap::new(), needs: BTreeSet::new() };
        Self {
            context,
            uses: HashMap::new(),
            fields: vec![],
            measure: Statements::new(language),
            stored: vec![],
            reads_board: false,
        }
    }

    /// Those of these features, and of all that they name.
    fn functions<'a>(&mut self, features: impl Iterator<Item = &'a Feature>) -> Vec<String> {
        let weighted: Vec<_> = features.map(Feature::parsed).collect();
        let mut functions = Vec::new();
        for definition in Definition::with_all_named(weighted.iter().copied()) {
            // Other formulas read a feature of the move directly.
            let is_of_the_move = !definition.is_users && matches!(definition.tree.op, Op::Value(_));
            if !is_of_the_move || weighted.contains(&definition) {
                functions.extend(std::iter::repeat_n(String::new(), blank_lines(self.context.language, &functions)));
                functions.extend(self.function(definition));
            }
        }
        functions
    }

    fn function(&mut self, definition: &Arc<Definition>) -> Vec<String> {
        let language = self.context.language;
        let translation = translate(&definition.tree, &mut self.context);
        let known = Known { field: self.unused_name(definition), of: translation.of, range: translation.range };
        let mut lines = heading(language, &function_name(&known, language), definition, &translation.uses, known.of);
        lines.extend(translation.lines.iter().map(|line| format!("{}{line}", language.indent())));
        lines.extend((language != Language::Python).then(|| "}".to_owned()));
        self.context.known.insert(definition.clone(), known);
        self.uses.insert(definition.clone(), translation.uses);
        lines
    }

    /// The prefix keeps a user's name apart from keywords, from the template's names and from built-in features.
    fn unused_name(&self, definition: &Definition) -> String {
        let language = self.context.language;
        let wanted = format!("{}{}", if definition.is_users { "user_" } else { "" }, definition.name);
        let is_taken =
            |name: &str| self.context.known.values().any(|known| language.name(&known.field) == language.name(name));
        let mut name = wanted.clone();
        for number in 2.. {
            if !is_taken(&name) {
                break;
            }
            name = format!("{wanted}_{number}");
        }
        name
    }

    fn write_measure(&mut self, terms: &[Term]) {
        let factors: Vec<Vec<_>> = terms.iter().map(|term| term.factors().map(Feature::parsed).collect()).collect();
        for factors in &factors {
            for definition in factors {
                match factors.len() {
                    1 => self.store_what_it_names(definition, Scene::After),
                    _ => self.store(definition, Scene::After),
                }
            }
        }
        let language = self.context.language;
        let mut values = Vec::new();
        for factors in &factors {
            let read: Vec<String> = factors.iter().map(|definition| self.read(definition, factors.len() > 1)).collect();
            values.push(read.join(" * "));
        }
        if language == Language::Python {
            self.measure.lines.push("return [".into());
            self.measure.lines.extend(values.iter().map(|value| format!("    {value},")));
            self.measure.lines.push("]".into());
            return;
        }
        values.iter().enumerate().for_each(|(index, value)| self.set_value(index, value));
    }

    /// A value for each of a net's tables.
    fn write_inputs(&mut self, inputs: &[Input]) {
        let mut first = 0;
        for input in inputs {
            let definition = input.feature.parsed();
            self.store_what_it_names(definition, Scene::After);
            if definition.tree.kind == Kind::Column {
                let call = self.call(definition, Scene::After, &["values", &first.to_string()]);
                self.measure.push(&call);
            } else {
                let value = self.read(definition, false);
                self.set_value(first, &value);
            }
            first += input.tables.len();
        }
    }

    fn set_value(&mut self, index: usize, value: &str) {
        let cast = self.context.language.float_cast().filter(|&cast| !value.starts_with(cast)).unwrap_or_default();
        self.measure.push(&format!("values[{index}] = {cast}{value}"));
    }

    /// A feature's value after the move. A factor of a product is rounded to 32 bits first.
    fn read(&mut self, definition: &Arc<Definition>, is_a_factor: bool) -> String {
        let value = match self.stored.contains(&(definition.clone(), Scene::After)) {
            true => self.field(definition, Scene::After),
            false => self.call(definition, Scene::After, &[]),
        };
        let known = &self.context.known[definition];
        let language = self.context.language;
        match language.float_cast() {
            _ if !is_a_factor => value,
            Some(cast) => format!("{cast}{value}"),
            None if known.of == Type::Whole && known.range.fits_a_float() => value,
            None if language == Language::Python => format!("f32({value})"),
            None => format!("Math.fround({value})"),
        }
    }

    fn store(&mut self, definition: &Arc<Definition>, scene: Scene) {
        if !self.stored.contains(&(definition.clone(), scene)) {
            self.store_what_it_names(definition, scene);
            let statement = format!("{} = {}", self.field(definition, scene), self.call(definition, scene, &[]));
            self.measure.push(&statement);
            self.stored.push((definition.clone(), scene));
        }
    }

    fn store_what_it_names(&mut self, definition: &Arc<Definition>, scene: Scene) {
        for (named, own_scene) in self.uses[definition].features.clone() {
            self.store(&named, own_scene.unwrap_or(scene));
        }
    }

    fn field(&mut self, definition: &Arc<Definition>, scene: Scene) -> String {
        let language = self.context.language;
        let field = &self.context.known[definition].field;
        self.reads_board |= scene == Scene::After;
        match scene {
            Scene::After => language.field("board", field),
            _ => format!("{}.{}", language.field("trial", scene_name(scene)), language.name(field)),
        }
    }

    fn call(&mut self, definition: &Arc<Definition>, scene: Scene, more: &[&str]) -> String {
        let language = self.context.language;
        let uses = &self.uses[definition];
        self.reads_board |= uses.board && scene == Scene::After;
        let board = if scene == Scene::After { "board".to_owned() } else { board_of(scene, language) };
        let mut arguments = Vec::from_iter(uses.board.then_some(&*board));
        arguments.extend(uses.trial.then_some("trial"));
        arguments.extend(more);
        format!("{}({})", function_name(&self.context.known[definition], language), arguments.join(", "))
    }

    /// The lines of the body so far. The next starts afresh.
    fn finish_body(&mut self) -> Vec<String> {
        self.declare_fields();
        let language = self.context.language;
        let declared = match language {
            Language::Python => "",
            Language::JavaScript => "const ",
            Language::C => "Board *",
            Language::Java => "Board ",
        };
        let board = format!("{declared}board = {}{}", board_of(Scene::After, language), language.stop());
        std::mem::take(&mut self.reads_board).then_some(board).into_iter().chain(self.measure.lines.drain(..)).collect()
    }

    fn declare_fields(&mut self) {
        let language = self.context.language;
        for (definition, _) in self.stored.drain(..) {
            let known = &self.context.known[&definition];
            let name = language.name(&known.field);
            let field = match language {
                Language::Python => format!("{name}: {}", language.type_name(known.of)),
                Language::JavaScript => format!("this.{name} = 0;"),
                Language::C | Language::Java => format!("{} {name};", language.type_name(known.of)),
            };
            if !self.fields.contains(&field) {
                self.fields.push(field);
            }
        }
    }
}

fn function_name(known: &Known, language: Language) -> String {
    language.name(&format!("feature_{}", known.field))
}

/// A scene's board as an argument.
fn board_of(scene: Scene, language: Language) -> String {
    format!("{}{}", if language == Language::C { "&" } else { "" }, language.field("trial", scene_name(scene)))
}
