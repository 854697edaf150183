//! CSV that is safe to open in a spreadsheet.

use super::format::as_text;

/// Without it, Excel reads UTF-8 as the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes rows, of which the first is the header.
pub fn spreadsheet_csv(rows: &[Vec<String>]) -> csv::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.write_record(row.iter().map(|cell| defuse(cell)))?;
    }
    csv.into_inner().map_err(|error| error.into_error().into())
}

/// In much of the world a spreadsheet splits rows at semicolons, so what follows one is a cell too.
fn defuse(cell: &str) -> String {
    cell.split(';').map(as_text).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_run_as_a_formula() {
        let row = ["=1+1", "+x", "-A1", "@SUM(A1)", "a; =1", "Zoë-Ann", "b@c.edu", "'=1"];
        let csv = spreadsheet_csv(&[row.map(str::to_owned).into()]).unwrap();
        let expected = "\u{feff}'=1+1,'+x,'-A1,'@SUM(A1),a;' =1,Zoë-Ann,b@c.edu,'=1\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
    }
}
