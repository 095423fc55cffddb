//! Every documented item of the library crates, at its released path and with its released signature.

#![allow(clippy::type_complexity, reason = "signatures are spelled out in full")]

/// Compiles only if each type meets the bounds.
macro_rules! implements {
    ($($name:ty),+ : $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$name>();)+
        };
    };
}

/// Deserializes the JSON text, checks that serializing gives all of it back, and returns the value.
macro_rules! round_trip {
    ($name:ty, $text:expr) => {{
        let value: $name = serde_json::from_value(crate::support::parse_json($text)).unwrap();
        crate::support::assert_holds(&serde_json::to_value(&value).unwrap(), $text);
        value
    }};
}

/// Each variant is shown, parsed and serialized as its name, and any other name is a rule error.
macro_rules! assert_names {
    ($name:ident: $($variant:ident = $text:literal),+) => {{
        implements!($name: std::fmt::Debug + Copy + Eq + Send + Sync + std::str::FromStr<Err = linesmith_sim::Error>);
        for (variant, text) in [$(($name::$variant, $text)),+] {
            assert_eq!(variant.to_string(), text);
            assert!(text.to_uppercase().parse::<$name>() == Ok(variant), "{text}");
            assert!(round_trip!($name, &format!("{text:?}")) == variant, "{text}");
        }
        assert!(matches!("no such name".parse::<$name>(), Err(linesmith_sim::Error::Rule(_))));
    }};
}

/// Compiles only if each is a public field of exactly this type.
macro_rules! fields {
    ($name:ty { $($field:ident: $kind:ty),+ $(,)? }) => {
        $(const _: fn(&mut $name) -> *mut $kind = |value| &raw mut value.$field;)+
    };
}

mod contest;
mod evolve;
mod features;
mod play;
mod sim;
