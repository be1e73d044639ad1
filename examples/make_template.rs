//! Writes the workbook that a player's log can start from: `cargo run --example make_template`.

use magical_mine::{Card, Game, Rules};
use rust_xlsxwriter::{
    Color, ConditionalFormatText, ConditionalFormatTextRule, DocProperties, ExcelDateTime, Format,
    FormatBorder, Workbook, Worksheet,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const CARDS: [&str; 2] = [
    include_str!("../boards/sample.txt"),
    include_str!("../boards/chance.txt"),
];
/// Each made-up game's card, its balls, and the chests that its odds-ups raised.
const GAMES: [(usize, &str, &[usize]); 6] = [
    (0, "13,14,1/5,9/2/7/20", &[4]),
    (0, "15,18,25/23,17/19/7/6", &[]),
    (1, "5,3,18/21,2/20/13/15", &[]),
    (0, "17,16,21/20,6/4/15/10", &[]),
    (1, "11,15,19/7,17/8/10/16", &[]),
    (0, "3,2,24/7,8/20/1/15", &[]),
];
const BET: f64 = 100.0;
const COLOURS: [(&str, u32); 4] = [
    ("赤", 0xf47a7a),
    ("緑", 0x6fce87),
    ("青", 0x6ea8f7),
    ("紫", 0xc48cf0),
];
const GUIDE: [&str; 8] = [
    "使い方（例のカードとゲームはすべて架空です。消してから使ってください）",
    "カードごとにシートをコピーして名前を付け、マスに色と番号を書きます。",
    "記録シートに、ゲームごとの日付・カードのシート名・入った番号・結果を書きます。",
    "宝箱の欄には、獲得した宝箱を左から数えた番号をスペースで区切って書きます。なければ「なし」です。",
    "オッズアップの欄も同じ書き方で、オッズアップした宝箱の番号を書きます。",
    "見逃した項目は空欄にします。",
    "保存したら、magical-mine check に続けてこのファイルの名前を入力します。",
    "All the example's cards and games are made up. docs/formats.md describes the columns in English.",
];

fn card_name(card: usize) -> String {
    format!("カード{}", card + 1)
}

fn listed(chests: &[usize]) -> String {
    if chests.is_empty() {
        "なし".into()
    } else {
        chests
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn write_log(sheet: &mut Worksheet) -> Result {
    let (text, date) = (
        Format::new().set_num_format("@"),
        Format::new().set_num_format("yyyy/m/d"),
    );
    let balls = (1..=8).map(|ball| format!("{ball}球目"));
    let head = ["日付", "カード"]
        .map(String::from)
        .into_iter()
        .chain(balls)
        .chain(["宝箱", "オッズアップ", "BET", "WIN"].map(String::from));
    sheet.set_name("記録")?.write_row_with_format(
        0,
        0,
        head,
        &Format::new()
            .set_bold()
            .set_background_color(Color::RGB(0xebe7f3)),
    )?;
    sheet
        .set_freeze_panes(1, 2)?
        .set_column_range_width(0, 1, 12)?
        .set_column_range_width(2, 9, 6)?
        .set_column_range_width(10, 11, 14)?;
    // As text, so that Excel makes no date of a list of chests.
    sheet
        .set_column_format(0, &date)?
        .set_column_range_format(10, 11, &text)?;
    for ((card, draw, raised), row) in GAMES.into_iter().zip(1..) {
        let game = Game::new(&CARDS[card].parse()?, &Rules::default())?;
        let (played, draw) = (game.replay(draw, raised)?, game.draw(draw)?);
        let saw_all = played
            .lottas
            .iter()
            .map(|lotta| lotta.odds_ups.len())
            .sum::<usize>()
            == raised.len();
        sheet
            .write_with_format(row, 0, &ExcelDateTime::from_ymd(2026, 12, 1)?, &date)?
            .write(row, 1, card_name(card))?;
        sheet.write_row(row, 2, draw.balls())?.write_with_format(
            row,
            10,
            listed(&played.chests_won),
            &text,
        )?;
        sheet.write_with_format(
            row,
            11,
            if saw_all {
                listed(raised)
            } else {
                String::new()
            },
            &text,
        )?;
        sheet.write_row(row, 12, [BET, (played.payout.min * BET).round()])?;
    }
    Ok(())
}

fn write_card(sheet: &mut Worksheet, name: &str, card: &Card) -> Result {
    let cell = Format::new()
        .set_num_format("@")
        .set_border(FormatBorder::Thin);
    sheet
        .set_name(name)?
        .write(
            0,
            1,
            "# 架空の例です。自分のカードを書くときは、この行を消してください。",
        )?
        .set_column_range_width(1, 6, 7)?;
    for ((colours, numbers), row) in card.colours().rows().zip(card.numbers().rows()).zip(1..) {
        let spell = |(&colour, &number): (&u8, &u8)| {
            COLOURS[usize::from(colour) - 1].0.to_owned()
                + &if number == 0 {
                    String::new()
                } else {
                    number.to_string()
                }
        };
        sheet
            .write_row_with_format(row, 1, colours.iter().zip(numbers).map(spell), &cell)?
            .set_row_height(row, 28)?;
    }
    for (name, shade) in COLOURS {
        let rule = ConditionalFormatText::new()
            .set_rule(ConditionalFormatTextRule::BeginsWith(name.into()));
        sheet.add_conditional_format(
            1,
            1,
            9,
            6,
            &rule.set_format(Format::new().set_background_color(Color::RGB(shade))),
        )?;
    }
    Ok(())
}

fn main() -> Result {
    let mut book = Workbook::new();
    book.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2026, 12, 1)?),
    );
    book.add_worksheet()
        .set_name("使い方")?
        .write_column(0, 0, GUIDE)?;
    write_log(book.add_worksheet())?;
    for (index, card) in CARDS.iter().enumerate() {
        write_card(book.add_worksheet(), &card_name(index), &card.parse()?)?;
    }
    Ok(book.save("boards/logs/template.xlsx")?)
}
