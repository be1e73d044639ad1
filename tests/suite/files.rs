//! What the command writes, and what it must leave alone.

use std::fs::{read_dir, read_to_string};
#[cfg(unix)]
use std::process::Command;

#[cfg(unix)]
use crate::command::{BINARY, finish};
use crate::command::{Folder, board, command, json, json_lines, run, split, start, wait_for};

#[test]
fn a_ranking_is_written_for_excel() {
    let folder = Folder::new();
    folder.file("=1+1.txt", board("sample.txt"));
    folder.file(
        "b.json",
        r#"{"name": "＝HYPERLINK(\"x\"), y", "colours": [[1]]}"#,
    );
    folder
        .run(&["solve", "=1+1.txt", "b.json", "--csv", "out.csv"])
        .ok();
    let written = folder.read("out.csv");
    let lines: Vec<&str> = written.split("\r\n").collect();
    assert!(lines[0].starts_with("\u{feff}rank,card,name,payout_rate"));
    assert!(
        lines[1].starts_with("1,b.json,\"'＝HYPERLINK(\"\"x\"\"), y\",8.5,0.32,"),
        "{}",
        lines[1]
    );
    assert!(lines[2].starts_with("2,'=1+1.txt,,1.452"));
}

#[test]
fn a_bad_output_path_is_refused_before_the_run() {
    let folder = Folder::new();
    // The run would take months.
    for path in [folder.path("missing/page.html"), folder.path("")] {
        run(&["simulate", "--games", "1e15", "--html", &path]).refuses(&[&path]);
    }
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::new();
    let card = folder.file("card.csv", board("sample.txt"));
    let rules = folder.file("rules", "{}");
    let out = folder.path("out");
    run(&["solve", &card, "--csv", &folder.path("./card.csv")]).refuses(&["already reads"]);
    run(&["survey", "--rank", &card, "--csv", &card]).refuses(&["already reads"]);
    run(&["simulate", "--rules", &rules, "--html", &rules]).refuses(&["already reads"]);
    run(&["solve", "--csv", &out, "--html", &out]).refuses(&["already reads"]);
    run(&["solve", "--csv", &card]).refuses(&["not overwritten"]);
    assert_eq!(read_to_string(card).unwrap(), board("sample.txt"));
    assert_eq!(read_dir(folder.root()).unwrap().count(), 2);
}

#[test]
fn not_even_force_overwrites_a_card_that_a_folder_or_log_brings_in() {
    let folder = Folder::new();
    let card = folder.file("card.csv", board("sample.txt"));
    run(&["solve", &folder.path("."), "--csv", &card, "--force"]).refuses(&["already reads"]);
    folder.file("log.csv", "card,balls\ncard,1 2 3 4 5 6 8 7");
    folder
        .run(&["check", "log.csv", "--xlsx", "card.csv", "--force"])
        .refuses(&["already reads"]);
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = Folder::new();
    let page = folder.file("page.html", "mine");
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" solve --force --html \"$1\"";
    finish(Command::new("sh").args(["-c", limited, BINARY, &page])).refuses(&["page.html"]);
    assert_eq!(read_to_string(page).unwrap(), "mine");
    assert_eq!(read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn only_what_is_empty_or_just_as_we_wrote_it_is_replaced() {
    let folder = Folder::new();
    let commands = [
        "solve --html out",
        "solve --csv out",
        "solve --xlsx out",
        "show --svg out",
        "tune boards/sample.txt --target 1 --save-rules out",
        "survey --cards 2 --seed 1 --save-best out",
    ];
    folder.file("boards/sample.txt", board("sample.txt"));
    let write = |line: &str| folder.run(&split(line));
    let workbook = std::fs::read("tests/cases/logs/book.xlsx").unwrap();
    for own in commands {
        for mine in [
            &b"R G\nR X"[..],
            b"{\"chest_line\": 0}",
            b"card,crystals,payout_rate,full_clear,memo",
            &workbook,
        ] {
            folder.file("out", mine);
            write(own).refuses(&["not overwritten", "--force"]);
            assert_eq!(std::fs::read(folder.path("out")).unwrap(), mine);
        }
        write(&format!("{own} --force")).ok();
        write(own).ok();
        let mut edited = std::fs::read(folder.path("out")).unwrap();
        let middle = edited.len() / 2;
        edited[middle] ^= 1;
        folder.file("out", &edited);
        write(own).refuses(&["not overwritten", "--force"]);
        assert_eq!(std::fs::read(folder.path("out")).unwrap(), edited);
        folder.file("out", "");
        write(own).ok();
    }
    folder.file("index.html", "mine");
    write("solve --html index.html").refuses(&["not overwritten", "--force"]);
    assert_eq!(folder.read("index.html"), "mine");
}

#[test]
fn other_results_replace_a_sealed_file_but_no_table() {
    let folder = Folder::new();
    for (flag, is_sealed) in [
        ("html", true),
        ("xlsx", true),
        ("svg", true),
        ("csv", false),
    ] {
        let name = format!("out.{flag}");
        let write = |more: &str| folder.run(&split(&format!("solve --{flag} {name} {more}")));
        write("").ok();
        let first = std::fs::read(folder.path(&name)).unwrap();
        let code = write("--set chest_line=0").code;
        let is_replaced = std::fs::read(folder.path(&name)).unwrap() != first;
        assert_eq!((code == Some(0), is_replaced), (is_sealed, is_sealed));
    }
}

#[test]
fn a_file_that_holds_the_new_bytes_is_left_alone() {
    let folder = Folder::new();
    for (line, name) in [
        ("solve --csv out.csv", "out.csv"),
        ("generate --seed 1 --count 2 --out .", "card-000002.txt"),
    ] {
        let written = || {
            folder.run(&split(line)).ok();
            let file = std::fs::metadata(folder.path(name)).unwrap();
            file.modified().unwrap()
        };
        assert_eq!(written(), written());
    }
}

#[cfg(unix)]
#[test]
fn a_stream_is_written_to_and_never_replaced() {
    let folder = Folder::new();
    for stream in ["/dev/stdout >>", "/dev/fd/3 3>>"] {
        folder.file("a.txt", "mine\n");
        let line = format!("\"$0\" solve --json --csv {stream} a.txt");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, BINARY]).current_dir(folder.root());
        finish(&mut shell).ok();
        assert!(
            folder.read("a.txt").starts_with("mine\n\u{feff}rank,card"),
            "{stream}"
        );
    }
}

#[test]
fn a_folders_own_outputs_are_passed_over() {
    let folder = Folder::new();
    folder.file("cards/R.txt", board("sample.txt"));
    folder.file("cards/[2].txt", board("chance.txt"));
    let args = [
        "solve",
        "cards",
        "--csv",
        "cards/ranking.csv",
        "--xlsx",
        "cards/all.xlsx",
        "--html",
        "cards/page.txt",
        "--what-if",
    ];
    let first = folder.run(&args).ok();
    let again = folder.run(&args);
    assert_eq!(again.out, first);
    assert_eq!(again.err, "");
    // Shells on Windows pass a wildcard on without expanding it.
    assert_eq!(
        folder.run(&["solve", "cards/*.txt", "--what-if"]).ok(),
        first
    );
    folder
        .run(&["show", "cards/*.txt"])
        .refuses(&["2 files match"]);
    folder.run(&["solve", "*.wl"]).refuses(&["no file matches"]);
}

#[test]
fn generate_overwrites_nothing() {
    let folder = Folder::new();
    let mine = folder.file("card-000002.txt", "mine");
    run(&["generate", "--count", "3", "--out", &folder.path("")]).refuses(&["card-000002.txt"]);
    assert_eq!(read_to_string(mine).unwrap(), "mine");
    assert_eq!(read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn what_is_printed_reads_back() {
    let folder = Folder::new();
    let rules = json(&split(
        "rules --set chest_odds=1,0.125,0,0,0,2 --set falling=groups",
    ));
    let saved = folder.file("rules.json", rules.to_string());
    assert_eq!(json(&["rules", "--rules", &saved]), rules);

    let dealt = json_lines(&[
        "generate",
        "--seed",
        "5",
        "--count",
        "2",
        "--out",
        &folder.path("cards"),
    ]);
    for file in [
        folder.path("cards/card-000002.txt"),
        folder.file("card.json", dealt[1].to_string()),
    ] {
        let shown = json(&["show", &file]);
        assert_eq!(shown["colours"], dealt[1]["colours"]);
        assert_eq!(shown["numbers"], dealt[1]["numbers"]);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut lines = vec!["generate --count 1e7 --json"];
    if cfg!(unix) {
        lines.push("solve boards/lists/made-up.txt --xlsx /dev/stdout");
        lines.push("survey --cards 200 --crystals 9 --csv /dev/stdout");
    }
    for line in lines {
        let mut child = start(&mut command(&split(line)));
        drop(child.stdout.take());
        let ran = wait_for(child);
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_wildcard_finds_a_name_that_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    let card = folder.file("g/a.txt", "R1 G2");
    let shift_jis = std::ffi::OsStr::from_bytes(b"\x83J.txt");
    let beside = std::path::Path::new(&card).with_file_name(shift_jis);
    std::fs::write(beside, "R1 R2").unwrap();
    assert_eq!(json_lines(&["solve", &folder.path("g/*.txt")]).len(), 2);
}

#[test]
fn a_wildcard_matches_as_a_shells_does_or_is_called_bad() {
    let folder = Folder::new();
    for name in ["a.txt", "g/[b].txt", "g/h/c.txt", "g/.old/d.txt"] {
        folder.file(name, "R1 G2");
    }
    let counts = [
        ("*.txt", 1),
        ("**/*.txt", 3),
        ("*/[?].txt", 1),
        ("g/*/c.txt", 1),
        ("g/*/", 1),
        ("g/**", 1),
    ];
    for (pattern, count) in counts {
        let solved = folder.run(&["solve", pattern, "--json"]).ok();
        assert_eq!(solved.lines().count(), count, "{pattern}");
    }
    for pattern in ["g/**.txt", "***"] {
        folder
            .run(&["solve", pattern])
            .refuses(&[pattern, "bad pattern"]);
    }
}

#[test]
fn a_workbook_with_macros_is_found_and_its_lock_file_is_passed_over() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_row(0, 0, ["R1", "G2"]).unwrap();
    let folder = Folder::new();
    folder.file("a.xlsm", book.save_to_buffer().unwrap());
    folder.file("~$a.xlsm", b"\x04user\0\0");
    let alone = folder.run(&split("solve ./a.xlsm --json")).ok();
    for cards in [".", "./*.xlsm", "./a.xlsm ~$a.xlsm"] {
        let line = format!("solve {cards} --json");
        assert_eq!(folder.run(&split(&line)).ok(), alone, "{cards}");
    }
    folder.run(&["show", "~$a.xlsm"]).refuses(&["lock file"]);
}

#[test]
fn a_table_that_the_user_has_added_to_is_kept() {
    let folder = Folder::new();
    folder.file("a, b.txt", "R1 G2");
    folder.file("c.txt", "R1 G2 B3");
    for line in [
        "solve *.txt --csv out.csv",
        "survey --cards 2 --seed 1 --crystals 9 --csv out.csv",
    ] {
        folder.file("out.csv", "");
        folder.run(&split(line)).ok();
        let ours = folder.read("out.csv");
        let last_row = ours.lines().last().unwrap();
        let edits = [
            format!("{ours}my note\r\n"),
            format!("{ours}{last_row}\r\n"),
            format!("{},good\r\n", ours.trim_end()),
            format!("{} good\r\n", ours.trim_end()),
            ours.replace("\r\n", "\n"),
            ours.replace('7', "8"),
        ];
        for edited in edits {
            folder.file("out.csv", &edited);
            folder.run(&split(line)).refuses(&["not overwritten"]);
            assert_eq!(folder.read("out.csv"), edited);
        }
        folder.file("out.csv", &ours);
        folder.run(&split(line)).ok();
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_missing_file_is_followed() {
    let folder = Folder::new();
    for (link, target) in [("link", "next"), ("next", "out.csv"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder
        .run(&split("solve --csv link --html out.csv"))
        .refuses(&["already reads"]);
    folder
        .run(&split("solve --csv circle"))
        .refuses(&["circle"]);
    folder.run(&split("solve --csv link")).ok();
    assert!(folder.read("out.csv").starts_with("\u{feff}rank,card"));
    assert!(std::fs::read_link(folder.path("link")).is_ok());
}

#[cfg(target_os = "linux")]
#[test]
fn no_output_is_replaced_unless_all_are_written() {
    let folder = Folder::new();
    folder.file("page.html", "mine");
    folder
        .run(&split(
            "solve --csv new.csv --html page.html --svg /dev/full --force",
        ))
        .refuses(&["disk is full"]);
    assert_eq!(folder.read("page.html"), "mine");
    assert_eq!(read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn an_edited_rules_file_is_kept() {
    let folder = Folder::new();
    let tune = || {
        folder.run(&split(
            "tune --cards 1 --seed 1 --target 1 --save-rules out.json",
        ))
    };
    tune().ok();
    assert_eq!(tune().err, "");
    let ours = folder.read("out.json");
    let edited = ours.replace("\"odds_cap\": null", "\"odds_cap\": 77");
    folder.file("out.json", &edited);
    tune().refuses(&["out.json", "--force"]);
    assert_eq!(folder.read("out.json"), edited);
}

#[test]
fn what_xml_forbids_is_spelled_out() {
    let folder = Folder::new();
    folder.file(
        "a.json",
        r#"{"name": "a\uffff\ufffe\u0001", "colours": [[1]]}"#,
    );
    folder
        .run(&split("solve a.json --svg a.svg --xlsx a.xlsx"))
        .ok();
    let workbook = std::fs::File::open(folder.path("a.xlsx")).unwrap();
    let mut workbook = zip::ZipArchive::new(workbook).unwrap();
    let strings = workbook.by_name("xl/sharedStrings.xml").unwrap();
    for xml in [
        folder.read("a.svg"),
        std::io::read_to_string(strings).unwrap(),
    ] {
        assert!(xml.contains(r"a\u{ffff}\u{fffe}\u{1}"));
        assert!(!xml.contains(['\u{ffff}', '\u{fffe}', '\u{1}']));
    }
}

#[test]
fn a_long_ranking_has_every_cards_rows_in_its_workbook() {
    use calamine::{Data, Reader, Xlsx, open_workbook};

    let folder = Folder::new();
    for index in 0..150 {
        folder.file(&format!("{index:03}.json"), r#"{"colours": [[1]]}"#);
    }
    folder.run(&split("solve . --xlsx all.xlsx")).ok();
    let solved = json(&["solve", &folder.path("149.json")]);
    let outcomes = solved["distribution"].as_array().unwrap();
    let mut book: Xlsx<_> = open_workbook(folder.path("all.xlsx")).unwrap();
    let sheet = book.worksheet_range("Distribution").unwrap();
    let last = outcomes.last().unwrap();
    let last_row = [
        Data::String("149.json".into()),
        Data::Float(last["payout"].as_f64().unwrap()),
        Data::Float(last["probability"].as_f64().unwrap()),
    ];
    assert_eq!(sheet.rows().nth(150 * outcomes.len()).unwrap(), last_row);
}

#[test]
fn an_error_about_one_of_several_cards_names_it() {
    let folder = Folder::new();
    folder.file("a.txt", "R1 G2 B3");
    folder.file("narrow.txt", "R1 G2");
    for line in [
        "solve . --set chest_odds=1,2,3",
        "solve . --drawn 1 --odds-up 3",
        "tune . --target 1",
    ] {
        folder.run(&split(line)).refuses(&["narrow.txt"]);
    }
}

#[test]
fn no_format_is_written_under_the_name_of_another() {
    let folder = Folder::new();
    for (line, advice) in [
        ("solve --csv p.xlsx", "use --xlsx"),
        ("solve --xlsx P.CSV --force", "use --csv"),
        ("show --svg c.png", "--svg, with a name that ends in .svg"),
        ("solve --html c.png", "--svg, with a name that ends in .svg"),
        ("survey --save-best best.xlsx", "end it in .txt"),
    ] {
        folder.run(&split(line)).refuses(&[advice]);
    }
    assert_eq!(read_dir(folder.root()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_temporary_file_that_cannot_be_written_leaves_nothing_behind() {
    let folder = Folder::new();
    let line = json(&["show"])["line"].as_str().unwrap().to_owned() + "\n";
    folder.file("list.txt", line.repeat(120));
    let limited =
        "trap '' XFSZ; ulimit -f 64; exec \"$0\" solve list.txt --csv a.csv --xlsx a.xlsx";
    let mut shell = Command::new("sh");
    shell.args(["-c", limited, BINARY]).env("LANGUAGE", "en");
    let ran = finish(shell.current_dir(folder.root()));
    assert!(!ran.err.contains("panicked"), "{}", ran.err);
    ran.refuses(&["a.xlsx", "File too large", "temporary file"]);
    assert_eq!(read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
fn a_list_in_utf16_is_refused_by_its_own_limit() {
    let folder = Folder::new();
    let list = "\u{feff}".to_owned() + &"RG/RG/BB\n".repeat(1 << 20);
    let bytes: Vec<u8> = list.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run(&["solve", &folder.file("list.txt", bytes)]).refuses(&["limit of 16 MiB"]);
}

#[test]
fn a_folder_that_powershell_left_open_is_the_folder_meant() {
    let folder = Folder::new();
    folder.file("my cards/a.txt", "R1 G2");
    folder.file("more cards/b.txt", "R1 G2 B3");
    folder.file("a card.txt", "R1 G2 B3 P4");
    // As Windows parts each command line.
    for (cards, args) in [
        (1, &["solve", "--json", "my cards\""][..]),
        (1, &["solve", "my cards\" --json"]),
        (2, &["solve", "my cards\" a", "card.txt --json"]),
        (2, &["solve", "my cards\" more", "cards\"", "--json"]),
    ] {
        assert_eq!(folder.run(args).ok().lines().count(), cards, "{args:?}");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_no_temporary_file() {
    use crate::command::{command, start, wait_for, wait_until};
    let folder = Folder::new();
    // The page waits in its temporary file, since nobody reads the pipe that the picture goes to.
    let tool = |name: &str, args: &[&str]| {
        assert!(
            std::process::Command::new(name)
                .args(args)
                .status()
                .unwrap()
                .success()
        );
    };
    tool("mkfifo", &[&folder.path("pipe")]);
    let args = ["solve", "--html", "page.html", "--svg", "pipe"];
    let mut child = start(command(&args).current_dir(folder.root()));
    let files = || std::fs::read_dir(folder.root()).unwrap().flatten();
    let is_written = |file: std::fs::DirEntry| file.metadata().is_ok_and(|file| file.len() > 0);
    wait_until(&mut child, |_| files().any(is_written));
    tool("sh", &["-c", &format!("kill -INT {}", child.id())]);
    assert_eq!(wait_for(child).code, Some(130));
    assert_eq!(files().count(), 1);
}
