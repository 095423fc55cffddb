//! Types whose values are written as text.

/// Implements `Serialize`, `Deserialize`, `Phrase` and `SettingType` through `Display` and `FromStr`.
#[macro_export]
macro_rules! written_as_text {
    ($name:ty) => {
        impl $crate::serde::Serialize for $name {
            fn serialize<S: $crate::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as $crate::serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err($crate::serde::de::Error::custom)
            }
        }

        impl $crate::Phrase for $name {
            fn said_in(&self, _: $crate::Voice) -> String {
                self.to_string()
            }
        }

        impl $crate::SettingType for $name {
            fn from_text(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| error.to_string())
            }

            fn to_value(&self) -> $crate::Value {
                $crate::Value::Text(self.to_string())
            }
        }
    };
}

/// Defines an enum whose variants users pick by name, in any case and with any separators.
#[macro_export]
macro_rules! choice {
    ($(#[$doc:meta])* $vis:vis enum $name:ident as $what:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $text:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            /// Every variant.
            #[allow(dead_code)]
            $vis const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $text,)+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownChoice;

            fn from_str(name: &str) -> Result<Self, $crate::UnknownChoice> {
                $(if [$text $(, $alias)*].iter().any(|known| $crate::words::picks(known, name)) {
                    return Ok(Self::$variant);
                })+
                Err($crate::UnknownChoice::new($what, name, &[$($text),+]))
            }
        }

        $crate::written_as_text!($name);
    };
}
