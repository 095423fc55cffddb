//! Which runs a sweep has and where they are.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use linesmith_settings::words::{quote, same};
use linesmith_settings::{Flag, Message, Need, Setting, SettingType, Settings, Value, flag, message};
use linesmith_sim::RuleSettings;

use crate::runs::MOST_GROUPS;

pub const MOST_RUNS: usize = 10_000;
/// Windows allows a whole path only 260 characters.
const LONGEST_FOLDER_NAME: usize = 80;

/// Different seeds, at least one.
#[derive(Debug, Clone, PartialEq)]
pub struct Seeds(pub Vec<u64>);

impl Default for Seeds {
    fn default() -> Self {
        Self((1..=5).collect())
    }
}

impl SettingType for Seeds {
    fn to_value(&self) -> Value {
        Value::List(self.0.iter().map(u64::to_value).collect())
    }

    /// Reads numbers and ranges, as in `1-5,9`.
    fn from_text(text: &str) -> Result<Self, String> {
        let number = |text: &str| u64::from_text(text.trim()).map_err(|_| "write seeds as in 1-5 or 1,2,7".to_owned());
        let mut seeds = Vec::new();
        for part in text.split(',') {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = number(first)?..=number(last)?;
            if range.is_empty() {
                return Err(format!("{} runs backwards; put the lower seed first", part.trim()));
            }
            seeds.extend(range.take(MOST_RUNS + 1 - seeds.len()));
            if seeds.len() > MOST_RUNS {
                return Err(format!("a sweep has at most {MOST_RUNS} runs; give fewer seeds"));
            }
        }
        Self::new(seeds)
    }
}

impl Seeds {
    pub(super) fn new(seeds: Vec<u64>) -> Result<Self, String> {
        let mut seen = HashSet::new();
        match seeds.iter().find(|&&seed| !seen.insert(seed)) {
            Some(seed) => Err(format!("the seed {seed} is given twice; give each once")),
            None if seeds.is_empty() => Err("there is no seed; give some".into()),
            None => Ok(Self(seeds)),
        }
    }
}

/// A key of an experiment file, and the different values to try for it.
#[derive(Debug, Clone, PartialEq)]
pub struct Varied {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

impl Varied {
    /// Reads `KEY=a,b`. Values that hold commas have semicolons between them.
    pub fn parse(text: &str) -> Result<Self, Message> {
        let (key, values) = text.split_once('=').ok_or("write it as KEY=a,b, as in optimizer=genetic,cma-es")?;
        let is_a_table = |row: &Setting| row.has(Need::Guideline) && row.flag == Some(Flag::taking("TABLE"));
        if !values.contains(';') && RuleSettings::ALL.iter().any(|row| is_a_table(row) && same(row.key, key)) {
            return Err("a table holds commas, so put ; between tables, as in \"spin_attack=2,4,6;1,2,3\"".into());
        }
        let values = match values.contains(';') {
            true => values.trim_end().strip_suffix(';').unwrap_or(values).split(';'),
            false => values.split(','),
        };
        Self::new(key.trim().trim_start_matches("--"), values.map(|value| value.trim().to_owned()).collect())
    }

    /// Fails unless there are some values, all different.
    pub fn new(key: &str, values: Vec<String>) -> Result<Self, Message> {
        if key.is_empty() || values.is_empty() || values.iter().any(String::is_empty) {
            return Err("a key or a value is empty; write it as KEY=a,b, with no space after a comma".into());
        }
        if values.len() > MOST_GROUPS {
            return Err(message!("a sweep has at most {MOST_GROUPS} groups; give fewer values"));
        }
        if same(key, "seed") {
            return Err(message!("every group has all the seeds; give them with {}", flag("seeds")));
        }
        match (0..values.len()).find(|&index| values[..index].contains(&values[index])) {
            Some(index) => Err(message!("the value {} is given twice; give each once", quote(&values[index]))),
            None => Ok(Self { key: key.to_owned(), values }),
        }
    }
}

/// A sweep has a group for each combination of the varied values, and in each group a run for each seed.
pub struct Manifest {
    pub command: String,
    pub seeds: Seeds,
    pub varied: Vec<Varied>,
}

impl Manifest {
    pub fn new(command: String, seeds: Seeds, varied: Vec<Varied>) -> Result<Self, Message> {
        let groups = varied.iter().fold(1_usize, |count, one| count.saturating_mul(one.values.len()));
        if groups > MOST_GROUPS {
            return Err(message!("a sweep has at most {MOST_GROUPS} groups; vary fewer settings or values"));
        }
        if groups * seeds.0.len() > MOST_RUNS {
            return Err(message!("a sweep has at most {MOST_RUNS} runs; give fewer seeds or values"));
        }
        for (index, Varied { key, .. }) in varied.iter().enumerate() {
            if varied[..index].iter().any(|earlier| same(&earlier.key, key)) {
                return Err(message!("{key} is varied twice; give all its values in one {}", flag("vary")));
            }
        }
        Ok(Self { command, seeds, varied })
    }

    /// Each group's keys and values. The last key changes fastest.
    pub fn groups(&self) -> Vec<Vec<(String, String)>> {
        let mut groups = vec![Vec::new()];
        for Varied { key, values } in &self.varied {
            let mut longer = Vec::new();
            for group in &groups {
                longer.extend(values.iter().map(|value| [&group[..], &[(key.clone(), value.clone())]].concat()));
            }
            groups = longer;
        }
        groups
    }

    /// A run's folder within the sweep's. It does not depend on the other runs, or on the order of the keys.
    pub fn folder_of(settings: &[(String, String)], seed: u64) -> PathBuf {
        let mut parts: Vec<String> =
            settings.iter().map(|(key, value)| format!("{}-{value}", key.to_lowercase().replace('-', "_"))).collect();
        parts.sort();
        let exact = parts.join("_");
        let is_safe = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_.+".contains(letter);
        let letters = exact.chars().map(|letter| letter.to_ascii_lowercase()).take(LONGEST_FOLDER_NAME);
        let mut name: String = letters.map(|letter| if is_safe(letter) { letter } else { '+' }).collect();
        // Some systems ignore case, and Windows drops a last dot.
        if name != exact || name.ends_with('.') {
            name = format!("{name}-{:08x}", crc32fast::hash(exact.as_bytes()));
        }
        Path::new(&name).join(format!("seed-{seed}"))
    }

    /// The folder of every run, within the sweep's.
    pub fn folders(&self) -> Vec<PathBuf> {
        let of_group =
            |group: &Vec<_>| self.seeds.0.iter().map(|&seed| Self::folder_of(group, seed)).collect::<Vec<_>>();
        self.groups().iter().flat_map(of_group).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(settings: &[(&str, &str)]) -> PathBuf {
        let settings: Vec<_> = settings.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
        Manifest::folder_of(&settings, 3)
    }

    #[test]
    fn seeds_are_numbers_and_ranges() {
        assert_eq!(Seeds::from_text("1-3, 9"), Ok(Seeds(vec![1, 2, 3, 9])));
        for wrong in ["", "5-1", "1,1", "1-3,2", "-1", "a", "1-", "0-18446744073709551615"] {
            assert!(Seeds::from_text(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn values_that_hold_commas_are_parted_by_semicolons() {
        assert_eq!(Varied::parse("features=bcts,dt").unwrap().values, ["bcts", "dt"]);
        assert_eq!(Varied::parse("features=bcts; bcts,holes").unwrap().values, ["bcts", "bcts,holes"]);
        assert_eq!(Varied::parse("features=bcts,holes;").unwrap().values, ["bcts,holes"]);
    }

    #[test]
    fn a_runs_folder_is_plain_and_its_own_on_every_system() {
        let plain = Path::new("optimizer-genetic_population-8").join("seed-3");
        assert_eq!(folder(&[("population", "8"), ("optimizer", "genetic")]), plain);
        assert_eq!(folder(&[]), Path::new("seed-3"));

        let long = ["x".repeat(300), "x".repeat(301)];
        let values = ["a", "A", "a.", "a/b", "a\\b", "a+b", "../../a", "é", "ü", &long[0], &long[1]];
        let folders: HashSet<_> = values.iter().map(|value| folder(&[("name", value)])).collect();
        assert_eq!(folders.len(), values.len());
        for name in folders.iter().map(|folder| folder.parent().unwrap().to_str().unwrap()) {
            assert!(name.len() < 100 && !name.contains(['/', '\\', 'A']) && !name.ends_with('.'), "{name}");
        }
    }
}
