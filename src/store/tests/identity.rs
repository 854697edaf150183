//! Names, keys and passwords.

use super::*;
use crate::records::{Fingerprint, MOST_PUBLIC_KEYS, MOST_SPARE_KEYS, PasswordHash};

#[tokio::test]
async fn registering_lifts_a_guests_expiry_unless_the_name_is_anothers() {
    let store = in_memory();
    let [(ann, guest_key), (impostor, _)] =
        [guest(&store, "ann").await, guest(&store, "ANN").await];
    let (own, other) = (registration("ann"), registration("ANN"));
    assert_eq!(store.register(ann, own.clone()).await, Ok(true));
    assert_eq!(store.register(impostor, other.clone()).await, Ok(false));
    assert_eq!([find(&store, guest_key).await, find(&store, other.key).await], [None, None]);
    let found = find(&store, own.key).await.unwrap();
    assert_eq!((found.row, found.is_registered), (ann, true));
}

#[tokio::test]
async fn a_new_key_changes_nothing_else_and_a_new_password_ends_the_keys_not_in_use() {
    let store = in_memory();
    let mut ann = registration("ann");
    ann.password = Some(PasswordHash("$argon2id$first".into()));
    ann.accounts.push((preset("war"), Account::NEW));
    let row = register(&store, ann.clone()).await.unwrap();
    let (before, key) = (find(&store, ann.key).await.unwrap(), Key::random().hash());
    assert_eq!(store.set_key(row, key).await, Ok(true));
    assert_eq!(find(&store, ann.key).await, None);
    assert_eq!(find(&store, key).await, Some(PlayerRecord { key, ..before.clone() }));
    assert!(!format!("{before:?}").contains("argon2id"));

    let [used, unused] = [Fingerprint([1; 32]), Fingerprint([2; 32])];
    for public_key in [used, unused] {
        store.link(row, public_key).await.unwrap().unwrap();
    }
    let second = PasswordHash("$argon2id$second".into());
    assert_eq!(store.set_password(row, second, (None, Some(used))).await, Ok(true));
    assert_eq!(find(&store, key).await, None);
    assert_eq!([holder(&store, used).await, holder(&store, unused).await], [Some(row), None]);
}

async fn holder(store: &Store, key: Fingerprint) -> Option<RowId> {
    let found = store.find(Lookup::Ssh(SshLogin { key, user: None }), now()).await;
    found.unwrap().map(|found| found.row)
}

#[tokio::test]
async fn a_deleted_players_row_is_never_used_or_written_again() {
    let (_folder, path, store) = on_disk();
    let ann = enrol(&store, "ann").await;
    save(&store, &mut room("den", &[("ann", ann)]), Vec::new()).await;
    assert_eq!([store.delete(ann).await, store.delete(ann).await], [Ok(true), Ok(false)]);

    let (store, _) = restart(store, &path);
    assert!(enrol(&store, "ann").await > ann);
    assert_eq!(store.set_key(ann, Key::random().hash()).await, Ok(false));
    save(&store, &mut room("attic", &[]), rounds(ann, 1..=1)).await;
    for table in ["accounts", "journal", "members"] {
        assert_eq!(count(&store, table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn a_public_key_is_one_players_until_they_unlink_it_or_are_deleted() {
    let (store, key) = (in_memory(), Fingerprint([1; 32]));
    let (ann, bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    let holder = async || holder(&store, key).await;
    assert_eq!([store.link(ann, key).await, store.link(ann, key).await], [Ok(Ok(())); 2]);
    assert_eq!(store.link(bob, key).await, Ok(Err(NotLinked::AnothersKey)));
    assert_eq!((store.unlink(bob, key).await, holder().await), (Ok(false), Some(ann)));
    assert_eq!((store.unlink(ann, key).await, holder().await), (Ok(true), None));

    store.link(bob, key).await.unwrap().unwrap();
    store.delete(bob).await.unwrap();
    assert_eq!(store.link(bob, key).await, Ok(Err(NotLinked::NoSuchPlayer)));
    for n in 1..=MOST_PUBLIC_KEYS as u8 {
        assert_eq!(store.link(ann, Fingerprint([n; 32])).await, Ok(Ok(())));
    }
    assert_eq!(store.link(ann, Fingerprint([0; 32])).await, Ok(Err(NotLinked::TooMany)));
}

#[tokio::test]
async fn the_first_host_key_outlasts_a_restart_and_a_restore() {
    let (folder, path) = folder();
    let (store, loaded) = Store::open(&path).unwrap();
    assert_eq!(loaded.host_key, None);
    for offered in ["first", "second"] {
        assert_eq!(store.keep_host_key(offered.into()).await.unwrap(), "first");
    }
    let (store, loaded) = restart(store, &path);
    assert_eq!(loaded.host_key.unwrap(), "first");

    stop(store);
    let copy = folder.path().join("copy.db");
    Database::inspect(&path).unwrap().back_up(&copy).unwrap();
    assert_eq!(Store::open(&copy).unwrap().1.host_key.unwrap(), "first");
}

#[tokio::test]
async fn a_reset_leaves_only_the_new_key() {
    let (store, mut ann) = (in_memory(), registration("ann"));
    ann.password = Some(PasswordHash("$argon2id$stolen".into()));
    let row = register(&store, ann.clone()).await.unwrap();
    store.link(row, Fingerprint([1; 32])).await.unwrap().unwrap();
    let key = Key::random().hash();
    assert_eq!(store.reset_key(row, key).await, Ok(true));
    assert_eq!(holder(&store, Fingerprint([1; 32])).await, None);
    assert_eq!(find(&store, ann.key).await, None);
    assert_eq!(find(&store, key).await.map(|found| (found.row, found.password)), Some((row, None)));
}

#[tokio::test]
async fn a_renamed_player_frees_the_old_name_and_keeps_their_standings() {
    let store = in_memory();
    let (ann, _bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    save(&store, &mut room("den", &[("ann", ann)]), Vec::new()).await;
    assert_eq!(store.rename(ann, Name::trusted("BOB")).await, Ok(false));
    assert_eq!(store.rename(ann, Name::trusted("Cat")).await, Ok(true));
    enrol(&store, "ann").await;
    let den = load(&store, "den").await.unwrap();
    assert_eq!(den.members(), room("den", &[("Cat", ann)]).members());
}

#[tokio::test]
async fn a_tool_can_register_players_before_a_server_starts_and_while_it_runs() {
    let (_folder, path) = folder();
    let add = |name| {
        let tool = Database::amend(&path).unwrap();
        tool.write(|db| players::register(db, &registration(name))).unwrap().unwrap()
    };
    let ann = add("ann");
    let (store, loaded) = Store::open(&path).unwrap();
    assert_eq!(loaded.players, [Registered { row: ann, name: Name::trusted("ann") }]);
    let bob = Registered { row: add("bob"), name: Name::trusted("bob") };
    assert_eq!(store.registered_after(ann).await, Ok(vec![bob]));
}

#[tokio::test]
async fn the_latest_spare_keys_work_until_the_key_or_the_password_changes() {
    let store = in_memory();
    let ann = enrol(&store, "ann").await;
    let spares: Vec<_> = (0..=MOST_SPARE_KEYS).map(|_| Key::random().hash()).collect();
    for spare in &spares {
        assert_eq!(store.add_spare_key(ann, *spare).await, Ok(true));
    }
    let working = async || {
        let mut working = Vec::new();
        for spare in &spares {
            working.extend(find(&store, *spare).await.map(|_| *spare));
        }
        working
    };
    assert_eq!(working().await, spares[1..]);
    store.set_password(ann, PasswordHash("new".into()), (Some(spares[3]), None)).await.unwrap();
    assert_eq!(working().await, [spares[3]]);
    store.set_key(ann, Key::random().hash()).await.unwrap();
    assert_eq!(working().await, []);
}

#[test]
fn a_key_is_looked_up_in_indexes() {
    let database = Database::serve(IN_MEMORY.as_ref()).unwrap();
    let query = format!("EXPLAIN QUERY PLAN SELECT * FROM players WHERE {}", lookup::HOLDS_KEY);
    let mut explain = database.connection.prepare(&query).unwrap();
    let plan: String =
        explain.raw_query().mapped(|row| row.get::<_, String>(3)).flatten().collect();
    assert!(plan.contains("SEARCH players") && !plan.contains("SCAN"), "{plan}");
}
