//! `ops draw`.

use crate::sandbox::{Sandbox, repository};

/// The text of each `<text>`, with the colour of the shape under it.
fn labels(arguments: &str) -> Vec<(String, Option<String>)> {
    let svg = Sandbox::new()
        .shell(&format!("ops draw {arguments}"))
        .fine();
    assert!(!svg.contains("href") && !svg.contains("url("));
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    let ground =
        |text: roxmltree::Node| Some(text.prev_sibling_element()?.attribute("fill")?.to_owned());
    texts
        .map(|text| (text.text().unwrap().to_owned(), ground(text)))
        .collect()
}

fn texts(arguments: &str) -> String {
    labels(arguments)
        .into_iter()
        .map(|(text, _)| text)
        .collect::<Vec<_>>()
        .join("|")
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
    let keys = labels(r#"--keypad --from '<' -e 'keypad layout ["<" "&" "\"" a]'"#);
    assert_eq!(
        keys.iter()
            .map(|(name, _)| name.as_str())
            .collect::<String>(),
        "<&\"a"
    );
    assert!(keys[0].1 == keys[1].1 && keys[1].1 != keys[2].1 && keys[2].1 == keys[3].1);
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
    let page = std::fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let commands: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with("$ ops draw"))
        .map(|line| &line[2..])
        .collect();
    assert!(!commands.is_empty());
    for command in commands {
        let (sandbox, name) = (Sandbox::new(), command.rsplit(' ').next().unwrap());
        sandbox.shell(command).fine();
        let kept = snapbox::Data::read_from(&repository().join("docs/pictures").join(name), None);
        snapbox::assert_data_eq!(sandbox.read(name), kept.raw());
    }
}
