//! Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark, or Latin-1.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a whole file, without its byte-order mark. Line ends are left as they are.
pub fn decode(bytes: &[u8]) -> String {
    match utf16_kind(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
        None => utf8_or_latin1(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)).into_owned(),
    }
}

/// `source` without its byte-order mark, and with UTF-16 turned into UTF-8. Other bytes pass
/// through untouched, for [`utf8_or_latin1`]. It waits for the first two bytes.
pub fn without_utf16<R: Read>(mut source: R) -> io::Result<impl Read + use<R>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(utf16_kind(&head))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(head).chain(source)))
}

/// UTF-8 where it is valid. Any other byte is read as Windows-1252, which extends Latin-1.
pub fn utf8_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
        return text;
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text.into()
}

/// Without a mark, UTF-16 shows in the zero half of its first character.
fn utf16_kind(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "; café “λ” 𝄞\r\n(1 2)";

    fn assert_reads_as(bytes: &[u8], expected: &str) {
        assert_eq!(decode(bytes), expected);
        let mut streamed = Vec::new();
        without_utf16(bytes).unwrap().read_to_end(&mut streamed).unwrap();
        assert_eq!(utf8_or_latin1(&streamed), expected);
    }

    #[test]
    fn unicode_reads_alike_with_and_without_a_mark() {
        for text in [TEXT.to_owned(), format!("\u{FEFF}{TEXT}")] {
            assert_reads_as(text.as_bytes(), TEXT);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_reads_as(&text.encode_utf16().flat_map(order).collect::<Vec<u8>>(), TEXT);
            }
        }
    }

    #[test]
    fn stray_bytes_are_latin1_and_leave_the_utf8_around_them() {
        assert_reads_as(b"caf\xE9 \x93x\x94 \xCE\xBB", "café “x” λ");
    }

    #[test]
    fn the_shortest_files_are_read() {
        assert_reads_as(b"", "");
        assert_reads_as(b"1", "1");
        assert_reads_as(b"\xFF\xFE", "");
    }
}
