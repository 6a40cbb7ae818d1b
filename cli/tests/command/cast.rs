//! `affectgraph cast`, and scenarios that take casts.

use crate::common::{Project, assert_has, table, words};
use std::fs;

const GRAPH: &str = r#"Graph(format: 1,
    nodes: {"Temper": Trait(value: 0.5), "Liking": Sentiment(range: (-1, 1), decay: Never), "Twice": Formula(is: "2 * Temper")},
    archetypes: {"Guard": (values: {"Temper": 0.7})})"#;

const SHEET: &str = "Name,Archetype,Tags,Temper,Liking: @orc,Liking: Zoë
René,Guard,,0.8,-0.5,0.25
Zoë,,\"baker, orc\",,,
Oven,(thing),tool,,,
";

const IMPORT: &str = "cast people.cast.ron --graph mind.ron --import people.csv --write";
const EXPORT: &str = "cast people.cast.ron --graph mind.ron";

fn with_sheet(sheet: impl AsRef<[u8]>) -> Project {
    let project = Project::empty().with("mind.ron", GRAPH);
    fs::write(project.0.path().join("people.csv"), sheet).unwrap();
    project
}

fn imported(sheet: impl AsRef<[u8]>) -> Project {
    let project = with_sheet(sheet);
    project.exits(0, &words(IMPORT));
    project
}

#[test]
fn a_sheet_makes_a_cast_that_prints_as_that_sheet() {
    let project = with_sheet(SHEET);
    assert_has(&project.exits(0, &words(IMPORT.trim_end_matches(" --write"))).out, &["René", "Oven"]);
    assert!(!project.0.path().join("people.cast.ron").exists());
    project.exits(0, &words(IMPORT));
    assert_has(&project.read("people.cast.ron"), &[r#""René": (archetype: "Guard", values: {"Temper": 0.8}"#]);
    assert_eq!(table(&project.exits(0, &words(EXPORT)).out), table(SHEET));
    assert_has(&project.exits(0, &words(IMPORT)).err, &["No changes"]);
}

#[test]
fn a_sheet_as_people_save_it_gives_the_clean_sheets_cast() {
    let clean = imported(SHEET).read("people.cast.ron");
    let german = "Name;Archetype;Tags;Temper;Liking: @orc;Liking: Zoë\r\nRené;Guard;;0,8;-0,5;0,25\r\n\
        Zoë;;baker, orc;;;\r\nOven;(thing);tool;;;\r\n";
    let texts = [
        german.to_owned(),
        format!("\u{feff}sep=;\r\n{german}"),
        format!("The people of the town,,,,,\n,,,,,\n{}\n\n", SHEET.replace("\nZoë", "\n,,,,,\n\nZoë")),
        SHEET.replace(
            "Name,Archetype,Tags,Temper,Liking: @orc,Liking: Zoë",
            "NAME, archetype ,tags,TEMPER,liking:@orc,LIKING : ZOË",
        ),
        SHEET.replace("Liking: Zoë", "Liking: Zoe\u{308}"),
        SHEET.replace("Guard", "guard").replace("(thing)", "(Thing)").replace("baker, orc", "@baker @orc"),
        german.replace(';', "\t").replace("-0,5", "−0,5"),
    ];
    let windows_1252 = Vec::from_iter(german.chars().map(|letter| letter as u8));
    let utf_16 =
        Vec::from_iter(format!("\u{feff}{}", german.replace(';', "\t")).encode_utf16().flat_map(u16::to_le_bytes));
    for sheet in texts.map(String::into_bytes).into_iter().chain([windows_1252, utf_16]) {
        assert_eq!(imported(&sheet).read("people.cast.ron"), clean, "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn names_that_look_like_formulas_stay_text_there_and_back() {
    let project = imported("Name,Tags,Liking: =Bo\n=Bo,-x,\n+Cy,,1\n");
    let (cast, sheet) = (project.read("people.cast.ron"), project.exits(0, &words(EXPORT)).out);
    assert_has(&cast, &[r#""=Bo": (tags: ["-x"])"#, r#""+Cy""#]);
    assert!(table(&sheet).concat().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{sheet}");
    assert_eq!(imported(sheet).read("people.cast.ron"), cast);
}

#[test]
fn an_import_changes_only_its_own_cells_and_keeps_comments() {
    let old = "// The town.\nCast(\n    format: 1,\n    characters: {\n        // She is new.\n        \
        \"Ann\": (tags: [\"orc\"], values: {\"Temper\": 0.1}),\n        \"Bo\": (values: {\"Temper\": 0.2}),\n    },\n)\n";
    let project = with_sheet("Name,Temper\nann,\n").with("people.cast.ron", old);
    project.exits(0, &words(IMPORT));
    assert_eq!(project.read("people.cast.ron"), old.replace(", values: {\"Temper\": 0.1}", ""));
}

#[test]
fn a_fault_names_its_cell_and_nothing_is_written() {
    for (sheet, parts) in [
        ("Name,Tempr\nAnn,1\n", &["B1", "Temper"][..]),
        ("Name,Temper\nAnn,1\nBo,hot\n", &["B3", "hot"]),
        ("Name,Temper\nAnn,2\n", &["B2", "0 to 1"]),
        ("Name,Twice\nAnn,1\n", &["B1", "Twice"]),
        ("Name,Archetype\nAnn,Gaurd\n", &["B2", "Guard"]),
        ("Name,Temper\nAnn,1\nAnn,0\n", &["A3", "Ann"]),
        ("Name,Temper\n,1\n", &["A2", "name"]),
        ("Name,Archetype,Temper\nOven,(thing),1\n", &["C2", "thing"]),
        ("Name,Liking: Berta\nBertha,\nAnn,1\n", &["B1", "Bertha"]),
        ("Who,Temper\nAnn,1\n", &["Name"]),
    ] {
        let project = with_sheet(sheet);
        let printed = project.exits(2, &words(IMPORT));
        assert_has(&printed.err, &[&["people.csv"], parts].concat());
        assert!(!project.0.path().join("people.cast.ron").exists());
    }
}

#[test]
fn a_scenario_takes_a_cast_and_adds_to_it() {
    let scenario = r#"Scenario(format: 1, graph: "mind.ron", duration: 1, casts: ["people.cast.ron"],
        cast: {"René": (sentiments: {"Liking": {"Oven": 1}}), "Ugg": (tags: ["orc"])},
        timeline: [
            Expect(at: 1, who: "René", node: "Twice", between: (1.59, 1.61)),
            Expect(at: 1, who: "René", node: "Liking", toward: "Oven", between: (1, 1)),
            Expect(at: 1, who: "René", node: "Liking", toward: "Ugg", between: (-0.5, -0.5)),
            Expect(at: 1, who: "Zoë", node: "Temper", between: (0.5, 0.5)),
        ])"#;
    let project = imported(SHEET).with("town.scenario.ron", scenario);
    project.exits(0, &words("run ."));
    project.exits(0, &words("fmt ."));
    assert!(!project.read("town.scenario.ron").contains("Guard"));
    project.exits(0, &words("check ."));

    let cast = project.read("people.cast.ron").replace("Temper", "Tempr");
    let project = project.with("people.cast.ron", &cast);
    assert_has(&project.exits(2, &words("run .")).err, &["people.cast.ron:", "Temper"]);
    fs::remove_file(project.0.path().join("people.cast.ron")).unwrap();
    assert_has(&project.exits(2, &words("check town.scenario.ron")).err, &["town.scenario.ron:", "people.cast.ron"]);
}
