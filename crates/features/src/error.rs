/// Input that does not describe features or weights. Each message names the cause and the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No feature has this name.
    #[error("unknown feature {name}; {hint}see: linesmith features")]
    #[non_exhaustive]
    Unknown {
        /// The name, quoted.
        name: String,
        /// A likely correction, or nothing.
        hint: String,
    },
    /// The name is in use for several features.
    #[error("feature {name} is ambiguous; it could mean {meanings}")]
    #[non_exhaustive]
    Ambiguous {
        /// The name, quoted.
        name: String,
        /// The features that it could mean.
        meanings: String,
    },
    /// The features or their weights cannot be used together.
    #[error("{0}")]
    Invalid(String),
}
