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

struct MadeUpGame {
    /// An index into `CARDS`.
    card: usize,
    draw: &'static str,
    /// The chests that the player saw the odds-ups raise.
    raised: &'static [usize],
    /// Empty if the player did not note them.
    chest_odds: &'static str,
}

const GAMES: [MadeUpGame; 6] = [
    MadeUpGame {
        card: 0,
        draw: "13,14,1/5,9/2/7/20",
        raised: &[4],
        chest_odds: "0.5 0.2 0.2 7 0.2 0.5",
    },
    MadeUpGame {
        card: 0,
        draw: "15,18,25/23,17/19/7/6",
        raised: &[],
        chest_odds: "",
    },
    MadeUpGame {
        card: 1,
        draw: "5,3,18/21,2/20/13/15",
        raised: &[],
        chest_odds: "",
    },
    MadeUpGame {
        card: 0,
        draw: "17,16,21/20,6/4/15/10",
        raised: &[],
        chest_odds: "",
    },
    MadeUpGame {
        card: 1,
        draw: "11,15,19/7,17/8/10/16",
        raised: &[],
        chest_odds: "",
    },
    MadeUpGame {
        card: 0,
        draw: "3,2,24/7,8/20/1/15",
        raised: &[],
        chest_odds: "",
    },
];
const BET: f64 = 100.0;
/// The bet and the win of a last game, of which nothing else was noted.
const MONEY_ALONE: [f64; 2] = [123.0, 456.0];
const COLOURS: [(&str, u32); 4] = [
    ("赤", 0xf47a7a),
    ("緑", 0x6fce87),
    ("青", 0x6ea8f7),
    ("紫", 0xc48cf0),
];
const GUIDE: [&str; 11] = [
    "使い方（例のカードとゲームはすべて架空です。消してから使ってください）",
    "カードごとにシートをコピーして名前を付け、マスに色と番号を書きます。",
    "記録シートに、ゲームごとの日付・カードのシート名・入った番号・結果を書きます。",
    "宝箱の欄には、獲得した宝箱を左から数えた番号をスペースで区切って書きます。なければ「なし」です。",
    "オッズアップの欄も同じ書き方で、オッズアップした宝箱の番号を書きます。",
    "宝箱オッズの欄には、終了時に6個の宝箱に出ていたオッズを、左から順にすべて書きます。",
    "とくに役立つのは、宝箱オッズ、宝箱、BET と WIN です。宝箱オッズがあれば、オッズアップの欄は空でかまいません。",
    "カードを書き写せなかったゲームは、クリスタル数と色数だけでも、最後の例のように BET と WIN だけでも残せます。",
    "見逃した項目は空欄にします。ハズレの WIN は空欄にせず、0 と書きます。",
    "保存したら、magical-mine account（収支）か magical-mine check（ルール）に続けて、このファイルの名前を入力します。",
    "All the example's cards and games are made up. docs/formats.md describes the columns in English.",
];

// The columns of the log sheet, from 0.
const DATE: u16 = 0;
const CARD: u16 = 1;
const FIRST_BALL: u16 = 2;
const LAST_BALL: u16 = 9;
const CHESTS: u16 = 10;
const RAISED: u16 = 11;
const CHEST_ODDS: u16 = 12;
const BET_AND_WIN: u16 = 13;
const CRYSTALS: u16 = 15;

fn card_name(card: usize) -> String {
    format!("カード{}", card + 1)
}

fn listed(chests: &[usize]) -> String {
    if chests.is_empty() {
        return "なし".into();
    }
    let words: Vec<String> = chests.iter().map(usize::to_string).collect();
    words.join(" ")
}

fn day() -> Result<ExcelDateTime> {
    Ok(ExcelDateTime::from_ymd(2026, 12, 1)?)
}

fn as_text() -> Format {
    Format::new().set_num_format("@")
}

fn as_date() -> Format {
    Format::new().set_num_format("yyyy/m/d")
}

fn write_log(sheet: &mut Worksheet) -> Result {
    let mut header = ["日付", "カード"].map(String::from).to_vec();
    header.extend((1..=8).map(|ball| format!("{ball}球目")));
    header.extend(["宝箱", "オッズアップ", "宝箱オッズ"].map(String::from));
    header.extend(["BET", "WIN", "クリスタル数", "色数"].map(String::from));
    let shaded = Format::new()
        .set_bold()
        .set_background_color(Color::RGB(0xebe7f3));
    sheet.set_name("記録")?;
    sheet.write_row_with_format(0, 0, header, &shaded)?;
    sheet.set_freeze_panes(1, FIRST_BALL)?;
    sheet.set_column_range_width(DATE, CARD, 12)?;
    sheet.set_column_range_width(FIRST_BALL, LAST_BALL, 6)?;
    sheet.set_column_range_width(CHESTS, RAISED, 14)?;
    sheet.set_column_width(CHEST_ODDS, 24)?;
    sheet.set_column_width(CRYSTALS, 14)?;
    sheet.set_column_format(DATE, &as_date())?;
    // These are text, or Excel would turn a list of chests into a date.
    sheet.set_column_range_format(CHESTS, CHEST_ODDS, &as_text())?;
    for (game, row) in GAMES.iter().zip(1..) {
        write_game(sheet, row, game)?;
    }
    let last_row = GAMES.len() as u32 + 1;
    sheet.write_with_format(last_row, DATE, &day()?, &as_date())?;
    sheet.write_row(last_row, BET_AND_WIN, MONEY_ALONE)?;
    Ok(())
}

fn write_game(sheet: &mut Worksheet, row: u32, made_up: &MadeUpGame) -> Result {
    let game = Game::new(&CARDS[made_up.card].parse()?, &Rules::default())?;
    let played = game.replay(made_up.draw, made_up.raised)?;
    let odds_ups: usize = played.lottas.iter().map(|lotta| lotta.odds_ups.len()).sum();
    // A player who missed an odds-up leaves the cell empty.
    let raised = if odds_ups == made_up.raised.len() {
        listed(made_up.raised)
    } else {
        String::new()
    };
    let win = (played.payout.min * BET).round();
    sheet.write_with_format(row, DATE, &day()?, &as_date())?;
    sheet.write(row, CARD, card_name(made_up.card))?;
    sheet.write_row(row, FIRST_BALL, game.draw(made_up.draw)?.balls())?;
    sheet.write_with_format(row, CHESTS, listed(&played.chests_won), &as_text())?;
    sheet.write_with_format(row, RAISED, raised, &as_text())?;
    sheet.write_with_format(row, CHEST_ODDS, made_up.chest_odds, &as_text())?;
    sheet.write_row(row, BET_AND_WIN, [BET, win])?;
    Ok(())
}

fn spell_cell(colour: u8, number: u8) -> String {
    let (name, _shade) = COLOURS[usize::from(colour) - 1];
    match number {
        0 => name.to_owned(),
        _ => format!("{name}{number}"),
    }
}

/// Writes a card from cell B2, under a remark that it is made up.
fn write_card(sheet: &mut Worksheet, name: &str, card: &Card) -> Result {
    const WIDTH: u16 = 6;
    const HEIGHT: u32 = 9;
    let remark = "# 架空の例です。自分のカードを書くときは、この行を消してください。";
    let boxed = as_text().set_border(FormatBorder::Thin);
    sheet.set_name(name)?;
    sheet.write(0, 1, remark)?;
    sheet.set_column_range_width(1, WIDTH, 7)?;
    for ((colours, numbers), row) in card.colours().rows().zip(card.numbers().rows()).zip(1..) {
        for ((&colour, &number), column) in colours.iter().zip(numbers).zip(1..) {
            sheet.write_with_format(row, column, spell_cell(colour, number), &boxed)?;
        }
        sheet.set_row_height(row, 28)?;
    }
    for (name, shade) in COLOURS {
        let shading = ConditionalFormatText::new()
            .set_rule(ConditionalFormatTextRule::BeginsWith(name.into()))
            .set_format(Format::new().set_background_color(Color::RGB(shade)));
        sheet.add_conditional_format(1, 1, HEIGHT, WIDTH, &shading)?;
    }
    Ok(())
}

fn main() -> Result {
    let mut book = Workbook::new();
    book.set_properties(&DocProperties::new().set_creation_datetime(&day()?));
    book.add_worksheet()
        .set_name("使い方")?
        .write_column(0, 0, GUIDE)?;
    write_log(book.add_worksheet())?;
    for (index, card) in CARDS.iter().enumerate() {
        write_card(book.add_worksheet(), &card_name(index), &card.parse()?)?;
    }
    Ok(book.save("boards/logs/template.xlsx")?)
}
