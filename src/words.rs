//! Counts in words.

/// `12,345`
pub(crate) fn with_commas(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// `1 move`, or `2 moves`.
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}
