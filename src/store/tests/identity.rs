//! Names, keys and passwords.

use super::*;
use crate::records::PasswordHash;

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
    assert_eq!(store.set_password(row, second).await, Ok(true));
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
