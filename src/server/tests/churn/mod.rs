//! Players of every game who join, drop, resume and change rooms, among rude clients of every kind.
//! One generator picks each step, on paused time, so a run replays from its seed.
//!
//! `CHURN_SEED` and `CHURN_STEPS` choose another run.

mod polite;
mod rude;
mod visitor;
mod wanderer;

use std::env;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use self::polite::PolitePlayer;
use self::rude::RudeCrowd;
use self::wanderer::{CASINO, Wanderer};
use super::*;
use crate::table::HOLD;

const WANDERERS: usize = 12;
const STEP: Duration = Duration::from_millis(20);

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Returns every card and result that the honest players heard of.
async fn churn(seed: u64, steps: u64) -> Vec<Value> {
    let config =
        Config { settings: CASINO.parse().unwrap(), seed: Some(seed), ..Config::default() };
    let (server, mut rng) = (&server_with(config), StdRng::seed_from_u64(seed));

    let mut rude = RudeCrowd::opening_main(server).await;
    let mut polite = [
        PolitePlayer::sit_down(server, "polly").await,
        PolitePlayer::sit_down(server, "quentin").await,
    ];
    let mut wanderers = Vec::new();
    for number in 0..WANDERERS {
        wanderers.push(Wanderer::register(server, number).await);
    }
    for _ in 0..steps {
        match rng.random_range(0..WANDERERS + 1) {
            WANDERERS if rng.random_ratio(1, 3) => rude.misbehave(server, &mut rng).await,
            WANDERERS => {}
            chosen => wanderers[chosen].step(server, &mut rng).await,
        }
        if rng.random_ratio(1, 4) {
            for player in &mut polite {
                player.step().await;
            }
        }
        sleep(STEP).await;
    }

    let mut heard = Vec::new();
    for player in polite {
        heard.extend(player.leave(steps).await);
    }
    rude.leave().await;
    for wanderer in wanderers {
        heard.extend(wanderer.audit().await);
    }
    sleep(10 * HOLD).await;
    assert_eq!(server.metrics.room_failures.get(), 0);
    assert!(server.metrics.rooms.get() == 0 && server.connections.is_empty(), "a table is stuck");
    heard.retain(|event| event["type"] == "card" || event["type"] == "result");
    heard
}

#[tokio::test(start_paused = true)]
async fn churn_sticks_no_table_loses_no_chip_and_disturbs_no_polite_player() {
    churn(setting("CHURN_SEED", 1), setting("CHURN_STEPS", 3000)).await;
}

#[tokio::test(start_paused = true)]
async fn churn_replays_from_its_seed() {
    let first = churn(2, 600).await;
    assert!(first.len() > 100);
    assert!(churn(2, 600).await == first);
}
