//! Bytes as text. Mozilla's libraries tell the encodings apart and decode them.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a whole file. A byte-order mark names its encoding; without one, it is detected as a
/// browser would, which may miss where only a few bytes are not ASCII. Line ends are left as they are.
pub fn decode(file: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(file, true);
    let encoding = detector.guess(None, Utf8Detection::Allow);
    let (text, _, _) = encoding.decode(file);
    text.into_owned()
}

/// `source` without its byte-order mark, and in UTF-8 if that mark says UTF-16. Other bytes pass unchanged.
#[cfg(feature = "cli")]
pub fn text_stream<R: Read>(source: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// `source` in UTF-8, from UTF-16 if a byte-order mark says so. U+FFFD stands for each byte that is neither.
pub fn utf8_stream<R: Read>(source: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(source)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_JP, GBK, KOI8_U, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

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
    fn a_script_reads_in_the_encoding_of_its_country() {
        let russian = "; Поиск в ширину\n(display \"Решение найдено\")";
        let japanese = "; 幅優先探索でパズルを解く\n(display \"解が見つかりました\")";
        for (encoding, script) in [
            (WINDOWS_1252, "; Recherche en largeur, déjà résolue\n(display \"état final\")"),
            (WINDOWS_1250, "; Prohledávání do šířky\n(display \"řešení nalezeno\")"),
            (WINDOWS_1251, russian),
            (KOI8_U, russian),
            (SHIFT_JIS, japanese),
            (EUC_JP, japanese),
            (GBK, "; 广度优先搜索\n(display \"找到了一个解\")"),
        ] {
            assert_eq!(decode(&encoding.encode(script).0), script, "{}", encoding.name());
        }
    }

    #[test]
    fn the_shortest_files_are_read() {
        assert_eq!([decode(b""), decode(b"1"), decode(b"\xFF\xFE")], ["", "1", ""]);
    }
}
