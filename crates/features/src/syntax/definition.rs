//! What a feature's formula names, and when two are the same.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::tree::{Definition, Expr, Op};

impl Definition {
    pub(crate) fn new(name: String, text: String, tree: Arc<Expr>, is_users: bool) -> Arc<Self> {
        let mut definition = Self { name, text, tree, is_users, digest: 0 };
        let mut hasher = DefaultHasher::new();
        (&definition.name, &definition.text, is_users, definition.named()).hash(&mut hasher);
        definition.digest = hasher.finish();
        Arc::new(definition)
    }

    /// The features that its formula names, each once.
    pub fn named(&self) -> Vec<&Arc<Self>> {
        let mut named = Vec::new();
        self.tree.walk(&mut |part| match &part.op {
            Op::Feature(other) if !named.contains(&other) => named.push(other),
            _ => {}
        });
        named
    }

    /// `definitions` and all that they name, directly or not, each once and after those that it names.
    pub fn with_all_named<'a>(definitions: impl IntoIterator<Item = &'a Arc<Self>>) -> Vec<&'a Arc<Self>> {
        fn add<'a>(definition: &'a Arc<Definition>, all: &mut Vec<&'a Arc<Definition>>) {
            if !all.contains(&definition) {
                definition.named().into_iter().for_each(|named| add(named, all));
                all.push(definition);
            }
        }
        let mut all = Vec::new();
        definitions.into_iter().for_each(|definition| add(definition, &mut all));
        all
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, self.text)
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest && self.cmp(other).is_eq()
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl PartialOrd for Definition {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Definition {
    /// By name. A player's names all differ, so the order of its terms never depends on a hash.
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.name, &self.text, self.digest).cmp(&(&other.name, &other.text, other.digest))
    }
}
