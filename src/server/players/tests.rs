use std::net::{IpAddr, Ipv4Addr};

use futures::FutureExt;
use tokio::time::Instant;

use super::departures::{Departure, Departures, Source};
use super::managing::Remembered;
use super::*;
use crate::games::Preset;
use crate::records::{Account, Password};
use crate::server::connection::admission::Origin;
use crate::server::limits::{AWAY_PLAYERS, AWAY_SHARE_OF_ADDRESS, AWAY_TIME};
use crate::store::IN_MEMORY;
use crate::testing::preset;

fn players() -> Arc<Players> {
    let (store, loaded) = Store::open(IN_MEMORY.as_ref()).unwrap();
    Players::new(store, Arc::new(Metrics::new()), loaded.players)
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn casino() -> Preset {
    preset("casino")
}

/// A connected guest, and their key.
fn guest(players: &Players, text: &str) -> (Arc<Player>, KeyHash) {
    let (claim, key) = (players.claim(Some(name(text))).unwrap(), Key::random().hash());
    let player = Arc::clone(&claim.player);
    claim.confirm(key, &Arc::default());
    (player, key)
}

async fn registered(players: &Players, text: &str) -> (Arc<Player>, KeyHash) {
    let ((player, _), key) = (guest(players, text), Key::random().hash());
    players.register(&player, key, None, casino()).await.unwrap();
    (player, key)
}

async fn holder(players: &Players, key: KeyHash) -> Option<String> {
    players.prove(key).await.unwrap().map(|proof| proof.player.name.to_string())
}

fn origin(number: usize) -> Option<Origin> {
    Origin::of(IpAddr::V4(Ipv4Addr::from_bits(10 << 24 | number as u32)))
}

/// With several workers, a connection can read a `RESUME` just as it is being replaced.
#[tokio::test]
async fn a_replaced_connection_cannot_take_its_player_back() {
    let (players, older, newer) = (players(), Arc::default(), Arc::default());
    let proof = players.prove(guest(&players, "ann").1).await.unwrap().unwrap();
    assert!(players.take_over(&proof, &older).is_ok() && players.take_over(&proof, &newer).is_ok());
    assert!(players.take_over(&proof, &older).is_err());
    assert_eq!(newer.closed(), None);
}

/// If the newer were served first, the older would wait for it and never say `bye`.
#[tokio::test]
async fn connections_are_served_in_the_order_that_they_took_over_whichever_waits_first() {
    let players = players();
    let proof = players.prove(guest(&players, "ann").1).await.unwrap().unwrap();
    let [older, newer] = [(); 2].map(|()| players.take_over(&proof, &Arc::default()).ok().unwrap());
    let mut newer_turn = Box::pin(newer.wait());
    assert!((&mut newer_turn).now_or_never().is_none());
    let older = older.wait().now_or_never();
    assert!(older.is_some());
    assert!((&mut newer_turn).now_or_never().is_none());
    drop(older);
    assert!(newer_turn.now_or_never().is_some());
}

#[tokio::test]
async fn of_two_look_alikes_who_register_at_once_one_succeeds() {
    let players = players();
    let [(one, _), (other, _)] = ["paul", "pauI"].map(|text| guest(&players, text));
    let register = |player| players.register(player, Key::random().hash(), None, casino());
    let (first, second) = tokio::join!(register(&one), register(&other));
    assert_eq!((first, second.map_err(|error| error.code)), (Ok(()), Err(Code::NameTaken)));
}

#[tokio::test]
async fn a_renamed_player_keeps_their_key_and_the_result_of_a_hand_left_behind() {
    let players = players();
    for (old, key) in [guest(&players, "ann"), registered(&players, "bob").await] {
        let new = name(&format!("{}2", old.name));
        players.rename(&old.name, new.clone()).await.unwrap();
        let mut account = Account::NEW;
        account.standing.wins = 7;
        old.wallet(|wallet| wallet.set_account(casino(), account));

        let now = players.prove(key).await.unwrap().unwrap().player;
        assert_eq!((&now.name, &old.renamed().unwrap().name), (&new, &new));
        assert_eq!(now.wallet(|wallet| wallet.account(casino())), account);
        assert!(players.claim(Some(old.name.clone())).is_ok() && players.claim(Some(new)).is_err());
    }
    assert!(players.rename(&name("ann2"), name("b0b2")).await.is_err());
    assert!(players.rename(&name("bob2"), name("B0B2")).await.is_ok());
    assert!(players.registration(&name("b0b2")).await.unwrap().is_some());
}

#[tokio::test]
async fn a_reset_or_a_deletion_ends_the_old_key_even_if_it_was_just_proved() {
    let players = players();
    for (player, old) in [guest(&players, "ann"), registered(&players, "bob").await] {
        let proof = players.prove(old).await.unwrap().unwrap();
        let (found, new) = players.reset_key(&player.name).await.unwrap();
        assert!(found.connection.is_some());
        assert!(players.take_over(&proof, &Arc::default()).is_err());
        assert_eq!(holder(&players, old).await, None);
        assert_eq!(holder(&players, new.hash()).await, Some(player.name.to_string()));

        players.delete(&player.name).await.unwrap();
        assert_eq!(holder(&players, new.hash()).await, None);
        assert!(players.claim(Some(player.name.clone())).is_ok());
    }
    assert_eq!(players.sizes(), [0; 4]);
}

#[tokio::test]
async fn a_guest_who_is_restored_keeps_their_id_and_key() {
    let (before, after) = (players(), players());
    let (ann, key) = guest(&before, "ann");
    let [Remembered { player, key: saved, away_for }] = &before.remembered()[..] else { panic!() };
    after.skip_ids_to(before.last_id());
    let restore = |away| after.restore(player.id, player.name.clone(), *saved, None, vec![], away);
    assert!(restore(AWAY_TIME).is_none() && restore(*away_for).is_some());
    assert_eq!(after.prove(key).await.unwrap().unwrap().player.id, ann.id);
    assert_ne!(guest(&after, "bob").0.id, ann.id);
}

/// Adds a departure for each of these origins, and returns the numbers of those who are pushed out.
fn pushed_out(leavers: impl Iterator<Item = (Option<Origin>, bool)>) -> Vec<usize> {
    let (mut line, mut forgotten, at) = (Departures::default(), Vec::new(), Instant::now());
    for ((origin, has_played), number) in leavers.zip(0..) {
        let departure = Departure { has_played, at, player: PlayerId::Person(number) };
        line.insert(departure, Some(Source { connection: number, origin }));
        while let Some(next @ Departure { player: PlayerId::Person(n), .. }) = line.next_to_forget()
        {
            line.remove(next);
            forgotten.push(n as usize);
        }
    }
    assert_eq!(line.len(), AWAY_PLAYERS);
    forgotten
}

#[test]
fn those_who_never_played_make_way_first_and_then_the_longest_gone() {
    let has_played = |number| ![700, 900].contains(&number);
    for origin in [origin, |_| None] {
        let leavers = (0..AWAY_PLAYERS + 4).map(|number| (origin(number), has_played(number)));
        assert_eq!(pushed_out(leavers), [700, 900, 0, 1]);
    }
}

#[test]
fn an_address_that_leaves_more_than_its_share_pushes_out_only_its_own() {
    let class = (0..AWAY_SHARE_OF_ADDRESS).map(|_| (origin(1), false));
    let flood = (0..AWAY_PLAYERS).map(|_| (origin(2), true));
    let forgotten = pushed_out(class.chain(flood).chain([(origin(3), false)]));
    assert_eq!(forgotten, Vec::from_iter(AWAY_SHARE_OF_ADDRESS..=2 * AWAY_SHARE_OF_ADDRESS));
}

#[tokio::test]
async fn a_password_is_salted_argon2id_and_matches_however_its_accents_are_typed() {
    let hasher = Hasher::default();
    let turn = hasher.turn(None).await;
    let hash = turn.hash(Password::new("crème-brûlée")).await.unwrap();
    assert!(hash.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"));
    assert_ne!(turn.hash(Password::new("crème-brûlée")).await.unwrap(), hash);
    for (typed, matches) in [("cre\u{300}me-bru\u{302}le\u{301}e", true), ("Crème-brûlée", false)]
    {
        assert_eq!(turn.verify(Password::new(typed), &hash).await, Ok(matches));
    }
}
