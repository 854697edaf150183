//! CSV that is safe to open in a spreadsheet.

use crate::classroom::Delimiter;

/// Without it, Excel reads UTF-8 as the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes rows, of which the first is the header.
pub fn spreadsheet_csv(
    rows: impl IntoIterator<Item = impl AsRef<[String]>>,
    delimiter: Delimiter,
) -> csv::Result<Vec<u8>> {
    let (own, other) = match delimiter {
        Delimiter::Comma => (b',', ";"),
        Delimiter::Semicolon => (b';', ","),
    };
    // A spreadsheet may split rows at the other delimiter, so what follows that is a cell too.
    let defuse = |cell: &String| cell.split(other).map(as_text).collect::<Vec<_>>().join(other);
    let mut csv = csv::WriterBuilder::new().delimiter(own).from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.write_record(row.as_ref().iter().map(defuse))?;
    }
    csv.into_inner().map_err(|error| error.into_error().into())
}

/// Keeps a spreadsheet from taking text such as `-A1` for a formula. A lone dash and a plain
/// number are no formulas, and gradebooks must get them as they are.
fn as_text(cell: &str) -> String {
    let is_plain = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !cell.trim_start().strip_prefix(['+', '-']).is_some_and(is_plain);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(cells: &str, delimiter: Delimiter) -> String {
        let row: Vec<_> = cells.split('|').map(str::to_owned).collect();
        String::from_utf8(spreadsheet_csv([row], delimiter).unwrap()).unwrap()
    }

    #[test]
    fn no_cell_can_run_as_a_formula() {
        let cells = "=1+1|+x|-A1|-1+1|@SUM(A1)|a; =1|Zoë-Ann|b@c.edu|'=1";
        let expected = "\u{feff}'=1+1,'+x,'-A1,'-1+1,'@SUM(A1),a;' =1,Zoë-Ann,b@c.edu,'=1\n";
        assert_eq!(written(cells, Delimiter::Comma), expected);
        assert_eq!(written("a,=1|=2", Delimiter::Semicolon), "\u{feff}a,'=1;'=2\n");
    }

    #[test]
    fn a_lone_dash_and_plain_numbers_are_left_alone() {
        assert_eq!(written("-|-5|+2.5|-1,5", Delimiter::Semicolon), "\u{feff}-;-5;+2.5;-1,5\n");
    }
}
