//! Seeded property tests: however a text was saved, it decodes to the same bytes.

use std::io::BufReader;

use super::*;

type Decoded = (Vec<u8>, Option<(Flaw, u64)>);

fn decoded(bytes: &[u8], block: usize) -> io::Result<Decoded> {
    let mut clean = Vec::new();
    let flaw = decode(BufReader::with_capacity(block, bytes), &mut clean)?;
    Ok((clean, flaw))
}

fn text(rng: &mut fastrand::Rng) -> String {
    // Now and then a line is long enough to be cut into pieces.
    let (length, kinds) = if rng.u8(..50) == 0 { (6000, 6) } else { (12, 8) };
    let characters = ['1', ' ', '\t', 'é', '한', '😀', '\n', '\n'];
    (0..rng.usize(..length)).map(|_| characters[rng.usize(..kinds)]).collect()
}

#[test]
fn every_way_of_saving_decodes_to_the_clean_text() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let body = text(&mut rng) + "x";
        let saved = body.clone() + ["", "\n"][rng.usize(..2)];
        let saved = saved.replace('\n', ["\n", "\r\n", "\r\r\n", "\r"][rng.usize(..4)]);
        let saved = saved.replace(' ', [" ", "\u{a0}"][rng.usize(..2)]);
        let marked = format!("\u{feff}{saved}");
        let bytes = match rng.u8(..4) {
            0 => saved.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let clean = (body + "\n").into_bytes();
        assert_eq!(decoded(&bytes, rng.usize(1..40)).unwrap(), (clean, None), "{bytes:?}");
    }
}

#[test]
fn a_flaw_is_found_on_its_line() {
    let mut rng = fastrand::Rng::with_seed(2);
    let flaws: [(&[u8], _); 3] = [
        (b"\xc7\xd1", Flaw::NotUtf8),
        (b"\0", Flaw::Nul),
        ("\u{200b}".as_bytes(), Flaw::FalseSpace('\u{200b}')),
    ];
    for _ in 0..1000 {
        let before = text(&mut rng);
        let (bytes, flaw) = flaws[rng.usize(..3)];
        let file = [before.as_bytes(), bytes, text(&mut rng).as_bytes()].concat();
        let line = before.matches('\n').count() as u64 + 1;
        assert_eq!(decoded(&file, 7).unwrap().1, Some((flaw, line)));
    }
}

#[test]
fn the_shortcut_for_plain_files_agrees_with_decoding() {
    let mut rng = fastrand::Rng::with_seed(3);
    let file = temporary::file().unwrap();
    for _ in 0..500 {
        let pick = |rng: &mut fastrand::Rng| b"11\n\n\r\0\xff\xfe"[rng.usize(..8)];
        let bytes: Vec<u8> = (0..rng.usize(..5)).map(|_| pick(&mut rng)).collect();
        std::fs::write(file.path(), &bytes).unwrap();
        let clean = NormalizedFile::lenient(file.path()).ok();
        let clean = clean.map(|c| (files::read(&c.path).unwrap(), c.flaw.is_some()));
        let expected = decoded(&bytes, 3).ok().map(|(bytes, flaw)| (bytes, flaw.is_some()));
        assert_eq!(clean, expected, "{bytes:?}");
    }
}

#[test]
fn empty_stays_empty_and_broken_utf16_is_refused() {
    for empty in [&b""[..], b"\xef\xbb\xbf", b"\xff\xfe"] {
        assert_eq!(decoded(empty, 1).unwrap(), (vec![], None));
    }
    for broken in [&b"\xff\xfe1"[..], b"\xff\xfe\x00\xd8", b"\xff\xfe\x00\xd81\0"] {
        assert!(decoded(broken, 1).is_err());
    }
}
