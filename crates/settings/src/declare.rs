//! The macro that declares a group of settings.

/// Declares a group of settings, a row for each:
///
/// ```text
/// /// The help text.
/// key: Type = default, in range, flag Flag::taking("N"), needs Taps & WholeGames;
/// ```
///
/// The default, the range, the flag and the [needs](crate::Need) may each be left out. The struct has an `Option` field
/// and a setter for each row, and implements `Settings`.
///
/// After the struct's name, `in "table"` names its table in files. `, filled as Name` adds a struct
/// with the defaults filled in, which the method `filled` makes and `settings` turns back.
#[macro_export]
macro_rules! settings {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(in $table:literal)? $(, filled as $filled_vis:vis $filled:ident)? { $($rows:tt)+ }
    ) => {
        $crate::settings!(@layer [$(#[$meta])*] $vis $name [$($table)?] [$(concat!($table, "."))?] { $($rows)+ });
        $crate::settings!(@filled [$($filled_vis $filled)?] $name { $($rows)+ });
    };

    (@layer [$($meta:tt)*] $vis:vis $name:ident [$($table:literal)?] $prefix:tt {$(
        $(#[doc = $help:literal])+
        $key:ident: $kind:ty $(= $default:expr)? $(, in $range:expr)? $(, flag $flag:expr)?
            $(, needs $($need:ident)&+)?;
    )+}) => {
        $($meta)*
        #[derive(Debug, Clone, Default, PartialEq)]
        #[non_exhaustive]
        $vis struct $name {
            $($(#[doc = $help])+ $vis $key: Option<$kind>,)+
        }

        // A private group need not use every setter.
        #[allow(dead_code)]
        impl $name {$(
            #[doc = concat!("The same settings, with `", stringify!($key), "` given.")]
            #[must_use]
            $vis fn $key(mut self, value: $kind) -> Self {
                self.$key = Some(value);
                self
            }
        )+}

        impl $crate::Settings for $name {
            const TABLE: Option<&'static str> = $crate::settings!(@option $($table)?);
            const ALL: &'static [$crate::Setting] = &[$($crate::Setting {
                key: stringify!($key),
                help: concat!($($help),+).trim_ascii(),
                flag: $crate::settings!(@option $($flag)?),
                needs: &[$($($crate::Need::$need),+)?],
            }),+];

            fn set(&mut self, key: &str, text: &str) -> Result<(), $crate::SettingError> {
                match key {
                    $(stringify!($key) => {
                        let value: $kind = $crate::parse_setting($crate::settings!(@full_key $prefix $key), text)?;
                        self.$key = Some($crate::SettingType::after(value, self.$key.take()));
                        Ok(())
                    })+
                    _ => Err($crate::SettingError::Unknown {
                        key: key.to_owned(),
                        advice: format!("use one of: {}", [$(stringify!($key)),+].join(", ")),
                    }),
                }
            }

            fn entries(&self) -> Vec<(&'static str, $crate::Value)> {
                let all = [$((stringify!($key), self.$key.as_ref().map($crate::SettingType::to_value))),+];
                all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
            }

            fn defaults() -> Vec<(&'static str, $crate::Value)> {
                vec![$($((stringify!($key), <$kind as $crate::SettingType>::to_value(&$default)),)?)+]
            }

            fn retain(&mut self, is_kept: &dyn Fn(&$crate::Setting) -> bool) {
                let mut rows = Self::ALL.iter();
                $(if !rows.next().is_some_and(is_kept) {
                    self.$key = None;
                })+
            }

            fn overlay(&mut self, upper: &Self) {
                $(if upper.$key.is_some() {
                    self.$key.clone_from(&upper.$key);
                })+
            }

            fn check(&self) -> Result<(), $crate::SettingError> {
                $($(if let Some(value) = &self.$key {
                    $crate::check_range($crate::settings!(@full_key $prefix $key), value, $range)?;
                })?)+
                Ok(())
            }
        }
    };

    (@filled [] $($unused:tt)+) => {};
    (@filled [$vis:vis $filled:ident] $name:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $kind:ty $(= $default:expr)? $(, in $range:expr)? $(, flag $flag:expr)?
            $(, needs $($need:ident)&+)?;
    )+}) => {
        #[doc = concat!("[`", stringify!($name), "`] with the defaults filled in.")]
        #[derive(Debug, Clone, PartialEq)]
        $vis struct $filled {
            $($(#[doc = $help])+ $vis $key: $crate::settings!(@filled_type $kind $(, $default)?),)+
        }

        impl $name {
            /// These settings, with the default of each that is left out.
            $vis fn filled(self) -> $filled {
                $filled { $($key: self.$key $(.unwrap_or_else(|| $default))?),+ }
            }
        }

        #[allow(dead_code)]
        impl $filled {
            /// A layer that gives those of these values that are not the defaults.
            $vis fn changes(&self) -> $name {
                let usual = $name::default().filled();
                let all = self.settings();
                $name { $($key: all.$key.filter(|_| self.$key != usual.$key)),+ }
            }

            /// A layer that gives all these values.
            $vis fn settings(&self) -> $name {
                let copy = self.clone();
                $name { $($key: copy.$key.into()),+ }
            }
        }
    };

    (@filled_type $kind:ty) => { Option<$kind> };
    (@filled_type $kind:ty, $default:expr) => { $kind };
    (@full_key [$($prefix:expr)?] $key:ident) => { concat!($($prefix,)? stringify!($key)) };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}

/// The keys of some settings of a group, as in `keys!(RuleSettings: board, hold)`. A wrong one does not compile.
#[macro_export]
macro_rules! keys {
    ($group:ty: $($key:ident),+ $(,)?) => {{
        const _: fn(&$group) = |group| { $(let _ = &group.$key;)+ };
        &[$(stringify!($key)),+]
    }};
}
