//! Converts between serde data and script values.
