//! A contest's test data: in `cases/`, and through `import` from a folder or a zip.

use std::io::Write;

use crate::support::{ECHO, Workspace, eventually};

/// A zip whose names are these bytes. The writer tidies names, so they are put in afterwards.
fn zip(entries: &[(&[u8], &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    let stand_in = |index: usize| format!("{index:@>width$}", width = entries[index].0.len());
    for (index, (_, content)) in entries.iter().enumerate() {
        let name = stand_in(index);
        let (mut entry, config) = archive
            .new_file(&*name)
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .start()
            .unwrap();
        let mut writer =
            config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(content.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    let mut indices = Vec::from_iter(0..entries.len());
    indices.sort_by_key(|&index| std::cmp::Reverse(entries[index].0.len()));
    for index in indices {
        for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, &stand_in(index))) {
            bytes[at..][..entries[index].0.len()].copy_from_slice(entries[index].0);
        }
    }
    bytes
}

fn empty() -> Workspace {
    let workspace = Workspace::new();
    workspace.problem(1000, "", ECHO);
    workspace
}

#[test]
fn cases_reads_every_kind_of_answer_and_passes_over_nothing() {
    let workspace = Workspace::with("", ECHO, "1\n", "1\n");
    for extension in ["ans", "A", "sol"] {
        workspace.write("cases/1000/b.in", "2\n");
        workspace.write(&format!("cases/1000/b.{extension}"), "3\n");
        workspace.boj("judge").exits(1).says("WA");
        workspace.delete(&format!("cases/1000/b.{extension}"));
    }
    workspace.write("cases/1000/a.ans", "1\r\n");
    workspace.write("cases/1000/input3.txt", "");
    workspace.boj("judge").exits(0).says("not judged: cases/1000/input3.txt");
    workspace.write("cases/1000/a.ans", "2\n");
    ["t.in.1", "t.in.2"].iter().for_each(|name| workspace.write(&format!("cases/1000/{name}"), ""));
    let output =
        workspace.boj("judge").exits(2).says("cases/1000/a.out and cases/1000/a.ans are different");
    output.says("rename it to cases/1000/t.1.in").says("rename it to cases/1000/t.2.in");
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_cp949_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let workspace = Workspace::with("", ECHO, "", "");
    for name in [&b"\xb0\xa1.in"[..], b"\xb3\xaa.in", b"\xff.in", b"\xfe.in"] {
        std::fs::write(
            workspace.root.join("cases/1000").join(std::ffi::OsStr::from_bytes(name)),
            "",
        )
        .unwrap();
    }
    workspace.boj("judge").exits(0).says("output of 가:").says("4 unchecked");
    workspace.boj("judge --case 나").exits(0);
}

#[test]
fn a_folder_and_its_zip_give_the_same_cases_once() {
    let entries: [(&[u8], &str); 6] = [
        (b"p/data/secret/1.in", "1\r\n"),
        (b"p/data/secret/1.ans", "1\n"),
        (b"p/data/secret/1.out", "only an example"),
        (b"p/data/sample/1.in", "2\n"),
        (b"p/data/sample/1.ans", "2\n"),
        (b"p/problem.yaml", ""),
    ];
    let [from_zip, from_folder] = ["../data.zip", "../data"].map(|data| {
        let workspace = empty();
        workspace.write("../data.zip", zip(&entries));
        entries.iter().for_each(|(name, text)| {
            workspace.write(&format!("../data/{}", str::from_utf8(name).unwrap()), text)
        });
        workspace.boj("import").arg(data).exits(2).says("--id");
        let import = |more: &[&str]| workspace.boj("import --id 1000").arg(data).args(more);
        import(&[])
            .exits(0)
            .says("took p/data/sample/1.in, p/data/secret/1.in")
            .says("p/problem.yaml");
        workspace.boj("judge").exits(0).says("2 cases accepted");
        import(&[]).exits(0).says("unchanged");
        workspace.write("cases/1000/data/secret/1.out", "mine");
        import(&[]).exits(2).says("kept cases/1000/data/secret/1.out");
        workspace.write("cases/1000/data/secret/1.in", "another input");
        workspace.write("cases/1000/data/secret/1.refused", "an output for that input");
        import(&["--force"]).exits(0);
        assert!(!workspace.has("cases/1000/data/secret/1.refused"));
        workspace.files()
    });
    assert_eq!(from_zip, from_folder);
}

#[test]
fn several_problems_are_never_merged() {
    let workspace = empty();
    workspace.write(
        "../all.zip",
        zip(&[
            (b"\xb0\xa1/I.1", "1"),
            (b"\xb0\xa1/O.1", "1"),
            (b"second\\I.1", "2"),
            (b"second\\O.1", "3"),
        ]),
    );
    workspace.boj("import ../all.zip --id 1000").exits(2).says("several problems: second, 가");
    assert!(!workspace.has("cases/1000"));
    workspace.boj("import ../all.zip --id 1000 --part 가").exits(0);
    workspace.boj("judge").exits(0).says("1 case accepted");
}

#[test]
fn a_bad_zip_changes_nothing() {
    let workspace = empty();
    let good = zip(&[
        (b"case1.in", "11111111"),
        (b"case1.out", "1"),
        (b"../../up.in", "1"),
        (b"/root.in", "1"),
    ]);
    // Byte 24 of a central record is where the unpacked size begins.
    let size_at = memchr::memmem::find(&good, b"PK\x01\x02").unwrap() + 24;
    let sized = |size: u32| [&good[..size_at], &size.to_le_bytes(), &good[size_at + 4..]].concat();
    let before = workspace.files();
    for (bytes, cause) in [
        (good[..good.len() - 30].to_vec(), "cut short"),
        (sized(2), "case1.in"),
        (sized(2 << 30), "over 1 GB"),
        (zip(&[(b"notes.md", "")]), "no test data"),
    ] {
        workspace.write("../data.zip", bytes);
        workspace.boj("import ../data.zip --id 1000").exits(2).says(cause);
        assert_eq!(workspace.files(), before);
    }
    workspace.write("../data.zip", &good);
    workspace.boj("import ../data.zip --id 1000").exits(0).says("unsafe names").says("../../up.in");
    assert_eq!(workspace.files().len(), before.len() + 2);
}

#[test]
fn a_huge_file_of_another_kind_is_refused() {
    let workspace = Workspace::new();
    for (start, cause) in [("", "not a saved page"), ("<html>", "over the limit of 64 MB")] {
        workspace.write("../huge", start);
        std::fs::File::options()
            .write(true)
            .open(workspace.root.join("../huge"))
            .unwrap()
            .set_len(900 << 20)
            .unwrap();
        workspace.boj("import ../huge").exits(2).says(cause);
    }
}

#[test]
fn a_users_answer_stays_and_no_case_gets_a_second_one() {
    let workspace = empty();
    let import = |more: &[&str]| workspace.boj("import ../data --id 1000").args(more);
    workspace.write("cases/1000/data/1.out", "1\n");
    workspace.write("cases/1000/data/2.ANS", "mine\n");
    workspace.write("cases/1000/data/.notes", "");
    for name in ["1.in", "2.in", "2.out"] {
        workspace.write(&format!("../data/{name}"), "1\n");
    }
    let before = workspace.files();
    import(&[]).exits(2).says("no case was imported").says("kept cases/1000/data/2.ANS");
    assert_eq!(workspace.files(), before);
    import(&["--force"]).exits(0);
    workspace.boj("judge").exits(0).says("2 cases accepted");
    assert!(workspace.has("cases/1000/data/.notes") && !workspace.has("cases/1000/data/2.ANS"));
}

#[test]
fn a_failed_import_names_its_cause_and_leaves_no_crate() {
    let workspace = Workspace::new();
    let mut damaged = zip(&[(b"case1.in", "11111111")]);
    let at = memchr::memmem::find(&damaged, b"case1.in").unwrap() + 8;
    damaged[at] = 0xff;
    let long = format!("{}.in", "x".repeat(300));
    let before = workspace.files();
    for (bytes, cause) in [
        (damaged, "the zip is damaged at case1.in"),
        (b"PK".to_vec(), "the zip is damaged"),
        (zip(&[(b"case1.in", ""), (long.as_bytes(), "")]), "cannot create"),
    ] {
        workspace.write("../data.zip", bytes);
        workspace.boj("import ../data.zip --id 7").exits(2).says(cause);
        assert!(workspace.files() == before && !workspace.has("cases/7"));
    }
    workspace.write("../other/settings.json", "{}");
    workspace.boj("import ../other").exits(2).says("nothing was imported");
}

#[test]
#[cfg(unix)]
fn only_a_flaw_in_the_chosen_part_matters() {
    let workspace = empty();
    for (part, link) in [("A", "solution.cpp"), ("B", "1.out"), ("C", "more")] {
        workspace.write(&format!("../all/{part}/1.in"), "");
        std::os::unix::fs::symlink("gone", workspace.root.join("../all").join(part).join(link))
            .unwrap();
        workspace.write(&format!("../all/{part}/2.in"), "");
        workspace.write(&format!("../all/{part}/2.out"), "");
    }
    for (part, code) in [("B", 2), ("C", 2), ("A", 0)] {
        workspace.boj("import ../all --id 1000 --part").arg(part).exits(code);
    }
}

#[test]
fn a_forced_import_that_was_killed_halfway_loses_nothing_and_can_be_run_again() {
    const CASES: usize = 1000;
    let workspace = empty();
    let count = |folder: &str, text: &str| {
        let files = crate::support::files_under(&workspace.root.join(folder));
        files.values().filter(|content| *content == text.as_bytes()).count()
    };
    (0..CASES).for_each(|number| workspace.write(&format!("../data/{number}.in"), "new\n"));
    // The kill may come too late. Then this tries again.
    eventually(|| {
        (0..CASES)
            .for_each(|number| workspace.write(&format!("cases/1000/data/{number}.in"), "old\n"));
        let mut import = workspace.boj("import ../data --id 1000 --force").spawn();
        while workspace.has("cases/1000/data/0.in") && import.child.try_wait().unwrap().is_none() {}
        drop(import);
        count("cases", "new\n") < CASES
    });
    assert!(count("cases", "old\n") + count("target/boj/tmp", "old\n") >= CASES);
    workspace.boj("import ../data --id 1000 --force").exits(0);
    assert_eq!(count("cases", "new\n"), CASES);
}
