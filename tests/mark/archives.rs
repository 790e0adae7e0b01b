//! Zips that are damaged, or made to do harm.

use std::fs;

use crate::assignment::{right, zip};
use crate::{Folder, assert_holds};

const MIB: usize = 1 << 20;

/// The offsets of some fields in an entry of the table of contents, by PKWARE's APPNOTE, section 4.3.12.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const BZIP2: u8 = 12;
const SIZE: usize = 24;

/// Where each entry of a zip's table of contents starts.
fn entries_in_the_contents(archive: &[u8]) -> Vec<usize> {
    (0..archive.len()).filter(|&at| archive[at..].starts_with(b"PK\x01\x02")).collect()
}

/// Overwrites a field of the first entry in a zip's table of contents.
fn patched(mut archive: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let entry = entries_in_the_contents(&archive)[0];
    archive[entry + field..][..value.len()].copy_from_slice(value);
    archive
}

fn nested(depth: usize) -> Vec<u8> {
    (1..depth).fold(zip([("hw.scm", right())]), |inner, _| zip([("z.zip", inner)]))
}

#[test]
fn a_bad_zip_costs_only_its_own_row() {
    let good = zip([("hw.scm", right())]);
    let mut corrupt = good.clone();
    corrupt[45] ^= 0x55;
    let spaces = zip([("hw.scm", " ".repeat(5 * MIB))]);
    let many = zip((0..10_001).map(|number| (format!("{number}/"), "")));
    let class = [
        ("a.zip", good.clone(), "7,7,1,2,4,"),
        ("b.zip", nested(3), "7,7,1,2,4,"),
        ("c.zip", nested(4), "zips lie more than 3 deep"),
        ("d.zip", corrupt, "d.zip/hw.scm is damaged"),
        ("e.zip", b"not a zip".to_vec(), "e.zip is damaged"),
        ("f.zip", patched(good.clone(), FLAGS, &[1]), "f.zip is encrypted"),
        ("g.zip", patched(good, SIZE, &4_000_000_000u32.to_le_bytes()), "more than 128 MiB when unpacked"),
        ("h.zip", spaces.clone(), "more than 4 MiB of Scheme"),
        // It claims to be small.
        ("i.zip", patched(spaces, SIZE, &10u32.to_le_bytes()), "not marked: "),
        ("j.zip", many, "more than 10000 files"),
        ("k.zip", patched(nested(1), METHOD, &[BZIP2]), "a method other than Deflate"),
    ];
    let download = zip(class.iter().map(|(name, content, _)| (name, content)));
    let run = Folder::with_rubric().with("class.zip", download).sheet(&["class.zip"]);
    assert_eq!((run.status, run.stdout.lines().count()), (1, class.len()));
    for (row, (name, _, part)) in run.stdout.lines().zip(class) {
        assert_holds(row, &[name, part]);
    }
}

#[test]
fn a_bad_download_is_one_row_too() {
    let download = zip([("a.scm", right()), ("b.scm", right())]);
    let mut gigabyte = zip((0..250).map(|number| (format!("{number}.scm"), "1")));
    for entry in entries_in_the_contents(&gigabyte) {
        gigabyte[entry + SIZE..][..4].copy_from_slice(&4_000_000u32.to_le_bytes());
    }
    for (download, reason) in [
        (download[..50].to_vec(), "is damaged"),
        (patched(download, FLAGS, &[1]), "is encrypted"),
        (gigabyte, "unpacks to more than 256 MiB of Scheme"),
    ] {
        let run = Folder::with_rubric().with("class.zip", download).sheet(&["class.zip"]);
        assert_eq!((run.status, run.stdout), (1, format!("class.zip,,,,,,not marked: class.zip {reason}\n")));
    }
}

/// Without its flag for UTF-8, a name is in code page 437 (APPNOTE, appendix D), where 0x89 is `ë`.
#[test]
fn a_name_in_the_old_encoding_is_read() {
    let mut download = zip([("zo?_101_9001_hw.scm", right())]);
    for at in 0..download.len() {
        if download[at..].starts_with(b"zo?_101") {
            download[at + 2] = 0x89;
        }
    }
    let run = Folder::with_rubric().with("class.zip", download).sheet(&["class.zip"]);
    assert_eq!(run.stdout, "zoë_101,7,7,1,2,4,\n");
}

/// Three zips deep, with 32 of each in the next, and 8 MiB in the last: 8 GiB in all.
#[cfg(target_os = "linux")]
#[test]
fn a_bomb_is_refused_within_a_cap_on_memory() {
    let copies = |inner: Vec<u8>| zip((0..32).map(|number| (format!("{number}.zip"), &inner)));
    let bomb = copies(copies(zip([("zeros", vec![0; 8 * MIB])])));
    let folder = Folder::with_rubric().with("class/a.zip", bomb).with("class/b.scm", right());
    let line = r#"ulimit -v 1000000; "$0" mark class --rubric rubric.scm --threads 1"#;
    let parts = ["a.zip: not marked", "more than 128 MiB when unpacked", "b.scm: 7 of 7"];
    assert_holds(&folder.shell(line, &[]).stdout, &parts);
}

#[test]
fn no_name_in_an_archive_reaches_the_disk() {
    let folder = Folder::with_rubric().with("secret.scm", right());
    let elsewhere = tempfile::Builder::new().prefix("elsewhere").tempdir().unwrap();
    let outside = elsewhere.path().join("written.scm").display().to_string();
    let own = |name: &str| zip([(name, right())]);
    let download = zip([
        ("a.zip", own("../../written.scm")),
        ("b.zip", own(&outside)),
        ("c.zip", own("C:\\written\\hw.scm")),
        // This reads what the archive has under the name, and not the right work that the disk has.
        ("d.zip", zip([("secret.scm", "(define (f) 1)"), ("hw.scm", "(load \"secret.scm\")")])),
        ("e.zip", zip([("hw.scm", "(define (f) 1) (load \"secret.scm\")")])),
    ]);
    let folder = folder.with("class.zip", download);
    let expected = "\
a.zip,7,7,1,2,4,
b.zip,7,7,1,2,4,
c.zip,7,7,1,2,4,
d.zip,1,7,1,0,0,
e.zip,1,7,1,0,0,\"its files do not include secret.scm, which it loads\"
";
    assert_eq!(folder.sheet(&["class.zip"]).stdout, expected);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
}
