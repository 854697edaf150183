//! The contest as format 2 has it, where each student's cells come with their headings.

use rusqlite::{Connection, Result, params};

use crate::classroom::{Aliases, Columns, Student, Trace};
use crate::records::RowId;
use crate::store::columns::{json, json_in};

/// `select` gives each one's player, name and cells.
pub fn students(db: &Connection, select: &str) -> Result<(Columns, Vec<(RowId, Student)>)> {
    let mut columns = Columns::default();
    let mut select = db.prepare(select)?;
    let students = select.query_map([], |row| {
        let (headings, cells): (Vec<_>, _) =
            json_in::<Vec<(String, String)>>(row, 2)?.into_iter().unzip();
        let mut student = Student::default();
        student.update(&Student { name: row.get(1)?, cells }, &columns.place(&headings));
        Ok((row.get(0)?, student))
    });
    let students = students?.collect::<Result<_>>()?;
    Ok((columns, students))
}

/// What 3_contest.sql leaves undone.
pub fn carry_over(db: &Connection) -> Result<()> {
    let (columns, all) = students(db, "SELECT player, name, cells FROM students ORDER BY player")?;
    let traces = Trace::of_all(all.iter().map(|(_, student)| student), &columns.headings);
    let mut aliases = Aliases::beside([]);
    let mut rewrite = db.prepare("UPDATE students SET cells = ?, trace = ? WHERE player = ?")?;
    let mut name = db.prepare("UPDATE entrants SET alias = ? WHERE player = ?")?;
    for ((player, student), trace) in all.iter().zip(traces) {
        rewrite.execute(params![json(&student.cells)?, json(&trace)?, player])?;
        name.execute((aliases.draw().as_str(), player))?;
    }
    db.execute("INSERT INTO settings VALUES ('class_columns', ?)", [json(&columns)?]).map(drop)
}
