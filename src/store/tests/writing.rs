//! Group commits, and the threads.

use futures::FutureExt;
use futures::future::join_all;

use super::*;

/// Holds the writer in a transaction until the sender is dropped, so that the next writes queue.
fn hold_up_the_writer(store: &Store) -> std::sync::mpsc::Sender<()> {
    let (release, released) = std::sync::mpsc::channel();
    let (holding, held) = std::sync::mpsc::channel();
    let hold = move |_: &Connection| Ok((holding.send(()), released.recv()));
    assert!(store.write(hold).now_or_never().is_none());
    held.recv().unwrap();
    release
}

#[tokio::test]
async fn writes_that_queue_up_share_a_commit() {
    let (_folder, path, store) = on_disk();
    let hold = hold_up_the_writer(&store);
    let mut writes = Box::pin(join_all((0..30).map(|_| store.reserve_ids(1))));
    assert!((&mut writes).now_or_never().is_none());
    drop(hold);
    assert!(writes.await.iter().all(Result::is_ok));

    // Each commit adds at least one page to the log.
    let other = Connection::open(&path).unwrap();
    let pages: u32 = other.query_one("PRAGMA wal_checkpoint", [], |row| row.get(1)).unwrap();
    assert!((1..30).contains(&pages), "{pages} pages");
}

#[tokio::test]
async fn a_write_that_fails_takes_none_of_its_group_with_it_and_leaves_no_part_of_itself() {
    let (_folder, _, store) = on_disk();
    let table = "CREATE TABLE numbers (n INTEGER CHECK (n NOT IN (-3, -11)), filler BLOB)";
    store.write(|db| db.execute_batch(table)).await.unwrap();
    store.write(|db| db.pragma_update(None, "max_page_count", 500)).await.unwrap();

    let hold = hold_up_the_writer(&store);
    let insert = |n: i32| {
        // 3 and 11 break the table's rule, and there is no room for 16.
        let bytes = if n == 16 { 10_000_000 } else { 0 };
        store.write(move |db| {
            db.execute("INSERT INTO numbers VALUES (?, NULL)", [n])?;
            db.execute("INSERT INTO numbers VALUES (?, zeroblob(?))", [-n, bytes])
        })
    };
    let mut writes = Box::pin(join_all((1..=20).map(insert)));
    assert!((&mut writes).now_or_never().is_none());
    drop(hold);
    for (n, answer) in (1..).zip(writes.await) {
        let fails = [3, 11, 16].contains(&n);
        assert_eq!(answer, if fails { Err(Failed::Unchanged) } else { Ok(1) }, "{n}");
        let rows = count(&store, &format!("numbers WHERE abs(n) = {n}")).await;
        assert_eq!(rows, if fails { 0 } else { 2 }, "{n}");
    }
    assert!(store.is_healthy());
}

#[tokio::test]
async fn a_key_is_found_while_a_list_is_being_read() {
    let (_folder, _, store) = on_disk();
    let ann = registration("ann");
    register(&store, ann.clone()).await.unwrap();
    let (_until_the_end, ended) = std::sync::mpsc::channel::<()>();
    let mut endless = Box::pin(store.read(move |_| Ok(ended.recv())));
    let mut history = Box::pin(store.history(RowId(1), 1000));
    assert!((&mut endless).now_or_never().is_none() && (&mut history).now_or_never().is_none());
    assert_eq!(find(&store, ann.key).await.unwrap().name, ann.name);
    assert!(history.now_or_never().is_none());
}

#[test]
fn a_commit_waits_for_the_disk() {
    let (_folder, path) = folder();
    let database = Database::serve(&path).unwrap();
    let db = database.connection;
    assert_eq!(db.pragma_query_value(None, "journal_mode", |row| row.get(0)), Ok("wal".to_owned()));
    // 2 is FULL.
    assert_eq!(db.pragma_query_value(None, "synchronous", |row| row.get(0)), Ok(2));
}
