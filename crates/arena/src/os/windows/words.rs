//! Command lines in which a backslash is part of a path.

use std::borrow::Cow;

use shell_words::ParseError;

/// Splits `line` at white space that is outside single or double quotes.
pub fn split(line: &str) -> Result<Vec<String>, ParseError> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (quote, character) {
            (None, ' ' | '\t' | '\r' | '\n') => words.extend(word.take()),
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            _ if quote == Some(character) => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    if quote.is_some() { Err(ParseError) } else { Ok(words) }
}

/// Quotes `word` for both PowerShell and cmd, or for PowerShell alone if it looks like a variable.
pub fn quote(word: &str) -> Cow<'_, str> {
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || r"-_./\:=".contains(it)) {
        return word.into();
    }
    if word.contains(['$', '`', '%']) {
        return format!("'{}'", word.replace('\'', "''")).into();
    }
    // Backslashes escape a quote that follows them, unless they are doubled.
    let parts = word.split('"').map(|it| [it, &it[it.trim_end_matches('\\').len()..]].concat());
    format!("\"{}\"", parts.collect::<Vec<_>>().join("\"\"")).into()
}
