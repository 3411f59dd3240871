//! `ops draw`.

use crate::sandbox::{Sandbox, repository};

/// A `<text>` of a picture.
struct Label {
    text: String,
    /// The colour of the shape under it.
    ground: Option<String>,
}

/// The labels of the picture that a shell command prints.
fn labels_from(command: &str) -> Vec<Label> {
    let svg = Sandbox::new().shell(command).fine();
    assert!(!svg.contains("href") && !svg.contains("url("));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut labels = Vec::new();
    for node in document.descendants() {
        if node.has_tag_name("text") {
            let shape = node.prev_sibling_element().unwrap();
            labels.push(Label {
                text: node.text().unwrap().to_owned(),
                ground: shape.attribute("fill").map(str::to_owned),
            });
        }
    }
    labels
}

/// The texts of those labels, with bars between them.
fn texts_from(command: &str) -> String {
    let labels = labels_from(command).into_iter();
    let texts: Vec<_> = labels.map(|label| label.text).collect();
    texts.join("|")
}

fn texts(arguments: &str) -> String {
    texts_from(&format!("ops draw {arguments}"))
}

#[test]
fn a_picture_shows_the_final_board_or_every_step() {
    let script = "-e 'init [2 2]\nL\nprint\nP 1 2 4\nR'";
    assert_eq!(texts(script), "8");
    assert_eq!(
        texts(&format!("--steps {script}")),
        "2|2|L|4|P 1 2 4|4|4|R|8"
    );
    assert_eq!(
        texts(&format!("--steps --lines 3..4 {script}")),
        "4|P 1 2 4|4|4"
    );
}

#[test]
fn a_strip_takes_200_steps_and_no_more() {
    let strip = |steps| Sandbox::new().shell(&format!("ops draw --steps -e {}", "L".repeat(steps)));
    assert_eq!(strip(200).fine().matches("<path").count(), 200);
    assert!(strip(201).failed(2).contains("at most 200 steps"));
}

#[test]
fn keys_stay_text_and_those_that_may_follow_are_lit() {
    let command = r#"ops draw --keypad --from '<' -e 'keypad layout ["<" "&" "\"" a]'"#;
    assert_eq!(texts_from(command), "<|&|\"|a");
    let keys = labels_from(command);
    assert_eq!(keys[0].ground, keys[1].ground);
    assert_ne!(keys[1].ground, keys[2].ground);
    assert_eq!(keys[2].ground, keys[3].ground);
}

#[test]
fn an_input_is_drawn_with_its_own_tiles_and_its_reference_does_not_run() {
    let draw = "ops draw --format line --size 2x3 --tiles '1..5,<wall>' --reference false";
    let command = format!(r"printf '3 0 <wall>\n5 3 1\n' | {draw}");
    assert_eq!(texts_from(&command), "3|<wall>|5|3|1");
    let tiles = labels_from(&command);
    assert_eq!(tiles[0].ground, tiles[3].ground);
    assert_ne!(tiles[0].ground, tiles[2].ground);
}

#[test]
fn a_batch_is_drawn_whole_or_one_case_at_a_time() {
    let draw = r"printf '2\n1 up\n8\n2 left\n2 2\n0 4\n' | ops draw --format kickstart";
    assert_eq!(texts_from(draw), "case 1|8|case 2|2|2|4");
    assert_eq!(texts_from(&format!("{draw} --case 2")), "2|2|4");
    assert_eq!(
        texts_from(&format!("{draw} --case 2 --steps")),
        "2|2|4|L|4|4"
    );
}

#[test]
fn what_cannot_be_drawn_by_a_format_is_refused() {
    let refusals = [
        ("--format line bad.in", "this row has 3 cells"),
        ("--format line 1.in 1.in", "the picture is of one input"),
        ("--format line -e L", "the picture is of one input"),
        ("--format line 1.in --case 2", "the input has 1 case"),
        ("--format line 1.in --keypad", "only boards can be drawn"),
        ("--puzzle keypad --input '{level}' level.in", "only boards"),
        (
            "--format line 1.in --steps --reference cat",
            "standard rule",
        ),
        ("--size 1x4 1.in", "no format is given"),
        ("--format f.toml 1.in -o f.toml --force", "this run uses"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "2 2 0 4\n");
    sandbox.write("bad.in", "2 2 0\n");
    sandbox.write("level.in", "3\n");
    sandbox.write("f.toml", "format = 'line'\n");
    for (arguments, words) in refusals {
        let err = sandbox.shell(&format!("ops draw {arguments}")).failed(2);
        assert!(err.contains(words), "{arguments}: {err}");
    }
}

#[test]
fn a_picture_replaces_only_an_earlier_picture_or_an_empty_file() {
    let sandbox = Sandbox::new();
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>"#;
    for (content, arguments) in [
        ("L\n", "-o kept more.ops"),
        ("L\n", "-o kept <kept"),
        ("L\n", "-o kept --force <kept"),
        ("L\n", "-o /dev/fd/3 -e L 3<kept"),
        (drawing, "-o kept -e L"),
    ] {
        sandbox.write("kept", content);
        sandbox
            .shell(&format!("echo R >more.ops; ops draw {arguments}"))
            .failed(2);
        assert_eq!(sandbox.read("kept"), content);
    }
    let picture = sandbox.shell("ops draw -e R").fine();
    for line in [
        "ops draw -o kept --force -e R",
        ": >kept; ops draw -o kept -e L; ops draw -o kept -e R",
    ] {
        sandbox.shell(line).fine();
        assert_eq!(sandbox.read("kept"), picture);
    }
}

#[test]
fn a_picture_on_standard_output_is_appended() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("echo earlier >log; (ops draw -e L -o /dev/stdout; echo later) >>log")
        .fine();
    let picture = sandbox.shell("ops draw -e L").fine();
    assert_eq!(sandbox.read("log"), format!("earlier\n{picture}later\n"));
}

#[test]
fn the_pictures_of_the_manual_are_current() {
    let docs = repository().join("docs");
    for page in ["command-line.md", "formats.md"] {
        let page = std::fs::read_to_string(docs.join(page)).unwrap();
        let sandbox = sandbox_with_files_of(&page);
        assert!(page.contains("\n$ ops draw"));
        for line in page.lines().filter(|line| line.starts_with("$ ops draw")) {
            sandbox.shell(line.trim_start_matches("$ ")).fine();
            let (_, picture) = line.rsplit_once(" -o ").unwrap();
            let kept = snapbox::Data::read_from(&docs.join("pictures").join(picture), None);
            snapbox::assert_data_eq!(sandbox.read(picture), kept.raw());
        }
    }
}

/// A sandbox with a file for each block of a page that is marked `file=NAME`.
fn sandbox_with_files_of(page: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = kind.split_once(" file=") {
            sandbox.write(name, body);
        }
    }
    sandbox
}
