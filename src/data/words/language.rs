//! What is particular to a language: its own letters, and its lower case, as in Unicode's `SpecialCasing.txt`.

use unicode_normalization::char::canonical_combining_class;

use crate::data::error::refuse;
use crate::data::messages::quoted;

const DOT_ABOVE: char = '\u{307}';
/// The combining class of the marks that stand above a letter.
const ABOVE: u8 = 230;

/// The codes of each language, and the letters of its alphabet from which Unicode could take an accent.
const OWN_LETTERS: [(&str, &str); 25] = [
    ("es spa gl glg eu eus", "ñ"),
    ("ru rus bg bul kk kaz", "й"),
    ("uk ukr", "йї"),
    ("be bel", "йў"),
    ("mk mkd", "ѓќ"),
    ("sv swe fi fin", "åäö"),
    ("da dan no nor nb nob nn nno", "å"),
    ("is isl", "áéíóúýö"),
    ("fo fao", "áíóúý"),
    ("et est", "äõöüšž"),
    ("lt lit", "ąčęėįšųūž"),
    ("lv lav", "āčēģīķļņšūž"),
    ("pl pol", "ąćęńóśźż"),
    ("cs ces", "čřšž"),
    ("sk slk", "äčôšž"),
    ("sl slv", "čšž"),
    ("hr hrv bs bos sr srp", "čćšž"),
    ("hu hun", "öőüű"),
    ("ro ron", "ăâîșțşţ"),
    ("sq sqi", "çë"),
    ("tr tur az aze azj", "çğöşü"),
    ("mt mlt", "ċġż"),
    ("eo epo", "ĉĝĥĵŝŭ"),
    ("vi vie", "ăâêôơư"),
    ("fa fas pes prs", "آ"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    /// The Arabic kaf and yeh stand for its own.
    Persian,
    /// Turkish and Azerbaijani, in which I is ı and İ is i.
    Turkic,
    /// An i or a j keeps its dot under an accent.
    Lithuanian,
    Other,
}

impl Language {
    /// Reads a BCP 47 tag, or the name of a locale such as `tr_TR.UTF-8`. Also gives the language's own letters.
    pub fn parse(tag: &str) -> Result<(Self, &'static str), String> {
        let lower = tag.split('.').next().unwrap_or(tag).to_ascii_lowercase();
        let mut parts = lower.split(['-', '_']);
        let language = parts.next().unwrap_or_default();
        let is_subtag = |part: &str| (2..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric());
        if !matches!(language.as_bytes(), [b'a'..=b'z', b'a'..=b'z'] | [b'a'..=b'z', b'a'..=b'z', b'a'..=b'z'])
            || !parts.all(is_subtag)
        {
            refuse!("{OPT_LANGUAGE} takes a tag such as tr or de-CH, not {}", quoted(tag));
        }
        let own = OWN_LETTERS.iter().find(|(codes, _)| codes.split(' ').any(|code| code == language));
        let kind = match language {
            "en" | "eng" => Self::English,
            "fa" | "fas" | "pes" | "prs" => Self::Persian,
            "tr" | "tur" | "az" | "aze" | "azj" => Self::Turkic,
            "lt" | "lit" => Self::Lithuanian,
            _ => Self::Other,
        };
        Ok((kind, own.map_or("", |(_, letters)| letters)))
    }

    pub fn lower_case(self, text: &str) -> String {
        if !matches!(self, Self::Turkic | Self::Lithuanian) {
            return text.to_lowercase();
        }
        let (mut own, mut dot_of_i) = (String::new(), None);
        for (at, c) in text.char_indices() {
            match (self, c) {
                (Self::Turkic, 'İ') => own.push('i'),
                (Self::Turkic, 'I') => {
                    dot_of_i = mark_above(text, at).filter(|&(_, mark)| mark == DOT_ABOVE).map(|(at, _)| at);
                    own.push(if dot_of_i.is_some() { 'i' } else { 'ı' });
                }
                _ if dot_of_i == Some(at) => {}
                (Self::Lithuanian, 'I' | 'J' | 'Į') if mark_above(text, at).is_some() => own.extend([c, DOT_ABOVE]),
                (Self::Lithuanian, 'Ì') => own.extend(['i', DOT_ABOVE, '\u{300}']),
                (Self::Lithuanian, 'Í') => own.extend(['i', DOT_ABOVE, '\u{301}']),
                (Self::Lithuanian, 'Ĩ') => own.extend(['i', DOT_ABOVE, '\u{303}']),
                _ => own.push(c),
            }
        }
        own.to_lowercase()
    }
}

/// The first mark above the letter that starts at the byte `letter`, with its own place.
fn mark_above(text: &str, letter: usize) -> Option<(usize, char)> {
    let after = text[letter..].char_indices().skip(1).map(|(at, c)| (letter + at, c, canonical_combining_class(c)));
    after.take_while(|mark| mark.2 != 0).find(|mark| mark.2 == ABOVE).map(|(at, mark, _)| (at, mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_of_special_casing_holds() {
        for (tag, upper, lower) in [
            ("tr_TR.UTF-8", "IŞIK İZ", "ışık iz"),
            ("AZ-Latn", "I\u{307} I\u{323}\u{307} I\u{301}\u{307}", "i i\u{323} ı\u{301}\u{307}"),
            ("lt", "I ÌÍĨ", "i i\u{307}\u{300}i\u{307}\u{301}i\u{307}\u{303}"),
            ("lit", "J\u{303} Į\u{301} I\u{328}", "j\u{307}\u{303} į\u{307}\u{301} i\u{328}"),
            ("tr", "ΟΔΟΣ", "οδος"),
            ("de-CH", "IÌ", "iì"),
        ] {
            assert_eq!(Language::parse(tag).unwrap().0.lower_case(upper), lower, "{tag}");
        }
    }

    #[test]
    fn a_name_is_no_tag() {
        assert!(["turkish", "", "t", "tr-", "t1", "tr TR"].iter().all(|tag| Language::parse(tag).is_err()));
    }
}
