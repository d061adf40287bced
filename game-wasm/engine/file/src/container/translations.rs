//! Checks a game's translations, so that a mistake is named when it is packed, and not met in play.

use std::collections::BTreeMap;

use serde_json::Value;

/// As `Intl.PluralRules` names them.
const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// Fails with a clause that says what is wrong, and where.
pub(crate) fn check(json: &str) -> Result<(), String> {
    // Some editors start a file with a byte order mark.
    let json = json.trim_start_matches('\u{feff}').trim_end();
    if json.is_empty() {
        return Ok(());
    }
    let languages: BTreeMap<String, BTreeMap<String, Value>> =
        serde_json::from_str(json).map_err(|error| error.to_string())?;
    for (language, texts) in &languages {
        if !is_language_tag(language) {
            return Err(format!(
                "{language:?} is no language tag, as \"es\" and \"zh-Hans\" are"
            ));
        }
        if let Some((text, _)) = texts.iter().find(|(_, it)| !is_translation(it)) {
            return Err(format!(
                "{text:?} in {language:?} must be a text, or plural forms with one for \"other\""
            ));
        }
    }
    Ok(())
}

fn is_language_tag(tag: &str) -> bool {
    let is_part = |part: &str| {
        (2..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    tag.split('-').all(is_part) && tag.split('-').next().is_some_and(|it| it.len() <= 3)
}

fn is_translation(value: &Value) -> bool {
    let is_form =
        |(form, text): (&String, &Value)| PLURAL_FORMS.contains(&&**form) && text.is_string();
    let forms = value.as_object();
    value.is_string() || forms.is_some_and(|it| it.contains_key("other") && it.iter().all(is_form))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn translations_may_be_absent_or_saved_on_windows() {
        let saved = "\u{feff}{\r\n\"es\": {\"{1} laps\": {\"one\": \"a\", \"other\": \"b\"}}}\r\n";

        assert_eq!([check(""), check(saved)], [Ok(()), Ok(())]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (json, clause) in [
            ("\n{\"es\": {\"Go\": \"Ya\",}}", "trailing comma at line 2"),
            (r#"{"Go": "Ya"}"#, "expected a map at line 1"),
            (r#"{"Spanish": {}}"#, "\"Spanish\" is no language tag"),
            (r#"{"zh_CN": {}}"#, "\"zh_CN\" is no language tag"),
            (r#"{"es": {"Go": 1}}"#, "\"Go\" in \"es\" must be a text"),
            (r#"{"es": {"Go": {"one": "Ya"}}}"#, "with one for \"other\""),
        ] {
            let error = check(json).unwrap_err();
            assert!(error.contains(clause), "{error}");
        }
    }
}
