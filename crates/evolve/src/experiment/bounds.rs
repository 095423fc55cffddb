//! Ranges for weights, as they are written.

use linesmith_settings::words::quote;
use linesmith_settings::{SettingType, Value};

/// Names, each with the least and the greatest value of its weight. Written `a=-5..-1,b=0..`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bounds(pub Vec<(String, [f64; 2])>);

fn read(entry: &str) -> Option<(String, [f64; 2])> {
    let (name, range) = entry.rsplit_once('=')?;
    let (low, high) = range.split_once("..")?;
    let end = |text: &str, open: f64| if text.trim().is_empty() { Some(open) } else { f64::from_text(text).ok() };
    let [low, high] = [end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?];
    (low <= high && low < f64::INFINITY && high > f64::NEG_INFINITY).then(|| (name.trim().to_owned(), [low, high]))
}

impl SettingType for Bounds {
    fn from_text(text: &str) -> Result<Self, String> {
        let refusal = |entry: &str| {
            format!(
                "{} is no range; write NAME=LOW..HIGH, the lesser first, as in holes=-5..-1 or holes=..0",
                quote(entry)
            )
        };
        let entries = text.split(',').filter(|entry| !entry.trim().is_empty());
        Ok(Self(entries.map(|entry| read(entry).ok_or_else(|| refusal(entry))).collect::<Result<_, _>>()?))
    }

    fn to_value(&self) -> Value {
        let end = |number: f64| if number.is_finite() { number.to_string() } else { String::new() };
        let text = |(name, [low, high]): &(String, [f64; 2])| format!("{name}={}..{}", end(*low), end(*high));
        Value::List(self.0.iter().map(text).map(Value::Text).collect())
    }

    fn after(self, earlier: Option<Self>) -> Self {
        Self(earlier.into_iter().chain([self]).flat_map(|bounds| bounds.0).collect())
    }
}
