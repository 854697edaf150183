//! Names, keys and passwords.

use super::*;
use crate::records::{Fingerprint, MOST_PUBLIC_KEYS, MOST_SPARE_KEYS, PasswordHash};

#[tokio::test]
async fn a_registered_name_is_not_given_to_another() {
    let (store, ann) = (in_memory(), registration("ann"));
    let row = store.register(ann.clone()).await.unwrap().unwrap();
    let impostor = registration("ANN");
    assert_eq!(store.register(impostor.clone()).await, Ok(None));
    assert_eq!(store.find(impostor.key).await, Ok(None));
    assert_eq!(store.find(ann.key).await, Ok(Some((row, ann))));
}

#[tokio::test]
async fn a_new_key_or_password_changes_nothing_else() {
    let store = in_memory();
    let mut ann = registration("ann");
    ann.password = Some(PasswordHash("$argon2id$first".into()));
    ann.accounts.push((preset("war"), Account::NEW));
    let row = store.register(ann.clone()).await.unwrap().unwrap();

    let old_key = std::mem::replace(&mut ann.key, Key::random().hash());
    assert_eq!(store.set_key(row, ann.key).await, Ok(true));
    assert_eq!(store.find(old_key).await, Ok(None));
    assert_eq!(store.find(ann.key).await, Ok(Some((row, ann.clone()))));

    let second = PasswordHash("$argon2id$second".into());
    ann.password = Some(second.clone());
    assert_eq!(store.set_password(row, second, None).await, Ok(true));
    assert!(!format!("{ann:?}").contains("argon2id"));
    assert_eq!(store.find_by_row(row).await, Ok(Some((row, ann))));
}

#[tokio::test]
async fn a_deleted_players_row_is_never_used_or_written_again() {
    let (_folder, path) = folder();
    let (store, _) = Store::open(&path).unwrap();
    let (owner, ann) = (enrol(&store, "owner").await, enrol(&store, "ann").await);
    store.keep_room(kept("den", owner), Standings::default()).await.unwrap().unwrap();
    assert_eq!([store.delete(ann).await, store.delete(ann).await], [Ok(true), Ok(false)]);

    let (store, _) = restart(store, &path);
    assert!(enrol(&store, "ann").await > ann);
    assert_eq!(store.set_key(ann, Key::random().hash()).await, Ok(false));
    let hand_in_play = standings(&[("ann", Some(ann), 1)]);
    store.save_in_room(rounds(ann, 1..=1), Name::trusted("den"), hand_in_play).await.unwrap();
    for table in ["accounts", "journal", "standings"] {
        assert_eq!(count(&store, table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn a_public_key_is_one_players_until_they_unlink_it_or_are_deleted() {
    let (store, key) = (in_memory(), Fingerprint([1; 32]));
    let (ann, bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    let holder = async || store.find_by_public_key(key).await.unwrap().map(|(row, _)| row);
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
    let row = store.register(ann.clone()).await.unwrap().unwrap();
    store.link(row, Fingerprint([1; 32])).await.unwrap().unwrap();
    let key = Key::random().hash();
    assert_eq!(store.reset_key(row, key).await, Ok(true));
    assert_eq!(store.find_by_public_key(Fingerprint([1; 32])).await, Ok(None));
    assert_eq!(store.find(ann.key).await, Ok(None));
    assert_eq!(store.find(key).await, Ok(Some((row, Registration { key, password: None, ..ann }))));
}

#[tokio::test]
async fn a_renamed_player_frees_the_old_name_and_keeps_their_standings() {
    let store = in_memory();
    let (ann, _bob) = (enrol(&store, "ann").await, enrol(&store, "bob").await);
    store.keep_room(kept("den", ann), standings(&[("ann", Some(ann), 2)])).await.unwrap().unwrap();
    assert_eq!(store.rename(ann, Name::trusted("BOB")).await, Ok(false));
    assert_eq!(store.rename(ann, Name::trusted("Cat")).await, Ok(true));
    enrol(&store, "ann").await;
    let renamed = standings(&[("Cat", Some(ann), 2)]);
    assert_eq!(store.standings(Name::trusted("den")).await, Ok(renamed));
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
            working.extend(store.find(*spare).await.unwrap().map(|_| *spare));
        }
        working
    };
    assert_eq!(working().await, spares[1..]);
    store.set_password(ann, PasswordHash("new".into()), Some(spares[3])).await.unwrap();
    assert_eq!(working().await, [spares[3]]);
    store.set_key(ann, Key::random().hash()).await.unwrap();
    assert_eq!(working().await, []);
}

#[test]
fn a_key_is_looked_up_in_indexes() {
    let database = Database::serve(IN_MEMORY.as_ref()).unwrap();
    let query =
        format!("EXPLAIN QUERY PLAN SELECT * FROM players WHERE {}", credentials::HOLDS_KEY);
    let mut explain = database.connection().prepare(&query).unwrap();
    let plan: String =
        explain.raw_query().mapped(|row| row.get::<_, String>(3)).flatten().collect();
    assert!(plan.contains("SEARCH players") && !plan.contains("SCAN"), "{plan}");
}
