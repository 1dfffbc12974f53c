//! From the bytes of a file, or a pasted text, to what the readers take.

use std::borrow::Cow;

use super::LARGEST_FILE;
use super::format::Source;
use super::legacy;
use crate::words::{Message, Word};

/// Decodes as the WHATWG Encoding Standard does, and gives `None` at any malformed byte.
pub(crate) type Decoder = fn(label: &str, bytes: &[u8]) -> Option<String>;

const MARK: char = '\u{feff}';
/// DOS ended a text file with Ctrl-Z.
const END_OF_FILE: char = '\u{1a}';

impl Source {
    pub(crate) fn from_bytes(bytes: Vec<u8>, decoder: Decoder) -> Result<Self, Message> {
        check_size(bytes.len() as u64)?;
        if let Some(text) = utf16(&bytes) {
            return tidy(text);
        }
        // Zeros at the end are padding. No text has them anywhere else.
        let length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        if bytes[..length].contains(&0) {
            return Ok(Self::Binary(bytes));
        }
        tidy(String::from_utf8(bytes).or_else(|error| {
            let bytes = &error.as_bytes()[..length];
            let text = mostly_utf8(bytes, decoder).or_else(|| legacy::decode(bytes, decoder));
            text.ok_or(Word::FileEncoding)
        })?)
    }

    pub(crate) fn from_text(text: &str) -> Result<Self, Message> {
        check_size(text.len() as u64)?;
        tidy(text.to_owned())
    }
}

/// Refuses a file by its length in bytes, which is known before it is read.
pub(crate) fn check_size(length: u64) -> Result<(), Message> {
    if length > LARGEST_FILE as u64 {
        return Err(Word::FileTooLarge.with("limit", LARGEST_FILE >> 20));
    }
    Ok(())
}

/// Joining files leaves their marks and their ends in the middle.
fn tidy(mut text: String) -> Result<Source, Message> {
    text.truncate(text.trim_end_matches('\0').len());
    // A CR LF that was converted twice has two CRs.
    for (odd, plain) in [("\r\r\n", "\n"), ("\r\n", "\n")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    for end in ['\r', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}', END_OF_FILE] {
        if text.contains(end) {
            text = text.replace(end, "\n");
        }
    }
    if text.contains(MARK) {
        text = text.replace(MARK, "");
    }
    if text.trim().is_empty() { Err(Word::FileEmpty.into()) } else { Ok(Source::Text(text)) }
}

/// Without a mark, UTF-16 shows by its share of ASCII or full-width letters, which moves are in.
fn utf16(bytes: &[u8]) -> Option<String> {
    const SAMPLE: usize = 4096;
    [u16::from_le_bytes, u16::from_be_bytes].into_iter().find_map(|unit| {
        let units = || bytes.chunks_exact(2).map(move |pair| unit([pair[0], pair[1]]));
        let count = |wanted: fn(&u16) -> bool| units().take(SAMPLE).filter(wanted).count();
        let plain = count(|unit| matches!(unit, 0x20..=0x7e | 0xff01..=0xff5e));
        let controls = count(|unit| matches!(unit, 0..=8 | 0xe..=0x19 | 0x1b..=0x1f));
        let unmarked = plain > 1 && controls == 0 && plain * 4 >= count(|_| true);
        (units().next() == Some(MARK as u16) || unmarked).then(|| {
            let letters = char::decode_utf16(units());
            letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        })
    })
}

/// UTF-8 that was cut short, or joined to a Western file, whose bytes are then read as such.
fn mostly_utf8(bytes: &[u8], decoder: Decoder) -> Option<String> {
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    // Double-byte text is well-formed UTF-8 here and there by chance.
    if sound < 2 * stray && !bytes.starts_with("\u{feff}".as_bytes()) {
        return None;
    }
    let upper: Vec<u8> = (0x80..=0xff).collect();
    let upper: Vec<char> = decoder(legacy::WESTERN, &upper)?.chars().collect();
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(|&byte| upper.get(usize::from(byte & 0x7f))));
    }
    Some(text)
}

/// The ASCII that a full-width letter, an unusual space or a typographic dash stands for.
pub(crate) fn fold_char(letter: char) -> char {
    match letter {
        '\0'..='\u{7f}' => letter,
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        '\u{2010}'..='\u{2015}' | '−' | 'ー' => '-',
        '、' => ',',
        '。' => '.',
        '\u{200b}'..='\u{200f}' | '\u{2060}' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// For move text only: names and comments keep their letters. Byte offsets change, lines do not.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(fold_char).collect() }
}

/// The `Decoder` of native code. Its tables would add 176 kB to the page, so there the browser decodes.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn native(label: &str, bytes: &[u8]) -> Option<String> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes())?;
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Cow::into_owned)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        Source::from_bytes(bytes.to_vec(), native).unwrap().text().to_owned()
    }

    #[test]
    fn older_encodings_are_told_apart() {
        for (encoding, names) in [
            (WINDOWS_1252, "Müller|Conceição|it’s “good”|Hübner, René|½–½|Ångström|très bien à é"),
            (SHIFT_JIS, "田中|表|連珠の対局|ソフト|中村 茂|黒の勝ち"),
            (GBK, "曹冬|李明|黑胜|五子棋比赛|王小东|白方认输|刘超"),
            (EUC_KR, "김민수|이창호|흑 승|오목 대회|박지훈|좋은 수"),
        ] {
            for name in names.split('|') {
                for text in [format!("[White \"{name}\"]\n"), format!("(;CA[UTF-8]PB[{name}])")] {
                    assert_eq!(decoded(&encoding.encode(&text).0), text, "{}", encoding.name());
                }
            }
        }
    }

    #[test]
    fn a_wrong_declaration_gives_way_to_the_text() {
        let text = "(;CA[gb2312]C[흑이 이겼습니다])";
        assert_eq!(decoded(&EUC_KR.encode(text).0), text);
    }

    #[test]
    fn utf16_needs_no_mark() {
        for text in ["1. e4 {é 黒}", "ｆ５ｄ６ｃ３"] {
            for mark in ["", "\u{feff}"] {
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let units = mark.encode_utf16().chain(text.encode_utf16());
                    assert_eq!(decoded(&units.flat_map(order).collect::<Vec<_>>()), text);
                }
            }
        }
    }

    #[test]
    fn joined_files_lose_their_marks_and_ends() {
        let joined = "\u{feff}a\r\nb\r\u{1a}\u{feff}é\r\r\n\0\0";
        assert_eq!(decoded(joined.as_bytes()), "a\nb\n\né\n");
        assert_eq!(decoded(&["éàü ".as_bytes(), b"Ren\xe9 "].concat()), "éàü René ");
    }

    #[test]
    fn binary_empty_and_oversized_files_are_known() {
        let read =
            |bytes: &[u8]| Source::from_bytes(bytes.to_vec(), native).map_err(|why| why.word);
        assert!(matches!(read(&[20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 232, 7]), Ok(Source::Binary(_))));
        assert_eq!(read("\u{feff} \r\n".as_bytes()).unwrap_err(), Word::FileEmpty);
        assert_eq!(read(&vec![0; LARGEST_FILE + 1]).unwrap_err(), Word::FileTooLarge);
    }

    #[test]
    fn moves_fold_to_ascii() {
        assert_eq!(fold("Ｏ–Ｏ\u{a0}ｆ５\u{3000}é\n"), "O-O f5 é\n");
    }
}
