//! Tells apart the encodings that came before Unicode, by how much each reading looks like text.
//!
//! Each double-byte set puts its everyday characters in one block, so a right reading stays inside
//! that block. An everyday character scores 4 for its two bytes, and a Western accent at most 3.

use super::decode::Decoder;

pub(super) const WESTERN: &str = "windows-1252";
/// More characters than this add nothing to the judgement.
const SAMPLE: usize = 4000;
/// An SGF file's `CA` is often wrong, so it only settles a close call.
const DECLARED: i32 = 2;

/// Korean's block lies inside Chinese's, so the commonest characters of prose and names decide.
const COMMON_HANGUL: &str = "가각간감강개거건것게결경계고공과관광구국권규그근금기길김나난남내너네년노\
    는능니다단당대더던데도동되된두둔둑드들등때또라람래러런럼렇레려력렸로록료류르른를름리린림마막만많말\
    맞매며면명모목무문물미민바박반받발방배백번법변병보복본부분비빠사산삼상새생서석선성세소손송수순스습\
    승시식신실심아악안않알았야약양어언없었에여역연열영였예오와왕외요용우운원월위유윤으은을음의이인일임\
    입있자작장재저적전점정제조종좋주준중지진집차착창천철청초최치크태터토트판패표프하학한할함합해했행현\
    형호홍화환황회효후훈흑희";
const COMMON_HANZI: &str = "安八把白百败办半包宝保报北被本比必边变标别兵并波博不步部才参曹策层差常长\
    场超车陈成程持冲出处楚川春此次从存错打大代单但当到道得的德等邓低敌地第点电丁定东冬董动都斗杜度段对\
    多而二发法反范方防飞非分丰风峰锋冯夫福复该改感刚高哥个各给根更工攻公功古故关官冠光广规郭国果过还海\
    韩行好和何河很黑红洪后胡虎湖华化话换黄辉回会活或机基级即几己计记际加家间简见建剑江将交角较叫接节杰\
    结解界金进禁京经精井静九就局决绝军俊开看康可克空口快来蓝老乐了雷类离李理里力立利丽连联良两亮林灵刘\
    六龙路录吕陆罗落马么没梅美妹门们面民名明模末目拿哪那男南难内能你年宁牛女欧排盘彭朋平评破普七其奇棋\
    起气千前钱强青清情请秋求区曲取去全权却确然让人认任日荣如入软";

struct DoubleByte {
    label: &'static str,
    /// Parts of the names that files give it.
    names: &'static [&'static str],
    score: fn(lead: u8, trail: u8, letter: char) -> i32,
}

const DOUBLE_BYTE: [DoubleByte; 3] = [
    DoubleByte {
        label: "shift_jis",
        names: &["jis", "932", "31j"],
        score: |lead, _, _| match lead {
            0x82 | 0x83 => 6,
            0x81 | 0x88..=0x98 => 4,
            0x99..=0x9f | 0xe0..=0xea | 0xfa..=0xfc => 1,
            _ => -1,
        },
    },
    DoubleByte {
        label: "gbk",
        names: &["gb", "936"],
        score: |lead, trail, letter| match (lead, trail) {
            (0xb0..=0xc8, 0xa1..) if COMMON_HANZI.contains(letter) => 6,
            (0xc9..=0xd7, 0xa1..) => 5,
            (0xa1 | 0xa3 | 0xb0..=0xc8, 0xa1..) => 4,
            (0xd8..=0xf7, 0xa1..) => 2,
            _ => 1,
        },
    },
    DoubleByte {
        label: "euc-kr",
        names: &["kr", "ks", "949"],
        score: |lead, trail, letter| match (lead, trail) {
            (0xb0..=0xc8, 0xa1..) if COMMON_HANGUL.contains(letter) => 7,
            (0xa1 | 0xa3 | 0xa4 | 0xb0..=0xc8, 0xa1..) => 4,
            _ => 0,
        },
    },
];

pub(super) fn decode(bytes: &[u8], decoder: Decoder) -> Option<String> {
    let declared = declared(bytes);
    let mut best = (western_score(bytes), None);
    for encoding in &DOUBLE_BYTE {
        // A file may be cut in the middle of its last character.
        let cut = || decoder(encoding.label, bytes.split_last()?.1);
        let Some(text) = decoder(encoding.label, bytes).or_else(cut) else { continue };
        let named = encoding.names.iter().any(|name| declared.contains(name));
        let score = encoding.judge(bytes, &text) + if named { DECLARED } else { 0 };
        if score > best.0 {
            best = (score, Some(text));
        }
    }
    best.1.or_else(|| decoder(WESTERN, bytes))
}

fn declared(bytes: &[u8]) -> String {
    let start = bytes.windows(3).take(SAMPLE).position(|three| three == b"CA[");
    let value = bytes[start.map_or(bytes.len(), |start| start + 3)..].iter().take(20);
    value
        .take_while(|&&byte| byte != b']')
        .map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}

fn is_letter(bytes: &[u8], index: usize) -> bool {
    bytes.get(index).is_some_and(u8::is_ascii_alphabetic)
}

impl DoubleByte {
    fn judge(&self, bytes: &[u8], text: &str) -> i32 {
        let (mut at, mut total, mut seen, mut after_letter) = (0, 0, 0, false);
        for letter in text.chars() {
            let byte = |index: usize| bytes.get(index).copied().unwrap_or_default();
            let (lead, trail) = (byte(at), byte(at + 1));
            at += match letter {
                _ if lead <= 0x80 => 1,
                '\u{ff61}'..='\u{ff9f}' => 1,
                _ if trail.is_ascii_digit() => 4,
                _ => 2,
            };
            if lead >= 0x80 {
                // An accent or a quotation mark and the letter after it also make a pair.
                let in_word = after_letter || trail.is_ascii() && is_letter(bytes, at);
                total += (self.score)(lead, trail, letter) - if in_word { 3 } else { 0 };
                seen += 1;
            }
            after_letter = letter.is_ascii_alphabetic();
            if seen == SAMPLE {
                break;
            }
        }
        total
    }
}

/// Western text has its accents and marks one or two at a time.
fn western_score(bytes: &[u8]) -> i32 {
    let upper = |index: usize| bytes.get(index).is_some_and(|byte| !byte.is_ascii());
    let score = |at: usize| {
        let before = at.wrapping_sub(1);
        match bytes[at] {
            // A drawn result, with a typographic dash.
            0xbd if matches!(bytes[at..], [_, 0x96 | 0x97, 0xbd, ..]) => 9,
            0x81 | 0x8d | 0x8f | 0x90 | 0x9d => -4,
            _ if !upper(before) && !upper(at + 1) => 3,
            0xc0.. if is_letter(bytes, before) || is_letter(bytes, at + 1) => 2,
            _ => 0,
        }
    };
    (0..bytes.len()).filter(|&at| upper(at)).take(SAMPLE).map(score).sum()
}
