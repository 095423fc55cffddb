//! Damaged, foreign, old and shared checkpoints.

use std::fs;
use std::path::{Path, PathBuf};

use linesmith_evolve::{Checkpoint, Run};
use linesmith_play::{Player, ReadOptions};
use linesmith_settings::Code;
use proptest::prelude::*;
use tempfile::tempdir;

use crate::{OPTIMIZERS, read, resume, seeded, small, train};

/// Files saved by the first release. They must never be regenerated.
fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn saved(optimizer: &str) -> Vec<u8> {
    fs::read(fixture(&format!("{optimizer}.bin"))).unwrap()
}

/// The bytes with a checksum that fits them, by the layout in docs/reference/saved-files.md.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&[&bytes[..12], &bytes[16..]].concat());
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn released_checkpoints_open_whole_and_resume() {
    for optimizer in OPTIMIZERS {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("checkpoint.bin"), saved(optimizer)).unwrap();
        let old = Checkpoint::load(folder.path()).unwrap();
        assert_eq!(
            (old.experiment().optimizer().as_str(), old.experiment().seed(), old.history().len()),
            (optimizer, 1, 3)
        );
        assert!(old.verdict().is_some() && old.player().is_ok());
        let resumed = resume(folder.path(), 5);
        assert_eq!((&resumed.history()[..3], resumed.history().len()), (old.history(), 5));
    }
}

#[test]
fn the_released_export_and_experiment_load() {
    let checkpoint = Checkpoint::decode(&saved("genetic")).unwrap();
    assert_eq!(
        Player::from_file(&fixture("export.json"), &ReadOptions::default()).unwrap().player,
        checkpoint.player().unwrap()
    );
    assert_eq!(&linesmith_evolve::Experiment::read(&fixture("experiment.toml")).unwrap(), checkpoint.experiment());
}

#[test]
fn every_truncation_and_every_flipped_bit_is_detected() {
    for bytes in OPTIMIZERS.map(saved) {
        assert!((0..bytes.len()).all(|length| Checkpoint::decode(&bytes[..length]).is_err()));
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(Checkpoint::decode(&flipped).is_err());
        }
        assert!(Checkpoint::decode(&[&bytes[..], &[0]].concat()).is_err());
    }
}

#[test]
fn a_damaged_checkpoint_falls_back_and_ends_with_the_same_weights() {
    let whole = tempdir().unwrap();
    train(whole.path(), small("generations = 8"));
    for damage in [
        |bytes: &mut Vec<u8>| bytes.truncate(100),
        |bytes: &mut Vec<u8>| bytes[2] ^= 1,
        |bytes: &mut Vec<u8>| bytes.fill(0),
        Vec::clear,
    ] {
        let folder = tempdir().unwrap();
        train(folder.path(), small("generations = 4"));
        let mut bytes = fs::read(folder.path().join("checkpoint.bin")).unwrap();
        damage(&mut bytes);
        fs::write(folder.path().join("checkpoint.bin"), bytes).unwrap();
        assert_eq!(Checkpoint::load(folder.path()).unwrap().warning().unwrap().code, Code::BadCheckpoint);
        resume(folder.path(), 8);
        assert_eq!(read(folder.path(), "weights.json"), read(whole.path(), "weights.json"));
    }
}

#[test]
fn newer_and_foreign_checkpoints_are_refused_by_name_and_left_alone() {
    let mut newer = saved("genetic");
    newer[8] = 2;
    for (bytes, cause) in [
        (resealed(newer), "format version 2"),
        (b"PK\x03\x04 some other program's file".to_vec(), "not a linesmith checkpoint"),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("checkpoint.bin"), bytes).unwrap();
        fs::write(folder.path().join("checkpoint.previous.bin"), saved("genetic")).unwrap();
        assert!(Run::open(folder.path()).err().unwrap().to_string().contains(cause));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let folder = tempdir().unwrap();
    train(folder.path(), small("generations = 1"));
    let _writer = Run::open(folder.path()).unwrap();
    assert!(Run::open(folder.path()).err().unwrap().to_string().contains("in use"));
    assert_eq!(Checkpoint::load(folder.path()).unwrap().history().len(), 1);
}

#[test]
fn a_moved_checkpoint_alone_rebuilds_every_file() {
    let old = tempdir().unwrap();
    let new = tempdir().unwrap();
    train(old.path(), small("generations = 3\nfrom = 'dt-10'"));
    fs::rename(old.path().join("checkpoint.bin"), new.path().join("checkpoint.bin")).unwrap();
    resume(new.path(), 3);
    for name in ["experiment.toml", "history.csv", "weights.json", "fitness.svg", "fitness.png", "weights.svg"] {
        assert_eq!(fs::read(old.path().join(name)).unwrap(), fs::read(new.path().join(name)).unwrap(), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn changes_behind_a_good_checksum_are_refused_or_give_a_usable_run(which in 0..3usize, changes: [(u16, u8); 2]) {
        let mut bytes = saved(OPTIMIZERS[which]);
        for (place, byte) in changes {
            let place = 16 + usize::from(place) % (bytes.len() - 16);
            bytes[place] = byte;
        }
        if let Ok(checkpoint) = Checkpoint::decode(&resealed(bytes)) {
            prop_assert!(checkpoint.champion().is_none() || checkpoint.player().is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    #[ignore = "long: .ci/run runs it"]
    fn so_are_changes_to_a_search_for_features(changes: [(u16, u8); 2]) {
        let mut bytes = include_bytes!("../../../../checkpoints/discovered-8/checkpoint.bin").to_vec();
        for (place, byte) in changes {
            let place = 16 + usize::from(place) % (bytes.len() - 16);
            bytes[place] = byte;
        }
        if let Ok(checkpoint) = Checkpoint::decode(&resealed(bytes)) {
            prop_assert!(checkpoint.player().is_ok());
        }
    }
}

#[test]
fn the_champion_presets_are_the_champions_of_the_shipped_runs_and_experiments() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for name in ["champion", "champion-10x10", "discovered-8", "discovered", "discovered-10x10"] {
        let run = Checkpoint::load(&root.join("checkpoints").join(name)).unwrap();
        let experiment = linesmith_evolve::Experiment::read(&root.join(format!("experiments/{name}.toml")));
        assert_eq!((run.player().ok(), run.experiment()), (Player::preset(name), &experiment.unwrap()));
    }
}
