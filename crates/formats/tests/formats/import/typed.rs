//! Maps as people type them. They also seed the fuzz target for grids.

pub(crate) const WALLS: &str = "#####/#..##/#...#/#####";
pub(crate) const COMMAS: &str = "1,1,1,1,1\n1,0,0,2,1\n1,0,0,0,1\n1,1,1,1,1\n";

pub(crate) const SETTINGS: &str = "NO n.png\nSO s.png\nWE w.png\nEA e.png\nF 220,100,0\nC 1,2,3\n";
pub(crate) const MAP: &str = "\n  11111\n111N0D01\n1000111\n11111\n";

/// Ways of writing the walls of [`WALLS`].
pub(crate) fn spellings() -> Vec<String> {
    let (packed, spaced) = (COMMAS.replace(',', ""), COMMAS.replace(',', " "));
    let art = WALLS.replace('/', "\n");
    let each_row = |text: &str, before: &str, after: &str| -> String {
        text.lines().map(|row| format!("{before}{row}{after}\n")).collect()
    };
    vec![
        COMMAS.into(),
        COMMAS.replace(',', ";"),
        COMMAS.replace(',', "\t"),
        COMMAS.replace(',', " , "),
        COMMAS.replace('0', ""),
        COMMAS.replace('0', "-1"),
        COMMAS.replace('1', "1.0"),
        COMMAS.replace('2', "0x1F"),
        spaced.replace('1', "1.000000000000000000e+00"),
        COMMAS.replace('1', "1E+00"),
        COMMAS.replacen('\n', "\n \n", 1),
        COMMAS.replace("2,1\n", "2,1\n\n"),
        COMMAS.replace('\n', ",\r\n"),
        COMMAS.replace('\n', "\r"),
        COMMAS.replace('\n', "\n\n"),
        each_row(&COMMAS.replace(',', "\",\""), "\"", "\""),
        format!("\u{feff}{COMMAS},,,,\n\x1a"),
        format!("5,4\n{COMMAS}"),
        format!("5\n4\n{spaced}"),
        format!("5 4\n{packed}"),
        format!("5x4\n{art}"),
        format!("width = 5\nheight = 4\n\n{spaced}"),
        format!("# The first level\n{}", spaced.replacen('\n', " # north wall\n// the room\n", 1)),
        format!("/* one,\n two */\n{COMMAS}"),
        ",0,1,2,3,4\n0,1,1,1,1,1\n1,1,0,0,2,1\n2,1,0,0,0,1\n3,1,1,1,1,1".into(),
        spaced.replace(' ', "   "),
        each_row(&packed, "\t", "  "),
        art.replace('.', " "),
        art.replace('#', "█"),
        art.replace('#', "# ").replace('.', "  "),
        format!("[[{}]]", COMMAS.trim().replace('\n', "],[")),
        format!("[[{}]]", COMMAS.trim().replace('\n', "],[").replace(',', ",\n")),
        format!("[{}]", each_row(&spaced, "[", "]")),
        format!("int map[4][5] = {{\n{}}};", each_row(COMMAS, "  {", "}, // a row")),
        format!("static int map[] =\n{{\n{}}};", each_row(COMMAS, "  ", ",")),
        format!("MAP = [\n{}]", each_row(&art, "    '", "',")),
        each_row(&art, "map += L\"", "\";"),
    ]
}
