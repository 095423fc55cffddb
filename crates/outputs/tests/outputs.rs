//! The list of checksums, where it is shared or is not ours.

use std::fs;

use linesmith_outputs::Output;
use tempfile::tempdir;

const LIST: &str = ".linesmith-checksums";

#[test]
fn writers_that_share_a_folder_keep_one_anothers_checksums() {
    let folder = tempdir().unwrap();
    let outputs: Vec<Output> = (0..8).map(|n| Output::new(&folder.path().join(format!("{n}.csv")), "csv")).collect();
    std::thread::scope(|scope| {
        for output in &outputs {
            scope.spawn(|| ["first", "second", "third"].map(|text| output.write(text.as_bytes()).unwrap()));
        }
    });
    for output in &outputs {
        output.check().unwrap();
        assert_eq!(fs::read_to_string(output.path()).unwrap(), "third");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), outputs.len() + 1);
}

#[test]
fn a_file_that_is_edited_after_the_check_is_still_kept() {
    let folder = tempdir().unwrap();
    let output = Output::new(&folder.path().join("é and a space.csv"), "csv");
    output.write(b"holes,-4").unwrap();
    output.check().unwrap();
    fs::write(output.path(), "holes,-5").unwrap();
    assert!(output.write(b"holes,-6").unwrap_err().to_string().contains("has changed"));
    assert_eq!(fs::read_to_string(output.path()).unwrap(), "holes,-5");
}

#[test]
fn a_file_that_was_replaced_by_force_is_protected_again_once_it_is_restored() {
    let folder = tempdir().unwrap();
    let output = Output::new(&folder.path().join("bot.py"), "python");
    fs::write(output.path(), "mine").unwrap();
    output.clone().forced(true).write(b"generated").unwrap();
    fs::write(output.path(), "mine").unwrap();
    assert!(output.check().is_err());
}

#[test]
fn a_users_file_with_the_name_of_the_list_is_left_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(LIST), "mine").unwrap();
    let output = Output::new(&folder.path().join("a.csv"), "csv");
    output.write(b"holes,-4").unwrap();
    assert_eq!(fs::read_to_string(output.path()).unwrap(), "holes,-4");
    assert_eq!(fs::read_to_string(folder.path().join(LIST)).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_link_stands_for_the_file_that_it_leads_to() {
    let [here, there] = [tempdir().unwrap(), tempdir().unwrap()];
    let [link, file] = [here.path().join("link.csv"), there.path().join("file.csv")];
    Output::new(&file, "csv").write(b"first").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    Output::new(&link, "csv").write(b"second").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "second");
    fs::write(&file, "mine").unwrap();
    assert!(Output::new(&link, "csv").write(b"third").is_err());
}
