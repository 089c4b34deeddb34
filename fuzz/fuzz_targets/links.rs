//! Any text as the inside of each kind of link, packed as that kind is: no panic, and never silence.

#![no_main]

use sudoku_pilot::formats::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, content)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(content);
    let deflated = || data_encoding::BASE32_DNSSEC.encode(&miniz_oxide::deflate::compress_to_vec_zlib(content, 0));
    let line = match kind % 9 {
        0 => format!("SCv7_32_{}", deflated()),
        1 => format!("SCv7_32_{text}"),
        2 => format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&*text)),
        3 => format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&*text)),
        4 => format!("https://sudokupad.app/{text}"),
        5 => format!("https://www.sudokuwiki.org/sudoku.htm?bd={text}"),
        6 => format!("https://sudokuexchange.com/play/?s={text}"),
        7 => format!("3x3{text}"),
        _ => format!(":0000:x:{text}"),
    };
    assert!(Reader::new(line.as_bytes()).count() > 0);
});
