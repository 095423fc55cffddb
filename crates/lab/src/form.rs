//! A request's settings as rows, from which a front end makes its flags, its arguments and its help.

use std::path::PathBuf;

use linesmith_settings::words::did_you_mean;
use linesmith_settings::{Code, Diagnostic, Flag, Setting, SettingError, Settings, flag, message, settings};

use crate::failure::Failure;

/// Something that a front end fills in.
pub trait Form: Default {
    /// The keys of the settings that it takes only to refuse them with a reason. Help leaves them out.
    const REFUSED: &[&str] = &[];

    /// Its groups of settings, in the order that help lists them.
    fn sections(&mut self) -> Vec<Section<'_>>;

    /// Every setting that has a flag, with the heading of its group.
    fn rows() -> Vec<(Option<&'static str>, &'static Setting)> {
        let of_section = |section: &Section| section.rows().map(|row| (section.heading, row)).collect::<Vec<_>>();
        Self::default().sections().iter().flat_map(of_section).collect()
    }

    /// Gives the setting with this key its value as text. The user is the top layer, so the value is checked at once.
    fn give(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        section_with(self, key)?.layer.give(key, text)
    }

    /// Names the file that holds the value of a setting whose flag [takes one](Flag::FILE). The request reads it.
    fn give_file(&mut self, key: &str, path: PathBuf) -> Result<(), SettingError> {
        section_with(self, key)?.file.into_iter().for_each(|file| *file = Some(path.clone()));
        Ok(())
    }
}

fn section_with<'a, F: Form>(form: &'a mut F, key: &str) -> Result<Section<'a>, SettingError> {
    form.sections().into_iter().find(|section| section.rows().any(|row| row.key == key)).ok_or_else(|| {
        let guess = did_you_mean(key, F::rows().iter().map(|(_, row)| row.key));
        SettingError::Unknown { key: key.into(), advice: format!("{guess}the help lists them") }
    })
}

/// One group of a form's settings.
pub struct Section<'a> {
    heading: Option<&'static str>,
    layer: &'a mut dyn Layer,
    /// Where the path goes, if one of them names a file.
    file: Option<&'a mut Option<PathBuf>>,
    /// The keys that the form takes, if it does not take all.
    only: Option<&'static [&'static str]>,
}

impl<'a> Section<'a> {
    /// A group that is the request's own, and needs no heading.
    pub fn own(settings: &'a mut impl Settings) -> Self {
        Self { heading: None, layer: settings, file: None, only: None }
    }

    pub(crate) fn under(heading: &'static str, settings: &'a mut impl Settings) -> Self {
        Self { heading: Some(heading), ..Self::own(settings) }
    }

    pub(crate) fn with_file(self, file: &'a mut Option<PathBuf>) -> Self {
        Self { file: Some(file), ..self }
    }

    pub(crate) fn only(self, keys: &'static [&'static str]) -> Self {
        Self { only: Some(keys), ..self }
    }

    fn rows(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let only = self.only;
        self.layer
            .rows()
            .iter()
            .filter(move |row| row.flag.is_some() && only.is_none_or(|keys| keys.contains(&row.key)))
    }
}

/// [`Settings`] as an object.
trait Layer {
    fn rows(&self) -> &'static [Setting];

    fn give(&mut self, key: &str, text: &str) -> Result<(), SettingError>;
}

impl<S: Settings> Layer for S {
    fn rows(&self) -> &'static [Setting] {
        S::ALL
    }

    fn give(&mut self, key: &str, text: &str) -> Result<(), SettingError> {
        self.set(key, text)?;
        self.check()
    }
}

settings! {
    /// The size of the pool in which a front end runs a request.
    #[derive(Copy)]
    pub struct Threads {
        /// Threads to use [default: one for each core].
        threads: usize, in 1..=1024, flag Flag::taking("N");
    }
}

impl Form for Threads {
    fn sections(&mut self) -> Vec<Section<'_>> {
        vec![Section::own(self)]
    }
}

/// Fails if two settings are both given. Each is its key, and whether it is given.
pub(crate) fn refuse_together(first: (&str, bool), second: (&str, bool)) -> Result<(), Failure> {
    if !(first.1 && second.1) {
        return Ok(());
    }
    let problem = message!("{} cannot be used with {}", flag(first.0), flag(second.0));
    Err(Failure::refusal(Diagnostic::error(Code::Contradiction, problem).fixed_by("leave one out").about(first.0)))
}
