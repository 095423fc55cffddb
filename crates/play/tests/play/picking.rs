//! Bare lists, and the scores by which one of several sets is picked.

use crate::pasted::{assert_all_read, assert_all_refused, read};

#[test]
fn every_unknown_name_for_a_bare_list_is_in_one_message_whose_flags_work() {
    let source = "Genes g = {-4.5, -0.001, 2, 7};";
    assert_all_refused(&[(source, "--rename a=FEATURE,b=FEATURE,c=FEATURE,d=FEATURE")], "--features a,b,c,d");
    let flags = "--features a,b,c,d --rename a=holes,b=bumpiness,c=lines --ignore d";
    assert_all_read(&[source], flags);
    assert!(read(source, flags).unwrap().idle.is_empty());
}

#[test]
fn a_score_among_a_rows_numbers_is_named_in_the_features() {
    assert_all_read(&["31 1 2 3\n95 -4.5 -0.001 2\n12 3 2 1"], "--features fitness,THREE --pick best");
    assert_all_read(&["1,1,2,3,31\n2,-4.5,-0.001,2,95\n3,3,2,1,12"], "--features gen,THREE,score --pick best");
    let with_a_set = read("1 1 1 1 1 1 31\n-2 1 -1 -1 -4 -1 95", "--features dellacherie,fitness --pick best").unwrap();
    assert!(with_a_set.notes[0].to_string().starts_with("took set 2 of 2"));
    assert_all_refused(&[("31 1 2 3\n95 3 2 1", "call it fitness in --features")], "--features _,THREE --pick best");
}

#[test]
fn a_row_without_its_score_is_named() {
    let sources = [
        "fitness,holes,bumpiness\n5,-1,-1\n,-2,-1\n7,-3,-1",
        "fitness,mean,holes,bumpiness\n5,1,-1,-1\n,2,-2,-1\n7,3,-3,-1",
        "holes,bumpiness,fitness\n-1,-1,5\n-2,-1,\n-3,-1,7",
        r#"[{"fitness": 5, "holes": -1}, {"fitness": null, "holes": -2}, {"fitness": 7, "holes": -3}]"#,
    ];
    assert_all_refused(&sources.map(|source| (source, "row 2 of its 3 sets")), "--pick best");
    assert_all_refused(
        &[("5,-1,-1\n,-2,-1\n7,-3,-1", "row 2 of its 3")],
        "--features fitness,holes,bumpiness --pick best",
    );
}

#[test]
fn a_score_that_follows_its_list_goes_with_it() {
    let sources = [
        "[1, 2, 3]\nscore: 5\n[-4.5, -0.001, 2]\nscore: 90\n[3, 2, 1]\nscore: 7",
        "[1, 2, 3]\n5 lines\n[-4.5, -0.001, 2]\n90.5 lines\n[3, 2, 1]\n7 lines",
        "score: 3\nGen 1\n[1, 2, 3]\nscore: 5\nGen 2\n[-4.5, -0.001, 2]\nscore: 90\nGen 3\n[3, 2, 1]\nscore: 7",
        "score: 3\n\n[1, 2, 3]\nscore: 5\n\n[-4.5, -0.001, 2]\nscore: 90\n\n[3, 2, 1]\nscore: 7",
        "score: 5\n[1, 2, 3]\n\nscore: 90\n[-4.5, -0.001, 2]\n\nscore: 7\n[3, 2, 1]\n\nscore: 8",
    ];
    assert_all_read(&sources, "--features THREE --pick best");
    let either = "score: 3\n[1, 2, 3]\nscore: 5\n[-4.5, -0.001, 2]\nscore: 90";
    assert_all_refused(&[(either, "on line 1, and after the last, on line 5")], "--features THREE --pick best");
    assert_all_read(&[either], "--features THREE --pick last");
}

#[test]
fn lists_of_different_lengths_that_come_in_turn_are_one_set() {
    let log = "Round 1\n[1, 2]\n[3, 4, 5]\n\nRound 2\n[-4.5, -0.001]\n[2, 8, 9]\n";
    assert_all_read(&[log], "--features THREE,_,_ --pick last");
    assert_all_refused(&[(log, "2 sets")], "--features THREE,_,_");
    assert_all_refused(&[(log, "lists of 2 and 3 numbers come in turn")], "--features THREE --pick last");
}

#[test]
fn millions_of_empty_lists_are_refused_by_a_limit() {
    assert!(read(&"[],".repeat(2_100_000), "").unwrap_err().contains("limit of 2000000 values"));
}
