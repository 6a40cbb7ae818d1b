//! The exact text that tidying leaves.

use crate::{MIND, WALK, source};

#[test]
fn a_tidy_file_is_left_as_it_is() {
    for text in [MIND, WALK] {
        assert_eq!(source(text).tidy().unwrap().text(), text);
    }
}

#[test]
fn spacing_is_made_regular_and_comments_stay_with_their_items() {
    let messy = "\n// Top\n\n\nGraph ( format:1,nodes:{ // all\n\n\"A\":Mood(\n rest : 0.50\n)/* a */,\n\n\n\n\
        // Second\n\t\"B\" /* why */ : Drive(),/* c */\"C\":Mood() // c  \n\n},edges:[ ]) // End";
    let expected = r#"// Top

Graph(
    format: 1,
    nodes: { // all
        "A": Mood(rest: 0.50), /* a */

        // Second
        /* why */
        "B": Drive(),
        /* c */ "C": Mood(), // c
    },
    edges: [],
) // End
"#;
    assert_eq!(source(messy).tidy().unwrap().text(), expected);
}

#[test]
fn broken_and_foreign_files_are_refused() {
    for (text, cause) in [("Graph(format: 1", "never closed"), ("Settings(volume: 1)", "not a graph or a scenario")] {
        assert!(source(text).tidy().unwrap_err().to_string().contains(cause));
    }
}
