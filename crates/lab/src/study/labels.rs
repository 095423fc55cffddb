//! What a sweep's groups are called.

/// A longer value would crowd a table, or a chart's legend.
const LONGEST_VALUE: usize = 48;

/// A label for each group, from its varied keys and values. It is empty if nothing is varied.
pub fn labels_of(groups: &[Vec<(String, String)>]) -> Vec<String> {
    let label = |settings: &Vec<(String, String)>| {
        let part = |(index, (key, value)): (usize, &(String, String))| {
            let mut all: Vec<&str> = Vec::new();
            for other in groups.iter().map(|group| group[index].1.as_str()) {
                all.extend((!all.contains(&other)).then_some(other));
            }
            format!("{key}={}", shortened(value, &all))
        };
        settings.iter().enumerate().map(part).collect::<Vec<_>>().join(", ")
    };
    groups.iter().map(label).collect()
}

/// A text for `value` that is short, and that no other of `all` has.
fn shortened(value: &str, all: &[&str]) -> String {
    let fits = |text: &str| text.chars().count() <= LONGEST_VALUE;
    if fits(value) {
        return value.to_owned();
    }
    let is_shared = |item: &str| all.iter().all(|other| other.split(',').any(|one| one == item));
    let own_items = |list: &str| list.split(',').filter(|item| !is_shared(item)).collect::<Vec<_>>().join(",");
    let own = own_items(value);
    let is_distinct = all.iter().filter(|other| own_items(other) == own).count() == 1;
    let shared = value.split(',').filter(|item| is_shared(item)).count();
    if shared > 0 && is_distinct && fits(&own) {
        return format!("the {shared} shared{}{own}", if own.is_empty() { "" } else { " and " });
    }
    let number = all.iter().take_while(|&&other| other != value).count() + 1;
    format!("{}… (value {number})", value.chars().take(LONGEST_VALUE / 2).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[&str]) -> Vec<String> {
        labels_of(&values.iter().map(|&value| vec![("features".to_owned(), value.to_owned())]).collect::<Vec<_>>())
    }

    #[test]
    fn a_long_value_is_named_by_what_is_its_own_or_by_its_place() {
        let many = (0..58).map(|index| format!("f{index}")).collect::<Vec<_>>().join(",");
        let more = format!("{many},holes");
        assert_eq!(labels(&[&many, &more]), ["features=the 58 shared", "features=the 58 shared and holes"]);
        assert_eq!(labels(&["bcts", &many]), ["features=bcts", "features=f0,f1,f2,f3,f4,f5,f6,f7,… (value 2)"]);
    }
}
