//! The types that settings have.

use std::fmt;

use serde::{Serialize, Serializer};

/// Every whole number up to this is exact as an `f64`.
pub const LARGEST_EXACT: f64 = 9e15;

/// A setting's value as plain data, for writing it in any format.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Value {
    Bool(bool),
    Whole(u64),
    Signed(i64),
    Number(f64),
    Text(String),
    List(Vec<Value>),
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => value.serialize(serializer),
            Self::Whole(value) => value.serialize(serializer),
            Self::Signed(value) => value.serialize(serializer),
            Self::Number(value) => value.serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
        }
    }
}

impl fmt::Display for Value {
    /// The text that [`SettingType::from_text`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Whole(value) => value.fmt(f),
            Self::Signed(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::List(items) => items.iter().map(Self::to_string).collect::<Vec<_>>().join(",").fmt(f),
        }
    }
}

/// A type that a setting can have.
pub trait SettingType: Sized {
    /// Reads a value as it is typed in a flag or a file. The error says what to write instead.
    fn from_text(text: &str) -> Result<Self, String>;

    /// The value as plain data.
    fn to_value(&self) -> Value;

    /// The setting's value when it is given this one after an earlier one.
    #[must_use]
    fn after(self, _earlier: Option<Self>) -> Self {
        self
    }
}

/// The values of a setting that may be given several times.
#[derive(Debug, Clone, PartialEq)]
pub struct Repeated<T>(pub Vec<T>);

impl<T> Repeated<T> {
    /// The values of a setting, of which one that is left out has none.
    pub fn all(given: &Option<Self>) -> &[T] {
        given.as_ref().map_or(&[], |values| &values.0)
    }
}

impl<T: SettingType> SettingType for Repeated<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(Self(vec![T::from_text(text)?]))
    }

    fn to_value(&self) -> Value {
        Value::List(self.0.iter().map(T::to_value).collect())
    }

    fn after(self, earlier: Option<Self>) -> Self {
        Self(earlier.into_iter().chain([self]).flat_map(|values| values.0).collect())
    }
}

/// `NAME=VALUE`.
pub type Pair = (String, String);

impl SettingType for Pair {
    fn from_text(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        Ok((name.trim().to_owned(), value.trim().to_owned()))
    }

    fn to_value(&self) -> Value {
        Value::Text(format!("{}={}", self.0, self.1))
    }
}

/// Pairs with commas between.
impl SettingType for Vec<Pair> {
    fn from_text(text: &str) -> Result<Self, String> {
        text.split(',').map(Pair::from_text).collect()
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(Pair::to_value).collect())
    }
}

impl SettingType for bool {
    fn from_text(text: &str) -> Result<Self, String> {
        text.trim().to_lowercase().parse().map_err(|_| "give true or false".into())
    }

    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl SettingType for f64 {
    fn from_text(text: &str) -> Result<Self, String> {
        text.trim().replace('_', "").parse().map_err(|_| "give a number".into())
    }

    fn to_value(&self) -> Value {
        Value::Number(*self)
    }
}

const TOO_LARGE: &str = "give a smaller number";

/// `4e8` and `1_000` are whole numbers too.
fn whole_number(text: &str) -> Result<u64, &'static str> {
    let digits = text.trim().replace('_', "");
    digits.parse().or_else(|_| match digits.parse::<f64>() {
        Ok(number) if number >= LARGEST_EXACT => Err(TOO_LARGE),
        Ok(number) if number >= 0.0 && number.fract() == 0.0 => Ok(number as u64),
        _ => Err("give a whole number, with no sign or fraction"),
    })
}

macro_rules! whole_numbers {
    ($($kind:ty),+) => {$(
        impl SettingType for $kind {
            fn from_text(text: &str) -> Result<Self, String> {
                Ok(whole_number(text)?.try_into().or(Err(TOO_LARGE))?)
            }

            fn to_value(&self) -> Value {
                Value::Whole(*self as u64)
            }
        }
    )+};
}

whole_numbers!(u32, u64, usize);

impl SettingType for i32 {
    fn from_text(text: &str) -> Result<Self, String> {
        let whole = f64::from_text(text).ok().filter(|number| number.fract() == 0.0);
        whole.map(|number| number as Self).ok_or_else(|| "give a whole number".into())
    }

    fn to_value(&self) -> Value {
        Value::Signed((*self).into())
    }
}

impl SettingType for String {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }
}

/// Names with commas between.
impl SettingType for Vec<String> {
    fn from_text(text: &str) -> Result<Self, String> {
        Ok(text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect())
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(String::to_value).collect())
    }
}

/// Two numbers with a comma between.
impl SettingType for [f64; 2] {
    fn from_text(text: &str) -> Result<Self, String> {
        let number = |text| f64::from_text(text).ok();
        let pair = text.split_once(',').and_then(|(first, second)| Some([number(first)?, number(second)?]));
        pair.ok_or_else(|| "give two numbers with a comma between".into())
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(f64::to_value).collect())
    }
}
