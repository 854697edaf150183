//! A database that the first release wrote. tests/data/README.md tells its story.

use std::fs;

use serde_json::json;

use super::{Home, column, fields, history, resume};
use crate::harness::stdout;

const ANNS_KEY: &str = "3npx-wxhz-7rtw-bf5x";

impl Home {
    pub fn of_version_1() -> Self {
        let home = Self::new();
        fs::write(&home.db, include_bytes!("../../data/version-1.db")).unwrap();
        home
    }

    pub fn assert_has_all_of_version_1(&self) {
        assert_eq!(column(&self.report(), "player"), json!(["ann", "Zoë", "ann"]));
        let totals = fields(&self.account("ann", "casino"), "rounds wins pushes chips decisions");
        assert_eq!(totals, json!([1, 1, 1, 1022.5, 4]));
    }

    /// SQLite's header has the `user_version` at byte 60.
    pub fn format(&self) -> u8 {
        fs::read(&self.db).unwrap()[63]
    }
}

#[test]
fn the_tools_read_version_1_without_changing_it_and_the_server_migrates_it() {
    let (home, copy) = (Home::of_version_1(), Home::new());
    let before = home.files();
    home.assert_has_all_of_version_1();
    stdout(&["backup", &copy.db, "--db", &home.db]);
    assert!(home.files() == before);

    for home in [home, copy] {
        assert_eq!(home.format(), 1);
        let report = home.report();
        let mut server = home.serve(&[]);
        assert_eq!(history(&mut resume(&server, ANNS_KEY), 10).len(), 2);
        server.stop();
        assert_eq!((home.format(), home.report()), (3, report));
    }
}
