//! Reads tables as spreadsheets save them and as people type them. Weights, lines and casts share this.

pub(super) mod cells;
pub(super) mod numbers;
pub(super) mod spellings;

/// Rows of cells as text, with quotes where they are needed.
pub fn to_text<R: IntoIterator<Item: AsRef<[u8]>>>(rows: impl IntoIterator<Item = R>, separator: u8) -> String {
    const IN_MEMORY: &str = "rows of texts can be written to memory";
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect(IN_MEMORY));
    String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY)
}

/// The cells of a block that a spreadsheet has copied: a line for each row, with tabs between cells.
pub fn from_clipboard(text: &str) -> Vec<Vec<String>> {
    let reader =
        csv::ReaderBuilder::new().delimiter(b'\t').has_headers(false).flexible(true).from_reader(text.as_bytes());
    let cell = |text: &str| spellings::without_apostrophe(cells::trimmed(text)).to_owned();
    reader.into_records().flatten().map(|row| row.iter().map(cell).collect()).collect()
}

/// The reverse. Text that a spreadsheet would run as a formula gets an apostrophe.
pub fn to_clipboard<R: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = R>) -> String {
    let cell = |text: String| if numbers::is_number(&text) { text } else { super::csv_text(&text) };
    to_text(rows.into_iter().map(|row| row.into_iter().map(cell)), b'\t')
}
