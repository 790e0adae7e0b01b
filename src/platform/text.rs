//! Bytes as text. Mozilla's libraries tell the encodings apart and decode them: UTF-16 by its
//! byte-order mark, and all others a line at a time, so that a pipe reads just as a file does.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// One line is too little to go by: alone, Latin-1's `áéíóú` passes for Hebrew. So the detector is given a
/// western country, and this text first. Its bytes make sense as UTF-8 and as Windows-1252, which extends
/// Latin-1 (`ÉŽ É˜ â€™ groß’s …`), and as nothing else.
const WESTERN_SAMPLE: &str = "Ɏ ɘ ’ gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s \
    gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s gro\u{7D2}s ";

/// `source` without its byte-order mark, as bytes that can be split at `\n` for [`decode_line`].
pub fn text_stream<R: Read>(source: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The text of one line of a [`text_stream`].
pub fn decode_line(line: &[u8]) -> Cow<'_, str> {
    // ASCII is the same in every encoding, and to ask would take most of a reader's time.
    if line.is_ascii() {
        return encoding_rs::mem::decode_latin1(line);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(WESTERN_SAMPLE.as_bytes(), false);
    detector.feed(line, true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode_without_bom_handling(line).0
}

/// The text of a whole file, be it UTF-8, UTF-16 or Latin-1. Line ends are left as they are.
pub fn decode(file: &[u8]) -> String {
    let mut bytes = Vec::with_capacity(file.len());
    text_stream(file).read_to_end(&mut bytes).expect("reading from memory cannot fail");
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_reads_alike_in_each_of_its_forms() {
        let text = "; café “λ” 𝄞\r\n(1 2)";
        let marked = format!("\u{FEFF}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for bytes in [text.as_bytes(), marked.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)]
        {
            assert_eq!(decode(bytes), text);
        }
    }

    #[test]
    fn every_latin1_character_is_read_wherever_it_stands() {
        for character in ('\u{A0}'..='ÿ').chain("‘’“”–—€".chars()) {
            for line in
                ["; caf@\n", "1@2 3\n", "4 @ 5", "(display \"@\")", "\"ma@ana\"", "@tat", "#\\@ ", "@@@@@@@@"]
            {
                let line = line.replace('@', &character.to_string());
                assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&line).0), line);
            }
        }
    }

    #[test]
    fn latin1_is_not_taken_for_another_alphabet() {
        for line in ["áéíóú", "ÀÉÎÕÜ", "µs ± 5° ½ ¼ ×÷", "Ðð Þþ ýý", "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ"]
        {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(line).0), line);
        }
    }

    #[test]
    fn a_latin1_line_leaves_the_utf8_around_it() {
        assert_eq!(decode(b"\xCE\xBB\ncaf\xE9 \x93x\x94\n\xCE\xBB"), "λ\ncafé “x”\nλ");
    }

    #[test]
    fn the_shortest_files_are_read() {
        assert_eq!([decode(b""), decode(b"1"), decode(b"\xFF\xFE")], ["", "1", ""]);
    }
}
