//! Logs whose rows hold only what was seen.

use crate::command::{Folder, Ran, board, run};

const DRAW: &str = "13 14 1 5 9 2 7 20";
const OTHER_DRAW: &str = "1 2 3 4 5 6 7 8";

/// Runs a command on a log that has the sample card beside it, as card.txt and as 1.txt.
fn on_log(command: &str, log: &str) -> Ran {
    let folder = Folder::new();
    folder.file("card.txt", board("sample.txt"));
    folder.file("1.txt", board("sample.txt"));
    run(&[command, &folder.file("log.csv", log), "--json"])
}

fn games(ran: &Ran) -> u64 {
    let answer: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
    answer["games"].as_u64().unwrap()
}

#[test]
fn each_command_uses_the_rows_that_it_can_and_counts_the_others() {
    let log = format!(
        "card,balls,クリスタル数,色数,chests\ncard.txt,{DRAW},,,1 4\ncard.txt,,,,\n\
         ,{OTHER_DRAW},,,2\n,,11個,4色,1\n,,11,4,\n"
    );
    let checked = on_log("check", &log);
    assert_eq!(games(&checked), 1);
    checked.notes(&["lack a card or balls: 4"]);
    let tested = on_log("wheel", &log);
    assert_eq!(games(&tested), 2);
    tested.notes(&["balls are not recorded: 3"]);
}

#[test]
fn a_number_under_card_is_a_game_only_if_it_names_a_card() {
    let log = format!("card,balls\ncard.txt,{DRAW}\n1,\n2,\n");
    on_log("check", &log).notes(&["lack a card or balls: 1"]);
}

#[test]
fn a_log_with_no_usable_row_is_refused() {
    let log = "card,balls,crystals,colours\ncard.txt,,,\n,,11,4\n";
    on_log("check", log).refuses(&["no game has both its card and its balls"]);
    on_log("wheel", log).refuses(&["no game has its balls"]);
    let layouts = format!("card,balls\nRRGG/BBGG/RRBB,{OTHER_DRAW}\n");
    on_log("wheel", &layouts).refuses(&["cells' positions"]);
}

#[test]
fn a_draw_that_stops_early_is_left_out_and_one_with_a_gap_is_refused() {
    let in_one_cell = format!("card,balls\ncard.txt,{DRAW}\ncard.txt,13 14 1\n");
    let in_a_run = "card,n1,n2,n3,n4,n5,n6,n7,n8\ncard.txt,,14,1,5,9,2,7,20\n";
    for command in ["check", "wheel"] {
        on_log(command, &in_one_cell).notes(&["stops early: 1 (line 3)"]);
        on_log(command, in_a_run).refuses(&["balls are missing"]);
    }
}

#[test]
fn a_column_of_counts_that_holds_something_else_is_not_used() {
    let log = format!("card,balls,colours,crystals,crystals\ncard.txt,{DRAW},red and blue,9,9\n");
    let checked = on_log("check", &log);
    assert_eq!(games(&checked), 1);
    checked.notes(&["\"colours\" is not used", "\"crystals\" is not used"]);
}

#[test]
fn a_log_of_counts_may_be_pasted_below_a_whole_one() {
    let log = format!("card,balls\ncard.txt,{DRAW}\ncrystals,colours,bet\n11,4,10\n9,3,10\n");
    on_log("check", &log).notes(&["lack a card or balls: 2"]);
    on_log("wheel", &log).notes(&["balls are not recorded: 2"]);
}
